"""A PO file that has been brought up to date in memory, for the command and the page alike."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from rulewright.diagnostics import Diagnostic, Report, listed, wrong_input
from rulewright.i18n.languages import matching
from rulewright.i18n.phrase import TOOL, tr
from rulewright.packs.pack import Pack
from rulewright.translation import validation
from rulewright.translation.catalogues import Catalogues
from rulewright.translation.entries import MADE_FROM, Entry, PoFile
from rulewright.translation.hints import hints
from rulewright.translation.importing import Merge
from rulewright.translation.order import in_order_of_play
from rulewright.translation.players_words import words_in_play
from rulewright.translation.spreadsheet import Sheet
from rulewright.translation.tool_words import tool_language
from rulewright.translation.updating import rekeyed, updated

Status = Literal["translated", "stale", "faulty", "missing"]


class Verdict(NamedTuple):
    """`faults` are what `check` says of an entry that is not stale."""

    status: Status
    faults: list[Diagnostic]


class Draft:
    """`catalogue` has an entry for each of `sources`, and shares nothing that is edited with `old`.

    `made_from` is the language to show the entries in, or None for the pack's own. `on_sheet`
    gives the tool's own words that the pack's handout has.
    """

    def __init__(
        self,
        catalogues: Catalogues,
        language: str,
        old: PoFile,
        made_from: str | None,
        on_sheet: Callable[[], Collection[str]],
    ) -> None:
        self.catalogues, self.language, self.made_from = catalogues, language, made_from
        self.is_new = not old.entries
        program, pack = catalogues.program, catalogues.pack
        if old.entries and made_from != old.made_from:
            old = rekeyed(
                old, catalogues.sources(old.made_from, None), catalogues.sources(made_from, None)
            )
        tools = {
            it.message.source
            for it in catalogues.sources_of(old, made_from).values()
            if it.message.pack == TOOL
        }
        if not matching(language, [tool_language(language)]):
            tools |= {*words_in_play(program), *on_sheet()}
        sources = in_order_of_play(program, catalogues.sources(made_from, tools))
        self.sources = {
            key: replace(it, hints=tuple(hints(program, it, key[1], language)))
            for key, it in sources.items()
        }
        header = {
            "Project-Id-Version": f"{pack.id} {pack.manifest.version or ''}".strip(),
            "Language": language.replace("-", "_"),
            "X-Source-Language": (made_from or catalogues.language).replace("-", "_"),
        }
        header |= {MADE_FROM: made_from} if made_from else {}
        self.catalogue = updated(old, self.sources, pack.files.place, header)

    def verdict(self, entry: Entry) -> Verdict:
        """On one entry, which need not be in the file."""
        if not entry.msgstr:
            return Verdict("missing", [])
        alone, report = PoFile(self.catalogue.header, [entry]), Report()
        sources = {entry.key: self.sources[entry.key]}
        reading = validation.read(self.catalogues.program, sources, alone, self.language, report)
        if reading.stale:
            return Verdict("stale", [])
        return Verdict("faulty" if reading.faulty else "translated", list(report))

    def merge(self, sheet: Sheet, report: Report, *, force: bool) -> Merge:
        merge = self._merged(sheet, self.catalogue, report, force)
        report.add(*sheet.faults)
        return merge

    def holds_all_of(self, sheet: Sheet) -> bool:
        copy = replace(
            self.catalogue,
            entries=[replace(it, strings=dict(it.strings)) for it in self.catalogue],
        )
        self._merged(sheet, copy, Report(), force=False)
        return not sheet.has_more and str(copy) == str(self.catalogue)

    def _merged(self, sheet: Sheet, catalogue: PoFile, report: Report, force: bool) -> Merge:
        merge = Merge(catalogue, report, is_new=self.is_new, force=force)
        merge.add(sheet.rows, lambda language: self.catalogues.sources(language, None))
        return merge


def source_languages(catalogues: Catalogues, holder: Pack | None, language: str) -> list[str]:
    """Those that the `holder`'s file for a language may be made from, the pack's own first."""
    pack = catalogues.pack
    others = (code for code in pack.catalogues() if (holder, code) != (pack, language))
    return list(dict.fromkeys([catalogues.language, *others]))


def made_from_among(offered: list[str], wanted: str, pack: Pack) -> str | None:
    """None for the first of those `offered`, which is the pack's own. Raises InputError."""
    if not (found := matching(wanted, offered)):
        problem = tr(
            "`{pack}` has no text in `{lang}` to translate from", pack=pack.id, lang=wanted
        )
        raise wrong_input("bad-value", problem, tr("use one of {names}", names=listed(offered)))
    return None if found[0] == offered[0] else found[0]
