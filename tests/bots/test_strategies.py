"""Each form of a `prefer` line, and naming a bot."""

import pytest

from bots.tables import assert_even, endings, first_answers, first_move, for_two
from rulewright import InputError
from rulewright.bots.specs import read_bot

MOVES = """
move attack by active; finish(); end
move defend by active; finish(); end
move flee by active; finish(); end
move cheat by active; require turn > 1 else "Later."; finish(); end
"""
CARDS = """
deck wares; cost: int = 0; end
card salt in wares; cost = 1; copies 3; end
card wool in wares; cost = 4; end
card silk in wares; cost = 4; end
card tin in wares; cost = 2; end
enum Way; north; east; south; end
"""
PICK = 'let x = pick one of wares.pile "?"'
MENU = "choose 1; option keep; option drop; option swap; end"
BARRED = 'choose 1; option keep; option drop: require turn > 1 else "No."; option swap; end'
NUMBER = 'let x = ask number 1..9 "?"'


@pytest.mark.parametrize(
    ("strategy", "arguments", "moves"),
    [
        ("prefer defend; prefer attack", "", ["defend"]),
        ("prefer cheat; prefer flee", "", ["flee"]),
        ("prefer cheat", "", ["attack", "defend", "flee"]),
        ("prefer defend if turn > n; prefer attack", "", ["attack"]),
        ("prefer defend if turn > n; prefer attack", "n=0", ["defend"]),
        ("prefer defend if self == Player[2]; prefer flee if self == active", "", ["flee"]),
    ],
)
def test_the_first_line_that_holds_and_is_legal_picks_the_move(strategy, arguments, moves):
    rules = for_two(f"{MOVES}strategy plan(n: int = 5); {strategy}; end")
    assert_even(endings(rules, f"plan {arguments}", first_move, 90), *moves)


@pytest.mark.parametrize(
    ("body", "strategy", "answers"),
    [
        (MENU, "prefer drop; prefer keep", ["drop"]),
        (MENU, "prefer drop if turn > 1; prefer swap during go", ["swap"]),
        (MENU, "prefer drop during other", ["keep", "drop", "swap"]),
        (BARRED, "prefer drop; prefer keep", ["keep"]),
        ("choose 2; option a; option b; option c; end", "prefer b", ["a+b", "b+c"]),
        (PICK, "prefer tin", ["tin"]),
        (PICK, "prefer salt", ["salt"]),
        (PICK, "prefer lowest it.cost during go", ["salt"]),
        (PICK, "prefer highest it.cost during go", ["wool", "silk"]),
        (PICK, "prefer highest it.cost during go if turn > 1; prefer tin", ["tin"]),
        (f'{PICK}; require x.cost < 4 else "No."', "prefer highest it.cost during go", ["tin"]),
        (PICK.replace("one", "2"), "prefer highest it.cost during go", ["wool+silk"]),
        (PICK.replace("one", "2"), "prefer lowest it.cost during go", ["salt+salt"]),
        (NUMBER, "prefer highest it during go", [9]),
        (NUMBER, "prefer lowest abs(it * 2 - 7) during go", [3, 4]),
        ('let x = ask number 1..1000000 "?"', "prefer highest it during go", [1000000]),
        ('let x = ask "?"', "prefer no", [False]),
        ('let x = ask "?"', "prefer yes", [True]),
        ('let x = pick one of Way "?"', "prefer east", ["east"]),
        ('let x = pick one of Way "?"', "prefer highest it during go", ["south"]),
        ("other()", "prefer highest it during other", [9]),
    ],
)  # fmt: skip
def test_a_line_picks_the_answer_and_ties_are_even(body, strategy, answers):
    rules = for_two(
        f"""{CARDS}move go by active; {body}; finish(); end
        move other by active; {MENU if body == MENU else NUMBER}; end
        strategy plan; prefer go; {strategy}; end"""
    )
    assert_even(endings(rules, "plan", first_answers, 30), *[(it,) for it in answers])


def test_the_best_few_of_a_great_many_are_found():
    rules = for_two(
        """move go by active; let x = pick 5 of 1..60 "?"; finish(); end
        strategy plan; prefer highest it during go; end"""
    )
    assert endings(rules, "plan", first_answers) == {("56+57+58+59+60",): 1}


def test_a_question_for_another_seat_is_answered_as_that_seat():
    rules = for_two(
        """move go by active
        let x = ask number 1..5 "?"; let y = ask number 1..5 "?" by Player[2]; finish(); end
        strategy both; prefer lowest it during go if self == active
        prefer highest it during go; end"""
    )
    assert endings(rules, "both", first_answers, 5) == {(1, 5): 5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("plna", "plan"),
        ("plan m=1", "takes no `m`"),
        ("plan 5", "plan n=5"),
        ("plan n=1 n=2", "given twice"),
        ("plan", "needs `n`"),
        ("plan n=many", "many"),
        ("plan n=10", "10"),
        ("random n=1", "takes no `n`"),
    ],
)
def test_a_wrong_bot_is_explained(text, words):
    rules = for_two(f"{MOVES}strategy plan(n: 1..9); prefer flee if turn > n; end")
    with pytest.raises(InputError) as caught:
        read_bot(rules.engine, text)
    (found,) = caught.value.diagnostics
    assert words in f"{found.message} {found.hint}"
