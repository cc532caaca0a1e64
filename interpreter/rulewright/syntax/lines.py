"""Cutting a file into logical lines: one statement each, running on inside brackets."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.diagnostics import Diagnostic
from rulewright.source import Source, Span
from rulewright.syntax import mistakes
from rulewright.syntax.folding import fold, fold_word
from rulewright.syntax.grammar import grammar
from rulewright.syntax.tokens import Line, Token

_RUNS_ON = {",", "(", "[", "+", "-", "*", "/", "=", "and", "or"}
_LONGEST_NUMBER = 40


def logical_lines(source: Source) -> Iterator[Line]:
    rows = _physical_lines(source)
    at = 0
    while at < len(rows):
        last, fault = _extent(rows, at)
        group = rows[at : last + 1]
        yield Line(
            [token for row in group for token in row.tokens],
            group[0].span.to(group[-1].span),
            next((row.fault for row in group if row.fault), fault),
        )
        at = last + 1


def _physical_lines(source: Source) -> list[Line]:
    folded = fold(source.text)
    faults = {at: mistakes.stray(Span(source, at, at + 1)) for at in folded.strays}
    faults |= {at: mistakes.unclosed_text(Span(source, at, at + 1)) for at in folded.unclosed}
    pending = sorted(faults, reverse=True)
    keywords = grammar().keywords
    rows: list[Line] = []
    tokens: list[Token] = []
    fault: Diagnostic | None = None
    for lexeme in grammar().lark.lex(folded.text + "\n"):
        span = Span(source, lexeme.start_pos or 0, lexeme.end_pos or 0)
        if lexeme.type == "TEXT":
            tokens.append(Token("TEXT", span.text, span))
        elif lexeme.type != "NL":
            text = span.text if span.text.isascii() else fold_word(span.text)
            tokens.append(Token(keywords.get(text, lexeme.type), text, span))
            if lexeme.type in ("NUMBER", "DIE", "POOL") and len(text) > _LONGEST_NUMBER:
                fault = mistakes.long_number(span)
        else:
            places = [token.span for token in tokens]
            while pending and pending[-1] < span.start:
                at = pending.pop()
                fault = fault or faults[at]
                places.append(Span(source, at, at + 1))
            if places:
                whole = Span(source, min(p.start for p in places), max(p.end for p in places))
                rows.append(Line(tokens, whole, fault))
            tokens, fault = [], None
    return rows


def _extent(rows: list[Line], first: int) -> tuple[int, Diagnostic | None]:
    """The last row of the statement that starts at `first`.

    A bracket still open at a bare `end` was never closed. The statement then stops at the first
    row that looks finished, so that the rows after it are read as usual.
    """
    opened: list[Token] = []
    outermost: Token | None = None
    for at in range(first, len(rows)):
        if at > first and [token.text for token in rows[at].tokens] == ["end"]:
            break
        for token in rows[at].tokens:
            if token.text in ("(", "["):
                opened.append(token)
                outermost = opened[0]
            elif token.text in (")", "]") and opened:
                opened.pop()
        if not opened:
            return at, None
    last = first
    while last + 1 < len(rows) and _runs_on(rows[last], rows[last + 1]):
        last += 1
    assert outermost is not None
    return last, mistakes.unclosed_bracket(outermost)


def _runs_on(row: Line, following: Line) -> bool:
    if following.word(0) == "end":
        return False
    dangling = bool(row.tokens) and row.tokens[-1].text in _RUNS_ON
    return dangling or following.word(0) in (")", "]", "and", "or", "where")
