"""The shape of a tile: its sides and spots, and the ways through them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rulewright import limits
from rulewright.diagnostics import Diagnostic, suggest
from rulewright.i18n.phrase import Shown, tr
from rulewright.source import Span
from rulewright.syntax.ast import Path

BLANK = "·"  # how a map draws a spot that has neither a label nor a mark
SEPARATOR = ":"  # a spot's id is `tile:name`


@dataclass(eq=False)
class Point:
    """A spot, or a side if it has a `shape`. `marks` are its labels, each with where it stands."""

    name: str
    label: Shown
    span: Span
    shape: str | None = None
    is_start: bool = False
    marks: dict[str, tuple[Any, Span]] = field(default_factory=dict)
    neighbours: list[str] = field(default_factory=list)


Layout = dict[str, Point]


class TooManyWays(Exception):
    pass


def ways(layout: Layout, start: str, visited: Collection[str] = ()) -> Iterator[tuple[str, ...]]:
    """Every way from a point to a side, in the order that the paths are written.

    A way leaves out `start`, ends at the first side that it reaches, and never goes back.
    """
    pending: list[tuple[str, ...]] = [(name,) for name in reversed(layout[start].neighbours)]
    for _ in range(limits.WAY_STEPS):
        if not pending:
            return
        way = pending.pop()
        here = way[-1]
        if here == start or here in visited or here in way[:-1]:
            continue
        if layout[here].shape:
            yield way
        else:
            pending += [(*way, name) for name in reversed(layout[here].neighbours)]
    raise TooManyWays


def join(layout: Layout, paths: Iterable[Path], *related: Span) -> list[Diagnostic]:
    """Lay the paths. Gives a fault for each name in them that is not on the tile."""
    strays = []
    for path in paths:
        for name in (name for name in path.points if name.id not in layout):
            problem = tr("this tile has no spot or side called `{name}`", name=name.id)
            declare = tr("add a line `spot {name}`", name=name.id)
            repair = suggest(name.id, layout, declare, at=name.span)
            strays.append(Diagnostic("unknown-spot", name.span, problem, repair, related=related))
        for first, second in pairwise(name.id for name in path.points):
            if first in layout and second in layout and second not in layout[first].neighbours:
                layout[first].neighbours.append(second)
                layout[second].neighbours.append(first)
    return strays


def faults(layout: Layout, tile: Span) -> Iterator[Diagnostic]:
    """With no going back, every side and start must lead to a side, and every spot lie on a way."""
    starts = [point for point in layout.values() if point.is_start]
    sides = [point for point in layout.values() if point.shape]
    if not sides:
        repair = tr("add lines such as `side west short`")
        yield Diagnostic("no-way-out", tile, tr("this tile has no sides"), repair)
        return
    walked: set[str] = set()
    try:
        for point in (*starts, *sides):
            for way in ways(layout, point.name):
                walked.update((point.name, *way))
    except TooManyWays:
        problem = tr("there are too many ways through this tile")
        yield Diagnostic("too-large", tile, problem, tr("split it into several"))
        return
    for point in _one_of_each_group(layout, [name for name in layout if name not in walked]):
        problem = tr("`{name}` has no way out: going back is not allowed", name=point.name)
        repair = tr("add a `path` that leads on from it to a side")
        yield Diagnostic("no-way-out", point.span, problem, repair)


def _one_of_each_group(layout: Layout, stranded: list[str]) -> list[Point]:
    """A dead end strands all that leads to it, so name only the far end of each."""

    def tips_first(name: str) -> tuple[bool, int]:
        return layout[name].shape is not None, len(layout[name].neighbours)

    left, named = set(stranded), []
    for name in sorted(stranded, key=tips_first):
        named += [layout[name]] if name in left else []
        pending = [name]
        while pending:
            if (here := pending.pop()) in left:
                left.remove(here)
                pending += layout[here].neighbours
    return named
