"""Creating or updating a pack's translation, in the pack itself or as a pack of its own."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from packaging.version import Version

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, InputError, PackError, Report, wrong_input
from rulewright.i18n.languages import is_language, language_hint, no_such_language
from rulewright.i18n.phrase import TOOL, Shown, tr
from rulewright.loading.loaded import Loaded, load_files
from rulewright.loading.programs import about_pack
from rulewright.packs import schema_copies
from rulewright.packs.atomic import write_whole
from rulewright.packs.files import Folder
from rulewright.packs.finder import PackName, gather, is_bundled, locate
from rulewright.packs.manifest import FORMAT
from rulewright.packs.pack import Pack, open_pack
from rulewright.source import Source, Span
from rulewright.translation import spreadsheet, validation
from rulewright.translation.catalogues import Catalogues
from rulewright.translation.display import title_voice
from rulewright.translation.draft import Draft, made_from_among, source_languages
from rulewright.translation.entries import Key, PoFile
from rulewright.translation.order import module_of
from rulewright.translation.originals import Original
from rulewright.translation.po import read_po


@dataclass(frozen=True)
class Progress:
    """`counts` has how many of the pack's texts are `translated`, `stale` and `missing`, and
    `modules` the same for each module, with the rest of the pack under None. The `names` that have
    no label and the `tool`'s own words are counted apart.

    An entry with a fault counts as stale: like one, it is there but is not shown.
    """

    file: str
    made_from: str | None
    counts: dict[str, int]
    modules: dict[str | None, dict[str, int]]
    names: dict[str, int]
    tool: dict[str, int]
    faults: list[Diagnostic]


class Translation:
    """A PO file that has been brought up to date in memory: `catalogue` has an entry for each of
    `sources`. Raises PackError or InputError, and nothing is written before `save`.

    `made_from` is the language to show the entries in, by default the one that they are in now.
    `on_sheet` gives the tool's own words that the pack's handout has.
    """

    def __init__(
        self,
        name: PackName,
        language: str,
        out: Path | None,
        made_from: str | None = None,
        on_sheet: Callable[[Loaded], Collection[str]] = lambda _: (),
    ) -> None:
        self.loaded = loaded = load_files([locate(name)])
        loaded.start(Engine(loaded.select()))  # which finds the text of start.yaml
        self.language, self.pack, self.out = language, loaded.played, out
        self.holder = _existing(out, self.pack) if out else loaded.main
        self.folder = out or Path(loaded.main.files.place)
        self.path, old = self._open(os.fspath(name))
        self._cells, self._of_import = dict[Key, Span](), Report()
        self._faults = dict[Key, list[Diagnostic]]()
        catalogues = Catalogues(loaded.program, self.pack)
        offered = source_languages(catalogues, self.holder, language)
        made_from = made_from_among(offered, made_from, self.pack) if made_from else old.made_from
        self._draft = draft = Draft(catalogues, language, old, made_from, lambda: on_sheet(loaded))
        self.made_from, self.sources, self.catalogue = made_from, draft.sources, draft.catalogue

    def _open(self, name: str) -> tuple[Path, PoFile]:
        main, holder, language = self.loaded.main, self.holder, self.language
        apart = tr("write a separate translation pack: `--out DIR`")
        if self.out is None and not (isinstance(main.files, Folder) and main.manifest.version):
            problem = tr("`{name}` is not a folder with a pack.yaml", name=name)
            raise wrong_input("usage", problem, apart)
        if self.out is None and is_bundled(main.files) and not os.path.exists(name):
            problem = tr("`{name}` comes with Rulewright, and an upgrade replaces it", name=name)
            raise wrong_input("usage", problem, apart)
        if holder is self.pack and language == self.pack.manifest.language:
            problem = tr("`{pack}` is written in `{lang}`", pack=self.pack.id, lang=language)
            raise wrong_input("usage", problem, tr("for another wording in it, add `--out DIR`"))
        known = holder.catalogues().get(language) if holder else None
        path = self.folder / (known or f"locale/{language}.po")
        if not known and not is_language(language):
            raise wrong_input("bad-value", no_such_language(language), language_hint(language))
        if not known and os.path.lexists(path):  # behind a linked folder, or in an inner pack
            problem = tr("`{file}` is there already, but the pack does not read it", file=str(path))
            raise wrong_input("usage", problem, tr("make `locale` an ordinary folder of this pack"))
        if not (holder and known):
            return path, PoFile()
        source = holder.source(known, report := Report())
        if source is None or (old := read_po(source, report)) is None:
            raise PackError(*report)
        return path, old

    def import_sheet(self, path: Path, force: bool = False) -> int:
        """Gives how many entries it changes. `save` then reports their faults at their cells."""
        sheet = spreadsheet.read(path, self.pack.id, self.language)
        merge = self._draft.merge(sheet, self._of_import, force=force)
        self._cells = merge.cells
        return merge.taken

    def holds_all_of(self, path: Path) -> bool:
        """Whether a spreadsheet can be replaced with no loss. Raises PackError if it is not one of
        this translation."""
        return self._draft.holds_all_of(spreadsheet.read(path, self.pack.id, self.language))

    def exported(self, path: Path, say: Callable[[Shown], str]) -> bytes:
        """A spreadsheet of the kind that `path` names, with the faults that `save` has found."""
        return spreadsheet.exported(
            path, self.pack.id, self.language, self.catalogue, self.sources, self._faults, say
        )

    def _placed(self, report: Report, catalogue: PoFile) -> list[Diagnostic]:
        """The errors, and what the import has to tell. An imported entry's are at its cell."""
        keys = {entry.place: key for key, entry in catalogue.live().items()}
        told, self._faults = Report(), {}
        told.add(*self._of_import)
        for found in report:
            if (key := keys.get(found.span)) and found.code != "stale-text":
                self._faults.setdefault(key, []).append(found)
                if key in self._cells:
                    told.add(replace(found, span=self._cells[key], related=()))
                    continue
            if found.severity == "error":
                told.add(found)
        return list(told)

    def save(self) -> Progress:
        text, path, report = str(self.catalogue), self.path, Report()
        if len(text.encode()) > limits.FILE_BYTES:
            problem = tr("this file is larger than {most} bytes", most=limits.FILE_BYTES)
            repair = tr("remove the obsolete `#~` entries, or split the pack into several")
            raise PackError(Diagnostic("too-large", Span.of_file(str(path)), problem, repair))
        catalogue = read_po(Source(str(path), text), report)
        assert catalogue is not None
        _write(self.folder, path, text)
        if self.holder is None:
            manifest = _manifest(self.pack, self.folder, self.language, self.made_from)
            _write(self.folder, self.folder / "pack.yaml", manifest)
            for copy, schema in schema_copies.files("manifest").items():
                _write(self.folder, self.folder / copy, schema)
        reading = validation.read(
            self.loaded.program, self.sources, catalogue, self.language, report
        )
        faults = self._placed(report, catalogue)
        if self.out and not report.has_errors:
            # Such as a base that cannot be found from there, or has grown too new.
            gather([Folder(self.out)], unloadable := Report())
            faults += [replace(found, severity="warning") for found in unloadable]
        every, count = self.sources.values(), partial(_counts, reading)
        texts = [it for it in every if not it.is_optional]
        modules = {id: count([*some]) for id, some in groupby(texts, module_of)}
        names = [it for it in every if it.is_a_name]
        tools = [it for it in every if it.message.pack == TOOL]
        return Progress(
            str(path), self.made_from, count(texts), modules, count(names), count(tools), faults
        )


