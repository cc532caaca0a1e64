"""The state that a game starts from, as a `--state` file or a mapping."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.files import Unreadable, decode, read_file
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, from_python
from rulewright.runtime import entities
from rulewright.runtime.state import kind_of
from rulewright.runtime.transaction import Failed
from rulewright.source import Span
from rulewright.state.paths import onlooker
from rulewright.state.setting import Setter

StateSource = str | os.PathLike[str] | Mapping[str, object]


class PipedState(str):
    """The name of a state file that can be read only once. A command may need it several times."""

    @cached_property
    def content(self) -> bytes:
        return read_file(Path(self))


def state_document(state: StateSource, report: Report) -> Entries | None:
    if isinstance(state, Mapping):
        given = from_python(state)
        assert isinstance(given, Entries)
        return given
    try:
        content = state.content if isinstance(state, PipedState) else read_file(Path(state))
        source = decode(str(os.fspath(state)), content, report)
    except Unreadable as fault:
        problem = tr("{file}: {problem}", file=os.fspath(state), problem=fault.problem)
        raise wrong_input(fault.code, problem, fault.repair) from None
    return read_document(source, "state", report) if source else None


def drop_unlisted(setter: Setter, document: Entries, holders: Mapping[str, str]) -> None:
    """A kind listed in a `--state` file has only the entities that the file writes out. The
    sample ones go, with those that were written inside them and that the file does not name."""
    engine, cells = setter.engine, setter.cells
    kinds = [key.text for key, _ in document.entries if key.text in engine.program.entities]
    gone = [id for kind in kinds for id in cells[kind] if id not in setter.written]
    for id in gone:
        if id in setter.named:
            kind = kind_of(cells, id)
            problem = tr("`{id}` is not among this file's `{kind}`", id=id, kind=kind)
            repair = tr("list it under `{kind}` too, or leave it out", kind=kind)
            setter.report.error("bad-value", setter.named[id], problem, repair)
    spared = setter.written | setter.named.keys()
    for id in gone:
        inside = (inner for inner, holder in holders.items() if holder == id)
        gone += [inner for inner in inside if inner not in gone and inner not in spared]
    try:
        entities.remove_now(engine, onlooker(cells), [id for id in gone if kind_of(cells, id)])
    except Failed as fault:
        setter.report.add(fault.diagnostic)


def blank_state_warnings(file: str | None) -> list[Diagnostic]:
    """A warning, if the file is blank or all comments. Its faults are told when it is used."""
    try:
        document = None if file is None else state_document(file, Report())
    except InputError:
        return []
    # `{}` has an extent, and is meant.
    if not (file and document and document.span) or document.entries or document.span.end:
        return []
    problem = tr("nothing loads from this file")
    repair = tr("write the state in it and save it, or play without it")
    return [Diagnostic("not-a-pack", Span.of_file(str(file)), problem, repair, "warning")]
