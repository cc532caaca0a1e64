"""Bytes to text: UTF-8, and what editors save as UTF-16."""

from __future__ import annotations

import json

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.source import Source, Span


def decode(name: str, data: bytes, report: Report) -> Source | None:
    try:
        return Source(name, _tidied(data.decode(json.detect_encoding(data))))
    except UnicodeDecodeError as fault:
        readable = _tidied(fault.object[: fault.start].decode(fault.encoding))
        span = Span(Source(name, readable + "\ufffd"), len(readable), len(readable) + 1)
        repair = tr("in your editor's Save As, choose the encoding UTF-8")
        report.error("encoding", span, tr("this file is not in UTF-8"), repair)
        return None


def _tidied(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
