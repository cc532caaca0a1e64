"""A saved game's contents: the state, and the history that leads to it.

The history only grows. An entry that changed the game holds its change to each cell, and the
number of the one that it was made on, so the entries in force are a chain that ends at `top`.
Undo walks down the chain and redo walks up, and neither runs a rule. An entry of the kind `start`
is not counted as undoable, and so undo ends above it.

Fitting the game to an edited pack is a link in the same chain, of the kind `rules`. Undo goes
down through it, to the state as the older pack had it, and the caller then fits that afresh. Such
a fitting is taken off again before the next undo or redo.

A long list or text is not written again at each change. Its row in `cells` stays, and the changes
since then are rows of `splices`, until there are enough of them to be worth folding in.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress, repeat
from operator import is_not
from typing import Any, TypeAlias

from rulewright.runtime.state import ABSENT, Cells
from rulewright.saves import faults
from rulewright.saves.changes import Change, Side, apply, change_of, changed, is_whole
from rulewright.saves.codec import decode_each, encode
from rulewright.saves.store import Key, Store, Table

Record: TypeAlias = dict[str, Any]  # an entry of the history, as JSON

_VERIFIED = 100  # how many of the latest entries are checked on opening; older ones, when read
_MOST_SPLICES = 256  # for one cell
_ITEMS_PER_SPLICE = 16  # the fewest that a cell must have, for each splice that it keeps


@dataclass
class Head:
    """The row `head`. Its lists and dictionaries are replaced, never changed."""

    seed: int
    generator: str
    pack: str
    packs: list[Record]
    modules: dict[str, bool]
    revision: int = 0
    real_dice: bool = False
    waiting: Record | None = None
    cells: int = 0
    splices: int = 0
    entries: int = 0
    editions: int = 0
    edition: int = 0
    top: int = 0  # the latest entry in force
    undoable: int = 0  # how many moves and corrections are in force
    redo: list[int] = field(default_factory=list)  # the next to redo comes last
    bots: dict[str, str] = field(default_factory=dict)  # by seat, as `--bot` names them


class Ledger:
    """Changes gather here until `write`. Methods that read the file need a transaction."""

    def __init__(self, store: Store, head: Head, cells: Cells) -> None:
        self.store = store
        self.head = head
        self.cells = cells
        self._written = replace(head)
        self._pending: dict[tuple[Table, Key], Any] = {}
        self._splices: dict[str, int] = {}  # how many each cell has

    @staticmethod
    def start(store: Store, head: Head, cells: Cells, edition: Record) -> Ledger:
        store.lay_out()
        ledger = Ledger(store, head, {})
        ledger._keep(ledger._change_to(cells), "after")
        head.edition = ledger._add_edition(edition)
        return ledger

    @staticmethod
    def read_head(store: Store) -> Head:
        try:
            return Head(**store.get("game", "head"))
        except TypeError:
            raise faults.damaged(store.name) from None

    @staticmethod
    def read(store: Store) -> Ledger:
        head, cells = Ledger.read_head(store), decode_each(store.rows("cells"))
        splices = store.rows("splices")
        if (len(cells), len(splices)) != (head.cells, head.splices):
            raise faults.damaged(store.name)
        store.verify("history", max(1, head.entries - _VERIFIED + 1), head.entries)
        ledger = Ledger(store, head, cells)
        ledger._splices = dict(Counter(key.partition(" ")[2] for key in splices))
        for path, count in ledger._splices.items():
            cells[path] = changed(cells[path], (splices[f"{n} {path}"] for n in range(count)))
        return ledger

    def copy(self) -> Ledger:
        twin = Ledger(self.store, replace(self.head), dict(self.cells))
        twin._written, twin._pending = self._written, dict(self._pending)
        twin._splices = dict(self._splices)
        return twin

    def stands_as(self, other: Ledger) -> bool:
        """Whether play has come to the same point in both."""
        ours, theirs = ((h.top, h.redo, h.waiting) for h in (self.head, other.head))
        return ours == theirs and (not self.head.waiting or self.head.entries == other.head.entries)

    def is_ahead_of_file(self) -> bool:
        """Whether an older copy has been put in the file's place."""
        return Ledger.read_head(self.store).revision < self.head.revision

    @property
    def is_written(self) -> bool:
        return not self._pending and self.head == self._written

    def write(self) -> None:
        if self.is_written:
            return
        self.head.revision += 1
        self.head.cells, self.head.splices = len(self.cells), sum(self._splices.values())
        self.store.migrate()
        for (table, key), data in self._pending.items():
            self.store.put(table, key, data)
        self.store.put("game", "head", vars(self.head))
        self._written, self._pending = replace(self.head), {}

    def _get(self, table: Table, key: int) -> Record:
        found: Record = self._pending.get((table, key)) or self.store.get(table, key)
        return found

    def record(self, number: int) -> Record:
        return self._get("history", number)

    def edition(self, number: int) -> Record:
        """The declarations that the state was fitted to, and the data that was set aside."""
        return self._get("editions", number)

    def _add_edition(self, edition: Record) -> int:
        self.head.editions += 1
        self._pending["editions", self.head.editions] = edition
        return self.head.editions

    def _change_to(self, cells: Cells) -> dict[str, Change]:
        """Take on the very values of `cells`, so that the next comparison can go by identity."""
        ours, changes = self.cells, {}
        olds = map(ours.get, cells, repeat(ABSENT))
        paths = list(compress(cells, map(is_not, cells.values(), olds)))
        if len(cells) - sum(path not in ours for path in paths) < len(ours):
            paths += sorted(ours.keys() - cells.keys())
        for path in paths:
            old, new = ours.get(path, ABSENT), cells.get(path, ABSENT)
            if change := change_of(old, new):
                changes[path] = change
            if new is ABSENT:
                del ours[path]
            else:
                ours[path] = new
        return changes

    def _keep(self, changes: dict[str, Change], side: Side) -> None:
        """Bring the rows of the state up to `cells`, which are at that side of the changes."""
        for path, change in changes.items():
            value, count = self.cells.get(path, ABSENT), self._splices.pop(path, 0)
            most = 0 if is_whole(change) else min(len(value) // _ITEMS_PER_SPLICE, _MOST_SPLICES)
            if count < most:
                self._pending["splices", f"{count} {path}"] = [side, change]
                self._splices[path] = count + 1
            else:
                self._pending["cells", path] = ... if value is ABSENT else encode(value)
                self._pending |= {("splices", f"{n} {path}"): ... for n in range(count)}

    def note(self, record: Record) -> Record:
        """Add an entry that changed nothing, such as a refused move."""
        self.head.entries += 1
        record = {"number": self.head.entries, "edition": self.head.edition, **record}
        self._pending["history", self.head.entries] = record
        return record

    def advance(self, record: Record, cells: Cells, edition: Record | None = None) -> Record:
        """Add an entry that leads to `cells`. One with an `edition` is a fitting."""
        head = self.head
        record = {**record, "previous": head.top, "changes": self._change_to(cells)}
        if edition is None:
            head.redo = []
        else:
            record["next_edition"] = self._add_edition(edition)
        return self._put_on(self.note(record))

    def _put_on(self, record: Record) -> Record:
        record = {key: value for key, value in record.items() if key != "undone"}
        self._pending["history", record["number"]] = record
        self._keep(record["changes"], "after")
        self.head.top = record["number"]
        self.head.edition = record["next_edition" if record["kind"] == "rules" else "edition"]
        self.head.undoable += record["kind"] not in ("rules", "start")
        return record

    def _put_back(self, number: int) -> Record:
        record = self.record(number)
        apply(self.cells, record["changes"], "after")
        return self._put_on(record)

    def _take_off(self) -> Record:
        record: Record = {**self.record(self.head.top), "undone": True}
        self._pending["history", record["number"]] = record
        apply(self.cells, record["changes"], "before")
        self._keep(record["changes"], "before")
        self.head.top, self.head.edition = record["previous"], record["edition"]
        self.head.undoable -= record["kind"] != "rules"
        return record

    def _drop_fresh_fittings(self) -> None:
        while self.head.redo and self.head.top > self.head.redo[-1]:
            self._take_off()

    def undo(self) -> Record:
        self._drop_fresh_fittings()
        while True:
            record = self._take_off()
            self.head.redo = [*self.head.redo, record["number"]]
            if record["kind"] != "rules":
                return record

    def redo(self) -> Record:
        self._drop_fresh_fittings()
        *waiting, number = self.head.redo
        record = self._put_back(number)
        while waiting and self.record(waiting[-1])["kind"] == "rules":
            self._put_back(waiting.pop())
        self.head.redo = waiting
        return record

    def backwards(self, first: int = 1, last: int | None = None) -> Iterator[Record]:
        newest = self.head.entries if last is None else min(last, self.head.entries)
        return map(self.record, range(newest, max(first, 1) - 1, -1))

    def forwards(self, first: int = 1, last: int | None = None) -> Iterator[Record]:
        newest = self.head.entries if last is None else min(last, self.head.entries)
        return map(self.record, range(max(first, 1), newest + 1))
