"""A translation as a spreadsheet: a row for each entry, under headings by which it is read back.

A row's key says which entry it is, and what it held when it was exported. So each row stands alone,
and an import can tell what has changed in the sheet from what has changed in the PO file.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.diagnostics import Diagnostic, PackError, Report, loosely
from rulewright.i18n.phrase import Shown, tr
from rulewright.source import Grid, GridCell, PastRow, Span
from rulewright.translation import cells
from rulewright.translation.entries import Entry, Key, PoFile, digest_of, parts_of
from rulewright.translation.order import module_of
from rulewright.translation.originals import Original
from rulewright.translation.po import previous_wording

SOURCE, TRANSLATION, STATUS, COMMENTS, KEY = "Source", "Translation", "Status", "Comments", "Key"
# The key is last, so that a stray separator before it cannot go unnoticed.
_WIDTHS = {
    "What it is": 32, "Module": 14, SOURCE: 50, TRANSLATION: 50, STATUS: 11, "Problem": 36,
    COMMENTS: 30, "Where": 50, KEY: 110,
}  # fmt: skip
_HEADINGS = {loosely(heading): heading for heading in _WIDTHS}
_NEEDED = KEY, TRANSLATION
# The dots are not ASCII, so a file that was saved in an encoding that loses letters is noticed.
_STAMP = re.compile(
    r"(.+?) · ([\w-]+)(?: from ([\w-]+))? · (.+) · ([sc])" + "([0-9a-f]{6})" * 4, re.I
)


@dataclass(frozen=True)
class Stamp:
    """What a row's key says. The last four are digests of what was exported."""

    pack: str
    language: str
    made_from: str | None
    context: str
    was_stale: bool
    wording: str
    letters: str  # of the wording, which no spreadsheet program changes
    text: str
    comments: str

    def __str__(self) -> str:
        language = f"{self.language} from {self.made_from}" if self.made_from else self.language
        digests = self.wording + self.letters + self.text + self.comments
        return f"{self.pack} · {language} · {self.context} · {'cs'[self.was_stale]}{digests}"


@dataclass(frozen=True)
class Row:
    stamp: Stamp
    source: str
    text: str
    status: str
    comments: str
    place: Span  # of the translation


@dataclass
class Sheet:
    """`faults` are of rows that cannot be read. `has_more` is whether anything else in the file is
    somebody's own, such as an added column."""

    rows: list[Row] = field(default_factory=list)
    faults: Report = field(default_factory=Report)
    has_more: bool = False


def cell_digest(text: str) -> str:
    return digest_of(cells.as_kept(text))


def comments_of(entry: Entry) -> str:
    return "\n".join(line.strip() for line in entry.comments)


def _letters(text: str) -> str:
    return digest_of("".join(filter(str.isalnum, loosely(cells.as_kept(text)))))


def exported(
    path: Path,
    pack: str,
    language: str,
    catalogue: PoFile,
    sources: Mapping[Key, Original],
    faults: Mapping[Key, Sequence[Diagnostic]],
    say: Callable[[Shown], str],
) -> bytes:
    """Raises PackError."""
    rows, made_from = [list(_WIDTHS)], catalogue.made_from
    for key, entry in catalogue.live().items():
        original, comments = sources[key], comments_of(entry)
        is_stale = entry.fuzzy and bool(entry.msgstr)
        digests = digest_of(key[1]), _letters(key[1]), *map(cell_digest, (entry.msgstr, comments))
        stamp = Stamp(pack, language, made_from, key[0], is_stale, *digests)
        found = faults.get(key, ())
        problems = [f"{say(it.problem)}: {say(it.repair)}" for it in found]
        status = "translated" if entry.msgstr else "missing"
        if is_stale:
            status, problems = "stale", [say(it) for it in _of_stale(entry)]
        elif any(it.severity == "error" for it in found):
            status = "faulty"
        rows.append([
            "\n".join(original.notes(with_module=False)),
            module_of(original) or "", key[1], entry.msgstr, status, "\n".join(problems), comments,
            ", ".join([parts_of(key[0])[0], *entry.references]), str(stamp),
        ])  # fmt: skip
    return cells.written(path, rows, list(_WIDTHS.values()))


def _of_stale(entry: Entry) -> Iterator[Shown]:
    if before := previous_wording(entry):
        yield tr("This was written for: {text}", text=before)
    yield tr("Correct it, or write `ok` under Status if it is right.")


