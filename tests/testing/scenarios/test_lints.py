"""Scenarios that prove nothing, and folders from which nothing loads."""

import pytest

import rulewright
from support import write_files

MOVE = 'move act\n  say "Done."\nend\n'
HOMEBREW = "format: 1\nid: mine\nversion: 1.0.0\ntitle: M\nlanguage: en\nextends: {base: any}\n"


def checked(folder, files):
    found = rulewright.check(write_files(folder, files))
    return [(each.severity, each.code, each.line) for each in found]


def scenarios(steps):
    return f"scenarios:\n  - name: a\n    steps: {steps}\n"


@pytest.mark.parametrize(
    "rest", ["", ", expect: {}", ", expect: {state: {}}", ", expect: {says: []}"]
)
def test_a_scenario_that_expects_nothing(tmp_path, rest):
    files = {"game.rules": MOVE, "tests/a.yaml": scenarios(f"[{{run: act{rest}}}]")}
    assert checked(tmp_path, files) == [("warning", "no-expectation", 2)]


@pytest.mark.parametrize("expect", ["{status: done}", "{says: Done}"])
def test_one_step_with_an_expectation_is_enough(tmp_path, expect):
    steps = f"[{{run: act}}, {{run: act, expect: {expect}}}]"
    assert checked(tmp_path, {"game.rules": MOVE, "tests/a.yaml": scenarios(steps)}) == []


def test_scenarios_in_the_wrong_folder(tmp_path):
    files = {
        "game.rules": MOVE,
        "test/a.yaml": scenarios("[{run: act}]"),
        "notes/ideas.yaml": "scenarios: [a heist, a siege]\n",
    }
    assert checked(tmp_path, files) == [("warning", "not-a-pack", 1)]


def test_a_folder_without_rules_is_an_error(tmp_path):
    assert checked(tmp_path, {"notes.md": "Soon."}) == [("error", "not-a-pack", 1)]


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({}, 1),
        ({"moves.rule": MOVE}, 1),
        ({"moves.rules.txt": MOVE}, 1),
        ({"start.yaml": "gold: 2\n"}, 0),
        ({"pack.yaml": HOMEBREW + "modules: [hard]\n"}, 0),
    ],
)
def test_homebrew_from_which_nothing_loads(tmp_path, files, count):
    write_files(tmp_path, {"base/game.rules": "state gold: int = 0\nmodule hard\nend\n" + MOVE})
    found = checked(tmp_path / "mine", {"pack.yaml": HOMEBREW, **files})
    assert found == [("warning", "not-a-pack", 1)] * count
