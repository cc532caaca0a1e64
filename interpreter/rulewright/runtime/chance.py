"""Where dice and draws come from: a paused move's record, then a script, then the generator."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rulewright.diagnostics import InputError, listed, suggest, wrong_input
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.runtime.naming import identify
from rulewright.source import Span


class Chance:
    """Without `random`, a die or draw that the script lacks is an error."""

    def __init__(
        self,
        random: Callable[[], float] | None,
        dice: Iterable[int] = (),
        draws: Iterable[str] = (),
        voice: Voice = SOURCE,
    ) -> None:
        self.voice = voice
        self.random = random
        self.dice = deque(dice)
        self.draws = deque(draws)
        self.record: list[Any] = []
        self._replayed = 0

    def rewind(self) -> None:
        """Give the recorded results again. The generator itself never goes back."""
        self._replayed = 0

    def roll(self, faces: Sequence[int], span: Span) -> int:
        face: int
        if self._replayed < len(self.record):
            face = self.record[self._replayed]
        else:
            if self.dice:
                face = self.dice.popleft()
                if face not in faces:
                    raise _impossible_face(face, faces, span)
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
        elif start == len(self.record) and random and not self.dice:
            sides = len(faces)
            rolled = [faces[int(random() * sides)] for _ in range(count)]
            self.record += rolled
        else:
            return tuple([self.roll(faces, span) for _ in range(count)])
        self._replayed += count
        return tuple(rolled)

    def draw(
        self, ids: Sequence[str], labels: Callable[[], Mapping[str, Shown]], span: Span
    ) -> str:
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
            elif self.random:
                id = ids[int(self.random() * len(ids))]
            else:
                problem = tr("something is drawn here, but `draws` has no id left for it")
                repair = tr("add one of {ids}", ids=listed(dict.fromkeys(ids)))
                raise wrong_input("too-few-draws", problem, repair, span)
            self.record.append(id)
        self._replayed += 1
        return id


def _impossible_face(face: int, faces: Sequence[int], span: Span) -> InputError:
    if isinstance(faces, range):
        possible: Shown = f"{faces[0]}..{faces[-1]}"
        closest = min(max(face, faces[0]), faces[-1])
    else:
        possible = listed(sorted(set(faces)))
        closest = min(faces, key=lambda other: abs(other - face))
    problem = tr("this die cannot show {face}", face=face)
    repair = tr("its faces are {faces}; the nearest is {closest}", faces=possible, closest=closest)
    return wrong_input("bad-die", problem, repair, span)
