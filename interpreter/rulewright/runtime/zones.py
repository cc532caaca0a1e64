"""`put` and `deal`: moving cards among zones, a deck's pile and its discards.

The cards are lifted first and laid down together, so that one `deal` never takes a card twice.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir.typed import Field
from rulewright.runtime.components import Components
from rulewright.runtime.copies import card_of, unnumbered
from rulewright.runtime.decks import MOVE_COST, Where, card_count
from rulewright.runtime.events import Told
from rulewright.runtime.places import Id, Place
from rulewright.runtime.secrecy import NOBODY, Audience, audience_of, either, only_for
from rulewright.runtime.transaction import Failed, Run
from rulewright.source import Span

Sort: TypeAlias = Field | Literal["pile", "discards"]
Address: TypeAlias = tuple[Id, Id]  # the entity that has a zone, and what the zone is kept per


class _Zone:
    def __init__(self, parts: Components, deck: str, field: Field, span: Span) -> None:
        self.deck, self.place, self.span = parts.decks[deck], Place(parts, field, span), span

    def path(self, at: Address) -> str:
        return self.place.path(*at)

    def cards(self, run: Run, at: Address) -> Sequence[str]:
        cards: Sequence[str] = run.cells.get(self.path(at), ())
        return cards

    def find(self, run: Run, at: Address, card: str) -> str | None:
        """That very copy if it is here, else the first alike."""
        if card in (cards := self.cards(run, at)):
            return card
        run.steps -= len(cards) >> 2
        return next((copy for copy in cards if card_of(copy) == card_of(card)), None)

    def by_chance(self, run: Run, at: Address) -> str:
        source = self.name(run, at) if self.place.tells else None
        copy = self.find(run, at, self.deck.by_chance(run, self.cards(run, at), source, self.span))
        assert copy
        return copy

    def lift(self, run: Run, at: Address, copy: str) -> None:
        run.edit(path := self.path(at), self.place.unstored).remove(copy)
        self.deck.let_go(run, path, (copy,))

    def lay(self, run: Run, at: Address, copies: list[str]) -> None:
        self.deck.hold(run, path := self.path(at), tuple(copies), self.span)
        run.edit(path, self.place.unstored).extend(copies)

    def name(self, run: Run, at: Address) -> Shown:
        return self.place.subject(run, *at)

    def audience(self, at: Address) -> Audience:
        return audience_of(self.place.field, *at)


class _Stack:
    """A deck's pile or its discards."""

    def __init__(self, parts: Components, deck: str, where: Where, span: Span) -> None:
        self.deck, self.where, self.span = parts.decks[deck], where, span

    def path(self, at: Address) -> str:
        return self.deck.paths[self.where]

    def cards(self, run: Run, at: Address) -> Sequence[str]:
        return self.deck.look(run.cells, self.where)

    def find(self, run: Run, at: Address, card: str) -> str | None:
        if card in self.deck.rank and self.deck.where(run, card) == self.where:
            return card
        return next(iter(self.deck.alike(run, self.where, card_of(card))), None)

    def by_chance(self, run: Run, at: Address) -> str:
        cards, deck = self.cards(run, at), self.deck
        if self.where == "pile":
            card = deck.next_card(run, cards, self.span)
        else:
            card = deck.by_chance(run, cards, self.name(run, at), self.span)
        return deck.alike(run, self.where, card)[0]

    def lift(self, run: Run, at: Address, copy: str) -> None:
        self.deck.move(run, copy, self.where, "loose")

    def lay(self, run: Run, at: Address, copies: list[str]) -> None:
        for copy in copies:
            self.deck.move(run, copy, "loose", self.where)

    def name(self, run: Run, at: Address) -> Shown:
        label = self.deck.declared.label
        return label if self.where == "pile" else tr("{deck}: discards", deck=label)

    def audience(self, at: Address) -> Audience:
        return NOBODY if self.where == "pile" else None


_Spot: TypeAlias = tuple[_Zone | _Stack, Address]


