"""The ways that a move ends in each game, and from them the spread of each quantity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.diff.quantities import MADE, Changes, Quantity, Table
from rulewright.diff.significance import Spread
from rulewright.ir import types
from rulewright.odds.job import Job
from rulewright.odds.tally import Tally
from rulewright.runtime.state import ABSENT


class End(NamedTuple):
    """`how` is `outcome` with its id, or a key of `APART` with none. A move that does not go
    through changes nothing, and its value is ABSENT."""

    how: tuple[str, str]
    value: Any = ABSENT
    changes: Changes = frozenset()

    @staticmethod
    def of(job: Job, outcome: str | None, value: Any, changes: Changes) -> End:
        otherwise = "no_outcome" if job.routine.outcomes else "done"
        how = ("outcome", outcome) if outcome else (otherwise, "")
        return End(how, ABSENT if job.gives == types.NOTHING else value, changes)


@dataclass
class Sample:
    """A table and the weights of the ends for each game that has the move. Unless it is exact, it
    also has the `trials`: how often the games ended so on the same luck."""

    tables: Sequence[Table]
    sides: Sequence[Counter[End]]
    trials: Counter[tuple[End, ...]] | None = None

    @staticmethod
    def of_trials(tables: Sequence[Table], trials: Counter[tuple[End, ...]]) -> Sample:
        sides = [Counter[End]() for _ in tables]
        for ends, count in trials.items():
            for side, end in zip(sides, ends, strict=True):
                side[end] += count
        return Sample(tables, sides, trials.copy())

    @staticmethod
    def of_odds(tables: Sequence[Table], jobs: Sequence[Job], tallies: Sequence[Tally]) -> Sample:
        sides = []
        for job, tally in zip(jobs, tallies, strict=True):
            ends = Counter({End(("unresolved", "")): tally.unresolved})
            for key, weight in tally.faults.items():
                ends[End(("refused" if key in tally.refusals else "failed", ""))] += weight
            for (outcome, value), weight in tally.endings.items():
                kept: Any = value if job.kept else (value, frozenset())
                ends[End.of(job, outcome, *kept)] += weight
            sides.append(+ends)
        return Sample(tables, sides)

    @cached_property
    def unresolved(self) -> Fraction:
        lost = End(("unresolved", ""))
        return sum((Fraction(side[lost], side.total()) for side in self.sides), Fraction(0))

    @cached_property
    def _by_outcome(self) -> dict[str, Sample]:
        found: dict[str, list[Counter[End]]] = {}
        for at, side in enumerate(self.sides):
            for end, weight in side.items():
                if end.how[0] == "outcome":
                    found.setdefault(end.how[1], [Counter(), Counter()])[at][end] = weight
        return {id: Sample(self.tables, sides) for id, sides in found.items() if all(sides)}

    def by_outcome(self, quantity: Quantity) -> dict[str, Fraction]:
        """The exact shift of a mean among the plays with each outcome, if there are several."""
        if len(self._by_outcome) < 2 or self.unresolved:
            return {}
        old, new = (table.first(quantity) for table in self.tables)
        unmoved = Spread([Counter([old]), Counter([new])], None, self.unresolved)
        spreads = {id: it.quantities.get(quantity, unmoved) for id, it in self._by_outcome.items()}
        return {id: shift for id, it in spreads.items() if (shift := it.mean().shift)}

    def spread(self, read: Callable[[End], Any]) -> Spread:
        return self._spreads(lambda _, end: {None: read(end)}, lambda *_: None)[None]

    @cached_property
    def quantities(self) -> dict[Quantity, Spread]:
        """Each that either game ever moves. Those of an entity are ABSENT once it is deleted."""
        each = zip(self.tables, self.sides, strict=True)
        found = [{end: table.quantities(end.changes) for end in side} for table, side in each]
        owned: dict[str, dict[Quantity, Any]] = {}
        for quantity in {it for side in found for read in side.values() for it in read}:
            if quantity.aspect in ("value", "size", "count"):
                owned.setdefault(quantity.path.partition(".")[0], {})[quantity] = ABSENT
        for read in (read for side in found for read in side.values()):
            for gone in [it.path for it in read if it.aspect == "deleted"]:
                read |= owned.get(gone, {})
        return self._spreads(
            lambda at, end: found[at][end], lambda at, it: self.tables[at].first(it)
        )

    def _spreads(
        self, read: Callable[[int, End], Mapping[Any, Any]], first: Callable[[int, Any], Any]
    ) -> dict[Any, Spread]:
        """`read` gives what has moved in an end of one game, and `first` what it is otherwise."""
        sides: dict[Any, list[Counter[Any]]] = {}
        for at, side in enumerate(self.sides):
            for end, weight in side.items():
                for key, value in read(at, end).items():
                    if key not in sides:
                        sides[key] = [Counter() for _ in self.sides]
                    sides[key][at][value] += weight
        firsts = {key: tuple(first(at, key) for at in range(len(self.sides))) for key in sides}
        pairs = {key: Counter[tuple[Any, ...]]() for key in sides}
        for ends, count in (self.trials or {}).items():
            each = [read(at, end) for at, end in enumerate(ends)]
            for key in each[0].keys() | each[-1].keys():
                values = zip(each, firsts[key], strict=True)
                pairs[key][tuple([moved.get(key, value) for moved, value in values])] += count
        totals, found = [side.total() for side in self.sides], {}
        for key, own in sides.items():
            for side, value, total in zip(own, firsts[key], totals, strict=True):
                side[value] += total - side.total()
            pairs[key][firsts[key]] += totals[0] - pairs[key].total()
            played = +pairs[key] if self.trials else None
            found[key] = Spread([+side for side in own], played, self.unresolved)
        return found

    @cached_property
    def wholes(self) -> Spread:
        """Of the ends themselves. Where the games start apart, what counts is the last value."""
        old, new = self.tables[0], self.tables[-1]
        paths = {path for side in self.sides for end in side for path, _ in end.changes}
        kept = (path for path in paths if not path.startswith(MADE))
        apart = [path for path in kept if old.at_first(path) != new.at_first(path)]

        def whole(at: int, end: End) -> dict[None, End]:
            last = {path: self.tables[at].at_first(path) for path in apart} | dict(end.changes)
            return {None: end._replace(changes=frozenset(last.items())) if apart else end}

        return self._spreads(whole, lambda *_: None)[None]
