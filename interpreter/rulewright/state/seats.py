"""Filling the seats of a game that has not started."""

from __future__ import annotations

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, listed, wrong_input
from rulewright.i18n.phrase import Text, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT
from rulewright.runtime import bounds, entities, state, turns
from rulewright.runtime.transaction import Failed
from rulewright.state.paths import onlooker


def seat(engine: Engine, cells: state.Cells, players: int | None = None) -> None:
    """Make the missing ones from the defaults, or send the last ones away. With no number, all
    who are there stay. Raises InputError."""
    program, seats = engine.program, engine.program.course.seats
    if seats is None:
        if players is not None:
            raise wrong_input(
                "bad-value", tr("this game has no players"), tr("leave the number of players out")
            )
        return
    seated, active = cells[seats.entity], program.course.states["active"].name
    count = max(len(seated), seats.fewest) if players is None else players
    if turns.read(program, cells, "started"):
        if players not in (None, len(seated)):
            problem = tr("this game has begun with {count} players", count=len(seated))
            raise wrong_input("bad-value", problem, tr("leave the number of players out"))
    elif not seats.fewest <= count <= seats.most:
        written = str(seats.most) if seats.fewest == seats.most else f"{seats.fewest}..{seats.most}"
        problem = tr("this game is for {range} players, not {count}", range=written, count=count)
        raise wrong_input(
            "out-of-range", problem, tr("give a number of players in that range"), seats.span
        )
    else:
        for number in range(len(seated), count):
            _add(engine, cells, program.entities[seats.entity], number + 1)
        cells[active] = cells[active] if cells[active] in seated[:count] else None
        try:
            entities.remove_now(engine, onlooker(cells), list(seated[count:]))
        except Failed as fault:
            raise InputError(fault.diagnostic) from None
    if cells[active] is None and cells[seats.entity]:
        cells[active] = cells[seats.entity][0]


def _add(engine: Engine, cells: state.Cells, entity: p.Entity, number: int) -> None:
    selection, id = engine.selection, state.fresh_id(engine.program, cells, entity.name)
    own = state.entity_cells(selection, entity, id)
    if (
        (name := entity.fields.get("name"))
        and name.default is NO_DEFAULT
        and name.type == types.TEXT
    ):
        words = tr("{kind} {number}", kind=entity.label, number=number)
        own[f"{id}.name"] = Text(SOURCE.say(words), words)
    if missing := [
        it.name for it in entity.fields.values() if not it.per and f"{id}.{it.name}" not in own
    ]:
        problem = tr("`{id}` needs {names}", id=id, names=listed(missing))
        repair = tr("give the field a default, or write each player out in start.yaml")
        raise wrong_input("missing-field", problem, repair, entity.fields[missing[0]].span)
    cells |= own
    cells[entity.name] += (id,)
    for field in map(selection.field, selection.linked):
        if field.entity == entity.name and not field.per:
            cells[f"{id}.{field.name}"] = bounds.first_value(cells, field, id)
