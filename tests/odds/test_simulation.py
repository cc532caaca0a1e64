from fractions import Fraction

import pytest

import rulewright
from odds import programs
from support import EXAMPLES, rules_of


def within_chance(count, trials, share):
    """Five deviations, which chance exceeds less than once in a million."""
    return abs(count - trials * share) <= 5 * (trials * share * (1 - share)) ** 0.5 + 3


def test_the_counts_follow_the_dice():
    rules = rulewright.load(EXAMPLES / "first-move.rules")
    found = rules.simulate("push_your_luck", {"bonus": 1}, trials=20_000, seed=5, of="noise")
    assert sum(found.outcomes.values()) == found.done == 20_000
    assert within_chance(found.outcomes["weak"], 20_000, Fraction(16, 36))
    assert within_chance(found.values[2], 20_000, Fraction(8, 36))


@pytest.mark.parametrize("seed", range(100, 112))
def test_it_agrees_with_the_exact_odds_of_random_programs(seed):
    text, modules, observed = programs.program(seed)
    rules = rules_of(text, programs.START, modules)
    odds, found = (
        rules.odds("main", of=observed),
        rules.simulate("main", trials=600, seed=1, of=observed),
    )
    assert odds.exact and set(found.values) <= set(odds.values)
    assert within_chance(found.refused, 600, odds.refused)
    assert within_chance(found.failed, 600, odds.failed)
    assert all(within_chance(found.values.get(v, 0), 600, p) for v, p in odds.values.items())


def test_a_choice_with_too_many_answers_to_list_is_even():
    rules = rules_of('rule go() -> int\nreturn count(pick any of 1..80 "Which?", 80)\nend')
    assert within_chance(rules.simulate("go", trials=400, seed=1).values[1], 400, Fraction(1, 2))


def test_the_interval_is_wilsons():
    found = rules_of("rule go() -> int\nreturn 1\nend").simulate("go", trials=100)
    assert found.interval(50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert found.interval(0) == pytest.approx((0, 0.0370), abs=1e-4)
