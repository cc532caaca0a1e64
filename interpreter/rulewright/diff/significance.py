"""A figure before and after a change, and whether the difference is more than chance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from rulewright.odds.results import interval_around

_Z = 1.96
_DEVIATIONS = 5  # chance alone strays so far in about one comparison in a million
_LIKELY = 3  # and so far in about one in four hundred
_RARE = 14  # what is due so many times fails to come as seldom
_NEVER_SEEN = 3  # and what is due so many times, once in twenty


@dataclass(frozen=True)
class Reading:
    """The 95% interval of an estimate lies within `margin` of it."""

    value: Fraction
    margin: float = 0


@dataclass(frozen=True)
class Figure:
    """`shift` is None unless the two sides surely differ, and `margin` is that of their difference.
    With `trials`, all is an estimate."""

    before: Reading | None
    after: Reading | None
    trials: int | None
    shift: Fraction | None = None
    margin: float = 0
    likely: Fraction | None = None  # a difference of chances that is short of a sure `shift`


@dataclass
class Spread:
    """The weight of each value of one quantity, in each game that has the move. An estimate has
    the `pairs` that came on the same luck. Exact odds may have left a share `unresolved`."""

    sides: Sequence[Counter[Any]]
    pairs: Counter[tuple[Any, ...]] | None
    unresolved: Fraction

    @property
    def trials(self) -> int | None:
        return self.pairs.total() if self.pairs else None

    @property
    def parted(self) -> int:
        """The trials in which the games differed."""
        return sum(count for pair, count in (self.pairs or {}).items() if pair[0] != pair[-1])

    def shares(self) -> dict[Any, Figure]:
        """The chance of each value. If it is the same in both games, then of the trials in which
        only one has that value, each game has half: McNemar's test."""
        trials, totals, parted = self.trials, [it.total() for it in self.sides], Counter[Any]()
        for pair, count in (self.pairs or {}).items():
            if pair[0] != pair[-1]:
                parted.update(dict.fromkeys(pair, count))
        found = {}
        for value in self.sides[0] | self.sides[-1]:
            each = zip(self.sides, totals, strict=True)
            *old, new = (_share(Fraction(side[value], total), trials) for side, total in each)
            if not old:
                found[value] = Figure(None, new, trials)
                continue
            by = new.value - old[0].value
            noise = _DEVIATIONS * sqrt(parted[value]) / trials if trials else self.unresolved
            margin = _Z * sqrt(parted[value] - by * by * trials) / trials if trials else 0
            shift = by if abs(by) > noise else None
            is_likely = trials and not shift and abs(by) > noise * _LIKELY / _DEVIATIONS
            found[value] = Figure(old[0], new, trials, shift, margin, by if is_likely else None)
        return found

    def unseen(self) -> float:
        """The most by which a chance that shows no shift may yet differ, with 95% confidence."""
        if not (trials := self.trials):
            return float(self.unresolved)
        still = (it for it in self.shares().values() if not it.shift)
        reaches = (
            abs(it.after.value - it.before.value) + it.margin
            for it in still
            if it.before and it.after
        )
        return min(float(max(reaches, default=0)) + _NEVER_SEEN / trials, 1)

    def mean(self) -> Figure:
        """Of the numbers among the values."""
        trials = self.trials
        numbers = [{v: n for v, n in side.items() if type(v) is int} for side in self.sides]
        *old, new = (_mean(own, trials) for own in numbers)
        if not (old and old[0] and new):
            return Figure(old[0] if old else None, new, trials)
        by, every = new.value - old[0].value, [*numbers[0], *numbers[1]]
        width = max(every) - min(every)
        if not (self.pairs and trials):
            is_sure = abs(by) > 2 * self.unresolved * width
            return Figure(old[0], new, None, by if is_sure else None)
        sizes, means = [sum(own.values()) for own in numbers], (old[0].value, new.value)

        def pull(value: Any, at: int) -> float:
            return (value - float(means[at])) / sizes[at] if type(value) is int else 0

        variance = sum((pull(b, 1) - pull(a, 0)) ** 2 * n for (a, b), n in self.pairs.items())
        noise = _DEVIATIONS * sqrt(variance + by * by / trials)
        # A rare step the other way could make up for it, if the numbers have the same chances.
        is_sure = abs(by) > noise and (
            abs(by) > _RARE * width / min(sizes) or any(it.shift for it in self.shares().values())
        )
        return Figure(old[0], new, trials, by if is_sure else None, _Z * sqrt(variance))


def _share(share: Fraction, trials: int | None) -> Reading:
    ends = interval_around(share, trials) if trials else ()
    return Reading(share, max((abs(end - float(share)) for end in ends), default=0))


def _mean(numbers: dict[int, int], trials: int | None) -> Reading | None:
    if not (size := sum(numbers.values())):
        return None
    mean = Fraction(sum(value * weight for value, weight in numbers.items()), size)
    squares = sum((v - float(mean)) ** 2 * n for v, n in numbers.items()) if trials else 0
    return Reading(mean, _Z * sqrt(squares / max(size - 1, 1) / size) if trials else 0)
