"""A file's text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(frozen=True, eq=False)
class Source:
    """`name` is the path to show people. Line breaks in `text` are always `\\n`."""

    name: str
    text: str

    def __repr__(self) -> str:
        return f"Source({self.name!r})"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, counted from 1 in characters."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        start = self._line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(slots=True, unsafe_hash=True)
class Span:
    """Never changed. It is not frozen only because that triples the cost of making one."""

    source: Source
    start: int
    end: int

    @staticmethod
    def of_file(name: str) -> Span:
        """The place of a fault in a file as a whole, which has no line to show."""
        return Span(Source(name, ""), 0, 0)

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def coordinates(self) -> tuple[int, int]:
        """The line and column, or in a spreadsheet the row and column of the cell."""
        source = self.source
        if isinstance(source, Grid):
            cell = source.cell_at(self.start)
            return cell.row, cell.column
        return source.position(self.start)

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.coordinates[0]}"

    @property
    def whole(self) -> Span:
        return self

    def to(self, last: Span) -> Span:
        return Span(self.source, self.whole.start, last.whole.end)


@dataclass(slots=True, unsafe_hash=True)
class Bracketed(Span):
    """What stands in brackets. Anything larger that starts or ends with it takes them in."""

    brackets: Span

    @property
    def whole(self) -> Span:
        return self.brackets


NOWHERE = Span.of_file("")  # the place of what no file says


@dataclass(slots=True, unsafe_hash=True)
class PastRow(Span):
    """The place of a cell that a short row of a CSV file leaves out."""

    cell: tuple[int, int]

    @property
    def coordinates(self) -> tuple[int, int]:
        return self.cell


CellKind = Literal["plain", "date", "error", "formula"]  # a formula is one with no saved value


@dataclass(slots=True, unsafe_hash=True)
class GridCell:
    """Never changed. `text` is what it holds; `start` and `end` are where its grid shows that."""

    row: int
    column: int
    start: int
    end: int
    text: str
    kind: CellKind = "plain"


@dataclass(frozen=True, eq=False, repr=False)
class Grid(Source):
    """One sheet of a spreadsheet. Its `text` is the file's own, or for a workbook a line a row.

    `rows` are those that hold anything, each with its cells from the first column on.
    """

    rows: tuple[tuple[GridCell, ...], ...]
    is_workbook: bool = False
    other_sheets: tuple[str, ...] = ()  # if this one was not named, but is only the first
    named_at: Span | None = None  # the line of rules that reads it
    headings: tuple[str, ...] = ()

    def span(self, cell: GridCell) -> Span:
        return Span(self, cell.start, cell.end)

    def cell_at(self, offset: int) -> GridCell:
        if not self.rows:
            return GridCell(1, 1, 0, 0, "")
        row = self.rows[max(bisect_right(self.rows, offset, key=lambda it: it[0].start) - 1, 0)]
        return row[max(bisect_right(row, offset, key=lambda it: it.start) - 1, 0)]

    def column_name(self, column: int) -> str:
        """Its letters, as a spreadsheet program shows them, and its heading."""
        letters, rest = "", column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        heading = " ".join(self.headings[column - 1].split()) if self.headings[column - 1 :] else ""
        return f"{letters} ({heading[:40]})" if heading else letters
