"""A file's declarations as a tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from rulewright.diagnostics import Report
from rulewright.editor.meanings import Kind
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.partial import parse_loosely

_Listed: TypeAlias = ast.Declaration | ast.Section | ast.Field | ast.Member | ast.Action


@dataclass(frozen=True)
class Symbol:
    name: str
    detail: str
    kind: Kind
    whole: Span
    span: Span  # of its name
    children: tuple[Symbol, ...]


def outline(source: Source) -> list[Symbol]:
    return list(_symbols(parse_loosely(source, Report()).declarations))


def _symbols(nodes: Iterable[_Listed]) -> Iterator[Symbol]:
    for node in nodes:
        parts = vars(node.field if isinstance(node, ast.State) else node)
        named = next(filter(None, map(parts.get, ("name", "event", "of", "entity"))), None)
        names = [named] if named else parts["outcomes"]
        if any(name.id == ast.BROKEN for name in names):
            continue
        spans = [vars(inner).get("extent", inner.span) for inner in ast.walk(node)]
        whole = Span(node.span.source, min(s.start for s in spans), max(s.end for s in spans))
        opening = node.span.source.text[node.span.start : names[0].span.start].split()
        label = [parts["label"].template] if parts.get("label") else []
        name = ", ".join(name.id for name in names)
        if isinstance(node, ast.Hook) and node.outcomes:
            name += " on " + ", ".join(outcome.id for outcome in node.outcomes)
        if isinstance(node, ast.Spreadsheet):
            label = [node.file.template]
        if isinstance(node, ast.Section | ast.Handler | ast.Hook | ast.Spreadsheet | ast.Players):
            name, opening = " ".join([*opening, name]), []
        kind, inside = _contents(node)
        detail = " ".join([*opening, *label])
        yield Symbol(name, detail, kind, whole, names[0].span, tuple(_symbols(inside)))


def _contents(node: _Listed) -> tuple[Kind, Iterable[_Listed]]:
    match node:
        case ast.Module():
            return "module", node.declarations
        case ast.Table() | ast.TableAddition():
            return "table", ()
        case ast.Routine() | ast.Addition():
            return "routine", node.sections
        case ast.Entity():
            return "entity", node.fields
        case ast.Enum():
            return "enum", node.members
        case ast.Deck():
            return "deck", (*node.fields, *node.actions)
        case ast.Card():
            return "card", node.actions
        case ast.Ability():
            return "ability", node.declarations
        case ast.Preset():
            return "preset", ()
        case ast.Players():
            return "constant", ()
        case ast.Strategy():
            return "strategy", ()
        case ast.Spreadsheet():
            return "spreadsheet", ()
        case ast.Event() | ast.Handler() | ast.Hook():
            return "event", ()
        case ast.Section():
            return "section", ()
        case ast.State():
            return "variable", ()
        case ast.Field():
            return "field", ()
        case ast.Member():
            return "member", ()
        case ast.Role():
            return "constant", ()
        case ast.Invariant():
            return "invariant", ()
        case ast.Action():
            return "action", ()
        case ast.Removal():
            return "removal", ()
        case _:
            assert_never(node)
