"""Bots in a live game. They play through its session, so their moves are saved like any other."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from rulewright.bots.bot import Seat
from rulewright.bots.match import Match, Record
from rulewright.bots.specs import BotSpec, read_bot
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError
from rulewright.ir.program import Routine
from rulewright.runtime import turns
from rulewright.runtime.questions import Question
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed


class _Step(Protocol):
    @property
    def status(self) -> str: ...


Step = TypeVar("Step", bound=_Step, covariant=True)


class Live(Protocol[Step]):
    """What is needed of a `Session`."""

    cells: Cells

    @property
    def paused(self) -> object: ...
    def waiting(self) -> tuple[Any, Question]: ...
    def settled_cells(self) -> Cells: ...
    def apply(self, name: str) -> Step: ...
    def answer(self, answer: object) -> Step: ...


@dataclass(frozen=True)
class Make:
    seat: Seat
    name: str


@dataclass(frozen=True)
class Answer:
    """`seat` may be a role."""

    seat: Seat
    value: object


class Seating:
    """Raises InputError for a bot that is not there. Real dice are left to the people at the
    table, and so is a role's question, unless `roles` gives it to chance."""

    def __init__(
        self,
        engine: Engine,
        bots: Mapping[Seat, str | BotSpec] | Mapping[str, str | BotSpec],
        seed: int,
        *,
        roles: bool = False,
    ) -> None:
        self.specs: dict[Seat, BotSpec] = {
            seat: read_bot(engine, it) if isinstance(it, str) else it for seat, it in bots.items()
        }
        made = {seat: spec.make(engine) for seat, spec in self.specs.items()}
        self._match = Match(engine, made, Random(f"bots/{seed}"))
        self._program, self._roles = engine.program, roles
        self._making: Routine | None = None
        self._struck: list[Routine] = []  # refused after a die, from the state `_struck_at`
        self._struck_at: Cells = {}

    def _whose(self, session: Live[Any]) -> Seat:
        cells, seats = session.cells, self._program.course.seats
        who = by.id if session.paused and (by := session.waiting()[1].by) else None
        if who in self._program.roles or (seats and who in cells[seats.entity]):
            return who
        active = turns.read(self._program, cells, "active")
        return active if isinstance(active, str) else None

    def is_due(self, session: Live[Any]) -> bool:
        """Whether a bot has the move, or the question that waits."""
        seat, program, cells = self._whose(session), self._program, session.cells
        if not session.paused:
            is_on = turns.read(program, cells, "started") is not False
            return is_on and not turns.read(program, cells, "over") and seat in self.specs
        if isinstance(session.waiting()[1], ChanceQuestion):
            return False
        return self._roles if seat in program.roles else seat in self.specs

    def next(self, session: Live[Any]) -> Make | Answer | None:
        """What the bot that is due wants done. Tell `note` how it went. Raises InputError if the
        bot has no legal move, or its strategy fails."""
        if not self.is_due(session):
            return None
        seat, before = self._whose(session), session.settled_cells()
        if before != self._struck_at:
            self._making, self._struck, self._struck_at = None, [], before
        try:
            if session.paused:
                move = session.waiting()[0]
                record = Record(
                    move.routine, move.chance.record, move.answers.record, move.arguments
                )
                return Answer(seat, self._match.choose_answer(before, record))
            self._making = self._match.choose_move(before, self._struck)
        except Failed as failure:
            raise InputError(failure.diagnostic) from None
        if self._making is None:
            raise InputError(self._match.why_stuck())
        return Make(seat, self._making.name)

    def note(self, status: str) -> None:
        """A move that is refused after a die is not tried again, which would be a free roll."""
        if status == "refused" and self._making:
            self._struck.append(self._making)
        elif status == "done":
            self._struck.clear()
        if status != "waiting":
            self._making = None

    def play(self, session: Live[Step]) -> Step | None:
        """Make one move or give one answer, if a bot is due. Raises InputError as `next` does."""
        if (action := self.next(session)) is None:
            return None
        step = (
            session.apply(action.name) if isinstance(action, Make) else session.answer(action.value)
        )
        self.note(step.status)
        return step
