"""The rows of odds that pages are waiting for, and those that are ready.

A page asks for the rows that it lacks, again and again. Only the latest request is worked on, so
nothing is spent on a chart that nobody is looking at any more. The work is done elsewhere, so that
no page waits for it: in a process under `serve`, and in a second worker in a browser.
"""

from __future__ import annotations

import pickle
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from rulewright.caching.collector import collector_paused
from rulewright.compiler.engine import Engine
from rulewright.i18n.voice import SOURCE
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.odds import exact, simulation
from rulewright.odds.job import Job
from rulewright.odds.tally import Tally
from rulewright.source import Source

STEPS = 1_000_000  # for the exact odds of one row, and again for its estimate
_MOST_TRIALS = 10_000
_MOST_KEPT = 500


@dataclass(frozen=True)
class Order:
    """One row of a chart. `rules` is a pickled Selection."""

    rules: bytes
    cells: tuple[tuple[str, Value], ...]
    routine: str
    arguments: tuple[tuple[str, Value], ...]
    of: str | None
    auto: bool


@dataclass(frozen=True)
class Result:
    """With no tally, the user has stopped it, or the worker died, as when it runs out of memory."""

    tally: Tally | None
    exact: bool = False
    is_stopped: bool = False


class Workshop:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._wanted: list[Order] = []
        self._done: OrderedDict[Order, Result] = OrderedDict()
        self._pickles: WeakKeyDictionary[Selection, bytes] = WeakKeyDictionary()

    def order_for(self, job: Job, of: str | None) -> Order:
        if job.selection not in self._pickles:
            self._pickles[job.selection] = pickle.dumps(job.selection)
            self._forget_old_rules()
        cells, arguments = tuple(job.cells.items()), tuple(job.arguments.items())
        return Order(self._pickles[job.selection], cells, job.routine.name, arguments, of, job.auto)

    def _forget_old_rules(self) -> None:
        """Each save makes a new copy of the whole pack, which its rows would keep alive."""
        alive = set(self._pickles.values())
        with self._changed:
            self._done = OrderedDict(row for row in self._done.items() if row[0].rules in alive)

    def results(self, orders: Sequence[Order]) -> list[Result | None]:
        """None for each that is still being worked out."""
        with self._changed:
            self._wanted = [order for order in orders if order not in self._done]
            self._changed.notify_all()
            for order in filter(self._done.__contains__, orders):
                self._done.move_to_end(order)
            return [self._done.get(order) for order in orders]

    def due(self) -> Order | None:
        """The one to work on now."""
        with self._changed:
            return self._wanted[0] if self._wanted else None

    def deliver(self, order: Order, result: Result) -> None:
        with self._changed:
            if result.tally or order not in self._done:
                self._done[order] = result
            self._wanted = [other for other in self._wanted if other != order]
            while len(self._done) > _MOST_KEPT:
                self._done.popitem(last=False)

    def stop(self) -> None:
        """Give up the rows that are wanted, until `go_on`."""
        with self._changed:
            for order in list(self._wanted):
                self.deliver(order, Result(None, is_stopped=True))

    def go_on(self) -> None:
        with self._changed:
            self._done = OrderedDict(row for row in self._done.items() if row[1].tally)


@lru_cache(maxsize=4)
def _unpickled(rules: bytes) -> Selection:
    with collector_paused():
        selection: Selection = pickle.loads(rules)
    return selection


def work_out(order: Order) -> Result:
    engine = Engine(_unpickled(order.rules), quiet=True)
    routine, arguments = engine.program.routines[order.routine], dict(order.arguments)
    job = Job(engine, dict(order.cells), routine, arguments, None, [], order.auto, SOURCE)
    if order.of:
        job.observe(Source("--of", order.of))
    if tally := exact.work_out(job, STEPS):
        return Result(tally, exact=True)
    return Result(simulation.estimate(job, _MOST_TRIALS, STEPS))
