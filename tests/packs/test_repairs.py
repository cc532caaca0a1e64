"""A hint about a file names the repair for that file."""

import pytest

from rulewright.diagnostics import Report
from rulewright.packs.yaml_tree import read_yaml, to_python
from rulewright.source import Source
from support import command, write_files


def read(text):
    tree = read_yaml(Source("a.yaml", text), report := Report())
    return tree and to_python(tree), [found.hint for found in report]


@pytest.mark.parametrize(
    "value", ["Cave: the descent", "@home", 'He said: "it\'s late"', "%: a\\b"]
)
def test_the_quoted_line_that_is_offered_reads_as_was_meant(value):
    _, [hint] = read(f"id: cave\ntitle: {value}\n")
    assert read(hint.split("`")[1]) == ({"title": value}, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('a: 1\nb: "open\nc: 2\n', "quote that opens on line 2"),
        ("a: 1\nb: [1, 2\nc: 2\n", "`[` of line 2 with `]`"),
        ("a: {b: 1\nc: 2\n", "`{` of line 1 with `}`"),
        ("a: 1\nb 2\nc: 3\n", "on line 2, put a `:`"),
        ("a: 1\n  b: 2\n", "line this key up"),
        ("a:\n    b: 1\n  c: 2\n", "line this up"),
        ('a: "C:\\games"\n', "backslash twice"),
    ],
)
def test_each_kind_of_broken_yaml_has_its_own_hint(text, words):
    _, [hint] = read(text)
    assert words in hint


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("moves.txt", "rename `moves.txt` to end in `.rules`"),
        ("README.txt", "add a file that ends in `.rules`"),
    ],
)
def test_a_folder_with_only_a_text_file(tmp_path, name, hint):
    [found] = command("check", write_files(tmp_path, {name: "x"}), "--json").json["diagnostics"]
    assert found["hint"] == hint


def test_a_misspelt_file_name(tmp_path):
    write_files(tmp_path, {"game.rules": "move rest\nend", "table.yaml": "{}"})
    finished = command("run", tmp_path, "rest", "--state", tmp_path / "tabel.yaml")
    assert f"did you mean `{tmp_path / 'table.yaml'}`?" in finished.err
