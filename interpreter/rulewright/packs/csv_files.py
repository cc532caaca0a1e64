"""A `.csv` or `.tsv` file as a grid, with the place of each cell in its text."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.packs import grids
from rulewright.packs.files import Unreadable, decode, save_again
from rulewright.source import Grid, GridCell

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'(?i)"?sep=([^\w"\n])"?\n')  # a first line that Excel obeys and hides
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAMPLE_ROWS = 200
_SNIFFED = 2_000  # characters: the Sniffer's time grows faster than its sample
_SPACES = re.compile(" *")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def read(name: str, data: bytes, report: Report) -> Grid | None:
    """None once a mistake has been reported. Raises Unreadable."""
    if data.startswith(_WORKBOOKS):
        raise Unreadable(tr("this file is not what the ending of its name says"), save_again())
    source = decode(name, data, report, save_again())
    if source is None:
        return None
    text, declared = source.text, _DECLARED.match(source.text)
    separator = declared[1] if declared else _separator(text, name.lower().endswith(".tsv"))
    at, count = declared.end() if declared else 0, 0
    rows: list[tuple[GridCell, ...]] = []
    try:
        for number, values in enumerate(_records(text[at:], separator), 2 if declared else 1):
            count += len(values)
            grids.require_room(number, len(values), count)
            cells = []
            for column, value in enumerate(values, 1):
                start, end, at = _extent(text, at, value, separator)
                held = grids.tidied(value)
                cells.append(GridCell(number, column, start, end, held, grids.kind_of(held)))
                if at < 0:
                    grid = Grid(name, text, (*rows, tuple(cells)))
                    problem = tr("the quotation mark that starts this cell does not end it")
                    repair = tr('put the whole cell between `"` marks, and double those inside it')
                    report.error("unclosed-text", grid.span(cells[-1]), problem, repair)
                    return None
            at += not values
            if any(cell.text for cell in cells):
                rows.append(tuple(cells))
    except csv.Error:
        problem = tr("a cell after row {row} is too long", row=str(rows[-1][0].row if rows else 0))
        raise Unreadable(problem, tr('look for a `"` that is never closed'), "too-large") from None
    return Grid(name, text, tuple(rows))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _extent(text: str, at: int, value: str, separator: str) -> tuple[int, int, int]:
    """Where the field at `at` shows its value, and where the next starts.

    That is -1 if `csv` has dropped quotation marks that were part of the text, or taken the rows
    below for the rest of the cell.
    """
    spaces = _SPACES.match(text, at)
    start = spaces.end() if spaces else at
    if not text.startswith('"', start):
        margin = len(value) - len(value.lstrip())
        return start + margin, start + margin + len(value.strip()), start + len(value) + 1
    quoted = _QUOTED.match(text, start)
    spaces = quoted and _SPACES.match(text, quoted.end())
    if (
        not quoted
        or not spaces
        or text[spaces.end() : spaces.end() + 1] not in (separator, "\n", "")
    ):
        return start, start + 1, -1
    return *quoted.span(1), spaces.end() + 1


def _separator(text: str, is_tsv: bool) -> str:
    """The one that gives the most rows one width. On its own, the Sniffer is misled by a title, by
    commas in prose and by a single column, so it only settles a tie."""
    usual = "\t" if is_tsv else ","
    scores = {mark: _evenness(text, mark) for mark in _SEPARATORS if mark in text}
    best = max(scores.values(), default=0)
    tied = [mark for mark, score in scores.items() if score == best]
    if not best or (is_tsv and (usual in scores or best < 1)):
        return usual
    if "," in tied and len(tied) > 1 and text.count(",") == text.count(", "):
        tied.remove(",")  # every comma is one of prose
    if len(tied) > 1:
        with suppress(csv.Error):
            return csv.Sniffer().sniff(text[:_SNIFFED], "".join(tied)).delimiter
    return tied[0]


def _evenness(text: str, separator: str) -> float:
    """The share of rows that have the commonest width above one; 0 if most have a single cell."""
    widths: list[int] = []
    with suppress(csv.Error):
        filled = (row for row in islice(_records(text, separator), grids.ROWS) if row)
        widths.extend(map(len, islice(filled, _SAMPLE_ROWS)))
    while len(widths) > 2 and widths[0] == 1 and min(widths[-2:]) > 1:
        del widths[0]  # a title
    several = Counter(width for width in widths if width > 1)
    return max(several.values()) / len(widths) if several.total() * 2 >= len(widths) > 0 else 0
