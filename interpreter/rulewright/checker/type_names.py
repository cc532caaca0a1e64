"""The type that a written type stands for."""

from __future__ import annotations

from rulewright.checker.scope import Scope
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.types import Type
from rulewright.syntax import ast

_OTHER_NAMES = {
    "number": "int",
    "integer": "int",
    "string": "text",
    "str": "text",
    "boolean": "bool",
}


def resolve(scope: Scope, node: ast.TypeExpr) -> Type:
    context, program = scope.context, scope.program
    match node:
        case ast.RangeType():
            if node.low is not None and node.high is not None and node.low > node.high:
                problem = tr("no number is in `{written}`", written=node.span.text)
                repair = tr("put the smaller number first")
                return scope.error("out-of-range", node.span, problem, repair).type
            return types.Int(node.low, node.high)
        case ast.OptionalType():
            return types.optional(resolve(scope, node.inner))
        case ast.SpotType():
            deck = context.find(program.decks, node.deck, scope.origin, tr("deck"))
            return types.Spot(deck.name) if deck else types.UNKNOWN
        case ast.ListType():
            item = resolve(scope, node.item)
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
    if node.id != ast.BROKEN and node.id not in context.lost:
        known = [*program.entities, *program.enums, *program.decks, *types.BUILT_IN]
        problem = tr("there is no type called `{name}`", name=node.id)
        word = _OTHER_NAMES.get(node.id.lower(), node.id)
        repair = suggest(word, known, None, context.renames(), node.span)
        scope.error("unknown-type", node.span, problem, repair)
    return types.UNKNOWN
