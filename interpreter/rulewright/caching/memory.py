"""What was read from each file, for as long as its text stays the same."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import TypeVar, cast

from rulewright.caching import disk
from rulewright.caching.collector import collector_paused
from rulewright.diagnostics import Diagnostic, Report
from rulewright.source import Source

F = TypeVar("F", bound=Callable[..., object])
Key = tuple[str, ...]
Reading = tuple[object, list[Diagnostic]]

MOST_CHARACTERS = 2_000_000
_OVERHEAD = 200  # so that empty files count too


class _Memory:
    """The latest reading of each file. Those used longest ago make way for new ones."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Key, tuple[str, Reading]] = OrderedDict()
        self._characters = 0
        self._lock = Lock()

    def get(self, key: Key, text: str) -> Reading | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None or entry[0] != text:
                return None
            self._entries.move_to_end(key)
            return entry[1]

    def put(self, key: Key, text: str, reading: Reading) -> None:
        with self._lock:
            self._drop(key)
            if len(text) + _OVERHEAD <= MOST_CHARACTERS:
                self._entries[key] = text, reading
                self._characters += len(text) + _OVERHEAD
            while self._characters > MOST_CHARACTERS:
                self._drop(next(iter(self._entries)))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._characters = 0

    def _drop(self, key: Key) -> None:
        if entry := self._entries.pop(key, None):
            self._characters -= len(entry[0]) + _OVERHEAD


_MEMORY = _Memory()
forget = _MEMORY.clear


def remembered(read: F, *, on_disk: bool = False) -> F:
    """`read(source, *words, report)`, done once for a file of this name and text.

    It must depend on nothing else, and its result is shared, so nobody may change that.
    """

    def recall(source: Source, *rest: str | Report) -> object:
        words, report = cast(Key, rest[:-1]), cast(Report, rest[-1])

        def afresh() -> Reading:
            own = Report()
            return read(source, *words, own), list(own)

        key = (read.__module__, read.__qualname__, source.name, *words)
        reading = _MEMORY.get(key, source.text)
        if reading is None:
            with collector_paused():
                reading = disk.kept((*key, source.text), afresh) if on_disk else afresh()
            _MEMORY.put(key, source.text, reading)
        report.add(*reading[1])
        return reading[0]

    return cast(F, recall)
