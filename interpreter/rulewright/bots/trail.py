"""The dice, draws and answers of one move, and going back on them when it is refused.

A refused move is run again with its latest answer ruled out, and so on back, depth first. It never
goes back past a die or a draw: the same result would let a bot answer knowing it, and a new one
would be a free roll.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from math import floor
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from rulewright.bots.bot import Bot, Seat
from rulewright.bots.options import Options, allows, evenly, skipping
from rulewright.i18n.phrase import Shown
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question, id_of
from rulewright.source import Span

NO_ARGUMENTS: Mapping[str, Value] = MappingProxyType({})
AFRESH: Any = ...  # in a record: to be rolled, drawn or asked again


class Record(NamedTuple):
    """A move, as `Chance.record` and `Answers.record` hold it. Only a person gives `arguments`."""

    routine: Routine
    chance: list[Any]
    answers: list[Any]
    arguments: Mapping[str, Value] = NO_ARGUMENTS


class NoneLeft(Exception):
    """Every answer to a question has been refused."""


class Trail(Chance, Answers):
    """`seat_of` tells whose a question is from who is asked, and `ask` puts it to that bot."""

    reads_labels = False
    is_offhand = True

    def __init__(
        self,
        generator: Random,
        bots: Mapping[Seat, Bot],
        seat_of: Callable[[str | None], Seat],
        ask: Callable[[Question, Sequence[int]], tuple[Options, int]],
    ) -> None:
        self._generator, self._random = generator, generator.random
        self.luck = generator.random  # for dice and draws
        self._bots, self._seat_of, self._ask = bots, seat_of, ask
        self.rolled: list[Any] = []
        self.answered: list[Any] = []
        self.fixed = 0  # so many of the answers can no longer be changed
        self._places: dict[int, int] = {}  # of each answer, among all to its question
        self._refused: dict[int, list[int]] = {}
        self._due_rolls: list[Any] = []  # to be given again, the next last
        self._due_answers: list[Any] = []

    def begin(self, chance: Sequence[Any] = (), answers: Sequence[Any] = ()) -> None:
        """A new move, which goes as recorded for as long as that is possible."""
        if chance or answers or self._due_rolls or self._due_answers:
            self._replay(chance, answers)
        self.rolled, self.answered, self.fixed = [], [], len(answers)
        if self._refused:
            self._refused = {}

    def _replay(self, chance: Sequence[Any], answers: Sequence[Any]) -> None:
        self._due_rolls, self._due_answers = [*chance[::-1]], [*answers[::-1]]
        self.rolled, self.answered = [], []

    def go_back(self) -> bool:
        """Rule out the latest answer, if it can still be changed."""
        if (last := len(self.answered) - 1) < self.fixed:
            return False
        self._refused.pop(last + 1, None)
        insort(self._refused.setdefault(last, []), self._places[last])
        self._replay(self.rolled, self.answered[:last])
        return True

    # Chance

    def _among(self, results: Sequence[Any]) -> Any:
        if (
            not self._due_rolls
            or (result := self._due_rolls.pop()) is AFRESH
            or result not in results
        ):
            if (count := len(results)) > 1:
                result, self.fixed = results[floor(self.luck() * count)], len(self.answered)
            else:
                result = results[0]
        self.rolled.append(result)
        return result

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int = self._among(faces)
        return face

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        return tuple([self._among(faces) for _ in range(count)])

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        id: str = self._among(ids)
        return id

    # Answers

    def offhand(self, who: str | None, among: Sequence[Any], is_choice: bool) -> int | None:
        if self._due_answers or (self._bots and self._seat_of(who) in self._bots):
            return None
        at = len(answered := self.answered)
        if not (refused := self._refused.get(at)):
            count = len(among)
            place = floor(self._random() * count) if is_choice else evenly(self._generator, count)
        elif left := len(among) - len(refused):
            place = skipping(evenly(self._generator, left), refused)
        else:
            raise NoneLeft
        self._places[at] = place
        it = among[place]
        answered.append(((it if type(it) is str else id_of(it)),) if is_choice else it)
        return place

    def answer(self, question: Question) -> Any:
        if not self._due_answers or not allows(question, answer := self._due_answers.pop()):
            at = len(self.answered)
            options, place = self._ask(question, self._refused.get(at, ()))
            answer, self._places[at] = options[place], options.among_all(place)
        self.answered.append(answer)
        return answer
