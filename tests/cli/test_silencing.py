"""`# allow: CODE`."""

import pytest

import rulewright
from support import command, diagnostics_of, write_files

MOVE = 'move act\n  say "Done."\nend\n'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "game"


def codes(folder, files):
    return [found.code for found in rulewright.check(write_files(folder, files))]


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("let n = d66  # allow: d66", []),
        ("let n = d66  ＃ａｌｌｏｗ： D66", []),
        ("let n = d66  # odd, but meant # allow: lonely-side, d66 (a real die)", []),
        ("# allow: d66\n# a real die\nlet n = d66", []),
        ('say """A gоld\ncoin."""  # allow: mixed-letters', []),
        ("let n = d66  # allow: lonely-side", ["d66"]),
        ("let n = d66  # allow: d666", ["d66"]),
        ("# allow: d66\n\nlet n = d66", ["d66"]),
        ("let m = d66  # allow: d66\nlet n = d66", ["d66"]),
        ('let n "# allow: d66" = d66', ["d66"]),
        ("gold += 1  # allow: unknown-name", ["unknown-name"]),
    ],
)
def test_in_rules(steps, left):
    assert [found.code for found in diagnostics_of(f"move act\n{steps}\nend\n")] == left


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("  - name: smoke  # allow: no-expectation", []),
        ("  # allow: no-expectation\n  - name: smoke", []),
        ('  - name: "smoke # allow: no-expectation"', ["no-expectation"]),
    ],
)
def test_in_yaml(folder, lines, left):
    scenarios = f"scenarios:\n{lines}\n    steps: [{{run: act}}]\n"
    assert codes(folder, {"game.rules": MOVE, "tests/a.yaml": scenarios}) == left


def test_in_a_po_file_it_covers_one_entry(folder):
    entries = [f'msgctxt "move gone"\nmsgid "{old}"\nmsgstr "Да"\n' for old in ("Xyz", "Qqq")]
    catalogue = "# allow: orphaned-text\n" + "\n".join(entries)
    found = rulewright.check(write_files(folder, {"game.rules": MOVE, "locale/ru.po": catalogue}))
    assert [(each.code, each.line) for each in found] == [("orphaned-text", 8)]


def test_the_comment_that_the_hint_offers_passes_strict(folder):
    [found] = rulewright.check(write_files(folder, {"game.rules": "state luck: int = 0\n"}))
    assert "`# allow: unused-name`" in found.hint
    assert command("check", folder, "--strict").status == 1
    write_files(folder, {"game.rules": "state luck: int = 0  # allow: unused-name\n"})
    assert command("check", folder, "--strict").status == 0


def test_a_silenced_warning_is_silent_in_play(folder):
    write_files(folder, {"game.rules": "move act\n  let n = d66  # allow: d66\nend\n"})
    assert list(rulewright.load(folder).diagnostics) == []