def _counts(reading: validation.Reading, originals: Collection[Original]) -> dict[str, int]:
    done = sum(it.message in reading.usable for it in originals)
    stale = sum(it.message in reading.stale or it.message in reading.faulty for it in originals)
    return {"translated": done, "stale": stale, "missing": len(originals) - done - stale}


def _existing(out: Path, pack: Pack) -> Pack | None:
    """The translation pack in `out`, or None if there is room for a new one."""
    if out.suffix.lower() == ".zip":
        problem = tr("a translation is edited in a folder, not in a zip")
        raise wrong_input("usage", problem, tr("name a folder; `rulewright pack` zips it later"))
    if not os.path.lexists(out) or (out.is_dir() and not Folder(out).names()):
        return None
    found = open_pack(Folder(out), Report()) if out.is_dir() else None
    if found is None or found.manifest.translates != pack.id:
        problem = tr(
            "`{folder}` holds something other than a translation of `{pack}`",
            folder=str(out),
            pack=pack.id,
        )
        raise wrong_input("usage", problem, tr("name a new folder"))
    return found


def _manifest(pack: Pack, folder: Path, language: str, made_from: str | None) -> str:
    stem = "".join(c if c.isalnum() or c in "-_" else "-" for c in folder.resolve().name)
    stem = f"{pack.id}-{language}" if stem == pack.id else stem
    id = stem if stem.startswith(pack.id) else f"{pack.id}-{stem}"
    major = Version(pack.manifest.version).major if pack.manifest.version else None
    versions = "*" if major is None else f">={pack.manifest.version}, <{major + 1}"
    title = title_voice(pack, made_from).say(about_pack(pack, pack.manifest.title))
    quoted = [json.dumps(text, ensure_ascii=False) for text in (title, pack.id)]
    return (
        f"{schema_copies.comment('manifest')}\n"
        f"format: {FORMAT}\nid: {id}\nversion: 0.1.0\ntitle: {quoted[0]}\nlanguage: {language}\n"
        f'translates:\n  {quoted[1]}: "{versions}"\n'
    )


def _write(folder: Path, path: Path, text: str) -> None:
    """Whole or not at all, and never through a link that leaves the pack."""
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(os.path.realpath(folder)):
        cause = tr("this is a link that leads out of the pack")
        problem = tr("{file}: {problem}", file=str(path), problem=cause)
        raise wrong_input("unreadable", problem, tr("copy the file in"))
    try:
        write_whole(target, text.encode())
    except InputError as fault:
        repair = tr("write a separate translation pack: `--out DIR`")
        raise wrong_input("unreadable", fault.diagnostics[0].problem, repair) from None
