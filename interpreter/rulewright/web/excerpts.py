"""The source lines that a mistake is shown with."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.source import Span

_AROUND = 1  # lines
_WIDEST = 200  # characters on either side of the mark


@dataclass(frozen=True)
class Line:
    number: int
    before: str
    marked: str | None = None
    after: str = ""


def excerpt(span: Span) -> list[Line]:
    """Nothing for a fault in a file as a whole."""
    source, at = span.source, span.column - 1
    if not source.text:
        return []
    last = max(source.text.rstrip("\n").count("\n") + 1, span.line)
    lines = []
    for number in range(max(span.line - _AROUND, 1), min(span.line + _AROUND, last) + 1):
        text = source.line_text(number)
        if number == span.line:
            end = at + min(span.end - span.start, _WIDEST)
            before = text[:at] if at <= _WIDEST else "…" + text[at - 30 : at]
            lines.append(Line(number, before, text[at:end] or " ", _cut(text[end:])))
        else:
            lines.append(Line(number, _cut(text)))
    return lines


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST else text[:_WIDEST] + "…"
