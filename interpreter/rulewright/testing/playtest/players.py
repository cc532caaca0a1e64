"""Who rolls, draws and answers in a playtest: chance, or the record of an earlier try."""

from __future__ import annotations

import random
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rulewright.diagnostics import InputError
from rulewright.i18n.phrase import Shown
from rulewright.ir.types import Int
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.source import Span

T = TypeVar("T")

_WORDS = ("alpha", "beta", "gamma", "delta")  # few, so that two texts are sometimes equal
_DICE = ("d6", "2d6", "1d8+2", "d4-3", "4d6kh3", "d6!", "4dF", "0")  # some can total 0 or less
_OPEN_END = 8  # how far from its bound, or from 0, a number with no limit is taken


@dataclass
class Turn:
    """One try at a move, with all that is needed to make it again."""

    move: str
    arguments: dict[str, Any] = field(default_factory=dict)
    results: list[int | str] = field(default_factory=list)  # the record of its chance
    answers: list[tuple[Span, Any]] = field(default_factory=list)  # as a scenario writes them

    @property
    def dice(self) -> list[int]:
        return [result for result in self.results if isinstance(result, int)]

    @property
    def draws(self) -> list[str]:
        return [result for result in self.results if isinstance(result, str)]

    def run(self, cells: Cells, chance: Chance, answer: Callable[[Question], Any]) -> Run:
        """A run that writes its dice, draws and answers into this turn."""
        self.results = chance.record
        return Run(cells, chance, _LoggedAnswers(self, answer))


class Luck:
    """Built on `random` alone, the one method that stays the same in later Pythons."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def below(self, count: int) -> int:
        return min(int(self.random() * count), count - 1)

    def one(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def some(self, items: Iterable[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]

    def weighted(self, weights: Mapping[str, float]) -> str:
        left = self.random() * sum(weights.values())
        for name, weight in weights.items():
            left -= weight
            if left < 0:
                return name
        return next(iter(weights))

    def number(self, bounds: Int) -> int:
        """Often an end of the range, where faults gather."""
        if bounds.only:
            return self.one(sorted(bounds.only))
        middle = bounds.clamp(0)
        low = middle - _OPEN_END // 2 if bounds.low is None else bounds.low
        high = middle + _OPEN_END if bounds.high is None else bounds.high
        return self.one((low, high)) if self.random() < 0.2 else low + self.below(high - low + 1)

    def count(self, fewest: int, most: int) -> int:
        """Mostly a few, as players take, and now and then any number."""
        most = most if self.random() < 0.15 else min(most, fewest + 2)
        return fewest + self.below(most - fewest + 1)

    def word(self) -> str:
        return self.one(_WORDS)

    def dice(self) -> str:
        return self.one(_DICE)

    def answer(self, question: Question) -> Any:
        if question.default is not None and self.random() < 0.25:
            return question.default
        if question.kind == "choice":
            count = self.count(question.fewest, question.most)
            return tuple(self.some(question.every_copy(), count))
        if not question.fewest and self.random() < 0.25:
            return None
        if question.kind == "number":
            return self.number(question.bounds)
        if question.wants_dice:
            return self.dice()
        return self.word() if question.kind == "text" else self.random() < 0.5


class Repetition(Chance):
    """An earlier turn's dice, draws and answers where they still fit. Otherwise the first die or
    draw that does, and an automatic answer that takes what is `shunned` last."""

    def __init__(self, earlier: Turn, shunned: frozenset[str]) -> None:
        super().__init__(lambda: 0.0)
        self._dice, self._draws, self._shunned = deque(earlier.dice), deque(earlier.draws), shunned
        self._answers: defaultdict[Span, deque[object]] = defaultdict(deque)
        for span, written in earlier.answers:
            self._answers[span].append(written)
        self._pool: Span | None = None  # the latest
        self._extra = 0  # how many dice it has rerolled or added

    def roll(self, faces: Sequence[int], span: Span) -> int:
        """A pool's extra dice take each face in turn, or `d6rr1` would never end."""
        self._extra += span == self._pool
        return self._die(faces, span, self._extra % len(faces) if span == self._pool else 0)

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        self._pool, self._extra = span, 0
        return tuple([self._die(faces, span, 0) for _ in range(count)])

    def _die(self, faces: Sequence[int], span: Span, otherwise: int) -> int:
        face = self._dice.popleft() if self._dice else None
        self.lengthen([face if face is not None and face in faces else faces[otherwise]], ())
        return super().roll(faces, span)

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        if self._draws and (id := self._draws.popleft()) in ids:
            self.lengthen((), [id])
        return super().draw(ids, labels, source, span)

    def answer(self, question: Question) -> Any:
        if earlier := self._answers[question.span]:
            with suppress(InputError):
                return question.read(earlier.popleft())
        if question.kind != "choice":
            return question.automatic()
        copies = sorted(question.every_copy(), key=self._shunned.__contains__)
        return tuple(copies[: question.fewest])


class _LoggedAnswers(Answers):
    """Answers at once, so that no move is paused, and writes each answer into a turn."""

    def __init__(self, turn: Turn, answer: Callable[[Question], Any]) -> None:
        super().__init__()
        self._turn, self._answer = turn, answer

    def decide(self, question: Question) -> Any:
        answer = written = self._answer(question)
        if isinstance(answer, tuple):
            written = answer[0] if len(answer) == question.most == 1 else list(answer)
        elif answer is None or isinstance(answer, str):
            written = str(answer or "")
        self._turn.answers.append((question.span, written))
        return answer
