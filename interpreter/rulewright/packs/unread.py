"""Folders and files that look like part of a pack, but from which nothing loads."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs import sharing
from rulewright.packs.files import LoneFile, shown_name
from rulewright.packs.pack import Pack, how_to_add_rules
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
    gathers = len(pack.manifest.bases) > 1 or pack.manifest.modules
    misnamed = Report()
    pack.warn_of_misnamed(misnamed)
    if len(unread) == len(pack.names) and not gathers and not list(misnamed):
        place = Span.of_file(shown_name(pack.files, ""))
        problem = tr("nothing loads from this pack, so it changes nothing")
        report.warn("not-a-pack", place, problem, _filling(pack))


def _misplaced_scenarios(source: Source, report: Report) -> None:
    if (key := _SCENARIOS.search(source.text)) and _STEPS.search(source.text):
        problem = tr("these scenarios are never played")
        repair = tr("move this file into the pack's `tests` folder")
        report.warn("not-a-pack", Span(source, *key.span()), problem, repair)


def _filling(pack: Pack) -> Phrase:
    if pack.manifest.translates:
        return tr("keep one file for each language, named as in `locale/pt-BR.po`")
    return how_to_add_rules(pack.names)
