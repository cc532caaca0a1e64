"""What a homebrew pack adds, changes and removes, whether its modules are on or off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from rulewright.checker.linking import placed
from rulewright.diff.contents import contents
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types, written
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Origin
from rulewright.runtime import bounds, state
from rulewright.source import Span
from rulewright.state import view
from rulewright.syntax import ast

Action = Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class Change:
    """`before` and `after` hold what can be put in a few words: a value of the sample table or of a
    preset, a row's band or weight, a field's type and default, or whether a module is on. What is
    added has its `about`."""

    action: Action
    kind: str
    id: str
    label: str = ""
    module: str | None = None
    file: str | None = None
    line: int | None = None
    before: object = None
    after: object = None
    about: Sequence[str] = ()


@dataclass(frozen=True)
class _Item:
    """`parts` are where it is declared, replaced and extended."""

    label: Shown
    parts: Sequence[tuple[Origin, Span]]
    declared: Any = None


def changes(before: Rules, after: Rules) -> list[Change]:
    old, new = dict(_items(before.program)), dict(_items(after.program))
    program = after.program
    homebrew = set(program.units) - set(before.program.units)
    removals: dict[object, p.Removal] = {
        removal.target: removal for removal in program.removals if removal.origin.pack in homebrew
    }
    found = []

    def note(action: Action, key: tuple[str, ...], label: str, origin: Origin, span: Span) -> None:
        module = None if key[0] == "module" else origin.module
        declared = new[key].declared if action == "added" else None
        texts = written.about(after.selection, declared) if declared else ()
        about = list(map(after.voice.say, texts))
        found.append(Change(action, key[0], key[1], label, module, *_place(span), about=about))

    for key, item in new.items():
        label = after.voice.say(item.label or "")
        own = [part for part in item.parts if part[0].pack in homebrew]
        if removal := removals.get(item.declared):
            note("removed", key, label, removal.origin, removal.span)
        elif own:
            note("changed" if key in old else "added", key, label, *own[-1 if key in old else 0])
            if key in old:
                # The sides are compared as they would be with the overlay's parts switched on.
                needed = (program.needed_by(origin.module) for origin, _ in own)
                on = after.selection.modules.union(*needed)
                sides = (Selection(before.program, on), old[key]), (Selection(program, on), item)
                found += _in_detail(found.pop(), sides, after.voice)
    for key, item in old.items():
        if key not in new:
            note("removed", key, before.voice.say(item.label or ""), *item.parts[0])
    was_on, is_on = before.selection.modules, after.selection.modules
    for name in sorted(was_on ^ is_on):
        module = program.modules.get(name)
        if module and ("module", name) in old and module not in removals:
            label = after.voice.say(module.label)
            was, now = name in was_on, name in is_on
            found.append(Change("changed", "module", name, label, before=was, after=now))
    found += _start_changes(before, after)
    return sorted(found, key=lambda change: change.action)


def _in_detail(
    whole: Change, sides: Sequence[tuple[Selection, _Item]], voice: Voice
) -> Iterator[Change]:
    """A change, and then those of its rows or values."""
    old, new = (contents(selection, item.declared, voice) for selection, item in sides)
    if whole.kind in ("state", "field", "players"):
        was, now = old[""].value, new[""].value
        told = replace(whole, label=voice.say(new[""].label))
        yield told if was == now else replace(told, before=was, after=now)
        return
    yield whole
    for key in new | old:
        earlier, later = old.get(key), new.get(key)
        was, now = (side.value if side else None for side in (earlier, later))
        if was != now and (piece := later or earlier):
            action: Action = "changed" if earlier and later else "added" if later else "removed"
            is_row = whole.kind == "table"
            kind, id = ("row", whole.id) if is_row else (whole.kind, f"{whole.id}.{key}")
            label = voice.say(piece.label)
            yield Change(action, kind, id, label, whole.module, *_place(piece.span), was, now)


def _place(span: Span) -> tuple[str, int]:
    """The file and the line, or a spreadsheet's row."""
    return span.source.name, span.coordinates[0]


def _live_versions(versions: Sequence[p.RoutineVersion]) -> Iterator[p.RoutineVersion]:
    """The last, and those that it reaches through `original(…)`."""
    for version in reversed(versions):
        yield version
        if not version.calls_original:
            return


