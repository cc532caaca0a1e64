"""Who holds an ability, and for how long."""

from __future__ import annotations

from rulewright.ir import program as p
from rulewright.ir.selection import Selection
from rulewright.ir.typed import LASTED
from rulewright.runtime.state import Cells


def count_path(holder: str, ability: str) -> str:
    """Where the events are counted that it has lasted."""
    return f"{holder}.{LASTED}.{ability}"


def holders(selection: Selection, cells: Cells, ability: p.Ability) -> list[str]:
    """Those for whom it is on, oldest first."""
    entity = selection.program.entities[ability.entity]
    lists = [it.name for it in entity.ability_lists if selection.is_on(it.origin)]
    ids = cells[entity.name] if selection.has(ability) else ()
    return [id for id in ids if any(ability.name in cells[f"{id}.{name}"] for name in lists)]


def granting(selection: Selection, move: p.Routine) -> p.Ability | None:
    """The ability that a move is written in."""
    held = selection.top(move.versions).holders
    return selection.program.abilities[held.ability] if held else None


def events_left(selection: Selection, cells: Cells, holder: str, ability: p.Ability) -> int | None:
    """One that has outlasted a shortened `lasts` ends with the next event."""
    lasts = selection.lasts(ability)
    passed: int = cells.get(count_path(holder, ability.name), 0)
    return max(lasts[0] - passed, 1) if lasts else None
