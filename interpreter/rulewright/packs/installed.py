"""The packs that are kept in the user's data folder, to be named by their ids.

Each is one zip, so a rename puts a new version in place whole, and no name inside a pack reaches
the disk. The zip's own name is ASCII and ends in a digest of the id, which suits every system. Its
comment is a `Label`, by which translations are found without reading any pack.
"""

from __future__ import annotations

import hashlib
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rulewright.diagnostics import InputError, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.atomic import cannot_write, write_whole
from rulewright.packs.files import Zip, read_file
from rulewright.resources import user_folder
from rulewright.syntax.normalize import fold_word

ZIP_BYTES = 30_000_000  # room for a pack of the largest size, and for the zip's own records
_PATIENCE = 60  # seconds to wait for another install
_END_OF_ZIP, _TO_COMMENT = b"PK\x05\x06", 20


@dataclass(frozen=True)
class Label:
    """`languages` are those of a translation pack's files."""

    id: str
    translates: str | None = None
    languages: tuple[str, ...] = ()


class Installed(Zip):
    """Listing it reads it whole, so an upgrade meanwhile does not disturb whoever has it open.

    With `data` it is a pack that is about to be installed from `path`.
    """

    def __init__(self, path: Path, id: str, data: bytes | None = None) -> None:
        super().__init__(path)
        self.id, self.data, self._is_kept = id, data or b"", data is None

    def names(self) -> list[str]:
        if self._is_kept:
            self.data = read_file(self.path, ZIP_BYTES)
        return super().names()

    def _opened(self) -> IO[bytes]:
        return io.BytesIO(self.data)


def folder() -> Path:
    return user_folder() / "packs"


def path_of(id: str) -> Path:
    id = fold_word(id)
    digest = hashlib.sha256(id.encode(errors="replace")).hexdigest()[:12]
    words = "-".join(re.findall("[a-z0-9]+", id.lower()))[:40] or "pack"
    return folder() / f"{words}-{digest}.zip"


def find(id: str) -> Installed | None:
    path = path_of(id)
    if not os.path.isfile(path):
        return None
    label = _label_of(path)
    return Installed(path, label.id if label else id)


def labels() -> dict[Path, Label | None]:
    """The one that was installed last comes first. None is a file that is damaged, or not ours."""
    found = []
    with suppress(OSError):
        for path in folder().glob("[!.]*.zip"):
            with suppress(OSError):  # it has just been uninstalled
                found.append((-path.stat().st_mtime_ns, path))
    return {path: _label_of(path) for _, path in sorted(found)}


def every() -> list[Installed]:
    found = (Installed(path, label.id) for path, label in labels().items() if label)
    return sorted(found, key=lambda files: files.id)


def _label_of(path: Path) -> Label | None:
    import zipfile

    with (
        suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile),
        zipfile.ZipFile(path) as archive,
    ):
        match json.loads(archive.comment):
            case {"id": str(id), "translates": str() | None as base, "languages": list(codes)}:
                if path_of(id).name == path.name:
                    return Label(id, base, tuple(map(str, codes)))
    return None


def _labelled(data: bytes, label: Label) -> bytes:
    """zipfile would also write the names anew, and spoil those that are not marked as UTF-8."""
    comment = json.dumps(vars(label)).encode()
    return (
        data[: data.rindex(_END_OF_ZIP) + _TO_COMMENT]
        + len(comment).to_bytes(2, "little")
        + comment
    )


def put(data: bytes, label: Label) -> Path:
    """Raises InputError, and then what was installed before is as it was."""
    path = path_of(label.id)
    try:
        write_whole(path, _labelled(data, label))
    except InputError as fault:
        raise _out_of_reach(fault) from None
    return path


def remove(files: Installed) -> None:
    """Raises InputError."""
    try:
        files.path.unlink()
    except OSError as fault:
        raise _out_of_reach(cannot_write(files.path, fault)) from None


@contextmanager
def alone() -> Iterator[None]:
    """Keeps other installs waiting. SQLite's lock works on every system, and ends with a process
    that is killed. Raises InputError."""
    import sqlite3

    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder() / ".lock", timeout=_PATIENCE)
    except (OSError, sqlite3.Error) as fault:
        raise _out_of_reach(cannot_write(folder(), fault)) from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as fault:
            raise _out_of_reach(cannot_write(folder() / ".lock", fault)) from None
        for draft in folder().glob(".*.tmp"):  # of an install that was killed
            with suppress(OSError):
                draft.unlink()
        yield


def _out_of_reach(fault: InputError) -> InputError:
    repair = tr(
        "close any program that is using it, or set RULEWRIGHT_DATA to a folder where you may write"
    )
    return wrong_input("usage", fault.diagnostics[0].problem, repair)
