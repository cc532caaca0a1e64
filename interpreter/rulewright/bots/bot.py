"""What a bot is. It keeps nothing between decisions, and takes its luck from `match.generator`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from rulewright.bots.options import Options, evenly
from rulewright.ir.program import Routine
from rulewright.runtime.questions import Question

if TYPE_CHECKING:
    from rulewright.bots.match import Match

Seat: TypeAlias = str | None  # None in a game with no players


class Bot:
    """This one is `random`. Each method gives a place among what it is offered.

    A bot is offered everything, and asked again without what turns out to be refused. One that
    `looks_ahead` is offered only what has been tried first, and is not asked if that leaves one.
    """

    looks_ahead = False

    def move(self, match: Match, seat: Seat, moves: Sequence[Routine]) -> int:
        return evenly(match.generator, len(moves))

    def answer(self, match: Match, seat: Seat, question: Question, answers: Options) -> int:
        return evenly(match.generator, answers.count)


RANDOM = Bot()
