"""The rows of a table from a spreadsheet: which column is which, and where the rows begin.

A table needs no headings, so they are told from rows by what they hold. With dice, a row that is
taken for a heading leaves a gap, which is reported. Without dice nothing would show, so there every
guess draws a warning.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from rulewright.checker import cells
from rulewright.checker.sheets import TITLE_ROWS, Row, Sheet, filled, or_another_sheet, text_at
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.source import Grid, GridCell
from rulewright.syntax import ast, cell_text

_RESULT = {"result", "results", "результат", "результаты", "結果"}
_ALSO_RESULT = {"name", "names", "text", "entry", "outcome", "value", "item", "description"}
_ALSO_RESULT |= {"имя", "название", "текст", "описание", "名前", "内容"}
_WEIGHT = {"weight", "weights", "chance", "odds", "frequency", "count", "copies", "probability"}
_WEIGHT |= {"вес", "шанс", "частота", "重み", "確率"}
_BAND = {"roll", "band", "dice", "die", "range", "бросок", "出目"}
_NUMBERING = {"#", "№", "no", "no.", "id", "index", "row"}
_DICE = re.compile(r"(?i)\d*[dwкд](?:\d+|%).*")
_SAMPLE = 100  # rows
_DAYS = range(36_526, 55_000)  # the dates of 2000 to 2050, as a spreadsheet counts them


def rows_of(report: Report, table: ast.Table, grid: Grid) -> tuple[ast.Row, ...]:
    assert table.file
    rows = (_banded if table.dice else _weighted)(report, table, grid) if grid.rows else ()
    if rows == ():
        problem = tr("this table has no rows")
        repair = or_another_sheet(grid, tr("fill in `{name}`", name=table.file.template))
        report.error("bad-cell", table.file.span, problem, repair)
    return rows or (ast.Row(table.span, (), ast.Name(table.span, ast.BROKEN)),)


def _used_columns(rows: Sequence[Row]) -> list[int]:
    return sorted({column for row in rows for column in filled(row)})


def _mostly(rows: Sequence[Row], column: int, test: Callable[[GridCell], bool]) -> bool:
    """Whether half the cells of a column pass, leaving aside what may be its heading."""
    held = [row[column] for row in rows[:_SAMPLE] if text_at(row, column) and len(filled(row)) > 1]
    passed = sum(map(test, held))
    return passed > 0 and passed * 2 >= len(held) - 1


def _is_band(cell: GridCell) -> bool:
    """Or was one, or is meant as one: a heading such as `2d6` is not."""
    if cell.kind != "plain" or cell_text.is_a_date(cell.text) or cell_text.bands(cell.text):
        return True
    return bool(re.match(r"[-+<>≤≥=' ]*\d", cell.text)) and not _DICE.fullmatch(cell.text)


def _is_number(cell: GridCell) -> bool:
    return cell.kind != "plain" or bool(re.fullmatch(r"[-+']?[\d .,]+%?", cell.text))


def _headed(row: Row, words: set[str]) -> int | None:
    return next((column for column in filled(row) if cells.loose(row[column].text) in words), None)


def _first_row(rows: Sequence[Row], column: int, test: Callable[[GridCell], bool]) -> int:
    """Past the title and the headings."""
    for at, row in enumerate(rows):
        if len(filled(row)) > 1 and text_at(row, column) and test(row[column]):
            return at
    return len(rows)


def _result_column(sheet: Sheet, other: int | None, skipped: int | None = None) -> int:
    """The one headed `Result`, or else the first after the band or the weight."""
    named = _headed(sheet.header, _RESULT)
    if named is not None and named != other:
        return named
    used = [column for column in _used_columns(sheet.rows) if column not in (other, skipped)]
    after = -1 if other is None else other
    return next((column for column in used if column > after), used[-1] if used else after + 1)


def _width(sheet: Sheet, read: Sequence[int]) -> int:
    widths = [len(sheet.header)] if sheet.header else map(len, sheet.rows)
    width = max(min(widths, default=0), max(read) + 1)
    repair = tr(
        "a table has a band or a weight, then its result. To keep this column, end the table's"
        " line with `# allow: unknown-column`"
    )
    sheet.warn_of_unread(read, width, repair)
    return width


def _result(sheet: Sheet, row: Row, column: int, width: int) -> ast.Expr:
    span, text = sheet.span(row, column), text_at(row, column)
    if not text:
        sheet.error("bad-cell", row, column, tr("this row has no result"), tr("fill in the cell"))
    if text and sheet.fits(row, width) and sheet.is_sound(row, column):
        return ast.Quoted(span, text)
    return ast.Name(span, ast.BROKEN)


# With dice


def _banded(report: Report, table: ast.Table, grid: Grid) -> tuple[ast.Row, ...] | None:
    """None once a mistake has been reported."""
    rows, used = grid.rows, _used_columns(grid.rows)
    banded = [column for column in used if _mostly(rows, column, _is_band)]
    if not banded:
        if len(rows) == 1 and len(used) > 1:
            return ()
        problem = tr("a table with dice needs a column of bands, and one of results")
        repair = tr("write each row as `1-3` and its result, or leave the table's dice out")
        sheet = Sheet(report, grid, table.span, 0, False)
        sheet.error("bad-cell", rows[0], used[0], problem, or_another_sheet(grid, repair))
        return None
    start = _first_row(rows, banded[0], _is_band)
    while start and cell_text.bands(text_at(rows[start - 1], banded[0])):  # one with no result
        start -= 1
    is_headed = start > 0 and len(filled(rows[start - 1])) > 1
    sheet = Sheet(report, grid, table.span, start, is_headed)
    named = (it for it in banded if _names_bands(text_at(sheet.header, it)))
    band = next(named, banded[0])
    result = _result_column(sheet, band)
    width = _width(sheet, [band, result])
    found = [(row, _bands(sheet, row, band)) for row in sheet.rows]
    _report_day_numbers(sheet, found, band)
    made = []
    for row, bands in found:
        span = sheet.span(row, band)
        broken = ast.Name(span, ast.BROKEN)
        value = _result(sheet, row, result, width) if bands else broken
        made.append(ast.Row(span, tuple(bands) or (broken,), value))
    return tuple(made)


def _names_bands(heading: str) -> bool:
    return cells.loose(heading) in _BAND or bool(_DICE.fullmatch(heading))


def _bands(sheet: Sheet, row: Row, column: int) -> list[ast.Band]:
    """Empty once a mistake has been reported."""
    span, text = sheet.span(row, column), text_at(row, column)
    if not sheet.is_sound(row, column):
        return []
    if cell_text.is_a_date(text):
        sheet.report.add(cells.made_a_date(span, text))
        return []
    found, at = [], 0
    for written, ends in cell_text.bands(text) or ():
        at = text.index(written, at)
        found.append(ast.Band(cells.part_of(span, text, at, written), *ends))
        at += len(written)
    if not found:
        problem = tr("`{written}` is not a band", written=cells.excerpt(text))
        repair = tr("write a band as `7-9`, `6-` or `10+`, and put commas between several")
        sheet.error(
            "bad-cell", row, column, problem if text else tr("this row has no band"), repair
        )
    return found


def _report_day_numbers(sheet: Sheet, found: list[tuple[Row, list[ast.Band]]], column: int) -> None:
    """A date shows as a number such as 46025 once its cell is formatted as text."""
    lows = (band.low for _, bands in found for band in bands if band.low is not None)
    if any(1_000 < low < _DAYS.start for low in lows):
        return
    for row, bands in found:
        if len(bands) == 1 and bands[0].low == bands[0].high and (bands[0].low or 0) in _DAYS:
            sheet.report.add(cells.made_a_date(sheet.span(row, column), row[column].text))
            bands.clear()


# Without dice


def _weighted(report: Report, table: ast.Table, grid: Grid) -> tuple[ast.Row, ...] | None:
    rows, used = grid.rows, _used_columns(grid.rows)
    start, is_sure = _after_headings(table, rows, used)
    above = rows[start - 1] if start else ()
    is_title = len(filled(above)) == 1 and len(used) > 1 and _headed(above, _RESULT) is None
    sheet = Sheet(report, grid, table.span, start, start > 0 and not is_title)
    if not sheet.rows:
        return ()
    numbering = _headed(sheet.header, _NUMBERING)
    weight = _headed(sheet.header, _WEIGHT)
    others = [it for it in used if it not in (numbering, _headed(sheet.header, _RESULT))]
    if weight is None:
        weight = next((it for it in others if _mostly(sheet.rows, it, _is_number)), None)
        if others and _has_bands(sheet, others[0]):
            problem = tr("this row has a band, but its table has no dice")
            repair = tr("put the table's dice before `from`, as in `d6 from`")
            sheet.error("bad-cell", sheet.rows[0], others[0], problem, repair)
            return None
        _warn_of_numbering(sheet, weight)
    result = _result_column(sheet, weight, numbering)
    repair = tr("head the results with `Result`, and any weights with `Weight`")
    if not is_sure:
        problem = tr("this row is taken for a heading, so it never comes up")
        sheet.warn("unclear-heading", rows[start - 1], filled(rows[start - 1])[0], problem, repair)
    elif not start and grid.other_sheets:
        problem = tr("this sheet has no headings, so it may not be the one that is meant")
        repair = or_another_sheet(grid, repair)
        sheet.warn("unclear-heading", rows[0], filled(rows[0])[0], problem, repair)
    elif not start and not text_at(rows[0], weight) and _stands_apart(rows):
        problem = tr("this row is taken for a result, though it stands apart like a title")
        sheet.warn("unclear-heading", rows[0], filled(rows[0])[0], problem, repair)
    width = _width(sheet, [it for it in (weight, numbering, result) if it is not None])
    return tuple(
        ast.Row(
            sheet.span(row, weight if weight is not None and text_at(row, weight) else result),
            (),
            _result(sheet, row, result, width),
            _weight(sheet, row, weight),
        )
        for row in sheet.rows
    )


def _after_headings(table: ast.Table, rows: Sequence[Row], used: Sequence[int]) -> tuple[int, bool]:
    """Where the rows begin, and whether that is beyond doubt."""

    def is_data(cell: GridCell) -> bool:
        return (
            _is_number(cell) or cell_text.is_a_date(cell.text) or bool(cell_text.bands(cell.text))
        )

    numeric = next((column for column in used if _mostly(rows, column, is_data)), None)
    first = len(rows) if numeric is None else _first_row(rows, numeric, is_data)
    for at, row in enumerate(rows[: min(first, TITLE_ROWS)]):
        is_wide = len(filled(row)) > 1
        words = _RESULT | (_ALSO_RESULT | {"weight"} if is_wide or not at else set())
        words |= _WEIGHT | _BAND | _NUMBERING if is_wide else set()
        if _headed(row, words) is not None and (is_wide or numeric is None):
            return at + 1, True
    own = {cells.loose(it) for it in (table.name.id, table.label.template if table.label else "")}
    own |= {f"{word}s" for word in own} | {word.removesuffix("s") for word in own}
    if numeric is None:
        return (1, False) if len(rows) > 1 and _headed(rows[0], own) is not None else (0, True)
    while first and not text_at(rows[first - 1], numeric):  # a row whose weight is left to be 1
        first -= 1
    return first, not first or _headed(rows[first - 1], own) is not None


def _stands_apart(rows: Sequence[Row]) -> bool:
    gaps = [below[0].row - above[0].row > 1 for above, below in pairwise(rows)]
    return len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _has_bands(sheet: Sheet, column: int) -> bool:
    def is_range(cell: GridCell) -> bool:
        is_wide = any(low != high for _, (low, high) in cell_text.bands(cell.text) or ())
        return is_wide or cell_text.is_a_date(cell.text)

    if not _mostly(sheet.rows, column, _is_band):
        return False
    held = (row[column] for row in sheet.rows if text_at(row, column))
    return _names_bands(text_at(sheet.header, column)) or any(map(is_range, held))


def _warn_of_numbering(sheet: Sheet, column: int | None) -> None:
    held = [text_at(row, column) for row in sheet.rows]
    if column is not None and len(held) > 3 and held == [str(at + 1) for at in range(len(held))]:
        problem = tr("these numbers are taken for weights, though they only count the rows")
        repair = tr("put the table's dice before `from`, or head this column with `Weight`")
        sheet.warn("unclear-heading", sheet.rows[0], column, problem, repair)


def _weight(sheet: Sheet, row: Row, column: int | None) -> int:
    text = text_at(row, column)
    if column is None or not text or not sheet.is_sound(row, column):
        return 1
    if (number := cell_text.whole_number(text)) is None:
        sheet.report.add(cells.not_a_number(sheet.span(row, column), text))
    return 1 if number is None else number
