"""The answers that a question allows, numbered without listing them."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from math import floor
from random import Random
from typing import Any

from rulewright.odds.answering import every_answer
from rulewright.runtime.questions import Question

OPEN_RANGE = 100  # the numbers that are tried from a range with no end
_FINE_ENOUGH = 2**32  # among more, a float from the generator cannot choose evenly


def evenly(generator: Random, count: int) -> int:
    return floor(generator.random() * count) if count < _FINE_ENOUGH else generator.randrange(count)


def skipping(place: int, refused: Sequence[int]) -> int:
    """The place among all, from that among those which are left. `refused` is in order."""
    return place + bisect_left(range(len(refused)), place + 1, key=lambda at: refused[at] - at)


class Options:
    """Each is as `Answers.record` holds it. `refused` has the places, among all, that are out.

    Where one thing is to be taken, they come in the order of `Answers.offhand`.
    """

    __slots__ = ("_every", "_question", "_total", "count", "refused")

    def __init__(self, question: Question, refused: Sequence[int] = ()) -> None:
        self._question, self.refused = question, refused
        self._every, self._total = _every(question)
        self.count = self._total - len(refused)

    def among_all(self, place: int) -> int:
        return skipping(place, self.refused) if self.refused else place

    def __getitem__(self, place: int) -> Any:
        return self._every[self.among_all(place)]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(self.count))

    def place_of(self, taken: Sequence[str]) -> int | None:
        """That of an allowed answer to a choice of several, unless it has been refused."""

        def order(ids: Sequence[str]) -> list[int]:
            counts = Counter(ids)
            return [len(ids), *(counts[choice.id] for choice in self._question.choices)]

        low, high, wanted = 0, self._total - 1, order(taken)
        while low < high:  # there may be more than `bisect` can count
            middle = (low + high) // 2
            low, high = (middle + 1, high) if order(self._every[middle]) < wanted else (low, middle)
        return None if low in self.refused else low - bisect_left(self.refused, low)


def _every(question: Question) -> tuple[Any, int]:
    if question.kind == "choice" and question.most == 1:
        ones = [(choice.id,) for choice in question.choices] + [()] * (not question.fewest)
        return ones, len(ones)
    if found := every_answer(question):
        return found
    if question.kind != "number":
        return [question.automatic()], 1
    low, high = question.bounds.low, question.bounds.high
    first = low if low is not None else 0 if high is None else high - OPEN_RANGE + 1
    numbers = [*range(first, first + OPEN_RANGE)] + [None] * (not question.fewest)
    return numbers, len(numbers)


def allows(question: Question, answer: Any) -> bool:
    """Whether an answer that was recorded in another state is one to this question."""
    if question.kind == "choice":
        return (
            isinstance(answer, tuple)
            and question.fewest <= len(answer) <= question.most
            and not Counter(answer) - Counter(question.every_copy())
        )
    if answer is None:
        return not question.fewest
    if question.kind == "number":
        return type(answer) is int and answer in question.bounds
    return isinstance(answer, bool if question.kind == "yes_no" else str)
