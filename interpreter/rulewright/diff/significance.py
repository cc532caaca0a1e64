"""A figure before and after a change, and whether the difference is more than chance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from rulewright.odds.legend import Shares, keys_of

_Z = 1.96
_DEVIATIONS = 5  # chance alone strays so far in fewer than one comparison in a million


@dataclass(frozen=True)
class Reading:
    """A figure. With `trials` it is an estimate: its 95% interval lies within `margin` of it, and
    chance has all but surely moved it by less than `noise`."""

    value: Fraction
    trials: int | None
    margin: float
    noise: float


@dataclass(frozen=True)
class Line:
    """`kind` is `outcome`, `value`, `mean`, `done` or a key of `Shares.apart`."""

    kind: str
    id: str
    label: str
    before: Reading | None
    after: Reading | None

    @property
    def trials(self) -> int | None:
        """The fewest behind either side."""
        estimates = (it.trials for it in (self.before, self.after) if it and it.trials)
        return min(estimates, default=None)

    @property
    def shift(self) -> Fraction | None:
        """None unless the two sides surely differ."""
        if self.before is None or self.after is None:
            return None
        by = self.after.value - self.before.value
        return by if abs(by) > self.before.noise + self.after.noise else None


def one_of(lists: Mapping[Any, Fraction], at: int) -> dict[int, Fraction]:
    found: dict[int, Fraction] = {}
    for numbers, share in lists.items():
        if numbers is not None:
            found[numbers[at]] = found.get(numbers[at], 0) + share
    return found


def mean_line(
    id: str, label: str, sides: Sequence[Shares | None], values: Sequence[Mapping[Any, Fraction]]
) -> Line:
    """`values` has the share of each number, before and after."""
    numbers = [{it: share for it, share in own.items() if it is not None} for own in values]
    every = [number for own in numbers for number in own]
    spread = max(every, default=0) - min(every, default=0)
    means = (_mean(side, own, spread) for side, own in zip(sides, numbers, strict=True))
    return Line("mean", id, label, *means)


def _noise(side: Shares, variance: Fraction, spread: int = 1, part: Fraction | int = 1) -> float:
    """The second term is for what is too rare to have come up in a sample, or to be resolved."""
    if side.trials is None:
        return float(side.apart["unresolved"]) * 2 * spread
    size = float(side.trials * part)
    return _DEVIATIONS * sqrt(variance / size) + 3 * _DEVIATIONS * spread / size


def _mean(side: Shares | None, numbers: Mapping[int, Fraction], spread: int) -> Reading | None:
    if side is None or not numbers:
        return None
    part = Fraction(sum(numbers.values()))
    mean = sum(value * share for value, share in numbers.items()) / part
    squares = sum((v - mean) ** 2 * share for v, share in numbers.items()) if side.trials else 0
    variance = squares / part
    margin = _Z * sqrt(variance / max(float(side.trials * part) - 1, 1.0)) if side.trials else 0
    return Reading(mean, side.trials, margin, _noise(side, variance, spread, part))


def share_lines(old: Shares | None, new: Shares | None) -> Iterator[Line]:
    keys = keys_of({value: None for side in (old, new) if side for value in side.result.values})
    labels: dict[tuple[str, str], str] = {}
    tables: list[dict[tuple[str, str], Fraction]] = [{}, {}]
    for side, table in zip((old, new), tables, strict=True):
        if side:
            for id, share in side.outcomes.items():
                table["outcome", id], labels["outcome", id] = share, side.legend.outcome(id)
            for value, share in side.values.items():
                table["value", keys[value]] = share
                labels["value", keys[value]] = side.legend.value(value)
            table |= {(key, ""): share for key, share in side.endings_apart.items()}

    def reading(side: Shares | None, share: Fraction) -> Reading | None:
        if side is None:
            return None
        margin = max(abs(end - float(share)) for end in side.interval(share))
        return Reading(share, side.trials, margin, _noise(side, share * (1 - share)))

    order = {"outcome": 0, "value": 1}
    for key in sorted(tables[0] | tables[1], key=lambda key: order.get(key[0], 2)):
        before, after = (table.get(key, Fraction(0)) for table in tables)
        yield Line(*key, labels.get(key, ""), reading(old, before), reading(new, after))
