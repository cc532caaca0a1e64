"""Checking moves, checks and rules: their signatures, bodies, sections and extensions."""

from __future__ import annotations

from dataclasses import replace

from rulewright.checker import (
    calls,
    course,
    declarations,
    hooks,
    interfaces,
    labels,
    statements,
    tables,
    texts,
)
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.syntax import ast


def check_routine(context: Context, routine: p.Routine) -> None:
    if routine.hidden and routine.kind != "rule":
        problem = tr("only a rule can be `hidden`, since players make moves and checks")
        repair = tr("put its bookkeeping in a `hidden rule`, and call that")
        context.report.error("misplaced", routine.span, problem, repair)
    for version in routine.versions:
        check_version(context, routine, version)
    for extension in routine.extensions if routine.kind != "table" else ():
        scope = _scope(context, routine, extension.origin, None)
        scope.lenient = interfaces.is_broken(context.program, routine.name)
        for name, found in interfaces.names(context, routine).items():
            scope.provide(name, found)
        extension.about = tuple(labels.notes(scope, extension.node.notes, "about"))
        if steps := extension.node.body:
            scope.in_section = True
            extension.body, _ = statements.branch(scope, "extension", extension.node.span, steps)
            scope.present = frozenset()
        extension.sections = _sections(scope, routine, extension.node.sections)
    _report_stray_options(context, routine)
    for hook in routine.hooks:
        hooks.check_hook(context, routine, hook)


def _report_stray_options(context: Context, routine: p.Routine) -> None:
    """Added options whose `beside` names nothing in any menu."""
    added = (option for extension in routine.extensions for option in extension.node.options)
    anchors = [option.beside for option in added if option.span not in context.anchored]
    written = [part.node for part in routine.parts]
    if not anchors or interfaces.has_broken_line(*written):
        return
    known = [n.name.id for n in ast.walk(*written) if isinstance(n, ast.Option) and not n.beside]
    for anchor in filter(None, anchors):
        problem = tr("`{routine}` has no option `{name}`", routine=routine.name, name=anchor.id)
        nothing = None if known else tr("it offers no choice to add to")
        repair = nothing or suggest(anchor.id, known, at=anchor.span)
        context.report.error("unknown-name", anchor.span, problem, repair)


def _scope(
    context: Context, routine: p.Routine, origin: typed.Origin, version: p.Version | None
) -> Scope:
    scope = Scope(context, origin, routine.owner, routine, version)
    scope.holders = routine.versions[0].holders
    scope.note_changes(*(part.node for part in routine.parts if not isinstance(part, p.Hook)))
    return scope


def check_version(context: Context, routine: p.Routine, version: p.RoutineVersion) -> None:
    """Runs once for each version: in turn, or sooner if another routine reads its names."""
    if version in context.started:
        return
    if routine.kind == "table":
        tables.check_table(context, routine)
        return
    context.started.add(version)
    node = version.node
    scope = _scope(context, routine, version.origin, version)
    scope.returns = routine.returns
    own = version.signature and version.signature[: len(node.parameters or ())]
    version.parameters = declarations.parameters(scope, node.parameters, own)
    if version.holders and version.parameters:
        _offer_to_holders(scope, version, version.holders)
    version.shown = _call_wording(context, routine, version)
    check = context.program.routines[version.check] if version.check else None
    if node.uses and check:
        scope.use(check, node.uses.check.span)
        _declare_early(scope, version, check)
    scope.lenient = scope.lenient or (node.uses is not None and check is None)

    body, leaves, unsure = _opening(scope, node.body)
    version.body = (scope.branch(routine.kind, node.span), *body)
    if not leaves:
        statements.require_no_value(scope, node)

    names = {
        name: p.Exported(variable.type, variable.label, variable.span)
        for name, variable in scope.blocks[0].items()
        if variable.key == name
    }
    inherited: dict[str, p.Exported] = {}
    if node.uses and check:
        if (slots := check.signature) is None:
            calls.skip(scope, node.uses.bindings, node.uses.span)
        else:
            version.bindings = dict(calls.bind(scope, check.name, slots, node.uses, False))
        scope.forget(node.uses)
        inherited = interfaces.names(context, check)
        scope.lenient = scope.lenient or interfaces.is_broken(context.program, check.name)
        if interfaces.may_return(scope.with_added_options(node.body)):
            unsure |= set(inherited) - set(names)
    elif version.calls_original:
        inherited = interfaces.names(context, routine, version.place)
        if not _always_calls_original(node.body):
            inherited = {name: _maybe(found) for name, found in inherited.items()}
    inherited = {
        name: replace(found, type=scope.settled(name, found.type))
        for name, found in inherited.items()
        if name not in names
    }
    names |= inherited
    version.inherited = frozenset(inherited)
    version.names = {n: _maybe(found) if n in unsure else found for n, found in names.items()}
    for name, found in inherited.items():
        scope.provide(name, found)
    scope.late = frozenset()
    version.sections = _sections(scope, routine, node.sections)


