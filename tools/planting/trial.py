"""A pack held in memory, on which mistakes are tried one at a time. No file is written."""

from __future__ import annotations

import random
from dataclasses import replace
from pathlib import Path
from typing import Literal

from planting.edits import Edit, RuleFile, Siblings, Site
from planting.kinds import KINDS
from rulewright.checker.checker import analyse
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Report, RulewrightError
from rulewright.loading.loaded import load_files
from rulewright.packs.finder import locate
from rulewright.packs.yaml_tree import Entries
from rulewright.source import Span
from rulewright.syntax.parser import parse
from rulewright.testing.scenarios.runner import Runner, read_scenarios

Result = Literal["check", "test", "missed"]


class Unfit(Exception):
    """The pack has faults before anything is planted, so every mistake would seem caught."""


class Trial:
    def __init__(self, folder: Path) -> None:
        self.loaded = load_files([locate(folder)])
        self.unit = self.loaded.program.units[self.loaded.main.id]
        trees = (tree for tree in self.unit.files if tree.declarations)
        self.files = [RuleFile(tree.declarations[0].span.source, tree) for tree in trees]
        self.siblings = Siblings(self.files)
        report = Report()
        self.scenarios: list[tuple[Entries, set[Span]]] = []
        runner = Runner(self.loaded, [], [])
        for scenario in read_scenarios(self.loaded.main, report):
            runner.reached = set()
            report.add(*runner.play(scenario).faults)
            self.scenarios.append((scenario, runner.reached))
        if report.has_errors:
            raise Unfit(f"{folder} must pass `check` and `test` first")

    def sites(self, kind: str) -> list[Site]:
        return [site for file in self.files for site in KINDS[kind](file, self.siblings) if site]

    def sample(self, kind: str, count: int, seed: int) -> list[Edit]:
        """One mistake at each of `count` different sites, or at all if there are fewer."""
        chance = random.Random(f"{seed} {self.loaded.main.id} {kind}")
        sites = self.sites(kind)
        return [chance.choice(site) for site in chance.sample(sites, min(count, len(sites)))]

    def judge(self, edit: Edit) -> Result:
        """The first to notice: an error of `check`, or a scenario. Warnings do not count."""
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
        runner = Runner(loaded, [], [])
        for scenario, _ in sorted(self.scenarios, key=lambda pair: _distance(edit.span, pair[1])):
            if runner.play(scenario).faults:
                return "check" if any(runner.check(scenario)) else "test"
        return "missed"


def _distance(place: Span, reached: set[Span]) -> int:
    """How far above `place` a scenario enters a branch. The nearest is likeliest to fail."""
    above = (s.start for s in reached if s.source is place.source and s.start <= place.end)
    return place.end - max(above, default=-len(place.source.text))
