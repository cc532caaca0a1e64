"""Checking invariants: each only looks, and we note at what, so that most moves can skip it."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.analysis import code, expressions, texts, types
from rulewright.analysis.context import Context
from rulewright.analysis.program import Program
from rulewright.analysis.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.syntax import ast

_ACTIVE = (
    code.Roll | code.Ask | code.Pick | code.Choose | code.Spend | code.Emit | code.New | code.Delete
    | code.Limit | code.ActionCall
)  # fmt: skip


def check_invariants(context: Context) -> None:
    for invariant in context.program.invariants.values():
        for version in invariant.versions:
            node = version.node
            scope = Scope(
                context, version.origin, f"invariant {invariant.name}", invariant, version
            )
            version.label = invariant.label
            if node.label:
                version.label = texts.plain(context, node.label, version.origin, scope.owner)
            version.condition = expressions.condition(scope, node.condition)
            reached = list(_reachable(context.program, version.condition))
            version.reads = frozenset(name for n in reached for name in _reads(context.program, n))
            if culprit := first_act(context.program, version.condition):
                problem = tr("an invariant only looks: it cannot roll, ask or change anything")
                repair = tr("take out the step at {place}", place=culprit.span.place)
                context.report.error(
                    "misplaced", node.condition.span, problem, repair, culprit.span
                )


def first_act(program: Program, root: code.Expr) -> ast.Node | None:
    """A step at which an expression may roll, ask or change something."""
    return next((node for node in _reachable(program, root) if _acts(program, node)), None)


def _reachable(program: Program, root: code.Expr) -> Iterator[ast.Node]:
    pending: list[object] = [root]
    seen: set[str] = set()
    while pending:
        for node in ast.walk(pending.pop()):
            yield node
            if isinstance(node, code.Call) and node.routine not in seen:
                seen.add(node.routine)
                pending += [(v.parameters, v.body) for v in program.routines[node.routine].versions]


def _acts(program: Program, node: ast.Node) -> bool:
    match node:
        case code.Assign(target=code.Stored()) | code.Pay(purse=code.Stored()):
            return True
        case code.Builtin():
            return node.name in code.ACTIONS | code.CHANCES
        case code.Call():
            routine = program.routines[node.routine]
            needed = {s.name for s in routine.versions[0].signature or () if not s.has_default}
            return routine.kind != "rule" or not needed <= dict(node.arguments).keys()
    return isinstance(node, _ACTIVE)


def _reads(program: Program, node: ast.Node) -> Iterator[str]:
    """The words that stand in the state paths which a node depends on."""
    match node:
        case code.Stored():
            yield node.field.name
        case code.Every():
            yield node.name
        case code.Pile():
            yield node.deck
            for field in program.card_holders():
                if types.element(field.type) == types.Card(node.deck):
                    yield field.name
