"""One use of a spreadsheet: its heading row, the rows under it, and the mistakes in its cells."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from rulewright.checker import cells
from rulewright.diagnostics import Report, listed
from rulewright.i18n.phrase import Phrase, tr
from rulewright.source import Grid, GridCell, PastRow, Span
from rulewright.syntax import cell_text

Row = tuple[GridCell, ...]

TITLE_ROWS = 20  # how far down a heading row is looked for
_TOTAL = {"total", "totals", "sum", "итого", "всего", "合計"}


def text_at(row: Row, column: int | None) -> str:
    """Columns count from 0 here. The rows of a CSV file may stop short."""
    return row[column].text if column is not None and column < len(row) else ""


def filled(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row) if cell.text]


def words(row: Row) -> list[str]:
    return [cell.text for cell in row if cell.text]


def or_another_sheet(grid: Grid, repair: Phrase) -> Phrase:
    if not grid.other_sheets:
        return repair
    return tr(
        "this is the workbook's first sheet. For another, end the file's name with one of {names};"
        " or {repair}",
        names=listed(f"#{title}" for title in grid.other_sheets),
        repair=repair,
    )


class Sheet:
    """`rows` are those from `start` on. With `is_headed`, the one before has the headings."""

    def __init__(self, report: Report, grid: Grid, line: Span, start: int, is_headed: bool) -> None:
        self.report = report
        self.header: Row = grid.rows[start - 1] if is_headed else ()
        self.grid = replace(grid, named_at=line, headings=tuple(it.text for it in self.header))
        headings = words(self.header)
        # A long list may have its headings again on every printed page.
        self.rows = [it for it in grid.rows[start:] if len(headings) < 2 or words(it) != headings]
        if self._ends_in_totals():
            last = self.rows.pop()
            problem = tr("this row adds up the others, so it is not read")
            self.warn("unclear-heading", last, filled(last)[0], problem, tr("remove the row"))

    def _ends_in_totals(self) -> bool:
        *above, last = self.rows or [()]
        if len(above) < 2 or _TOTAL.isdisjoint(cells.loose(it.text).rstrip(":") for it in last):
            return False
        return any(
            cell_text.whole_number(last[column].text)
            == sum(cell_text.whole_number(text_at(row, column)) or 0 for row in above)
            for column in filled(last)
        )

    def span(self, row: Row, column: int) -> Span:
        if column < len(row):
            return self.grid.span(row[column])
        return PastRow(self.grid, row[-1].end, row[-1].end, (row[-1].row, column + 1))

    def error(self, code: str, row: Row, column: int, problem: Phrase, repair: Phrase) -> None:
        self.report.error(code, self.span(row, column), problem, repair)

    def warn(self, code: str, row: Row, column: int, problem: Phrase, repair: Phrase) -> None:
        self.report.warn(code, self.span(row, column), problem, repair)

    def is_sound(self, row: Row, column: int | None) -> bool:
        """False, with a mistake reported, if a cell no longer holds what was typed in it."""
        if column is None or column >= len(row):
            return True
        cell = row[column]
        match cell.kind:
            case "plain":
                return True
            case "date":
                self.report.add(cells.made_a_date(self.span(row, column), cell.text))
            case "error":
                problem = tr(
                    "this cell holds the error `{written}`", written=cells.excerpt(cell.text)
                )
                repair = tr("mend its formula, or type the value")
                self.error("bad-cell", row, column, problem, repair)
            case "formula":
                problem = tr("this formula has no saved value, and formulas are never run")
                repair = tr("open the file in a spreadsheet program and save it, or type the value")
                self.error("bad-cell", row, column, problem, repair)
        return False

    def fits(self, row: Row, width: int) -> bool:
        """False, with a mistake reported, if a row of a CSV file has more cells than the others."""
        extra = [] if len(row) <= width or self.grid.is_workbook else filled(row[width:])
        if extra:
            problem = tr("this row has more cells than the others")
            repair = tr('put a cell that holds a comma or another separator between `"` marks')
            self.error("bad-cell", row, width + extra[0], problem, repair)
        return not extra

    def warn_of_unread(self, read: Container[int], width: int, repair: Phrase) -> None:
        """Once for each other column that holds anything, at its heading or else its first cell."""
        told = set[int]()
        for row in (self.header, *self.rows):
            for column in filled(row[:width]):
                if column not in read and column not in told:
                    told.add(column)
                    self.warn("unknown-column", row, column, tr("this column is not read"), repair)
