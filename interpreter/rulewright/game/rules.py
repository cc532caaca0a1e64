"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rulewright import limits
from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.game.game import Game
from rulewright.game.host import COMPUTER, Host
from rulewright.game.legal_moves import tables_of
from rulewright.game.ruleset import Ruleset
from rulewright.game.session import Session
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.loading.state_files import StateSource
from rulewright.packs.finder import PackName
from rulewright.translation import display, installed

if TYPE_CHECKING:
    from rulewright.balance.results import Balance
    from rulewright.game.saved import SavedGame
    from rulewright.odds.results import Odds, Simulation


def load(
    pack: PackName,
    *,
    overlays: Iterable[PackName] = (),
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    lang: str | Sequence[str] | None = None,
    host: Host = COMPUTER,
) -> Rules:
    """Load a pack by its path or its id, with any homebrew or translation packs over it.

    Raises PackError if the files have faults, and InputError for a wrong name.
    """
    loaded = load_files([host.locate(name) for name in (pack, *overlays)])
    return Rules(loaded, modules, no_modules, lang, host=host)


class Rules(Ruleset):
    """Made by `load`. `diagnostics` holds the warnings.

    `notices` are those of them that a player should see too: something that was asked for, a pack
    or a language, is not there.
    """

    @property
    def moves(self) -> dict[str, str]:
        """The label of each move that can be run, by its id."""
        say, label = self.voice.say, self.selection.label
        return {id: say(label(move)) for id, move in self.selection.moves.items()}

    @property
    def tables(self) -> dict[str, str]:
        """The label of each table, by its id. A table is run like a move."""
        say, label = self.voice.say, self.selection.label
        return {table.name: say(label(table)) for table in tables_of(self.selection)}

    @property
    def languages(self) -> list[str]:
        """The pack's own language, then those that it has been translated into."""
        own = display.languages_of(self.loaded.packs, self.loaded.played)
        more = installed.languages(self.host.installed(), self.loaded.packs)
        return list(dict.fromkeys([*own, *more]))

    @property
    def modules(self) -> list[str]:
        """The modules that are on."""
        return sorted(self.engine.selection.modules)

    def new_game(
        self,
        seed: int | None = None,
        state: StateSource | None = None,
        *,
        players: int | None = None,
        real_dice: bool = False,
    ) -> Game:
        """A game at the sample table, with `state` (a YAML file or a mapping) laid over it.

        With `real_dice`, the rolls and draws of its start are questions too. Raises PackError if
        the start fails.
        """
        notices: list[Diagnostic] = []
        session = Session(
            self.engine, self.cells(state, players, notices), self.voice, _or_any(seed)
        )
        session.homebrew = [it.pack for it in self.start.homebrew]
        session.real_dice = real_dice
        session.begin()
        return Game(session, display.in_voice(notices, self.voice))

    def open_game(
        self,
        path: str | os.PathLike[str] | None,
        seed: int | None = None,
        state: StateSource | None = None,
        *,
        players: int | None = None,
        real_dice: bool = False,
    ) -> SavedGame:
        """The game saved in a file, or with no `path` one that has a history but stays in memory.

        If there is no such file yet it is made, and only then do the other arguments count.
        Raises SaveError.
        """
        from rulewright.game.saved import SavedGame

        notices: list[Diagnostic] = []
        start = partial(self.cells, state, players, notices)
        game = SavedGame(self, path, _or_any(seed), start, real_dice=real_dice)
        game.notices[:0] = display.in_voice(notices, self.voice)
        return game

    def odds(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        of: str | None = None,
        answers: Iterable[object] = (),
        auto: bool = False,
        state: StateSource | None = None,
        players: int | None = None,
        budget: int = limits.ODDS_STEPS,
    ) -> Odds:
        """The exact odds of a move, check, rule or table; past `budget` steps of work, an estimate.

        `of` is an expression to read from the final state, in place of the returned value. A
        question takes the first of `answers` that is legal, else with `auto` the automatic
        answer, else each legal answer evenly.
        """
        from rulewright.odds.exact import work_out
        from rulewright.odds.results import odds_of

        job = self.job(name, arguments, of, answers, auto, state, players=players)
        if tally := work_out(job, _positive("budget", budget)):
            return odds_of(job, tally, exact=True)
        from rulewright.odds.simulation import estimate

        tally = estimate(job, limits.ESTIMATE_TRIALS, max(budget, limits.ODDS_STEPS))
        return odds_of(job, tally, exact=False)

    def simulate(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        trials: int = 10_000,
        seed: int | None = None,
        jobs: int = 1,
        of: str | None = None,
        answers: Iterable[object] = (),
        auto: bool = False,
        state: StateSource | None = None,
        players: int | None = None,
        progress: Callable[[int], None] = lambda trials: None,
    ) -> Simulation:
        """Play a move so many times in `jobs` processes, and count how it ends.

        `progress` is told how many more trials are finished. The rest is as in `odds`.
        """
        from rulewright.odds.results import simulation_of
        from rulewright.odds.simulation import simulate

        job, seed = (
            self.job(name, arguments, of, answers, auto, state, players=players),
            _or_any(seed),
        )
        jobs = min(_positive("jobs", jobs), limits.PROCESSES)
        tally = simulate(job, _positive("trials", trials), seed, jobs, self.host.pool, progress)
        return simulation_of(job, tally, seed)

    def balance(
        self,
        *,
        games: int = 1_000,
        players: int | None = None,
        bots: Iterable[str] = (),
        measures: Iterable[str] = (),
        by_card: bool = False,
        seed: int | None = None,
        jobs: int = 1,
        state: StateSource | None = None,
        settings: Mapping[str, object] | None = None,
        progress: Callable[[int, int], None] = lambda finished, total: None,
    ) -> Balance:
        """Have bots play so many whole games in `jobs` processes, and count how they end.

        `bots` has one for each seat or one for all, such as `"hold_at n=25"`; the default is
        `random`. `measures` are expressions to read at each end. `settings` gives values to paths
        of the state, before the start. A range (`"15..30"`) there or in a bot's argument gives a
        row for each number. `progress` is told how many games are finished, and how many there are.
        """
        from rulewright.balance.plan import plan
        from rulewright.balance.running import run

        games, jobs = _positive("games", games), min(_positive("jobs", jobs), limits.PROCESSES)
        asked = players, bots, measures, by_card, state, settings or {}
        planned = plan(self.engine, self.cells, self.voice, *asked)
        return run(planned, games, _or_any(seed), jobs, self.host.pool, progress)


def _or_any(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def _positive(name: str, number: int) -> int:
    if not isinstance(number, int) or number < 1:
        problem = tr("`{name}` cannot be {value}", name=name, value=str(number))
        raise wrong_input("bad-value", problem, tr("give a whole number, 1 or more"))
    return number
