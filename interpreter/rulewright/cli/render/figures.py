"""Columns and bars that fit the terminal."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

import click

from rulewright.cli import output

_EIGHTHS = " ▏▎▍▌▋▊▉█"
_GAP = "  "
_LONGEST_BAR, _SHORTEST_BAR, _SHORTEST_LABEL = 40, 8, 8


def width() -> int:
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
    bar_needs = _SHORTEST_BAR if shares else 0

    def left() -> int:
        return width() - len(_GAP) * bool(shares) - sum(widths[at] + len(_GAP) for at in kept)

    if spare in kept and left() - bar_needs < min(widths[0], 24):
        kept.remove(spare)
    label = min(
        widths[0], max(left() - max(bar_needs, left() // 3 * bool(shares)), _SHORTEST_LABEL)
    )
    room, top = min(max(left() - label, 0), _LONGEST_BAR), max(shares, default=0)
    bars = [_bar(share / top, room) for share in shares] if top and room else []
    cells = [[row[0], *(row[at] for at in kept)] for row in rows]
    sizes = [label, *(widths[at] for at in kept)]
    heading, *lines = output.table(cells, widths=sizes, right=range(1, len(sizes)))
    output.write(heading, bold=True)
    for line, bar in zip_longest(lines, bars):
        gap = " " * (sum(sizes) + len(_GAP) * len(sizes) - output.cell_len(line))
        click.echo(line + gap + output.styled(bar, fg="cyan") if bar else line)


def write_grid(rows: Sequence[Sequence[str]], keys: int) -> None:
    """A heading and rows of figures. What does not fit goes on below, with the `keys` again."""
    widths = [min(wide, max(width() // 3, 24)) for wide in _widths(rows)]
    pages = [list(range(keys))]
    for at in range(keys, len(widths)):
        used = sum(widths[column] + len(_GAP) for column in pages[-1])
        if len(pages[-1]) > keys and used + widths[at] > width():
            pages.append(list(range(keys)))
        pages[-1].append(at)
    for page in pages:
        cells, sizes = [[row[at] for at in page] for row in rows], [widths[at] for at in page]
        heading, *lines = output.table(cells, widths=sizes, right=range(len(page)))
        output.write()
        output.write(heading, bold=True)
        output.write("\n".join(lines))
