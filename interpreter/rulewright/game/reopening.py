"""Bringing a saved game into line with the rules that it is opened with."""

from __future__ import annotations

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from rulewright.diagnostics import Diagnostic, listed, wrong_input
from rulewright.game import replay
from rulewright.i18n.phrase import tr
from rulewright.runtime.state import Cells
from rulewright.saves import faults, records
from rulewright.saves.codec import decode, decode_each, encode, encode_each
from rulewright.saves.history import Head, Ledger, Record
from rulewright.saves.migrate.fitting import describe, fit
from rulewright.saves.migrate.notices import broken_invariants
from rulewright.saves.store import Store
from rulewright.state.card_places import written

if TYPE_CHECKING:
    from rulewright.game.rules import Rules


def _modules(rules: Rules) -> dict[str, bool]:
    selection = rules.engine.selection
    return {name: name in selection.modules for name in selection.program.modules}


def _edition(rules: Rules) -> Record:
    """What gives a state its meaning. Translations have no part in that."""
    return {
        "packs": [pack.id for pack in rules.loaded.packs if not pack.manifest.translates],
        "modules": rules.modules,
        "description": describe(rules.engine.selection),
        "aside": {},
    }


def start(store: Store, rules: Rules, seed: int, cells: Cells) -> Ledger:
    loaded = rules.loaded
    packs = records.pack_records(loaded.packs, store.path)
    generator = records.generator_state(Random(seed))
    head = Head(seed, generator, loaded.played.id, packs, _modules(rules))
    return Ledger.start(store, head, cells, _edition(rules))


def require_same_pack(ledger: Ledger, rules: Rules) -> None:
    """Homebrew may come and go, whichever of the packs is named first."""
    head, loaded = ledger.head, rules.loaded
    stored, given = {pack["id"] for pack in head.packs}, {pack.id for pack in loaded.packs}
    if head.pack not in given and loaded.played.id not in stored:
        raise faults.other_pack(ledger.store.name, head.pack, loaded.played.id)


def adapt(ledger: Ledger, rules: Rules) -> list[Diagnostic]:
    """Fit the state to the rules, and cancel a waiting move that they have changed. Raises
    PackError if the state lacks a value that nothing can supply."""
    head, engine = ledger.head, rules.engine
    head.packs = records.pack_records(rules.loaded.packs, ledger.store.path)
    head.modules = _modules(rules)
    old, new = ledger.edition(head.edition), _edition(rules)
    is_same = all(old[key] == new[key] for key in ("packs", "modules", "description"))
    notices = []
    if not is_same or old["aside"]:  # a `was` may have been added since
        aside = decode_each(old["aside"])
        refit = partial(fit, engine, ledger.cells, old["description"], aside, rules.start.cells)
        cells, aside, told = refit()
        if not is_same or written(cells, engine.decks) != written(ledger.cells, engine.decks):
            if old["aside"]:
                cells, aside, told = refit(_played(ledger))
            notices = _switched(old, new) + told
            events = [{"kind": "notice", "text": encode(found.problem)} for found in notices]
            label = encode(tr("The rules have changed"))
            record = {"kind": "rules", "label": label, "status": "done", "events": events}
            ledger.advance(record, cells, new | {"aside": encode_each(aside)})
    notices += [found for found in broken_invariants(engine, ledger.cells) if found not in notices]
    if head.waiting:
        if _goes_on(ledger, rules, switched=bool(_switched(old, new))):
            head.waiting = head.waiting | {"fingerprint": rules._fingerprint(head.waiting["move"])}
        else:
            notices.append(cancel_waiting(ledger))
    return _without_false_comfort(notices)


def _played(ledger: Ledger) -> set[str]:
    """The paths that moves and corrections have changed since the latest fitting."""
    paths, at = set[str](), ledger.head.top
    while at and (record := ledger.record(at))["kind"] != "rules":
        paths.update(record["changes"])
        at = record["previous"]
    return paths


def would_cancel(ledger: Ledger, rules: Rules) -> bool:
    """Whether `adapt` would cancel a waiting move. The ledger does not change."""
    require_same_pack(ledger, rules)
    if not ledger.head.waiting:
        return False
    adapt(trial := ledger.copy(), rules)
    return not trial.head.waiting


def require_move_goes_on(save: str | os.PathLike[str] | None, rules: Rules) -> None:
    """Raises InputError if opening the file with these packs and modules, in place of its own,
    would cancel a waiting move. The file is only read."""
    if save is None or not os.path.exists(save):
        return
    with closing(Store(save, read_only=True)) as store, store.transaction():
        if store.is_blank() or not (waiting := Ledger.read_head(store).waiting):
            return
        ledger = Ledger.read(store)
        switched = _switched(ledger.edition(ledger.head.edition), _edition(rules))
        if switched and would_cancel(ledger, rules):
            problem = tr(
                "“{move}” is waiting for an answer, and these packs and modules would cancel it",
                move=decode(waiting["label"]),
            )
            repair = tr("finish the move before you switch, or give it up with `run --abandon`")
            raise wrong_input("question-waiting", problem, repair)


def _goes_on(ledger: Ledger, rules: Rules, *, switched: bool) -> bool:
    """A switch of packs or modules may change what is yet to come in the waiting move, but not
    what it has done or asks. Format 1 has no `asks`, and fingerprints of other code than ours."""
    waiting = ledger.head.waiting
    assert waiting
    now = rules._fingerprint(waiting["move"])
    differs = now != waiting["fingerprint"]
    if not now or (differs and not switched and "asks" in waiting):
        return False
    return replay.replays(rules.engine, ledger.cells, waiting, word_for_word=differs)


def _without_false_comfort(notices: list[Diagnostic]) -> list[Diagnostic]:
    """One notice must not say that nothing is lost while another tells of a loss."""
    comfort = tr("nothing is lost, and there is nothing to do")
    if all(found.repair == comfort for found in notices):
        return notices
    repair = tr("the other warnings tell what has become of the game")
    return [replace(it, repair=repair) if it.repair == comfort else it for it in notices]


def _switched(old: Record, new: Record) -> list[Diagnostic]:
    problems = []
    before, now = ([*edition["packs"], *edition["modules"]] for edition in (old, new))
    if added := [name for name in now if name not in before]:
        problems.append(tr("the game now goes on with {names}", names=listed(added)))
    if gone := [name for name in before if name not in now]:
        problems.append(tr("the game now goes on without {names}", names=listed(gone)))
    repair = tr("nothing is lost, and there is nothing to do")
    return [Diagnostic("pack-changed", None, problem, repair, "warning") for problem in problems]


def drop_waiting(ledger: Ledger, status: str, **more: object) -> None:
    """Put the waiting move in the log, with only its dice and draws left of what happened."""
    if waiting := ledger.head.waiting:
        kept = ("kind", "move", "label", "arguments", "chance", "answers")
        events = [event for event in waiting["events"] if event["kind"] in ("roll", "draw")]
        ledger.note(
            {key: waiting[key] for key in kept} | {"status": status, "events": events} | more
        )
        ledger.head.waiting = None


def cancel_waiting(ledger: Ledger) -> Diagnostic:
    assert ledger.head.waiting
    problem = tr(
        "“{move}” was waiting for an answer, and is cancelled because its rules have changed",
        move=decode(ledger.head.waiting["label"]),
    )
    drop_waiting(ledger, "cancelled", reason=encode(problem))
    repair = tr("it has changed nothing. Make the move again")
    return Diagnostic("move-cancelled", None, problem, repair, "warning")
