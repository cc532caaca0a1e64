"""What to know before relying on an export of a game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright import limits
from rulewright.diagnostics import Diagnostic, Report
from rulewright.export.scenario_text import left_waiting
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries
from rulewright.source import Source
from rulewright.testing.scenarios.runner import Runner

if TYPE_CHECKING:
    from rulewright.loading.loaded import Loaded


def scenario_warnings(loaded: Loaded, text: str, *, is_waiting: bool) -> Iterator[Diagnostic]:
    if is_waiting:
        yield left_waiting()
    if why := _why_it_fails(loaded, text):
        problem = tr("this scenario does not pass today: {why}", why=why)
        repair = tr("mend the rule, or the scenario")
        yield Diagnostic("unexpected", None, problem, repair, "warning")


def _why_it_fails(loaded: Loaded, text: str) -> Phrase | None:
    if len(text.encode()) > limits.FILE_BYTES:
        return tr("it is too long for one file, so export a shorter stretch")
    report, runner = Report(), Runner(loaded, [], [])
    document = read_document(Source("scenario", text), "scenarios", report)
    for scenario in document.each("scenarios") if document else ():
        if isinstance(scenario, Entries):
            report.add(*runner.play(scenario).faults)
    return next((found.problem for found in report), None)
