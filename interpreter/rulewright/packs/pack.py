"""One pack: its manifest, and its other files as sources."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from rulewright import limits
from rulewright.diagnostics import PackError, Report, listed
from rulewright.i18n.languages import (
    is_language,
    language_hint,
    no_such_language,
    normalize_language,
)
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import may_have_plural
from rulewright.packs.files import (
    MANIFESTS,
    Files,
    Folder,
    LoneFile,
    Unreadable,
    Zip,
    decode,
    shown_name,
)
from rulewright.packs.installed import Installed
from rulewright.packs.manifest import Manifest, read_manifest
from rulewright.source import Source, Span
from rulewright.syntax.nesting import too_deep

_RECORD = "tests/scenarios.record.txt"
_YAML = (".yaml", ".yml")
_STARTS = ("start.yaml", "start.yml")
_QUICK_TO_PARSE = 200_000  # characters. Above this, what is sure to be refused is refused at once
# A file that a pack reads, but for the ending that a text editor added to its name.
_MISNAMED = re.compile(r"(?i)(.*\.(?:rules|po)|(?:pack|start|tests/.*)\.ya?ml)\.(?:txt|rtf|docx?)")
_MAY_BE_RULES = re.compile(
    r"(?i)(?!(?:.*/)?(?:readme|licen[cs]e|notes))(?!.*\.(?:ya?ml|po)\.).*\.te?xt"
)


@dataclass
class Pack:
    files: Files
    names: list[str]
    manifest: Manifest
    bytes_read: int = 0

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def is_saved(self) -> bool:
        """Not in memory, nor under an editor's unsaved text, whose class derives from these."""
        return type(self.files) in (Folder, LoneFile, Zip, Installed)

    def afresh(self) -> Pack:
        """Files that are read a second time do not count twice towards the pack's size."""
        return replace(self, bytes_read=0)

    def rules(self, report: Report) -> list[Source | None]:
        """By name, which is the order that handlers run in. None is an unreadable one."""
        found = [self.source(name, report) for name in self.rule_names()]
        sources = list(filter(None, found))
        code = self.manifest.language
        if code and any(may_have_plural(each.text) for each in sources) and not is_language(code):
            place = self.manifest.language_place  # its plurals would be shown by English rules
            report.error("bad-value", place, no_such_language(code), language_hint(code))
            return [None]
        if sum(len(source.text) for source in sources) > _QUICK_TO_PARSE:
            if fault := next(filter(None, map(too_deep, sources)), None):
                report.add(fault)
            if fault or not all(found):
                return [None]
        return found

    def start(self, report: Report) -> Source | None:
        found = self.named(_STARTS)
        return self.source(found[0], report) if found else None

    def scenarios(self, report: Report) -> list[Source]:
        return [source for name in self._scenario_names() if (source := self.source(name, report))]

    @property
    def record_name(self) -> str:
        """Of the file that has what its scenarios do, whether or not that is there."""
        return next(iter(self.named((_RECORD,))), _RECORD)

    def parts(self) -> set[str]:
        """The names of all the files that loading, checking and testing read."""
        single = [*self.named(MANIFESTS), *self.named(_STARTS), *self.named((_RECORD,))]
        return {*single, *self.rule_names(), *self._scenario_names(), *self.catalogues().values()}

    def named(self, spellings: tuple[str, ...]) -> list[str]:
        """The one that is read, if there are any."""
        return [name for name in self.names if name.lower() in spellings][:1]

    def rule_names(self) -> list[str]:
        lone = isinstance(self.files, LoneFile)
        return [name for name in self.names if lone or name.lower().endswith(".rules")]

    def _scenario_names(self) -> list[str]:
        yaml = (name for name in self.names if name.lower().endswith(_YAML))
        return [name for name in yaml if name.lower().startswith("tests/")]

    def catalogues(self) -> dict[str, str]:
        """The name of each `locale/LANG.po`, by its language."""
        found = (re.fullmatch(r"(?i)locale/([^/]+)\.po", name) for name in self.names)
        named = ((normalize_language(match[1]), match[0]) for match in found if match)
        return {code: name for code, name in named if code}

    def warn_of_misnamed(self, report: Report) -> None:
        for name in () if isinstance(self.files, LoneFile) else self.names:
            if found := _MISNAMED.fullmatch(name):
                file = Span.of_file(shown_name(self.files, name))
                problem = tr("this file is not read, because of the ending of its name")
                repair = tr("save it as plain text, named `{name}`", name=found[1])
                report.warn("not-a-pack", file, problem, repair)

    def source(self, name: str, report: Report) -> Source | None:
        shown = shown_name(self.files, name)
        if self.bytes_read > limits.PACK_BYTES:
            report.add(too_large().about(self.files.place))
            return None
        try:
            data = self.files.read(name)
        except Unreadable as fault:
            report.add(fault.about(shown))
            return None
        self.bytes_read += len(data)
        return decode(shown, data, report)


