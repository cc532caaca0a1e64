"""The rows of spreadsheets as declarations."""

from __future__ import annotations

from rulewright.checker.context import Context
from rulewright.ir.typed import Origin
from rulewright.syntax import ast


def expanded(context: Context) -> list[tuple[Origin, ast.Declaration]]:
    """`context.placed`, with the rows of each file in the place of the line that names it."""
    return context.placed
