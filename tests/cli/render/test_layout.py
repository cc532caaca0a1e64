"""Columns line up, and what is in a cell stays text."""

import click
import pytest

from rulewright.cli import output
from rulewright.cli.render import layout


@pytest.mark.parametrize(
    "text", ["[bold]a[/bold]", "[/]", ":skull:", "[link=x]y", "a\\", "'1' 2.5"]
)
def test_a_cell_is_never_markup(text):
    assert output.table([[text, "b"]]) == [f"{text}  b"]


def test_a_cell_is_one_line_with_no_escape():
    assert output.table([["a\n\tb\u2028c\x1b[2J"]]) == ["a b c\\x1b[2J"]


def test_wide_letters_line_up_and_a_cell_is_cut_to_its_width():
    rows = [["判定", "1"], ["ход", "100"], ["too long", ""]]
    assert output.table(rows, widths=[5, 3], right=[1]) == ["判定     1", "ход    100", "too …"]


def test_a_narrow_terminal_cuts_nothing(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert output.table([["a" * 300, "b"]]) == ["a" * 300 + "  b"]


def test_a_long_cell_pushes_on_its_own_row_only():
    rows = [["a", "1"], ["b" * 41, "2"], ["ccc", "3"]]
    assert layout.columns(rows, []) == ["  a    1", f"  {'b' * 41}  2", "  ccc  3"]


def test_styles_give_way_to_no_color(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert output.table([["a", "b"]], ["bold"]) == [click.style("a", bold=True) + "  b"]
    monkeypatch.setenv("NO_COLOR", "1")
    assert output.table([["a", "b"]], ["bold"]) == ["a  b"]
