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
from dataclasses import dataclass, field

from rulewright.api.loading import Loaded, load_files
from rulewright.api.saved import SavedGame
from rulewright.diagnostics import Diagnostic, InputError, PackError, RulewrightError
from rulewright.packs.files import Files
from rulewright.scenarios.checking import check_files
from rulewright.web.edition import Edition, rules_with, still_there
from rulewright.web.watching import stamps

_LOOK = 0.05  # seconds between two looks at the files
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
        self._watched = list(work.named)
        self._stamps = stamps(self._watched)
        self._closed = threading.Event()
        self._unchecked = threading.Event()
        try:
            self._take(load_files(work.named, work.at_hand), strictly=True)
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

    def _watch(self) -> None:
        is_saved = False
        while not self._closed.wait(_LOOK):
            with _carrying_on():
                if (now := stamps(self._watched)) != self._stamps:
                    # Look once more: an editor may empty or remove a file before writing it anew.
                    self._stamps, is_saved = now, True
                elif is_saved:
                    is_saved = False
                    self.reload()
                    self._unchecked.set()
                else:
                    self._follow_other_players()

    def _keep_checking(self) -> None:
        while self._unchecked.wait() and not self._closed.wait(_PAGES_FIRST):
            self._unchecked.clear()
            with _carrying_on():
                self.check_the_rest()
            gc.collect()  # the edition before, at a moment when nobody is waiting

    def reload(self) -> None:
        try:
            self._take(load_files(self.work.named, self.work.at_hand))
        except RulewrightError as fault:
            self._fall_behind(fault)

    def _fall_behind(self, fault: RulewrightError) -> None:
        with self.lock:
            self._of_rules, self.is_behind = fault.diagnostics, True
            self._of_the_rest = []
            self.revision += 1

    def _take(self, loaded: Loaded, *, strictly: bool = False) -> None:
        bases = [pack.files for pack in loaded.packs if pack.files not in self.work.named]
        self._watched = [*self.work.named, *bases]
        self._stamps = stamps(bases) | self._stamps
        with self.lock:
            switches = still_there(loaded, self._switches)
            try:
                rules = rules_with(loaded, switches | self.work.switches if strictly else switches)
            except InputError:  # the modules that are on no longer go together
                if strictly:
                    raise
                rules, self._switches = rules_with(loaded, {}), {}
            self._play_under(Edition(rules, self.work.named))
            self._of_rules, self.is_behind = loaded.warnings, False

    def check_the_rest(self) -> None:
        """Scenarios and translations. Their faults do not keep a pack from being played."""
        work, seen = self.work, self._stamps
        found = check_files(work.named, at_hand=work.at_hand)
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
            waited = game.step is not None
            game.switch(edition.rules)
            self.turn += waited and game.step is None
        else:
            self._open(edition)
        self.edition = edition
        self.revision += 1

    def _open(self, edition: Edition) -> None:
        old = self.game
        self.game = edition.rules.open_game(self.work.save, self.work.seed, self.work.state)
        if old:
            self.game.real_dice = old.real_dice
            old.close()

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
        rules = rules_with(loaded, still_there(loaded, self._switches) | wanted)
        self._play_under(Edition(rules, self.work.named))
        self._switches |= wanted

    def played(self) -> None:
        self.turn += 1
        self.revision += 1

    def _follow_other_players(self) -> None:
        """`run --save` or a bot may be playing in the same file."""
        with self.lock, suppress(RulewrightError):  # which the next move will tell of
            if self.work.save and self.game and not self._closed.is_set() and self.game.refresh():
                self.played()
