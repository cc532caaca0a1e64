"""The one doorway to a pack's files: a folder, a zip, or a dictionary."""

from __future__ import annotations

import json
import os
import posixpath
import re
import stat
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Protocol

from rulewright import limits
from rulewright.diagnostics import Diagnostic, Report, nearest
from rulewright.i18n.phrase import Phrase, tr
from rulewright.source import Source, Span

if TYPE_CHECKING:
    from zipfile import ZipInfo

MANIFESTS = ("pack.yaml", "pack.yml")
_DOS_FOLDER, _IS_UTF8 = 0x10, 0x800
# Japanese Windows ends `表` with the byte of a backslash, and `ミ` with that of `~`. That must not
# make a hidden file of `表.rules`, or a backup of a folder.
_HALF_A_LETTER = re.compile(r"(?<=[^ -~])(?:\\(?=\.)|~(?=[/\\]))")
_CLUTTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r")


class Unreadable(Exception):
    def __init__(self, problem: Phrase, repair: Phrase, code: str = "unreadable") -> None:
        self.code = code
        self.problem = problem
        self.repair = repair

    def about(self, file: str) -> Diagnostic:
        return Diagnostic(self.code, Span.of_file(file), self.problem, self.repair)


class Files(Protocol):
    """Names are relative, with `/`. `names` and `read` raise Unreadable."""

    path: Path
    place: str  # the path to show people, which for a lone file is its folder

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes: ...

    def size(self, name: str) -> int: ...


def shown_name(files: Files, name: str) -> str:
    return os.path.normpath(os.path.join(files.place, name))


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except (OSError, ValueError):
        return []


def is_clutter(name: str) -> bool:
    """Hidden files, and what systems and editors leave behind."""
    return any(
        part.startswith((".", "~$")) or part.endswith("~") or part.lower() in _CLUTTER
        for part in name.split("/")
    )


def leads_outside(name: str) -> bool:
    return ".." in name.split("/") or bool(re.match("/|[A-Za-z]:", name))


def within_size(data: bytes, most: int | None = None) -> bytes:
    if len(data) > (most := most or limits.FILE_BYTES):
        problem = tr("this file is larger than {most} bytes", most=most)
        raise Unreadable(problem, tr("split it into several"), "too-large")
    return data


def save_again() -> Phrase:
    return tr("in your spreadsheet program's Save As, choose “CSV UTF-8” or `.xlsx`")


def _cannot_read(fault: Exception) -> Unreadable:
    cause = (fault.strerror if isinstance(fault, OSError) else None) or str(fault)
    if isinstance(fault, FileNotFoundError):
        repair = _missing(Path(fault.filename or ""))
    elif isinstance(fault, IsADirectoryError):
        repair = tr("name a file inside this folder")
    elif isinstance(fault, PermissionError):
        repair = tr("close it in other programs, or ask its owner for a copy that you may read")
    else:
        repair = tr("the file is damaged or incomplete; copy or download it again")
    return Unreadable(tr("this cannot be read: {cause}", cause=cause), repair)


def _missing(path: Path) -> Phrase:
    beside = sorted(names_in(path.parent))
    beside.sort(key=lambda name: name.endswith(path.suffix))
    by_stem = {Path(name).stem: name for name in beside}
    stem = path.stem if path.stem in by_stem else nearest(path.stem, by_stem)
    if stem and by_stem[stem] != path.name:  # a shared ending alone makes no two names alike
        return tr("did you mean `{name}`?", name=str(path.with_name(by_stem[stem])))
    return tr("check the spelling; a path starts from the folder that you run the command in")


