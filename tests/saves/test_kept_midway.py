"""Released games with a move under way, moves to redo, cards in hand and limits used up.

The JSON beside each is what its release showed. Never rewrite either; `keep_midway.py` adds a set.
"""

import json
import shutil

import pytest

from rulewright.saves.store import FORMAT
from saves.keep_midway import MIDWAY, load, log_of, question_of, refusal, state_of


@pytest.fixture(params=sorted(MIDWAY.glob("*.save")), ids=lambda path: path.stem)
def kept(request, tmp_path):
    shown = json.loads(request.param.with_suffix(".json").read_text("utf-8"))
    with load(shown["pack"]).open_game(shutil.copy(request.param, tmp_path)) as game:
        yield game, shown


def as_released(game, state):
    """Today's state, without the states, fields and decks that the pack has gained since."""

    def declared(path):
        first, *rest = path.split(".")
        return first if not rest or rest[0] in ("pile", "discards") else rest[0]

    known = set(map(declared, state))
    return {path: value for path, value in state_of(game).items() if declared(path) in known}


def test_there_is_a_set_in_every_format():
    assert len(list(MIDWAY.glob("*.save"))) == 5 * FORMAT


def test_it_opens_whole_and_the_move_goes_on(kept):
    game, shown = kept
    assert game.notices == []
    assert as_released(game, shown["state"]) == shown["state"]
    assert question_of(game) == shown["question"]
    assert log_of(game) == shown["log"]
    for answer in shown["finish"]["answers"]:
        step = game.answer(answer)
    assert step.status == shown["finish"]["status"]
    assert as_released(game, shown["finish"]["state"]) == shown["finish"]["state"]


def test_redo_and_undo_give_the_states_of_the_release(kept):
    game, shown = kept
    game.abandon()
    for _ in range(shown["walk"]["redone"]):
        game.redo()
    states = shown["walk"]["states"]
    assert (as_released(game, states[0]), game.can_redo) == (states[0], False)
    for state in states[1:]:
        game.undo()
        assert as_released(game, state) == state
    assert not game.can_undo
    for state in reversed(states[:-1]):
        game.redo()
        assert as_released(game, state) == state


def test_limits_are_still_used_up_and_data_set_aside_comes_back(kept):
    game, shown = kept
    assert shown["refused"] or shown["pack"] == "precious-junk"
    for move, arguments, reason in shown["refused"]:
        assert refusal(game, move, arguments) == reason
    if "restored" in shown:
        game.switch(load("camp"))
        assert state_of(game) == shown["restored"]
        assert game.state["chest"] == ["king"]
