"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from rulewright.api.game import Game
from rulewright.api.loading import Loaded, check_invariants, load_files
from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.i18n.languages import code_of_name, fallbacks, normalize_language
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.packs.encoding import decode
from rulewright.packs.files import Unreadable, read_file
from rulewright.packs.finder import PackName, locate
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Scalar, from_python
from rulewright.runtime.engine import Engine
from rulewright.table.party import drop_unlisted
from rulewright.table.setting import Setter
from rulewright.translation import display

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
    """Made by `load`. `diagnostics` holds the warnings."""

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
        self._voice, notices = choose_voice(loaded, lang, locale)
        self.diagnostics = display.in_voice([*loaded.warnings, *notices], self._voice)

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
        return Game(
            self._engine, cells, self._voice, secrets.randbelow(10**9) if seed is None else seed
        )


def state_document(state: StateSource, report: Report) -> Entries | None:
    if isinstance(state, Mapping):
        document = from_python(state)
        assert isinstance(document, Entries)
        return document
    try:
        source = decode(os.fspath(state), read_file(Path(state)), report)
    except Unreadable as fault:
        problem = tr("{file}: {problem}", file=os.fspath(state), problem=fault.problem)
        raise wrong_input("unreadable", problem, fault.repair) from None
    return read_document(source, "state", report) if source else None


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
