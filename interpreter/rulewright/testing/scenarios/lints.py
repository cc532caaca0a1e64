"""Warnings about packs that work, but probably not as meant. Only `check` looks for these."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.checker.lints.mixed_scripts import warn_of_mixed_letters
from rulewright.checker.lints.unused import warn_of_unused
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.pack import Pack
from rulewright.packs.unread import warn_of_unread
from rulewright.packs.yaml_tree import Entries, key_words
from rulewright.testing.scenarios.runner import FILE, read_scenarios, steps_of


def warn_of_oversights(loaded: Loaded, named: Sequence[Pack], report: Report) -> None:
    """Only the packs `named` are warned of, but a use in any that is loaded counts."""
    program, ids = loaded.program, [pack.id for pack in named]
    scenarios = {pack.id: read_scenarios(_afresh(pack), Report()) for pack in loaded.packs}
    steps = [step for own in scenarios.values() for each in own for step in steps_of(each)]
    documents = [start for _, start in loaded.starts]
    documents += [part for own in scenarios.values() for each in own for part in _tables(each)]
    mentioned = {name for document in documents for name in key_words(document)}
    mentioned.update(name for pack in loaded.packs for name in _translated_placeholders(pack))
    warn_of_unused(program, ids, mentioned, [step.text("run") or "" for step in steps], report)
    warn_of_mixed_letters(program, ids, report)
    for pack in named:
        warn_of_unread(_afresh(pack), report)
        for file in program.units[pack.id].files:
            report.add(*file.misleading_indents)
        for scenario in scenarios[pack.id]:
            _require_expectation(scenario, report)


def _afresh(pack: Pack) -> Pack:
    """Files that are read a second time do not count twice towards the pack's size."""
    return replace(pack, bytes_read=0)


def _tables(scenario: Entries) -> Iterator[Entries]:
    """The parts of a scenario that name state."""
    yield from (part.section("given") for part in (scenario, scenario.section(FILE)))
    for step in steps_of(scenario):
        yield from (step.section("given"), step.section("expect"), step.section("with"))


def _translated_placeholders(pack: Pack) -> Iterator[str]:
    """A translation may choose its wording by a field that the source text has no need of."""
    for name in pack.catalogues().values():
        if source := _afresh(pack).source(name, Report()):
            for path in re.findall(r"\{\s*([\w.・]+)\s*[,}]", source.text):
                yield from path.split(".")


def _require_expectation(scenario: Entries, report: Report) -> None:
    if not any(_expects(step.section("expect")) for step in steps_of(scenario)):
        problem = tr("this scenario expects nothing, so it passes whatever its moves do")
        repair = tr(
            "add `expect` to a step, with an `outcome` or a `state`; if all that matters is that"
            " the move finishes, write `status: done` there"
        )
        report.warn("no-expectation", (scenario.get("name") or scenario).span, problem, repair)


def _expects(expect: Entries) -> bool:
    """An empty `state` or `says` holds of any game."""
    others = any(key.text not in ("state", "says") for key, _ in expect.entries)
    return others or bool(expect.section("state").entries or expect.each("says"))
