"""Decks. Every copy of a card is in exactly one place, and the state says which:

    loot.pile          absent while it is the whole deck
    loot.discards
    loot.removed       out of the game
    loot.held          in one field or more; `loot.held.ace#1` has the paths of those fields
    loot.loose         drawn or let go in this move; discarded when it ends

Each place lists its copies in the order that they are declared, so a copy is found by bisection.
The pile has no hidden order: a draw is a chance event, unless `loot.top` names the next cards.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.runtime import state
from rulewright.runtime.copies import MARK, card_of, copies_in, unnumbered
from rulewright.runtime.events import Told
from rulewright.runtime.secrecy import NOBODY, Audience, audience_at, both, only_for
from rulewright.runtime.state import ABSENT, leaves
from rulewright.runtime.transaction import Failed, Refused, Run
from rulewright.source import Span

Where: TypeAlias = Literal["pile", "discards", "removed", "held", "loose"]

PLACES: tuple[Where, ...] = ("pile", "discards", "removed", "held", "loose")
MOVE_COST = 20  # the steps for moving one card
_SHORT = 32  # cards, among which searching is quicker than bisecting
_MOST_COMPARED = 100  # held copies, when a bare name has to choose among them
# Where a bare name looks for a copy to discard, and for one to move anywhere else.
_TO_DISCARD: tuple[Where, ...] = ("loose", "held", "pile", "discards", "removed")
_TO_MOVE: tuple[Where, ...] = ("loose", "discards", "held", "pile", "removed")
_DESTINATIONS: dict[str, Where] = {
    "discard": "discards",
    "put_back": "pile",
    "put_on_top": "pile",
    "take_out": "removed",
}


class _Names(Sequence[str]):
    """A pile as chance sees it, without going through it."""

    __slots__ = ("pile",)

    def __init__(self, pile: Sequence[str]) -> None:
        self.pile = pile

    def __len__(self) -> int:
        return len(self.pile)

    def __getitem__(self, at: Any) -> Any:
        return self.pile[at].partition(MARK)[0]


def card_count(count: int) -> Shown:
    return tr("{count, plural, one {# card} other {# cards}}", count=count)


class Deck:
    def __init__(self, selection: Selection, declared: p.Deck, tells: bool) -> None:
        self.selection, self.program, self.tells = selection, selection.program, tells
        self.declared = declared
        self.name = declared.name
        self.paths = {where: f"{self.name}.{where}" for where in PLACES}
        self.loose = self.paths["loose"]
        self._printed: dict[str, dict[str, Value]] = {}
        self.top = f"{self.name}.top"
        self.borrowed = f"{self.name}.borrowed"

    @cached_property
    def faces(self) -> dict[str, p.Face]:
        return self.selection.faces(self.name)

    @cached_property
    def cards(self) -> Counter[str]:
        return Counter({id: face.version.copies for id, face in self.faces.items()})

    @cached_property
    def copies(self) -> dict[str, list[str]]:
        """Those of each card, with any that only a module that is off would give."""
        return {
            id: [f"{id}{MARK}{n}" for n in range(1, most + 1)] if most > 1 else [id] * most
            for id, most in copies_in(self.declared).items()
        }

    @cached_property
    def has_copies(self) -> bool:
        return any(len(copies) > 1 for copies in self.copies.values())

    @cached_property
    def whole(self) -> tuple[str, ...]:
        return tuple(copy for id, n in self.cards.items() for copy in self.copies[id][:n])

    @cached_property
    def rank(self) -> dict[str, int]:
        """Copies that are not in today's deck come last."""
        every = (*self.whole, *(copy for copies in self.copies.values() for copy in copies))
        return {copy: at for at, copy in enumerate(dict.fromkeys(every))}

    @cached_property
    def name_of(self) -> Callable[[str], str]:
        names = {copy: id for id, copies in self.copies.items() for copy in (id, *copies)}
        return names.__getitem__

    @cached_property
    def _holders_path(self) -> dict[str, str]:
        return {copy: f"{self.name}.held.{copy}" for copy in (*self.copies, *self.rank)}

    @cached_property
    def holders(self) -> list[tuple[str | None, Field]]:
        """The fields that can hold its cards. Those of a module that is off hold none."""
        holders = self.program.holders_by_deck.get(self.name, ())
        return [held for held in holders if self.selection.is_on(held[1].origin)]

    def face(self, copy: str) -> p.Face:
        """Also for a card that someone still holds while its module is off."""
        id = card_of(copy)
        if id in self.faces:
            return self.faces[id]
        return next(v.faces[id] for v in self.declared.cards[id].versions if id in v.faces)

    def printed(self, field: str) -> dict[str, Value]:
        """A field of every card, by its name and by each of its copies."""
        if field not in self._printed:
            values = {id: self.face(id).fields.get(field) for id in self.copies}
            self._printed[field] = values | {copy: values[card_of(copy)] for copy in self.rank}
        return self._printed[field]

    # Places

    def at(self, cells: state.Cells, where: Where) -> Sequence[str]:
        found: Sequence[str] = cells.get(self.paths[where], self.whole if where == "pile" else ())
        return found

    def held_by(self, cells: state.Cells, copy: str) -> tuple[str, ...]:
        paths: tuple[str, ...] = cells.get(self._holders_path[copy], ())
        return paths

    def look(self, cells: state.Cells, which: str) -> Sequence[str]:
        """What a rule reads as the `pile`, `discards`, `removed` or all the `cards`."""
        if which == "cards":
            return tuple(self.cards.elements())
        if which == "removed":
            return sorted(self.at(cells, "removed"), key=card_of)
        found = self.at(cells, "pile" if which == "pile" else "discards")
        if found and self.rank[found[-1]] >= len(self.whole):
            return found[: bisect_left(found, len(self.whole), key=self.rank.__getitem__)]
        return found

    def read(self, run: Run, which: str) -> Sequence[str]:
        if which == "pile":
            return self.at(run.cells, "pile")
        found = self.look(run.cells, which)
        run.steps -= len(found) >> 2 if which in ("cards", "removed") else 0
        return found

    def shown(self, cells: state.Cells, which: str) -> tuple[str, ...]:
        """What players see there. While a move waits, its loose cards lie with the discards."""
        found = self.look(cells, which)
        if which == "discards" and (loose := self.at(cells, "loose")):
            found = sorted((*found, *loose), key=self.rank.__getitem__)
        return tuple(map(card_of, found))

    def _seek(self, place: Sequence[str], copy: str) -> int:
        """Where a copy is, or would be."""
        return bisect_left(place, self.rank[copy], key=self.rank.__getitem__)

    def alike(self, run: Run, where: Where, card: str, most: int = 1) -> Sequence[str]:
        """The first copies of a card that are in a place."""
        found, copies = self.at(run.cells, where), self.copies[card]
        if not (found and copies):
            return ()
        at = self._seek(found, copies[0])
        return [copy for copy in found[at : at + most] if card_of(copy) == card]

    def where(self, run: Run, copy: str) -> Where | None:
        """None for a copy that is not in today's deck, and that nobody has drawn."""
        for where in reversed(PLACES):
            found = self.at(run.cells, where)
            if found and (at := self._seek(found, copy)) < len(found) and found[at] == copy:
                return where
        return None

    def move(self, run: Run, copy: str, source: Where | None, target: Where | None) -> None:
        cells, rank = run.cells, self.rank
        run.steps -= MOVE_COST
        if source:
            if type(found := cells.get(path := self.paths[source])) is not list:
                found = run.edit(path, self.whole if source == "pile" else ())
            del found[found.index(copy) if len(found) < _SHORT else self._seek(found, copy)]
        if target and (target != "pile" or rank[copy] < len(self.whole)):
            if type(found := cells.get(path := self.paths[target])) is not list:
                found = run.edit(path, self.whole if target == "pile" else ())
            if found:
                insort(found, copy, key=rank.__getitem__)
            else:
                found.append(copy)
        if source == "pile" and (top := cells.get(self.top)):
            card = card_of(copy)
            run.steps -= len(top) >> 6
            if (known := top.count(card)) > len(self.alike(run, "pile", card, known)):
                run.edit(self.top, ()).remove(card)

    def rest(self, run: Run, except_for: Iterable[str] = ()) -> None:
        """Discard the loose cards."""
        spared = set(except_for)
        for copy in self.at(run.cells, "loose")[::-1]:
            if copy not in spared:
                self.move(run, copy, "loose", "discards")
        if self.borrowed in run.cells:
            run.put(self.borrowed, ABSENT)

    # Fields

    def store(self, run: Run, path: str, before: Value, after: Value, span: Span) -> Any:
        """A field gets a new value. Gives that value, with a copy for each bare name."""
        if not (before and after):
            self.let_go(run, path, leaves(before))
            return self.hold(run, path, after, span)
        kept = set(leaves(after))
        own = [copy for copy in leaves(before) if path in self.held_by(run.cells, copy)]
        outgoing = [copy for copy in own if copy not in kept]
        staying = kept.intersection(own)
        reused: dict[str, list[str]] = {}
        for copy in reversed(outgoing):
            reused.setdefault(card_of(copy), []).append(copy)

        def copy_for(card: str) -> str:
            if reused.get(card):
                staying.add(card := reused[card].pop())
            return card

        after = state.mapped(after, copy_for) if reused else after
        self.let_go(run, path, [copy for copy in outgoing if copy not in staying])
        return self.hold(run, path, after, span, staying)

    def hold(
        self, run: Run, path: str, cards: Any, span: Span, staying: set[str] | None = None
    ) -> Any:
        """A field takes cards from wherever they are. It has those that are `staying` already."""
        has_names = False
        for copy in leaves(cards):
            if staying and copy in staying:
                staying.remove(copy)
            elif copy in self.rank:
                self._hold(run, path, copy, span)
            else:
                has_names = True
        return self._with_copies(run, path, cards, span) if has_names else cards

    def _with_copies(self, run: Run, path: str, cards: Value, span: Span) -> Value:
        def named(card: str) -> str:
            if card not in self.rank:
                card = self._named(run, path, card, isinstance(cards, str), span)
                self._hold(run, path, card, span)
            return card

        return state.mapped(cards, named)

    def _hold(self, run: Run, path: str, copy: str, span: Span) -> None:
        cells, holders = run.cells, self._holders_path[copy]
        if paths := cells.get(holders):
            if path in paths:
                raise self._too_few(path, copy, span)
            run.steps -= len(paths) >> 2
            run.put(holders, tuple(sorted((*paths, path))))
            return
        source: Where | None = "loose"
        if not (loose := cells.get(self.loose)) or loose[0] != copy:
            source = self.where(run, copy)
        if source == "removed":
            raise self._out_of_the_game(copy, span)
        self.move(run, copy, source, "held")
        run.put(holders, (path,))

    def _named(self, run: Run, path: str, card: str, is_single: bool, span: Span) -> str:
        """The copy that a bare name stands for when it is stored."""
        held = self._held(run, card)
        others = [copy for copy in held if path not in self.held_by(run.cells, copy)]
        for copy in others if is_single else ():
            if any(_is_a_hand_for(run, hand, path) for hand in self.held_by(run.cells, copy)):
                return copy
        free: tuple[Where, ...] = ("loose", "discards", "pile")
        for where in free:
            for copy in self.alike(run, where, card):
                if others and where != "loose":
                    run.edit(self.borrowed, ()).append((copy, where))
                return copy
        if others:
            return min(others, key=lambda copy: len(self.held_by(run.cells, copy)))
        if not held and self.alike(run, "removed", card):
            raise self._out_of_the_game(card, span)
        if not (held or self.cards[card]) and self.copies[card]:
            return self.copies[card][0]
        raise self._too_few(path, card, span)

    def _held(self, run: Run, card: str) -> list[str]:
        """Held copies by their fields' paths, so that their numbers never decide anything."""
        held = self.alike(run, "held", card, _MOST_COMPARED)
        run.steps -= len(held)
        return sorted(held, key=lambda copy: self.held_by(run.cells, copy))

    def let_go(self, run: Run, path: str, cards: Iterable[str], to: Where = "loose") -> None:
        cells = run.cells
        for copy in cards:
            paths = cells.get(holders := self._holders_path[copy], ())
            if paths == (path,):
                run.put(holders, ABSENT)
                repaid = self._repaid(run, copy) if self.borrowed in cells else None
                self.move(run, copy, "held", repaid or to)
            elif path in paths:
                run.steps -= len(paths) >> 2
                run.put(holders, tuple([other for other in paths if other != path]))

    def _repaid(self, run: Run, copy: str) -> Where | None:
        """`bo.hand += ace` and then `ada.hand -= ace` hand one ace over, and draw none."""
        borrowed: Sequence[tuple[str, Where]] = run.cells.get(self.borrowed, ())
        run.steps -= len(borrowed) >> 2
        for at, (other, where) in enumerate(borrowed):
            if card_of(other) == card_of(copy):
                del run.edit(self.borrowed, ())[at]
                return where
        return None

    def _too_few(self, path: str, copy: str, span: Span) -> Failed:
        problem = tr(
            "`{name}` would hold one copy of `{card}` twice, and a rule cannot make another",
            name=path,
            card=card_of(copy),
        )
        repair = tr("test whether it is there already, or give the card more `copies`")
        return Failed("extra-copy", span, problem, repair)

    def _out_of_the_game(self, copy: str, span: Span) -> Failed:
        problem = tr("`{card}` is out of the game, so nothing can hold it", card=card_of(copy))
        repair = tr("bring it back first, with `discard` or `put_back`")
        return Failed("extra-copy", span, problem, repair)

    # What rules do to a deck

    def draw(self, run: Run, when_empty: Shown, span: Span) -> str:
        run.spend(MOVE_COST, span)
        cells = run.cells
        if not (pile := cells.get(self.paths["pile"], self.whole)):
            if when_empty is None and self.look(cells, "discards"):
                self.shuffle(run, span)
            pile = self.at(cells, "pile")
        if not pile:
            general = tr("{deck}: there is no card left to draw", deck=self.declared.label)
            raise Refused(span, when_empty or general)
        card = self.next_card(run, pile, span)
        if self.tells:
            text = Joined((self.declared.label, self.faces[card].label), " → ")
            run.events.append(Told(span, run.level, "draw", text, {"deck": self.name, "id": card}))
        return self.deal(run, card)

    def next_card(self, run: Run, pile: Sequence[str], span: Span) -> str:
        """The name of the card on top, or else of one by chance."""
        if run.cells.get(self.top):
            card: str = run.edit(self.top, ()).pop(0)
            return card
        return self.by_chance(run, pile, self.declared.label, span)

    def by_chance(self, run: Run, copies: Sequence[str], source: Shown, span: Span) -> str:
        ids = _Names(copies) if self.has_copies else copies
        return run.chance.draw(ids, lambda: {id: self.face(id).label for id in ids}, source, span)

    def deal(self, run: Run, card: str) -> str:
        """Take a copy of a card out of the pile."""
        if (copy := self.copies[card][0]) != card:
            pile = self.at(run.cells, "pile")
            copy = pile[self._seek(pile, copy)]
        self.move(run, copy, "pile", "loose")
        if self.borrowed in run.cells:
            run.put(self.borrowed, ABSENT)
        return copy

    def shuffle(self, run: Run, span: Span) -> None:
        """Put the discards back, and forget which card was on top."""
        run.spend(MOVE_COST, span)
        for copy in tuple(self.look(run.cells, "discards")):
            self.move(run, copy, "discards", "pile")
        if self.top in run.cells:
            run.put(self.top, ABSENT)
        if self.tells:
            text = tr("{deck}: the discards are shuffled back in", deck=self.declared.label)
            run.events.append(Told(span, run.level, "shuffle", text, {"deck": self.name}))

    def place(self, run: Run, cards: tuple[str, ...], how: str, span: Span) -> None:
        """`discard`, `put_back`, `put_on_top` or `take_out`, from wherever the cards are."""
        emptied: dict[str, set[str]] = {}
        lifted: dict[str, None] = {}
        audience: Audience = None
        # Lifted cards wait in no place, so that a name given twice finds two copies.
        for card in sorted(cards, key=lambda card: card not in self.rank):
            run.spend(MOVE_COST, span)
            copy = card if card in self.rank else self._to_move(run, card, how)
            if copy is None or copy in lifted:
                continue
            lifted[copy] = None
            if self.tells and self.program.has_secrets and _DESTINATIONS[how] == "pile":
                audience = both(audience, self._who_sees(run, copy))
            for path in self.held_by(run.cells, copy):
                emptied.setdefault(path, set()).add(copy)
            run.put(self._holders_path[copy], ABSENT)
            self.move(run, copy, self.where(run, copy), None)
        for copy in lifted:
            self.move(run, copy, None, _DESTINATIONS[how])
        for path, gone in emptied.items():
            field = state.field_at(self.program, run.cells, path)
            if isinstance(field.type, types.Card):
                problem = tr("`{name}` cannot be left without its card", name=field.name)
                repair = tr("give it another card first, or declare it `optional`")
                raise Failed("still-needed", span, problem, repair)
            run.prune(path, field, gone)
        names = unnumbered(cards)
        if how == "put_on_top":
            run.edit(self.top, ())[:0] = self._on_top(names, lifted)
        if cards and self.tells:
            labels: Shown = tuple(self.face(card).label for card in cards)
            text = {
                "discard": tr("discarded: {cards}", cards=labels),
                "put_back": tr("shuffled back in: {cards}", cards=labels),
                "put_on_top": tr("put on top: {cards}", cards=labels),
                "take_out": tr("out of the game: {cards}", cards=labels),
            }[how]
            facts = {"deck": self.name, "ids": names}
            told = Told(span, run.level, "cards", text, facts)
            run.events.append(only_for(told, audience, self._unseen(told, how, len(cards))))

    def _who_sees(self, run: Run, copy: str) -> Audience:
        for path in self.held_by(run.cells, copy):
            return audience_at(state.field_at(self.program, run.cells, path), path)
        return NOBODY if self.where(run, copy) == "pile" else None

    def _unseen(self, told: Told, how: str, count: int) -> Told:
        cards = card_count(count)
        text = (
            tr("put on top: {cards}", cards=cards)
            if how == "put_on_top"
            else tr("shuffled back in: {cards}", cards=cards)
        )
        return Told(told.span, told.level, "cards", text, {"deck": self.name, "count": count})

    def _on_top(self, names: Iterable[str], lifted: Iterable[str]) -> Iterable[str]:
        left = Counter(card_of(copy) for copy in lifted if self.rank[copy] < len(self.whole))
        for name in names:
            left[name] -= 1
            if left[name] >= 0:
                yield name

    def _to_move(self, run: Run, card: str, how: str) -> str | None:
        """A copy in a field that must hold one is the last resort."""
        program, stuck = self.program, None
        for where in _TO_DISCARD if how == "discard" else _TO_MOVE:
            for copy in self._held(run, card) if where == "held" else self.alike(run, where, card):
                paths = self.held_by(run.cells, copy)
                fields = (state.field_at(program, run.cells, path) for path in paths)
                if not any(isinstance(field.type, types.Card) for field in fields):
                    return copy
                stuck = stuck or copy
            if stuck and how == "discard":
                break
        return stuck


def _is_a_hand_for(run: Run, hand: str, path: str) -> bool:
    """Whether `hand` is a list, and is not another entity's than the field at `path`."""
    owners = {at.partition(".")[0] for at in (hand, path)}
    entities = [owner for owner in owners if state.kind_of(run.cells, owner)]
    return len(entities) < 2 and not isinstance(run.cells.get(hand), str)
