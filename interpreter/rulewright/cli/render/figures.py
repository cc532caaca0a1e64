"""Columns and bars that fit the terminal."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from fractions import Fraction

import click

from rulewright.cli import output

_EIGHTHS = " ▏▎▍▌▋▊▉█"
_GAP = "  "
_LONGEST_BAR, _SHORTEST_BAR, _SHORTEST_LABEL = 40, 8, 8


def width() -> int:
    return shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 79


def one_line(text: str) -> str:
    return output.safe(" ".join(text.split()))


def _fitted(text: str, room: int, *, right: bool) -> str:
    if output.cell_len(text) > room:
        from rich.cells import set_cell_size

        text = set_cell_size(text, room - 1).rstrip() + "…"
    padding = " " * (room - output.cell_len(text))
    return padding + text if right else text + padding


def _bar(part: Fraction, room: int) -> str:
    eighths = max(round(part * room * 8), 1) if part else 0
    try:
        _EIGHTHS.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return "#" * -(-eighths // 8)
    return (_EIGHTHS[8] * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(output.cell_len, column)) for column in zip(*rows, strict=True)]


def write_chart(
    rows: Sequence[Sequence[str]], shares: Sequence[Fraction] = (), *, spare: int | None = None
) -> None:
    """A heading and rows, each a label, figures and a bar. The longest bar is the greatest share.

    Empty columns are left out, and so is the column `spare` if room is short.
    """
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = _widths(cells)
    kept = [at for at in range(1, len(widths)) if any(row[at] for row in cells[1:])]
    bar_needs = _SHORTEST_BAR if shares else 0

    def left() -> int:
        return width() - len(_GAP) * bool(shares) - sum(widths[at] + len(_GAP) for at in kept)

    if spare in kept and left() - bar_needs < min(widths[0], 24):
        kept.remove(spare)
    label = min(
        widths[0], max(left() - max(bar_needs, left() // 3 * bool(shares)), _SHORTEST_LABEL)
    )
    room, top = min(max(left() - label, 0), _LONGEST_BAR), max(shares, default=0)
    for place, row in enumerate(cells):
        figures = [_fitted(row[at], widths[at], right=True) for at in kept]
        line = _GAP.join([_fitted(row[0], label, right=False), *figures])
        if not place:
            output.write(line.rstrip(), bold=True)
        elif top and room and (bar := _bar(shares[place - 1] / top, room)):
            click.echo(line + _GAP + output.styled(bar, fg="cyan"))
        else:
            output.write(line.rstrip())


def write_grid(rows: Sequence[Sequence[str]], keys: int) -> None:
    """A heading and rows of figures. What does not fit goes on below, with the `keys` again."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [min(wide, max(width() // 3, 24)) for wide in _widths(cells)]
    pages = [list(range(keys))]
    for at in range(keys, len(widths)):
        used = sum(widths[column] + len(_GAP) for column in pages[-1])
        if len(pages[-1]) > keys and used + widths[at] > width():
            pages.append(list(range(keys)))
        pages[-1].append(at)
    for page in pages:
        output.write()
        for place, row in enumerate(cells):
            line = _GAP.join(_fitted(row[at], widths[at], right=True) for at in page)
            output.write(line.rstrip(), **({} if place else {"bold": True}))
