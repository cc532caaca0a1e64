"""The packs and modules that a game was last played with, to load them again."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.diagnostics import InputError, Report, suggest, wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.packs.files import Files
from rulewright.packs.finder import locate
from rulewright.packs.pack import open_pack
from rulewright.saves import faults
from rulewright.saves.history import Head, Ledger, Record
from rulewright.saves.store import Store


@dataclass
class InUse:
    """`bases` are loaded only if a pack still builds on them."""

    overlays: list[Files] = field(default_factory=list)
    bases: list[Files] = field(default_factory=list)
    modules: dict[str, bool] = field(default_factory=dict)


def in_use(
    save: str | os.PathLike[str], named: Sequence[Files], without: Collection[str] = ()
) -> InUse:
    """What a saved game has besides the packs `named`. Raises SaveError or InputError."""
    head = _head(save)
    stored = {pack["id"]: pack for pack in head.packs} if head else {}
    for id in without:
        if id not in stored:
            problem = tr("the saved game has no pack `{name}`", name=id)
            raise wrong_input("unknown-pack", problem, suggest(id, stored))
    packs = [open_pack(files, Report()) for files in named]
    if head is None or not all(packs):  # loading will tell what is wrong with them
        return InUse()
    given = {pack.id for pack in packs if pack}
    main = packs[0]
    if main and stored.keys().isdisjoint([main.id, *(base.id for base in main.manifest.bases)]):
        raise faults.other_pack(os.fspath(save), head.pack, main.id)
    found = InUse(modules=head.modules)
    for id, pack in stored.items():
        if id not in given and id not in without:
            if files := _find(pack, Path(save).resolve().parent):
                (found.bases if pack["base"] else found.overlays).append(files)
            elif not pack["base"] and not pack["place"]:
                repair = tr(
                    "get it back with `rulewright install FILE`, name its file with `--with`, or"
                    " use `--without {id}`",
                    id=id,
                )
                raise wrong_input("unknown-pack", _not_installed(pack), repair)
            elif not pack["base"]:
                problem = tr(
                    "this game is played with `{id}`, which is no longer at {place}",
                    id=id,
                    place=pack["place"],
                )
                repair = tr("name its new place with `--with`, or use `--without {id}`", id=id)
                raise wrong_input("unknown-pack", problem, repair)
    return found


def locate_for(save: str | None, name: str) -> Files:
    """As `locate`, but it tells when the game was played with an installed pack of this id."""
    try:
        return locate(name)
    except InputError:
        head = _head(save) if save else None
        for pack in head.packs if head else ():
            if pack["id"] == name and not pack["place"]:
                repair = tr("get it back with `rulewright install FILE`, or name its file")
                raise wrong_input("unknown-pack", _not_installed(pack), repair) from None
        raise


def _not_installed(pack: Record) -> Phrase:
    name = f"`{pack['id']}` {pack['version'] or ''}".strip()
    return tr("this game is played with {pack}, which is not installed", pack=name)


def _head(save: str | os.PathLike[str]) -> Head | None:
    if not os.path.exists(save):
        return None
    with closing(Store(save, read_only=True)) as store, store.transaction():
        return None if store.is_blank() else Ledger.read_head(store)


def _find(pack: Record, folder: Path) -> Files | None:
    """Where it was, else by its id."""
    places = [os.path.normpath(folder / pack["place"])] if pack["place"] else []
    for name in (*places, pack["id"]):
        with suppress(InputError):
            return locate(name)
    return None
