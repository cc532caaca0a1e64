"""Modules that are switched while a question waits."""

import pytest

import rulewright
from rulewright import InputError
from rulewright.game.reopening import require_move_goes_on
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
module apart
  state fame: int = 0
end
"""
COMFORT = "nothing is lost"


@pytest.fixture
def file(tmp_path):
    with rules_of(RULES).open_game(tmp_path / "game.save") as game:
        assert not game.would_cancel(rules_of(RULES, modules=["dear"]))
        game.run("bet", dice=[5])
    return tmp_path / "game.save"


@pytest.mark.parametrize(("module", "gold"), [("generous", 106), ("apart", 6)])
def test_a_move_goes_on_if_what_it_has_done_and_asks_is_the_same(module, gold, file):
    rules = rules_of(RULES, modules=[module])
    require_move_goes_on(file, rules)
    with rules_of(RULES).open_game(file) as game:
        assert not game.would_cancel(rules)
        game.switch(rules)
        assert [COMFORT in found.hint for found in game.notices] == [True]
    with rules.open_game(file) as game:
        assert (game.notices, game.answer(2).status, game.state["gold"]) == ([], "done", gold)


@pytest.mark.parametrize("module", ["dear", "daring"])
def test_a_cancellation_is_known_beforehand_and_is_called_a_loss(module, file):
    rules, before = rules_of(RULES, modules=[module]), file.read_bytes()
    with pytest.raises(InputError, match="question-waiting"):
        require_move_goes_on(file, rules)
    with rules_of(RULES).open_game(file) as game:
        assert game.would_cancel(rules)
        assert (game.state["gold"], game.notices, file.read_bytes()) == (4, [], before)
        game.switch(rules)
        assert game.question is None
        assert [found.code for found in game.notices] == ["pack-changed", "move-cancelled"]
        assert not any(COMFORT in found.hint for found in game.notices)


def test_an_edit_alone_and_a_new_game_are_not_refused(file, tmp_path):
    edited = rules_of(RULES.replace("d6", "d8"))
    require_move_goes_on(file, edited)
    require_move_goes_on(tmp_path / "new.save", edited)
    assert list(tmp_path.iterdir()) == [file]


def test_homebrew_that_leaves_with_its_data_is_called_a_loss(tmp_path):
    (brew := tmp_path / "brew.rules").write_text("state fame: int = 0\n", "utf-8")
    with rulewright.load("precious-junk", overlays=[brew]).open_game(None) as game:
        game.correct("fame", 3)
        game.switch(rulewright.load("precious-junk"))
        assert [found.code for found in game.notices] == ["pack-changed", "set-aside"]
        assert not any(COMFORT in found.hint for found in game.notices)
