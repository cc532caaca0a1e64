"""Scenarios as the text of a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.state.writing import flow, node_of

_WIDEST = 100
NOTES = "#"  # the key under which a scenario or a step has the comments that go above it


def switches(loaded: Loaded, modules: frozenset[str]) -> dict[str, list[str]]:
    """The keys of a scenario that is played with just these modules."""
    return {"modules": sorted(modules), "no_modules": sorted(loaded.select().modules - modules)}


def file_pieces(
    scenarios: Iterable[Mapping[str, Any]], notes: Iterable[str] = (), language: str | None = None
) -> Iterator[str]:
    """Each scenario has the keys of the format. Those that are empty are left out."""
    lines = [*comments(notes), *([f"language: {language}"] if language else []), "scenarios:"]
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
        yield from _lines(f"{lead}{key}:", node_of(value), indent + "    ")
        lead = indent + "  "


def _lines(head: str, node: Node, indent: str) -> Iterator[str]:
    """On one line if it fits, else one line for each part. Plain values stay side by side."""
    line = f"{head} {flow(node)}"
    if len(line) <= _WIDEST or isinstance(node, Scalar):
        yield line
    elif isinstance(node, Entries) and node.entries:
        yield head
        for key, inner in node.entries:
            yield from _lines(f"{indent}{flow(key)}:", inner, indent + "  ")
    elif isinstance(node, Items) and any(" " in flow(item) for item in node.items):
        yield head
        yield from (f"{indent}- {flow(item)}" for item in node.items)
    else:
        yield line


def left_waiting() -> Diagnostic:
    problem = tr("the move that waits for an answer is left out")
    repair = tr("finish the move, and export again")
    return Diagnostic("question-waiting", None, problem, repair, "warning")
