"""Expressions as closures."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, assert_never

from rulewright import limits
from rulewright.i18n.phrase import Phrase, Text, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import typed, types
from rulewright.ir.ranges import OPERATIONS
from rulewright.runtime import asking, builtins, calls, display, entities, explaining, places, texts
from rulewright.runtime.copies import without_cards
from rulewright.runtime.state import without
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Closure, Failed, Frame, Run, bulk, too_large
from rulewright.syntax.ast import Node, walk

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

_LEAST, _MOST = -limits.NUMBER, limits.NUMBER
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def compile_expression(engine: Engine, node: typed.Expr) -> Closure:
    if not engine.quiet and explaining.involves_dice(node):
        return explaining.explained(engine, node)
    match node:
        case typed.Const():
            value = node.value
            return lambda run, frame: value
        case typed.Local() | typed.Stored():
            return places.reader(engine, node)
        case typed.CardField() if isinstance(node.card.type, types.Spot):
            spot, on = engine.expression(node.card), Tiles(engine, node.card.type.name)
            return lambda run, frame: on.field(spot(run, frame), node.field)
        case typed.CardField():
            card, name = engine.expression(node.card), node.field.name
            deck = engine.decks[types.spelling(node.card.type)]
            return lambda run, frame: deck.face(card(run, frame)).fields[name]
        case typed.Pile():
            look = peek(engine, node)
            return lambda run, frame: _copied(run, look(run, frame))
        case typed.ResultName():
            return _result_name(engine, node)
        case typed.Every():
            return _every(engine, node.name)
        case typed.ThisMove():
            return lambda run, frame: run.move
        case typed.Traced():
            return _traced(engine, node.operand)
        case typed.Roll():
            return _roll(engine, node)
        case typed.Total():
            return _total(engine, node)
        case typed.Arithmetic():
            return _arithmetic(engine, node)
        case typed.Negative():
            operand = engine.expression(node.operand)
            return lambda run, frame: -operand(run, frame)
        case typed.Compare():
            return _compare(engine, node)
        case typed.Not():
            operand = engine.expression(node.operand)
            return lambda run, frame: not operand(run, frame)
        case typed.Logic() | typed.Fallback():
            return _first_decisive(engine, node)
        case typed.Conditional():
            test, then, otherwise = map(
                engine.expression, (node.condition, node.then, node.otherwise)
            )
            return lambda run, frame: (then if test(run, frame) else otherwise)(run, frame)
        case typed.Range():
            return _range_as_list(engine, node)
        case typed.ListOf(items=(typed.Const(value=int() | str() as only),)):
            single = (only,)
            return lambda run, frame: single
        case typed.ListOf():
            items = [engine.expression(item) for item in node.items]
            return lambda run, frame: run.sized(
                tuple([item(run, frame) for item in items]), node.span
            )
        case typed.ListArithmetic():
            return _list_arithmetic(engine, node)
        case typed.Index():
            return _index(engine, node)
        case typed.Query():
            return query(engine, node)
        case typed.Builtin():
            return builtins.compile_builtin(engine, node)
        case typed.Call():
            return calls.compile_call(engine, node, keeps_result=True)
        case typed.ActionCall():
            return calls.compile_action(engine, node)
        case typed.New():
            return entities.compile_new(engine, node)
        case typed.Wording():
            return _text(engine, node)
        case typed.Ask():
            return asking.compile_ask(engine, node)
        case typed.Pick():
            return asking.compile_pick(engine, node)
        case _:
            assert_never(node)


def sequence(engine: Engine, node: typed.Expr) -> Closure:
    """A list for reading only, so that a range need not be written out."""
    if not isinstance(node, typed.Range):
        return engine.expression(node)
    low, high = engine.expression(node.low), engine.expression(node.high)
    return lambda run, frame: range(low(run, frame), high(run, frame) + 1)


def peek(engine: Engine, node: typed.Expr) -> Closure:
    """A list to look at at once and not to keep, so that it need not be copied."""
    match node:
        case typed.Local() | typed.Stored():
            return places.reader(engine, node, peeks=True)
        case typed.Every() if node.name in engine.program.entities:
            return lambda run, frame: run.cells[node.name]
        case typed.Pile():
            deck = engine.decks[node.deck]

            def look(run: Run, frame: Frame) -> Sequence[str]:
                cards = deck.look(run.cells, node.which)
                run.steps -= len(cards) >> 2 if node.which in ("cards", "removed") else 0
                return cards

            return look
    return sequence(engine, node)


def _copied(run: Run, items: Sequence[Any]) -> tuple[Any, ...]:
    run.steps -= len(items) >> limits.COPIED_PER_STEP
    return tuple(items)


def _range_as_list(engine: Engine, node: typed.Range) -> Closure:
    numbers = sequence(engine, node)
    return lambda run, frame: run.sized(
        tuple(numbers(run, frame)[: limits.LIST_LENGTH + 1]), node.span
    )


def _result_name(engine: Engine, node: typed.ResultName) -> Closure:
    result, name = engine.expression(node.result), node.name
    if name == typed.OUTCOME:
        return lambda run, frame: result(run, frame).get(name, (None,))[0]
    return lambda run, frame: places.frozen(result(run, frame).get(name))


def _every(engine: Engine, name: str) -> Closure:
    if name in engine.program.entities:
        return lambda run, frame: run.items(name)
    members = engine.program.enums[name].members.values()
    active = tuple(member.name for member in members if engine.selection.has(member))
    return lambda run, frame: active


def _traced(engine: Engine, node: typed.Expr) -> Closure:
    operand = _roll(engine, node) if isinstance(node, typed.Roll) else engine.expression(node)

    def traced(run: Run, frame: Frame) -> Any:
        value = operand(run, frame)
        run.parts.append(value)
        return value

    return traced


def fixed_count(node: typed.Roll) -> int:
    """The dice of a pool that is always the same, which its block pays for; else 0."""
    count = node.count.value if isinstance(node.count, typed.Const) else 0
    return count if isinstance(node.faces, int) and 0 < count <= limits.DICE else 0


def _roll(engine: Engine, node: typed.Roll) -> Closure:
    span = node.span
    plain = range(1, node.faces + 1) if isinstance(node.faces, int) else range(0)
    if node.count is None:
        return lambda run, frame: run.chance.roll(plain, span)
    count = engine.expression(node.count)
    if fixed := fixed_count(node):
        return lambda run, frame: run.chance.pool(fixed, plain, span)
    custom = None if isinstance(node.faces, int) else sequence(engine, node.faces)

    def pool(run: Run, frame: Frame) -> tuple[int, ...]:
        dice = count(run, frame)
        faces: Sequence[int] = custom(run, frame) if custom else plain
        if dice > limits.DICE:
            raise too_large(span, tr("a pool of dice"), limits.DICE)
        if len(faces) > limits.SIDES:
            raise too_large(span, tr("a die"), limits.SIDES)
        if not faces:
            raise Failed(
                "bad-dice", span, tr("there is no such die"), tr("give it at least one face")
            )
        run.spend(3 * max(dice, 0), span)
        return run.chance.pool(max(dice, 0), faces, span)

    return pool


def _total(engine: Engine, node: typed.Total) -> Closure:
    pool = engine.expression(node.pool)

    def total(run: Run, frame: Frame) -> int:
        faces = pool(run, frame)
        run.steps -= len(faces) >> 3
        number: int = sum(faces)
        return number if _LEAST <= number <= _MOST else bounded(number, node)

    return total


def bounded(number: int, node: Node) -> int:
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    raise too_large(node.span, tr("a number"), limits.NUMBER)


def operation(node: typed.Arithmetic, sign: str, term: typed.Expr) -> Callable[[int, int], int]:
    """One step of a sum, with its faults."""
    apply = OPERATIONS[sign]

    def step(value: int, other: int) -> int:
        if not other and apply is operator.floordiv:
            repair = tr("test for 0 first, or divide by `max(…, 1)`")
            raise Failed("divide-by-zero", term.span, tr("this divides by zero"), repair)
        number: int = apply(value, other)
        return number if _LEAST <= number <= _MOST else bounded(number, node)

    return step


def _arithmetic(engine: Engine, node: typed.Arithmetic) -> Closure:
    first = engine.expression(node.first)
    rest = [(operation(node, sign, term), engine.expression(term)) for sign, term in node.rest]
    if len(rest) == 1:
        ((only, second),) = rest
        return lambda run, frame: only(first(run, frame), second(run, frame))

    def arithmetic(run: Run, frame: Frame) -> int:
        value: int = first(run, frame)
        for step, operand in rest:
            value = step(value, operand(run, frame))
        return value

    return arithmetic


def _compare(engine: Engine, node: typed.Compare) -> Closure:
    left = engine.compared(node.left)
    if node.operator in COMPARISONS:
        test, right = COMPARISONS[node.operator], engine.compared(node.right)
        if not isinstance(types.present(node.left.type), types.List):
            if isinstance(node.right, typed.Const):
                fixed = node.right.value
                return lambda run, frame: test(left(run, frame), fixed)
            return lambda run, frame: test(left(run, frame), right(run, frame))

        def lists(run: Run, frame: Frame) -> bool:
            these = left(run, frame)
            run.spend(bulk(these or ()) >> 2, node.span)
            return test(these, right(run, frame))

        return lists
    among, wanted = engine.compared(node.right, peek(engine, node.right)), node.operator == "in"

    def contains(run: Run, frame: Frame) -> bool:
        item, items = left(run, frame), among(run, frame)
        if isinstance(items, range):
            return (item is not None and item in items) is wanted
        run.spend(bulk(items) >> limits.SEARCHED_PER_STEP, node.span)
        return (item in items) is wanted

    return contains


def _first_decisive(engine: Engine, node: typed.Logic | typed.Fallback) -> Closure:
    *operands, final = (engine.expression(operand) for operand in node.operands)
    goes_on = None if isinstance(node, typed.Fallback) else node.operator == "and"

    def decide(run: Run, frame: Frame) -> Any:
        for operand in operands:
            value = operand(run, frame)
            if value is not goes_on:
                return value
        return final(run, frame)

    return decide


def _list_arithmetic(engine: Engine, node: typed.ListArithmetic) -> Closure:
    first = engine.expression(node.first)
    rest = [(sign == "+", engine.expression(operand)) for sign, operand in node.rest]

    is_nested = isinstance(node.type, types.List) and places.is_list(node.type.item)
    less = without_cards if engine.has_copies(node.type) else without

    def combine(run: Run, frame: Frame) -> tuple[Any, ...]:
        items: tuple[Any, ...] = first(run, frame)
        for adds, operand in rest:
            others = operand(run, frame)
            if adds and not is_nested:
                items += others
                if len(items) > limits.LIST_LENGTH:
                    raise too_large(node.span, tr("a list"), limits.LIST_LENGTH)
                run.spend(len(items) >> limits.COPIED_PER_STEP, node.span)
            else:
                run.steps -= bulk(others) + (0 if adds else len(items))
                items = run.sized(items + others if adds else less(items, others), node.span)
        return items

    return combine


def _index(engine: Engine, node: typed.Index) -> Closure:
    is_plain = isinstance(node.position, typed.Const | typed.Local)
    listed, position = (
        (peek if is_plain else sequence)(engine, node.items),
        engine.expression(node.position),
    )

    def index(run: Run, frame: Frame) -> Any:
        items, at = listed(run, frame), position(run, frame)
        if 1 <= at <= len(items):
            return items[at - 1]
        problem = tr("a list of {size} has no item {position}", size=len(items), position=at)
        repair = tr("lists count from 1; test `size(…)` first, or use `first(…)` or `last(…)`")
        raise Failed("out-of-range", node.span, problem, repair)

    return index


def query_cost(node: typed.Query) -> int:
    """The steps for each item."""
    parts = list(walk(node.where, node.order, node.value))
    return 1 + 2 * len(parts) + 3 * sum(fixed_count(n) for n in parts if isinstance(n, typed.Roll))


def query(engine: Engine, node: typed.Query) -> Closure:
    source, key, span = sequence(engine, node.source), node.key, node.span
    where, value = (part and engine.expression(part) for part in (node.where, node.value))
    order = node.order and engine.compared(node.order)
    cost = query_cost(node)

    def select(run: Run, frame: Frame) -> tuple[Any, ...]:
        items = source(run, frame)
        run.spend(cost * len(items), span)

        def each(part: Closure) -> list[Any]:
            return [part(run, frame) for frame[key] in items]

        if where:
            items = [item for item, kept in zip(items, each(where), strict=True) if kept]
        if order:
            ranked = sorted(zip(each(order), items, strict=True), key=operator.itemgetter(0))
            items = [item for _, item in ranked]
        return run.sized(tuple(each(value) if value else items), span)

    return select


def _text(engine: Engine, node: typed.Wording) -> Closure:
    fill = display.wording(engine, node)
    if not node.values:
        phrase = Phrase(node.message)
        text = Text(SOURCE.say(phrase), phrase)
        return lambda run, frame: text
    return lambda run, frame: texts.keep(run, fill(run, frame), node.span)
