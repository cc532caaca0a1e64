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
_TITLES = 6  # lines
_SNIFFED = 2_000  # characters: the Sniffer's time grows faster than its sample
_SPACES = re.compile(" *")
_QUOTED = re.compile(r'"((?>(?:[^"]++|"")*))"')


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
                start, end, at, written = _extent(text, at, value, separator)
                held = grids.tidied(written)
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


def _extent(text: str, at: int, value: str, separator: str) -> tuple[int, int, int, str]:
    """Where the field at `at` shows its text, where the next field starts, and that text.

    The next is at -1 if a stray quotation mark has made `csv` run several cells together.
    """
    start = _past_spaces(text, at)
    if text.startswith('"', start):
        quoted = _QUOTED.match(text, start)
        if not quoted:
            return start, start + 1, -1, value
        end = _past_spaces(text, quoted.end())
        if text[end : end + 1] in (separator, "\n", ""):
            return *quoted.span(1), end + 1, value
        if separator in quoted[1] or "\n" in quoted[1]:
            return start, start + 1, -1, value
        # The marks are part of the text, as in `"Halt!" cries a guard`, and `csv` has dropped them.
        value = quoted[0] + value[len(quoted[1].replace('""', '"')) :]
    margin = start + len(value.rstrip()) - len(value.strip())
    return margin, margin + len(value.strip()), start + len(value) + 1, value


def _past_spaces(text: str, at: int) -> int:
    spaces = _SPACES.match(text, at)
    return spaces.end() if spaces else at


def _separator(text: str, is_tsv: bool) -> str:
    """The one that gives the most rows one width. On its own, the Sniffer is misled by a title, by
    commas in prose and by a single column, so it only settles a tie."""
    usual = "\t" if is_tsv else ","
    scores = {mark: _evenness(text, mark) for mark in _SEPARATORS if mark in text}
    best = max(scores.values(), default=0)
    tied = [mark for mark, score in scores.items() if score == best]
    if not best or (is_tsv and (usual in scores or best < 1)):
        return usual
    of_prose = [mark for mark in tied if text.count(mark) == text.count(f"{mark} ")]
    tied = [mark for mark in tied if mark not in of_prose] or (tied if best == 1 else [usual])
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
    titles = next((at for at, width in enumerate(widths[:_TITLES]) if width > 1), 0)
    widths = widths[titles:] if len(widths) > titles + 1 else widths
    several = Counter(width for width in widths if width > 1)
    return max(several.values()) / len(widths) if several.total() * 2 >= len(widths) > 0 else 0
