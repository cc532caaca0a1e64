"""A game in a file: each change is committed before it is acknowledged.

Every change is one write transaction. It first takes in what other processes have done, so none
is overwritten. If it cannot be committed, the game in memory goes back to what the file holds.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import Literal, Self, TypeVar

from rulewright.diagnostics import Diagnostic, InputError, RulewrightError, wrong_input
from rulewright.game import corrections, reopening
from rulewright.game.amending import Answer
from rulewright.game.game import Game
from rulewright.game.log import Entry, entry_of, markdown
from rulewright.game.ruleset import Ruleset, choose_voice
from rulewright.game.saved_session import SavedSession
from rulewright.game.seat_view import View
from rulewright.game.session import Session
from rulewright.game.steps import Event, Step
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.loading.programs import about_pack
from rulewright.runtime.state import Cells
from rulewright.saves import records
from rulewright.saves.codec import encode
from rulewright.saves.faults import SaveError, not_a_save
from rulewright.saves.history import Ledger, Record
from rulewright.saves.migrate.old_secrets import OldSecrets
from rulewright.translation.display import in_voice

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

    session: SavedSession

    def __init__(
        self,
        rules: Ruleset,
        path: str | os.PathLike[str] | None,
        seed: int,
        start: Callable[[], Cells],
        *,
        only_read: Literal["state", "history"] | None = None,
        real_dice: bool = False,
    ) -> None:
        """With `only_read`, nothing is written and no waiting move is taken up. For its history,
        the game is not fitted to `rules`, and has no state to show."""
        self.notices: list[Diagnostic] = []
        self._lock, self._brisk = threading.RLock(), False
        # Wrong input must leave no file behind.
        cells = None if path is not None and os.path.exists(path) else start()
        if cells is not None and rules.program.course.start:  # and nor must a start that fails
            trial = Session(rules.engine, dict(cells), rules.voice, seed)
            trial.real_dice = real_dice
            trial.begin()
        opening = None
        with self._told(rules.voice):
            self.store = store = rules.host.open_store(path, bool(only_read))
            try:
                with store.transaction():
                    self.is_new = store.is_blank()
                if self.is_new and only_read:
                    raise not_a_save(store.name)
                if self.is_new:
                    with store.transaction(write=True):
                        if store.is_blank():
                            new = reopening.start(store, rules, seed, cells or start(), real_dice)
                            new.ledger.write()
                            opening = new.opening
                with store.transaction():
                    reopening.require_same_pack(ledger := Ledger.read(store), rules)
                    if only_read == "state":
                        self.notices = in_voice(reopening.adapt(ledger, rules), rules.voice)
                    if only_read:
                        self.session = SavedSession(rules, ledger, rules.voice)
                    else:
                        self._fit(ledger, rules, rules.voice)
                if not only_read:
                    self.session.opening = opening or self.session.opening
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
            self.store.close()

    # Playing

    @property
    def step(self) -> Step | None:
        """The move that waits for an answer, as far as it has come."""
        return self.session.step

    @property
    def real_dice(self) -> bool:
        return self.session.real_dice

    @real_dice.setter
    def real_dice(self, wanted: bool) -> None:
        if bool(wanted) != self.real_dice:
            with self._change():
                self.session.real_dice = self._ledger.head.real_dice = bool(wanted)

    @property
    def brisk(self) -> bool:
        """It is not kept in the file, since it goes with how the game is being played."""
        return self._brisk

    @brisk.setter
    def brisk(self, wanted: bool) -> None:
        self.session.brisk = self._brisk = bool(wanted)

    @property
    def bots(self) -> dict[str, str]:
        """The seats that a front end has given to bots. They are only kept here, not played."""
        return dict(self._ledger.head.bots)

    @bots.setter
    def bots(self, wanted: Mapping[str, str]) -> None:
        if wanted != self.bots:
            with self._change():
                self._ledger.head.bots = dict(wanted)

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
        with self._change(as_seen=self.session.paused is not None):
            try:
                return super().answer(answer)
            except InputError:
                if self.session.paused is None:  # a scripted die or draw turned out to be wrong
                    self.session.give_up()
                raise

    def abandon(self) -> None:
        if self.session.paused and not self.session.is_starting:
            with self._change(as_seen=True):
                amends = (paused := self.session.paused) is not None and paused[0].amends
                self.session.give_up()
                if amends and self.can_redo:
                    self._moved(self._ledger.redo())

    def last_answers(self) -> list[Answer]:
        with self._told(), self.store.transaction():
            return super().last_answers()

    def amend(
        self,
        answers: Mapping[int, object] | None = None,
        arguments: Mapping[str, object] | None = None,
        *,
        without: Iterable[str] = (),
    ) -> Step:
        with self._change(as_seen=True):
            return super().amend(answers, arguments, without=without)

    def go_on(self, dice: Iterable[str], draws: Iterable[str], *, auto: bool) -> Step:
        """Add to the waiting move's script. If that turns out to be wrong, the move still waits."""
        with self._change(as_seen=True):
            try:
                return self.session.go_on(dice, draws, auto=auto)
            except InputError:
                self.session.keep_generator()
                self._go_back_to(self._ledger)
                raise

    def events_so_far(self) -> list[Event]:
        with self._lock:
            return self._logged_events() + (step.events if (step := self.step) else [])

    def _logged_events(self) -> list[Event]:
        return [event for entry in self.iter_log() for event in entry.events]

    def clone(self) -> Game:
        with self._lock:
            twin = self.session.clone()
            if self.session.players or self.session.engine.program.has_secrets:
                twin.inherited = self._logged_events()
            return Game(twin)

    # Mending

    @property
    def can_undo(self) -> bool:
        return self.session.paused is None and self._ledger.head.undoable > 0

    @property
    def can_redo(self) -> bool:
        return self.session.paused is None and bool(self._ledger.head.redo)

    def undo(self) -> Entry:
        """Take back the latest move or correction. The dice are not rewound."""
        with self._change(as_seen=True):
            self.session.require_no_question()
            if not self.can_undo:
                problem = tr("there is nothing to undo")
                raise wrong_input("no-history", problem, tr("run a move first"))
            return self._moved(self._ledger.undo())

    def redo(self) -> Entry:
        """Bring back what was undone last, just as it fell out."""
        with self._change(as_seen=True):
            self.session.require_no_question()
            if not self.can_redo:
                repair = tr("what is undone can be redone only until the next move or correction")
                raise wrong_input("no-history", tr("there is nothing to redo"), repair)
            return self._moved(self._ledger.redo())

    def _moved(self, record: Record) -> Entry:
        self._fit(self._ledger, self.session.rules, self._voice)
        concealed = OldSecrets(self.session.engine, self._ledger).concealed
        return entry_of(concealed(record), self._voice)

    def correct(self, path: str, value: object) -> Step:
        """Set a value by hand, as `state` would. It is in the log, and can be undone."""
        with self._change(as_seen=True):
            self.session.require_no_question()
            engine, before = self.session.engine, self.session.cells
            after = corrections.corrected(engine, before, path, value, self._voice)
            events = list(corrections.differences(engine, before, after))
            if after != before:
                record = {
                    "kind": "correction",
                    "label": encode(tr("Correction")),
                    "arguments": {path: corrections.as_stored(after, path, value)},
                    "status": "done",
                    "events": records.event_records(events, ()),
                }
                if engine.program.has_secrets:
                    audience = corrections.audience(events)
                    record["secrets"] = records.secrets_record(
                        None, {} if audience is None else {path: audience}
                    )
                self._ledger.advance(record, after)
                self.session.cells = after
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
        concealed = OldSecrets(self.session.engine, ledger).concealed
        listed = map(concealed, _listed(ledger, first, last, undone))
        return self._read(ledger, (entry_of(record, voice) for record in listed))

    def export_log(
        self,
        first: int | None = None,
        last: int | None = None,
        *,
        view: View | None = None,
        reveal: bool = False,
    ) -> str:
        """The entries that `log` gives, as Markdown. It has what everybody sees, or what a `view`
        does; with `reveal`, every secret too."""
        return "".join(self.iter_export_log(first, last, view=view, reveal=reveal))

    def iter_export_log(
        self,
        first: int | None = None,
        last: int | None = None,
        *,
        view: View | None = None,
        reveal: bool = False,
    ) -> Iterator[str]:
        """What `export_log` gives, in pieces."""
        pack = self.session.rules.loaded.played
        title = self._voice.say(about_pack(pack, pack.manifest.title))
        entries = self.iter_log(first, last)
        seen = entries if reveal else map((view or self.view()).entry, entries)
        return markdown(title, seen, self._voice)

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
        rules = self.session.rules
        pieces = scenarios(ledger, rules.loaded, rules.engine, self._voice, first or 1, last, name)
        return self._read(ledger, pieces)

    def _read(self, ledger: Ledger, items: Iterator[_T]) -> Iterator[_T]:
        """Each item has a transaction of its own, so a slow reader keeps nobody from playing."""
        while True:
            with self._told(), self.store.transaction():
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
            rules = self.session.rules
            self.session.voice, notices = choose_voice(rules.loaded, lang, rules.locale, rules.host)
            kept = [found for found in self.notices if found.code != "no-translation"]
            self.notices = in_voice([*kept, *notices], self._voice)

    def in_voice(self, voice: Voice) -> Self:
        """The game as it is now, in another language. It is only to be looked at."""
        twin = copy(self)
        twin.session = copy(self.session)
        twin.session.voice = voice
        return twin

    def rename_pack(self, id: str) -> None:
        """Count this as a game of the pack with that id."""
        if self._ledger.head.pack != id:
            with self._change():
                self._ledger.head.pack = id

    def save_as(self, path: str) -> None:
        """Copy it whole, with its history and any waiting move. Nothing is ever overwritten."""
        with self._lock:
            self.store.copy_to(path)

    def refresh(self) -> bool:
        """Take in what other processes have done. True if there was anything."""
        with self._told(), self.store.transaction():
            return self._catch_up()

    def would_cancel(self, rules: Ruleset) -> bool:
        """Whether `switch(rules)` would cancel the waiting move. Nothing changes."""
        with self._told(), self.store.transaction():
            return reopening.would_cancel(Ledger.read(self.store), rules)

    def switch(self, rules: Ruleset) -> None:
        """Go on under other rules, in their language: the pack reloaded, or other modules."""
        with self._lock:
            were, self.notices = (self.session, self.notices), []
            try:
                with self._told(rules.voice), self.store.transaction():
                    self._fit(Ledger.read(self.store), rules, rules.voice)
                self._write_fitting()
            except BaseException:
                self.session, self.notices = were
                raise

    # Keeping memory and file in step

    @property
    def _ledger(self) -> Ledger:
        return self.session.ledger

    @property
    def _voice(self) -> Voice:
        return self.session.voice

    @contextmanager
    def _told(self, voice: Voice | None = None) -> Iterator[None]:
        """Keep other threads out, and tell any error in the game's language, or in `voice`."""
        with self._lock:
            voice = voice or self._voice
            try:
                yield
            except RulewrightError as fault:
                raise type(fault)(*in_voice(fault.diagnostics, voice)) from None

    @contextmanager
    def _change(self, *, as_seen: bool = False) -> Iterator[None]:
        """`as_seen`: the change means something only for the game that the caller last saw."""
        with self._told():
            wrong, before = None, self._ledger
            try:
                with self.store.transaction(write=True):
                    if self._catch_up() and as_seen and not self._ledger.stands_as(before):
                        before = self._ledger
                        raise _changed_meanwhile()
                    before, self.session.ledger = self._ledger, self._ledger.copy()
                    try:
                        yield
                    except InputError as fault:  # dice may have been rolled on the way to it
                        wrong = fault
                    self.session.keep_generator()
                    self._ledger.write()
            except BaseException:
                self._go_back_to(before)
                raise
            if wrong:
                raise wrong

    def _catch_up(self) -> bool:
        if Ledger.read_head(self.store).revision == self._ledger.head.revision:
            return False
        self._fit(Ledger.read(self.store), self.session.rules, self._voice)
        return True

    def _fit(self, ledger: Ledger, rules: Ruleset, voice: Voice) -> None:
        self.session, notices = reopening.reopen(ledger, rules, voice)
        self.session.brisk = self._brisk
        fresh = [found for found in notices if found not in self.notices]
        self.notices = [*self.notices, *in_voice(fresh, voice)]

    def _go_back_to(self, ledger: Ledger) -> None:
        """Make the game in memory what a ledger says, which fits the rules already."""
        session = SavedSession(self.session.rules, ledger, self._voice)
        session.resume()
        session.brisk = self._brisk
        self.session = session
