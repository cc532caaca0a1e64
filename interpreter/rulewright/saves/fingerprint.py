"""A digest of all the rules that a move can reach, to tell whether a waiting move may go on.

It is made from the checked code, so comments, layout and places are not in it. Labels, prompts
and whatever is only said are left out. Text that a rule holds is compared by its wording, so it
counts, but only if something that the move reaches compares, sorts or picks among texts.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.ir import typed, types
from rulewright.runtime import state
from rulewright.syntax.ast import Node, walk

_WORDS = frozenset({"span", "label", "prompt", "refusal", "band", "origin", "entries_of"})


def fingerprint(engine: Engine, name: str) -> str:
    """The digest for a move, check or rule, with the engine's modules. It is the same in every
    process. One that cannot be run has the digest `""`."""
    routine = engine.program.routines.get(name)
    if routine is None or not engine.selection.has(routine):
        return ""
    reach = _Reach(engine)
    reach.add(reach.routine, name)
    reach.follow()
    invariants = [
        version
        for version, _, reads in engine.invariants
        if reach.deletes or not reach.touched.isdisjoint(reads or reach.touched)
    ]
    conditions = sorted(json.dumps(reach.shape(version.condition)) for version in invariants)
    reach.follow()
    texts = reach.texts if reach.compares_text else []
    whole = [name, sorted(reach.parts.items()), conditions, texts]
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()


class _Reach:
    """`parts` has the shape of each declaration reached so far, as JSON has it."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.program, self.selection = engine, engine.program, engine.selection
        self.parts: dict[str, Any] = {}
        self.texts: list[str] = []
        self.compares_text = False
        self.deletes = False
        self.touched: set[str] = set()  # the words of the paths that the move may change
        self._pending: list[tuple[str, Callable[..., Any], tuple[str, ...]]] = []

    def add(self, part: Callable[..., Any], *names: str) -> None:
        if (key := " ".join((part.__name__, *names))) not in self.parts:
            self.parts[key] = None
            self._pending.append((key, part, names))

    def follow(self) -> None:
        while self._pending:
            key, part, names = self._pending.pop()
            self.parts[key] = self.shape(part(*names))

    # Declarations

    def routine(self, name: str) -> Any:
        routine, selection = self.program.routines[name], self.selection
        versions = [selection.top(routine.versions)]
        while versions[-1].calls_original and versions[-1].place:
            versions.append(selection.top(routine.versions, versions[-1].place))
        for check in filter(None, (version.check for version in versions)):
            self.add(self.routine, check)
        return [
            routine.kind,
            routine.returns,
            routine.versions[0].parameters,
            [(v.parameters, v.body, v.check, v.bindings, v.sections, v.by) for v in versions],
            [(e.body, e.sections) for e in routine.extensions if selection.is_on(e.origin)],
        ]

    def event(self, name: str) -> Any:
        event = self.program.events[name]
        on = [body for origin, body in event.handlers if self.selection.is_on(origin)]
        return event.parameters, on

    def enum(self, name: str) -> Any:
        members = self.program.enums[name].members.values()
        return [member.name for member in members if self.selection.has(member)]

    def entity(self, name: str) -> Any:
        declared = self.program.entities[name].fields
        self.touched |= {name, *declared}
        return {name: f for name, f in declared.items() if self.selection.is_on(f.origin)}

    def holders(self, sort: str, name: str) -> Any:
        """The fields that a deletion, or the move of a card, may take something from."""
        held = types.Entity(name) if sort == "entity" else types.Card(name)
        found = {
            f"{kind}.{field.name}": field
            for kind, field in state.all_fields(self.program)
            if types.element(field.type) == held and self.selection.is_on(field.origin)
        }
        self.touched |= {field.name for field in found.values()}
        return found

    def deck(self, name: str) -> Any:
        self.touched.add(name)
        self.add(self.holders, "card", name)
        deck = self.engine.decks[name]
        return list(deck.cards.items()), deck.declared.when_empty is None

    def card_field(self, deck: str, name: str) -> Any:
        return {id: face.fields.get(name) for id, face in self.engine.decks[deck].faces.items()}

    def action(self, deck: str, name: str) -> Any:
        declared, is_on = self.program.decks[deck], self.selection.is_on
        bodies = {}
        for id, face in self.engine.decks[deck].faces.items():
            below = [v.actions.get(name) for v in declared.cards[id].versions if is_on(v.origin)]
            blocks = (face.version.actions.get(name), *face.version.afterwards.get(name, ()))
            blocks += tuple(below[:-1])
            read = {node.key for node in walk(blocks) if isinstance(node, typed.Local)}
            bodies[id] = blocks, {key: it for key, it in face.fields.items() if key in read}
        return declared.actions[name].parameters, bodies

    def tiles(self, deck: str) -> Any:
        return {
            id: [
                (
                    it.name,
                    it.shape,
                    it.is_start,
                    it.neighbours,
                    {k: v[0] for k, v in it.marks.items()},
                )
                for it in face.version.layout.values()
            ]
            for id, face in self.engine.decks[deck].faces.items()
        }

    # Code

    def shape(self, item: Any) -> Any:
        match item:
            case typed.Say():
                return ["Say", self._said(item.text)]
            case typed.Wording():
                self.texts.append(item.message.source)
                return "text"
            case typed.Field():
                default = "none given" if item.default is typed.NO_DEFAULT else [item.default]
                return self.shape([item.name, item.type, item.per, default])
            case Node():
                self._note(item)
                parts = {k: v for k, v in vars(item).items() if k not in _WORDS}
                if "below" in parts:
                    parts["below"] = parts["below"] is not None
                if "options" in parts:
                    parts["options"] = [
                        o for o in parts["options"] if self.selection.is_on(o.origin)
                    ]
                return [type(item).__name__, self.shape(parts)]
            case dict():
                return [[key, self.shape(item[key])] for key in sorted(item)]
            case list() | tuple():
                return [self.shape(inner) for inner in item]
            case frozenset():
                return sorted(item)
            case range():
                return [item.start, item.stop]
            case str() if type(item) is not str:
                self.texts.append(str(item))
                return "text"
            case types.Result():
                return ["Result", item.name]
            case _ if is_dataclass(item):
                self._note_type(item)
                inside = [self.shape(getattr(item, part.name)) for part in fields(item)]
                return [type(item).__name__, inside]
        return item

    def _said(self, text: typed.Expr) -> Any:
        if isinstance(text, typed.Conditional):
            return [self.shape(text.condition), self._said(text.then), self._said(text.otherwise)]
        return "text" if isinstance(text, typed.Wording) else self.shape(text)

    def _note_type(self, type: Any) -> None:
        if isinstance(type, types.Enum):
            self.add(self.enum, type.name)
        elif isinstance(type, types.Card | types.Deck | types.Spot):
            self.add(self.deck, type.name)
        if isinstance(type, types.Spot):
            self.add(self.tiles, type.name)

    def _note(self, node: Node) -> None:
        compared: list[typed.Expr | None] = []
        match node:
            case typed.Call():
                self.add(self.routine, node.routine)
            case typed.Emit():
                self.add(self.event, node.event)
            case typed.ActionCall():
                self.add(self.action, node.deck, node.action)
            case typed.CardField() if isinstance(types.element(node.card.type), types.Card):
                deck = types.deck_of(types.element(node.card.type))
                self.add(self.card_field, deck, node.field.name)
            case typed.New():
                self.add(self.entity, node.entity)
            case typed.Delete():
                self.deletes = True
                self.add(self.holders, "entity", types.spelling(types.element(node.entities.type)))
            case typed.Assign(target=place) | typed.Pay(purse=place) | typed.Spend(budget=place):
                self.touched |= {place.field.name} if isinstance(place, typed.Stored) else set()
                compared = [place] if vars(node).get("operator") == "-=" else []
            case typed.Compare():
                compared = [node.left, node.right]
            case typed.Match():
                compared = [node.subject]
            case typed.Query():
                compared = [node.order]
            case typed.Pick():
                compared = [node.source]
            case typed.Parameter():
                compared = [node.among]
            case typed.ListArithmetic() if any(sign == "-" for sign, _ in node.rest):
                compared = [node.first]
            case typed.Builtin() if node.name in ("count", "distinct", "random"):
                compared = [*node.arguments]
        self.compares_text |= any(it and types.element(it.type) == types.TEXT for it in compared)
