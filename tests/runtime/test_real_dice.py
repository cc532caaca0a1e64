import pytest

import rulewright
from support import EXAMPLES, game_of


@pytest.fixture
def game():
    game = rulewright.load(EXAMPLES / "delve").new_game(seed=1)
    game.real_dice = True
    return game


def test_each_roll_and_draw_is_asked_for(game):
    question = game.run("force_a_door", {"hero": "ada"}).question
    assert (question.kind, question.text) == ("dice", "Roll 2d6")
    assert (question.most, question.low, question.high) == (2, 1, 6)
    question = game.answer("６ 4").question
    assert (question.kind, question.text) == ("draw", "What was drawn (Finds)?")
    assert [option.id for option in question.options] == ["spare_torch", "loose_slab"]
    step = game.answer("Loose slab")
    assert (step.status, step.outcome, game.state["ada.wounds"]) == ("done", "strong", 1)


@pytest.mark.parametrize(
    ("answer", "code"), [("3,7", "bad-die"), ("8", "bad-answer"), ([3, "x"], "bad-answer")]
)
def test_an_impossible_roll_is_refused_and_asked_again(game, answer, code):
    game.run("force_a_door", {"hero": "ada"})
    with pytest.raises(rulewright.InputError) as raised:
        game.answer(answer)
    assert raised.value.diagnostics[0].code == code
    assert game.answer([1, 1]).outcome == "miss"


def test_a_card_that_has_left_the_pile_is_refused():
    game = game_of(
        "deck d\nend\ncard a in d\nend\ncard b in d\nend\ncard c in d\nend\n"
        "rule go() -> list of d\nreturn draw(d, 3)\nend"
    )
    game.real_dice = True
    game.run("go")
    game.answer("b")
    with pytest.raises(rulewright.InputError, match="not there to be drawn"):
        game.answer("b")
    assert game.answer("c").value == ["b", "c", "a"]  # the last card needs no question


def test_only_the_dice_that_were_not_given_are_asked_for(game):
    assert game.run("force_a_door", {"hero": "ada"}, dice=[1]).question.text == "Roll d6"
    assert game.answer(2).events[1].details["dice"] == [1, 2]


def test_an_empty_answer_leaves_it_to_the_generator(game):
    usual = rulewright.load(EXAMPLES / "delve").new_game(seed=1).run("brave", {"hero": "ada"})
    game.run("brave", {"hero": "ada"})
    assert game.answer("").events[0].details == usual.events[0].details
