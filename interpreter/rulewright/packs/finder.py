"""Finding the packs that were named, and the packs that they build on."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from packaging.specifiers import SpecifierSet

from rulewright.diagnostics import Report, listed, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs import bases, installed
from rulewright.packs.files import MANIFESTS, Files, Folder, LoneFile, Zip, is_clutter, names_in
from rulewright.packs.manifest import Base
from rulewright.packs.pack import Pack, open_pack
from rulewright.packs.unsaved import Unsaved, unsaved_of
from rulewright.resources import data_folder
from rulewright.source import Span

PackName = str | os.PathLike[str]


def has_manifest(folder: Path) -> bool:
    return any(n.lower() in MANIFESTS and os.path.isfile(folder / n) for n in names_in(folder))


def _children(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(names_in(folder), key=os.path.normcase)]


def _search_path() -> list[Path]:
    return [Path(part) for part in os.environ.get("RULEWRIGHT_PATH", "").split(os.pathsep) if part]


def _packs_in(folders: Sequence[Path]) -> Iterator[Pack]:
    """The readable packs that are, or are directly inside, these folders."""
    for folder in folders:
        for path in (folder, *_children(folder)):
            is_zip = path.suffix.lower() == ".zip" and os.path.isfile(path)
            if is_zip or has_manifest(path):
                pack = open_pack(Zip(path) if is_zip else Folder(path), Report())
                if pack and pack.manifest.version:
                    yield pack


def bundled() -> list[Pack]:
    return sorted(_packs_in([data_folder("rulesets")]), key=lambda pack: pack.id)


def is_bundled(files: Files) -> bool:
    return Path(os.path.realpath(files.path)).parent == data_folder("rulesets").resolve()


def _owner(file: Path) -> Path | None:
    """The nearest folder with a manifest, if its pack would read this file."""
    file = Path(os.path.abspath(file))
    for folder in file.parents if file.suffix.lower() in (".rules", ".yaml", ".yml") else ():
        if has_manifest(folder):
            return None if is_clutter(file.relative_to(folder).as_posix()) else folder
    return None


def locate(name: PackName) -> Files:
    """A path, else an id: on RULEWRIGHT_PATH, installed or bundled. Raises InputError."""
    typed = os.fspath(name)
    path = Path(typed)
    shipped = data_folder("rulesets") / typed
    is_shipped = typed == path.name and has_manifest(shipped)
    kept = installed.find(typed) if typed == path.name else None
    if typed and os.path.isdir(path) and (has_manifest(path) or not (is_shipped or kept)):
        return Folder(path)
    if os.path.isfile(path):
        if path.suffix.lower() == ".zip":
            return Zip(path)
        if owner := _owner(path):  # one file of a pack means little without the rest
            return Folder(owner if path.is_absolute() else Path(os.path.relpath(owner)))
        return LoneFile(path)
    others = list(_packs_in(_search_path()))
    if found := next((pack.files for pack in others if pack.id == typed), None):
        return found
    if kept or is_shipped:
        return kept or Folder(shipped)
    ids = [*dict.fromkeys(it.id for it in [*others, *bundled()])]
    ids += [it.id for it in installed.every() if it.id not in ids]
    beside = [str(it) for it in _children(path.parent) if it.suffix in ("", ".rules", ".zip")]
    otherwise = tr("give the path of a `.rules` file, or of a pack's folder or zip")
    if ids:
        otherwise = tr("give the path of a pack, or one of {ids}", ids=listed(ids))
    repair = suggest(typed, [*ids, *beside], otherwise)
    raise wrong_input("unknown-pack", tr("there is no pack `{name}`", name=typed), repair)


def gather(
    named: Sequence[Files], report: Report, at_hand: Sequence[Files] = ()
) -> tuple[list[Pack], Pack] | None:
    """All the packs to load, bases first and otherwise by id; and the first of those named.

    Those `at_hand` are loaded only if they are needed as bases.
    """
    opened = [open_pack(files, report) for files in named]
    packs = [pack for pack in opened if pack]
    if len(packs) < len(opened):
        return None
    extended = {packs[0].id, *(base.id for pack in packs for base in pack.manifest.bases)}
    for pack in packs[1:]:  # a bare file given as an overlay builds on the first
        if pack.manifest.version is None and pack.id not in extended:
            pack.manifest = replace(pack.manifest, bases=(Base(packs[0].id, SpecifierSet(), None),))
    by_id: dict[str, Pack] = {}
    for pack in packs:
        first = by_id.setdefault(pack.id, pack)
        if not same_files(first, pack):
            bases.report_twins(first, pack, report)
    unsaved = unsaved_of(named[0])
    for pack in packs:
        asked = [b.span for p in packs for b in p.manifest.bases if b.id == pack.id and b.span]
        for base in pack.manifest.bases:
            if base.id not in by_id and (
                found := _find_base(pack, base, at_hand, unsaved, asked, report)
            ):
                by_id[base.id] = found
                packs.append(found)
            if base.id in by_id:
                bases.check_version(by_id[base.id], base, report)
    ordered = None if report.has_errors else bases.in_order(by_id, report)
    return (ordered, packs[0]) if ordered else None


def same_files(first: Pack, second: Pack) -> bool:
    places = {os.path.realpath(pack.files.place) for pack in (first, second)}
    return first.names == second.names and len(places) == 1


def _candidates(folders: Sequence[Path], id: str) -> Iterator[tuple[Files, str]]:
    """What may be a base, with its file name. Without a manifest, that name is its id.

    A working folder comes before a copy of it under another name, and before any zip.
    """

    def preference(path: Path) -> tuple[bool, bool]:
        return path.suffix.lower() == ".zip", id not in (path.name, path.stem)

    for folder in folders:
        bare: list[tuple[Files, str]] = []
        for path in (folder, *sorted(_children(folder), key=preference)):
            suffix, stem = path.suffix.lower(), unicodedata.normalize("NFC", path.stem)
            if suffix == ".zip" and os.path.isfile(path):
                yield Zip(path), stem
            elif has_manifest(path):
                yield Folder(path), path.name
            elif stem == id and suffix == ".rules" and os.path.isfile(path):
                bare.insert(0, (LoneFile(path), stem))
            elif stem == id and path != folder and any(path.glob("*.rules")):
                bare.append((Folder(path), stem))
        yield from bare


def _places(pack: Pack, beside: Path, id: str) -> Iterator[tuple[Files, str]]:
    """Where a base is looked for, in order. An installed pack has nothing beside it."""
    if not (isinstance(pack.files, installed.Installed) or is_bundled(pack.files)):
        yield from _candidates([beside], id)
    if not is_bundled(pack.files):
        yield from _candidates(_search_path(), id)
    if kept := installed.find(id):
        yield kept, id
    yield from _candidates([data_folder("rulesets")], id)


def _find_base(
    pack: Pack,
    base: Base,
    at_hand: Sequence[Files],
    unsaved: Unsaved | None,
    wanted_at: Sequence[Span],
    report: Report,
) -> Pack | None:
    """`wanted_at` is where other packs ask for `pack` itself."""
    beside = Path(os.path.normpath(Path(pack.files.place) / os.pardir))
    seen: list[Pack] = []
    faulty: list[tuple[Files, str]] = []
    for files, stem in chain(((files, "") for files in at_hand), _places(pack, beside, base.id)):
        files = unsaved.over(files) if unsaved else files
        found = open_pack(files, Report())
        if found is None:
            faulty.append((files, stem))
        elif found.id == base.id and bases.fits(found, base):
            return found
        else:
            seen.append(found)
    if wrong_version := next((found for found in seen if found.id == base.id), None):
        return wrong_version
    if any(bases.report_faulty(files, stem, base, report) for files, stem in faulty):
        return None
    repair = tr(
        "`rulewright install` it; put it beside this pack, in {folder}; name it with `--with`; or"
        " add its folder to RULEWRIGHT_PATH",
        folder=os.path.abspath(beside),
    )
    if isinstance(pack.files, installed.Installed):
        repair = tr("`rulewright install` it first")
    problem = tr("the base pack `{id}` cannot be found", id=base.id)
    known = [*(found.id for found in seen), *(files.id for files in installed.every())]
    others = [id for id in known if id not in (pack.id, base.id)]
    repair = suggest(base.id, others, repair, at=base.span)
    report.error("missing-base", base.span, problem, repair, *wanted_at)
    return None
