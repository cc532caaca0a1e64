"""The odds against three others: icepool, figures worked out by hand, and brute force."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from benchmarks.odds_cases import CASES

import rulewright
from odds import programs
from odds.enumeration import enumerated, in_the_same_shape
from support import EXAMPLES, rules_of


def probabilities(die):
    return {value: die.probability(value) for value in die if die.quantity(value)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_as_icepool_has_it(case):
    odds = rulewright.load(case.file).odds(case.name, case.arguments)
    ours, theirs = odds.values or odds.outcomes, probabilities(case.peer())
    assert odds.exact and odds.done + odds.unresolved == 1
    if case.has_no_end:
        assert sum(abs(ours.get(it, 0) - theirs.get(it, 0)) for it in ours | theirs) < 2e-9
    else:
        assert ours == theirs


def test_an_exploding_die_as_icepool_has_it():
    odds = rulewright.load(EXAMPLES / "dice.rules").odds("open_ended")
    theirs = probabilities(icepool.d6.explode(depth=30))
    assert odds.exact and odds.values == {value: theirs[value] for value in odds.values}
    assert odds.unresolved == 1 - odds.done == Fraction(1, 6**12)  # the first power under 1e-9


@pytest.mark.parametrize(
    ("pack", "modules", "name", "arguments", "outcomes"),
    [
        (
            "city-of-mist",
            [],
            "power_roll",
            {"power": 2, "dynamite": False},
            {"miss": "1/6", "weak": "5/12", "strong": "5/12"},
        ),
        (
            "precious-junk",
            [],
            "count_check",
            {"dice": 3, "tn": 1, "mc": 1},
            {"fumble": "125/216", "success": "25/72", "critical": "2/27"},
        ),
        (
            "ruined-city",
            ["sewers", "sewer_bandits"],
            "bandit_ambush",
            {"threat": 3},
            {"ambush": "657/1000", "clear": "343/1000"},
        ),
    ],
)
def test_the_games_own_figures(pack, modules, name, arguments, outcomes):
    odds = rulewright.load(pack, modules=modules).odds(name, arguments)
    assert odds.outcomes == {outcome: Fraction(share) for outcome, share in outcomes.items()}


@pytest.mark.parametrize("write", [programs.program, programs.program_with_abilities])
@pytest.mark.parametrize("first", range(0, 80, 20))
def test_random_programs_as_brute_force_has_them(first, write):
    compared = 0
    for seed in range(first, first + 20):
        text, modules, observed = write(seed)
        try:
            rules = rules_of(text, programs.START, modules)
        except rulewright.PackError as fault:
            assert "divide-by-zero" in [found.code for found in fault.diagnostics]
            continue
        if expected := enumerated(rules, "main", observed, most=500):
            odds = rules.odds("main", of=observed)
            assert odds.exact and in_the_same_shape(odds) == expected, seed
            compared += 1
    assert compared >= 8


READINGS = {
    "sum(pool)": sum,
    "highest(pool)": max,
    "lowest(pool)": min,
    "count(pool, 2)": lambda pool: pool.count(2),
    "count(pool, 3..9)": lambda pool: sum(face >= 3 for face in pool),
    "sum(keep_highest(pool, 2))": lambda pool: sum(sorted(pool)[-2:]),
    "sum(keep_lowest(pool, 3))": lambda pool: sum(sorted(pool)[:3]),
    "lowest(keep_highest(pool, 3))": lambda pool: sorted(pool)[-3],
    "size(distinct(pool))": lambda pool: len(set(pool)),
}


@pytest.mark.parametrize("seed", range(40))
def test_several_readings_of_one_pool(seed):
    chooser = random.Random(seed)
    faces = [chooser.randint(-2, 6) for _ in range(chooser.randint(2, 6))]
    read = chooser.sample(sorted(READINGS), chooser.randint(1, 3))
    text = (
        f"rule all() -> list of int\nlet pool = roll(4, {faces})\nreturn [{', '.join(read)}]\nend"
    )
    pools = itertools.product(faces, repeat=4)
    counts = Counter(tuple(READINGS[reading](pool) for reading in read) for pool in pools)
    expected = {values: Fraction(count, len(faces) ** 4) for values, count in counts.items()}
    assert rules_of(text).odds("all").values == expected
