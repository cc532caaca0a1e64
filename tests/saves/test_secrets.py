"""A saved game keeps its start, its bots and who may see what."""

import json
import shutil

import pytest

import rulewright
from game.secret_games import rules_of, told
from saves.keep_midway import KEPT, MIDWAY


def test_a_reopened_game_is_not_started_again_and_every_view_is_as_it_was(tmp_path):
    rules, file = rules_of("spies"), tmp_path / "spies.save"

    def views(game):
        every = map(game.view, (*game.players, "gm", None))
        return [(it.state, it.question, [event[:3] for event in told(it.events)]) for it in every]

    unsaved = rules.new_game(seed=4)
    with rules.open_game(file, seed=4) as game:
        game.bots = {"spy_3": "random"}
        for it in (game, unsaved):
            it.run("work"), it.run("vote", answers=["go"])
    with rules.open_game(file) as game:
        assert (game.notices, game.bots, game.to_act) == ([], {"spy_3": "random"}, "spy_2")
        assert views(game) == views(unsaved)
        game.abandon()
        assert game.undo().move == "work"
        assert (game.can_undo, len(game.state["spy_1.hand"])) == (False, 2)


def test_an_exported_log_has_no_secret_unless_it_is_asked_for():
    game = rules_of("kuhn").open_game(None, seed=1)
    first, second = (game.state[f"{seat}.hand"][0].title() for seat in game.players)

    def cards(**whose):
        return {card for card in ("Jack", "Queen", "King") if card in game.export_log(**whose)}

    assert cards() == set()
    assert cards(view=game.view("player_2")) == {second}
    assert cards(reveal=True) == {first, second}


def test_a_correction_to_a_secret_is_a_secret():
    game = rules_of("spies").open_game(None, seed=1)
    game.correct("spy_1.gold", 77)
    assert "77" in game.export_log(view=game.view("spy_1"))
    assert "77" not in game.export_log()
    assert game.view("spy_2").entry(game.log(-1)[0]).arguments == {}


def test_a_kept_game_with_seats_secrets_and_a_bot_goes_on(tmp_path):
    """Written in format 3, and never to be rewritten: a king and a jack were dealt, and the first
    seat has bet."""
    rules = rulewright.load(KEPT / "packs" / "kuhn" / "kuhn.rules")
    with rules.open_game(shutil.copy(KEPT / "seats" / "kuhn.format-3.save", tmp_path)) as game:
        assert (game.notices, game.bots, game.active) == ([], {"player_2": "random"}, "player_2")
        log = game.export_log(view=game.view("player_2"))
        assert ("Jack" in log, "King" in log) == (True, False)
        game.run("bet")
        assert (game.winners, game.state["player_1.chips"]) == (["player_1"], 2)


@pytest.mark.parametrize(
    "kept",
    [folder / f"precious-junk.format-{n}.save" for folder in (KEPT, MIDWAY) for n in (1, 2)],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_hands_from_before_they_were_zones_are_kept_and_become_secret(kept, tmp_path):
    released = json.loads(kept.with_suffix(".json").read_text("utf-8"))["state"]
    hands = {path: cards for path, cards in released.items() if path.endswith(".hand") and cards}
    with rulewright.load("precious-junk").open_game(shutil.copy(kept, tmp_path)) as game:
        assert game.question
        if kept.parent == KEPT:  # which has the state from before the waiting move
            game.abandon()
        assert {path: game.view("gm").state[path] for path in hands} == hands
        onlooker = game.view()
        seen = repr((onlooker.state, told(onlooker.events)))
        assert [card for cards in hands.values() for card in cards if f"'{card}'" in seen] == []
