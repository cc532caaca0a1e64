"""Where a tile's sides and spots go. The rules say only what joins what.

Sides go on the edge that their name suggests, and the others wherever there are fewest. Spots
take cells of a grid, one each, so that their labels cannot meet. Swapping cells from several
fixed beginnings then looks for short paths that cross nothing.
"""

from __future__ import annotations

import math
import random
from functools import lru_cache
from itertools import combinations

from rulewright.sheet.model import Point

Place = tuple[float, float]
CELL, MARGIN = 96, 42
NORTH, EAST, SOUTH, WEST = range(4)
_COMPASS = (
    "north n top up север верх 北 上",
    "east e right восток право 東 右",
    "south s bottom down юг низ 南 下",
    "west w left запад лево 西 左",
)
_WORK = 150_000  # pairs of things compared, for one tile


def grid(points: tuple[Point, ...]) -> int:
    spots = sum(point.shape is None for point in points)
    crowd = max(map(len, edges(points)))
    return max(3, math.ceil(math.sqrt(spots * 1.4)), crowd + 1)


def edges(points: tuple[Point, ...]) -> list[list[Point]]:
    """The sides on each edge of the square."""
    found: list[list[Point]] = [[], [], [], []]
    unnamed: list[Point] = []
    for side in (point for point in points if point.shape is not None):
        word = side.name.lower().split("_")[0].rstrip("0123456789")
        edge = next((at for at, words in enumerate(_COMPASS) if word in words.split()), None)
        (unnamed if edge is None else found[edge]).append(side)
    for side in unnamed:
        min((found[edge] for edge in (WEST, EAST, NORTH, SOUTH)), key=len).append(side)
    return found


def on_edge(edge: int, along: float, inward: float, size: float) -> Place:
    return ((along, inward), (size - inward, along), (along, size - inward), (inward, along))[edge]


@lru_cache(maxsize=256)
def place(points: tuple[Point, ...], paths: tuple[tuple[str, str], ...]) -> dict[str, Place]:
    """The middle of each spot, and for each side the point inside it where its paths meet."""
    cells = grid(points)
    size = cells * CELL + 2 * MARGIN
    fixed = {
        side.name: on_edge(edge, size * (at + 0.5) / len(sides), MARGIN - 4, size)
        for edge, sides in enumerate(edges(points))
        for at, side in enumerate(sides)
    }
    spots = [point.name for point in points if point.shape is None]
    middles = [MARGIN + CELL * (at + 0.5) for at in range(cells)]
    free = [(x, y) for y in middles for x in middles]

    def placed() -> dict[str, Place]:
        return fixed | dict(zip(spots, free, strict=False))

    chooser, tries = random.Random(0), _WORK // (1 + len(paths) * (len(paths) + len(spots)))
    best = placed()
    least = cost = _cost(best, spots, paths) if tries else 0
    for turn in range(min(tries, 1500) if spots else 0):
        if turn % 150 == 149:
            chooser.shuffle(free)
            cost = _cost(placed(), spots, paths)
        a, b = chooser.randrange(len(spots)), chooser.randrange(len(free))
        free[a], free[b] = free[b], free[a]
        if (tried := _cost(placed(), spots, paths)) > cost:
            free[a], free[b] = free[b], free[a]
        elif (cost := tried) < least:
            best, least = placed(), cost
    return best


def _cost(places: dict[str, Place], spots: list[str], paths: tuple[tuple[str, str], ...]) -> float:
    cost = 0.0
    for ends in paths:
        a, b = (places[name] for name in ends)
        cost += math.dist(a, b) ** 2 / CELL**2
        others = (places[spot] for spot in spots if spot not in ends)
        cost += 100 * sum(_distance(other, a, b) < CELL * 0.55 for other in others)
    for first, second in combinations(paths, 2):
        a, b, c, d = (places[name] for name in (*first, *second))
        cost += 30 * (_turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0)
    return cost


def _turn(a: Place, b: Place, c: Place) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _distance(point: Place, a: Place, b: Place) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))
