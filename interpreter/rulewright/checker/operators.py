"""Typing arithmetic, comparisons, `and` and `or`."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from rulewright.checker import expressions, names, pools
from rulewright.checker.scope import Scope, path_of, unknown
from rulewright.i18n.phrase import tr
from rulewright.ir import ranges, typed, types
from rulewright.ir.types import Type
from rulewright.syntax import ast


def arithmetic(scope: Scope, node: ast.Arithmetic, hint: Type | None) -> typed.Expr:
    first = expressions.infer(
        scope, node.first, None if hint and types.present(hint) == types.DICE else hint
    )
    if isinstance(first.type, types.List) and not first.type.pool and node.rest[0][0] in "+-":
        return _list_arithmetic(scope, node, first, first.type)
    if (
        types.is_pool(first.type)
        and node.rest[0][0] in "+-"
        and pools.is_plain_list(scope, node.rest[0][1])
    ):
        return _pool_arithmetic(scope, node, first)
    if isinstance(first.type, types.Enum) and node.rest[0][0] in "+-":
        steps = tuple((sign, expressions.number(scope, step)[0]) for sign, step in node.rest)
        return typed.Arithmetic(node.span, first.type, first, steps)
    if is_text := first.type == types.TEXT:
        problem = tr("texts cannot be added up")
        repair = tr('write one text with placeholders: "\\{first\\} and \\{second\\}"')
        first = scope.error("type-mismatch", node.span, problem, repair)
    first = expressions.convert(scope, first, types.INT)
    numbers = expressions.numbers_of(first)
    known = first.type != types.UNKNOWN
    rest = []
    for sign, written in node.rest:
        if first.type == types.UNKNOWN:  # it may have been a list, so anything may follow
            expressions.infer(scope, written, None if is_text else types.UNKNOWN)
            continue
        operand, others = expressions.number(scope, written)
        if sign in "/%" and others.constant == 0:
            problem, repair = tr("this divides by zero"), tr("divide by another number")
            operand = scope.error("divide-by-zero", written.span, problem, repair)
        known = known and operand.type != types.UNKNOWN
        numbers = ranges.combine(sign, numbers, others)
        rest.append((sign, operand))
    return typed.Arithmetic(node.span, numbers, first, tuple(rest)) if known else unknown(node.span)


def _pool_arithmetic(scope: Scope, node: ast.Arithmetic, first: typed.Expr) -> typed.Expr:
    """Plain lists go into a pool or come out of it. Whatever follows them works on its sum."""
    assert isinstance(first.type, types.List)
    listed = list(takewhile(lambda step: pools.is_plain_list(scope, step[1]), node.rest))
    span = node.span.to(listed[-1][1].span)
    pool = _list_arithmetic(scope, replace(node, span=span, rest=tuple(listed)), first, first.type)
    assert isinstance(pool.type, types.List)
    size = types.Int(0, first.type.size.high if all(sign == "-" for sign, _ in listed) else None)
    pool = replace(pool, type=types.List(pool.type.item, True, size, first.type.faces))
    if not (rest := node.rest[len(listed) :]):
        return pool
    steps = tuple((sign, expressions.number(scope, step)[0]) for sign, step in rest)
    return typed.Arithmetic(node.span, types.INT, expressions.totalled(pool), steps)


def as_list(scope: Scope, node: ast.Expr, of: types.List) -> typed.Expr:
    """What `+` or `-` adds to or takes from a list: one item, or a list of them."""
    many = isinstance(node, ast.ListOf | ast.Query | ast.Arithmetic)
    many = many and not (of.item == types.DICE and isinstance(node, ast.Arithmetic))
    value = expressions.infer(scope, node, of if many else of.item)
    takes_all = of.item == types.NEVER or types.fits(value.type, of)
    if isinstance(value.type, types.List) and takes_all:
        return value
    if of.item != types.NEVER:
        value = expressions.convert(scope, value, of.item)
    return typed.ListOf(value.span, types.List(value.type, size=types.exactly(1)), (value,))


def _list_arithmetic(
    scope: Scope, node: ast.Arithmetic, first: typed.Expr, listed: types.List
) -> typed.Expr:
    rest = []
    for sign, written in node.rest:
        operand = as_list(scope, written, listed)
        assert isinstance(operand.type, types.List)
        item = types.common(listed.item, operand.type.item) if sign == "+" else listed.item
        listed = types.List(item or types.UNKNOWN)
        rest.append((sign, operand))
    return typed.ListArithmetic(node.span, listed, first, tuple(rest))


def compare(scope: Scope, node: ast.Compare) -> typed.Expr:
    if node.operator in ("in", "not in"):
        left, right = _membership(scope, node)
    elif node.operator in ("==", "!="):
        left, right = _equality(scope, node)
    else:
        left, right = _ordering(scope, node)
    return typed.Compare(node.span, types.BOOL, left, node.operator, right)


def _ordering(scope: Scope, node: ast.Compare) -> tuple[typed.Expr, typed.Expr]:
    """Two numbers, or two values of one enum."""
    is_turned = names.needs_hint(scope, node.left) and not names.needs_hint(scope, node.right)
    lead, other = (node.right, node.left) if is_turned else (node.left, node.right)
    first = expressions.infer(scope, lead)
    wanted = types.present(first.type)
    if not isinstance(wanted, types.Enum):
        wanted = wanted if wanted == types.UNKNOWN and names.needs_hint(scope, other) else types.INT
    sides = expressions.convert(scope, first, wanted), expressions.expect(scope, other, wanted)
    return sides[::-1] if is_turned else sides


def _equality(scope: Scope, node: ast.Compare) -> tuple[typed.Expr, typed.Expr]:
    if names.needs_hint(scope, node.left) and not names.needs_hint(scope, node.right):
        right = expressions.totalled(expressions.infer(scope, node.right))
        left = expressions.totalled(expressions.infer(scope, node.left, right.type))
    else:
        left = expressions.totalled(expressions.infer(scope, node.left))
        right = expressions.totalled(expressions.infer(scope, node.right, left.type))
    _comparable(scope, node, left.type, right.type)
    return left, right


def _membership(scope: Scope, node: ast.Compare) -> tuple[typed.Expr, typed.Expr]:
    if names.needs_hint(scope, node.left):
        right, listed = expressions.items(scope, node.right)
        left = expressions.infer(scope, node.left, listed.item)
    else:
        left = expressions.totalled(expressions.infer(scope, node.left))
        right, listed = expressions.items(scope, node.right, types.List(left.type))
    _comparable(scope, node, left.type, listed.item)
    return left, right


def _comparable(scope: Scope, node: ast.Compare, left: Type, right: Type) -> None:
    if types.common(left, right) is None:
        problem = tr(
            "this compares {left} with {right}, and the two are never equal",
            left=types.describe(left),
            right=types.describe(right),
        )
        repair = tr("compare two values of one kind")
        if types.TEXT in (left, right) and isinstance(node.right, ast.Quoted):
            repair = tr("only a text goes in quotes; write a name or a number without them")
        scope.error("type-mismatch", node.span, problem, repair)


def logic(scope: Scope, node: ast.Logic, hint: Type | None) -> typed.Expr:
    first = expressions.infer(scope, node.operands[0], hint)
    if node.operator == "or" and _takes_a_fallback(scope, first):
        return _fallback(scope, node, first)
    if first.type == types.UNKNOWN and node.operator == "or":
        for written in node.operands[1:]:
            expressions.infer(scope, written, types.UNKNOWN)
        return first
    before = scope.present
    operands = [expressions.convert(scope, first, types.BOOL)]
    for previous, written in zip(node.operands, node.operands[1:], strict=False):
        scope.assume(operands[-1], node.operator == "and", previous)
        operands.append(expressions.condition(scope, written))
    scope.present &= before
    return typed.Logic(node.span, types.BOOL, node.operator, tuple(operands))


def _takes_a_fallback(scope: Scope, value: typed.Expr) -> bool:
    """An optional value does, even where it is known to be there."""
    sure = path_of(value) in scope.present or (
        isinstance(value, typed.Builtin) and value.name in ("first", "last")
    )
    return isinstance(value.type, types.Optional) or (sure and value.type != types.BOOL)


def _fallback(scope: Scope, node: ast.Logic, first: typed.Expr) -> typed.Expr:
    operands, type = [first], first.type
    for written in node.operands[1:]:
        wanted = types.optional(type)
        value = expressions.infer(scope, written, wanted)
        if type != types.NONE:
            value = expressions.convert(scope, value, wanted)
        type = types.common(types.present(type), value.type) or types.UNKNOWN
        operands.append(value)
    return typed.Fallback(node.span, type, tuple(operands))
