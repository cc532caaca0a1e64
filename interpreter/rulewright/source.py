"""A file's text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, eq=False)
class Source:
    """`name` is the path to show people. Line breaks in `text` are always `\\n`."""

    name: str
    text: str

    def __repr__(self) -> str:
        return f"Source({self.name!r})"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, counted from 1 in characters."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        start = self._line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(slots=True, unsafe_hash=True)
class Span:
    """Never changed. It is not frozen only because that triples the cost of making one."""

    source: Source
    start: int
    end: int

    @staticmethod
    def of_file(name: str) -> Span:
        """The place of a fault in a file as a whole, which has no line to show."""
        return Span(Source(name, ""), 0, 0)

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}"

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)


NOWHERE = Span.of_file("")  # the place of what no file says
