"""Dice as a rulebook writes them."""

import pytest

from rulewright import InputError
from runtime.playing import fault, game, said, told, value
from support import diagnostics_of


@pytest.mark.parametrize(
    ("expression", "dice", "expected"),
    [
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("4D6K3", [1, 6, 3, 3], 12),
        ("４ｄ６ｋｈ３", [1, 6, 3, 3], 12),
        ("4к6kh3", [1, 6, 3, 3], 12),
        ("2d20kh", [7, 19], 19),
        ("2d20kl1 + 5", [7, 19], 12),
        ("4d6dl1", [2, 6, 3, 3], 12),
        ("4d6pl1", [2, 6, 3, 3], 12),
        ("4d6dh1", [2, 6, 3, 3], 8),
        ("4d6ph2", [2, 6, 3, 3], 5),
        ("2d6dl5", [2, 6], 0),
        ("d%", [100], 100),
        ("2d%kl", [55, 54], 54),
        ("4dF", [-1, 0, 1, 1], 1),
        ("dF", [-1], -1),
        ("3d6!", [6, 2, 6, 6, 1, 4], 25),
        ("size(3d6!)", [6, 2, 6, 6, 1, 4], 6),
        ("2d6e1", [1, 6, 3], 10),
        ("2d6e>=5", [5, 4, 6, 2], 17),
        ("d6!", [6, 6, 2], 14),
        ("d6e6", [6, 2], 8),
        ("size(3d10!!)", [10, 10, 3, 10, 4, 5], 3),
        ("3d10!!kh1", [10, 10, 3, 10, 4, 5], 24),
        ("3d10!kh1", [10, 10, 3, 10, 4, 5], 10),
        ("2d6kh1!", [6, 6, 2], 8),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6ro<3", [2, 3, 6], 9),
        ("2d6rr1", [1, 1, 1, 5, 2], 7),
        ("2d6ro1!", [1, 2, 6, 1], 9),
        ("4d6mi2", [1, 1, 3, 6], 13),
        ("4d6ma5", [1, 6, 5, 6], 16),
        ("5d10cs>=8", [8, 7, 10, 1, 9], 3),
        ("5d10cs<3", [1, 2, 3, 4, 5], 2),
        ("3d6cs6 + 3d6cs=6", [6, 6, 1, 6, 1, 1], 3),
        ("2d10!cs>7", [10, 3, 8], 2),
        ("(1 + 1)d(2 * 4)", [8, 7], 15),
        ("(d4)d6kh1", [3, 2, 5, 1], 5),
        ("2d(4)!kh1", [4, 1, 2], 4),
        ("d(4 + 4)", [8], 8),
        ("d(4)!", [4, 3], 7),
        ("roll(1d8 + 1d4 + 2)", [8, 1], 11),
        ("roll((1d6 + 2) * 2)", [3], 10),
        ("roll(2 * (d6 - 1))", [3], 4),
        ("roll(4d6kh3)", [1, 2, 3, 4], 9),
        ("roll(5)", [], 5),
    ],
)
def test_a_roll(expression, dice, expected):
    assert value(expression, dice=dice) == expected


@pytest.mark.parametrize(
    ("expression", "dice", "expected"),
    [("5d10>=8", [2] * 5, True), ("3d6!=6", [1, 2, 3], False), ("1d6!!=7", [6, 1], False)],
)
def test_a_comparison_stays_one(expression, dice, expected):
    assert value(expression, "bool", dice=dice) is expected


