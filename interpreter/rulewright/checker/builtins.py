"""Checking the call of a built-in function against what `runtime.builtins` declares of it."""

from __future__ import annotations

from typing import assert_never

from rulewright.checker import calls, dice, expressions, names, tables
from rulewright.checker.scope import Scope, unknown
from rulewright.i18n.phrase import tr
from rulewright.ir import ranges, typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.types import Type
from rulewright.runtime import builtins
from rulewright.syntax import ast

# The arguments of each, as an example call has them. `roll` is a way to write dice.
BUILTINS = {name: it.example for name, it in builtins.BUILTINS.items()} | {
    "roll": "n, faces",
    "copy": "entity",
}


def call(scope: Scope, node: ast.Call, name: str) -> typed.Expr:
    if name == "roll" and (rolled := _roll_something(scope, node)):
        return rolled
    expected = BUILTINS[name].split(", ")
    fewest = len(expected) - (expected[-1][0] in "[…")
    count = len(node.arguments)
    repair = tr("write `{name}({arguments})`", name=name, arguments=BUILTINS[name])
    if count < fewest or (count > len(expected) and expected[-1] != "…"):
        problem = tr(
            "`{name}` cannot take {count, plural, one {# argument} other {# arguments}}",
            name=name,
            count=count,
        )
        if name in ("min", "max") and count == 1:
            repair = tr("for one die of a pool, write `highest(…)` or `lowest(…)`")
    elif any(argument.name for argument in node.arguments):
        problem = tr("the arguments of `{name}` have no names", name=name)
    else:
        return _typed(scope, node, name)
    scope.error("bad-argument", node.span, problem, repair)
    return calls.skip(scope, node.arguments, node.span)


def _roll_something(scope: Scope, node: ast.Call) -> typed.Expr | None:
    """`roll(table)`, `roll(table, modifier)` or `roll(dice)`."""
    values = [argument.value for argument in node.arguments if not argument.name]
    if len(values) != len(node.arguments) or len(values) not in (1, 2):
        return None
    if table := tables.named(scope, values[0]):
        return tables.roll(scope, node.span, table, *values)
    if len(values) == 2:
        return None
    known = [it.name for it in scope.program.routines.values() if it.kind == "table"]
    if (
        known
        and isinstance(name := values[0], ast.Name)
        and names.needs_hint(scope, name)
        and not dice.of_word(name)
    ):
        scope.see(name)
        scope.context.unknown(name, [*known, *scope.names()], tr("table"))
        return unknown(node.span)
    value = expressions.expect(scope, values[0], types.DICE)
    return (
        unknown(node.span)
        if value.type == types.UNKNOWN
        else typed.RollValue(node.span, types.INT, value)
    )


def _copy(scope: Scope, node: ast.Call) -> typed.Expr:
    value = expressions.infer(scope, node.arguments[0].value)
    value = expressions.convert(scope, value, types.present(value.type))
    if isinstance(value.type, types.Entity):
        return typed.Copy(node.span, value.type, value)
    repair = tr("only an entity can be copied; any other value is simply stored again")
    return expressions.mismatch(scope, value, tr("an entity"), repair)


def _typed(scope: Scope, node: ast.Call, name: str) -> typed.Expr:
    if name == "copy":
        return _copy(scope, node)
    takes = ("number", "numbers") if name == "roll" else builtins.BUILTINS[name].takes
    values: list[typed.Expr] = []
    given: list[Type] = []
    for at, argument in enumerate(node.arguments):
        first = given[0] if given else types.UNKNOWN
        value, type = _argument(scope, argument.value, takes[min(at, len(takes) - 1)], first)
        values.append(value)
        given.append(type)
    if name == "roll":
        return _roll(scope, node, values, given)
    if name == "reroll" and isinstance(pool := given[0], types.List):
        if pool.faces is None and values[0].type != types.UNKNOWN:
            return unknown_die(scope, values[0])
        written = node.arguments[0].value
        local = scope.lookup(written.id) if isinstance(written, ast.Name) else None
        if local and scope.in_loop:
            local.rerolled_in_loop = values[0]
        values.append(typed.Const(node.span, types.List(types.INT), pool.faces))
    if name == "divide_up" and expressions.bounds_of(given[1]).constant == 0:
        problem, repair = tr("this divides by zero"), tr("divide by another number")
        return scope.error("divide-by-zero", values[1].span, problem, repair)
    if any(value.type == types.UNKNOWN for value in values):
        return unknown(node.span)
    if name == "any" and isinstance(given[0], types.List) and given[0].item != types.BOOL:
        name = "has_items"
    return typed.Builtin(node.span, builtins.builtin(name).gives(*given), name, tuple(values))


