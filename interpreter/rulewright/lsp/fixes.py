"""Quick fixes: the guess in a hint, as an edit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from rulewright.diagnostics import Diagnostic, Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.voice import Voice
from rulewright.lsp.checking import Finding
from rulewright.lsp.documents import Buffer, Desk
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.normalize import fold_word
from rulewright.syntax.parser import parse

_WORD = r"[\w・]"


def quick_fixes(
    desk: Desk, buffer: Buffer, asked: lsp.Range, findings: Iterable[Finding], voice: Voice
) -> Iterator[lsp.CodeAction]:
    """For the diagnostics on these lines, unless the text has changed since they were found."""
    text = buffer.source.text
    for finding in findings:
        span, place = finding.found.span, finding.shown.range
        is_near = place.start.line <= asked.end.line and asked.start.line <= place.end.line
        if span and is_near and span.source.text == text and (fix := _fix(finding.found, span)):
            old, new = fix
            yield lsp.CodeAction(
                title=voice.say(tr("Change `{old}` to `{new}`", old=old.text, new=new)),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[finding.shown],
                is_preferred=True,
                edit=lsp.WorkspaceEdit({buffer.uri: [lsp.TextEdit(desk.range(old), new)]}),
            )


def _fix(found: Diagnostic, span: Span) -> tuple[Span, str] | None:
    values = found.repair.values
    if found.code == "band-gap" and "wider" in values:
        old = _band(span, str(values.get("above") or values["band"]))
        return (old, str(values["wider"])) if old else None
    if guess := _guess(found.repair):
        old = _mistyped(span, guess.values.get("typed"))
        return (old, str(guess.values["name"])) if old else None
    return None


def _guess(hint: Phrase) -> Phrase | None:
    if "did you mean `{name}`?" in hint.message.source:
        return hint
    inner = (_guess(value) for value in hint.values.values() if isinstance(value, Phrase))
    return next(filter(None, inner), None)


def _mistyped(span: Span, typed: object) -> Span | None:
    """The span may be wider than the word: a path, a quoted value, or a line of a PO file."""
    if not isinstance(typed, str) or fold_word(span.text) == typed:
        return span
    source, word = span.source, re.escape(typed)
    end, pattern = span.end, rf"(?<!{_WORD})({word})(?!{_WORD})"
    if source.name.lower().endswith(".po"):  # a translation can run on over several lines
        rest = re.compile(r'.*(?:\n *".*)*').match(source.text, span.start)
        end, pattern = rest.end() if rest else end, rf"\{{ *({word}) *[,}}]"
    if found := re.compile(pattern).search(source.text, span.start, end):
        return Span(source, *found.span(1))
    is_one_name = source.name.lower().endswith(".rules") and span.text.isidentifier()
    return span if is_one_name else None  # as when the type `number` is looked up as `int`


def _band(header: Span, written: str) -> Span | None:
    nodes = ast.walk(parse(header.source, Report()).declarations)
    for match in (node for node in nodes if isinstance(node, ast.Match) and node.span == header):
        bands = (band for case in match.cases if not case.guard for band in case.patterns)
        return next((band.span for band in bands if band.span.text == written), None)
    return None
