"""Seats, turns, the start of a game and its end."""

from fractions import Fraction

import pytest

from rulewright import InputError, PackError
from runtime.playing import fault, game, lines, said, told
from support import rules_of

SEATS = """
entity Player "Player"
  name: text
  score: int = 0
end
players 2..4 of Player
move pass by active
  next_turn()
end
move oust(who: Player)
  eliminate(who)
end
move hand_to(who: Player)
  next_turn(who)
end
"""


def seated(more="", start=None, players=None, **options):
    return rules_of(lines(SEATS + more), start).new_game(1, players=players, **options)


def whose(table):
    return table.state["active"], table.state["turn"]


def test_missing_seats_are_made_from_the_defaults():
    table = seated(start="Player: {ann: {name: Ann}}", players=3)
    names = [table.state[f"{id}.name"] for id in ("ann", "player_2", "player_3")]
    assert (names, whose(table)) == (["Ann", "Player 2", "Player 3"], ("ann", 1))


def test_a_state_brings_its_own_players_or_speaks_of_the_usual_ones():
    own = seated(state={"Player": {id: {"name": id} for id in "abc"}})
    assert (whose(own), "player_1.name" in own.state, "c.name" in own.state) == (
        ("a", 1),
        False,
        True,
    )
    usual = seated(state={"player_2.score": 5, "active": "player_2"})
    assert (whose(usual), usual.state["player_2.score"]) == (("player_2", 1), 5)


@pytest.mark.parametrize("players", [1, 5])
def test_the_number_of_players_has_its_range(players):
    with pytest.raises(InputError, match=r"2\.\.4"):
        seated(players=players)


def test_turns_go_round_and_skip_those_who_are_out():
    table = seated("rule left() -> list of Player; return players; end", players=3)
    table.run("oust", {"who": "player_2"})
    turns = [table.run("pass") and whose(table) for _ in range(2)]
    assert turns == [("player_3", 2), ("player_1", 3)]
    table.run("hand_to", {"who": "player_2"})
    assert (whose(table), table.run("left").value) == (("player_3", 4), ["player_1", "player_3"])


def test_a_turn_with_nobody_left_fails():
    table = seated()
    for id in ("player_1", "player_2"):
        table.run("oust", {"who": id})
    assert fault(table.run("pass")) == "no-player"


@pytest.mark.parametrize(
    ("given", "winners"),
    [("active", ["player_1"]), ("reversed(players)", ["player_1", "player_2"]), ("", [])],
)
def test_a_finished_game_runs_its_move_to_the_end_and_takes_no_other(given, winners):
    table = seated(f'move win by active; finish({given}); next_turn(); finish(); say "last"; end')
    assert said(table.run("win")) == ["last"]
    assert (table.state["winners"], whose(table)) == (winners, ("player_1", 1))
    assert table.run("pass").reason == "the game is over"
    assert table.run("oust", {"who": "player_1"}).status == "done"


def test_a_new_game_runs_its_start_and_then_the_first_turn():
    table = seated(
        "upon game_start; active.score = 1; next_turn(Player[2]); end"
        "; upon turn_start; active.score = active.score * 10 + 5; end"
        "; invariant begun: any(p.score > 0 for p in Player)"
    )
    scores = [table.state[f"player_{n}.score"] for n in (1, 2)]
    assert (scores, whose(table)) == ([1, 5], ("player_2", 1))
    assert told(table.run("pass"), "turn") == ["Turn 2: Player 1"]


def test_an_export_is_not_started_again(tmp_path):
    rules = rules_of(lines(SEATS + "upon game_start; active.score += d6; end"))
    table = rules.new_game(1, players=3)
    table.run("pass")
    (file := tmp_path / "state.yaml").write_text(table.export_state(), "utf-8")
    assert rules.new_game(2, file).state == table.state


def test_the_start_is_part_of_the_odds():
    rules = rules_of(
        lines(
            "state n: int = 0; upon game_start; n = d4; end; rule f() -> bool; return n == 4; end"
        )
    )
    assert rules.odds("f").values == {True: Fraction(1, 4), False: Fraction(3, 4)}
    assert set(rules.simulate("f", trials=50, seed=1).values) == {True, False}


def test_the_first_turn_may_begin_with_a_question_for_its_player():
    table = seated('upon turn_start; active.score += ask number 1..2 "How many?"; end')
    assert table.question.by == "player_1"
    table.answer(2)
    assert table.run("pass").question.by == "player_2"


def test_a_start_that_is_refused_is_the_packs_fault():
    with pytest.raises(PackError, match="No table"):
        seated('upon game_start; refuse "No table"; end')


def test_a_players_move_is_theirs_whatever_its_parameters():
    table = seated('move steal(victim: Player) by active; say "{acting}"; let n = ask "Sure?"; end')
    step = table.run("steal", {"victim": "player_2"})
    assert (step.question.by, told(step, "say")) == ("player_1", ["Player 1"])


def test_a_limit_per_turn():
    table = seated("move peek by active; limit 1 per turn_start; end")
    found = [table.run(move).status for move in ("peek", "peek", "pass", "peek")]
    assert found == ["done", "refused", "done", "done"]


def test_a_game_with_no_players_is_won_or_lost():
    table = game("move try(n: int); finish(n > 1); end")
    assert told(table.run("try", {"n": 1}), "finish") == ["The game is lost"]
    assert (table.state["won"], table.run("try", {"n": 2}).status) == (False, "refused")


def test_a_packs_own_names_win():
    table = seated(
        "state turn: int = 7; role active; rule finish(); turn += 1; end"
        "; move go by active; finish(); next_turn(); end"
    )
    table.run("go")
    assert (table.state["turn"], table.state["game-turn"], table.state["over"]) == (8, 2, False)
