"""The sheets of an `.xlsx` file as grids. No formula is run: a cell gives what was saved in it.

A workbook is a zip of XML. openpyxl sets no limits, so it sees only a copy of the parts that have
been measured. That pass also finds what its read-only mode hides: formulas and merged cells.
"""

from __future__ import annotations

import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Any
from xml.parsers import expat

from rulewright import limits
from rulewright.diagnostics import loosely, suggest
from rulewright.i18n.phrase import tr
from rulewright.packs import grids
from rulewright.packs.files import Unreadable, save_again
from rulewright.source import CellKind, Grid, GridCell

_ELEMENTS = 1_500_000
_PASSES = 4  # over each part: for its size, and for its rows by its name and as the first sheet
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_BETWEEN = " | "
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how Excel writes a control character

_Address = tuple[int, int]
_Content = tuple[str, CellKind]
_EMPTY: _Content = ("", "plain")


class NoSuchSheet(Unreadable):
    pass


@dataclass
class _Part:
    """What one XML file says of cells, if it is a sheet."""

    rows: int = 0
    columns: int = 0
    cells: int = 0
    formulas: set[_Address] = field(default_factory=set)
    merged: list[tuple[_Address, _Address]] = field(default_factory=list)


class _Metered(io.BytesIO):
    """A workbook may list one large part as a thousand sheets, and openpyxl would read each."""

    left = sys.maxsize

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.left -= len(data)
        if self.left < 0:
            raise too_large()
        return data


def unpacked_size(data: bytes) -> int:
    """As the workbook states it, and no more is ever unpacked. Raises Unreadable."""
    if data.startswith(_OLD_OR_LOCKED):
        raise Unreadable(tr("this is an old `.xls` file, or one with a password"), save_again())
    with _as_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > limits.PACK_FILES:
            raise too_large()
        return sum(member.file_size for member in archive.infolist())


class Workbook:
    """One whose `unpacked_size` is within the limits. The methods raise Unreadable."""

    def __init__(self, name: str, data: bytes) -> None:
        import openpyxl

        self._name = name
        self._elements = 0
        self._parts: dict[str, _Part] = {}
        self._grids: dict[str, Grid | Unreadable] = {}
        with _as_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            copy = self._measured(archive)
            self._book = openpyxl.load_workbook(
                copy, read_only=True, data_only=True, keep_links=False
            )

    def _measured(self, archive: zipfile.ZipFile) -> _Metered:
        copy = _Metered()
        with zipfile.ZipFile(copy, "w") as checked:
            for member in archive.infolist():
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile  # the other methods unpack without a bound
                with archive.open(member) as stream:
                    content = stream.read(member.file_size)
                try:
                    self._parts[member.filename] = self._survey(content)
                except expat.ExpatError:  # a picture, or else a part that openpyxl will refuse
                    content = b""
                checked.writestr(member.filename, content)
        copy.left = _PASSES * copy.tell()
        return copy

    def _survey(self, content: bytes) -> _Part:
        part, row, column = _Part(), 0, 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal row, column
            self._elements += 1
            if self._elements > _ELEMENTS:
                raise too_large()
            match tag.rpartition(":")[2]:
                case "c":
                    column = _address(attributes.get("r", ""))[1] or column + 1
                    part.columns, part.cells = max(part.columns, column), part.cells + 1
                case "row":
                    row, column = _address(attributes.get("r", ""))[0] or row + 1, 0
                    part.rows = max(part.rows, row)
                case "f":
                    part.formulas.add((row, column))
                case "dimension":
                    rows, columns = _address(attributes.get("ref", "").rpartition(":")[2])
                    part.rows, part.columns = max(part.rows, rows), max(part.columns, columns)
                case "mergeCell":
                    first, _, last = attributes.get("ref", "").partition(":")
                    part.merged.append((_address(first), _address(last)))

        def refuse(*_: object) -> None:
            problem = tr("this workbook declares XML entities, which no spreadsheet program does")
            raise Unreadable(problem, save_again())

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
        parser.Parse(content, True)
        return part

    def sheet(self, title: str) -> Grid:
        """With no `title`, the first that is not hidden."""
        sheets = self._book.worksheets
        if title:
            found = [it for it in sheets if it.title == title]
            found = found or [it for it in sheets if loosely(it.title) == loosely(title)]
        else:
            found = [it for it in sheets if it.sheet_state == "visible"] or sheets
        if not found:
            problem = tr("there is no {what} called `{name}`", what=tr("sheet"), name=title)
            raise NoSuchSheet(problem, suggest(title, [it.title for it in sheets]), "unknown-name")
        name = f"{self._name}#{found[0].title}" if title else self._name
        if name not in self._grids:
            others = () if title else tuple(it.title for it in found[1:] if self._part(it).cells)
            try:
                with _as_damage():
                    self._grids[name] = _grid(name, self._contents(found[0]), others)
            except Unreadable as fault:
                self._grids[name] = fault
        if isinstance(grid := self._grids[name], Unreadable):
            raise Unreadable(grid.problem, grid.repair, grid.code)
        return grid

    def _part(self, sheet: Any) -> _Part:
        return self._parts[sheet._worksheet_path]  # noqa: SLF001

    def _contents(self, sheet: Any) -> dict[_Address, _Content]:
        part = self._part(sheet)
        grids.require_room(part.rows, part.columns, part.cells)
        sheet.reset_dimensions()  # some programs state too few
        contents: dict[_Address, _Content] = {}
        count = 0
        for row, cells in enumerate(sheet.iter_rows(), 1):
            grids.require_room(row, len(cells), count := count + len(cells))
            for column, cell in enumerate(cells, 1):
                if cell.value is not None:
                    if (content := _content(cell))[0]:
                        contents[row, column] = content
                elif (row, column) in part.formulas and cell.data_type not in ("s", "str"):
                    contents[row, column] = "=", "formula"
        filled = {row for row, _ in contents}
        for (top, left), (bottom, _) in part.merged:  # what stands beside several rows is in each
            grids.require_room(bottom, left, count := count + max(bottom - top, 0))
            for row in range(top, bottom + 1) if (top, left) in contents else ():
                if row in filled:
                    contents[row, left] = contents[top, left]
        return contents


