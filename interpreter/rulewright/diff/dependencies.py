"""All that a move may depend on, and a mark of each part that differs when the part does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from rulewright.compiler import callees
from rulewright.compiler.engine import Engine
from rulewright.i18n.voice import SOURCE
from rulewright.ir import core, typed, types
from rulewright.ir.program import Hook
from rulewright.ir.typed import Field
from rulewright.ir.written import in_force
from rulewright.runtime import state, turns
from rulewright.source import Span
from rulewright.state import abilities
from rulewright.syntax.ast import walk

# A kind and a name. The kinds: routine, event, action, invariant, deck, members, field, preset,
# ability; default: what a new entity starts a field with; printed: a field of a deck's cards; and
# words: how a text shows a deck's cards or a kind's entities.
Part: TypeAlias = tuple[str, str]


def name_of(field: Field) -> str:
    return f"{field.entity}.{field.name}" if field.entity else field.name


def as_part(topic: core.Topic) -> Part:
    return ("field", name_of(topic)) if isinstance(topic, Field) else topic


class Reach:
    """For one game: its rules and a starting state."""

    def __init__(self, engine: Engine, cells: state.Cells) -> None:
        self._engine, self._graph, self._cells = engine.quiet, engine.quiet.graph, cells
        self._fields = {name_of(field): field for field in engine.program.all_fields()}
        self._functions = cache(self._gather)
        self._declared = cache(lambda part: list(self._presets_and_abilities(part)))

    def _gather(self, part: Part) -> list[core.Callee]:
        """A part with every default and question, and the versions and cards that it calls."""
        found = list(self._roots(part))
        for callee in found:
            inner = self._graph.summary(callee).callees
            found += [it for it in inner if self._part(it) == part and it not in found]
        return found

    def _roots(self, part: Part) -> Iterator[core.Callee]:
        (kind, name), program = part, self._engine.program
        deck, _, action = name.partition(".")
        if kind == "routine" and name in program.routines:
            yield callees.Routine(name, ())
        elif kind == "event" and name in program.events:
            yield callees.Event(name, ())
        elif kind == "action" and deck in program.decks and action in program.decks[deck].actions:
            yield callees.Action(deck, action, (), None)
        yield from (it.callee for it in self._engine.invariants if it.callee.origin == part)

    def _part(self, callee: core.Callee) -> Part:
        return self._graph.function(callee).origin

    def _named(self, part: Part) -> Iterator[Part]:
        for callee in self._functions(part):
            summary = self._graph.summary(callee)
            yield from map(self._part, summary.callees)
            yield from map(as_part, (*summary.reads, *summary.changes))
            yield from self._printed(summary.function)
        yield from self._declared(part)

    def _printed(self, function: core.Function) -> Iterator[Part]:
        """A card's action may read any of its fields."""
        for node in core.walk(*function.body, function.result):
            if isinstance(node, core.Op) and isinstance(node.topic, tuple):
                deck = self._engine.program.decks.get(node.topic[1])
                if deck and node.name == "card field":
                    yield "printed", f"{deck.name}.{node.constants['field']}"
                elif deck and node.name in ("action", "spot field"):
                    yield from (("printed", f"{deck.name}.{name}") for name in deck.fields)

    def _code(self, part: Part) -> Iterator[object]:
        """The part as it is written, without what is switched off."""
        (kind, name), program, selection = part, self._engine.program, self._engine.selection
        deck, _, action = name.partition(".")
        if kind == "routine" and (routine := program.routines.get(name)):
            hooks = selection.hooks(routine)
            parts = (it for it in routine.parts if it in hooks or not isinstance(it, Hook))
            yield from (it.code for it in parts if selection.is_on(it.origin))
        elif kind == "event" and (event := program.events.get(name)):
            yield event.parameters
            yield from (body for origin, body in event.handlers if selection.is_on(origin))
        elif kind == "action" and deck in program.decks:
            for version in dict.fromkeys(face.version for face in selection.faces(deck).values()):
                yield version.actions.get(action), *version.afterwards.get(action, ())

    def _presets_and_abilities(self, part: Part) -> Iterator[Part]:
        """Lowering leaves no trace of these in the call graph."""
        program, selection = self._engine.program, self._engine.selection
        for node in walk(*self._code(part)):
            if isinstance(node, typed.Holders) and selection.is_in_force(node):
                yield "ability", node.ability
            elif isinstance(node, typed.Parameter):
                item = types.element(node.type)
                if isinstance(item, types.Enum) and program.enums[item.name].entity:
                    yield "members", item.name
            elif isinstance(node, typed.New):
                yield from self._made_from(node)
        for ability in filter(selection.has, program.abilities.values()):
            if (lasts := selection.lasts(ability)) and part == ("event", lasts[1]):
                yield "ability", ability.name

    def _made_from(self, node: typed.New) -> Iterator[Part]:
        program = self._engine.program
        if isinstance(node.preset, typed.Const):
            yield "preset", node.preset.value
        elif node.preset:
            presets = filter(self._engine.selection.has, program.presets.values())
            yield from (("preset", it.name) for it in presets if it.entity == node.entity)
        for field in program.entities[node.entity].fields.values():
            if field.versions and not field.per:
                yield "default", name_of(field)

    def opening(self) -> list[Part]:
        """All that the game's start leads to, if that is still to come before any move."""
        program = self._engine.program
        if turns.read(program, self._cells, "started") is not False:
            return []
        return [part for name in program.course.events for part in self.parts(("event", name))]

    def is_held(self, ability: str) -> bool:
        selection, found = self._engine.selection, self._engine.program.abilities.get(ability)
        return bool(found and abilities.holders(selection, self._cells, found))

    def parts(self, start: Part) -> list[Part]:
        """`start` and all that it leads to, the nearest first."""
        found, seen = [start], {start}
        for part in found:
            uses = (self._graph.function(callee).uses for callee in self._functions(part))
            named = (*(("routine", check) for check in uses if check), *self._named(part))
            found += [inner for inner in dict.fromkeys(named) if inner not in seen]
            seen.update(named)
        return found

    def invariants(self, parts: Iterable[Part]) -> list[Part]:
        """Those that read what these parts change, with the rules that they call."""
        functions = (callee for part in parts for callee in self._functions(part))
        topics = (topic for callee in functions for topic in self._graph.summary(callee).changes)
        changed = {as_part(topic) for topic in topics if isinstance(topic, Field)}
        each = (self.parts(invariant.callee.origin) for invariant in self._engine.invariants)
        bearing = (part for found in each if changed.intersection(found) for part in found)
        return [part for part in bearing if part[0] != "field"]

    def _paths(self, name: str) -> list[str]:
        kind, _, field = name.rpartition(".")
        return [f"{id}.{field}" for id in self._cells[kind]] if kind else [name]

    def mark(self, part: Part) -> object:
        (kind, name), program, cells = part, self._engine.program, self._cells
        selection = self._engine.selection
        if kind == "deck" and name in program.decks:
            faces = self._engine.decks[name].faces.items()
            cards = {id: (f.version.copies, f.version.layout) for id, f in faces}
            return cards, {k: v for k, v in cells.items() if k.startswith(name + ".")}
        owner, _, printed = name.partition(".")
        if kind in ("printed", "words") and owner in program.decks:
            faces = self._engine.decks[owner].faces.items()
            return {
                id: f.fields.get(printed) if printed else SOURCE.say(f.label) for id, f in faces
            }
        if kind == "words" and name in program.entities:
            return (shown := program.entities[name].shown) and shown.message
        if kind in ("field", "default") and name in self._fields:
            field, paths = selection.field(self._fields[name]), self._paths(name)
            bounds = field.type, *(end and end.name for end in (field.low_by, field.high_by))
            if kind == "default":
                return bounds, field.default_by.name if field.default_by else field.default
            inside = tuple(path + "." for path in paths)
            values = {k: v for k, v in cells.items() if k in paths or k.startswith(inside)}
            return bounds, field.per and field.default, values
        if kind == "preset" and name in program.presets:
            return selection.has(program.presets[name]) and selection.preset(name)
        if kind == "ability" and (ability := program.abilities.get(name)):
            return selection.has(ability) and _places(
                it.span for it in in_force(selection, ability)
            )
        if kind == "members":
            if name in program.enums or name == "Move":
                return self._engine.candidates(cells, types.BUILT_IN.get(name, types.Enum(name)))
            return cells[name] if name in program.entities else None
        functions = map(self._graph.function, self._functions(part))
        routine = program.routines.get(name) if kind == "routine" else None
        hooks = (hook.node.span for hook in (selection.hooks(routine) if routine else ()))
        return _places((*hooks, *(span for it in functions for span in it.sources)))


def _places(spans: Iterable[Span]) -> set[tuple[str, int]]:
    return {(span.source.name, span.start) for span in spans}
