"""Packs with a choice of modules and a language: all that games, odds and tools start from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Self

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.game.host import COMPUTER, Host
from rulewright.game.session import spoken
from rulewright.game.sites import Sites
from rulewright.i18n.languages import code_of_name, matching, normalize_chain, normalize_language
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.loading.loaded import Loaded
from rulewright.loading.requirements import unfit_cards
from rulewright.loading.state_files import StateSource, state_document
from rulewright.packs.yaml_tree import Scalar
from rulewright.runtime.state import Cells
from rulewright.source import Source
from rulewright.state.arguments import find_routine, read_arguments
from rulewright.translation import display, installed

if TYPE_CHECKING:
    from rulewright.odds.job import Job


class Ruleset:
    """`loaded` has the packs, `start` the sample table, and `voice` the language."""

    def __init__(
        self,
        loaded: Loaded,
        modules: Iterable[str] = (),
        no_modules: Iterable[str] = (),
        lang: str | Sequence[str] | None = None,
        locale: str | None = None,
        host: Host = COMPUTER,
        *,
        voice: Voice | None = None,
    ) -> None:
        self.host = host
        self.loaded = loaded
        self.engine = Engine(loaded.select(map(Scalar, modules), map(Scalar, no_modules)))
        self.selection, self.program = self.engine.selection, loaded.program
        self.start = loaded.start(self.engine)
        self.locale = locale
        self.voice: Voice
        self.voice, notices = (voice, []) if voice else choose_voice(loaded, lang, locale, host)
        notices += unfit_cards(self.engine, self.start.cells, "warning")
        self.diagnostics = display.in_voice([*loaded.warnings, *notices], self.voice)
        self.notices = display.in_voice([*loaded.unloaded, *notices], self.voice)

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.selection)

    def in_voice(self, voice: Voice) -> Self:
        """The same rules in another language."""
        twin = copy(self)
        twin.voice = voice
        return twin

    def job(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        of: str | None = None,
        answers: Iterable[object] = (),
        auto: bool = False,
        state: StateSource | None = None,
        cells: Cells | None = None,
        *,
        players: int | None = None,
    ) -> Job:
        """`cells` are a game's, to start from in place of the sample table and `state`."""
        from rulewright.odds.job import Job

        selection, voice, cells = (
            self.engine.selection,
            self.voice,
            cells or self.cells(state, players),
        )
        try:
            routine = find_routine(selection, name, voice=voice)
            given = read_arguments(self.engine, cells, routine, arguments or {}, voice)
            job = Job(self.engine.quiet, cells, routine, given, None, list(answers), auto, voice)
            if of is not None:
                job.observe(Source("--of", of))
        except InputError as fault:
            raise spoken(fault, voice) from None
        return job

    def cells(
        self,
        state: StateSource | None = None,
        players: int | None = None,
        notices: list[Diagnostic] | None = None,
    ) -> Cells:
        """The sample table, with `state` laid over it and its seats filled. Raises InputError."""
        if not isinstance(players, int | None):
            problem = tr("`{name}` cannot be {value}", name="players", value=str(players))
            raise wrong_input("bad-value", problem, tr("give a whole number, 1 or more"))
        document = None
        if state is not None:
            document = state_document(state, report := Report())
            if report.has_errors:
                raise InputError(*report)
        return self.start.laid(
            self.engine, filter(None, [document]), players, replacing=True, notices=notices
        )


def language_code(lang: str) -> str:
    """Raises InputError."""
    if (code := normalize_language(lang)) is None:
        problem = tr("`{lang}` is not a language code", lang=lang)
        raise wrong_input(
            "bad-value", problem, tr("for example `{example}`", example=code_of_name(lang) or "en")
        )
    return code


def language_chain(lang: str | Sequence[str]) -> str:
    """From a list of codes, or a text with commas between. Raises InputError."""
    typed = lang if isinstance(lang, str) else ",".join(lang)
    return normalize_chain(typed) or ",".join(language_code(it.strip()) for it in typed.split(","))


def choose_voice(
    loaded: Loaded,
    lang: str | Sequence[str] | None,
    locale: str | None = None,
    host: Host = COMPUTER,
) -> tuple[display.Translated, list[Diagnostic]]:
    """`lang`; else that of a translation pack, and then `locale`; else `locale` if the pack has
    one of its languages; else the pack's own. Installed translations serve all but the last."""
    asked = None if lang is None else language_chain(lang)
    chain, offered = asked, display.languages_of(loaded.packs, loaded.played)
    labels = host.installed()
    offered += installed.languages(labels, loaded.packs)
    translations = (pack.manifest for pack in loaded.packs if pack.manifest.translates)
    if chain is None and (named := next((it.language for it in translations), None)):
        chain = ",".join(filter(None, [named, locale]))
    if chain is None and locale:
        chain = ",".join(it for it in locale.split(",") if matching(it, offered)) or None
    shown = chain or loaded.played.manifest.language
    serving = installed.serving(labels, loaded.packs, chain) if chain else installed.Serving()
    packs = [*loaded.packs, *serving.holders]
    choice = display.choose_words(loaded.program, packs, shown) if shown else display.Choice()
    spoken = ",".join(filter(None, [asked or locale, *(choice.made_from if asked else ())]))
    voice = display.Translated(choice.words, spoken or None, choice.fell_back)
    doubts = serving.doubts if choice.notices else []
    return voice, [*serving.notices, *doubts, *choice.notices] if chain else []
