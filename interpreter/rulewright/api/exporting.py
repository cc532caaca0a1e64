"""A game's state as YAML, and opening a saved game only to read it."""

from __future__ import annotations

import os
from contextlib import closing
from typing import TYPE_CHECKING

from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.table.writing import block, whole_state

if TYPE_CHECKING:
    from rulewright.api.game import Game
    from rulewright.api.rules import Rules
    from rulewright.api.saved import SavedGame


def state_yaml(game: Game) -> str:
    return "\n".join([*block(whole_state(game._engine, game._settled_cells())), ""])


def copy_of(rules: Rules, path: str) -> SavedGame:
    """The game in a file, in memory: fitting it to `rules` does not touch the file."""
    from rulewright.saves import faults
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
        game.switch(rules)
    except BaseException:
        game.close()
        raise
    return game
