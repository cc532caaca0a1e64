"""A game in a file: each change is committed before it is acknowledged.

Every change is one write transaction. It first takes in what other processes have done, so none
is overwritten. If it cannot be committed, the game in memory goes back to what the file holds.
"""

from __future__ import annotations

import os
import random
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Literal, Self, TypeVar

from rulewright.compiler.engine import Ending
from rulewright.diagnostics import Diagnostic, InputError, RulewrightError, wrong_input
from rulewright.game import corrections, reopening, replay
from rulewright.game.game import Game, Move, read_dice
from rulewright.game.log import Entry, entry_of
from rulewright.game.steps import Event, Step
from rulewright.i18n.phrase import tr
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.saves import records
from rulewright.saves.codec import encode
from rulewright.saves.faults import SaveError, not_a_save
from rulewright.saves.history import Ledger, Record
from rulewright.saves.store import Store
from rulewright.translation.display import in_voice

if TYPE_CHECKING:
    from rulewright.game.rules import Rules

_T = TypeVar("_T")


def _changed_meanwhile() -> InputError:
    problem = tr("another program has changed this game meanwhile")
    return wrong_input("save-changed", problem, tr("look at the game as it is now, and try again"))


def _listed(ledger: Ledger, first: int | None, last: int | None, undone: bool) -> Iterator[Record]:
    def is_listed(record: Record) -> bool:
        is_told = record["kind"] != "rules" or bool(record["events"])
        return is_told and (undone or not record.get("undone"))

    if first and first < 0:
        latest = filter(is_listed, ledger.backwards(1, last))
        wanted = min(-first, ledger.head.entries)
        first = min((record["number"] for record in islice(latest, wanted)), default=1)
    yield from filter(is_listed, ledger.forwards(first or 1, last))


