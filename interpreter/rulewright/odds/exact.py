"""Exact odds, following what may have no end until next to nothing is left."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf

from rulewright.compiler.codegen import Compiled
from rulewright.ir.core import STATE
from rulewright.odds.cards import NotAlike
from rulewright.odds.explorer import Explorer, Unresolved
from rulewright.odds.job import Ending, Job
from rulewright.odds.plans import DEEP_CALL, Horizon, Planner
from rulewright.odds.spread import TooMuch
from rulewright.odds.tally import Tally
from rulewright.odds.throws import NO_END
from rulewright.runtime.transaction import Run

_LEFT_OVER = 10**9  # less than one part in so many may stay unresolved
_FIRST = Horizon(share=1 / _LEFT_OVER, rounds=inf, depth=16)
# A loop or a chain of calls that does end, only rarely late, is followed this far for its end.
_TO_THE_END = Horizon(share=0, rounds=100, depth=100)


def work_out(job: Job, budget: int) -> Tally | None:
    """None if it takes more than `budget` steps of work."""
    horizon, left = _FIRST, budget
    while True:
        attempt = _Attempt(job, horizon, left)
        left, tally = attempt.left, attempt.tally
        if tally:
            tally.work = budget - left
        if attempt.cards_differ:
            horizon = replace(horizon, groups_cards=False)
        elif tally is None or not tally.unresolved:
            return tally
        elif tally.unresolved * _LEFT_OVER < tally.total:
            if attempt.has_no_end:
                return tally
            further = replace(_TO_THE_END, groups_cards=horizon.groups_cards)
            whole = _Attempt(job, further, min(left, 100_000 + 2 * (budget - left))).tally
            return whole if whole and not whole.unresolved else tally
        elif 2 * attempt.too_deep > tally.unresolved:
            horizon = replace(horizon, depth=horizon.depth * 3 // 2)
        else:
            over = tally.unresolved * _LEFT_OVER / tally.total
            horizon = replace(horizon, share=horizon.share / (4 * over))


class _Attempt:
    def __init__(self, job: Job, horizon: Horizon, budget: int) -> None:
        self.tally: Tally | None = None
        self.too_deep = 0
        self.cards_differ = self.has_no_end = False
        planner = Planner(job, horizon, budget)
        try:
            self.tally = self._explore(job, planner)
        except NotAlike:
            self.cards_differ = True
        except (TooMuch, RecursionError):
            pass
        self.left = planner.explorer.budget

    def _explore(self, job: Job, planner: Planner) -> Tally:
        explorer, summary = planner.explorer, planner.graph.summary(job.entry)
        plan = planner.plan(summary)
        move = plan.compiled if plan.is_simple else plan.call
        if summary.effects & STATE or job.observed or job.kept or job.engine.invariants:
            play, start = _forgetting_the_state(job, explorer, move), explorer.snapshots.start
        else:
            play, start = job.stateless_player(move), None
        items, weights, total, _ = explorer.explore(play, (), start)
        tally = Tally(total, asked=planner.policy.asked)
        for item, weight in zip(items, weights, strict=True):
            if isinstance(item, tuple):
                tally.add_ending(item[0], weight)
            elif isinstance(item, Unresolved):
                tally.unresolved += weight
                self.too_deep += weight if item is DEEP_CALL else 0
                self.has_no_end |= item is NO_END
            else:
                tally.add_fault(item, weight)
        return tally


def _forgetting_the_state(job: Job, explorer: Explorer, move: Compiled) -> Callable[[Run], Ending]:
    snapshots = explorer.snapshots
    to_the_end = job.player(job.engine, move, lambda: snapshots.capture().changes)

    def play(run: Run) -> Ending:
        outcome, value = to_the_end(run)
        if job.kept:
            changes = snapshots.capture().changes
            explorer.charge(4 * len(changes))
            value = value, job.kept.read(changes)
        snapshots.enter(snapshots.start)
        return outcome, value

    return play
