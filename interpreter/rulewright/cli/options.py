"""The flags that several commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

import rulewright
from rulewright.cli import output
from rulewright.cli.click_commands import F, option
from rulewright.diagnostics import Diagnostic, RulewrightError, wrong_input
from rulewright.i18n.languages import normalize_language
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime.parse_input import split_list
from rulewright.syntax.normalize import fold_word

if TYPE_CHECKING:  # all that loads packs is imported late, since `roll` needs none of it
    from rulewright.loading.loaded import Loaded
    from rulewright.packs.files import Files

_MOST_TIMES = 10_000

json_flag = option("--json", "as_json", is_flag=True, help=tr("Print one JSON object."))
_LANG = tr("The language to show, such as en, ru or ja.")
pack_lang_flag = option("--lang", metavar="L", help=_LANG)
# For a command that shows no pack's text. `main` has read the flag already.
lang_flag = option("--lang", metavar="L", expose_value=False, help=_LANG)

seed_flag = option(
    "--seed", type=int, metavar="N", help=tr("Make the random dice and draws repeatable.")
)
dice_flag = option(
    "--dice", multiple=True, metavar="3,4", help=tr("The faces that the dice show, in order.")
)
state_flag = option(
    "--state",
    metavar="FILE",
    type=lambda file: file if os.path.isfile(file) else _piped(file),
    help=tr("A YAML file to lay over the sample table."),
)
csv_flag = option("--csv", "as_csv", is_flag=True, help=tr("Print a table for a spreadsheet."))
jobs_flag = option(
    "--jobs", type=int, default=1, metavar="N", help=tr("How many processes share the work (1).")
)
seats_flag = option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help=tr("One for each seat, with `human` for a person. A single one takes all but the first."),
)
viewer_flag = option(
    "--as", "viewer", metavar="NAME", help=tr("Whose secrets to show: a player, a role or `all`.")
)
auto_flag = option("--auto", is_flag=True, help=tr("Answer the remaining questions automatically."))
players_flag = option(
    "--players", type=int, metavar="N", help=tr("How many play. By default, the fewest.")
)
save_flag = option(
    "--save", metavar="FILE", help=tr("The saved game to go on with. It is made if need be.")
)
without_flag = option(
    "--without", multiple=True, metavar="ID", help=tr("Take a pack out of the saved game.")
)


def _piped(file: str) -> str:
    from rulewright.loading.state_files import PipedState

    return PipedState(file)


def _checked_times(ctx: click.Context, param: click.Parameter, times: int | None) -> int | None:
    if times is not None and not 1 <= times <= _MOST_TIMES:
        problem = tr("`{name}` cannot be {value}", name="--times", value=str(times))
        repair = tr(
            "give a number from 1 to {most}; `simulate` counts more than that", most=_MOST_TIMES
        )
        raise wrong_input("usage", problem, repair)
    return times


times_flag = option(
    "--times",
    type=int,
    metavar="N",
    callback=_checked_times,
    help=tr("How many times, up to {most}.", most=_MOST_TIMES),
)


def language(lang: str | None) -> str | None:
    """That of `--lang`, else the user's. Raises InputError."""
    if lang is None:
        return user_locale()
    from rulewright.game.ruleset import language_chain

    return language_chain(lang)


