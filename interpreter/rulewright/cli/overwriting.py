"""No command replaces a file that Rulewright did not write. `--force` allows it.

A file counts as Rulewright's only while it is just as it was written, and only if the command can
make it again. So a sheet carries a checksum, and an export, which holds a moment of play, is never
replaced unasked.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rulewright.cli.click_commands import option
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.atomic import Content, write_whole

IsOurs = Callable[[Path], bool]

force_flag = option("--force", is_flag=True, help=tr("Replace a file that is there already."))


def guard(path: Path, force: bool, is_ours: IsOurs | None = None) -> None:
    """Raises InputError unless `path` is free, or may be replaced.

    `is_ours` is asked about an ordinary file, and may raise OSError. Without it, no file is ours.
    """
    if not os.path.lexists(path):
        return
    if os.path.exists(path) and not os.path.isfile(path):
        problem = tr("`{file}` is there already, and is not a file", file=str(path))
        raise wrong_input("usage", problem, tr("choose another name"))
    with suppress(OSError):
        if force or (is_ours and is_ours(path)):
            return
    if is_ours:
        problem = tr(
            "`{file}` already exists, and was not written by Rulewright or has been edited since",
            file=str(path),
        )
    else:
        problem = tr("`{file}` already exists", file=str(path))
    raise wrong_input("usage", problem, tr("choose another name, or add `--force` to replace it"))


def write_file(path: Path, content: Content, force: bool, is_ours: IsOurs | None = None) -> None:
    """`guard`, and then write all of `content` or nothing."""
    is_taken = os.path.lexists(path)
    guard(path, force, is_ours)
    write_whole(path, content, replace=is_taken or force)


@dataclass(frozen=True)
class Seal:
    """The last line of a page, by which a later one may replace it. `words` tell its kind."""

    words: str

    def write(self, path: Path, page: bytes, force: bool) -> None:
        write_file(path, page + self._line(page), force, self.is_intact)

    def is_intact(self, path: Path) -> bool:
        found, size = path.read_bytes().replace(b"\r", b""), len(self._line(b""))
        return found[-size:] == self._line(found[:-size])

    def _line(self, page: bytes) -> bytes:
        """Its checksum ignores the line ends, which git may change."""
        digest = hashlib.sha256(page.replace(b"\r", b"")).hexdigest()[:16]
        return f"<!-- {self.words}. Checksum: {digest} -->\n".encode()


def free_name(stem: str, suffix: str) -> str:
    """The first of `stem.x`, `stem-2.x`, … that nothing has taken."""
    names = (f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
