"""A stretch of a saved game as scenarios, which expect just what happened.

No rule is run: the dice, answers and changes all come from the history. A correction becomes the
next step's `given`. A scenario has one choice of modules, so a change of rules starts another.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.api.scenario_text import NOTES, file_text, switches
from rulewright.diagnostics import Report, RulewrightError, listed, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.packs.yaml_tree import Entries, Scalar
from rulewright.runtime.engine import Engine
from rulewright.runtime.state import Cells
from rulewright.saves.codec import decode, decode_each
from rulewright.saves.fitting import describe, fit, unmarked
from rulewright.saves.ledger import Ledger, Record, apply
from rulewright.table.setting import Setter
from rulewright.table.writing import changes, effects, node_of, whole_state

if TYPE_CHECKING:
    from rulewright.api.rules import Rules


class _Played(NamedTuple):
    record: Record
    before: Cells
    after: Cells


def scenarios(
    ledger: Ledger, rules: Rules, voice: Voice, first: int, last: int | None, name: str | None
) -> str:
    """Needs a transaction. Raises InputError if the stretch has no move."""
    played = _played(ledger, _stretch(ledger, first, last))
    written = [
        _Edition(rules, ledger.edition(number), voice).scenario(moves, name)
        for number, moves in groupby(played, lambda move: move.record["edition"])
    ]
    if not written:
        problem = tr("no move was made in that stretch of the game")
        raise wrong_input("no-history", problem, tr("the log shows the number of each move"))
    return file_text(written)


def _stretch(ledger: Ledger, first: int, last: int | None) -> list[Record]:
    """The entries that led to `last`, even if it has been undone, or else to the present."""
    records = list(ledger.backwards(first, last))
    at = ledger.head.top
    if records and records[0]["number"] == last:
        at = _tip(records[0], at)
    chain = {at}
    while at >= first and at:
        chain.add(at := ledger.record(at)["previous"])
    kept = (record for record in records if _tip(record, -1) in chain)
    # By the state that each was made on, since one may have been refused between undo and redo.
    return sorted(kept, key=lambda it: (it["previous"], "changes" in it, it["number"]))


def _tip(record: Record, otherwise: int) -> int:
    """The latest entry in force just after this one. An abandoned move does not say."""
    tip: int = record["number"] if "changes" in record else record.get("previous", otherwise)
    return tip


def _state_after(ledger: Ledger, number: int) -> Cells:
    """Go back from the present to where that entry branched off, and then up to it."""
    cells, at, ahead = dict(ledger.cells), ledger.head.top, []
    while at != number:
        record = ledger.record(max(at, number))
        if at > number:
            apply(cells, record["changes"], "before")
            at = record["previous"]
        else:
            ahead.append(record)
            number = record["previous"]
    for record in reversed(ahead):
        apply(cells, record["changes"], "after")
    return cells


def _played(ledger: Ledger, records: list[Record]) -> Iterator[_Played]:
    cells = _state_after(ledger, records[0]["previous"]) if records else {}
    for record in records:
        before, cells = cells, dict(cells)
        apply(cells, record.get("changes", {}), "after")
        if record["kind"] == "move":
            yield _Played(record, before, cells)


class _Edition:
    """Today's packs, with the modules that were on at the time."""

    def __init__(self, rules: Rules, edition: Record, voice: Voice) -> None:
        self.loaded, self.voice = rules._loaded, voice
        self.engine, self.start = rules._engine, rules._start.cells
        self.packs, self.description = edition["packs"], edition["description"]
        self.is_older = self.description != describe(self.loaded.program)
        if edition["modules"] != rules.modules:
            on = set(edition["modules"]) & self.loaded.program.modules.keys()
            off = self.loaded.program.modules.keys() - on
            with suppress(RulewrightError):  # today's packs may not allow that choice
                engine = Engine(self.loaded.select(map(Scalar, on), map(Scalar, off)))
                self.engine, self.start = engine, self.loaded.start(engine).cells

    def scenario(self, moves: Iterator[_Played], name: str | None) -> dict[str, Any]:
        steps, numbers, cells = [], [], self.start
        for record, before, after in moves:
            before, after = self._fitted(before), self._fitted(after)
            label = self.voice.say(decode(record["label"]))
            steps.append(
                {NOTES: [f"{record['number']}. {label}"], "given": self._given(cells, before)}
                | _script(record)
                | {"expect": self._expected(record, before, after)}
            )
            numbers.append(record["number"])
            cells = after
        span = "-".join(map(str, dict.fromkeys((min(numbers), max(numbers)))))
        notes = [tr("Played with: {names}", names=listed(self.packs))]
        if self.is_older:
            notes.append(tr("The rules have been edited since, so it may need mending."))
        return {
            NOTES: [self.voice.say(note) for note in notes],
            "name": name or f"{label} ({span})",
            **switches(self.loaded, self.engine.selection.modules),
            "given": steps[0].pop("given"),
            "steps": steps,
        }

    def _fitted(self, cells: Cells) -> Cells:
        if self.is_older:
            cells = fit(self.engine, cells, self.description, None, self.start).cells
        return unmarked(cells)

    def _given(self, before: Cells, after: Cells) -> dict[str, Any]:
        """Only what differs, if that is enough to make one state the other."""
        if before == after:
            return {}
        document, cells, report = changes(self.engine, before, after), dict(before), Report()
        entries = node_of(document)
        assert isinstance(entries, Entries)
        Setter(self.engine, cells, report).apply(entries)
        is_enough = cells == after and not report.has_errors
        return document if is_enough else whole_state(self.engine, after)

    def _expected(self, record: Record, before: Cells, after: Cells) -> dict[str, Any]:
        expected = {
            "status": None if record["status"] == "done" else record["status"],
            "outcome": record.get("outcome"),
            "value": decode(record.get("value")),
            "state": effects(self.engine, before, after) or None,
        }
        return {key: value for key, value in expected.items() if value is not None}


def _script(record: Record) -> dict[str, Any]:
    return {
        "run": record["move"],
        "with": decode_each(record["arguments"]),
        "dice": [result for result in record["chance"] if isinstance(result, int)],
        "draws": [result for result in record["chance"] if isinstance(result, str)],
        "answers": list(map(_answer, decode(record["answers"]))),
    }


def _answer(answer: Any) -> Any:
    """Nothing is written `""`, since `none` would answer a question for text."""
    if isinstance(answer, tuple) and len(answer) == 1:
        return answer[0]
    return "" if answer is None else answer
