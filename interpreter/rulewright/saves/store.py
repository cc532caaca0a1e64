"""The file: an SQLite database of JSON rows, each under a key and with a checksum.

It uses a rollback journal, so that a game at rest is one file, which can be copied or posted. A
file is known by its header before it is opened for writing, because SQLite would otherwise
recover or checkpoint somebody else's database. docs/saved-games.md describes the rows.
"""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, Literal
from urllib.parse import quote

from rulewright import limits
from rulewright.i18n.phrase import tr
from rulewright.saves import faults

APPLICATION_ID = int.from_bytes(b"RwSv")
FORMAT = 3
PATIENCE = 20.0  # seconds to wait for another process

Table = Literal["game", "cells", "splices", "history", "editions"]
Key = str | int

_KEYS: dict[Table, str] = {
    "game": "TEXT",
    "cells": "TEXT",
    "splices": "TEXT",
    "history": "INTEGER",
    "editions": "INTEGER",
}
_SINCE: dict[Table, int] = {"splices": 2}  # the format that brought a table, if not the first
_CHECKED_WHOLE = 1 << 20  # bytes. Opening a larger file must not take longer as it grows


def _dumps(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "backslashreplace").decode()  # a lone surrogate, as JSON spells it


def _checksum(key: bytes, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(key))


def _stored(key: Key) -> Key:
    return _dumps(key)[1:-1] if isinstance(key, str) else key


