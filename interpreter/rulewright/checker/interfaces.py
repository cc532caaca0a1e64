"""What a move or check shows to the outside: its outcomes, and its names for sections and callers.

Modules decide at play which version of a routine runs, so the outside sees only what every
version that could run provides.
"""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.checker import labels
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope, unknown
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.ir.program import Exported, Program, Routine, RoutineVersion
from rulewright.syntax import ast


def collect_outcomes(context: Context) -> None:
    every = context.program.routines
    for routine in every.values():
        owner = f"{routine.kind} {routine.name}"
        for part in routine.parts:
            for node in ast.walk(part.node):
                if isinstance(node, ast.Outcome):
                    routine.outcomes.setdefault(node.name.id, None)
                    if node.label:
                        label = labels.plain(context, node.label, part.origin, owner)
                        routine.labels.append((part.origin, node.name.id, label))
                    for fallback in node.fallbacks:
                        routine.outcomes.setdefault(fallback.id, None)
    for routine in every.values():
        for check in _checks(context.program, routine):
            routine.outcomes |= check.outcomes


def _checks(program: Program, routine: Routine) -> Iterator[Routine]:
    for version in routine.versions:
        uses = version.node.uses
        if uses and (check := program.routines.get(uses.check.id)) and check.kind == "check":
            yield check


def is_broken(program: Program, name: str) -> bool:
    """Whether a mistake already reported may be hiding some of a routine's names or outcomes."""
    if name not in program.routines:
        return False
    routine = program.routines[name]
    checks = list(_checks(program, routine))
    if len(checks) < sum(version.node.uses is not None for version in routine.versions):
        return True
    written = [version.node for owner in (routine, *checks) for version in owner.versions]
    return has_broken_line(*written)


def has_broken_line(*nodes: object) -> bool:
    return any(isinstance(n, ast.Name) and n.id == ast.BROKEN for n in ast.walk(nodes))


def candidates(routine: Routine, below: int | None = None) -> list[RoutineVersion]:
    """The versions that can be the one to run: the last outside any module, and those after."""
    versions = routine.versions[:below]
    start = max((v.place for v in versions if v.origin.module is None), default=0)
    return versions[start:]


def names(context: Context, routine: Routine, below: int | None = None) -> dict[str, Exported]:
    shared: dict[str, Exported] | None = None
    for version in candidates(routine, below):
        context.check_version(context, routine, version)
        own = version.names or {}
        if shared is None:
            shared = dict(own)
            continue
        shared = {
            name: Exported(type, found.label, found.span)
            for name, found in shared.items()
            if name in own and (type := types.common(found.type, own[name].type))
        }
    return shared or {}


def read(scope: Scope, node: ast.Attribute, result: typed.Expr, type: types.Result) -> typed.Expr:
    routine, name = scope.program.routines[type.name], node.name
    if name.id == "outcome":
        outcome: types.Type = types.Outcome(type.name)
        sure = _always_decides(scope.program, routine, type.below)
        outcome = outcome if sure else types.Optional(outcome)
        return typed.ResultName(node.span, outcome, result, typed.OUTCOME, routine.label)
    known = names(scope.context, routine, type.below)
    if found := known.get(name.id):
        return typed.ResultName(node.span, found.type, result, name.id, found.label)
    if is_broken(scope.program, routine.name):
        return unknown(node.span)
    problem = tr("the result of `{routine}` has no `{name}`", routine=routine.name, name=name.id)
    repair = suggest(name.id, ["outcome", *known], at=name.span)
    if any(version.names is None for version in candidates(routine, type.below)):
        repair = tr(
            "`{routine}` leads back here, so only its `outcome` can be read", routine=routine.name
        )
    return scope.error("unknown-field", name.span, problem, repair)


def _always_decides(program: Program, routine: Routine, below: int | None) -> bool:
    added = tuple(option for extension in routine.extensions for option in extension.node.options)
    exits = (ast.Return, ast.Choose, ast.Spend) if may_return(added) else (ast.Return,)
    for version in candidates(routine, below):
        node = version.node
        wrapped = version.place > 0 and _always_decides(program, routine, version.place)
        check = program.routines.get(node.uses.check.id) if node.uses else None
        by_check = check and check.kind == "check" != routine.kind and not _holds(node.body, exits)
        if not _decides(node.body, wrapped, exits) and not (
            check and by_check and _always_decides(program, check, None)
        ):
            return is_broken(program, routine.name)
    return True


def _decides(block: ast.Block, wrapped: bool, exits: tuple[type, ...]) -> bool:
    """Whether a block records an outcome, or refuses, on every way through it and to `exits`."""
    for statement in block:
        branches: list[ast.Block] = []
        match statement:
            case ast.Outcome() | ast.Refuse():
                return True
            case ast.If() if statement.arms[-1].condition is None:
                branches = [arm.body for arm in statement.arms]
            case ast.Match():
                branches = [case.body for case in statement.cases]
                branches += [statement.otherwise.body] if statement.otherwise else []
        if (wrapped and calls_original(statement)) or (
            branches and all(_decides(branch, wrapped, exits) for branch in branches)
        ):
            return True
        if _holds(statement, exits):
            return False
    return False


def calls_original(statement: ast.Stmt) -> bool:
    match statement:
        case ast.Perform(call=call) | ast.Let(value=call) if isinstance(call, ast.Call):
            return isinstance(call.callee, ast.Name) and call.callee.id == "original"
    return False


def may_return(nodes: object) -> bool:
    return _holds(nodes, (ast.Return,))


def _holds(nodes: object, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(node, kinds) for node in ast.walk(nodes))
