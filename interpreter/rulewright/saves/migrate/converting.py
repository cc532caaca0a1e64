"""One saved value under today's declarations: its new names, its place, and what of it fits."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.layouts import SEPARATOR
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Field
from rulewright.runtime import bounds, state
from rulewright.saves.migrate.description import Datum, Limit, sort_of
from rulewright.state.paths import ids_in
from rulewright.syntax import dice

MISFIT: Any = ...
_ABILITY = re.compile(r"(?<=^ability[ -])\S+")  # in the description of a limit that is in one
_WRITTEN = {"text", "dice"}  # either sort may become the other


class Renamer:
    """Follows the pack's `was` clauses. `used` has each old name met, with its new one."""

    def __init__(self, program: p.Program, cells: state.Cells) -> None:
        self._entities = {path[:-1] for path in cells if path.endswith(".")}
        self._program, self._renames = program, program.renames
        self.used: dict[tuple[str, str], str] = {}

    def name(self, scope: str, old: str) -> str:
        if (scope, old) in self._renames:
            self.used[scope, old] = self._renames[scope, old]
        return self._renames.get((scope, old), old)

    def sort(self, sort: str) -> str:
        word, _, name = sort.partition(" ")
        what, of, entity = name.partition(" of ")
        if of:  # its presets or its abilities
            return f"{word} {what}{of}{self.name('entity', entity)}"
        scope = "deck" if word in ("card", "spot") else word
        return f"{word} {self.name(scope, name)}" if name else sort

    def value(self, sort: str, value: Any) -> Any:
        """`sort` has its new name already."""
        if isinstance(value, tuple):
            return tuple(self.value(sort, item) for item in value)
        word, _, name = sort.partition(" ")
        if isinstance(value, str) and word == "spot":
            tile, _, spot = value.rpartition(SEPARATOR)
            return self.name(f"card {name}", tile) + SEPARATOR + spot
        return self.name(sort, value) if value is not None and word in ("enum", "card") else value

    def use(self, use: str) -> str:
        """A pass through a `limit` may name the card that has it, and who it is counted for."""
        program = self._program
        owner, *holders = use.split(".")
        rule, dash, number = owner.partition("-")
        for deck in program.decks if rule not in program.routines else ():
            rule = self.name(f"cards {deck}", rule)
        return ".".join((rule + dash + number, *map(self._holder, holders)))

    def _holder(self, id: str) -> str:
        program = self._program
        members = {f"enum {name}": set(enum.members) for name, enum in program.enums.items()}
        members |= {f"card {name}": set(deck.cards) for name, deck in program.decks.items()}
        if any(id in ids for ids in (self._entities, *members.values())):
            return id
        return next((self.name(at, id) for at in members if (at, id) in self._renames), id)

    def limit(self, old: Limit) -> Limit:
        rule, within = (_ABILITY.sub(self._ability, it) for it in (self.use(old.rule), old.within))
        holder = ", ".join(map(self.sort, old.sorts))
        return old._replace(key=self.use(old.key), rule=rule, within=within, holder=holder)

    def _ability(self, old: re.Match[str]) -> str:
        scopes = (f"enum {types.abilities_of(kind).name}" for kind in self._program.entities)
        return next(
            (self.name(at, old[0]) for at in scopes if (at, old[0]) in self._renames), old[0]
        )

    def datum(self, old: Datum) -> Datum:
        if not self._renames:
            return old
        if old.what == "uses":
            return old._replace(value=tuple(self.use(use) for use in old.value))
        home = self.name("deck" if old.what == "pile" else "entity", old.home)
        name = old.name
        if old.what == "field":
            name = self.name(f"entity {home}" if home else "state", name)
        per, holds = self.sort(old.per), self.sort(old.holds)
        new = old._replace(home=home, name=name, per=per, holds=holds)
        stand_in = self.value(holds, old.stand_in) if isinstance(old.value, tuple) else old.stand_in
        key, value = self.value(per, old.key), self.value(holds, old.value)
        return new._replace(key=key, value=value, stand_in=stand_in)


