"""Words, and the logical lines that they form."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.diagnostics import Diagnostic
from rulewright.source import Span

PREFIXES = "replace", "extend", "hidden"  # they may stand before the word of a declaration


@dataclass(slots=True)
class Token:
    """`type` is a terminal of the grammar. An NL token's span is the whole line that it ends."""

    type: str
    text: str
    span: Span


@dataclass(slots=True)
class Line:
    """One statement or header, without its NL. `fault` is a mistake found before parsing."""

    tokens: list[Token]
    span: Span
    fault: Diagnostic | None = None

    @property
    def indent(self) -> int:
        return self.span.column

    @property
    def keyword(self) -> str:
        """The first word, after any of PREFIXES."""
        return self.word(1) if self.word(0) in PREFIXES else self.word(0)

    def word(self, position: int) -> str:
        """The text of a token, or nothing past the end of the line."""
        return self.tokens[position].text if position < len(self.tokens) else ""
