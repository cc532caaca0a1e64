"""What callers must pass to each move, check, rule and event.

A move that `uses` a check takes the check's parameters after its own, less those that it binds.
A parameter that both declare is one parameter. A replacement keeps the signature that it found.
"""

from __future__ import annotations

from dataclasses import replace

from rulewright.checker import declarations, interfaces, tables, type_names
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.syntax import ast


def declare_signatures(context: Context) -> None:
    every = context.program.routines.values()
    for routine in sorted(every, key=lambda routine: routine.kind == "move"):
        for version in routine.versions:
            if routine.kind == "table":
                version.signature = tables.signature(routine)
                continue
            if version.place:
                _inherit(context, routine, version)
            _borrow_from_check(context, version)
            _declare(context, routine, version)
            if version.place:
                _compare(context, routine, version)
    for origin, node in context.written(ast.Event):
        event = context.program.events[node.name.id]
        scope = Scope(context, origin, f"event {event.name}")
        event.signature = declarations.signature(scope, node.parameters)


def _declare(context: Context, routine: p.Routine, version: p.RoutineVersion) -> None:
    node, scope = version.node, Scope(context, version.origin, routine.owner)
    version.signature = declarations.signature(scope, node.parameters)
    if version.holders and version.signature and version.signature[0].name == typed.SELF:
        entity = context.program.entities[context.program.abilities[version.holders.ability].entity]
        version.signature = (
            replace(version.signature[0], label=entity.label),
            *version.signature[1:],
        )
    if node.returns and routine.kind != "rule":
        problem = tr("a `{kind}` gives an outcome, not a value", kind=routine.kind)
        repair = tr("remove the `->`; a caller can read any of its top-level `let` names")
        routine.returns = scope.error("misplaced", node.returns.span, problem, repair).type
    elif node.returns and version.place == 0:
        routine.returns = type_names.resolve(scope, node.returns)
    if node.uses:
        _use_check(context, routine, version, node.uses)


def _use_check(
    context: Context, routine: p.Routine, version: p.RoutineVersion, uses: ast.Uses
) -> None:
    own, version.signature = version.signature, None
    checks = {name: r for name, r in context.program.routines.items() if r.kind == "check"}
    found = context.program.routines.get(uses.check.id)
    if routine.kind != "move":
        problem = tr("only a move can use a check")
        repair = tr("call it instead: `let result = {name}(…)`", name=uses.check.id)
        context.report.error("misplaced", uses.span, problem, repair)
    elif found is None:
        context.unknown(uses.check, checks, tr("check"))
    elif found.kind != "check":
        problem = tr(
            "`{name}` is declared as `{real}`, not as `{kind}`",
            name=found.name,
            real=found.kind,
            kind="check",
        )
        repair = tr("declare it with `check`, or call it: `{name}(…)`", name=found.name)
        context.report.error("wrong-kind", uses.span, problem, repair)
    else:
        version.check = found.name
        if own is not None and found.signature is not None:
            version.signature = own + _taken_over(context, own, found, uses)


def _bound(uses: ast.Uses, names: list[str]) -> set[str]:
    positional = sum(binding.name is None for binding in uses.bindings)
    return {*names[:positional], *(binding.name.id for binding in uses.bindings if binding.name)}


def _taken_over(
    context: Context, own: tuple[p.Slot, ...], check: p.Routine, uses: ast.Uses
) -> tuple[p.Slot, ...]:
    theirs = check.slots
    bound = _bound(uses, [slot.name for slot in theirs])
    mine = {slot.name: slot for slot in own}
    for slot in theirs:
        twin = mine.get(slot.name)
        if twin and slot.name not in bound and not types.fits(twin.type, slot.type):
            problem = tr(
                "`{check}` also has a `{name}`, which is {kind}",
                check=check.name,
                name=slot.name,
                kind=types.describe(slot.type),
            )
            repair = tr("give it the same type to share it, or another name")
            context.report.error("signature", twin.span, problem, repair, slot.span)
    taken = tuple(slot for slot in theirs if slot.name not in bound and slot.name not in mine)
    late = bound | {slot.name for slot in taken if slot.has_default}
    early = {slot.name for slot in taken if not slot.has_default}
    for version in check.versions:
        for parameter in version.node.parameters or ():
            read = {n.id for n in ast.walk(parameter.among) if isinstance(n, ast.Name)}
            if parameter.name.id in early and read & late:
                problem = tr(
                    "`{name}` is asked for before `{late}`, which its `from` list needs",
                    name=parameter.name.id,
                    late=min(read & late),
                )
                repair = tr("bind `{name}` too, or give it a default", name=parameter.name.id)
                context.report.error("signature", uses.span, problem, repair, parameter.span)
    return taken


