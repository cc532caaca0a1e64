"""Counting the passes through each `limit` since its event."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort

from rulewright.runtime.lists import require_room
from rulewright.runtime.state import ABSENT, TIMES_USED
from rulewright.runtime.transaction import Run
from rulewright.source import Span


def path_of(event: str) -> str:
    return f"{TIMES_USED}.{event}"


def count(run: Run, path: str, key: str, holder: str | None) -> int:
    """That of the `limit` called `key`. A `holder` is who or what it is counted for, with dots
    between several."""
    uses, use = run.cells.get(path, ()), f"{key}.{holder}" if holder else key
    return bisect_right(uses, use) - bisect_left(uses, use)


def add(run: Run, path: str, key: str, holder: str | None, span: Span) -> None:
    uses = run.edit(path, ())
    require_room(len(uses) + 1, span)
    insort(uses, f"{key}.{holder}" if holder else key)


def renew(run: Run, event: str) -> None:
    if (path := path_of(event)) in run.cells:
        run.put(path, ABSENT)
