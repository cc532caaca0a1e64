"""The passes of the checker, in order."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright import limits
from rulewright.checker import (
    abilities,
    cards,
    conflicts,
    course,
    declarations,
    interfaces,
    invariants,
    labels,
    linking,
    members,
    presets,
    renames,
    requirements,
    routines,
    secrets,
    signatures,
    statements,
    strategies,
)
from rulewright.checker.context import Context
from rulewright.checker.cursor import Lookout
from rulewright.checker.fields import Fields
from rulewright.checker.scope import Scope
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Program, Unit
from rulewright.ir.selection import Selection
from rulewright.syntax import ast


def analyse(units: Sequence[Unit], report: Report) -> Program:
    """Link and check packs given base first. The program can run only if `report` has no error."""
    context = check(units, None)
    report.add(*(linking.explained(context, found) for found in context.report))
    return context.program


def check(units: Sequence[Unit], lookout: Lookout | None) -> Context:
    """With a `lookout`, check only as much as fills it in: the program then cannot run."""
    limits.reserve_stack()
    program = Program({unit.pack: unit for unit in units})
    lost = frozenset(name for unit in units for file in unit.files for name in file.lost)
    context = Context(program, Report(), lost, routines.check_version, lookout=lookout)
    if lookout and lookout.offset is not None:
        context.guesses = limits.DIAGNOSTICS  # nobody reads the report
    _run_passes(context)
    return context


def _run_passes(context: Context) -> None:
    program, report = context.program, context.report
    linking.link(context)
    declarations.declare_enums(context)
    members.declare(context)
    course.declare(context)
    fields = Fields(context)
    fields.declare()
    abilities.declare(context)
    signatures.declare_signatures(context)
    interfaces.collect_outcomes(context)
    cards.declare_decks(context)
    fields.settle_defaults()
    presets.check_presets(context)
    renames.collect_renames(context)

    declarations.check_shown(context)
    for routine in sorted(program.routines.values(), key=lambda found: found.kind != "check"):
        routines.describe(context, routine)
        if context.lookout and not context.lookout.is_inside(routine):
            continue
        try:
            routines.check_routine(context, routine)
        except RecursionError:  # reading a name from a result checks its routine on the spot
            problem = tr("`{name}` reads results through too many calls", name=routine.name)
            report.error("too-deep", routine.span, problem, tr("shorten the chain of calls"))
            return
    _check_events(context)
    cards.check_decks(context)
    invariants.check_invariants(context)
    requirements.check_requirements(context)
    strategies.check_strategies(context)
    if context.lookout:
        return
    course.require_no_questions(context)
    if program.has_secrets or program.course.seats:
        secrets.follow(program, report)

    report.add(*conflicts.faults(Selection(program, ()), learn=True))
    for name, module in program.modules.items():
        selection = Selection(program, program.needed_by(name))
        if selection.has(module):
            report.add(*conflicts.faults(selection, learn=True))


def _check_events(context: Context) -> None:
    """`placed` is in the order that handlers run: by pack, then file name, then line."""
    events = context.program.events
    for origin, node in context.placed:
        if isinstance(node, ast.Event):
            declared = events[node.name.id]
            scope = Scope(context, origin, f"event {declared.name}")
            declared.about = [labels.plain(scope, node.about)] if node.about else []
            declared.parameters = declarations.parameters(
                scope, node.parameters, declared.signature
            )
        elif isinstance(node, ast.Handler):
            scope = Scope(context, origin, f"upon {node.event.id}")
            scope.note_changes(node.body)
            event = context.find(events, node.event, origin, tr("event"))
            if event:
                declarations.adopt(scope, event, node.parameters, node.span)
            scope.lenient = scope.lenient or event is None
            with scope.block():
                key = abilities.enter(scope, node)
                for parameter in scope.blocks[0].values() if key else ():
                    parameter.fixed = True  # every holder sees the same
                body, _ = statements.branch(scope, "handler", node.span, node.body)
            if event:
                event.handlers.append((origin, abilities.for_holders(scope, key, body)))
