"""`test --record`, and the scenarios that are then held to it."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

import rulewright
from support import ROOT, command, write_files

MANIFEST = "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\n"
RULES = """\
role gm "GM"
state gold "Gold": 0.. = 3
state noise "Noise": 0..5 = 0

move dig "Dig"
  require gold > 0 else "No money for a spade."
  let depth = ask number 1..3 "How deep?" by gm default 2
  if d6 + depth >= 6
    outcome rich
    gold += depth
    say "Gold, {depth} down."
  else
    outcome poor
  end
  choose 1
  option rest "Rest"
  option sing "Sing"
    noise += 1
  end
end

rule purse() -> int
  return gold * 2
end

module night
  upon dusk
    noise = 0
  end
end
event dusk
move sleep
  emit dusk
end
"""
SCENARIOS = """\
scenarios:
  - name: a find
    steps:
      - {run: dig, dice: [3], answers: [3, sing]}
      - {run: purse}
  - name: broke
    given: {gold: 0}
    steps: [{run: dig, expect: {status: refused}}]
  - name: left waiting
    steps: [{run: dig, dice: [1], answers: [1], expect: {status: waiting}}]
"""
# Packs hold such files, so this one must pass in every later release, fingerprints and all.
RECORDED = """\
# Rulewright record, format 1. `rulewright test --record` writes it, and `test` reads it.

scenario "a find" 6eb35130be1f
  run dig
    ask "How deep?", by gm, range 1..3, default 2, answer 3
    roll d6 = 6
    say "Gold, 3 down."
    ask "Choose 1", options [rest, sing], answer sing
    outcome rich
    change gold: 6
    change noise: 1
  run purse
    value 12

scenario "broke" 2244c7fe4889
  run dig
    refused "No money for a spade."

scenario "left waiting" 01bce64a076d
  run dig
    ask "How deep?", by gm, range 1..3, default 2, answer 1
    roll d6 = 2
    ask "Choose 1", options [rest, sing]
    waiting
