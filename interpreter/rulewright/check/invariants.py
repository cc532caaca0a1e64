"""Checking invariants: each only looks, and we note at what, so that most moves can skip it."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.check import call_graph, expressions, texts
from rulewright.check.context import Context
from rulewright.check.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.ir.program import Invariant, InvariantVersion, Program
from rulewright.ir.typed import Origin
from rulewright.source import Span
from rulewright.syntax import ast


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
    version.label = invariant.label
    if node.label:
        version.label = texts.plain(context, node.label, version.origin, scope.owner)
    condition = version.condition = expressions.condition(scope, node.condition)
    parts = list(context.effects.parts_run_by(program, node.condition, apart))
    reached = ast.walk(condition, *map(call_graph.code_of, parts))
    version.reads = frozenset(name for found in reached for name in _reads(program, found))
    if culprit := call_graph.first_act(program, condition, parts):
        problem = tr("an invariant only looks: it cannot roll, ask or change anything")
        repair = tr("take out the step at {place}", place=culprit.place)
        at, related = node.condition.span, culprit
        later = (
            p.node.span for p in parts if context.builds_on(p.origin.pack, version.origin.pack)
        )
        if any(span.source is culprit.source for span in later):  # the homebrew's to mend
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


def _reads(program: Program, node: ast.Node) -> Iterator[str]:
    """The words that stand in the state paths which a node depends on."""
    match node:
        case typed.Stored():
            yield node.field.name
        case typed.Every():
            yield node.name
        case typed.Pile():
            yield node.deck
            for field in program.card_holders():
                if types.element(field.type) == types.Card(node.deck):
                    yield field.name
        case typed.Wording():
            for _, value in node.values:
                if isinstance(kind := types.element(value.type), types.Entity):
                    yield from _shown_by(program, kind.name)


def _shown_by(program: Program, kind: str) -> Iterator[str]:
    """What the words for an entity are made of."""
    yield "name"
    for node in ast.walk(program.entities[kind].shown):
        if isinstance(node, typed.Local):
            yield node.key
        elif not isinstance(node, typed.Wording):
            yield from _reads(program, node)
