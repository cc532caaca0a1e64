"""The diagnostics of every pack that has an open buffer, checked again if they may differ."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types as lsp

from rulewright import limits
from rulewright.diagnostics import Diagnostic
from rulewright.editor.service import Editor
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.lsp.documents import Desk
from rulewright.packs.unsaved import unsaved_of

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
    findings = [_finding(desk, found, home, voice) for found in Editor(files).diagnostics()]
    unsaved = unsaved_of(files)
    assert unsaved is not None
    return _Checked(findings, _texts(desk, unsaved.consulted))


def _finding(desk: Desk, found: Diagnostic, home: str, voice: Voice) -> Finding:
    """What has no place that an editor can open is shown at the top of the buffer `home`."""
    location = desk.location(found.span) if found.span else None
    problem = voice.say(found.problem)
    if found.span and location is None:
        where = found.span.place if found.span.source.text else found.span.source.name
        problem = f"{where}: {problem}"
    related = [
        lsp.DiagnosticRelatedInformation(
            place, span.source.line_text(span.line).strip()[:200] or span.source.name
        )
        for span in found.related
        if (place := desk.location(span))
    ]
    hint = voice.say(tr("hint: {hint}", hint=found.repair))
    is_error = found.severity == "error"
    shown = lsp.Diagnostic(
        range=location.range if location else _START,
        message=f"{problem}\n{hint}",
        severity=lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
        code=found.code,
        source="rulewright",
        related_information=related or None,
    )
    return Finding(found, location.uri if location else home, shown)
