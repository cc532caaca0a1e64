"""The diagnostics of every pack that has an open buffer, checked again if they may differ."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from lsprotocol import types as lsp

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.editor.service import Editor
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.lsp.documents import Desk
from rulewright.packs.unsaved import unsaved_of
from rulewright.source import Span

_START = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


@dataclass(frozen=True)
class Finding:
    found: Diagnostic
    uri: str
    shown: lsp.Diagnostic


@dataclass(frozen=True)
class _Checked:
    findings: list[Finding]
    texts: dict[str, str | None]  # each file that was read, and its buffer's text if it had one


@dataclass(frozen=True)
class Checks:
    """Start from empty ones when the disk has changed, or a buffer has been opened or closed."""

    packs: dict[Path, _Checked] = field(default_factory=dict)

    def renewed(self, desk: Desk, voice: Voice) -> Checks:
        packs = {}
        for buffer in desk.buffers.values():
            if (root := desk.root(buffer)) and root not in packs:
                checked = self.packs.get(root)
                if checked is None or checked.texts != _texts(desk, set(checked.texts)):
                    checked = _check(desk, root, buffer.uri, voice)
                packs[root] = checked
        return Checks(packs)

    def by_file(self) -> dict[str, list[Finding]]:
        """A base's fault is found once for each pack that builds on it, and told once."""
        files: dict[str, dict[object, Finding]] = defaultdict(dict)
        for checked in self.packs.values():
            for finding in checked.findings:
                start, shown = finding.shown.range.start, finding.shown
                key = (start.line, start.character, shown.code, finding.found.message)
                files[finding.uri].setdefault(key, finding)
        return {uri: list(found.values())[: limits.DIAGNOSTICS] for uri, found in files.items()}


def _texts(desk: Desk, paths: set[str]) -> dict[str, str | None]:
    return {path: desk.buffers[path].text if path in desk.buffers else None for path in paths}


def _check(desk: Desk, root: Path, home: str, voice: Voice) -> _Checked:
    files = desk.files(root)
    faults = Editor(files).diagnostics()
    findings = [each for found in faults for each in _findings(desk, found, home, voice)]
    unsaved = unsaved_of(files)
    assert unsaved is not None
    return _Checked(findings, _texts(desk, unsaved.consulted))


def _findings(desk: Desk, found: Diagnostic, home: str, voice: Voice) -> Iterator[Finding]:
    """A spreadsheet is edited in another program, so its mistakes also show on the line that reads
    it. What has no place that an editor can open is shown at the top of the buffer `home`."""
    span, problem = found.span, replace(found, voice=voice).message
    own, naming = (desk.location(span), desk.naming_line(span)) if span else (None, None)
    hint = voice.say(tr("hint: {hint}", hint=found.repair))
    is_error = found.severity == "error"

    def finding(place: lsp.Location, problem: str, *related: Span) -> Finding:
        shown = lsp.Diagnostic(
            range=place.range,
            message=f"{problem}\n{hint}",
            severity=lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
            code=found.code,
            source="rulewright",
            related_information=list(_links(desk, related)) or None,
        )
        return Finding(found, place.uri, shown)

    if own:
        yield finding(own, problem, *found.related)
    if span and naming:
        yield finding(naming, f"{Path(span.source.name).name}: {problem}", span, *found.related)
    elif not own:
        where = span and (span.place if span.source.text else span.source.name)
        top = lsp.Location(home, _START)
        yield finding(top, f"{where}: {problem}" if where else problem, *found.related)


def _links(desk: Desk, spans: Iterable[Span]) -> Iterator[lsp.DiagnosticRelatedInformation]:
    for span in spans:
        if place := desk.location(span):
            text = span.source.line_text(span.line).strip()[:200] or span.source.name
            yield lsp.DiagnosticRelatedInformation(place, text)
