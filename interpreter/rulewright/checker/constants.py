"""Values that are known before play: the defaults of fields, and what is printed on cards."""

from __future__ import annotations

from rulewright.checker import calls, expressions
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.value import Value
from rulewright.syntax import ast


def constant(scope: Scope, node: ast.Expr, type: types.Type, name: str) -> Value:
    """The value of `node` for the field `name`; None once a mistake has been reported."""
    value = calls.within_bounds(scope, expressions.expect(scope, node, type), type, name)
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
