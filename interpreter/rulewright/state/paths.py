"""Following a path such as `ada.wounds`, `ada.help.bo` or `ada.statuses.1.tier` through a state."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import nearest, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.layouts import SEPARATOR
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.runtime import state
from rulewright.runtime.chance import Chance
from rulewright.runtime.copies import as_seen
from rulewright.runtime.questions import Answers
from rulewright.runtime.transaction import Run
from rulewright.source import Span

PILES = ("pile", "discards", "removed", "top")


@dataclass(slots=True, unsafe_hash=True)
class Spot:
    """Where a path leads. A `group` has no value of its own, only parts."""

    kind: Literal["cell", "pile", "uses", "derived", "group"]
    path: str
    type: types.Type
    value: Any = None
    field: Field | None = None


def onlooker(cells: state.Cells) -> Run:
    """A run for looking at a state outside any move."""
    return Run(cells, Chance(None), Answers())


def spots_in(deck: p.Deck) -> list[str]:
    """Every spot that any choice of modules gives."""
    return sorted(
        {
            id + SEPARATOR + spot
            for id, card in deck.cards.items()
            for version in card.parts
            for spot in version.layout
        }
    )


def ids_in(program: p.Program, cells: state.Cells, type: types.Type) -> tuple[str, ...]:
    """Every id that a value of this type may hold, whichever modules are on."""
    if isinstance(type, types.Spot):
        return tuple(spots_in(program.decks[type.name]))
    if type == types.MOVE:
        return tuple(name for name, it in program.routines.items() if it.kind == "move")
    if type == types.ROLE:
        return tuple(program.roles)
    return state.keys_of(program, cells, type)


def follow(
    engine: Engine, cells: state.Cells, path: str, span: Span | None, start: Spot | None = None
) -> Spot:
    """Raises InputError."""
    spot = start
    for word in path.split("."):
        known = parts(engine, cells, spot)
        if word not in known:
            problem = tr("the state has no `{path}`", path=f"{spot.path}.{word}" if spot else word)
            alone = tr("`{path}` is a single value", path=spot.path) if spot and not known else None
            repair = suggest(word, known, alone, engine.program.former_names, at=span)
            if ":" in word:
                repair = tr("put a space after the `:`")
            elif " " in word and nearest(word, known) is None:
                repair = tr("put text that holds a comma in quotes")
            raise wrong_input("unknown-path", problem, repair, span)
        spot = _step(engine, cells, spot, word)
    assert spot is not None
    return spot


def parts(engine: Engine, cells: state.Cells, spot: Spot | None) -> list[str]:
    program = engine.program
    if spot is None:
        ids = [id for kind in program.entities for id in cells[kind]]
        return [*program.states, *ids, *program.decks, *program.entities, state.TIMES_USED]
    if spot.kind == "group" and spot.field and spot.field.per:
        return list(state.keys_of(program, cells, spot.field.per))
    if spot.kind == "group" and spot.path == state.TIMES_USED:
        return list(program.events)
    match type := types.present(spot.type):
        case types.Deck():
            return list(PILES)
        case types.Entity() if isinstance(spot.value, str):
            return list(program.entities[type.name].fields)
        case types.List():
            return ["size", *map(str, range(1, len(spot.value or ()) + 1))]
    return []


def _step(engine: Engine, cells: state.Cells, spot: Spot | None, word: str) -> Spot:
    program = engine.program
    if spot is None:
        if word in program.states:
            return _field(cells, word, program.states[word])
        if word in program.entities:
            return Spot("derived", word, types.List(types.Entity(word)), cells[word])
        if word in program.decks:
            return Spot("group", word, types.Deck(word))
        kind = state.kind_of(cells, word)
        return Spot("group", word, types.Entity(kind) if kind else types.NOTHING, word)
    path, type = f"{spot.path}.{word}", types.present(spot.type)
    if spot.kind == "group" and spot.field:
        return replace(_field(cells, path, spot.field), kind="cell")
    match type:
        case types.Deck():
            deck = engine.decks[type.name]
            cards = cells.get(path, ()) if word == "top" else deck.shown(cells, word)
            return Spot("pile", path, types.List(types.Card(type.name)), cards)
        case types.Entity():
            return _field(cells, f"{spot.value}.{word}", program.entities[type.name].fields[word])
        case types.List() if word == "size":
            return Spot("derived", path, types.INT, len(spot.value or ()))
        case types.List():
            return Spot("derived", path, type.item, spot.value[int(word) - 1])
    return Spot("uses", path, types.List(types.TEXT), cells.get(path, ()))


def _field(cells: state.Cells, path: str, field: Field) -> Spot:
    value = cells.get(path, field.default)
    seen = None if value is NO_DEFAULT else as_seen(value, field.type)
    return Spot("group" if field.per else "cell", path, field.type, seen, field)
