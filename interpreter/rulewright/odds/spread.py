"""Things that can happen, with their weights. Whole numbers are quicker than fractions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from math import gcd, lcm
from typing import Any, NamedTuple


class Spread(NamedTuple):
    items: Sequence[Any]
    weights: Sequence[int]
    total: int


def of_weights(weights: dict[Any, int]) -> Spread:
    return Spread(list(weights), list(weights.values()), sum(weights.values()))


def gathered(shares: Iterable[tuple[Hashable, int, int]]) -> Spread:
    """From (item, numerator, denominator) shares that add up to 1. Equal items are merged."""
    shares = list(shares)
    denominators = {share[2] for share in shares}
    common = lcm(*denominators)
    scales = {denominator: common // denominator for denominator in denominators}
    weights: dict[Hashable, int] = {}
    for item, numerator, denominator in shares:
        weights[item] = weights.get(item, 0) + numerator * scales[denominator]
    shared = gcd(common, *weights.values())
    return Spread(list(weights), [w // shared for w in weights.values()], common // shared)
