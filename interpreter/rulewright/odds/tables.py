"""The states that a move can lead to, each kept as its difference from the start.

Equal states are one `Table`, so worlds compare them by identity. One run holds whichever table is
being worked on.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rulewright.runtime.run import Run
from rulewright.runtime.state import ABSENT, Cells


@dataclass(slots=True, eq=False)
class Table:
    changes: dict[str, Any]
    in_air: list[str]
    doomed: list[str]
    touched_decks: frozenset[str]


class Tables:
    def __init__(self, start: Cells, run: Run) -> None:
        self.run = run
        self.start = self._current = Table({}, [], [], frozenset())
        self.work = 0  # not yet charged for
        self._cells = start
        self._known: dict[object, Table] = {(frozenset(), (), (), frozenset()): self.start}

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
        run.in_air[:] = table.in_air
        run.doomed[:] = table.doomed
        run.touched_decks = set(table.touched_decks)

    def capture(self) -> Table:
        """The table that the run holds now."""
        run, table = self.run, self._current
        if not run.undo and run.in_air == table.in_air:
            return table
        changes = table.changes.copy()
        for path, _ in run.undo:
            value = run.cells.get(path, ABSENT)
            if value == self._cells.get(path, ABSENT):
                changes.pop(path, None)
            else:
                changes[path] = value
        run.undo.clear()
        run.in_air.sort()
        touched = frozenset(run.touched_decks)
        key = (frozenset(changes.items()), tuple(run.in_air), tuple(run.doomed), touched)
        self.work += 5 + len(changes)
        if key not in self._known:
            self.work += 100 + 8 * len(changes)  # for the memory, more than for the time
            self._known[key] = Table(changes, run.in_air.copy(), run.doomed.copy(), touched)
        self._current = self._known[key]
        return self._current
