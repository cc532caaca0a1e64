"""Changing a pack's files for an author: inside the pack, whole, and only from a known version."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
import unicodedata
from copy import copy
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.atomic import cannot_write, write_whole
from rulewright.packs.files import (
    Files,
    Folder,
    LoneFile,
    Unreadable,
    decode,
    is_clutter,
    leads_outside,
    shown_name,
    within_size,
)
from rulewright.packs.finder import is_bundled
from rulewright.source import Source

ABSENT = ""  # the version of a file that is not there
_LONGEST_NAME = 200  # bytes
# What Windows refuses in a name, or reads as something else. A pack is shared between systems.
_UNPORTABLE = re.compile(
    r'[\x00-\x1f\x7f<>:"|?*\\\ud800-\udfff]|[ .]$|^ |^$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)',
    re.IGNORECASE,
)


class Changed(InputError):
    """Another program has changed the file since its version was read."""


def is_writable(files: Files) -> bool:
    """Not a zip, nor a pack that is bundled or installed."""
    return type(files) in (Folder, LoneFile) and not is_bundled(files)


def is_portable(name: str) -> bool:
    """Whether every system can keep a file under this path, inside a pack, and will read it."""
    if any(map(_UNPORTABLE.search, name.split("/"))) or is_clutter(name):
        return False
    return len(name.encode()) <= _LONGEST_NAME


class PackFiles:
    """A `name` is a path within the pack, with `/`. Every method raises InputError."""

    def __init__(self, files: Files, *, read_only: bool = False) -> None:
        self.files = copy(files)  # a zip keeps its index
        self._members: set[str] = set()
        self.is_writable = is_writable(files) and not read_only
        self.can_grow = self.is_writable and isinstance(files, Folder)

    def names(self) -> list[str]:
        try:
            return sorted(self.files.names())[: limits.PACK_FILES]
        except Unreadable as fault:
            raise InputError(fault.about(self.files.place)) from None

    def has(self, name: str) -> bool:
        if isinstance(self.files, Folder):
            is_plain = not (is_clutter(name) or leads_outside(name) or "\0" in name)
            return bool(name) and is_plain and os.path.lexists(self.files.path / name)
        if isinstance(self.files, LoneFile):
            return name == self.files.path.name and self.files.path.exists()
        self._members = self._members or set(self.names())
        return name in self._members

    def read(self, name: str) -> bytes | None:
        try:
            return self.files.read(name) if self.has(name) else None
        except Unreadable as fault:
            raise InputError(fault.about(shown_name(self.files, name))) from None

    def text(self, name: str) -> tuple[Source, str]:
        """And its version. A file that is not there is empty."""
        data, report = self.read(name), Report()
        if (source := decode(shown_name(self.files, name), data or b"", report)) is None:
            raise InputError(*report)
        return source, version_of(data)

    def write(self, name: str, content: str | bytes, seen: str) -> str:
        """In place of the version `seen`, and gives the new one. Raises Changed if there is
        another. Text is written with the encoding and the line endings that the file had."""
        old = self.read(name)
        data = content if isinstance(content, bytes) else _encoded(content, old or b"")
        if data != old:
            if version_of(old) != seen:
                problem = tr("`{file}` has been changed by another program", file=name)
                repair = tr("look at the file as it is now, and try again")
                raise Changed(*wrong_input("usage", problem, repair).diagnostics)
            if old is None:
                self._require_free(name)
            try:
                write_whole(self._path(name), within_size(data), replace=old is not None)
            except Unreadable as fault:
                raise InputError(fault.about(shown_name(self.files, name))) from None
        return version_of(data)

    def create(self, name: str) -> None:
        self._require_free(name)
        write_whole(self._path(name), b"", replace=False)

    def rename(self, name: str, new: str) -> None:
        if name != new:
            self._require_free(new, but=name)
            source, target = self._existing(name), self._path(new)
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
            except OSError as fault:
                raise cannot_write(target, fault) from None
            self._tidy_up(source)

    def delete(self, name: str) -> None:
        path = self._existing(name)
        try:
            path.unlink()
        except OSError as fault:
            raise cannot_write(path, fault) from None
        self._tidy_up(path)

    def _tidy_up(self, gone: Path) -> None:
        if gone.parent != Path(self.files.place):
            with contextlib.suppress(OSError):  # it holds more
                gone.parent.rmdir()

    def _existing(self, name: str) -> Path:
        self._require_a_folder()
        if name not in self.names():
            problem = tr("the pack has no file `{file}`", file=name[:80])
            raise wrong_input("usage", problem, tr("reload the page"))
        return self._path(name)

    def _require_a_folder(self) -> None:
        if self.is_writable and not self.can_grow:
            problem = tr("`{file}` is a pack of one file", file=self.files.path.name)
            repair = tr("put it in a folder of its own, and open that folder")
            raise wrong_input("usage", problem, repair)

    def _require_free(self, name: str, but: str = "") -> None:
        """Windows and macOS take two names for one if they differ only in letter case."""
        if not (isinstance(self.files, LoneFile) and name == self.files.path.name):
            self._require_a_folder()
        if not is_portable(name):
            problem = tr("`{file}` cannot be the name of a file in a pack", file=name[:80])
            repair = tr("use letters, digits, `-` and `_`, as in `my-moves.rules`")
            raise wrong_input("bad-value", problem, repair)
        taken = {_folded(other) for other in self.names() if other != but}
        is_respelt = _folded(name) == _folded(but)
        is_listed = _folded(name) in taken and isinstance(self.files, Folder)
        if is_listed or (os.path.lexists(self._path(name)) and not is_respelt):
            problem = tr("`{file}` is there already", file=name)
            raise wrong_input("usage", problem, tr("choose another name"))

    def _path(self, name: str) -> Path:
        if not self.is_writable:
            problem = tr("this pack cannot be changed here")
            raise wrong_input("usage", problem, tr("start a homebrew for it, or a copy of it"))
        root = Path(self.files.place)
        is_own = isinstance(self.files, LoneFile) and name == self.files.path.name
        is_inside = Path(os.path.realpath(root / name)).is_relative_to(os.path.realpath(root))
        if not is_own and (is_clutter(name) or not is_inside):
            problem = tr("`{file}` leads out of the pack", file=name[:80])
            raise wrong_input("usage", problem, tr("choose another name"))
        return root / name


def version_of(data: bytes | None) -> str:
    return ABSENT if data is None else hashlib.sha256(data).hexdigest()[:24]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _encoded(text: str, old: bytes) -> bytes:
    encoding = json.detect_encoding(old)
    if "\r\n" in old.decode(encoding, "replace"):
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    return text.encode(encoding, "replace")
