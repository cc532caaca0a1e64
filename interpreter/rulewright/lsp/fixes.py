"""Quick fixes: the guess in a hint, as an edit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.lsp.checking import Finding
from rulewright.lsp.documents import Buffer, Desk

_WORD = r"[\w・]"


def quick_fixes(
    desk: Desk, buffer: Buffer, asked: lsp.Range, findings: Iterable[Finding], voice: Voice
) -> Iterator[lsp.CodeAction]:
    """For the diagnostics on these lines, unless the text has changed since they were found."""
    text = buffer.source.text
    for finding in findings:
        span, place = finding.found.span, finding.shown.range
        is_near = place.start.line <= asked.end.line and asked.start.line <= place.end.line
        if span and is_near and span.source.text == text and (fix := finding.found.fix):
            old, new = fix.span, fix.text
            yield lsp.CodeAction(
                title=voice.say(tr("Change `{old}` to `{new}`", old=old.text, new=new)),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[finding.shown],
                is_preferred=True,
                edit=lsp.WorkspaceEdit({buffer.uri: [lsp.TextEdit(desk.range(old), new)]}),
            )
