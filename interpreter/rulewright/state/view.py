"""The state as plain data, by path. Text is in its source wording; dormant data is left out."""

from __future__ import annotations

from itertools import product
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.runtime import state, uses
from rulewright.runtime.copies import holds_cards, unnumbered


def plain(value: object) -> Any:
    """A value as JSON has it."""
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def flat(engine: Engine, cells: state.Cells) -> dict[str, Any]:
    program, has = engine.program, engine.selection.has
    view = {}
    holders = [([""], program.states)]
    for entity in filter(has, program.entities.values()):
        holders.append(([f"{id}." for id in cells[entity.name]], entity.fields))
    for prefixes, fields in holders:
        columns = []
        for name, field in fields.items():
            if engine.selection.is_on(field.origin):
                keys = state.keys_of(program, cells, field.per) if field.per else ()
                endings = [f"{name}.{key}" for key in keys] if field.per else [name]
                columns += [(ending, field.default, holds_cards(field.type)) for ending in endings]
        for prefix, (ending, default, has_cards) in product(prefixes, columns):
            value = cells.get(path := prefix + ending, default)
            view[path] = plain(unnumbered(value) if has_cards else value)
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
