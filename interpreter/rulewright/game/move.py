"""A move in progress. It pauses by replay: at a question with no answer it stops, and on the answer
it is rolled back and run again from its recorded dice and answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance
from rulewright.runtime.parse_input import read_number
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run

Bot: TypeAlias = Callable[[Question], object]  # gives an answer as a player would


@dataclass(slots=True)
class Move:
    routine: Routine
    arguments: dict[str, Value]
    chance: Chance
    answers: Answers
    latest: Run | None = None

    def attempt(self, engine: Engine, cells: Cells) -> tuple[Run, Ending]:
        if self.latest:
            self.chance.rewind()
            self.answers.rewind()
        run = self.latest = Run(cells, self.chance, self.answers)
        return run, engine.attempt(run, self.routine, self.arguments)

    def unused(self) -> dict[str, list[object]]:
        """What the script still holds, by its key in a scenario."""
        left: dict[str, Iterable[object]] = {
            "dice": self.chance.dice,
            "draws": self.chance.draws,
            "answers": self.answers.script,
        }
        return {key: list(values) for key, values in left.items() if values}


class BotAnswers(Answers):
    """Never waits, so the move is run only once."""

    def __init__(self, bot: Bot, voice: Voice) -> None:
        super().__init__(auto=True, voice=voice)  # so no roll is asked for either
        self._bot = bot

    def answer(self, question: Question) -> Value:
        if self._replayed == len(self.record):
            self.script.append(self._bot(question))
        answer: Value = super().answer(question)
        return answer


def read_dice(dice: Iterable[object]) -> list[int]:
    faces: list[int] = []
    for typed in dice:
        if (face := read_number(typed)) is None:
            problem = tr("`{typed}` is not the face of a die", typed=str(typed))
            raise wrong_input(
                "bad-die", problem, tr("give one whole number for each die, as in `3,4`")
            )
        faces.append(face)
    return faces
