"""Rows and columns that fit a terminal, and line up with wide characters too."""

from __future__ import annotations

import re
import shutil
from collections.abc import Mapping, Sequence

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


def width() -> int:
    return max(shutil.get_terminal_size().columns, 20) - 1


def columns(rows: Sequence[Sequence[Shown]], styles: Sequence[Mapping[str, bool]]) -> list[str]:
    """One line for each row, with a style for each column."""
    sizes = [[output.cell_len(output.one_line(cell)) for cell in row] for row in rows]
    least = [
        max((size for size in column if size <= _WIDEST_COLUMN), default=0)
        for column in zip(*sizes, strict=True)
    ]
    return [
        "  " + output.table([row], styles, widths=list(map(max, least, own)))[0]
        for row, own in zip(rows, sizes, strict=True)
    ]


def write_columns(rows: Sequence[Sequence[Shown]], *styles: Mapping[str, bool]) -> None:
    for line in columns(rows, styles):
        click.echo(line)


def write_terms(rows: Sequence[tuple[str, Shown]]) -> None:
    """Terms, each with its meaning folded in a column beside it."""
    margin = max(output.cell_len(term) for term, _ in rows) + 4
    lines = [
        ("" if at else term, piece)
        for term, meaning in rows
        for at, piece in enumerate(folded(output.one_line(meaning), margin))
    ]
    write_columns(lines, {"bold": True}, {})


def write_grid(items: Sequence[Shown], *, err: bool = False) -> None:
    """Downwards, in as many columns as fit."""
    sizes = [output.cell_len(output.one_line(item)) + 2 for item in items]
    for count in range(6, 0, -1) if items else ():
        height = -(-len(items) // count)
        starts = range(0, len(items), height)
        if count == 1 or sum(max(sizes[at : at + height]) for at in starts) <= width():
            for line in output.table([items[row::height] for row in range(height)]):
                click.echo(f"  {line}", err=err)
            return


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
