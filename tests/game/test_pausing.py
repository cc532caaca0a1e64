import pytest

from rulewright import InputError
from support import game_of

RULES = """
state first: int = 0
state second: int = 0
state count: int = 0
move go
  first = d1000000
  count += 1
  let a = ask number 1..3 "How many?"
  second = d1000000
  require ask "Sure?"
end
"""


def rolls(step):
    return [event.details["value"] for event in step.events if event.kind == "roll"]


def test_changes_so_far_show_and_the_dice_are_kept():
    game = game_of(RULES)
    step = game.run("go")
    [first] = rolls(step)
    assert (step.status, game.state) == ("waiting", {"first": first, "second": 0, "count": 1})
    waiting = rolls(game.answer(2))
    done = game.answer(True)
    assert (done.status, game.question, rolls(done)) == ("done", None, waiting)
    assert game.state == {"first": first, "second": waiting[1], "count": 1}


def test_a_script_lasts_across_pauses():
    game = game_of(RULES)
    game.run("go", dice=[5, 6])
    game.answer(1)
    assert rolls(game.answer("yes")) == [5, 6]


@pytest.mark.parametrize("answer", [0, 4, "x", None, True, 1.5, [1, 2], {"a": 1}])
def test_after_a_wrong_answer_the_question_still_waits(answer):
    game = game_of(RULES)
    question, state = game.run("go").question, game.state
    with pytest.raises(InputError):
        game.answer(answer)
    assert (game.question, game.state) == (question, state)
    assert game.answer(1).question.text == "Sure?"


def test_nothing_else_runs_while_a_question_waits():
    game = game_of(RULES)
    with pytest.raises(InputError, match="no question"):
        game.answer(1)
    game.run("go")
    with pytest.raises(InputError, match="How many"):
        game.run("go")
    assert game.state["count"] == 1


def test_abandoning_restores_the_state():
    game = game_of(RULES)
    before = game.state
    game.run("go", answers=[1])
    game.abandon()
    game.abandon()
    assert (game.state, game.question) == (before, None)


def test_the_generator_never_rewinds_and_pausing_does_not_advance_it():
    straight = game_of(RULES, seed=5)
    expected = [n for _ in range(3) for n in rolls(straight.run("go", answers=[1, True]))]
    game = game_of(RULES, seed=5)
    seen = rolls(game.run("go", answers=[1]))
    game.abandon()
    seen += rolls(game.run("go", answers=[1, False]))
    game.run("go")
    game.answer(1)
    assert seen + rolls(game.answer(True)) == expected
    assert len(set(expected)) == 6
    assert rolls(game_of(RULES, seed=6).run("go")) != expected[:1]
