"""Bots at a table for two, and what they choose there."""

from collections import Counter
from math import sqrt
from random import Random

from rulewright.bots.match import Match
from rulewright.bots.specs import read_bot
from runtime.playing import lines
from support import rules_of

TWO = "entity Player; end; players 2 of Player; "


def for_two(text):
    return rules_of(lines(TWO + text))


def endings(rules, bot, read, games=1):
    """How often `read` gives each value for the end of a game in which `bot` has every seat."""
    made, cells = read_bot(rules.engine, bot).make(rules.engine), rules.cells()
    match = Match(rules.engine, {"player_1": made, "player_2": made}, Random(1))
    found = Counter()
    for _ in range(games):
        assert match.play(cells) == "over", match.fault
        found[read(match)] += 1
    return found


def first_move(match):
    return match.log[1].routine.name


def first_answers(match):
    return tuple("+".join(it) if type(it) is tuple else it for it in match.log[1].answers)


def is_near(count, total, chance):
    """Within four standard deviations."""
    return abs(count - total * chance) <= 4 * sqrt(total * chance * (1 - chance))


def assert_shares(found, chances):
    assert set(found) == set(chances)
    assert all(is_near(found[it], found.total(), chances[it]) for it in chances), found


def assert_even(found, *values):
    assert_shares(found, dict.fromkeys(values, 1 / len(values)))
