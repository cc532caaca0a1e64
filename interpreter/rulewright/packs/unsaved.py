"""A pack's files as an editor has them: text that is not saved yet, laid over the disk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from rulewright.packs.files import Files, Folder, LoneFile, is_clutter, within_size


class Unsaved:
    """`texts` are by real path. `consulted` gathers the real paths that were read."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self.consulted: set[str] = set()

    def over(self, files: Files) -> Files:
        if isinstance(files, Folder):
            return UnsavedFolder(files.path, self)
        return UnsavedFile(files.path, self) if isinstance(files, LoneFile) else files

    def read(self, path: Path) -> bytes | None:
        real = os.path.realpath(path)
        self.consulted.add(real)
        text = self.texts.get(real)
        return None if text is None else within_size(text.encode(errors="replace"))


class UnsavedFolder(Folder):
    def __init__(self, path: Path, unsaved: Unsaved) -> None:
        super().__init__(path)
        self.unsaved = unsaved

    def names(self) -> list[str]:
        root = os.path.realpath(self.path)
        paths = (path for path in map(Path, self.unsaved.texts) if path.is_relative_to(root))
        edited = (path.relative_to(root).as_posix() for path in paths)
        return list({*super().names(), *(name for name in edited if not is_clutter(name))})

    def read(self, name: str) -> bytes:
        data = self.unsaved.read(self.path / name)
        return data if data is not None and self._holds(self.path / name) else super().read(name)


class UnsavedFile(LoneFile):
    def __init__(self, path: Path, unsaved: Unsaved) -> None:
        super().__init__(path)
        self.unsaved = unsaved

    def read(self, name: str) -> bytes:
        data = self.unsaved.read(self.path.parent / name)
        return super().read(name) if data is None else data


def unsaved_of(files: Files) -> Unsaved | None:
    return files.unsaved if isinstance(files, UnsavedFolder | UnsavedFile) else None
