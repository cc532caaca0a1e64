"""The type that a written type stands for."""

from __future__ import annotations

from rulewright.checker import members
from rulewright.checker.scope import Scope
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import Origin
from rulewright.ir.types import Type
from rulewright.syntax import ast

_OTHER_NAMES = {
    "number": "int",
    "integer": "int",
    "string": "text",
    "str": "text",
    "boolean": "bool",
}


def resolve(scope: Scope, node: ast.TypeExpr, holder: p.Entity | None = None) -> Type:
    """`holder` is the entity that has a field of this type."""
    context, program = scope.context, scope.program
    match node:
        case ast.RangeType():
            if isinstance(node.low, ast.Name) or isinstance(node.high, ast.Name):
                problem = tr(
                    "only a state or a field that is one number can have a name as a bound"
                )
                repair = tr(
                    "write a number here. A parameter can say `: int from {range}`",
                    range=node.span.text,
                )
                return scope.error("not-constant", node.span, problem, repair).type
            if node.low is not None and node.high is not None and node.low > node.high:
                problem = tr("no number is in `{written}`", written=node.span.text)
                repair = tr("put the smaller number first")
                return scope.error("out-of-range", node.span, problem, repair).type
            return types.Int(node.low, node.high)
        case ast.OptionalType():
            return types.optional(resolve(scope, node.inner, holder))
        case ast.SpotType():
            deck = context.find(program.decks, node.deck, scope.origin, tr("deck"))
            return types.Spot(deck.name) if deck else types.UNKNOWN
        case ast.ZoneType():
            problem = tr("only a state or a field of an entity can be a zone")
            repair = tr("write `{words}`", words=f"list of {node.deck.id}")
            return scope.error("misplaced", node.span, problem, repair).type
        case ast.MemberType():
            entity = context.find(program.entities, node.entity, scope.origin, tr("entity"))
            return members.enum_of(program, node.word, entity) if entity else types.UNKNOWN
        case ast.ListType():
            item = resolve(scope, node.item, holder)
            if isinstance(item, types.Int) and item.low is not None and item.high is not None:
                return types.List(item, faces=range(item.low, item.high + 1))
            return item if item == types.UNKNOWN else types.List(item)
    declared = program.values.get(node.id)
    if isinstance(declared, p.Entity | p.Enum | p.Deck):
        scope.use(declared, node.span)
        if isinstance(declared, p.Deck):
            return types.Card(node.id)
        return types.Enum(node.id) if isinstance(declared, p.Enum) else types.Entity(node.id)
    if node.id in types.BUILT_IN:
        return types.BUILT_IN[node.id]
    if node.id in ("ability", "preset"):
        return _of_some_entity(scope, node, holder if node.id == "ability" else None)
    if node.id != ast.BROKEN and node.id not in context.lost:
        known = [*program.entities, *program.enums, *program.decks, *types.BUILT_IN]
        problem = tr("there is no type called `{name}`", name=node.id)
        word = _OTHER_NAMES.get(node.id.lower(), node.id)
        repair = suggest(word, known, None, context.renames(), node.span)
        scope.error("unknown-type", node.span, problem, repair)
    return types.UNKNOWN


def _of_some_entity(scope: Scope, node: ast.Name, holder: p.Entity | None) -> Type:
    """The kind may go unsaid in its own field, and where only one has abilities or presets."""
    program, context = scope.program, scope.context
    table = program.abilities if node.id == "ability" else program.presets
    seen = [
        it.entity for it in table.values() if context.sees(scope.origin, Origin(it.origin.pack))
    ]
    own = [name for name, it in program.entities.items() if context.sees(scope.origin, it.origin)]
    kinds = [holder.name] if holder else list(dict.fromkeys(seen or own))
    if len(kinds) == 1:
        return members.enum_of(program, node.id, program.entities[kinds[0]])
    problem = tr("`{name}` does not say which kind of entity it is for", name=node.id)
    repair = tr(
        "write one of {names}", names=listed(f"{node.id} of {it}" for it in kinds or ["Hero"])
    )
    return scope.error("unknown-type", node.span, problem, repair).type
