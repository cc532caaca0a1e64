"""Telling beforehand that other packs or modules would cancel a saved game's waiting move."""

from __future__ import annotations

from rulewright.diagnostics import InputError, wrong_input
from rulewright.game.reopening import require_move_goes_on
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import Phrase, tr


def cancellation(file: str | None, rules: Rules) -> Phrase | None:
    """What to tell, if opening the file with these rules would. Raises SaveError."""
    try:
        require_move_goes_on(file, rules)
    except InputError as fault:
        return fault.diagnostics[0].problem
    return None


def not_switched(problem: Phrase) -> InputError:
    repair = tr("leave out the flags that switch them, and finish the move first")
    return wrong_input("question-waiting", problem, repair)