def _written(context: Context, version: p.RoutineVersion) -> list[ast.Parameter]:
    """The declarations behind a signature, those of the check included."""
    written = list(version.node.parameters or ())
    if version.check:
        wanted = {slot.name for slot in (version.signature or ())[len(written) :]}
        theirs = context.program.routines[version.check].versions[0].node.parameters or ()
        written += [parameter for parameter in theirs if parameter.name.id in wanted]
    return written


def _inherit(context: Context, routine: p.Routine, version: p.RoutineVersion) -> None:
    """Fill in what a replacement leaves out: all its parameters, or their labels and defaults."""
    node = version.node
    earlier = {found.name.id: found for found in _written(context, routine.versions[0])}
    if (
        first := earlier.get(typed.SELF)
        if version.holders and node.parameters is not None
        else None
    ):
        own = (it for it in node.parameters or () if it.name.id != typed.SELF)
        node = replace(node, parameters=(first, *own))
    if node.parameters is None:
        source = routine.versions[0].node.parameters if node.uses else tuple(earlier.values())
        version.node = replace(node, parameters=source)
        return
    filled = []
    for parameter in node.parameters:
        if first := earlier.get(parameter.name.id):
            parameter = replace(
                parameter,
                label=parameter.label or first.label,
                among=parameter.among or first.among,
                reason=parameter.reason if parameter.among else first.reason,
                default=parameter.default or first.default,
                secretly=parameter.secretly or first.secretly,
            )
        filled.append(parameter)
    version.node = replace(node, parameters=tuple(filled))


def _borrow_from_check(context: Context, version: p.RoutineVersion) -> None:
    """A move lists a parameter of its check to have it asked first, and need not word it again."""
    node, check = version.node, interfaces.used_check(context.program, version)
    if node.uses is None or check is None or not node.parameters:
        return
    theirs = {found.name.id: found for found in check.versions[0].node.parameters or ()}
    bound = _bound(node.uses, list(theirs))
    filled = []
    for own in node.parameters:
        twin = theirs.get(own.name.id)
        if twin and not twin.default and own.name.id not in bound:
            own = replace(
                own, label=own.label or twin.label, secretly=own.secretly or twin.secretly
            )
            needs = {n.id for n in ast.walk(twin.among) if isinstance(n, ast.Name)} & theirs.keys()
            if not own.among and not needs:
                own = replace(own, among=twin.among, reason=twin.reason)
        filled.append(own)
    version.node = replace(node, parameters=tuple(filled))


def _compare(context: Context, routine: p.Routine, version: p.RoutineVersion) -> None:
    first, node = routine.versions[0], version.node
    if first.signature is None or version.signature is None:
        return
    same = declarations.same_signature(first.signature, version.signature)
    if same and routine.kind == "check":  # which have defaults decides when a move asks for them
        pairs = zip(first.signature, version.signature, strict=True)
        same = all(a.has_default == b.has_default for a, b in pairs)
    if node.returns and routine.kind == "rule":
        returns = type_names.resolve(Scope(context, version.origin, routine.owner), node.returns)
        same = same and (returns == routine.returns or types.UNKNOWN in (returns, routine.returns))
    if not same:
        header = ", ".join(
            " ".join(slot.span.text.split()) for slot in first.signature if slot.span.text
        )
        gives = "" if routine.returns == types.NOTHING else f" -> {types.spelling(routine.returns)}"
        problem = tr("a replacement must take and give what `{name}` did", name=routine.name)
        repair = tr(
            "write `{header}`", header=f"replace {routine.kind} {routine.name}({header}){gives}"
        )
        context.report.error("signature", node.name.span, problem, repair, routine.span)
