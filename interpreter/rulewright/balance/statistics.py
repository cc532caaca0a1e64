"""Means and differences, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, sqrt
from statistics import NormalDist

from rulewright.balance.tally import Sums
from rulewright.odds.results import interval_around

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Mean:
    """Of `count` numbers. With fewer than two there is no interval."""

    mean: float | None
    low: float | None
    high: float | None
    least: int | None
    most: int | None
    count: int


def mean_of(sums: Sums) -> Mean:
    count = sums.count
    mean = sums.total / count if count else None
    if mean is None or count < 2:
        return Mean(mean, None, None, sums.least, sums.most, count)
    variance = Fraction(sums.squares * count - sums.total**2, count * (count - 1))
    reach = _Z * sqrt(variance / count)
    return Mean(mean, mean - reach, mean + reach, sums.least, sums.most, count)


@dataclass(frozen=True)
class Difference:
    """The share of wins among the seats that `had` something, less that among the others."""

    shift: float
    low: float
    high: float
    had: int
    share_with: float
    share_without: float


def difference(games: Mapping[tuple[int, int, int], int], seats: int) -> Difference | None:
    """`games` are counted by how many seats had it, how many of those won, and how many won in all.
    None if all had it, or none.

    This is Newcombe's interval. One seat's win is another's loss, so the seats of a game are not
    independent: the counts are scaled down by as much as the variance among games is greater.
    """
    had = sum(count * these for (these, _, _), count in games.items())
    others = seats * sum(games.values()) - had
    if not (had and others):
        return None
    first = Fraction(sum(count * won for (_, won, _), count in games.items()), had)
    second = Fraction(sum(count * (all - won) for (_, won, all), count in games.items()), others)
    among_games = sum(
        count * ((won - first * these) / had - (all - won - second * (seats - these)) / others) ** 2
        for (these, won, all), count in games.items()
    )
    among_seats = first * (1 - first) / had + second * (1 - second) / others
    scale = max(float(among_games / among_seats), 1.0) if among_seats else min(seats, 2)
    (low1, high1), (low2, high2) = (
        interval_around(share, max(round(size / scale), 1))
        for share, size in ((first, had), (second, others))
    )
    shift, one, two = float(first - second), float(first), float(second)
    low, high = shift - hypot(one - low1, high2 - two), shift + hypot(high1 - one, two - low2)
    return Difference(shift, low, high, had, one, two)
