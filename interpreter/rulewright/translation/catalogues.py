"""A pack's PO files, each read against the wording that it was made from."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rulewright.diagnostics import Report
from rulewright.i18n.languages import is_language, language_hint, matching, no_such_language
from rulewright.i18n.phrase import TOOL, Message, tr
from rulewright.ir.program import Program
from rulewright.packs.files import shown_name
from rulewright.packs.pack import Pack
from rulewright.source import Span
from rulewright.translation import validation
from rulewright.translation.entries import Key, PoFile, context, digest_of, parts_of
from rulewright.translation.originals import Original, originals
from rulewright.translation.po import known_po
from rulewright.translation.tool_words import tool_originals, tool_words


def own_language(program: Program, pack: Pack) -> str:
    texts = (it for it in program.texts.values() if it.pack == pack.id)
    return pack.manifest.language or next((it.language for it in texts), "en")


class Catalogues:
    """Those for one pack. Another that `translates` it may hold them."""

    def __init__(self, program: Program, pack: Pack) -> None:
        self.program, self.pack = program, pack
        self.originals = originals(program, pack.id)
        self._within: set[str] = set()  # two files may each claim to be made from the other

    @property
    def language(self) -> str:
        return own_language(self.program, self.pack)

    @classmethod
    def held_by(cls, program: Program, packs: Sequence[Pack], holder: Pack) -> Catalogues:
        return cls(
            program, next((it for it in packs if it.id == holder.manifest.translates), holder)
        )

    def sources(
        self, made_from: str | None, tools: Collection[str] | None = ()
    ) -> dict[Key, Original]:
        """By the keys that a file made from that language has. `tools` are the tool's own
        messages to take in, and None is all of them."""
        sources = self.originals | (tool_originals(tools) if tools is None or tools else {})
        if made_from is None:
            return sources
        words = {**tool_words(made_from), **self._words_in(made_from)}
        return {_key_in(words, key, original): original for key, original in sources.items()}

    def sources_of(self, catalogue: PoFile, made_from: str | None) -> dict[Key, Original]:
        """The pack's, and those of the tool's own words that a file has entries for."""
        live = catalogue.live()
        has_tools = any(parts_of(it)[0] == TOOL for it, _ in live)
        sources = self.sources(made_from, None if has_tools else ())
        return {key: it for key, it in sources.items() if it.message.pack != TOOL or key in live}

    def _words_in(self, language: str) -> dict[Message, Message]:
        """From the pack's own files alone, so that no key depends on what else is loaded."""
        words: dict[Message, Message] = {}
        for code in reversed(matching(language, self.pack.catalogues().keys() - self._within)):
            self._within.add(code)
            reading = self.read(self.pack, code, Report())
            self._within.remove(code)
            words |= reading.usable if reading else {}
        return words

    def read(self, holder: Pack, code: str, report: Report) -> validation.Reading | None:
        # Through a copy, so that reading it again does not add to the pack's size.
        source = replace(holder).source(holder.catalogues()[code], report)
        catalogue = known_po(source, report) if source else None
        if source is None or catalogue is None:
            return None
        if fault := validation.language_fault(catalogue, code):
            place = catalogue.header.place if catalogue.header and is_language(code) else None
            tell = report.warn if place else report.error
            tell(fault.code, place or Span.of_file(source.name), fault.problem, fault.repair)
        return validation.read(
            self.program, self.sources_of(catalogue, catalogue.made_from), catalogue, code, report
        )


def _key_in(words: Mapping[Message, Message], key: Key, original: Original) -> Key:
    owner, mark, _ = parts_of(key[0])
    wording = words.get(original.message, original.message).source
    return context(owner, mark, digest_of(key[1])), unicodedata.normalize("NFC", wording)


def check_catalogues(
    program: Program | None, packs: Sequence[Pack], holder: Pack, report: Report
) -> None:
    """Without a program, which a fault in the rules denies us, only the syntax can be checked."""
    known, own = holder.catalogues(), holder.manifest.language
    if program and own and not is_language(own):
        place = holder.manifest.language_place
        report.warn("bad-value", place, no_such_language(own), language_hint(own))
    catalogues = Catalogues.held_by(program, packs, holder) if program and known else None
    for code, name in known.items():
        source = holder.source(name, report)
        if source and catalogues:
            catalogues.read(holder, code, report)
        elif source:
            known_po(source, report)
    for name in holder.names:
        if name.lower().endswith(".po") and name not in known.values():
            file = Span.of_file(shown_name(holder.files, name))
            repair = tr("keep one file for each language, named as in `locale/pt-BR.po`")
            report.warn("not-a-pack", file, tr("this translation is not read"), repair)
