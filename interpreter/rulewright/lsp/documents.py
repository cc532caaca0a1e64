"""The open buffers at one moment: the pack of each, and places as the editor counts them."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from rulewright.packs.files import MANIFESTS, Files, Folder, LoneFile, is_clutter
from rulewright.packs.finder import has_manifest
from rulewright.packs.unsaved import Unsaved
from rulewright.source import Grid, Source, Span

_BOM = "\ufeff"
_NOT_RULES = (".yaml", ".yml", ".po", ".csv", ".tsv")


def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as `untitled:Untitled-1`."""
    if not uri.lower().startswith("file:"):
        return None
    parts = urlsplit(re.sub("(?i)(?<=^file:///[a-z])%3A", ":", uri))
    host = "" if parts.netloc in ("", "localhost") else f"//{parts.netloc}"
    path = url2pathname(host + parts.path)
    return None if "\0" in path else Path(os.path.abspath(path))


@dataclass(frozen=True)
class Buffer:
    uri: str
    language: str
    version: int
    text: str

    @property
    def path(self) -> Path:
        """A buffer that is not a file gets a name that no file is likely to have."""
        return path_of(self.uri) or Path(re.sub(r"[/\\\x00]", "_", self.uri))

    @property
    def source(self) -> Source:
        """The same as a pack reads from it."""
        text = re.sub("\r\n?", "\n", self.text).removeprefix(_BOM)
        return Source(str(self.path), re.sub("[\ud800-\udfff]", "?", text))

    @property
    def is_rules(self) -> bool:
        ending = self.path.suffix.lower()
        if ending == ".rules" or ending in _NOT_RULES:
            return ending == ".rules"
        return self.language in ("rulewright", "rules")


@dataclass(frozen=True)
class Desk:
    """`buffers` are by real path, since one file can be spelt in several ways."""

    buffers: Mapping[str, Buffer] = field(default_factory=dict)
    codec: PositionCodec = field(default_factory=PositionCodec)

    def with_buffer(self, buffer: Buffer) -> Desk:
        return Desk({**self.buffers, os.path.realpath(buffer.path): buffer}, self.codec)

    def without(self, uri: str) -> Desk:
        others = {key: kept for key, kept in self.buffers.items() if kept.uri != uri}
        return Desk(others, self.codec)

    def buffer(self, uri: str) -> Buffer | None:
        return self.buffers.get(os.path.realpath(Buffer(uri, "", 0, "").path))

    def buffer_of(self, source: Source) -> Buffer | None:
        return self.buffers.get(os.path.realpath(source.name))

    # Packs

    def root(self, buffer: Buffer) -> Path | None:
        """The folder of the pack that reads a buffer; or its own path, if it stands alone."""
        path = buffer.path
        if path.is_absolute() and path.suffix.lower() in (".rules", *_NOT_RULES):
            paths = (other.path for other in self.buffers.values())
            unsaved = {each.parent for each in paths if each.name.lower() in MANIFESTS}
            folder = next((up for up in path.parents if up in unsaved or has_manifest(up)), None)
            if folder and not is_clutter(path.relative_to(folder).as_posix()):
                return folder
        return path if buffer.is_rules else None

    def files(self, root: Path) -> Files:
        unsaved = Unsaved({key: buffer.text for key, buffer in self.buffers.items()})
        stands_alone = os.path.realpath(root) in self.buffers
        return unsaved.over(LoneFile(root) if stands_alone else Folder(root))

    # Places. pygls would also break lines at U+2028 and form feeds, which editors do not.

    def offset(self, buffer: Buffer, position: lsp.Position) -> int:
        source = buffer.source
        rows = source.text.split("\n")
        if position.line >= len(rows):
            return len(source.text)
        at = sum(len(row) + 1 for row in rows[: position.line])
        units = position.character - self._margin(buffer, position.line)
        for letter in rows[position.line]:
            units -= self.codec.client_num_units(letter)
            if units < 0:
                break
            at += 1
        return at

    def range(self, span: Span) -> lsp.Range:
        buffer = self.buffer_of(span.source)

        def position(offset: int) -> lsp.Position:
            line, column = span.source.position(offset)
            units = self.codec.client_num_units(span.source.line_text(line)[: column - 1])
            return lsp.Position(line - 1, units + self._margin(buffer, line - 1))

        return lsp.Range(position(span.start), position(span.end))

    def location(self, span: Span) -> lsp.Location | None:
        """None where an editor cannot go: to a folder, or inside a zip or a workbook."""
        if span.source.name.lower().endswith(".xlsx"):
            return None
        if buffer := self.buffer_of(span.source):
            return lsp.Location(buffer.uri, self.range(span))
        path = Path(os.path.abspath(span.source.name))
        return lsp.Location(path.as_uri(), self.range(span)) if os.path.isfile(path) else None

    def naming_line(self, span: Span) -> lsp.Location | None:
        """For a place in a spreadsheet, the line of rules that reads it."""
        line = span.source.named_at if isinstance(span.source, Grid) else None
        return self.location(line) if line else None

    def _margin(self, buffer: Buffer | None, line: int) -> int:
        has_mark = line == 0 and buffer is not None and buffer.text.startswith(_BOM)
        return self.codec.client_num_units(_BOM) if has_mark else 0
