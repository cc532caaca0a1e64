"""Running a closure once for each way that its chances can fall.

The closure runs again and again from the same start. Each chance that it meets takes the next item
of its spread, like a wheel of an odometer. That multiplies out the chances of one statement, so
whatever has many is made one chance first.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from rulewright import limits
from rulewright.i18n.phrase import Shown
from rulewright.odds.snapshots import Table, Tables
from rulewright.odds.spread import Spread, gathered, of_weights
from rulewright.odds.tally import fault_key
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Closure, Failed, Frame, Refused, Run
from rulewright.source import Span


class TooMuch(Exception):
    """The odds cannot be worked out exactly within the budget."""


class Unresolved(Exception):
    """Ends the ways that are not followed any further."""


_REPLAY = 12  # the least work that one run of a closure is
FAULTS = (Refused, Failed, Unresolved)


class Explorer(Chance):
    """The item of a closure's spread is a fault, or (value, values of names, table or None)."""

    def __init__(self, cells: Cells, answers: Answers, budget: int) -> None:
        super().__init__(None)
        self.run = Run(dict(cells), self, answers)
        self.tables = Tables(cells, self.run)
        self.budget = budget
        self.wheels: list[list[Any]] | None = None  # each is [spread, position]
        self._at = 0
        self._faults: dict[object, Exception] = {}

    def charge(self, work: int) -> None:
        self.budget -= work + self.tables.work
        self.tables.work = 0
        if self.budget < 0:
            raise TooMuch

    def afford(self, work: int) -> None:
        """Give up now on work that is sure to come and cannot be paid for."""
        if work > self.budget:
            raise TooMuch

    def fault(self, fault: Exception) -> Exception:
        """The first that was met of the faults like this one."""
        key = fault_key(fault) if isinstance(fault, Refused | Failed) else fault
        return self._faults.setdefault(key, fault.with_traceback(None))

    def is_new(self) -> bool:
        """Whether the chance being met has no wheel yet. If so, `add` one before `take`."""
        if self.wheels is None:
            raise TooMuch  # the survey foresaw no chance here; an estimate will still be right
        return self._at == len(self.wheels)

    def add(self, spread: Spread) -> None:
        assert self.wheels is not None
        self.wheels.append([spread, 0])

    def take(self) -> Any:
        spread, position = self.wheels[self._at]  # type: ignore[index]
        self._at += 1
        return spread[0][position]

    def explore(
        self, closure: Closure, frame: Frame, table: Table | None, names: Iterable[str]
    ) -> Spread:
        """`table` is None for a closure that never touches the state."""
        run, tables = self.run, self.tables
        outer = self.wheels, self._at, run.steps
        depth, move = run.depth, run.move
        wheels: list[list[Any]] = []
        shares, longest = [], 0
        self.wheels = wheels
        while True:
            self._at, run.steps, own = 0, limits.STEPS, frame.copy()
            if table:
                tables.enter(table)
            try:
                value = closure(run, own)
                item: object = value, tuple(map(own.get, names)), table and tables.capture()
            except FAULTS as fault:
                item = self.fault(fault)
                run.depth, run.move = depth, move
            numerator = denominator = 1
            foreseen = 0
            for (_, weights, total, steps), position in wheels:
                numerator *= weights[position]
                denominator *= total
                foreseen += steps
            longest = max(longest, foreseen + (limits.STEPS - run.steps if run.steps >= 0 else 0))
            shares.append((item, numerator, denominator))
            self.charge(_REPLAY + 4 * len(wheels) + ((limits.STEPS - run.steps) >> 1))
            run.events.clear()
            while wheels and wheels[-1][1] + 1 == len(wheels[-1][0][1]):
                wheels.pop()
            if not wheels:
                break
            wheels[-1][1] += 1
        self.wheels, self._at, run.steps = outer
        return self.gathered(shares, longest)

    def gathered(self, shares: Iterable[tuple[Hashable, int, int]], steps: int) -> Spread:
        """Long fractions are work too, and a rule that calls itself twice squares them."""
        if steps > limits.STEPS:
            raise TooMuch  # in play some ways may run out of steps, and only play can tell which
        spread = gathered(shares)._replace(steps=steps)
        words = spread.total.bit_length() >> 6
        self.charge(words * (len(spread.items) + (words >> 2)))
        return spread

    def fork(self, closure: Closure, needs: Iterable[str], gives: Sequence[str]) -> Fork:
        return Fork(
            self.run, needs, lambda frame, table: self.explore(closure, frame, table, gives)
        )

    def one_of(self, items: Any, count: int) -> Any:
        if self.is_new():
            self.afford(_REPLAY * count)
            self.add(Spread(items, [1] * count, count))
        return self.take()

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int = self.one_of(faces, len(faces))
        return face

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        if self.is_new():
            weights: dict[str, int] = {}
            for id in ids:
                weights[id] = weights.get(id, 0) + 1
            self.add(of_weights(weights))
        taken: str = self.take()
        return taken


class Fork:
    """A spread that depends only on some names and perhaps the table, worked out once for each."""

    def __init__(
        self, run: Run, names: Iterable[str], work_out: Callable[[Frame, Table | None], Spread]
    ) -> None:
        self._run = run
        self._names = tuple(names)
        self._work_out = work_out
        self._known: dict[object, Spread] = {}

    def spread(self, frame: Frame, table: Table | None) -> Spread:
        values = tuple(map(frame.get, self._names))
        key = values, table, self._run.depth, self._run.move
        found = self._known.get(key)
        if found is None:
            own = dict(zip(self._names, values, strict=True))
            found = self._known[key] = self._work_out(own, table)
        return found
