"""Moving a game that was begun in memory into the user's data folder."""

from __future__ import annotations

from rulewright.diagnostics import Diagnostic
from rulewright.game.rules import Rules
from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import Phrase, tr
from rulewright.saves.faults import SaveError
from rulewright.saves.library import Library


def is_begun(game: SavedGame) -> bool:
    """Whether anybody has done anything. The start of a game runs by itself."""
    if game.session.is_starting and (paused := game.session.paused):
        return bool(paused[0].answers.record or (game.real_dice and paused[0].chance.record))
    latest = game.log(-1, undone=True)
    return bool(game.step or any(entry.kind != "start" or entry.answers for entry in latest))


def keep_in(library: Library, game: SavedGame, rules: Rules) -> tuple[SavedGame, str]:
    """The same game in a new file, and that file. `game` stays open. Raises SaveError."""
    file = library.free_path()
    try:
        game.save_as(str(file))
    except SaveError:
        if not file.exists():
            raise
        game.save_as(str(file := library.free_path()))  # another game took the name meanwhile
    return rules.open_game(file), str(file)


def not_kept(fault: SaveError, repair: Phrase) -> Diagnostic:
    problem = tr("this game is not saved, because {why}", why=fault.diagnostics[0].problem)
    return Diagnostic("save-failed", None, problem, repair, "warning")
