"""YAML as editors and web pages leave it.

An odd space or a full-width colon would silently change a file's structure. Each is made plain,
or refused where its meaning is unclear. Typographic quotes around a whole value become straight
ones. The text of a value is passed over, however many lines it takes, and so stays as typed.
"""

from __future__ import annotations

import re
from bisect import bisect_right

from rulewright import limits
from rulewright.diagnostics import Diagnostic, PackError
from rulewright.i18n.phrase import tr
from rulewright.source import Source, Span
from rulewright.syntax.normalize import CLOSING_QUOTES, quoted_end, straight_quotes

_WIDE = "\t\u3000"
_SPACE = f" {_WIDE}\xa0\u2000-\u200a\u202f"
_ODD_SPACE = re.compile(f"(?! )[{_SPACE}]")
_GAP = re.compile(f"[{_SPACE}]*+")
_BLANK_LINES = re.compile(f"(?:[{_SPACE}]*+\n)*")
_INDENT = re.compile(f"(?:[{_SPACE}]++|-(?![^{_SPACE}\n]))*")
_REST_OF_LINE = re.compile(".*")
_NOTHING_MORE = re.compile(f"[{_SPACE}]*+(?:#|$)", re.M)
_DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.)(?!\S)|%.*")

_QUOTED = re.compile(r""""(?:[^"\\]++|\\[\s\S])*"?|'(?:[^']++|'')*'?""")
_QUOTED_KEY = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\n]++|'')*)'"""
_KEY = re.compile(rf"(?:[\w.・-]++|{_QUOTED_KEY})(?P<colon>：|:(?![^{_SPACE}\n]))")
_ANY_KEY = re.compile(rf"""(?!["'\[{{|>#])(?:(?![{_SPACE}]#).)*?(?P<colon>:)(?![^ \t\n])""")
_BLOCK_HEADER = re.compile(r"[|>][+-]?([1-9]?)[+-]?")
# One line of an unquoted value, without the spaces or the comment after it.
_PLAIN = re.compile(f"(?:[^{_SPACE}\n]++|[{_SPACE}]++(?![#\n]|$))*")
_PLAIN_ITEM = re.compile(
    rf"(?:[^{_SPACE}\n,:\[\]{{}}]++|:(?![ \t\n])|[{_SPACE}]++(?![#\n,\]}}]|$))*"
)
_ENDS_LINE = re.compile(f"[{_SPACE}]*+$|[{_SPACE}]++#", re.M)
_ENDS_ITEM = re.compile(rf"[{_SPACE}]*+(?:$|[,\]}}])|[{_SPACE}]++#", re.M)


class Layout:
    """`text` is for the parser, and `span` leads from its offsets back to the file.

    With `colons_in_text`, a `：` in a list's item, or in a value that starts below its key, is
    text. Raises PackError.
    """

    def __init__(self, source: Source, colons_in_text: bool = False) -> None:
        self.source = source
        self._ends, self._shifts = [0], [0]
        pieces, done, length = [], 0, 0
        for start, end, plain in _Scanner(source, colons_in_text).scan():
            pieces += [source.text[done:start], plain]
            length += start - done + len(plain)
            done = end
            self._ends.append(length)
            self._shifts.append(end - length)
        self.text = "".join(pieces) + source.text[done:]

    def span(self, start: int, end: int) -> Span:
        if len(self._ends) == 1 and end <= len(self.text):  # nothing was replaced
            return Span(self.source, start, end)
        return Span(self.source, self._offset(start), self._offset(end))

    def _offset(self, at: int) -> int:
        return min(at + self._shifts[bisect_right(self._ends, at) - 1], len(self.source.text))


def _plain_spaces(text: str) -> str:
    return _ODD_SPACE.sub(lambda odd: "  " if odd[0] in _WIDE else " ", text)


