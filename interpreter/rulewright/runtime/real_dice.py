"""The questions that stand in for the generator when players roll and draw for themselves."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics import InputError, listed, suggest, wrong_input
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir.types import Int
from rulewright.runtime.parse_input import identify, means_nothing, read_number, split_list
from rulewright.runtime.questions import Choice, Question
from rulewright.source import Span

_LISTED = 24
_SHOW_ZERO = range(1, 11), range(1, 101), range(1, 1001)


@dataclass(slots=True)
class ChanceQuestion(Question):
    """Its answer is `most` items of `among`, or none of them to leave it to the generator."""

    among: Sequence[Any] = ()


class DiceQuestion(ChanceQuestion):
    @classmethod
    def about(cls, count: int, faces: Sequence[int], span: Span) -> DiceQuestion:
        is_plain = list(faces[:1]) == [1] and isinstance(faces, range)
        die = die_name(faces)
        prompt = tr("Roll {dice}", dice=die if count == 1 else f"{count}{die}")
        choices = () if is_plain else tuple(Choice(str(n), n) for n in sorted(set(faces)))
        bounds = Int(min(faces), max(faces))
        return cls("dice", span, prompt, None, choices, count, count, bounds, among=faces)

    def read(self, given: object, voice: Voice = SOURCE) -> tuple[int, ...]:
        if means_nothing(given) or given in ([], ()):
            return ()
        if isinstance(given, list | tuple):
            words = list(given)
        else:
            words = [word for item in split_list(str(given)) for word in re.split(r"\s+", item)]
        faces = [as_read(face, self.among) for face in map(read_number, words) if face is not None]
        if not len(faces) == len(words) == self.most:
            repair = tr(
                "give {count, plural, one {the face of the die} other {# faces, one for each die}}",
                count=self.most,
            )
            raise self._wrong(given, repair)
        for face in faces:
            if face not in self.among:
                raise impossible_face(face, self.among, self.span)
        return tuple(faces)


class DrawQuestion(ChanceQuestion):
    @classmethod
    def about(
        cls, ids: Sequence[str], labels: Mapping[str, Shown], source: Shown, span: Span
    ) -> DrawQuestion:
        prompt = tr("What was drawn ({source})?", source=source)
        choices = tuple(Choice(id, label) for id, label in labels.items())
        return cls("draw", span, prompt, None, choices, among=ids)

    def read(self, given: object, voice: Voice = SOURCE) -> tuple[str, ...]:
        if isinstance(given, list | tuple) and len(given) <= 1:
            given = given[0] if given else None
        labels = {choice.id: choice.label for choice in self.choices}
        if given is not None and (id := identify(str(given), labels, voice)):
            return (id,)
        if means_nothing(given):
            return ()
        problem = tr("`{id}` is not there to be drawn", id=str(given))
        raise wrong_input("bad-draw", problem, suggest(str(given), labels), self.span)


def die_name(faces: Sequence[int]) -> str:
    if isinstance(faces, range) and (faces.start == 1 or len(faces) > _LISTED):
        return f"d{len(faces)}" if faces.start == 1 else f"d({faces[0]}..{faces[-1]})"
    return f"d({', '.join(map(str, faces[:_LISTED]))}{', …' * (len(faces) > _LISTED)})"


def as_read(face: int, faces: Sequence[int]) -> int:
    """A real d10 shows 0 for 10, and a d100 shows 00."""
    return len(faces) if face == 0 and faces in _SHOW_ZERO else face


def impossible_face(face: int, faces: Sequence[int], span: Span) -> InputError:
    if isinstance(faces, range):
        possible: Shown = f"{faces[0]}..{faces[-1]}"
        closest = min(max(face, faces[0]), faces[-1])
    else:
        possible = listed(sorted(set(faces)))
        closest = min(faces, key=lambda other: abs(other - face))
    problem = tr("this die cannot show {face}", face=face)
    repair = tr("its faces are {faces}; the nearest is {closest}", faces=possible, closest=closest)
    return wrong_input("bad-die", problem, repair, span)
