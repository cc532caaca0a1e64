"""A sound file is never called damaged, and one of an older format is changed only by play."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from rulewright import InputError, SaveError
from rulewright.cli.commands.export import copy_of
from rulewright.packs.finder import locate
from rulewright.saves import faults, store
from rulewright.saves.packs_in_use import in_use
from saves.keep_midway import KEPT, MIDWAY, load
from saves.small_game import small


@pytest.fixture
def file(tmp_path):
    with small().open_game(tmp_path / "game.save", 1) as game:
        game.run("tick")
    return tmp_path / "game.save"


def sql(file, query):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(query).fetchall()


def test_only_sqlites_own_word_for_it_counts():
    def code(number):
        error = sqlite3.DatabaseError("so says SQLite")
        if number:
            error.sqlite_errorcode = number
        return faults.explain("game.save", error).diagnostics[0].code

    damage = {number for number in range(29) if code(number) == "save-damaged"}
    assert damage == {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def test_a_value_that_is_too_large_for_sqlite(file):
    with small().open_game(file) as game:
        game.store._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 8000)
        with pytest.raises(SaveError, match="too large"):
            game.correct("note", "x" * 9000)
        assert (game.run("tick").status, game.state["note"]) == ("done", "")


@pytest.mark.parametrize(
    "error", [sqlite3.OperationalError("no such table"), UnicodeDecodeError("utf-8", b"", 0, 1, "")]
)
def test_the_callers_own_errors_are_not_blamed_on_the_file(error, file):
    def dice():
        raise error
        yield

    with small().open_game(file) as game, pytest.raises(type(error)):
        game.run("throw", dice=dice())


def test_a_row_that_is_too_deep_for_this_python(file, monkeypatch):
    def loads(text):
        raise RecursionError

    monkeypatch.setattr(store.json, "loads", loads)
    with pytest.raises(SaveError, match="nested too deeply"):
        in_use(file, [])


@pytest.mark.parametrize(
    "query",
    [
        "CREATE VIEW v AS SELECT * FROM history",
        "CREATE INDEX i ON cells (crc)",
        "VACUUM",
        "ANALYZE",
    ],
)
def test_what_a_database_browser_leaves(query, file):
    sql(file, query)
    with small().open_game(file) as game:
        assert (game.run("tick").status, game.state["count"]) == ("done", 2)


def test_a_write_ahead_log_that_holds_the_latest_moves(file):
    sql(file, "PRAGMA journal_mode = WAL")
    with small().open_game(file) as game:
        game.correct("note", "x" * 15_000)
        with small().open_game(file) as other:
            assert other.state == game.state


def test_a_write_that_was_cut_off_is_rolled_back_even_by_an_export(file, tmp_path):
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE cells SET body = zeroblob(100000)")
        for suffix in ("", "-journal"):
            shutil.copy(f"{file}{suffix}", tmp_path / f"cut.save{suffix}")
    assert (tmp_path / "cut.save").read_bytes() != file.read_bytes()
    with copy_of(small(), str(tmp_path / "cut.save"), fitted=True) as game:
        assert game.state["count"] == 1


def test_a_file_that_is_locked_when_it_is_opened(file, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(SaveError, match="holding"):
            small().open_game(file)


def test_a_later_rulewright_writes_to_an_open_game(file):
    with small().open_game(file) as game:
        sql(file, f"PRAGMA user_version = {store.FORMAT + 1}")
        with pytest.raises(SaveError, match="save-too-new"):
            game.run("tick")


def test_a_backup_is_put_back_under_an_open_game(file):
    backup = file.read_bytes()
    with small().open_game(file) as game:
        game.run("tick")
        file.write_bytes(backup)
        with pytest.raises(InputError, match="save-changed"):
            game.log()
        assert (game.refresh(), len(game.log())) == (True, 1)


@pytest.fixture
def older(tmp_path):
    return shutil.copy(MIDWAY / "camp.format-1.save", tmp_path / "camp.save")


def test_reading_leaves_an_older_file_as_it_is(older):
    before = older.read_bytes()
    in_use(older, [locate(str(KEPT / "packs" / "camp" / "camp.rules"))])
    for pack in ("camp", "camp-edited"):
        with copy_of(load(pack), str(older), fitted=False) as game:
            assert "Forage" in game.export_log()
            assert "run: forage" in game.export_scenario()
        with copy_of(load(pack), str(older), fitted=True) as game:
            assert "gold" in game.export_state()
    assert (older.read_bytes(), list(older.parent.iterdir())) == (before, [older])


def test_an_older_file_that_is_read_only_opens(older, monkeypatch):
    connect, before = sqlite3.connect, older.read_bytes()

    def read_only(file, **options):  # no permission would stop root
        return connect(file + ("&" if "?" in file else "?") + "mode=ro", **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    with load("camp").open_game(older) as game:
        assert (game.question.text, len(game.log())) == ("Again?", 9)
        with pytest.raises(SaveError, match="read-only"):
            game.answer(True)
    assert older.read_bytes() == before


def test_an_older_file_is_migrated_by_play_and_another_player_follows(older):
    with load("camp").open_game(older) as game, load("camp").open_game(older) as other:
        game.answer(True)
        assert sql(older, "PRAGMA user_version") == [(store.FORMAT,)]
        assert (other.refresh(), other.state) == (True, game.state)
