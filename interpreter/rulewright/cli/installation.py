"""A pack as it would be once installed, and what installing or removing it does to the others."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from packaging.version import Version

from rulewright.authoring.scaffold import pack_id
from rulewright.cli.shell import command_line
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, PackError, Report, listed, wrong_input
from rulewright.i18n.languages import guess_language
from rulewright.i18n.phrase import Phrase, tr
from rulewright.loading.loaded import load_files
from rulewright.packs import archive, installed
from rulewright.packs.files import Files, Unreadable, Zip, read_file
from rulewright.packs.finder import bundled, gather, locate
from rulewright.packs.installed import Installed, Label
from rulewright.packs.manifest import FORMAT
from rulewright.packs.pack import Pack, open_pack, require_pack
from rulewright.testing.scenarios.checking import check_files


class Installation:
    """It checks the very bytes that will be kept, with only the bases that they will find there.

    `extends` is the base of a pack that has no manifest. Raises PackError or InputError.
    """

    def __init__(self, source: Files, extends: str | None, language: str | None) -> None:
        original = require_pack(source)
        id, data = unicodedata.normalize("NFC", original.id), _zipped(original, extends)
        self.files = Installed(source.path, id, data)
        self.files.place = source.place
        self.pack = require_pack(self.files)
        found = check_files([self.files], language=language)
        if any(it.severity == "error" for it in found):
            raise PackError(*_with_advice(found, original, extends))
        self.warnings = found
        before = installed.find(self.pack.id)
        self.is_upgrade = before is not None
        self.before = open_pack(before, Report()) if before else None

    @property
    def label(self) -> Label:
        base = self.pack.manifest.translates
        return Label(self.pack.id, base, tuple(self.pack.catalogues()) if base else ())

    def objections(self, force: bool) -> Iterator[Diagnostic]:
        """Errors, or with `force` warnings. A translation that no longer fits stops nothing."""
        id, version = self.pack.id, self.pack.manifest.version

        def objection(problem: Phrase, to_go_on: Phrase, to_undo: Phrase) -> Diagnostic:
            if force:
                return Diagnostic("conflict", None, problem, to_undo, "warning")
            return Diagnostic("conflict", None, problem, to_go_on)

        if not self.is_upgrade and any(pack.id == id for pack in bundled()):
            yield objection(
                tr("this takes the place of the bundled `{id}`", id=id),
                tr("give it another id, or add `--force`"),
                tr("`rulewright uninstall {id}` brings the bundled one back", id=id),
            )
        had = self.before.manifest.version if self.before else None
        if had and (version is None or Version(version) < Version(had)):
            yield objection(
                tr("this is older than the installed `{id}` {had}", id=id, had=had),
                tr("add `--force` to go back to it"),
                tr("install {had} again to undo this", had=had),
            )
        for other in dependants(id):
            if (fault := fault_of([self.files, other.files])) and not fault_of([other.files]):
                found = broken(other, fault)
                repair = tr("add `--force`, and then install a `{id}` that fits", id=other.id)
                is_text = other.manifest.translates
                yield found if is_text else objection(found.problem, repair, found.repair)

    def rivals(self) -> list[str]:
        """The other installed translations of the same pack into the same language."""
        own = self.label
        others = (it for it in installed.labels().values() if it and it.id != own.id)
        same = (it for it in others if it.translates == own.translates)
        return sorted(it.id for it in same if {*it.languages} & {*own.languages})


def _zipped(pack: Pack, extends: str | None) -> bytes:
    """The files that `pack` would share. A zip whose names are in some old encoding is kept as it
    is, since their bytes give the order of its files."""
    if extends is not None and pack.manifest.version:
        problem = tr("`--extends` is for a pack that has no pack.yaml")
        raise wrong_input("usage", problem, tr("leave it out"))
    if extends is not None:
        return archive.zipped(archive.contents(pack) | {"pack.yaml": _manifest(pack, extends)})
    if isinstance(pack.files, Zip) and pack.files.has_unmarked_names:
        try:
            return read_file(pack.files.path, installed.ZIP_BYTES)
        except Unreadable as fault:
            fault.repair = tr("unzip it, and name the folder")
            raise PackError(fault.about(pack.files.place)) from None
    return archive.zipped(archive.contents(pack))


def _manifest(pack: Pack, extends: str) -> bytes:
    text = "".join(source.text for source in pack.afresh().rules(Report()) if source)
    id = unicodedata.normalize("NFC", pack.id)
    keys = {"format": FORMAT, "id": pack_id(id), "version": "0", "title": id}
    keys |= {"language": guess_language(text), "extends": {require_pack(locate(extends)).id: "any"}}
    return json.dumps(keys, ensure_ascii=False, indent=2).encode()


def _with_advice(found: list[Diagnostic], pack: Pack, extends: str | None) -> Iterator[Diagnostic]:
    """What works where it lies may lack its base once it is installed."""
    near, _ = gather([pack.files], Report()) or ([], None)
    wanted = {base.span: base.id for base in pack.manifest.bases}
    places = {it.id: str(it.files.path) for it in near}
    for fault in found:
        lines = (id for span, id in wanted.items() if span and span.line == fault.line)
        if fault.code == "missing-base" and (place := places.get(next(lines, ""))):
            line = command_line(["rulewright", "install", place])
            repair = tr("install it first: `{command}`", command=line)
            fault = replace(fault, repair=repair)
        yield fault
    is_bare = pack.manifest.version is None and extends is None
    if is_bare and any(fault.code.startswith("unknown-") for fault in found):
        problem = tr("`{id}` was checked as a game of its own", id=pack.id)
        repair = tr("if it is homebrew, name its base: `--extends PACK`")
        yield Diagnostic("missing-base", None, problem, repair, "warning")


def dependants(id: str) -> list[Pack]:
    """The installed packs that build on this one, directly or not."""
    packs = [pack for files in installed.every() if (pack := open_pack(files, Report()))]
    known, needed = [*packs, *bundled()], [id]
    for each in needed:
        above = (it.id for it in known if any(base.id == each for base in it.manifest.bases))
        needed += [it for it in above if it not in needed]
    return [pack for pack in packs if pack.id in needed[1:]]


def fault_of(named: Sequence[Files]) -> Phrase | None:
    """The first reason why these packs cannot be played."""
    try:
        loaded = load_files(named)
        loaded.start(Engine(loaded.select()))
    except PackError as fault:
        return next(it.problem for it in fault.diagnostics if it.severity == "error")
    return None


def broken(pack: Pack, cause: Phrase) -> Diagnostic:
    problem = tr("the installed `{id}` will no longer work: {cause}", id=pack.id, cause=cause)
    repair = tr(
        "install versions of {packs} that fit together, or remove it: `rulewright uninstall {id}`",
        packs=listed([pack.id, *(base.id for base in pack.manifest.bases)]),
        id=pack.id,
    )
    return Diagnostic("conflict", None, problem, repair, "warning")
