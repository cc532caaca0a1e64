"""How well `search` plays, and that it can be seated anywhere."""

import json
from fractions import Fraction
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random

import pytest

from rulewright import InputError, load
from rulewright.bots.match import Match
from rulewright.bots.specs import read_bot
from support import EXAMPLES, game_of, rules_of

AT_RANDOM = json.loads(Path(__file__).with_name("spiel_figures.json").read_text("utf-8"))
PLAYERS = "entity Player\nend\nplayers 2 of Player\n"


@cache
def example(name):
    return load(EXAMPLES / name)


def match_of(rules, seat, iterations, seed=1):
    bot = read_bot(rules.engine, f"search iterations={iterations}").make(rules.engine)
    return Match(rules.engine, {seat: bot}, Random(seed))


@pytest.mark.parametrize("seat", ["player_1", "player_2"])
@pytest.mark.parametrize(("name", "games"), [("kuhn", 200), ("nim", 20), ("goofspiel", 30)])
def test_it_beats_random_from_either_seat(name, games, seat):
    rules = example(f"{name}.rules")
    match, cells, winners = match_of(rules, seat, 12), rules.cells(None, None), []
    for _ in range(games):
        assert match.play(cells) == "over"
        winners += match.winners
    usual = Fraction(AT_RANDOM[name]["winner"][seat])
    assert winners.count(seat) > games * usual + 2 * sqrt(games * usual * (1 - usual))
    assert winners.count(seat) > len(winners) / 2


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_one_winning_move_of_nim(seed):
    """From 2 and 4, only 2 and 2 has a nim-sum of 0."""
    state = {"started": True, "active": "player_1", "stones": {"middle": 2, "right": 4}}
    game = example("nim.rules").new_game(seed, state)
    game.run("take", answers=["right"])
    game.run_bot("search")
    assert game.state["stones.right"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_it_holds_in_pig_when_that_wins(seed):
    game = example("pig.rules").new_game(seed, {"player_1.score": 90, "player_2.score": 95})
    game.run("roll_die", dice=[5])
    game.run("roll_die", dice=[5])
    game.run_bot("search iterations=10")
    assert game.winners == ["player_1"]


@pytest.mark.parametrize("seed", range(3))
def test_it_wins_a_game_with_no_players(seed):
    rules = """
        state steps: 0..3 = 0
        move walk (way "Which way?": 1..3)
          steps += 1
          if way != steps
            finish(false)
          elif steps == 3
            finish(true)
          end
        end
    """
    game = game_of(rules, seed=seed)
    while not game.over:
        game.run_bot("search iterations=80")
    assert game.won


@pytest.mark.parametrize("name", ["bazaar", "court"])
def test_a_seed_gives_the_same_whole_game(name):
    def played():
        game = example(name).new_game(3)
        while not game.over:
            assert game.run_bot("search iterations=2").status in ("done", "waiting")
        return game.state

    assert played() == played()


def test_it_answers_in_a_saved_game_that_is_opened_at_a_question(tmp_path):
    """Whoever takes the ruby wins, since only the copper is left."""
    rules, path = example("goofspiel.rules"), tmp_path / "game.db"
    state = {
        "started": True,
        "active": "player_1",
        "offer": ["ruby"],
        "prizes.removed": ["silver", "gold"],
        "player_1.bids": [2, 3],
        "player_2.bids": [1, 4],
    }
    with rules.open_game(path, 1, state) as game:
        game.run("auction", answers=[3])
    with rules.open_game(path) as game:
        assert game.to_act == "player_2"
        assert game.run_bot("search iterations=10").status == "done"
    with rules.open_game(path) as game:
        assert (game.state["player_2.bids"], game.state["player_2.points"]) == ([1], 4)


def test_it_chooses_among_very_many_answers():
    rules = """
move name (number "Which?": 1..1000000) by active
  finish(if number > 500000 then active else (players - active)[1])
end
"""
    for seed in range(3):
        game = game_of(PLAYERS + rules, seed=seed)
        game.run("name")
        game.run_bot("search iterations=60")
        assert game.winners == ["player_1"]


def test_a_playout_that_fails_or_never_ends_does_not_stop_it():
    rules = """
state stalled: bool = false
state zero: int = 0
move stall by active
  stalled = true
end
move crash by active
  zero = 1 / zero
end
move win by active
  require not stalled else "Too late."
  finish(active)
end
"""
    game = rules_of(PLAYERS + rules).new_game(1)
    game.run_bot("search iterations=12")
    assert game.winners == ["player_1"]


def test_it_plays_at_random_in_a_game_that_cannot_end():
    game = game_of("state sides: list of 1..3 = []\nmove walk (way: 1..3)\n  sides += way\nend\n")
    while len(game.state["sides"]) < 20:
        game.run_bot("search iterations=100000")
    assert set(game.state["sides"]) == {1, 2, 3}


@pytest.mark.parametrize("effort", ["0", "many", "1000000"])
def test_a_wrong_effort_is_refused(effort):
    with pytest.raises(InputError, match="iterations"):
        example("nim.rules").new_game(1).run_bot(f"search iterations={effort}")
