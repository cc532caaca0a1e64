"""One move in two games: every figure of its end, as exactly as the budget allows.

The exact odds of whole ends come first, since only they can prove that nothing changes. If they are
too many, both games are played on the same luck. Then the parts of the table are worked out exactly
one at a time, first those in which the trials differed, and take the place of their estimates.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rulewright.diff.captions import Captions, id_of, key_of
from rulewright.diff.dependencies import Part, as_part
from rulewright.diff.endings import Sample
from rulewright.diff.quantities import Quantity, Table
from rulewright.diff.significance import Figure, Spread
from rulewright.diff.trials import Trials
from rulewright.odds import exact
from rulewright.odds.job import Job
from rulewright.odds.legend import APART, Legend, Shares, keys_of
from rulewright.odds.results import odds_of
from rulewright.odds.tally import Tally
from rulewright.runtime.state import ABSENT

STEPS = 300_000
_FOR_PARTS = 3  # budgets


@dataclass(frozen=True)
class Line:
    """`kind` is `outcome`, `value`, `mean`, `chance` or a key of `APART`. A line that is
    `of_the_table` may have its exact shift among the plays with each outcome. It is of a `part`,
    and `is_minor` if it means little to an author."""

    kind: str
    id: str
    label: str
    figure: Figure
    of_the_table: bool = False
    by_outcome: dict[str, Fraction] = field(default_factory=dict)
    part: Part | None = None
    is_minor: bool = False
    is_bookkeeping: bool = False
    at_first: int = 0  # the figure before the move
    of_all: str = ""  # for a yes of one entity: the label of its sum over all of them


@dataclass
class Measured:
    """`sides` has the odds in each game that has the move. The games `parted` in so many of the
    `trials`. A chance that shows no shift may differ by up to `unseen`, so 0 is a proof. They
    differ `only_together` if whole ends do, though no one figure does."""

    sides: list[Shares]
    lines: list[Line]
    trials: int | None
    parted: int
    unseen: float
    only_together: bool

    @property
    def is_shifted(self) -> bool:
        return self.only_together or any(line.figure.shift for line in self.lines)


class Measuring:
    """There is a job, a table and a legend for each game that has the move."""

    def __init__(
        self, jobs: Sequence[Job], tables: Sequence[Table], legends: Sequence[Legend], budget: int
    ) -> None:
        self._jobs, self._tables, self._legends, self._budget = jobs, tables, legends, budget
        self._captions, self._say = Captions(tables[-1]), jobs[-1].voice.say
        self._tallies = self._worked_out(jobs)
        self._outcomes = self._tallies and Sample.of_odds(tables, jobs, self._tallies)

    def _worked_out(self, jobs: Sequence[Job]) -> list[Tally] | None:
        tallies = []
        for job in reversed(jobs):  # the one with the homebrew is likelier to be too much
            if not (tally := exact.work_out(job, self._budget)):
                return None
            tallies.append(tally)
        return tallies[::-1]

    def _exactly(self, part: Part | None) -> tuple[Sample | None, int]:
        """With the work that it took."""
        each = zip(self._jobs, self._tables, strict=True)
        jobs = [replace(job, kept=table.kept(part)) for job, table in each]
        if not (tallies := self._worked_out(jobs)):
            return None, self._budget
        return Sample.of_odds(self._tables, jobs, tallies), max(tally.work for tally in tallies)

    def measured(self, effort: int = 1) -> Measured:
        """`effort` multiplies what may be spent past the budget, where trials are too few."""
        outcomes, is_observed = self._outcomes, self._jobs[-1].observed
        whole = outcomes and (outcomes if is_observed else self._exactly(None)[0])
        if whole and self._tallies:
            return self._told(self._tallies, whole, whole, {})
        trials, budget = Trials(self._jobs, self._tables), max(self._budget, STEPS)
        sample = trials.first_look(budget, effort)
        parts = dict(self._parts(sample)) if outcomes else {}
        found = self._told(self._tallies or trials.tallies, outcomes or sample, sample, parts)
        ends = [line.figure for line in found.lines if not line.of_the_table]
        is_open = effort > 1 and not outcomes and not any(figure.shift for figure in ends)
        if found.parted and (is_open or not found.is_shifted):
            sample = trials.second_look(budget * effort)
            found = self._told(self._tallies or trials.tallies, outcomes or sample, sample, parts)
        return replace(found, parted=max(found.parted - trials.mispaired, 0))

    def _parts(self, sample: Sample) -> Iterator[tuple[Part, Sample]]:
        parted = Counter[Part]()
        for quantity in sorted(sample.quantities, key=self._place):
            parted[self._tables[-1].part_of(quantity)] += sample.quantities[quantity].parted
        for job in self._jobs:  # what is too rare to have come up
            graph = job.engine.graph
            for topic in (it for f in graph.reach(job.entry) for it in graph.summary(f).changes):
                parted[as_part(topic)] += 0
        left = _FOR_PARTS * self._budget
        for part in sorted(parted, key=lambda part: (not parted[part], part[0] == "deck")):
            if left > 0:
                found, work = self._exactly(part)
                left -= work
                yield from [(part, found)] if found else ()

    def _told(
        self, tallies: Sequence[Tally], outcomes: Sample, rest: Sample, parts: dict[Part, Sample]
    ) -> Measured:
        each = zip(self._jobs, tallies, self._legends, strict=True)
        sides = [Shares(odds_of(j, t, exact=not outcomes.trials), legend) for j, t, legend in each]
        ends = outcomes.spread(lambda end: end.how)
        values = outcomes.spread(lambda end: end.value)
        lines = [*self._of_the_end(sides, ends, values)]
        is_steady = not any(line.figure.shift for line in lines if line.kind != "value")
        part_of = self._tables[-1].part_of
        sources = {it: rest for it in rest.quantities if part_of(it) not in parts}
        for part, sample in parts.items():
            sources |= {it: sample for it in sample.quantities if part_of(it) == part}
        spreads = {it: sources[it].quantities[it] for it in sorted(sources, key=self._place)}
        for quantity, own in self._of_the_table(spreads):
            is_split = (
                is_steady and own.kind == "mean" and own.figure.shift and not own.figure.trials
            )
            split = sources[quantity].by_outcome(quantity) if is_split else {}
            minor = self._captions.is_minor(quantity)
            hidden = self._captions.is_bookkeeping(quantity)
            own = replace(own, is_minor=minor, is_bookkeeping=hidden)
            lines.append(replace(own, by_outcome=split, part=part_of(quantity)))
        wholes, is_shifted = rest.wholes, any(line.figure.shift for line in lines)
        together = not is_shifted and any(it.shift for it in wholes.shares().values())
        unseen = max(spread.unseen() for spread in (ends, values, wholes, *spreads.values()))
        return Measured(sides, lines, wholes.trials, wholes.parted, unseen, together)

    def _of_the_end(self, sides: Sequence[Shares], ends: Spread, values: Spread) -> Iterator[Line]:
        figures, labels = ends.shares(), dict[Any, str]()
        for side in sides:
            labels |= {id: side.legend.outcome(id) for id in side.result.outcomes}
        yield from (Line("outcome", id, it, figures["outcome", id]) for id, it in labels.items())
        legends = {value: side.legend for side in sides for value in side.result.values}
        shares, keys = values.shares(), keys_of(legends)
        for value, legend in legends.items():
            yield Line("value", keys[value], legend.value(value), shares[value])
        for key, label in APART.items():
            if (key, "") in figures and not (key == "done" and legends):
                yield Line(key, "", self._say(label), figures[key, ""])
        if any(side.legend.is_number for side in sides):
            yield Line("mean", "", "", values.mean())

    def _place(self, quantity: Quantity) -> tuple[object, ...]:
        """What is made or deleted comes first, and bookkeeping last."""
        aspect, path, item = quantity
        is_of_a_path = aspect in ("value", "size", "count")
        order = aspect in ("count", "with"), repr(item)
        return self._captions.is_bookkeeping(quantity), is_of_a_path, path, *order

    def _of_the_table(self, spreads: dict[Quantity, Spread]) -> Iterator[tuple[Quantity, Line]]:
        """A number goes by its mean, unless only the chances of its values show a shift."""
        say, captions, told = self._say, self._captions, set[str]()
        started = self._tables[-1].program.course.states.get("started")
        for quantity, spread in spreads.items():
            id, caption = id_of(quantity), captions.of(quantity)
            is_number = any(type(value) is int for side in spread.sides for value in side)
            is_detail = quantity.aspect == "with" and type(quantity.item) is int
            is_detail |= quantity.aspect == "count" and str(quantity.item).startswith("+")
            if is_detail and (quantity.path in told or not spread.sides[1:]):
                continue
            if started and quantity.path == started.name:  # as it is after any move
                continue
            first = self._tables[-1].first(quantity)
            if is_number:
                number = first if type(first) is int else 0
                mean = spread.mean()
                yield quantity, Line("mean", id, say(caption), mean, True, at_first=number)
                told.update([quantity.path] * bool(mean.shift and quantity.item is None))
                if mean.shift:
                    continue
            shares = spread.shares()
            for value in sorted(shares.keys() - {ABSENT}, key=_in_order):
                if (is_number and not shares[value].shift) or _is_implied(value, shares):
                    continue
                if quantity.aspect == "deleted":
                    yield quantity, Line("chance", id, say(caption), shares[value], True)
                    continue
                label = say(captions.having(quantity, value))
                line = Line("chance", f"{id}={key_of(value)}", label, shares[value], True)
                of_all = say(captions.of_all(quantity)) if value is True else ""
                yield quantity, replace(line, of_all=of_all, at_first=int(value == first))


def _in_order(value: Any) -> tuple[object, ...]:
    return (0, value) if type(value) is int else (1, repr(value))


def _is_implied(value: Any, shares: dict[Any, Figure]) -> bool:
    """The chance of no follows from that of yes."""
    return value is False and True in shares
