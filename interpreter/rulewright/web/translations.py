"""The Translation view: each text of a pack beside a box for its translation."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.diagnostics import Diagnostic, InputError, Report, RulewrightError
from rulewright.i18n.phrase import TOOL, Message, tr
from rulewright.i18n.template import placeholders
from rulewright.i18n.voice import Voice
from rulewright.packs.files import Folder, LoneFile
from rulewright.packs.pack import Pack, open_pack
from rulewright.translation.display import in_voice
from rulewright.translation.entries import Key, parts_of
from rulewright.translation.originals import Original
from rulewright.web.shelf import Shelf, games
from rulewright.web.translation_edits import state_of
from rulewright.web.translation_file import Target, TranslationFile
from rulewright.web.translation_targets import (
    SUGGESTED,
    is_editable,
    language_named,
    opened,
    target_languages,
    target_of,
)
from rulewright.web.workspace import Bench


@dataclass(frozen=True)
class Row:
    """What stays the same while it is translated. `meanwhile` is the pack's own translation, which
    players see until a translation pack has one."""

    id: str
    context: str
    owner: str
    place: str
    source: str
    language: str
    notes: list[str]
    placeholders: list[str]
    meanwhile: str
    is_optional: bool


def view(bench: Bench, voice: Voice, chain: str, form: Mapping[str, str]) -> dict[str, Any]:
    assert bench.edition
    target = target_of(bench.edition, chain, form)
    targets = target_languages(bench.edition, target.pack, chain)
    shown = {
        "packs": bench.edition.packs,
        "target": target,
        "targets": dict.fromkeys([*targets, target.language]),
        "suggested": SUGGESTED,
        "wrong": in_voice(_wrong_language(target, form.get("to", "")), voice),
        "elsewhere": None if target.is_writable else _elsewhere(target),
    }
    try:
        file = opened(bench, target)
    except RulewrightError as fault:
        return shown | {"file": None, "unreadable": in_voice(fault.diagnostics[:1], voice)}
    draft, rows = file.draft, list(_rows(file, voice))
    imported = form.get("imported", "")
    return shown | {
        "file": file,
        "made_from": draft.made_from or file.offered[0],
        "rows": rows,
        "digest": hashlib.sha256(ascii(rows).encode()).hexdigest()[:12],
        "states": {id: state_of(it, draft.verdict(it), voice) for id, it in file.entries.items()},
        "imported": int(imported) if imported.isdecimal() and len(imported) < 9 else None,
    }


def _wrong_language(target: Target, typed: str) -> list[Diagnostic]:
    try:
        if typed in ("", target.language) or (code := language_named(typed)) == target.language:
            return []
    except InputError as fault:
        return fault.diagnostics
    problem = tr("`{pack}` is written in `{lang}`", pack=target.pack.id, lang=code)
    return [Diagnostic("usage", None, problem, tr("choose another language"))]


def _rows(file: TranslationFile, voice: Voice) -> Iterator[Row]:
    draft, pack, meanwhile = file.draft, file.target.pack, _packs_own(file)
    for id, entry in file.entries.items():
        key = entry.key
        original = draft.sources[key]
        found = placeholders(original.read(original.message.source))
        paths = dict.fromkeys(it.path for it in found if it.kind == "value")
        own = meanwhile.get(original.message)
        yield Row(
            id,
            key[0],
            parts_of(key[0])[0],
            _place(pack, original),
            key[1],
            _language_of(key, original, draft.made_from),
            original.notes(voice),
            [f"{{{path}}}" for path in paths],
            own.source if own else "",
            original.is_optional,
        )


def _packs_own(file: TranslationFile) -> Mapping[Message, Message]:
    pack, language = file.target.pack, file.target.language
    if file.target.holder is pack or language not in pack.catalogues():
        return {}
    reading = file.draft.catalogues.read(pack, language, Report())
    return reading.usable if reading else {}


def _language_of(key: Key, original: Original, made_from: str | None) -> str:
    """A text that the other translation lacks is shown in its source wording."""
    is_translated = made_from and key[1] != original.message.source
    return made_from if made_from and is_translated else original.message.language


def _place(pack: Pack, original: Original) -> str:
    if original.message.pack == TOOL:
        return ""
    span = original.places[0]
    return f"{os.path.relpath(span.source.name, pack.files.place)}:{span.coordinates[0]}"


@dataclass(frozen=True)
class Elsewhere:
    """Where a pack that is read-only here can be translated. A translation pack on the shelf finds
    it as `base`, and some may be `begun`. Failing that, it takes the command line, with the pack's
    `path`, and `out` for a translation pack if the pack cannot hold the file."""

    base: str | None
    begun: list[str]
    path: str
    out: str | None


def _elsewhere(target: Target) -> Elsewhere:
    shelf, pack, files = Shelf(), target.pack, target.pack.files
    place, game = Path(os.path.realpath(files.path)), games().get(pack.id)
    base = pack.id if game and os.path.realpath(game.path) == str(place) else None
    if place.parent == shelf.folder.resolve():
        base = place.name
    begun = [
        name
        for name in (shelf.latest_first() if base else ())
        if (other := open_pack(Folder(shelf.folder / name), Report()))
        and other.manifest.translates == pack.id
        and target.language in other.catalogues()
    ]
    path = str(files.path) if isinstance(files, LoneFile) else files.place
    out = None if is_editable(pack) else f"{pack.id}-{target.language}"
    return Elsewhere(base, begun, f'"{path}"' if " " in path else path, out)
