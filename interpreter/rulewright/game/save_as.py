"""Putting a game that is being played into a new file."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import tr
from rulewright.saves import faults


def keep_as(game: SavedGame, path: str) -> None:
    """Copy it whole, with its history and any waiting question. Nothing is ever overwritten.

    Raises SaveError.
    """
    try:
        Path(path).touch(exist_ok=False)
    except FileExistsError:
        raise faults.out_of_reach(
            path, tr("it already exists"), tr("choose another name")
        ) from None
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or str(error)
        raise faults.out_of_reach(path, why, tr("choose another name")) from None
    try:
        with game._lock, closing(sqlite3.connect(os.path.abspath(path))) as copy:
            game._store._db.backup(copy)
    except BaseException as error:
        os.unlink(path)
        if isinstance(error, sqlite3.Error):
            raise faults.explain(path, error) from None
        raise