class SavedGame(Game):
    """Made by `Rules.open_game`. Its methods raise SaveError if the file cannot be used.

    `notices` tells what became of the game under a pack that has changed since it was saved.
    """

    _ledger: Ledger

    def __init__(
        self,
        rules: Rules,
        path: str | os.PathLike[str] | None,
        seed: int,
        start: Callable[[], Cells],
        *,
        only_read: Literal["state", "history"] | None = None,
    ) -> None:
        """With `only_read`, nothing is written. For its history, the game is not fitted to
        `rules`, and has no state to show."""
        self.notices: list[Diagnostic] = []
        self._rules, self._engine, self._voice = rules, rules.engine, rules.voice
        self._generator = random.Random(seed)
        self._random = self._generator.random
        self._paused = self._presented = None
        self._step: Step | None = None
        self._lock = threading.RLock()
        # Wrong input must leave no file behind.
        cells = None if path is not None and os.path.exists(path) else start()
        with self._told():
            self._store = store = Store(path, read_only=bool(only_read))
            try:
                with store.transaction():
                    self._is_new = store.is_blank()
                if self._is_new and only_read:
                    raise not_a_save(store.name)
                if self._is_new:
                    with store.transaction(write=True):
                        if store.is_blank():
                            reopening.start(store, rules, seed, cells or start()).write()
                with store.transaction():
                    self._ledger = Ledger.read(store)
                    reopening.require_same_pack(self._ledger, rules)
                    if only_read != "history":
                        self._fit()
                if not only_read:
                    self._write_fitting()
            except BaseException:
                store.close()
                raise

    def _write_fitting(self) -> None:
        """A game that cannot be written to can still be looked at."""
        try:
            if not self._ledger.is_written:
                with self._change():
                    pass
        except SaveError as fault:
            if fault.diagnostics[0].code != "save-failed":
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Everything is in it already."""
        with self._lock:
            self._store.close()

    # Playing

    @property
    def step(self) -> Step | None:
        """The move that waits for an answer, as far as it has come."""
        return self._step if self._paused else None

    @property
    def real_dice(self) -> bool:
        return self._ledger.head.real_dice

    @real_dice.setter
    def real_dice(self, wanted: bool) -> None:
        if bool(wanted) != self.real_dice:
            with self._change():
                self._ledger.head.real_dice = bool(wanted)

    def run(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        dice: Iterable[int | str] = (),
        draws: Iterable[str] = (),
        answers: Iterable[object] = (),
        auto: bool = False,
    ) -> Step:
        with self._change():
            return super().run(name, arguments, dice=dice, draws=draws, answers=answers, auto=auto)

    def answer(self, answer: object) -> Step:
        with self._change(as_seen=self._paused is not None):
            try:
                return super().answer(answer)
            except InputError:
                if self._paused is None:  # a scripted die or draw turned out to be wrong
                    self._give_up()
                raise

    def abandon(self) -> None:
        if self._paused:
            with self._change(as_seen=True):
                super().abandon()
                self._give_up()

    def _go_on(self, dice: Iterable[str], draws: Iterable[str], *, auto: bool) -> Step:
        """Add to the waiting move's script. If that turns out to be wrong, the move still waits."""
        with self._change(as_seen=True):
            move, _ = self._waiting()
            move.chance.dice += read_dice(dice)
            move.chance.draws += draws
            move.answers.auto = auto
            self._roll_back()
            try:
                return self._attempt(move)
            except InputError:
                self._ledger.head.generator = records.generator_state(self._generator)
                self._set_table()
                raise

    def _give_up(self) -> None:
        reopening.drop_waiting(self._ledger, "abandoned")

    def _ended(self, move: Move, run: Run, ending: Ending) -> Step:
        step, ledger = super()._ended(move, run, ending), self._ledger
        record = replay.move_record(self._engine, move)
        record["events"] = records.event_records(ending.events, self._rules.loaded.packs)
        ledger.head.waiting = None
        if ending.question:
            record["fingerprint"] = self._rules._fingerprint(move.routine.name)
            ledger.head.waiting = record | replay.waiting_record(move, ending.question)
            self._step = step
        elif ending.status == "done":
            result = {"status": "done", "outcome": ending.outcome, "value": encode(ending.value)}
            ledger.advance(record | result, self._cells)
        else:
            reason = ending.fault.problem if ending.fault else ending.reason
            record["previous"] = ledger.head.top  # the state that it was tried on
            ledger.note(record | {"status": ending.status, "reason": encode(reason)})
        return step

    # Mending

    @property
    def can_undo(self) -> bool:
        return self._paused is None and self._ledger.head.undoable > 0

    @property
    def can_redo(self) -> bool:
        return self._paused is None and bool(self._ledger.head.redo)

    def undo(self) -> Entry:
        """Take back the latest move or correction. The dice are not rewound."""
        with self._change(as_seen=True):
            self._require_no_question()
            if not self.can_undo:
                problem = tr("there is nothing to undo")
                raise wrong_input("no-history", problem, tr("run a move first"))
            return self._moved(self._ledger.undo())

    def redo(self) -> Entry:
        """Bring back what was undone last, just as it fell out."""
        with self._change(as_seen=True):
            self._require_no_question()
            if not self.can_redo:
                repair = tr("what is undone can be redone only until the next move or correction")
                raise wrong_input("no-history", tr("there is nothing to redo"), repair)
            return self._moved(self._ledger.redo())

    def _moved(self, record: Record) -> Entry:
        self._fit()
        return entry_of(record, self._voice)

    def correct(self, path: str, value: object) -> Step:
        """Set a value by hand, as `state` would. It is in the log, and can be undone."""
        with self._change(as_seen=True):
            self._require_no_question()
            after = corrections.corrected(self._engine, self._cells, path, value, self._voice)
            events = list(corrections.differences(self._engine, self._cells, after))
            if after != self._cells:
                record = {
                    "kind": "correction",
                    "label": encode(tr("Correction")),
                    "arguments": {path: corrections.as_stored(after, path, value)},
                    "status": "done",
                    "events": records.event_records(events, ()),
                }
                self._ledger.advance(record, after)
                self._cells = after
            return Step("done", None, None, [Event(event, self._voice) for event in events])

    def log(
        self, first: int | None = None, last: int | None = None, *, undone: bool = False
    ) -> list[Entry]:
        """The entries numbered `first` to `last`, oldest first. `log(-10)` is the latest ten.
        Those that have been undone are left out unless asked for."""
        with self._lock:
            return list(self.iter_log(first, last, undone=undone))

    def iter_log(
        self, first: int | None = None, last: int | None = None, *, undone: bool = False
    ) -> Iterator[Entry]:
        """What `log` gives, read from the file an entry at a time."""
        ledger, voice = self._ledger, self._voice
        listed = _listed(ledger, first, last, undone)
        return self._read(ledger, (entry_of(record, voice) for record in listed))

    def export_log(self, first: int | None = None, last: int | None = None) -> str:
        """The entries that `log` gives, as Markdown."""
        return "".join(self.iter_export_log(first, last))

    def iter_export_log(self, first: int | None = None, last: int | None = None) -> Iterator[str]:
        """What `export_log` gives, in pieces."""
        from rulewright.export.log import markdown
        from rulewright.loading.loaded import about_pack

        pack = self._rules.loaded.played
        title = self._voice.say(about_pack(pack, pack.manifest.title))
        return markdown(title, self.iter_log(first, last), self._voice)

    def export_scenario(
        self, first: int | None = None, last: int | None = None, *, name: str | None = None
    ) -> str:
        """Those entries as a scenario file that expects what happened. `last` may be undone."""
        return "".join(self.iter_export_scenario(first, last, name=name))

    def iter_export_scenario(
        self, first: int | None = None, last: int | None = None, *, name: str | None = None
    ) -> Iterator[str]:
        """What `export_scenario` gives, in pieces."""
        from rulewright.export.scenarios import scenarios

        if first and first < 0:
            first = next((entry.number for entry in self.iter_log(first, last)), None)
        ledger = self._ledger
        pieces = scenarios(ledger, self._rules, self._voice, first or 1, last, name)
        return self._read(ledger, pieces)

    def _read(self, ledger: Ledger, items: Iterator[_T]) -> Iterator[_T]:
        """Each item has a transaction of its own, so a slow reader keeps nobody from playing."""
        while True:
            with self._told(), self._store.transaction():
                try:
                    item = next(items)
                except StopIteration:
                    return
                except SaveError:
                    if ledger.is_ahead_of_file():
                        raise _changed_meanwhile() from None
                    raise
            yield item

    # Language, rules and other processes

    def speak(self, lang: str | None) -> None:
        """Show the game and its log in another language. The file does not change."""
        with self._told():
            self._voice, notices = self._rules.choose_voice(lang)
            kept = [found for found in self.notices if found.code != "no-translation"]
            self.notices = in_voice([*kept, *notices], self._voice)
            self._set_table()

    def refresh(self) -> bool:
        """Take in what other processes have done. True if there was anything."""
        with self._told(), self._store.transaction():
            return self._catch_up()

    def would_cancel(self, rules: Rules) -> bool:
        """Whether `switch(rules)` would cancel the waiting move. Nothing changes."""
        with self._told(), self._store.transaction():
            return reopening.would_cancel(Ledger.read(self._store), rules)

    def switch(self, rules: Rules) -> None:
        """Go on under other rules, in their language: the pack reloaded, or other modules."""
        with self._lock:
            were = self._rules, self._engine, self._voice, self.notices, self._ledger
            self._rules, self._engine, self._voice = rules, rules.engine, rules.voice
            self.notices = []
            try:
                with self._told(), self._store.transaction():
                    self._take_in()
                self._write_fitting()
            except BaseException:
                self._rules, self._engine, self._voice, self.notices, self._ledger = were
                self._set_table()
                raise

    # Keeping memory and file in step

    @contextmanager
    def _told(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except RulewrightError as fault:
                raise type(fault)(*in_voice(fault.diagnostics, self._voice)) from None

    @contextmanager
    def _change(self, *, as_seen: bool = False) -> Iterator[None]:
        """`as_seen`: the change means something only for the game that the caller last saw."""
        with self._told():
            wrong, before = None, self._ledger
            try:
                with self._store.transaction(write=True):
                    if self._catch_up() and as_seen and not self._ledger.stands_as(before):
                        before = self._ledger
                        raise _changed_meanwhile()
                    before, self._ledger = self._ledger, self._ledger.copy()
                    try:
                        yield
                    except InputError as fault:  # dice may have been rolled on the way to it
                        wrong = fault
                    self._ledger.head.generator = records.generator_state(self._generator)
                    self._ledger.write()
            except BaseException:
                self._ledger = before
                self._set_table()
                raise
            if wrong:
                raise wrong

    def _catch_up(self) -> bool:
        if Ledger.read_head(self._store).revision == self._ledger.head.revision:
            return False
        self._take_in()
        return True

    def _take_in(self) -> None:
        ledger = Ledger.read(self._store)
        reopening.require_same_pack(ledger, self._rules)
        self._fit(ledger)

    def _fit(self, ledger: Ledger | None = None) -> None:
        ledger = ledger or self._ledger
        self._notice(reopening.adapt(ledger, self._rules))
        self._ledger = ledger
        self._set_table()

    def _notice(self, notices: list[Diagnostic]) -> None:
        fresh = [found for found in notices if found not in self.notices]
        self.notices = [*self.notices, *in_voice(fresh, self._voice)]

    def _set_table(self) -> None:
        """Make the game in memory what the ledger says."""
        head = self._ledger.head
        self.seed, self._cells, self._paused = head.seed, dict(self._ledger.cells), None
        if head.waiting:
            resumed = replay.resume(
                self._engine, self._cells, head.waiting, self._random, self._voice
            )
            if resumed:
                self._step = Game._ended(self, *resumed)
            else:
                self._notice([reopening.cancel_waiting(self._ledger)])
        records.restore_generator(self._generator, head.generator)
