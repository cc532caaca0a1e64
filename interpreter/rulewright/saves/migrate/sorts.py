"""The names that a saved game has for types."""

from __future__ import annotations

from rulewright.ir import types


def sort_of(type: types.Type) -> str:
    """What the single values of a type are: `int`, `text`, `enum Stance`, `card loot`."""
    match item := types.element(type):
        case types.Int():
            return "int"
        case types.Simple():
            return item.name
    return f"{item.__class__.__name__.lower()} {types.spelling(item).split()[-1]}"
