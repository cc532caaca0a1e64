"""Finding the packs that were named, and the packs that they build on."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from packaging.specifiers import SpecifierSet

from rulewright.diagnostics import Report, listed, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.files import MANIFESTS, Files, Folder, LoneFile, Zip, is_clutter
from rulewright.packs.manifest import Base
from rulewright.packs.pack import Pack, open_pack
from rulewright.resources import data_folder

PackName = str | os.PathLike[str]


def _has_manifest(folder: Path) -> bool:
    return any(p.name.lower() in MANIFESTS and os.path.isfile(p) for p in _children(folder))


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def _search_path() -> list[Path]:
    return [Path(part) for part in os.environ.get("RULEWRIGHT_PATH", "").split(os.pathsep) if part]


def _packs_in(folders: Sequence[Path]) -> Iterator[Pack]:
    """The readable packs that are, or are directly inside, these folders."""
    for folder in folders:
        for path in (folder, *_children(folder)):
            is_zip = path.suffix.lower() == ".zip" and os.path.isfile(path)
            if is_zip or _has_manifest(path):
                pack = open_pack(Zip(path) if is_zip else Folder(path), Report())
                if pack and pack.manifest.version:
                    yield pack


def bundled() -> list[Pack]:
    return list(_packs_in([data_folder("rulesets")]))


def _owner(file: Path) -> Path | None:
    """The nearest folder with a manifest, if its pack would read this file."""
    file = Path(os.path.abspath(file))
    for folder in file.parents if file.suffix.lower() in (".rules", ".yaml", ".yml") else ():
        if _has_manifest(folder):
            return None if is_clutter(file.relative_to(folder).as_posix()) else folder
    return None


def locate(name: PackName) -> Files:
    """A path, else the id of a pack on RULEWRIGHT_PATH or a bundled one. Raises InputError."""
    typed = os.fspath(name)
    path = Path(typed)
    shipped = data_folder("rulesets") / typed
    is_shipped = typed == path.name and _has_manifest(shipped)
    if typed and os.path.isdir(path) and (_has_manifest(path) or not is_shipped):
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
    if is_shipped:
        return Folder(shipped)
    ids = [pack.id for pack in (*others, *bundled())]
    beside = {
        child.name: str(child)
        for child in _children(path.parent)
        if child.suffix in ("", ".rules", ".zip")
    }
    otherwise = (
        tr("give the path of a pack, or one of {ids}", ids=listed(ids))
        if ids
        else tr("give the path of a `.rules` file, or of a pack's folder or zip")
    )
    repair = suggest(typed, [*ids, *beside.values()], otherwise)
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
    for pack in packs[1:]:
        if pack.manifest.version is None:  # a bare file given as an overlay builds on the first
            pack.manifest = replace(pack.manifest, bases=(Base(packs[0].id, SpecifierSet(), None),))
    by_id: dict[str, Pack] = {}
    for pack in packs:
        first = by_id.setdefault(pack.id, pack)
        if (
            first.names != pack.names
            or Path(first.files.place).resolve() != Path(pack.files.place).resolve()
        ):
            problem = tr("two different packs are called `{id}`", id=pack.id)
            repair = tr(
                "change the id of {places}", places=listed([first.files.place, pack.files.place])
            )
            report.error("conflict", None, problem, repair)
    for pack in packs:
        for base in pack.manifest.bases:
            if base.id not in by_id and (found := _find_base(pack, base, at_hand, report)):
                by_id[base.id] = found
                packs.append(found)
            if base.id in by_id:
                _check_version(by_id[base.id], base, report)
    ordered = None if report.has_errors else _in_order(by_id, report)
    return (ordered, packs[0]) if ordered else None


def _find_base(pack: Pack, base: Base, at_hand: Sequence[Files], report: Report) -> Pack | None:
    beside = Path(os.path.normpath(Path(pack.files.place) / os.pardir))
    seen = []
    offered = filter(None, (open_pack(files, Report()) for files in at_hand))
    for found in chain(offered, _packs_in([beside, *_search_path(), data_folder("rulesets")])):
        if found.id == base.id and base.versions.contains(found.manifest.version or "0", True):
            return found
        seen.append(found)
    if wrong_version := next((found for found in seen if found.id == base.id), None):
        return wrong_version
    if _has_manifest(beside / base.id):
        open_pack(Folder(beside / base.id), report)
    repair = tr(
        "put it beside this pack, name it with `--with`, or add its folder to RULEWRIGHT_PATH"
    )
    problem = tr("the base pack `{id}` cannot be found", id=base.id)
    others = [found.id for found in seen if found.id != pack.id]
    report.error("missing-base", base.span, problem, suggest(base.id, others, repair))
    return None


def _check_version(found: Pack, base: Base, report: Report) -> None:
    if not base.versions.contains(found.manifest.version or "0", prereleases=True):
        problem = tr(
            "this needs `{id}` {wanted}, but the one at {place} is {version}",
            id=base.id,
            wanted=str(base.versions),
            place=found.files.place,
            version=found.manifest.version,
        )
        repair = tr("get a version that fits, or test against this one and widen the range")
        report.error("base-version", base.span, problem, repair)


def _in_order(packs: dict[str, Pack], report: Report) -> list[Pack] | None:
    done: dict[str, Pack] = {}
    while waiting := sorted(packs.keys() - done.keys()):
        ready = [id for id in waiting if all(base.id in done for base in packs[id].manifest.bases)]
        if not ready:
            links = [
                b for id in waiting for b in packs[id].manifest.bases if b.id in waiting and b.span
            ]
            problem = tr(
                "these packs extend one another in a circle: {ids}",
                ids=listed(sorted({b.id for b in links})),
            )
            related = [link.span for link in links[1:] if link.span]
            report.error("base-cycle", links[0].span, problem, tr("remove one `extends`"), *related)
            return None
        done[ready[0]] = packs[ready[0]]
    return list(done.values())
