"""Inferred ranges against brute force."""

from itertools import product

import pytest

from rulewright.ir import ranges
from rulewright.ir.types import Int
from support import diagnostics_of

SIGNS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b,
    "min": min,
    "max": max,
}
BOUNDS = [(-3, -1), (-2, 2), (0, 0), (1, 6), (-1500, 7), (None, -2), (0, None), (3, None)]


def samples(low, high):
    far = [-(10**6), -1500, -1499, *range(-8, 9), 10**6]
    return [n for n in far if (low is None or low <= n) and (high is None or n <= high)]


@pytest.mark.parametrize("sign", SIGNS)
def test_every_result_is_inside_the_inferred_range(sign):
    for left, right in product(BOUNDS, BOUNDS):
        inferred = ranges.combine(sign, Int(*left), Int(*right))
        for a, b in product(samples(*left), samples(*right)):
            if sign != "/" or b:
                assert SIGNS[sign](a, b) in inferred, (left, right, a, b)


def rolls(count, sides):
    return list(product(range(1, sides + 1), repeat=count))


SUBJECTS = {
    "3d4": {sum(roll) for roll in rolls(3, 4)},
    "d6 * 10 + d6": {a * 10 + b for a, b in rolls(2, 6)},
    "d6 - d6": {a - b for a, b in rolls(2, 6)},
    "-d4 * d4": {-a * b for a, b in rolls(2, 4)},
    "(d6 - 4) / 2": {(a - 4) // 2 for (a,) in rolls(1, 6)},
    "abs(d6 - 5)": {abs(a - 5) for (a,) in rolls(1, 6)},
    "min(d6, 3)": {1, 2, 3},
    "keep_highest(3d4, 2)": {sum(sorted(roll)[1:]) for roll in rolls(3, 4)},
    "count(3d6, 5..6)": {0, 1, 2, 3},
    "highest((d2 - 1)d4)": {0, 1, 2, 3, 4},
    "(d2)d4": {sum(roll) for count in (1, 2) for roll in rolls(count, 4)},
    "roll(2, [-1, 0, 1])": {-2, -1, 0, 1, 2},
    'if ask "Well?" then d2 else 9': {1, 2, 9},
    'pick one of [2, 5] "Which?"': {2, 5},
}


def codes(subject, values):
    cases = "".join(f"case {value}\n" for value in values)
    return [found.code for found in diagnostics_of(f"move act\nmatch {subject}\n{cases}end\nend")]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_match_needs_exactly_the_values_that_can_come_up(subject):
    values = SUBJECTS[subject]
    assert codes(subject, values) == []
    assert codes(subject, {*values, max(values) + 1}) == ["unreachable-case"]
    for left_out in values:
        assert codes(subject, values - {left_out}) == ["band-gap"], left_out
