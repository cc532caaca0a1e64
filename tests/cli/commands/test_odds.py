import csv
import io
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from rulewright.cli.output import cell_len
from rulewright.cli.render import layout
from rulewright.odds import numerals
from support import command

RULES = """
state noise: 0..9 = 0
enum Mood
  calm "穏やか"
  wild "Wild"
end
check risky(edge: 0..3 = 0)
  let face = d6
  require face > 1 else "Too low."
  if face == 2
    noise = 1 / (face - 2 + edge)
  elif face > 3
    outcome hit "大成功"
  end
end
check picky
  require d4 > 1 else "Too low."
  outcome fine
end
rule total(a: int, b: int) -> int
  return d2 + a + b
end
rule echo(words: text) -> text
  return words
end
rule sized(numbers: list of int) -> int
  return size(numbers)
end
rule mood() -> Mood
  return if d4 == 1 then calm else wild
end
rule wide() -> int
  return d1000
end
rule maybe() -> optional int
  let face = d4
  return if face > 2 then face else none
end
rule long_shot() -> bool
  return count(20d6, 6) == 20
end
rule patience() -> int
  let rounds = 0
  while d100 > 1
    rounds = 1
  end
  return rounds
end
"""


@pytest.fixture(autouse=True)
def rules(among_the_examples):
    Path("my.rules").write_text(RULES, "utf-8")


def odds(*arguments):
    return command("odds", "my.rules", *arguments)


def words(text):
    return [" ".join(line.rstrip(" ▏▎▍▌▋▊▉█").split()) for line in text.splitlines()]


def test_the_fixed_keys():
    done = command("odds", "first-move.rules", "push_your_luck", "--of", "noise", "--json")
    (row,) = done.json["rows"]
    assert row["outcomes"] == {"strong": "1/6", "weak": "5/12", "miss": "5/12"}
    assert (row["values"], row["mean"]) == ({"0": "19/24", "2": "5/24"}, "5/12")
    assert [row[key] for key in ("refused", "failed", "unresolved")] == ["0"] * 3
    assert (done.status, row["exact"], row["args"]) == (0, True, {})


@pytest.mark.parametrize(
    ("flags", "told", "loud"),
    [
        ([], "Answered at random, each legal answer equally likely", "5/24"),
        (["--answer", "loud"], "Answered with `loud`", "5/12"),
        (["--auto"], "Answered automatically", None),
    ],
)
def test_it_says_how_a_question_was_answered(flags, told, loud):
    asked = ("odds", "first-move.rules", "push_your_luck", "--of", "noise", *flags)
    assert f"{told}\n  Choose 1 (first-move.rules:13)" in command(*asked).out
    assert command(*asked, "--json").json["rows"][0]["values"].get("2") == loud


def test_every_way_of_ending_is_shown_apart_and_only_a_failure_is_a_fault():
    done = odds("risky")
    shown = {"大成功 50.00% 1/2", "(no outcome) 16.67% 1/6", "(refused) 16.67% 1/6"}
    assert shown | {"(failed) 16.67% 1/6", "16.67% Too low. (my.rules:9)"} <= set(words(done.out))
    assert (done.status, done.err.count("error["), odds("picky").status) == (1, 1, 0)
    assert odds("risky", "edge=0..1").status == 1


def test_ranges_give_every_combination():
    rows = odds("total", "a=−1…０", "b=10..11", "--json").json["rows"]
    assert [(row["args"], row["mean"]) for row in rows] == [
        ({"a": a, "b": b}, str(Fraction(3, 2) + a + b)) for a in (-1, 0) for b in (10, 11)
    ]
    table = words(odds("total", "a=0..1", "b=0").out)
    assert table[2:] == ["a 1 2 3 mean", "0 50.00% 50.00% 0% 1.50", "1 0% 50.00% 50.00% 2.50"]


