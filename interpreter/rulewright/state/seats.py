"""Filling the seats of a game that has not started.

A seat that nobody writes out is made from the defaults, with an id such as `player_3`. That is done
as late as can be, so that a document may bring its own players, or set what the defaults name.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import assert_never

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, listed, wrong_input
from rulewright.i18n.phrase import Phrase, Text, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT
from rulewright.ir.written import range_of
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime import entities, state, turns
from rulewright.runtime.transaction import Failed
from rulewright.source import Span
from rulewright.state.paths import onlooker
from rulewright.state.setting import Setter


class TableSetter(Setter):
    """For a game that is being set up. To name `player_3` is to seat three players."""

    def _make(self, kind: str, id: Scalar) -> bool:
        is_new = state.kind_of(self.cells, id.text) is None
        seats = self.program.course.seats
        number = _number(seats, id.text) if seats and kind == seats.entity and is_new else None
        if number and not self.cleared:
            self._fill(number - 1, id.span)
        if not super()._make(kind, id):
            return False
        if number:
            self._name(self.program.entities[kind], id.text, number)
        return True

    def _make_unwritten(self, document: Entries) -> None:
        seats = self.program.course.seats
        for word, span in _words(document) if seats and not self.cleared else ():
            if seats and (number := _number(seats, word)) and not state.kind_of(self.cells, word):
                self._fill(number, span)

    def _fill(self, count: int, span: Span | None) -> None:
        seats = self.program.course.seats
        assert seats
        while (number := len(self.cells[seats.entity]) + 1) <= count:
            id = state.fresh_id(self.program, self.cells, seats.entity)
            super()._make(seats.entity, Scalar(id, span))
            self._name(self.program.entities[seats.entity], id, number)

    def _name(self, entity: p.Entity, id: str, number: int) -> None:
        name = entity.fields.get("name")
        if name and name.default is NO_DEFAULT and name.type == types.TEXT:
            words = tr("{kind} {number}", kind=entity.label, number=number)
            self.cells[f"{id}.name"] = Text(SOURCE.say(words), words)


class _Filler(TableSetter):
    def __init__(self, engine: Engine, cells: state.Cells, count: int) -> None:
        super().__init__(engine, cells, Report())
        self._count = count

    def _make_unwritten(self, document: Entries) -> None:
        self._fill(self._count, None)
        for id in self.made:
            fields = self.program.entities[self.cells[state.kind_key(id)]].fields
            required = (name for name, field in fields.items() if field.default is NO_DEFAULT)
            if missing := [name for name in required if f"{id}.{name}" not in self.cells]:
                problem = tr("`{id}` needs {names}", id=id, names=listed(missing))
                repair = tr("give the field a default, or write each player out in start.yaml")
                raise wrong_input("missing-field", problem, repair, fields[missing[0]].span)


def _number(seats: p.Seats, id: str) -> int | None:
    """The 3 of `player_3`, if the game has room for so many."""
    found = re.fullmatch(re.escape(seats.entity.lower()) + "_([1-9][0-9]{0,3})", id)
    return int(found[1]) if found and int(found[1]) <= seats.most else None


def _words(node: Node) -> Iterator[tuple[str, Span | None]]:
    """All that may be an id: the steps of the paths, and the values."""
    match node:
        case Scalar():
            yield from ((word, node.span) for word in re.split(r"[.,\s]+", node.text))
        case Items():
            yield from (word for item in node.items for word in _words(item))
        case Entries():
            yield from (word for pair in node.entries for part in pair for word in _words(part))
        case _:
            assert_never(node)


def seat(
    engine: Engine,
    cells: state.Cells,
    players: int | None = None,
    needed: Mapping[str, Span | None] | None = None,
) -> None:
    """Make the missing ones, or send the last ones away unless they are `needed`. With no number,
    all who are there stay. Raises InputError."""
    program, seats = engine.program, engine.program.course.seats
    if seats is None:
        if players is not None:
            raise wrong_input("bad-value", tr("this game has no players"), _leave_out())
        return
    seated = cells[seats.entity]
    count = max(len(seated), seats.fewest) if players is None else players
    if not seats.fewest <= count <= seats.most:
        raise _out_of_range(seats, count)
    for id in seated[count:]:
        if needed and id in needed:
            problem = tr("`{id}` has no seat in a game for {count}", id=id, count=count)
            repair = tr("raise the number of players, or leave it out")
            raise wrong_input("bad-value", problem, repair, needed[id])
    if count > len(seated):
        filler = _Filler(engine, cells, count)
        filler.apply(Entries(()))
        if filler.report.has_errors:
            raise InputError(*filler.report)
    _give_the_turn(program, cells, cells[seats.entity][:count])
    try:
        entities.remove_now(engine, onlooker(cells), list(seated[count:]))
    except Failed as fault:
        raise InputError(fault.diagnostic) from None


def keep_seats(program: p.Program, cells: state.Cells, players: int | None = None) -> None:
    """For the whole state of a game under way, whose rules may have added players or deleted some.
    Raises InputError."""
    if seats := program.course.seats:
        if not (seated := cells[seats.entity]):
            raise _out_of_range(seats, 0)
        if players not in (None, len(seated)):
            problem = tr("this game has begun with {count} players", count=len(seated))
            raise wrong_input("bad-value", problem, _leave_out())
        _give_the_turn(program, cells, seated)
    elif players is not None:
        raise wrong_input("bad-value", tr("this game has no players"), _leave_out())


def _give_the_turn(program: p.Program, cells: state.Cells, seated: Collection[str]) -> None:
    """To the first who is still in, unless one of these has it."""
    if cells[active := program.course.states["active"].name] not in seated:
        out = turns.read(program, cells, "eliminated")
        cells[active] = min(seated, key=lambda id: isinstance(out, tuple) and id in out)


def _leave_out() -> Phrase:
    return tr("leave the number of players out")


def _out_of_range(seats: p.Seats, count: int) -> InputError:
    problem = tr(
        "this game is for {range} players, not {count}", range=range_of(seats), count=count
    )
    repair = tr("give a number of players in that range")
    return wrong_input("out-of-range", problem, repair, seats.span)
