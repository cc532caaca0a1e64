"""From the text of packs to a checked program, which is kept for the next run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright import limits
from rulewright.caching import disk, keys
from rulewright.caching.memory import remembered
from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.i18n.phrase import Message, Phrase
from rulewright.i18n.template import escape
from rulewright.ir.program import Program, Unit
from rulewright.packs import spreadsheets
from rulewright.packs.pack import Pack
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries
from rulewright.source import Source


@dataclass(frozen=True)
class _Written:
    """All that compiling sees of a pack, and so all that the cache's key has to cover."""

    id: str
    language: str | None
    bases: tuple[str, ...]
    rules: tuple[Source | None, ...]  # None is a file that cannot be read
    start: Source | None
    title: Phrase
    sheets: spreadsheets.Fetched

    def parts(self) -> Iterator[str | bytes]:
        yield repr((self.id, self.language, self.bases, len(self.rules), bool(self.start)))
        yield self.title.message.source
        for source in filter(None, (*self.rules, self.start)):
            yield from (source.name, source.text)
        yield from self.sheets.parts()


@dataclass
class Compiled:
    program: Program
    starts: list[tuple[str, Entries]]
    warnings: list[Diagnostic]


def about_pack(pack: Pack, text: str) -> Phrase:
    """A pack's title or description, as text to translate."""
    return Phrase(Message(escape(text), pack.manifest.language or "en", pack.id, "pack"))


def compile_packs(packs: Sequence[Pack], report: Report) -> Compiled:
    """Packs come bases first. Raises PackError, with what `report` held already."""
    limits.reserve_stack()
    written = [_read(pack, report) for pack in packs]
    # Text that is not saved yet, as in an editor, is unlikely to be seen again.
    is_saved = all(pack.is_saved for pack in packs)
    try:
        if is_saved and not report.has_errors:
            key = keys.digest(part for pack in written for part in pack.parts())
            compiled = disk.kept(("program", key), lambda: _compile(written))
            compiled.program.key = key
        else:
            compiled = _compile(written)
    except PackError as fault:
        report.add(*fault.diagnostics)
        raise PackError(*report) from None
    report.add(*compiled.warnings)
    if report.has_errors:
        raise PackError(*report)
    return compiled


def _read(pack: Pack, report: Report) -> _Written:
    pack.warn_of_misnamed(report)
    rules = tuple(pack.rules(report))
    if pack.bytes_read > limits.PACK_BYTES and not all(rules):
        raise PackError(*report)  # at once, without first parsing all that did fit
    bases = tuple(base.id for base in pack.manifest.bases)
    title = about_pack(pack, pack.manifest.title or pack.id)
    start, sheets = pack.start(report), spreadsheets.fetch(pack, filter(None, rules))
    return _Written(pack.id, pack.manifest.language, bases, rules, start, title, sheets)


def _compile(packs: Sequence[_Written]) -> Compiled:
    from rulewright.checker.checker import analyse
    from rulewright.syntax.parser import parse

    report, parsed = Report(), remembered(parse)
    units: dict[str, Unit] = {}
    starts, unread = [], Report()
    for pack in packs:
        bases = frozenset(pack.bases).union(*(units[id].bases for id in pack.bases))
        files = tuple(parsed(source, report) for source in pack.rules if source)
        sheets = pack.sheets.grids(files, unread)
        units[pack.id] = Unit(pack.id, pack.language, bases, files, pack.title, sheets)
        if pack.start and (document := read_document(pack.start, "state", report)):
            starts.append((pack.id, document))
    report.add(*unread)
    if unread.has_errors or not all(all(pack.rules) for pack in packs):
        raise PackError(*report)  # whatever an unreadable file declares would be called unknown
    program = analyse(list(units.values()), report)
    if report.has_errors:
        raise PackError(*report)
    return Compiled(program, starts, list(report))
