"""`rulewright test`."""

from pathlib import Path

import pytest

from support import command, write_files


def test_passing_scenarios():
    finished = command("test", "delve")
    assert (finished.status, finished.out) == (0, "3 passed, 0 failed\n")


def test_a_failure_shows_what_happened_and_where():
    file = Path("delve/tests/door.yaml")
    file.write_text(file.read_text().replace("ada.wounds: 1", "ada.wounds: 3"))
    finished, told = command("test", "delve"), command("test", "delve", "--json").json
    assert finished.status == 1
    for words in ("FAILED: a weak hit", "| Ada takes 1 wound.", "door.yaml:15:", "be 3, but is 1"):
        assert words in finished.out
    assert (told["passed"], told["failed"]) == (2, 1)
    assert [scenario["passed"] for scenario in told["scenarios"]] == [False, True, True]


def test_a_scenario_file_that_cannot_be_read_fails_the_run():
    write_files(Path("delve"), {"tests/more.yaml": "scenarois: []"})
    finished = command("test", "delve")
    assert (finished.status, "did you mean `scenarios`?" in finished.out) == (1, True)


@pytest.mark.parametrize(("words", "count"), [("IN THE DARK", 1), ("a door", 1), ("door.yaml", 3)])
def test_only(words, count):
    assert command("test", "delve", "--only", words, "--json").json["passed"] == count


def test_coverage_lists_what_no_passing_step_reaches():
    rules = 'move m\n  if d6 > 3\n    say "high"\n  else\n    say "low"\n  end\nend\n'
    scenarios = """
        scenarios:
        - {name: passes, steps: [{run: m, dice: [6]}]}
        - {name: fails, steps: [{run: m, dice: [1], expect: {says: high}}]}
        """
    write_files(Path("p"), {"a.rules": rules, "tests/t.yaml": scenarios})
    out = command("test", "p", "--coverage").out
    assert "p/a.rules:4" in out and "Coverage: 2 of 3 branches" in out
    coverage = command("test", "p", "--json").json["coverage"]
    assert (coverage["branches"], coverage["covered"]) == (3, 2)
    assert [branch["line"] for branch in coverage["uncovered"]] == [4]


def test_a_pack_without_scenarios_says_where_they_go():
    finished = command("test", "first-move.rules")
    assert (finished.status, "tests/*.yaml" in finished.out) == (0, True)


@pytest.mark.parametrize("words", ["ada's door", "ADA’S DOOR"])
@pytest.mark.parametrize("name", ["Ada's door", "Ada’s door"])
def test_only_reads_either_apostrophe(name, words):
    steps = "[{run: make_camp, expect: {status: done}}]"
    write_files(
        Path("delve"), {"tests/more.yaml": f"scenarios:\n- name: {name}\n  steps: {steps}\n"}
    )
    assert command("test", "delve", "--only", words, "--json").json["passed"] == 1
