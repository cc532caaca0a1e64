"""The second pass: the types of fields and parameters, and the defaults of fields."""

from __future__ import annotations

from typing import TypeVar

from rulewright.checker import calls, expressions, labels, texts, type_names
from rulewright.checker.context import Context
from rulewright.checker.scope import RESERVED, Scope, Variable
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.typed import Field, Origin
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast

_Holder = ast.Entity | ast.Deck
Extendable = TypeVar("Extendable", bound=ast.Enum | ast.Entity | ast.Deck)


def signature(scope: Scope, written: tuple[ast.Parameter, ...] | None) -> tuple[p.Slot, ...] | None:
    if any(parameter.name.id == ast.BROKEN for parameter in written or ()):
        return None
    return tuple(
        p.Slot(
            parameter.name.id,
            labels.label(scope, parameter.label, parameter.name),
            type_names.resolve(scope, parameter.type),
            parameter.default is not None,
            parameter.span,
        )
        for parameter in written or ()
    )


def parameters(
    scope: Scope, written: tuple[ast.Parameter, ...] | None, slots: tuple[p.Slot, ...] | None
) -> tuple[typed.Parameter, ...]:
    """Check defaults and `from` lists, left to right, and declare the names."""
    if slots is None:
        scope.lenient = True
        return ()
    checked = []
    for node, slot in zip(written or (), slots, strict=False):
        item = types.element(slot.type)
        among = node.among and expressions.expect(scope, node.among, types.List(item))
        refusal = texts.refusal(scope, node.reason, node.span)
        default = node.default and expressions.expect(scope, node.default, slot.type)
        default = default and calls.within_bounds(scope, default, slot.type, slot.name)
        if default is None and not _can_ask(slot.type, among is not None):
            problem = tr("a player cannot be asked for {kind}", kind=types.describe(slot.type))
            if isinstance(scope.within, p.Routine) and scope.within.kind == "move":
                repair = tr("give `{name}` a default, or a `from` list", name=slot.name)
                scope.warn("cannot-ask", node.span, problem, repair)
        scope.declare(node.name, scope.settled(slot.name, slot.type), slot.label)
        checked.append(
            typed.Parameter(node.span, slot.name, slot.label, slot.type, among, refusal, default)
        )
    return tuple(checked)


def _can_ask(type: Type, has_candidates: bool) -> bool:
    inner = types.present(type)
    if not isinstance(inner, types.List):
        return True
    open_ended = isinstance(inner.item, types.Int) or inner.item == types.TEXT
    return not isinstance(inner.item, types.List) and (has_candidates or not open_ended)


def adopt(
    scope: Scope, procedure: p.Procedure, restated: tuple[ast.Parameter, ...] | None, header: Span
) -> None:
    """Declare the parameters of an event or action for one of its bodies."""
    again = signature(scope, restated)
    if procedure.signature is None or again is None:
        scope.lenient = True
    elif restated is not None and not same_signature(again, procedure.signature):
        problem = tr("`{name}` has other parameters where it is declared", name=procedure.name)
        repair = tr(
            "leave the brackets out here: they come from {place}", place=procedure.span.place
        )
        span = restated[0].span if restated else header
        scope.context.report.error("signature", span, problem, repair, procedure.span)
        scope.lenient = True
    for slot in procedure.signature or ():
        scope.provide(slot.name, slot)


def same_signature(first: tuple[p.Slot, ...], second: tuple[p.Slot, ...]) -> bool:
    return len(first) == len(second) and all(
        a.name == b.name and (a.type == b.type or types.UNKNOWN in (a.type, b.type))
        for a, b in zip(first, second, strict=True)
    )


def _targets(context: Context, kind: type[Extendable]) -> list[tuple[Origin, Extendable]]:
    """Declarations of one kind, then the extensions of them."""
    return sorted(context.written(kind), key=lambda item: item[1].extends)


def declare_enums(context: Context) -> None:
    for origin, node in _targets(context, ast.Enum):
        enum = context.find(context.program.enums, node.name, origin, tr("enum"))
        if enum is None:
            continue
        scope = Scope(context, origin, f"enum {enum.name}")
        for member in node.members:
            if member.name.id in RESERVED:
                context.reserved(member.name)
            if member.name.id == ast.BROKEN:
                continue
            if earlier := enum.members.get(member.name.id):
                context.duplicate(member.name, earlier.span)
                continue
            label = labels.label(scope, member.label, member.name)
            enum.members[member.name.id] = p.Declared(member.name.id, label, origin, member.span)


