"""What is wrong between a pack and its bases, shown at both ends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rulewright.diagnostics import Report, listed
from rulewright.i18n.phrase import tr
from rulewright.packs.files import MANIFESTS, Files, Unreadable, decode, shown_name
from rulewright.packs.manifest import Base
from rulewright.packs.pack import Pack, open_pack
from rulewright.packs.yaml_tree import Entries, Scalar, read_yaml
from rulewright.source import Span


def _manifest_value(files: Files, key: str) -> Scalar | None:
    """Read even from a manifest that is faulty, or too new."""
    try:
        name = next((name for name in files.names() if name.lower() in MANIFESTS), None)
        source = decode(shown_name(files, name), files.read(name), Report()) if name else None
    except Unreadable:
        return None
    tree = read_yaml(source, Report()) if source else None
    return next(iter(tree.words(key)), None) if isinstance(tree, Entries) else None


def _place(pack: Pack, key: str) -> Span:
    """A line of the manifest; without one, the pack's first file."""
    value = _manifest_value(pack.files, key)
    if value and value.span:
        return value.span
    return Span.of_file(shown_name(pack.files, pack.names[0]))


def fits(found: Pack, base: Base) -> bool:
    version = found.manifest.version
    return base.versions.contains(version, prereleases=True) if version else not base.versions


def check_version(found: Pack, base: Base, report: Report) -> None:
    if fits(found, base):
        return
    if found.manifest.version is None:
        problem = tr("`{id}` has no pack.yaml, and so no version", id=base.id)
        repair = tr("write `{real}`", real=f"{base.id}: any")
    else:
        problem = tr(
            "this needs `{id}` {wanted}, but the one at {place} is {version}",
            id=base.id,
            wanted=str(base.versions),
            place=found.files.place,
            version=found.manifest.version,
        )
        repair = tr("get a version that fits, or test against this one and widen the range")
    report.error("base-version", base.span, problem, repair, _place(found, "version"))


def report_faulty(files: Files, stem: str, base: Base, report: Report) -> bool:
    """If these files are meant as the base and cannot be opened, say why."""
    faults, id = Report(), _manifest_value(files, "id")
    if (id.text if id else stem) != base.id or open_pack(files, faults):
        return False
    report.add(*(replace(f, related=(base.span,)) if base.span else f for f in faults))
    return True


def report_twins(first: Pack, second: Pack, report: Report) -> None:
    problem = tr("two different packs are called `{id}`", id=first.id)
    repair = tr("change the id of {places}", places=listed([first.files.place, second.files.place]))
    report.error("conflict", _place(second, "id"), problem, repair, _place(first, "id"))


def in_order(packs: Mapping[str, Pack], report: Report) -> list[Pack] | None:
    """Bases first, and otherwise by id."""
    done: dict[str, Pack] = {}
    while waiting := sorted(packs.keys() - done.keys()):
        ready = [id for id in waiting if all(base.id in done for base in packs[id].manifest.bases)]
        if not ready:
            _report_circle({id: packs[id] for id in waiting}, report)
            return None
        done[ready[0]] = packs[ready[0]]
    return list(done.values())


def _report_circle(stuck: Mapping[str, Pack], report: Report) -> None:
    followed: dict[str, Base] = {}
    id = next(iter(stuck))
    while id not in followed:
        followed[id] = next(base for base in stuck[id].manifest.bases if base.id in stuck)
        id = followed[id].id
    circle = list(followed)[list(followed).index(id) :]
    spans = [followed[id].span or _place(stuck[id], "id") for id in circle]
    problem = tr("these packs extend one another in a circle: {ids}", ids=listed(sorted(circle)))
    related = spans[1:] or [_place(stuck[id], "id")]
    report.error("base-cycle", spans[0], problem, tr("remove one `extends`"), *related)
