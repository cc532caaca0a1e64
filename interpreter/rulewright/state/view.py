"""The state as plain data, by path. Text is in its source wording; dormant data is left out."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from rulewright.compiler.engine import Engine
from rulewright.i18n.phrase import Joined, Shown
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.typed import LASTED, Field
from rulewright.runtime import state, uses
from rulewright.runtime.copies import holds_cards, unnumbered
from rulewright.runtime.transaction import Failed, Refused
from rulewright.state.paths import onlooker

_PLAIN = {int, bool, str, type(None)}


def plain(value: object) -> Any:
    """A value as JSON has it."""
    if isinstance(value, (tuple, list)):
        return [item if type(item) in _PLAIN else plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def shown(engine: Engine, cells: state.Cells, type: types.Type, value: Any) -> Shown:
    """A value by its labels. Ids stand in for an entity that is gone, and for a faulty
    `shown as`, which the next move to use it reports."""
    ids = state.leaves(value)
    is_entity = isinstance(types.element(type), types.Entity)
    if not is_entity or all(state.kind_of(cells, id) for id in ids):
        with suppress(Failed, Refused):
            return engine.shower(type)(onlooker(cells), value)
    return ", ".join(map(str, ids))


def subject_of(engine: Engine, cells: state.Cells, path: str, field: Field) -> Shown:
    """A path as players read it: `Ada: Trust (Bo)`."""
    first, *_ = words = path.split(".")
    subject, run = engine.selection.field(field).label, onlooker(cells)
    if field.per:
        subject = Joined((subject, " (", engine.shower(field.per)(run, words[-1]), ")"))
    if kind := state.kind_of(cells, first):
        return Joined((engine.shower(types.Entity(kind))(run, first), subject), ": ")
    return subject


_Column: TypeAlias = tuple[str, object, bool]  # a name, its default, and whether it holds cards
_Fields: TypeAlias = list[tuple[_Column, types.Type | None]]  # each with what it is kept per
_LAYOUTS: WeakKeyDictionary[Selection, list[tuple[str | None, _Fields]]] = WeakKeyDictionary()


def _layout(selection: Selection) -> list[tuple[str | None, _Fields]]:
    """The states, and the fields of each kind of entity."""

    def columns(fields: Mapping[str, Field]) -> _Fields:
        on = ((name, it) for name, it in fields.items() if selection.is_on(it.origin))
        return [((name, it.default, holds_cards(it.type)), it.per) for name, it in on]

    if selection not in _LAYOUTS:
        kinds = filter(selection.has, selection.program.entities.values())
        states = None, columns(selection.program.states)
        _LAYOUTS[selection] = [states, *((it.name, columns(it.fields)) for it in kinds)]
    return _LAYOUTS[selection]


def flat(engine: Engine, cells: state.Cells) -> dict[str, Any]:
    program, has = engine.program, engine.selection.has
    view = {}
    abilities = filter(has, program.abilities.values())
    lasting = {ability.name for ability in abilities if engine.selection.lasts(ability)}
    for kind, fields in _layout(engine.selection):
        columns = []
        for column, per in fields:
            if per is None:
                columns.append(column)
                continue
            (name, default, has_cards), keys = column, state.keys_of(program, cells, per)
            if name == LASTED:
                keys = tuple(filter(lasting.__contains__, keys))
            columns += [(f"{name}.{key}", default, has_cards) for key in keys]
        for prefix in [f"{id}." for id in cells[kind]] if kind else [""]:
            for ending, default, has_cards in columns:
                value = cells.get(path := prefix + ending, default)
                if type(value) not in _PLAIN or has_cards:
                    value = [] if value == () else plain(unnumbered(value) if has_cards else value)
                view[path] = value
    decks = [engine.decks[deck.name] for deck in filter(has, program.decks.values())]
    for deck in decks:
        for pile in ("pile", "discards"):
            view[f"{deck.name}.{pile}"] = plain(deck.shown(cells, pile))
    rarer = {}
    for deck in decks:
        rarer[deck.top] = cells.get(deck.top)
        rarer[deck.paths["removed"]] = deck.shown(cells, "removed")
    for event in filter(has, program.events.values()):
        path = uses.path_of(event.name)
        rarer[path] = cells.get(path)
    return view | {path: plain(items) for path, items in rarer.items() if items}
