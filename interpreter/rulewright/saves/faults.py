"""What can go wrong with the file of a saved game, in words."""

from __future__ import annotations

import sqlite3

from rulewright.diagnostics import Diagnostic, RulewrightError
from rulewright.i18n.phrase import Phrase, Shown, tr


class SaveError(RulewrightError):
    """A saved game cannot be read or written. The file and the game are as they were."""


def _fault(code: str, problem: Phrase, repair: Phrase) -> SaveError:
    return SaveError(Diagnostic(code, None, problem, repair))


def not_a_save(file: str) -> SaveError:
    problem = tr("{file} is not a saved game", file=file)
    repair = tr("it has not been touched. Name a saved game, or a file that does not exist yet")
    return _fault("not-a-save", problem, repair)


def damaged(file: str) -> SaveError:
    problem = tr("the saved game {file} is damaged", file=file)
    return _fault("save-damaged", problem, tr("it has not been touched. Go back to a copy of it"))


def too_new(file: str, found: int, known: int) -> SaveError:
    problem = tr(
        "{file} is saved in format {found}, and this Rulewright reads up to format {known}",
        file=file,
        found=found,
        known=known,
    )
    return _fault("save-too-new", problem, tr("it has not been touched. Update Rulewright"))


def other_pack(file: str, stored: str, given: str) -> SaveError:
    problem = tr(
        "{file} is a game of `{stored}`, not of `{given}`", file=file, stored=stored, given=given
    )
    repair = tr("open it with `{stored}`, or save this game in another file", stored=stored)
    return _fault("other-game", problem, repair)


def out_of_reach(file: str, why: Shown, repair: Phrase) -> SaveError:
    problem = tr("the saved game {file} cannot be used: {why}", file=file, why=why)
    return _fault("save-failed", problem, repair)


def explain(file: str, error: sqlite3.Error) -> SaveError:
    """The file is called damaged only if SQLite finds it so."""
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return out_of_reach(file, tr("it has been moved or deleted"), tr("open it again"))
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            why = tr("another program is holding it")
            return out_of_reach(file, why, tr("nothing has changed. Try again in a moment"))
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            why = tr("the disk is full or does not answer")
            return out_of_reach(file, why, tr("nothing has changed. Make room, and try again"))
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            why = tr("the file or its folder is read-only or locked")
            repair = tr("nothing has changed. Allow writing there, or use another folder")
            return out_of_reach(file, why, repair)
        case sqlite3.SQLITE_TOOBIG:
            why = tr("a value is too large to be saved")
            return out_of_reach(file, why, tr("nothing has changed. Do less in one move"))
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(file)
    return out_of_reach(file, str(error), tr("nothing has changed. Try again in a moment"))
