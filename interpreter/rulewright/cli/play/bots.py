"""The bots at the table: who sits where, their moves, and taking those back."""

from __future__ import annotations

from rulewright import Diagnostic, Entry, InputError, Rules, SavedGame, Step
from rulewright.bots.seating import Seating
from rulewright.bots.specs import BotSpec, read_bot
from rulewright.diagnostics import wrong_input
from rulewright.game.session import Session
from rulewright.i18n.phrase import tr


def kept_seats(rules: Rules, game: SavedGame) -> dict[str, BotSpec]:
    """The bots that a saved game had. Raises InputError if an edit has taken one away."""
    kept = {seat: text for seat, text in game.bots.items() if seat in game.players}
    try:
        return {seat: read_bot(rules.engine, it, game.session.cells) for seat, it in kept.items()}
    except InputError as fault:
        (why, *_), repair = fault.diagnostics, tr("say who plays with `--bot`")
        problem = tr("this game's bots cannot be seated: {why}", why=why.problem)
        raise InputError(Diagnostic(why.code, None, problem, repair)) from None


class Bots:
    """They rest after a fault, an interruption or very many decisions, until a person says so."""

    MOST_IN_A_ROW = 5_000

    def __init__(self, game: SavedGame, specs: dict[str, BotSpec]) -> None:
        self.specs, self.are_resting, self.in_a_row = specs, False, 0
        self._seating = Seating(game.session.engine, specs, game.seed)

    def are_due(self, game: SavedGame) -> bool:
        return self.have_the_move(game.session)

    def have_the_move(self, session: Session) -> bool:
        return bool(self.specs) and self._seating.is_due(session)

    def decide(self, game: SavedGame) -> Step:
        """One move or answer. Raises InputError if there is none."""
        self.are_resting = True
        step = game.run_bot(self._seating)
        self.in_a_row += 1
        self.are_resting = step.status == "failed" or self.in_a_row >= self.MOST_IN_A_ROW
        return step

    def wake(self) -> None:
        self.are_resting, self.in_a_row = False, 0

    def undo(self, game: SavedGame) -> list[Entry]:
        """Back to the latest move that a person made or answered in. Raises InputError."""
        undone = [game.undo()]
        while self.are_due(game) and not self._has_a_person(undone[-1]):
            if not game.can_undo:
                for _ in undone:
                    game.redo()
                problem = tr("there is nothing to undo")
                raise wrong_input("no-history", problem, tr("only bots have moved so far"))
            undone.append(game.undo())
        return undone

    def redo(self, game: SavedGame) -> list[Entry]:
        """With the bots' moves that followed. Raises InputError."""
        redone = [game.redo()]
        while self.are_due(game) and game.can_redo:
            redone.append(game.redo())
        return redone

    def _has_a_person(self, entry: Entry) -> bool:
        choices = (event.details for event in entry.events if event.kind == "choice")
        return entry.kind == "correction" or any(
            it.get("asked") and it["by"] not in (None, *self.specs) for it in choices
        )
