"""The language that a scenario is written in, and the one that its failures are told in."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from rulewright.i18n.languages import fallbacks
from rulewright.i18n.phrase import Message, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.loading.loaded import Loaded
from rulewright.translation.display import Translated, choose_words, languages_of


class Wordings:
    """The ways that a scenario may spell a text: as in the source, or in its own language."""

    def __init__(self, loaded: Loaded, language: str | None) -> None:
        self.loaded, self.language = loaded, language

    @cached_property
    def own(self) -> Voice:
        if self.language is None:
            return SOURCE
        words, _ = choose_words(self.loaded.program, self.loaded.packs, self.language)
        return Translated(words, self.language)

    def of(self, shown: Shown) -> Iterator[str]:
        yield SOURCE.say(shown)
        yield self.own.say(shown)

    def has(self, shown: Shown, words: str) -> bool:
        return any(words in text for text in self.of(shown))


def reader_voice(loaded: Loaded, language: str | None) -> Voice:
    """Each pack's text in `language` if it has that, else in the one that the tool is speaking."""
    spoken = Translated({}, language).wording(tr("yes").message).language
    words: dict[Message, Message] = {}
    left = {pack.id: set(languages_of(loaded.packs, pack)) for pack in loaded.packs}
    for code in dict.fromkeys(filter(None, (language, spoken))):
        if served := {id for id, offered in left.items() if offered.intersection(fallbacks(code))}:
            chosen, _ = choose_words(loaded.program, loaded.packs, code)
            words |= {message: text for message, text in chosen.items() if message.pack in served}
            left = {id: offered for id, offered in left.items() if id not in served}
    return Translated(words, language)
