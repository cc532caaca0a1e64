"""Fitting the course of a game: its built-in states and its seats. A game that has begun is never
started again, and nobody who sits at it is sent away."""

from __future__ import annotations

from contextlib import suppress

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, listed
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Program
from rulewright.runtime import turns
from rulewright.runtime.state import Cells, without
from rulewright.saves.history import Record
from rulewright.saves.migrate.notices import pack_changed
from rulewright.state.seats import seat


def with_todays_paths(program: Program, cells: Cells, description: Record) -> tuple[Cells, Record]:
    """A built-in state changes its path when a pack takes its word, or gives it up."""
    now, states = program.course.states, description["states"]
    were = description.get("course", {}).items()
    moved = {old: now[word].name for word, old in were if word in now and now[word].name != old}
    swapped = moved | {new: old for old, new in moved.items() if new in states}
    if not swapped:
        return cells, description
    states = {swapped.get(name, name): field for name, field in states.items()}
    cells = {swapped.get(path, path): value for path, value in cells.items()}
    return cells, description | {"states": states}


def carry_on(engine: Engine, cells: Cells, description: Record, is_begun: bool) -> list[Diagnostic]:
    """`description` is that of the rules before, and `is_begun` whether anybody played by them."""
    course, notices = engine.program.course, []
    if "started" not in course.states:
        return []
    started, had_start = course.states["started"].name, "started" in description.get("course", ())
    is_started = cells[started] if had_start else is_begun
    if (
        is_begun
        and not had_start
        and "game_start" in course.events
        and course.events["game_start"].handlers
    ):
        notices.append(pack_changed(tr("this game has begun already, so `game_start` is not run")))
    if seats := course.seats:
        were, seated = description.get("players"), cells[seats.entity]
        if len(seated) < seats.fewest and not (is_started and were and were[0] == seats.entity):
            cells[started] = False
            with suppress(InputError):
                seat(engine, filled := dict(cells))
                cells |= filled
        if new := without(cells[seats.entity], seated):
            notices.append(pack_changed(tr("new players are seated: {names}", names=listed(new))))
        count = len(seated := cells[seats.entity])
        if not seats.fewest <= count <= seats.most and were != [
            seats.entity,
            seats.fewest,
            seats.most,
        ]:
            problem = tr(
                "the rules are no longer for {count} players, but this game goes on with them",
                count=count,
            )
            notices.append(pack_changed(problem))
        if cells[active := course.states["active"].name] is None:
            still_in = turns.still_in(seated, cells[course.states["eliminated"].name])
            cells[active] = next(iter(still_in or seated), None)
    cells[started] = is_started
    return notices
