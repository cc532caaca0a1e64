"""The states that a move can lead to, each kept as its difference from the start.

Equal states are one `Table`, so worlds compare them by identity. One run holds whichever table is
being worked on.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rulewright.runtime.state import ABSENT, Cells
from rulewright.runtime.transaction import Run


@dataclass(slots=True, eq=False)
class Table:
    changes: dict[str, Any]
    doomed: tuple[str, ...]


class Tables:
    def __init__(self, start: Cells, run: Run) -> None:
        self.run = run
        self.start = self._current = Table({}, ())
        self.work = 0  # not yet charged for
        self._cells = start
        self._known: dict[object, Table] = {(frozenset(), ()): self.start}

    def enter(self, table: Table) -> None:
        """Make the run hold this table, whatever it held."""
        run = self.run
        if run.undo:
            run.roll_back()
        if table is not self._current:
            cells, start, changes = run.cells, self._cells, table.changes
            for path in self._current.changes.keys() | changes.keys():
                value = changes[path] if path in changes else start.get(path, ABSENT)
                if value is ABSENT:
                    cells.pop(path, None)
                else:
                    cells[path] = value
            self.work += len(changes)
            self._current = table
        if table.doomed or run.doomed:
            run.doomed = dict.fromkeys(table.doomed)

    def capture(self) -> Table:
        """The table that the run holds now."""
        run, table = self.run, self._current
        if not run.undo:
            return table
        changes = table.changes.copy()
        run.freeze()
        for path in run.undo:
            value = run.cells.get(path, ABSENT)
            if value == self._cells.get(path, ABSENT):
                changes.pop(path, None)
            else:
                changes[path] = value
        run.settle()
        key = frozenset(changes.items()), tuple(run.doomed)
        self.work += 5 + len(changes)
        if key not in self._known:
            self.work += 100 + 8 * len(changes)  # for the memory, more than for the time
            self._known[key] = Table(changes, key[1])
        self._current = self._known[key]
        return self._current
