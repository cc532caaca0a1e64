"""A move in progress. It pauses by replay: at a question with no answer it stops, and on the answer
it is rolled back and run again from its recorded dice and answers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance
from rulewright.runtime.parse_input import read_number
from rulewright.runtime.questions import Answers
from rulewright.runtime.secrecy import Audience, Veils
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run


@dataclass(slots=True)
class Move:
    routine: Routine
    arguments: dict[str, Value]
    chance: Chance
    answers: Answers
    latest: Run | None = None
    amends: bool = False  # it takes the place of one that was done
    privy: Audience = None  # who may see its value, or why it has come to nothing

    def attempt(
        self, engine: Engine, cells: Cells, veils: Veils | None = None
    ) -> tuple[Run, Ending]:
        if self.latest:
            self.chance.rewind()
            self.answers.rewind()
        run = self.latest = Run(cells, self.chance, self.answers)
        run.veils = veils
        return run, engine.attempt(run, self.routine, self.arguments)

    def unused(self) -> dict[str, list[object]]:
        """What the script still holds, by its key in a scenario."""
        left: dict[str, Iterable[object]] = {
            "dice": self.chance.dice,
            "draws": self.chance.draws,
            "answers": self.answers.script,
        }
        return {key: list(values) for key, values in left.items() if values}


def read_dice(dice: Iterable[object]) -> list[int]:
    faces: list[int] = []
    for typed in dice:
        if (face := read_number(typed)) is None:
            problem = tr("`{typed}` is not the face of a die", typed=str(typed))
            repair = tr("give one whole number for each die, as in `3,4`")
            raise wrong_input("bad-die", problem, repair)
        faces.append(face)
    return faces
