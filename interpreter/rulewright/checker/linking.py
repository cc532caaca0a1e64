"""The first pass: give every declaration its place, and chain replacements onto what they replace.

Names may be used before they are declared, so nothing is resolved here but the targets of
`replace`, `extend` and `remove`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rulewright.checker import abilities, labels, rows
from rulewright.checker.conflicts import conflict
from rulewright.checker.context import Context
from rulewright.checker.scope import RESERVED, Scope
from rulewright.diagnostics import Diagnostic, listed
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir.typed import Origin
from rulewright.syntax import ast

D = TypeVar("D", bound=p.Declared)
V = TypeVar("V", bound=p.Value)
_NAMED = (
    ast.Routine | ast.Entity | ast.Enum | ast.Role | ast.Event | ast.Invariant | ast.Deck | ast.Card
    | ast.Preset | ast.Ability | ast.Strategy
)  # fmt: skip
_Replacement = ast.Routine | ast.Card | ast.Invariant | ast.Preset | ast.Ability | ast.Strategy


def link(context: Context) -> None:
    context.placed += placed(context.program)
    _drop_replaced(context)
    context.placed = abilities.spread(context, rows.expanded(context))
    for _, node in context.placed:
        context.effects.add(node)
    context.placed = [item for item in context.placed if _declare(context, *item)]
    _relate_modules(context)
    context.placed = [(_home(context, origin, node), node) for origin, node in context.placed]
    for origin, node in sorted(context.placed, key=lambda item: context.program.rank(item[0])):
        if isinstance(node, _Replacement) and node.replaces:
            _replace(context, origin, node)
        elif isinstance(node, ast.Removal):
            _remove(context, origin, node)
    for origin, node in context.placed:
        if isinstance(node, ast.Addition | ast.CardAddition) or (
            isinstance(node, ast.Preset | ast.Ability) and node.extends
        ):
            _extend(context, origin, node)
        elif isinstance(node, ast.Hook):
            _attach(context, origin, node)


def placed(program: p.Program) -> Iterator[tuple[Origin, ast.Declaration]]:
    """Every declaration as it is written, with its pack and its module."""
    for pack, unit in program.units.items():
        for node in (node for file in unit.files for node in file.declarations):
            yield Origin(pack), node
            if isinstance(node, ast.Module):
                yield from ((Origin(pack, node.name.id), inner) for inner in node.declarations)


def _home(context: Context, origin: Origin, node: ast.Declaration) -> Origin:
    """A change to something in a base pack's module counts as written inside that module."""
    is_change = isinstance(node, ast.Addition | ast.Removal | ast.Hook) or changes_another(node)
    if origin.module or not is_change:
        return origin
    word, name = _word(node), vars(node.field if isinstance(node, ast.State) else node)["name"].id
    found = _table(context.program, "deck" if word in ("cards", "tiles") else word).get(name)
    if found and context.builds_on(origin.pack, found.origin.pack):
        return Origin(origin.pack, found.origin.module)
    return origin


def _declare(context: Context, origin: Origin, node: ast.Declaration) -> bool:
    """Enter a new declaration in its table. False if its name is taken and it must be dropped."""
    program = context.program
    if isinstance(node, ast.State) and not node.field.replaces:
        name, label = node.field.name, node.field.label
    elif isinstance(node, _NAMED | ast.Module) and not changes_another(node):
        name, label = node.name, node.label
    else:
        return True
    word = _word(node)
    if isinstance(node, ast.Card):  # its label may name its fields, so it waits for its deck
        label = None
    shown = labels.label(Scope(context, origin, f"{word} {name.id}"), label, name)
    head = name.id, shown, origin, name.span

    def enter(table: dict[str, D], made: D) -> bool:
        if table.setdefault(name.id, made) is not made:
            _clash(context, origin, name, word, table[name.id])
        return table[name.id] is made

    def enter_value(of_its_kind: dict[str, V], made: V) -> bool:
        is_new = enter(program.values, made) and enter(of_its_kind, made)
        if is_new and name.id in RESERVED:
            context.reserved(name)
        return is_new

    match node:
        case ast.Strategy():
            lines = p.StrategyVersion(origin, name.span, 0, node)
            return enter(program.strategies, p.Strategy(*head, [lines]))
        case ast.Preset():
            values = p.PresetVersion(origin, name.span, 0, node)
            return enter(program.presets, p.Preset(*head, versions=[values]))
        case ast.Ability():
            effects = p.AbilityVersion(origin, name.span, 0, node)
            return enter(program.abilities, p.Ability(*head, versions=[effects]))
        case ast.Routine():
            version = p.RoutineVersion(origin, name.span, 0, node)
            return enter(program.routines, p.Routine(*head, node.kind, versions=[version]))
        case ast.Card():
            card = p.CardVersion(origin, name.span, 0, node)
            return enter(program.cards, p.CardSet(*head, node.deck.id, [card]))
        case ast.Invariant():
            first = p.InvariantVersion(origin, name.span, 0, node)
            return enter(program.invariants, p.Invariant(*head, [first]))
        case ast.Event():
            return enter(program.events, p.Event(*head))
        case ast.Module():
            return enter(program.modules, p.Module(*head))
        case ast.Entity():
            return enter_value(program.entities, p.Entity(*head, hidden=node.hidden))
        case ast.Enum():
            return enter_value(program.enums, p.Enum(*head))
        case ast.Deck():
            return enter_value(program.decks, p.Deck(*head))
        case ast.Role():
            return enter_value(program.roles, p.Role(*head))
        case ast.State():  # `program.states` waits for its field
            return enter_value({}, p.State(*head))


