"""Laying the tiles of a trail edge to edge.

The rules say only which side meets which, so each tile is turned until it does. One that would
cover an earlier tile lies beyond it, at the end of a dotted line.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulewright.ir.layouts import SEPARATOR
from rulewright.sheet import tile_drawing, tile_layout
from rulewright.sheet.model import Tile
from rulewright.sheet.tile_layout import Place

SIZE = 360  # of every tile, however many spots it has
_OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True)
class Laid:
    """`corner` is the top left one. `link` bridges a gap from the tile before."""

    picture: tile_drawing.Drawing
    corner: Place
    link: tuple[Place, ...] = ()


def lay(tiles: Iterable[Tile], trail: Sequence[str], ways: Iterable[Sequence[str]]) -> list[Laid]:
    laid: list[Laid] = []
    legs = _legs({tile.card.id: tile for tile in tiles}, trail)
    edge, door = tile_layout.EAST, (0.0, 0.0)  # where the trail left the tile before
    for number, (tile, leg) in enumerate(legs, 1):
        edges = enumerate(tile_layout.edges(tile.points))
        facing = {side.name: at for at, sides in edges for side in sides}
        turns = (edge + 2 - facing[leg[0]]) % 4 if laid and leg[0] in facing else 0
        last = number == len(legs)
        picture = tile_drawing.draw(tile, leg, ways if last else (), turns, ends_here=last)
        scale = SIZE / picture.size
        stops = {stop.name: (stop.at[0] * scale, stop.at[1] * scale) for stop in picture.stops}
        (x, y), (dx, dy) = stops[leg[0]], _OUTWARD[edge]
        left, top = touching = door[0] - x, door[1] - y
        while any(_overlap((left, top), other.corner) for other in laid):
            left, top = left + dx * SIZE / 4, top + dy * SIZE / 4
        link = () if (left, top) == touching else (door, (left + x, top + y))
        laid.append(Laid(picture, (left, top), link))
        if leg[-1] in facing:
            edge = (facing[leg[-1]] + turns) % 4
        door = left + stops[leg[-1]][0], top + stops[leg[-1]][1]
    return laid


def bounds(laid: Sequence[Laid]) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    xs, ys = zip(*(each.corner for each in laid), strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + SIZE, max(ys) - min(ys) + SIZE


def _overlap(a: Place, b: Place) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) < SIZE - 0.01


def _legs(tiles: dict[str, Tile], trail: Sequence[str]) -> list[tuple[Tile, list[str]]]:
    """A piece of the trail for each tile crossed, without the spots that the rules have lost."""
    legs: list[tuple[Tile, list[str]]] = []
    left = True
    for spot in trail:
        id, _, name = spot.rpartition(SEPARATOR)
        points = tiles[id].points if id in tiles else ()
        if point := next((each for each in points if each.name == name), None):
            if left or legs[-1][0] is not tiles[id]:
                legs.append((tiles[id], []))
            legs[-1][1].append(name)
            left = point.shape is not None and len(legs[-1][1]) > 1
    return legs
