"""Bringing a saved game into line with the rules that it is opened with."""

from __future__ import annotations

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random

from rulewright.diagnostics import Diagnostic, listed
from rulewright.game.ruleset import Ruleset
from rulewright.game.saved_session import SavedSession
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.runtime.state import Cells
from rulewright.saves import faults, records
from rulewright.saves.codec import decode, decode_each, encode, encode_each
from rulewright.saves.history import Head, Ledger, Record
from rulewright.saves.migrate.description import describe
from rulewright.saves.migrate.fitting import fit
from rulewright.saves.migrate.notices import (
    NOTHING_TO_DO,
    broken_invariants,
    left_with,
    pack_changed,
)
from rulewright.saves.store import Store
from rulewright.state.additions import COME_ONCE
from rulewright.state.card_places import written


def _modules(rules: Ruleset) -> dict[str, bool]:
    selection = rules.selection
    return {name: name in selection.modules for name in selection.program.modules}


def _edition(rules: Ruleset) -> Record:
    """What gives a state its meaning. Translations have no part in that."""
    return {
        "packs": [pack.id for pack in rules.loaded.packs if not pack.manifest.translates],
        "modules": sorted(rules.selection.modules),
        "description": describe(rules.selection),
        "aside": {},
        "had": {it.pack: list(it.by_key) for it in rules.start.homebrew},
    }


def _had(ledger: Ledger, old: Record, new: Record) -> dict[str, list[str]]:
    """The keys of what homebrew has brought. A save that does not say has had all of it from the
    packs that it began with."""
    if "had" in old:
        return dict(old["had"])
    return {pack: new["had"][pack] for pack in ledger.edition(1)["packs"] if pack in new["had"]}


def start(store: Store, rules: Ruleset, seed: int, cells: Cells, real_dice: bool) -> SavedSession:
    """A new game that has been started. Raises PackError if its start fails."""
    loaded = rules.loaded
    packs = records.pack_records(loaded.packs, store.path)
    generator = records.generator_state(Random(seed))
    head = Head(seed, generator, loaded.played.id, packs, _modules(rules), real_dice=real_dice)
    session = SavedSession(rules, Ledger.start(store, head, cells, _edition(rules)), rules.voice)
    if session.begin():
        session.keep_generator()
    return session


def require_same_pack(ledger: Ledger, rules: Ruleset) -> None:
    """Homebrew may come and go, whichever of the packs is named first."""
    head, loaded = ledger.head, rules.loaded
    stored, given = {pack["id"] for pack in head.packs}, {pack.id for pack in loaded.packs}
    if head.pack not in given and loaded.played.id not in stored:
        raise faults.other_pack(ledger.store.name, head.pack, loaded.played.id)


def reopen(ledger: Ledger, rules: Ruleset, voice: Voice) -> tuple[SavedSession, list[Diagnostic]]:
    """The game under these rules, and what they have done to it. Raises as `adapt` does."""
    notices = adapt(ledger, rules)
    session = SavedSession(rules, ledger, voice)
    notices += session.resume()
    if session.begin():
        session.keep_generator()
    return session, _without_false_comfort(notices)


def adapt(ledger: Ledger, rules: Ruleset) -> list[Diagnostic]:
    """Fit the state to the rules. Raises PackError if it lacks a value that nothing can supply."""
    require_same_pack(ledger, rules)
    head, engine = ledger.head, rules.engine
    head.packs = records.pack_records(rules.loaded.packs, ledger.store.path)
    head.modules = _modules(rules)
    old, new = ledger.edition(head.edition), _edition(rules)
    is_same = all(old[key] == new[key] for key in ("packs", "modules", "description"))
    had = _had(ledger, old, new)
    is_same = is_same and all({*keys} <= {*had.get(pack, ())} for pack, keys in new["had"].items())
    new["had"] = had | {
        pack: sorted({*keys, *had.get(pack, ())}) for pack, keys in new["had"].items()
    }
    notices = []
    if not is_same or old["aside"]:  # a `was` may have been added since
        aside = decode_each(old["aside"])
        refit = partial(
            fit,
            engine,
            ledger.cells,
            old["description"],
            aside,
            rules.start.cells,
            is_begun=_is_begun(ledger),
            arrivals=[partial(it.bring, had=had.get(it.pack, ())) for it in rules.start.homebrew],
        )
        cells, aside, told = refit(None)
        if not is_same or written(cells, engine.decks) != written(ledger.cells, engine.decks):
            if old["aside"]:
                cells, aside, told = refit(_played(ledger))
            gone = [pack for pack in old["packs"] if pack not in new["packs"]]
            notices = _switched(old, new) + [left_with(gone, it) if gone else it for it in told]
            events = [{"kind": "notice", "text": encode(found.problem)} for found in notices]
            label = encode(tr("The rules have changed"))
            record = {"kind": "rules", "label": label, "status": "done", "events": events}
            ledger.advance(record, cells, new | {"aside": encode_each(aside)})
    notices += [found for found in broken_invariants(engine, ledger.cells) if found not in notices]
    return notices


def _is_begun(ledger: Ledger) -> bool:
    head = ledger.head
    return bool(head.undoable or head.redo or head.waiting)


def _played(ledger: Ledger) -> set[str]:
    """The paths that moves and corrections have changed since the latest fitting."""
    paths, at = set[str](), ledger.head.top
    while at and (record := ledger.record(at))["kind"] != "rules":
        paths.update(record["changes"])
        at = record["previous"]
    return paths


def would_cancel(ledger: Ledger, rules: Ruleset) -> bool:
    """Whether `reopen` would cancel a waiting move. The ledger does not change."""
    require_same_pack(ledger, rules)
    notices = reopen(ledger.copy(), rules, rules.voice)[1] if ledger.head.waiting else []
    return any(found.code == "move-cancelled" for found in notices)


def cancellation(save: str | os.PathLike[str] | None, rules: Ruleset) -> Diagnostic | None:
    """What to tell, if opening the file with these packs and modules, in place of its own, would
    cancel a waiting move. The file is only read."""
    if save is None or not os.path.exists(save):
        return None
    with closing(rules.host.open_store(save, True)) as store, store.transaction():
        if store.is_blank() or not (waiting := Ledger.read_head(store).waiting):
            return None
        ledger = Ledger.read(store)
        switched = _switched(ledger.edition(ledger.head.edition), _edition(rules))
        if not (switched and would_cancel(ledger, rules)):
            return None
    problem = tr(
        "“{move}” is waiting for an answer, and these packs and modules would cancel it",
        move=decode(waiting["label"]),
    )
    repair = tr("finish the move before you switch, or give it up with `run --abandon`")
    return Diagnostic("question-waiting", None, problem, repair)


def _without_false_comfort(notices: list[Diagnostic]) -> list[Diagnostic]:
    """One notice must not say that nothing is lost while another tells of a loss."""
    if all(found.repair in (NOTHING_TO_DO, COME_ONCE) for found in notices):
        return notices
    repair = tr("the other warnings tell what has become of the game")
    return [replace(it, repair=repair) if it.repair == NOTHING_TO_DO else it for it in notices]


def _switched(old: Record, new: Record) -> list[Diagnostic]:
    problems = []
    before, now = ([*edition["packs"], *edition["modules"]] for edition in (old, new))
    if added := [name for name in now if name not in before]:
        problems.append(tr("the game now goes on with {names}", names=listed(added)))
    if gone := [name for name in before if name not in now]:
        problems.append(tr("the game now goes on without {names}", names=listed(gone)))
    return list(map(pack_changed, problems))
