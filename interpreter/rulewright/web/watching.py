"""Noticing that a pack's files have been saved.

It looks at the files again and again, which is cheap for a pack, and works on shared folders and
in containers, where the system sends no notice of a change.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import Report
from rulewright.packs import spreadsheets
from rulewright.packs.files import Files, Folder, LoneFile, Unreadable, Zip, decode, read_file

Stamps = dict[str, tuple[int, ...] | None]

# Not a saved game or an export that is kept in the pack's folder. `.rules.txt` draws a warning.
_READ = (".rules", ".yaml", ".yml", ".po")


def stamps(packs: Iterable[Files], *others: str | None) -> Stamps:
    paths = [path for path in others if path]
    for files in packs:
        if isinstance(files, Folder):
            every = files.names()
            names = [n for n in every if any(ending in n.lower() for ending in _READ)]
            rules = [name for name in names if name.lower().endswith(".rules")]
            if sheets := _sheets_named(str(files.path), rules):
                names += [name for name in every if spreadsheets.base_name(name) in sheets]
            paths += [os.path.join(files.path, name) for name in names]
        elif isinstance(files, LoneFile):
            paths.append(str(files.path))
            if sheets := _sheets_named(files.place, [files.path.name]):
                names = [name for name in files.beside() if spreadsheets.base_name(name) in sheets]
                paths += [os.path.join(files.place, name) for name in names]
        elif isinstance(files, Zip):
            paths.append(str(files.path))
    return {path: _stamp(path) for path in paths}


def _sheets_named(folder: str, rules: Iterable[str]) -> set[str]:
    paths = (os.path.normpath(os.path.join(folder, name)) for name in rules)
    return {name for path in paths for name in _named_in(path, _stamp(path))}


@lru_cache(maxsize=2 * limits.PACK_FILES)
def _named_in(path: str, stamp: tuple[int, ...] | None) -> tuple[str, ...]:
    """A rule file is read again only when it has been saved."""
    try:
        source = decode(path, read_file(Path(path)), Report()) if os.path.isfile(path) else None
    except Unreadable:
        return ()
    return tuple(map(spreadsheets.base_name, spreadsheets.named_in(source))) if source else ()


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
