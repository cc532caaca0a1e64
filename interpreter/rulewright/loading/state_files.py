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
from rulewright.source import Span

StateSource = str | os.PathLike[str] | Mapping[str, object] | Entries


class PipedState(str):
    """The name of a state file that can be read only once. A command may need it several times."""

    @cached_property
    def content(self) -> bytes:
        return read_file(Path(self))


def state_document(state: StateSource, report: Report) -> Entries | None:
    if isinstance(state, Mapping | Entries):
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
