"""What lies on the table, as plain data in the game's language: sheets, hands, decks and maps.

It follows from the declarations alone. Hidden fields and modules that are off are left out. A
hidden trail still makes a map, since a pack hides one to keep its steps out of the log.
With a `Sight`, a secret that its viewer cannot see has only its label and its number of items.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.game.sight import Sight, size_of
from rulewright.i18n.phrase import Named, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.layouts import TooManyWays
from rulewright.runtime import bounds, state, turns
from rulewright.runtime.copies import as_seen, card_of
from rulewright.runtime.decks import card_count
from rulewright.runtime.tiles import Tiles
from rulewright.state.abilities import events_left
from rulewright.state.view import plain, shown

_DEEPEST = 6  # sheets within sheets


@dataclass(frozen=True)
class Ability:
    """One that is on for an entity. With `lasts`, it has so many of an `event` `left`."""

    id: str
    label: str
    about: list[str]
    left: int | None = None
    event: str | None = None
    event_text: str | None = None


@dataclass(frozen=True)
class Value:
    """A state or a field. `path` corrects it. A number lies from `low` to `high`.

    One that is kept `per` something has only `parts`. A list of entities that belong to its
    owner has their sheets in `held`, and a list of abilities has those that are on in
    `abilities`. `usual` is whether it has its declared default.

    One that `is_secret` is kept from this viewer, but for a list's `size`. One that `is_private`
    is seen here, and not by everybody.
    """

    path: str
    label: str
    text: str
    value: Any
    usual: bool
    low: int | None = None
    high: int | None = None
    parts: list[Value] = field(default_factory=list)
    held: list[Sheet] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    size: int | None = None
    is_secret: bool = False
    is_private: bool = False

    @property
    def is_blank(self) -> bool:
        return self.usual and not self.value


@dataclass(frozen=True)
class Sheet:
    """One entity. `title` is how the rules name it."""

    id: str
    kind: str
    kind_text: str
    title: str
    values: list[Value]


@dataclass(frozen=True)
class Piece:
    """A card, a tile or a spot."""

    id: str
    label: str
    about: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Hand:
    """Anything that holds cards. One that is a state has no `owner`. The rest is as in `Value`."""

    path: str
    owner: str | None
    owner_text: str | None
    label: str
    cards: list[Piece]
    size: int | None = None
    is_secret: bool = False
    is_private: bool = False


@dataclass(frozen=True)
class Deck:
    """How many cards are in each place, and which are in the discards."""

    id: str
    label: str
    pile: int
    discards: int
    removed: int
    discarded: list[Piece]


@dataclass(frozen=True)
class Map:
    """A trail: the tiles laid, the spots passed, and the ways on from the last of them."""

    path: str
    label: str
    tiles: list[Piece]
    spots: list[Piece]
    ways: list[list[Piece]]
    text: str


@dataclass(frozen=True)
class Seat:
    id: str
    title: str
    is_active: bool
    is_out: bool
    has_won: bool


@dataclass(frozen=True)
class Tabletop:
    """`sheets` has the entities that no other holds, starting with the `main_kind`: the one
    that makes the most moves. `ending` tells how a game that is `over` has ended."""

    main_kind: str | None
    sheets: list[Sheet]
    states: list[Value]
    hands: list[Hand]
    decks: list[Deck]
    maps: list[Map]
    seats: list[Seat] = field(default_factory=list)
    turn: int | None = None
    over: bool = False
    ending: str | None = None


class Viewer:
    """With no `sight` it shows the whole truth."""

    def __init__(
        self, engine: Engine, cells: state.Cells, voice: Voice, sight: Sight | None = None
    ) -> None:
        self.sight = sight
        self.engine, self.say, self.cells = engine, voice.say, dict(cells)
        self.program, self.selection = self.engine.program, self.engine.selection
        self.kinds = [kind for kind in self.program.entities.values() if self.selection.has(kind)]
        self.main_kind = self._main_kind()
        self.lists = {
            kind.name: {_listed(found) for found in self._on(kind.fields)} for kind in self.kinds
        }

    def _main_kind(self) -> str | None:
        if seats := self.program.course.seats:
            return seats.entity
        actors = Counter(kind.name for kind in self.kinds[:1])
        for routine in filter(self.selection.has, self.program.routines.values()):
            slots = routine.slots if routine.is_played else ()
            actors.update([s.type.name for s in slots if isinstance(s.type, types.Entity)][:1] * 2)
        return max(actors, key=actors.__getitem__, default=None)

    def _on(self, fields: dict[str, typed.Field]) -> list[typed.Field]:
        """Each as it is in force."""
        selection = self.selection
        return [selection.field(it) for it in fields.values() if selection.is_on(it.origin)]

    def _sees(self, found: typed.Field, path: str) -> bool:
        return self.sight is None or self.sight.sees(found, path)

    def _holds(self, owner: str | None, held: typed.Field) -> bool:
        """Whether a list's entities belong to it, rather than being only pointed at."""
        kind = _listed(held)
        if kind is None or kind == self.main_kind:
            return False
        if owner is None:
            return any(kind in kinds for other, kinds in self.lists.items() if other != kind)
        return owner == self.main_kind or owner not in self.lists.get(kind, ())

    def tabletop(self) -> Tabletop:
        inner: set[str] = set()
        hands, maps = [], []
        for kind in (None, *self.kinds):
            name = kind.name if kind else None
            for found in self._on(kind.fields if kind else self.program.states):
                item = types.element(found.type)
                if found.is_built_in or not isinstance(
                    item, types.Entity | types.Card | types.Spot
                ):
                    continue
                for owner, path in state.slots(self.program, self.cells, name, found):
                    ids = tuple(state.leaves(self.cells.get(path, found.default)))
                    if isinstance(item, types.Card) and not found.hidden:
                        hands.append(self._hand(owner, path, found, item.name, ids))
                    elif not self._sees(found, path):
                        continue
                    elif isinstance(item, types.Entity):
                        # What is kept out of sight and has no name is the rules' own bookkeeping.
                        lost = found.hidden and "name" in self.program.entities[item.name].fields
                        inner.update(ids if self._holds(name, found) and not lost else ())
                    elif isinstance(item, types.Spot) and _is_list_of(found, item):
                        maps.append(self._map(owner, path, found, item.name, ids))
        seen: set[str] = set()
        states = self._values(None, self.program.states, seen, 0)
        shown = (kind for kind in self.kinds if not kind.hidden)
        kinds = sorted(shown, key=lambda kind: kind.name != self.main_kind)
        ids_in_order = [id for kind in kinds for id in self.cells[kind.name]]
        places = {id: place for place, id in enumerate([None, *ids_in_order])}
        hands.sort(key=lambda hand: places[hand.owner])
        sheets = [self.sheet(id) for id in ids_in_order if id not in inner]
        decks = [self._deck(d) for d in self.program.decks.values() if self.selection.has(d)]
        return Tabletop(self.main_kind, sheets, states, hands, decks, maps, *self._course())

    def _course(self) -> tuple[list[Seat], int | None, bool, str | None]:
        course = self.program.course
        now = {word: self.cells.get(found.name) for word, found in course.states.items()}
        kind, over = course.seats and course.seats.entity, bool(now.get("over"))
        out, winners = now.get("eliminated") or (), now.get("winners") or ()
        seats = (
            [
                Seat(
                    id,
                    self._text(types.Entity(kind), id),
                    id == now["active"] and not over,
                    id in out,
                    id in winners,
                )
                for id in self.cells[kind]
            ]
            if kind
            else []
        )
        result = tuple(seat.title for seat in seats if seat.has_won) if kind else now.get("won")
        return seats, now.get("turn"), over, self.say(turns.ending(result)) if over else None

    def sheet(self, id: str, seen: set[str] | None = None, depth: int = 0) -> Sheet:
        """Of any entity, also of one that another holds. One that has been `seen` on this sheet
        already has only its title."""
        seen = set() if seen is None else seen
        kind = self.program.entities[self.cells[state.kind_key(id)]]
        is_new = id not in seen and depth < _DEEPEST
        seen.add(id)
        values = self._values(id, kind.fields, seen, depth) if is_new else []
        title = self._text(types.Entity(kind.name), id)
        return Sheet(id, kind.name, self.say(kind.label), title, values)

    def _text(self, type: types.Type, value: Any) -> str:
        return self.say(shown(self.engine, self.cells, type, value))

    def _ability(self, holder: str, ability: p.Ability) -> Ability:
        selection, say = self.selection, self.say
        added = [part for part in ability.extensions if selection.is_on(part.origin)]
        about = [say(it) for part in (selection.top(ability.versions), *added) for it in part.about]
        found = Ability(ability.name, say(selection.label(ability)), about)
        if not (lasts := selection.lasts(ability)):
            return found
        left, event = events_left(selection, self.cells, holder, ability), lasts[1]
        words = say(self.program.events[event].label)
        return replace(found, left=left, event=event, event_text=words)

    def _with_abilities(self, holder: str, listing: Value) -> Value:
        declared = (self.program.abilities[id] for id in listing.value)
        on = [self._ability(holder, it) for it in declared if self.selection.has(it)]
        names = (
            tr("{name} ({count} left)", name=it.label, count=it.left) if it.left else it.label
            for it in on
        )
        text = self.say(tuple(map(Named, (it.id for it in on), names)))
        return replace(listing, text=text, value=[it.id for it in on], abilities=on)

    def _values(
        self, owner: str | None, fields: dict[str, typed.Field], seen: set[str], depth: int
    ) -> list[Value]:
        kind = owner and state.kind_of(self.cells, owner)

        def value(found: typed.Field, path: str, label: str) -> Value:
            now = as_seen(self.cells.get(path, found.default), found.type)
            size, is_private = size_of(found, now), found.seen_by is not None
            if not self._sees(found, path):
                text = self.say(_unseen(found, size))
                return Value(path, label, text, None, size == 0, size=size, is_secret=True)
            # A bound or a default that is another field's value would give that away.
            follows = all(self._sees(it, bounds.path_of(it, owner)) for it in found.links)
            ends = types.present(found.type)
            ends = bounds.range_of(self.cells, found, owner) if found.bounds and follows else ends
            ends = ends if isinstance(ends, types.Int) else types.INT
            ids = state.leaves(now) if self._holds(kind, found) else ()
            held = [self.sheet(id, seen, depth + 1) for id in ids]
            first = (
                bounds.first_value(self.cells, found, owner)
                if found.links and follows
                else found.default
            )
            text, usual = self._text(found.type, now), now == first
            made = Value(
                path,
                label,
                text,
                plain(now),
                usual,
                ends.low,
                ends.high,
                held=held,
                size=size,
                is_private=is_private,
            )
            is_on = kind and not found.per and found.type == types.List(types.abilities_of(kind))
            return self._with_abilities(owner, made) if owner and is_on else made

        values = []
        for found in self._on(fields):
            path, label = f"{owner}.{found.name}" if owner else found.name, self.say(found.label)
            if found.hidden:
                continue
            if found.per is None:
                values.append(value(found, path, label))
                continue
            keys = self.engine.candidates(self.cells, found.per) or ()
            parts = [value(found, f"{path}.{key}", self._text(found.per, key)) for key in keys]
            values.append(Value(path, label, "", None, all(v.usual for v in parts), parts=parts))
        return values

    def _label(self, owner: str | None, path: str, found: typed.Field) -> tuple[str | None, str]:
        """The owner's title, and the field's label with what it is kept per."""
        label = self.say(found.label)
        if found.per:
            label += f" ({self._text(found.per, path.rpartition('.')[2])})"
        kind = owner and state.kind_of(self.cells, owner)
        return self._text(types.Entity(kind), owner) if kind else None, label

    def _card(self, deck: str, id: str) -> Piece:
        face = self.engine.decks[deck].face(id)
        return Piece(card_of(id), self.say(face.label), [self.say(text) for text in face.about])

    def _hand(
        self, owner: str | None, path: str, found: typed.Field, deck: str, ids: tuple[str, ...]
    ) -> Hand:
        title, label = self._label(owner, path, found)
        size = size_of(found, self.cells.get(path, found.default))
        if not self._sees(found, path):
            return Hand(path, owner, title, label, [], size, is_secret=True)
        cards = [self._card(deck, id) for id in ids]
        return Hand(path, owner, title, label, cards, size, is_private=found.seen_by is not None)

    def _deck(self, deck: p.Deck) -> Deck:
        look = partial(self.engine.decks[deck.name].shown, self.cells)
        pile, discards, removed = (look(which) for which in ("pile", "discards", "removed"))
        cards = [self._card(deck.name, id) for id in discards]
        return Deck(deck.name, self.say(deck.label), len(pile), len(cards), len(removed), cards)

    def _map(
        self, owner: str | None, path: str, found: typed.Field, deck: str, trail: tuple[str, ...]
    ) -> Map:
        tiles = Tiles(self.engine.decks[deck])

        def spots(ids: tuple[str, ...]) -> list[Piece]:
            return [Piece(id, self.say(tiles.point(id).label)) for id in ids]

        label = ": ".join(filter(None, self._label(owner, path, found)))
        laid = [self._card(deck, id) for id in tiles.laid(trail)]
        try:
            ways, text = tiles.ways(trail), self.say(tiles.tile_map(trail)) if trail else ""
        except TooManyWays:
            ways, text = (), " ═ ".join(spot.label for spot in spots(trail))
        return Map(path, label, laid, spots(trail), [spots(way) for way in ways], text)


def _unseen(found: typed.Field, size: int | None) -> Shown:
    if size is None:
        return "?"
    if isinstance(types.element(found.type), types.Card):
        return card_count(size)
    return tr("{count, plural, one {# item} other {# items}}", count=size)


def _listed(found: typed.Field) -> str | None:
    """The kind of entity that a field is a list of."""
    item = types.element(found.type)
    return item.name if isinstance(item, types.Entity) and _is_list_of(found, item) else None


def _is_list_of(found: typed.Field, item: types.Type) -> bool:
    whole = types.present(found.type)
    return isinstance(whole, types.List) and whole.item == item
