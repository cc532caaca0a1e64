"""Writing a file whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
import stat
from collections.abc import Iterable
from pathlib import Path

from rulewright.diagnostics import InputError, wrong_input
from rulewright.i18n.phrase import Shown, tr

Content = bytes | str | Iterable[str]


def write_whole(path: Path, content: Content, *, replace: bool = True) -> None:
    """Afterwards `path` holds all of `content`, or is as it was. Raises InputError.

    Text is written as UTF-8, a piece at a time. A file that is replaced keeps its permissions, and
    a link to it stays a link.
    """
    try:
        target = Path(os.path.realpath(path)) if replace else path
        mode = _mode_to_keep(target) if replace else None
        if not os.path.lexists(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.parent / f".{secrets.token_hex(8)}.tmp"
        with contextlib.ExitStack() as undo:
            with draft.open("xb") as stream:
                undo.callback(draft.unlink, missing_ok=True)
                if mode is not None:
                    draft.chmod(mode)
                for piece in [content] if isinstance(content, bytes | str) else content:
                    stream.write(piece if isinstance(piece, bytes) else piece.encode())
                stream.flush()
                os.fsync(stream.fileno())
            if not replace:  # claims the name, which may have been taken meanwhile
                target.touch(exist_ok=False)
                undo.callback(target.unlink)
            os.replace(draft, target)
            undo.pop_all()
    except (OSError, ValueError) as fault:
        raise cannot_write(path, fault) from None


def _mode_to_keep(path: Path) -> int | None:
    """Renaming would also replace a device or a read-only file, so those are refused here."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not (stat.S_ISREG(mode) and mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)


def cannot_write(path: Path, fault: Exception) -> InputError:
    cause: Shown = getattr(fault, "strerror", None) or str(fault)
    problem = tr("`{file}` cannot be written: {cause}", file=str(path), cause=cause)
    return wrong_input("usage", problem, tr("choose a place where you may write"))
