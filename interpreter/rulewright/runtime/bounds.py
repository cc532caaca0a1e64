"""Bounds and defaults that name another field or a state, as in `hp: 0..most = most`.

Every `field` here is the version that is in force.
"""

from __future__ import annotations

from typing import cast

from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.runtime.state import Cells


def path_of(field: Field, owner: str | None) -> str:
    """Where the state is, or the field of that entity."""
    return f"{owner}.{field.name}" if field.entity else field.name


def narrowed(type: types.Type, low: int | None, high: int | None) -> types.Int:
    """The range between the values of its bounds. If they cross, the lower one holds."""
    assert isinstance(type, types.Int)
    low = type.low if low is None else low
    high = type.high if high is None else high
    return types.Int(low, high if low is None or high is None else max(low, high))


def range_of(cells: Cells, field: Field, owner: str | None) -> types.Int:
    """The range of a number now. A bound that has no value yet does not narrow it."""
    ends = field.low_by, field.high_by
    low, high = (cells.get(path_of(end, owner)) if end else None for end in ends)
    return narrowed(field.type, low, high)


def clamped(cells: Cells, field: Field, owner: str | None, value: Value) -> Value:
    is_number = isinstance(field.type, types.Int) and isinstance(value, int)
    return range_of(cells, field, owner).clamp(cast(int, value)) if is_number else value


def first_value(cells: Cells, field: Field, owner: str | None) -> Value:
    """The default, for an entity whose earlier fields have their values."""
    source = field.default_by
    value = cells.get(path_of(source, owner), field.default) if source else field.default
    return clamped(cells, field, owner, value)
