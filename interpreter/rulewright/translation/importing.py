"""Merging a spreadsheet's rows into a PO file that is up to date with its pack.

It is a three-way merge: a row's key has the digest of what was exported, so the side that has
changed since wins. Where both have, the PO file does. Words that lose are kept in a comment.

A shared sheet is imported many times. So an entry gets a flag with a digest of the row that it was
taken from, by which an earlier import is told from an edit of the PO file.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.source import Span
from rulewright.translation.cells import as_kept
from rulewright.translation.editing import comment, keep_wording, mark, reword
from rulewright.translation.entries import (
    Entry,
    Key,
    PoFile,
    digest_of,
    parts_of,
    whatever_its_use,
    written,
)
from rulewright.translation.originals import Original
from rulewright.translation.po import previous_wording
from rulewright.translation.spreadsheet import Row, Stamp, cell_digest, comments_of
from rulewright.translation.updating import pair_up

Sources = Mapping[Key, Original]
_IMPORTED = "imported-"


class Merge:
    """Changes `catalogue`. `cells` has the place of each entry's row, if the two now agree.

    A catalogue that `is_new` takes the rows that nobody has changed too. With `force`, the sheet
    wins where both have changed.
    """

    def __init__(self, catalogue: PoFile, report: Report, *, is_new: bool, force: bool) -> None:
        self.catalogue, self.report, self.is_new, self.force = catalogue, report, is_new, force
        self.entries = catalogue.live()
        self.cells: dict[Key, Span] = {}
        self.taken = 0

    def add(self, rows: Sequence[Row], sources: Callable[[str | None], Sources]) -> None:
        """`sources` gives the pack's texts by their keys in a file made from a language."""
        current, lost = self._matched(rows, sources)
        stale = self._grown_from(lost, current)
        for key, some in current.items():
            self._merge(self.entries[key], some, is_outdated=False)
        for key, old in stale.items():
            self._merge(self.entries[key], lost.pop(old), is_outdated=True)
        obsolete = {entry.key: entry for entry in self.catalogue if entry.obsolete}
        for old, some in lost.items():
            for row in some:
                self._keep_obsolete(old, row, obsolete)

    def _matched(
        self, rows: Sequence[Row], sources: Callable[[str | None], Sources]
    ) -> tuple[dict[Key, list[Row]], dict[Key, list[Row]]]:
        """The rows whose source is as it was, by their entries; and the rest, by their old keys."""
        now = {it.message: key for key, it in sources(self.catalogue.made_from).items()}
        exact: dict[tuple[str | None, str, str], Key] = {}
        alike = defaultdict[tuple[str | None, str, str], list[Key]](list)
        for language in {row.stamp.made_from for row in rows}:
            for key, original in sources(language).items():
                if (entry := now[original.message]) in self.entries:
                    exact[language, key[0], digest_of(key[1])] = entry
                    alike[language, whatever_its_use(key)[0], digest_of(key[1])].append(entry)
        current, lost = defaultdict[Key, list[Row]](list), defaultdict[Key, list[Row]](list)
        unmatched = []
        for row in rows:
            if found := exact.get((row.stamp.made_from, row.stamp.context, row.stamp.wording)):
                current[found].append(row)
            else:
                unmatched.append(row)
        own = set(current)
        for row in unmatched:  # its word may since have got an entry for each use, or only one
            stamp = row.stamp
            plain = stamp.made_from, whatever_its_use((stamp.context, ""))[0], stamp.wording
            keys = [key for key in alike.get(plain, ()) if key not in own]
            for key in keys:
                current[key].append(row)
            if not keys:
                lost[stamp.context, row.source or stamp.wording].append(row)
        return current, lost

    def _grown_from(
        self, lost: Mapping[Key, object], taken: Mapping[Key, object]
    ) -> dict[Key, Key]:
        """For entries with no row, the old key that each most likely had."""
        if not lost:
            return {}
        free = [key for key in self.entries if key not in taken]
        olds = {(parts_of(old[0])[0], old[1]): old for old in lost}
        pairs = {
            key: olds.pop(was)
            for key in free
            if (was := (parts_of(key[0])[0], previous_wording(self.entries[key]) or "")) in olds
        }
        paired, wordings = set(pairs.values()), {old[1] for old in lost}
        unsettled = [
            key
            for key in free
            if key not in pairs
            and (self.entries[key].fuzzy or not self.entries[key].msgstr or key[1] in wordings)
        ]
        return pairs | pair_up(unsettled, [old for old in lost if old not in paired])

    def _merge(self, entry: Entry, rows: Sequence[Row], *, is_outdated: bool) -> None:
        for row in rows:
            self._merge_comments(entry, row)
        filled = [row for row in rows if row.text]
        edits = {as_kept(row.text): row for row in reversed(filled) if _is_edited(row)}
        if len(edits) > 1:
            self._keep_all(entry, list(reversed(edits.values())))
        elif filled:
            row = next(iter(edits.values()), filled[0])
            self._merge_text(entry, row, is_outdated)
            if as_kept(row.text) == as_kept(entry.msgstr):
                self.cells[entry.key] = row.place

    def _merge_comments(self, entry: Entry, row: Row) -> None:
        is_edited = cell_digest(row.comments) != row.stamp.comments
        if not row.comments or not (is_edited or self.is_new):
            return
        if cell_digest(comments_of(entry)) == row.stamp.comments:
            entry.comments = []
        comment(entry, row.comments)

    def _keep_all(self, entry: Entry, rows: Sequence[Row]) -> None:
        for row in rows:
            keep_wording(entry, row.text)
        problem = tr("this text has another translation in row {row}", row=_number(rows[0]))
        repair = tr("keep one of the rows; until then, their words are kept only as comments")
        self.report.error("conflict", rows[1].place, problem, repair)

    def _merge_text(self, entry: Entry, row: Row, is_outdated: bool) -> None:
        ours, stamp = entry.msgstr, row.stamp
        is_from_sheet = _flag(stamp, ours) in entry.flags
        is_settled = bool(ours) and not entry.fuzzy
        if as_kept(row.text) == as_kept(ours):
            if not is_outdated and (is_stale := _marked(row)) not in (None, entry.fuzzy):
                self.taken += 1
                mark(entry, bool(is_stale))
        elif _flag(stamp, row.text) in entry.flags and not self.force:
            pass  # imported before, and edited in the PO file since
        elif not _is_edited(row):
            self._merge_unedited(entry, row, is_outdated, is_from_sheet)
        elif not ours or (cell_digest(ours) == stamp.text and not (is_outdated and is_settled)):
            self._take(entry, row, is_outdated)
        elif self.force or (is_from_sheet and not (is_outdated and is_settled)):
            self._take(entry, row, is_outdated)
            keep_wording(entry, ours)
            problem = tr(
                "this takes the place of “{text}”, which is newer than the export", text=ours
            )
            repair = tr(
                "the earlier words are kept as a comment; take them back if they are better"
            )
            self.report.warn("conflict", row.place, problem, repair)
        else:
            keep_wording(entry, row.text)
            problem = tr("since the export, the PO file has got “{text}” for this", text=ours)
            repair = tr("that stays, and your words are kept as a comment; `--force` takes yours")
            self.report.error("conflict", row.place, problem, repair)

    def _merge_unedited(
        self, entry: Entry, row: Row, is_outdated: bool, is_from_sheet: bool
    ) -> None:
        """The cell is as it was exported, and the entry is not."""
        ours = entry.msgstr
        if not ours or (is_from_sheet and self.force):
            self._take(entry, row, is_outdated)
            keep_wording(entry, ours)
            if not (self.is_new or self.force or entry.fuzzy):
                mark(entry, True)
                problem = tr("the PO file does not have this translation, so it comes in as stale")
                repair = tr("if it is right, write `ok` under Status and import again")
                self.report.warn("stale-text", row.place, problem, repair)
        elif is_from_sheet:  # the cell was changed back, or this is another copy of the sheet
            problem = tr(
                "this is as it was exported, but “{text}” has been imported since", text=ours
            )
            self.report.warn("conflict", row.place, problem, tr("that stays; `--force` takes this"))

    def _take(self, entry: Entry, row: Row, is_outdated: bool) -> None:
        self.taken += 1
        like = entry.msgstr or entry.key[1]  # a cell does not show the spaces around its text
        before, after = like[: len(like) - len(like.lstrip())], like[len(like.rstrip()) :]
        reword(entry, before + row.text + after)
        entry.flags = [flag for flag in entry.flags if not flag.startswith(_IMPORTED)]
        entry.flags.append(_flag(row.stamp, row.text))
        is_stale = _marked(row)
        if is_stale is None:
            is_stale = row.stamp.was_stale and not _is_edited(row)
        mark(entry, is_stale or is_outdated)
        if is_outdated:
            entry.previous = written("msgid", row.source) if row.source else entry.previous
            problem = tr("the source of this text has changed, so it is not shown")
            repair = tr("export the sheet again, and check the rows that are stale")
            self.report.warn("stale-text", row.place, problem, repair)

    def _keep_obsolete(self, key: Key, row: Row, obsolete: dict[Key, Entry]) -> None:
        has_comments = row.comments and cell_digest(row.comments) != row.stamp.comments
        if not (has_comments or (row.text and (_is_edited(row) or self.is_new))):
            return
        if (entry := obsolete.get(key)) is None:
            strings = {"msgctxt": key[0], "msgid": key[1], "msgstr": ""}
            entry = obsolete[key] = Entry(strings, obsolete=True)
            self.catalogue.entries.append(entry)
        comment(entry, row.comments)
        if not (entry.msgstr or entry.is_plural):
            entry.strings["msgstr"] = row.text
        elif as_kept(entry.msgstr) != as_kept(row.text):
            keep_wording(entry, row.text)
        problem = tr("the pack no longer has this text")
        repair = tr("delete the row; your words are kept at the end of the PO file")
        self.report.warn("orphaned-text", row.place, problem, repair)


def _is_edited(row: Row) -> bool:
    return cell_digest(row.text) != row.stamp.text


def _number(row: Row) -> str:
    return str(row.place.coordinates[0])


def _flag(stamp: Stamp, text: str) -> str:
    return _IMPORTED + digest_of(stamp.wording + stamp.text + as_kept(text))


def _marked(row: Row) -> bool | None:
    """Whether the translator has called it stale or right, or None if neither."""
    if row.status in ("stale", "fuzzy") and not row.stamp.was_stale:
        return True
    if row.status == "ok" or (row.status == "translated" and row.stamp.was_stale):
        return False
    return None
