"""Seats, turns, clones, views and bots, through the Python API."""

import pytest

import rulewright
from game.secret_games import EXAMPLES, SPIES, rules_of
from rulewright import InputError


@pytest.fixture(scope="module")
def pig():
    return rulewright.load(EXAMPLES / "pig.rules")


def texts(events):
    return [event.text for event in events]


def kinds(events):
    return [event.kind for event in events]


def test_a_game_has_the_fewest_seats_unless_more_are_asked_for(pig):
    assert pig.new_game().players == ["player_1", "player_2"]
    game = pig.new_game(players=3)
    assert game.players == ["player_1", "player_2", "player_3"]
    assert (game.active, game.turn, game.over, game.winners) == ("player_1", 1, False, [])


@pytest.mark.parametrize("players", [0, 1, 5, -2, "three", 2.5, True])
def test_a_wrong_number_of_players_is_refused(pig, players):
    with pytest.raises(InputError):
        pig.new_game(players=players)


def test_legal_moves_follow_the_guards_the_turn_and_the_end(pig):
    game = pig.new_game(state={"player_2.score": 96})
    assert game.legal_moves() == game.view("player_1").legal_moves() == ["roll_die"]
    assert game.view("player_2").legal_moves() == game.view().legal_moves() == []
    game.run("roll_die", dice=[1])
    game.run("roll_die", dice=[4])
    assert (game.active, game.turn, game.legal_moves()) == ("player_2", 2, ["roll_die", "hold"])
    game.run("hold")
    assert (game.over, game.winners, game.to_act) == (True, ["player_2"], None)
    assert game.legal_moves() == game.view("player_2").legal_moves() == []
    assert game.run("roll_die").status == "refused"


def test_a_clone_has_the_same_dice_to_come_and_is_played_apart(pig):
    game = pig.new_game(seed=3)
    game.run("roll_die", dice=[5])
    twin, before = game.clone(), game.state
    rolled = [texts(twin.run("roll_die").events) for _ in range(6)]
    assert game.state == before
    assert [texts(game.run("roll_die").events) for _ in range(6)] == rolled
    assert texts(twin.view().events) == texts(game.view().events)


@pytest.mark.parametrize("saved", [False, True])
def test_a_clone_takes_a_waiting_move_with_it(saved):
    rules = rules_of("goofspiel")
    game = rules.open_game(None, 1) if saved else rules.new_game(1)
    game.run("auction", answers=[4])
    twin = game.clone()
    assert (twin.question, twin.legal_moves()) == (game.question, [])
    assert texts(twin.view("player_1").events) == texts(game.view("player_1").events)
    twin.answer(1)
    assert (twin.state["player_1.bids"], twin.state["player_2.bids"]) == ([1, 2, 3], [2, 3, 4])
    assert (game.to_act, game.state["player_1.bids"]) == ("player_2", [1, 2, 3, 4])


def test_a_view_has_its_own_hand_and_the_size_of_the_rest():
    game = rules_of("kuhn").new_game(seed=1)
    view, (own,), (other,) = game.view("player_1"), *(game.state[f"{p}.hand"] for p in game.players)
    assert view.state["player_1.hand"] == [own]
    assert (view.state["player_2.hand.size"], view.state["cards.pile.size"]) == (1, 1)
    deals = [event.details for event in view.events if event.kind == "deal"]
    assert [(it.get("ids"), it.get("count")) for it in deals] == [([own], None), (None, 1)]
    game.run("pass"), game.run("pass")
    assert view.state["player_2.shown"] == [other]


def test_a_view_of_nobody_known_is_refused_with_a_suggestion():
    with pytest.raises(InputError, match="did you mean `player_1`"):
        rules_of("kuhn").new_game().view("playr_1")


def seers(game):
    return [who for who in (*game.players, "gm", None) if game.view(who).question]


def test_a_question_about_a_hand_is_for_all_who_see_that_hand():
    game = rules_of("spies").new_game(seed=1)
    assert game.run("hide").question.audience == ["gm", "spy_1"]
    assert seers(game) == ["spy_1", "gm"]
    step = game.answer(card := game.state["spy_1.hand"][0])
    told = {
        who: [
            it.details.get("answer")
            for it in game.view(who).step(step).events
            if it.kind == "choice"
        ]
        for who in ("gm", "spy_2")
    }
    assert told == {"gm": [[card]], "spy_2": [None]}


