"""A brisk game takes the defaults of `seldom` questions, and any answer can be amended."""

import random

import pytest

from rulewright import InputError
from support import rules_of

RULES = """\
state harm: 0.. = 0
state notes: list of text
move strike "Strike" (bonus "Bonus": int = 0)
  let weak = ask "A weakness?" default false seldom
  let malus "Malus" = ask number 0..3 "How bad?" default (if weak then 2 else 0) seldom
  if 2d6 + bonus - malus >= 7
    outcome hit
    choose 1 "Then?"
    option hard
      harm += d6
    option soft
      harm += 1
    option never
      refuse "Not that."
    end
  else
    outcome miss
    notes += ask text "What goes wrong?"
  end
end
"""


@pytest.fixture(params=["in memory", "saved", "reopened"])
def games(request, tmp_path):
    """Gives a function for the game, which may open it anew each time."""
    rules, kept = rules_of(RULES), []

    def game():
        if not kept or request.param == "reopened":
            is_saved = request.param != "in memory"
            kept.append(rules.open_game(tmp_path / "x.save", 1) if is_saved else rules.new_game(1))
            kept[-1].brisk = True
        return kept[-1]

    yield game
    for opened in kept if request.param != "in memory" else ():
        opened.close()


def dice_of(step):
    return [event.details["dice"] for event in step.events if event.kind == "roll"]


def test_only_a_brisk_game_assumes():
    game = rules_of(RULES).new_game()
    assert game.run("strike").question.text == "A weakness?"
    game.abandon()
    game.brisk = True
    step = game.run("strike", dice=[6, 6], answers=["soft"])
    assert (step.status, game.state["harm"]) == ("done", 1)
    told = [event.brief for event in step.events if event.brief]
    assert told == ["Strike", "2d6 [6, 6] = 12", "hit", "Then? → soft", "harm 0 → 1"]
    assert "2d6 [6, 6] + Bonus 0 − Malus 0 = 12" in [event.text for event in step.events]


def test_an_assumed_answer_is_amended_with_the_same_dice(games):
    games().run("strike", dice=[3, 4])
    step = games().answer("soft")
    listed = games().last_answers()
    assert [(it.number, it.answer, it.assumed) for it in listed] == [
        (1, False, True), (2, 0, True), (3, ["soft"], False),
    ]  # fmt: skip
    assert [step.events[it.event].text for it in listed] == [it.text for it in listed]
    step = games().amend({1: "yes"})  # the next default follows: 7 - 2 misses
    assert (dice_of(step), step.question.text) == ([[3, 4]], "What goes wrong?")
    assert games().state["harm"] == 0
    assert games().answer("a slip").outcome == "miss"
    assert games().amend({2: 0}).outcome == "hit"  # `soft` is not asked for again
    assert (games().state["harm"], games().state["notes"]) == (1, [])


def test_amending_to_and_fro_never_rolls_anew(games):
    games().run("strike", dice=[6, 6, 5], answers=["hard"])
    for answer, harm in [("soft", 1), ("never", 0), ("soft", 1), ("hard", 5)] * 3:
        games().amend({3: answer})
        assert games().state["harm"] == harm


def test_an_argument_is_amended(games):
    games().run("strike", dice=[3, 3], answers=["a slip"])
    assert games().amend(arguments={"bonus": 1}).question.text == "Then?"


def test_a_waiting_move_is_amended(games):
    games().run("strike", dice=[3, 4])
    assert games().amend({2: 1}).question.text == "What goes wrong?"
    assert [it.assumed for it in games().last_answers()] == [True, False]


def test_giving_up_an_amendment_brings_the_move_back(games):
    games().run("strike", dice=[3, 4, 5], answers=["hard"])
    games().amend({1: True})
    games().amend({2: 3})
    games().abandon()
    assert (games().state["harm"], games().last_answers()[-1].answer) == (5, ["hard"])


