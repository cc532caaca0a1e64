"""The editor service's answers, in the protocol's terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from rulewright.editor.completion import Completion
from rulewright.editor.meanings import Kind
from rulewright.editor.outline import Symbol
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.lsp.checking import Finding
from rulewright.lsp.documents import Buffer, Desk

_Item, _Symbol = lsp.CompletionItemKind, lsp.SymbolKind
_ICONS: dict[Kind, tuple[lsp.CompletionItemKind, lsp.SymbolKind]] = {
    "module": (_Item.Module, _Symbol.Module),
    "constant": (_Item.Constant, _Symbol.Constant),
    "enum": (_Item.Enum, _Symbol.Enum),
    "member": (_Item.EnumMember, _Symbol.EnumMember),
    "entity": (_Item.Class, _Symbol.Class),
    "field": (_Item.Field, _Symbol.Field),
    "deck": (_Item.Struct, _Symbol.Struct),
    "card": (_Item.Value, _Symbol.Object),
    "event": (_Item.Event, _Symbol.Event),
    "action": (_Item.Method, _Symbol.Method),
    "routine": (_Item.Function, _Symbol.Function),
    "section": (_Item.Keyword, _Symbol.Key),
    "variable": (_Item.Variable, _Symbol.Variable),
    "argument": (_Item.Property, _Symbol.Property),
    "type": (_Item.TypeParameter, _Symbol.TypeParameter),
    "keyword": (_Item.Keyword, _Symbol.Key),
    "invariant": (_Item.Constant, _Symbol.Boolean),
    "removal": (_Item.Text, _Symbol.Null),
    "table": (_Item.Function, _Symbol.Array),
    "preset": (_Item.Constructor, _Symbol.Constructor),
    "ability": (_Item.Interface, _Symbol.Interface),
    "spreadsheet": (_Item.File, _Symbol.File),
    "strategy": (_Item.Operator, _Symbol.Operator),
}


def completion(desk: Desk, found: Completion, rank: int) -> lsp.CompletionItem:
    return lsp.CompletionItem(
        label=found.text.strip(),
        kind=_ICONS[found.kind][0],
        detail=found.signature or None,
        documentation=found.label,
        sort_text=f"{rank:05}",
        text_edit=lsp.TextEdit(desk.range(found.span), found.text),
    )


def symbol(desk: Desk, found: Symbol) -> lsp.DocumentSymbol:
    return lsp.DocumentSymbol(
        name=found.name,
        detail=found.detail or None,
        kind=_ICONS[found.kind][1],
        range=desk.range(found.whole),
        selection_range=desk.range(found.span),
        children=[symbol(desk, child) for child in found.children],
    )


def flattened(
    uri: str, symbols: Iterable[lsp.DocumentSymbol], container: str | None = None
) -> Iterator[lsp.SymbolInformation]:
    """For an editor that takes no tree."""
    for each in symbols:
        place = lsp.Location(uri, each.range)
        yield lsp.SymbolInformation(
            location=place, name=each.name, kind=each.kind, container_name=container
        )
        yield from flattened(uri, each.children or (), each.name)


def quick_fixes(
    desk: Desk, buffer: Buffer, asked: lsp.Range, found: Iterable[Finding], voice: Voice
) -> Iterator[lsp.CodeAction]:
    """For the diagnostics on these lines, unless the text has changed since they were found."""
    text = buffer.source.text
    for finding in found:
        fix, place = finding.found.fix, finding.shown.range
        is_near = place.start.line <= asked.end.line and asked.start.line <= place.end.line
        if fix and is_near and fix.span.source.text == text:
            edit = lsp.TextEdit(desk.range(fix.span), fix.text)
            yield lsp.CodeAction(
                title=voice.say(tr("Change `{old}` to `{new}`", old=fix.span.text, new=fix.text)),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[finding.shown],
                is_preferred=True,
                edit=lsp.WorkspaceEdit({buffer.uri: [edit]}),
            )
