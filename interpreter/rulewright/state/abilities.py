"""Who holds an ability, and for how long."""

from __future__ import annotations

from collections.abc import Container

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


def settle(program: p.Program, cells: Cells, before: Cells, given: Container[str]) -> None:
    """After lists have been set by hand: an ability is in a list once, and one that has come or
    gone starts its count again, unless that is `given` too."""
    for entity in program.entities.values():
        for held in entity.ability_lists:
            for id in cells[entity.name]:
                path = f"{id}.{held.name}"
                now = cells[path] = tuple(dict.fromkeys(cells[path]))
                for ability in set(now).symmetric_difference(before.get(path, ())):
                    if (count := count_path(id, ability)) not in given:
                        cells.pop(count, None)


def events_left(selection: Selection, cells: Cells, holder: str, ability: p.Ability) -> int | None:
    """One that has outlasted a shortened `lasts` ends with the next event."""
    lasts = selection.lasts(ability)
    passed: int = cells.get(count_path(holder, ability.name), 0)
    return max(lasts[0] - passed, 1) if lasts else None
