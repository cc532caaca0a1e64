"""One line of the benchmark's table, and timing two sides against each other."""

from __future__ import annotations

import resource
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """The target is met if `ours / peer` is at most `target`. Both are costs, in `unit`."""

    work: str
    ours: float
    peer: float
    unit: str
    peer_name: str
    target: float

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    @property
    def met(self) -> bool:
        return self.ratio <= self.target


def _cpu_clock() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of a call, with that of any process that it starts and waits for."""
    before = _cpu_clock()
    work()
    return _cpu_clock() - before


def side_by_side(
    ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5
) -> tuple[float, float]:
    """The best CPU seconds of each. They take turns, so a busy spell falls on both."""
    times = [(cpu_seconds(ours), cpu_seconds(peer)) for _ in range(rounds)]
    return min(first for first, _ in times), min(second for _, second in times)
