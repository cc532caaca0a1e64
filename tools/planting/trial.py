"""A pack held in memory, on which mistakes are tried one at a time. No file is written."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from planting.edits import Edit, RuleFile, Siblings, Site
from planting.kinds import KINDS
from rulewright.checker.checker import analyse
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Report, RulewrightError
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.finder import locate
from rulewright.packs.silencing import unsilenced
from rulewright.packs.yaml_tree import Entries
from rulewright.source import Source, Span
from rulewright.syntax.parser import parse
from rulewright.testing.scenarios.checking import warn_of_oversights
from rulewright.testing.scenarios.record import Record
from rulewright.testing.scenarios.runner import Runner, read_scenarios

Result = Literal["check", "test", "warning", "missed"]
Reaching = tuple[Entries, set[Span]]  # a scenario, and the branches that it reaches


class Unfit(Exception):
    """The pack has faults before anything is planted, so every mistake would seem caught."""


class Trial:
    def __init__(self, folder: Path, covering: bool = False, recorded: bool = False) -> None:
        self.loaded = load_files([locate(folder)])
        self.unit = self.loaded.program.units[self.loaded.main.id]
        trees = (tree for tree in self.unit.files if tree.declarations)
        self.files = [RuleFile(tree.declarations[0].span.source, tree) for tree in trees]
        self.siblings = Siblings(self.files)
        report, self.record = Report(), Record() if recorded else None
        self.scenarios = self._played(read_scenarios(self.loaded.main, report), report)
        if covering:
            self.scenarios = fewest_covering(self.scenarios)
        if self.record:
            text = self.record.text(scenario for scenario, _ in self.scenarios)
            self.record = Record(Source("record", text))
        if report.has_errors:
            first = next(iter(report))
            raise Unfit(f"{folder} must pass `check` and `test` first: {first}")
        analyse(list(self.loaded.program.units.values()), report := Report())
        self.warnings = _warnings(self.loaded, report)

    def _played(self, scenarios: list[Entries], report: Report) -> list[Reaching]:
        runner, played = Runner(self.loaded), []
        runner.record = self.record
        for scenario in scenarios:
            runner.reached = set()
            report.add(*runner.play(scenario).faults)
            played.append((scenario, runner.reached))
        return played

    def sites(self, kind: str) -> list[Site]:
        return [site for file in self.files for site in KINDS[kind](file, self.siblings) if site]

    def sample(self, kind: str, count: int, seed: int) -> list[Edit]:
        """One mistake at each of `count` different sites, or at all if there are fewer."""
        chance = random.Random(f"{seed} {self.loaded.main.id} {kind}")
        sites = self.sites(kind)
        return [chance.choice(site) for site in chance.sample(sites, min(count, len(sites)))]

    def judge(self, edit: Edit) -> Result:
        """The first to notice: an error of `check`, a scenario, or else a new warning."""
        report = Report()
        old = next(file.tree for file in self.files if file.source is edit.span.source)
        new = parse(edit.applied(), report)
        if report.has_errors:
            return "check"
        unit = replace(self.unit, files=tuple(new if t is old else t for t in self.unit.files))
        units = [unit if u is self.unit else u for u in self.loaded.program.units.values()]
        loaded = replace(self.loaded, program=analyse(units, report))
        if report.has_errors:
            return "check"
        try:
            loaded.start(Engine(loaded.select()))
        except RulewrightError:
            return "check"
        runner = Runner(loaded)
        runner.record = self.record
        for scenario, _ in sorted(self.scenarios, key=lambda pair: _distance(edit.span, pair[1])):
            if runner.play(scenario).faults:
                return "check" if any(runner.check(scenario)) else "test"
        return "warning" if _warnings(loaded, report) - self.warnings else "missed"


def fewest_covering(scenarios: Sequence[Reaching]) -> list[Reaching]:
    """Again and again, the first of those that reach the most branches not yet reached."""
    chosen: list[Reaching] = []
    left = set[Span]().union(*(reached for _, reached in scenarios))
    while left:
        chosen.append(max(scenarios, key=lambda pair: len(pair[1] & left)))
        left -= chosen[-1][1]
    return chosen


def _warnings(loaded: Loaded, report: Report) -> Counter[str]:
    """Those of the rules, by code. An edit that only makes a translation stale is not noticed."""
    warn_of_oversights(loaded, [loaded.main], report)
    return Counter(found.code for found in unsilenced(report))


def _distance(place: Span, reached: set[Span]) -> int:
    """How far above `place` a scenario enters a branch. The nearest is likeliest to fail."""
    above = (s.start for s in reached if s.source is place.source and s.start <= place.end)
    return place.end - max(above, default=-len(place.source.text))
