"""The games that are kept in the user's data folder, because no `--save` named a file for them.

Each pack has a folder there, told from others of its name by where the pack is. The files are
ordinary saved games, named for when they were begun. None is ever written over.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

from rulewright.diagnostics import listed
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.packs.files import Files
from rulewright.packs.finder import is_bundled
from rulewright.packs.installed import Installed
from rulewright.packs.pack import Pack
from rulewright.resources import data_folder, user_folder
from rulewright.saves import faults
from rulewright.saves.codec import decode
from rulewright.saves.history import Ledger, Record
from rulewright.saves.records import pack_records
from rulewright.saves.store import Store

_LOOK_BACK = 20  # entries of the log, for the latest move


@dataclass(frozen=True)
class KeptGame:
    """`packs` are the records of those with rules. With none, the file cannot be read."""

    path: Path
    when: str  # it was last played
    summary: Shown
    packs: Sequence[Record] = ()
    modules: Sequence[str] = ()

    def has(self, packs: Sequence[Pack], switches: Mapping[str, bool]) -> bool:
        """Whether it is played with these very packs, if also with others, and these modules."""
        places = {(pack["id"], pack["place"]) for pack in self.packs}
        asked = pack_records([pack for pack in packs if not pack.manifest.translates], self.path)
        return all((pack["id"], pack["place"]) in places for pack in asked) and all(
            (name in self.modules) == on for name, on in switches.items()
        )


class Library:
    """The kept games of one pack. Its folder is made only when the first of them is."""

    def __init__(self, pack: Files) -> None:
        self.folder = user_folder() / "games" / _folder_name(pack)

    def files(self) -> list[Path]:
        """The one that was played last comes first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob("*.save"):
                with suppress(OSError):  # another program may just have moved it
                    if (status := path.stat()).st_size:
                        found.append((status.st_mtime_ns, path))
        return [path for _, path in sorted(found, reverse=True)]

    def games(self, most: int | None = None) -> list[KeptGame]:
        return list(filter(None, map(_game_at, self.files()[:most])))

    def find(self, name: str) -> KeptGame | None:
        """By the name of its file, which is never taken for a path."""
        return next((_game_at(path) for path in self.files() if path.name == name), None)

    def remove(self, game: KeptGame) -> None:
        """Raises SaveError."""
        try:
            game.path.unlink()
            Path(f"{game.path}-journal").unlink(missing_ok=True)
        except OSError as error:
            repair = tr("nothing has changed. Try again in a moment")
            raise faults.out_of_reach(str(game.path), error.strerror, repair) from None

    def free_path(self) -> Path:
        """For a game that begins now. Raises SaveError."""
        try:
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            why = error.strerror or str(error)
            raise faults.out_of_reach(str(self.folder), why, tr("make the folder first")) from None
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.save" for n in count(1))
        return next(path for path in paths if not os.path.lexists(path))


def _folder_name(pack: Files) -> str:
    """A bundled or an installed pack keeps its games wherever it lies, and through upgrades."""
    if isinstance(pack, Installed):
        return pack.id if pack.id in os.listdir(data_folder("rulesets")) else pack.path.stem
    path = Path(os.path.realpath(pack.path))
    if is_bundled(pack):
        return path.name
    place = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()
    return f"{path.stem[:40]}-{place[:8]}"


def _game_at(path: Path) -> KeptGame | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _read(path, status.st_mtime, status.st_size)


@lru_cache(maxsize=1000)
def _read(path: Path, modified: float, size: int) -> KeptGame:
    when = f"{datetime.fromtimestamp(modified):%Y-%m-%d %H:%M}"
    try:
        with closing(Store(path)) as store, store.transaction():
            head = Ledger.read_head(store)
            ledger = Ledger(store, head, {})
            edition = ledger.edition(head.edition)
            recent = islice(ledger.backwards(), _LOOK_BACK)
            moves = (it for it in recent if it["kind"] == "move" and not it.get("undone"))
            latest = head.waiting or next(moves, None)
    except faults.SaveError as fault:
        return KeptGame(path, when, fault.diagnostics[0].problem)
    parts = [tr("{count, plural, one {# move} other {# moves}}", count=head.undoable)]
    if head.waiting:
        parts.append(tr("“{move}” waits for an answer", move=decode(head.waiting["label"])))
    elif latest:
        parts.append(tr("last: {move}", move=decode(latest["label"])))
    packs = [pack for pack in head.packs if pack["id"] in edition["packs"]]
    homebrew = [pack["id"] for pack in packs if pack["id"] != head.pack and not pack["base"]]
    if extras := [*homebrew, *edition["modules"]]:
        parts.append(tr("with {names}", names=listed(extras)))
    return KeptGame(path, when, Joined(tuple(parts), " · "), packs, edition["modules"])
