"""A PO file that the Translation view has open. It is kept between requests, so that checking or
saving an entry neither reads the pack nor parses the file again."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rulewright import sheet
from rulewright.diagnostics import Diagnostic, PackError, Report, wrong_input
from rulewright.i18n.languages import matching
from rulewright.i18n.phrase import tr
from rulewright.packs.editing import ABSENT, PackFiles
from rulewright.packs.pack import Pack
from rulewright.translation import editing
from rulewright.translation.catalogues import Catalogues
from rulewright.translation.draft import Draft, Verdict, source_languages
from rulewright.translation.entries import Entry, Key, PoFile, parts_of
from rulewright.translation.originals import Original
from rulewright.translation.po import read_po
from rulewright.web.snapshot import Edition
from rulewright.web.watching import Stamps


@dataclass(frozen=True)
class Target:
    """The `holder` has the file that translates `pack`. `asked` is the language to translate from,
    if the reader has chosen one, and `chain` has those that they read."""

    pack: Pack
    holder: Pack
    language: str
    asked: str
    chain: str
    is_writable: bool

    @property
    def name(self) -> str:
        return self.holder.catalogues().get(self.language, f"locale/{self.language}.po")


class TranslationFile:
    """`stamps` are those of the files that the edition was loaded from. Raises PackError or
    InputError if the file cannot be read whole.

    `strays` were typed for texts that have changed since. They come in as if saved in time.
    """

    def __init__(
        self, edition: Edition, stamps: Stamps, target: Target, strays: Sequence[Entry] = ()
    ) -> None:
        self.target, self._files = target, PackFiles(target.holder.files)
        self._stamps = self._of_others(stamps)
        old, self._version = self._read()
        catalogues = Catalogues(edition.program, target.pack)
        self.offered = source_languages(catalogues, target.holder, target.language)
        self.was_from = old.made_from or catalogues.language if old.entries else None
        asked = matching(target.asked, self.offered) if target.asked else []
        made_from = next(iter(asked), None) or self.was_from
        made_from = made_from or readers_source(self.offered, target.language, target.chain)
        keys = set(old.live()) if made_from == self.was_from else set()
        for stray in strays:
            _take_in(old, stray)
        self.draft = Draft(
            catalogues,
            target.language,
            old,
            None if made_from == catalogues.language else made_from,
            lambda: sheet.tool_words(edition.rules),
        )
        live, sources = self.draft.catalogue.live(), self.draft.sources
        self.has_orphans = not keys <= live.keys()
        self.entries = {_id_of(key, sources[key]): entry for key, entry in live.items()}

    def _read(self) -> tuple[PoFile, str]:
        name = self.target.name
        source, version = self._files.text(name)
        if version != ABSENT and name not in self._files.names():  # behind a linked folder
            problem = tr("`{file}` is there already, but the pack does not read it", file=name)
            raise wrong_input("usage", problem, tr("make `locale` an ordinary folder of this pack"))
        if (old := read_po(source, report := Report())) is None:
            raise PackError(*report)
        return old, version

    def _of_others(self, stamps: Stamps) -> Stamps:
        own = os.path.join(self.target.holder.files.path, self.target.name)
        return {path: stamp for path, stamp in stamps.items() if path != own}

    def is_current(self, stamps: Stamps) -> bool:
        is_same = self._stamps == self._of_others(stamps)
        return is_same and self._version == self._files.text(self.target.name)[1]

    def verdict_on(self, id: str, text: str) -> Verdict:
        """As if it were saved."""
        entry = replace(self.entries[id])
        settle(entry, text)
        return self.draft.verdict(entry)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Writes what is changed within it. After a failure, this is no longer current."""
        seen, self._version = self._version, "unsaved"
        yield
        self._version = self._files.write(self.target.name, str(self.draft.catalogue), seen)
        self.was_from = self.draft.made_from or self.offered[0]
        self.draft.is_new = self.has_orphans = False


def settle(entry: Entry, text: str) -> None:
    editing.reword(entry, text)
    editing.mark(entry, False)


def with_the_views_hint(found: Diagnostic) -> Diagnostic:
    """Whoever has the page open needs no command for these, and may have no terminal."""
    if found.code == "stale-text":
        return replace(found, repair=tr("correct or confirm it in the Translation view"))
    if found.code == "orphaned-text":
        repair = tr("bring the file up to date in the Translation view; it keeps your work")
        return replace(found, repair=repair)
    return found


def readers_source(offered: Sequence[str], language: str, chain: str) -> str:
    """What a new file is made from: a language that the reader has, else English, else the pack's
    own, which is the first of those `offered`. Another wording in that one is made from it."""
    others = [code for code in offered if code != language and language != offered[0]]
    return next(iter(matching(f"{chain},en", others)), offered[0])


def _id_of(key: Key, original: Original) -> str:
    """The same whichever language the file is made from."""
    named = ascii((*parts_of(key[0])[:2], original.message.source))
    return hashlib.sha256(named.encode()).hexdigest()[:12]


def _take_in(catalogue: PoFile, stray: Entry) -> None:
    if (entry := catalogue.live().get(stray.key)) is None:
        catalogue.entries.append(stray)
    elif entry.msgstr != stray.msgstr:
        editing.keep_wording(entry, entry.msgstr)
        settle(entry, stray.msgstr)
