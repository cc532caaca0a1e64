"""One move, run several times from the same table, with one generator and one script."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping

from rulewright import Diagnostic, Game, Rules, SavedGame, Step
from rulewright.compiler.engine import Ending
from rulewright.game.move import Move
from rulewright.game.session import Session, unused_input


class _Session(Session):
    latest: Move | None = None

    def _ended(self, move: Move, ending: Ending) -> None:
        if move.routine is not self.engine.program.course.start:
            self.latest = move


class Series:
    """Each run takes the dice, draws and answers that the one before has left."""

    def __init__(
        self,
        rules: Rules,
        seed: int | None,
        state: str | None,
        script: Mapping[str, Iterable[str]],
        players: int | None = None,
    ) -> None:
        self._cells = rules.cells(state, players)
        self._script = {kind: list(values) for kind, values in script.items()}
        seed = secrets.randbelow(10**9) if seed is None else seed
        self._session = _Session(rules.engine, dict(self._cells), rules.voice, seed)
        self.game = Game(self._session)

    def begin(self, *, auto: bool = False) -> Step | None:
        """Lay the table again, and run the game's start, if it has one."""
        self._script = self._left()
        self._session.cells, self._session.latest = dict(self._cells), None
        start = self._session.begin()
        return start and answered(self.game, start, self._script.get("answers", []), auto)

    def run(self, name: str, arguments: Mapping[str, str], *, auto: bool = False) -> Step:
        left = self._left()
        dice, draws, answers = (left.get(key, ()) for key in ("dice", "draws", "answers"))
        return self.game.run(name, arguments, dice=dice, draws=draws, answers=answers, auto=auto)

    def _left(self) -> dict[str, list[str]]:
        if (move := self._session.latest) is None:
            return self._script
        return {kind: list(map(str, values)) for kind, values in move.unused().items()}

    def unused(self) -> list[Diagnostic]:
        """Warnings of what no run has needed."""
        return [unused_input(kind, values) for kind, values in self._left().items() if values]


def answered(game: Game, step: Step, answers: list[str], auto: bool) -> Step:
    """Take a waiting step further, and remove the `answers` that it uses."""
    while answers and step.question:
        step = game.answer(answers.pop(0))
    if auto and step.question:
        step = (game if isinstance(game, SavedGame) else game.session).go_on((), (), auto=True)
    return step


def faults_of(step: Step) -> list[Diagnostic]:
    """Less the warnings of what was left for the next run."""
    return [found for found in step.diagnostics if found.code != "unused-input"]
