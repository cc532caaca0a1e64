"""A game's state: one flat dictionary from paths to immutable values.

    torches            a state
    ada.wounds         a field of an entity
    ada.help.bo        a value kept per something; absent while it has its default
    Hero               the ids of a kind of entity, oldest first
    ada.               the kind of an entity
    finds.discards     where a deck's cards are: see `decks`
    times-used.dusk    each pass through a `limit` since that event

Equal states are equal dictionaries, so they can be compared, merged and stored row by row.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from rulewright.ir import types
from rulewright.ir.program import Entity, Program
from rulewright.ir.selection import Selection
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.ir.value import Value

T = TypeVar("T")

# A `Value`, or a list that is being edited. Only the declaration behind its path tells its type.
Cells: TypeAlias = dict[str, Any]
ABSENT: Any = ...
TIMES_USED = "times-used"


def kind_key(id: str) -> str:
    return id + "."


def kind_of(cells: Cells, id: str) -> str | None:
    kind: str | None = cells.get(kind_key(id))
    return kind


def initial_cells(selection: Selection) -> Cells:
    cells: Cells = dict.fromkeys(selection.program.entities, ())
    return cells | _defaults(selection, "", selection.program.states)


def entity_cells(selection: Selection, entity: Entity, id: str) -> Cells:
    return {kind_key(id): entity.name} | _defaults(selection, id + ".", entity.fields)


def _defaults(selection: Selection, prefix: str, fields: dict[str, Field]) -> Cells:
    return {
        prefix + field.name: field.default
        for field in map(selection.field, fields.values())
        if field.default is not NO_DEFAULT and not field.per
    }


def fresh_id(program: Program, cells: Cells, kind: str, at_least: int = 0) -> str:
    number = max(len(cells[kind]) + 1, at_least)
    while kind_key(id := f"{kind.lower()}_{number}") in cells or id in program.values:
        number += 1
    return id


def field_at(program: Program, cells: Cells, path: str) -> Field:
    first, *rest = path.split(".")
    kind = kind_of(cells, first)
    return program.entities[kind].fields[rest[0]] if kind else program.states[first]


def keys_of(program: Program, cells: Cells, per: types.Type) -> tuple[str, ...]:
    """Everything that a value can be kept per."""
    if isinstance(per, types.Enum):
        return tuple(program.enums[per.name].members)
    if isinstance(per, types.Card):
        return tuple(program.decks[per.name].cards)
    assert isinstance(per, types.Entity)
    return tuple(cells[per.name])


def all_fields(program: Program) -> Iterator[tuple[str | None, Field]]:
    """Every state, and every field with the kind of entity that has it."""
    return ((field.entity, field) for field in program.all_fields())


def paths_of(program: Program, cells: Cells, owner: str | None, field: Field) -> list[str]:
    """Where one entity, or the game, has or may have a value of a field."""
    path = f"{owner}.{field.name}" if owner else field.name
    return [f"{path}.{key}" for key in keys_of(program, cells, field.per)] if field.per else [path]


def slots(
    program: Program, cells: Cells, kind: str | None, field: Field
) -> Iterator[tuple[str | None, str]]:
    """The paths at which a field has, or may have, a value; each with the entity that holds it."""
    for owner in cells[kind] if kind else (None,):
        yield from ((owner, path) for path in paths_of(program, cells, owner, field))


def leaves(value: Any) -> Sequence[Any]:
    """The single values inside a value, however many lists deep."""
    if type(value) is not tuple and type(value) is not list:
        return () if value is None else (value,)
    for item in value:
        if item is None or type(item) is tuple:
            return [leaf for item in value for leaf in leaves(item)]
    return value


def mapped(value: Value, change: Callable[[Any], Value]) -> Value:
    """A value with each of its single values changed."""
    if isinstance(value, tuple):
        return tuple([mapped(item, change) for item in value])
    return None if value is None else change(value)


def pruned(value: Value | list[Value], gone: Collection[str]) -> Value:
    """A list without these ids, however many lists deep; or `none` in place of one of them."""
    if not isinstance(value, tuple | list):
        return None if value in gone else value
    kept = (item for item in value if item not in gone)
    return tuple([pruned(item, gone) if isinstance(item, tuple) else item for item in kept])


def without(items: Iterable[T], taken: Iterable[T]) -> tuple[T, ...]:
    """`items` less one of each item of `taken`."""
    owed: dict[T, int] = {}
    for item in taken:
        owed[item] = owed.get(item, 0) + 1
    kept = []
    for item in items:
        if owed.get(item):
            owed[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def traces(program: Program, cells: Cells, ids: list[str]) -> list[str]:
    """The paths that belong to entities which have left their rosters, or are kept per them."""
    kinds = {id: cells[kind_key(id)] for id in ids}
    keyed = {(kind, field.name): field.per for kind, field in all_fields(program) if field.per}

    def is_a_trace(path: str) -> bool:
        *before, last = path.split(".")
        if not before or before[0] in kinds:
            return bool(before)
        if last not in kinds:
            return False
        holder = kind_of(cells, before[0]) if len(before) > 1 else None
        return keyed.get((holder, before[-1])) == types.Entity(kinds[last])

    return list(filter(is_a_trace, cells))