@pytest.mark.parametrize(
    ("expression", "dice", "line"),
    [
        ("4d6kh3 + 1", [6, 1, 5, 3], "4d6kh3 [6, (1), 5, 3] + 1 = 15"),
        ("2d6!", [6, 2, 4], "2d6! [6!, 2, 4] = 12"),
        ("2d10!!", [10, 3, 4], "2d10!! [10+4, 3] = 17"),
        ("2d6ro1", [1, 5, 4], "2d6ro1 [1→4, 5] = 9"),
        ("3d10cs>=8", [9, 3, 8], "3d10cs>=8 [9*, 3, 8*] = 2"),
        ("2dF", [-1, 1], "2dF [-1, 1] = 0"),
        ("roll(2, 1..4 + 4) + 3", [8, 1], "2d8 [8, 1] + 3 = 12"),
        ("(1 + 1)d(4 + 4)dl1", [8, 1], "2d8dl1 [8, (1)] = 8"),
        ("roll(1d8+1d4)", [5, 2], "1d8+1d4 [5] [2] = 7"),
        ("roll(d6+1) * 2", [5], "(d6+1 [5]) × 2 = 12"),
    ],
)
def test_a_roll_is_shown_with_what_became_of_each_die(expression, dice, line):
    step = game(f"rule f() -> int; return {expression}; end").run("f", dice=dice)
    assert told(step, "roll") == [line]
    assert step.events[0].details["dice"] == dice


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("state dF: int = 7; rule f() -> int; return dF; end", 7),
        ("rule f() -> int; let d20kh = 7; return d20kh; end", 7),
        ("rule f(d6e6: int = 7) -> int; return d6e6; end", 7),
        ("rule d(n: int) -> int; return n + 1; end; rule f() -> int; return d(6); end", 7),
        ("rule f() -> int; let d = 15; return d%8; end", 7),
        ("rule f() -> bool; let d6ro = 1; return d6ro<3; end", True),
        ("rule f() -> bool; let d6rare = 1; return d6rare<3; end", True),
    ],
)
def test_a_declared_name_wins_over_notation(rules, expected):
    step = game(rules).run("f")
    assert (step.value, told(step, "roll")) == (expected, [])


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("4d6r1", "`4d6ro1` to reroll once, or `4d6rr1`"),
        ("d6r1", "`d6ro1`"),
        ("2d6r<3", "`2d6ro<3`"),
        ("4d6d1", "`4d6dl1`"),
        ("4d6b3", "`4d6kh3`"),
        ("3d6x", "`3d6!`"),
        ("3d6!5", "`3d6e5`"),
        ("3d6x5", "`3d6e5`"),
        ("d20adv", "`2d20kh1`"),
        ("4d6min2", "`4d6mi2`"),
        ("4d6 kh3", "`4d6kh3`"),
        ("5d10>=8", "`5d10cs>=8`"),
        ("5d10cs>=8kh1", "`cs` last"),
        ("2d1!", "a face to stop on"),
        ("2d6rr<7", "a face to stop on"),
    ],
)
def test_other_notation_gets_ours_as_a_hint(written, hint):
    (found,) = diagnostics_of(f"rule f() -> int\n  return {written}\nend\n")
    assert hint in found.hint


def test_computed_sides_that_make_no_die_fail_the_move():
    table = game("rule f(n: int) -> int; return d(n)!; end")
    assert [fault(table.run("f", {"n": n})) for n in (0, 1)] == ["bad-dice"] * 2


def test_a_dice_value_is_stored_shown_as_written_and_compared_by_meaning():
    table = game(
        "state damage: dice = 1d8+2; state more: list of dice = [d4, 2d6 + 1]"
        '; move go(); say "{damage} and {more}"; damage = more[2]; more += d20kh; end'
        "; rule same(other: dice) -> bool; return other == damage; end"
    )
    assert table.run("same", {"other": "D8 + 2"}).value is True
    assert said(table.run("go")) == ["1d8+2 and d4, 2d6 + 1"]
    assert (table.state["damage"], table.state["more"][-1]) == ("2d6 + 1", "d20kh")


def test_a_player_who_is_asked_for_dice_must_give_dice():
    table = game("rule f(damage: dice) -> int; return roll(damage); end")
    assert table.run("f", dice=[1, 2]).question.kind == "text"
    with pytest.raises(InputError, match="2d6"):
        table.answer("a lot")
    assert table.answer("2d6+1").value == 4


def test_a_double_zero_is_100_unless_the_number_can_be_0():
    table = game(
        "rule gift() -> int; match d100; case 01–50: return 1; case 51–99: return 2"
        "; case 00: return 3; end; end"
        "; rule top() -> int; match d100; case 01-90: return 1; case 91–00: return 2; end; end"
        "; rule zero() -> int; match d100 - 1; case 00: return 1; case 01-99: return 2; end; end"
    )
    rolls = ("gift", 0), ("gift", 100), ("top", 100), ("zero", 1)
    assert [table.run(name, dice=[face]).value for name, face in rolls] == [3, 3, 2, 1]


def test_a_real_d10_that_shows_0_is_10():
    table = game("rule f() -> int; return 2d10; end")
    table.real_dice = True
    table.run("f")
    assert table.answer("0 3").value == 13


def test_chosen_dice_are_taken_out_of_a_pool():
    table = game(
        'rule push() -> int; let p = 3d6; let again = pick any of p "Which?"; p -= again'
        "; return count(p, 6) + count((size(again))d6, 6); end"
        "; rule less() -> int; let p = 3d6; p -= 2d6; return p; end"
        "; rule plain() -> int; let p = 3d6; let ones = [1, 1]; p -= ones; return size(p); end"
    )
    assert table.run("push", dice=[6, 2, 3, 6, 1], answers=[[2, 3]]).value == 2
    assert table.run("less", dice=[6, 2, 3, 6, 1]).value == 4
    assert table.run("plain", dice=[1, 5, 1]).value == 1
    assert value("3d6 - [1] + 2", dice=[1, 1, 4]) == 7
