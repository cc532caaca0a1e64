"""What `fmt` would write, as an edit."""

from __future__ import annotations

from lsprotocol import types as lsp

from rulewright.diagnostics import Report
from rulewright.lsp.documents import Buffer, Desk
from rulewright.source import Span
from rulewright.syntax.formatter import formatted


def formatting(desk: Desk, buffer: Buffer) -> list[lsp.TextEdit]:
    """Line endings and a byte order mark are the editor's to choose, and stay."""
    source = buffer.source
    text = formatted(source, Report())
    if text is None or text == source.text:
        return []
    text = text.replace("\n", "\r\n") if "\r\n" in buffer.text else text
    return [lsp.TextEdit(desk.range(Span(source, 0, len(source.text))), text)]
