"""YAML as editors and web pages leave it.

An odd space or a full-width colon would silently change a file's structure. Each is made plain,
or refused where its meaning is unclear. Text in quotes and under `|` or `>` is left as it is.
Typographic quotes around a whole value become straight ones.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from rulewright.diagnostics import Diagnostic, PackError
from rulewright.i18n.phrase import tr
from rulewright.packs.yaml_quotes import Edit, items_in_brackets, whole_value
from rulewright.source import Source, Span

_WIDE = "\t\u3000"
_SPACE = f" {_WIDE}\xa0\u2000-\u200a\u202f"
_QUOTED = r""""(?:[^"\\]|\\.)*"?|'[^']*'"""
_COLON = f"(?P<colon>：[{_SPACE}]*|:[{_SPACE}]+)"
_INDENT = re.compile(f"(?:[{_SPACE}]|-(?=[{_SPACE}]))*")
_KEY = re.compile(rf"[\w.・-]+{_COLON}")
_KEY_IN_BRACES = re.compile(rf"{_QUOTED}|[{{,][{_SPACE}]*[\w.・-]+{_COLON}")
_TAIL = re.compile(f"{_QUOTED}|(?P<gap>[{_SPACE}]+)(?P<last>#|$)?")
_BLOCK_TEXT = re.compile(r"(?:^|:\s+)[|>][+\-\d]*\s*(?:#.*)?$")
_NEXT_LINE = re.compile(r"\s*\n([^\S\n]*)[^\s#]")


class Layout:
    """`text` is for the parser, and `span` leads from its offsets back to the file.

    Raises PackError.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._ends, self._shifts = [0], [0]
        pieces, done, length = [], 0, 0
        for start, end, plain in _edits(source):
            if start >= done and plain != source.text[start:end]:
                pieces += [source.text[done:start], plain]
                length += start - done + len(plain)
                done = end
                self._ends.append(length)
                self._shifts.append(end - length)
        self.text = "".join(pieces) + source.text[done:]

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, self._offset(start), self._offset(end))

    def _offset(self, at: int) -> int:
        return min(at + self._shifts[bisect_right(self._ends, at) - 1], len(self.source.text))


def _edits(source: Source) -> Iterator[tuple[int, int, str]]:
    """Each stretch to replace, in order."""
    block_depth: int | None = None  # the indentation of the key whose `|` text is being passed
    first_indents: dict[str, int] = {}
    value_depth: int | None = None  # deeper lines carry on the last value
    in_brackets = False
    for found in re.finditer(r"(?m)^.+", source.text):
        line, at = found[0], found.start()
        indent = _INDENT.match(line).end()  # type: ignore[union-attr]
        plain = re.sub(f"[{_SPACE}]", " ", re.sub(f"[{_WIDE}]", "  ", line[:indent]))
        depth = len(plain) - len(plain.lstrip())
        if block_depth is not None and (depth > block_depth or not line.strip()):
            if line[0] != " ":
                yield at, at + len(line) - len(line.lstrip()), " " * depth
            continue
        block_depth = None
        if line.startswith("```"):
            problem = tr("this line is a code fence, from a chat or a web page")
            span = Span(source, at, found.end())
            raise PackError(Diagnostic("yaml", span, problem, tr("remove each such line")))
        yield at, at + indent, plain
        if line[indent:].startswith("#") or indent == len(line):
            continue
        first_indents.setdefault(line[0], at)
        if {" ", "\t"} <= first_indents.keys():
            problem = tr("this line is indented with a tab, and others with spaces")
            span = Span(source, first_indents["\t"], first_indents["\t"] + 1)
            raise PackError(Diagnostic("yaml", span, problem, tr("put spaces in its place")))
        if _BLOCK_TEXT.search(line[indent:]):
            block_depth = depth if line[indent] in "|>" else len(plain)
        key = _KEY.match(line, indent)
        value = key.end() if key else indent
        edits = _within(line, key, value)
        if value_depth is None or depth <= value_depth:
            in_brackets = line.startswith(("{", "["), value)
            has_value = line[value:].partition("#")[0].strip()[-1:] not in ("", ":", "：")
            value_depth = (len(plain) if key else depth) if has_value else None
            below = _NEXT_LINE.match(source.text, found.end())
            if not below or _width(below[1]) <= (value_depth or 0):
                edits += whole_value(line, value)
        if in_brackets:
            edits += items_in_brackets(line, value)
        yield from ((at + start, at + end, new) for start, end, new in sorted(edits))


def _width(indent: str) -> int:
    return len(re.sub(f"[{_WIDE}]", "  ", indent))


def _within(line: str, key: re.Match[str] | None, value: int) -> list[Edit]:
    edits = [(*key.span("colon"), ": ")] if key else []
    if line.startswith(("{", "["), value):
        keys = _KEY_IN_BRACES.finditer(line, value) if "{" in line else ()
        edits += [(*inner.span("colon"), ": ") for inner in keys if inner["colon"]]
    for tail in _TAIL.finditer(line, value):
        if tail["gap"] and tail["last"] is not None:
            edits.append((*tail.span("gap"), " " * len(tail["gap"])))
    return edits
