"""Who rolls, draws and answers in a playtest: chance, or the record of an earlier try."""

from __future__ import annotations

import random
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rulewright.diagnostics import InputError
from rulewright.i18n.phrase import Shown
from rulewright.ir.types import Int
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question
from rulewright.source import Span

T = TypeVar("T")

_WORDS = ("alpha", "beta", "gamma", "delta")  # few, so that two texts are sometimes equal
_OPEN_END = 8  # how far from its bound, or from 0, a number with no limit is taken


@dataclass
class Turn:
    """One try at a move, with all that is needed to make it again."""

    move: str
    arguments: dict[str, Any] = field(default_factory=dict)
    dice: list[int] = field(default_factory=list)
    draws: list[str] = field(default_factory=list)
    answers: list[tuple[Span, Any]] = field(default_factory=list)  # as a scenario writes them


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


class LoggedChance(Chance):
    """Writes each die and draw into a turn."""

    def __init__(self, turn: Turn, random: Callable[[], float]) -> None:
        super().__init__(random)
        self.turn = turn

    def roll(self, faces: Sequence[int], span: Span) -> int:
        self.turn.dice.append(face := super().roll(faces, span))
        return face

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        return tuple([self.roll(faces, span) for _ in range(count)])

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        self.turn.draws.append(id := super().draw(ids, labels, source, span))
        return id


class RepeatedChance(LoggedChance):
    """An earlier turn's dice and draws where they still fit, and otherwise the first that does."""

    def __init__(self, turn: Turn, earlier: Turn) -> None:
        super().__init__(turn, lambda: 0.0)
        self._dice, self._draws = deque(earlier.dice), deque(earlier.draws)

    def roll(self, faces: Sequence[int], span: Span) -> int:
        if self._dice and (face := self._dice.popleft()) in faces:
            self.dice.append(face)
        return super().roll(faces, span)

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        if self._draws and (id := self._draws.popleft()) in ids:
            self.draws.append(id)
        return super().draw(ids, labels, source, span)


class _LoggedAnswers(Answers):
    """Answers at once, so that no move is paused, and writes each answer into a turn."""

    def __init__(self, turn: Turn) -> None:
        super().__init__()
        self.turn = turn

    def decide(self, question: Question) -> Any:
        raise NotImplementedError

    def answer(self, question: Question) -> Any:
        if self._replayed < len(self.record):  # its guard has asked this already
            return super().answer(question)
        answer = written = self.decide(question)
        self.record.append(answer)
        self._replayed += 1
        if isinstance(answer, tuple):
            written = answer[0] if len(answer) == question.most == 1 else list(answer)
        elif answer is None or isinstance(answer, str):
            written = str(answer or "")
        self.turn.answers.append((question.span, written))
        return answer


class RandomAnswers(_LoggedAnswers):
    def __init__(self, turn: Turn, luck: Luck) -> None:
        super().__init__(turn)
        self.luck = luck

    def decide(self, question: Question) -> Any:
        luck = self.luck
        if question.default is not None and luck.random() < 0.25:
            return question.default
        if question.kind == "choice":
            copies = (choice.id for choice in question.choices for _ in range(choice.copies))
            return tuple(luck.some(copies, luck.count(question.fewest, question.most)))
        if not question.fewest and luck.random() < 0.25:
            return None
        if question.kind == "number":
            return luck.number(question.bounds)
        return luck.word() if question.kind == "text" else luck.random() < 0.5


class RepeatedAnswers(_LoggedAnswers):
    """An earlier turn's answer to each question if it is still legal, and otherwise an automatic
    one, which takes what is `shunned` last."""

    def __init__(self, turn: Turn, earlier: Turn, shunned: frozenset[str]) -> None:
        super().__init__(turn)
        self._shunned = shunned
        self._earlier: defaultdict[Span, deque[Any]] = defaultdict(deque)
        for span, written in earlier.answers:
            self._earlier[span].append(written)

    def decide(self, question: Question) -> Any:
        if earlier := self._earlier[question.span]:
            try:
                return question.read(earlier.popleft())
            except InputError:
                pass
        if question.kind != "choice":
            return question.automatic()
        copies = [choice.id for choice in question.choices for _ in range(choice.copies)]
        return tuple(sorted(copies, key=self._shunned.__contains__)[: question.fewest])