def read(path: Path, pack: str, language: str, data: bytes | None = None) -> Sheet:
    """Raises PackError for a file that is not a sheet of this translation."""
    sheet, grids = Sheet(), cells.sheets_in(path, data)
    tables = [(grid, at) for grid in grids if (at := _heading_row(grid)) is not None]
    if not tables:
        raise PackError(_no_headings(grids))
    sheet.has_more = len(tables) < len(grids)
    for grid, at in tables:
        _read_rows(replace(grid, headings=tuple(it.text for it in grid.rows[at])), at, sheet)
    for row in sheet.rows:
        if (loosely(row.stamp.pack), row.stamp.language) != (loosely(pack), language):
            problem = tr(
                "this row is from the translation of `{pack}` into `{lang}`",
                pack=row.stamp.pack,
                lang=row.stamp.language,
            )
            repair = tr("name that pack and language, or import another file")
            raise PackError(Diagnostic("bad-cell", row.place, problem, repair))
    if not sheet.rows and sheet.faults.has_errors:
        raise PackError(next(iter(sheet.faults)))
    return sheet


def _headings(row: Sequence[GridCell]) -> list[str | None]:
    return [_HEADINGS.get(" ".join(loosely(cell.text).split())) for cell in row]


def _heading_row(grid: Grid) -> int | None:
    return next((at for at, row in enumerate(grid.rows) if {*_NEEDED} <= {*_headings(row)}), None)


def _no_headings(grids: Sequence[Grid]) -> Diagnostic:
    rows = ({*_headings(row)} - {None} for grid in grids for row in grid.rows)
    nearest: set[str | None] = max(rows, key=len, default=set())
    name = next(it for it in _NEEDED if it not in nearest)
    problem = tr("this sheet has no column with the heading `{name}`", name=name)
    repair = tr("put that column and its heading back, as `translate --csv` wrote them")
    return Diagnostic("bad-cell", Span.of_file(grids[0].name), problem, repair)


def _read_rows(grid: Grid, at: int, sheet: Sheet) -> None:
    headings, columns = _headings(grid.rows[at]), dict[str, int]()
    for heading, cell in zip(headings, grid.rows[at], strict=True):
        if heading in (*_NEEDED, SOURCE, STATUS, COMMENTS) and heading in columns:
            problem = tr("two columns have the heading `{name}`", name=heading)
            repair = tr("give the one that is not to be imported another heading")
            raise PackError(Diagnostic("bad-cell", grid.span(cell), problem, repair))
        if heading:
            columns.setdefault(heading, cell.column)
    sheet.has_more |= at > 0
    for row in grid.rows[at + 1 :]:
        if _headings(row) == headings:
            continue
        held = {name: row[column - 1] for name, column in columns.items() if row[column - 1 :]}
        sheet.has_more |= any(cell.text and cell.column not in columns.values() for cell in row)
        place = _place(grid, row, columns[TRANSLATION])
        found = _row(grid, held, place, _place(grid, row, columns[KEY]))
        if isinstance(found, Row):
            sheet.rows.append(found)
        else:
            sheet.has_more = True
            sheet.faults.add(*filter(None, [found]))


def _place(grid: Grid, row: Sequence[GridCell], column: int) -> Span:
    if column <= len(row):
        return grid.span(row[column - 1])
    return PastRow(grid, row[-1].end, row[-1].end, (row[0].row, column))


def _row(
    grid: Grid, held: Mapping[str, GridCell], place: Span, of_key: Span
) -> Row | Diagnostic | None:
    """None for a row that is somebody's heading or remark."""
    key, source, text, status, comments = (
        cells.text_in(held[name].text) if name in held else ""
        for name in (KEY, SOURCE, TRANSLATION, STATUS, COMMENTS)
    )
    if not (found := _STAMP.fullmatch(" ".join(key.split()))):
        if not text:
            return None
        problem = tr("this row's key is missing or has been changed, so the row is not imported")
        repair = tr("copy the key from a new export; if its `·` are garbled, save as “CSV UTF-8”")
        return Diagnostic("bad-cell", of_key, problem, repair)
    pack, language, made_from, context, state, *digests = found.groups()
    stamp = Stamp(pack, language, made_from, context, state == "s", *digests)
    if source and _letters(source) != stamp.letters:
        problem = tr("this is not the source that the row's key is for, so the row is not imported")
        repair = tr(
            "undo the edit, or the sorting of only some columns; your words go under Translation"
        )
        return Diagnostic("bad-cell", grid.span(held[SOURCE]), problem, repair)
    if text and held[TRANSLATION].kind != "plain":
        problem = tr(
            "the spreadsheet has taken this for a date or a formula, so it is not imported"
        )
        repair = tr("type it again, with an apostrophe before it")
        code = "date-cell" if held[TRANSLATION].kind == "date" else "bad-cell"
        return Diagnostic(code, place, problem, repair)
    return Row(stamp, source, text, loosely(status), comments, place)
