"""Values that are known before play: the defaults of fields, and what is printed on cards."""

from __future__ import annotations

from typing import Any

from rulewright import limits
from rulewright.check import calls, expressions
from rulewright.check.scope import Scope
from rulewright.i18n.phrase import Phrase, Text, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import typed, types
from rulewright.ir.program import Program
from rulewright.syntax import ast

NOT_CONSTANT: Any = NotImplemented


def value_of(program: Program, value: typed.Expr) -> Any:
    match value:
        case typed.Const():
            return value.value
        case typed.Wording(values=()):
            phrase = Phrase(value.message)
            return Text(SOURCE.say(phrase), phrase)
        case typed.Every() if value.name in program.enums:
            return tuple(program.enums[value.name].members)
        case typed.ListOf():
            items = tuple(value_of(program, item) for item in value.items)
            return NOT_CONSTANT if any(item is NOT_CONSTANT for item in items) else items
        case typed.Range():
            low, high = value_of(program, value.low), value_of(program, value.high)
            if isinstance(low, int) and isinstance(high, int) and high - low < limits.LIST_LENGTH:
                return tuple(range(low, high + 1))
        case typed.Arithmetic() | typed.Negative():
            plain = typed.Const | typed.Arithmetic | typed.Negative
            known = expressions.numbers_of(value).constant
            if known is not None and all(isinstance(node, plain) for node in ast.walk(value)):
                return known
    return NOT_CONSTANT


def constant(scope: Scope, node: ast.Expr, type: types.Type, name: str) -> Any:
    """The value of `node` for the field `name`; None once a mistake has been reported."""
    value = calls.within_bounds(scope, expressions.expect(scope, node, type), type, name)
    for item in value.items if isinstance(value, typed.ListOf) else ():
        calls.within_bounds(scope, item, types.element(type), name)
    if isinstance(value, typed.Range) and value_of(scope.program, value) != ():
        for end in (value.low, value.high):
            calls.within_bounds(scope, end, types.element(type), name)
    known = value_of(scope.program, value)
    if known is not NOT_CONSTANT:
        return known
    if types.UNKNOWN not in (types.element(value.type), type):
        problem = tr("`{name}` needs a value that is fixed before play", name=name)
        repair = tr("write a plain number, text or name here, and roll or work it out in a move")
        scope.error("not-constant", node.span, problem, repair)
    return None
