"""The bots of the game on the table. They think on a copy of it, so that no page has to wait."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.bots.seating import Answer, Make, Seating
from rulewright.bots.specs import read_bot
from rulewright.diagnostics import Diagnostic, InputError
from rulewright.game.saved import SavedGame
from rulewright.game.session import Session
from rulewright.game.steps import Step

_MOST = 2_000  # decisions in a row, in case a game among bots never ends


class BotPlayers:
    """They are `resting` when told to, or after `faults`, until somebody wakes them."""

    def __init__(self, game: SavedGame) -> None:
        self._game, self.texts = game, game.bots
        self.is_resting, self.faults = False, list[Diagnostic]()
        self._in_a_row = 0
        self._seating: Seating | None = None
        if self.texts:
            engine, cells = game.session.engine, game.session.cells
            seed = game.seed + game.session.ledger.head.entries
            try:
                specs = {seat: read_bot(engine, text, cells) for seat, text in self.texts.items()}
                self._seating = Seating(engine, specs, seed)
            except InputError as fault:  # an edit has taken its strategy away
                self.rest(fault.diagnostics)

    @property
    def are_seated(self) -> bool:
        return self._seating is not None

    @property
    def are_due(self) -> bool:
        """Whether the move, or the question that waits, is a bot's."""
        return self.have_the_move(self._game.session)

    def have_the_move(self, session: Session) -> bool:
        return self._seating.is_due(session) if self._seating else session.to_act in self.texts

    @property
    def are_ready(self) -> bool:
        return self.are_due and not self.is_resting

    def rest(self, faults: Sequence[Diagnostic] = ()) -> None:
        self.is_resting, self.faults = True, list(faults)

    def wake(self) -> None:
        if self._seating:
            self.is_resting, self.faults, self._in_a_row = False, [], 0

    def think(self, copy: Session) -> Make | Answer | None:
        """Needs no lock. Raises InputError if a bot has no legal move, or its strategy fails."""
        return self._seating.next(copy) if self._seating else None

    def do(self, action: Make | Answer) -> Step:
        """Raises RulewrightError."""
        assert self._seating
        game = self._game
        step = game.run(action.name) if isinstance(action, Make) else game.answer(action.value)
        self._seating.note(step.status)
        self._in_a_row += 1
        if step.status == "failed" or self._in_a_row >= _MOST:
            self.rest(step.diagnostics)
        return step
