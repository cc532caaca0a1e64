"""Bytes to text. UTF-8, UTF-16 and UTF-32 are read; anything else is named and refused."""

from __future__ import annotations

import codecs
import re

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.source import Source, Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Each older encoding, with the letters that are commonest in text that uses it.
_OLDER = {
    "CP1251": "[оеаинтсрвл]",
    "KOI8-R": "[оеаинтсрвл]",
    "CP866": "[оеаинтсрвл]",
    "CP932": "[ぁ-ヿ一-鿿]",
    "EUC-JP": "[ぁ-ヿ一-鿿]",
}


def decode(name: str, data: bytes, report: Report) -> Source | None:
    try:
        text = data.decode(_unicode_form(data))
    except UnicodeDecodeError as fault:
        readable = _lines(data[: fault.start].decode(_unicode_form(data), "replace"))
        span = Span(Source(name, readable + "\ufffd"), len(readable), len(readable) + 1)
        likely = _likely_encoding(data)
        problem = tr("this file is not in UTF-8; it looks like {encoding}", encoding=likely)
        repair = tr(
            "in your editor's Save As, choose the encoding UTF-8; or run"
            ' `iconv -f {encoding} -t UTF-8 "{file}" > fixed`, then put `fixed` in its place',
            encoding=likely,
            file=name,
        )
        report.error("encoding", span, problem, repair)
        return None
    return Source(name, _lines(text).removeprefix("\ufeff"))


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _likely_encoding(data: bytes) -> str:
    """Decode strictly with each candidate, and keep the one that gives the most ordinary text."""
    scores = {"CP1252": 0.0}
    for encoding, common in _OLDER.items():
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        foreign = re.findall(r"[^\x00-\x7f]", text)
        in_words = "".join(re.findall(r"[^\x00-\x7f]{2,}", text))
        score = len(re.findall(common, in_words)) / max(len(foreign), 1)
        has_kana = "ぁ" not in common or re.search("[ぁ-ヿ]", text)
        scores[encoding] = score if has_kana else score / 3
    return max(scores, key=scores.__getitem__)
