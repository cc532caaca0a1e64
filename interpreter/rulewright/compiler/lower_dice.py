"""Dice in the core. Where a roll is told and is more than its faces, it gives a `Thrown`."""

from __future__ import annotations

from rulewright.ir import core, typed
from rulewright.ir.core import NONE, RISK, ROLLS, Const, Expr, apply
from rulewright.ir.value import Value
from rulewright.runtime import dice
from rulewright.runtime.state import mapped
from rulewright.source import Span
from rulewright.syntax.dice import canonical


def is_thrown(node: typed.Expr) -> bool:
    if isinstance(node, typed.Roll):
        return bool(node.notation) or not isinstance(node.faces, int)
    return isinstance(node, typed.RollValue)


def roll(node: typed.Roll, count: Expr | None, faces: Expr, tells: bool) -> Expr:
    operands = count or NONE, faces, Const(node.suffixes), Const(node.span)
    if tells and is_thrown(node):
        return apply(
            "throw", dice.throw_told, *operands, Const(node.notation), effects=ROLLS | RISK
        )
    if node.suffixes:
        return apply("throw", dice.throw, *operands, effects=ROLLS | RISK)
    return core.Roll(count, faces, node.span)


def total(value: Expr, span: Span, tells: bool) -> Expr:
    """`roll(value)`."""
    work = dice.total_told if tells else dice.total
    return apply("total", work, value, Const(span), effects=ROLLS | RISK)


def comparable(value: Value) -> Value:
    return mapped(tuple(value) if isinstance(value, list) else value, canonical)