class Mover:
    """One `put` or `deal`: from its first place into its second, perhaps refilled from a third."""

    def __init__(self, parts: Components, deck: str, sorts: Sequence[Sort], span: Span) -> None:
        self._parts, self._deck, self._span = parts, parts.decks[deck], span
        self._places = [
            _Zone(parts, deck, it, span) if isinstance(it, Field) else _Stack(parts, deck, it, span)
            for it in sorts
        ]
        self._reshuffles = sorts[0] == "pile" and not (sorts[2:] or self._deck.declared.when_empty)

    def put(self, run: Run, cards: Sequence[str], *addresses: Address) -> None:
        (source, at), target = zip(self._places, addresses, strict=True)
        run.spend(MOVE_COST * (1 + len(cards)), self._span)
        lifted = []
        for card in cards:
            if (copy := source.find(run, at, card)) is None:
                problem = tr(
                    "`{card}` is not in `{place}`", card=card_of(card), place=source.path(at)
                )
                repair = tr("test for it first with `in`, or let the player pick from that place")
                raise Failed("not-there", self._span, problem, repair)
            source.lift(run, at, copy)
            lifted.append(copy)
        self._lay(run, "cards", lifted, (source, at), target)

    def deal(self, run: Run, count: int, *addresses: Address) -> None:
        (source, at), target, *refill = zip(self._places, addresses, strict=True)
        lifted: list[str] = []
        run.drawer = target[1][0] or target[1][1]
        while len(lifted) < count and (
            source.cards(run, at) or self._refill(run, (source, at), refill)
        ):
            run.spend(MOVE_COST, self._span)
            lifted.append(copy := source.by_chance(run, at))
            source.lift(run, at, copy)
        run.drawer = None
        self._lay(run, "deal", lifted, (source, at), target)

    def _refill(self, run: Run, target: _Spot, refill: list[_Spot]) -> bool:
        if self._reshuffles and self._deck.look(run.cells, "discards"):
            self._deck.shuffle(run, self._span)
        for source, at in refill:
            copies = list(source.cards(run, at))
            run.spend(MOVE_COST * len(copies), self._span)
            for copy in copies:
                source.lift(run, at, copy)
            self._lay(run, "cards", copies, (source, at), target)
        return bool(target[0].cards(run, target[1]))

    def _lay(self, run: Run, kind: str, copies: list[str], source: _Spot, target: _Spot) -> None:
        if not copies:
            return
        target[0].lay(run, target[1], copies)
        if run.on_cards and isinstance(target[0], _Zone):
            run.on_cards(self._deck.name, copies, source[1], target[1])
        if self._parts.tells:
            facts = {
                "deck": self._deck.name,
                "from": source[0].path(source[1]),
                "to": target[0].path(target[1]),
            }
            seen = (
                tuple(self._deck.face(copy).label for copy in copies),
                {"ids": unnumbered(copies)},
            )
            unseen = card_count(len(copies)), {"count": len(copies)}
            inside, outside = (
                Told(
                    self._span,
                    run.level,
                    kind,
                    self._words(run, kind, cards, source, target),
                    facts | more,
                )
                for cards, more in (seen, unseen)
            )
            audience = either(source[0].audience(source[1]), target[0].audience(target[1]))
            run.events.append(only_for(inside, audience, outside))

    def _words(self, run: Run, kind: str, cards: Shown, source: _Spot, target: _Spot) -> Shown:
        (first, at), (second, to) = source, target
        if not (kind == "deal" and isinstance(second, _Zone) and second.place.show_owner):
            return Joined((cards, " (", first.name(run, at), " → ", second.name(run, to), ")"))
        text = tr("{who} draws {cards}", who=run.tell(second.place.show_owner, to[0]), cards=cards)
        is_own = isinstance(first, _Zone) and at[0] == to[0]
        taken = (
            first.place.field.label if isinstance(first, _Zone) and is_own else first.name(run, at)
        )
        return Joined((text, " (", taken, " → ", second.place.field.label, ")"))
