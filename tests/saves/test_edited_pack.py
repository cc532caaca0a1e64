"""A saved game and its history under rules that change between evenings."""

import pytest

from rulewright import InputError, PackError
from support import rules_of

OLD = """
state gold: 0..20 = 0
state fame: int = 0
module oaths
  state oaths: int = 0
end
move loot "Loot"
  gold += 6
  fame += 1
end
move bargain "Bargain"
  gold += ask number 1..3 "How much?"
end
"""
RENAMED = OLD.replace("gold", "coins").replace("0..20 = 0", "0..20 = 0 was gold")
NARROW = OLD.replace("0..20", "0..8")
NO_FAME = OLD.replace("state fame: int = 0\n", "").replace("  fame += 1\n", "")


@pytest.fixture
def file(tmp_path):
    with rules_of(OLD).open_game(tmp_path / "game.save") as game:
        game.run("loot"), game.run("loot")
    return tmp_path / "game.save"


def codes(game):
    return [notice.code for notice in game.notices]


def test_undo_and_redo_reach_across_a_rename(file):
    with rules_of(RENAMED).open_game(file) as game:
        game.run("loot")
        assert [entry.kind for entry in game.log()] == ["move", "move", "rules", "move"]
        for _ in range(2):
            assert [game.undo() and game.state["coins"] for _ in range(3)] == [12, 6, 0]
            assert (game.can_undo, "gold" in game.session.cells) == (False, False)
            assert [game.redo() and game.state["coins"] for _ in range(3)] == [6, 12, 18]
            assert not game.can_redo
        assert [entry.number for entry in game.log()] == [1, 2, 3, 4]


def test_neither_undo_nor_redo_brings_back_what_does_not_fit(file):
    with rules_of(OLD).open_game(file) as game:
        game.run("loot"), game.run("loot"), game.undo()
    with rules_of(NARROW).open_game(file) as game:
        assert (game.state["gold"], codes(game)) == (8, ["set-aside"])
        assert [game.undo() and game.state["gold"] for _ in range(2)] == [8, 6]
        assert [game.redo() and game.state["gold"] for _ in range(3)] == [8, 8, 8]
    with rules_of(OLD).open_game(file) as game:
        assert game.state == {"gold": 20, "fame": 4}


def test_data_set_aside_survives_play_and_is_reported_once(file):
    with rules_of(NO_FAME).open_game(file) as game:
        assert "fame = 2" in game.notices[0].message
    with rules_of(NO_FAME).open_game(file) as game:
        game.run("loot")
        assert (game.notices, game.state) == ([], {"gold": 18})
        assert "fame = 2" in game.log()[2].events[0].text
    with rules_of(OLD).open_game(file) as game:
        assert game.state == {"gold": 18, "fame": 2}


def test_a_rename_may_be_declared_an_evening_late(file):
    rules_of(RENAMED.replace(" was gold", "")).open_game(file).close()
    with rules_of(RENAMED).open_game(file) as game:
        assert game.state["coins"] == 12


def test_a_text_edit_changes_nothing(file):
    with rules_of(OLD).open_game(file) as game:
        game.run("bargain")
    before = file.read_bytes()
    with rules_of("# edited\n" + OLD.replace("How much?", "Your price?")).open_game(file) as game:
        assert (game.notices, game.question.text, file.read_bytes()) == ([], "Your price?", before)
        assert game.answer(2).status == "done"


def test_a_waiting_move_outlives_an_edit_that_it_does_not_reach(file):
    with rules_of(OLD).open_game(file) as game:
        game.run("bargain")
    with rules_of(OLD + "state luck: int = 7").open_game(file) as game:
        game.answer(3)
        assert (game.notices, game.state) == ([], {"gold": 15, "fame": 2, "luck": 7})


def test_switching_modules_in_memory():
    game = rules_of(OLD, modules=["oaths"]).open_game(None)
    game.correct("oaths", 3)
    game.switch(rules_of(OLD))
    assert ("oaths" in game.state, codes(game)) == (False, ["pack-changed"])
    game.switch(rules_of(OLD, modules=["oaths"]))
    assert game.state["oaths"] == 3


def test_a_switch_that_fails_leaves_the_game_under_its_old_rules(file):
    with rules_of(OLD).open_game(file) as game:
        game.run("bargain")
        needy = OLD + "entity Hero\n  name: text\nend\nstate leader: Hero"
        with pytest.raises(PackError):
            game.switch(rules_of(needy, "Hero: {ada: {name: Ada}}\nleader: ada"))
        game.answer(1)
        assert game.state == {"gold": 13, "fame": 2}


def test_invariants_that_an_edit_breaks_are_mended_one_at_a_time(file):
    strict = OLD + 'invariant poor "Poor": gold < 5\ninvariant shy "Shy": fame < 1'
    with rules_of(strict).open_game(file) as game:
        assert codes(game) == ["invariant"] * 2
        game.correct("gold", 1), game.correct("fame", 0)
        with pytest.raises(InputError, match="Poor"):
            game.correct("gold", 9)


def test_a_text_that_quotes_itself_survives_without_swelling_the_file(tmp_path):
    rules = rules_of("""
    state tale: text = ""
    move retell
      for step in 1..50
        tale = "{tale}And on it went. "
      end
    end
    """)
    for told in range(1, 5):
        with rules.open_game(tmp_path / "game.save") as game:
            assert game.run("retell").status == "done"
            assert game.state == {"tale": "And on it went. " * 50 * told}
    with rules.open_game(tmp_path / "game.save") as game:
        logged = [event for entry in game.log() for event in entry.events]
        assert logged[-1].text == "tale → …And on it went. "
        game.undo()
        assert game.state == {"tale": "And on it went. " * 150}
    assert (tmp_path / "game.save").stat().st_size < 1000 * len(logged)


def test_a_move_that_new_rules_finish_says_how_it_has_ended(tmp_path):
    rules = """\
move leap "Leap"
  if d6 + BONUS >= 6
    outcome far "Far"
  else
    say ask text "Where do you land?"
  end
end
"""
    with rules_of(rules.replace("BONUS", "0")).open_game(tmp_path / "x.save") as game:
        assert game.run("leap", dice=[5]).question
    with rules_of(rules.replace("BONUS", "1")).open_game(tmp_path / "x.save") as game:
        assert game.notices[-1].message.endswith("It is finished now, as “Far”")
