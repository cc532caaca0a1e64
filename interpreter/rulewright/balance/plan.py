"""What is asked: who plays, from which state, and what is measured. A range gives several rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from rulewright.bots.bot import Seat
from rulewright.bots.specs import BotSpec, kind_of_bot, spec_of, split_bot
from rulewright.checker.observed import observed
from rulewright.compiler import callees
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.ir import typed, types
from rulewright.loading.state_files import StateSource, state_document
from rulewright.runtime import turns
from rulewright.runtime.state import Cells
from rulewright.source import Source
from rulewright.state.arguments import read_range
from rulewright.state.paths import follow
from rulewright.state.view import plain
from rulewright.syntax.ast import walk

MOST_ROWS = 500

Lay = Callable[[StateSource | None, int | None], Cells]  # a state and so many players
_Key = tuple[int | None, str]  # a bot's place and its parameter, or None and a path


@dataclass(frozen=True)
class Table:
    """The games of one row. `cells` is their state before the start."""

    arguments: dict[str, object]
    state: StateSource | None
    cells: Cells
    bots: dict[Seat, BotSpec]


@dataclass(frozen=True)
class Plan:
    engine: Engine
    voice: Voice
    players: int | None
    tables: list[Table]
    measures: dict[str, callees.Expression]
    by_card: bool


def plan(
    engine: Engine,
    lay: Lay,
    voice: Voice,
    players: int | None,
    bots: Iterable[str],
    measures: Iterable[str],
    by_card: bool,
    state: StateSource | None,
    settings: Mapping[str, object],
) -> Plan:
    """With no number of `players`, several bots say how many there are. Raises InputError."""
    program, selection = engine.program, engine.selection
    if "over" not in program.course.states:
        problem = tr("these rules have no end, so there is no game to balance")
        repair = tr("call `finish(…)` where the game ends, or try one move with `simulate`")
        raise wrong_input("bad-value", problem, repair)
    if by_card and not any(deck.has_zones for deck in program.decks.values()):
        problem = tr("this game has no zones, so no card can be counted for a seat")
        raise wrong_input(
            "bad-value", problem, tr("keep the players' cards in a `zone of` their deck")
        )
    named = [split_bot(selection, text) for text in _texts(bots) or ["random"]]
    if players is None and len(named) > 1 and program.course.seats:
        players = len(named)
    cells = lay(state, players)
    given: dict[_Key, object] = {}
    wanted: dict[_Key, types.Type] = {}
    for at, (name, arguments) in enumerate(named):
        given |= {(at, key): value for key, value in arguments.items()}
        wanted |= {(at, slot.name): slot.type for slot in kind_of_bot(selection, name).signature}
    for path, value in settings.items():
        given[None, path], wanted[None, path] = value, follow(engine, cells, path, None).type
    ranges = {
        key: found for key, it in given.items() if (found := read_range(key[1], it, wanted[key]))
    }
    if (count := prod(it.stop - it.start for it in ranges.values())) > MOST_ROWS:
        problem = tr(
            "these ranges make {count} rows, and the most is {most}", count=count, most=MOST_ROWS
        )
        raise wrong_input("bad-value", problem, tr("narrow a range"))
    document = state_document(state, Report()) if state is not None and settings else None
    written = {key.text: node for key, node in document.entries} if document else {}
    shown = _column_names([*ranges, *((None, path) for path in settings)])

    def table(values: dict[_Key, object]) -> Table:
        """Its settings count as the last lines of the state file."""
        own = {path: values[None, path] for path in settings}
        laid = {k: v for k, v in written.items() if k not in own} | own if own else state
        start = lay(laid, players) if own else cells
        specs = [
            spec_of(engine, name, {key: values[at, key] for key in arguments}, start)
            for at, (name, arguments) in enumerate(named)
        ]
        values |= {(None, path): _as_set(engine, start, path, own[path]) for path in own}
        arguments = {name: values[key] for key, name in shown.items()}
        return Table(arguments, laid, start, _seated(engine, start, specs))

    rows = (dict(zip(ranges, numbers, strict=True)) for numbers in product(*ranges.values()))
    tables = [table(given | row) for row in rows]
    looks = {text: _measure(engine, tables[0].cells, text) for text in _texts(measures)}
    return Plan(engine, voice, players, tables, looks, by_card)


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _column_names(keys: Sequence[_Key]) -> dict[_Key, str]:
    """`n`, or `bot2.n` where that would not say which."""
    names = [name for _, name in dict.fromkeys(keys)]
    return {
        (at, name): name if at is None or names.count(name) == 1 else f"bot{at + 1}.{name}"
        for at, name in keys
    }


def _as_set(engine: Engine, cells: Cells, path: str, given: object) -> object:
    try:
        return plain(follow(engine, cells, path, None).value)
    except InputError:  # a later setting has taken away what it leads through
        return given


def _seated(engine: Engine, cells: Cells, specs: list[BotSpec]) -> dict[Seat, BotSpec]:
    seats = engine.program.course.seats
    ids: Sequence[Seat] = cells[seats.entity] if seats else (None,)
    if turns.read(engine.program, cells, "over"):
        raise wrong_input("bad-value", tr("the game is over"), tr("start from an earlier state"))
    if len(specs) not in (1, len(ids)):
        problem = tr(
            "there are {bots} bots for {seats, plural, one {# seat} other {# seats}}",
            bots=len(specs),
            seats=len(ids),
        )
        raise wrong_input("bad-value", problem, tr("give one for each seat, or one for them all"))
    return {seat: specs[at % len(specs)] for at, seat in enumerate(ids)}


def _measure(engine: Engine, cells: Cells, text: str) -> callees.Expression:
    """It may name the entities of the start by their ids."""
    names = {id: types.Entity(kind) for kind in engine.program.entities for id in cells[kind]}
    node = observed(engine.selection, Source("--measure", text), names)
    if not isinstance(type := types.present(node.type), types.Int) and type != types.BOOL:
        problem = tr(
            "`{measure}` is {kind}, which has no mean", measure=text, kind=types.describe(node.type)
        )
        repair = tr("measure a number, such as `size(…)`, or a test, such as `… == …`")
        raise wrong_input("bad-value", problem, repair)
    read = (it.key for it in walk(node) if isinstance(it, typed.Local) and it.key in names)
    return callees.Expression(node, tuple(dict.fromkeys(read)))
