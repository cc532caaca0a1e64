"""Dice with no pack: `roll`, and `odds` and `simulate` of an expression."""

from fractions import Fraction
from pathlib import Path

import pytest

from support import command


def rolled(*words):
    done = command("roll", *words, "--json")
    assert (done.status, done.json["diagnostics"]) == (0, [])
    return done.json["results"]


@pytest.mark.parametrize(
    ("words", "dice", "value", "text"),
    [
        (["4d6kh3"], "5,1,3,6", 14, "4d6kh3 [5, (1), 3, 6] = 14"),
        (["2D20KH1", "+", "5"], "3,17", 22, "2D20KH1 [(3), 17] + 5 = 22"),
        (["2к6", "-1", "-d4"], "3 4 2", 4, "2к6 [3, 4] -1 -d4 [2] = 4"),
        (["２Ｄ６＋３"], "1,2", 6, "2D6 [1, 2]+3 = 6"),
        (["d% + d10"], "00,0", 110, "d% [100] + d10 [10] = 110"),
        (["4dF"], "-1,0,1,1", 1, "4dF [-1, 0, 1, 1] = 1"),
        (["2d6 >= 7"], "3,4", True, "2d6 [3, 4] = 7 → yes"),
        (["2d6!=7"], "3,4", False, "2d6 [3, 4] = 7 → no"),
        (["MAX(d6, d8)"], "2,7", 7, "max(d6 [2], d8 [7]) = 7"),
        (["(d4)d6"], "2,5,6", 11, "d4 [2]; 2d6 [5, 6] = 11"),
    ],
)
def test_roll(words, dice, value, text):
    assert rolled(*words, "--dice", dice) == [{"value": value, "text": text}]


@pytest.mark.parametrize("typed", ["2d6", "(2)d6"])
def test_given_dice_are_used_up_across_the_rolls(typed):
    done = command("roll", typed, "--times", 2, "--dice", "1,2,6,6,5", "--json").json
    assert [result["value"] for result in done["results"]] == [3, 12]
    assert [found["message"] for found in done["diagnostics"]] == [
        "some `dice` were not needed: `5`"
    ]


@pytest.mark.parametrize("typed", ["4d6kh3", "3d6! - d4 * 2", "2d6 + 2d6", "-d6 / 2", "6d10cs>=8"])
def test_a_seed_gives_the_same_rolls_by_the_quick_way_as_by_a_rule(typed):
    quick = command("roll", typed, "--times", 30, "--json").json
    by_rule = rolled(f"max({typed}, -99)", "--times", 30, "--seed", quick["seed"])
    values = [result["value"] for result in quick["results"]]
    assert values == [result["value"] for result in by_rule] and len(set(values)) > 1


@pytest.mark.parametrize("name", ["roll", "odds", "simulate"])
@pytest.mark.parametrize(
    ("typed", "column", "hint"),
    [
        ("1 + 4d6r1", 5, "`4d6ro1`"),
        ("4d6d1", 1, "`4d6dl1`"),
        ("2d6 + bonus", 7, "numbers"),
        ("d6 + q_q_q()", 6, "numbers"),
        ("(2d6", 1, "`)`"),
        ("2d6 +", 5, "a value"),
        ("d6\nend\nrule other -> int\nreturn 1", 4, ""),
        ("d6\u2028say 1", 4, ""),
        ("2d6 # + 5", 5, "2d6+3"),
        ('d6 + (ask number "?")', 18, "2d6+3"),
        ("d6 + \udcff", 6, "2d6+3"),
        ("[d6, d8] == 1..", None, ""),
        ("d6 + 10001d6", 6, "at most 10000"),
    ],
)
def test_a_mistake_points_into_what_was_typed(name, typed, column, hint):
    done = command(name, typed, "--json")
    [found] = done.json["diagnostics"]
    assert (done.status, found["file"], found["line"]) == (2, "DICE", 1)
    assert column in (None, found["column"]) and hint in found["hint"]
    assert "Q_Q" not in done.out


@pytest.mark.parametrize("words", [["roll", "--dice", "1,1"], ["odds"], ["simulate"]])
def test_so_does_a_fault_in_rolling(words):
    done = command(*words, "d6 / (d2 - 1)")
    assert done.status == 1 and "1 | d6 / (d2 - 1)\n  |       ^^^^^^\n" in done.err


@pytest.mark.parametrize("more", [["--times", "0"], ["--times", "10001"], ["--dice", "7"]])
def test_wrong_flags(more):
    done = command("roll", "d6", *more, "--json")
    assert (done.status, done.json["results"]) == (2, [])


def test_all_the_rolls_together_have_a_limit(monkeypatch):
    monkeypatch.setattr("rulewright.cli.commands.roll._MOST_DICE", 100)
    assert len(rolled("10d6", "--times", 10)) == 10
    assert "too many dice" in command("roll", "10d6", "--times", 11).err


def test_odds():
    def values(*words):
        return command("odds", *words, "--json").json["rows"][0]["values"]

    higher = {str(face + 5): str(Fraction(2 * face - 1, 400)) for face in range(1, 21)}
    assert values("2d20kh1 + 5") == values("2D20KH", "+6", "-1") == higher
    assert values("2d6 >= 7") == {"false": "5/12", "true": "7/12"}
    miss, hit = Fraction(7, 10), Fraction(3, 10)
    assert values("5d10cs>=8 >= 2")["false"] == str(miss**5 + 5 * hit * miss**4)


def test_an_estimate_has_a_hint_that_can_be_followed(monkeypatch):
    monkeypatch.setattr("rulewright.limits.ESTIMATE_TRIALS", 10)
    [found] = command("odds", "d6 * d8", "--budget", 1, "--json").json["diagnostics"]
    assert (found["code"], found["hint"]) == ("estimate", "raise `--budget`")


def test_simulate():
    found = command("simulate", "d4 == 1", "--trials", 2000, "--seed", 1, "--json").json
    assert 420 < found["values"]["true"] < 580 and found["trials"] == 2000


def test_a_pack_of_that_name_wins():
    Path("d12").write_text("rule one -> int\n  return 1\nend\n")
    assert command("odds", "d12", "one", "--json").json["rows"][0]["values"] == {"1": "1"}
    assert "`NAME` is missing" in command("odds", "d12").err


@pytest.mark.parametrize("words", [["d20-house", "hit"], ["d12", "hit"], ["./d12"], ["d12.rules"]])
def test_a_missing_pack_is_not_taken_for_dice(words):
    assert "unknown-pack" in command("odds", *words).err


def test_flags_for_a_pack_are_refused():
    done = command("odds", "2d6", "--with", "oracle")
    assert done.status == 2 and "`--with` is for a pack" in done.err
