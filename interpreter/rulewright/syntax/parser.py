"""Parsing one file. It never fails: what cannot be read is reported and stood in for."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from typing import Any

from rulewright import limits
from rulewright.diagnostics import Report
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.grammar import END_OF_FILE, grammar
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.recovery import Recognizer
from rulewright.syntax.tokens import Token


def parse(source: Source, report: Report) -> ast.File:
    limits.reserve_stack()
    recognizer = Recognizer(report)
    for line in logical_lines(source):
        recognizer.read(line)
    end = Span(source, len(source.text), len(source.text))
    recognized = recognizer.finish(end)
    declarations = built(recognized.tokens, end)
    recognized.garbled.sort()
    return ast.File(
        tuple(_unless_garbled(declaration, recognized.garbled) for declaration in declarations),
        frozenset(recognized.lost),
    )


def built(tokens: list[Token], end: Span) -> tuple[ast.Declaration, ...]:
    """The tree of tokens that have been recognized."""
    parser: Any = grammar().lark.parse_interactive("").parser_state
    for token in tokens:
        parser.feed_token(token)
    return tuple(parser.feed_token(Token(END_OF_FILE, "", end), True))


def _unless_garbled(node: ast.Declaration, garbled: list[int]) -> ast.Declaration:
    """Drop the steps of a declaration whose blocks had to be guessed. Its header still counts."""
    if isinstance(node, ast.Module):
        inside = tuple(_unless_garbled(inner, garbled) for inner in node.declarations)
        return replace(node, declarations=inside)
    if not isinstance(node, ast.Routine | ast.Addition | ast.Handler | ast.Card):
        return node
    if bisect_left(garbled, node.extent.start) == bisect_left(garbled, node.extent.end):
        return node
    unknown = ast.Name(node.span, ast.BROKEN)
    body = (ast.Perform(node.span, ast.Call(node.span, unknown, ())),)
    match node:
        case ast.Routine():
            return replace(node, body=body, sections=())
        case ast.Addition():
            return replace(node, body=(), sections=(), options=())
        case ast.Handler():
            return replace(node, body=body)
        case ast.Card():
            return replace(node, deck=unknown)
