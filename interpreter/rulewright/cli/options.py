"""The flags that several commands share."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import rulewright
from rulewright.cli.click_commands import option
from rulewright.diagnostics import Diagnostic, RulewrightError, wrong_input
from rulewright.game.ruleset import language_code
from rulewright.i18n.languages import normalize_language
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded, load_files
from rulewright.loading.state_files import PipedState, blank_state_warnings
from rulewright.packs.finder import locate
from rulewright.runtime.parse_input import split_list
from rulewright.syntax.normalize import fold_word

json_flag = option("--json", "as_json", is_flag=True, help=tr("Print one JSON object."))
_LANG = tr("The language to show, such as en, ru or ja.")
# For a command that shows no pack's text. `main` has read the flag already.
lang_flag = option("--lang", metavar="L", expose_value=False, help=_LANG)

seed_flag = option(
    "--seed", type=int, metavar="N", help=tr("Make the random dice and draws repeatable.")
)
state_flag = option(
    "--state",
    metavar="FILE",
    type=lambda file: file if os.path.isfile(file) else PipedState(file),
    help=tr("A YAML file to lay over the sample table."),
)
save_flag = option(
    "--save", metavar="FILE", help=tr("The saved game to go on with. It is made if need be.")
)
without_flag = option(
    "--without", multiple=True, metavar="ID", help=tr("Take a pack out of the saved game.")
)


def user_locale() -> str | None:
    """The language that the environment asks for, in gettext's order; else that of Windows."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return normalize_language(re.split("[:.@]", value)[0])
    if sys.platform == "win32":
        import ctypes
        import locale

        shown_in = ctypes.WinDLL("kernel32").GetUserDefaultUILanguage() & 0xFFFF
        return normalize_language(locale.windows_locale.get(shown_in, ""))
    return None


@dataclass(frozen=True)
class Setup:
    """Which packs, modules and language a command is to use."""

    overlays: tuple[str, ...]
    modules: list[str]
    no_modules: list[str]
    lang: str | None
    blank_state: list[Diagnostic] = field(default_factory=list)
    unloaded: list[Diagnostic] = field(default_factory=list)

    def note(self, loaded: Loaded) -> list[Diagnostic]:
        """What did not load. Should the command fail, that is told too: it may be the reason."""
        found = [*loaded.unloaded, *self.blank_state]
        self.unloaded.extend([each for each in found if each not in self.unloaded])
        return found

    def load(
        self, pack: str, save: str | None = None, without: Collection[str] = ()
    ) -> rulewright.Rules:
        """With a `save`, the flags add to the packs and modules that it was last played with."""
        if save == "":
            raise wrong_input(
                "usage", tr("`--save` needs the name of a file"), tr("add `--save FILE`")
            )
        named = [locate(name) for name in (pack, *self.overlays)]
        on, off = self.modules, self.no_modules
        if save is None:
            loaded = load_files(named)
        else:
            from rulewright.saves.packs_in_use import in_use

            stored = in_use(save, named, without)
            loaded = load_files([*named, *stored.overlays], stored.bases)
            kept = loaded.still_there(stored.modules)
            unnamed = [name for name in kept if name not in (*on, *off)]
            on = [*on, *(name for name in unnamed if kept[name])]
            off = [*off, *(name for name in unnamed if not kept[name])]
        self.note(loaded)
        rules = rulewright.Rules(loaded, on, off, self.lang, user_locale())
        rules.notices += self.blank_state
        return rules


def items(flags: tuple[str, ...]) -> list[str]:
    """The values of a flag that may be repeated and may hold a list."""
    return [item for flag in flags for item in split_list(flag)]


def unused_flags(
    game: rulewright.SavedGame, seed: int | None, state: str | None
) -> list[Diagnostic]:
    """A warning, if `--seed` or `--state` has come too late."""
    if game.is_new or (state is None and seed in (None, game.seed)):
        return []
    problem = tr("`--seed` and `--state` only set up a new game, and this one is under way")
    return [Diagnostic("unused-input", None, problem, tr("leave them out"), "warning")]


def _ids(flags: tuple[str, ...]) -> list[str]:
    return [fold_word(item) for item in items(flags)]


def with_setup(command: Callable[..., int]) -> Callable[..., int]:
    """`setup_flags`, and `--json`."""
    return setup_flags(json_flag(command))


def setup_flags(command: Callable[..., int]) -> Callable[..., int]:
    @option(
        "--with",
        "overlays",
        multiple=True,
        metavar="PACK",
        help=tr("Add a homebrew or translation pack."),
    )
    @option("--module", multiple=True, metavar="ID", help=tr("Switch a module on."))
    @option("--no-module", multiple=True, metavar="ID", help=tr("Switch a module off."))
    @option("--lang", metavar="L", help=_LANG)
    @wraps(command)
    def wrapped(
        overlays: tuple[str, ...],
        module: tuple[str, ...],
        no_module: tuple[str, ...],
        lang: str | None,
        **rest: Any,
    ) -> int:
        blank_state = blank_state_warnings(rest.get("state"))
        setup = Setup(overlays, _ids(module), _ids(no_module), lang, blank_state)
        for name in setup.modules:
            if name in setup.no_modules:
                problem = tr("the module `{name}` is switched both on and off", name=name)
                raise wrong_input("module-clash", problem, tr("remove one of them"))
        if lang is not None:
            language_code(lang)
        try:
            return command(setup=setup, **rest)
        except RulewrightError as fault:
            untold = [found for found in setup.unloaded if found not in fault.diagnostics]
            fault.diagnostics += untold
            raise

    return wrapped
