"""All that a move may depend on, and a mark of each part that differs when the part does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from rulewright.diff.declarations import live_versions
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.runtime import state
from rulewright.syntax.ast import Node, walk

# A kind and a name. The kinds: routine, event, action, invariant, deck, members, field.
Part: TypeAlias = tuple[str, str]


class Reach:
    """For one game: a selection of modules and a starting state."""

    def __init__(self, selection: Selection, cells: state.Cells) -> None:
        self._selection, self._program, self._cells = selection, selection.program, cells
        self._names = {field: name for name, field in self._program.states.items()}
        for kind in self._program.entities.values():
            self._names |= {field: f"{kind.name}.{name}" for name, field in kind.fields.items()}
        self._fields = {name: field for field, name in self._names.items()}
        self._known: dict[Part, tuple[list[Part], list[str]]] = {}

    def parts(self, start: Part) -> list[Part]:
        """`start` and all that it leads to, the nearest first."""
        found, seen = [start], {start}
        for part in found:
            for inner in self._study(part)[0]:
                if inner not in seen:
                    seen.add(inner)
                    found.append(inner)
        return found

    def invariants(self, parts: Iterable[Part]) -> list[Part]:
        """Those that read what these parts change, with the rules that they call."""
        changed = {("field", name) for part in parts for name in self._study(part)[1]}
        each = (self.parts(("invariant", name)) for name in self._program.invariants)
        bearing = (part for found in each if changed.intersection(found) for part in found)
        return [part for part in bearing if part[0] != "field"]

    def numbers_changed(self, part: Part) -> Iterator[str]:
        """The paths of the numbers that a part itself may change."""
        for name in self._study(part)[1]:
            if isinstance((field := self._fields[name]).type, types.Int) and not field.per:
                yield from self._paths(name)

    def _paths(self, name: str) -> list[str]:
        kind, _, field = name.rpartition(".")
        return [f"{id}.{field}" for id in self._cells[kind]] if kind else [name]

    def _study(self, part: Part) -> tuple[list[Part], list[str]]:
        """The parts that one names, and the fields that it changes."""
        if part not in self._known:
            named: list[Part] = []
            changed: list[Any] = []
            if part[0] == "routine" and (routine := self._program.routines.get(part[1])):
                on = [v for v in routine.versions if self._selection.is_on(v.origin)]
                named += [("routine", v.check) for v in live_versions(on) if v.check]
            for node in self._nodes(part):
                named += self._named(node)
                changed += [getattr(node, place, None) for place in ("target", "purse", "budget")]
            fields = [self._names[p.field] for p in changed if isinstance(p, typed.Stored)]
            self._known[part] = list(dict.fromkeys(named)), list(dict.fromkeys(fields))
        return self._known[part]

    def _named(self, node: Any) -> Iterator[Part]:
        match node:
            case typed.Call():
                yield "routine", node.routine
            case typed.Emit():
                yield "event", node.event
            case typed.ActionCall():
                yield "action", f"{node.deck}.{node.action}"
            case typed.Stored():
                yield "field", self._names[node.field]
            case typed.Every():
                yield "members", node.name
        if isinstance(node, typed.Typed | typed.Parameter):
            type = types.element(node.type)
            if isinstance(type, types.Card | types.Spot | types.Deck):
                yield "deck", type.name
            elif isinstance(node, typed.Parameter) and node.default is None and not node.among:
                yield "members", types.spelling(type)

    def _code(self, part: Part) -> list[Any]:
        (kind, name), program, selection = part, self._program, self._selection
        if kind == "routine" and (routine := program.routines.get(name)):
            on = [version for version in routine.versions if selection.is_on(version.origin)]
            more = [(x.body, x.sections) for x in routine.extensions if selection.is_on(x.origin)]
            live = live_versions(on)
            return [
                *((v.parameters, v.body, v.sections, *v.bindings.values()) for v in live),
                *more,
            ]
        if kind == "event" and (event := program.events.get(name)):
            handlers = (body for origin, body in event.handlers if selection.is_on(origin))
            return [event.parameters, *handlers]
        if kind == "invariant" and name in program.invariants:
            invariant = program.invariants[name]
            return [selection.top(invariant.versions).condition] if selection.has(invariant) else []
        deck, _, action = name.partition(".")
        if kind == "action" and deck in program.decks and action in program.decks[deck].actions:
            tops = [face.version for face in selection.faces(deck).values()]
            cards = filter(selection.has, program.decks[deck].cards.values())
            under = [v for card in cards for v in card.versions if selection.is_on(v.origin)]
            return [
                program.decks[deck].actions[action].parameters,
                *(
                    (version.actions.get(action, ()), *version.afterwards.get(action, ()))
                    for version in dict.fromkeys([*tops, *under])
                ),
            ]
        return []

    def mark(self, part: Part) -> object:
        (kind, name), program, selection, cells = part, self._program, self._selection, self._cells
        if kind == "deck" and name in program.decks:
            faces = selection.faces(name).items()
            cards = {id: (f.version.copies, f.fields, f.version.layout) for id, f in faces}
            return cards, {k: v for k, v in cells.items() if k.startswith(name + ".")}
        if kind == "field" and name in self._fields:
            paths = self._paths(name)
            inside = tuple(path + "." for path in paths)
            return {k: v for k, v in cells.items() if k in paths or k.startswith(inside)}
        if kind == "members":
            if name in program.enums:
                return [id for id, m in program.enums[name].members.items() if selection.has(m)]
            if name == "Move":
                return [
                    r.name
                    for r in program.routines.values()
                    if r.kind == "move" and selection.has(r)
                ]
            return cells[name] if name in program.entities else None
        return [(node.span.source.name, node.span.start) for node in self._nodes(part)]

    def _nodes(self, part: Part) -> Iterator[Node]:
        """Without the options of modules that are off, or what only a translation may show."""
        off: set[int] = set()
        for node in walk(*self._code(part)):
            if isinstance(node, typed.Option) and not self._selection.is_on(node.origin):
                off.update(map(id, walk(node)))
            elif isinstance(node, typed.Wording):
                spare = [value for path, value in node.values if path not in node.message.source]
                off.update(map(id, walk(*spare)))
            if id(node) not in off:
                yield node
