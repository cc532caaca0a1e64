"""The Translation view: each text of a pack beside its translation."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rulewright.diagnostics import Report
from rulewright.packs.files import Folder, LoneFile
from rulewright.packs.pack import Pack
from rulewright.translation.catalogues import Catalogues
from rulewright.translation.display import languages_of, translators
from rulewright.translation.entries import Key
from rulewright.translation.order import in_order_of_play
from rulewright.translation.originals import Original
from rulewright.translation.validation import Reading
from rulewright.web.snapshot import Edition

Status = Literal["translated", "stale", "faulty", "missing"]


@dataclass(frozen=True)
class Row:
    owner: str
    source: str
    place: str
    notes: list[str]
    status: Status
    text: str


def view(edition: Edition, lang: str, form: Mapping[str, str]) -> dict[str, Any]:
    packs = edition.packs
    pack = next((pack for pack in packs if pack.id == form.get("pack")), edition.foremost)
    catalogues = Catalogues(edition.program, pack)
    sources = in_order_of_play(edition.program, catalogues.originals)
    own = pack.manifest.language or next((o.message.language for o in sources.values()), "en")
    known = [code for code in languages_of(edition.loaded.packs, pack) if code != own]
    targets = list(dict.fromkeys([*known, *(c for c in (lang, "en", "ru", "ja") if c != own)]))
    to = next(code for code in (form.get("to"), lang, targets[0]) if code in targets)
    holders = [h for h in translators(edition.loaded.packs, pack) if to in h.catalogues()]
    found = (catalogues.read(holder, to, Report()) for holder in holders)
    readings = [reading for reading in found if reading]
    rows = [
        _row(pack, key, original, readings)
        for key, original in sources.items()
        if not original.is_optional
    ]
    only, files = form.get("only"), pack.files
    is_folder = isinstance(files, Folder) and pack.manifest.version
    return {
        "packs": packs,
        "pack": pack,
        "path": str(files.path) if isinstance(files, LoneFile) else files.place,
        "out": "" if is_folder else f" --out {pack.id}-{to}",
        "own": own,
        "targets": targets,
        "to": to,
        "total": len(rows),
        "counts": Counter(row.status for row in rows),
        "only": only,
        "is_unreadable": len(readings) < len(holders),
        "rows": [row for row in rows if row.status == only or not only],
    }


def _row(pack: Pack, key: Key, original: Original, readings: list[Reading]) -> Row:
    """The first catalogue that can be shown counts, as it does in play."""
    status: Status = "missing"
    text = ""
    for reading in readings:
        if shown := reading.usable.get(original.message):
            status, text = "translated", shown.source
            break
        if (held := reading.withheld.get(original.message)) and status == "missing":
            status, text = "stale" if original.message in reading.stale else "faulty", held
    span = original.places[0]
    place = f"{os.path.relpath(span.source.name, pack.files.place)}:{span.line}"
    return Row(*key, place, original.notes, status, text)
