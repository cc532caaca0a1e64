"""Decks. A card is in the pile until it is drawn, then wherever the state holds it, and otherwise
in the discards.

Only which cards have left the pile is stored. The discards are worked out, so no rule can lose a
card, and a card that a module or a homebrew pack adds simply turns up in the pile. The pile has
no hidden order: a draw is a chance event, unless a rule has put a known card on top.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulewright.analysis import program as p
from rulewright.analysis import types
from rulewright.analysis.code import Field
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.runtime import showing
from rulewright.runtime.events import Told
from rulewright.runtime.run import Failed, Refused, Run
from rulewright.runtime.state import ABSENT, leaves, slots, without
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine

Cards = Counter[str]

_AIR = "!air"


class Deck:
    def __init__(self, engine: Engine, declared: p.Deck) -> None:
        self.engine = engine
        self.declared = declared
        self.name = declared.name

    @cached_property
    def faces(self) -> dict[str, p.Face]:
        return self.engine.selection.faces(self.name)

    @cached_property
    def cards(self) -> Cards:
        return Counter({id: face.version.copies for id, face in self.faces.items()})

    @cached_property
    def _work(self) -> int:
        """The cost of going through the deck once."""
        return 30 + 3 * len(self.cards) + self.cards.total() // 2

    @cached_property
    def _holders(self) -> list[tuple[str | None, Field]]:
        holders = self.engine.program.holders_by_deck.get(self.name, ())
        return [held for held in holders if self.engine.selection.is_on(held[1].origin)]

    def depends_on(self, words: set[str]) -> bool:
        """Whether a change to paths with these words in them can move a card."""
        return self.name in words or any(
            kind in words or field.name in words or field.per or field.default
            for kind, field in self._holders
        )

    def face(self, id: str) -> p.Face:
        """Also for a card that someone still holds while its module is off."""
        if id in self.faces:
            return self.faces[id]
        return next(v.faces[id] for v in self.declared.cards[id].versions if id in v.faces)

    def _stored(self, run: Run, which: str) -> tuple[str, ...]:
        cards: tuple[str, ...] = run.cells.get(f"{self.name}.{which}", ())
        return cards

    def _store(self, run: Run, which: str, cards: tuple[str, ...]) -> None:
        if cards != self._stored(run, which):
            run.put(f"{self.name}.{which}", cards or ABSENT)

    def _places(self, run: Run) -> list[tuple[str, Field, Any]]:
        found = [
            (path, field, run.cells.get(path, field.default))
            for kind, field in self._holders
            for _, path in slots(self.engine.program, run.cells, kind, field)
        ]
        run.steps -= 4 * len(found)
        return found

    def kept(self, run: Run) -> Cards:
        """The cards that are held in the state or are out of the game."""
        held = [card for _, _, value in self._places(run) for card in leaves(value)]
        run.steps -= 2 * len(held)
        return Counter(held) + Counter(self._stored(run, "removed"))

    def look(self, run: Run, which: str) -> tuple[str, ...]:
        """`pile`, `discards`, `removed` or all `cards`, in the order that they are declared."""
        if which == "removed":
            return self._stored(run, which)
        if which == "cards":
            return tuple(self.cards.elements())
        run.steps -= self._work
        kept = self.kept(run)
        out = Counter(self._stored(run, "drawn")) | kept
        if which == "pile":
            return tuple((self.cards - out).elements())
        return tuple((self.cards & (out - kept - Counter(run.in_air))).elements())

    def settle(self, run: Run) -> None:
        """Count as drawn any card that a rule took straight from the pile."""
        out = Counter(self._stored(run, "drawn")) | self.kept(run)
        self._store(run, "drawn", tuple(sorted(out.elements())))
        if top := self._stored(run, "top"):
            gone = without(top, tuple((self.cards - out).elements()))
            self._store(run, "top", without(top, gone))

    def pull(self, run: Run, cards: tuple[str, ...]) -> None:
        """Take known cards out of the pile."""
        self.settle(run)
        self._store(run, "drawn", tuple(sorted((*self._stored(run, "drawn"), *cards))))
        self.settle(run)

    def moved(self, run: Run, before: Any, after: Any) -> None:
        """A field that holds cards has changed: what it let go is now in the air."""
        old, new = tuple(leaves(before)), tuple(leaves(after))
        run.steps -= 20 + 3 * (len(old) + len(new)) + len(run.in_air)
        run.in_air[:] = (*without(tuple(run.in_air), without(new, old)), *without(old, new))
        run.touched_decks.add(self.name)

    def draw(self, run: Run, span: Span) -> str:
        run.spend(60, span)
        self.settle(run)
        pile = self.look(run, "pile")
        if not pile and self.declared.when_empty is None and self.look(run, "discards"):
            self.shuffle(run, span)
            pile = self.look(run, "pile")
        if not pile:
            own = self.declared.when_empty
            general = tr("{deck}: there is no card left to draw", deck=self.declared.label)
            raise Refused(span, showing.wording(self.engine, own)(run, {}) if own else general)
        if top := self._stored(run, "top"):
            card = top[0]
            self._store(run, "top", top[1:])
        else:
            card = run.chance.draw(
                pile, lambda: {id: self.faces[id].label for id in pile}, self.declared.label, span
            )
        self.deal(run, (card,))
        text = Joined((self.declared.label, self.faces[card].label), " → ")
        run.events.append(Told(span, run.level, "draw", text, {"deck": self.name, "id": card}))
        return card

    def deal(self, run: Run, cards: tuple[str, ...]) -> None:
        """Take cards out of a settled pile, into the air."""
        self._store(run, "drawn", tuple(sorted((*self._stored(run, "drawn"), *cards))))
        run.in_air += cards

    def shuffle(self, run: Run, span: Span) -> None:
        """Put the discards back, and forget which card was on top."""
        run.spend(60, span)
        self.settle(run)
        self._store(run, "drawn", without(self._stored(run, "drawn"), self.look(run, "discards")))
        self._store(run, "top", ())
        text = tr("{deck}: the discards are shuffled back in", deck=self.declared.label)
        run.events.append(Told(span, run.level, "shuffle", text, {"deck": self.name}))

    def place(
        self, run: Run, cards: tuple[str, ...], how: str, whence: str | None, span: Span
    ) -> None:
        """`discard`, `put_back`, `put_on_top` or `take_out`, from wherever the cards are.

        `whence` is the path that the rule read them from, if known. It tells copies apart.
        """
        for card in reversed(cards):
            run.spend(60, span)
            self.settle(run)
            self._lift(run, card, how, whence, span)
            if how == "take_out":
                self._store(run, "removed", tuple(sorted((*self._stored(run, "removed"), card))))
            elif how != "discard":
                self._store(run, "drawn", without(self._stored(run, "drawn"), (card,)))
            if how == "put_on_top":
                self._store(run, "top", (card, *self._stored(run, "top")))
        if cards:
            labels: Shown = tuple(self.face(card).label for card in cards)
            text = {
                "discard": tr("discarded: {cards}", cards=labels),
                "put_back": tr("shuffled back in: {cards}", cards=labels),
                "put_on_top": tr("put on top: {cards}", cards=labels),
                "take_out": tr("out of the game: {cards}", cards=labels),
            }[how]
            run.events.append(
                Told(span, run.level, "cards", text, {"deck": self.name, "ids": cards})
            )

    def _lift(self, run: Run, card: str, how: str, whence: str | None, span: Span) -> None:
        """Bring one copy of a card to the discards, from the likeliest place that has one."""
        holders = {
            path: (field, value)
            for path, field, value in self._places(run)
            if card in leaves(value)
        }
        pile, discards, removed = (
            [f"{self.name}.{which}"] if card in self.look(run, which) else []
            for which in ("pile", "discards", "removed")
        )
        loose = self._stored(run, "drawn").count(card) > self.kept(run)[card]
        air = [_AIR] if loose and card in run.in_air else []
        hands = [path for path in holders if _lets_go(*holders[path], card)]
        stuck = [path for path in holders if path not in hands]
        if how == "discard":
            likely = air + hands + stuck + pile + discards + removed
        else:
            likely = air + discards + hands + pile + removed + stuck
        source = whence if whence in likely else next(iter(likely), None)
        if source == _AIR:
            run.in_air.remove(card)
        elif source in hands:
            field, value = holders[source]
            rest = without(value, (card,)) if isinstance(value, tuple) else None
            run.put(source, ABSENT if field.per and rest == field.default else rest)
        elif source in pile:
            self.pull(run, (card,))
        elif source in removed:
            self._store(run, "removed", without(self._stored(run, "removed"), (card,)))
        elif source in stuck:
            problem = tr("`{name}` cannot be left without its card", name=holders[source][0].name)
            repair = tr("give it another card first, or declare it `optional`")
            raise Failed("still-needed", span, problem, repair)


def _lets_go(field: Field, value: Any, card: str) -> bool:
    return card in value if isinstance(value, tuple) else isinstance(field.type, types.Optional)
