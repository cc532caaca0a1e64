"""Bots in a live game."""

import pytest

import rulewright
from bots.tables import for_two
from rulewright.bots.seating import Seating
from support import EXAMPLES


def test_a_bot_plays_its_own_seat_and_leaves_the_other_to_a_person():
    rules = rulewright.load(EXAMPLES / "pig.rules")
    game, seating = rules.new_game(1), Seating(rules.engine, {"player_2": "hold_at n=2"}, 1)
    assert seating.play(game.session) is None
    game.run("roll_die", dice=[1])
    while seating.play(game.session):
        pass
    assert (game.state["active"], game.state["turn"]) == ("player_1", 3)
    assert game.state["player_2.score"] <= 6


@pytest.mark.parametrize("name", ["kuhn.rules", "nim.rules", "goofspiel.rules", "bazaar"])
def test_bots_finish_a_live_game_without_a_refusal(name):
    rules = rulewright.load(EXAMPLES / name)
    for seed in range(3):
        game = rules.new_game(seed)
        seats = rules.cells()[rules.program.course.seats.entity]
        seating = Seating(rules.engine, dict.fromkeys(seats, "random"), seed)
        while step := seating.play(game.session):
            assert step.status in ("done", "waiting")
        assert game.state["over"] is True


def test_a_bot_with_no_legal_move_says_why():
    rules = for_two('move go by active; require turn > 1 else "Too soon."; finish(); end')
    with pytest.raises(rulewright.InputError, match="Too soon"):
        Seating(rules.engine, {"player_1": "random"}, 1).play(rules.new_game(1).session)
