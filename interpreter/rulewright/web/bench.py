"""What the page shows: the pack's mistakes, its last good edition, and one game.

One thread loads the pack after each save, and another then does the rest of `check`. Pages are
made and moves are played under `lock`.
`revision` grows with every change, which is how an open page learns of it.
"""

from __future__ import annotations

import gc
import secrets
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from itertools import count

from rulewright.api.loading import load_files
from rulewright.api.saved import SavedGame
from rulewright.diagnostics import Diagnostic, InputError, PackError, Report, RulewrightError
from rulewright.packs.files import Files
from rulewright.packs.finder import gather
from rulewright.scenarios.checking import check_files
from rulewright.web.edition import Edition, rules_with
from rulewright.web.watching import Stamps, identity, stamps

_LOOK = 0.05  # seconds between two looks at the files
_SEARCH = 20  # looks between two searches for a base that is missing or cannot be opened
_PAGES_FIRST = 0.5  # seconds for which the rest of `check` holds back after a reload


@dataclass
class Work:
    """What the command line asks for. `kept` are the modules of the saved game."""

    named: Sequence[Files]
    at_hand: Sequence[Files] = ()
    switches: dict[str, bool] = field(default_factory=dict)
    kept: dict[str, bool] = field(default_factory=dict)
    save: str | None = None
    seed: int | None = None
    state: str | None = None

    def files(self) -> tuple[list[Files], list[Files]]:
        """`named` and `at_hand`, as copies that no other thread reads: a zip keeps its index."""
        return list(map(copy, self.named)), list(map(copy, self.at_hand))


@contextmanager
def _carrying_on() -> Iterator[None]:
    """A bug of ours is shown, and the next save is still followed."""
    try:
        yield
    except Exception:
        traceback.print_exc()