"""
RECORD = Path("mine/tests/scenarios.record.txt")


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"pack.yaml": MANIFEST, "mine.rules": RULES, "tests/a.yaml": SCENARIOS}
    write_files(Path("mine"), files | {"tests/scenarios.record.txt": RECORDED})


def edit(name, old, new):
    text = Path("mine", name).read_text("utf-8")
    assert old in text
    Path("mine", name).write_text(text.replace(old, new, 1), "utf-8")


def faults():
    scenarios = command("test", "mine", "--json").json["scenarios"]
    return [(it["line"], it["message"]) for each in scenarios for it in each["diagnostics"]]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_record_has_all_that_the_scenarios_do_whoever_writes_it(language):
    RECORD.unlink()
    done = command("test", "mine", "--record", "--json", "--lang", language)
    new = ["a find", "broke", "left waiting"]
    assert done.json["record"] == {"written": [RECORD.as_posix()], "new": new, "changed": []}
    assert RECORD.read_bytes().decode() == RECORDED
    assert command("test", "mine").out == "3 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "told"),
    [
        ("default 2", "default 1", 4, "default 2, answer 3`, and now does `ask"),
        ("1..3", "1..4", 4, "range 1..4"),
        (" by gm", "", 4, "by gm"),
        ("d6 +", "d8 +", 4, "did `roll d6 = 6`, and now does `roll d8 = 6`"),
        ("gold += depth", "gold += 1", 4, "did `change gold: 6`, and now does `change gold: 4`"),
        ("    noise += 1\n", "", 4, "no longer does `change noise: 1`"),
        ('    say "Gold, {depth} down."\n', "", 4, 'no longer does `say "Gold, 3 down."`'),
        ("  choose 1", '  say "Phew."\n  choose 1', 4, 'now does `say "Phew."`, which is not'),
        ("  option rest", '  option nap "Nap"\n  option rest', 4, "options [nap, rest, sing]"),
        ("outcome rich", "outcome lucky", 4, "did `outcome rich`, and now does `outcome lucky`"),
        ("gold * 2", "gold * 3", 5, "did `value 12`, and now does `value 18`"),
        ("No money", "No cash", 8, 'now does `refused "No cash for a spade."`'),
    ],
)
def test_a_change_that_nothing_expects_fails_at_its_step(old, new, line, told):
    edit("mine.rules", old, new)
    assert faults()[0][0] == line and told in faults()[0][1]
    assert command("pack", "mine").status == 1
    assert RECORD.read_text("utf-8") == RECORDED
    done = command("test", "mine", "--record")
    assert done.status == 0 and re.search(r"0 new, [12] changed\n  (a find|broke)", done.out)
    assert faults() == []


def test_a_scenario_that_is_renamed_moved_or_made_stricter_is_still_held():
    edit("tests/a.yaml", "a find", "treasure")
    edit("tests/a.yaml", "{run: purse}", "{expect: {status: done}, run: purse}")
    Path("mine/tests/a.yaml").rename("mine/tests/b.yaml")
    edit("mine.rules", "gold * 2", "gold * 3")
    assert [line for line, _ in faults()] == [5]


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("dice: [3]", "dice: [4]", "1 scenario is"),
        ("scenarios:", "given: {noise: 1}\nscenarios:", "3"),
    ],
)
def test_one_that_plays_something_else_passes_and_is_counted(old, new, count):
    edit("tests/a.yaml", old, new)
    done = command("test", "mine")
    assert done.status == 0 and done.out.startswith(count) and "not in the record" in done.out


def test_what_fails_or_is_not_played_keeps_its_record_and_what_is_gone_loses_it():
    edit("mine.rules", "gold * 2", "gold * 3")
    edit("mine.rules", "No money", "No cash")
    assert command("test", "mine", "--record", "--only", "broke").status == 0
    assert RECORD.read_text("utf-8") == (expected := RECORDED.replace("No money", "No cash"))
    edit("tests/a.yaml", "{run: purse}", "{run: purse, expect: {value: 12}}")
    edit("tests/a.yaml", SCENARIOS[SCENARIOS.index("  - name: left") :], "")
    assert command("test", "mine", "--record").status == 1
    assert RECORD.read_text("utf-8") == expected[: expected.index('\nscenario "left')]


def test_nothing_is_recorded_while_a_file_of_scenarios_cannot_be_read():
    write_files(Path("mine"), {"tests/a.yaml": "scenarios: [", "tests/b.yaml": SCENARIOS[:100]})
    assert command("test", "mine", "--record").status == 1
    assert RECORD.read_text("utf-8") == RECORDED


@pytest.mark.parametrize(
    "saved",
    [
        RECORDED.replace("\n", "\r\n").encode("utf-8-sig"),
        RECORDED.encode("utf-16"),
        RECORDED.replace("\n", " \n").replace("  ", "\t").rstrip().encode(),
        RECORDED.replace("\n\n", "\n# Checked against the book.\n").encode(),
    ],
)
def test_a_record_that_an_editor_has_saved_reads_the_same(saved):
    RECORD.write_bytes(saved)
    assert command("test", "mine").out == "3 passed, 0 failed\n"


@pytest.mark.parametrize("text", ["My own notes.\n", RECORDED.replace("format 1", "format 12")])
def test_another_file_of_that_name_is_an_error_and_stays(text):
    RECORD.write_text(text, "utf-8")
    for arguments in (["check"], ["test"], ["test", "--record"]):
        done = command(*arguments, "mine")
        assert done.status == 1 and "rename or delete it" in done.out + done.err
    assert RECORD.read_text("utf-8") == text


def test_a_record_is_of_a_pack_by_itself():
    Path("loud.rules").write_text('after dig\n  say "Clang."\nend\n')
    for flags in (["--with", "loud.rules"], ["--module", "night"]):
        assert command("test", "mine", *flags).status == 0
        assert "by itself" in command("test", "mine", "--record", *flags).err
    assert RECORD.read_text("utf-8") == RECORDED


def test_it_is_shared_and_a_zip_cannot_be_recorded():
    assert command("pack", "mine", "--out", "mine.zip").status == 0
    assert zipfile.ZipFile("mine.zip").read("tests/scenarios.record.txt").decode() == RECORDED
    assert "in a folder" in command("test", "mine.zip", "--record").err


def test_a_scenario_that_is_recorded_needs_no_expectation():
    assert rulewright.check("mine") == []
    RECORD.unlink()
    assert [found.code for found in rulewright.check("mine")] == ["no-expectation"]


def test_a_long_line_is_cut_short_and_its_end_still_counts():
    edit("mine.rules", "Gold, {depth} down.", "Gold! " * 500 + "Silver.")
    command("test", "mine", "--record")
    assert RECORD.stat().st_size < len(RECORDED) + 600 and faults() == []
    edit("mine.rules", "Silver", "Tin")
    assert len(faults()) == 1


def test_a_game_with_secrets_passes_its_own_record():
    shutil.copytree(ROOT / "rulesets" / "precious-junk", "copy")
    first = command("test", "copy", "--record", "--json").json
    assert len(first["record"]["new"]) == first["passed"] > 0 == first["failed"]
    again = command("test", "copy", "--json", "--lang", "ja").json
    assert (again["failed"], again["record"]["new"]) == (0, [])