def _declaration(table: Table) -> str:
    key = _KEYS[table]
    return (
        f"CREATE TABLE {table} (key {key} PRIMARY KEY, body TEXT NOT NULL,"
        f" crc INTEGER NOT NULL){' WITHOUT ROWID' if key == 'TEXT' else ''}"
    )


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so that of a network share is written as part of the path."""
    spelled = quote(os.fsencode(path.as_posix()), safe="/:")
    return ("file://" if spelled.startswith("/") else "file:///") + spelled


class Store:
    """Without a path it is in memory. Rows are read and written inside `transaction`.

    A file of an older format is read as it is, and migrated when it is first written to.
    """

    def __init__(self, path: str | os.PathLike[str] | None, *, read_only: bool = False) -> None:
        limits.reserve_stack()  # for texts that lie deep in one another
        self.name = ":memory:" if path is None else os.fspath(path)
        self.path = None if path is None else Path(os.path.abspath(path))
        self._closed = False
        with self._explained():
            address = self._recognize(self.path) if self.path else "file::memory:"
            self._db = sqlite3.connect(
                address, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
            )
        try:
            self._prepare(read_only)
        except BaseException:
            self.close()
            raise

    def _recognize(self, path: Path) -> str:
        if "\0" in self.name or (os.path.exists(path) and not os.path.isfile(path)):
            raise faults.not_a_save(self.name)
        if not os.path.isdir(path.parent):
            why = tr("there is no folder {folder}", folder=str(path.parent))
            raise faults.out_of_reach(self.name, why, tr("make the folder first"))
        try:
            with suppress(FileNotFoundError, PermissionError):
                os.stat(path)
        except OSError as error:  # such as a name that is too long, or a link to itself
            repair = tr("choose another name")
            raise faults.out_of_reach(self.name, error.strerror, repair) from None
        if os.path.isfile(path) and os.path.getsize(path):
            try:
                with closing(sqlite3.connect(uri_of(path) + "?immutable=1", uri=True)) as db:
                    db.execute("PRAGMA writable_schema = ON")  # a cut file still shows its header
                    self._format(db)
            except sqlite3.DatabaseError as error:
                if not os.path.exists(f"{path}-journal"):  # else a write was under way
                    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB:
                        raise faults.not_a_save(self.name) from None
                    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CANTOPEN:
                        raise
        return uri_of(path)

    def _format(self, db: sqlite3.Connection) -> int:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise faults.not_a_save(self.name)
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise faults.too_new(self.name, found, FORMAT)
        if found < 1:
            raise faults.damaged(self.name)
        return found

    def _prepare(self, read_only: bool) -> None:
        self._db.text_factory = bytes
        self._sql("PRAGMA trusted_schema = OFF")
        self._sql("PRAGMA cell_size_check = ON")
        self._sql("PRAGMA synchronous = EXTRA")
        self._sql("PRAGMA fullfsync = ON")
        self._sql(f"PRAGMA query_only = {int(read_only)}")
        with self.transaction():
            if self.is_blank():
                return
            size = self._pragma("page_count") * self._pragma("page_size")
            if self._is_shorter_than(size) or not self._has_its_tables():
                raise faults.damaged(self.name)
            if size <= _CHECKED_WHOLE and self._pragma("quick_check(1)") != b"ok":
                raise faults.damaged(self.name)

    def _is_shorter_than(self, size: int) -> bool:
        """A database browser may have switched on a write-ahead log, which then has the rest."""
        if self.path and self._pragma("journal_mode") != b"wal":
            with suppress(OSError):
                return os.path.getsize(self.path) < size
        return False

    def _has_its_tables(self) -> bool:
        """With no trigger to change what is written. Other tables and views do no harm."""
        found = self._sql("SELECT type, name, sql FROM sqlite_master")
        tables = {name: sql for kind, name, sql in found if kind == b"table"}
        return all(kind != b"trigger" for kind, _, _ in found) and all(
            tables.get(table.encode()) == _declaration(table).encode()
            for table in _KEYS
            if self._has(table)
        )

    def _has(self, table: Table) -> bool:
        return bool(self._pragma("user_version") >= _SINCE.get(table, 1))

    def _sql(self, query: str, *values: Key) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def _pragma(self, name: str) -> Any:
        return self._sql(f"PRAGMA {name}")[0][0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Only for our own calls of SQLite: a caller's errors say nothing about this file."""
        try:
            yield
        except sqlite3.Error as error:
            raise faults.explain(self.name, error) from None
        except UnicodeDecodeError:  # SQLite's complaint quotes a damaged schema
            raise faults.damaged(self.name) from None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. One that writes keeps other writers out from its start."""
        if self._closed:
            raise faults.out_of_reach(self.name, tr("it has been closed"), tr("open it again"))
        try:
            if self._db.in_transaction:  # Ctrl-C cut the last one's own rollback short
                self._sql("ROLLBACK")
            self._sql("BEGIN IMMEDIATE" if write else "BEGIN")
            if not self.is_blank():  # a later Rulewright may have written to it meanwhile
                with self._explained():
                    self._format(self._db)
            yield
            self._sql("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self._db.rollback()
            raise

    def is_blank(self) -> bool:
        """Whether there is no game yet, as after a crash while the file was being made."""
        return not (self._pragma("schema_version") or self._pragma("application_id"))

    def lay_out(self) -> None:
        self._sql(f"PRAGMA application_id = {APPLICATION_ID}")
        self.migrate()

    def migrate(self) -> None:
        """Bring the file to today's format. Every row of an older one is valid in it."""
        if self._pragma("user_version") < FORMAT:
            for table in _KEYS:
                if not self._has(table):
                    self._sql(_declaration(table))
            self._sql(f"PRAGMA user_version = {FORMAT}")

    def _sound(self, key: object, body: object, crc: object) -> bytes:
        spelled = key if isinstance(key, bytes) else str(key).encode()
        if not isinstance(body, bytes) or _checksum(spelled, body) != crc:
            raise faults.damaged(self.name)
        return body

    def _read(self, row: tuple[object, object, object]) -> Any:
        try:
            return json.loads(self._sound(*row))
        except ValueError:
            raise faults.damaged(self.name) from None
        except RecursionError:
            why = tr("a text in it is nested too deeply for this Python")
            repair = tr("it has not been touched. Open it with Python 3.11")
            raise faults.out_of_reach(self.name, why, repair) from None

    def get(self, table: Table, key: Key) -> Any:
        """A row that has to be there."""
        rows = self._sql(f"SELECT key, body, crc FROM {table} WHERE key = ?", _stored(key))
        if not rows:
            raise faults.damaged(self.name)
        return self._read(rows[0])

    def rows(self, table: Literal["cells", "splices"]) -> dict[str, Any]:
        rows = self._sql(f"SELECT key, body, crc FROM {table}") if self._has(table) else []
        values = [self._read(row) for row in rows]
        return dict(zip((json.loads(b'"%s"' % row[0]) for row in rows), values, strict=True))

    def verify(self, table: Table, first: int, last: int) -> None:
        """See that these rows are there and sound, and that none follows them."""
        query, keys = f"SELECT key, body, crc FROM {table} WHERE key >= ? ORDER BY key", []
        with self._explained(), closing(self._db.execute(query, (first,))) as rows:
            for row in rows:
                self._sound(*row)
                keys.append(row[0])
        if keys != list(range(first, last + 1)):
            raise faults.damaged(self.name)

    def put(self, table: Table, key: Key, data: object) -> None:
        """`...` removes the row."""
        key = _stored(key)
        if data is ...:
            self._sql(f"DELETE FROM {table} WHERE key = ?", key)
        else:
            body = _dumps(data)
            crc = _checksum(str(key).encode(), body.encode())
            self._sql(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", key, body, crc)

    def copy_to(self, path: str) -> None:
        """Into a new file."""
        try:
            Path(path).touch(exist_ok=False)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or str(error)
            told = tr("it already exists") if isinstance(error, FileExistsError) else why
            raise faults.out_of_reach(path, told, tr("choose another name")) from None
        try:
            with closing(sqlite3.connect(os.path.abspath(path))) as copy:
                self._db.backup(copy)
        except BaseException as error:
            os.unlink(path)
            if isinstance(error, sqlite3.Error):
                raise faults.explain(path, error) from None
            raise

    def close(self) -> None:
        self._closed = True
        self._db.close()
