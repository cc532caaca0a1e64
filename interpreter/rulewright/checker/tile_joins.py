"""Checking the tiles and cards of one game against each other.

Which of them are in a deck depends on the modules and homebrew packs, so this is not settled
tile by tile.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rulewright.diagnostics import Diagnostic, listed, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir.selection import Selection
from rulewright.source import Span


def faults(selection: Selection, deck: p.Deck) -> Iterator[Diagnostic]:
    tiles = Counter[p.CardVersion]()
    for face in selection.faces(deck.name).values():
        if any(point.shape for point in face.version.layout.values()):
            tiles[face.version] += face.version.copies
    if tiles.total() > 1:
        yield from _unjoinable(+tiles)
    for mark, other in deck.entries_in.items():
        yield from _missing_entries(selection, list(tiles), mark, other)


def _unjoinable(tiles: Counter[p.CardVersion]) -> Iterator[Diagnostic]:
    shapes = {
        tile: {point.shape for point in tile.layout.values() if point.shape} for tile in tiles
    }
    holders = Counter(
        shape for tile, own in shapes.items() for shape in own for _ in range(min(tiles[tile], 2))
    )
    for tile, own in shapes.items():
        lonely = {shape for shape in own if holders[shape] == 1}
        others = sorted(set(holders) - lonely)
        if lonely == own:
            problem = tr("`{name}` can join no other tile", name=tile.node.name.id)
            repair = tr(
                "give a side a shape that another tile has: {shapes}", shapes=listed(others)
            )
            yield Diagnostic("lonely-tile", tile.span, problem, repair)
            continue
        for point in tile.layout.values():
            if point.shape in lonely:
                problem = tr("no other tile has a `{shape}` side", shape=point.shape)
                repair = suggest(point.shape or "", others, at=point.span)
                yield Diagnostic("lonely-side", point.span, problem, repair, "warning")


def _missing_entries(
    selection: Selection, tiles: list[p.CardVersion], mark: str, deck: str
) -> Iterator[Diagnostic]:
    """A label that no card knows is the tile's mistake; one that only some lack is theirs."""
    wanted: dict[Any, Span] = {}
    for tile in tiles:
        for point in tile.layout.values():
            if mark in point.marks and not point.is_start and point.marks[mark][0] is not None:
                wanted.setdefault(*point.marks[mark])
    cards = list(dict.fromkeys(face.version for face in selection.faces(deck).values()))
    if any(card.entries is None for card in cards):
        return
    known = list(dict.fromkeys(key for card in cards for key in card.entries or ()))
    for key, span in wanted.items():
        if key not in known:
            problem = tr("no card of `{deck}` has an entry for `{key}`", deck=deck, key=str(key))
            repair = tr("add `entry` lines to its cards")
            if known:
                repair = tr(
                    "give each card of `{deck}` an `entry` for it,"
                    " or use one that they have: {keys}",
                    deck=deck,
                    keys=listed(known),
                )
                repair = suggest(str(key), map(str, known), repair, at=span)
            yield Diagnostic("missing-entry", span, problem, repair)
    for card in cards:
        if lacking := [key for key in wanted if key in known and key not in (card.entries or ())]:
            name, span = card.node.name.id, wanted[lacking[0]]
            problem = tr("`{name}` has no entry for {keys}", name=name, keys=listed(lacking))
            repair = tr("a tile at {place} leads here, so add the `entry`", place=span.place)
            yield Diagnostic("missing-entry", card.span, problem, repair, related=(span,))
