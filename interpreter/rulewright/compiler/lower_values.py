"""Operations on numbers and lists in the core, each with no more checks than its types need."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright import limits
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.ir.core import RISK, Const, Expr, Work, apply, infix, inline
from rulewright.ir.types import is_list
from rulewright.ir.value import Value
from rulewright.runtime import lists
from rulewright.runtime.places import clamper
from rulewright.runtime.transaction import Failed, Run, bounded, too_large
from rulewright.source import Span

Interval = tuple[int, int]
Ranged = tuple[Expr, Interval]  # a value, and where its numbers are known to lie

_MOST = limits.NUMBER
_SMALL = 10**9  # no move has the steps to overflow a number by adding so little at a time
_SHORT = 100  # items. Work on a list that is never longer is paid for with its block


def interval(type: types.Type) -> Interval:
    numbers = types.element(type)
    low, high = (numbers.low, numbers.high) if isinstance(numbers, types.Int) else (None, None)
    return -_MOST if low is None else low, _MOST if high is None else high


def arithmetic(sign: str, left: Ranged, right: Ranged, span: Span, term: Span) -> Ranged:
    """One step of the sum at `span`, and the numbers that it can give."""
    (first, (a, b)), (second, (c, d)) = left, right
    if sign == "/":
        return infix(first, "//", divisor(right, term)), (-max(-a, b), max(-a, b))
    if sign == "%":
        return infix(first, "%", divisor(right, term)), (min(c + 1, 0), max(d - 1, 0))
    ends = {"+": (a + c, b + d), "-": (a - d, b - c), "*": (a * c, a * d, b * c, b * d)}[sign]
    value, low, high = infix(first, sign, second), min(ends), max(ends)
    if low < -_MOST or high > _MOST:
        # Python compares small numbers quicker, so `bounded` sees to all the others.
        test = "{least} <= " * (low < -_MOST) + "({t} := {0})" + f" <= {_SMALL}" * (high > _MOST)
        is_slight = sign != "*" and min(max(-a, b), max(-c, d)) <= _SMALL
        code, risk = f"({{t}} if {test} else {{f}}({{t}}, {{s}}))", 0 if is_slight else RISK
        value = inline("bounded", code, value, effects=risk, least=-_SMALL, f=bounded, s=span)
    return value, (max(low, -_MOST), min(high, _MOST))


def divisor(ranged: Ranged, span: Span) -> Expr:
    value, (low, high) = ranged
    if low <= 0 <= high:
        return inline("divisor", "({0} or {f}({s}))", value, effects=RISK, f=_by_zero, s=span)
    return value


def stepped(members: tuple[str, ...], value: str, steps: int) -> str:
    """Steps along an enum stop at its ends."""
    return members[min(max(members.index(value) + steps, 0), len(members) - 1)]


def _by_zero(span: Span) -> int:
    repair = tr("test for 0 first, or divide by `max(…, 1)`")
    raise Failed("divide-by-zero", span, tr("this divides by zero"), repair)


def clamped(ranged: Ranged, type: types.Type, span: Span) -> Expr:
    """A value within the range of `type`."""
    (value, given), (low, high) = ranged, interval(type)
    if low <= given[0] and given[1] <= high:
        return value
    if not isinstance(type, types.Int):
        clamp = Const(clamper(type)), Const(span)
        return apply("clamp", _clamped, value, *clamp, effects=RISK if is_list(type) else 0)
    if low > given[0]:
        value = inline("at least", "({t} if ({t} := {0}) > {n} else {n})", value, n=low)
    if high < given[1]:
        value = inline("at most", "({t} if ({t} := {0}) < {n} else {n})", value, n=high)
    return value


def _clamped(run: Run, value: Value, clamp: Work, span: Span) -> object:
    run.spend(2 * lists.bulk(value) if isinstance(value, tuple) else 0, span)
    return clamp(value)


def band(subject: Expr, low: int | None, high: int | None) -> Expr:
    code = "{low} <= " * (low is not None) + "{0}" + " <= {high}" * (high is not None)
    return inline("band", f"({code})", subject, low=low, high=high)


def is_nested(type: types.Type) -> bool:
    listed = types.present(type)
    return isinstance(listed, types.List) and is_list(listed.item)


def is_short(type: types.Type) -> bool:
    """Whether a list is flat and never long, and no sum of its items can be too large."""
    if not isinstance(type, types.List) or is_list(type.item):
        return False
    low, high = interval(type) if isinstance(type.item, types.Int) else (0, 0)
    return max(-low, high) <= _SMALL and type.size.high is not None and type.size.high <= _SHORT


def sized(items: Expr, span: Span) -> Expr:
    written = items.value if isinstance(items, Const) else None
    if isinstance(written, tuple) and (size := lists.bulk(written)) <= limits.LIST_LENGTH:
        return apply("same", lists.paid_for, items, Const(size), Const(span), effects=RISK)
    return apply("same", lists.sized, items, Const(span), effects=RISK)


def searched(items: Expr, type: types.Type, span: Span) -> Expr:
    if isinstance(items, Const) or is_short(type):
        return items
    if is_nested(type) or isinstance(type, types.Optional):
        return apply("same", lists.searched, items, Const(span), effects=RISK)
    code = "({t} if len({t} := {0}) < 32 else {f}(run, {t}, {s}))"
    return inline("same", code, items, effects=RISK, f=lists.searched, s=span)


def die_faces(run: Run, count: int, faces: Sequence[int], span: Span) -> Sequence[int]:
    """Checks and pays for a pool whose size or faces only play can tell."""
    if count > limits.DICE:
        raise too_large(span, tr("a pool of dice"), limits.DICE)
    if len(faces) > limits.SIDES:
        raise too_large(span, tr("a die"), limits.SIDES)
    if not faces:
        raise Failed("bad-dice", span, tr("there is no such die"), tr("give it at least one face"))
    run.spend(3 * count, span)
    return faces
