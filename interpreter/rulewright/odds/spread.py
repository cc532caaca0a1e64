"""Things that can happen, with their weights. Whole numbers are quicker than fractions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from math import gcd, lcm
from typing import Any, NamedTuple

_SHORT = 128  # bits of a denominator


class TooMuch(Exception):
    """The odds cannot be worked out exactly within the budget."""


class Spread(NamedTuple):
    """No way takes more `steps` in play."""

    items: Sequence[Any]
    weights: Sequence[int]
    total: int
    steps: int = 0


def of_weights(weights: dict[Any, int]) -> Spread:
    return Spread(list(weights), list(weights.values()), sum(weights.values()))


def gathered(shares: Iterable[tuple[Hashable, int, int]]) -> Spread:
    """From (item, numerator, denominator) shares. Equal items are merged."""
    by_denominator: dict[int, dict[Hashable, int]] = {}
    weights: dict[Hashable, int] = {}
    latest = 0
    for item, numerator, denominator in shares:
        if denominator != latest:
            latest, weights = denominator, by_denominator.setdefault(denominator, {})
        weights[item] = weights.get(item, 0) + numerator
    if len(by_denominator) == 1:
        return Spread(list(weights), list(weights.values()), latest)
    common, weights = lcm(*by_denominator), {}
    for denominator, part in by_denominator.items():
        scale = common // denominator
        for item, numerator in part.items():
            weights[item] = weights.get(item, 0) + numerator * scale
    shared = gcd(common, *weights.values())
    return Spread(list(weights), [w // shared for w in weights.values()], common // shared)


def coarsened(spread: Spread, least: float, rest: Hashable) -> Spread:
    """A rule that calls itself twice squares its fractions at every depth. So once they are long,
    each long one is rounded down, and `rest` takes that and the ways under `least`."""
    items, weights, total, steps = spread
    if total.bit_length() <= 4 * _SHORT:
        return spread
    ways = [(item, it) for item, it in zip(items, weights, strict=True) if it / total >= least]
    denominators = (total // gcd(total, weight) for _, weight in ways)
    grid = lcm(1 << _SHORT, *(it for it in denominators if it.bit_length() <= _SHORT))
    found = {item: weight * grid // total for item, weight in ways}
    found[rest] = found.get(rest, 0) + grid - sum(found.values())
    found = {item: weight for item, weight in found.items() if weight}
    return Spread(list(found), list(found.values()), grid, steps)