@pytest.mark.parametrize("move", ["vote", "bribe"])
def test_a_question_asked_secretly_is_only_for_whoever_answers(move):
    game = rules_of("spies").new_game(seed=1)
    game.run(move)
    assert seers(game) == ["spy_1"]


def test_secretly_keeps_even_a_pick_from_a_hand_from_the_gm(tmp_path):
    file, text = tmp_path / "spies.rules", SPIES.read_text("utf-8")
    file.write_text(text.replace('active.hand "Which?"', 'active.hand "Which?" secretly'), "utf-8")
    game = rulewright.load(file).new_game(seed=1)
    game.run("swap")
    assert seers(game) == ["spy_1"]


def test_a_secret_given_as_an_argument_is_kept_like_one_that_is_asked_for():
    game = rules_of("spies").open_game(None, 1)
    step = game.run("boast", {"claim": 7}, dice=[2])
    assert kinds(game.view("spy_2").step(step).events) == ["move"]
    assert kinds(game.view("spy_1").step(step).events) == ["move", "roll", "say"]
    own, other = (game.view(who).entry(game.log(-1)[0]) for who in ("spy_1", "spy_2"))
    assert (own.arguments, own.dice, other.arguments, other.dice) == ({"claim": 7}, [2], {}, [])


def test_a_sum_on_its_way_into_ones_own_secret_does_not_show_anothers():
    game = rules_of("spies").new_game(seed=1)
    step = game.run("pry", {"victim": "spy_2"})
    assert "roll" in kinds(step.events)
    assert kinds(game.view("spy_1").step(step).events) == ["move", "change"]


def test_with_real_cards_neither_the_offer_nor_the_story_tells_what_has_been_drawn():
    game = rules_of("kuhn").new_game(real_dice=True)
    game.answer("king")
    assert [option.id for option in game.question.options] == ["jack", "queen"]
    assert "King" not in repr(game.view("player_2").events)
    offered = game.view("player_2").question.options
    assert [option.id for option in offered] == ["jack", "queen", "king"]


def test_a_refusal_is_for_whoever_tried_and_a_guard_reads_only_their_secrets():
    rules = rules_of("spies")
    game = rules.new_game(state={"started": True, "active": "spy_1", "spy_1.gold": 3, "bomb": 0})
    assert "defuse" not in game.legal_moves()
    assert {"gamble", "defuse"} & set(game.view("spy_1").legal_moves()) == {"defuse"}
    step = game.run("gamble")
    assert game.view("spy_1").step(step).reason == "You have only 3."
    assert game.view("spy_2").step(step).reason == "the reason is a secret"


def test_the_dice_of_a_character_picked_by_their_hand_are_open(tmp_path):
    file = tmp_path / "pick.rules"
    file.write_text(
        "entity P\n  gold: int seen by owner = 1\n  might: int = 2\nend\nplayers 2 of P\n"
        "state noise: int = 0\nmove go by active\n  let rich = p in players where p.gold > 0\n"
        '  let who = pick one of rich "Who?"\n  noise = d6 + who.might\nend\n'
    )
    game = rulewright.load(file).new_game()
    step = game.run("go", dice=[4], answers=["p_2"])
    assert kinds(game.view().step(step).events) == ["move", "choice", "roll", "change"]


def test_a_bot_makes_one_decision_at_a_time(pig):
    game = pig.new_game(seed=1, state={"started": True, "active": "player_1", "pot": 12})
    assert game.clone().run_bot("hold_at n=13").events[0].details == {"move": "roll_die"}
    assert game.run_bot("hold_at n=12").events[0].details == {"move": "hold"}
    assert game.state["player_1.score"] == 12
    with pytest.raises(InputError, match="hold_at"):
        game.run_bot("hold_it")


@pytest.mark.parametrize("name", ["bazaar", "court", "goofspiel"])
def test_bots_play_a_game_to_its_end_the_same_way_for_a_seed(name):
    games = [rules_of(name).new_game(seed=5) for _ in range(2)]
    for game in games:
        while not game.over:
            assert game.run_bot("random").status in ("done", "waiting")
    assert games[0].state == games[1].state
    with pytest.raises(InputError, match="no bot has anything to decide"):
        games[0].run_bot("random")
