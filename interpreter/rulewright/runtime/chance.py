"""Where dice and draws come from: a paused move's record, then a script, then the generator or
the players' real dice and cards."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor
from typing import Any, TypeAlias

from rulewright.diagnostics import listed, suggest, wrong_input
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.value import Items
from rulewright.runtime.parse_input import identify
from rulewright.runtime.questions import Script, Waiting
from rulewright.runtime.real_dice import (
    ChanceQuestion,
    DiceQuestion,
    DrawQuestion,
    as_read,
    impossible_face,
)
from rulewright.source import Span

Labels: TypeAlias = Callable[[], Mapping[str, Shown]]


class Chance:
    """Without `random`, a die or draw that the script lacks is an error. While it `asks`, such a
    die or draw pauses the move at a question, whose answer goes to `accept`."""

    asks = False

    def __init__(
        self,
        random: Callable[[], float] | None,
        dice: Iterable[int] = (),
        draws: Iterable[str] = (),
        voice: Voice = SOURCE,
    ) -> None:
        self.voice = voice
        self.random = random
        self.dice: Script[int] = deque(dice) if dice else ()
        self.draws: Script[str] = deque(draws) if draws else ()
        self.record: list[Any] = []
        self._replayed = 0

    def lengthen(self, dice: Iterable[int], draws: Iterable[str]) -> None:
        """Add to the script."""
        self.dice, self.draws = deque([*self.dice, *dice]), deque([*self.draws, *draws])

    def rewind(self) -> None:
        """Give the recorded results again. The generator itself never goes back."""
        self._replayed = 0

    def accept(self, question: ChanceQuestion, answer: Items) -> None:
        """Record what the players rolled or drew. An empty answer leaves it to the generator."""
        assert self.random
        among = question.among
        self.record += answer or [
            among[int(self.random() * len(among))] for _ in range(question.most)
        ]

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int
        if self._replayed < len(self.record):
            face = self.record[self._replayed]
        else:
            if self.dice:
                face = as_read(self.dice.popleft(), faces)
                if face not in faces:
                    raise impossible_face(face, faces, span)
            elif self.asks:
                raise Waiting(DiceQuestion.about(1, faces, span))
            elif self.random:
                face = faces[int(self.random() * len(faces))]
            else:
                problem = tr("a die is rolled here, but `dice` has no value left for it")
                raise wrong_input("too-few-dice", problem, tr("add one value for each die"), span)
            self.record.append(face)
        self._replayed += 1
        return face

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        start, random = self._replayed, self.random
        if start + count <= len(self.record):
            rolled = self.record[start : start + count]
        elif self.asks and (missing := start + count - len(self.record) - len(self.dice)) > 0:
            for _ in range(count - missing):
                self.roll(faces, span)
            raise Waiting(DiceQuestion.about(missing, faces, span))
        elif start == len(self.record) and random and not self.dice:
            rolled, sides = [], len(faces)
            for _ in range(count):  # quicker than a comprehension, before Python 3.12
                rolled.append(faces[floor(random() * sides)])
            self.record += rolled
        else:
            return tuple([self.roll(faces, span) for _ in range(count)])
        self._replayed += count
        return tuple(rolled)

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        """One of `ids`, in which a card stands once for each of its copies."""
        id: str
        if self._replayed < len(self.record):
            id = self.record[self._replayed]
        else:
            if self.draws:
                typed = self.draws.popleft()
                found = identify(typed, labels(), self.voice)
                if found is None:
                    problem = tr("`{id}` is not there to be drawn", id=typed)
                    raise wrong_input("bad-draw", problem, suggest(typed, ids), span)
                id = found
            elif self.asks and len(set(ids)) > 1:
                raise Waiting(DrawQuestion.about(ids, labels(), source, span))
            elif self.random:
                id = ids[int(self.random() * len(ids))]
            else:
                problem = tr("something is drawn here, but `draws` has no id left for it")
                repair = tr("add one of {ids}", ids=listed(dict.fromkeys(ids)))
                raise wrong_input("too-few-draws", problem, repair, span)
            self.record.append(id)
        self._replayed += 1
        return id
