"""A pack on its way in or out of the studio: as the zip that the command uses, or in a link."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rulewright import limits
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs import archive, installed
from rulewright.packs.editing import PackFiles
from rulewright.packs.files import Files, Unreadable
from rulewright.packs.manifest import Manifest
from rulewright.packs.pack import open_pack, require_pack, too_large

LONGEST_LINK = 16_000  # characters. Browsers take more, but mail and chat programs cut it


@dataclass(frozen=True)
class Parcel:
    """`manifest` is None if it cannot be read. Such a pack still travels, to be mended."""

    name: str
    manifest: Manifest | None
    contents: Mapping[str, bytes]

    @property
    def zip_name(self) -> str:
        return self.manifest.zip_name if self.manifest else f"{self.name}.zip"

    def zipped(self) -> bytes:
        return archive.zipped(self.contents)

    def as_token(self) -> str:
        """For a link. The schemas are only for other editors. Raises InputError."""
        needed = {n: data for n, data in self.contents.items() if not n.endswith(".schema.json")}
        token = base64.urlsafe_b64encode(zlib.compress(archive.zipped(needed), 9)).decode()
        if len(token) > LONGEST_LINK:
            problem = tr("this pack is too large for a link")
            raise wrong_input("too-large", problem, tr("download it, and send the zip"))
        return token.rstrip("=")


def whole(files: Files) -> Parcel:
    """With every file. Raises InputError."""
    own, contents, size = PackFiles(files), dict[str, bytes](), 0
    for name in own.names():
        contents[name] = own.read(name) or b""
        if (size := size + len(contents[name])) > limits.PACK_BYTES:
            raise InputError(too_large().about(files.place))
    pack = open_pack(own.files, Report())
    return Parcel(pack.id if pack else files.path.stem, pack.manifest if pack else None, contents)


def to_share(files: Files) -> Parcel:
    """With the files that `rulewright pack` takes, and no others. Raises PackError."""
    pack = require_pack(PackFiles(files).files)
    return Parcel(pack.id, pack.manifest, archive.contents(pack))


def from_file(name: str, data: bytes) -> Parcel:
    """A zip, or one rule file. Raises InputError."""
    path = Path(name)
    if path.suffix.lower() == ".rules":
        return Parcel(path.stem, None, {path.name: data})
    if path.suffix.lower() != ".zip":
        problem = tr("`{file}` is not a pack", file=path.name[:80])
        raise wrong_input("usage", problem, tr("choose a `.zip` or a `.rules` file"))
    files = installed.Installed(path, path.stem, data)
    try:
        names = files.names()
    except Unreadable as fault:
        raise InputError(fault.about(path.name)) from None
    if len(names) > limits.PACK_FILES or sum(map(files.size, names)) > limits.PACK_BYTES:
        raise InputError(too_large().about(path.name))
    if not any(each.lower().endswith((".rules", ".yaml", ".yml")) for each in names):
        problem = tr("`{file}` is not a pack", file=path.name[:80])
        raise wrong_input("not-a-pack", problem, tr("choose a `.zip` or a `.rules` file"))
    return whole(files)


def from_token(token: str) -> Parcel:
    """Raises InputError."""
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(token[:LONGEST_LINK] + "==")
        data = inflater.decompress(packed, installed.ZIP_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if not inflater.eof:
        problem = tr("this link is damaged or has been cut short")
        raise wrong_input("unreadable", problem, tr("ask for the link again, or for a zip"))
    return from_file("shared.zip", data)
