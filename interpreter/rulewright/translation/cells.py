"""Texts in a spreadsheet's cells, so that they stay texts and come back as they were.

A workbook says of each cell that it is text. CSV cannot, so there an apostrophe goes before what a
spreadsheet program would take for a formula, a number, a date or a truth value. Some programs keep
it and others drop it, and one kind of file may be saved as the other. So it is taken off in both
kinds, but only where it was needed.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import PackError, Report
from rulewright.packs import csv_files, grids
from rulewright.packs.files import Unreadable, read_file, within_size
from rulewright.source import Grid

ENDINGS = ".csv", ".xlsx"

_APOSTROPHES = "'", "‘", "’"
_VALUE = re.compile(r"(?=.*\d)[^{'\"‘’]{,40}")  # if it has no more words than a month or a currency
_WORD = re.compile(r"[^\W\d]{2,}")
_TRUTH = re.compile(
    "(?i)true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar|prawda|fałsz"
    "|pravda|nepravda|igaz|hamis|sant|sann|sand|falskt?|usann|tosi|epätosi|doğru|yanlış|истина|ложь"
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def _needs_apostrophe(text: str) -> bool:
    text = unicodedata.normalize("NFKC", grids.tidied(text))
    return (
        text.startswith(("=", "+", "-", "−", "@", *_APOSTROPHES))
        or grids.kind_of(text) != "plain"
        or bool(_TRUTH.fullmatch(text))
        or (bool(_VALUE.fullmatch(text)) and len(_WORD.findall(text)) < 2)
    )


def text_in(cell: str) -> str:
    is_guarded = cell.startswith(_APOSTROPHES) and _needs_apostrophe(cell[1:])
    return grids.tidied(cell[1:]) if is_guarded else cell


def as_kept(text: str) -> str:
    """The same for a text and for what a cell gives back of it."""
    text = re.sub("\r\n|_x[0-9A-Fa-f]{4}_|[\x00-\x1f\ufffe\uffff]", "\n", text.replace("\t", " "))
    return grids.tidied(text)[: limits.TEXT_LENGTH + 1]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def written(path: Path, rows: Sequence[Sequence[str]], widths: Sequence[int]) -> bytes:
    """The first row has the headings. Raises PackError if the file could not be read back."""
    try:
        return within_size(_workbook(rows, widths) if is_workbook(path) else _csv(rows))
    except Unreadable as fault:
        raise PackError(fault.about(str(path))) from None


def _csv(rows: Sequence[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        ["'" * _needs_apostrophe(cell) + cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8


def _workbook(rows: Sequence[Sequence[str]], widths: Sequence[int]) -> bytes:
    import openpyxl
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Texts", "A2"
    for name, font in ("heading", Font("Calibri", 11, b=True)), ("text", Font("Calibri", 11)):
        wrapped = Alignment(vertical="top", wrap_text=True)
        book.add_named_style(NamedStyle(name, font, alignment=wrapped, number_format="@"))
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.style = "heading" if number == 1 else "text"
            if held := as_kept(text):
                is_misread = text_in(held) != held or grids.kind_of(held) != "plain"
                safe = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
                cell.value, cell.data_type = "'" * is_misread + safe, "s"
    sheet.auto_filter.ref = sheet.dimensions
    book.save(data := io.BytesIO())
    return data.getvalue()


def sheets_in(path: Path, data: bytes | None = None) -> list[Grid]:
    """Those that are not hidden. `data` is the file, if it is not on the disk. Raises PackError."""
    from rulewright.packs import workbooks

    name, report = str(path), Report()
    try:
        data = read_file(path) if data is None else within_size(data)
        if not is_workbook(path):
            if (grid := csv_files.read(name, data, report)) is None:
                raise PackError(*report)
            return [grid]
        if workbooks.unpacked_size(data) > limits.PACK_BYTES:
            raise workbooks.too_large()
        book = workbooks.opened(name, data)
        first = book.sheet("")
        return [first, *map(book.sheet, first.other_sheets)]
    except Unreadable as fault:
        raise PackError(fault.about(name)) from None
