"""What is still possible once a condition has held, or has failed.

A fact gives the values left to a term, which is an expression that is the same each time it is
read. Two terms that are compared make one term of their own: -1, 0 or 1, as the first is less, the
same or more. Values are sorted intervals; whatever is no number stands for one. A fact may be
forgotten at any time, so only what cannot happen is ever called impossible.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

from rulewright.checker.call_graph import acts
from rulewright.ir import typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.program import Program
from rulewright.ir.ranges import Bound, bounds, combine
from rulewright.ir.value import Value
from rulewright.syntax import ast

Values = tuple[tuple[Bound, Bound], ...]
Facts = dict[str, Values]
Sides = tuple[Facts | None, Facts | None]  # if it holds, and if it fails. None is impossible

_FAR = 10**30  # past every number
_ANY: Values = ((-_FAR, _FAR),)
_NONE = -_FAR - 2
_MOST_KEPT = 64  # facts, and intervals in one
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Possible:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._numbers: dict[Value, int] = {False: 0, True: 1}
        self._members: dict[str, dict[Value, int]] = {}

    def sides(self, test: typed.Expr, facts: Facts | None) -> Sides:
        if facts is None:
            return None, None
        match test:
            case typed.Not():
                return self.sides(test.operand, facts)[::-1]
            case typed.Logic():
                goes_on = 0 if test.operator == "and" else 1
                stopped: Facts | None = None
                for operand in test.operands:
                    sides = self.sides(operand, facts)
                    facts, stopped = sides[goes_on], either(stopped, sides[1 - goes_on])
                return (stopped, facts) if goes_on else (facts, stopped)
            case typed.Compare():
                return self._compare(test, facts)
            case typed.Const():  # `if false` and `while true` are meant
                return facts, facts
        return self.among(test, ((1, 1),), facts)

    def among(self, value: typed.Expr, wanted: Values, facts: Facts | None) -> Sides:
        if facts is None:
            return None, None
        if not is_steady(value):
            return _split(None, self._values(value.type), wanted, {})
        return _split(_term(value), self._values(value.type), wanted, facts)

    def taken_by(self, case: typed.Case, type: types.Type) -> Values:
        points = (self._number(value, type) for value in case.values)
        bands = (bounds(types.Int(*band)) for band in case.bands)
        return _merged([*((it, it) for it in points), *((max(a, -_FAR), b) for a, b in bands)])

    def _compare(self, test: typed.Compare, facts: Facts) -> Sides:
        left, sign, right = test.left, test.operator, test.right
        facts = facts if is_steady(test) else {}
        if sign in ("in", "not in"):
            if (listed := self._listed(right, left.type)) is None:
                return self.among(test, ((1, 1),), facts)
            sides = self.among(left, listed, facts)
            return sides if sign == "in" else sides[::-1]
        if value_of(self.program, right) is ...:
            left, sign, right = right, _TURNED.get(sign, sign), left
        known = value_of(self.program, right)
        if known is not ... and not isinstance(known, tuple):
            return self.among(left, _passing(sign, self._number(known, left.type)), facts)
        if not is_steady(test):
            return _split(None, _orders(left, right), _passing(sign, 0), facts)
        if _term(left) > _term(right):
            left, sign, right = right, _TURNED.get(sign, sign), left
        orders = ((0, 0),) if _term(left) == _term(right) else _orders(left, right)
        return _split(f"{_term(left)}\n{_term(right)}", orders, _passing(sign, 0), facts)

    def _listed(self, items: typed.Expr, type: types.Type) -> Values | None:
        if isinstance(items, typed.Range):
            low, high = (value_of(self.program, end) for end in (items.low, items.high))
            if isinstance(low, int) and isinstance(high, int):
                return ((low, high),) if low <= high else ()
        known = value_of(self.program, items)
        if not isinstance(known, tuple) or types.is_list(type):
            return None
        return _merged((it, it) for it in (self._number(item, type) for item in known))

    def _number(self, value: Value, type: types.Type) -> int:
        if value is None:
            return _NONE
        if isinstance(value, int):
            return int(value)
        if isinstance(enum := types.present(type), types.Enum):
            if enum.name not in self._members:
                members = self.program.enums[enum.name].members
                self._members[enum.name] = {id: at for at, id in enumerate(members)}
            return self._members[enum.name][value]
        return self._numbers.setdefault(value, len(self._numbers))

    def _values(self, type: types.Type) -> Values:
        match type:
            case types.Optional():
                return ((_NONE, _NONE), *self._values(type.inner))
            case types.Int(only=frozenset(only)):
                return _merged((it, it) for it in only)
            case types.Int():
                low, high = bounds(type)
                return ((max(low, -_FAR), min(high, _FAR)),)
            case types.Enum() if members := self.program.enums[type.name].members:
                return ((0, len(members) - 1),)
            case types.BOOL:
                return ((0, 1),)
        return _ANY


def is_steady(value: typed.Expr) -> bool:
    """Whether it neither rolls nor asks, nor may change what another term is."""
    return not any(isinstance(node, typed.Call) or acts(node) for node in ast.walk(value))


def _term(value: typed.Expr) -> str:
    """Within one chain of conditions, the same words mean the same."""
    return value.span.text


def _orders(left: typed.Expr, right: typed.Expr) -> Values:
    if not (isinstance(left.type, types.Int) and isinstance(right.type, types.Int)):
        return ((-1, 1),)
    gap = combine("-", left.type, right.type)
    low, high = bounds(gap)
    signs = ((-1, low < 0), (0, 0 in gap), (1, high > 0))
    return _merged((sign, sign) for sign, may_be in signs if may_be)


def _passing(sign: str, number: int) -> Values:
    below, above = (-inf, number - 1), (number + 1, inf)
    passing: dict[str, Values] = {
        "==": ((number, number),),
        "!=": (below, above),
        "<": (below,),
        "<=": ((-inf, number),),
        ">": (above,),
        ">=": ((number, inf),),
    }
    return passing[sign]


def _split(term: str | None, every: Values, wanted: Values, facts: Facts) -> Sides:
    known = _both(facts[term], every) if term in facts else every

    def knowing(left: Values) -> Facts | None:
        is_kept = len(left) <= _MOST_KEPT and (term in facts or len(facts) < _MOST_KEPT)
        return None if not left else facts | {term: left} if term and is_kept else facts

    return knowing(_both(known, wanted)), knowing(_both(known, _others(wanted)))


def either(first: Facts | None, second: Facts | None) -> Facts | None:
    if first is None or second is None:
        return second if first is None else first
    joined = {term: _merged(first[term] + second[term]) for term in first.keys() & second.keys()}
    return {term: values for term, values in joined.items() if len(values) <= _MOST_KEPT}


def _merged(intervals: Iterable[tuple[Bound, Bound]]) -> Values:
    found: list[tuple[Bound, Bound]] = []
    for low, high in sorted(intervals):
        if found and low <= found[-1][1] + 1:
            found[-1] = found[-1][0], max(high, found[-1][1])
        else:
            found.append((low, high))
    return tuple(found)


def _others(values: Values) -> Values:
    lows, highs = [-inf, *(b + 1 for _, b in values)], [*(a - 1 for a, _ in values), inf]
    return tuple(
        (a, b) for a, b in zip(lows, highs, strict=True) if a < inf and b > -inf and a <= b
    )


def _both(these: Values, those: Values) -> Values:
    found, here, there = [], 0, 0
    while here < len(these) and there < len(those):
        (a, b), (c, d) = these[here], those[there]
        if max(a, c) <= min(b, d):
            found.append((max(a, c), min(b, d)))
        here, there = (here + 1, there) if b < d else (here, there + 1)
    return tuple(found)
