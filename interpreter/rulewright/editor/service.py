"""Every question that an editor can ask about a pack."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from rulewright.caching.collector import collector_paused
from rulewright.diagnostics import Diagnostic, Fix, Report, RulewrightError
from rulewright.editor import colours, completion, games, hover, names, notation, outline
from rulewright.editor.cursor import Packs, Sight, errors_in, sheet_at, sight_at
from rulewright.editor.meanings import Meaning
from rulewright.game.ruleset import choose_voice
from rulewright.i18n.voice import Voice
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.files import Files
from rulewright.source import Source, Span
from rulewright.syntax.formatter import formatted
from rulewright.syntax.partial import parse_loosely, read_at
from rulewright.testing.scenarios.checking import examine
from rulewright.translation.display import Translated


class Editor:
    """A pack as it is at one moment. After a change, make another, and give it `last_voice`.

    Bases are looked for `at_hand` first. `named` are all the packs that are loaded together, if
    there are more than this one. A `source` is one of the rule files, under the name that
    `packs.files.shown_name` gives it, and an `offset` counts its characters.
    """

    def __init__(
        self,
        files: Files,
        language: str | None = None,
        at_hand: Sequence[Files] = (),
        last_voice: Voice | None = None,
        named: Sequence[Files] = (),
    ) -> None:
        self._packs, self._language = Packs(files, named or [files], at_hand), language
        self.last_voice = last_voice

    def diagnostics(self) -> list[Diagnostic]:
        """Those of `check`. Each has its `fix`, if one is known."""
        found, self.loaded = examine(self._packs.named, at_hand=self._packs.at_hand)
        return found

    @collector_paused()
    def first_errors(self, source: Source) -> list[Diagnostic]:
        """Most of the errors that `diagnostics` has for one file, in a fraction of the time."""
        return errors_in(self._packs, source)

    def colours(self, source: Source) -> list[colours.Stretch]:
        return colours.stretches(source)

    def completions(self, source: Source, offset: int) -> list[completion.Completion]:
        """To be quick, it keeps the labels' translations from before the change."""
        line = read_at(source, offset)
        if line is None:
            return []
        sight = sight_at(self._packs, source.name, line.file, line.word.start + 1)
        return completion.completions(line, sight, self.last_voice or self._voice)

    def hover(self, source: Source, offset: int) -> hover.Hover | None:
        if meant := self._meant(source, offset):
            return hover.hover(*meant, self.loaded, self._voice)
        if keyword := games.keyword_at(source, offset):
            return hover.keyword_hover(*keyword, self._voice)
        dice = notation.at(parse_loosely(source, Report()), source, offset)
        return hover.dice_hover(dice, self._voice) if dice else None

    def definitions(self, source: Source, offset: int) -> list[Span]:
        if meant := self._meant(source, offset):
            return hover.definitions(*meant)
        sheet = sheet_at(self._packs.files, source.name, parse_loosely(source, Report()), offset)
        return [Span(sheet, 0, 0)] if sheet else []

    def outline(self, source: Source) -> list[outline.Symbol]:
        return outline.outline(source)

    def formatting(self, source: Source) -> Fix | None:
        """What `fmt` would write, unless the text is tidy or cannot be read."""
        text = formatted(source, Report())
        whole = Span(source, 0, len(source.text))
        return None if text is None or text == source.text else Fix(whole, text)

    def _meant(self, source: Source, offset: int) -> tuple[Sight, Meaning] | None:
        file = parse_loosely(source, Report())
        sight = sight_at(self._packs, source.name, file, offset)
        found = names.meaning(sight) if sight else None
        return (sight, found) if sight and found else None

    @cached_property
    def loaded(self) -> Loaded | None:
        """None while the rules have errors."""
        try:
            return load_files(self._packs.named, self._packs.at_hand)
        except RulewrightError:
            return None

    @cached_property
    def _voice(self) -> Voice:
        """While the pack has errors, its labels keep the translations that they had."""
        own = choose_voice(self.loaded, None, self._language)[0] if self.loaded else None
        self.last_voice = own or self.last_voice or Translated({}, self._language)
        return self.last_voice
