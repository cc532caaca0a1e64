"""Cutting a file into logical lines: one statement each, running on inside brackets."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from rulewright.diagnostics import Diagnostic
from rulewright.source import Source, Span
from rulewright.syntax import errors
from rulewright.syntax.grammar import grammar
from rulewright.syntax.normalize import fold, fold_word
from rulewright.syntax.tokens import Line, Token

_RUNS_ON = {",", "(", "[", "+", "-", "*", "/", "%", "=", "and", "or"}
_LONGEST_NUMBER = 40
_BLANK_LINES = re.compile(r"\n[ \n]*\n")


def logical_lines(source: Source) -> Iterator[Line]:
    rows = _physical_lines(source)
    closing = _closing_rows(rows)
    at = 0
    while at < len(rows):
        last, fault = _extent(rows, at, closing)
        group = rows[at : last + 1]
        yield Line(
            [token for row in group for token in row.tokens],
            group[0].span.to(group[-1].span),
            next((row.fault for row in group if row.fault), fault),
        )
        at = last + 1


def _physical_lines(source: Source) -> list[Line]:
    folded = fold(source.text)
    faults, unclosed = sorted([*folded.strays, *folded.unclosed]), set(folded.unclosed)
    passed = 0  # of the faults
    keywords = grammar().keywords
    rows: list[Line] = []
    tokens: list[Token] = []
    fault: Diagnostic | None = None
    for lexeme in grammar().lexemes.finditer(_without_blank_lines(folded.text + "\n", faults)):
        if not (kind := lexeme.lastgroup):
            continue
        span = Span(source, *lexeme.span())
        if kind == "TEXT":
            tokens.append(Token("TEXT", span.text, span))
        elif kind == "STRAY":
            fault = fault or errors.stray(span)
        elif kind != "NL":
            text = typed if (typed := span.text).isascii() else fold_word(typed)
            if kind == "DIE" and _is_a_name(lexeme):
                kind = "NAME"
            tokens.append(Token(keywords.get(text, kind), text, span))
            if kind in ("NUMBER", "DIE", "POOL", "SUFFIXES") and len(text) > _LONGEST_NUMBER:
                fault = errors.long_number(span)
        else:
            places = [tokens[0].span, tokens[-1].span] if tokens else []
            if passed < len(faults) and faults[passed] < span.start:
                first, passed = faults[passed], bisect_left(faults, span.start)
                places += [Span(source, at, at + 1) for at in (first, faults[passed - 1])]
                mistake = errors.unclosed_text if first in unclosed else errors.stray
                fault = fault or mistake(places[-2])
            if places:
                whole = Span(source, min(p.start for p in places), max(p.end for p in places))
                rows.append(Line(tokens, whole, fault))
            tokens, fault = [], None
    return rows


def _is_a_name(die: re.Match[str]) -> bool:
    """Another file may declare `d20kh`, so only the checker can tell that it is dice."""
    is_counted = die.string[die.start() - 1] == ")"
    return not is_counted and not die[0][1:].isdecimal() and bool(re.fullmatch(r"[\w・]+", die[0]))


def _without_blank_lines(text: str, faults: list[int]) -> str:
    """Spaces cost the lexer nothing. A line that holds only a fault looks blank, and must stay."""

    def spaces(found: re.Match[str]) -> str:
        if bisect_left(faults, found.start()) != bisect_left(faults, found.end()):
            return found[0]
        return "\n".ljust(len(found[0]))

    return _BLANK_LINES.sub(spaces, text)


def _closing_rows(rows: list[Line]) -> dict[int, int]:
    """For the offset of each bracket that is closed, the row that closes it."""
    closing: dict[int, int] = {}
    opened: list[Token] = []
    for at, row in enumerate(rows):
        if _starts_afresh(row):
            opened.clear()
        for token in row.tokens:
            if token.text in ("(", "["):
                opened.append(token)
            elif token.text in (")", "]") and opened:
                closing[opened.pop().span.start] = at
    return closing


def _starts_afresh(row: Line) -> bool:
    """Whether a row can only be a statement of its own, never the inside of a bracket."""
    first, second = row.word(0), row.word(1)
    return (first, second) == ("end", "") or (
        first == "let" and second.isidentifier() and row.word(2) == "="
    )


def _extent(rows: list[Line], first: int, closing: dict[int, int]) -> tuple[int, Diagnostic | None]:
    """The last row of the statement that starts at `first`.

    With a bracket that is never closed, the statement stops at the first row that looks finished,
    so that the rows after it are read as usual.
    """
    at = last = first
    unclosed: Token | None = None
    while at <= last:
        for token in rows[at].tokens:
            if token.span.start in closing:
                last = max(last, closing[token.span.start])
            elif token.text in ("(", "["):
                unclosed = unclosed or token
        if unclosed and at == last and at + 1 < len(rows) and _runs_on(rows[at], rows[at + 1]):
            last += 1
        at += 1
    return last, errors.unclosed_bracket(unclosed) if unclosed else None


def _runs_on(row: Line, following: Line) -> bool:
    if following.word(0) == "end" or _starts_afresh(following):
        return False
    dangling = bool(row.tokens) and row.tokens[-1].text in _RUNS_ON
    return dangling or following.word(0) in (")", "]", "and", "or", "where")
