"""Results that outlive the process. Whatever goes wrong here, the work is simply done again."""

from __future__ import annotations

import contextlib
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar, cast

from rulewright.caching import keys, pickles

T = TypeVar("T")

VARIABLE = "RULEWRIGHT_CACHE"
MOST_BYTES = 64_000_000
_LEAST_BYTES = 32_000  # an entry counts for this at least, which bounds their number too
_ENTRY = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{16})?\.kept")  # or a draft of one
_SEAL_LENGTH = 64

# What this process may still write to a folder before it has to measure it again.
_room: dict[Path, int] = {}


def cache_folder() -> Path | None:
    """The user's own cache folder, made if need be. None if it is off, or cannot be trusted.

    A relative path, such as `off`, is never followed: it would lead into whatever pack the user
    stands in, and let that pack bring a cache of its own.
    """
    try:
        folder = Path(os.environ.get(VARIABLE) or _usual())
        if not folder.is_absolute():
            return None
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if _is_private(folder.stat()) else None
    except (OSError, ValueError, RuntimeError):  # the last, if the user has no home
        return None


def _usual() -> str:
    from platformdirs import user_cache_dir

    return user_cache_dir("rulewright", appauthor=False)


def _is_private(status: os.stat_result) -> bool:
    if sys.platform in ("win32", "emscripten"):  # whose modes say nothing of other users
        return True
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid == os.geteuid() and not shared


def kept(inputs: Iterable[str | bytes], make: Callable[[], T]) -> T:
    """What `make` gives, or gave in an earlier run. `inputs` is all that it depends on."""
    folder, path = cache_folder(), None
    with contextlib.suppress(OSError):
        path = folder and folder / f"{keys.digest([keys.interpreter(), *inputs])}.kept"
    if path is None:
        return make()
    with contextlib.suppress(Exception):
        return cast(T, pickles.loads(_read(path)))
    value = make()
    with contextlib.suppress(Exception):
        _write(path, pickles.dumps(value))
    return value


def _seal(path: Path, payload: bytes) -> bytes:
    """A damaged pickle can load without complaint, as something else."""
    return keys.digest([path.name, payload]).encode()


def _read(path: Path) -> bytes:
    data = path.read_bytes()
    seal, payload = data[:_SEAL_LENGTH], data[_SEAL_LENGTH:]
    if seal != _seal(path, payload):
        raise ValueError(path)
    with contextlib.suppress(OSError):
        os.utime(path)
    return payload


def _write(path: Path, payload: bytes) -> None:
    data = _seal(path, payload) + payload
    weight = max(len(data), _LEAST_BYTES)
    if weight > MOST_BYTES // 2:
        return
    folder = path.parent
    if _room.get(folder, 0) < weight:
        _room[folder] = max(weight, MOST_BYTES // 8)
        _trim(folder, MOST_BYTES - _room[folder])
    _room[folder] -= weight
    draft = path.with_suffix(f".{os.urandom(8).hex()}.kept")
    try:
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_bytes(data)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _trim(folder: Path, most: int) -> None:
    """Remove the entries that were used longest ago, and never a file that is not ours."""
    entries = []
    for name in filter(_ENTRY.fullmatch, os.listdir(folder)):
        with contextlib.suppress(OSError):  # another process may be trimming too
            status = os.stat(os.path.join(folder, name))
            entries.append((status.st_mtime_ns, max(status.st_size, _LEAST_BYTES), name))
    total = 0
    for _, weight, name in sorted(entries, reverse=True):
        total += weight
        if total > most:
            with contextlib.suppress(OSError):
                (folder / name).unlink()
