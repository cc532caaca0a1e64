"""What one seat knows of a state, and the states that it cannot tell from that one.

A seat sees neither a secret of others nor into a pile, though it sees how many items each has.
It knows which cards the decks have, so it knows which are unseen, but not where each of them is.
`InformationSet` keeps nothing else of the state that it is made from: it forgets which cards are
on top of a pile, and numbers the copies of each card afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias, TypeVar

from rulewright.bots.bot import Seat
from rulewright.bots.options import evenly
from rulewright.compiler.engine import Engine
from rulewright.ir import typed, types
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.ir.value import Value
from rulewright.runtime import bounds, state
from rulewright.runtime.chance import Chance
from rulewright.runtime.copies import card_of, unnumbered
from rulewright.runtime.decks import Deck
from rulewright.runtime.questions import FIXED_TEXT, Answers
from rulewright.runtime.secrecy import audience_at
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run

T = TypeVar("T")
_Mask: TypeAlias = Callable[[Any], Hashable]

_OPEN_END = 10  # how far a number with no bound may lie past those that the seat knows of
_INNER_ITEMS = 3  # the most in a list inside an unseen list


def shuffled(generator: Random, items: list[T]) -> list[T]:
    """Only `random` is promised to stay the same in later Pythons."""
    return sorted(items, key=lambda item: generator.random())


def _as_it_is(value: Any) -> Hashable:
    return tuple(value) if type(value) is list else value


def _names(cards: Any) -> Hashable:
    return tuple(sorted(map(card_of, cards))) or None


def _size(items: Any) -> Hashable:
    return len(items or ())


def _nothing(value: Any) -> Hashable:
    return None


class Sight:
    """One seat's eyes. It remembers what each path is, so it is for one game."""

    def __init__(self, engine: Engine, seat: Seat) -> None:
        self.engine, self.seat, self._program = engine, seat, engine.program
        self._masks: dict[str, _Mask] = {}
        veiled = (node for node, _ in self._program.veiled if isinstance(node, typed.Limit))
        self._secret_limits = tuple(f"{node.owner}." for node in veiled)

    def sees(self, field: Field, path: str) -> bool:
        audience = audience_at(self.engine.selection.field(field), path)
        return audience is None or self.seat in audience

    def key(self, cells: Cells) -> Hashable:
        """Equal for states that look alike from here, also in the middle of a move."""
        masks, seen = self._masks, []
        for path, value in cells.items():
            mask = masks.get(path) or masks.setdefault(path, self._mask(cells, path))
            if (shown := mask(value)) is not None:
                seen.append((path, shown))
        return frozenset(seen)

    def open_uses(self, uses: Any) -> tuple[str, ...] | None:
        """Less the passes through a `limit` that are counted for something secret."""
        return tuple([use for use in uses if not use.startswith(self._secret_limits)]) or None

    def betrays_an_ability(self, cells: Cells, path: str) -> bool:
        """Whether it counts how long an ability has lasted, for one whose abilities are unseen."""
        owner, *rest = path.split(".")
        if rest[:1] != [typed.LASTED]:
            return False
        lists = self._program.entities[cells[state.kind_key(owner)]].ability_lists
        return not all(self.sees(field, f"{owner}.{field.name}") for field in lists)

    def _mask(self, cells: Cells, path: str) -> _Mask:
        first, _, rest = path.partition(".")
        if first in self._program.decks:
            return {"discards": _names, "removed": _names}.get(rest, _nothing)
        if first == state.TIMES_USED:
            return self.open_uses
        if not (rest if state.kind_of(cells, first) else first in self._program.states):
            return _as_it_is
        if self.betrays_an_ability(cells, path):
            return _nothing
        field = state.field_at(self._program, cells, path)
        if not self.sees(field, path):
            usual = _size(field.default) if field.per and types.is_list(field.type) else 0
            is_list = types.is_list(field.type)
            return (lambda it: None if _size(it) == usual else _size(it)) if is_list else _nothing
        if field.is_zone:
            return _names
        return unnumbered if self.engine.has_copies(field.type) else _as_it_is


