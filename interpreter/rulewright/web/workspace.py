"""What the page shows: the pack's mistakes, its last good edition, and one game.

Under `serve`, one thread loads the pack after each save, another then does the rest of `check`, and
a third plays for the bots. A browser does these chores between requests.

Pages are made and moves are played under `lock`.
`revision` grows with every change, which is how an open page learns of it.
"""

from __future__ import annotations

import gc
import hashlib
import os
import secrets
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace

from rulewright import Diagnostic, InputError, PackError, RulewrightError, SavedGame, SaveError
from rulewright.diagnostics import Report, wrong_input
from rulewright.game import autosave
from rulewright.game.reopening import cancellation
from rulewright.game.steps import Step
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.loading.state_files import blank_state_warnings
from rulewright.packs import installed
from rulewright.packs.files import Files, LoneFile
from rulewright.packs.finder import gather
from rulewright.saves.library import KeptGame, Library
from rulewright.saves.packs_in_use import in_use
from rulewright.testing.scenarios.checking import check_files
from rulewright.web.bot_players import BotPlayers
from rulewright.web.drafts import Draft
from rulewright.web.http import Unconfirmed
from rulewright.web.lineup import Lineup
from rulewright.web.screen import EVERYTHING, Screen
from rulewright.web.snapshot import Edition, rules_with
from rulewright.web.translation_file import TranslationFile, with_the_views_hint
from rulewright.web.trial import Trial
from rulewright.web.watching import Stamps, identity, stamps

