"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.game.game import Game, find_routine, read_arguments, spoken
from rulewright.i18n.languages import code_of_name, fallbacks, normalize_language
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.loading.loaded import Loaded, check_invariants, load_files
from rulewright.packs.encoding import decode
from rulewright.packs.files import Unreadable, read_file
from rulewright.packs.finder import PackName, locate
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Scalar, from_python
from rulewright.runtime.state import Cells
from rulewright.source import Source, Span
from rulewright.state.party import drop_unlisted
from rulewright.state.setting import Setter
from rulewright.translation import display

if TYPE_CHECKING:
    from rulewright.game.saved import SavedGame
    from rulewright.odds.job import Job
    from rulewright.odds.results import Odds, Simulation

StateSource = str | os.PathLike[str] | Mapping[str, object]


def load(
    pack: PackName,
    *,
    overlays: Iterable[PackName] = (),
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    lang: str | None = None,
) -> Rules:
    """Load a pack by its path or its id, with any homebrew or translation packs over it.

    Raises PackError if the files have faults, and InputError for a wrong name.
    """
    loaded = load_files([locate(name) for name in (pack, *overlays)])
    return Rules(loaded, modules, no_modules, lang)


class Rules:
    """Made by `load`. `diagnostics` holds the warnings.

    `notices` are those of them that a player should see too: something that was asked for, a pack
    or a language, is not there.
    """

    def __init__(
        self,
        loaded: Loaded,
        modules: Iterable[str] = (),
        no_modules: Iterable[str] = (),
        lang: str | None = None,
        locale: str | None = None,
    ) -> None:
        self._loaded = loaded
        self._engine = Engine(loaded.select(map(Scalar, modules), map(Scalar, no_modules)))
        self._start = loaded.start(self._engine)
        self._locale = locale
        self._fingerprints: dict[str, str] = {}
        self._voice, notices = self._choose_voice(lang)
        self.diagnostics = display.in_voice([*loaded.warnings, *notices], self._voice)
        self.notices = display.in_voice([*loaded.unloaded, *notices], self._voice)

    @property
    def moves(self) -> dict[str, str]:
        """The label of each move that can be run, by its id."""
        selection = self._engine.selection
        return {
            name: self._voice.say(selection.top(routine.versions).label)
            for name, routine in selection.program.routines.items()
            if routine.kind == "move" and selection.has(routine)
        }

    @property
    def languages(self) -> list[str]:
        """The pack's own language, then those that it has been translated into."""
        return display.languages_of(self._loaded.packs, self._loaded.played)

    @property
    def modules(self) -> list[str]:
        """The modules that are on."""
        return sorted(self._engine.selection.modules)

    def new_game(self, seed: int | None = None, state: StateSource | None = None) -> Game:
        """A game at the sample table, with `state` (a YAML file or a mapping) laid over it."""
        return Game(self._engine, self._cells(state), self._voice, _or_any(seed))

    def open_game(
        self,
        path: str | os.PathLike[str] | None,
        seed: int | None = None,
        state: StateSource | None = None,
    ) -> SavedGame:
        """The game saved in a file, or with no `path` one that has a history but stays in memory.

        If there is no such file yet it is made, and only then do `seed` and `state` count.
        Raises SaveError.
        """
        from rulewright.game.saved import SavedGame

        return SavedGame(self, path, _or_any(seed), lambda: self._cells(state))

    def _fingerprint(self, move: str) -> str:
        from rulewright.saves.fingerprint import fingerprint

        if move not in self._fingerprints:
            self._fingerprints[move] = fingerprint(self._engine, move)
        return self._fingerprints[move]

    def _choose_voice(self, lang: str | None) -> tuple[Voice, list[Diagnostic]]:
        return choose_voice(self._loaded, lang, self._locale)

    def odds(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        of: str | None = None,
        answers: Iterable[object] = (),
        auto: bool = False,
        state: StateSource | None = None,
        budget: int = limits.ODDS_STEPS,
    ) -> Odds:
        """The exact odds of a move, check or rule; past `budget` steps of work, an estimate.

        `of` is an expression to read from the final state, in place of the returned value. A
        question takes the first of `answers` that is legal, else with `auto` the automatic
        answer, else each legal answer evenly.
        """
        from rulewright.odds import exact, simulation
        from rulewright.odds.results import odds_of

        job = self._job(name, arguments, of, answers, auto, state)
        if tally := exact.work_out(job, _positive("budget", budget)):
            return odds_of(job, tally, exact=True)
        tally = simulation.estimate(job, limits.ESTIMATE_TRIALS, max(budget, limits.ODDS_STEPS))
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
        progress: Callable[[int], None] = lambda trials: None,
    ) -> Simulation:
        """Play a move so many times in `jobs` processes, and count how it ends.

        `progress` is told how many more trials are finished. The rest is as in `odds`.
        """
        from rulewright.odds.results import simulation_of
        from rulewright.odds.simulation import simulate

        job, seed = self._job(name, arguments, of, answers, auto, state), _or_any(seed)
        jobs = min(_positive("jobs", jobs), limits.PROCESSES)
        tally = simulate(job, _positive("trials", trials), seed, jobs, progress)
        return simulation_of(job, tally, seed)

    def _job(
        self,
        name: str,
        arguments: Mapping[str, object] | None,
        of: str | None,
        answers: Iterable[object],
        auto: bool,
        state: StateSource | None,
        cells: Cells | None = None,
    ) -> Job:
        """`cells` are a game's, to start from in place of the sample table and `state`."""
        from rulewright.odds.job import Job

        selection, voice, cells = self._engine.selection, self._voice, cells or self._cells(state)
        try:
            routine = find_routine(selection, name, voice=voice)
            given = read_arguments(self._engine, cells, routine, arguments or {}, voice)
            job = Job(selection, cells, routine, given, None, list(answers), auto, voice)
            if of is not None:
                job.observe(Source("--of", of))
        except InputError as fault:
            raise spoken(fault, voice) from None
        return job

    def _cells(self, state: StateSource | None) -> Cells:
        cells = dict(self._start.cells)
        if state is not None:
            report = Report()
            if document := state_document(state, report):
                setter = Setter(self._engine, cells, report)
                setter.apply(document)
                if not report.has_errors:
                    drop_unlisted(setter, document, self._start.holders)
            check_invariants(self._engine, cells, report)
            if report.has_errors:
                raise InputError(*report)
        return cells


