"""Cutting a failed game down to the moves, arguments and modules that its fault needs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from rulewright import limits
from rulewright.compiler.engine import Ending
from rulewright.diagnostics import InputError, RulewrightError
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.state.arguments import read_arguments
from rulewright.testing.playtest.games import Failure, dead_end
from rulewright.testing.playtest.players import Luck, RepeatedAnswers, RepeatedChance, Turn
from rulewright.testing.playtest.setups import Table, Tables
from rulewright.testing.playtest.turns import Stuck, take_turn

_WORK = 10 * limits.STEPS  # counted in steps, so that a seed shrinks alike on every machine
_WORK_OF_A_TRY = 50


def shrink(failure: Failure, tables: Tables, until: str | None) -> Failure:
    """The shortest game found that meets the same fault at the same place."""
    if failure.table is None:
        return failure
    shrinker = _Shrinker(failure, tables, until)
    best = shrinker.replay(failure.table.in_a_scenario(), failure.turns) or failure
    while smaller := shrinker.smaller(best):
        best = smaller
    return best


class _Shrinker:
    def __init__(self, failure: Failure, tables: Tables, until: str | None) -> None:
        self.fault = failure.fault
        self.tables = tables
        self.until = until
        self.work = _WORK

    def smaller(self, failure: Failure) -> Failure | None:
        for table, turns in self._candidates(failure):
            if self.work <= 0:
                break
            if (found := self.replay(table, turns)) and _size(found) < _size(failure):
                return found
        return None

    def _candidates(self, failure: Failure) -> Iterator[tuple[Table, list[Turn]]]:
        table, turns = failure.table, failure.turns
        assert table
        before = size = len(turns) - 1
        while size:
            for at in range(0, before, size):
                yield table, turns[:at] + turns[min(at + size, before) :]
            size //= 2
        for pair in combinations(range(before), 2):  # such as one move and another that undoes it
            yield table, [turn for at, turn in enumerate(turns) if at not in pair]
        for at, turn in enumerate(turns):
            for name in turn.arguments:
                fewer = {key: value for key, value in turn.arguments.items() if key != name}
                yield table, [*turns[:at], replace(turn, arguments=fewer), *turns[at + 1 :]]
        for name in sorted(table.modules) if self.tables.varied else ():
            if selection := self.tables.select(table.modules - {name}):
                try:
                    yield self.tables.table(selection).in_a_scenario(), turns
                except RulewrightError:
                    continue

    def replay(self, table: Table, turns: list[Turn]) -> Failure | None:
        """Play these turns as nearly as they still can be, passing over any that is refused."""
        cells, made = dict(table.cells), list[Turn]()
        seeks_dead_end = self.fault.code == "dead-end"
        for earlier in turns[:-1] if seeks_dead_end else turns:
            if self.until and cells[self.until]:
                return None
            turn, ending = self._repeat(table, cells, earlier)
            if fault := ending.fault:
                same = (fault.code, fault.span) == (self.fault.code, self.fault.span)
                return Failure(fault, table.modules, [*made, turn], table) if same else None
            if ending.status == "done":
                made.append(turn)
        if seeks_dead_end and table.moves and not (self.until and cells[self.until]):
            weights = dict.fromkeys(table.moves, 1.0)
            taken = take_turn(table, cells, weights, Luck("shrink"), self._charge)
            if isinstance(taken, Stuck):
                return dead_end(table, made, taken)
        return None

    def _repeat(self, table: Table, cells: Cells, earlier: Turn) -> tuple[Turn, Ending]:
        turn, routine = Turn(earlier.move), table.moves.get(earlier.move)
        if routine is None:
            return turn, Ending("refused", [])
        try:
            turn.arguments = read_arguments(table.engine, cells, routine, earlier.arguments)
        except InputError:  # it names something that a move now left out had made
            return turn, Ending("refused", [])
        answers = RepeatedAnswers(turn, earlier, table.dropped)
        run = Run(cells, RepeatedChance(turn, earlier), answers)
        ending = table.engine.attempt(run, routine, turn.arguments)
        self.work -= _WORK_OF_A_TRY + limits.STEPS - run.steps
        return turn, ending

    def _charge(self, turn: Turn, ending: Ending, was_run: bool) -> None:
        self.work -= 2 * _WORK_OF_A_TRY


def _size(failure: Failure) -> tuple[int, int, int]:
    turns = failure.turns
    return len(turns), len(failure.modules), sum(len(turn.arguments) for turn in turns)