def _size(path: Path) -> int:
    """Why a file has none is told when it is read."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def read_file(path: Path, most: int | None = None) -> bytes:
    most = most or limits.FILE_BYTES
    try:
        with path.open("rb") as stream:
            return within_size(stream.read(most + 1), most)
    except OSError as fault:
        raise _cannot_read(fault) from None


def decode(name: str, data: bytes, report: Report, repair: Phrase | None = None) -> Source | None:
    """UTF-8, and what editors save as UTF-16."""
    try:
        return Source(name, _tidied(data.decode(json.detect_encoding(data))))
    except UnicodeDecodeError as fault:
        readable = _tidied(fault.object[: fault.start].decode(fault.encoding))
        span = Span(Source(name, readable + "\ufffd"), len(readable), len(readable) + 1)
        repair = repair or tr("in your editor's Save As, choose the encoding UTF-8")
        report.error("encoding", span, tr("this file is not in UTF-8"), repair)
        return None


def _tidied(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = str(path)

    def names(self) -> list[str]:
        found: list[str] = []
        for folder, inner, files in os.walk(self.path):
            inner[:] = [name for name in inner if not is_clutter(name)]
            base = Path(folder).relative_to(self.path)
            found += [(base / name).as_posix() for name in files if not is_clutter(name)]
            found += [name for each in inner for name in self._behind_link(base / each)]
            if len(found) > limits.PACK_FILES:
                break
        return found

    def _behind_link(self, folder: Path) -> list[str]:
        """The files of a linked folder outside the pack, so that `read` can refuse them aloud."""
        if self._holds(self.path / folder):
            return []
        _, _, files = next(os.walk(self.path / folder), ("", [], []))
        return [(folder / name).as_posix() for name in files if not is_clutter(name)]

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path))

    def read(self, name: str) -> bytes:
        target = self.path / name
        if not self._holds(target):
            problem = tr("this is a link that leads out of the pack")
            raise Unreadable(problem, tr("copy the file in"))
        if not os.path.isfile(target):
            raise Unreadable(tr("this is not an ordinary file"), tr("remove it from the pack"))
        return read_file(target)

    def size(self, name: str) -> int:
        return _size(self.path / name)


class LoneFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = str(path.parent)

    def names(self) -> list[str]:
        return [self.path.name]

    def beside(self) -> list[str]:
        """The other names in its folder, among which are the spreadsheets that it may read."""
        found = names_in(self.path.parent)
        return sorted(name for name in found if name != self.path.name and not is_clutter(name))

    def read(self, name: str) -> bytes:
        if name == self.path.name:
            return read_file(self.path)
        return Folder(self.path.parent).read(name)

    def size(self, name: str) -> int:
        return _size(self.path.parent / name)


class Zip:
    """Read in place and never unpacked, so no name in it can reach the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = str(path)
        self._members: dict[str, ZipInfo] = {}

    def _opened(self) -> Path | IO[bytes]:
        return self.path

    @property
    def has_unmarked_names(self) -> bool:
        """Whether any of `names` is in an encoding that the zip does not state."""
        unmarked = (it for it in self._members.values() if not it.flag_bits & _IS_UTF8)
        return not all(member.orig_filename.isascii() for member in unmarked)

    def names(self) -> list[str]:
        """In order."""
        import zipfile

        try:
            with zipfile.ZipFile(self._opened()) as archive:
                stored = archive.infolist()
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as fault:
            raise _cannot_read(fault) from None
        kept: dict[str, ZipInfo] = {}
        for member in sorted(stored, key=_spelling):
            written = _name_of(member)
            if not written.strip("/"):  # the zip's own root
                continue
            if leads_outside(written):
                problem = tr("this zip holds `{name}`, which leads out of the pack", name=written)
                raise Unreadable(problem, tr("make the zip again, with `rulewright pack`"))
            name = str(PurePosixPath(written))
            is_folder = written.endswith("/") or _is_marked_as_folder(member)
            if is_folder or is_clutter(name):
                continue
            if stat.S_ISLNK(member.external_attr >> 16):
                problem = tr("`{name}` in this zip is a link", name=written)
                raise Unreadable(problem, tr("make the zip again, with `rulewright pack`"))
            if kept.setdefault(name, member) is not member:
                problem = tr("this zip holds `{name}` twice", name=written)
                raise Unreadable(problem, tr("make the zip again, with `rulewright pack`"))
        root = _wrapping(list(kept))
        self._members = {n.removeprefix(root): m for n, m in kept.items() if n.startswith(root)}
        return list(self._members)

    def read(self, name: str) -> bytes:
        import zipfile

        try:
            with (
                zipfile.ZipFile(self._opened()) as archive,
                archive.open(self._members[name]) as stream,
            ):
                data = stream.read(limits.FILE_BYTES + 1)
        except NotImplementedError as fault:
            raise _cannot_read(fault) from None
        except RuntimeError:
            problem = tr("this zip is locked with a password")
            raise Unreadable(problem, tr("unzip it, and name the folder")) from None
        except Exception as fault:  # each compression method raises a kind of its own
            raise _cannot_read(fault) from None
        return within_size(data)

    def size(self, name: str) -> int:
        """As the zip states it. zipfile unpacks no more than that."""
        return self._members[name].file_size


def _name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _IS_UTF8 and _HALF_A_LETTER.search(member.orig_filename):
        name = _HALF_A_LETTER.sub("_", member.orig_filename)
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _spelling(member: ZipInfo) -> bytes:
    """A name that shows as the wrong letters still has its place in the alphabet as bytes."""
    name = unicodedata.normalize("NFC", member.orig_filename).replace("\\", "/")
    return name.removeprefix("./").encode("utf-8" if member.flag_bits & _IS_UTF8 else "cp437")


def _is_marked_as_folder(member: ZipInfo) -> bool:
    marks = member.external_attr
    return not member.file_size and bool(stat.S_ISDIR(marks >> 16) or marks & _DOS_FOLDER)


def _wrapping(names: list[str]) -> str:
    """The folders around a pack in its zip. A note beside a pack's own folder does not count."""
    manifests = [name for name in names if name.rpartition("/")[2].lower() in MANIFESTS]
    if manifests:
        names = [*manifests, *(name for name in names if name.lower().endswith(".rules"))]
    shared = posixpath.commonpath([posixpath.dirname(name) for name in names]) if names else ""
    return f"{shared}/" if shared else ""


class InMemory:
    def __init__(self, texts: Mapping[str, str], place: str = ".") -> None:
        self.texts = texts
        self.path = Path(place)
        self.place = place

    def names(self) -> list[str]:
        return list(self.texts)

    def read(self, name: str) -> bytes:
        return self.texts[name].encode()

    def size(self, name: str) -> int:
        return len(self.read(name))
