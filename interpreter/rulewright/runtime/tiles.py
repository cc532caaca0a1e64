"""Walking over tiles. A journey is its trail: the list of the spots and sides passed so far.

A trail enters a tile at a side or a start, and leaves it at the next side.
"""

from __future__ import annotations

from rulewright.i18n.phrase import Joined, Named, Shown, Text, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import layouts, typed
from rulewright.ir.layouts import SEPARATOR, Layout, Point
from rulewright.runtime.copies import card_of
from rulewright.runtime.decks import Deck
from rulewright.runtime.transaction import Run

Trail = tuple[str, ...]


def is_map(text: str) -> bool:
    """Whether it is what `tile_map` draws."""
    return text.startswith("┌─ ") and text.endswith("\n└─")


class Tiles:
    """The tiles of one deck."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def _layout(self, spot: str) -> tuple[str, str, Layout]:
        """Also for a spot that a stored trail has, but that a replaced tile no longer does."""
        tile, _, name = spot.rpartition(SEPARATOR)
        card = self.deck.declared.cards[tile]
        versions = (self.deck.face(tile).version, *card.parts)
        return tile, name, next(version.layout for version in versions if name in version.layout)

    def point(self, spot: str) -> Point:
        _, name, layout = self._layout(spot)
        return layout[name]

    def show(self, run: Run, spot: str) -> Shown:
        point = self.point(spot)
        return Named(spot, point.name if point.label == layouts.BLANK else point.label)

    def field(self, spot: str, field: typed.Field) -> object:
        point = self.point(spot)
        if field.default is not typed.NO_DEFAULT:
            return point.marks.get(field.name, (field.default,))[0]
        own = {"is_side": point.shape is not None, "is_start": point.is_start, "shape": point.shape}
        return own.get(field.name, spot.rpartition(SEPARATOR)[0])

    def spots(self, tile: str) -> Trail:
        layout = self.deck.face(tile).version.layout
        return tuple(card_of(tile) + SEPARATOR + name for name in layout)

    def entrances(self, tile: str, side: str) -> Trail:
        shape = self.point(side).shape
        return tuple(spot for spot in self.spots(tile) if shape and self.point(spot).shape == shape)

    def _legs(self, trail: Trail) -> list[list[str]]:
        """The trail, cut into one piece for each tile that it crosses."""
        legs: list[list[str]] = []
        for spot in trail:
            same_tile = legs and self._layout(legs[-1][0])[0] == self._layout(spot)[0]
            if same_tile and not self._is_over(legs[-1]):
                legs[-1].append(spot)
            else:
                legs.append([spot])
        return legs

    def _is_over(self, leg: list[str]) -> bool:
        return len(leg) > 1 and self.point(leg[-1]).shape is not None

    def laid(self, trail: Trail) -> tuple[str, ...]:
        return tuple(self._layout(leg[0])[0] for leg in self._legs(trail))

    def ways(self, trail: Trail) -> tuple[Trail, ...]:
        leg = self._legs(trail)[-1] if trail else []
        if not leg or self._is_over(leg):
            return ()
        tile, name, layout = self._layout(leg[-1])
        found = layouts.ways(layout, name, [self.point(spot).name for spot in leg])
        return tuple(tuple(tile + SEPARATOR + name for name in way) for way in found)

    def tile_map(self, trail: Trail) -> Text:
        """Open on the right, so that it lines up in any script."""
        lines: list[Shown] = []
        legs, ways = self._legs(trail), self.ways(trail)
        for leg, tile in zip(legs, self.laid(trail), strict=True):
            lines.append(Joined(("├─ " if lines else "┌─ ", self.deck.face(tile).label)))
            labels = [self.point(spot).label for spot in leg]
            labels[-1] = Joined(("● ", labels[-1])) if leg is legs[-1] else labels[-1]
            lines.append(Joined(("│  ", Joined(tuple(labels), " ═ "))))
        for way in ways:
            ahead = Joined(tuple(self.point(spot).label for spot in way), " ─ ")
            lines.append(Joined(("│  └─ " if way is ways[-1] else "│  ├─ ", ahead)))
        phrase = tr("{map}", map=Joined((*lines, "└─") if lines else (), "\n"))
        return Text(SOURCE.say(phrase), phrase)
