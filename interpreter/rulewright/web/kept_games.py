"""The games in the user's data folder, as the page lists them, and their files going in and out."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulewright.diagnostics import Diagnostic, wrong_input
from rulewright.game import autosave
from rulewright.game.reopening import require_same_pack
from rulewright.game.rules import Rules
from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime.parse_input import read_number
from rulewright.saves import faults
from rulewright.saves.history import Ledger
from rulewright.saves.library import KeptGame, Library
from rulewright.saves.records import pack_records
from rulewright.saves.store import Store
from rulewright.web import http
from rulewright.web.snapshot import Edition, rules_with
from rulewright.web.workspace import Bench

_GAMES = 10  # that are listed at a time
_REPAIRS = {  # the usual ones speak of the command line
    "not-a-save": tr("choose a file that ends in `.save`"),
    "other-game": tr("open that game from the start page, and choose the file there"),
}


def view(bench: Bench, game: SavedGame, form: Mapping[str, str]) -> dict[str, Any]:
    assert bench.edition
    count = min(max(read_number(form.get("games", "")) or 0, _GAMES), 10**6)
    found = bench.library.games(count + 1) if bench.library else []
    kept = [_without_folder(one) for one in found[:count] if str(one.path) != bench.file]
    playable = (one for one in kept if one.has(bench.edition.loaded.packs, {}))
    return {
        "kept": kept,
        "more_kept": count * 2 if len(found) > count else None,
        "last_game": None if autosave.is_begun(game) else next(playable, None),
    }


def download(bench: Bench, game: SavedGame, name: str) -> http.Response:
    """A kept game, or with no `name` the one on the table. Raises RulewrightError."""
    assert bench.edition
    path = bench.kept(name).path if name else Path(bench.file or "game.save")
    given = path.name if bench.work.save else f"{bench.edition.foremost.id}-{path.name}"
    with _scratch(given) as copy:
        if name:
            with closing(Store(path, read_only=True)) as store:
                store.copy_to(str(copy))
        else:
            game.save_as(str(copy))
        return http.download(given, copy.read_bytes())


def upload(bench: Bench, form: Mapping[str, str], *, sure: bool) -> None:
    """Keep a copy of a save file as a new game, and go on with it under the packs that are open.
    Raises RulewrightError or Unconfirmed, and then keeps nothing."""
    assert bench.edition
    library, (name, content) = _library(bench), http.upload(form, "file")
    bench.leave_game(sure)
    with _scratch(name[:80]) as copy:
        copy.write_bytes(content)
        try:
            rules = _adopt(copy, bench.edition)
            with rules.open_game(copy) as game:
                _read_through(game)
                notices, (kept, file) = game.notices, autosave.keep_in(library, game, rules)
        except (LookupError, TypeError, ValueError, AttributeError):  # rows that were made up
            raise faults.damaged(name) from None
    kept.close()
    bench.resume(Path(file).name, sure=True)
    assert bench.game
    bench.game.notices = notices


def delete(bench: Bench, name: str, *, sure: bool) -> None:
    """Raises RulewrightError or Unconfirmed."""
    kept = bench.kept(name)
    if str(kept.path) == bench.file:
        problem = tr("that game is on the table")
        raise wrong_input("usage", problem, tr("begin a new game first"))
    if not sure:
        raise http.Unconfirmed(tr("This deletes the game of {when} for good", when=kept.when))
    _library(bench).remove(kept)


def _library(bench: Bench) -> Library:
    if bench.library is None:
        problem = tr("with `--save`, only the game in that file is played")
        raise wrong_input("usage", problem, tr("start the server without it"))
    return bench.library


def _adopt(file: Path, edition: Edition) -> Rules:
    """A save names the places of its packs, which a stranger must not choose for us. They are
    struck out before anything reads them. Gives the rules with the save's own modules."""
    with closing(Store(file)) as store, store.transaction(write=True):
        if store.is_blank():
            raise faults.not_a_save(store.name)
        ledger, loaded = Ledger.read(store), edition.loaded
        require_same_pack(ledger, edition.game_rules)
        ledger.head.packs = pack_records(loaded.packs, None)
        ledger.write()
    return rules_with(loaded, loaded.still_there(ledger.head.modules))


def _read_through(game: SavedGame) -> None:
    """Damage that a page would come upon later is found now."""
    for _ in game.iter_log(undone=True):
        pass
    game.session.view().tabletop()
    game.session.legal_moves()


@contextmanager
def _scratch(name: str) -> Iterator[Path]:
    """A file to work in, which messages call by the name that the user knows."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield Path(folder, "game.save")
        except faults.SaveError as fault:
            raise faults.SaveError(*(_about(it, name) for it in fault.diagnostics)) from None


def _about(found: Diagnostic, name: str) -> Diagnostic:
    repair = _REPAIRS.get(found.code, found.repair)
    return replace(found, problem=_naming(found.problem, name), repair=repair)


def _naming(problem: Phrase, name: str) -> Phrase:
    return replace(problem, values={**problem.values, "file": name})


def _without_folder(kept: KeptGame) -> KeptGame:
    """One that cannot be read has the reason for its summary."""
    if not isinstance(kept.summary, Phrase):
        return kept
    return replace(kept, summary=_naming(kept.summary, kept.path.name))
