"""A tile, or a trail's tiles laid edge to edge, as shapes and lettering for the SVG template."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rulewright.ir.layouts import SEPARATOR
from rulewright.sheet import text_size, tile_layout
from rulewright.sheet.model import Point, Tile
from rulewright.sheet.tile_layout import CELL, MARGIN, Place

# Half of a mark, on the north edge: two sides that fit make it whole.
_MARKS = ("M-15 0A15 15 0 0 0 15 0Z", "M-24 0V12H24V0Z", "M-19 0L0 19L19 0Z")
_CLEAR = 28  # from the middle of a side to its label
SIZE = 360  # of every tile on a map, however many spots it has
_OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True)
class Lettering:
    """`x` and `y` are the middle of the block, or of its left end if `anchor` is `start`."""

    x: float
    y: float
    size: float
    lines: list[str]
    anchor: str = "middle"
    turn: int = 0
    bold: bool = False


@dataclass(frozen=True)
class Stop:
    """A side has a `mark`, and a spot a box, or no `wide` if it is only a dot."""

    name: str
    at: Place
    state: str
    wide: float = 0
    high: float = 0
    is_start: bool = False
    mark: str = ""
    turn: int = 0
    number: str = ""


@dataclass
class Drawing:
    size: int
    title: str
    paths: list[tuple[str, list[Place], tuple[str, str]]] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    lettering: list[Lettering] = field(default_factory=list)


def draw(
    tile: Tile,
    walked: Sequence[str] = (),
    ways: Iterable[Sequence[str]] = (),
    turns: int = 0,
    ends_here: bool = True,
) -> Drawing:
    """`turns` are quarter turns clockwise. They move the labels, but do not turn them."""
    trail = [spot.rpartition(SEPARATOR)[2] for spot in walked]
    ahead = [[spot.rpartition(SEPARATOR)[2] for spot in way] for way in ways]
    states = {name: "open" for way in ahead for name in way}
    states |= dict.fromkeys(trail, "walked")
    states |= dict.fromkeys(trail[-1:], "here" if ends_here else "walked")
    legs = {frozenset(leg): "open" for way in ahead for leg in pairwise([*trail[-1:], *way])}
    legs |= {frozenset(leg): "walked" for leg in pairwise(trail)}

    size = tile_layout.grid(tile.points) * CELL + 2 * MARGIN
    places, edges = tile_layout.place(tile.points, tile.paths), tile_layout.edges(tile.points)
    for _ in range(turns):
        places = {name: (size - y, x) for name, (x, y) in places.items()}
        north, east, south, west = edges
        edges = [west[::-1], north, east[::-1], south]
    drawing = Drawing(size, tile.card.label)
    mouths: dict[str, list[Place]] = {}
    for edge, sides in enumerate(edges):
        for at, side in enumerate(sides):
            slot = size / len(sides)
            mouths[side.name] = [tile_layout.on_edge(edge, slot * (at + 0.5), 0, size)]
            _side(drawing, side, edge, slot * (at + 0.5), slot, states.get(side.name, ""))
    for a, b in tile.paths:
        line = [*mouths.get(a, ()), places[a], places[b], *mouths.get(b, ())]
        drawing.paths.append((legs.get(frozenset((a, b)), ""), line, (a, b)))
    drawing.paths.sort(key=lambda path: path[0])
    for spot in (point for point in tile.points if point.shape is None):
        _spot(drawing, spot, places[spot.name], states.get(spot.name, ""))
    on_top = len(edges[tile_layout.NORTH])
    room = size / on_top / 2 - _CLEAR - 10 if on_top else size - 20
    type_size, lines = text_size.fit((tile.card.label,), room / 1.1, MARGIN - 8, 14)
    drawing.lettering.append(Lettering(10, MARGIN / 2 + 1, type_size, lines, "start", bold=True))
    return drawing


def _side(drawing: Drawing, side: Point, edge: int, along: float, slot: float, state: str) -> None:
    shape, at = side.shape or 0, tile_layout.on_edge(edge, along, 0, drawing.size)
    mark = _MARKS[shape % len(_MARKS)]
    number = str(shape + 1) if shape >= len(_MARKS) else ""
    drawing.stops.append(Stop(side.name, at, state, mark=mark, turn=90 * edge, number=number))
    room = min(slot / 2, drawing.size - along - MARGIN) - _CLEAR - 2
    size, lines = text_size.fit(side.labels, max(room, 12), 26, 11)
    x, y = tile_layout.on_edge(edge, along + _CLEAR, 6 + len(lines) * size * 0.6, drawing.size)
    drawing.lettering.append(Lettering(x, y, size, lines, "start", 90 * (edge % 2)))


def _spot(drawing: Drawing, spot: Point, at: Place, state: str) -> None:
    size, lines = text_size.fit(spot.labels, CELL - 22, CELL - 44, 12)
    wide = max(map(text_size.width, lines)) * size + 8 if lines else 0
    high = len(lines) * size * 1.2 + 14
    drawing.stops.append(Stop(spot.name, at, state, wide, high, spot.is_start))
    drawing.lettering.append(Lettering(*at, size, lines))


@dataclass(frozen=True)
class Laid:
    """`corner` is the top left one. `link` bridges a gap from the tile before."""

    picture: Drawing
    corner: Place
    link: tuple[Place, ...] = ()


def lay(tiles: Iterable[Tile], trail: Sequence[str], ways: Iterable[Sequence[str]]) -> list[Laid]:
    """The rules say only which side meets which, so each tile is turned until it does.

    One that would cover an earlier tile lies beyond it, at the end of a dotted line.
    """
    laid: list[Laid] = []
    legs = _legs({tile.card.id: tile for tile in tiles}, trail)
    edge, door = tile_layout.EAST, (0.0, 0.0)  # where the trail left the tile before
    for number, (tile, leg) in enumerate(legs, 1):
        edges = enumerate(tile_layout.edges(tile.points))
        facing = {side.name: at for at, sides in edges for side in sides}
        turns = (edge + 2 - facing[leg[0]]) % 4 if laid and leg[0] in facing else 0
        last = number == len(legs)
        picture = draw(tile, leg, ways if last else (), turns, ends_here=last)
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
