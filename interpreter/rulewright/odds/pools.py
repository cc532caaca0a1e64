"""The ways that a pool can fall, with one real pool standing for all that read the same.

Sort a pool from high to low. Each reading then adds up a score for every die in a window of
positions, and all the readings fit side by side in one integer, the pool's signature. Faces with
the same scores are one group. Signatures are counted by placing one group at a time, or, when
every window is the whole pool and there are many groups, one die at a time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import comb
from typing import Any, Literal, NamedTuple, TypeAlias

from rulewright.odds.spread import Spread, of_weights


class Reading(NamedTuple):
    """The `sum` or the `items` (in no order) of a list, or the `count` of those among `argument`.
    With `end`, only of so many at its high or low end: `argument`, or one. Of a call's results, a
    `part` has a place and how that one is read."""

    what: Literal["sum", "count", "items", "part"]
    end: Literal["high", "low"] | None = None
    argument: Any = None


SUM, ITEMS = Reading("sum"), Reading("items")

# By signature: the weight, and the dice of one such pool as a linked list (face, how many, rest).
_Ways: TypeAlias = dict[int, list[Any]]


@dataclass(slots=True)
class _Group:
    face: int
    sides: int
    scores: tuple[int, ...]  # one for each window


def fall(
    count: int,
    faces: Sequence[int],
    readings: Sequence[Reading] | None,
    charge: Callable[[int], None],
) -> Spread:
    """Each reading's argument is a value here. `charge` is told of the work to come."""
    if readings is None:
        charge((10 + count) * len(faces) ** min(count, 64))
        return of_weights(Counter(product(faces, repeat=count)))
    charge(40 * len(faces))
    sides = Counter(faces)
    if ITEMS in readings:
        charge((10 + count) * comb(count + len(sides) - 1, count))
    upwards = all(reading.end == "low" for reading in readings)
    order = sorted(sides, reverse=not upwards)
    scores = _scores(count, order, [ITEMS] if ITEMS in readings else readings, upwards, charge)
    windows = list(scores)
    whole = windows in ([], [(0, count)])
    groups: list[_Group] = []
    alike: dict[tuple[int, ...], _Group] = {}
    for at, face in enumerate(order):
        own = tuple([scores[window][at] for window in windows])
        if own in alike and (whole or alike[own] is groups[-1]):
            alike[own].sides += sides[face]
        else:
            alike[own] = _Group(face, sides[face], own)
            groups.append(alike[own])
    if whole and len(groups) > 3 and ITEMS not in readings:
        ways = _die_by_die(count, groups, charge)
    else:
        ways = _group_by_group(count, groups, windows, charge)
    charge(len(ways) * (5 + count // 2))
    pools = [_pool(dice) for _, dice in ways.values()]
    return Spread(pools, [weight for weight, _ in ways.values()], len(faces) ** count)


def _scores(
    count: int,
    order: list[int],
    readings: Sequence[Reading],
    upwards: bool,
    charge: Callable[[int], None],
) -> dict[tuple[int, int], list[int]]:
    """For each window, the score of each face. Every reading has digits of its own."""
    found: dict[tuple[int, int], list[int]] = {}
    unit, least = 1, min(order)
    for what, end, argument in readings:
        size = count if end is None else min(max(1 if argument is None else argument, 0), count)
        window = (count - size, count) if end == "low" and not upwards else (0, size)
        if what == "count":
            own = [int(face in argument) for face in order]
        elif what == "sum" or size <= 1:
            own = [face - least for face in order]
        else:
            charge(len(order) ** 2)
            own = [(size + 1) ** at for at in range(len(order))]
        before = found.get(window) or [0] * len(order)
        found[window] = [old + unit * new for old, new in zip(before, own, strict=True)]
        unit *= max(own) * size + 1
    return found


def _die_by_die(count: int, groups: list[_Group], charge: Callable[[int], None]) -> _Ways:
    ways: _Ways = {0: [1, None]}
    steps = [(group.scores[0], group.sides, group.face) for group in groups]
    for _ in range(count):
        charge(len(ways) * len(groups) * (1 + count // 150))
        before, ways = ways, {}
        for signature, (weight, dice) in before.items():
            for score, sides, face in steps:
                if known := ways.get(signature + score):
                    known[0] += weight * sides
                else:
                    ways[signature + score] = [weight * sides, (face, 1, dice)]
    return ways


def _group_by_group(
    count: int, groups: list[_Group], windows: list[tuple[int, int]], charge: Callable[[int], None]
) -> _Ways:
    """Once the windows are full, the other dice may show anything that is left."""
    needed = max((end for _, end in windows), default=0)
    finished: _Ways = {}
    by_placed: dict[int, _Ways] = {0: {0: [1, None]}}
    sides_left = sum(group.sides for group in groups)
    for group in groups:
        further, sides_left = sides_left, sides_left - group.sides
        before, by_placed = by_placed, {}
        scored = list(zip(windows, group.scores, strict=True))
        for placed, ways in before.items():
            free = count - placed
            filling = needed - placed
            rest = further**free
            for taken in range(filling + 1) if sides_left else (filling,):
                charge(4 + (5 + count // 50) * (len(ways) + count // 50))
                if taken == filling:
                    weight, shown, after = rest, free, finished
                else:
                    weight, shown = comb(free, taken) * group.sides**taken, taken
                    rest -= weight * sides_left ** (free - taken)
                    after = by_placed.setdefault(placed + taken, {})
                gain, reached = 0, placed + taken
                for (start, end), score in scored:
                    if score and end > placed and start < reached:
                        gain += score * (min(end, reached) - max(start, placed))
                for signature, (earlier, dice) in ways.items():
                    if known := after.get(signature + gain):
                        known[0] += earlier * weight
                    else:
                        after[signature + gain] = [earlier * weight, (group.face, shown, dice)]
    return finished


def _pool(dice: Any) -> tuple[int, ...]:
    faces: list[int] = []
    while dice:
        face, times, dice = dice
        faces += [face] * times
    return tuple(faces)