class _Scanner:
    """Follows the file as the parser will. A depth is the column of a key or of a list's dash."""

    def __init__(self, source: Source, colons_in_text: bool) -> None:
        self.source, self.text = source, source.text
        self.colons_in_text = colons_in_text
        self.at = 0
        self.edits: list[tuple[int, int, str]] = []
        self.first_indents: dict[str, int] = {}
        self.unquoted_until = 0  # looking for a closing quote again from each item would take long

    def scan(self) -> list[tuple[int, int, str]]:
        """Each stretch to replace, in order."""
        waiting: int | None = None  # the depth of the key or dash whose value has not begun
        while self.at < len(self.text):
            if self.text.startswith("```", self.at):
                problem = tr("this line is a code fence, from a chat or a web page")
                span = Span(self.source, self.at, self.end_of(_REST_OF_LINE))
                raise PackError(Diagnostic("yaml", span, problem, tr("remove each such line")))
            if mark := _DOCUMENT_MARK.match(self.text, self.at):
                self.at = mark.end()
            elif not _NOTHING_MORE.match(self.text, self.at):
                waiting = self.line(waiting)
            self.gap()
            self.at = self.end_of(_REST_OF_LINE) + 1
        return self.edits

    def end_of(self, pattern: re.Pattern[str], at: int | None = None) -> int:
        at = self.at if at is None else at
        found = pattern.match(self.text, at)
        return found.end() if found else at

    def put(self, end: int, plain: str) -> None:
        if plain != self.text[self.at : end]:
            self.edits.append((self.at, end, plain))
        self.at = end

    def gap(self) -> None:
        if (end := self.end_of(_GAP)) > self.at:
            self.put(end, " " * (end - self.at))

    def line(self, waiting: int | None) -> int | None:
        self.refuse_mixed_indents()
        end = self.end_of(_INDENT)
        indent = _plain_spaces(self.text[self.at : end])
        self.put(end, indent)
        depth = indent.rindex("-") if "-" in indent else waiting
        key = _KEY.match(self.text, end)
        if key and key["colon"] == "：" and self.colons_in_text and depth is not None:
            key = key if len(indent) <= depth else None
        if not key and not self.typographic_end(_ENDS_LINE):
            key = _ANY_KEY.match(self.text, end)
        if key:
            self.colon(key)
            depth = len(indent)
        if _NOTHING_MORE.match(self.text, self.at):
            return depth
        self.value(len(indent) if depth is None else depth)
        return None

    def refuse_mixed_indents(self) -> None:
        self.first_indents.setdefault(self.text[self.at], self.at)
        if {" ", "\t"} <= self.first_indents.keys():
            problem = tr("this line is indented with a tab, and others with spaces")
            span = Span(self.source, self.first_indents["\t"], self.first_indents["\t"] + 1)
            raise PackError(Diagnostic("yaml", span, problem, tr("put spaces in its place")))

    def colon(self, key: re.Match[str]) -> None:
        self.at = key.start("colon")
        end = self.end_of(_GAP, key.end())
        self.put(end, ":" if self.text[self.at : end] == ":" else ": ")

    def value(self, depth: int) -> None:
        if header := _BLOCK_HEADER.match(self.text, self.at):
            self.at = header.end()
            self.block(depth, depth + int(header[1]) if header[1] else None)
        elif self.text[self.at] in "\"'":
            self.quoted(depth)
        elif self.text[self.at] in "[{":
            self.brackets(depth)
        elif (end := self.typographic_end(_ENDS_LINE)) and not self.deeper_line(depth, end):
            self.put(end, straight_quotes(self.text[self.at : end]))
        else:
            self.plain(_PLAIN, depth)

    def typographic_end(self, then: re.Pattern[str]) -> int | None:
        """The end of a value in typographic quotes that starts here, if `then` follows it."""
        mark = self.text[self.at : self.at + 1]
        if self.at < self.unquoted_until or mark == '"' or mark not in CLOSING_QUOTES:
            return None
        end = quoted_end(self.text, self.at)
        if end and then.match(self.text, end):
            return end
        self.unquoted_until = end or self.end_of(_REST_OF_LINE)
        return None

    def next_line(self, at: int) -> tuple[int, int]:
        """The start of the next line that is not blank, and its depth; -1 if text comes first."""
        start = self.end_of(_BLANK_LINES, at)
        end = self.end_of(_GAP, start)
        if start == at or end == len(self.text):
            return at, -1
        return start, len(_plain_spaces(self.text[start:end]))

    def deeper_line(self, depth: int, at: int) -> int | None:
        """The start of the line on which an unquoted value goes on from `at`, if it does."""
        start, width = self.next_line(at)
        return start if width > depth and not _NOTHING_MORE.match(self.text, start) else None

    def indentation(self, least: int) -> None:
        """Of a line inside a value. Odd spaces after enough plain ones are text."""
        end = self.end_of(_GAP)
        typed = self.text[self.at : end]
        if not typed.startswith(" " * least):
            self.put(end, _plain_spaces(typed))

    def go_to_line(self, start: int) -> None:
        """Past the end of a line, whose last tabs the parser would refuse, and past blank lines."""
        end = self.end_of(_GAP)
        self.put(end, self.text[self.at : end].replace("\t", " "))
        self.put(start, "\n" * self.text.count("\n", self.at, start))

    def plain(self, words: re.Pattern[str], depth: int) -> None:
        self.at = self.end_of(words)
        while (start := self.deeper_line(depth, self.at)) and self.has_words(words, start):
            self.go_to_line(start)
            self.indentation(max(depth + 1, 1))
            end = self.end_of(_GAP)
            self.put(end, self.text[self.at : end].replace("\t", " "))
            self.at = self.end_of(words)

    def has_words(self, words: re.Pattern[str], start: int) -> bool:
        first = self.end_of(_GAP, start)
        return self.end_of(words, first) > first

    def quoted(self, depth: int) -> None:
        end = self.end_of(_QUOTED)
        while start := self.text.find("\n", self.at, end) + 1:
            self.at = start
            self.indentation(depth + 1)
        self.at = end

    def block(self, depth: int, margin: int | None) -> None:
        """Text under `|` or `>`. What lies beyond its margin is text, odd spaces too."""
        self.gap()
        self.at = self.end_of(_REST_OF_LINE)
        while (below := self.next_line(self.at))[1] > depth:
            start, width = below
            spaces = len(gap := self.text[start : self.end_of(_GAP, start)]) - len(gap.lstrip(" "))
            margin = margin or (spaces if spaces > depth else width)
            while self.at < start:
                self.at += 1
                self.margin(margin)
                if self.at < start:
                    self.at = self.end_of(_REST_OF_LINE)
            self.at = self.end_of(_REST_OF_LINE)

    def margin(self, margin: int) -> None:
        end, width, last = self.at, 0, self.end_of(_GAP)
        while width < margin and end < last:
            width += 2 if self.text[end] in _WIDE else 1
            end += 1
        self.put(end, " " * width)

    def brackets(self, depth: int) -> None:
        opened: list[str] = []
        before = ""  # the latest sign
        while self.at < len(self.text) and len(opened) <= 2 * limits.YAML_DEPTH:
            mark = self.text[self.at]
            if mark in "[{]},:" and (mark != ":" or not self.starts_words(before)):
                self.at, before = self.at + 1, mark
                if mark in "[{":
                    opened.append(mark)
                elif mark in "]}" and opened.pop() and not opened:
                    return
            elif mark == "\n":
                self.at += 1
            elif mark == "#":
                self.at = self.end_of(_REST_OF_LINE)
            elif opened[-1] + before in ("{{", "{,") and (key := _KEY.match(self.text, self.at)):
                self.colon(key)
                before = ":"
            else:
                self.item(depth)
                before = ""
            self.gap()
        self.at = len(self.text)  # which the parser will refuse

    def starts_words(self, before: str) -> bool:
        """Whether a colon is the first letter of an item, as in `[:-o]`."""
        return bool(before) and self.end_of(_PLAIN_ITEM) > self.at

    def item(self, depth: int) -> None:
        if self.text[self.at] in "\"'":
            self.quoted(depth)
        elif end := self.typographic_end(_ENDS_ITEM):
            self.put(end, straight_quotes(self.text[self.at : end]))
        else:
            self.plain(_PLAIN_ITEM, -1)
