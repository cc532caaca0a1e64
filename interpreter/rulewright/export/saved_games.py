"""A game's state as YAML, and opening a saved game only to read it."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.state.writing import block, whole_state

if TYPE_CHECKING:
    from rulewright.game.game import Game
    from rulewright.game.rules import Rules
    from rulewright.game.saved import SavedGame


def state_yaml(game: Game) -> str:
    return "\n".join([*block(whole_state(game._engine, game._settled_cells())), ""])


def left_waiting() -> Diagnostic:
    problem = tr("the move that waits for an answer is left out")
    repair = tr("finish the move, and export again")
    return Diagnostic("question-waiting", None, problem, repair, "warning")


def _of_an_export(notice: Diagnostic) -> Diagnostic | None:
    """A notice speaks of a game that goes on, but this one is thrown away."""
    problem, values = notice.problem, notice.problem.values.get("values")
    match notice.code:
        case "pack-changed":
            return None
        case "move-cancelled":
            return left_waiting()
        case "set-aside":
            problem = tr(
                "the export leaves out what these rules cannot hold: {values}", values=values
            )
        case "missing-field":
            problem = tr("the export makes up what these rules need: {values}", values=values)
    return replace(notice, problem=problem, repair=tr("the saved game is unchanged"))


def copy_of(rules: Rules, path: str, *, fitted: bool) -> SavedGame:
    """The game in a file, which is only read. Its `notices` tell what fitting its state to `rules`
    means for an export. Unless `fitted`, only its history can be read, just as the file has it."""
    from rulewright.game.saved import SavedGame

    if not os.path.exists(path):
        problem = tr("there is no saved game {file}", file=path)
        raise wrong_input("usage", problem, tr("name the file that was given to `--save`"))
    game = SavedGame(rules, path, 0, dict, only_read="state" if fitted else "history")
    game.notices = [told for found in game.notices if (told := _of_an_export(found))]
    return game
