"""A player's own entities taking the place of the sample ones."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.i18n.phrase import tr
from rulewright.packs.yaml_tree import Entries
from rulewright.runtime import entities, state
from rulewright.runtime.transaction import Failed
from rulewright.state.paths import onlooker
from rulewright.state.setting import Setter


def drop_unlisted(setter: Setter, document: Entries, holders: Mapping[str, str]) -> None:
    """A kind listed in a `--state` file has only the entities that the file writes out. The
    sample ones go, with those that were written inside them and that the file does not name."""
    engine, cells = setter.engine, setter.cells
    kinds = [key.text for key, _ in document.entries if key.text in engine.program.entities]
    gone = [id for kind in kinds for id in cells[kind] if id not in setter.written]
    for id in gone:
        if id in setter.named:
            kind = state.kind_of(cells, id)
            problem = tr("`{id}` is not among this file's `{kind}`", id=id, kind=kind)
            repair = tr("list it under `{kind}` too, or leave it out", kind=kind)
            setter.report.error("bad-value", setter.named[id], problem, repair)
    spared = setter.written | setter.named.keys()
    for id in gone:
        inside = (inner for inner, holder in holders.items() if holder == id)
        gone += [inner for inner in inside if inner not in gone and inner not in spared]
    try:
        entities.remove_now(
            engine, onlooker(cells), [id for id in gone if state.kind_of(cells, id)]
        )
    except Failed as fault:
        setter.report.add(fault.diagnostic)
