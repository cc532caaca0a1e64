"""Text that a rule holds. It keeps the texts inside it, so it has a cost beyond its length."""

from __future__ import annotations

from rulewright import limits
from rulewright.i18n.phrase import Phrase, Shown, Text, tr
from rulewright.i18n.voice import Voice
from rulewright.runtime.transaction import Run, too_large
from rulewright.source import Span

_PART_COST = 3
_NESTING = 2_000


class Filled(Text):
    """A text with placeholders. `work` is what it costs to put into words."""

    __slots__ = ("work",)
    work: int


class _Meter(Voice):
    """The source wording, given up as soon as it is too long or too much work."""

    def __init__(self, run: Run, span: Span) -> None:
        self.run = run
        self.span = span
        self.depth = 0

    def say(self, shown: Shown, language: str = "en") -> str:
        self.run.spend(_PART_COST, self.span)
        self.depth += 1
        if self.depth > _NESTING:
            raise too_large(self.span, tr("text within text"), _NESTING // 2)
        words = super().say(shown, language)
        self.depth -= 1
        if len(words) > limits.TEXT_LENGTH:
            raise too_large(self.span, tr("a text"), limits.TEXT_LENGTH)
        self.run.steps -= len(words) >> 6
        return words


def keep(run: Run, phrase: Phrase, span: Span) -> Text:
    before = run.steps
    text = Filled(_Meter(run, span).say(phrase), phrase)
    text.work = before - run.steps
    return text


def show(run: Run, text: str) -> Shown:
    """Charge now for the words that a reader of the event will ask for later."""
    run.steps -= (len(text) >> 3) + (text.work if isinstance(text, Filled) else 0)
    return text
