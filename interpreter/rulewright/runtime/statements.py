"""Statements as closures. Each returns None, or STOP or RETURN to leave its block."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from typing import TYPE_CHECKING, Any, assert_never

from rulewright import limits
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.ir import typed, types
from rulewright.runtime import (
    asking,
    branching,
    calls,
    display,
    entities,
    explaining,
    expressions,
    places,
)
from rulewright.runtime.events import Told
from rulewright.runtime.places import Place, clamper
from rulewright.runtime.state import TIMES_USED
from rulewright.runtime.transaction import (
    RETURN,
    RETURNED,
    STOP,
    Closure,
    Frame,
    OutOfSteps,
    Refused,
    Run,
    bulk,
    too_large,
)
from rulewright.syntax.ast import walk

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

_EVENT_COST = 15


def cost(nodes: typed.Block) -> int:
    """The most work that one pass through a block can be. Loops and calls pay for their own."""
    return 1 + sum(map(_cost, nodes))


def _cost(node: typed.Stmt) -> int:
    match node:
        case typed.If():
            return size(*(test for test, _ in node.arms)) + max(cost(body) for _, body in node.arms)
        case typed.Match():
            tests = size(node.subject, *(case.guard for case in node.cases)) + len(node.cases) // 2
            return tests + max((cost(case.body) for case in node.cases), default=0)
        case typed.For():
            return size(node.items)
        case typed.While():
            return size(node.condition)
    return size(node)


def size(*nodes: object) -> int:
    def told(node: object) -> bool:
        stores = isinstance(node, typed.Assign) and (
            isinstance(node.target, typed.Stored) or places.is_list(node.target.type)
        )
        return stores or isinstance(
            node, typed.Roll | typed.Wording | typed.Outcome | typed.Pay | typed.Limit
        )

    every = list(walk(nodes))
    dice = sum(expressions.fixed_count(node) for node in every if isinstance(node, typed.Roll))
    return 3 * dice + sum(_EVENT_COST if told(node) else 1 for node in every)


def nothing(run: Run, frame: Frame) -> None:
    pass


def compile_block(engine: Engine, nodes: typed.Block) -> Closure:
    kept = (node for node in nodes if engine.coverage or not isinstance(node, typed.Reached))
    steps = [step for step in map(engine.statement, kept) if step is not nothing]
    if len(steps) <= 1:
        return steps[0] if steps else nothing
    if len(steps) == 2:
        first, second = steps
        return lambda run, frame: first(run, frame) or second(run, frame)

    def block(run: Run, frame: Frame) -> Any:
        for step in steps:
            if signal := step(run, frame):
                return signal
        return None

    return block


def compile_statement(engine: Engine, node: typed.Stmt) -> Closure:
    match node:
        case typed.Let():
            return _let(engine, node)
        case typed.Assign():
            return _assign(engine, node)
        case typed.Perform():
            return perform(engine, node.call)
        case typed.Say():
            return _say(engine, node)
        case typed.Outcome():
            return _outcome(engine, node)
        case typed.Require():
            return _require(engine, node)
        case typed.Return():
            return _return(engine, node)
        case typed.Stop():
            return lambda run, frame: STOP
        case typed.Emit():
            return calls.compile_emit(engine, node)
        case typed.Pay():
            return _pay(engine, node)
        case typed.Limit():
            return _limit(engine, node)
        case typed.Delete():
            return entities.compile_delete(engine, node)
        case typed.Reached():
            return lambda run, frame: run.reached.add(node.span)
        case typed.If() | typed.Match():
            return branching.compile_branch(engine, node, map(engine.block, branching.bodies(node)))
        case typed.Choose():
            return asking.compile_choose(engine, node)
        case typed.Spend():
            return asking.compile_spend(engine, node)
        case typed.For() | typed.While():
            return _loop(engine, node)
        case _:
            assert_never(node)


def _let(engine: Engine, node: typed.Let) -> Closure:
    key, value = node.target.key, node.value
    shows_working = node.label is not None and (
        explaining.is_a_sum(value) or isinstance(value, typed.Roll)
    )
    read = (
        explaining.explained(engine, value, node.label)
        if shows_working
        else engine.expression(value)
    )
    clamp = clamper(node.target.type) if node.target.type != value.type else None

    def let(run: Run, frame: Frame) -> None:
        found = read(run, frame)
        if clamp and isinstance(found, tuple):
            run.spend(2 * bulk(found), node.span)
        frame[key] = clamp(found) if clamp else found

    return let


def _assign(engine: Engine, node: typed.Assign) -> Closure:
    place, read = Place(engine, node.target), engine.expression(node.value)
    operator, span = node.operator, node.span
    is_list = isinstance(types.present(place.type), types.List)
    if operator != "=" and not is_list and not place.field:
        key, clamp, sign = place.name, place.clamp, 1 if operator == "+=" else -1

        def count_on(run: Run, frame: Frame) -> None:
            change = sign * read(run, frame)
            number = expressions.bounded((frame[key] or 0) + change, node)
            frame[key] = clamp(number) if clamp else number

        return count_on

    def assign(run: Run, frame: Frame) -> None:
        address = place.locate(run, frame)
        value = read(run, frame)
        if operator == "=":
            place.set(run, frame, address, value, span)
        elif is_list:
            (place.add if operator == "+=" else place.remove)(run, frame, address, value, span)
        else:
            current = place.get(run, frame, address) or 0
            value = current + value if operator == "+=" else current - value
            place.set(run, frame, address, expressions.bounded(value, node), span)

    return assign


def perform(engine: Engine, call: typed.Expr) -> Closure:
    if isinstance(call, typed.Call):
        act = calls.compile_call(engine, call, keeps_result=False)
    else:
        act = engine.expression(call)

    def drop_value(run: Run, frame: Frame) -> None:
        act(run, frame)

    return drop_value


def _say(engine: Engine, node: typed.Say) -> Closure:
    text, span = node.text, node.span
    if engine.quiet:
        return nothing if isinstance(text, typed.Wording) else perform(engine, text)
    if isinstance(text, typed.Wording) and not text.values:
        told = Told(span, 0, "say", Phrase(text.message))
        return lambda run, frame: run.events.append(told.at_level(run.level) if run.level else told)
    is_wording = isinstance(text, typed.Wording)
    read = (
        display.remark(engine, text) if isinstance(text, typed.Wording) else engine.expression(text)
    )
    show = engine.shower(text.type)

    def say(run: Run, frame: Frame) -> None:
        said = read(run, frame)
        run.events.append(
            Told(span, run.level, "say", said if is_wording else run.tell(show, said))
        )

    return say


def _outcome(engine: Engine, node: typed.Outcome) -> Closure:
    names, span, selects = node.names, node.span, node.selects

    def record(run: Run, frame: Frame) -> None:
        frame[typed.OUTCOME] = names
        if selects:
            frame[typed.SELECTED] = names

    if engine.quiet:
        return record
    label = engine.program.outcome_label(node.routine, names[0])
    text = Joined((label, f" ({node.band})")) if node.band else label
    told = Told(span, 0, "outcome", text, {"outcome": names[0]})

    def outcome(run: Run, frame: Frame) -> None:
        record(run, frame)
        run.events.append(told.at_level(run.level) if run.level else told)

    return outcome


def _require(engine: Engine, node: typed.Require) -> Closure:
    holds = engine.expression(node.condition)
    general = tr("the rules require `{condition}`", condition=node.condition.span.text)
    reason = display.reason(engine, node.refusal, general)

    def require(run: Run, frame: Frame) -> None:
        if not holds(run, frame):
            raise Refused(node.refusal.span, reason(run, frame))

    return require


def _return(engine: Engine, node: typed.Return) -> Closure:
    if node.value is None:
        return lambda run, frame: RETURN
    read = engine.expression(node.value)

    def give(run: Run, frame: Frame) -> str:
        frame[RETURNED] = read(run, frame)
        return RETURN

    return give


def spare(purse: Place, held: int) -> int:
    """How much can be paid: down to the bottom of the purse's range, or to 0 if it has none."""
    assert isinstance(purse.type, types.Int)
    return held - (purse.type.low or 0)


