"""All that a homebrew pack can name, in the reader's language: for `show PACK --names`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types, written
from rulewright.ir.selection import Selection
from rulewright.state import view

_Part = tuple[str, str, Shown]  # a kind, an id and a label


@dataclass(frozen=True)
class _Name:
    """`spelt` is how its author would declare it."""

    kind: str
    spelt: str
    declared: p.Declared | typed.Field
    label: Shown
    parts: Sequence[_Part] = ()


def describe_names(rules: Rules) -> list[dict[str, Any]]:
    say, selection = rules.voice.say, rules.selection
    every = (*_values(selection), *_sample_table(rules), *_others(selection), *_routines(selection))
    return [
        {
            "kind": name.kind,
            "id": name.declared.name,
            "declaration": name.spelt,
            "label": say(name.label),
            "module": name.declared.origin.module,
            "about": [] if is_sample else list(map(say, written.about(selection, name.declared))),
            "hidden": _is_hidden(rules.program, name.declared),
            "shown_as": None if is_sample else shown_as(rules, name.declared),
            "parts": [{"kind": kind, "id": id, "label": say(it)} for kind, id, it in name.parts],
        }
        for name in every
        for is_sample in [name.kind == "sample"]
    ]


def _is_hidden(program: p.Program, found: p.Declared | typed.Field) -> bool:
    if isinstance(found, typed.Field):
        entity = program.entities.get(found.entity or "")
        return (found.hidden and not found.is_built_in) or bool(entity and entity.hidden)
    return isinstance(found, p.Entity | p.Routine) and found.hidden


def shown_as(rules: Rules, found: p.Declared | typed.Field) -> str | None:
    """With its placeholders."""
    shown = found.shown if isinstance(found, p.Entity) else None
    shown = rules.selection.top(found.versions).shown if isinstance(found, p.Routine) else shown
    return rules.voice.wording(shown.message).source if shown else None


def _values(selection: Selection) -> Iterator[_Name]:
    program = selection.program
    for value in program.values.values():
        match value:
            case p.State() if value.field.is_built_in:
                if value.name in program.course.states:  # else a pack has taken its word
                    yield _field("built_in", "", value.field)
            case p.State():
                yield _field("state", "", selection.field(value.field))
            case p.Role():
                yield _Name("role", value.name, value, value.label)
            case p.Enum():
                members = [("value", id, it.label) for id, it in value.members.items()]
                spelt = f"{value.name}: {', '.join(value.members)}"
                yield _Name("enum", spelt, value, value.label, members)
            case p.Entity() | p.Deck():
                kind = "entity" if isinstance(value, p.Entity) else "deck"
                yield _Name(kind, value.name, value, value.label)
                for field in map(selection.field, value.fields.values()):
                    if field.name != typed.LASTED:  # which no rule can name
                        yield _field("field", f"{value.name}.", field)
                for action in value.actions.values() if isinstance(value, p.Deck) else ():
                    yield _procedure("action", f"{value.name}.", action)


def _sample_table(rules: Rules) -> Iterator[_Name]:
    cells = rules.start.cells
    for kind, entity in rules.program.entities.items():
        if ids := cells[kind]:
            each = (view.shown(rules.engine, cells, types.Entity(kind), id) for id in ids)
            parts = [("entity", id, shown) for id, shown in zip(ids, each, strict=True)]
            yield _Name("sample", f"{kind}: {', '.join(ids)}", entity, entity.label, parts)


def _others(selection: Selection) -> Iterator[_Name]:
    program, gone = selection.program, selection.removed
    if seats := program.course.seats:
        still_in = p.Declared("players", tr("Players"), seats.origin, seats.span)
        yield _Name("built_in", f"players: list of {seats.entity}", still_in, still_in.label)
    for strategy in (it for it in program.strategies.values() if it not in gone):
        top = selection.top(strategy.versions)
        spelt = strategy.name + written.parameters_of(top)
        yield _Name("strategy", spelt, strategy, top.label, _parameters(top.signature))
    yield from (_procedure("event", "", event) for event in program.events.values())
    for invariant in (it for it in program.invariants.values() if it not in gone):
        version = selection.top(invariant.versions)
        condition = " ".join(version.node.condition.span.text.split())
        yield _Name("invariant", f"{invariant.name}: {condition}", invariant, version.label)
    for kind, members in (("preset", program.presets), ("ability", program.abilities)):
        for member in (it for it in members.values() if it not in gone):
            yield _Name(kind, f"{member.name} of {member.entity}", member, selection.label(member))


def _routines(selection: Selection) -> Iterator[_Name]:
    """A move that uses a check has its parameters and outcomes, which are not told again."""
    for name, routine in selection.program.routines.items():
        if routine not in selection.removed:
            top = selection.top(routine.versions)
            taken = "" if routine.kind == "table" else _brackets(routine.signature)
            gives = types.spelling(routine.returns) if routine.returns != types.NOTHING else ""
            spelt = (
                name + taken + (gives and f" -> {gives}") + f" uses {top.check}" * bool(top.check)
            )
            parts = [] if routine.kind == "table" else _parameters(top.signature)
            if check := selection.check_of(top):
                parts = [it for it in parts if it not in _parameters(check.signature)]
            if routine.kind == "check":
                given = {id for _, id, _ in parts}
                lets = (pair for pair in (top.names or {}).items() if pair[0] not in given)
                parts += [("let", id, it.label) for id, it in lets]
            theirs = selection.program.routines[top.check].outcomes if top.check else {}
            own = (id for id in routine.outcomes if id not in theirs)
            parts += [("outcome", id, selection.outcome_label(name, id)) for id in own]
            yield _Name(routine.kind, spelt, routine, top.label, parts)


def _field(kind: str, owner: str, field: typed.Field) -> _Name:
    per = f" per {types.spelling(field.per)}" if field.per else ""
    spelt = f"{owner}{field.name}: {written.type_of(field)}{per}{written.seen_by(field)}"
    return _Name(kind, spelt, field, field.label)


def _procedure(kind: str, owner: str, found: p.Procedure) -> _Name:
    spelt = owner + found.name + _brackets(found.signature)
    return _Name(kind, spelt, found, found.label, _parameters(found.signature))


def _parameters(signature: Iterable[p.Slot] | None) -> list[_Part]:
    return [("parameter", slot.name, slot.label) for slot in signature or ()]


def _brackets(signature: Iterable[p.Slot] | None) -> str:
    spelt = (f"{s.name}: {types.spelling(s.type)}{' = …' * s.has_default}" for s in signature or ())
    return f"({', '.join(spelt)})"
