"""The controls with which a question is answered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rulewright.game.steps import Option, Question
from rulewright.game.view import Sheet, Tabletop
from rulewright.i18n.voice import Voice
from rulewright.runtime.questions import Choice

_MOST_BUTTONS = 13  # for a number


class Namesakes:
    """Tells apart options that read alike: by who holds them, or else by their ids."""

    def __init__(self, table: Tabletop) -> None:
        self._holders = {id: it.title for it in table.sheets for id in _held_by(it)}

    def apart(self, options: Sequence[Option]) -> list[Option]:
        held = self._marked(options, self._holders.get)
        return self._marked(held, lambda id: id)

    @staticmethod
    def _marked(options: Sequence[Option], mark: Callable[[str], str | None]) -> list[Option]:
        counts = Counter(option.text for option in set(options))
        return [
            replace(it, text=f"{it.text} ({word})")
            if counts[it.text] > 1 and (word := mark(it.id))
            else it
            for it in options
        ]


def _held_by(sheet: Sheet) -> Iterable[str]:
    for value in sheet.values:
        for inner in (it for part in (value, *value.parts) for it in part.held):
            yield inner.id
            yield from _held_by(inner)


@dataclass(frozen=True)
class Asking:
    """One of the `buttons` answers at once, `boxes` are ticked, and with neither it is typed.

    `defaults` are the ids that the pack suggests. Their boxes start out ticked.
    """

    question: Question
    buttons: list[Option]
    boxes: list[tuple[Option, bool]]
    defaults: list[str]


def controls(
    question: Question, choices: Sequence[Choice], namesakes: Namesakes, voice: Voice
) -> Asking:
    """`choices` tell how many copies there are of each option."""
    low, high, options = question.low, question.high, namesakes.apart(question.options)
    buttons, default = [], question.default
    default = ("yes" if default else "no") if isinstance(default, bool) else default
    many = default if isinstance(default, list) else [] if default is None else [default]
    defaults = list(map(str, many))
    if question.kind == "choice" and question.most > 1:
        pairs = zip(options, (min(it.copies, question.most) for it in choices), strict=True)
        boxes = [(it, at < defaults.count(it.id)) for it, count in pairs for at in range(count)]
        return Asking(question, [], boxes, defaults)
    if question.kind in ("choice", "draw"):
        buttons = options
    elif question.kind == "yes_no":
        buttons = [Option("yes", voice.say(True)), Option("no", voice.say(False))]
    elif question.kind == "number" and low is not None and high is not None:
        is_short = high - low < _MOST_BUTTONS
        buttons = [Option(str(n), str(n)) for n in range(low, high + 1)] if is_short else []
    return Asking(question, buttons, [], defaults)


def answer_to(question: Question | None, answers: Sequence[str]) -> object:
    """From the values that its form has sent."""
    if question and question.kind in ("choice", "draw"):
        return [answer for answer in answers if answer]
    return answers[-1] if answers else ""
