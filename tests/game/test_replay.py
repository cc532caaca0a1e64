"""A waiting move under a pack that has been edited."""

import shutil
from pathlib import Path

import pytest

import rulewright
from support import ROOT, command, rules_of

RULES = """
state gold: int = 0
state burnt: bool = false
state luck: int = 0
move visit "Visit"
  let first = d20
  let second = d20
  gold = 100 * first + second
  if ask "Pet the dog?"
    luck += 1
  else
    luck -= 1
  end
  luck += 10 * (ask number 1..5 "How long?")
  choose 1
  option wave: luck += 100
  option bow: luck += 200
  end
  require ask "Leave?"
end
"""
BURN = '  if ask "Burn the house?"\n    burnt = true\n  end\n'
DOG = '  if ask "Pet the dog?"\n    luck += 1\n  else\n    luck -= 1\n  end\n'
AS_PLAYED = {"gold": 1703, "burnt": False, "luck": 251}


def edited(*edits, rules=RULES):
    for old, new in edits:
        assert rules.count(old) == 1
        rules = rules.replace(old, new)
    return rules_of(rules)


def codes(game):
    return [notice.code for notice in game.notices]


def logged(game):
    return [event.text for entry in game.log() for event in entry.events]


@pytest.fixture
def file(tmp_path):
    with rules_of(RULES).open_game(tmp_path / "game.save", seed=1) as game:
        game.run("visit", dice=[17, 3], answers=[True, 5, "bow"])
    return tmp_path / "game.save"


@pytest.mark.parametrize(
    "edits",
    [
        [("luck -= 1", "luck -= 7")],
        [("luck += 100", "luck += d6")],
        [("state gold", "# moved\n\nmove rest\n  luck = d20\nend\nstate gold")],
        [("Pet the dog?", "Stroke the hound?"), ("How long?", "For how long?")],
        [("1..5", "0..9")],
        [("  option bow", "  option nod: luck = 0\n  option bow")],
        [("    luck -= 1\n", BURN + "    luck -= d20\n")],
        [("let first", "let tens"), ("* first", "* tens")],
    ],
)
def test_an_edit_beside_its_way_leaves_the_move_and_the_file_as_they_were(edits, file):
    before = file.read_bytes()
    with edited(*edits).open_game(file) as game:
        assert (game.notices, game.question.text, file.read_bytes()) == ([], "Leave?", before)
        assert (game.answer(True).status, game.state) == ("done", AS_PLAYED)


def test_dice_and_answers_follow_their_lines_when_those_change_places(file):
    first = "  let first = d20\n"
    rules = edited(
        (first, ""), ("  gold =", first + "  gold ="), (DOG, ""), ("  req", DOG + "  req")
    )
    with rules.open_game(file) as game:
        assert (game.question.text, game.state) == ("Leave?", AS_PLAYED)


def test_a_new_question_is_asked_and_the_later_answers_wait_for_theirs(file):
    rules = edited((DOG, BURN + DOG))
    with rules.open_game(file) as game:
        assert (codes(game), game.question.text) == (["pack-changed"], "Burn the house?")
    with rules.open_game(file) as game:
        assert (game.notices, game.answer(False).question.text) == ([], "Leave?")
        assert (game.answer(True).status, game.state) == ("done", AS_PLAYED)


def test_a_yes_does_not_answer_the_question_that_takes_its_place(file):
    with edited((DOG, BURN)).open_game(file) as game:
        assert (game.question.text, game.state["burnt"]) == ("Burn the house?", False)
        assert "Pet the dog? → yes" in logged(game)
    with rules_of(RULES).open_game(file) as game:  # the edit is taken back
        assert (game.question.text, game.state) == ("Leave?", AS_PLAYED)


def test_another_die_is_rolled_afresh_and_only_once(file):
    rules = edited(("first = d20", "first = d6"))
    with rules.open_game(file) as game:
        first, second = divmod(gold := game.state["gold"], 100)
        assert (1 <= first <= 6, second, "`17`" in game.notices[0].hint) == (True, 3, True)
    with rules.open_game(file) as game:
        assert (game.notices, game.state["gold"]) == ([], gold)


def test_with_real_dice_a_new_die_is_asked_for(file):
    with rules_of(RULES).open_game(file) as game:
        game.real_dice = True
    with edited(("  let first", "  luck = 1000 * d20\n  let first")).open_game(file) as game:
        assert (game.question.text, game.answer(4).question.text) == ("Roll d20", "Leave?")
        assert game.state == AS_PLAYED | {"luck": 4251}


def test_an_answer_that_is_no_longer_legal_is_asked_for_again_and_stays_in_the_log(file):
    with edited(("1..5", "1..3")).open_game(file) as game:
        assert (game.question.text, "How long? → 5" in logged(game)) == ("How long?", True)
        assert (game.answer(2).question.text, game.state["luck"]) == ("Leave?", 221)


