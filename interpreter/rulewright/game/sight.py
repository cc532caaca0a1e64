"""Which parts of a state one viewer may see."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.ir import typed, types
from rulewright.runtime import state
from rulewright.runtime.secrecy import Audience, audience_at
from rulewright.state.view import flat


@dataclass(frozen=True)
class Sight:
    """`viewer` is the id of an entity or a role, or None for an onlooker."""

    viewer: str | None

    def admits(self, audience: Audience) -> bool:
        return audience is None or self.viewer in audience

    def sees(self, field: typed.Field, path: str) -> bool:
        return field.seen_by is None or self.admits(audience_at(field, path))


def size_of(field: typed.Field, value: Any) -> int | None:
    """How many items a list has, which is never a secret."""
    return len(value or ()) if types.is_list(field.type) else None


def seen_state(engine: Engine, cells: state.Cells, sight: Sight) -> dict[str, Any]:
    """As `flat`. Of a pile, and of a list that cannot be seen, there is only `path.size`."""
    program, seen = engine.program, dict[str, Any]()
    for path, value in flat(engine, cells).items():
        first, _, rest = path.partition(".")
        if first == state.TIMES_USED:
            if uses := [use for use in value if _is_open_use(engine, use)]:
                seen[path] = uses
        elif deck := engine.decks.get(first):
            if path == deck.paths["pile"]:
                seen[f"{path}.size"] = len(value)
            elif path != deck.top:
                seen[path] = value
        elif rest.startswith(f"{typed.LASTED}."):
            lists = program.entities[cells[state.kind_key(first)]].ability_lists
            if all(sight.sees(it, f"{first}.{it.name}") for it in lists):
                seen[path] = value
        elif sight.sees(field := state.field_at(program, cells, path), path):
            seen[path] = value
        elif (size := size_of(field, value)) is not None:
            seen[f"{path}.size"] = size
    return seen


def _is_open_use(engine: Engine, use: str) -> bool:
    """What a `limit` is counted for may be a secret."""
    key, *holders = use.split(".")
    lines = (line.node for line in engine.program.limits.values() if line.node.owner == key)
    return not (holders and any(id(node) in engine.selection.veils for node in lines))
