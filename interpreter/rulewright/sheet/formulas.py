"""Words for a value, and the brackets that they need inside other words."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

UNKNOWN: Any = ...


class Binding(IntEnum):
    """How firmly words hold together. A phrase is loosest: each language orders it its own way."""

    PHRASE = 0
    SUM = 1
    PRODUCT = 2
    ATOM = 3


@dataclass(frozen=True)
class Known:
    """What can be said of a value.

    `is_choice` marks what was picked last. `alias` tells an entity from others of its kind, where
    it has no words of its own.
    """

    words: str | None = None
    value: Any = UNKNOWN
    binding: Binding = Binding.ATOM
    is_choice: bool = False
    alias: str | None = None

    def within(self, least: Binding = Binding.ATOM, *, leads: bool = False) -> str | None:
        """The words as a part of others. Only a part that `leads` may start with a bare minus."""
        if not self.words:
            return None
        loose = self.binding < least or (self.words.startswith("−") and not leads)
        return f"({self.words})" if loose else self.words


Names = dict[str, Known]
