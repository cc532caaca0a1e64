"""The public face of a session."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from rulewright.game.session import Session
from rulewright.game.steps import Question, Step
from rulewright.state.view import flat
from rulewright.state.writing import block, whole_state


class Game:
    """Made by `Rules.new_game`. Wrong input raises InputError and changes nothing."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def seed(self) -> int:
        return self.session.seed

    @property
    def real_dice(self) -> bool:
        """While it is set, each roll and draw is a question, unless the move runs with `auto`."""
        return self.session.real_dice

    @real_dice.setter
    def real_dice(self, wanted: bool) -> None:
        self.session.real_dice = wanted

    @property
    def state(self) -> dict[str, Any]:
        """Every value by its path. While a question waits, the move's changes so far are in it."""
        return flat(self.session.engine, self.session.cells)

    @property
    def question(self) -> Question | None:
        return self.session.question

    def run(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        dice: Iterable[int | str] = (),
        draws: Iterable[str] = (),
        answers: Iterable[object] = (),
        auto: bool = False,
    ) -> Step:
        """Run a move, check, rule or table. What `dice` and `draws` leave open is random.
        What `answers` leaves open waits for `answer`, or with `auto` is answered automatically."""
        return self.session.apply(name, arguments, dice, draws, answers, auto)

    def answer(self, answer: object) -> Step:
        """Answer the waiting question: an option's id or a list of them, a number, a bool or a
        text. After a wrong answer the question still waits. If the move then meets a wrong
        scripted die or draw, it is abandoned."""
        return self.session.answer(answer)

    def abandon(self) -> None:
        """Give up the waiting move, if there is one. Its dice are not rolled again."""
        self.session.roll_back()

    def export_state(self) -> str:
        """YAML from which `state` or `--state` makes just this state, less any waiting move."""
        state = whole_state(self.session.engine, self.session.settled_cells())
        return "\n".join([*block(state), ""])