_LOOK = 0.05  # seconds between two looks at the files
_SEARCH = 20  # looks between two searches for a base that is missing or cannot be opened
_PAGES_FIRST = 0.5  # seconds for which the rest of `check` holds back after a reload
_PACE = 0.4  # seconds before each decision of a bot, so that people can follow it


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
    lineup: Lineup = field(default_factory=Lineup)
    language: str | None = None

    def files(self) -> tuple[list[Files], list[Files]]:
        """`named` and `at_hand`, as copies that no other thread reads: a zip keeps its index."""
        return list(map(copy, self.named)), list(map(copy, self.at_hand))

    def digest(self) -> str:
        """The same whenever the command is the same."""
        paths = [str(it.path) if isinstance(it, LoneFile) else it.place for it in self.named]
        places = [path and os.path.realpath(path) for path in (*paths, self.save, self.state)]
        return hashlib.sha256(ascii((places, self.switches, self.seed)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Added:
    """Play that has become a scenario in `file`. Unless it `is_new`, it was there already."""

    file: str
    is_new: bool
    doubts: list[Diagnostic]


@contextmanager
def _carrying_on() -> Iterator[None]:
    """A bug of ours is shown, and the next save is still followed."""
    try:
        yield
    except Exception:
        traceback.print_exc()


class Bench:
    """Raises InputError or SaveError if the flags are wrong. A pack with faults is no error.

    Without `--save`, a game is in memory until its first move, and then in the `library`.
    """

    bots: BotPlayers  # these two come with the first `game`
    screen: Screen

    def __init__(self, work: Work) -> None:
        self._lineup = work.lineup  # of the next new game
        self._asked = work
        self.work = work  # with any homebrew that a kept game brings
        self.setup = work.digest()
        self.library = None if work.save else Library(work.named[0])
        self.file = work.save  # that the game is in
        self.unkept: list[Diagnostic] = []  # why a game that has begun has no file
        self.mended: tuple[str, int] | None = None  # the latest click's undo or redo, and its entry
        self.added: Added | None = None  # by the latest click
        self.is_brisk = True
        self.lock = threading.RLock()
        self.revision = 0
        self._run = secrets.token_hex(4)
        self.turn = secrets.randbelow(10**9)  # grows as the game does, to tell a stale click by
        self.edition: Edition | None = None
        self.game: SavedGame | None = None
        self.draft: Draft | None = None  # the latest that has been checked whole
        self.asked: Draft | None = None  # the latest that the editor has asked about
        self.trial: Trial | None = None
        self.is_behind = False  # the files do not load, and `edition` is an earlier one
        self.loaded_from: Stamps = {}  # the files of `edition`
        self.translations: dict[tuple[str, ...], TranslationFile] = {}
        self._of_rules: list[Diagnostic] = []
        self._of_the_rest: list[Diagnostic] = []
        self._switches = work.kept | work.switches
        self._identity: int | None = None  # of `file`, when it was opened
        self._is_due = False  # a reload, as soon as the files are at rest
        self.packs = list(work.named)  # and then their bases, whether or not the rules load
        self._is_whole = self._find_packs()
        self._stamps = self._look()
        self._closed = threading.Event()
        self._unchecked = threading.Event()
        self._unchecked.set()
        self._loading = threading.Lock()
        self._looks = self._writes = self._writes_loaded = 0
        try:
            self._load(strictly=True)
        except PackError as fault:
            self._fall_behind(fault)

    @property
    def stamp(self) -> str:
        """Differs after any change, and after a restart of the server."""
        return f"{self._run}-{self.revision}"

    @property
    def kept_name(self) -> str:
        """Of the game's file, if that is in the library."""
        return os.path.basename(self.file) if self.file and self.library else ""

    @property
    def mistakes(self) -> list[Diagnostic]:
        found = [*self._of_rules, *map(with_the_views_hint, self._of_the_rest)]
        return sorted(found, key=lambda mistake: mistake.severity != "error")

    def start(self) -> None:
        for job in (self._watch, self._keep_checking, self._keep_playing, self._keep_testing):
            threading.Thread(target=job, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._unchecked.set()
        with self.lock:
            if self.game:
                self.game.close()

    # Following the files

    def _look(self) -> Stamps:
        return stamps(self.packs, self.work.state, str(installed.folder()))

    def _find_packs(self) -> bool:
        """Watch the bases too, whether or not their rules load. False if some cannot be found."""
        named, at_hand = self.work.files()
        if gathered := gather(named, Report(), at_hand):
            self.packs = [*named, *(p.files for p in gathered[0] if p.files not in named)]
        return gathered is not None

    def _watch(self) -> None:
        while not self._closed.wait(_LOOK):
            with _carrying_on():
                self.glance()

    def glance(self) -> None:
        """One look at the files. They are loaded again once they have come to rest."""
        with self._loading:
            self._looks += 1
            if (now := self._look()) != self._stamps:
                # Look once more: an editor may empty or remove a file before writing it anew.
                self._stamps, self._is_due = now, True
            elif self._is_due:
                self.reload()
            elif not self._is_whole and self._looks % _SEARCH == 0 and self._find_packs():
                self._is_due = True
            else:
                self._follow_other_players()

    def wrote(self) -> None:
        """The page itself has changed a file, so the next page must not show the rules before."""
        self._writes += 1

    @property
    def is_written(self) -> bool:
        return self._writes > 0

    def settle(self) -> None:
        """Load what the page has written. Not to be called under `lock`."""
        if self._writes != self._writes_loaded:
            with self._loading:
                if self._writes != self._writes_loaded:
                    self.reload()

    def _keep_checking(self) -> None:
        while self._unchecked.wait() and not self._closed.wait(_PAGES_FIRST):
            with _carrying_on():
                self.check_the_rest()
            gc.collect()  # the edition before, at a moment when nobody is waiting

    @property
    def is_unchecked(self) -> bool:
        return self._unchecked.is_set()

    def reload(self) -> None:
        writes = self._writes
        self._stamps, self._is_due = self._look(), False
        try:
            self._load()
        except RulewrightError as fault:
            self._fall_behind(fault)
        self._is_whole, self._writes_loaded = self._find_packs(), writes
        self._unchecked.set()

    def _fall_behind(self, fault: RulewrightError) -> None:
        with self.lock:
            self._of_rules, self.is_behind = fault.diagnostics, True
            self._of_the_rest = []
            self.revision += 1

    def _load(self, *, strictly: bool = False) -> None:
        work, seen = self.work, self._stamps
        named, at_hand = work.files()
        loaded = load_files(named, at_hand)
        with self.lock:
            if work is not self.work:  # a game with other homebrew has been opened meanwhile
                self._is_due = True
                return
            switches = loaded.still_there(self._switches)
            try:
                rules = rules_with(loaded, switches | self.work.switches if strictly else switches)
            except InputError:  # the modules that are on no longer go together
                if strictly:
                    raise
                rules, self._switches = rules_with(loaded, {}), {}
            if strictly and (refusal := cancellation(work.save, rules)):
                raise InputError(refusal)
            self._play_under(Edition(rules, named, self.work.state, self.work.language))
            self._of_rules = [*loaded.warnings, *blank_state_warnings(self.work.state)]
            self.is_behind, self.loaded_from = False, seen

    def check_the_rest(self) -> None:
        """Scenarios and translations. Their faults do not keep a pack from being played."""
        self._unchecked.clear()
        (named, at_hand), seen = self.work.files(), self._stamps
        found = check_files(named, at_hand=at_hand)
        with self.lock:
            known = set(map(str, self._of_rules))
            rest = [mistake for mistake in found if str(mistake) not in known]
            if self._stamps == seen and (rest or self._of_the_rest):
                self._of_the_rest = rest
                self.revision += 1

    def _keep_testing(self) -> None:
        while not self._closed.wait(0.001 if self.trial and self.trial.is_running else _LOOK):
            with _carrying_on():
                self.advance_trial()

    def advance_trial(self) -> bool:
        """Whether there is more of it to do."""
        if (trial := self.trial) and trial.is_running:
            trial.advance()
        return bool(trial and trial.is_running)

    # The game

    def _play_under(self, edition: Edition) -> None:
        """A game in which nothing has happened yet starts again, from the new sample table."""
        game = self.game
        if game and (self.file or autosave.is_begun(game)):
            if not self.work.save:  # the author may have given the pack another id
                game.rename_pack(edition.loaded.played.id)
            game.switch(edition.game_rules)
            self.turn += game.session.is_replayed
            self._renew_bots()
            self.screen.follow(game)
        else:
            is_hosted = game is not None and self.screen.eyes == EVERYTHING
            self._open(edition, self.work.save)
            if is_hosted:
                self.screen.eyes = EVERYTHING
        self.edition = edition
        self.revision += 1

    def _open(self, edition: Edition, file: str | None, asked: Lineup | None = None) -> None:
        """A game that is there already keeps its own players, but for the flags' bots at first."""
        rules, work, is_first = edition.game_rules, self.work, self.game is None
        lineup, bots = asked or self._lineup, dict[str, str]()
        if not (file and os.path.exists(file)):
            try:
                bots = lineup.bots_in(rules, work.state)
            except InputError:
                if asked or is_first:
                    raise
                lineup = Lineup()  # an edit has taken a seat or a strategy away
        real_dice = bool(self.game and not file and self.game.real_dice)
        game = rules.open_game(
            file, work.seed, work.state, players=lineup.count, real_dice=real_dice
        )
        try:
            if is_first and not game.is_new:
                game.bots = lineup.over(rules, game)
            elif game.is_new:
                game.bots = bots
        except RulewrightError:
            game.close()
            raise
        self._hold(game, file)
        self._lineup, self.bots, self.screen = lineup, BotPlayers(game), Screen(game)

    def _renew_bots(self) -> None:
        """For other rules, or another copy of the same game."""
        assert self.game
        old, self.bots = self.bots, BotPlayers(self.game)
        self.bots.is_resting |= old.is_resting and not old.faults

    def reseat(self, lineup: Lineup) -> None:
        """Go on with other bots. Raises InputError."""
        assert self.game and self.edition
        game = self.game
        game.bots = lineup.seated(self.edition.game_rules, game.session.cells)
        self._lineup, self.bots = lineup, BotPlayers(game)
        self.screen.reseat(game)

    def _hold(self, game: SavedGame, file: str | None) -> None:
        if self.game:
            self.game.close()
        game.brisk = self.is_brisk
        self.game, self.file, self._identity, self.unkept = game, file, identity(file), []

    def keep(self) -> None:
        """Give a game that has begun its file. If that fails it goes on, and `unkept` tells."""
        game, edition = self.game, self.edition
        if self.library and game and edition and not self.file and autosave.is_begun(game):
            try:
                self._hold(*autosave.keep_in(self.library, game, edition.game_rules))
                self._renew_bots()
            except SaveError as fault:
                repair = tr("it lasts until the server stops. Next time, start with `--save FILE`")
                self.unkept = [autosave.not_kept(fault, repair)]

    def reopen(self) -> bool:
        """If the saved game's file is no longer the one that was opened. Raises SaveError."""
        if self.edition is None or (now := identity(self.file)) == self._identity:
            return False
        self._open(self.edition, self.file if now else self.work.save)
        self.played()
        return True

    def restart(self, lineup: Lineup | None = None, *, sure: bool) -> None:
        """A new game, with the command line's packs and the modules that are on."""
        if self.library:
            self.leave_game(sure)
            self._take_up(self._asked, self._switches, None, sure, lineup)

    def kept(self, name: str) -> KeptGame:
        """Raises InputError."""
        if (kept := self.library.find(name) if self.library else None) is None:
            problem = tr("there is no saved game {file}", file=name[:80])
            raise wrong_input("usage", problem, tr("reload the page"))
        return kept

    def resume(self, name: str, *, sure: bool) -> None:
        """Go on with a kept game, with its own homebrew and modules."""
        kept = self.kept(name)
        self.leave_game(sure)
        work = self._asked
        stored = in_use(kept.path, work.files()[0])
        if stored.overlays:
            work = replace(work, named=[*work.named, *stored.overlays], at_hand=stored.bases)
        self._take_up(work, stored.modules, kept, sure)

    def leave_game(self, sure: bool) -> None:
        self.keep()
        if self.unkept and not sure:
            raise Unconfirmed(tr("The game on the table is not saved, and would be lost"))

    def _take_up(
        self,
        work: Work,
        switches: Mapping[str, bool],
        kept: KeptGame | None,
        sure: bool,
        lineup: Lineup | None = None,
    ) -> None:
        """All or nothing."""
        assert self.edition
        named, loaded = self.edition.named, self.edition.loaded
        if work.named != self.work.named:
            named, at_hand = work.files()
            loaded = load_files(named, at_hand)
        rules = rules_with(loaded, loaded.still_there(switches))
        file = str(kept.path) if kept else None
        if not sure and (refusal := cancellation(file, rules)):
            raise Unconfirmed(refusal.problem)
        if not sure and kept and not kept.has(loaded.packs, {}):
            problem = tr("That game was played with other packs, and would go on with these")
            raise Unconfirmed(problem)
        edition = Edition(rules, named, work.state, work.language)
        self._open(edition, file, lineup)
        if work.named != self.work.named:
            self._is_due = True  # to check and to watch these packs
        self.work, self.edition, self._switches = work, edition, dict(switches)

    def switch(self, module: str, on: bool, *, sure: bool = False) -> None:
        """With the modules that it needs, or without those that need it. Raises InputError."""
        assert self.edition and self.game
        program, modules = self.edition.program, self.edition.selection.modules
        others = (name for name in modules if module in program.needed_by(name))
        wanted = dict.fromkeys([module, *(program.needed_by(module) if on else others)], on)
        loaded = self.edition.loaded
        rules = rules_with(loaded, loaded.still_there(self._switches) | wanted)
        if not sure and self.game.would_cancel(rules):
            raise Unconfirmed(tr("This would cancel the move that is waiting for an answer"))
        self._play_under(Edition(rules, self.edition.named, self.work.state, self.work.language))
        self._switches |= wanted

    def played(self, step: Step | None = None, *, moves_on: bool = True) -> None:
        assert self.game
        self.screen.follow(self.game)
        if step:
            self.screen.note(self.game, step)
        self.turn += moves_on
        self.revision += 1
        if moves_on:
            self.mended = self.added = None

    def _keep_playing(self) -> None:
        while not self._closed.wait(_PACE):
            with _carrying_on():
                self.let_a_bot_play()

    def let_a_bot_play(self) -> bool:
        """One decision, if one is due. It is dropped if the game has changed meanwhile."""
        with self.lock:
            if self._closed.is_set() or not self.game or not self.bots.are_ready:
                return False
            bots, turn, twin = self.bots, self.turn, self.game.session.clone()
        try:
            action = bots.think(twin)
            with self.lock:
                is_same = not self._closed.is_set() and (bots, turn) == (self.bots, self.turn)
                if is_same and action and not bots.is_resting and not self.reopen():
                    if self.game.refresh():
                        self.played()
                    else:
                        step = bots.do(action)
                        self.keep()
                        self.played(step)
        except Exception as fault:  # or it would be tried again, without end
            with self.lock:
                bots.rest(fault.diagnostics if isinstance(fault, RulewrightError) else ())
                self.revision += 1
            if not isinstance(fault, RulewrightError):
                raise
        return True

    def _follow_other_players(self) -> None:
        """`run --save`, `play` or a bot may be playing in the same file."""
        with self.lock, suppress(RulewrightError):  # which the next move will tell of
            if self.file and self.game and not self._closed.is_set() and self.game.refresh():
                self.played()