def _word(node: ast.Declaration) -> str:
    has_kind = isinstance(node, ast.Routine | ast.Card | ast.Addition | ast.Removal)
    return str(vars(node)["kind"]) if has_kind else type(node).__name__.lower()


def changes_another(node: ast.Declaration) -> bool:
    if isinstance(node, ast.Routine | ast.Card | ast.Invariant | ast.Strategy):
        return node.replaces or isinstance(node, ast.CardAddition)
    if isinstance(node, ast.Module | ast.Preset | ast.Ability):
        return node.replaces or node.extends
    if isinstance(node, ast.State):
        return node.field.replaces
    return isinstance(node, ast.Entity | ast.Enum | ast.Deck) and node.extends


def _clash(context: Context, origin: Origin, name: ast.Name, word: str, first: p.Declared) -> None:
    home = first.origin
    if home.pack == origin.pack:
        context.duplicate(name, first.span)
    elif context.builds_on(origin.pack, home.pack):
        if word in ("entity", "enum", "deck", "module"):
            repair = tr("to add to it, write `extend {word} {name}`", word=word, name=name.id)
        elif word in ("role", "event"):
            repair = tr("use the one that is there, or choose another name")
        else:
            repair = tr("to change it, write `replace {word} {name}`", word=word, name=name.id)
        problem = tr("`{pack}` already declares `{name}`", pack=home.pack, name=name.id)
        context.report.error("needs-replace", name.span, problem, repair, first.span)
    else:
        problem = tr(
            "the packs `{first}` and `{second}` both declare `{name}`",
            first=home.pack,
            second=origin.pack,
            name=name.id,
        )
        repair = tr("rename it in one of them, or load only one")
        context.report.error("conflict", name.span, problem, repair, first.span)


def _relate_modules(context: Context) -> None:
    modules = context.program.modules
    for origin, node in context.written(ast.Module):
        module = context.find(modules, node.name, origin, tr("module"))
        if module is None:
            continue
        scope = Scope(context, origin, f"module {module.name}")
        if node.extends or node.replaces:
            context.program.additions.append(p.Reference(module, origin, node.name.span))
        if node.replaces and not _changes_own(context, origin, module, node.name) and node.label:
            module.label = labels.plain(scope, node.label)
        module.about += labels.notes(scope, node.notes, "about")
        for relation in node.relations:
            related = module.needs if relation.kind == "needs" else module.excludes
            for other in relation.modules:
                if context.find(modules, other, origin, tr("module")):
                    related[other.id] = other.span
    for module in modules.values():
        together = context.program.needed_by(module.name)
        for name in sorted(together):
            for excluded in sorted(together.intersection(modules[name].excludes)):
                problem = tr(
                    "`{module}` can never be on: it takes {pair}, and one excludes the other",
                    module=module.name,
                    pair=listed([name, excluded]),
                )
                repair = tr("remove one of the `needs` or `excludes`")
                needs = [modules[n].needs.get(excluded) for n in sorted(together)]
                needed = next(filter(None, needs), modules[excluded].span)
                exclusion = modules[name].excludes[excluded]
                context.report.error("module-clash", exclusion, problem, repair, needed)


def _table(program: p.Program, kind: str) -> Mapping[str, p.Declared]:
    tables: dict[str, Mapping[str, p.Declared]] = {
        "card": program.cards,
        "tile": program.cards,
        "module": program.modules,
        "invariant": program.invariants,
        "entity": program.entities,
        "enum": program.enums,
        "deck": program.decks,
        "preset": program.presets,
        "ability": program.abilities,
        "state": program.values,
        "strategy": program.strategies,
    }
    return tables.get(kind, program.routines)


