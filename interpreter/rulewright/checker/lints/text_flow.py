"""Where texts go: from each quoted text, through names, parameters and fields, to comparisons.

A place is a field, a local name or what a rule returns, whatever the entity or the call. Order is
ignored, and a list counts as its items.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.checker.lints.bodies import Body, Code
from rulewright.i18n.phrase import Message, Text
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.selection import Selection
from rulewright.runtime import state
from rulewright.source import Span
from rulewright.syntax import ast


@dataclass(frozen=True)
class Literal:
    """A fixed text. One with no `span` is there before play, as in `start.yaml` or on a card."""

    wording: str
    message: Message
    span: Span | None = None


@dataclass(frozen=True)
class Comparison:
    """One side of `node` is among `these`, and the other among `those`."""

    node: ast.Node
    these: list[Place]
    those: list[Place]


Place = Hashable
TYPED = "typed"  # any text at all: an answer, or one with placeholders
_RETURNED = "!returned"


@dataclass
class TextFlow:
    """`sources` has what flows straight into each place."""

    code: Code
    sources: dict[Place, list[Place]] = field(default_factory=lambda: defaultdict(list))
    comparisons: list[Comparison] = field(default_factory=list)
    _spans: dict[Message, list[Span]] = field(default_factory=lambda: defaultdict(list))

    def follow(self, cells: state.Cells) -> None:
        program = self.code.program
        for span, message in program.texts.items():
            self._spans[message].append(span)
        for declared, value in _held_before_play(program, cells):
            texts = (it for it in state.leaves((value,)) if isinstance(it, Text))
            self.sources[declared] += (Literal(str(it), it.phrase.message) for it in texts)
        for body in self.code.bodies:
            inside: dict[int, str] = {}
            for node in body.nodes:
                if isinstance(node, typed.Parameter):
                    inside |= dict.fromkeys(map(id, ast.walk(node.default)), node.name)
                self._step(_Frame(body, inside.get(id(node))), node)

    def _step(self, frame: _Frame, node: ast.Node) -> None:
        program, owner = self.code.program, frame.body.owner
        match node:
            case typed.Assign(operator="-="):
                self._compared(frame, node, node.target, node.value)
            case typed.Let() | typed.Assign():
                for place in self._places(frame, node.target):
                    self._flows(frame, node.value, place)
            case typed.Return(value=value) | typed.Row(value=value) if value:
                self._flows(frame, value, (owner, _RETURNED))
            case typed.Query():
                self._flows(frame, node.source, frame.local(node.key))
            case typed.Parameter() if _is_text(node.type):
                place, is_asked = (
                    (owner, node.name),
                    isinstance(owner, p.Routine) and owner.is_played,
                )
                self.sources[place] += [TYPED] if is_asked and not node.among else []
                for value in filter(None, (node.default, node.among)):
                    self._flows(frame, value, place)

            case typed.Call() | typed.Emit() | typed.ActionCall():
                self._call(frame, program.callee(node), node.arguments)
            case typed.New():
                for name, value in node.fields:
                    self._flows(frame, value, program.entities[node.entity].fields[name])
            case typed.Compare(operator="==" | "!=" | "in" | "not in"):
                self._compared(frame, node, node.left, node.right)
            case typed.Builtin(name="count", arguments=(items, wanted)):
                self._compared(frame, node, items, wanted)
            case typed.Match() if _is_text(node.subject.type):
                texts = (
                    (case, it) for case in node.cases for it in case.values if isinstance(it, Text)
                )
                cases: list[Place] = [self._pattern(case, text) for case, text in texts]
                self.comparisons.append(Comparison(node, cases, self._places(frame, node.subject)))
            case typed.Reached() if isinstance(part := frame.body.part, p.RoutineVersion):
                if part.check and node is part.body[0]:
                    self._uses(frame, part, program.routines[part.check])

    def _uses(self, frame: _Frame, move: p.RoutineVersion, check: p.Routine) -> None:
        self._call(frame, check, tuple(move.bindings.items()))
        for name in move.inherited:
            self.sources[frame.local(name)].append((check, name))
        for slot in move.signature or ():
            self.sources[check, slot.name].append(frame.local(slot.name))

    def _call(
        self, frame: _Frame, callee: p.Routine | p.Procedure, arguments: typed.Arguments
    ) -> None:
        """A default sees the arguments only of the calls that leave its parameter out."""
        given = dict(arguments)
        left_out = [slot for slot in callee.signature or () if slot.name not in given]
        for name, value in (it for it in arguments if _is_text(it[1].type)):
            for place in ((callee, name), *((callee, name, slot.name) for slot in left_out)):
                self._flows(frame, value, place)
        for slot in (it for it in left_out if _is_text(it.type) and not it.has_default):
            self.sources[callee, slot.name].append(TYPED)

    def _pattern(self, case: typed.Case, text: Text) -> Literal:
        spans = self._spans[text.phrase.message]
        after = (
            it for it in spans if it.source is case.span.source and it.start >= case.span.start
        )
        return Literal(
            str(text), text.phrase.message, min(after, key=lambda it: it.start, default=None)
        )

    def _flows(self, frame: _Frame, value: typed.Expr, place: Place) -> None:
        if _is_text(value.type):
            self.sources[place] += self._places(frame, value)

    def _compared(self, frame: _Frame, node: ast.Node, left: typed.Expr, right: typed.Expr) -> None:
        if _is_text(left.type) and _is_text(right.type):
            these, those = self._places(frame, left), self._places(frame, right)
            self.comparisons += Comparison(node, these, those), Comparison(node, those, these)

    def _places(self, frame: _Frame, value: typed.Expr) -> list[Place]:
        if not _is_text(value.type):
            return []
        program = self.code.program
        parts: tuple[typed.Expr, ...]
        match value:
            case typed.Wording() if isinstance(text := value_of(program, value), Text):
                return [Literal(str(text), value.message, value.span)]
            case typed.Local():
                return [frame.local(value.key)]
            case typed.Stored() | typed.CardField():
                return [value.field]
            case typed.Call() | typed.ActionCall():
                return [(program.callee(value), _RETURNED)]
            case typed.ResultName(result=typed.Typed(type=types.Result(name=name))):
                return [(program.routines[name], value.name)]
            case typed.Query():
                parts = (value.value or value.source,)
            case typed.Conditional():
                parts = value.then, value.otherwise
            case typed.ListArithmetic():
                parts = value.first, *(operand for sign, operand in value.rest if sign == "+")
            case typed.Index(items=only) | typed.Pick(source=only):
                parts = (only,)
            case (
                typed.ListOf(items=parts)
                | typed.Fallback(operands=parts)
                | typed.Builtin(arguments=parts)
            ):
                pass
            case _:
                return [TYPED]
        return [place for part in parts for place in self._places(frame, part)]


@dataclass(frozen=True)
class _Frame:
    """`default` is the parameter in whose default the code stands."""

    body: Body
    default: str | None

    def local(self, key: str) -> Place:
        key = key.removesuffix(typed.early_key(""))
        if "#" in key:
            return self.body, key
        return (self.body.owner, key, self.default) if self.default else (self.body.owner, key)


def _is_text(type: types.Type) -> bool:
    return types.element(type) == types.TEXT


def _held_before_play(program: p.Program, cells: state.Cells) -> Iterator[tuple[typed.Field, Any]]:
    def named(
        fields: Mapping[str, typed.Field], values: Mapping[str, Any]
    ) -> Iterator[tuple[typed.Field, Any]]:
        return ((fields[name], value) for name, value in values.items() if name in fields)

    yield from named(program.states, cells)
    for entity in program.entities.values():
        for id in cells[entity.name]:
            yield from ((it, cells.get(f"{id}.{it.name}")) for it in entity.fields.values())
    for declared in program.all_fields():
        yield from ((declared, it.default) for it in declared.versions or (declared,))
    for preset in program.presets.values():
        fields = program.entities[preset.entity].fields
        yield from named(fields, Selection(program, ()).preset(preset.name))
        for part in preset.parts:
            yield from named(fields, part.values)
    for card in program.cards.values():
        fields = program.decks[card.deck].fields
        for version in card.parts:
            for values in (version.changes, *(face.fields for face in version.faces.values())):
                yield from named(fields, values)
