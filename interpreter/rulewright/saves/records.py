"""Moves, their events, the generator and the packs in use, as the JSON that the file holds."""

from __future__ import annotations

import base64
import os
import struct
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from rulewright.packs.files import Folder, LoneFile, Zip
from rulewright.packs.finder import is_bundled
from rulewright.packs.installed import Installed
from rulewright.packs.pack import Pack
from rulewright.runtime.events import Event, is_long
from rulewright.runtime.secrecy import Audience, Secret
from rulewright.saves.codec import encode
from rulewright.saves.history import Record
from rulewright.saves.splices import splices

_TWISTER = struct.Struct(">625I")  # MT19937's 624 words, and the place among them

_ABRIDGED = "roll", "value", "choice"  # the events that a story may tell in brief


def generator_state(generator: Random) -> str:
    return base64.b64encode(_TWISTER.pack(*generator.getstate()[1])).decode()


def restore_generator(generator: Random, state: str) -> None:
    generator.setstate((3, _TWISTER.unpack(base64.b64decode(state)), None))


def event_records(events: Iterable[Event], packs: Sequence[Pack]) -> list[Record]:
    """A file is named from its pack's folder, so a save says nothing of its owner's disk."""
    places = sorted((os.path.join(os.path.normpath(p.files.place), "") for p in packs), key=len)

    def record_of(event: Event) -> Record:
        file = event.span.source.name
        place = next((place for place in reversed(places) if file.startswith(place)), "")
        record = {
            "kind": event.kind,
            "text": encode(event.wording(), "event"),
            "file": file.removeprefix(place).replace(os.sep, "/"),
            "line": event.span.line,
        }
        rarer = {
            "level": event.level,
            "hidden": event.hidden,
            "details": {key: encode(value, "event") for key, value in _details(event).items()},
        }
        if (
            event.kind in _ABRIDGED
            and not event.hidden
            and (brief := encode(event.brief(), "event")) != record["text"]
        ):
            record["brief"] = brief
        if isinstance(event, Secret):
            record["audience"] = sorted(event.audience)
            rarer["outside"] = event.outside and record_of(event.outside)
        return record | {key: value for key, value in rarer.items() if value}

    return list(map(record_of, events))


def secrets_record(privy: Audience, arguments: Mapping[str, frozenset[str]]) -> Record:
    """Every entry of a game with secrets has one, even if it is empty."""
    named = {name: sorted(audience) for name, audience in arguments.items()}
    record: Record = {} if privy is None else {"privy": sorted(privy)}
    return record | ({"arguments": named} if named else {})


def _details(event: Event) -> Record:
    """A long list or text is not written out twice at each change."""
    details = dict(event.details())
    before, after = details.get("before"), details.get("after")
    if is_long(before) and isinstance(after, tuple | str):
        found = list(splices(details.pop("before"), details.pop("after")))
        whole = "".join if isinstance(after, str) else list
        details["removed"] = whole(item for splice in found for item in splice.removed)
        details["added"] = whole(item for splice in found for item in splice.added)
    return details


def pack_records(packs: Sequence[Pack], save: Path | None) -> list[Record]:
    """`base` marks one that is there only because another builds on it. An installed translation
    is its reader's, and no part of the game."""
    packs = [it for it in packs if not (it.manifest.translates and isinstance(it.files, Installed))]
    bases = {base.id for pack in packs for base in pack.manifest.bases}
    return [
        {
            "id": pack.id,
            "version": pack.manifest.version,
            "place": _place(pack, save),
            "base": pack.id in bases,
        }
        for pack in packs
    ]


def _place(pack: Pack, save: Path | None) -> str | None:
    """From the save's folder, so that the two can be moved together. None: found by its id."""
    if save is None or not isinstance(pack.files, Folder | LoneFile | Zip):
        return None
    if isinstance(pack.files, Installed) or is_bundled(pack.files):
        return None
    path = pack.files.path.resolve()
    try:
        return Path(os.path.relpath(path, save.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
