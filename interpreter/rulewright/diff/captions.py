"""What a quantity is called: an id for programs, and words for an author."""

from __future__ import annotations

from typing import Any

from rulewright.diff.quantities import MADE, Quantity, Table, kind_made
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import types
from rulewright.ir.layouts import SEPARATOR
from rulewright.ir.typed import LASTED, Field
from rulewright.odds.legend import keys_of
from rulewright.runtime.questions import FIXED_TEXT
from rulewright.runtime.state import TIMES_USED, kind_of
from rulewright.state.paths import onlooker

_PILES = {
    "pile": tr("pile"),
    "discards": tr("discards"),
    "removed": tr("out of the game"),
    "top": tr("on top of the pile"),
}


def id_of(quantity: Quantity) -> str:
    aspect, path, item = quantity
    return {
        "value": path,
        "size": f"{path}.size",
        "count": f"{path}[{key_of(item)}]",
        "deleted": f"deleted {path}",
        "made": f"new {path}",
        "total": f"new {path}",
        "with": f"new {path}={key_of(item)}",
    }[aspect]


def key_of(value: Any) -> str:
    return keys_of([value])[value]


class Captions:
    """In the words of the game with the homebrew, or else of the one that has the thing."""

    def __init__(self, table: Table) -> None:
        self._tables = table, table.other

    def field(self, quantity: Quantity) -> Field | None:
        path = MADE * (quantity.aspect in ("made", "total", "with")) + quantity.path
        return next(filter(None, (table.field(path) for table in self._tables)), None)

    def is_bookkeeping(self, quantity: Quantity) -> bool:
        field, (sort, name) = self.field(quantity), self._tables[0].part_of(quantity)
        kind = name if sort == "members" else field and field.entity
        entity = self._tables[0].program.entities.get(kind or "")
        return bool((field and field.hidden) or (entity and entity.hidden))

    def is_minor(self, quantity: Quantity) -> bool:
        """Of what is made: a link to something else that is new, a text that nobody typed, or a
        total of what only some have."""
        aspect, _, item = quantity
        if not (field := self.field(quantity)) or aspect not in ("total", "with"):
            return False
        if aspect == "total":
            return isinstance(field.type, types.Optional)
        return item == FIXED_TEXT or bool(kind_made(item))

    def of(self, quantity: Quantity) -> Shown:
        aspect, path, _ = quantity
        if aspect == "deleted":
            return tr("{name} is deleted", name=self._entity(path))
        if aspect == "total" and (field := self.field(quantity)):
            return tr("total {field} of {new}", field=field.label, new=self._made(path))
        what = self._what(quantity)
        return what if aspect in ("value", "count") else tr("{what}, how many", what=what)

    def having(self, quantity: Quantity, value: Any) -> Shown:
        """That it ends with this value."""
        if quantity.aspect in ("value", "total"):
            what, shown = self.of(quantity), self.item(quantity, value)
            if value is True:
                return what
            shown = value if type(value) is int else shown
            return tr("{what} is {value}", what=what, value=shown)
        what = self._what(quantity)
        if value == 0:
            return tr("{what}: none at all", what=what)
        return tr("{what}: exactly {count}", what=what, count=value)

    def of_all(self, quantity: Quantity) -> Shown:
        """The number of entities for which this field is true, if it is an entity's."""
        field = self.field(quantity)
        entity = field and self._tables[0].program.entities.get(field.entity or "")
        if not (field and entity and not field.per):
            return ""
        return tr("{what}, how many", what=Joined((entity.label, field.label), ": "))

    def _made(self, path: str) -> Shown:
        return self._entity(MADE + path.partition(".")[0])

    def _what(self, quantity: Quantity) -> Shown:
        aspect, path, item = quantity
        if aspect == "with" and (field := self.field(quantity)):
            made, value = self._made(path), self.item(quantity, item)
            return tr("{new} ({field}: {value})", new=made, field=field.label, value=value)
        if aspect in ("made", "total", "with"):
            return self._made(path)
        place = self._place(path)
        return Joined((place, self.item(quantity, item)), ": ") if aspect == "count" else place

    def item(self, quantity: Quantity, value: Any) -> Shown:
        field = self.field(quantity)
        held = types.element(field.type) if field else types.Card(quantity.path.partition(".")[0])
        return self._shown(held, value)

    def _place(self, path: str) -> Shown:
        first, *rest = path.split(".")
        for table in self._tables:
            program = table.program
            if field := table.field(path):
                owner = [self._entity(first)] if table.owner(path) else []
                label = tr("how long it has lasted") if field.name == LASTED else field.label
                key = [self._shown(field.per, rest[-1])] if field.per else []
                return Joined((*owner, label, *key), ": ")
            if first in program.decks:
                return Joined((program.decks[first].label, _PILES[rest[0]]), ": ")
            if first == TIMES_USED and rest[0] in program.events:
                return tr("uses until {event}", event=program.events[rest[0]].label)
        return path

    def _entity(self, id: str) -> Shown:
        for table in self._tables:
            if entity := table.program.entities.get(kind_made(id) or ""):
                return tr("new {kind}", kind=entity.label)
            if kind := kind_of(table.cells, id):
                run = onlooker(table.cells)
                run.showing = True  # it goes by its name, since the move may change the rest
                return table.engine.shower(types.Entity(kind))(run, id)
        return id

    def _shown(self, type: types.Type, value: Any) -> Shown:
        if value is None or isinstance(type, types.Entity):
            return value and self._entity(value)
        for table in self._tables:
            if _knows(table, type, value):
                return table.engine.shower(type)(onlooker(table.cells), value)
        return str(value)


def _knows(table: Table, type: types.Type, value: Any) -> bool:
    program = table.program
    if isinstance(type, types.Card | types.Spot):
        deck = program.decks.get(type.name)
        return bool(deck and value.partition(SEPARATOR)[0] in deck.cards)
    if isinstance(type, types.Enum):
        return type.name in program.enums and value in program.enums[type.name].members
    return type != types.MOVE or value in program.routines
