"""Playing a move many times, each from the same state.

The trials are cut into batches, each with a generator of its own that follows from the seed. So the
result is the same however many processes share them.
"""

from __future__ import annotations

import random
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from math import floor
from typing import TYPE_CHECKING, TypeAlias

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.i18n.phrase import Shown
from rulewright.ir.typed import Field
from rulewright.ir.types import holds_things, is_list
from rulewright.odds.answering import Legal, Policy
from rulewright.odds.job import Ending, Job
from rulewright.odds.tally import Tally
from rulewright.odds.workers import in_processes
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.transaction import Failed, OutOfSteps, Refused, Run, too_deep
from rulewright.source import Span

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Given how many workers, and what each is to call first, with which arguments.
Pool: TypeAlias = "Callable[[int, Callable[..., object], tuple[object, ...]], Executor]"

_FIRST_BATCH, _LARGEST_BATCH = 10, 5_000
_FINE_ENOUGH = 2**32  # among more, a float from the generator cannot choose evenly


class _Luck(Chance, Answers):
    """Rolls, draws and answers, and keeps no record."""

    def __init__(self, seed: str, policy: Policy) -> None:
        self._generator = random.Random(seed)
        self._random = self._generator.random
        self._policy, self._habits, self.reads_labels = policy, policy.habits, bool(policy.given)
        self._question: Question | None = None
        self._legal: Legal = ((), 0)

    def run(self) -> Run:
        run = Run({}, self, self)
        run.random = self._random
        return run

    def foregone(self, span: Span, count: int, usual: int | None) -> int | None:
        habit = self._habits.get(id(span))
        if habit == "evenly" and count <= _FINE_ENOUGH:
            return floor(self._random() * count)
        if habit != "auto" or usual is None:
            return None
        self._random()  # as for any answer, so that a seed gives the same dice
        return usual

    def roll(self, faces: Sequence[int], span: Span) -> int:
        return faces[floor(self._random() * len(faces))]

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        random, sides = self._random, len(faces)
        return tuple([faces[int(random() * sides)] for _ in range(count)])

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        return ids[floor(self._random() * len(ids))]

    def answer(self, question: Question) -> object:
        if question is not self._question:
            self._question, self._legal = question, self._policy.answers(question)
        answers, count = self._legal
        if count > _FINE_ENOUGH:
            return answers[self._generator.randrange(count)]
        return answers[int(self._random() * count)]


class Simulator:
    def __init__(self, job: Job, seed: int) -> None:
        self._job, self._seed = job, seed
        engine = Engine(job.engine.selection, quiet=True, throws=True)
        move = engine.compiled(job.entry)
        reached = map(engine.graph.summary, engine.graph.reach(job.entry))
        # A move that only sets numbers and the like has nothing to do at its end.
        is_plain = not (job.observed or engine.invariants or engine.has_copies(job.gives)) and all(
            isinstance(it, Field) and not holds_things(it.type) and not is_list(it.type)
            for summary in reached
            for it in summary.changes
        )
        self._play = move if is_plain else job.player(engine, move)
        if is_plain:  # quicker than unpacking them for each trial
            move.__defaults__ = engine.operands(job.routine, job.arguments)
        self.work = 0

    def batch(self, first: int, trials: int) -> Tally:
        job, play, policy = self._job, self._play, self._job.policy()
        luck, span = _Luck(f"{self._seed}/{first}", policy), job.routine.span
        tally, endings = Tally(trials, asked=policy.asked), list[Ending]()
        run, start, steps, unspent = luck.run(), job.cells, limits.STEPS, 0
        for _ in repeat(None, trials):
            run.cells, run.steps = start.copy(), steps
            try:
                ending = play(run)
                if run.steps < 0:
                    raise OutOfSteps(span)
                endings.append(ending)
                unspent += run.steps
                if run.undo:
                    run = luck.run()
            except (Refused, Failed, RecursionError) as fault:
                tally.add_fault(too_deep(span) if isinstance(fault, RecursionError) else fault, 1)
                unspent, run = unspent + run.steps, luck.run()
        self.work += trials * steps - unspent
        for ending, count in Counter(endings).items():
            tally.add_ending(ending, count)
        return tally


def _batches(trials: int) -> Iterator[tuple[int, int]]:
    """Small at first, so that a few long trials are shared out too."""
    first = 0
    while first < trials:
        size = min(max(_FIRST_BATCH, first // 8), _LARGEST_BATCH, trials - first)
        yield first, size
        first += size


def simulate(
    job: Job, trials: int, seed: int, jobs: int, pool: Pool | None, advance: Callable[[int], None]
) -> Tally:
    """`advance` is told how many trials have just been finished."""
    tally = Tally()
    if pool and jobs > 1:
        parts = in_processes(pool(jobs, _start_worker, (job, seed)), _work, _batches(trials), jobs)
    else:
        simulator = Simulator(job, seed)
        parts = (simulator.batch(*batch) for batch in _batches(trials))
    for part in parts:
        tally.add(part)
        advance(part.total)
    return tally


def estimate(job: Job, most_trials: int, budget: int) -> Tally:
    """As many trials as `budget` steps pay for, always with the same dice."""
    tally, simulator = Tally(), Simulator(job, 0)
    while tally.total < most_trials and (not tally.total or simulator.work < budget):
        size = min(1 + tally.total // 8, _LARGEST_BATCH, most_trials - tally.total)
        tally.add(simulator.batch(tally.total, size))
    return tally


_worker: Simulator  # one in each process of a pool


def _start_worker(job: Job, seed: int) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    _worker = Simulator(job, seed)


def _work(first: int, trials: int) -> Tally:
    return _worker.batch(first, trials)
