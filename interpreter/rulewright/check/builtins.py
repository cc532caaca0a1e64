"""The types of the built-in functions. `runtime.builtins` holds what they do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce

from rulewright.check import calls, constants, expressions
from rulewright.check.scope import Scope, unknown
from rulewright.i18n.phrase import tr
from rulewright.ir import ranges, typed, types
from rulewright.ir.types import Type
from rulewright.syntax import ast

# Those that change the game, and so may stand on a line of their own.


@dataclass
class _Call:
    """One call being typed. Each method reads the next argument."""

    scope: Scope
    name: str
    node: ast.Call
    values: list[typed.Expr] = field(default_factory=list)

    @property
    def next(self) -> ast.Expr:
        return self.node.arguments[len(self.values)].value

    @property
    def has_more(self) -> bool:
        return len(self.values) < len(self.node.arguments)

    def number(self) -> types.Int:
        value, numbers = expressions.number(self.scope, self.next)
        self.values.append(value)
        return numbers

    def items(self, hint: Type | None = None) -> types.List:
        value, listed = expressions.items(self.scope, self.next, hint)
        self.values.append(value)
        return listed

    def items_of(self, item: Type) -> types.List:
        listed = self.items()
        self.values[-1] = expressions.convert(self.scope, self.values[-1], types.List(item))
        return listed

    def one_or_many(self, item: Type) -> None:
        """An item, or a list or range of them; always passed on as a list."""
        value = expressions.infer(self.scope, self.next, types.List(item))
        if not isinstance(value.type, types.List) or isinstance(item, types.List):
            value = expressions.convert(self.scope, value, item)
            value = typed.ListOf(value.span, types.List(value.type), (value,))
        self.values.append(expressions.convert(self.scope, value, types.List(item)))

    def deck(self) -> Type:
        """The type of the cards of the deck named."""
        value = expressions.infer(self.scope, self.next)
        if not isinstance(value.type, types.Deck) and value.type != types.UNKNOWN:
            repair = tr("name a deck; for one item of a list, write `random(…)`")
            value = expressions.mismatch(self.scope, value, tr("a deck"), repair)
        self.values.append(value)
        return types.Card(value.type.name) if isinstance(value.type, types.Deck) else types.UNKNOWN

    def gives(self, type: Type) -> typed.Expr:
        if any(value.type == types.UNKNOWN for value in self.values):
            return unknown(self.node.span)
        return typed.Builtin(self.node.span, type, self.name, tuple(self.values))


def _sum(call: _Call) -> typed.Expr:
    return call.gives(ranges.total(call.items_of(types.INT)))


def _size(call: _Call) -> typed.Expr:
    return call.gives(call.items().size)


def _extreme(call: _Call) -> typed.Expr:
    return call.gives(ranges.extreme(call.items_of(types.INT)))


def _keep(call: _Call) -> typed.Expr:
    pool = call.items_of(types.INT)
    size = ranges.combine("min", pool.size, ranges.sized(call.number()))
    return call.gives(replace(pool, pool=True, size=size))


def _count(call: _Call) -> typed.Expr:
    listed = call.items()
    call.one_or_many(types.widened(listed.item))
    return call.gives(types.Int(0, listed.size.high))


def _min_or_max(call: _Call) -> typed.Expr:
    numbers = [call.number() for _ in call.node.arguments]
    return call.gives(reduce(lambda a, b: ranges.combine(call.name, a, b), numbers))


def _abs(call: _Call) -> typed.Expr:
    return call.gives(ranges.absolute(call.number()))


def _any(call: _Call) -> typed.Expr:
    if call.items().item != types.BOOL:
        call.name = "has_items"
    return call.gives(types.BOOL)


def _all(call: _Call) -> typed.Expr:
    call.items_of(types.BOOL)
    return call.gives(types.BOOL)


def _end_item(call: _Call) -> typed.Expr:
    listed = call.items()
    return call.gives(types.optional(listed.item) if 0 in listed.size else listed.item)


def _reversed(call: _Call) -> typed.Expr:
    return call.gives(call.items())


def _distinct(call: _Call) -> typed.Expr:
    listed = call.items()
    return call.gives(types.List(listed.item, size=types.Int(0, listed.size.high)))


def _flatten(call: _Call) -> typed.Expr:
    inner = call.items(types.List(types.List(types.NEVER))).item
    if isinstance(inner, types.List) or inner == types.UNKNOWN:
        return call.gives(types.List(inner.item if isinstance(inner, types.List) else inner))
    repair = tr("it is flat already")
    return expressions.mismatch(call.scope, call.values[0], tr("a list of lists"), repair)


def _join(call: _Call) -> typed.Expr:
    pools = [call.items_of(types.INT) for _ in call.node.arguments]
    size = reduce(lambda a, b: ranges.combine("+", a, b), (pool.size for pool in pools))
    item = reduce(types.union, map(ranges.items_of, pools))
    faces = pools[0].faces if all(pool.faces == pools[0].faces for pool in pools) else None
    return call.gives(types.List(item, True, size, faces))


def _roll(call: _Call) -> typed.Expr:
    size, listed = ranges.sized(call.number()), call.items_of(types.INT)
    known = constants.value_of(call.scope.program, call.values[1])
    faces = None if known is constants.NOT_CONSTANT else known
    if faces == ():
        problem = tr("there is no such die")
        return call.scope.error(
            "bad-dice", call.node.span, problem, tr("give it at least one face")
        )
    pool = types.List(ranges.items_of(listed), True, size, faces)
    return typed.Roll(call.node.span, pool, *call.values)


def _reroll(call: _Call) -> typed.Expr:
    pool = call.items_of(types.INT)
    call.one_or_many(types.INT)
    if pool.faces is None and call.values[0].type != types.UNKNOWN:
        return unknown_die(call.scope, call.values[0])
    written = call.node.arguments[0].value
    local = call.scope.lookup(written.id) if isinstance(written, ast.Name) else None
    if local and call.scope.in_loop:
        local.rerolled_in_loop = call.values[0]
    call.values.append(typed.Const(call.node.span, types.List(types.INT), pool.faces))
    return call.gives(replace(pool, pool=True))


def unknown_die(scope: Scope, pool: typed.Expr) -> typed.Expr:
    problem = tr("it is not known which die `{written}` holds", written=expressions.excerpt(pool))
    repair = tr("give a pool of one kind of die, or declare it as `list of 1..6`")
    return scope.error("bad-dice", pool.span, problem, repair)


def _random(call: _Call) -> typed.Expr:
    return call.gives(call.items().item)


def _draw(call: _Call) -> typed.Expr:
    card = call.deck()
    return call.gives(types.List(card, size=ranges.sized(call.number())) if call.has_more else card)


def _move_cards(call: _Call) -> typed.Expr:
    value = expressions.infer(call.scope, call.next)
    card = types.element(value.type)
    if not isinstance(card, types.Card):
        if card in (types.UNKNOWN, types.NEVER):
            return unknown(call.node.span)
        return expressions.mismatch(
            call.scope, value, tr("a card"), tr("give a card, or a list of cards")
        )
    if not isinstance(value.type, types.List):
        value = typed.ListOf(
            value.span, types.List(card), (expressions.convert(call.scope, value, card),)
        )
    call.values.append(expressions.convert(call.scope, value, types.List(card)))
    return call.gives(types.NOTHING)


def _shuffle(call: _Call) -> typed.Expr:
    call.deck()
    return call.gives(types.NOTHING)


def _on_a_tile(call: _Call) -> typed.Expr:
    tile = expressions.infer(call.scope, call.next)
    tile = expressions.convert(call.scope, tile, types.present(tile.type))
    if not isinstance(tile.type, types.Card) and tile.type != types.UNKNOWN:
        tile = expressions.mismatch(call.scope, tile, tr("a tile"), tr("draw one from its deck"))
    call.values.append(tile)
    spot = types.Spot(tile.type.name) if isinstance(tile.type, types.Card) else types.UNKNOWN
    if call.has_more:
        call.values.append(expressions.expect(call.scope, call.next, spot))
    return call.gives(types.List(spot))


def _along_a_trail(call: _Call) -> typed.Expr:
    spot = call.items().item
    if spot == types.UNKNOWN:
        return unknown(call.node.span)
    if not isinstance(spot, types.Spot):
        repair = tr("give the spots passed so far, or one spot in square brackets")
        return expressions.mismatch(call.scope, call.values[0], tr("a list of spots"), repair)
    results = {"ways": types.List(types.List(spot)), "laid": types.List(types.Card(spot.name))}
    return call.gives(results.get(call.name) or types.TEXT)


# Each with an example call. A last argument in square brackets is optional; `…` may repeat.
BUILTINS: dict[str, tuple[str, Callable[[_Call], typed.Expr]]] = {
    "sum": ("pool", _sum),
    "size": ("list", _size),
    "highest": ("pool", _extreme),
    "lowest": ("pool", _extreme),
    "keep_highest": ("pool, n", _keep),
    "keep_lowest": ("pool, n", _keep),
    "count": ("pool, face", _count),
    "min": ("a, b, …", _min_or_max),
    "max": ("a, b, …", _min_or_max),
    "abs": ("n", _abs),
    "any": ("list", _any),
    "all": ("list", _all),
    "first": ("list", _end_item),
    "last": ("list", _end_item),
    "reversed": ("list", _reversed),
    "distinct": ("list", _distinct),
    "flatten": ("lists", _flatten),
    "join": ("pool, pool, …", _join),
    "roll": ("n, faces", _roll),
    "reroll": ("pool, faces", _reroll),
    "random": ("list", _random),
    "draw": ("deck, [n]", _draw),
    "discard": ("cards", _move_cards),
    "put_back": ("cards", _move_cards),
    "put_on_top": ("cards", _move_cards),
    "take_out": ("cards", _move_cards),
    "shuffle": ("deck", _shuffle),
    "spots": ("tile", _on_a_tile),
    "entrances": ("tile, side", _on_a_tile),
    "ways": ("trail", _along_a_trail),
    "laid": ("trail", _along_a_trail),
    "tile_map": ("trail", _along_a_trail),
}


def call(scope: Scope, node: ast.Call, name: str) -> typed.Expr:
    example, check = BUILTINS[name]
    expected = example.split(", ")
    fewest = len(expected) - (expected[-1][0] in "[…")
    count = len(node.arguments)
    repair = tr("write `{name}({arguments})`", name=name, arguments=example)
    if count < fewest or (count > len(expected) and expected[-1] != "…"):
        problem = tr(
            "`{name}` cannot take {count, plural, one {# argument} other {# arguments}}",
            name=name,
            count=count,
        )
        if name in ("min", "max") and count == 1:
            repair = tr("for one die of a pool, write `highest(…)` or `lowest(…)`")
    elif any(argument.name for argument in node.arguments):
        problem = tr("the arguments of `{name}` have no names", name=name)
    else:
        return check(_Call(scope, name, node))
    scope.error("bad-argument", node.span, problem, repair)
    return calls.skip(scope, node.arguments, node.span)
