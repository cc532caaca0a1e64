"""A bot as somebody names it: `random`, or `hold_at n=25`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulewright.bots import search
from rulewright.bots.bot import RANDOM, Bot
from rulewright.bots.strategy import StrategyBot
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import listed, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Slot
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.packs.yaml_tree import from_python
from rulewright.runtime.state import Cells, initial_cells
from rulewright.state.values import ValueReader
from rulewright.syntax.normalize import fold_word

_ARGUMENT = re.compile(r"(?:^|[\s,]+)([^\s,=＝]+)\s*[=＝]\s*")


@dataclass(frozen=True)
class Kind:
    """A sort of bot, and its parameters."""

    signature: tuple[Slot, ...]
    defaults: Mapping[str, Value]
    make: Callable[[Engine, Mapping[str, Value]], Bot]


HUMAN = "human"  # in place of a bot
BUILT_IN: dict[str, Kind] = {
    "random": Kind((), {}, lambda engine, arguments: RANDOM),
    "search": Kind((search.EFFORT,), {search.EFFORT.name: search.ITERATIONS}, search.make),
}


@dataclass(frozen=True)
class BotSpec:
    """`arguments` has only those that were given."""

    name: str
    arguments: Mapping[str, Value]
    text: str

    def make(self, engine: Engine) -> Bot:
        kind = kind_of_bot(engine.selection, self.name)
        return kind.make(engine, {**kind.defaults, **self.arguments})


def bot_names(selection: Selection) -> list[str]:
    strategies = selection.program.strategies.items()
    return [*BUILT_IN, *(name for name, it in strategies if selection.has(it))]


def kind_of_bot(selection: Selection, name: str) -> Kind:
    """Raises InputError."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if (strategy := selection.program.strategies.get(name)) is None:
        names = bot_names(selection)
        problem = tr("there is no {what} called `{name}`", what=tr("bot"), name=name[:60])
        general = tr("use one of {names}", names=listed(names))
        raise wrong_input("unknown-name", problem, suggest(name, names, general))
    if removal := selection.removed.get(strategy):
        problem = tr("`{name}` is removed at {place}", name=name, place=removal.span.place)
        raise wrong_input("removed", problem, tr("play without that pack or module"))
    if not selection.has(strategy):
        module = strategy.origin.module
        problem = tr(
            "`{name}` belongs to the module `{module}`, which is off", name=name, module=module
        )
        repair = tr("switch it on: `{flags}`", flags=f"--module {module}")
        raise wrong_input("module-off", problem, repair)
    top = selection.top(strategy.versions)
    return Kind(top.signature, top.defaults, lambda engine, given: StrategyBot(engine, top, given))


def split_bot(selection: Selection, text: str) -> tuple[str, dict[str, str]]:
    """Its name, and each argument as it is typed. Raises InputError."""
    name, *rest = text.split(maxsplit=1) or [""]
    kind = kind_of_bot(selection, name := fold_word(name))
    stray, *words = _ARGUMENT.split("".join(rest))
    known, given = [slot.name for slot in kind.signature], dict[str, str]()
    for key, value in zip(map(fold_word, words[::2]), words[1::2], strict=True):
        if key not in known:
            problem = tr("`{callee}` takes no `{name}`", callee=name, name=key)
            raise wrong_input("bad-argument", problem, suggest(key, known))
        if key in given:
            problem = tr("`{name}` is given twice", name=key)
            raise wrong_input("bad-argument", problem, tr("leave one out"))
        given[key] = value.strip()
    if stray:
        problem = tr("`{callee}` takes no `{name}`", callee=name, name=stray[:60])
        example = f"{name} {known[0]}={stray[:60]}" if known else name
        raise wrong_input("bad-argument", problem, tr("for example `{example}`", example=example))
    if missing := [key for key in known if key not in given and key not in kind.defaults]:
        problem = tr("`{id}` needs {names}", id=name, names=listed(missing))
        repair = tr("for example `{example}`", example=f"{name} {missing[0]}=…")
        raise wrong_input("bad-argument", problem, repair)
    return name, given


def spec_of(engine: Engine, name: str, given: Mapping[str, object], cells: Cells) -> BotSpec:
    """Raises InputError."""
    reader, kind = ValueReader(engine, cells), kind_of_bot(engine.selection, name)
    wanted = {slot.name: slot.type for slot in kind.signature}
    arguments = {key: reader.read(from_python(it), wanted[key], key) for key, it in given.items()}
    return BotSpec(name, arguments, " ".join([name, *(f"{k}={v}" for k, v in given.items())]))


def read_bot(engine: Engine, text: str, cells: Cells | None = None) -> BotSpec:
    """An argument may name an entity of `cells`. Raises InputError."""
    name, given = split_bot(engine.selection, text)
    return spec_of(engine, name, given, cells or initial_cells(engine.selection))


def read_seats(engine: Engine, texts: Sequence[str], cells: Cells) -> dict[str, BotSpec]:
    """The bots by seat, from one text for each, or one for all but the first. Raises InputError."""
    declared = engine.program.course.seats
    seats: Sequence[str] = cells[declared.entity] if declared else ()
    if texts and not seats:
        raise wrong_input("bad-value", tr("this game has no players"), tr("leave out `--bot`"))
    if len(texts) == 1 < len(seats):
        texts = [HUMAN, *[texts[0]] * (len(seats) - 1)]
    if texts and len(texts) != len(seats):
        problem = tr(
            "`--bot` is given {count} times, for {seats} seats", count=len(texts), seats=len(seats)
        )
        repair = tr("give one for each seat, with `human` for a person, or just one")
        raise wrong_input("usage", problem, repair)
    return {
        seat: read_bot(engine, text, cells)
        for seat, text in zip(seats, texts, strict=False)
        if fold_word(text).strip().lower() != HUMAN
    }
