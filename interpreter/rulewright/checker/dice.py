"""Typing dice: those that are rolled on the spot, and `dice` values, which are rolled later."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import accumulate

from rulewright import limits
from rulewright.checker import expressions
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import ranges, typed, types
from rulewright.source import Span
from rulewright.syntax import ast, dice
from rulewright.syntax.expression_builder import dice_node
from rulewright.syntax.normalize import fold_word

_DIGIT_BY_DIGIT = (66, 666)


def roll(scope: Scope, node: ast.Dice) -> typed.Expr:
    if comparison := _as_a_comparison(scope, node):
        return expressions.infer(scope, comparison)
    count, counts = (
        expressions.number(scope, node.count) if node.count else (None, types.exactly(1))
    )
    faces: typed.Expr | int
    if isinstance(node.sides, ast.Node):
        faces = expressions.number_range(
            scope, ast.Range(node.span, ast.Number(node.span, 1), node.sides)
        )
        sides = expressions.numbers_of(faces.high)
        known: int | str | None = sides.constant if (sides.high or 1) >= 1 else 0
        face = types.Int(1, sides.high)
    else:
        known, listed = node.sides, dice.faces_of(node.sides)
        face = types.Int(listed.start, listed.stop - 1)
        fudge = typed.Const(node.span, types.List(face), listed)
        faces = node.sides if isinstance(node.sides, int) else fudge
    try:
        dice.require_sound(counts.low, known, node.suffixes)
    except dice.NotationError as fault:
        code = "too-large" if (counts.low or 0) > limits.DICE else "bad-dice"
        return scope.error(code, node.span, fault.problem, fault.repair)
    if node.sides == 66:
        problem = tr("`d66` is one die with 66 sides")
        repair = tr("for two six-sided dice read as tens and ones, write `d6 * 10 + d6`")
        scope.warn("d66", node.span, problem, repair)
    type: types.List | types.Int
    type = types.List(face, True, ranges.sized(counts), dice.faces_of(known) if known else None)
    for suffix in node.suffixes:
        assert isinstance(type, types.List)
        type = ranges.thrown(type, face, suffix)
    if count is None and isinstance(type, types.List):
        type = ranges.total(type) if node.suffixes else face
    return typed.Roll(node.span, type, count, faces, node.suffixes, _notation(node))


def _notation(node: ast.Dice) -> str:
    """All after the count, or after computed sides; nothing for plain dice."""
    written = re.sub(r"(?s)^.*\)|^\d+", "", fold_word(node.span.text))
    return "" if written[1:].isdecimal() and not node.suffixes else written


def _as_a_comparison(scope: Scope, node: ast.Dice) -> ast.Compare | None:
    """`d6ro<3` compares, if `d6ro` is a name."""
    found = node.suffixes and re.fullmatch(r"(\w+)([<>]=?)(\d+)", fold_word(node.span.text))
    if not found or not _is_declared(scope, found[1]):
        return None
    number = ast.Number(node.span, int(found[3]))
    return ast.Compare(node.span, ast.Name(node.span, found[1]), found[2], number)


def _is_declared(scope: Scope, name: str) -> bool:
    return bool(scope.lookup(name)) or name in scope.program.values


def of_word(name: ast.Name) -> ast.Expr | None:
    """The dice that a word such as `d20kh` is, since nothing has that name."""
    return dice_node(name.span, name.id) if dice.is_like_dice(name.id) else None


def of_table(scope: Scope, node: ast.Expr) -> typed.Expr:
    """`d66` and `d666` are read digit by digit."""
    first = node.first if isinstance(node, ast.Arithmetic) else node
    if (
        isinstance(first, ast.Dice)
        and (not first.count or first.span.text[:2] in ("1d", "1D"))
        and first.sides in _DIGIT_BY_DIGIT
        and not first.suffixes
    ):
        digits = _digits(first.span, len(str(first.sides)))
        node = replace(node, first=digits) if isinstance(node, ast.Arithmetic) else digits
    return expressions.number(scope, node)[0]


def _digits(span: Span, count: int) -> ast.Arithmetic:
    die = ast.Dice(span, None, 6)
    places = (ast.Number(span, 10**at) for at in range(count - 1, 0, -1))
    first, *rest = *(ast.Arithmetic(span, die, (("*", place),)) for place in places), die
    return ast.Arithmetic(span, first, tuple(("+", term) for term in rest))


def unrolled(scope: Scope, node: ast.Expr) -> typed.Expr | None:
    """A `dice` value, if an expression is made of dice and numbers alone."""
    parts = list(ast.walk(node))
    if not all(_is_notation(scope, part) for part in parts):
        return None
    text, start, end = node.span.source.text, node.span.start, node.span.end
    depths = list(accumulate({"(": 1, ")": -1}.get(mark, 0) for mark in fold_word(node.span.text)))
    for _ in range(-min(0, *depths)):  # a span leaves out the brackets around its first operand
        start = max(text.rfind(mark, 0, start) for mark in "(（")
    written = text[start:end] + ")" * (depths[-1] - min(0, *depths))
    return value(scope, node.span, re.sub("#.*", "", written))


def _is_notation(scope: Scope, node: ast.Node) -> bool:
    if isinstance(node, ast.Name):
        return dice.is_like_dice(node.id) and not _is_declared(scope, node.id)
    return isinstance(node, ast.Dice | ast.Number | ast.Arithmetic | ast.Negative)


def value(scope: Scope, span: Span, written: str) -> typed.Expr:
    try:
        return typed.Const(span, types.DICE, dice.value(written))
    except dice.NotationError as fault:
        return scope.error("bad-dice", span, fault.problem, fault.repair)


def in_text(scope: Scope, span: Span, written: str) -> typed.Expr:
    """The total of a placeholder such as `{2d6}`."""
    formula = value(scope, span, written)
    if formula.type == types.UNKNOWN:
        return formula
    if isinstance(dice.formula(written), dice.Term) and span.text == written and "(" not in written:
        return expressions.number(scope, dice_node(span, written))[0]
    return typed.RollValue(span, types.INT, formula)
