"""Showing the parts of a number: `2d6 [3, 4] + Power 2 = 9`.

The widest sum around a roll becomes one event. Its fixed parts are worked out here, once, and
its operands are wrapped so that running them notes their values.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulewright.check import constants
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import typed, types
from rulewright.runtime.events import Operand, Shape, Working
from rulewright.runtime.transaction import Closure, Frame, Run

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

# Players read these, so they are translated like any of the tool's words.
_SPELT_OUT = {
    "sum": tr("sum"),
    "highest": tr("highest"),
    "lowest": tr("lowest"),
    "keep_highest": tr("keep_highest"),
    "keep_lowest": tr("keep_lowest"),
    "count": tr("count"),
    "min": tr("min"),
    "max": tr("max"),
    "abs": tr("abs"),
    "join": tr("join"),
}
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / "}


def _is_numeric(type: types.Type) -> bool:
    return isinstance(type.item if isinstance(type, types.List) else type, types.Int)


def _operands(node: typed.Expr) -> tuple[typed.Expr, ...]:
    """The parts of a node that an explanation spells out."""
    match node:
        case typed.Arithmetic():
            return (node.first, *(operand for _, operand in node.rest))
        case typed.Negative():
            return (node.operand,)
        case typed.Total():
            return (node.pool,)
        case typed.Builtin() if node.name in _SPELT_OUT and _is_numeric(node.arguments[0].type):
            return node.arguments
    return ()


def involves_dice(node: typed.Expr) -> bool:
    """Whether a node rolls, or works something out from a pool that was rolled earlier."""
    return isinstance(node, typed.Roll) or any(
        involves_dice(part) or (isinstance(part, typed.Local) and types.is_pool(part.type))
        for part in _operands(node)
    )


def is_a_sum(node: typed.Expr) -> bool:
    return bool(_operands(node))


def explained(engine: Engine, node: typed.Expr, label: Shown = None) -> Closure:
    if engine.quiet:
        return engine.expression(node)
    parts: list[Shown | Operand] = []
    evaluate = engine.expression(_trace(engine, node, parts))
    shape = Shape(parts, label, is_a_sum(node))
    span = node.span

    def explain(run: Run, frame: Frame) -> Any:
        outer = run.parts
        values = run.parts = []
        result = evaluate(run, frame)
        run.parts = outer
        run.events.append(Working(span, run.level, shape, values, result))
        return result

    return explain


def _trace(engine: Engine, node: typed.Expr, parts: list[Shown | Operand]) -> typed.Expr:
    def bracketed(inner: typed.Expr) -> typed.Expr:
        needed = isinstance(inner, typed.Arithmetic) and (
            inner.rest[0][0] in "+-"
            or not isinstance(node, typed.Arithmetic)
            or node.rest[0][0] in "*/"
        )
        parts.append("(" * needed)
        traced = _trace(engine, inner, parts)
        parts.append(")" * needed)
        return traced

    match node:
        case typed.Const() | typed.Range(low=typed.Const(), high=typed.Const()):
            parts.append(str(node.value) if isinstance(node, typed.Const) else node.span.text)
            return node
        case typed.ListOf(items=(item,)):
            return replace(node, items=(_trace(engine, item, parts),))
        case typed.Total():
            return replace(node, pool=_trace(engine, node.pool, parts))
        case typed.Negative():
            parts.append("−")
            return replace(node, operand=bracketed(node.operand))
        case typed.Arithmetic():
            first, rest = bracketed(node.first), []
            for sign, operand in node.rest:
                parts.append(_SIGNS[sign])
                rest.append((sign, bracketed(operand)))
            return replace(node, first=first, rest=tuple(rest))
        case typed.Builtin() if _operands(node):
            arguments: list[typed.Expr] = []
            for argument in node.arguments:
                parts.append(", " if arguments else Joined((_SPELT_OUT[node.name], "(")))
                arguments.append(_trace(engine, argument, parts))
            parts.append(")")
            return replace(node, arguments=tuple(arguments))
    parts.append(Operand(_label(engine, node), _die(engine, node)))
    return typed.Traced(node.span, node.type, node)


def _label(engine: Engine, node: typed.Expr) -> Shown:
    match node:
        case typed.Local() | typed.ResultName():
            return node.label
        case typed.Stored() | typed.CardField():
            return node.field.label
        case typed.Call():
            return engine.program.routines[node.routine].label
        case typed.Builtin(name="size"):
            return _label(engine, node.arguments[0])
    return None


def _die(engine: Engine, node: typed.Expr) -> str | None:
    if not isinstance(node, typed.Roll):
        return None
    if isinstance(node.faces, int):
        return f"d{node.faces}"
    faces = constants.value_of(engine.program, node.faces)
    short = faces is not constants.NOT_CONSTANT and len(faces) <= 12
    return f"d({', '.join(map(str, faces))})" if short else "d(…)"
