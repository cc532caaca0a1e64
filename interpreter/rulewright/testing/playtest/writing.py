"""A failed game as the text of a scenario file, and the proof that the text meets its fault."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.diagnostics import Report
from rulewright.export.scenario_text import file_text, switches
from rulewright.source import Source
from rulewright.state.writing import whole_state
from rulewright.testing.playtest.games import Failure
from rulewright.testing.playtest.setups import Tables
from rulewright.testing.scenarios.runner import Runner, scenarios_in, steps_of


def scenario_text(failure: Failure, tables: Tables, name: str, notes: Iterable[str]) -> str:
    given: object = tables.given if tables.given and tables.given.entries else None
    if (table := failure.table) and table.cells != table.as_given:  # the samples must be gone
        given = whole_state(table.engine, table.cells)
    steps: list[dict[str, object]] = [
        {
            "run": turn.move,
            "with": turn.arguments,
            "dice": turn.dice,
            "draws": turn.draws,
            "answers": [written for _, written in turn.answers],
        }
        for turn in failure.turns
    ]
    for step in steps[-1:]:
        step["expect"] = {"status": "done"}
    setup = {"name": name, **switches(tables.loaded, failure.modules), "given": given}
    return file_text([setup | {"steps": steps}], notes)


def reproduces(text: str, failure: Failure, tables: Tables) -> bool:
    """Whether `rulewright test` would meet this fault in the text."""
    if not (scenarios := scenarios_in(Source("playtest.yaml", text), Report())):
        return False
    faults = Runner(tables.loaded).play(scenarios[0]).faults
    if failure.fault.code == "dead-end":
        run = steps_of(scenarios[0])[-1].get("run")
        return any(run and (f.code, f.span) == ("unexpected", run.span) for f in faults)
    return any(
        found.code == failure.fault.code and failure.fault.span in (found.span, *found.related)
        for found in faults
    )
