"""What the checker knows as it passes one place in a file, kept for an editor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ir import typed
from rulewright.ir.program import Declared, Exported, Routine, Slot, Version
from rulewright.ir.typed import Origin
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast


@dataclass(frozen=True)
class Seen:
    """A name in a body, and what surrounds it."""

    name: ast.Name
    origin: Origin
    within: Declared | None  # the routine or the action
    version: Version | None
    variables: dict[str, Exported]
    wanted: Type  # what the place asks for
    value: typed.Expr | None  # what a bare name was read as
    owner: typed.Expr | None  # what stands before the dot


@dataclass
class Lookout:
    """The rest stays empty unless the checker meets a name at `offset` in `file`.

    With no offset, it is the whole file's mistakes that are wanted.
    """

    file: str
    offset: int | None
    seen: Seen | None = None
    slots: Sequence[Slot] = ()  # the parameters that an argument here could name

    def holds(self, span: Span) -> bool:
        at = self.offset
        return at is not None and span.start <= at <= span.end and span.source.name == self.file

    def is_inside(self, routine: Routine) -> bool:
        places = (part.node.extent for part in routine.parts)
        return any(map(self.is_near if self.offset is None else self.holds, places))

    def is_near(self, span: Span) -> bool:
        return span.source.name == self.file

    def see_arguments(self, arguments: Sequence[ast.Argument], slots: Sequence[Slot]) -> None:
        for at, argument in enumerate(arguments):
            word = argument.name or argument.value
            if isinstance(word, ast.Name) and word.id != ast.BROKEN and self.holds(word.span):
                others = (*arguments[:at], *arguments[at + 1 :])
                named = {other.name.id for other in others if other.name}
                in_order = sum(other.name is None for other in arguments[:at])
                self.slots = [slot for slot in slots[in_order:] if slot.name not in named]
