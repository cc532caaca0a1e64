"""The states that a move can lead to, each kept as its difference from the start.

Equal states are one `Snapshot`, so worlds compare them by identity. One run holds whichever is
being worked on.
"""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.ir.value import Value
from rulewright.runtime.state import ABSENT, Cells
from rulewright.runtime.transaction import Run


@dataclass(slots=True, eq=False)
class Snapshot:
    changes: dict[str, Value]
    doomed: tuple[str, ...]


class Snapshots:
    def __init__(self, start: Cells, run: Run) -> None:
        self.run = run
        self.start = self._current = Snapshot({}, ())
        self.work = 0  # not yet charged for
        self._cells = start
        self._known: dict[object, Snapshot] = {(frozenset(), ()): self.start}

    def enter(self, snapshot: Snapshot) -> None:
        """Make the run hold this snapshot, whatever it held."""
        run = self.run
        if run.undo:
            run.roll_back()
        if snapshot is not self._current:
            cells, start, changes = run.cells, self._cells, snapshot.changes
            for path in self._current.changes.keys() | changes.keys():
                value = changes[path] if path in changes else start.get(path, ABSENT)
                if value is ABSENT:
                    cells.pop(path, None)
                else:
                    cells[path] = value
            self.work += len(changes)
            self._current = snapshot
        if snapshot.doomed or run.doomed:
            run.doomed = dict.fromkeys(snapshot.doomed)

    def capture(self) -> Snapshot:
        """The snapshot that the run holds now."""
        run, snapshot = self.run, self._current
        if not run.undo:
            return snapshot
        changes = snapshot.changes.copy()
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
            self._known[key] = Snapshot(changes, key[1])
        self._current = self._known[key]
        return self._current
