"""Typing expressions. `hint` is the type that the place wants: it settles bare enum values."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from rulewright import limits
from rulewright.checker import calls, cells, dice, names, operators, questions, texts
from rulewright.checker.scope import UNSURE, Scope, unknown
from rulewright.diagnostics import Fix, with_fix
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import ranges, typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.program import RoutineVersion
from rulewright.ir.types import Type
from rulewright.ir.value import Value
from rulewright.syntax import ast, errors


def infer(scope: Scope, node: ast.Expr, hint: Type | None = None) -> typed.Expr:
    if hint and types.present(hint) == types.DICE and (unrolled := dice.unrolled(scope, node)):
        return unrolled
    match node:
        case ast.Name() | ast.Attribute() | ast.Index():
            return names.read(scope, node, hint)
        case ast.Number():
            if abs(node.value) > limits.NUMBER:
                scope.context.report.add(errors.long_number(node.span))
                return unknown(node.span)
            return typed.Const(node.span, types.exactly(node.value), node.value)
        case ast.Constant():
            type = types.NONE if node.value is None else types.BOOL
            return typed.Const(node.span, type, node.value)
        case ast.Quoted():
            return texts.wording(scope, node, may_roll=True)
        case ast.Dice():
            return dice.roll(scope, node)
        case ast.Cell():
            return cells.value(scope, node, hint)
        case ast.ListOf():
            return _list(scope, node, hint)
        case ast.Range():
            return number_range(scope, node)
        case ast.Call() | ast.New():
            return _valued(scope, calls.call(scope, node))
        case ast.Negative():
            operand, numbers = number(scope, node.operand)
            return typed.Negative(node.span, ranges.negated(numbers), operand)
        case ast.Arithmetic():
            return operators.arithmetic(scope, node, hint)
        case ast.Compare():
            return operators.compare(scope, node)
        case ast.Not():
            return typed.Not(node.span, types.BOOL, condition(scope, node.operand))
        case ast.Logic():
            return operators.logic(scope, node, hint)
        case ast.Conditional():
            return _conditional(scope, node, hint)
        case ast.Query():
            with scope.block():
                return query(scope, node, hint)
        case ast.Ask():
            return questions.ask(scope, node)
        case ast.Pick():
            return questions.pick(scope, node, hint)
        case ast.Malformed():
            return scope.error(node.code, node.span, node.problem, node.repair)
        case _:
            assert_never(node)


def expect(scope: Scope, node: ast.Expr, wanted: Type) -> typed.Expr:
    return convert(scope, infer(scope, node, wanted), wanted)


def constant(scope: Scope, node: ast.Expr, type: Type, name: str) -> Value:
    """What the field `name` is given before play; None once a mistake has been reported."""
    value = calls.within_bounds(scope, expect(scope, node, type), type, name)
    for item in value.items if isinstance(value, typed.ListOf) else ():
        calls.within_bounds(scope, item, types.element(type), name)
    if isinstance(value, typed.Range) and value_of(scope.program, value) != ():
        for end in (value.low, value.high):
            calls.within_bounds(scope, end, types.element(type), name)
    known = value_of(scope.program, value)
    if known is not ...:
        return known
    if types.UNKNOWN not in (types.element(value.type), type):
        problem = tr("`{name}` needs a value that is fixed before play", name=name)
        repair = tr("write a plain number, text or name here, and roll or work it out in a move")
        scope.error("not-constant", node.span, problem, repair)
    return None


def condition(scope: Scope, node: ast.Expr) -> typed.Expr:
    return expect(scope, node, types.BOOL)


def number(scope: Scope, node: ast.Expr) -> tuple[typed.Expr, types.Int]:
    """An expression that must be a number, and the numbers that it can give."""
    value = expect(scope, node, types.INT)
    return value, numbers_of(value)


def numbers_of(value: typed.Expr) -> types.Int:
    return bounds_of(value.type)


def bounds_of(type: Type) -> types.Int:
    return type if isinstance(type, types.Int) else types.INT


def totalled(value: typed.Expr) -> typed.Expr:
    """A pool as its sum; anything else as it is."""
    if isinstance(value.type, types.List) and value.type.pool:
        return typed.Total(value.span, ranges.total(value.type), value)
    return value


def items(scope: Scope, node: ast.Expr, hint: Type | None = None) -> tuple[typed.Expr, types.List]:
    """An expression that must be a list, and its type."""
    return listed_items(scope, infer(scope, node, hint))


def listed_items(scope: Scope, value: typed.Expr) -> tuple[typed.Expr, types.List]:
    if isinstance(value.type, types.List):
        return value, value.type
    if isinstance(types.present(value.type), types.List):
        may_be_missing(scope, value)
    else:
        repair = tr("give a list such as `[a, b]`, a range such as `1..3`, or a pool such as `3d6`")
        if isinstance(value.type, types.Deck):
            repair = tr("write `{deck}.pile` or `{deck}.cards`", deck=value.type.name)
        mismatch(scope, value, tr("a list"), repair)
    return unknown(value.span), types.List(types.UNKNOWN)


def convert(scope: Scope, value: typed.Expr, wanted: Type) -> typed.Expr:
    if isinstance(types.present(wanted), types.Int):
        value = totalled(value)
    if types.fits(value.type, wanted):
        return value
    if value.type != types.NONE and types.fits(types.present(value.type), wanted):
        return may_be_missing(scope, value)
    return mismatch(scope, value, types.describe(wanted), _how_to_get(value, wanted))


def mismatch(scope: Scope, value: typed.Expr, wanted: Phrase, repair: Phrase) -> typed.Expr:
    if value.type == types.UNKNOWN:
        return value
    problem = tr(
        "`{written}` is {given}, but {wanted} is needed here",
        written=excerpt(value),
        given=types.describe(value.type),
        wanted=wanted,
    )
    return scope.error("type-mismatch", value.span, problem, repair)


def may_be_missing(scope: Scope, value: typed.Expr) -> typed.Expr:
    if UNSURE in scope.present:
        return unknown(value.span)
    written = excerpt(value)
    repair = tr(
        "test it first with `if {written} != none`, or give a fallback: `({written} or …)`",
        written=written,
    )
    if not isinstance(
        value, typed.Local | typed.Stored | typed.ResultName | typed.ThisMove | typed.Acting
    ):
        repair = tr("keep it in a `let` and test that with `!= none`, or add a fallback with `or`")
    elif isinstance(value, typed.Local) and value.key in _left_to_the_check(scope):
        repair = tr(
            "to have it asked, list it in the move: `({name}: {type})`. Or {test}",
            name=value.key,
            type=types.spelling(types.present(value.type)),
            test=repair,
        )
    problem = tr("`{written}` may be `none` here", written=written)
    return scope.error("may-be-none", value.span, problem, repair)


def _left_to_the_check(scope: Scope) -> list[str]:
    version = scope.version
    if not isinstance(version, RoutineVersion):
        return []
    return [slot.name for slot in (version.signature or ())[len(version.node.parameters or ()) :]]


def excerpt(node: ast.Node) -> str:
    return cells.excerpt(node.span.text)


def _how_to_get(value: typed.Expr, wanted: Type) -> Phrase:
    written = excerpt(value)
    if wanted == types.BOOL:
        if isinstance(totalled(value).type, types.Int):
            return tr("compare it, as in `{written} > 0`", written=written)
        if isinstance(value.type, types.List):
            return tr("to ask whether it has any items, write `any({written})`", written=written)
        if isinstance(value.type, types.Optional):
            return tr("write `{written} != none`", written=written)
    if isinstance(wanted, types.Int) and isinstance(value.type, types.List):
        return tr("count it with `size({written})`, or add it up with `sum`", written=written)
    if isinstance(wanted, types.Int) and (counted := _successes(value)):
        hint = tr("to count the dice that pass, write `{pool}`", pool=counted)
        return with_fix(hint, Fix(value.span, counted))
    if isinstance(wanted, types.Int) and value.type == types.DICE:
        return tr("write `{words}`", words=f"roll({written})")
    if wanted == types.DICE:
        return tr("write dice and numbers only, as in `2d6+3`, and add the rest to its `roll(…)`")
    if isinstance(wanted, types.Int) and value.type == types.BOOL:
        return tr("write `(if {written} then 1 else 0)`", written=written)
    if wanted == types.TEXT:
        return tr('put it in a text through a placeholder: "\\{name\\}"')
    if isinstance(wanted, types.List) and types.fits(value.type, wanted.item):
        return tr("make it a list of one: `[{written}]`", written=written)
    if isinstance(wanted, types.Card) and isinstance(value.type, types.Deck):
        return tr("write `draw({written})`", written=written)
    if isinstance(wanted, types.Entity):
        return tr(
            "pick one that exists, make one with `new {kind}(…)`, or call a rule that does:"
            " `rulewright show PACK --names` lists them",
            kind=wanted.name,
        )
    return tr("put {wanted} here", wanted=types.describe(wanted))


def _successes(value: typed.Expr) -> str | None:
    """`5d10>=8` as it is written to count dice."""
    match value:
        case typed.Compare(left=typed.Total(pool=pool), operator="<" | "<=" | ">" | ">=" | "=="):
            if isinstance(pool, typed.Roll) and isinstance(value.right, typed.Const):
                return f"{pool.span.text}cs{value.operator.replace('==', '=')}{value.right.value}"
            name = "die" if pool.span.text != "die" else "face"
            test = f"{name} {value.operator} {value.right.span.text}"
            return f"size({name} in {pool.span.text} where {test})"
    return None


def _valued(scope: Scope, value: typed.Expr) -> typed.Expr:
    if value.type != types.NOTHING:
        return value
    problem = tr("`{written}` gives no value", written=excerpt(value))
    repair = tr("put it on a line of its own. A rule that gives a value says so: `-> int`")
    if isinstance(value, typed.ActionCall):
        repair = tr(
            "in the deck, end the line of `action {name}` with `-> int` or another type, and have"
            " each card's action `return` a value. The call then gives that value itself",
            name=value.action,
        )
    return scope.error("no-value", value.span, problem, repair)


def number_range(scope: Scope, node: ast.Range) -> typed.Range:
    (low, lows), (high, highs) = number(scope, node.low), number(scope, node.high)
    size = ranges.sized(ranges.combine("+", ranges.combine("-", highs, lows), types.exactly(1)))
    item = types.INT if size.high == 0 else types.Int(lows.low, highs.high)
    return typed.Range(node.span, types.List(item, size=size), low, high)


def item_hint(hint: Type | None) -> Type | None:
    hint = hint and types.present(hint)
    return hint.item if isinstance(hint, types.List) else None


def _item(scope: Scope, node: ast.Expr, hint: Type | None) -> typed.Expr:
    """An item of a list, where a pool is its sum unless a list of pools is wanted."""
    value = infer(scope, node, hint)
    return value if isinstance(hint, types.List) else totalled(value)


def _list(scope: Scope, node: ast.ListOf, hint: Type | None) -> typed.Expr:
    values: list[typed.Expr] = []
    item: Type = types.NEVER
    mixed = False
    for written in node.items:
        value = _item(scope, written, item_hint(hint) or (item if values else None))
        shared = types.common(item, value.type)
        if shared is None and not mixed:
            repair = tr("all the items of a list are of one kind")
            mismatch(scope, value, types.describe(item), repair)
        item, mixed = shared or item, mixed or shared is None
        values.append(value)
    if mixed:
        return unknown(node.span)
    return typed.ListOf(node.span, types.List(item, size=types.exactly(len(values))), tuple(values))


def _conditional(scope: Scope, node: ast.Conditional, hint: Type | None) -> typed.Expr:
    test = condition(scope, node.condition)
    before = scope.present
    sides: list[typed.Expr] = []
    for holds, side in ((True, node.then), (False, node.otherwise)):
        scope.present = before
        scope.assume(test, holds, node.condition)
        sides.append(infer(scope, side, hint or (sides[0].type if sides else None)))
    scope.present = before
    scope.forget(node.then, node.otherwise)
    if types.common(sides[0].type, sides[1].type) is None:
        sides = [totalled(side) for side in sides]
    shared = types.common(sides[0].type, sides[1].type)
    if shared is None:
        repair = tr("`then` and `else` give values of one kind")
        return mismatch(scope, sides[1], types.describe(sides[0].type), repair)
    return typed.Conditional(node.span, shared, test, *sides)


def _order(scope: Scope, node: ast.Expr) -> typed.Expr:
    """One key to sort by, or a list of them, each of its own kind."""
    if isinstance(node, ast.ListOf) and node.items:
        keys = tuple(_order(scope, key) for key in node.items)
        return typed.ListOf(node.span, types.List(types.INT), keys)
    key = totalled(infer(scope, node))
    if not isinstance(key.type, types.Int | types.Enum) and key.type not in (
        types.TEXT,
        types.BOOL,
    ):
        mismatch(scope, key, tr("a number or a text"), tr("sort by one of its fields"))
    return key


def query(scope: Scope, node: ast.Query, hint: Type | None = None) -> typed.Query:
    """Declares the variable in the current block, where a `for` goes on to use it."""
    source, listed = items(scope, node.source, None if node.value else hint)
    item = types.UNKNOWN if listed.item == types.NEVER else listed.item
    variable = scope.declare(node.variable, item, fixed=True)
    scope.forget(node.where, node.order, node.value)
    before = scope.present
    where = condition(scope, node.where) if node.where else None
    if where:
        scope.assume(where, True, node.where, node.order, node.value)
        size = types.Int(0, listed.size.high)
        narrowed = (variable.key,) in scope.present
        listed = replace(listed, size=size, item=types.present(item) if narrowed else item)
    order = node.order and _order(scope, node.order)
    value = _item(scope, node.value, item_hint(hint)) if node.value else None
    if value:
        listed = types.List(value.type, size=listed.size)
    scope.present = frozenset(p for p in scope.present if p in before or p[0] == variable.key)
    language = scope.program.units[scope.origin.pack].language or "en"
    return typed.Query(node.span, listed, variable.key, source, where, order, value, language)
