"""Reading PO files with polib, after checking what polib would let through.

A message's source wording is the `msgid`, and its owner is the `msgctxt`. Plurals are written
inside the strings, since gettext's own have two source forms and Russian needs three.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

import polib

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.source import Source, Span
from rulewright.syntax.folding import quoted_end, straight_quotes

Key = tuple[str, str]  # a context and a source wording

_LINE = re.compile(r'(?:#~\s*+)?(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?|)\s*(".*)')
_KEYWORD = re.compile(r"(msgctxt|msgid|msgstr|)\s*")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_COMMENT = re.compile(r"(#(?!#)(?:~\||[.:,|~])?)( ?)(.*)")
_MAY_FOLLOW = {"": ("msgctxt", "msgid"), "msgctxt": ("msgid",), "msgid": ("msgstr",)}


@dataclass
class Catalogue:
    """`places` has the `msgstr` line of each entry that is not obsolete."""

    file: polib.POFile
    places: dict[Key, Span]


def key_of(entry: polib.POEntry) -> Key:
    context = unicodedata.normalize("NFC", entry.msgctxt or "")
    return context, unicodedata.normalize("NFC", entry.msgid)


def read_po(source: Source, report: Report) -> Catalogue | None:
    places = _check_syntax(source, report)
    if places is None:
        return None
    try:
        # The line break keeps polib from taking the text for a path.
        file = polib.pofile(_for_polib(source.text) + "\n", wrapwidth=0, encoding="utf-8")
    except (OSError, ValueError, KeyError, IndexError) as fault:
        line = re.search(r"\(line (\d+)\)", str(fault))
        start = (
            sum(len(text) + 1 for text in source.text.split("\n")[: int(line[1]) - 1])
            if line
            else 0
        )
        _broken(report, Span(source, start, start + 1), tr("this line has no place in a PO file"))
        return None
    live = [entry for entry in file if not entry.obsolete and entry.msgid]
    found: dict[Key, Span] = {}
    for entry, place in zip(live, places, strict=False):
        if first := found.get(key_of(entry)):
            problem = tr("this text has an entry already, at {place}", place=first.place)
            report.error("duplicate-key", place, problem, tr("remove one of them"), first)
            return None
        found[key_of(entry)] = place
    return Catalogue(file, found)


def _for_polib(text: str) -> str:
    """polib would break a line at any of these."""
    plain = "\n".join(_plain_comment(_plain_line(line)) for line in text.split("\n"))
    return re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", " ", plain)


def _plain_comment(line: str) -> str:
    """polib wants a space after a comment's mark, and loses the entry above a last, empty one."""
    found = _COMMENT.fullmatch(line)
    if not found:
        return line
    mark, space, text = found.groups()
    return "" if mark == "#~|" or (mark != "#" and not text) else f"{mark}{space or ' '}{text}"


def _plain_line(raw: str) -> str:
    """A line with straight quotes around its text, if it has a pair of typographic ones."""
    line = raw.strip()
    keyword = _KEYWORD.match(line)
    if keyword and quoted_end(line, keyword.end()) == len(line):
        return f"{keyword[1]} {straight_quotes(line[keyword.end() :])}".lstrip()
    return line


def _broken(report: Report, span: Span, problem: Phrase) -> None:
    repair = tr(
        'an entry is `msgctxt "…"`, `msgid "…"` and `msgstr "…"`; a quote inside is `\\\\"`'
    )
    report.error("po-syntax", span, problem, repair)


def _check_syntax(source: Source, report: Report) -> list[Span] | None:
    """The `msgstr` line of each live entry but the header, if the whole file is sound."""
    places: list[Span] = []
    sound, last, has_text, at = True, "", False, 0
    span = Span(source, 0, 0)
    for raw in source.text.split("\n"):
        line = raw.strip()
        start, at = at + len(raw) - len(raw.lstrip()), at + len(raw) + 1
        if not line or (line.startswith("#") and not _LINE.fullmatch(line)):
            continue
        span, found = Span(source, start, start + len(line)), _LINE.fullmatch(_plain_line(line))
        keyword, problem = found[1] if found else "", None
        if not found and line.startswith("msg") and re.search("[“”„«»「」]$", line):
            problem = tr("a PO file takes only straight quotes around a text")
        elif not found or not (keyword or last):
            problem = tr("this line has no place in a PO file")
        elif not _STRING.fullmatch(found[2]):
            problem = tr("the quotes on this line do not pair up")
        elif keyword == "msgid_plural" or keyword.endswith("]"):
            problem = tr("plural forms go inside the text, as in `\\{n, plural, …\\}`")
        elif keyword and sound and keyword not in _MAY_FOLLOW.get(last, _MAY_FOLLOW[""]):
            problem = tr("`{word}` does not fit here", word=keyword)
        if problem:
            _broken(report, span, problem)
            sound = False
        last = keyword or last
        if found and last == "msgid":
            has_text = (has_text and not keyword) or found[2] != '""'
        if keyword == "msgstr" and has_text and not line.startswith("#"):
            places.append(span)
    if sound and last in ("msgctxt", "msgid"):
        _broken(report, span, tr("this entry has no `msgstr`"))
        return None
    return places if sound else None