def _target(context: Context, origin: Origin, kind: str, name: ast.Name) -> p.Declared | None:
    found = context.find(_table(context.program, kind), name, origin, tr("`{kind}`", kind=kind))
    if isinstance(found, p.Routine) and found.kind != kind:
        context.wrong_kind(name, found.kind, kind)
        return None
    return found


def _changes_own(context: Context, origin: Origin, target: p.Declared, name: ast.Name) -> bool:
    if target.origin == origin:
        context.nothing_to_replace(name, target.span)
    return target.origin == origin


def _replace(context: Context, origin: Origin, node: _Replacement) -> None:
    target = _target(context, origin, _word(node), node.name)
    if target is None or _changes_own(context, origin, target, node.name):
        return
    assert isinstance(
        target, p.Routine | p.CardSet | p.Invariant | p.Preset | p.Ability | p.Strategy
    )
    twin = next((version for version in target.versions if version.origin == origin), None)
    head = (origin, node.name.span, len(target.versions))
    if twin:
        context.duplicate(node.name, twin.span)
    elif isinstance(target, p.Routine) and isinstance(node, ast.Routine):
        target.versions.append(p.RoutineVersion(*head, node))
    elif isinstance(target, p.CardSet) and isinstance(node, ast.Card):
        target.versions.append(p.CardVersion(*head, node))
    elif isinstance(target, p.Invariant) and isinstance(node, ast.Invariant):
        target.versions.append(p.InvariantVersion(*head, node))
    elif isinstance(target, p.Preset) and isinstance(node, ast.Preset):
        target.versions.append(p.PresetVersion(*head, node))
    elif isinstance(target, p.Ability) and isinstance(node, ast.Ability):
        target.versions.append(p.AbilityVersion(*head, node))
    elif isinstance(target, p.Strategy) and isinstance(node, ast.Strategy):
        target.versions.append(p.StrategyVersion(*head, node))


def _extend(
    context: Context,
    origin: Origin,
    node: ast.Addition | ast.CardAddition | ast.Preset | ast.Ability,
) -> None:
    target = _target(context, origin, _word(node), node.name)
    if isinstance(target, p.Routine) and isinstance(node, ast.Addition):
        target.extensions.append(p.Extension(origin, node))
    elif isinstance(target, p.CardSet) and isinstance(node, ast.CardAddition):
        target.extensions.append(p.CardVersion(origin, node.name.span, 0, node))
    elif isinstance(target, p.Preset) and isinstance(node, ast.Preset):
        target.extensions.append(p.PresetVersion(origin, node.name.span, 0, node))
    elif isinstance(target, p.Ability) and isinstance(node, ast.Ability):
        target.extensions.append(p.AbilityVersion(origin, node.name.span, 0, node))
    if target:
        context.program.additions.append(p.Reference(target, origin, node.name.span))


def _attach(context: Context, origin: Origin, node: ast.Hook) -> None:
    target = context.find(context.program.routines, node.name, origin, tr("move, check or rule"))
    if target and target.kind == "table":
        problem = tr("a table has no hooks")
        repair = tr("hook the move or the rule that rolls it, or write `replace table`")
        context.report.error("wrong-kind", node.name.span, problem, repair)
    elif target:
        target.hooks.append(p.Hook(origin, node))
        context.program.additions.append(p.Reference(target, origin, node.name.span))


def _empty_deck(context: Context, origin: Origin, node: ast.Removal) -> None:
    """`remove cards in deck` takes out those of base packs, and spares the remover's own."""
    deck = context.find(context.program.decks, node.name, origin, tr("deck"))
    for card in context.program.cards.values() if deck else ():
        own = card.origin.pack == origin.pack and origin.module and not card.origin.module
        if card.deck == node.name.id and (own or context.builds_on(origin.pack, card.origin.pack)):
            context.program.removals.append(p.Removal(card, origin, node.name.span))


def _remove(context: Context, origin: Origin, node: ast.Removal) -> None:
    if node.kind in ("cards", "tiles"):
        _empty_deck(context, origin, node)
        return
    target = _target(context, origin, node.kind, node.name)
    if target is None or _changes_own(context, origin, target, node.name):
        return
    if isinstance(target, p.Module) and origin.module:
        problem = tr("a module cannot remove another")
        repair = tr("write `excludes {name}`", name=target.name)
        context.report.error("misplaced", node.span, problem, repair)
        return
    context.program.removals.append(p.Removal(target, origin, node.name.span))


def _drop_replaced(context: Context) -> None:
    """`replace module` keeps the id and the extensions, and drops what the packs under it wrote."""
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
