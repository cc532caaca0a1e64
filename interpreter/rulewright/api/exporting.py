"""A game's state as YAML, and opening a saved game only to read it."""

from __future__ import annotations

import os
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.table.writing import block, whole_state

if TYPE_CHECKING:
    from rulewright.api.game import Game
    from rulewright.api.rules import Rules
    from rulewright.api.saved import SavedGame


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
    """The game in a file, in memory. Fitting its state to `rules` does not touch the file, and
    its `notices` tell only what that means for an export. Unless `fitted`, only its history can be
    read, which is then just as the file has it."""
    from rulewright.api.adapting import require_same_pack
    from rulewright.saves import faults
    from rulewright.saves.ledger import Ledger
    from rulewright.saves.store import Store

    if not os.path.exists(path):
        problem = tr("there is no saved game {file}", file=path)
        raise wrong_input("usage", problem, tr("name the file that was given to `--save`"))
    game = rules.open_game(None)
    try:
        with closing(Store(path)) as store, store.transaction():
            if store.is_blank():
                raise faults.not_a_save(path)
            store._db.backup(game._store._db)
        game._store.name = path
        if fitted:
            game.switch(rules)
            game.notices = [told for found in game.notices if (told := _of_an_export(found))]
        else:
            with game._told(), game._store.transaction():
                game._ledger, game.notices = Ledger.read(game._store), []
                require_same_pack(game._ledger, rules)
    except BaseException:
        game.close()
        raise
    return game
