"""Texts with placeholders. One that a rule holds keeps the texts inside it, so it has a cost beyond
its length."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Message, Phrase, Shown, Text, tr
from rulewright.i18n.voice import Voice
from rulewright.ir.value import Value
from rulewright.runtime.transaction import Run, too_large
from rulewright.source import Span

Shower: TypeAlias = Callable[[Run, Any], Shown]  # gives the words for a value of some type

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
        # A pack's text that a player has typed is shown as typed, but counts as its wording.
        words = str(shown) if type(shown) is Text else super().say(shown, language)
        self.depth -= 1
        if len(words) > limits.TEXT_LENGTH:
            raise too_large(self.span, tr("a text"), limits.TEXT_LENGTH)
        self.run.steps -= len(words) >> 6
        return words


class Template:
    """A text with placeholders, filled in with values as they are at that moment."""

    def __init__(self, message: Message, showers: Mapping[str, Shower], span: Span) -> None:
        self._message, self._showers, self._span = message, list(showers.items()), span

    def phrase(self, run: Run, values: Sequence[Value]) -> Phrase:
        pairs = zip(self._showers, values, strict=True)
        shown = {path: show(run, value) for (path, show), value in pairs}
        run.spend(len(values), self._span)
        return Phrase(self._message, shown)

    def told(self, run: Run, values: Sequence[Value]) -> Shown:
        """For people to read."""
        return run.tell(self.phrase, values)

    def kept(self, run: Run, values: Sequence[Value]) -> Text:
        """For a rule to hold."""
        phrase, before = self.phrase(run, values), run.steps
        text = Filled(_Meter(run, self._span).say(phrase), phrase)
        text.work = before - run.steps
        return text


def show(run: Run, text: str) -> Shown:
    """Charge now for the words that a reader of the event will ask for later."""
    run.steps -= (len(text) >> 3) + (text.work if isinstance(text, Filled) else 0)
    return text
