"""Any declaration by its name, as plain data: for `show PACK NAME`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from rulewright.authoring import outline
from rulewright.checker.linking import placed
from rulewright.diagnostics import suggest, wrong_input
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import written
from rulewright.ir.selection import Selection
from rulewright.runtime.parse_input import identify
from rulewright.source import Span
from rulewright.state.abilities import granting
from rulewright.state.view import plain
from rulewright.syntax import ast

_Named = tuple[str, p.Declared]  # a card's id need not be the name of its declaration
_NODES: dict[type, type] = {
    p.Deck: ast.Deck,
    p.Entity: ast.Entity,
    p.Enum: ast.Enum,
    p.Role: ast.Role,
    p.Event: ast.Event,
    p.State: ast.State,
}


class Players(p.Declared):
    """The `players` line, which declares no name of its own."""


def describe(rules: Rules, name: str, built_in: Iterable[str] = ()) -> dict[str, Any]:
    """By id or label, and also if its module is off. Raises InputError, whose hint may be one
    of the `built_in` names."""
    first, *others = (
        outline.describe_routine(rules, found)
        if isinstance(found, p.Routine)
        else _describe(rules, id, found)
        for id, found in _find(rules, name, built_in)
    )
    return first | {"namesakes": others}


def is_declared(program: p.Program, name: str) -> bool:
    return any(id == name for id, _ in _everything(program))


def _everything(program: p.Program) -> Iterator[_Named]:
    for table in (program.routines, program.values, program.modules, program.events):
        yield from table.items()
    for others in (program.invariants, program.presets, program.abilities, program.strategies):
        yield from others.items()
    if seats := program.course.seats:
        yield "players", Players("players", tr("Players"), seats.origin, seats.span)
    cards = [pair for deck in program.decks.values() for pair in deck.cards.items()]
    yield from dict.fromkeys([*cards, *program.cards.items()])


def _find(rules: Rules, name: str, built_in: Iterable[str]) -> list[_Named]:
    selection = rules.selection
    every = list(_everything(selection.program))
    found = [(id, it) for id, it in every if id == name]
    for are_routines in (True, False):
        if not found:
            some = [(id, it) for id, it in every if isinstance(it, p.Routine) == are_routines]
            labels = {id: _label(selection, id, it) for id, it in reversed(some)}
            meant = identify(name, labels, rules.voice)
            found = [(id, it) for id, it in every if id == meant]
    found = found or [(id, it) for id, it in every if _has_field(it, name)]
    if not found:
        problem = tr("nothing here is called `{name}`", name=name)
        known = (id for id, it in every if it not in selection.removed)
        otherwise = tr("leave the name out to list the moves, or add `--names` for more")
        otherwise = suggest(name, built_in, otherwise)
        repair = suggest(name, known, otherwise, selection.program.former_names)
        raise wrong_input("unknown-name", problem, repair)
    if kept := [(id, it) for id, it in found if it not in selection.removed]:
        return kept
    id, gone = found[0]
    place = selection.removed[gone].span.place
    problem = tr("`{name}` is removed at {place}", name=id, place=place)
    raise wrong_input("removed", problem, tr("play without that pack or module"))


def _has_field(declared: p.Declared, name: str) -> bool:
    """As `hp` or `Fighter.hp`. A field is shown with its kind, and so with what replaces it."""
    own = name.removeprefix(f"{declared.name}.")
    return isinstance(declared, p.Entity | p.Deck) and own in declared.fields


def _label(selection: Selection, id: str, found: p.Declared) -> Shown:
    if isinstance(found, p.State):
        return selection.field(found.field).label
    if isinstance(found, p.Invariant):
        return selection.top(found.versions).label
    if isinstance(found, p.Strategy):
        return selection.top(found.versions).label
    if isinstance(found, p.CardSet):
        face = selection.top(found.versions).faces.get(id)
        return face.label if face else id
    return selection.label(found)


def kind_of(found: p.Declared) -> str:
    if isinstance(found, p.CardSet):
        return found.versions[0].node.kind
    return found.kind if isinstance(found, p.Routine) else type(found).__name__.lower()


def _describe(rules: Rules, id: str, found: p.Declared) -> dict[str, Any]:
    """What is in a module that is off is told as if that module were on."""
    now, say = rules.selection, rules.voice.say
    program, home = now.program, found.origin.module
    needed = program.needed_by(id if isinstance(found, p.Module) else home)
    selection = Selection(program, now.modules | needed)
    about = written.about(selection, found)
    if isinstance(found, p.CardSet) and (face := selection.faces(found.deck).get(id)):
        about = face.about
    described: dict[str, Any] = {
        "id": id,
        "kind": kind_of(found),
        "label": say(_label(selection, id, found)),
        "module": None if isinstance(found, p.Module) else home,
        "about": list(map(say, about)),
        "contents": [
            {"kind": kind_of(it), "id": name, "label": say(_label(selection, name, it)), "count": n}
            for name, it, n in _contents(selection, found)
        ],
        "source": [outline.quote(rules, span) for span in _written(selection, found)],
    }
    if isinstance(found, p.Module):
        described |= {"on": id in now.modules}
        described |= {"needs": list(found.needs), "excludes": list(found.excludes)}
    if isinstance(found, p.Preset | p.Ability):
        described["entity"] = found.entity
    if isinstance(found, p.Strategy):
        described["parameters"] = outline.describe_strategy(rules, found)["parameters"]
    if isinstance(found, p.Preset):
        described["values"] = _values(rules, selection, found)
    if isinstance(found, p.Ability):
        lasts = selection.lasts(found)
        described["lasts"] = lasts and {"count": lasts[0], "event": lasts[1]}
    return described


def _values(rules: Rules, selection: Selection, preset: p.Preset) -> list[dict[str, Any]]:
    """The fields that it gives, whether it is written out or is a row of a spreadsheet."""
    program, say, given = selection.program, rules.voice.say, selection.preset(preset.name)
    fields = map(selection.field, program.entities[preset.entity].fields.values())
    return [
        {"name": it.name, "label": say(it.label), "value": plain(given[it.name])}
        | {"text": say(program.show_constant(it.type, given[it.name]))}
        for it in fields
        if it.name in given and selection.is_on(it.origin)
    ]


def _contents(selection: Selection, holder: p.Declared) -> Iterator[tuple[str, p.Declared, int]]:
    """Each with its number of copies. A module leaves the cards of its own decks to them."""
    program, faces = selection.program, cache(selection.faces)
    if isinstance(holder, p.Deck):
        for id, face in faces(holder.name).items():
            yield id, holder.cards[id], face.version.copies
    elif isinstance(holder, p.Ability):
        moves = selection.moves.items()
        yield from ((id, move, 1) for id, move in moves if granting(selection, move) is holder)
    elif isinstance(holder, p.Module):
        for id, it in _everything(program):
            if it.origin.module != holder.name or it is holder or not selection.has(it):
                continue
            if not isinstance(it, p.CardSet):
                yield id, it, 1
            elif (deck := program.decks[it.deck]).origin.module != holder.name:
                added = faces(deck.name).get(id)
                yield from [(id, it, added.version.copies)] if added else ()


def _written(selection: Selection, found: p.Declared) -> Iterator[Span]:
    """The declaration that is in force, and what extends it. A state has all its versions."""
    if isinstance(found, p.CardSet):
        added = [part for part in found.extensions if selection.is_on(part.origin)]
        yield from (part.node.extent for part in (selection.top(found.versions), *added))
    elif isinstance(found, p.Preset | p.Ability):
        yield from (part.node.extent for part in written.in_force(selection, found))
    elif isinstance(found, p.Invariant):
        yield selection.top(found.versions).node.span
    elif isinstance(found, p.Strategy):
        yield selection.top(found.versions).node.extent
    elif isinstance(found, Players):
        yield found.span
    elif isinstance(found, p.State) and found.field.is_built_in:
        yield from [seats.span] if (seats := selection.program.course.seats) else ()
    elif found in selection.program.course.events.values():  # which only its handlers show
        for origin, node in placed(selection.program):
            if isinstance(node, ast.Handler) and node.event.id == found.name:
                yield from [node.extent] * selection.is_on(origin)
    elif kind := _NODES.get(type(found)):
        for origin, node in placed(selection.program):
            parts = vars(node.field if isinstance(node, ast.State) else node)
            if type(node) is not kind or parts["name"].id != found.name:
                continue
            is_added = (parts.get("extends") or parts.get("replaces")) and selection.is_on(origin)
            if is_added or parts["name"].span == found.span:
                yield parts.get("extent", node.span)