@pytest.mark.parametrize("wrong", [{4: 1}, {0: 1}, {"1": True}, {2: 9}, {3: "nonsense"}])
def test_a_wrong_amendment_changes_nothing(games, wrong):
    with pytest.raises(InputError, match="no move to amend"):
        games().amend({1: True})
    games().run("strike", dice=[3, 4, 5], answers=["hard"])
    with pytest.raises(InputError):
        games().amend(wrong)
    assert (games().state["harm"], games().question) == (5, None)


def test_an_amended_move_equals_one_that_was_answered_so_at_once():
    rules, luck = rules_of(RULES), random.Random(1)
    for _ in range(60):
        dice, weak, malus = luck.choices(range(1, 7), k=2), luck.random() < 0.5, luck.randrange(4)
        direct, amended = rules.new_game(), rules.new_game()
        amended.brisk = True
        amended.run("strike", dice=dice)
        steps = (
            direct.run("strike", dice=dice, answers=[weak, malus]),
            amended.amend({1: weak, 2: malus}),
        )
        assert len({tuple(event.text for event in step.events) for step in steps}) == 1


def test_a_save_that_waits_at_a_seldom_question_still_waits_in_a_brisk_game(tmp_path):
    rules = rules_of(RULES)
    with rules.open_game(tmp_path / "x.save") as game:
        game.run("strike", dice=[6, 6])
    with rules.open_game(tmp_path / "x.save") as game:
        game.brisk = True
        assert (game.question.text, game.notices) == ("A weakness?", [])
        assert game.answer(False).question.text == "Then?"
        game.answer("soft")
        game.amend({3: "hard"})
        assert [entry.status for entry in game.log(undone=True)] == ["undone", "done"]
        assert "A weakness? → no" in [event.brief for event in game.log()[-1].events]
        assert "2d6 [6, 6] = 12" in [event.brief for event in game.log()[-1].events]


def test_odds_take_the_default_unless_an_answer_is_given():
    rules = rules_of(RULES.replace('  refuse "Not that."', ""))
    assert rules.odds("strike").outcomes["hit"] * 36 == 21  # 7 or more
    assert rules.odds("strike", answers=["yes"]).outcomes["hit"] * 36 == 10  # 9 or more


BOOKS = """\
state gold: 0.. = 0
hidden entity Note
  uses: int = 0
end
hidden rule keep_books()
  gold += 1
  say "Noted."
  if ask "Twice?"
    gold += 1
  end
end
move earn
  let note = new Note()
  note.uses += 1
  keep_books()
  gold += 10
  delete note
end
"""


def test_hidden_kinds_and_rules_stay_out_of_the_story():
    game = rules_of(BOOKS).new_game()
    assert [event.brief for event in game.run("earn").events if event.brief] == ["earn", "Noted."]
    step = game.answer(True)
    told = [event.brief for event in step.events if event.brief]
    assert told == ["earn", "Noted.", "Twice? → yes", "gold 2 → 12"]
    assert [event.kind for event in step.events if event.hidden] == [
        "create",
        *["change"] * 3,
        "delete",
    ]


@pytest.mark.parametrize(
    ("sum", "brief"),
    [
        ("z + d6 + n", "d6 [4] + n 2 = 6"),
        ("d6 + z", "d6 [4]"),
        ("d6 + z * n", "d6 [4] + z 0 × n 2 = 4"),
        ("d6 * (n - z) + z", "d6 [4] × (n 2) = 8"),
        ("z - d6", "z 0 − d6 [4] = -4"),
        ("max(d6 + z, z)", "max(d6 [4], z 0) = 4"),
    ],
)
def test_only_a_zero_that_is_added_or_taken_is_left_out(sum, brief):
    game = rules_of(f"rule f(z: int = 0, n: int = 2) -> int\n  return {sum}\nend\n").new_game()
    assert [event.brief for event in game.run("f", dice=[4]).events] == [brief]