class Bench:
    """Raises InputError or SaveError if the flags are wrong. A pack with faults is no error."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.lock = threading.RLock()
        self.revision = 0
        self._run = secrets.token_hex(4)
        self.turn = secrets.randbelow(10**9)  # grows as the game does, to tell a stale click by
        self.edition: Edition | None = None
        self.game: SavedGame | None = None
        self.is_behind = False  # the files do not load, and `edition` is an earlier one
        self._of_rules: list[Diagnostic] = []
        self._of_the_rest: list[Diagnostic] = []
        self._switches = work.kept | work.switches
        self._file: int | None = None  # the identity of the saved game that is open
        self._is_due = False  # a reload, as soon as the files are at rest
        self._watched = list(work.named)
        self._is_whole = self._find_packs()
        self._stamps = self._look()
        self._closed = threading.Event()
        self._unchecked = threading.Event()
        try:
            self._load(strictly=True)
        except PackError as fault:
            self._fall_behind(fault)

    @property
    def stamp(self) -> str:
        """Differs after any change, and after a restart of the server."""
        return f"{self._run}-{self.revision}"

    @property
    def mistakes(self) -> list[Diagnostic]:
        found = [*self._of_rules, *self._of_the_rest]
        return sorted(found, key=lambda mistake: mistake.severity != "error")

    def start(self) -> None:
        self._unchecked.set()
        for job in (self._watch, self._keep_checking):
            threading.Thread(target=job, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._unchecked.set()
        with self.lock:
            if self.game:
                self.game.close()

    # Following the files

    def _look(self) -> Stamps:
        return stamps(self._watched, self.work.state)

    def _find_packs(self) -> bool:
        """Watch the bases too, whether or not their rules load. False if some cannot be found."""
        named, at_hand = self.work.files()
        if gathered := gather(named, Report(), at_hand):
            self._watched = [*named, *(p.files for p in gathered[0] if p.files not in named)]
        return gathered is not None

    def _watch(self) -> None:
        for looks in count(1):
            if self._closed.wait(_LOOK):
                return
            with _carrying_on():
                if (now := self._look()) != self._stamps:
                    # Look once more: an editor may empty or remove a file before writing it anew.
                    self._stamps, self._is_due = now, True
                elif self._is_due:
                    self.reload()
                elif not self._is_whole and looks % _SEARCH == 0 and self._find_packs():
                    self._is_due = True
                else:
                    self._follow_other_players()

    def _keep_checking(self) -> None:
        while self._unchecked.wait() and not self._closed.wait(_PAGES_FIRST):
            self._unchecked.clear()
            with _carrying_on():
                self.check_the_rest()
            gc.collect()  # the edition before, at a moment when nobody is waiting

    def reload(self) -> None:
        self._is_due = False
        try:
            self._load()
        except RulewrightError as fault:
            self._fall_behind(fault)
        self._is_whole = self._find_packs()
        self._unchecked.set()

    def _fall_behind(self, fault: RulewrightError) -> None:
        with self.lock:
            self._of_rules, self.is_behind = fault.diagnostics, True
            self._of_the_rest = []
            self.revision += 1

    def _load(self, *, strictly: bool = False) -> None:
        named, at_hand = self.work.files()
        loaded = load_files(named, at_hand)
        with self.lock:
            switches = loaded.still_there(self._switches)
            try:
                rules = rules_with(loaded, switches | self.work.switches if strictly else switches)
            except InputError:  # the modules that are on no longer go together
                if strictly:
                    raise
                rules, self._switches = rules_with(loaded, {}), {}
            self._play_under(Edition(rules, named, self.work.state))
            self._of_rules, self.is_behind = loaded.warnings, False

    def check_the_rest(self) -> None:
        """Scenarios and translations. Their faults do not keep a pack from being played."""
        (named, at_hand), seen = self.work.files(), self._stamps
        found = check_files(named, at_hand=at_hand)
        with self.lock:
            known = set(map(str, self._of_rules))
            rest = [mistake for mistake in found if str(mistake) not in known]
            if self._stamps == seen and (rest or self._of_the_rest):
                self._of_the_rest = rest
                self.revision += 1

    # The game

    def _play_under(self, edition: Edition) -> None:
        """A game in which nothing has happened yet starts again, from the new sample table."""
        game = self.game
        if game and (self.work.save or game.step or game.log(-1, undone=True)):
            waited, id = game.step is not None, edition.loaded.played.id
            if not self.work.save and game._ledger.head.pack != id:  # the author has renamed it
                with game._change():
                    game._ledger.head.pack = id
            game.switch(edition.rules)
            self.turn += waited and game.step is None
        else:
            self._open(edition)
        self.edition = edition
        self.revision += 1

    def _open(self, edition: Edition) -> None:
        old = self.game
        self.game = edition.rules.open_game(self.work.save, self.work.seed)
        self._file = identity(self.work.save)
        if old:
            old.close()
            if not self.work.save:
                self.game.real_dice = old.real_dice

    def reopen(self) -> bool:
        """If the saved game's file is no longer the one that was opened. Raises SaveError."""
        if self.edition is None or identity(self.work.save) == self._file:
            return False
        self._open(self.edition)
        self.played()
        return True

    def restart(self) -> None:
        """Only a game that is not in a file."""
        if self.edition and not self.work.save:
            self._open(self.edition)

    def switch(self, module: str, on: bool) -> None:
        """With the modules that it needs, or without those that need it. Raises InputError."""
        assert self.edition
        program, modules = self.edition.program, self.edition.selection.modules
        others = (name for name in modules if module in program.needed_by(name))
        wanted = dict.fromkeys([module, *(program.needed_by(module) if on else others)], on)
        loaded = self.edition.loaded
        rules = rules_with(loaded, loaded.still_there(self._switches) | wanted)
        self._play_under(Edition(rules, self.edition.named, self.work.state))
        self._switches |= wanted

    def played(self, *, moves_on: bool = True) -> None:
        self.turn += moves_on
        self.revision += 1

    def _follow_other_players(self) -> None:
        """`run --save` or a bot may be playing in the same file."""
        with self.lock, suppress(RulewrightError):  # which the next move will tell of
            if self.work.save and self.game and not self._closed.is_set() and self.game.refresh():
                self.played()
