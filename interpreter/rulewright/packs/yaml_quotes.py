"""Typographic quotes around a whole YAML value, which count as straight ones."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.syntax.folding import CLOSING_QUOTES, quoted_end, straight_quotes

_ENDS_LINE = re.compile(r"\s*$|\s+#")
_ENDS_ITEM = re.compile(r"\s*(?:$|[,\]}])|\s+#")
_GAP = re.compile(r"\s*")
# One item or key in brackets, with the sign after it. A comment takes the rest of the line.
_ITEM = re.compile(
    r"""(?:"(?:[^"\\]|\\.)*"?|'[^']*'?)?(?:\s#.*|:(?!\s)|[^,:：\[{])*[,:：\[{]?""",
)

Edit = tuple[int, int, str]


def whole_value(line: str, start: int) -> Iterator[Edit]:
    end = quoted_end(line, start)
    if end and _ENDS_LINE.match(line, end):
        yield start, end, straight_quotes(line[start:end])


def items_in_brackets(line: str, at: int) -> Iterator[Edit]:
    while (at := _past(_GAP, line, at)) < len(line) and line[at] != "#":
        end = quoted_end(line, at)
        if end and _ENDS_ITEM.match(line, end):
            yield at, end, straight_quotes(line[at:end])
        elif not end and line[at] in CLOSING_QUOTES and line[at] != '"':
            return  # never closed, and looking again from each later item would take long
        at = _past(_ITEM, line, end or at)


def _past(pattern: re.Pattern[str], line: str, at: int) -> int:
    found = pattern.match(line, at)
    return found.end() if found else at
