"""Reading PO files: all that GNU gettext reads, and every comment, with the place of each fault.

The libraries for this drop comments, misread escapes and accept unclosed quotes, and a file that
is read here is written back.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.caching.memory import remembered
from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.source import Source, Span
from rulewright.syntax.normalize import quoted_end, straight_quotes
from rulewright.translation.entries import ESCAPES, Entry, Key, PoFile, quoted

# A backslash before a line break joins the two lines.
_LINE = re.compile(r"[^\S\n]*+(#(?!~).*+|(?:[^\\\n]++|\\[\s\S]?)*)\n?")
_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\s*+\[\s*+[0-9]++\s*+\])?"
_STRING = re.compile(r'"((?>(?:[^"\\]++|\\[\s\S])*))"')
_COMMENT = r'(?<=\s)#.*|#[^"]*$'  # but not the `#1""` of `"Room "#1""`
_TOKEN = re.compile(rf"\s*+(?:({_KEYWORD})(?!\w)|{_STRING.pattern}|({_COMMENT}))", re.S)
_USUAL = re.compile(r'(?:(msgctxt|msgid|msgstr) )?"([^"\\]*+)"|(#[.:,].*)')  # a short cut
_OPENING = re.compile(rf"(?:{_KEYWORD})?\s*")
_OBSOLETE = re.compile(rf'#~\s*+(?=(?:{_KEYWORD})\s*+(?:"|$)|")')
_OBSOLETE_COMMENT = re.compile(r"^#~\s*(?=#)")
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9A-Fa-f]+)|(.))|[^\\]+", re.S)
_MAY_FOLLOW = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
}


class _Token(NamedTuple):
    """One of the three is set. A string still has its escapes."""

    keyword: str | None
    string: str | None
    comment: str | None
    line: Span
    obsolete: bool = False


class _Field(NamedTuple):
    line: Span
    strings: list[str]


_Draft = tuple[Entry, dict[str, _Field]]


def read_po(source: Source, report: Report) -> PoFile | None:
    faults = Report()
    tokens = list(_tokens(source, faults))
    try:
        drafts, closing = ([], []) if faults.has_errors else _drafts(tokens)
    except PackError as fault:
        report.add(*fault.diagnostics)
        return None
    charset = _charset(drafts)
    file, places = PoFile(closing=closing), dict[Key, Span]()
    for draft in drafts:
        if (entry := _entry(draft, charset, faults)) is None or entry.place is None:
            continue
        if not entry.obsolete and (first := places.get(entry.key)):
            problem = tr("this text has an entry already, at {place}", place=first.place)
            faults.error("duplicate-key", entry.place, problem, tr("remove one of them"), first)
        elif not entry.obsolete:
            places[entry.key] = entry.place
        if entry.key == ("", "") and not entry.obsolete:
            file.header = entry
        else:
            file.entries.append(entry)
    report.add(*faults)
    return None if faults.has_errors else file


known_po = remembered(read_po)  # for a file that is only looked at, and so can be shared


def previous_wording(entry: Entry) -> str | None:
    """The source that a stale translation was written for."""
    file = read_po(Source("", "\n".join([*entry.previous, 'msgstr ""'])), Report())
    return file.entries[0].key[1] if file and file.entries else None


def _broken(span: Span, problem: Phrase) -> Diagnostic:
    repair = tr(
        'an entry is `msgctxt "…"`, `msgid "…"` and `msgstr "…"`; a quote inside is `\\\\"`'
    )
    return Diagnostic("po-syntax", span, problem, repair)


def _tokens(source: Source, report: Report) -> Iterator[_Token]:
    for found in _LINE.finditer(source.text):
        line = found[1].rstrip()
        span = Span(source, found.start(1), found.start(1) + len(line))
        if usual := _USUAL.fullmatch(line):
            if usual[1]:
                yield _Token(usual[1], None, None, span)
            yield _Token(None, usual[2], usual[3], span)
            continue
        mark = _OBSOLETE.match(line)
        if line.startswith("#") and not mark:
            yield from (_Token(None, None, part, span) for part in _comment_lines(line))
            continue
        line, at = _straightened(line[mark.end() if mark else 0 :]), 0
        while token := _TOKEN.match(line, at):
            if token[3]:
                yield from (_Token(None, None, part, span) for part in _comment_lines(token[3]))
            else:
                keyword = token[1] and re.sub(r"\s", "", token[1])
                yield _Token(keyword, token[2], None, span, bool(mark))
            at = token.end()
        if at < len(line):
            report.add(_broken(span, _why_unread(line)))


def _comment_lines(text: str) -> list[str]:
    """It has several only where a backslash joined them."""
    return [line if line.startswith("#") else f"# {line}" for line in text.split("\n")]


def _straightened(line: str) -> str:
    """A line with straight quotes around its text, if it has a pair of typographic ones."""
    opening = _OPENING.match(line)
    if opening and quoted_end(line, opening.end()) == len(line):
        return opening[0] + straight_quotes(line[opening.end() :])
    return line


def _why_unread(line: str) -> Phrase:
    opening = _OPENING.match(line)
    if opening and line.startswith('"', opening.end()):
        string = _STRING.match(line, opening.end())
        if string and '"' not in line[string.end() :]:
            return tr("there is text after the closing quote")
        return tr("the quotes on this line do not pair up")
    if line.startswith("msg") and re.search("[“”„«»「」]$", line):
        return tr("a PO file takes only straight quotes around a text")
    return tr("this line has no place in a PO file")


def _drafts(tokens: list[_Token]) -> tuple[list[_Draft], list[str]]:
    """The entries as typed, and the comments that follow the last. Raises PackError."""
    drafts: list[_Draft] = []
    comments: list[str] = []
    entry, fields, last = Entry(), dict[str, _Field](), ""
    for token in tokens:
        if token.comment is not None:
            comments.append(token.comment)
            continue
        if token.keyword and last and not fields[last].strings:
            raise PackError(_broken(fields[last].line, tr("this line has no place in a PO file")))
        if token.keyword in ("msgctxt", "msgid") and last not in _MAY_FOLLOW:
            entry, fields = Entry(obsolete=token.obsolete), {}
            drafts.append((entry, fields))
        elif token.keyword and token.keyword not in _followers(last):
            raise PackError(_broken(token.line, _misplaced(token.keyword, last)))
        elif not last or token.obsolete != entry.obsolete:
            raise PackError(_broken(token.line, tr("this line has no place in a PO file")))
        for comment in comments:
            _add_comment(entry, comment)
        comments.clear()
        if token.keyword:
            last = token.keyword
            fields[last] = _Field(token.line, [])
        else:
            fields[last].strings.append(token.string or "")
    if last and (last in _MAY_FOLLOW or not fields[last].strings):
        raise PackError(_broken(fields[last].line, tr("this entry has no `msgstr`")))
    return drafts, comments


def _followers(keyword: str) -> tuple[str, ...]:
    if keyword.endswith("]"):
        return (f"msgstr[{int(keyword[7:-1]) + 1}]",)
    return _MAY_FOLLOW.get(keyword, ())


def _misplaced(keyword: str, last: str) -> Phrase:
    if keyword.endswith("]") and last == "msgid":
        return tr("plural forms go inside the text, as in `\\{n, plural, …\\}`")
    return tr("`{word}` does not fit here", word=keyword)


def _add_comment(entry: Entry, comment: str) -> None:
    comment = _OBSOLETE_COMMENT.sub("", comment)
    mark, text = comment[1:2], comment[2:].strip()
    if mark == ".":
        entry.notes.append(comment[2:].removeprefix(" "))
    elif mark == ":":
        entry.references += filter(None, [text])
    elif mark in (",", "!"):
        flags = (flag.strip() for flag in re.split(r",|(?<=\bfuzzy)\s|\s(?=fuzzy\b)", text))
        entry.flags += filter(None, flags)
    elif previous := re.fullmatch(r"#~?\|\s*(.*)", comment):
        entry.previous += filter(None, [previous[1]])
    else:
        entry.comments.append(comment[1:])


def _charset(drafts: list[_Draft]) -> str:
    """What the header says that escapes such as `\\320` are bytes of."""
    for entry, fields in drafts:
        if not entry.obsolete and "msgstr" in fields and not any(fields["msgid"].strings):
            stated = re.search(r"charset=([\w-]+)", "".join(fields["msgstr"].strings))
            with contextlib.suppress(LookupError, ValueError):
                if stated and stated[1].upper() != "ASCII" and "a".encode(stated[1]) == b"a":
                    return stated[1]
    return "utf-8"


def _entry(draft: _Draft, charset: str, report: Report) -> Entry | None:
    entry, fields = draft
    for keyword, (line, strings) in fields.items():
        try:
            entry.strings[keyword] = _unescaped(strings, charset)
        except UnicodeError:
            problem = tr("the escapes in this text spell nothing in {charset}", charset=charset)
            repair = tr("type the letters themselves; for a backslash, write two")
            report.error("po-syntax", line, problem, repair)
            return None
        if keyword.startswith("msgstr") and entry.place is None:
            entry.place = line
    if charset.upper() != "UTF-8":  # which is what the file is written back in
        with contextlib.suppress(UnicodeError):
            entry.previous = [
                _STRING.sub(lambda found: quoted(_unescaped([found[1]], charset)), line)
                for line in entry.previous
            ]
    return entry


def _unescaped(strings: list[str], charset: str) -> str:
    """An escape that gettext does not know, such as `\\{`, stays as typed. Raises UnicodeError."""
    if "\\" not in (whole := "".join(strings)):
        return whole
    pieces: list[str | int] = []
    for string in strings:
        for found in _ESCAPE.finditer(string):
            if found[1] or found[2]:
                byte = (int(found[1], 8) if found[1] else int(found[2], 16)) % 256
                pieces.append(byte if byte > 127 else chr(byte))
            elif found[3] != "\n":
                pieces.append(ESCAPES.get(found[3], found[0]))
    if all(isinstance(piece, str) for piece in pieces):
        return "".join(map(str, pieces))
    data = (bytes([piece]) if isinstance(piece, int) else piece.encode(charset) for piece in pieces)
    return b"".join(data).decode(charset)
