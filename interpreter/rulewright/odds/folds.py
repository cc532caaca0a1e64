"""A sum with several chances in it, or a list with one for each item, worked out term by term."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright.ir import typed, types
from rulewright.odds.explorer import Fork
from rulewright.odds.readings import SUM
from rulewright.odds.snapshots import Table
from rulewright.odds.spread import Spread
from rulewright.odds.survey import CHANCE, STATE
from rulewright.runtime import expressions
from rulewright.runtime.transaction import Failed, Frame

if TYPE_CHECKING:
    from rulewright.odds.engine import OddsEngine

Combine: TypeAlias = Callable[[Any, Any], Any]
SpreadOf: TypeAlias = Callable[[Frame, Table | None], Spread]


def fork(engine: OddsEngine, node: typed.Expr) -> Fork | None:
    """None if the node is not worth folding."""
    of, work_out = engine.survey.of, None
    if type(node) is typed.Arithmetic:
        terms = (node.first, *(term for _, term in node.rest))
        if sum(of(term).flags & CHANCE for term in terms) > 1:
            work_out = _sum(engine, node)
    elif type(node) is typed.Query and node.value and of(node.value).flags & CHANCE:
        work_out = _each(engine, node, node.value)
    return work_out and Fork(engine.explorer.run, of(node).reads, work_out)


def _term(engine: OddsEngine, node: typed.Expr) -> SpreadOf:
    closure, explorer, facts = engine.expression(node), engine.explorer, engine.survey.of(node)
    spread_of = explorer.fork(closure, facts.reads, ()).spread
    return spread_of if facts.flags & STATE else lambda frame, table: spread_of(frame, None)


def _step(
    engine: OddsEngine, so_far: Spread, term: SpreadOf, frame: Frame, combine: Combine
) -> Spread:
    shares: list[Any] = []
    longest = 0
    for item, weight in zip(so_far.items, so_far.weights, strict=True):
        if type(item) is not tuple:
            shares.append((item, weight, so_far.total))
            continue
        value, _, table = item
        others, weights, total, steps = term(frame, table)
        longest = max(longest, steps)
        total *= so_far.total
        engine.explorer.charge(4 + len(others) * (6 + (total.bit_length() >> 5)))
        for other, share in zip(others, weights, strict=True):
            if type(other) is tuple:
                try:
                    other = combine(value, other[0]), (), other[2] or table
                except Failed as fault:
                    other = engine.explorer.fault(fault)
            shares.append((other, weight * share, total))
    return engine.explorer.gathered(shares, so_far.steps + longest)


def _certainly(value: object, table: Table | None) -> Spread:
    return Spread([(value, (), table)], [1], 1)


def _sum(engine: OddsEngine, node: typed.Arithmetic) -> SpreadOf:
    first, uses_state = _term(engine, node.first), engine.survey.of(node.first).flags & STATE
    steps = [(_term(engine, t), expressions.operation(node, sign, t)) for sign, t in node.rest]

    def work_out(frame: Frame, table: Table | None) -> Spread:
        so_far = first(frame, table)
        if table and not uses_state:
            so_far = _step(engine, _certainly(None, table), first, frame, lambda _, value: value)
        for term, combine in steps:
            so_far = _step(engine, so_far, term, frame, combine)
        return so_far

    return work_out


def _each(engine: OddsEngine, node: typed.Query, value: typed.Expr) -> SpreadOf:
    chosen = typed.Query(
        node.span, node.source.type, node.key, node.source, node.where, node.order, None
    )
    items_of, term = _term(engine, chosen), _term(engine, value)
    readings = engine.reader.readings(node)
    combine: Combine = _appended
    if readings is not None and isinstance(value.type, types.Int):
        combine = _summed if all(reading is SUM for reading in readings) else _sorted_in
    elif readings is not None and value.type == types.BOOL:
        combine = _sorted_in

    cost = expressions.query_cost(node)

    def work_out(frame: Frame, table: Table | None) -> Spread:
        lists, shares, longest = items_of(frame, table), [], 0
        for listed, weight in zip(lists.items, lists.weights, strict=True):
            so_far = Spread([listed], [1], 1)
            if type(listed) is tuple:
                so_far = _certainly((), listed[2] or table)
                for frame[node.key] in listed[0]:
                    so_far = _step(engine, so_far, term, frame, combine)
                longest = max(longest, so_far.steps + cost * len(listed[0]))
            for item, share in zip(so_far.items, so_far.weights, strict=True):
                shares.append((item, weight * share, lists.total * so_far.total))
        return engine.explorer.gathered(shares, lists.steps + longest)

    return work_out


def _appended(items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    return (*items, item)


def _sorted_in(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    return tuple(sorted((*items, item)))


def _summed(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    """A list of the same size and sum."""
    return (items[0] + item, 0, *items[1:]) if items else (item,)
