"""Bringing a saved game into line with the rules that it is opened with."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from rulewright.diagnostics import Diagnostic, listed
from rulewright.i18n.phrase import tr
from rulewright.runtime.state import Cells
from rulewright.saves import faults, records
from rulewright.saves.codec import decode, decode_each, encode, encode_each
from rulewright.saves.fitting import describe, fit
from rulewright.saves.ledger import Head, Ledger, Record
from rulewright.saves.notices import broken_invariants
from rulewright.saves.store import Store

if TYPE_CHECKING:
    from rulewright.api.rules import Rules


def _modules(rules: Rules) -> dict[str, bool]:
    selection = rules._engine.selection
    return {name: name in selection.modules for name in selection.program.modules}


def _edition(rules: Rules) -> Record:
    """What gives a state its meaning. Translations have no part in that."""
    return {
        "packs": [pack.id for pack in rules._loaded.packs if not pack.manifest.translates],
        "modules": rules.modules,
        "description": describe(rules._engine.program),
        "aside": {},
    }


def start(store: Store, rules: Rules, seed: int, cells: Cells) -> Ledger:
    loaded = rules._loaded
    packs = records.pack_records(loaded.packs, store.path)
    generator = records.generator_state(Random(seed))
    head = Head(seed, generator, loaded.played.id, packs, _modules(rules))
    return Ledger.start(store, head, cells, _edition(rules))


def require_same_pack(ledger: Ledger, rules: Rules) -> None:
    """Homebrew may come and go, whichever of the packs is named first."""
    head, loaded = ledger.head, rules._loaded
    stored, given = {pack["id"] for pack in head.packs}, {pack.id for pack in loaded.packs}
    if head.pack not in given and loaded.played.id not in stored:
        raise faults.other_pack(ledger.store.name, head.pack, loaded.played.id)


def adapt(ledger: Ledger, rules: Rules) -> list[Diagnostic]:
    """Fit the state to the rules, and cancel a waiting move that they have changed. Raises
    PackError if the state lacks a value that nothing can supply."""
    head, engine = ledger.head, rules._engine
    head.packs = records.pack_records(rules._loaded.packs, ledger.store.path)
    head.modules = _modules(rules)
    old, new = ledger.edition(head.edition), _edition(rules)
    is_same = all(old[key] == new[key] for key in ("packs", "modules", "description"))
    notices = []
    if not is_same or old["aside"]:  # a `was` may have been added since
        aside = decode_each(old["aside"])
        cells, aside, told = fit(
            engine, ledger.cells, old["description"], aside, rules._start.cells
        )
        if not is_same or cells != ledger.cells:
            notices = _switched(old, new) + told
            events = [{"kind": "notice", "text": encode(found.problem)} for found in notices]
            label = encode(tr("The rules have changed"))
            record = {"kind": "rules", "label": label, "status": "done", "events": events}
            ledger.advance(record, cells, new | {"aside": encode_each(aside)})
    notices += [found for found in broken_invariants(engine, ledger.cells) if found not in notices]
    if head.waiting and head.waiting["fingerprint"] != rules._fingerprint(head.waiting["move"]):
        notices.append(cancel_waiting(ledger))
    return notices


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