def _items(program: p.Program) -> Iterator[tuple[tuple[str, ...], _Item]]:
    """Everything that has been declared, by its kind and id."""
    places: dict[tuple[type, str], list[tuple[Origin, Span]]] = {}
    for origin, node in placed(program):
        if isinstance(node, ast.Module | ast.Entity | ast.Deck | ast.Enum):
            places.setdefault((type(node), node.name.id), []).append((origin, node.name.span))
        elif isinstance(node, ast.Players):
            places.setdefault((ast.Players, ""), []).append((origin, node.span))
        elif isinstance(node, ast.Handler) and node.event.id in program.events:
            event = program.events[node.event.id]
            if any(origin == held for held, _ in event.handlers):  # else it has been dropped
                key = ("handler", node.event.id, node.span.source.name, str(node.span.start))
                yield key, _Item(event.label, [(origin, node.span)])

    def item(declared: p.Declared | typed.Field, more: Sequence[Any] = ()) -> _Item:
        parts = [(declared.origin, declared.span)]
        more = declared.versions if isinstance(declared, typed.Field) else more
        parts += [(x.origin, x.node.span if isinstance(x, p.Extension) else x.span) for x in more]
        return _Item(declared.label, parts, declared)

    def holder(declared: p.Declared, kind: type) -> _Item:
        parts = [(declared.origin, declared.span), *places.get((kind, declared.name), ())]
        return _Item(declared.label, parts, declared)

    for name, routine in program.routines.items():
        yield (routine.kind, name), item(routine, [*routine.versions, *routine.extensions])
        for hook in (hook for hook in routine.hooks if not hook.holders):
            span = hook.node.span
            key = hook.node.time, name, span.source.name, str(span.start)
            yield key, _Item(routine.label, [(hook.origin, span)])
        yield from _options(routine)
    for name, card in program.cards.items():
        yield (card.versions[0].node.kind, name), item(card, card.parts)
    for name, preset in program.presets.items():
        yield ("preset", name), item(preset, preset.parts)
    for name, ability in program.abilities.items():
        yield ("ability", name), item(ability, ability.parts)
    for name, strategy in program.strategies.items():
        yield ("strategy", name), item(strategy, strategy.versions)
    if seats := program.course.seats:
        yield ("players", seats.entity), _Item(tr("Players"), places[ast.Players, ""], seats)
    for name, value in program.values.items():
        inner: dict[str, dict[str, Any]] = {}
        match value:
            case p.Entity():
                yield ("entity", name), holder(value, ast.Entity)
                inner = {"field": {id: it for id, it in value.fields.items() if id != typed.LASTED}}
            case p.Deck():
                yield ("deck", name), holder(value, ast.Deck)
                for needed in value.requirements:
                    span, words = needed.span, " ".join(needed.condition.span.text.split())
                    key = "require", name, span.source.name, str(span.start)
                    yield key, _Item(words, [(needed.origin, span)])
                inner = {"field": value.fields | value.spot_fields, "action": value.actions}
            case p.Enum():
                yield ("enum", name), holder(value, ast.Enum)
                inner = {"member": value.members}
            case p.State() if not value.field.is_built_in:
                yield ("state", name), item(value.field)
            case p.Role():
                yield ("role", name), item(value)
        for kind, members in inner.items():
            yield from (((kind, f"{name}.{id}"), item(found)) for id, found in members.items())
    for name, event in program.events.items():
        if name not in program.course.events:
            yield ("event", name), item(event)
    for name, invariant in program.invariants.items():
        yield ("invariant", name), item(invariant, invariant.versions)
    for name, module in program.modules.items():
        yield ("module", name), holder(module, ast.Module)


def _options(routine: p.Routine) -> Iterator[tuple[tuple[str, ...], _Item]]:
    """A replacement in a module hides the options under it only while that module is on."""
    plain = [version for version in routine.versions if version.origin.module is None]
    optional = [version for version in routine.versions if version not in plain]
    parts: list[Any] = [*routine.extensions, *optional, *_live_versions(plain)]
    for node in ast.walk(*((part.body, part.sections) for part in reversed(parts))):
        if isinstance(node, typed.Option):
            words = node.label
            label = words and Phrase(words.message, {path: "…" for path, _ in words.values})
            yield ("option", f"{routine.name}.{node.id}"), _Item(label, [(node.origin, node.span)])


def _start_changes(before: Rules, after: Rules) -> Iterator[Change]:
    """An entity that comes or goes is one change. A new field is none while it has its default."""
    old, new = (view.flat(rules.engine, rules.start.cells) for rules in (before, after))
    was, now = _entities(before), _entities(after)
    yield from (Change("added", "start", id, now[id]) for id in now if id not in was)
    yield from (Change("removed", "start", id, was[id]) for id in was if id not in now)
    program, cells = after.program, after.start.cells
    for path, value in new.items():
        owner, _, part = path.partition(".")
        if path in old:
            is_implied = owner in program.decks and part == "pile"  # by the cards
            if old[path] != value and not is_implied:
                yield Change("changed", "start", path, before=old[path], after=value)
        elif owner in was or owner in program.states:
            field = after.selection.field(state.field_at(program, cells, path))
            holder = owner if owner in was else None
            usual = field.default if field.per else bounds.first_value(cells, field, holder)
            if value != view.plain(usual) and not field.is_built_in:
                yield Change("added", "start", path, after=value)


def _entities(rules: Rules) -> dict[str, str]:
    """Each as it is shown. Without the players that are made up, who follow from `players`."""
    cells = rules.start.cells
    return {
        id: rules.voice.say(view.shown(rules.engine, cells, types.Entity(kind), id))
        for kind in rules.program.entities
        for id in cells[kind]
        if id in rules.start.holders
    }
