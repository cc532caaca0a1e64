"""The ways that a pool can fall, with one real pool standing for all that read the same.

Sort a pool from high to low. Each reading then adds up a score for every die in a window of
positions, and all the readings fit side by side in one integer, the pool's signature. Faces with
the same scores are one group. Signatures are counted by placing one group at a time, or, when
every window is the whole pool and there are many groups, one die at a time.

The dice may be weighted and of several kinds, and which dice there are may be a matter of chance.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import comb, gcd, lcm, prod
from typing import Any, Literal, NamedTuple, TypeAlias

from rulewright.odds.spread import Spread


class Reading(NamedTuple):
    """The `sum` or the `items` (in no order) of a list, or the `count` of those among `argument`.
    With `end`, only of so many at its high or low end: `argument`, or one. Each also tells the
    list's `size`. Of a call's results, a `part` has a place and how that one is read."""

    what: Literal["size", "sum", "count", "items", "part"]
    end: Literal["high", "low"] | None = None
    argument: Any = None


SIZE, SUM, ITEMS = Reading("size"), Reading("sum"), Reading("items")


class Die(NamedTuple):
    """Faces with their weights, in lowest terms and in order, so that equal dice are equal."""

    sides: tuple[tuple[Any, int], ...]
    total: int


Dice: TypeAlias = tuple[tuple[Die, int], ...]  # how many there are of each kind
Mixture: TypeAlias = Sequence[tuple[Dice, int, int]]  # each with a numerator and a denominator
Window: TypeAlias = tuple[int, int]  # positions from the high end, as in a slice
Charge: TypeAlias = Callable[[int], None]  # is told of the work to come

_Scores: TypeAlias = dict[Any, int]  # by face
# By signature: the weight, and the dice of one such pool as a linked list (some faces, the rest).
_Ways: TypeAlias = dict[int, list[Any]]
_Group: TypeAlias = tuple[int, Any, int, tuple[int, ...]]  # kind of die, face, weight, scores


def die_of(weights: Mapping[Any, int]) -> Die:
    shared = gcd(*weights.values())
    sides = tuple([(face, weights[face] // shared) for face in _sorted(list(weights))])
    return Die(sides, sum(weights.values()) // shared)


def fair(faces: Sequence[int]) -> Die:
    weights = dict.fromkeys(faces, 0)
    for face in faces:
        weights[face] += 1
    return die_of(weights)


def _sorted(faces: list[Any]) -> list[Any]:
    """Only numbers are read by their order."""
    return sorted(faces, key=None if set(map(type, faces)) == {int} else repr)


def _all(size: int) -> Window:
    return 0, size


def size_of(dice: Dice) -> int:
    return sum([count for _, count in dice])


def in_order(dice: Sequence[Die], charge: Charge) -> Spread:
    """Every way that these dice can fall, one after another."""
    charge((10 + len(dice)) * prod([len(die.sides) for die in dice[:64]]))
    pools: list[tuple[Any, ...]] = [()]
    weights = [1]
    for die in dice:
        pools = [(*pool, face) for pool in pools for face, _ in die.sides]
        weights = [weight * own for weight in weights for _, own in die.sides]
    return Spread(pools, weights, prod([die.total for die in dice]))


def fall(
    mixture: Mixture,
    readings: Sequence[Reading],
    charge: Charge,
    kept: Callable[[int], Window] = _all,
    by_size: bool = True,
) -> Spread:
    """The dice that are `kept` of a pool of each size. The weights lack what the mixture lacks.

    Each reading's argument is a value here. Unless `by_size`, only the readings tell pools apart.
    """
    readings = [ITEMS] if ITEMS in readings else [it for it in readings if it != SIZE]
    kinds = {die for dice, _, _ in mixture for die, _ in dice}
    faces = _sorted(list({face for die in kinds for face, _ in die.sides}))
    windows = [kept(size_of(dice)) for dice, _, _ in mixture]
    most = max([end - start for start, end in windows])
    scores = _scores(most, faces, readings, charge)
    known: dict[tuple[Die, int], _Ways] = {}
    found: dict[tuple[int, int], list[Any]] = {}
    totals = [below * prod([die.total**n for die, n in dice]) for dice, _, below in mixture]
    common = lcm(*totals)
    for (dice, above, _), total, window in zip(mixture, totals, windows, strict=True):
        size = window[1] - window[0]
        if ITEMS in readings:
            apart = prod([comb(n + len(die.sides) - 1, n) for die, n in dice])
            charge((10 + size) * min(apart, comb(size + len(faces) - 1, size) if size else 1))
        ways = _ways(dice, _by_window(window, readings, scores), known, charge)
        charge(len(ways) * (2 + (common.bit_length() >> 8)))
        scale, size = above * (common // total), size * by_size
        for signature, (weight, shown) in ways.items():
            if same := found.get((size, signature)):
                same[0] += weight * scale
            else:
                found[size, signature] = [weight * scale, shown, window]
    charge(len(found) * (5 + most // 2))
    pools = [_pool(shown) for _, shown, _ in found.values()]
    if kept is not _all:
        ranked = zip(pools, found.values(), strict=True)
        pools = [tuple(sorted(pool, reverse=True)[slice(*way[2])]) for pool, way in ranked]
    return Spread(pools, [way[0] for way in found.values()], common)


def reach(reading: Reading, size: int) -> int:
    """How many of so many dice it reads."""
    if reading.end is None:
        return size
    return min(max(1 if reading.argument is None else reading.argument, 0), size)


def _scores(
    most: int, faces: list[Any], readings: Sequence[Reading], charge: Charge
) -> list[_Scores]:
    """For each reading, the score of each face. Every reading has digits of its own."""
    charge(10 * len(faces) * len(readings))
    found, unit = [], 1
    for reading in readings:
        size, among = reach(reading, most), reading.argument
        if reading.what == "count":  # `none` counts only where it alone is wanted
            own = [int(it in among and (it is not None or len(among) == 1)) for it in faces]
        elif reading.what == "sum":
            own = faces
        elif size <= 1:
            own = list(range(1, len(faces) + 1))
        else:
            charge(len(faces) ** 2)
            own = [(size + 1) ** at for at in range(len(faces))]
        found.append({face: unit * score for face, score in zip(faces, own, strict=True)})
        unit *= 2 * max(map(abs, own), default=0) * size + 1
    return found


def _by_window(
    kept: Window, readings: Sequence[Reading], scores: list[_Scores]
) -> dict[Window, list[_Scores]]:
    found: dict[Window, list[_Scores]] = {}
    start, end = kept
    for reading, own in zip(readings, scores, strict=True):
        if size := reach(reading, end - start):
            window = (end - size, end) if reading.end == "low" else (start, start + size)
            found.setdefault(window, []).append(own)
    return found


def _ways(
    dice: Dice,
    scores: dict[Window, list[_Scores]],
    known: dict[tuple[Die, int], _Ways],
    charge: Charge,
) -> _Ways:
    """`known` has the ways of dice of one kind, where all of them are read."""
    size, windows = size_of(dice), list(scores)
    if windows not in ([], [(0, size)]):
        upwards = size - min(windows)[0] < max([end for _, end in windows])
        windows = [(size - end, size - start) for start, end in windows] if upwards else windows
        groups = _groups(dice, scores, upwards, False, charge)
        return _group_by_group(dice, groups, windows, charge)
    ways: _Ways | None = None
    for kind in dice:
        if kind not in known:
            groups, count = _groups((kind,), scores, False, True, charge), kind[1]
            if len(groups) == 2:
                known[kind] = _hits_and_misses(count, groups[0], groups[1], charge)
            elif len(groups) > 3 and max([abs(group[3][0]) for group in groups]) < count << 32:
                known[kind] = _die_by_die(count, groups, charge)
            else:
                known[kind] = _group_by_group((kind,), groups, [(0, count)] * len(windows), charge)
        ways = _together(ways, known[kind], charge) if ways else known[kind]
    return ways or {0: [1, None]}


def _groups(
    dice: Dice, scores: dict[Window, list[_Scores]], upwards: bool, whole: bool, charge: Charge
) -> list[_Group]:
    """In the order of placing. Unless the `whole` pool is read, only neighbours are merged."""
    sides = [(face, at, weight) for at, (die, _) in enumerate(dice) for face, weight in die.sides]
    charge(10 + 20 * len(sides))
    if not whole:
        sides.sort(reverse=not upwards)
    windows = list(scores.values())
    runs: list[tuple[Any, tuple[int, ...], dict[int, int]]] = []
    alike: dict[tuple[int, ...], dict[int, int]] = {}
    for face, kind, weight in sides:
        own = tuple([sum([it[face] for it in window]) for window in windows])
        weights = alike.get(own)
        if weights is None or not (whole or weights is runs[-1][2]):
            weights = alike[own] = {}
            runs.append((face, own, weights))
        weights[kind] = weights.get(kind, 0) + weight
    return [(kind, face, it, own) for face, own, weights in runs for kind, it in weights.items()]


def _hits_and_misses(count: int, hit: _Group, miss: _Group, charge: Charge) -> _Ways:
    (_, face, sides, (score,)), (_, other, others, (less,)) = hit, miss
    charge(count * (8 + (count * (sides + others).bit_length() >> 5)))
    ways: _Ways = {}
    weight = others**count
    for hits in range(count + 1):
        misses = count - hits
        ways[hits * score + misses * less] = [weight, ((face,) * hits + (other,) * misses, None)]
        weight = weight * sides * misses // (others * (hits + 1))
    return ways


def _die_by_die(count: int, groups: list[_Group], charge: Charge) -> _Ways:
    ways: _Ways = {0: [1, None]}
    steps = [(scores[0], sides, (face,)) for _, face, sides, scores in groups]
    bits = sum([sides for _, sides, _ in steps]).bit_length()
    for _ in range(count):
        charge(len(ways) * len(groups) * (1 + count * bits // 450))
        before, ways = ways, {}
        for signature, (weight, dice) in before.items():
            for score, sides, face in steps:
                if known := ways.get(signature + score):
                    known[0] += weight * sides
                else:
                    ways[signature + score] = [weight * sides, (face, dice)]
    return ways


def _together(first: _Ways, second: _Ways, charge: Charge) -> _Ways:
    bits = sum([next(iter(it.values()))[0].bit_length() for it in (first, second)])
    charge(len(first) * len(second) * (2 + (bits >> 8)))
    ways: _Ways = {}
    for score, (sides, more) in second.items():
        faces = _pool(more)
        for signature, (weight, dice) in first.items():
            if known := ways.get(signature + score):
                known[0] += weight * sides
            else:
                ways[signature + score] = [weight * sides, (faces, dice)]
    return ways


def _group_by_group(
    dice: Dice, groups: list[_Group], windows: list[Window], charge: Charge
) -> _Ways:
    """Once the windows are full, the other dice may show anything that is left."""
    size, needed = size_of(dice), max([end for _, end in windows], default=0)
    long = sum([count * die.total.bit_length() for die, count in dice]) // 150
    finished: _Ways = {}
    by_free: dict[tuple[int, ...], _Ways] = {tuple([count for _, count in dice]): {0: [1, None]}}
    left = [die.total for die, _ in dice]
    for kind, face, sides, scores in groups:
        further = left[kind]
        sides_left = left[kind] = further - sides
        before, by_free = by_free, {}
        scored = [(*window, score) for window, score in zip(windows, scores, strict=True) if score]
        for frees, ways in before.items():
            free, placed = frees[kind], size - sum(frees)
            ahead, behind = frees[:kind], frees[kind + 1 :]
            filling, rest = needed - placed, further**free
            most = min(filling, free)
            charge(
                (2 + 3 * len(dice) + (3 + long) * (len(ways) + long))
                * (most + 1 if sides_left else 1)
            )
            for taken in range(most + 1) if sides_left else (most,):
                if taken == filling:
                    weight, shown, after = rest, (face,) * (size - placed), finished
                    for other, count in enumerate(frees):
                        weight *= 1 if other == kind else left[other] ** count
                else:
                    weight, shown = comb(free, taken) * sides**taken, (face,) * taken
                    rest -= weight * sides_left ** (free - taken)
                    after = by_free.setdefault((*ahead, free - taken, *behind), {})
                gain, reached = 0, placed + taken
                for start, end, score in scored:
                    if end > placed and start < reached:
                        gain += score * (min(end, reached) - max(start, placed))
                for signature, (earlier, so_far) in ways.items():
                    if known := after.get(signature + gain):
                        known[0] += earlier * weight
                    else:
                        after[signature + gain] = [
                            earlier * weight,
                            (shown, so_far) if shown else so_far,
                        ]
    return finished


def _pool(dice: Any) -> tuple[Any, ...]:
    faces: list[Any] = []
    while dice:
        some, dice = dice
        faces += some
    return tuple(faces)
