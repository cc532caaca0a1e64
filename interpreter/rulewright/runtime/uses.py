"""Counting the passes through each `limit` since its event."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort

from rulewright.runtime.lists import require_room
from rulewright.runtime.state import ABSENT, TIMES_USED
from rulewright.runtime.transaction import Run
from rulewright.source import Span


class Count:
    """That of the `limit` called `key`. A `holder` is who or what it is counted for."""

    def __init__(self, event: str, key: str, span: Span) -> None:
        self._path, self._key, self._span = f"{TIMES_USED}.{event}", key, span

    def _use(self, holder: str | None) -> str:
        return f"{self._key}.{holder}" if holder else self._key

    def of(self, run: Run, holder: str | None) -> int:
        uses, use = run.cells.get(self._path, ()), self._use(holder)
        return bisect_right(uses, use) - bisect_left(uses, use)

    def add(self, run: Run, holder: str | None) -> None:
        uses = run.edit(self._path, ())
        require_room(len(uses) + 1, self._span)
        insort(uses, self._use(holder))


def renew(run: Run, event: str) -> None:
    if (path := f"{TIMES_USED}.{event}") in run.cells:
        run.put(path, ABSENT)
