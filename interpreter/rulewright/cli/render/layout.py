"""Rows and columns that fit a terminal, and line up with wide characters too."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from typing import Any

import click

from rulewright.cli import output
from rulewright.i18n.phrase import Shown

_WIDEST_COLUMN = 40  # a longer cell pushes on the rest of its own row only

# Japanese has no spaces: a line may end between any two of its characters, except after an
# opening bracket, and before punctuation or a small kana.
_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
_OPENING = "「『（〈《【［"
_CLOSING = (
    "、。，．・：；？！ー」』）〉》】］ぁぃぅぇぉっゃゅょァィゥェォッャュョ々\u3099\u309a,.:;?!)\\]"
)
_UNBROKEN = re.compile(rf"\s*[{_OPENING}(\[]*(?:[^\s{_WIDE}]+|\S)[{_CLOSING}]*\s*")


def one_line(shown: Shown) -> str:
    return output.safe(" ".join(output.plain(shown).split()))


def width() -> int:
    return max(shutil.get_terminal_size().columns, 20) - 1


def _padded(text: str, columns: int) -> str:
    return " " * (columns - output.cell_len(text))


def columns(
    rows: Sequence[Sequence[Shown]], styles: Sequence[dict[str, Any]], indent: str = "  "
) -> list[str]:
    """One line for each row, with a style for each column."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [
        max((size for size in map(output.cell_len, column) if size <= _WIDEST_COLUMN), default=0)
        for column in zip(*cells, strict=True)
    ]
    return [
        indent
        + "".join(
            (output.styled(cell, **style) if cell else "") + _padded(cell, size) + "  "
            for cell, size, style in zip(row, widths, styles, strict=True)
        ).rstrip()
        for row in cells
    ]


def write_columns(rows: Sequence[Sequence[Shown]], *styles: dict[str, Any]) -> None:
    for line in columns(rows, styles):
        click.echo(line)


def write_terms(rows: Sequence[tuple[str, Shown]]) -> None:
    """Terms, each with its meaning folded in a column beside it."""
    margin = max(output.cell_len(term) for term, _ in rows) + 4
    lines = [
        ("" if at else term, piece)
        for term, meaning in rows
        for at, piece in enumerate(folded(one_line(meaning), margin))
    ]
    write_columns(lines, {"bold": True}, {})


def write_grid(items: Sequence[Shown], *, err: bool = False) -> None:
    """Downwards, in as many columns as fit."""
    cells, room = [one_line(item) for item in items], width()
    sizes = [output.cell_len(cell) for cell in cells]
    height, widths = len(cells), [0]
    for count in range(6, 1, -1) if cells else ():
        rows = -(-len(cells) // count)
        tried = [max(sizes[at : at + rows]) for at in range(0, len(cells), rows)]
        if sum(tried) + 2 * len(tried) <= room:
            height, widths = rows, tried
            break
    for row in range(height):
        line = zip(cells[row::height], widths, strict=False)
        click.echo(
            "".join(f"  {cell}{_padded(cell, size)}" for cell, size in line).rstrip(), err=err
        )


def wrapped(text: str, first: str, later: str) -> list[str]:
    """A text folded to the terminal's width, with an indent for its first line and the others."""
    pieces = [piece for line in text.split("\n") for piece in folded(line, len(later))]
    return [(later if at else first) + piece for at, piece in enumerate(pieces)]


def folded(line: str, margin: int) -> list[str]:
    line, room = output.safe(line), max(width() - margin, 12)
    if output.cell_len(line) <= room:
        return [line]
    from rich.cells import chop_cells

    lines = [""]
    for word in _UNBROKEN.findall(line):
        if output.cell_len((lines[-1] + word).rstrip()) <= room:
            lines[-1] += word
        else:
            lines += chop_cells(word.rstrip(), room) or [""]
            lines[-1] += word[len(word.rstrip()) :]
    return [piece.rstrip() for piece in lines if piece.strip()]
