"""Text that is typed but not saved. It is checked and shown, and never touches a file or a game."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress

from rulewright.diagnostics import Diagnostic, RulewrightError
from rulewright.editor.service import Editor
from rulewright.i18n.voice import Voice
from rulewright.loading.loaded import Loaded
from rulewright.packs.files import Files
from rulewright.packs.unsaved import Unsaved
from rulewright.source import Source
from rulewright.web.snapshot import Edition, rules_with


class Draft:
    """`source` is a file of the pack `edited`, which is one of those `named` or a base."""

    def __init__(
        self,
        source: Source,
        edited: Files,
        named: Sequence[Files],
        at_hand: Sequence[Files],
        language: str,
        voice: Voice,
    ) -> None:
        unsaved = Unsaved({os.path.realpath(source.name): source.text})
        self.source, self.language = source, language
        self._named = list(map(unsaved.over, named))
        pairs = zip(named, self._named, strict=True)
        own = next((laid for files, laid in pairs if files.path == edited.path), None)
        self.editor = Editor(
            own or unsaved.over(edited), language, at_hand, voice, self._named if own else ()
        )
        self.mistakes: list[Diagnostic] = []
        self.is_behind = False  # it does not load, and `sound` and `shown` are of an earlier draft
        self.sound: tuple[Loaded, Sequence[Files]] | None = None
        self.shown: Edition | None = None
        self.shown_with: Edition | None = None

    def check(self, earlier: Draft | None) -> None:
        found = self.editor.diagnostics()
        self.mistakes = sorted(found, key=lambda mistake: mistake.severity != "error")
        if self.editor.loaded:
            self.sound = self.editor.loaded, self._named
        else:
            self.is_behind = True
            if earlier and earlier.source.name == self.source.name:
                self.sound, self.shown = earlier.sound, earlier.shown
                self.shown_with = earlier.shown_with

    def edition(self, saved: Edition | None, state: str | None) -> Edition | None:
        """With the modules of the `saved` one, which stands in if no draft has loaded."""
        if self.sound and (self.shown is None or saved is not self.shown_with):
            loaded, named = self.sound
            wanted = saved.switches if saved else {}
            lender = saved if self.source.name.lower().endswith(".rules") else None
            with suppress(RulewrightError):
                voice = lender.rules.voice if lender else None
                rules = rules_with(loaded, loaded.still_there(wanted), voice)
                self.shown = Edition(rules, named, state, self.language, lender)
                self.shown_with = saved
        return self.shown or saved