def _pay(engine: Engine, node: typed.Pay) -> Closure:
    price, purse, span = engine.expression(node.amount), Place(engine, node.purse), node.span
    reason = display.reason(engine, node.refusal, None)

    def pay(run: Run, frame: Frame) -> None:
        amount = max(price(run, frame), 0)
        address = purse.locate(run, frame)
        held = purse.get(run, frame, address)
        if amount and amount > spare(purse, held):
            general = tr(
                "{purse} is {held}, too little to pay {amount}",
                purse=purse.subject(run, address),
                held=held,
                amount=amount,
            )
            raise Refused(node.refusal.span, reason(run, frame) or general)
        purse.set(run, frame, address, held - amount, span)

    return pay


def _limit(engine: Engine, node: typed.Limit) -> Closure:
    times, holder = engine.expression(node.times), node.holder and engine.compared(node.holder)
    path, reason = f"{TIMES_USED}.{node.event}", display.reason(engine, node.refusal, None)
    event = engine.program.events[node.event].label

    def limit(run: Run, frame: Frame) -> None:
        allowed = times(run, frame)
        use = f"{node.owner}.{holder(run, frame)}" if holder else node.owner
        uses = run.cells.get(path, ())
        if bisect_right(uses, use) - bisect_left(uses, use) >= allowed:
            general = tr(
                "this can be done only {times, plural, one {once} other {# times}} until: {event}",
                times=allowed,
                event=event,
            )
            raise Refused(node.refusal.span, reason(run, frame) or general)
        if len(uses) >= limits.LIST_LENGTH:
            raise too_large(node.span, tr("a list"), limits.LIST_LENGTH)
        insort(run.edit(path, ()), use)

    return limit


