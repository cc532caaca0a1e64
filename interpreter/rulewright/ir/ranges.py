"""Which numbers an expression can give, so that a `match` can be checked for gaps.

Small ranges are followed value by value, which keeps the holes in `d6 * 10 + d6`. Larger ones
keep only their bounds. Operands are taken as independent.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from math import inf

from rulewright import limits
from rulewright.ir.types import INT, Int, List, among, exactly, union, values_of
from rulewright.syntax.ast import Band
from rulewright.syntax.dice import Suffix

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
}
_MOST_PAIRS = 2500

Bound = int | float


def bounds(numbers: Int | Band) -> tuple[Bound, Bound]:
    low, high = numbers.low, numbers.high
    return -inf if low is None else low, inf if high is None else high


def _between(low: Bound, high: Bound) -> Int:
    def finite(bound: Bound) -> int | None:
        return None if abs(bound) > limits.NUMBER else int(bound)

    return Int(finite(low), finite(high))


def combine(sign: str, left: Int, right: Int) -> Int:
    dense = sign not in "*/%" and left.only is None and right.only is None
    if not dense and (these := values_of(left)) and (those := values_of(right)):
        those = those - {0} if sign in "/%" else those
        if 0 < len(these) * len(those) <= _MOST_PAIRS:
            results = frozenset(OPERATIONS[sign](a, b) for a in these for b in those)
            return among(results) if max(map(abs, results)) <= limits.NUMBER else INT
    (a, b), (c, d) = bounds(left), bounds(right)
    match sign:
        case "+":
            return _between(a + c, b + d)
        case "-":
            return _between(a - d, b - c)
        case "min":
            return _between(min(a, c), min(b, d))
        case "max":
            return _between(max(a, c), max(b, d))
        case "%":
            return _between(min(c + 1, 0), max(d - 1, 0))
        case "*":
            corners = [x * y if x and y else 0 for x in (a, b) for y in (c, d)]
        case _:
            if c <= 0 <= d:
                return INT
            corners = [_divided(x, y) for x in (a, b) for y in (c, d)]
    return _between(min(corners), max(corners))


def _divided(top: Bound, bottom: Bound) -> Bound:
    if abs(top) == inf:
        return top if bottom > 0 else -top
    return top // bottom


def negated(numbers: Int) -> Int:
    return combine("-", exactly(0), numbers)


def absolute(numbers: Int) -> Int:
    if values := values_of(numbers):
        return among(frozenset(map(abs, values)))
    low, high = bounds(numbers)
    return _between(max(low, -high, 0), max(-low, high))


def items_of(items: List) -> Int:
    return items.item if isinstance(items.item, Int) else INT


def total(items: List) -> Int:
    """The sum of a list of numbers."""
    item, size = items_of(items), items.size
    sizes = values_of(size)
    if sizes and max(sizes) <= 50 and values_of(item):
        sums = [exactly(0)]
        while len(sums) <= max(sizes):
            sums.append(combine("+", sums[-1], item))
        result = sums[min(sizes)]
        for count in sizes:
            result = union(result, sums[count])
        return result
    (a, b), (c, d) = bounds(item), bounds(size)
    corners = [x * y if x and y else 0 for x in (a, b) for y in (c, d)]
    return _between(min(corners), max(corners))


def extreme(items: List) -> Int:
    """The highest or lowest of a list, which is 0 for an empty one."""
    return union(items_of(items), exactly(0)) if 0 in items.size else items_of(items)


def sized(count: Int) -> Int:
    """How many dice `(count)d6` rolls."""
    return combine("max", count, exactly(0))


def thrown(pool: List, faces: Int, suffix: Suffix) -> List | Int:
    """A pool of dice with these faces, after a suffix."""
    item, size, number = items_of(pool), pool.size, exactly(suffix.number or 0)
    match suffix.kind:
        case "kh" | "kl":
            size = combine("min", size, number)
        case "dh" | "dl":
            size = sized(combine("-", size, number))
        case "!":
            item, size = union(item, faces), Int(size.low, None)
        case "!!":
            item = Int(item.low if faces.low == 1 or suffix.number is None else None, None)
        case "ro":
            item = union(item, faces)
        case "rr":
            item = union(item, faces)
            left = [n for n in values_of(item) or () if not suffix.takes(n, 0)]
            item = among(frozenset(left)) if left else item
        case "mi" | "ma":
            item = combine("max" if suffix.kind == "mi" else "min", item, number)
        case "cs":
            return Int(0, size.high)
    return List(item, True, size, pool.faces)
