"""Checking invariants: each may only look."""

from __future__ import annotations

from rulewright.checker import call_graph, expressions, labels
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Invariant, InvariantVersion, Program
from rulewright.ir.typed import Origin
from rulewright.source import Span


def check_invariants(context: Context) -> None:
    written_in: dict[Origin, list[Span]] = {}
    for routine in context.program.routines.values():
        for part in routine.parts:
            written_in.setdefault(part.origin, []).append(part.node.span)
    for invariant in context.program.invariants.values():
        for version in invariant.versions:
            apart = (o for o in written_in if _never_meet(context.program, invariant, version, o))
            _check(context, invariant, version, {s for o in apart for s in written_in[o]})


def _check(
    context: Context, invariant: Invariant, version: InvariantVersion, apart: set[Span]
) -> None:
    program, node = context.program, version.node
    scope = Scope(context, version.origin, f"invariant {invariant.name}", invariant, version)
    version.label = labels.plain(scope, node.label) if node.label else invariant.label
    condition = version.condition = expressions.condition(scope, node.condition)
    parts = context.effects.parts_run_by(program, node.condition, apart)
    if culprit := call_graph.first_act(program, condition, parts):
        problem = tr("an invariant only looks: it cannot roll, ask or change anything")
        repair = tr("take out the step at {place}", place=culprit.place)
        at, related = node.condition.span, culprit
        later = (p for p in parts if context.builds_on(p.origin.pack, version.origin.pack))
        if any(p.node.span.source is culprit.source for p in later):  # the homebrew's to mend
            at, related = related, at
            repair = tr(
                "the invariant `{name}` at {place} runs this step: take the step out, or write"
                " `remove invariant {name}`",
                name=invariant.name,
                place=related.place,
            )
        context.report.error("misplaced", at, problem, repair, related)


def _never_meet(
    program: Program, invariant: Invariant, version: InvariantVersion, origin: Origin
) -> bool:
    """Whether this version of an invariant is out of every game that has `origin` in it."""
    theirs, own = program.needed_by(origin.module), program.needed_by(version.origin.module)
    for these, those in ((own, theirs), (theirs, own)):
        if any(those.intersection(program.modules[name].excludes) for name in these):
            return True
    if origin.module is None and origin.pack == version.origin.pack:
        return False
    ousting = [later.origin for later in invariant.versions[version.place + 1 :]]
    ousting += [removal.origin for removal in program.removals if removal.target is invariant]
    return any(found.module is None or found.module in theirs | own for found in ousting)
