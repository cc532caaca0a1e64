"""From something on the handout to its rules: to edit them, or to change them by homebrew."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from rulewright.authoring import changing
from rulewright.authoring.scaffold import Scaffold
from rulewright.diagnostics import InputError
from rulewright.i18n.languages import first_of
from rulewright.ir import program as p
from rulewright.packs.editing import ABSENT
from rulewright.packs.files import Unreadable
from rulewright.packs.pack import Pack
from rulewright.translation.display import Translated, choose_words
from rulewright.web import http, transfer
from rulewright.web.open_packs import OpenPacks
from rulewright.web.shelf import Shelf, games
from rulewright.web.snapshot import Edition
from rulewright.web.workspace import Bench

_FOLDER = "changes"


@dataclass(frozen=True)
class Way:
    """`query` is the Write view's at its rules, which may be the reader's own."""

    query: dict[str, object] | None
    is_own: bool
    can_change: bool


class Ways:
    def __init__(self, bench: Bench, edition: Edition) -> None:
        self._bench, self._edition, self._packs = bench, edition, OpenPacks(bench)
        own = self._packs.foremost.files
        packs = (it for it in edition.packs if it.files.path == own.files.path and own.is_writable)
        self._own: Pack | None = next(packs, None)

    def to(self, kind: str, id: str) -> Way | None:
        if (declared := self._find(kind, id)) is None:
            return None
        parts: list[p.Version] = [*declared.versions]
        parts += [] if isinstance(declared, p.Routine) else declared.extensions
        mine = next((it for it in parts if self._own and it.origin.pack == self._own.id), None)
        query = self._packs.query_for((mine or declared).span)
        return Way(query, mine is not None, mine is None and self._can_change(declared))

    def _can_change(self, declared: changing.Changeable) -> bool:
        if self._own is None:
            return True
        bases = self._edition.program.units[self._own.id].bases
        return declared.origin.pack in bases and self._packs.foremost.files.can_grow

    def _find(self, kind: str, id: str) -> changing.Changeable | None:
        program = self._edition.program
        cards = ChainMap(*(deck.cards for deck in program.decks.values()))
        known: dict[str, Mapping[str, changing.Changeable]] = {
            "move": program.routines,
            "card": cards,
            "preset": program.presets,
            "ability": program.abilities,
        }
        found = known.get(kind, {}).get(id)
        return found and changing.whole_of(program, found)

    def begun_name(self) -> str | None:
        """Of the homebrew that `change` begins. None if one is open."""
        return None if self._own else f"my-{self._edition.loaded.played.id}"

    def is_home_for(self, kind: str, id: str) -> bool:
        way = self.to(kind, id)
        return bool(self._own and way and (way.is_own or way.can_change))

    def change(self, kind: str, id: str, lang: str, shelf: Shelf) -> dict[str, object]:
        """In the homebrew that is open, or else in a new one. Gives the query of the Write view.
        Raises InputError."""
        declared, way = self._find(kind, id), self.to(kind, id)
        if way and way.is_own and way.query:
            return way.query
        if not (declared and way and way.can_change):
            raise http.unknown_command(id)
        loaded = self._edition.loaded
        language = (self._own and self._own.manifest.language) or first_of(lang)
        voice = Translated(choose_words(loaded.program, loaded.packs, language).words, language)
        try:
            files = changing.Changes(loaded, voice).of(declared)
        except Unreadable as fault:
            raise InputError(fault.about(declared.span.source.name)) from None
        return self._add(files) if self._own else self._begin(files, voice, language, shelf)

    def _add(self, files: Mapping[str, bytes]) -> dict[str, object]:
        pack = self._packs.foremost.files
        folders = (f"{_FOLDER}-{number}" if number > 1 else _FOLDER for number in count(1))
        folder = next(it for it in folders if not any(pack.has(f"{it}/{name}") for name in files))
        for name in reversed(list(files)):
            pack.write(f"{folder}/{name}", files[name], ABSENT)
        self._bench.wrote()
        return {"file": f"{folder}/{next(iter(files))}"}

    def _begin(
        self, files: Mapping[str, bytes], voice: Translated, language: str, shelf: Shelf
    ) -> dict[str, object]:
        """A base that is not one of the games is put on the shelf too, where it will be found."""
        loaded, known = self._edition.loaded, games()
        for pack in self._edition.packs:
            if pack.id not in known and pack.files.path.parent != shelf.folder:
                shelf.add(pack.id, transfer.to_share(pack.files).contents)
        name = shelf.free_name(self.begun_name() or "")
        scaffold = Scaffold(name, language, loaded, voice.say)
        contents = {file: text.encode() for file, text in scaffold.bare_files().items()}
        contents |= {f"{_FOLDER}/{file}": data for file, data in files.items()}
        return {"open": shelf.add(name, contents), "file": f"{_FOLDER}/{next(iter(files))}"}
