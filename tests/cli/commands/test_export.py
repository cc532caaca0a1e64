"""`export`, from a file and at the table."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from support import command, write_files

RULES = """
state gold "Gold": 0.. = 0
move dig "Dig"
  gold += 1d6
end
move rest "Rest"
  gold += 1
  gold += ask number "How long?"
end
"""
MANIFEST = "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\n"
SAVE = Path("g.save")


@pytest.fixture(autouse=True)
def three_digs(among_the_examples):
    write_files(Path("mine"), {"a.rules": RULES, "pack.yaml": MANIFEST, "tests/.keep": ""})
    with rulewright.load("mine").open_game(SAVE) as game:
        for face in (1, 2, 4):
            game.run("dig", dice=[face])


def export(*arguments):
    return command("export", "mine", *arguments, "--save", SAVE)


def test_the_state_starts_another_game():
    assert export("state", "--out", "now.yaml").status == 0
    assert command("run", "mine", "dig", "--dice", 1, "--state", "now.yaml", "--json").json[
        "state"
    ] == {"gold": 8}


@pytest.mark.parametrize(
    ("entries", "numbers"),
    [("2", "2"), ("2..", "23"), ("..2", "12"), ("1-2", "12"), ("-2", "23"), ("２..９", "23")],
)
def test_a_stretch_of_the_log(entries, numbers):
    lines = export("log", "--entries", entries).out.split("\n")
    assert [line for line in lines if "#" in line] == ["# Mine", *(f"## {n}. Dig" for n in numbers)]


def test_a_scenario_becomes_a_test():
    done = export("scenario", "--name", "digging", "--out", "mine/tests/dig.yaml", "--json").json
    assert (Path(done["file"]).read_text("utf-8"), done["diagnostics"]) == (done["text"], [])
    [scenario] = command("test", "mine", "--json").json["scenarios"]
    assert (scenario["name"], scenario["passed"]) == ("digging", True)


def test_under_edited_rules_the_save_is_only_read_and_a_failing_scenario_is_announced():
    command("run", "mine", "rest", "--save", SAVE)
    before = SAVE.read_bytes()
    waiting = export("state")
    assert ("gold: 7\n" in waiting.out, "question-waiting" in waiting.err) == (True, True)
    write_files(Path("mine"), {"a.rules": RULES.replace("+= 1", "+= 2") + "state day: int = 1"})
    found = export("scenario", "--json").json["diagnostics"]
    assert [it["code"] for it in found] == ["question-waiting", "unexpected"]
    assert SAVE.read_bytes() == before


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["log", "--out", SAVE], "already exists"),
        (["log", "--out", "mine/a.rules"], "already exists"),
        (["log", "--out", "mine"], "is not a file"),
        (["log", "--out", "mine/a.rules/log.md"], "cannot be written"),
        (["log", "--out", SAVE, "--force"], "the saved game itself"),
        (["lgo"], "`log`"),
        (["log", "--entries", "3..1"], "not a stretch"),
        (["log", "--entries", "0"], "not a stretch"),
        (["log", "--entries", "soon"], "not a stretch"),
        (["log", "--name", "x"], "no use"),
        (["state", "--entries", "1"], "no use"),
        (["scenario", "--entries", "8..9", "--out", "none.yaml"], "no move was made"),
    ],
)
def test_wrong_usage_touches_no_file(arguments, words):
    before, finished = files(), export(*arguments)
    assert (finished.status, finished.out, files()) == (2, "", before)
    assert words in finished.err


@pytest.mark.parametrize("content", [None, b"", b"notes"])
def test_what_is_not_a_save_does_not_become_one(content):
    SAVE.unlink() if content is None else SAVE.write_bytes(content)
    before, finished = files(), export("state", "--json")
    assert finished.status != 0
    assert (finished.json["text"], files()) == (None, before)


def test_a_full_disk_leaves_no_half_of_a_file(environment):
    resource = pytest.importorskip("resource")
    finished = subprocess.run(
        [sys.executable, "-m", "rulewright", "export", "mine", "log", "--save", SAVE, "--out", "x"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        env=environment | {"PYTHONDONTWRITEBYTECODE": "1", "RULEWRIGHT_CACHE": "off"},
        capture_output=True,
        check=False,
    )
    assert (finished.returncode, Path("x").exists()) == (2, False)
    assert b"cannot be written" in finished.stderr


def test_at_the_table(monkeypatch):
    lines = ["export log", "rest", "/export log 2..3", "/export state g.save", "/export", "5"]
    lines += ['/export scenario -2 "mine/tests/a b.yaml"', "экспорт состояние"]
    lines.insert(-1, "/language ru")
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
    finished = command("play", "mine", "--save", SAVE)
    assert ("already exists" in finished.err, "say what" in finished.err) == (True, True)
    logs = [Path(name).read_text("utf-8") for name in ("mine-log.md", "mine-log-2.md")]
    assert [log.count("## ") for log in logs] == [3, 2]
    assert "gold: 13\n" in Path("mine-state.yaml").read_text("utf-8")
    assert command("test", "mine", "--json").json["passed"] == 1


@pytest.mark.parametrize("kind", ["log", "scenario", "state"])
def test_leaving_a_pack_out_says_nothing_of_the_game_going_on(kind):
    manifest = MANIFEST.replace("id: mine", "id: lucky") + "extends: {mine: any}\n"
    rules = "state luck: 0.. = 0\nmove pray\n  luck += 2\nend\n"
    write_files(Path("lucky"), {"pack.yaml": manifest, "a.rules": rules})
    assert command("run", "mine", "pray", "--with", "lucky", "--save", SAVE).status == 0
    before, entries = SAVE.read_bytes(), ["--entries", "1..3"] if kind == "scenario" else []
    told = export(kind, *entries, "--without", "lucky", "--json").json
    warnings = [(found["message"], found["hint"]) for found in told["diagnostics"]]
    left_out = "the export leaves out what these rules cannot hold: `luck = 2`"
    assert warnings == ([(left_out, "the saved game is unchanged")] if kind == "state" else [])
    assert SAVE.read_bytes() == before
    if kind == "log":
        assert told["text"] == export("log").out
