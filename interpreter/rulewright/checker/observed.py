"""Checking an expression that is read from outside the rules, once a move has ended."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace

from rulewright.checker import call_graph, expressions, routines
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope, Variable
from rulewright.diagnostics import InputError, Report
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.ir.program import Declared
from rulewright.ir.selection import Selection
from rulewright.ir.typed import Field, Origin
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.parser import parse

_OPENING = "invariant observed: "
_POSITION = re.compile(r'"(?:\\.|[^"\\])*"|\b\d+\.\d+|(?<=[\w\])])\.(?P<position>\d+)\b')


class _Onlooker(Context):
    """It may name whatever is in the game, from any pack."""

    selection: Selection

    def sees(self, viewer: Origin, target: Origin) -> bool:
        return self.selection.is_on(target)

    def require_visible(self, viewer: Origin, target: Declared | Field, span: Span) -> None:
        if not self.sees(viewer, target.origin):
            module = target.origin.module
            problem = tr(
                "`{name}` belongs to the module `{module}`, which is off",
                name=target.name,
                module=module,
            )
            repair = tr("switch it on: `{flags}`", flags=f"--module {module}")
            self.report.error("module-off", span, problem, repair)


def _with_brackets(text: str) -> tuple[str, list[int]]:
    """`pack.1` as `pack[1]`, and where in the new text each `]` has been added."""
    added: list[int] = []

    def bracketed(found: re.Match[str]) -> str:
        if found["position"] is None:
            return found[0]
        added.append(found.end() + len(added))
        return f"[{found['position']}]"

    return _POSITION.sub(bracketed, text), added


def observed(selection: Selection, source: Source, names: Mapping[str, types.Type]) -> typed.Expr:
    """`names` are the locals that it may read. Raises InputError."""
    report, whole = Report(), Span(source, 0, len(source.text))
    text, added = _with_brackets(source.text.replace("\n", " "))
    wrapped = Source(source.name, _OPENING + text)
    declarations = parse(wrapped, report).declarations
    if not report.has_errors and isinstance(node := declarations[0], ast.Invariant):
        program = replace(selection.program, references=[], texts={}, placeholders={}, rolls={})
        context = _Onlooker(program, report, frozenset(), routines.check_version, reads_paths=True)
        context.selection = selection
        for routine in program.routines.values():
            for part in routine.parts:
                context.effects.add(part.node)
        scope = Scope(context, Origin(next(reversed(program.units))), "observed")
        scope.blocks[0] = {name: Variable(name, type, name, whole) for name, type in names.items()}
        with scope.block():
            value = expressions.infer(scope, node.condition)
        has_no_value = value.type == types.NOTHING
        is_result = isinstance(types.element(value.type), types.Result)
        parts = context.effects.parts_run_by(program, node.condition)
        if not report.has_errors and (
            has_no_value or is_result or call_graph.first_act(program, value, parts)
        ):
            problem = tr("this must be a value to look at: it cannot roll, ask or change anything")
            repair = tr("name a state or a field, or call a rule that only works something out")
            report.error("misplaced", node.condition.span, problem, repair)
        if not report.has_errors:
            return value

    def unwrapped(span: Span | None) -> Span | None:
        if span is None or span.source is not wrapped:
            return span
        start, end = (max(at - len(_OPENING), 0) for at in (span.start, span.end))
        return Span(source, start - bisect_left(added, start), end - bisect_left(added, end))

    errors = (found for found in report if found.severity == "error")
    raise InputError(*(replace(found, span=unwrapped(found.span)) for found in errors))
