"""Other sets of scenarios to try the mistakes on. Both are made before any mistake is drawn."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.compiler.engine import Engine
from rulewright.export.rehearsal import Rehearser
from rulewright.game.move import Move
from rulewright.i18n.voice import SOURCE
from rulewright.loading.loaded import Loaded
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime.state import Cells
from rulewright.source import Span
from rulewright.state.writing import effects, node_of
from rulewright.testing.scenarios.runner import Runner, Verdict, steps_of

Reaching = tuple[Entries, set[Span]]  # a scenario, and the branches that it reaches


def fewest_covering(scenarios: Sequence[Reaching]) -> list[Reaching]:
    """Again and again, the first of those that reach the most branches not yet reached."""
    chosen: list[Reaching] = []
    left = set[Span]().union(*(reached for _, reached in scenarios))
    while left:
        chosen.append(max(scenarios, key=lambda pair: len(pair[1] & left)))
        left -= chosen[-1][1]
    return chosen


def as_exported(loaded: Loaded, scenarios: Sequence[Entries]) -> list[Entries]:
    """The same moves, dice and answers, with an export's `answers` and `expect` for the author's.
    A step that no saved game could hold, such as one left waiting, stays as it is."""
    runner = _Exporting(loaded)
    for scenario in scenarios:
        runner.play(scenario)
    return [
        _with(it, {"steps": Items(tuple(runner.steps.get(id(s), s) for s in steps_of(it)))})
        for it in scenarios
    ]


class _Exporting(Runner):
    def __init__(self, loaded: Loaded) -> None:
        super().__init__(loaded)
        self.steps: dict[int, Entries] = {}
        self._rehearsers: dict[Engine, Rehearser] = {}

    def _step(
        self, engine: Engine, cells: Cells, move: Move, step: Entries, verdict: Verdict
    ) -> None:
        before = dict(cells)
        super()._step(engine, cells, move, step, verdict)
        if step.section("expect").text("status") == "rejected":
            return
        if engine not in self._rehearsers:
            self._rehearsers[engine] = Rehearser(engine, SOURCE)
        given = move.routine, move.arguments, move.chance.record, move.answers.record
        if again := self._rehearsers[engine].again(before, *given):
            ending = again.ending
            ended = {"status": ending.status, "outcome": ending.outcome, "value": ending.value}
            expect = {key: value for key, value in ended.items() if value is not None}
            expect |= {"changes": effects(engine, before, again.after), **again.expect}
            parts = {"answers": node_of(again.answers), "expect": node_of(expect)}
            self.steps[id(step)] = _with(step, parts)


def _with(entries: Entries, parts: dict[str, Node]) -> Entries:
    kept = (entry for entry in entries.entries if entry[0].text not in parts)
    return Entries((*kept, *((Scalar(key), node) for key, node in parts.items())), entries.span)
