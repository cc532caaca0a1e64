"""The public face of a session."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rulewright.diagnostics import Diagnostic, InputError, wrong_input
from rulewright.game.amending import Answer
from rulewright.game.seat_view import View
from rulewright.game.session import Session, spoken
from rulewright.game.steps import Event, Question, Step
from rulewright.i18n.phrase import tr
from rulewright.state.making import HAS_HOMEBREW
from rulewright.state.view import flat
from rulewright.state.writing import block, whole_state

if TYPE_CHECKING:
    from rulewright.bots.seating import Seating


class Game:
    """Made by `Rules.new_game`. Wrong input raises InputError and changes nothing.

    `notices` tells what homebrew has brought to the table of a `state`.
    """

    def __init__(self, session: Session, notices: Iterable[Diagnostic] = ()) -> None:
        self.session, self.notices = session, list(notices)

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
    def brisk(self) -> bool:
        """While it is set, a `seldom` question takes its default without pausing."""
        return self.session.brisk

    @brisk.setter
    def brisk(self, wanted: bool) -> None:
        self.session.brisk = bool(wanted)

    @property
    def state(self) -> dict[str, Any]:
        """Every value by its path. While a question waits, the move's changes so far are in it."""
        return flat(self.session.engine, self.session.cells)

    @property
    def question(self) -> Question | None:
        return self.session.question

    @property
    def players(self) -> list[str]:
        """The ids of the seats in order, with those who are out."""
        return self.session.players

    @property
    def active(self) -> str | None:
        return self.session.active

    @property
    def turn(self) -> int | None:
        return self.session.turn

    @property
    def over(self) -> bool:
        return self.session.over

    @property
    def winners(self) -> list[str]:
        return self.session.winners

    @property
    def won(self) -> bool | None:
        """How a game with no players has ended."""
        return self.session.won

    @property
    def to_act(self) -> str | None:
        """Whoever the waiting question is for, else the active seat. None if that is anybody,
        or the game is over."""
        return self.session.to_act

    def legal_moves(self) -> list[str]:
        """The names of the moves that can be made now. None can while a question waits."""
        offers = [] if self.session.paused else self.session.legal_moves()
        return [offer.id for offer in offers if offer.possible]

    def clone(self) -> Game:
        """The same game, with the same dice to come, to be played apart. It is never saved."""
        return Game(self.session.clone())

    def view(self, viewer: str | None = None) -> View:
        """What a seat, another entity or a role may see. With no `viewer`, what everybody does."""
        return View(self, viewer)

    def events_so_far(self) -> list[Event]:
        """The whole truth, from which each view takes its `events`."""
        return self.session.events_so_far()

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

    def last_answers(self) -> list[Answer]:
        """Those of the move that `amend` would make again, given or assumed."""
        rehearsal = self.session.rehearsal()
        return rehearsal.answers if rehearsal else []

    def amend(
        self,
        answers: Mapping[int, object] | None = None,
        arguments: Mapping[str, object] | None = None,
        *,
        without: Iterable[str] = (),
    ) -> Step:
        """Make the waiting move, or else the last one, again with other `answers`, by their
        numbers, with other `arguments`, or `without` some of those that it had. Every roll, and
        every answer that still fits, is kept."""
        return self.session.amend(answers or {}, arguments or {}, without)

    def run_bot(self, bot: str | Seating) -> Step:
        """Have a bot make one decision: answer the waiting question, or else begin a move.

        `bot` is one such as "random" or "hold_at n=25", or a `Seating` of several.
        """
        from rulewright.bots.seating import Make

        session = self.session
        try:
            seating = session.seating(bot) if isinstance(bot, str) else bot
            action = seating.next(session)
            if action is None:
                repair = tr(
                    "a bot cannot roll real dice, play for another seat, or go on with a game that"
                    " is over"
                )
                raise wrong_input("bad-value", tr("no bot has anything to decide now"), repair)
        except InputError as fault:
            raise spoken(fault, session.voice) from None
        step = self.run(action.name) if isinstance(action, Make) else self.answer(action.value)
        seating.note(step.status)
        return step

    def abandon(self) -> None:
        """Give up the waiting move, if there is one. Its dice are not rolled again. The start
        of a game cannot be given up: its question goes on waiting."""
        self.session.abandon()

    def export_state(self) -> str:
        """YAML from which `state` or `--state` makes just this state, less any waiting move."""
        state = whole_state(self.session.engine, self.session.settled_cells())
        state |= {HAS_HOMEBREW: self.session.homebrew} if self.session.homebrew else {}
        return "\n".join([*block(state), ""])
