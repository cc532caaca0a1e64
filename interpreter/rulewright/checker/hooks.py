"""Checking `before` and `after`: steps that join a move, a check or a rule from outside."""

from __future__ import annotations

from rulewright.checker import abilities, expressions, interfaces, labels, statements
from rulewright.checker.call_graph import local_changes
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope, Variable
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.syntax import ast


def check_hook(context: Context, routine: p.Routine, hook: p.Hook) -> None:
    node = hook.node
    scope = Scope(context, hook.origin, f"{node.time} {routine.name}", routine, hook=hook)
    scope.lenient = interfaces.is_broken(context.program, routine.name)
    hook.about = tuple(labels.notes(scope, node.notes, "about"))
    scope.note_changes(node.body)
    if node.time == "before":
        _declare_parameters(scope, routine, node)
    else:
        _declare_results(scope, routine, node)
    parameters = set(scope.blocks[0])
    with scope.block():
        key = abilities.enter(scope, node)
        if key:  # an earlier holder's turn may have emptied anything
            scope.forget(node.body)
        test = node.condition and expressions.condition(scope, node.condition)
        scope.assume(test, True, node.condition)
        body, _ = statements.branch(scope, "hook", node.span, node.body)
    body = (typed.If(node.span, ((test, body),)),) if test else body
    hook.body = abilities.for_holders(scope, key, body)
    named = {part.key for part in ast.walk(body) if isinstance(part, typed.Local)}
    hook.uses = frozenset(named & parameters)
    hook.changes = hook.uses & {name for name, _ in local_changes((node.body,))}


def _declare_parameters(scope: Scope, routine: p.Routine, node: ast.Hook) -> None:
    """They keep their bounds, whatever the hook does to them."""
    scope.lenient = scope.lenient or routine.signature is None
    for slot in routine.slots:
        scope.blocks[0][slot.name] = Variable(slot.name, slot.type, slot.label, slot.span)
    for name in node.outcomes[:1]:
        problem = tr("there is no outcome yet before `{name}` has run", name=routine.name)
        scope.error("misplaced", name.span, problem, tr("write `after` in place of `before`"))


def _declare_results(scope: Scope, routine: p.Routine, node: ast.Hook) -> None:
    if routine.outcomes:
        type = types.Optional(types.Outcome(routine.name))
        known = type.inner if node.outcomes else type
        scope.blocks[0]["outcome"] = Variable(typed.LAST_OUTCOME, known, None, node.span, True)
    for name, found in interfaces.names(scope.context, routine).items():
        scope.blocks[0][name] = Variable(name, found.type, found.label, found.span, fixed=True)
    for outcome in node.outcomes:
        interfaces.require_outcome(scope, routine, outcome)
