"""The packs that were begun or opened on the start page: a folder each, in the user's data."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulewright.diagnostics import InputError, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs import installed
from rulewright.packs.atomic import cannot_write, write_whole
from rulewright.packs.editing import PackFiles, is_portable
from rulewright.packs.files import Files, Folder, is_clutter
from rulewright.packs.finder import bundled
from rulewright.resources import user_folder
from rulewright.saves.library import Library
from rulewright.web.workspace import Work


def games() -> dict[str, Files]:
    """By id: those that are bundled or installed."""
    found: dict[str, Files] = {pack.id: pack.files for pack in bundled()}
    return found | {files.id: files for files in installed.every()}


class Shelf:
    """Nothing on it is ever written over: a pack that comes in gets a folder of its own."""

    def __init__(self) -> None:
        self.folder = user_folder() / "studio"

    def names(self) -> list[str]:
        """In no order."""
        with suppress(OSError):
            return [
                it.name for it in self.folder.iterdir() if it.is_dir() and not is_clutter(it.name)
            ]
        return []

    def latest_first(self) -> list[str]:
        """By when they were changed, which takes a look at every file."""
        found = []
        with suppress(OSError):
            for name in self.names():
                found.append((_last_change(self.folder / name), name))
        return [name for _, name in sorted(found, reverse=True)]

    def files(self, name: str) -> Folder:
        """Raises InputError. A name is never taken for a path."""
        if name not in self.names():
            problem = tr("there is no pack `{name}` among yours", name=name[:80])
            raise wrong_input("unknown-pack", problem, tr("open one below, or begin a new one"))
        return Folder(self.folder / name)

    def work(self, name: str, language: str | None) -> Work:
        """For one of the `games` too. No pack on the shelf passes for one of those as a base."""
        known = games()
        is_a_game = name in known and name not in self.names()
        files = known[name] if is_a_game else self.files(name)
        return Work([files], list(known.values()), language=language)

    def free_name(self, wanted: str) -> str:
        stem = wanted[:40].strip(". ")
        stem = stem if is_portable(stem) and "/" not in stem else "my-pack"
        taken = {name.casefold() for name in (*self.names(), *games())}
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(
            name
            for name in names
            if name.casefold() not in taken and not os.path.lexists(self.folder / name)
            if not Library(Folder(self.folder / name)).files()  # of a pack that was here before
        )

    def add(self, wanted: str, contents: Mapping[str, bytes]) -> str:
        """All or nothing. Gives its name, or that of the very same pack if it is here already.
        Raises InputError."""
        if twin := next(
            (name for name in self.latest_first() if self._holds(name, contents)), None
        ):
            return twin
        if unfit := next((name for name in contents if not is_portable(name)), None):
            problem = tr("`{file}` cannot be the name of a file in a pack", file=unfit[:80])
            raise wrong_input("bad-value", problem, tr("rename the file"))
        draft, name = self.folder / f".{secrets.token_hex(8)}", self.free_name(wanted)
        try:
            for inner, data in contents.items():
                write_whole(draft / inner, data, replace=False)
            draft.rename(self.folder / name)
        except OSError as fault:
            raise cannot_write(self.folder / name, fault) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return name

    def remove(self, name: str) -> None:
        """With its saved games. Those of a folder that is only linked here stay with that."""
        path = self.files(name).path
        try:
            if path.is_symlink():
                path.unlink()
            else:
                shutil.rmtree(path)
                shutil.rmtree(Library(Folder(path)).folder, ignore_errors=True)  # one may be open
        except OSError as fault:
            raise cannot_write(path, fault) from None

    def _holds(self, name: str, contents: Mapping[str, bytes]) -> bool:
        pack = PackFiles(Folder(self.folder / name))
        try:
            names = pack.names()
            return set(names) == set(contents) and all(pack.read(n) == contents[n] for n in names)
        except InputError:
            return False


def _last_change(folder: Path) -> float:
    paths = (folder / name for name in Folder(folder).names())
    return max((path.lstat().st_mtime for path in paths), default=0)
