"""No command replaces a file that Rulewright did not write, or that was edited since."""

import io
import os
import stat
from pathlib import Path

import pytest

from rulewright import InputError
from rulewright.packs.atomic import write_whole
from support import command, write_files

RULES = (
    'state n: int = 0\n\nmove go "Go"\n  n += 1\nend\n\nmove fall "Fall"\n  n = 1 / (n - n)\nend\n'
)
WRITERS = {
    "p.html": ["sheet", "p.rules"],
    "log.md": ["export", "p.rules", "log", "--save", "g.save", "--out", "log.md"],
    "state.yaml": ["export", "p.rules", "state", "--save", "g.save", "--out", "state.yaml"],
    "test.yaml": ["export", "p.rules", "scenario", "--save", "g.save", "--out", "test.yaml"],
    "fault.yaml": ["playtest", "p.rules", "--seed", "1", "--out", "fault.yaml"],
}


@pytest.fixture(autouse=True)
def game():
    write_files(Path(), {"p.rules": RULES})
    assert command("run", "p.rules", "go", "--save", "g.save").status == 0


@pytest.mark.parametrize("file", WRITERS)
def test_a_handwritten_file_is_replaced_only_by_force(file):
    Path(file).write_text("precious")
    before, finished = os.listdir(), command(*WRITERS[file])
    assert (finished.status, Path(file).read_text()) == (2, "precious")
    assert file in finished.err and "--force" in finished.err
    command(*WRITERS[file], "--force")
    assert "precious" not in Path(file).read_text("utf-8")
    assert sorted(os.listdir()) == sorted(before)


@pytest.mark.parametrize("file", list(WRITERS)[1:])
def test_a_record_of_play_is_not_replaced_by_a_later_one(file):
    command(*WRITERS[file])
    first = Path(file).read_bytes()
    command("run", "p.rules", "go", "--save", "g.save")
    assert (command(*WRITERS[file]).status, Path(file).read_bytes()) == (2, first)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_sheet_replaces_an_earlier_sheet(line_end):
    command("sheet", "p.rules")
    Path("p.html").write_bytes(Path("p.html").read_bytes().replace(b"\n", line_end))
    Path("p.rules").write_text(RULES.replace('"Go"', '"Wander"'))
    assert command("sheet", "p.rules").status == 0
    assert "Wander" in Path("p.html").read_text("utf-8")


@pytest.mark.parametrize(
    "edit", [lambda page: page.replace(b"Fall", b"Trip"), lambda page: page + b"<p>My notes"]
)
def test_an_edited_sheet_is_the_users(edit):
    command("sheet", "p.rules")
    Path("p.html").write_bytes(edited := edit(Path("p.html").read_bytes()))
    assert (command("sheet", "p.rules").status, Path("p.html").read_bytes()) == (2, edited)


def test_export_at_the_table_takes_force_but_spares_the_game(monkeypatch):
    write_files(Path(), {"a.md": "precious", "b.md": "precious"})
    lines = "/export log a.md\n/export log b.md --force\n/export log g.save --force\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    command("play", "p.rules", "--save", "g.save")
    assert Path("a.md").read_text() == "precious"
    assert "Go" in Path("b.md").read_text("utf-8")
    assert command("run", "p.rules", "go", "--save", "g.save", "--json").json["state"] == {"n": 2}


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_force_replaces_only_files(make):
    make("p.html")
    assert (command("sheet", "p.rules", "--force").status, Path("p.html").is_file()) == (2, False)


def test_a_replaced_file_keeps_its_link_and_its_permissions():
    Path("real.html").touch(0o600)
    os.symlink("real.html", "p.html")
    assert command("sheet", "p.rules", "--force").status == 0
    assert Path("p.html").is_symlink() and "Fall" in Path("real.html").read_text("utf-8")
    assert stat.S_IMODE(os.stat("real.html").st_mode) == 0o600


@pytest.mark.parametrize("file", ["p.rules", "new.txt"])
def test_an_interrupted_write_leaves_no_trace(file):
    def pieces():
        yield "half"
        raise KeyboardInterrupt

    before = sorted(os.listdir())
    with pytest.raises(KeyboardInterrupt):
        write_whole(Path(file), pieces())
    assert (sorted(os.listdir()), Path("p.rules").read_text()) == (before, RULES)


def test_a_file_that_appears_during_the_write_is_kept():
    def pieces():
        Path("new.txt").write_text("precious")
        yield "ours"

    with pytest.raises(InputError):
        write_whole(Path("new.txt"), pieces(), replace=False)
    assert Path("new.txt").read_text() == "precious"
