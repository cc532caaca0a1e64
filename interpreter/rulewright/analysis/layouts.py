"""The shape of a tile: its sides and spots, and the ways through them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from rulewright import limits
from rulewright.i18n.phrase import Shown
from rulewright.source import Span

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