def user_locale() -> str | None:
    """The languages that the environment asks for, in gettext's order; else that of Windows."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            codes = filter(None, map(normalize_language, value.split(":")))
            return ",".join(dict.fromkeys(codes)) or None
    if sys.platform == "win32":
        import ctypes
        import locale

        shown_in = ctypes.WinDLL("kernel32").GetUserDefaultUILanguage() & 0xFFFF
        return normalize_language(locale.windows_locale.get(shown_in, ""))
    return None


@dataclass
class Setup:
    """The shared flags that a command was given. Raises InputError."""

    overlays: tuple[str, ...]
    modules: list[str]
    no_modules: list[str]
    lang: str | None
    as_json: bool = False
    seed: int | None = None
    state: str | None = None
    players: int | None = None
    save: str | None = None
    without: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    as_csv: bool = False
    out: str | None = None
    force: bool = False

    def __post_init__(self) -> None:
        from rulewright.loading.state_files import blank_state_warnings

        self.blank_state = blank_state_warnings(self.state)
        self.unloaded: list[Diagnostic] = []
        for name in self.modules:
            if name in self.no_modules:
                problem = tr("the module `{name}` is switched both on and off", name=name)
                raise wrong_input("module-clash", problem, tr("remove one of them"))
        if self.as_csv and self.as_json:
            problem = tr("`--csv` and `--json` cannot be combined")
            raise wrong_input("usage", problem, tr("remove one of them"))
        self.language = language(self.lang)
        self.switches = dict.fromkeys(self.modules, True) | dict.fromkeys(self.no_modules, False)

    def named(self, pack: str) -> list[Files]:
        from rulewright.packs.finder import locate

        if self.save:
            from rulewright.saves.packs_in_use import locate_for

            return [locate_for(self.save, name) for name in (pack, *self.overlays)]
        return [locate(name) for name in (pack, *self.overlays)]

    def note(self, loaded: Loaded) -> list[Diagnostic]:
        """What did not load. Should the command fail, that is told too: it may be the reason."""
        found = [*loaded.unloaded, *self.blank_state]
        self.unloaded.extend([each for each in found if each not in self.unloaded])
        return found

    def load(self, pack: str, save: str | None = None) -> rulewright.Rules:
        """With a `save`, the flags add to the packs and modules that it was last played with."""
        from rulewright.loading.loaded import load_files
        from rulewright.translation.display import tools_part

        if save == "":
            problem = tr("`--save` needs the name of a file")
            raise wrong_input("usage", problem, tr("add `--save FILE`"))
        named, switches = self.named(pack), self.switches
        if save is None:
            loaded = load_files(named)
        else:
            from rulewright.saves.packs_in_use import in_use

            stored = in_use(save, named, items(self.without))
            loaded = load_files([*named, *stored.overlays], stored.bases)
            switches = loaded.still_there(stored.modules) | switches
        self.note(loaded)
        rules = self.rules(loaded, switches)
        rules.notices += self.blank_state
        output.VOICE.set(tools_part(rules.voice))
        return rules

    def rules(self, loaded: Loaded, switches: dict[str, bool]) -> rulewright.Rules:
        on, off = ([name for name in switches if switches[name] is way] for way in (True, False))
        return rulewright.Rules(loaded, on, off, self.lang, user_locale())

    def read_arguments(self) -> dict[str, str]:
        given: dict[str, str] = {}
        for argument in self.arguments:
            spelt = argument if "=" in argument else argument.replace("＝", "=", 1)
            name, sign, value = spelt.partition("=")
            name = fold_word(name).strip()
            if not sign or not name:
                problem = tr("`{argument}` is not an argument", argument=argument)
                repair = tr("write `name=value`, with no spaces around the `=`")
                if argument.isdigit():
                    repair = tr("write `name=value`; dice go together with commas: `--dice 3,4`")
                raise wrong_input("bad-argument", problem, repair)
            if name in given:
                problem = tr("`{name}` is given twice", name=name)
                raise wrong_input("bad-argument", problem, tr("remove one of them"))
            given[name] = value
        return given

    def unused_in(self, game: rulewright.SavedGame) -> list[Diagnostic]:
        """A warning, if `--seed` or `--state` has come too late. Raises InputError if `--players`
        has, and is another number."""
        if not game.is_new and self.players not in (None, len(game.players)):
            problem = tr("this game has begun with {count} players", count=len(game.players))
            raise wrong_input("bad-value", problem, tr("leave the number of players out"))
        if game.is_new or (self.state is None and self.seed in (None, game.seed)):
            return []
        problem = tr("`--seed` and `--state` only set up a new game, and this one is under way")
        return [Diagnostic("unused-input", None, problem, tr("leave them out"), "warning")]


def items(flags: tuple[str, ...]) -> list[str]:
    """The values of a flag that may be repeated and may hold a list."""
    return [item for flag in flags for item in split_list(flag)]


def faces(flags: tuple[str, ...]) -> list[str]:
    """Those of `--dice`, parted by commas or spaces."""
    return [face for item in items(flags) for face in item.split()]


def require_positive(**numbers: int) -> None:
    """Each by the name of its flag."""
    for name, number in numbers.items():
        if number < 1:
            problem = tr("`{name}` must be 1 or more", name=f"--{name}")
            raise wrong_input("usage", problem, tr("give a whole number"))


@contextmanager
def in_processes() -> Iterator[None]:
    """Around the work that `--jobs` shares out."""
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        problem = tr("one of the processes was stopped, perhaps for lack of memory")
        repair = tr("run it again with fewer `--jobs`")
        raise RulewrightError(Diagnostic("usage", None, problem, repair)) from None


def _module_flag(flag: str, name: str, help: Phrase) -> Callable[[F], F]:
    def ids(ctx: click.Context, param: click.Parameter, flags: tuple[str, ...]) -> list[str]:
        return list(map(fold_word, items(flags)))

    return option(flag, name, multiple=True, metavar="ID", callback=ids, help=help)


def with_setup(command: Callable[..., int]) -> Callable[..., int]:
    """`setup_flags`, and `--json`."""
    return setup_flags(json_flag(command))


def setup_flags(command: Callable[..., int]) -> Callable[..., int]:
    """Gives the command one `Setup`, in place of these flags and any others that it holds."""

    @option(
        "--with",
        "overlays",
        multiple=True,
        metavar="PACK",
        help=tr("Add a homebrew or translation pack."),
    )
    @_module_flag("--module", "modules", tr("Switch a module on."))
    @_module_flag("--no-module", "no_modules", tr("Switch a module off."))
    @pack_lang_flag
    @wraps(command)
    def wrapped(**flags: Any) -> int:
        setup = Setup(**{it.name: flags.pop(it.name) for it in fields(Setup) if it.name in flags})
        try:
            return command(setup=setup, **flags)
        except RulewrightError as fault:
            untold = [found for found in setup.unloaded if found not in fault.diagnostics]
            fault.diagnostics += untold
            raise

    return wrapped
