"""Where the caches are kept."""

from __future__ import annotations

import os
import stat
import sys
from pathlib import Path

VARIABLE = "RULEWRIGHT_CACHE"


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
    if sys.platform == "win32":  # its modes say nothing of other users
        return True
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid == os.geteuid() and not shared
