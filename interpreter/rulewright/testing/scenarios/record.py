"""A pack's record: all that its scenarios did when they were last recorded.

A scenario is found in it by a fingerprint of what it plays. So one that is renamed, moved or given
other expectations is still held to its record, and one that now plays something else is not.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rulewright import limits
from rulewright.diagnostics import Diagnostic, Report, wrong_input
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.packs.pack import Pack
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, to_python
from rulewright.source import Source, Span
from rulewright.state.writing import flow
from rulewright.testing.scenarios.script import FILE
from rulewright.testing.scenarios.transcript import fingerprint

_HEADER = (
    "# Rulewright record, format 1. `rulewright test --record` writes it, and `test` reads it."
)
_FORMAT = re.compile(r"\s*# Rulewright record, format 1\b")
_LINE = re.compile(r"^[^\S\n]*+([^#\n].*)", re.M)
_HEADING = re.compile(r"scenario .* ([0-9a-f]{12})")
_NOT_PLAYED = "name", "expect", "scenarios"


class Played(NamedTuple):
    """One step: where it is written, what it told, and its transcript."""

    place: Span | None
    log: list[Shown]
    lines: list[str]


class Record:
    """`unrecorded` has the names of the scenarios that were played and are not in it, and `changed`
    those that did something else. One that `accepts` finds no fault with that."""

    def __init__(self, source: Source | None = None) -> None:
        self.exists, self.accepts = source is not None, False
        self.unrecorded: list[str] = []
        self.changed: list[str] = []
        self._kept = _sections(source) if source else {}
        self._played: dict[str, list[str]] = {}

    @classmethod
    def of(cls, pack: Pack, report: Report) -> Record | None:
        """An empty one if the pack has none. None if its file cannot be read as one."""
        if pack.record_name not in pack.names:
            return cls()
        if (source := pack.afresh().source(pack.record_name, report)) is None:
            return None
        if not source.text.strip() or _FORMAT.match(source.text):
            return cls(source)
        problem = tr("this is not a record that this release can read")
        repair = tr("rename or delete it, and then record the scenarios again")
        report.error("unreadable", Span.of_file(source.name), problem, repair)
        return None

    def has(self, scenario: Entries) -> bool:
        return self.exists and _key(scenario) in self._kept

    def note(self, scenario: Entries, steps: Sequence[Played]) -> tuple[Diagnostic, Played] | None:
        """Takes a scenario that has passed. Gives its first difference, and the step of that."""
        key, name = _key(scenario), scenario.text("name") or ""
        now = self._played[key] = [line for step in steps for line in step.lines]
        if (spans := self._kept.get(key)) is None:
            self.unrecorded.append(name)
            return None
        was = [span.text for span in spans]
        if was == now:
            return None
        self.changed.append(name)
        if self.accepts:
            return None
        at = next(at for at, (old, new) in enumerate(zip_longest(was, now)) if old != new)
        problem, is_lost = _difference(was[at:], now[at:])
        owners = [step for step in steps for _ in step.lines]
        step = owners[min(max(at - is_lost, 0), len(owners) - 1)]
        repair = tr("mend the rule, or if the change is meant, record the scenarios again")
        related = tuple(spans[at : at + 1] or spans[-1:])
        return Diagnostic("unexpected", step.place, problem, repair, related=related), step

    def text(self, scenarios: Iterable[Entries]) -> str:
        """The file as it is to be. What has not been played, or has failed, stays as it was.
        Raises InputError."""
        lines = [_HEADER]
        for scenario in scenarios:
            key, name = _key(scenario), Scalar(scenario.text("name") or "", quoted=True)
            if own := self._played.get(key) or [span.text for span in self._kept.get(key, ())]:
                lines += ["", f"scenario {flow(name)} {key}"]
                lines += [("  " if it.startswith("run ") else "    ") + it for it in own]
        if len((text := "\n".join([*lines, ""])).encode()) > limits.FILE_BYTES:
            problem = tr("the record would be larger than {most} bytes", most=limits.FILE_BYTES)
            raise wrong_input("too-large", problem, tr("record fewer scenarios, with `--only`"))
        return text


def _sections(source: Source) -> dict[str, list[Span]]:
    """The lines of each scenario, without the spaces around them."""
    sections: dict[str, list[Span]] = {}
    lines: list[Span] = []
    for found in _LINE.finditer(source.text):
        if heading := _HEADING.fullmatch(line := found[1].rstrip()):
            lines = sections[heading[1]] = []
        else:
            lines.append(Span(source, found.start(1), found.start(1) + len(line)))
    return sections


def _difference(was: list[str], now: list[str]) -> tuple[Phrase, bool]:
    """Of lines whose first ones differ. Also whether it is that a line has gone."""
    if was and now and _subject(was[0]) == _subject(now[0]):
        is_lost, is_new = was[1:2] == now[:1], now[1:2] == was[:1]
    else:
        is_new = not was or bool(now and was[0] in now)
        is_lost = not is_new
    if is_new:
        return tr("this step now does `{now}`, which is not in the record", now=now[0]), False
    if is_lost:
        return tr("this step no longer does `{was}`", was=was[0]), True
    return tr("this step did `{was}`, and now does `{now}`", was=was[0], now=now[0]), False


def _subject(line: str) -> str:
    return line.partition(":" if line.startswith("change ") else " ")[0]


def _key(scenario: Entries) -> str:
    return fingerprint(json.dumps(_script(scenario), sort_keys=True))


def _script(part: Node) -> object:
    """Of a scenario, its file, its start or its steps: what decides how it is played."""
    if not isinstance(part, Entries):
        return list(map(_script, part.items)) if isinstance(part, Items) else part.text
    script = {
        key.text: _script(node) if key.text in (FILE, "start", "steps") else to_python(node)
        for key, node in part.entries
        if key.text not in _NOT_PLAYED
    }
    question = part.section("expect").section("question")  # at which it stops
    stop = [word.text for key in ("name", "text") for word in question.words(key)]
    return script | ({"question": stop} if stop else {})
