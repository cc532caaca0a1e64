"""Finding a move that can be completed. One is run only once its guard has let it through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Shown
from rulewright.ir import types
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Question
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.runtime.turns import read
from rulewright.source import Span
from rulewright.testing.playtest.players import Luck, Turn
from rulewright.testing.playtest.setups import Table
from rulewright.testing.scenarios.runner import no_start

FAIR_TRIES = 300  # of each move, before a state counts as one in which it cannot be made
_OVERRIDE = 0.15  # how often a parameter with a default is given an argument


@dataclass
class Failure:
    """The last turn is the one that fails, or else the `opening`, which is the game's start. With
    no `table`, that could not even be laid."""

    fault: Diagnostic
    modules: frozenset[str]
    turns: list[Turn]
    table: Table | None
    players: int | None = None
    opening: Turn | None = None


@dataclass
class Position:
    """A game as far as it has come."""

    table: Table
    cells: Cells
    turns: list[Turn]
    opening: Turn | None = None

    def begin(self, chance: Chance, answer: Callable[[Question], Any]) -> Failure | None:
        """Run the game's start, if that is still to come."""
        engine = self.table.engine
        start = engine.program.course.start
        if start is None or read(engine.program, self.cells, "started"):
            return None
        self.opening = Turn(start.name)
        ending = engine.attempt(self.opening.run(self.cells, chance, answer), start, {})
        return None if ending.status == "done" else self.failure(ending.fault or no_start(ending))

    def copy(self) -> Position:
        return Position(self.table, dict(self.cells), list(self.turns), self.opening)

    def is_over(self, until: str | None) -> bool:
        is_finished = read(self.table.engine.program, self.cells, "over")
        return bool(is_finished or (until and self.cells[until]))

    def failure(self, fault: Diagnostic, *last: Turn) -> Failure:
        table, turns = self.table, [*self.turns, *last]
        return Failure(fault, table.modules, turns, table, table.players, self.opening)


Watcher = Callable[[Position, Turn, Ending, bool], None]  # and whether the move was run


@dataclass
class Stuck:
    """No move could be completed. It holds a refused try at each, and the reason."""

    refusals: dict[str, tuple[Turn, Shown]] = field(default_factory=dict)


def take_turn(
    at: Position, weights: Mapping[str, float], luck: Luck, watch: Watcher
) -> Failure | Stuck | None:
    """Try moves until one is done or fails. Each refusal makes its move less likely."""
    engine, cells = at.table.engine, at.cells
    open, stuck, tries = dict(weights), Stuck(), Counter[str]()
    while open:
        name = luck.weighted(open)
        routine, turn = engine.program.routines[name], Turn(name)
        run, free = turn.run(cells, Chance(luck.random), luck.answer), []
        if not (refusal := None if tries[name] else engine.closed(run, routine)):
            free = _give_arguments(engine, cells, routine, turn, luck)
            refusal = engine.refusal(run, routine, turn.arguments)
        run.answers.rewind()
        afresh = Run(cells, run.chance, run.answers)
        ending = refusal or engine.attempt(afresh, routine, turn.arguments)
        if ending.fault and ending.fault.code == "cannot-ask" and ending.fault.span in free:
            ending = Ending("refused", [], reason=ending.fault.problem)  # it needs the argument
        watch(at, turn, ending, not refusal)
        if ending.fault:
            return at.failure(ending.fault, turn)
        if ending.status == "done":
            at.turns.append(turn)
            return None
        if name not in stuck.refusals or not turn.arguments:
            stuck.refusals[name] = turn, ending.reason
        tries[name] += 1
        certain = not (free or turn.results or turn.answers)
        if certain or tries[name] >= FAIR_TRIES:
            del open[name]
        else:
            open[name] = weights[name] / ((1 + tries[name]) * (1 + tries[name]))
    return stuck


def _give_arguments(
    engine: Engine, cells: Cells, routine: Routine, turn: Turn, luck: Luck
) -> list[Span]:
    """Give some of the arguments that no question would ask for, and list the places of all."""
    free = []
    for slot in routine.slots:
        type = types.present(slot.type)
        unaskable = isinstance(type, types.List) and engine.candidates(cells, type.item) is None
        if slot.has_default or unaskable:
            free.append(slot.span)
            if luck.random() < (_OVERRIDE if slot.has_default else 0.5):
                value = _value(engine, cells, type, luck)
                turn.arguments |= {} if value is None else {slot.name: value}
    return free


def _value(engine: Engine, cells: Cells, type: types.Type, luck: Luck) -> Value:
    if isinstance(type, types.List):
        if (among := engine.candidates(cells, type.item)) is not None:
            return tuple(luck.some(among, luck.below(4)))
        items = [_value(engine, cells, type.item, luck) for _ in range(luck.below(4))]
        return tuple(item for item in items if item is not None)
    if isinstance(type, types.Int):
        return luck.number(type)
    if type == types.BOOL:
        return luck.random() < 0.5
    if type == types.TEXT:
        return luck.word()
    if type == types.DICE:
        return luck.dice()
    among = engine.candidates(cells, type)
    return luck.one(among) if among else None
