"""All that a move can leave changed at the table, as quantities that two games share.

A move's `Changes` are in one form for both games: cards go without the numbers of their copies, and
an entity that it makes goes by its kind and its place among those made, as `+Clues#2`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from rulewright.compiler.engine import Engine
from rulewright.diff.dependencies import Part, as_part
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.odds.job import Kept
from rulewright.runtime import state
from rulewright.runtime.copies import holds_cards, unnumbered
from rulewright.runtime.state import ABSENT, TIMES_USED, Cells
from rulewright.state.paths import PILES

Changes: TypeAlias = frozenset[tuple[str, Any]]  # paths, each with its last value
MADE = "+"


class Quantity(NamedTuple):
    """Of a path: its `value`, the `size` of its list, or the `count` of an item in that. Of an
    entity's id: whether it is `deleted`. Of a kind: how many are `made`. Of `Kind.field`: its
    `total` in those made, or how many are made `with` an item there."""

    aspect: Literal["value", "size", "count", "deleted", "made", "total", "with"]
    path: str
    item: Any = None


def kind_made(id: object) -> str | None:
    """The kind, if this is the id of an entity that the move has made."""
    is_made = isinstance(id, str) and id.startswith(MADE)
    return str(id)[1:].partition("#")[0] if is_made else None


class Table:
    """One game's, before the move. What only the `other` game has counts as it is there."""

    def __init__(self, engine: Engine, cells: Cells) -> None:
        self.engine, self.cells, self.program = engine, cells, engine.program
        self.other = self
        self.at_first, self.field = cache(self._at_first), cache(self._field)
        self._read, self._is_usual = cache(self._readings), cache(self._usual)

    def owner(self, path: str) -> str | None:
        """The kind of the entity that a path starts with."""
        first = path.partition(".")[0]
        return kind_made(first) or state.kind_of(self.cells, first)

    def _field(self, path: str) -> Field | None:
        first, name, *_ = *path.split("."), ""
        if kind := self.owner(path):
            entity = self.program.entities.get(kind)
            found = entity.fields.get(name) if entity else None
        else:
            found = self.program.states.get(first)
        return found and self.engine.selection.field(found)

    def _at_first(self, path: str) -> Any:
        for table in (self, self.other):
            first, _, rest = path.partition(".")
            if field := table.field(path):
                return _plain(field, table.cells.get(path, field.default), {})
            if deck := table.engine.decks.get(first):
                return _pile(rest, table.cells.get(path, deck.whole if rest == "pile" else ()))
        return _users(self.cells.get(path, ()), {}) if first == TIMES_USED else None

    def _usual(self, path: str, value: Any) -> bool:
        """Whether it tells nothing of a new entity, in either game."""
        fields = filter(None, (table.field(path) for table in (self, self.other)))
        return not (type(value) is int and value) and all(it.default == value for it in fields)

    def changes(self, cells: Mapping[str, Any]) -> Changes:
        """From the cells that a move has changed, with ABSENT for those that it has removed."""
        names: dict[str, str] = {}
        for kind in self.program.entities.keys() & cells.keys():
            made = (id for id in cells[kind] if not state.kind_of(self.cells, id))
            names |= {id: f"{MADE}{kind}#{at}" for at, id in enumerate(made, 1)}
        found: list[tuple[str, Any]] = [(state.kind_key(id), True) for id in names.values()]
        for path, value in cells.items():
            first, dot, rest = path.partition(".")
            if dot and cells.get(state.kind_key(first)) is ABSENT:
                found += [] if rest or not self.owner(path) else [(path, False)]
                continue
            if names and dot:
                head, _, key = path.rpartition(".")
                path = (
                    f"{head}.{names[key]}" if key in names and self._is_keyed(head, names) else path
                )
                path = names.get(first, first) + path[len(first) :]
            if field := self.field(path):
                value = _plain(field, field.default if value is ABSENT else value, names)
            elif (deck := self.engine.decks.get(first)) and rest in PILES:
                value = _pile(rest, (deck.whole * (rest == "pile")) if value is ABSENT else value)
            elif first == TIMES_USED:
                value = _users(() if value is ABSENT else value, names)
            else:  # it follows from the rest
                continue
            if not (
                self._is_usual(path, value) if first in names else value == self.at_first(path)
            ):
                found.append((path, value))
        return frozenset(found)

    def _is_keyed(self, path: str, names: Mapping[str, str]) -> bool:
        first, dot, rest = path.partition(".")
        field = self.field(names.get(first, first) + dot + rest)
        return bool(field and isinstance(field.per, types.Entity))

    def quantities(self, changes: Changes) -> dict[Quantity, Any]:
        """Those that these changes may have moved from their `first` values."""
        found: dict[Quantity, Any] = {}
        for path, value in changes:
            for quantity, reading in self._read(path, value):
                is_summed = quantity.aspect in ("made", "total", "with")
                found[quantity] = found.get(quantity, 0) + reading if is_summed else reading
        return found

    def _readings(self, path: str, value: Any) -> list[tuple[Quantity, Any]]:
        first, dot, rest = path.partition(".")
        kind, field = kind_made(first), self.field(path)
        if dot and not rest:
            return [(Quantity("made", kind), 1) if kind else (Quantity("deleted", first), True)]
        if kind and field:
            name, items = f"{kind}.{field.name}", _items(field, value)
            found = [(Quantity("with", name, item), count) for item, count in items.items()]
            return [(Quantity("total", name), value)] * (type(value) is int) + found
        if field and not types.is_list(field.type):
            return [(Quantity("value", path), _alike(field, value))]
        now, then = _items(field, value), _items(field, self.at_first(path))
        moved = [it for it in now | then if now[it] != then[it]] if first != TIMES_USED else []
        found = [(Quantity("count", path, item), now[item]) for item in moved]
        return [(Quantity("size", path), len(value or ())), *found]

    def first(self, quantity: Quantity) -> Any:
        aspect, path, item = quantity
        field = self.field(path) or self.other.field(path)
        if aspect == "value":
            return self.at_first(path)
        if aspect == "size":
            return len(self.at_first(path) or ())
        if aspect == "count":
            return _items(field, self.at_first(path))[item]
        return False if aspect == "deleted" else 0

    def part(self, path: str) -> Part:
        """The field, the kind of entity or the deck that a changed path belongs to."""
        table = self if self.field(path) or self.owner(path) else self.other
        first, kind, field = path.partition(".")[0], table.owner(path), table.field(path)
        if field and not kind_made(first):
            return as_part(field)
        return ("members", kind) if kind else ("deck" if first != TIMES_USED else "uses", first)

    def part_of(self, quantity: Quantity) -> Part:
        is_made = quantity.aspect in ("made", "total", "with")
        return self.part(MADE * is_made + quantity.path)

    def kept(self, part: Part | None) -> Kept:
        """For exact odds of one part of the table, or of all of it."""
        every = self.program.all_fields()
        fields = [it for it in every if part in (None, ("members", it.entity), as_part(it))]
        if part is None:
            return Kept(fields, self.engine.decks, self.changes)
        held = (types.element(field.type) for field in fields)
        named = (*held, *(field.per for field in fields))
        decks = [it.name for it in named if isinstance(it, types.Card | types.Spot)]

        def read(cells: Mapping[str, Any]) -> Changes:
            changes = self.changes(cells)
            gone = (it for it in changes if it[0].endswith(".") and not it[1])
            return frozenset([*gone, *(it for it in changes if self.part(it[0]) == part)])

        return Kept(fields, [*decks, *[part[1]] * (part[0] == "deck")], read)


def _holds_entities(field: Field | None) -> bool:
    return bool(field and isinstance(types.element(field.type), types.Entity))


def _plain(field: Field, value: Any, names: Mapping[str, str]) -> Any:
    if holds_cards(field.type):
        return unnumbered(value)
    if names and _holds_entities(field):
        return state.mapped(value, lambda id: names.get(id, id))
    return tuple(value) if isinstance(value, range) else value


def _pile(which: str, cards: Sequence[str]) -> tuple[str, ...]:
    return tuple(unnumbered(cards) if which == "top" else sorted(unnumbered(cards)))


def _users(uses: Sequence[str], names: Mapping[str, str]) -> tuple[str, ...]:
    """Who has passed a `limit`. A limit itself goes by its place, which differs between games."""
    holders = (use.split(".")[1:] for use in uses)
    return tuple(sorted(".".join(names.get(id, id) for id in ids) for ids in holders))


def _alike(field: Field | None, item: Any) -> Any:
    """All the new entities of a kind count as one item."""
    return item.partition("#")[0] if _holds_entities(field) and kind_made(item) else item


def _items(field: Field | None, value: Any) -> Counter[Any]:
    return Counter([_alike(field, item) for item in state.leaves(value)])
