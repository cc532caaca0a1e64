"""Noticing that a pack's files have been saved.

It looks at the files again and again, which is cheap for a pack, and works on shared folders and
in containers, where the system sends no notice of a change.
"""

from __future__ import annotations

import os
from collections.abc import Iterable

from rulewright.packs.files import Files, Folder, LoneFile, Zip

Stamps = dict[str, tuple[int, ...] | None]

# Not a saved game or an export that is kept in the pack's folder. `.rules.txt` draws a warning.
_READ = (".rules", ".yaml", ".yml", ".po")


def stamps(packs: Iterable[Files], *others: str | None) -> Stamps:
    paths = [path for path in others if path]
    for files in packs:
        if isinstance(files, Folder):
            names = (n for n in files.names() if any(ending in n.lower() for ending in _READ))
            paths += [os.path.join(files.path, name) for name in names]
        elif isinstance(files, LoneFile | Zip):
            paths.append(str(files.path))
    return {path: _stamp(path) for path in paths}


def identity(path: str | None) -> int | None:
    """Differs once the file has been moved, deleted or replaced, but not when it is written to."""
    found = _stamp(path) if path else None
    return found[-1] if found else None


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
