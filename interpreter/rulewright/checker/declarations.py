"""The second pass: enums, parameters and `shown as`."""

from __future__ import annotations

from rulewright.checker import calls, expressions, labels, questions, texts, type_names
from rulewright.checker.context import Context
from rulewright.checker.scope import RESERVED, Scope, Variable
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast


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
            typed.Parameter(
                node.span,
                slot.name,
                slot.label,
                slot.type,
                among,
                refusal,
                default,
                questions.is_secret(scope, node.secretly),
            )
        )
    return tuple(checked)


def _can_ask(type: Type, has_candidates: bool) -> bool:
    inner = types.present(type)
    if not isinstance(inner, types.List):
        return True
    open_ended = isinstance(inner.item, types.Int) or inner.item in (types.TEXT, types.DICE)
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


def declare_enums(context: Context) -> None:
    for origin, node in context.with_extensions_last(ast.Enum):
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


def check_shown(context: Context) -> None:
    """An entity's notes, and its `shown as "…"`, which sees its fields by their bare names."""
    for origin, node in context.with_extensions_last(ast.Entity):
        entity = context.program.entities.get(node.name.id)
        if entity is None:
            continue
        owner = f"entity {entity.name}"
        entity.about += labels.notes(Scope(context, origin, owner), node.notes, "about")
        for text in node.shown:
            scope = Scope(context, origin, owner, lenient=entity.broken)
            for field in entity.fields.values():
                if not field.per:
                    scope.blocks[0][field.name] = Variable(field.name, field.type, None, field.span)
            entity.shown = texts.wording(scope, text)
