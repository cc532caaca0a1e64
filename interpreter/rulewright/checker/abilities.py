"""An ability is hooks, handlers and moves that are on for the entities that hold it."""

from __future__ import annotations

from dataclasses import replace

from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.typed import Field, Origin
from rulewright.source import Span
from rulewright.syntax import ast

Placed = list[tuple[Origin, ast.Declaration]]


def spread(context: Context, placed: Placed) -> Placed:
    """Each ability followed by what it holds. A move takes its holder first, as `self`."""
    abilities = [node for _, node in placed if isinstance(node, ast.Ability)]
    kinds = {node.name.id: node.entity for node in reversed(abilities)}
    granted: set[tuple[str, str]] = set()
    found = Placed()
    for origin, node in placed:
        found.append((origin, node))
        if not isinstance(node, ast.Ability):
            continue
        for inner in node.declarations:
            context.holders[inner.span] = None
            if isinstance(inner, ast.Routine):
                is_granted = (node.name.id, inner.name.id) in granted
                if _is_misplaced(context, inner, is_granted):
                    continue
                granted.add((node.name.id, inner.name.id))
                replaces = is_granted and (node.replaces or inner.replaces)
                inner = _with_self(inner, kinds[node.name.id], replaces)
            found.append((origin, inner))
    return found


def _is_misplaced(context: Context, node: ast.Routine, is_granted: bool) -> bool:
    if node.kind != "move":
        problem = tr("an ability holds only hooks, `upon` handlers and moves")
        repair = tr("declare it after the ability's `end`, and pass it `self`")
        context.lost |= {node.name.id}
    elif node.replaces and not is_granted:
        problem = tr("an ability cannot replace a move for its holders alone")
        repair = tr("change it with `before {name}` or `after {name}`", name=node.name.id)
    else:
        return False
    context.report.error("misplaced", node.span, problem, repair)
    return True


def _with_self(node: ast.Routine, entity: ast.Name | None, replaces: bool) -> ast.Routine:
    if replaces and node.parameters is None:
        return replace(node, replaces=True)
    at = Span(node.span.source, node.span.start, node.span.start)
    kind = ast.Name(at, entity.id if entity else ast.BROKEN)
    holder = ast.Parameter(at, ast.Name(at, typed.SELF), None, kind, None, None, None)
    parameters = holder, *(node.parameters or ())
    return replace(node, replaces=replaces, parameters=parameters)


def declare(context: Context) -> None:
    """Settle how long each lasts, and for whom its parts are on. Fields must be in their place."""
    program = context.program
    for ability in program.abilities.values():
        entity = program.entities[ability.entity]
        if not (entity.ability_lists or entity.broken):
            problem = tr("`{entity}` has no field that can hold an ability", entity=entity.name)
            repair = tr("give it one: `{line}`", line="abilities: list of ability")
            context.report.error("missing-field", ability.span, problem, repair, entity.span)
        per, label = types.abilities_of(entity.name), tr("Has lasted")
        count = Field(typed.LASTED, label, types.COUNT, per, True, entity.origin, entity.span)
        entity.fields.setdefault(typed.LASTED, replace(count, default=0, entity=entity.name))
        for part in ability.parts:
            _settle_lasts(context, part)
            version = None if part.node.extends else part.place
            type = types.List(types.Entity(entity.name))
            for inner in part.node.declarations:
                context.holders[inner.span] = typed.Holders(inner.span, type, ability.name, version)
        _withdraw_moves(program, ability)
    for routine in program.routines.values():
        for hook in routine.hooks:
            hook.holders = context.holders.get(hook.node.span)
        for each in routine.versions:
            each.holders = context.holders.get(routine.versions[0].node.span)


def _settle_lasts(context: Context, part: p.AbilityVersion) -> None:
    for line in part.node.lasts[1:]:
        context.duplicate(ast.Name(line.span, "lasts"), part.node.lasts[0].span)
    for line in part.node.lasts[:1]:
        if not line.count:
            problem = tr("an ability that lasts for no event is never on")
            context.report.error("out-of-range", line.span, problem, tr("write 1 or more"))
        if event := context.find(context.program.events, line.event, part.origin, tr("event")):
            part.lasts = line.count, event.name


def _withdraw_moves(program: p.Program, ability: p.Ability) -> None:
    """Its moves go with it, and so do those that a replacement does not declare again."""

    def moves(*parts: p.AbilityVersion) -> set[str]:
        written = (inner for part in parts for inner in part.node.declarations)
        return {
            it.name.id for it in written if isinstance(it, ast.Routine)
        } & program.routines.keys()

    every = moves(*ability.parts)
    gone = [(every, it.origin, it.span) for it in program.removals if it.target is ability]
    for later in ability.versions[1:]:
        dropped = moves(*ability.versions[: later.place]) - moves(later)
        gone.append((dropped, later.origin, later.span))
    for names, origin, span in gone:
        program.removals += [p.Removal(program.routines[n], origin, span) for n in sorted(names)]


def enter(scope: Scope, written: ast.Hook | ast.Handler) -> str | None:
    """Declare `self` in the current block if this is part of an ability, and give its key."""
    scope.holders = scope.context.holders.get(written.span)
    if scope.holders is None:
        scope.lenient = scope.lenient or written.span in scope.context.holders
        return None
    scope.owner = f"ability {scope.holders.ability}"
    entity = scope.program.entities[scope.program.abilities[scope.holders.ability].entity]
    name = ast.Name(Span(written.span.source, written.span.start, written.span.start), typed.SELF)
    return scope.declare(name, types.Entity(entity.name), entity.label, fixed=True).key


def for_holders(scope: Scope, key: str | None, body: typed.Block) -> typed.Block:
    if scope.holders is None or key is None:
        return body
    return (typed.EachHolder(scope.holders.span, scope.holders, key, body),)
