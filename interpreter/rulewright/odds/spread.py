"""Things that can happen, with their weights. Whole numbers are quicker than fractions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from math import gcd, lcm
from typing import Any, NamedTuple


class Spread(NamedTuple):
    """No way takes more `steps` in play."""

    items: Sequence[Any]
    weights: Sequence[int]
    total: int
    steps: int = 0


def of_weights(weights: dict[Any, int]) -> Spread:
    return Spread(list(weights), list(weights.values()), sum(weights.values()))


def gathered(shares: Iterable[tuple[Hashable, int, int]]) -> Spread:
    """From (item, numerator, denominator) shares that add up to 1. Equal items are merged."""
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