def _call_wording(
    context: Context, routine: p.Routine, version: p.RoutineVersion
) -> typed.Wording | None:
    """A replacement does not inherit it, since it would tell of what has been replaced."""
    notes = [note for note in version.node.notes if note.kind == "shown"]
    if not notes:
        return None
    for note in notes[1:]:
        context.duplicate(ast.Name(note.span, "shown as"), notes[0].span)
    scope = Scope(context, version.origin, routine.owner, lenient=version.signature is None)
    for slot in version.signature or ():
        scope.provide(slot.name, slot)
    return texts.wording(scope, notes[0].text)


def _offer_to_holders(scope: Scope, version: p.RoutineVersion, holders: typed.Holders) -> None:
    """`self` is one of those who hold the ability."""
    first, *rest = version.parameters
    version.parameters = replace(first, among=replace(holders, version=None)), *rest
    scope.blocks[0][first.name].fixed = True


def _opening(scope: Scope, written: ast.Block) -> tuple[typed.Block, bool, set[str]]:
    """The body, whether it always leaves, and the names that an early `return` would skip."""
    returns = (interfaces.may_return(scope.with_added_options(step)) for step in written)
    split = next((at + 1 for at, may in enumerate(returns) if may), len(written))
    first, left = statements.block(scope, written[:split])
    sure = {name for name, variable in scope.blocks[0].items() if variable.key == name}
    rest, leaves = statements.block(scope, written[split:])
    scope.lenient = scope.lenient or (len(written) == 1 and interfaces.has_broken_line(written))
    return first + rest, left or leaves, set(scope.blocks[0]) - sure if rest else set()


def _always_calls_original(body: ast.Block) -> bool:
    for statement in body:
        if interfaces.calls_original(statement):
            return True
        if interfaces.may_return(statement):
            break
    return False


def _maybe(found: p.Exported) -> p.Exported:
    return replace(found, type=types.optional(found.type))


def _declare_early(scope: Scope, version: p.RoutineVersion, check: p.Routine) -> None:
    """The check's parameters that have no default are settled before the opening statements."""
    assert version.signature is not None or scope.lenient
    for slot in (version.signature or ())[len(version.node.parameters or ()) :]:
        if not slot.has_default:
            scope.provide(slot.name, slot, typed.early_key(slot.name))
    lets = (s.name.id for s in check.versions[0].node.body if isinstance(s, ast.Let))
    scope.late = frozenset([*lets, *(slot.name for slot in check.slots)])


def _sections(
    scope: Scope, routine: p.Routine, written: tuple[ast.Section, ...]
) -> tuple[typed.Section, ...]:
    scope.in_section, scope.returns = True, types.NOTHING
    if written and routine.kind == "rule":
        problem = tr("a rule has no `on` sections")
        scope.error("misplaced", written[0].span, problem, tr("make it a `move`, or use `match`"))
    sections = []
    for section in written:
        for name in section.outcomes:
            if routine.kind != "rule":
                interfaces.require_outcome(scope, routine, name)
        before = scope.present
        body, _ = statements.branch(scope, "section", section.span, section.body)
        scope.present &= before
        sections.append(typed.Section(section.span, tuple(n.id for n in section.outcomes), body))
    return tuple(sections)


def describe(context: Context, routine: p.Routine) -> None:
    """Settle each version's label, notes and role. A replacement keeps those that it leaves out."""
    label, when, about = routine.label, list[Shown](), list[Shown]()
    by, by_active = None, False
    for version in routine.versions:
        node, scope = version.node, Scope(context, version.origin, routine.owner)
        when = labels.notes(scope, node.notes, "when") or when
        about = labels.notes(scope, node.notes, "about") or about
        label = (node.label and labels.plain(scope, node.label)) or label
        if node.by and node.by.id == "active" and "active" not in context.program.roles:
            by, by_active = None, _may_be_by_active(context, routine, node.by)
        elif node.by and context.find(context.program.roles, node.by, version.origin, tr("role")):
            by, by_active = node.by.id, False
        version.by_active = by_active
        version.label, version.when, version.about, version.by = label, when, about, by


def _may_be_by_active(context: Context, routine: p.Routine, word: ast.Name) -> bool:
    if routine.kind != "move":
        problem = tr("only a move is made on a player's turn")
        context.report.error("misplaced", word.span, problem, tr("leave `by active` out"))
    elif not context.program.course.seats and "players" not in context.lost:
        problem = tr("this game has no players")
        context.report.error("misplaced", word.span, problem, course.no_players(context.program))
    return routine.kind == "move" and bool(context.program.course.seats)
