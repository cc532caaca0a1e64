"""Taking out of a game the copies of a card that its deck does not have.

A deck may have fewer than it had; or data that comes back, a module that is on again or a new
default may claim a copy that is elsewhere by now. Such a claim never displaces a card in play.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulewright.ir import types
from rulewright.runtime import state
from rulewright.runtime.copies import MARK
from rulewright.runtime.decks import Deck
from rulewright.saves.migrate.description import Datum, sort_of

_GONE = MARK


@dataclass
class _Claim:
    """One copy, and the places that have it. It `is_new` unless they had it before the edit."""

    places: list[Datum]
    is_new: bool


class Surplus:
    """`held` has each copy that was in play: its card and the paths that held it, by their names
    of today. `fewer` gets what a smaller deck sets aside, and `elsewhere` what play has taken."""

    def __init__(
        self, deck: Deck, cells: state.Cells, held: Sequence[tuple[str, Sequence[str]]]
    ) -> None:
        self.deck, self.cells = deck, cells
        self.fewer: list[Datum] = []
        self.elsewhere: list[Datum] = []
        self._single: set[str] = set()
        self._needed: set[str] = set()
        self._claims = self._claims_of(held)

    def _pile(self, which: str) -> Datum:
        return Datum("pile", self.deck.name, name=which)

    def _places(self) -> Iterator[Datum]:
        for kind, field in self.deck.holders:
            for owner, path in state.slots(self.deck.program, self.cells, kind, field):
                per, key = (sort_of(field.per), path.rpartition(".")[2]) if field.per else ("", "")
                if isinstance(types.present(field.type), types.Card):
                    self._single.add(path)
                if isinstance(field.type, types.Card):
                    self._needed.add(path)
                yield Datum("field", kind or "", owner or "", field.name, per, key)

    def _claims_of(self, held: Sequence[tuple[str, Sequence[str]]]) -> dict[str, list[_Claim]]:
        places = {place.path: place for place in self._places()}
        left = Counter((at, card) for at in places for card in state.leaves(self.cells.get(at)))
        claims: dict[str, list[_Claim]] = {}
        for card, paths in held:
            still = [path for path in paths if left[path, card] > 0]
            if still := still[:1] if self.deck.declared.has_zones else still:  # zones share none
                left.subtract((path, card) for path in still)
                claims.setdefault(card, []).append(_Claim([places[at] for at in still], False))
        for card in self.cells.get(self._pile("removed").path, ()):
            claims.setdefault(card, []).append(_Claim([self._pile("removed")], False))
        for path, card in left.elements():
            claims.setdefault(card, []).append(_Claim([places[path]], True))
        return claims

    def take(self, before: Mapping[str, int], returned: set[str]) -> None:
        """`before` is how many copies the deck had, and `returned` the paths that are back."""
        drawn = Counter[str](self.cells.get(self._pile("drawn").path, ()))
        top = Counter[str](self.cells.get(self.deck.top, ()))
        for card, copies in self.deck.copies.items():
            claims = self._claims.get(card, [])
            self._point(claims, len(copies), returned)
            if len(copies) < before.get(card, 0) or len(claims) > len(copies) or returned:
                self._take(card, claims, drawn[card], top[card], before.get(card, 0))
            for number, claim in enumerate(claims, 1):
                for place in claim.places if len(claim.places) > 1 else ():
                    self._replace(place.path, card, f"{card}{MARK}{number}")

    def _point(self, claims: list[_Claim], copies: int, returned: set[str]) -> None:
        """With no copy to spare, a field of one card points at one that another field holds."""
        for claim in claims[::-1]:
            path = claim.places[0].path
            may_point = path in self._needed or (path in self._single and path not in returned)
            if len(claims) > copies and claim.is_new and may_point:
                others = (it for it in claims if it is not claim and it.places[0].what == "field")
                if other := next(others, None):
                    other.places += claim.places
                    claims[:] = [it for it in claims if it is not claim]

    def _take(self, card: str, claims: list[_Claim], drawn: int, top: int, had: int) -> None:
        """The copies that nobody holds go first, and then the newest claims."""
        for copy in range(max(drawn, len(claims)) + top, len(self.deck.copies[card]), -1):
            taken, is_new = self.fewer, False
            if drawn > len(claims):
                places, drawn = [self._pile("drawn")], drawn - 1
            elif top and len(claims) <= len(self.deck.copies[card]):
                places, top = [self._pile("top")], top - 1
            else:
                free = (
                    c for c in claims[::-1] if self._needed.isdisjoint(p.path for p in c.places)
                )
                if (claim := next(free, None)) is None:
                    break
                places, is_new = claim.places, claim.is_new
                if drawn == len(claims):
                    places, drawn = [*places, self._pile("drawn")], drawn - 1
                claims[:] = [it for it in claims if it is not claim]
            if is_new and had <= len(self.deck.copies[card]):
                taken = self.elsewhere
            for place in places:
                value = card if place.path in self._single else (card,)
                self._replace(place.path, card)
                taken.append(place._replace(holds=f"card {self.deck.name}", value=value, copy=copy))

    def _replace(self, path: str, card: str, new: str = _GONE) -> None:
        """The last `card` of a value."""
        left = list(state.leaves(self.cells[path])).count(card)

        def replaced(found: str) -> str:
            nonlocal left
            left -= found == card
            return new if found == card and not left else found

        self.cells[path] = state.pruned(state.mapped(self.cells[path], replaced), {_GONE})
