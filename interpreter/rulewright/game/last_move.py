"""The move that the one at the screen can amend, and what of it is theirs to change.

Bots move at once, so it is the latest in which a person had a say.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass

from rulewright.diagnostics import InputError
from rulewright.game import reopening
from rulewright.game.amending import Answer, Given, Rehearsal
from rulewright.game.log import Entry
from rulewright.game.saved import SavedGame
from rulewright.game.saved_session import SavedSession
from rulewright.game.seat_view import View
from rulewright.game.session import Session, spoken
from rulewright.state.arguments import read_arguments

_MOST_SINCE = 50  # moves of bots


@dataclass(frozen=True)
class Decider:
    """The one at the screen. With no `view` they see the whole truth."""

    view: View | None
    players: Collection[str]
    bots: Collection[str]

    def decides(self, by: str | None, audience: Collection[str] | None) -> bool:
        """Whether they may see and change what `by` has answered."""
        if by in self.bots:
            return False
        if self.view is None:
            return True
        viewer = self.view.viewer
        if audience is not None:
            return viewer in audience and by in (None, viewer)
        return viewer in (None, by) or by not in self.players


@dataclass(frozen=True)
class LastMove:
    """`items` are to be numbered as they are listed, since a gap would tell of a secret question.

    `since` counts the moves that bots have made or begun after it.
    """

    items: list[Given | Answer]
    session: SavedSession
    rehearsal: Rehearsal
    since: int

    @property
    def name(self) -> str:
        return self.rehearsal.played.routine.name

    @property
    def label(self) -> str:
        label = self.session.engine.selection.label(self.rehearsal.played.routine)
        return self.session.voice.say(label)

    def check(self, answers: dict[int, object], arguments: dict[str, object]) -> None:
        """Raises InputError if amending with these would."""
        played, voice = self.rehearsal.played, self.session.voice
        try:
            self.rehearsal.read(answers, voice)
            read_arguments(self.session.engine, played.before, played.routine, arguments, voice)
        except InputError as fault:
            raise spoken(fault, voice) from None

    def go_back(self, game: SavedGame) -> list[Entry]:
        """Take back what bots have done since. Gives the moves that are undone."""
        if not self.since:
            return []
        is_waiting = game.question is not None
        game.abandon()
        return [game.undo() for _ in range(self.since - is_waiting)]


def last_move(
    game: SavedGame, decider: Decider, is_a_bots: Callable[[Session], bool]
) -> LastMove | None:
    """`is_a_bots` tells whether a bot has the move."""
    session, since = game.session, 0
    with game.store.transaction():
        while since <= _MOST_SINCE and (rehearsal := session.rehearsal()):
            played = rehearsal.played
            items: list[Given | Answer] = [
                it
                for it in rehearsal.answers
                if decider.decides(it.question.by, it.question.audience)
            ]
            stands = played.status in ("done", "waiting")
            earlier = _without_last(session) if stands and decider.bots else session
            if not is_a_bots(earlier):
                given = played.given(session.engine, session.voice)
                items[:0] = [it for it in given if decider.decides(it.by, it.audience)]
            elif not items:
                if not stands or played.amends:  # it cannot simply be taken back
                    break
                session, since = earlier, since + 1
                continue
            return LastMove(items, session, rehearsal, since)
    return None


def _without_last(session: SavedSession) -> SavedSession:
    """A copy of the game before the move that waits, or else the last one. It is never written."""
    ledger = session.ledger.copy()
    if session.paused:
        ledger.head.waiting = None
    else:
        ledger.undo()
    return reopening.reopen(ledger, session.rules, session.voice)[0]
