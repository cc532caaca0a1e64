"""Scenarios as the text of a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.yaml_tree import Entries
from rulewright.state.writing import block, flow

_WIDEST = 100
NOTES = "#"  # the key under which a scenario or a step has the comments that go above it


def switches(loaded: Loaded, modules: frozenset[str]) -> dict[str, list[str]]:
    """The keys of a scenario that is played with just these modules."""
    return {"modules": sorted(modules), "no_modules": sorted(loaded.select().modules - modules)}


def file_pieces(scenarios: Iterable[Mapping[str, Any]], notes: Iterable[str] = ()) -> Iterator[str]:
    """Each scenario has the keys of the format. Those that are empty are left out."""
    lines = [*comments(notes), "scenarios:"]
    for scenario in scenarios:
        lines += _item({key: value for key, value in scenario.items() if key != "steps"}, "  ")
        for at, step in enumerate(scenario["steps"]):
            heading = [] if at else ["    steps:"]
            yield "\n".join([*lines, *heading, *_item(step, "      "), ""])
            lines = []
    yield "\n".join([*lines, ""])


def comments(notes: Iterable[str], indent: str = "") -> Iterator[str]:
    """No character of a note can end its comment."""
    for note in notes:
        yield f"{indent}# " + "".join(mark if mark.isprintable() else " " for mark in note)


def _item(entries: Mapping[str, Any], indent: str) -> Iterator[str]:
    yield from comments(entries.get(NOTES, ()), indent)
    lead = indent + "- "
    for key, value in entries.items():
        if key == "start" and value:
            value = {part: given for part, given in value.items() if given} or Entries(())
        if key == NOTES or not value:
            continue
        line = f"{lead}{key}: {flow(value)}"
        if len(line) > _WIDEST and isinstance(value, Mapping):
            yield f"{lead}{key}:"
            yield from block(value, indent + "    ")
        else:
            yield line
        lead = indent + "  "


def left_waiting() -> Diagnostic:
    problem = tr("the move that waits for an answer is left out")
    repair = tr("finish the move, and export again")
    return Diagnostic("question-waiting", None, problem, repair, "warning")
