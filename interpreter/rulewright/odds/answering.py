"""Who answers when nobody is there: a given answer wherever it is legal, else the default of a
`seldom` question, else the automatic one if that was asked for, else each legal answer evenly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rulewright.diagnostics import InputError
from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import Voice
from rulewright.runtime.questions import Question
from rulewright.source import Span

How: TypeAlias = Literal["answer", "default", "auto", "evenly", "fixed"]
Legal: TypeAlias = tuple[Any, int]  # answers that can be indexed, and how many they are

_REMEMBERED = 5_000
_LISTED = 64


@dataclass(frozen=True)
class Asked:
    """`given` is the place of the answer among those given, if one was taken."""

    span: Span
    prompt: Shown
    how: How
    given: int | None

    @property
    def key(self) -> tuple[str, int, str, int]:
        return self.span.source.name, self.span.start, self.how, self.given or 0


class Policy:
    def __init__(self, given: Iterable[object], auto: bool, voice: Voice) -> None:
        self.given = list(given)
        self.asked: dict[object, Asked] = {}
        self.habits: dict[int, How] = {}  # of the places, by `id`, at which no answer is given
        self._auto = auto
        self._voice = voice
        self._known: dict[object, Legal] = {}

    def answers(self, question: Question) -> Legal:
        """The answers to take, each as often as the others."""
        choices = tuple([(choice.id, choice.copies) for choice in question.choices])
        labels = repr([choice.label for choice in question.choices]) if self.given else None
        key = (question.span, choices, labels, question.fewest, question.most, question.bounds)
        is_typed = question.kind == "text" and self.given  # its meaning depends on the state
        if is_typed or (key, question.default) not in self._known:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            how, given, self._known[key, question.default] = self._decide(question)
            asked = Asked(question.span, question.prompt, how, given)
            self.asked.setdefault(asked.key, asked)
            self.habits |= {} if self.given else {id(question.span): how}
        return self._known[key, question.default]

    def _decide(self, question: Question) -> tuple[How, int | None, Legal]:
        for at, given in enumerate(self.given):
            with suppress(InputError):
                return "answer", at, ([question.read(given, self._voice)], 1)
        if question.is_seldom:
            return "default", None, ([question.default], 1)
        if not self._auto and (legal := every_answer(question)):
            return "evenly", None, legal
        return "auto" if self._auto else "fixed", None, ([question.automatic()], 1)


def every_answer(question: Question) -> Legal | None:
    """None if there is no end of them."""
    if question.kind == "choice":
        every = _Selections(question)
        count = every.count
        return [every[at] for at in range(count)] if count <= _LISTED else every, count
    nothing = [] if question.fewest else [None]
    if question.kind == "yes_no":
        return [True, False, *nothing], 2 + len(nothing)
    low, high = question.bounds.low, question.bounds.high
    if question.kind == "number" and low is not None and high is not None:
        return _Numbers(range(low, high + 1)), high - low + 1 + len(nothing)
    return None


@dataclass
class _Numbers:
    """Past the last number comes `none`."""

    numbers: range

    def __getitem__(self, at: int) -> int | None:
        return self.numbers[at] if at < len(self.numbers) else None


class _Selections:
    """The different answers to a choice, numbered without listing them."""

    def __init__(self, question: Question) -> None:
        self._choices = question.choices
        # For the choices from each one on: in how many ways so many of them can be taken.
        self._ways: list[Sequence[int]] = [[1] + [0] * question.most]
        for choice in reversed(question.choices):
            after = self._ways[-1]
            self._ways.append(
                [sum(after[max(size - choice.copies, 0) : size + 1]) for size in range(len(after))]
            )
        self._ways.reverse()
        self._fewest = question.fewest
        self.count = sum(self._ways[0][question.fewest :])

    def __getitem__(self, at: int) -> tuple[str, ...]:
        size = self._fewest
        while at >= self._ways[0][size]:
            at -= self._ways[0][size]
            size += 1
        taken: list[str] = []
        for choice, after in zip(self._choices, self._ways[1:], strict=True):
            for _ in range(choice.copies):
                if at < after[size]:
                    break
                at -= after[size]
                size -= 1
                taken.append(choice.id)
        return tuple(taken)