def too_large() -> Unreadable:
    problem = tr("this pack is larger than {most} bytes", most=limits.PACK_BYTES)
    return Unreadable(problem, tr("split it into several"), "too-large")


def how_to_add_rules(names: list[str]) -> Phrase:
    """The hint for a pack with no rule file, which may hold one under another ending."""
    near = [name for name in names if ".rul" in name.lower()]
    near = near or list(filter(_MAY_BE_RULES.fullmatch, names))
    if near:
        return tr("rename {files} to end in `.rules`", files=listed(near))
    return tr("add a file that ends in `.rules`")


def require_pack(files: Files) -> Pack:
    """Raises PackError."""
    if (pack := open_pack(files, report := Report())) is None:
        raise PackError(*report)
    return pack


def open_pack(files: Files, report: Report) -> Pack | None:
    stem = files.id if isinstance(files, Installed) else Path(os.path.abspath(files.path)).stem
    try:
        pack = Pack(files, _own_names(files), Manifest(stem, stem))
    except Unreadable as fault:
        report.add(fault.about(files.place))
        return None
    for name in pack.named(MANIFESTS):
        source = pack.source(name, report)
        if source is None or (manifest := read_manifest(source, report)) is None:
            return None
        pack.manifest = manifest
    for name in pack.names if pack.manifest.translates else ():
        if name.lower().endswith(".rules") or name.lower() in _STARTS:
            problem = tr("a translation pack holds the text of one pack, and nothing else")
            repair = tr("move this file to a homebrew pack")
            report.error("text-only", Span.of_file(shown_name(files, name)), problem, repair)
            return None
    if not pack.rule_names() and not pack.manifest.bases:
        problem, repair = tr("there are no rules here"), how_to_add_rules(pack.names)
        report.error("not-a-pack", Span.of_file(files.place), problem, repair)
        return None
    return pack


def _own_names(files: Files) -> list[str]:
    """In order, and without those of packs in inner folders. Raises Unreadable."""
    names = files.names()
    if len(names) > limits.PACK_FILES:
        problem = tr("this folder holds more than {most} files", most=limits.PACK_FILES)
        raise Unreadable(problem, tr("name the folder of one pack"), "too-large")
    if not isinstance(files, Zip):
        names.sort(key=lambda name: unicodedata.normalize("NFC", name))
    manifests = [path for path in map(PurePosixPath, names) if path.name.lower() in MANIFESTS]
    inner = [f"{path.parent}/" for path in manifests if len(path.parts) > 1]
    names = [name for name in names if not name.startswith(tuple(inner))]
    read = [name for name in names if name.lower().endswith((".rules", ".po", *_YAML))]
    if sum(min(files.size(name), limits.FILE_BYTES) for name in read) > limits.PACK_BYTES:
        raise too_large()
    if inner and len(inner) == len(manifests):
        problem = tr("this folder is not a pack, though it holds some")
        repair = tr("name one of {packs}", packs=listed(shown_name(files, name) for name in inner))
        if isinstance(files, Zip):
            repair = tr("unzip it, and name the folder")
        raise Unreadable(problem, repair, "not-a-pack")
    return names
