"""One pack: its manifest, and its other files as sources."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rulewright import limits
from rulewright.diagnostics import Report, listed
from rulewright.i18n.languages import (
    is_language,
    language_hint,
    no_such_language,
    normalize_language,
)
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import may_have_plural
from rulewright.packs.encoding import decode
from rulewright.packs.files import MANIFESTS, Files, LoneFile, Unreadable, Zip, shown_name
from rulewright.packs.manifest import Manifest, read_manifest
from rulewright.source import Source, Span
from rulewright.syntax.nesting import too_deep

_YAML = (".yaml", ".yml")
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

    def rules(self, report: Report) -> list[Source | None]:
        """By name, which is the order that handlers run in. None is an unreadable one."""
        found = [self.source(name, report) for name in self._rule_names()]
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
        found = self._named("start.yaml", "start.yml")
        return self.source(found[0], report) if found else None

    def scenarios(self, report: Report) -> list[Source]:
        return [source for name in self._scenario_names() if (source := self.source(name, report))]

    def parts(self) -> set[str]:
        """The names of all the files that loading, checking and testing read."""
        single = [*self._named(*MANIFESTS), *self._named("start.yaml", "start.yml")]
        return {*single, *self._rule_names(), *self._scenario_names(), *self.catalogues().values()}

    def _named(self, *spellings: str) -> list[str]:
        """The one that is read, if there are any."""
        return [name for name in self.names if name.lower() in spellings][:1]

    def _rule_names(self) -> list[str]:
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
                report.warn(
                    "not-a-pack",
                    Span.of_file(shown_name(self.files, name)),
                    tr("this file is not read, because of the ending of its name"),
                    tr("save it as plain text, named `{name}`", name=found[1]),
                )

    def source(self, name: str, report: Report) -> Source | None:
        shown = shown_name(self.files, name)
        if self.bytes_read > limits.PACK_BYTES:
            _too_large(self.files, report)
            return None
        try:
            data = self.files.read(name)
        except Unreadable as fault:
            _whole_file(report, fault.code, shown, fault.problem, fault.repair)
            return None
        self.bytes_read += len(data)
        return decode(shown, data, report)


def _whole_file(report: Report, code: str, name: str, problem: Phrase, repair: Phrase) -> None:
    report.error(code, Span.of_file(name), problem, repair)


def _too_large(files: Files, report: Report) -> None:
    problem = tr("this pack is larger than {most} bytes", most=limits.PACK_BYTES)
    _whole_file(report, "too-large", files.place, problem, tr("split it into several"))


def how_to_add_rules(names: list[str]) -> Phrase:
    """The hint for a pack with no rule file, which may hold one under another ending."""
    near = [name for name in names if ".rul" in name.lower()] or [
        name for name in names if _MAY_BE_RULES.fullmatch(name)
    ]
    if near:
        return tr("rename {files} to end in `.rules`", files=listed(near))
    return tr("add a file that ends in `.rules`")


def open_pack(files: Files, report: Report) -> Pack | None:
    try:
        names = files.names()
    except Unreadable as fault:
        _whole_file(report, "unreadable", files.place, fault.problem, fault.repair)
        return None
    if len(names) > limits.PACK_FILES:
        problem = tr("this folder holds more than {most} files", most=limits.PACK_FILES)
        _whole_file(report, "too-large", files.place, problem, tr("name the folder of one pack"))
        return None
    if not isinstance(files, Zip):
        names.sort(key=lambda name: unicodedata.normalize("NFC", name))
    manifests = [
        PurePosixPath(name) for name in names if PurePosixPath(name).name.lower() in MANIFESTS
    ]
    inner = [f"{path.parent}/" for path in manifests if len(path.parts) > 1]
    own = [str(path) for path in manifests if len(path.parts) == 1]
    names = [name for name in names if not name.startswith(tuple(inner))]
    read = [name for name in names if name.lower().endswith((".rules", ".po", *_YAML))]
    if sum(min(files.size(name), limits.FILE_BYTES) for name in read) > limits.PACK_BYTES:
        _too_large(files, report)
        return None
    stem = (
        files.path.stem if isinstance(files, LoneFile) else Path(os.path.abspath(files.place)).stem
    )
    pack = Pack(files, names, Manifest(stem, stem))

    if inner and not own:
        problem = tr("this folder is not a pack, though it holds some")
        repair = tr("name one of {packs}", packs=listed(shown_name(files, name) for name in inner))
        if isinstance(files, Zip):
            repair = tr("unzip it, and name the folder")
        _whole_file(report, "not-a-pack", files.place, problem, repair)
        return None
    if own:
        source = pack.source(own[0], report)
        if source is None or (manifest := read_manifest(source, report)) is None:
            return None
        pack.manifest = manifest
    if pack.manifest.translates:
        for name in names:
            if name.lower().endswith(".rules") or name.lower() in ("start.yaml", "start.yml"):
                problem = tr("a translation pack holds the text of one pack, and nothing else")
                repair = tr("move this file to a homebrew pack")
                _whole_file(report, "text-only", shown_name(files, name), problem, repair)
                return None
    has_rules = isinstance(files, LoneFile) or any(
        name.lower().endswith(".rules") for name in names
    )
    if not has_rules and not pack.manifest.bases:
        repair = how_to_add_rules(names)
        _whole_file(report, "not-a-pack", files.place, tr("there are no rules here"), repair)
        return None
    return pack
