"""A failed game as the text of a scenario file, and the proof that the text meets its fault."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping

from rulewright.diagnostics import Report
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Items, Scalar
from rulewright.playtest.games import Failure
from rulewright.playtest.tables import Tables
from rulewright.scenarios.runner import Runner
from rulewright.source import Source


def scenario_text(failure: Failure, tables: Tables, name: str, notes: Iterable[str]) -> str:
    defaults = tables.loaded.select().modules
    setup = {
        "modules": sorted(failure.modules),
        "no_modules": sorted(defaults - failure.modules),
        "given": tables.given if tables.given and tables.given.entries else None,
    }
    lines = [f"# {note}" for note in notes]
    lines += ["scenarios:", f"  - name: {_flow(name)}"]
    lines += [f"    {key}: {_flow(value)}" for key, value in setup.items() if value]
    lines.append("    steps:")
    for turn in failure.turns:
        script = {
            "with": turn.arguments,
            "dice": turn.dice,
            "draws": turn.draws,
            "answers": [written for _, written in turn.answers],
        }
        lines.append(f"      - run: {_flow(turn.move)}")
        lines += [f"        {key}: {_flow(value)}" for key, value in script.items() if value]
    return "\n".join([*lines, "        expect: {status: done}", ""])


def _flow(value: object) -> str:
    """One line of YAML. A value from a file keeps its quotes, which tell "none" from none."""
    match value:
        case Scalar() if value.quoted:
            return _quoted(value.text)
        case Scalar():
            return _flow(value.text) if value.text else "~"
        case Items():
            return _flow(value.items)
        case Entries():
            return _flow({key.text: inner for key, inner in value.entries})
        case Mapping():
            return "{" + ", ".join(f"{_flow(k)}: {_flow(v)}" for k, v in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(_flow, value)) + "]"
        case bool():
            return "yes" if value else "no"
    text = str(value)
    return text if re.fullmatch(r"-?\w[\w.-]*|~", text) else _quoted(text)


def _quoted(text: str) -> str:
    plain = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", plain)


def reproduces(text: str, failure: Failure, tables: Tables) -> bool:
    """Whether `rulewright test` would meet this fault in the text."""
    document = read_document(Source("playtest.yaml", text), "scenarios", Report())
    scenario = document.each("scenarios")[0] if document else None
    if not isinstance(scenario, Entries):
        return False
    faults = Runner(tables.loaded, [], []).play(scenario).faults
    if failure.fault.code == "dead-end":
        last = scenario.each("steps")[-1]
        run = last.get("run") if isinstance(last, Entries) else None
        return any(run and (f.code, f.span) == ("unexpected", run.span) for f in faults)
    return any(
        found.code == failure.fault.code and failure.fault.span in (found.span, *found.related)
        for found in faults
    )
