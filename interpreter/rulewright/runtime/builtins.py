"""What the built-in functions do. `analysis.builtins` holds their types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from rulewright import limits
from rulewright.i18n.phrase import Joined, tr
from rulewright.ir import typed, types
from rulewright.runtime import expressions, tiles
from rulewright.runtime.copies import as_seen, distinct_cards
from rulewright.runtime.events import UNNAMED, Told
from rulewright.runtime.questions import id_of
from rulewright.runtime.transaction import Closure, Frame, Refused, Run, bulk

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine


def _count(items: Sequence[Any], wanted: Sequence[Any]) -> int:
    if len(wanted) == 1:
        return items.count(wanted[0])
    among = wanted if isinstance(wanted, range) else set(wanted)
    return len([item for item in items if item is not None and item in among])


def _chained(*lists: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(islice(chain(*lists), limits.LIST_LENGTH + 1))


PURE: dict[str, Callable[..., Any]] = {
    "sum": sum,
    "size": len,
    "highest": lambda pool: max(pool, default=0),
    "lowest": lambda pool: min(pool, default=0),
    "keep_highest": lambda pool, n: tuple(sorted(pool, reverse=True)[: max(n, 0)]),
    "keep_lowest": lambda pool, n: tuple(sorted(pool)[: max(n, 0)]),
    "count": _count,
    "min": min,
    "max": max,
    "abs": abs,
    "any": any,
    "has_items": bool,
    "all": all,
    "first": lambda items: items[0] if items else None,
    "last": lambda items: items[-1] if items else None,
    "reversed": lambda items: items[::-1],
    "distinct": lambda items: tuple(dict.fromkeys(items)),
    "flatten": lambda lists: _chained(*lists),
    "join": _chained,
}
_AT_RANDOM = tr("at random")
_PEEKING = frozenset({"size", "has_items", "first", "last"})
_INSTANT = frozenset({"size", "min", "max", "abs", "has_items", "first", "last"})


def compile_builtin(engine: Engine, node: typed.Builtin) -> Closure:
    if node.name in typed.ACTIONS:
        return _deck_action(engine, node)
    if node.name in typed.TILE_FUNCTIONS:
        return tiles.compile_tile_function(engine, node)
    if node.name == "reroll":
        return _reroll(engine, node)
    if node.name == "random":
        return _random(engine, node)
    function, span = PURE[node.name], node.span
    arguments = [
        expressions.sequence(engine, argument)
        if at and node.name == "count"
        else engine.expression(argument)
        for at, argument in enumerate(node.arguments)
    ]
    if node.name == "count":
        arguments = list(map(engine.compared, node.arguments, arguments))
    elif node.name == "distinct" and engine.has_copies(node.type):
        function = distinct_cards
    elif node.name in _PEEKING and not isinstance(node.arguments[0], typed.Range):
        arguments = [expressions.peek(engine, node.arguments[0])]
    if node.name in _INSTANT:
        return lambda run, frame: function(*[argument(run, frame) for argument in arguments])

    def apply(run: Run, frame: Frame) -> Any:
        values, work = [], 0
        for argument in arguments:
            values.append(value := argument(run, frame))
            if type(value) is tuple:
                work += bulk(value)
        run.spend(work, span)
        result = function(*values)
        if type(result) is tuple:
            return run.sized(result, span)
        return expressions.bounded(result, node)

    return apply


def _reroll(engine: Engine, node: typed.Builtin) -> Closure:
    pool, which, die = (expressions.sequence(engine, argument) for argument in node.arguments)
    span, listed = node.span, UNNAMED.figures

    def reroll(run: Run, frame: Frame) -> tuple[int, ...]:
        before, again, faces = tuple(pool(run, frame)), which(run, frame), die(run, frame)
        again = again if isinstance(again, range) else set(again)
        run.spend(20 + 4 * len(before) + (0 if isinstance(again, range) else len(again)), span)
        places = [at for at, face in enumerate(before) if face in again]
        rolled = dict(zip(places, run.chance.pool(len(places), faces, span), strict=True))
        after = tuple(rolled.get(at, face) for at, face in enumerate(before))
        text = tr("reroll {before} → {after}", before=listed(before), after=listed(after))
        facts = {"dice": list(rolled.values()), "value": after}
        run.events.append(Told(span, run.level, "roll", text, facts))
        return after

    return reroll


def _random(engine: Engine, node: typed.Builtin) -> Closure:
    source, show, span = engine.expression(node.arguments[0]), engine.shower(node.type), node.span

    def random(run: Run, frame: Frame) -> Any:
        items = source(run, frame)
        if not items:
            raise Refused(span, tr("there is nothing to draw from"))
        run.spend(20 + 2 * bulk(items), span)
        ids = [id_of(item) for item in as_seen(items, node.type)]

        def labels() -> dict[str, Any]:
            return {id: show(run, item) for id, item in zip(ids, items, strict=True)}

        id = run.chance.draw(ids, labels, _AT_RANDOM, span)
        item = items[ids.index(id)]
        text = Joined((_AT_RANDOM, show(run, item)), " → ")
        run.events.append(Told(span, run.level, "draw", text, {"id": id}))
        return item

    return random


def _deck_action(engine: Engine, node: typed.Builtin) -> Closure:
    deck = engine.decks[types.spelling(types.element(node.arguments[0].type))]
    last, span = engine.expression(node.arguments[-1]), node.span
    if node.name == "shuffle":
        return lambda run, frame: deck.shuffle(run, span)
    if node.name != "draw":
        return lambda run, frame: deck.place(run, last(run, frame), node.name, span)
    if len(node.arguments) == 1:
        return lambda run, frame: deck.draw(run, span)
    return lambda run, frame: tuple([deck.draw(run, span) for _ in range(last(run, frame))])