def items_of(node: typed.For) -> typed.Expr:
    plain = node.items.where is None and node.items.order is None
    return node.items.source if plain else node.items


def round_cost(node: typed.For | typed.While) -> int:
    return cost(node.body) + (_cost(node) if isinstance(node, typed.While) else 1)


def may_not_end(node: typed.For | typed.While) -> bool:
    """False for a `for`, and for a `while` that counts towards its end in every round."""
    if isinstance(node, typed.For):
        return False
    test = node.condition
    if not isinstance(test, typed.Compare) or test.operator not in ("<", "<=", ">", ">="):
        return True
    low, high = (test.left, test.right) if "<" in test.operator else (test.right, test.left)
    wanted = {(_counted(low), "+="), (_counted(high), "-=")}
    steps = (step for step in node.body if isinstance(step, typed.Assign))
    return not any((step.target.span.text, step.operator) in wanted for step in steps)


def _counted(side: typed.Expr) -> str:
    is_size = isinstance(side, typed.Builtin) and side.name == "size"
    return (side.arguments[0] if is_size and isinstance(side, typed.Builtin) else side).span.text


def _loop(engine: Engine, node: typed.For | typed.While) -> Closure:
    body, span = engine.block(node.body), node.span
    work = round_cost(node)
    if isinstance(node, typed.While):
        key, test = "", engine.expression(node.condition)

        def while_it_holds(run: Run, frame: Frame) -> Any:
            return iter(lambda: test(run, frame), False)

        rounds: Closure = while_it_holds
    else:
        key, rounds = node.items.key, expressions.sequence(engine, items_of(node))

    def loop(run: Run, frame: Frame) -> Any:
        at_start = run.steps
        try:
            for item in rounds(run, frame):
                run.spend(work, span)
                if key:
                    frame[key] = item
                if signal := body(run, frame):
                    return None if signal is STOP else signal
        except OutOfSteps as fault:
            # The budget runs out wherever it happens to; the innermost loop that used most of it
            # is the one to show.
            if not fault.by_loop and at_start - run.steps > limits.STEPS // 2:
                raise OutOfSteps(span, by_loop=True, may_not_end=may_not_end(node)) from None
            raise
        return None

    return loop
