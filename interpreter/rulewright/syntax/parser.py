"""Parsing one file. It never fails: what cannot be read is reported and stood in for."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax import ast
from rulewright.syntax.indentation import misleading_indents
from rulewright.syntax.recovery import Recognizer


def parse(source: Source, report: Report) -> ast.File:
    recognizer = Recognizer(report)
    file = recognizer.read_file(source)
    garbled = sorted(recognizer.garbled)
    kept = tuple(_unless_garbled(declaration, garbled) for declaration in file.declarations)
    indents = () if report.has_errors else tuple(misleading_indents(recognizer.lines))
    return ast.File(kept, file.lost, indents)


def _unless_garbled(node: ast.Declaration, garbled: list[int]) -> ast.Declaration:
    """Drop the steps of a declaration whose blocks had to be guessed. Its header still counts."""
    if isinstance(node, ast.Module | ast.Ability):
        inside = tuple(_unless_garbled(inner, garbled) for inner in node.declarations)
        return replace(node, declarations=inside)
    if not isinstance(node, ast.Routine | ast.Addition | ast.Handler | ast.Hook | ast.Card):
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
        case ast.Handler() | ast.Hook():
            return replace(node, body=body)
        case ast.Card():
            return replace(node, deck=unknown)
