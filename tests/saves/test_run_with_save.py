"""`run --save`, each command standing for a process of its own."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from saves.small_game import RULES, START
from support import ROOT, command, write_files

FILES = {
    "base/pack.yaml": "format: 1\nid: base\nversion: 1.0.0\ntitle: Base\nlanguage: en\n",
    "base/game.rules": RULES + "module oaths\n  state oaths: int = 0\nend\n",
    "base/start.yaml": START,
    "house.rules": "state luck: int = 0\nmove pray\n  luck += 1\nend\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "table", FILES))


def run(*arguments):
    return command("run", "base", *arguments, "--save", "game.save", "--json")


def codes(finished):
    return [found["code"] for found in finished.json["diagnostics"]]


def test_a_question_is_answered_by_a_later_command():
    assert run("wager", "--dice", 7).status == 3
    assert (run().status, run().json["question"]["text"]) == (3, "How many?")
    wrong, busy = run("--answer", 9), run("tick")
    assert (wrong.status, codes(wrong)) == (2, ["bad-answer"])
    assert "--abandon" in busy.json["diagnostics"][0]["hint"]
    assert run("--answer", 2).json["question"]["text"] == "Sure?"
    done = run("--answer", "yes", "--answer", "more")
    assert (done.status, codes(done)) == (0, ["unused-input"])
    assert (done.json["state"]["total"], done.json["state"]["count"]) == (7, 2)
    assert codes(run("--answer", 1)) == codes(run()) == codes(run("--abandon")) == ["no-question"]


def test_a_waiting_move_is_abandoned_or_finished_automatically():
    run("wager")
    assert run("--abandon").status == 0
    run("wager")
    assert run("tick", "--abandon").json["state"]["count"] == 1
    run("wager")
    assert run("--answer", 3, "--auto").json["status"] == "refused"  # "Sure?" gets a no


def test_real_dice_are_given_with_either_flag():
    import rulewright

    with rulewright.load("base").open_game("game.save") as game:
        game.real_dice = True
    for flag in ("--dice", "--answer"):
        assert run("throw").json["question"]["kind"] == "dice"
        assert run(flag, 0).status == 2
        assert run(flag, 5).json["state"]["total"] == 5


def test_packs_and_modules_are_remembered_even_if_the_folder_moves(tmp_path, monkeypatch):
    run("pray", "--with", "house.rules", "--module", "oaths")
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(shutil.move("table", "moved"))
    again = run("pray")
    assert (again.json["state"]["luck"], again.json["state"]["oaths"], codes(again)) == (2, 0, [])
    run("tick", "--no-module", "oaths")
    assert "oaths" not in run("tick").json["state"]
    os.rename("house.rules", "house.old")
    assert "--without house" in run("tick").json["diagnostics"][0]["hint"]
    assert "set-aside" in codes(run("tick", "--without", "house"))
    os.rename("house.old", "house.rules")
    assert run("pray", "--with", "house.rules").json["state"]["luck"] == 3


def test_seed_and_state_are_for_a_new_game():
    run("tick", "--seed", 1)
    assert (codes(run("tick", "--seed", 1)), codes(run("tick", "--seed", 2))) == (
        [],
        ["unused-input"],
    )


def test_wrong_usage_and_wrong_files():
    assert (run().status, command("run", "base").status) == (2, 2)
    assert command("run", "base", "tick", "--abandon").status == 2
    assert (run("tikc").status, run("throw", "--dice", 0).status) == (2, 2)
    assert codes(command("run", "base", "tick", "--save", "", "--json")) == ["usage"]
    assert not os.path.exists("game.save")
    run("pray", "--with", "house.rules")
    other = command("run", "precious-junk", "x", "--save", "game.save", "--json")
    assert (other.status, codes(other)) == (1, ["other-game"])
    assert codes(command("run", "base", "tick", "--save", "house.rules", "--json")) == [
        "not-a-save"
    ]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("key", ["ctrl-c", "ctrl-d"])
def test_leaving_the_terminal_keeps_the_answers_and_the_question(key):
    import pty
    import signal

    keyboard, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "rulewright", "run", "base", "wager", "--save", "game.save"],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"PYTHONPATH": str(ROOT / "interpreter")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    for prompt, typed in ((b"How many?", b"2\n"), (b"Sure?", b"\x04" * (key == "ctrl-d"))):
        seen = b""
        while b"> " not in seen.partition(prompt)[2]:
            seen += os.read(keyboard, 4096)
        os.write(keyboard, typed)
    while key == "ctrl-c" and process.poll() is None:
        process.send_signal(signal.SIGINT)  # again, if `readline` was not yet listening
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            continue
    assert process.wait(60) == 3
    os.close(keyboard)
    assert run("--answer", "yes").json["state"]["count"] == 2


def test_a_new_or_edited_translation_changes_nothing_in_the_file():
    run("wager")
    before = Path("game.save").read_bytes()
    assert command("translate", "base", "ru").status == 0
    [catalogue] = Path("base").rglob("ru.po")
    blank = catalogue.read_text("utf-8")
    for words in ("Сколько?", "Ваша ставка?"):
        filled = blank.replace('"How many?"\nmsgstr ""', f'"How many?"\nmsgstr "{words}"')
        catalogue.write_text(filled, "utf-8")
        shown = run("--lang", "ru")
        assert shown.json["question"]["text"] == words
        assert codes(shown) == ["no-translation"]  # for the texts that are still blank
    assert Path("game.save").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 300, errno.ENAMETOOLONG), ("loop", errno.ELOOP)],
    ids=["long", "loop"],
)
def test_a_name_that_no_file_can_have_is_refused_with_its_cause(name, cause):
    os.symlink("loop", "loop")
    finished = command("run", "house.rules", "pray", "--save", name)
    assert (finished.status, os.strerror(cause) in finished.err) == (1, True)
