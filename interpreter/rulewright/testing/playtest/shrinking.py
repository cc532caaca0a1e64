"""Cutting a failed game down to the moves, arguments and modules that its fault needs, and
writing it as a scenario."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from rulewright import limits
from rulewright.compiler.engine import Ending
from rulewright.diagnostics import Diagnostic, InputError, Report, RulewrightError
from rulewright.export.scenario_text import file_pieces, switches
from rulewright.ir.selection import Selection
from rulewright.source import Source
from rulewright.state.arguments import read_arguments
from rulewright.state.writing import whole_state
from rulewright.testing.playtest.games import dead_end
from rulewright.testing.playtest.players import Luck, Repetition, Turn
from rulewright.testing.playtest.setups import Table, Tables
from rulewright.testing.playtest.turns import Failure, Position, Stuck, take_turn
from rulewright.testing.scenarios.runner import Runner, scenarios_in, steps_of

_WORK = 10 * limits.STEPS  # counted in steps, so that a seed shrinks alike on every machine
_WORK_OF_A_TRY = 50


def shrink(failure: Failure, tables: Tables, until: str | None) -> Failure:
    """The shortest game found that meets the same fault at the same place."""
    if failure.table is None:
        return failure
    shrinker = _Shrinker(failure.fault, tables, until, failure.opening or Turn(""))
    best = shrinker.replay(failure.table.in_a_scenario(), failure.turns) or failure
    while smaller := shrinker.smaller(best):
        best = smaller
    return best


@dataclass
class _Shrinker:
    fault: Diagnostic
    tables: Tables
    until: str | None
    opening: Turn
    work: int = _WORK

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
        before = size = max(len(turns) - 1, 0)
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
        others: list[tuple[Selection | None, int | None]] = [
            (self.tables.select(table.modules - {name}), table.players)
            for name in (sorted(table.modules) if self.tables.varied else ())
        ]
        fewer_players = (n for n in self.tables.counts if n and n < (table.players or 0))
        others += [(table.engine.selection, players) for players in fewer_players]
        for selection, players in others:
            if selection:
                try:
                    yield self.tables.table(selection, players).in_a_scenario(), turns
                except RulewrightError:
                    continue

    def replay(self, table: Table, turns: list[Turn]) -> Failure | None:
        """Play these turns as nearly as they still can be, passing over any that is refused."""
        at = Position(table, dict(table.cells), [])
        again = Repetition(self.opening, table.dropped)
        self.work -= _WORK_OF_A_TRY
        if failure := at.begin(again, again.answer):
            return failure if self._is_same(failure.fault) else None
        seeks_dead_end = self.fault.code == "dead-end"
        for earlier in turns[:-1] if seeks_dead_end else turns:
            if at.is_over(self.until):
                return None
            routine = table.engine.program.routines[earlier.move]
            if not table.engine.selection.has(routine):
                continue
            try:
                arguments = read_arguments(table.engine, at.cells, routine, earlier.arguments)
            except InputError:  # it names something that a move now left out had made
                continue
            turn, again = Turn(earlier.move, arguments), Repetition(earlier, table.dropped)
            run = turn.run(at.cells, again, again.answer)
            ending = table.engine.attempt(run, routine, arguments)
            self.work -= _WORK_OF_A_TRY + limits.STEPS - run.steps
            if fault := ending.fault:
                return at.failure(fault, turn) if self._is_same(fault) else None
            if ending.status == "done":
                at.turns.append(turn)
        if seeks_dead_end and table.moves and not at.is_over(self.until):
            weights = dict.fromkeys(table.own_moves or table.moves, 1.0)
            end = take_turn(at, weights, Luck("shrink"), self._charge)
            if isinstance(end, Stuck):
                return dead_end(at, end)
        return None

    def _is_same(self, fault: Diagnostic) -> bool:
        return (fault.code, fault.span) == (self.fault.code, self.fault.span)

    def _charge(self, at: Position, turn: Turn, ending: Ending, was_run: bool) -> None:
        self.work -= 2 * _WORK_OF_A_TRY


def _size(failure: Failure) -> tuple[int, ...]:
    arguments = sum(len(turn.arguments) for turn in failure.turns)
    return len(failure.turns), len(failure.modules), failure.players or 0, arguments


def scenario_text(failure: Failure, tables: Tables, name: str, notes: Iterable[str]) -> str:
    given: object = tables.given if tables.given and tables.given.entries else None
    if (table := failure.table) and table.cells != table.as_given:  # the samples must be gone
        given = whole_state(table.engine, table.cells)
    start = _script(failure.opening) if failure.opening else {}
    steps = [{"run": turn.move, "with": turn.arguments, **_script(turn)} for turn in failure.turns]
    (steps[-1] if steps else start)["expect"] = {"status": "done"}
    scenario = {
        "name": name,
        **switches(tables.loaded, failure.modules),
        "players": failure.players,
        "given": given,
        "start": start,
        "steps": steps,
    }
    return "".join(file_pieces([scenario], notes))


def _script(turn: Turn) -> dict[str, object]:
    answers = [written for _, written in turn.answers]
    return {"dice": turn.dice, "draws": turn.draws, "answers": answers}


def reproduces(text: str, failure: Failure, tables: Tables) -> bool:
    """Whether `rulewright test` would meet this fault in the text."""
    if not (scenarios := scenarios_in(Source("playtest.yaml", text), Report())):
        return False
    faults = Runner(tables.loaded).play(scenarios[0]).faults
    if failure.fault.code == "dead-end":
        run = steps_of(scenarios[0])[-1].get("run")
        return any(run and (f.code, f.span) == ("unexpected", run.span) for f in faults)
    return any(
        found.code == failure.fault.code and failure.fault.span in (found.span, *found.related)
        for found in faults
    )
