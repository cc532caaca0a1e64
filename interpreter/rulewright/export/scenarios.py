"""A stretch of a saved game as scenarios, which expect just what happened.

The dice, answers and changes all come from the history. Where today's rules still take a move the
same way, a rehearsal of it names its answers and tells what more to expect. A correction becomes
the next step's `given`. A scenario has one choice of modules, so a change of rules starts another.
A stretch that begins with the game's start scripts that too; any other is given as started.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import TypeAlias

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, RulewrightError, listed, wrong_input
from rulewright.export.rehearsal import Rehearsed, Rehearser, written
from rulewright.export.scenario_text import NOTES, file_pieces, switches
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.loading.loaded import Loaded
from rulewright.loading.tables import set_position
from rulewright.packs.yaml_tree import Entries
from rulewright.runtime.events import is_long
from rulewright.runtime.state import Cells
from rulewright.saves.changes import apply
from rulewright.saves.codec import decode, decode_each
from rulewright.saves.history import Ledger, Record
from rulewright.saves.migrate.description import describe
from rulewright.saves.migrate.fitting import fit, unmarked
from rulewright.state import card_places
from rulewright.state.arguments import find_routine, read_arguments
from rulewright.state.writing import changes, effects, node_of, whole_state
from rulewright.translation.display import Translated, choose_words

_Played: TypeAlias = tuple[Record, Cells, Cells]  # a move, with the states before and after it


def scenarios(
    ledger: Ledger,
    loaded: Loaded,
    engine: Engine,
    voice: Voice,
    first: int,
    last: int | None,
    name: str | None,
) -> Iterator[str]:
    """The file in pieces, each of which needs a transaction. Raises InputError, before the first,
    if the stretch has no move."""
    numbers = _stretch(ledger, first, last)
    moves = (record for record in map(ledger.record, numbers) if _is_played(record))
    in_a_row = groupby(moves, itemgetter("edition"))
    spans = [array("q", map(itemgetter("number"), same)) for _, same in in_a_row]
    if not spans:
        problem = tr("no move was made in that stretch of the game")
        raise wrong_input("no-history", problem, tr("the log shows the number of each move"))
    played = _played(ledger, numbers)
    language, words = _language(loaded, voice)
    each = (_Span(ledger, span, loaded, engine, voice, words) for span in spans)
    yield from file_pieces((span.scenario(played, name) for span in each), language=language)


def _language(loaded: Loaded, voice: Voice) -> tuple[str | None, Voice]:
    """That of the packs' text as the game shows it, if it is translated, and just the wording that
    a scenario in that language is matched with."""
    for message in loaded.program.texts.values():
        if (shown := voice.wording(message)) != message:
            words = choose_words(loaded.program, loaded.packs, shown.language).words
            return shown.language, Translated(words, shown.language)
    return None, SOURCE


def _is_played(record: Record) -> bool:
    """A start that was abandoned has been run again since."""
    return bool(record["kind"] == "move" or (record["kind"] == "start" and "changes" in record))


def _stretch(ledger: Ledger, first: int, last: int | None) -> Sequence[int]:
    """The entries that led to `last`, even if it has been undone, or else to the present."""
    at = ledger.head.top
    if last is not None and first <= last <= ledger.head.entries:
        record = ledger.record(last)  # an abandoned move does not say what it was tried on
        at = last if "changes" in record else record.get("previous", at)
    while last is not None and at > max(last, 0):
        at = ledger.record(at)["previous"]
    # Those that changed nothing follow the state that they were tried on, since one may have been
    # refused between undo and redo.
    numbers, tried = array("q"), defaultdict[int, list[int]](list)
    for record in ledger.backwards(first, last):
        if record["number"] == at:
            numbers.extend([*tried.pop(at, ()), at])
            at = record["previous"]
        elif "changes" not in record and "previous" in record:
            tried[record["previous"]].append(record["number"])
    numbers.extend(tried.pop(at, ()))
    numbers.reverse()
    return numbers


def _state_after(ledger: Ledger, number: int) -> Cells:
    """Go back from the present to where that entry branched off, and then up to it."""
    cells, at, ahead = dict(ledger.cells), ledger.head.top, []
    while at != number:
        record = ledger.record(max(at, number))
        if at > number:
            apply(cells, record["changes"], "before")
            at = record["previous"]
        else:
            ahead.append(number)
            number = record["previous"]
    for number in reversed(ahead):
        apply(cells, ledger.record(number)["changes"], "after")
    return cells


def _played(ledger: Ledger, numbers: Sequence[int]) -> Iterator[_Played]:
    cells = _state_after(ledger, ledger.record(numbers[0])["previous"])
    for record in map(ledger.record, numbers):
        before, cells = cells, dict(cells)
        apply(cells, record.get("changes", {}), "after")
        if _is_played(record):
            yield record, before, cells


class _Span:
    """Moves that were made in a row, under today's packs with the modules that were on then."""

    def __init__(
        self,
        ledger: Ledger,
        numbers: Sequence[int],
        loaded: Loaded,
        engine: Engine,
        voice: Voice,
        words: Voice,
    ) -> None:
        self.numbers, self.loaded, self.voice = numbers, loaded, voice
        self.last = ledger.record(numbers[-1])
        edition = ledger.edition(self.last["edition"])
        self.engine, self.sample = engine, loaded.start(engine)
        self.packs, self.description = edition["packs"], edition["description"]
        if edition["modules"] != sorted(engine.selection.modules):
            on = set(edition["modules"]) & self.loaded.program.modules.keys()
            with suppress(RulewrightError):  # today's packs may not allow that choice
                engine = Engine(self.loaded.select_only(on))
                self.engine, self.sample = engine, self.loaded.start(engine)
        self.start = self.sample.cells
        self.is_older = self.description != describe(self.engine.selection)
        self.rehearser = Rehearser(self.engine, words)

    def scenario(self, played: Iterator[_Played], name: str | None) -> Record:
        """Takes the span's moves from `played`, as its steps are read."""
        record, before, _ = first = next(played)
        players = self._seat(before := self._fitted(before))
        given = self._given(self.start, before, partial(self._set_up, players))
        steps, start = self._steps(chain([first], played), before), None
        if record["kind"] == "start":
            script = next(steps)
            start = {key: script[key] for key in ("dice", "draws", "answers", "expect")}
        numbers = "-".join(map(str, dict.fromkeys((min(self.numbers), max(self.numbers)))))
        notes = [tr("Played with: {names}", names=listed(self.packs))]
        if self.is_older:
            notes.append(tr("The rules have been edited since, so it may need mending."))
        return {
            NOTES: [self.voice.say(note) for note in notes],
            "name": name or f"{self.voice.say(decode(self.last['label']))} ({numbers})",
            **switches(self.loaded, self.engine.selection.modules),
            "players": players,
            "given": given,
            "start": start,
            "steps": steps,
        }

    def _seat(self, cells: Cells) -> int | None:
        """Give the sample table as many players as the game has, if it can take them."""
        if seats := self.engine.program.course.seats:
            with suppress(InputError):
                self.start = self.sample.laid(self.engine, (), count := len(cells[seats.entity]))
                return count
        return None

    def _set_up(self, players: int | None, document: Entries) -> Cells:
        return self.sample.laid(self.engine, [document], players)

    def _steps(self, played: Iterator[_Played], cells: Cells) -> Iterator[Record]:
        """A long list or text is spelt out only in the last step. Till then a list has a size."""
        put_off, count = set[str](), len(self.numbers)
        for at, (record, before, after) in enumerate(islice(played, count), 1):
            before, after = self._fitted(before), self._fitted(after)
            state = effects(self.engine, before, after)
            again = self._again(record, before, state)
            is_whole = again is not None and record["status"] == "done"
            if at < count:
                for path in [path for path, value in state.items() if is_long(value)]:
                    put_off.add(path)
                    if isinstance(value := state.pop(path), tuple):
                        state[f"{path}.size"] = len(value)
                    else:
                        is_whole = False
            elif put_off:
                overall = effects(self.engine, self.start, after)
                state |= {path: value for path, value in overall.items() if path in put_off}
            note = f"{record['number']}. {self.voice.say(decode(record['label']))}"
            given = self._given(cells, before, partial(self._set, cells))
            step = {NOTES: [note], "given": given, **_script(record)}
            step["expect"] = _expected(record, state, is_whole) | (again.expect if again else {})
            yield step | ({"answers": again.answers} if again else {})
            cells = after

    def _again(self, record: Record, before: Cells, changed: Record) -> Rehearsed | None:
        """None if the move no longer goes as it went."""
        script = _script(record)
        try:
            routine = find_routine(self.engine.selection, record["move"])
            given = {key: node_of(it) for key, it in script["with"].items()}
            arguments = read_arguments(self.engine, before, routine, given)
        except InputError:
            return None
        dice, draws, answers = script["dice"], script["draws"], script["answers"]
        again = self.rehearser.again(before, routine, arguments, dice, draws, answers)
        if again is None or again.ending.status != record["status"]:
            return None
        return again if effects(self.engine, before, again.after) == changed else None

    def _fitted(self, cells: Cells) -> Cells:
        if self.is_older:
            cells = fit(self.engine, cells, self.description, None, self.start).cells
        return unmarked(cells)

    def _written(self, cells: Cells) -> Cells:
        return card_places.written(cells, self.engine.decks)

    def _set(self, before: Cells, document: Entries) -> Cells:
        set_position(self.engine, cells := dict(before), document)
        return cells

    def _given(self, before: Cells, after: Cells, lay: Callable[[Entries], Cells]) -> Record:
        """Only what differs, if that is enough to make one state the other."""
        if self._written(before) == self._written(after):
            return {}
        entries = node_of(document := changes(self.engine, before, after))
        assert isinstance(entries, Entries)
        with suppress(RulewrightError):
            if self._written(lay(entries)) == self._written(after):
                return document
        return whole_state(self.engine, after)


def _expected(record: Record, state: Record, is_whole: bool) -> Record:
    """The `state` `is_whole` if nothing else changes under today's rules."""
    expected = {
        "status": None if record["status"] == "done" else record["status"],
        "outcome": record.get("outcome"),
        "value": decode(record.get("value")),
        "changes": state if is_whole else None,
        "state": None if is_whole else state or None,
    }
    return {key: value for key, value in expected.items() if value is not None}


def _script(record: Record) -> Record:
    return {
        "run": record["move"],
        "with": decode_each(record["arguments"]),
        "dice": [result for result in record["chance"] if isinstance(result, int)],
        "draws": [result for result in record["chance"] if isinstance(result, str)],
        "answers": list(map(written, decode(record["answers"]))),
    }
