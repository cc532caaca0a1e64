"""What a rule computes with."""

from __future__ import annotations

from typing import TypeAlias

# A number or a `bool`; a text, or the id of an enum value, entity, card, role, move or outcome;
# `none`; or a list. Only its type tells which, so values are plain and quick to compare.
Value: TypeAlias = "int | str | tuple[Value, ...] | None"
Items: TypeAlias = "tuple[Value, ...]"