Pending = list[tuple[Field, ast.Field, Scope]]


def declare_fields(context: Context) -> Pending:
    """Give states, entities and decks their fields. Defaults wait until every card has its id."""
    program, pending = context.program, Pending()
    for origin, line in context.written(ast.State):
        state = program.values[line.field.name.id]
        assert isinstance(state, p.State)
        scope = Scope(context, origin, f"state {state.name}")
        state.field = program.states[state.name] = _field(scope, line.field)
        pending.append((state.field, line.field, scope))
    holders: list[tuple[Origin, _Holder]]
    holders = [*_targets(context, ast.Entity), *_targets(context, ast.Deck)]
    for origin, node in holders:
        holder: p.Entity | p.Deck | None
        if isinstance(node, ast.Entity):
            word, holder = "entity", context.find(program.entities, node.name, origin, tr("entity"))
        else:
            word, holder = "deck", context.find(program.decks, node.name, origin, tr("deck"))
        if holder is None:
            continue
        scope = Scope(context, origin, f"{word} {holder.name}")
        for written in node.fields:
            if written.name.id == ast.BROKEN:
                holder.broken = True
            elif earlier := holder.fields.get(written.name.id):
                context.duplicate(written.name, earlier.span)
            else:
                field = holder.fields[written.name.id] = _field(scope, written)
                pending.append((field, written, scope))
                _check_field(scope, field, written, node)
    owners = [(None, program.states), *((it.name, it.fields) for it in program.entities.values())]
    for kind, fields in owners:
        for held in fields.values():
            if isinstance(card := types.element(held.type), types.Card):
                program.holders_by_deck.setdefault(card.name, []).append((kind, held))
    return pending


def _field(scope: Scope, node: ast.Field) -> Field:
    type = type_names.resolve(scope, node.type)
    per = node.per and type_names.resolve(scope, node.per)
    is_key = isinstance(per, types.Entity | types.Enum | types.Card)
    if node.per and per != types.UNKNOWN and not is_key:
        problem = tr("a value cannot be kept per `{name}`", name=node.per.id)
        repair = tr("after `per`, name an entity, an enum or a deck")
        per = scope.error("type-mismatch", node.per.span, problem, repair).type
    label = labels.label(scope, node.label, node.name)
    field = Field(node.name.id, label, type, per, node.hidden, scope.origin, node.name.span)
    if node.default or isinstance(type, types.Optional) or type == types.UNKNOWN:
        field.default = None
    elif isinstance(type, types.List):
        field.default = ()
    elif per:
        _needs_default(scope, field)
    return field


def _check_field(scope: Scope, field: Field, node: ast.Field, holder: _Holder) -> None:
    if holder.extends and field.default is typed.NO_DEFAULT:
        _needs_default(scope, field)
    if isinstance(holder, ast.Deck) and node.per:
        problem = tr("a field of a card holds one value")
        repair = tr("keep it in a `state … per {deck}`", deck=holder.name.id)
        scope.error("misplaced", node.per.span, problem, repair)


def _needs_default(scope: Scope, field: Field) -> None:
    problem = tr("`{name}` needs a value to start from", name=field.name)
    repair = tr("end the line with one, as in `= 0`, or make it `optional`")
    scope.error("missing-field", field.span, problem, repair)
    field.default = None


def settle_defaults(pending: Pending) -> None:
    for field, node, scope in pending:
        if node.default:
            field.default = expressions.constant(scope, node.default, field.type, field.name)


def check_shown(context: Context) -> None:
    """`shown as "…"` sees the entity's fields by their bare names."""
    for origin, node in _targets(context, ast.Entity):
        entity = context.program.entities.get(node.name.id)
        for text in node.shown if entity else ():
            assert entity is not None
            scope = Scope(context, origin, f"entity {entity.name}", lenient=entity.broken)
            for field in entity.fields.values():
                if not field.per:
                    scope.blocks[0][field.name] = Variable(field.name, field.type, None, field.span)
            entity.shown = texts.wording(scope, text)
