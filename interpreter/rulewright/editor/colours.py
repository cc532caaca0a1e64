"""What each stretch of a file is. The parser says which words are keywords where they stand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax.recovery import Recognizer
from rulewright.syntax.tokens import Token

Colour = Literal["keyword", "title", "call", "text", "placeholder", "number", "comment"]

_NUMBERS = ("NUMBER", "DIE", "POOL", "SUFFIXES")
_NAMING = frozenset(
    "move check rule entity enum state role event deck card tile invariant module table preset"
    " ability strategy option outcome action".split()
)
_COMMENT = re.compile("[#＃].*")
_PLACEHOLDER = re.compile(r"\\.|(\{\s*[\w.・]+\s*\})")


class Stretch(NamedTuple):
    start: int
    end: int
    colour: Colour


def stretches(source: Source) -> list[Stretch]:
    """In order. Only a placeholder lies inside another, its text."""
    recognizer = Recognizer(Report())
    recognizer.read_file(source)
    read_as = {(it.span.start, it.text): it.type for it in recognizer.tokens}
    tokens = [token for line, _, _ in recognizer.lines for token in line.tokens]
    kinds = [read_as.get((it.span.start, it.text), it.type) for it in tokens]
    keywords = recognizer.grammar.keywords
    are_keywords = [
        kind != "NAME" and it.text in keywords for it, kind in zip(tokens, kinds, strict=True)
    ]
    found, end = list[Stretch](), 0
    for at, token in enumerate(tokens):
        found += _comments(source.text, end, token.span.start)
        start, end = token.span.start, token.span.end
        if colour := _colour(tokens, are_keywords, at):
            found.append(Stretch(start, end, colour))
        if colour == "text":
            inner = _PLACEHOLDER.finditer(source.text, start, end)
            found += [Stretch(*it.span(), "placeholder") for it in inner if it[1]]
    return [*found, *_comments(source.text, end, len(source.text))]


def _colour(tokens: Sequence[Token], are_keywords: Sequence[bool], at: int) -> Colour | None:
    token = tokens[at]
    if are_keywords[at]:
        return "keyword"
    if token.type == "TEXT":
        return "text"
    if token.type in _NUMBERS:
        return "number"
    if not token.text.isidentifier():
        return None
    if at and are_keywords[at - 1] and tokens[at - 1].text in _NAMING:
        return "title"
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    is_call = following and following.text == "(" and following.span.start == token.span.end
    return "call" if is_call else None


def _comments(text: str, start: int, end: int) -> Iterator[Stretch]:
    return (Stretch(*found.span(), "comment") for found in _COMMENT.finditer(text, start, end))
