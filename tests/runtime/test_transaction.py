"""A move is all or nothing."""

import pytest

import rulewright
from support import EXAMPLES, game_of

RULES = """
entity Item
  uses: int = 0
end
deck loot
end
card gem in loot
end
card ore in loot
end
state hand: list of loot
state wear: int per Item = 0
event dawn
event test(n: int)
upon test
  inner(n)
end
move inner(n: int)
  require n != 1 else "Not one."
  let half = d6 / n
  let card = draw(loot)
  let sure = ask "Sure?"
end
move go(n: int)
  limit 5 per dawn
  hand += draw(loot)
  wear[Item[1]] += 1
  delete Item[1]
  let item = new Item(uses = d6)
  emit test(n)
end
"""


@pytest.fixture
def game():
    game = game_of(RULES, "Item: {rope: {}}")
    before = dict(game.session.cells)
    yield game
    assert (game.session.cells, game.question) == (before, None)


def test_a_refusal_deep_inside_refuses_the_outermost_move(game):
    step = game.run("go", {"n": 1})
    assert (step.status, step.reason, step.outcome) == ("refused", "Not one.", None)
    assert [event.kind for event in step.events] == ["draw", "roll", "refusal"]


def test_a_failure(game):
    step = game.run("go", {"n": 0})
    assert (step.status, step.diagnostics[0].code) == ("failed", "divide-by-zero")


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"dice": [1, 7]}, "bad-die"),
        ({"dice": ["x"]}, "bad-die"),
        ({"draws": ["gem", "gem"]}, "bad-draw"),
        ({"answers": ["perhaps"]}, "bad-answer"),
        ({"arguments": {"m": 2}}, "bad-argument"),
        ({"name": "og"}, "unknown-move"),
    ],
)
def test_wrong_input(game, given, code):
    with pytest.raises(rulewright.InputError) as raised:
        game.run(**{"name": "go", "arguments": {"n": 2}} | given)
    assert raised.value.diagnostics[0].code == code


def test_a_wrong_die_that_is_met_after_a_pause_ends_the_move(game):
    game.run("go", dice=[7])
    with pytest.raises(rulewright.InputError, match="7"):
        game.answer(2)


def test_a_refused_move_keeps_every_roll():
    rules = 'move go\nfor i in 1..60\nsay "a"\nlet n = d6\nend\nrefuse "No."\nend'
    assert [event.kind for event in game_of(rules).run("go").events] == ["roll"] * 60 + ["refusal"]


def test_input_that_was_not_needed_is_a_warning():
    step = game_of("move go\nlet n = d6\nend").run("go", dice=[1, 2], draws=["a"], answers=["b"])
    assert step.status == "done"
    assert [(d.code, d.severity) for d in step.diagnostics] == [("unused-input", "warning")] * 3


def test_games_of_the_same_rules_share_no_state():
    rules = rulewright.load(EXAMPLES / "first-move.rules")
    one, other = rules.new_game(), rules.new_game()
    one.run("Push your LUCK", dice=[3, 4], answers=["loud"])
    assert [game.state["noise"] for game in (one, other, rules.new_game())] == [2, 0, 0]