opened = lru_cache(maxsize=4)(Workbook)  # an editor checks again at every pause in the typing


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and features that we do not read
            yield
    except Unreadable:
        raise
    except Exception:  # openpyxl raises whatever the missing or misshapen part leads to
        problem = tr("this is not an `.xlsx` workbook, or it is damaged")
        raise Unreadable(problem, save_again()) from None


def too_large() -> Unreadable:
    problem = tr("once unpacked, this workbook is too large for a pack")
    repair = tr("copy the cells that you use into a new file, or split it into several")
    return Unreadable(problem, repair, "too-large")


def _address(written: str) -> _Address:
    """The row and column of `B7`. What it leaves out is 0."""
    letters = written.rstrip("0123456789")
    column = 0
    for letter in letters[:8].upper().replace("$", ""):
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(written[len(letters) :][:12] or 0), column


def _content(cell: Any) -> _Content:
    value = cell.value
    if cell.data_type == "e":
        return str(value), "error"
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00"), "date"
    if isinstance(value, bool):
        return str(value).upper(), "plain"
    if isinstance(value, int | float):
        shown = cell.number_format or ""
        if shown.endswith("%"):
            return f"{value * 100:.15g}%", "plain"
        text = str(value) if isinstance(value, int) else f"{value:.15g}"
        return text.zfill(len(shown)) if set(shown) == {"0"} else text, "plain"
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
    text = grids.tidied(re.sub("\r\n?", "\n", text))
    return text, grids.kind_of(text)


def _grid(name: str, contents: dict[_Address, _Content], others: tuple[str, ...]) -> Grid:
    filled = {row for row, _ in contents}
    width = max((column for _, column in contents), default=0)
    grids.require_room(0, width, len(filled) * width)
    # Many cells can share one long text, which the file then holds only once.
    if sum(len(text) for text, _ in contents.values()) > limits.PACK_BYTES:
        raise too_large()
    lines, rows, at = [], [], 0
    for row in range(1, max(filled, default=0) + 1):
        cells, start = [], at
        for column in range(1, width + 1) if row in filled else ():
            text, kind = contents.get((row, column), _EMPTY)
            cells.append(GridCell(row, column, start, start + len(text), text, kind))
            start += len(text) + len(_BETWEEN)
        lines.append(_BETWEEN.join(cell.text for cell in cells).replace("\n", " ") + "\n")
        at += len(lines[-1])
        if cells:
            rows.append(tuple(cells))
    return Grid(name, "".join(lines), tuple(rows), is_workbook=True, other_sheets=others)
