"""What the checker knows as it passes one place in a file, kept for an editor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rulewright.ir import typed, types
from rulewright.ir.program import Routine, Slot
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast

if TYPE_CHECKING:
    from rulewright.check.scope import Scope, Variable


@dataclass
class Lookout:
    """The rest stays empty unless the checker meets a name at `offset` in `file`."""

    file: str
    offset: int
    name: ast.Name | None = None
    scope: Scope | None = None
    variables: dict[str, Variable] = field(default_factory=dict)
    wanted: Type = types.NOTHING  # what the place asks for
    value: typed.Expr | None = None  # what a bare name was read as
    owner: typed.Expr | None = None  # what stands before the dot
    slots: Sequence[Slot] = ()  # the parameters that an argument here could name

    def holds(self, span: Span) -> bool:
        return span.start <= self.offset <= span.end and span.source.name == self.file

    def is_inside(self, routine: Routine) -> bool:
        return any(self.holds(part.node.extent) for part in routine.parts)

    def see(
        self,
        scope: Scope,
        name: ast.Name,
        *,
        wanted: Type | None = None,
        value: typed.Expr | None = None,
        owner: typed.Expr | None = None,
    ) -> None:
        if self.name is None and self.holds(name.span) and name.id != ast.BROKEN:
            self.name, self.scope, self.value, self.owner = name, scope, value, owner
            self.wanted = types.element(wanted or types.NOTHING)
            self.variables = {n: replace(v) for block in scope.blocks for n, v in block.items()}

    def see_arguments(self, arguments: Sequence[ast.Argument], slots: Sequence[Slot]) -> None:
        for at, argument in enumerate(arguments):
            word = argument.name or argument.value
            if isinstance(word, ast.Name) and word.id != ast.BROKEN and self.holds(word.span):
                others = (*arguments[:at], *arguments[at + 1 :])
                named = {other.name.id for other in others if other.name}
                in_order = sum(other.name is None for other in arguments[:at])
                self.slots = [slot for slot in slots[in_order:] if slot.name not in named]
