"""What a move or check shows to the outside: its outcomes, and its names for sections and callers.

Modules decide at play which version of a routine runs, so the outside sees only what every
version that could run provides.
"""

from __future__ import annotations

from rulewright.checker import labels
from rulewright.checker.call_graph import footprint, footprints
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
        for part in routine.parts:
            for done in (it for it in footprints(part.node) if it.outcomes):
                routine.outcomes |= dict.fromkeys(name.id for name in done.outcomes)
                scope, name = Scope(context, part.origin, routine.owner), done.outcomes[0]
                if done.label:
                    routine.labels.append((part.origin, name.id, labels.plain(scope, done.label)))
                elif name.id not in routine.unlabelled:
                    routine.unlabelled[name.id] = scope.unlabelled(name)
    for routine in every.values():
        for version in routine.versions:
            if check := used_check(context.program, version):
                routine.outcomes |= check.outcomes


def require_outcome(scope: Scope, routine: Routine, name: ast.Name) -> None:
    known = routine.outcomes
    if name.id not in (*known, ast.BROKEN) and not is_broken(scope.program, routine.name):
        problem = tr(
            "`{routine}` never has the outcome `{name}`", routine=routine.name, name=name.id
        )
        uses = tr("it has none: add `uses` and the name of a check to its first line")
        repair = suggest(name.id, known, None if known else uses, at=name.span)
        scope.error("unknown-outcome", name.span, problem, repair)


def used_check(program: Program, version: RoutineVersion) -> Routine | None:
    found = version.node.uses and program.routines.get(version.node.uses.check.id)
    return found if found and found.kind == "check" else None


def is_broken(program: Program, name: str) -> bool:
    """Whether a mistake already reported may be hiding some of a routine's names or outcomes."""
    versions = program.routines[name].versions if name in program.routines else []
    checks = [used_check(program, version) for version in versions if version.node.uses]
    theirs = [version for check in checks if check for version in check.versions]
    return None in checks or has_broken_line(*(version.node for version in versions + theirs))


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
    menus = may_return(tuple(extension.node.options for extension in routine.extensions))
    for version in candidates(routine, below):
        body, check = version.node.body, used_check(program, version)
        wrapped = version.place > 0 and _always_decides(program, routine, version.place)
        if not _decides(body, wrapped, menus) and not (
            check
            and routine.kind != "check"
            and not may_return(body, menus)
            and _always_decides(program, check, None)
        ):
            return is_broken(program, routine.name)
    return True


def _decides(block: ast.Block, wrapped: bool, menus: bool) -> bool:
    """Whether a block records an outcome, or refuses, on every way through it or out of it."""
    for statement in block:
        done = footprint(statement)
        if done.outcomes or done.refuses or (wrapped and calls_original(statement)):
            return True
        if done.arms and all(_decides(arm.body, wrapped, menus) for arm in done.arms):
            return True
        if may_return(statement, menus):
            return False
    return False


def calls_original(statement: ast.Stmt) -> bool:
    match statement:
        case ast.Perform(call=call) | ast.Let(value=call) if isinstance(call, ast.Call):
            return isinstance(call.callee, ast.Name) and call.callee.id == "original"
    return False


def may_return(nodes: object, menus: bool = False) -> bool:
    """With `menus`, any menu may, through an option that an extension has added."""
    return any(done.returns or (menus and done.options) for done in footprints(nodes))
