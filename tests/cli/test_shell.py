"""What the shells of Windows leave to us. tools/smoke.py tries it in cmd.exe, under Wine."""

from pathlib import Path

import pytest

from rulewright.cli.shell import command_line
from support import command, write_files


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("C:\\packs\\мой-пак", "C:\\packs\\мой-пак"),
        ("my pack", '"my pack"'),
        ("D&D", '"D&D"'),
        ("Ann's(2)", '"Ann\'s(2)"'),
        ("my pack\\", '"my pack\\\\"'),
        ("", '""'),
    ],
)
def test_quoting_for_windows(word, quoted):
    assert command_line(["rulewright", word], windows=True) == f"rulewright {quoted}"


@pytest.mark.parametrize("name", ["check", "fmt", "test"])
def test_a_pattern_names_each_pack_that_it_matches(name):
    write_files(Path("[old]"), {"a.rules": "move", "b.rules": "move", "c.txt": "move"})
    found = command(name, "[old]/*.rules", "--json").json["diagnostics"]
    expected = {"[old]/a.rules"} if name == "test" else {"[old]/a.rules", "[old]/b.rules"}
    assert {each["file"] for each in found} == expected  # `test` stops at a faulty pack


def test_a_pattern_that_matches_nothing_is_no_pack():
    finished = command("check", "*.nothing")
    assert (finished.status, "there is no pack `*.nothing`" in finished.err) == (2, True)