def test_only_a_number_is_swept():
    assert odds("echo", "words=1..3", "--json").json["rows"][0]["values"] == {"1..3": "1"}
    assert odds("sized", "numbers=1..3").status == 2


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["total", "a=5..1", "b=0"], "lower end first"),
        (["total", "a=1..", "b=0"], "lower end first"),
        (["total", "a=1..30", "b=1..30"], "900 rows"),
        (["total", "a=1..1000000000000000000", "b=0"], "the most is 500"),
        (["risky", "edge=0..4"], "outside 0..3"),
        (["wide", "--budget", "0"], "1 or more"),
        (["wide", "--csv"], "cannot be combined"),
        (["wide", "--of", "nois"], "noise"),
    ],
)
def test_wrong_usage(arguments, told):
    done = odds(*arguments, "--json")
    assert (done.status, done.json["rows"]) == (2, [])
    assert told in str(done.json["diagnostics"])


def test_labels_line_up_in_wide_characters():
    lines = odds("mood").out.splitlines()[3:]
    assert words("\n".join(lines)) == ["穏やか 25.00% 1/4", "Wild 75.00% 3/4"]
    assert len({cell_len(line.partition("%")[0]) for line in lines}) == 1


@pytest.mark.parametrize("room", [39, 79])
def test_charts_and_tables_fit(room, monkeypatch):
    monkeypatch.setattr(layout, "_chart_width", lambda: room)
    for arguments in (["wide"], ["total", "a=1..9", "b=0"], ["echo", "words=" + "長い" * 60]):
        assert max(map(cell_len, odds(*arguments).out.splitlines()[1:])) <= room


def test_many_values_are_grouped():
    lines = words(odds("wide").out)
    assert lines[3:5] == ["1..50 5.00% 1/20 100%", "51..100 5.00% 1/20 95.00%"]
    assert lines[-2:] == ["951..1000 5.00% 1/20 5.00%", "Mean: 500.50 (1001/2)"]


def test_the_mean_is_over_the_numbers():
    assert "Mean, where there is a number: 3.50 (7/2)" in odds("maybe").out
    values = odds("maybe", "--json").json["rows"][0]["values"]
    assert values == {"none": "1/2", "3": "1/4", "4": "1/4"}


def test_a_tiny_chance_is_not_nothing():
    assert words(odds("long_shot").out)[3:] == ["no >99.99%", "yes <0.01%"]
    assert numerals.percent(Fraction(1, 10**400)) == "<0.01%"
    assert numerals.decimal(Fraction(1, 10**400)) == "1E-400"


def test_a_fraction_of_any_length():
    assert numerals.fraction(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
    (row,) = odds("patience", "--json").json["rows"]
    over, under = map(Decimal, row["unresolved"].split("/"))
    assert (row["values"]["0"], 0 < over / under < 1e-9) == ("1/100", True)
    assert max(map(len, odds("patience").out.splitlines())) < 80


def test_an_estimate_never_looks_exact(monkeypatch):
    monkeypatch.setattr("rulewright.limits.ESTIMATE_TRIALS", 2000)
    (row,) = odds("mood", "--budget", "1", "--json").json["rows"]
    low, high = row["intervals"]["values"]["calm"]
    assert (row["exact"], row["trials"]) == (False, 2000)
    assert 0.2 < low < row["values"]["calm"] < high < 0.3
    done = odds("mood", "--budget", "1")
    assert ("/" in done.out, done.out.count(" ~"), "2000 trials" in done.out) == (False, 2, True)
    assert (done.status, "warning[estimate]" in done.err) == (0, True)
    swept = odds("total", "a=0..1", "b=0", "--budget", "1").out
    assert " 50.00%" not in swept and "±" in swept and "2000" in swept
    line = next(csv.DictReader(io.StringIO(odds("mood", "--budget", "1", "--csv").out)))
    assert (line["exact"], line["fraction"], line["trials"]) == ("false", "", "2000")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@x", " =1", "\t=1", "＝1"])
def test_text_in_a_csv_is_no_formula(text):
    line = next(csv.DictReader(io.StringIO(odds("echo", f"words={text}", "--csv").out)))
    assert [line["words"], line["id"], line["label"]] == ["'" + text] * 3


def test_numbers_in_a_csv_stay_numbers():
    lines = list(csv.reader(io.StringIO(odds("total", "a=-5..-4", "b=0", "--csv").out)))
    assert lines[1][:8] == ["-5", "0", "value", "-4", "-4", "0.5", "true", "1/2"]


def test_text_cannot_steer_the_terminal():
    assert "\x1b" not in odds("echo", "words=\x1b[2J").out