def _argument(
    scope: Scope, node: ast.Expr, wanted: builtins.Argument, first: Type
) -> tuple[typed.Expr, Type]:
    """Its code, and what is known of its value. `first` is that of the first argument."""
    match wanted:
        case "number":
            return expressions.number(scope, node)
        case "list":
            return expressions.items(scope, node)
        case "numbers" | "bools":
            value, listed = expressions.items(scope, node)
            item: Type = types.INT if wanted == "numbers" else types.BOOL
            return expressions.convert(scope, value, types.List(item)), listed
        case "lists":
            value, listed = expressions.items(scope, node, types.List(types.List(types.NEVER)))
            if listed.item == types.UNKNOWN:
                return unknown(node.span), listed
            if not isinstance(listed.item, types.List):
                repair = tr("it is flat already")
                value = expressions.mismatch(scope, value, tr("a list of lists"), repair)
        case "items":
            item = types.widened(first.item) if isinstance(first, types.List) else first
            value = _as_list(scope, expressions.infer(scope, node, types.List(item)), item)
        case "deck":
            value = expressions.infer(scope, node)
            if not isinstance(value.type, types.Deck):
                repair = tr("name a deck; for one item of a list, write `random(…)`")
                value = expressions.mismatch(scope, value, tr("a deck"), repair)
        case "cards":
            value = expressions.infer(scope, node)
            if isinstance(card := types.element(value.type), types.Card):
                value = _as_list(scope, value, card)
            elif card in (types.UNKNOWN, types.NEVER):
                value = unknown(node.span)
            else:
                repair = tr("give a card, or a list of cards")
                value = expressions.mismatch(scope, value, tr("a card"), repair)
        case "tile":
            value = expressions.infer(scope, node)
            value = expressions.convert(scope, value, types.present(value.type))
            if not isinstance(value.type, types.Card):
                repair = tr("draw one from its deck")
                value = expressions.mismatch(scope, value, tr("a tile"), repair)
        case "side":
            spot = types.Spot(first.name) if isinstance(first, types.Card) else types.UNKNOWN
            value = expressions.expect(scope, node, spot)
        case "trail":
            value, listed = expressions.items(scope, node)
            if listed.item == types.UNKNOWN:
                return unknown(node.span), listed
            if not isinstance(listed.item, types.Spot):
                repair = tr("give the spots passed so far, or one spot in square brackets")
                value = expressions.mismatch(scope, value, tr("a list of spots"), repair)
        case _:
            assert_never(wanted)
    return value, value.type


def _as_list(scope: Scope, value: typed.Expr, item: Type) -> typed.Expr:
    """An item, or a list or range of them; always passed on as a list."""
    if not isinstance(value.type, types.List) or isinstance(item, types.List):
        value = expressions.convert(scope, value, item)
        value = typed.ListOf(value.span, types.List(value.type), (value,))
    return expressions.convert(scope, value, types.List(item))


def _roll(scope: Scope, node: ast.Call, values: list[typed.Expr], given: list[Type]) -> typed.Expr:
    (count, listed), known = given, value_of(scope.program, values[1])
    assert isinstance(count, types.Int) and isinstance(listed, types.List)
    if known == ():
        problem = tr("there is no such die")
        return scope.error("bad-dice", node.span, problem, tr("give it at least one face"))
    faces = tuple(n for n in known if isinstance(n, int)) if isinstance(known, tuple) else None
    pool = types.List(ranges.items_of(listed), True, ranges.sized(count), faces)
    return typed.Roll(node.span, pool, values[0], values[1])


def unknown_die(scope: Scope, pool: typed.Expr) -> typed.Expr:
    problem = tr("it is not known which die `{written}` holds", written=expressions.excerpt(pool))
    repair = tr("give a pool of one kind of die, or declare it as `list of 1..6`")
    return scope.error("bad-dice", pool.span, problem, repair)
