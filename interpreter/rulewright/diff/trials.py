"""Playing a move in two games on the same luck, so that they part only where the rules do.

Each die, draw and answer takes its luck from the place that asks for it, and from how often that
place has asked in this play. So a die that only one game rolls leaves the others as they were.
Places that only one game has been seen to reach share their luck in order, which pairs the dice of
a replaced rule with those of its replacement. Each game alone is played fairly.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import floor
from typing import Any

from rulewright import limits
from rulewright.diff.endings import End, Sample
from rulewright.diff.quantities import Table
from rulewright.i18n.phrase import Shown
from rulewright.odds.job import Job
from rulewright.odds.tally import Tally
from rulewright.runtime.chance import Chance, Labels
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import ABSENT
from rulewright.runtime.transaction import Failed, Refused, Run, too_deep
from rulewright.source import Span

_FEWEST, _MOST = 200, 20_000
_OVERDRAFT, _SECOND_LOOK = 8, 16  # budgets: to reach the fewest, and in all
_TELLING = 150  # trials in which the games part
_PLAY = 25  # the least work that one play is


class _Player(Chance, Answers):
    """One game. `luck` is that of the trial under way, and `shared` the places seen in both."""

    def __init__(self, job: Job, table: Table, generator: random.Random) -> None:
        self._job, self._table, self._generator = job, table, generator
        self._policy = job.policy()
        self._play = job.player(job.engine, job.engine.compiled(job.entry))
        self._run = Run(dict(job.cells), self, self)
        self.reads_labels = bool(job.answers)
        self.tally = Tally(asked=self._policy.asked)
        self.places: set[object] = set()
        self.work = 0

    def play(self, luck: dict[object, dict[Any, float]], shared: set[object]) -> End:
        self._luck, self._shared, self._times = luck, shared, Counter[object]()
        run = self._run = Run(self._run.cells, self, self)
        self.tally.total += 1
        try:
            try:
                outcome, value = self._play(run)
            except RecursionError:
                raise too_deep(self._job.routine.span) from None
            self.tally.add_ending((outcome, value), 1)
            changed = {path: run.cells.get(path, ABSENT) for path in run.undo}
            changes = frozenset() if self._job.observed else self._table.changes(changed)
            return End.of(self._job, outcome[0] if outcome else None, value, changes)
        except (Refused, Failed) as fault:
            self.tally.add_fault(fault, 1)
            return End(("refused" if isinstance(fault, Refused) else "failed", ""))
        finally:
            self.work += _PLAY + 4 * len(run.undo) + limits.STEPS - max(run.steps, 0)
            run.roll_back()

    def _next(self, sort: str, span: Span) -> dict[Any, float]:
        self.places.add(place := (sort, span.source.name, span.start))
        key = place if place in self._shared else sort
        self._times[key] += 1
        return self._luck.setdefault((key, self._times[key]), {})

    def roll(self, faces: Sequence[int], span: Span) -> int:
        return self.pool(1, faces, span)[0]

    def pool(self, count: int, faces: Sequence[int], span: Span) -> tuple[int, ...]:
        luck = self._next("roll", span)
        for at in range(len(luck), count):
            luck[at] = self._generator.random()
        return tuple([faces[floor(luck[at] * len(faces))] for at in range(count)])

    def _race(self, luck: dict[Any, float], weights: Mapping[Any, int]) -> Any:
        """Each item has luck of its own, so one more item changes the winner only by winning."""
        self.work += len(weights)
        for item in weights:
            if item not in luck:
                luck[item] = self._generator.expovariate(1)
        return min(weights, key=lambda item: luck[item] / weights[item])

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        card: str = self._race(self._next("draw", span), Counter(ids))
        return card

    def answer(self, question: Question) -> object:
        answers, count = self._policy.answers(question)
        if count == 1:
            return answers[0]
        luck = self._next("answer", question.span)
        if isinstance(answers, list):
            return self._race(luck, Counter[Hashable](answers))
        if ABSENT not in luck:
            luck[ABSENT] = self._generator.getrandbits(128)
        return answers[int(luck[ABSENT]) * count >> 128]


class Trials:
    """Always the same ones. There is a job for each game that has the move."""

    def __init__(self, jobs: Sequence[Job], tables: Sequence[Table]) -> None:
        generator, self._tables = random.Random(0), tables
        self._players = [_Player(*side, generator) for side in zip(jobs, tables, strict=True)]
        self._ends = Counter[tuple[End, ...]]()
        self.mispaired = 0  # those that parted while it was being learnt which places both reach

    @property
    def tallies(self) -> list[Tally]:
        return [player.tally for player in self._players]

    def first_look(self, budget: int, effort: int) -> Sample:
        """As many as about so many steps in each game pay for."""
        self._play(_MOST, budget)
        self._play(_FEWEST, _OVERDRAFT * effort * budget)
        return Sample.of_trials(self._tables, self._ends)

    def second_look(self, budget: int) -> Sample:
        """Until the games have parted often enough to tell a shift from chance."""
        parted = sum(count for ends, count in self._ends.items() if ends[0] != ends[-1])
        self._play(self._ends.total() * _TELLING // max(parted, 1), _SECOND_LOOK * budget)
        return Sample.of_trials(self._tables, self._ends)

    def _play(self, trials: int, budget: int) -> None:
        """Both count what has been played already."""
        players = self._players
        for _ in range(self._ends.total(), min(trials, _MOST)):
            if sum(player.work for player in players) >= budget * len(players):
                break
            luck: dict[object, dict[Any, float]] = {}
            shared = players[0].places & players[-1].places
            ends = tuple([player.play(luck, shared) for player in players])
            self._ends[ends] += 1
            if ends[0] != ends[-1] and shared != players[0].places & players[-1].places:
                self.mispaired += 1
