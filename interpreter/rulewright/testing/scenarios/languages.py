"""The language that a scenario is written in, and the one that its failures are told in."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.loading.loaded import Loaded
from rulewright.packs.installed import labels
from rulewright.translation.display import Translated, Words, choose_words
from rulewright.translation.installed import serving
from rulewright.translation.tool_words import tool_language


class Wordings:
    """The ways that a scenario may spell a text: as in the source, or in its own language."""

    def __init__(self, loaded: Loaded, language: str | None) -> None:
        self.loaded, self.language = loaded, language

    @cached_property
    def own(self) -> Voice:
        return SOURCE if self.language is None else Translated(self._words, self.language)

    @cached_property
    def recorded(self) -> Voice:
        """The same for the packs' texts, but Rulewright's own words are not translated."""
        return SOURCE if self.language is None else Translated(self._words, None)

    @cached_property
    def _words(self) -> Words:
        return choose_words(self.loaded.program, self.loaded.packs, self.language or "").words

    def of(self, shown: Shown) -> Iterator[str]:
        yield SOURCE.say(shown)
        yield self.own.say(shown)

    def has(self, shown: Shown, words: str) -> bool:
        return any(words in text for text in self.of(shown))


def reader_voice(loaded: Loaded, language: str | None) -> Voice:
    """Each pack's text in `language` if it has that, else in the one that the tool is speaking."""
    chain = f"{language},{tool_language(language)}" if language else "en"
    holders = serving(labels(), loaded.packs, language).holders if language else []
    words = choose_words(loaded.program, [*loaded.packs, *holders], chain).words
    return Translated(words, language)
