"""A file's declarations as a tree."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types as lsp

from rulewright.diagnostics import Report
from rulewright.lsp.documents import Buffer, Desk
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.partial import parse_loosely

_KINDS: dict[type, lsp.SymbolKind] = {
    ast.Module: lsp.SymbolKind.Module,
    ast.Routine: lsp.SymbolKind.Function,
    ast.Addition: lsp.SymbolKind.Function,
    ast.Section: lsp.SymbolKind.Key,
    ast.State: lsp.SymbolKind.Variable,
    ast.Entity: lsp.SymbolKind.Class,
    ast.Field: lsp.SymbolKind.Field,
    ast.Enum: lsp.SymbolKind.Enum,
    ast.Member: lsp.SymbolKind.EnumMember,
    ast.Role: lsp.SymbolKind.Constant,
    ast.Event: lsp.SymbolKind.Event,
    ast.Handler: lsp.SymbolKind.Event,
    ast.Invariant: lsp.SymbolKind.Boolean,
    ast.Deck: lsp.SymbolKind.Struct,
    ast.Card: lsp.SymbolKind.Object,
    ast.CardAddition: lsp.SymbolKind.Object,
    ast.Action: lsp.SymbolKind.Method,
    ast.Removal: lsp.SymbolKind.Null,
}
_INSIDE = ("declarations", "sections", "fields", "members", "actions")


def outline(desk: Desk, buffer: Buffer) -> list[lsp.DocumentSymbol]:
    return list(_symbols(desk, parse_loosely(buffer.source, Report()).declarations))


def flattened(
    uri: str, symbols: list[lsp.DocumentSymbol], container: str | None = None
) -> Iterator[lsp.SymbolInformation]:
    """For an editor that takes no tree."""
    for symbol in symbols:
        place = lsp.Location(uri, symbol.range)
        yield lsp.SymbolInformation(
            location=place, name=symbol.name, kind=symbol.kind, container_name=container
        )
        yield from flattened(uri, list(symbol.children or ()), symbol.name)


def _symbols(desk: Desk, nodes: tuple[ast.Node, ...]) -> Iterator[lsp.DocumentSymbol]:
    for node in nodes:
        parts = vars(node.field if isinstance(node, ast.State) else node)
        names = parts.get("outcomes") or [parts.get("name") or parts["event"]]
        if any(name.id == ast.BROKEN for name in names):
            continue
        spans = [vars(inner).get("extent", inner.span) for inner in ast.walk(node)]
        whole = Span(node.span.source, min(s.start for s in spans), max(s.end for s in spans))
        opening = node.span.source.text[node.span.start : names[0].span.start].split()
        label = [parts["label"].template] if parts.get("label") else []
        name = ", ".join(name.id for name in names)
        if isinstance(node, ast.Section | ast.Handler):
            name, opening = " ".join([*opening, name]), []
        inside = tuple(inner for field in _INSIDE for inner in parts.get(field, ()))
        yield lsp.DocumentSymbol(
            name=name,
            detail=" ".join([*opening, *label]) or None,
            kind=_KINDS[type(node)],
            range=desk.range(whole),
            selection_range=desk.range(names[0].span),
            children=list(_symbols(desk, inside)),
        )
