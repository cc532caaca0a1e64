"""One move, run several times from the same table, with one generator and one script."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rulewright import Diagnostic, Game, Rules, Step
from rulewright.compiler.engine import Ending
from rulewright.game.move import Move
from rulewright.game.session import Session, unused_input


class _Session(Session):
    latest: Move | None = None

    def _ended(self, move: Move, ending: Ending) -> None:
        self.latest = move


class Series:
    """Each run takes the dice, draws and answers that the one before has left."""

    def __init__(
        self, rules: Rules, seed: int | None, state: str | None, script: Mapping[str, Iterable[str]]
    ) -> None:
        start = rules.new_game(seed, state).session
        self._cells, self._script = start.cells, script
        self._session = _Session(start.engine, {}, start.voice, start.seed)
        self.game = Game(self._session)

    def run(self, name: str, arguments: Mapping[str, str], *, auto: bool = False) -> Step:
        self._session.cells = dict(self._cells)
        left = self._left()
        dice, draws, answers = (left.get(key, ()) for key in ("dice", "draws", "answers"))
        return self.game.run(name, arguments, dice=dice, draws=draws, answers=answers, auto=auto)

    def _left(self) -> Mapping[str, Iterable[str]]:
        if (move := self._session.latest) is None:
            return self._script
        return {kind: map(str, values) for kind, values in move.unused().items()}

    def unused(self) -> list[Diagnostic]:
        """Warnings of what no run has needed."""
        return [unused_input(kind, values) for kind, values in self._left().items()]


def faults_of(step: Step) -> list[Diagnostic]:
    """Less the warnings of what was left for the next run."""
    return [found for found in step.diagnostics if found.code != "unused-input"]
