"""One line of the benchmark's table, and timing two sides against each other."""

from __future__ import annotations

import resource
import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Row:
    """A target is met if `ours / peer` is at most `target`. Both are costs, in `unit`."""

    work: str
    ours: float
    peer: float
    unit: str
    peer_name: str
    target: float | None

    def __str__(self) -> str:
        ratio, target, met = self.ours / self.peer, "none", ""
        if self.target is not None:
            target, met = f"{self.target:.2g}", "yes" if ratio <= self.target else "**no**"
        ours, peer = (f"{_three_digits(cost)} {self.unit}" for cost in (self.ours, self.peer))
        cells = self.work, ours, f"{self.peer_name}: {peer}", f"{ratio:.2f}", target, met
        return f"| {' | '.join(cells)} |"


def _three_digits(number: float) -> str:
    return f"{Decimal(f'{number:.3g}'):,f}"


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
