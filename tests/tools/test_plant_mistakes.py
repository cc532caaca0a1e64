"""tools/plant_mistakes.py, on a pack so small that each verdict can be worked out by reading it."""

import importlib
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from support import ROOT

RULES = """\
enum Mood
  calm
  angry
end

entity Hero
  wounds: int = 0
  scars: int = 0
  mood: Mood = calm
end

state gold: 0.. = 5

move fight(hero: Hero, armed: bool = true)
  require gold > 0 and not hero.mood == angry else "No."  # 1 < 2 and not so
  let total = d6 + max(gold, 0)
  match total
  case 9+: outcome win
  case 8-
    outcome loss
    if armed
      hero.wounds += 1
    end
    say "Only {total}, and not + 1 end"
  end
end
"""
SCENARIOS = """\
scenarios:
  - name: a loss wounds
    steps:
      - {run: fight, dice: [3], expect: {outcome: loss, state: {ada.wounds: 1, ada.scars: 0}}}
"""


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "tiny"
    (folder / "tests").mkdir(parents=True)
    (folder / "a.rules").write_text(RULES)
    (folder / "start.yaml").write_text("Hero: {ada: {wounds: 0}}\n")
    (folder / "tests" / "a.yaml").write_text(SCENARIOS)
    return folder


@pytest.fixture
def plant(pack, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.syspath_prepend(ROOT / "tools")
    main = importlib.import_module("plant_mistakes").main
    return lambda *flags: CliRunner().invoke(main, [str(pack), *map(str, flags)])


def planted(plant, *flags):
    return json.loads(plant("--json", *flags).stdout)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("dropped-argument", {"let total = d6 + max(gold)": "check"}),
        ("deleted-let", {"": "check"}),
        ("plus-for-minus", {"let total = d6 - max(gold, 0)": "warning"}),  # never 9
        ("add-for-subtract", {"hero.wounds -= 1": "test"}),
        ("another-field", {"hero.scars += 1": "test"}),
        ("true-for-false", {"move fight(hero: Hero, armed: bool = false)": "test"}),
        ("deleted-require", {"": "warning"}),  # `angry` is no longer used
        ("swapped-outcome", {"case 9+: outcome loss": "missed", "outcome win": "check"}),
    ],
)
def test_verdicts(plant, kind, expected):
    assert {each["becomes"]: each["result"] for each in planted(plant, "--kind", kind)} == expected


@pytest.mark.parametrize("kind", ["moved-boundary", "and-for-or", "dropped-not"])
def test_texts_and_comments_are_left_alone(plant, kind):
    [mistake] = planted(plant, "--kind", kind)
    assert mistake["line"] == 15
    assert mistake["becomes"].endswith('"No."  # 1 < 2 and not so')


def test_a_record_holds_the_same_moves_to_more(plant):
    """The author's scenario passes with any die that has a 3."""
    for flags, result in (((), "missed"), (("--recorded",), "test")):
        assert [each["result"] for each in planted(plant, "--kind=another-die", *flags)] == [result]


def test_a_covering_set_drops_a_scenario_that_reaches_nothing_new(plant, pack):
    again = SCENARIOS.replace("ada.scars: 0}", "ada.scars: 0}, rolls: d6")
    (pack / "tests" / "b.yaml").write_text(again)
    for flags, result in (((), "test"), (("--covering",), "missed")):
        assert [each["result"] for each in planted(plant, "--kind=another-die", *flags)] == [result]


def test_every_kind_is_planted_the_same_for_a_seed_and_no_file_changes(plant, pack):
    first = planted(plant, "--each", 1, "--seed", 7)
    assert [each["kind"] for each in first] == list(importlib.import_module("planting.kinds").KINDS)
    assert all(each["was"] != each["becomes"] for each in first)
    assert planted(plant, "--each", 1, "--seed", 7) == first
    assert planted(plant, "--each", 1, "--seed", 8) != first
    assert (pack / "a.rules").read_text() == RULES


def test_a_listed_mistake_is_left_out_aloud_unless_it_is_caught(plant, tmp_path):
    entry = "[[harmless]]\nfile = 'tiny/a.rules'\nwas = '{}'\nbecomes = '{}'\nreason = 'why not'\n"
    listing = tmp_path / "list.toml"
    guard = RULES.splitlines()[14].strip()
    looser = guard.replace(">", ">=")
    listing.write_text(
        entry.format(guard, looser) + entry.format("hero.wounds += 1", "hero.wounds -= 1")
    )
    kinds = ["--kind=moved-boundary", "--kind=add-for-subtract", "--kind=and-for-or"]
    lines = plant("--harmless", listing, *kinds).stdout.splitlines()
    assert lines[:10] == [
        "Left out: 1",
        "tiny/a.rules:15: moved-boundary",
        f"  - {guard}",
        f"  + {looser}",
        "  because why not",
        "",
        "Warning: 0",
        "",
        "Missed: 1",
        "tiny/a.rules:15: and-for-or",
    ]
    assert lines[-1].split() == ["all", "3", "1", "0", "1", "0", "1", "50.0%", "50.0%"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.rules", "move\n"), ("tests/a.yaml", SCENARIOS.replace("[3]", "[4]"))]
)
def test_a_pack_that_fails_already_is_refused(plant, pack, name, text):
    (pack / name).write_text(text)
    result = plant()
    assert result.exit_code == 1
    assert "must pass" in result.stderr


def test_it_starts_without_its_folder_on_the_path():
    script = ROOT / "tools" / "plant_mistakes.py"
    start = [sys.executable, "-P", script, "--help"]
    variables = os.environ | {"PYTHONPATH": str(ROOT / "interpreter")}
    assert b"--each" in subprocess.check_output(start, env=variables)
