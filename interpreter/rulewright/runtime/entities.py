"""Making and deleting entities.

A deleted entity leaves every list and `optional` field at once, and whatever cannot be without
it is deleted too. Its own fields stay readable until the move ends, so that a rule can still
say what is gone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulewright import limits
from rulewright.analysis import code, types
from rulewright.i18n.phrase import Joined, tr
from rulewright.runtime import places, state
from rulewright.runtime.events import Change, Told
from rulewright.runtime.run import Closure, Failed, Frame, Run, too_large
from rulewright.runtime.state import ABSENT
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine


def compile_new(engine: Engine, node: code.New) -> Closure:
    entity, span = engine.program.entities[node.entity], node.span
    given = [(entity.fields[name], engine.expression(value)) for name, value in node.fields]
    show = engine.shower(node.type)

    def new(run: Run, frame: Frame) -> str:
        values = [(field, value(run, frame)) for field, value in given]
        roster = run.cells[entity.name]
        run.spend(5 * len(entity.fields) + (len(roster) >> 2) + 2 * len(run.doomed), span)
        if len(roster) >= limits.LIST_LENGTH:
            raise too_large(span, tr("a list"), limits.LIST_LENGTH)
        id = state.fresh_id(engine.program, run.cells, entity.name)
        for path, value in state.entity_cells(entity, id).items():
            run.put(path, value)
        run.put(entity.name, (*roster, id))
        clamped = []
        for field, wanted in values:
            clamp, item = places.clamper(field.type), types.element(field.type)
            value = clamp(wanted) if clamp else wanted
            run.put(f"{id}.{field.name}", value)
            clamped += [(field, wanted, value)] if value != wanted else []
            if isinstance(item, types.Card):
                engine.decks[item.name].moved(run, None, value)
        text = Joined(("+ ", entity.label, ": ", show(run, id)))
        run.events.append(Told(span, run.level, "create", text, {"id": id}))
        for field, wanted, value in clamped:
            path, subject = f"{id}.{field.name}", Joined((show(run, id), field.label), ": ")
            run.events.append(
                Change(span, run.level, path, subject, None, value, wanted, None, value)
            )
        return id

    return new


def compile_delete(engine: Engine, node: code.Delete) -> Closure:
    doomed = engine.expression(node.entities)

    def delete(run: Run, frame: Frame) -> None:
        _delete(engine, run, list(doomed(run, frame)), node.span)

    return delete


def _delete(engine: Engine, run: Run, pending: list[str], span: Span) -> None:
    while pending:
        id = pending.pop(0)
        kind = run.cells[state.kind_key(id)]
        run.spend(40 + len(run.cells[kind]), span)
        if id in run.cells[kind]:
            entity = engine.program.entities[kind]
            text = Joined(("− ", entity.label, ": ", engine.shower(types.Entity(kind))(run, id)))
            run.events.append(Told(span, run.level, "delete", text, {"id": id}))
            run.put(kind, state.without(run.cells[kind], (id,)))
            run.doomed.append(id)
            pending += _let_go(engine, run, kind, {id}, span)


def _let_go(engine: Engine, run: Run, kind: str, gone: set[str], span: Span) -> list[str]:
    """Take entities out of every field that holds them. Gives the holders that must follow."""
    dependants = []
    for holder, field in state.all_fields(engine.program):
        if types.element(field.type) != types.Entity(kind):
            continue
        for owner, path in state.slots(engine.program, run.cells, holder, field):
            run.steps -= 3
            value = run.cells.get(path)
            if gone.isdisjoint(state.leaves(value)):
                continue
            if field.type != types.Entity(kind):
                value = _pruned(value, gone)
                run.put(path, ABSENT if field.per and value == field.default else value)
            elif owner:
                dependants.append(owner)
            else:
                problem = tr("`{name}` cannot be left without its entity", name=field.name)
                repair = tr("point it at another first, or declare it `optional`")
                raise Failed("still-needed", span, problem, repair)
    return dependants


def _pruned(value: Any, gone: set[str]) -> Any:
    if not isinstance(value, tuple):
        return None
    kept = (item for item in value if item not in gone)
    return tuple(_pruned(item, gone) if isinstance(item, tuple) else item for item in kept)


def remove_now(engine: Engine, run: Run, ids: list[str]) -> None:
    """Delete entities outside any move."""
    for id in ids:
        _delete(engine, run, [id], engine.program.entities[run.cells[state.kind_key(id)]].span)
    bury(engine, run)


def bury(engine: Engine, run: Run) -> None:
    """At the end of a move, drop all trace of what it deleted."""
    program, cells = engine.program, run.cells
    done = 0
    while done < len(run.doomed):  # a rule may have stored one again after deleting it
        fresh, done = run.doomed[done:], len(run.doomed)
        for kind in dict.fromkeys(cells[state.kind_key(id)] for id in fresh):
            span = program.entities[kind].span
            _delete(engine, run, _let_go(engine, run, kind, set(fresh), span), span)
    for path in state.traces(program, cells, run.doomed):
        run.put(path, ABSENT)
    gone = set(run.doomed)
    for event in program.events:
        uses = cells.get(path := f"{state.TIMES_USED}.{event}", ())
        kept = tuple(use for use in uses if use.partition(".")[2] not in gone)
        if kept != uses:
            run.put(path, kept or ABSENT)
