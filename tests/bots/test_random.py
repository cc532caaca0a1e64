"""`random` picks evenly among legal moves, and then evenly among legal answers."""

import json
from fractions import Fraction

import pytest

import rulewright
from bots.tables import assert_even, assert_shares, endings, first_answers, first_move, for_two
from support import EXAMPLES, ROOT

FIGURES = json.loads((ROOT / "tests" / "bots" / "spiel_figures.json").read_text("utf-8"))


def test_a_move_with_many_answers_is_no_likelier_and_a_refused_one_is_never_made():
    rules = for_two(
        """move narrow by active; finish(); end
        move wide(n: 1..50) by active; finish(); end
        move picky(n: 1..4) by active; require n == 3 else "No."; finish(); end
        move closed by active; require turn > 1 else "Later."; finish(); end
        move hopeless(n: 1..3) by active; require n > turn + 5 else "No."; finish(); end
        move tidy; finish(); end"""
    )
    assert_even(endings(rules, "random", first_move, 450), "narrow", "wide", "picky")


@pytest.mark.parametrize(
    ("body", "answers"),
    [
        ('let x = ask number 2..5 "?"', [2, 3, 4, 5]),
        ('let x = ask number 1..6 "?"; require x % 2 == 0 else "No."', [2, 4, 6]),
        ('let x = ask "?"', [True, False]),
        ('let x = pick one of [1, 1, 1, 2] "?"', ["1", "2"]),
        ('let x = pick 2 of [1, 2, 3] "?"', ["1+2", "1+3", "2+3"]),
        ("choose 1; option a; option b if turn > 1; option c; end", ["a", "c"]),
        ("choose 0..2; option a; option b; end", ["", "a", "b", "a+b"]),
    ],
)
def test_answers_are_even(body, answers):
    rules = for_two(f"move go by active; {body}; finish(); end")
    assert_even(endings(rules, "random", first_answers, 600), *[(it,) for it in answers])


def test_an_answer_is_even_among_those_that_lead_on():
    rules = for_two('move go(a: 1..3, b: 1..3) by active; require b > a else "No."; finish(); end')
    found = endings(rules, "random", first_answers, 800)
    assert_shares(found, {(1, 2): 1 / 4, (1, 3): 1 / 4, (2, 3): 1 / 2})


def test_a_move_that_is_refused_after_a_die_gets_no_second_roll():
    rules = for_two(
        """move lucky(n: 1..9) by active; require d4 == 1 else "No."; finish(); end
        move safe by active; finish(); end"""
    )
    assert_shares(endings(rules, "random", first_move, 800), {"lucky": 1 / 8, "safe": 7 / 8})


def test_a_refused_try_leaves_no_change_behind():
    rules = for_two(
        """state tries: int = 0; state last: optional Player = none
        move go(n: 1..9) by active
        require last == none else "Stale."; tries += 1; last = active
        require n == 9 else "No."; finish(); end"""
    )
    assert endings(rules, "random", lambda match: match.cells["tries"], 20) == {1: 20}


@pytest.mark.parametrize("name", FIGURES)
def test_whole_games_go_as_in_openspiel(name):
    def figures(match):
        winner = match.winners[0] if match.winners else "draw"
        field = {"kuhn": "chips", "goofspiel": "points"}.get(name)
        returns = match.cells[f"player_1.{field}"] if field else 2 * (winner == "player_1") - 1
        return ("winner", winner), ("returns", returns), ("turns", match.cells["turn"])

    games = endings(rulewright.load(EXAMPLES / f"{name}.rules"), "random", figures, 3000)
    for figure, exact in FIGURES[name].items():
        found = type(games)(str(dict(game)[figure]) for game in games.elements())
        assert_shares(found, {value: Fraction(share) for value, share in exact.items()})
