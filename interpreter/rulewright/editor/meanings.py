"""What a name stands for, in the terms that completion, hover and definitions share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rulewright.checker.builtins import BUILTINS
from rulewright.checker.call_graph import footprints
from rulewright.editor.functions import NOTES
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import types, written
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Field, Origin
from rulewright.source import Span
from rulewright.syntax import ast

V = TypeVar("V", bound=p.Version | Field)

Kind = Literal[
    "module", "constant", "enum", "member", "entity", "field", "deck", "card", "event", "action",
    "routine", "section", "variable", "argument", "type", "keyword", "invariant", "removal",
    "table", "preset", "ability", "spreadsheet", "strategy",
]  # fmt: skip


@dataclass(frozen=True)
class Meaning:
    """`places` has its declaration, then any replacements. `suffix` is typed after the name."""

    name: str
    kind: Kind
    signature: str
    label: Shown = None
    places: tuple[Span, ...] = ()
    origin: Origin | None = None
    notes: tuple[Shown, ...] = ()
    declared: p.Declared | None = None  # if a hover has more to tell of it
    suffix: str = ""
    when: tuple[Shown, ...] = ()


_WORDS: dict[type, tuple[str, Kind]] = {
    p.Module: ("module", "module"),
    p.Role: ("role", "constant"),
    p.Enum: ("enum", "enum"),
    p.Entity: ("entity", "entity"),
    p.Deck: ("deck", "deck"),
    p.Event: ("event", "event"),
    p.Procedure: ("action", "action"),
    p.Invariant: ("invariant", "constant"),
}


_STATES = {
    "started": tr("Whether `game_start` has run."),
    "turn": tr("The number of this turn, from 1."),
    "active": tr("The player whose turn it is."),
    "eliminated": tr("Those who are out of the game."),
    "winners": tr("Those who have won, once the game is over."),
    "won": tr("Whether the game is won, once it is over."),
    "over": tr("Whether `finish` has ended the game."),
}
_EVENTS = {
    "game_start": tr(
        "Runs once, to set a new game up. Its handlers may roll and deal, but not ask."
    ),
    "turn_start": tr("Runs at the start of each turn."),
}


def declared(found: p.Declared) -> Meaning:
    if isinstance(found, p.State) and found.field.is_built_in:
        meant = field(found.field, "", "variable")
        return replace(meant, notes=(_STATES[found.name.removeprefix("game-")],))
    if isinstance(found, p.Strategy):
        return _versioned(found, "strategy", written.parameters_of(_top(found.versions)))
    if isinstance(found, p.State):
        return field(found.field, "state ", "variable")
    if isinstance(found, p.Routine):
        return _routine(found)
    if isinstance(found, p.Preset | p.Ability):
        kind: Kind = "preset" if isinstance(found, p.Preset) else "ability"
        return _versioned(found, kind, f" of {found.entity}")
    if isinstance(found, p.CardSet):
        return card(found.name, found)
    word, kind = _WORDS[type(found)]
    slots = found.signature if isinstance(found, p.Procedure) else None
    notes = found.about if isinstance(found, p.Module | p.Deck | p.Entity | p.Event) else []
    if isinstance(found, p.Event) and found.name in _EVENTS and not found.span.text:
        notes = [_EVENTS[found.name]]
    signature = f"{word} {found.name}{_parameters(slots) if slots else ''}"
    return Meaning(found.name, kind, signature, found.label, (found.span,), found.origin, (*notes,))


def _top(versions: Sequence[V]) -> V:
    """The last that needs no module but that of the first."""
    own = (None, versions[0].origin.module)
    return [version for version in versions if version.origin.module in own][-1]


def _routine(routine: p.Routine) -> Meaning:
    top = _top(routine.versions)
    gives = "" if routine.returns == types.NOTHING else f" -> {spelling(routine.returns)}"
    uses = f" uses {top.check}" if top.check else ""
    by = " by active" * top.by_active
    signature = f"{routine.kind} {routine.name}{_parameters(top.signature)}{gives}{by}{uses}"
    kind: Kind = "routine"
    if isinstance(top.node, ast.Table):
        dice = f" {top.node.dice.span.text}" if top.node.dice else ""
        kind, signature = "table", f"table {routine.name}{dice}"
    places = tuple(version.span for version in routine.versions)
    return Meaning(
        routine.name, kind, signature, top.label, places, routine.origin, (*top.about,),
        routine, when=(*top.when,),
    )  # fmt: skip


def _versioned(
    found: p.Strategy | p.Preset | p.Ability, kind: Kind, rest_of_signature: str
) -> Meaning:
    versions: Sequence[p.StrategyVersion | p.PresetVersion | p.AbilityVersion] = found.versions
    top, places = _top(versions), tuple(version.span for version in versions)
    signature = f"{kind} {found.name}{rest_of_signature}"
    return Meaning(
        found.name, kind, signature, top.label, places, found.origin, (*top.about,), found
    )


def _parameters(slots: Iterable[p.Slot] | None) -> str:
    if slots is None:
        return "(…)"
    spelt = (f"{s.name}: {spelling(s.type)}{' = …' if s.has_default else ''}" for s in slots)
    return f"({', '.join(spelt)})"


def spelling(type: types.Type) -> str:
    """Also of the types that nobody can declare."""
    match type:
        case types.UNKNOWN:
            return "?"
        case types.Int() if type.constant is not None:
            return "int"
        case types.Optional():
            return f"optional {spelling(type.inner)}"
        case types.Outcome():
            return "outcome"
        case types.Result():
            return f"{type.name}(…)"
    return types.spelling(type)


def card(id: str, cards: p.CardSet) -> Meaning:
    first = cards.versions[0]
    face = first.faces.get(id)
    label, notes = (face.label, face.about) if face else (None, [])
    places = tuple(version.span for version in cards.versions)
    signature = f"{first.node.kind} {id} in {cards.deck}"
    return Meaning(id, "card", signature, label, places, cards.origin, (*notes,))


def field(found: Field, word: str = "", kind: Kind = "field") -> Meaning:
    per = f" per {spelling(found.per)}" if found.per else ""
    versions = found.versions or (found,)
    top, places = _top(versions), tuple(version.span for version in versions)
    type = written.type_of(top) if top.bounds or top.is_zone else spelling(top.type)
    default = f" = {top.default_by.name}" if top.default_by else ""
    signature = f"{word}{found.name}: {type}{per}{written.seen_by(top)}{default}"
    return Meaning(
        found.name,
        kind,
        signature,
        top.label,
        places,
        found.origin,
        (top.about,) if top.about else (),
    )


def member(enum: str, found: p.Declared) -> Meaning:
    if isinstance(found, p.Preset | p.Ability):
        return declared(found)
    signature = f"{enum}.{found.name}"
    return Meaning(found.name, "member", signature, found.label, (found.span,), found.origin)


def value(name: str, type: types.Type, label: Shown = None, *places: Span) -> Meaning:
    return Meaning(name, "variable", f"{name}: {spelling(type)}", label, places)


def builtin(name: str) -> Meaning:
    return Meaning(name, "routine", f"{name}({BUILTINS[name]})", notes=(NOTES[name],))


def outcomes(program: p.Program, routine: p.Routine) -> list[Meaning]:
    """An outcome is declared by the lines that give it, the check's first."""
    checks = [program.routines[version.check] for version in routine.versions if version.check]
    places: dict[str, dict[Span, None]] = {}
    for done in footprints(*(part.node for owner in (*checks, routine) for part in owner.parts)):
        for name in done.outcomes:
            places.setdefault(name.id, {})[name.span] = None
    every = Selection(program, program.modules)
    return [
        Meaning(id, "member", f"outcome {id}", every.outcome_label(routine.name, id), (*spans,))
        for id, spans in places.items()
    ]
