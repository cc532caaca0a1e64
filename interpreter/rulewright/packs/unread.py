"""Files that are meant as part of a pack, but are not read or not there."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.packs import sharing
from rulewright.packs.files import LoneFile
from rulewright.packs.pack import Pack
from rulewright.source import Source, Span

_READ = re.compile(r"(?i).*\.(?:rules|po)|(?:start|tests/.*)\.ya?ml")
_SCENARIOS = re.compile(r"^scenarios(?=[ \t]*:)", re.M)
_STEPS = re.compile(r"\bsteps[ \t]*:")


def warn_of_unread(pack: Pack, report: Report) -> None:
    if isinstance(pack.files, LoneFile):
        return
    report.add(*(replace(found, severity="warning") for found in sharing.unmatched(pack)))
    unread = [name for name in pack.names if not _READ.fullmatch(name)]
    for name in unread:
        if name.lower().endswith((".yaml", ".yml")) and (source := pack.source(name, Report())):
            _misplaced_scenarios(source, report)


def _misplaced_scenarios(source: Source, report: Report) -> None:
    if (key := _SCENARIOS.search(source.text)) and _STEPS.search(source.text):
        problem = tr("these scenarios are never played")
        repair = tr("move this file into the pack's `tests` folder")
        report.warn("not-a-pack", Span(source, *key.span()), problem, repair)
