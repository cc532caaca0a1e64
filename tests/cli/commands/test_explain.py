"""The `explain` command."""

import pytest

from rulewright.explanations.meanings import MEANINGS
from support import command, write_files

D66 = """\
d66: Warning: `d66` is one die with 66 sides, not tens and ones

Wrong
  game.rules
    rule encounter -> int
  >   return d66
    end
  $ rulewright check game.rules

Right
  game.rules
    rule encounter -> int
  >   return d6 * 10 + d6
    end
  $ rulewright check game.rules
"""


def test_it_shows_both_examples_and_marks_where_they_differ():
    finished = command("explain", "d66")
    assert (finished.status, finished.out) == (0, D66)


def test_it_names_an_encoding_where_that_is_the_mistake():
    assert "game.rules, saved as cp1251" in command("explain", "encoding").out


def test_with_no_code_it_lists_them_all():
    assert [line.split()[0] for line in command("explain").out.splitlines()] == list(MEANINGS)


@pytest.mark.parametrize("typed", ["BAND_GAP", "error[band-gap]:", "ｂａｎｄ－ｇａｐ", "band–gap"])
def test_a_code_is_taken_as_people_type_or_copy_it(typed):
    assert command("explain", typed, "--json").json["code"] == "band-gap"


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("band-gpa", "did you mean `band-gap`?"), ("", "`rulewright explain` lists the codes")],
)
def test_a_wrong_code_is_wrong_usage(typed, hint):
    finished = command("explain", typed, "--json")
    [found] = finished.json["diagnostics"]
    assert (finished.status, found["code"], found["hint"]) == (2, "usage", hint)


def test_it_speaks_the_language_asked_for():
    assert "ошибка[usage]" in command("explain", "band-gpa", "--lang", "ru").err


def test_the_json_is_enough_to_repeat_the_mistake(tmp_path, monkeypatch):
    wrong = command("explain", "encoding", "--json").json["wrong"]
    write_files(tmp_path, {f["name"]: f["text"].encode(f["encoding"]) for f in wrong["files"]})
    monkeypatch.chdir(tmp_path)
    found = command(*wrong["command"].split()[1:], "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["encoding"]
