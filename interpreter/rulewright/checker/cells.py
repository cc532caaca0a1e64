"""A spreadsheet's cell as a value of the type that its column wants."""

from __future__ import annotations

from rulewright.checker.scope import Scope, unknown
from rulewright.ir import typed
from rulewright.ir.types import Type
from rulewright.syntax import ast


def value(scope: Scope, node: ast.Cell, wanted: Type | None) -> typed.Expr:
    return unknown(node.span)
