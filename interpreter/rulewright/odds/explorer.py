"""Running compiled code once for each way that its chances can fall.

The code runs again and again from the same start. Each chance that it meets takes the next item of
its spread, like a wheel of an odometer. That multiplies out the chances of one statement, so
whatever has many is made one chance first.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import exp, log
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.compiler.codegen import Compiled
from rulewright.odds import pools
from rulewright.odds.snapshots import Snapshot, Snapshots
from rulewright.odds.spread import Spread, TooMuch, gathered
from rulewright.odds.tally import fault_key
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed, Refused, Run
from rulewright.source import Span


class Unresolved(Exception):
    """Ends the ways that are not followed any further."""


_REPLAY = 12  # the least work that one run is
_TILT = 2 * log(1e12) / limits.STEPS
_FAULTS = (Refused, Failed, Unresolved)

# The ways of some code, given its inputs and, if it touches the state, a snapshot of that.
Ways: TypeAlias = Callable[[tuple[object, ...], Snapshot | None], Spread]


class Explorer(Chance):
    """The item of a spread that it gives is a fault, or a value with a snapshot or None."""

    def __init__(self, cells: Cells, answers: Answers, budget: int) -> None:
        super().__init__(None)
        self.run = Run(dict(cells), self, answers)
        self.snapshots = Snapshots(cells, self.run)
        self.budget = budget
        self._most_steps = limits.STEPS
        self._wheels: list[list[Any]] = []  # each is [spread, position]
        self._at = 0
        self._faults: dict[object, Exception] = {}
        self._readings: Callable[[], Iterable[pools.Reading]] | None = None
        self._pools: dict[object, Spread] = {}

    def charge(self, work: int) -> None:
        self.budget -= work + self.snapshots.work
        self.snapshots.work = 0
        if self.budget < 0:
            raise TooMuch

    def fault(self, fault: Exception) -> Exception:
        """The first that was met of the faults like this one."""
        key = fault_key(fault) if isinstance(fault, Refused | Failed) else fault
        return self._faults.setdefault(key, fault.with_traceback(None))

    def is_new(self) -> bool:
        """Whether the chance being met has no wheel yet. If so, `add` one before `take`."""
        return self._at == len(self._wheels)

    def add(self, spread: Spread) -> None:
        self._wheels.append([spread, 0])

    def take(self) -> Any:
        spread, position = self._wheels[self._at]
        self._at += 1
        return spread[0][position]

    def explore(
        self,
        code: Compiled,
        inputs: Sequence[object],
        start: Snapshot | None,
        weighs_steps: bool = False,
    ) -> Spread:
        """One that `weighs_steps` must do nothing after its last call."""
        run, snapshots, most = self.run, self.snapshots, limits.STEPS
        outer, depth = (self._wheels, self._at, run.steps), run.depth
        wheels: list[list[Any]] = []
        shares, lengths, self._wheels = [], [], wheels
        while True:
            self._at, run.steps, run.ink, self._readings = 0, most, most, None
            if start:
                snapshots.enter(start)
            try:
                item: object = code(run, *inputs), start and snapshots.capture()
            except _FAULTS as fault:
                item, run.depth = self.fault(fault), depth
            numerator = denominator = 1
            steps = used = most - run.steps
            steps *= used <= most  # a way that has run out has failed, as it would in play
            for (_, weights, total, foreseen), position in wheels:
                numerator *= weights[position]
                denominator *= total
                steps += foreseen
            lengths.append(steps)
            shares.append((item, numerator, denominator))
            self.charge(_REPLAY + 4 * len(wheels) + ((used if used < most else most) >> 2))
            while wheels and wheels[-1][1] + 1 == len(wheels[-1][0][1]):
                wheels.pop()
            if not wheels:
                break
            wheels[-1][1] += 1
        self._wheels, self._at, run.steps = outer
        longest = self._weighed(lengths, shares) if weighs_steps else max(lengths)
        return self.gathered(shares, longest) if shares[1:] else Spread([item], [1], 1, longest)

    def _weighed(self, lengths: list[int], shares: list[tuple[object, int, int]]) -> int:
        """The longest way of a table that rolls itself twice doubles with each depth, and is never
        seen. So take a mean of the steps that leans to the long ways. By Chernoff's bound, if such
        means add up to half of the limit, under one play in 10**12 passes the whole of it."""
        self._most_steps = limits.STEPS // 2
        self.require_steps(max(lengths))
        ways = zip(lengths, shares, strict=True)
        mean = sum([above / below * exp(_TILT * steps) for steps, (_, above, below) in ways])
        return 1 + int(log(mean) / _TILT)

    def gathered(self, shares: Iterable[tuple[Hashable, int, int]], steps: int) -> Spread:
        """Long fractions are work too, and a rule that calls itself twice squares them."""
        self.require_steps(steps)
        items, weights, total, _ = gathered(shares)
        words = total.bit_length() >> 6
        self.charge(words * (len(items) + (words >> 2)))
        return Spread(items, weights, total, steps)

    def require_steps(self, steps: int) -> None:
        if steps > self._most_steps:
            raise TooMuch  # in play some ways may run out of steps, and only play can tell which

    def remembered(self, ways: Ways) -> Ways:
        known: dict[object, Spread] = {}
        run = self.run

        def once(inputs: tuple[object, ...], start: Snapshot | None) -> Spread:
            if (found := known.get(key := (inputs, start, run.depth))) is None:
                found = known[key] = ways(inputs, start)
            return found

        return once

    def one_of(self, items: Any, count: int) -> Any:
        if self.is_new():
            if _REPLAY * count > self.budget:  # work that is sure to come
                raise TooMuch
            self.add(Spread(items, [1] * count, count))
        return self.take()

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int = self.one_of(faces, len(faces))
        return face

    def expecting(self, value: object, readings: Callable[[], Iterable[pools.Reading]]) -> object:
        self._readings = readings if self.is_new() else None
        return value

    def readings(self) -> tuple[pools.Reading, ...] | None:
        """How the new chance's pool is read. None if its order matters too."""
        readings, self._readings = self._readings, None
        try:
            return tuple(readings()) if readings else None
        except (Failed, Refused, TypeError):  # the line that reads it would not get this far
            return (pools.ITEMS,)

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        if self.is_new():
            if (key := (count, faces, readings := self.readings())) not in self._pools:
                self.charge(10 * len(faces))
                die = pools.fair(faces)
                if readings is None:
                    self._pools[key] = pools.in_order([die] * count, self.charge)
                else:
                    self._pools[key] = pools.fall([(((die, count),), 1, 1)], readings, self.charge)
            self.add(self._pools[key])
        pool: tuple[int, ...] = self.take()
        return pool
