"""Loaded packs, ready to start games."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from rulewright.api.game import Game
from rulewright.api.loading import Loaded, check_invariants, load_files
from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.i18n.languages import normalize_language
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import SOURCE
from rulewright.packs.encoding import decode
from rulewright.packs.files import Unreadable, read_file
from rulewright.packs.finder import PackName, locate
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Scalar, from_python
from rulewright.runtime.engine import Engine
from rulewright.table.party import drop_unlisted
from rulewright.table.setting import Setter

StateSource = str | os.PathLike[str] | Mapping[str, object]


def load(
    pack: PackName,
    *,
    overlays: Iterable[PackName] = (),
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    lang: str | None = None,
) -> Rules:
    """Load a pack by its path or its id, with any homebrew packs over it.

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
    ) -> None:
        self._loaded = loaded
        self._engine = Engine(loaded.select(map(Scalar, modules), map(Scalar, no_modules)))
        self._start = loaded.start(self._engine)
        self._voice = SOURCE
        self.diagnostics = [*loaded.warnings, *_language_notice(loaded, lang)]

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
    def modules(self) -> list[str]:
        """The modules that are on."""
        return sorted(self._engine.selection.modules)

    def new_game(self, seed: int | None = None, state: StateSource | None = None) -> Game:
        """A game at the sample table, with `state` (a YAML file or a mapping) laid over it."""
        cells = dict(self._start.cells)
        if state is not None:
            report = Report()
            if document := _state_document(state, report):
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


def _state_document(state: StateSource, report: Report) -> Entries | None:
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
        raise wrong_input("bad-value", problem, tr("for example `{example}`", example="en"))
    return code


def _language_notice(loaded: Loaded, lang: str | None) -> list[Diagnostic]:
    if lang is None:
        return []
    code, own = language_code(lang), loaded.main.manifest.language
    if own is None or own.split("-")[0] == code.split("-")[0]:
        return []
    problem = tr("`{pack}` has no text in `{lang}`", pack=loaded.main.id, lang=code)
    repair = tr("it is shown in its own language, `{own}`", own=own)
    return [Diagnostic("no-translation", None, problem, repair, "warning")]
