"""The type that a written type stands for."""

from __future__ import annotations

from rulewright.checker.context import Context
from rulewright.diagnostics import suggest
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


def resolve(context: Context, node: ast.TypeExpr, origin: Origin) -> Type:
    match node:
        case ast.RangeType():
            if node.low is not None and node.high is not None and node.low > node.high:
                problem = tr("no number is in `{written}`", written=node.span.text)
                context.report.error(
                    "out-of-range", node.span, problem, tr("put the smaller number first")
                )
                return types.UNKNOWN
            return types.Int(node.low, node.high)
        case ast.OptionalType():
            return types.optional(resolve(context, node.inner, origin))
        case ast.SpotType():
            deck = context.find(context.program.decks, node.deck, origin, tr("deck"))
            return types.Spot(deck.name) if deck else types.UNKNOWN
        case ast.ListType():
            item = resolve(context, node.item, origin)
            if isinstance(item, types.Int) and item.low is not None and item.high is not None:
                return types.List(item, faces=range(item.low, item.high + 1))
            return item if item == types.UNKNOWN else types.List(item)
    program = context.program
    declared = program.values.get(node.id)
    if isinstance(declared, p.Entity | p.Enum | p.Deck):
        context.require_visible(origin, declared, node.span)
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
        context.report.error("unknown-type", node.span, problem, repair)
    return types.UNKNOWN