@dataclass(frozen=True)
class Unseen:
    """A secret that is not a zone. `size` is that of a list, and `near` has numbers that the seat
    sees in the same field."""

    path: str
    field: Field
    owner: str | None
    size: int
    near: tuple[int, ...]


@dataclass
class Guess:
    """`cards` has the unseen copies of each deck: those of each zone in turn, then the pile."""

    cards: dict[str, list[str]]
    values: dict[str, Value]

    def copy(self) -> Guess:
        return Guess({deck: [*cards] for deck, cards in self.cards.items()}, dict(self.values))


class InformationSet:
    """Made from a state between moves. `zones` has each deck's unseen ones, with their sizes."""

    def __init__(self, sight: Sight, cells: Cells) -> None:
        self._sight, self._engine = sight, sight.engine
        self._known = {p: it for p, it in cells.items() if not sight.betrays_an_ability(cells, p)}
        self.zones: dict[str, list[tuple[str, int]]] = {}
        self.unseen: list[Unseen] = []
        self._cards: dict[str, list[str]] = {}
        for path in [path for path in cells if path.startswith(state.TIMES_USED + ".")]:
            del self._known[path]
            self._known |= {path: uses} if (uses := sight.open_uses(cells[path])) else {}
        for deck in self._engine.decks.values():
            self._known.pop(deck.top, None)
            if deck.declared.has_zones:
                self._forget_cards(deck)
        for kind, field in state.all_fields(self._engine.program):
            if not field.is_zone and self._engine.selection.is_on(field.origin):
                self._forget_values(kind, self._engine.selection.field(field))

    def _slots(self, kind: str | None, field: Field) -> Iterator[tuple[str | None, str]]:
        return state.slots(self._engine.program, self._known, kind, field)

    def _forget_cards(self, deck: Deck) -> None:
        known, zones = self._known, self.zones.setdefault(deck.name, [])
        unseen, open_zones = [*known.pop(deck.paths["pile"], deck.whole)], []
        for copy in known.pop(deck.paths["held"], ()):
            del known[f"{deck.paths['held']}.{copy}"]
        for kind, field in deck.holders:
            for _, path in self._slots(kind, field):
                if known.get(path) and self._sight.sees(field, path):
                    open_zones.append(path)
                elif known.get(path):
                    zones.append((path, len(known[path])))
                    unseen += known.pop(path)
        numbers = {card: iter(copies) for card, copies in deck.copies.items()}
        self._cards[deck.name] = [next(numbers[card]) for card in sorted(map(card_of, unseen))]
        for path in (*open_zones, deck.paths["discards"], deck.paths["removed"]):
            if path in known:
                copies = [next(numbers[card_of(copy)]) for copy in known[path]]
                if path in open_zones:
                    _lay(deck, known, path, copies)
                else:
                    known[path] = tuple(sorted(copies, key=deck.rank.__getitem__))

    def _forget_values(self, kind: str | None, field: Field) -> None:
        if field.seen_by is None:
            return
        slots, known = list(self._slots(kind, field)), self._known
        seen = [known.get(path) for _, path in slots if self._sight.sees(field, path)]
        near = tuple(it for it in state.leaves((field.default, *seen)) if type(it) is int)
        for owner, path in slots:
            if not self._sight.sees(field, path):
                value = known.pop(path, field.default)
                size = len(value or ()) if types.is_list(field.type) else 0
                self.unseen.append(Unseen(path, field, owner, size, near))

    # Guessing

    def guess(self, generator: Random) -> Guess:
        """Evenly, whether or not the invariants allow it."""
        guess = Guess({deck: shuffled(generator, it) for deck, it in self._cards.items()}, {})
        for unseen in self.unseen:
            guess.values[unseen.path] = self.draw(unseen, guess, generator)
        return guess

    def draw(self, unseen: Unseen, guess: Guess, generator: Random) -> Value:
        """A value of its type, with as many items as it is seen to have."""
        field = unseen.field
        whole = types.present(field.type)
        if field.bounds:
            whole = bounds.range_of(self._known | guess.values, field, unseen.owner)
            return self._any(whole, unseen, generator)
        if not isinstance(whole, types.List):
            return self._any(field.type, unseen, generator)
        if field.entity and whole.item == types.abilities_of(field.entity):
            abilities = list(self._engine.candidates(self._known, whole.item) or ())
            return tuple(shuffled(generator, abilities)[: unseen.size])
        return tuple([self._any(whole.item, unseen, generator) for _ in range(unseen.size)])

    def _any(self, type: types.Type, unseen: Unseen, generator: Random) -> Value:
        inner = types.present(type)
        if (values := self._values_of(inner, unseen)) is not None:
            at = evenly(generator, max(len(values) + (inner != type), 1))
            return values[at] if at < len(values) else None
        assert isinstance(inner, types.List)
        size = evenly(generator, _INNER_ITEMS + 1)
        return tuple([self._any(inner.item, unseen, generator) for _ in range(size)])

    def _values_of(self, type: types.Type, unseen: Unseen) -> range | tuple[Value, ...] | None:
        """None for a list. A text cannot be guessed, so it is the default."""
        if isinstance(type, types.Int):
            near = [type.clamp(number) for number in unseen.near or (0,)]
            low = min(near) - _OPEN_END if type.low is None else type.low
            return range(low, 1 + (max(near) + _OPEN_END if type.high is None else type.high))
        if type == types.BOOL:
            return False, True
        if type in (types.TEXT, types.DICE):
            default = unseen.field.default
            given = () if default is NO_DEFAULT else tuple(state.leaves(default))
            return given or ("d6" if type == types.DICE else FIXED_TEXT,)
        if isinstance(type, types.List):
            return None
        return self._engine.candidates(self._known, type) or ()

    def admits(self, unseen: Unseen, value: Value) -> bool:
        """Whether that is one of the single values that it can have, or have in it."""
        item = types.element(unseen.field.type)
        if isinstance(item, types.Int):
            return type(value) is int and value in item
        if item in (types.TEXT, types.BOOL):
            return isinstance(value, str if item == types.TEXT else bool)
        return value in (self._values_of(item, unseen) or ())

    def state(self, guess: Guess) -> Cells | None:
        """None if it breaks a bound or an invariant."""
        cells, engine = self._known.copy(), self._engine
        for name, cards in guess.cards.items():
            deck, at = engine.decks[name], 0
            for path, size in self.zones[name]:
                _lay(deck, cells, path, cards[at : (at := at + size)])
            in_play = (copy for copy in cards[at:] if deck.rank[copy] < len(deck.whole))
            if (pile := tuple(sorted(in_play, key=deck.rank.__getitem__))) != deck.whole:
                cells[deck.paths["pile"]] = pile
        for unseen in self.unseen:
            value = guess.values[unseen.path]
            if not (unseen.field.per and value == unseen.field.default):
                cells[unseen.path] = value
        run = Run(cells, Chance(None), Answers())
        if self.unseen and not self._is_in_bounds(cells):
            return None
        return None if next(engine.broken(run, faults_too=True), None) else cells

    def _is_in_bounds(self, cells: Cells) -> bool:
        fields = state.all_fields(self._engine.program)
        in_force = ((kind, self._engine.selection.field(field)) for kind, field in fields)
        return all(
            cells[path] in bounds.range_of(cells, field, owner)
            for kind, field in in_force
            if field.bounds
            for owner, path in self._slots(kind, field)
            if path in cells
        )


def _lay(deck: Deck, cells: Cells, path: str, copies: list[str]) -> None:
    held = deck.paths["held"]
    cells[path] = tuple(copies)
    cells[held] = tuple(sorted((*cells.get(held, ()), *copies), key=deck.rank.__getitem__))
    for copy in copies:
        cells[f"{held}.{copy}"] = (path,)