def _or_any(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def _positive(name: str, number: int) -> int:
    if not isinstance(number, int) or number < 1:
        problem = tr("`{name}` cannot be {value}", name=name, value=str(number))
        raise wrong_input("bad-value", problem, tr("give a whole number, 1 or more"))
    return number


class PipedState(str):
    """The name of a state file that can be read only once. A command may need it several times."""

    @cached_property
    def content(self) -> bytes:
        return read_file(Path(self))


def state_document(state: StateSource, report: Report) -> Entries | None:
    if isinstance(state, Mapping):
        given = from_python(state)
        assert isinstance(given, Entries)
        return given
    try:
        content = state.content if isinstance(state, PipedState) else read_file(Path(state))
        source = decode(str(os.fspath(state)), content, report)
    except Unreadable as fault:
        problem = tr("{file}: {problem}", file=os.fspath(state), problem=fault.problem)
        raise wrong_input(fault.code, problem, fault.repair) from None
    return read_document(source, "state", report) if source else None


def blank_state_warnings(file: str | None) -> list[Diagnostic]:
    """A warning, if the file is blank or all comments. Its faults are told when it is used."""
    try:
        document = None if file is None else state_document(file, Report())
    except InputError:
        return []
    # `{}` has an extent, and is meant.
    if not (file and document and document.span) or document.entries or document.span.end:
        return []
    problem = tr("nothing loads from this file")
    repair = tr("write the state in it and save it, or play without it")
    return [Diagnostic("not-a-pack", Span.of_file(str(file)), problem, repair, "warning")]


def language_code(lang: str) -> str:
    """Raises InputError."""
    if (code := normalize_language(lang)) is None:
        problem = tr("`{lang}` is not a language code", lang=lang)
        raise wrong_input(
            "bad-value", problem, tr("for example `{example}`", example=code_of_name(lang) or "en")
        )
    return code


def choose_voice(
    loaded: Loaded, lang: str | None, locale: str | None = None
) -> tuple[Voice, list[Diagnostic]]:
    """`lang`, else that of a translation pack, else `locale` if the pack has it, else its own."""
    asked = None if lang is None else language_code(lang)
    translations = (pack.manifest for pack in loaded.packs if pack.manifest.translates)
    language = asked or next((manifest.language for manifest in translations), None)
    offered = display.languages_of(loaded.packs, loaded.played)
    if language is None and locale and set(fallbacks(locale)).intersection(offered):
        language = locale
    shown = language or loaded.played.manifest.language
    words, notices = (
        display.choose_words(loaded.program, loaded.packs, shown) if shown else ({}, [])
    )
    return display.Translated(words, asked or locale), notices if language else []
