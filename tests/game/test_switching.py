"""Modules that are switched while a question waits."""

import pytest

import rulewright
from rulewright.game.reopening import cancellation
from support import rules_of

RULES = """
state gold: int = 0
rule fee() -> int
  return 1
end
rule bonus() -> int
  return 0
end
rule most() -> int
  return 3
end
move bet
  gold += d6 - fee()
  gold += ask number 1..most() "How much?"
  gold += bonus()
end
module generous
  replace rule bonus() -> int
    return 100
  end
end
module dear
  replace rule fee() -> int
    return 2
  end
end
module daring
  replace rule most() -> int
    return 9
  end
end
module broke
  replace rule fee() -> int
    refuse "No credit."
  end
end
module apart
  state fame: int = 0
end
"""
COMFORT = "nothing is lost"


@pytest.fixture
def file(tmp_path):
    with rules_of(RULES).open_game(tmp_path / "game.save") as game:
        assert not game.would_cancel(rules_of(RULES, modules=["broke"]))
        game.run("bet", dice=[5])
    return tmp_path / "game.save"


@pytest.mark.parametrize(
    ("module", "gold"), [("generous", 106), ("apart", 6), ("dear", 5), ("daring", 6)]
)
def test_a_move_goes_on_with_its_dice_under_the_other_modules(module, gold, file):
    rules = rules_of(RULES, modules=[module])
    assert not cancellation(file, rules)
    with rules_of(RULES).open_game(file) as game:
        assert not game.would_cancel(rules)
        game.switch(rules)
        assert [COMFORT in found.hint for found in game.notices] == [True]
    with rules.open_game(file) as game:
        assert (game.notices, game.answer(2).status, game.state["gold"]) == ([], "done", gold)


def test_a_cancellation_is_known_beforehand_and_is_called_a_loss(file):
    rules, before = rules_of(RULES, modules=["broke"]), file.read_bytes()
    assert cancellation(file, rules).code == "question-waiting"
    with rules_of(RULES).open_game(file) as game:
        assert game.would_cancel(rules)
        assert (game.state["gold"], game.notices, file.read_bytes()) == (4, [], before)
        game.switch(rules)
        assert game.question is None
        assert [found.code for found in game.notices] == ["pack-changed", "move-cancelled"]
        assert not any(COMFORT in found.hint for found in game.notices)


def test_an_edit_alone_and_a_new_game_are_not_refused(file, tmp_path):
    edited = rules_of(RULES.replace("bet", "wager"))
    assert not cancellation(file, edited)
    assert not cancellation(tmp_path / "new.save", edited)
    assert list(tmp_path.iterdir()) == [file]


def test_homebrew_that_leaves_with_its_data_is_called_a_loss(tmp_path):
    (brew := tmp_path / "brew.rules").write_text("state fame: int = 0\n", "utf-8")
    with rulewright.load("precious-junk", overlays=[brew]).open_game(None) as game:
        game.correct("fame", 3)
        game.switch(rulewright.load("precious-junk"))
        assert [found.code for found in game.notices] == ["pack-changed", "set-aside"]
        assert not any(COMFORT in found.hint for found in game.notices)
