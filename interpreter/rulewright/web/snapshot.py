"""One good version of the rules, with one choice of modules, and what follows from it alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

from rulewright import sheet
from rulewright.diagnostics import RulewrightError
from rulewright.diff.shifts import Comparison
from rulewright.game.rules import Rules
from rulewright.game.ruleset import choose_voice
from rulewright.i18n.languages import matching
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Declared
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.files import Files
from rulewright.packs.pack import Pack
from rulewright.sheet.model import Sheet


def rules_with(loaded: Loaded, switches: Mapping[str, bool], voice: Voice | None = None) -> Rules:
    """Raises InputError or PackError."""
    on = [name for name in switches if switches[name]]
    return Rules(loaded, on, [name for name in switches if name not in on], voice=voice)


def _set_with(rules: Rules, state: str | None) -> Rules:
    """A copy in which the file is part of the sample table."""
    laid = copy(rules)
    laid.start = replace(rules.start, cells=rules.cells(state))
    return laid


class Edition:
    """`named` are the packs on the command line. Raises InputError over a faulty `state` file.

    `rules` have that file in their sample table, for charts. A game is played with `game_rules`,
    which do not, since a scenario of it has to give what differs from the pack's own table.

    The pack's own language is what a page shows unasked. So an installed translation into it is
    used only if it is among the languages `asked`.

    One of unsaved text takes its translations and its base from the `saved` one, to be quick.
    """

    def __init__(
        self,
        rules: Rules,
        named: Sequence[Files],
        state: str | None,
        asked: str | None = None,
        saved: Edition | None = None,
    ) -> None:
        self._asked, self._saved = asked, saved
        self.rules, self.named, self._state = _set_with(rules, state), named, state
        self.game_rules = rules
        self.loaded, self.selection = rules.loaded, rules.selection
        self.program = self.loaded.program
        self._spoken: dict[str, Rules] = {}
        self._sheets: dict[str, Sheet] = {}
        self._pieces: dict[tuple[str, Declared], object] = {}

    def in_language(self, lang: str) -> Rules:
        if lang not in self._spoken and self._saved:
            self._spoken[lang] = self.rules.in_voice(self._saved.in_language(lang).voice)
        elif lang not in self._spoken:
            host, own = self.rules.host, self.loaded.played.manifest.language
            if lang == own and not (self._asked and matching(self._asked, [lang])):
                host = replace(host, installed=dict)
            self._spoken[lang] = self.rules.in_voice(choose_voice(self.loaded, lang, None, host)[0])
        return self._spoken[lang]

    def sheet(self, lang: str) -> Sheet:
        if lang not in self._sheets:
            self._sheets[lang] = sheet.build(self.in_language(lang), lang=lang, whole_box=True)
        return self._sheets[lang]

    def piece(self, lang: str, declared: Declared) -> object:
        """Of the sheet, which need not be made for it."""
        if (lang, declared) not in self._pieces:
            self._pieces[lang, declared] = sheet.piece(self.in_language(lang), lang, declared)
        return self._pieces[lang, declared]

    @property
    def packs(self) -> list[Pack]:
        """Those with rules, bases first."""
        return [pack for pack in self.loaded.packs if not pack.manifest.translates]

    @property
    def switches(self) -> dict[str, bool]:
        return {name: name in self.selection.modules for name in self.program.modules}

    @cached_property
    def homebrew(self) -> list[Pack]:
        """Those named with `--with`; failing that, the pack itself if it builds on another."""
        played = self.loaded.played
        under = self.program.units[played.id].bases | {played.id}
        over = [pack for pack in self.packs if pack.files in self.named and pack.id not in under]
        return over or ([played] if played.manifest.bases else [])

    @property
    def foremost(self) -> Pack:
        """The one that the author is working on."""
        return (self.homebrew or [self.loaded.played])[-1]

    @cached_property
    def base(self) -> Rules | None:
        """The game without its homebrew, if it has any and can be played so."""
        if self._saved:
            return self._saved.base
        kept = [copy(pack.files) for pack in self.packs if pack not in self.homebrew]
        if not self.homebrew:
            return None
        try:
            loaded = load_files(kept)
            return _set_with(rules_with(loaded, loaded.still_there(self.switches)), self._state)
        except RulewrightError:
            return None

    @cached_property
    def changed(self) -> frozenset[str]:
        """The moves and checks that the homebrew adds or bears on."""
        if self.base is None:
            return frozenset()
        return frozenset(Comparison(self.base, self.rules).affected(()))

    def base_for(self, name: str, lang: str) -> Rules | None:
        """If it has that move, and the homebrew bears on it."""
        is_new = self.program.routines[name].origin.pack in (pack.id for pack in self.homebrew)
        base = None if is_new else self.base
        routine = base.program.routines.get(name) if base else None
        if base is None or routine is None or not base.selection.has(routine):
            return None
        return base.in_voice(self.in_language(lang).voice) if name in self.changed else None
