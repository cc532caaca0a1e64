"""Rows, columns and bars that fit a terminal, and line up with wide characters too."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

import click

from rulewright.cli import output
from rulewright.i18n.phrase import Shown

_WIDEST_COLUMN = 40  # a longer cell pushes on the rest of its own row only
_EIGHTHS = " ▏▎▍▌▋▊▉█"
_GAP = "  "
_LONGEST_BAR, _SHORTEST_BAR, _SHORTEST_LABEL = 40, 8, 8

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


def columns(rows: Sequence[Sequence[Shown]], styles: Sequence[str]) -> list[str]:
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


def write_columns(rows: Sequence[Sequence[Shown]], *styles: str) -> None:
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
    write_columns(lines, "bold")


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


def _chart_width() -> int:
    """The same in any file or pipe."""
    return shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 79


def _bar(part: Fraction, room: int) -> str:
    eighths = max(round(part * room * 8), 1) if part else 0
    try:
        _EIGHTHS.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return "#" * -(-eighths // 8)
    return (_EIGHTHS[8] * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    cells = (map(output.one_line, column) for column in zip(*rows, strict=True))
    return [max(map(output.cell_len, column)) for column in cells]


def write_chart(
    rows: Sequence[Sequence[str]], shares: Sequence[Fraction] = (), *, spare: int | None = None
) -> None:
    """A heading and rows, each a label, figures and a bar. The longest bar is the greatest share.

    Empty columns are left out, and so is the column `spare` if room is short.
    """
    widths = _widths(rows)
    kept = [at for at in range(1, len(widths)) if any(row[at] for row in rows[1:])]
    bar_needs, bar_gap = (_SHORTEST_BAR, len(_GAP)) if shares else (0, 0)

    def left() -> int:
        return _chart_width() - bar_gap - sum(widths[at] + len(_GAP) for at in kept)

    if spare in kept and left() - bar_needs < min(widths[0], 24):
        kept.remove(spare)
    for_bars = max(bar_needs, left() // 3) if shares else 0
    label = min(widths[0], max(left() - for_bars, _SHORTEST_LABEL))
    room, top = min(max(left() - label, 0), _LONGEST_BAR), max(shares, default=0)
    bars = [_bar(share / top, room) for share in shares] if top and room else []
    cells = [[row[0], *(row[at] for at in kept)] for row in rows]
    sizes = [label, *(widths[at] for at in kept)]
    heading, *lines = output.table(cells, widths=sizes, right=range(1, len(sizes)))
    output.write(heading, bold=True)
    for line, bar in zip_longest(lines, bars):
        gap = " " * (sum(sizes) + len(_GAP) * len(sizes) - output.cell_len(line))
        click.echo(line + gap + output.styled(bar, fg="cyan") if bar else line)


def write_pages(rows: Sequence[Sequence[str]], keys: int, *, apart: bool = True) -> None:
    """A heading and rows of figures. What does not fit goes on below, with the `keys` again."""
    widths = [min(wide, max(_chart_width() // 3, 24)) for wide in _widths(rows)]
    pages = [list(range(keys))]
    for at in range(keys, len(widths)):
        used = sum(widths[column] + len(_GAP) for column in pages[-1])
        if len(pages[-1]) > keys and used + widths[at] > _chart_width():
            pages.append(list(range(keys)))
        pages[-1].append(at)
    for page in pages:
        cells, sizes = [[row[at] for at in page] for row in rows], [widths[at] for at in page]
        heading, *lines = output.table(cells, widths=sizes, right=range(len(page)))
        (output.write_apart if apart or page is not pages[0] else output.write)(heading, bold=True)
        output.write("\n".join(lines))
