"""Lists, and the steps that work on them takes.

A list is a tuple. One that is long and is being changed is a Python `list` for a while, so that a
change costs what it changes; it is `frozen` before anything can keep it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright import limits
from rulewright.i18n.phrase import tr
from rulewright.ir.value import Items, Value
from rulewright.runtime.copies import without_cards
from rulewright.runtime.state import without
from rulewright.runtime.transaction import Failed, OutOfSteps, Run, too_large
from rulewright.source import Span


def frozen(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def bulk(items: Sequence[Value]) -> int:
    """How many items a list has, with those of the lists inside it, up to just past the limit."""
    size = len(items)
    if size and (items[0] is None or isinstance(items[0], tuple)):
        for item in items:
            if size > limits.LIST_LENGTH:
                break
            if isinstance(item, tuple):
                size += bulk(item)
    return size


def require_room(size: int, span: Span) -> None:
    if size > limits.LIST_LENGTH:
        raise too_large(span, tr("a list"), limits.LIST_LENGTH)


def sized(run: Run, items: Sequence[Value], span: Span) -> Items:
    """Charge for a list that is being made."""
    require_room(size := bulk(items), span)
    run.spend(size, span)
    return tuple(items)


def paid_for(run: Run, items: Items, size: int, span: Span) -> Items:
    """As `sized`, for a list whose bulk is known before play."""
    run.steps -= size
    if run.steps < 0:
        raise OutOfSteps(span)
    return items


def copied(run: Run, items: Sequence[Value]) -> Items:
    run.steps -= len(items) >> limits.COPIED_PER_STEP
    return tuple(items)


def searched(run: Run, items: Sequence[Value] | None, span: Span) -> Sequence[Value] | None:
    run.spend(bulk(items or ()) >> limits.SEARCHED_PER_STEP, span)
    return items


def gone_through(run: Run, items: Sequence[Value], each: int, span: Span) -> Sequence[Value]:
    run.spend(each * len(items), span)
    return items


def within(number: int | None, numbers: range) -> bool:
    return number is not None and number in numbers


def no_item(items: Sequence[Value], at: int, span: Span) -> Value:
    problem = tr("a list of {size} has no item {position}", size=len(items), position=at)
    repair = tr("lists count from 1; test `size(…)` first, or use `first(…)` or `last(…)`")
    raise Failed("out-of-range", span, problem, repair)


def joined(run: Run, items: Items | None, others: Items, span: Span) -> Items:
    items = (items or ()) + others
    require_room(len(items), span)
    run.spend(len(items) >> limits.COPIED_PER_STEP, span)
    return items


def less(run: Run, items: Sequence[Value], taken: Items, has_copies: bool, span: Span) -> Items:
    """`items` less one of each item of `taken`."""
    if len(taken) == 1 and taken[0] in items:
        at = items.index(taken[0])
        run.spend(bulk(items) >> limits.SEARCHED_PER_STEP, span)
        return (*items[:at], *items[at + 1 :])
    run.spend(bulk(items) + bulk(taken), span)
    return (without_cards if has_copies else without)(items, taken)


def extended(run: Run, items: Sequence[Value] | None, others: Items, span: Span) -> Sequence[Value]:
    """`+=` on a local name, which owns a list that it is editing."""
    run.steps -= bulk(others)
    if not items or len(items) <= limits.LONG_LIST:
        return joined(run, frozen(items), others, span)
    require_room(len(items) + len(others), span)
    edited = _thawed(run, items)
    edited += others
    return edited


def reduced(
    run: Run, items: Sequence[Value] | None, taken: Items, has_copies: bool, span: Span
) -> Sequence[Value]:
    """`-=` on a local name."""
    if items and len(items) > limits.LONG_LIST and len(taken) == 1 and taken[0] in items:
        take_from(run, edited := _thawed(run, items), taken[0], span)
        return edited
    return less(run, items or (), taken, has_copies, span)


def take_from(run: Run, edited: list[Value], item: Value, span: Span) -> None:
    del edited[at := edited.index(item)]
    run.spend(at >> limits.SEARCHED_PER_STEP, span)


def _thawed(run: Run, items: Sequence[Value]) -> list[Value]:
    if isinstance(items, list):
        return items
    run.steps -= len(items) >> limits.COPIED_PER_STEP
    return list(items)