def test_a_move_that_has_nothing_left_to_ask_is_finished_and_can_be_undone(file):
    with edited(('  require ask "Leave?"\n', "")).open_game(file) as game:
        assert (codes(game), game.question, game.state) == (["pack-changed"], None, AS_PLAYED)
        assert (game.undo().dice, game.state["gold"]) == ([17, 3], 0)


@pytest.mark.parametrize("edit", [("visit", "call"), (DOG, "  require gold < 0\n")])
def test_a_move_that_is_gone_or_refused_is_cancelled_with_its_answers_in_the_log(edit, file):
    with edited(edit).open_game(file) as game:
        assert (codes(game), game.step, game.state["gold"]) == (["move-cancelled"], None, 0)
        assert game.log()[-1].status == "cancelled"
        assert {"Pet the dog? → yes", "How long? → 5"} <= set(logged(game))


PARTY = """
entity Hero
  name: text
  age: int = 0
  fights: bool = false
end
enum Pace
  slow, fast
end
state pace: Pace = slow
state found: optional loot
deck loot
end
card gem in loot
end
card rope in loot
end
move muster(how: Pace)
  pace = how
  found = draw(loot)
  for hero in Hero sorted by hero.age
    hero.fights = ask "Does {hero.name} fight?"
  end
  require ask "March?"
end
"""


def mustered(old, new):
    start = "Hero: {ada: {name: Ada, age: 1}, bo: {name: Bo, age: 2}}"
    game = rules_of(PARTY, start).open_game(None)
    game.run("muster", {"how": "fast"}, draws=["gem"], answers=[True, False])
    assert old in PARTY
    game.switch(rules_of(PARTY.replace(old, new), start))
    return game


def test_in_a_loop_each_answer_stays_with_whom_it_was_about():
    state = mustered("by hero.age", "by -hero.age").state
    assert (state["ada.fights"], state["bo.fights"]) == (True, False)


def test_a_card_is_kept_by_its_new_name_or_drawn_again_if_it_is_gone():
    game = mustered("card gem in loot", "card jewel in loot was gem")
    assert (game.question.text, game.state["found"]) == ("March?", "jewel")
    game = mustered("card gem in loot\nend\n", "")
    assert (game.question.text, game.state["found"]) == ("March?", "rope")


def test_an_argument_is_kept_by_its_new_name_or_asked_for_if_it_is_gone():
    assert mustered("slow, fast", "slow, quick was fast").state["pace"] == "quick"
    game = mustered("slow, fast", "slow, quick")
    assert [option.id for option in game.question.options] == ["slow", "quick"]
    assert game.answer("quick").question.text == "March?"


def test_a_flag_does_not_answer_a_question_that_has_not_been_shown(tmp_path):
    (pack := tmp_path / "visit.rules").write_text(RULES, "utf-8")
    run = ["run", pack, "--save", tmp_path / "game.save"]
    assert command(*run, "visit").status == 3
    pack.write_text(RULES.replace(DOG, BURN + DOG), "utf-8")
    refused = command(*run, "--answer", "yes")
    assert (refused.status, "Burn the house?" in refused.err) == (2, True)
    assert command(*run, "--answer", "no", "--json").json["state"]["burnt"] is False


def test_a_move_that_is_given_up_stays_so_even_if_the_edit_finishes_it(tmp_path):
    pack, save = tmp_path / "dig.rules", tmp_path / "game.save"
    pack.write_text('state gold: int = 0\nmove dig\n  gold = ask number "?"\nend\n', "utf-8")
    command("run", pack, "dig", "--save", save)
    pack.write_text("state gold: int = 0\nmove dig\n  gold = 5\nend\n", "utf-8")
    assert command("run", pack, "--save", save, "--abandon", "--json").json["state"] == {"gold": 0}


def test_a_move_of_the_first_release_is_cancelled_if_it_would_have_gone_otherwise(tmp_path):
    kept = ROOT / "tests" / "saves" / "kept"
    pack = Path(shutil.copytree(kept / "packs" / "camp", tmp_path / "camp"))
    save = shutil.copy(kept / "midway" / "camp.format-1.save", tmp_path)
    text = (pack / "camp.rules").read_text("utf-8")
    assert "d6" in text
    (pack / "camp.rules").write_text(text.replace("d6", "d8"), "utf-8")
    with rulewright.load(pack).open_game(save) as game:
        assert (codes(game), game.log()[-1].status) == (["move-cancelled"], "cancelled")


@pytest.mark.parametrize(
    ("type", "given"),
    [
        *(("text", text) for text in ("", " a, b ", "none", "007", "yes")),
        *(("optional text", text) for text in (None, "", "none")),
        ("list of text", ["a, b", "", "none"]),
        ("list of loot", ["gem", "rope"]),
        ("list of list of int", [[], [1, 2]]),
        ("optional Pace", None),
        ("bool", "no"),
    ],
)
def test_under_the_same_rules_every_argument_is_kept(type, given):
    rules = rules_of(PARTY + f'move go(it: {type})\n  require ask "Sure?"\nend\n')
    game = rules.open_game(None)
    game.run("go", {"it": given})
    game.switch(rules)
    assert (game.notices, game.question.text) == ([], "Sure?")
