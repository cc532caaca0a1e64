"""Marking what a `hidden rule` changes and works out. What it says, rolls and asks is shown."""

from __future__ import annotations

from copy import copy

from rulewright.runtime.transaction import Run

_KINDS = frozenset(("change", "create", "delete", "value", "cards", "shuffle"))


def enter(run: Run) -> bool:
    """Whether this is the outermost one."""
    if is_outermost := run.hidden_from is None:
        run.hidden_from = len(run.events)
    return is_outermost


def leave(run: Run, is_outermost: bool = True) -> None:
    """Also for a move that pauses inside one."""
    if is_outermost and run.hidden_from is not None:
        for at in range(run.hidden_from, len(run.events)):
            if run.events[at].kind in _KINDS:
                run.events[at] = marked = copy(run.events[at])  # some are shared
                marked.hidden = True
        run.hidden_from = None