def with_ids(datum: Datum, ids: Mapping[str, str]) -> Datum:
    """The same value, once some entities have been given other ids."""

    def changed(value: Any) -> Any:
        return state.mapped(value, lambda id: ids.get(id, id))

    if not ids:
        return datum
    if datum.what == "uses":
        uses = (use.split(".") for use in datum.value)
        return datum._replace(
            value=tuple(".".join((key, *map(changed, who))) for key, *who in uses)
        )
    return datum._replace(
        owner=changed(datum.owner),
        key=changed(datum.key) if datum.per.startswith("entity ") else datum.key,
        value=changed(datum.value) if datum.holds.startswith("entity ") else datum.value,
    )


class Converter:
    """`cells` must have its rosters and kinds before anything is asked, and the values that a
    field's bounds name before anything is asked of that field."""

    def __init__(self, selection: Selection, cells: state.Cells) -> None:
        self.selection = selection
        self.program = program = selection.program
        self.cells = cells
        self.members = cache(lambda type: dict.fromkeys(ids_in(program, cells, type)))

    def field(self, datum: Datum) -> Field | None:
        """As it is in force."""
        entity = self.program.entities.get(datum.home)
        fields = entity.fields if entity else {} if datum.home else self.program.states
        declared = fields.get(datum.name) if datum.what == "field" else None
        return declared and self.selection.field(declared)

    def type_of(self, field: Field, owner: str | None) -> types.Type:
        return bounds.range_of(self.cells, field, owner) if field.bounds else field.type

    def type_at(self, datum: Datum) -> types.Type | None:
        """The type of the value's place, or None if it has no place now."""
        if datum.what == "pile":
            return types.List(types.Card(datum.home)) if datum.home in self.program.decks else None
        if datum.what == "uses":
            return types.List(types.TEXT) if datum.name in self.program.events else None
        field = self.field(datum)
        if field is None or datum.per != (sort_of(field.per) if field.per else ""):
            return None
        if datum.owner and state.kind_of(self.cells, datum.owner) != datum.home:
            return None
        if field.per and datum.key not in self.members(field.per):
            return None
        return self.type_of(field, datum.owner)

    def fitted(self, datum: Datum) -> Any:
        """The nearest value that its place can hold, or MISFIT."""
        type = self.type_at(datum)
        if type is None:
            return MISFIT
        sorts = {sort_of(type), datum.holds}
        if len(sorts) > 1 and sorts != _WRITTEN and list(state.leaves(datum.value)):
            return MISFIT
        return self.convert(datum.value, type, datum.lost)

    def convert(self, value: Any, type: types.Type, lost: Collection[str] = ()) -> Any:
        if isinstance(type, types.Optional):
            return None if value is None else self.convert(value, type.inner, lost)
        if value is None or isinstance(value, tuple) != isinstance(type, types.List):
            return MISFIT
        if isinstance(type, types.List):
            items = (self.convert(item, type.item, lost) for item in value)
            return tuple(item for item in items if item is not MISFIT)
        if isinstance(type, types.Int):
            return type.clamp(value)
        if type in (types.BOOL, types.TEXT):
            return value
        if type == types.DICE:
            return str(value) if _is_a_formula(value) else MISFIT
        return value if value in self.members(type) and value not in lost else MISFIT

    def blank(self, type: types.Type) -> Any:
        """The emptiest value of a type. An entity, a card or a spot is not guessed at."""
        if isinstance(type, types.Int):
            return type.clamp(0)
        if isinstance(type, types.Enum):
            return next(iter(self.members(type)), MISFIT)
        blanks: dict[types.Type, Any] = {types.BOOL: False, types.TEXT: "", types.DICE: "0"}
        return blanks.get(type, MISFIT)


def _is_a_formula(text: str) -> bool:
    try:
        dice.value(text)
    except dice.NotationError:
        return False
    return True
