"""`replace module`: the module keeps its id and its extensions, and gets new contents."""

from __future__ import annotations

from dataclasses import replace

from rulewright.checker.conflicts import conflict
from rulewright.checker.context import Context
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.ir.typed import Origin
from rulewright.syntax import ast


def drop_contents(context: Context) -> None:
    """Unplace what the packs under a replacement wrote in the module."""
    modules = [(origin, node) for origin, node in context.written(ast.Module) if not node.extends]
    for at, (origin, node) in enumerate(modules):
        earlier = [(o, n) for o, n in modules[:at] if n.name.id == node.name.id]
        if not node.replaces:
            continue
        for home, other in earlier:
            if context.builds_on(origin.pack, home.pack):
                _drop(context, Origin(home.pack, node.name.id), origin, node)
            elif other.replaces and home.pack == origin.pack:
                context.duplicate(node.name, other.name.span)
            elif other.replaces:
                _drop(context, Origin(home.pack, node.name.id), origin, node)
                first, second = (home, other.name.span), (origin, node.name.span)
                context.report.add(conflict(node.name.id, first, second))


def _drop(context: Context, home: Origin, replacer: Origin, by: ast.Module) -> None:
    context.stands_for.setdefault(Origin(replacer.pack, home.module), home)
    kept: list[tuple[Origin, ast.Declaration]] = []
    for origin, node in context.placed:
        if origin == home:
            name = node.field.name if isinstance(node, ast.State) else vars(node).get("name")
            if name:
                context.dropped[name.id] = (replacer, by.name.span)
            continue
        if isinstance(node, ast.Module) and Origin(origin.pack, node.name.id) == home:
            node = replace(node, relations=(), notes=() if by.notes else node.notes)
        kept.append((origin, node))
    context.placed = kept


def explained(context: Context, fault: Diagnostic) -> Diagnostic:
    """A name that is unknown because its module was replaced points at the replacement too."""
    name = fault.span.text if fault.span else ""
    if fault.code not in ("unknown-name", "unknown-type") or name not in context.dropped:
        return fault
    origin, span = context.dropped[name]
    problem = tr("`{name}` is used here, but has been removed", name=name)
    repair = tr(
        "the pack `{pack}` replaces its module at {place}; declare it there too",
        pack=origin.pack,
        place=span.place,
    )
    return Diagnostic("removed", fault.span, problem, repair, related=(span,))
