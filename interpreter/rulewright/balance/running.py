"""Playing the games of a plan.

They are cut into batches, each with a generator of its own that follows from the seed. So the
result is the same however many processes share them, and a row is the same with or without others.
"""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from random import Random
from typing import TYPE_CHECKING

from rulewright.balance.plan import Plan
from rulewright.balance.results import Balance, balance_of
from rulewright.balance.tally import CardCounts, Fault, Mishap, Played, Sums, Tally
from rulewright.bots.bot import Seat
from rulewright.bots.match import MOST_MOVES, Match, Record
from rulewright.compiler import callees
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.odds.workers import in_processes
from rulewright.runtime import turns
from rulewright.runtime.copies import card_of
from rulewright.runtime.state import kind_of
from rulewright.runtime.transaction import Failed, Refused, too_deep
from rulewright.state.paths import onlooker

if TYPE_CHECKING:
    from rulewright.odds.simulation import Pool

_LARGEST_BATCH = 2_000

_Batch = tuple[int, int, int]  # a row, its first game, and how many


def run(
    plan: Plan,
    games: int,
    seed: int,
    jobs: int,
    pool: Pool | None,
    progress: Callable[[int, int], None],
) -> Balance:
    """So many games a row. `progress` is told how many are finished, and how many there are."""
    tallies, finished = [Tally() for _ in plan.tables], 0
    batches = ((row, *batch) for row in range(len(tallies)) for batch in _batches(games))
    if pool and jobs > 1:
        parts = in_processes(pool(jobs, _start_worker, (plan, seed)), _work, batches, jobs)
    else:
        player = _Player(plan, seed)
        parts = ((batch[0], player.batch(*batch)) for batch in batches)
    for row, part in parts:
        tallies[row].add(part)
        if row and tallies[row - 1].first:  # only the very first is kept
            tallies[row].first = tallies[row - 1].first
        finished += part.games
        progress(finished, games * len(tallies))
    return balance_of(plan, tallies, seed)


def _batches(games: int) -> Iterator[tuple[int, int]]:
    """Small at first, so that a few long games are shared out too."""
    first = 0
    while first < games:
        size = min(1 + first // 16, _LARGEST_BATCH, games - first)
        yield first, size
        first += size


class _Player:
    def __init__(self, plan: Plan, seed: int) -> None:
        self._plan, self._seed, self._engine = plan, seed, plan.engine.for_bots
        self._latest: tuple[int, Match] | None = None

    def _match(self, row: int) -> Match:
        if self._latest is None or self._latest[0] != row:
            specs, engine = self._plan.tables[row].bots, self._engine
            bots = {seat: spec.make(engine) for seat, spec in specs.items()}
            self._latest = row, Match(engine, bots, Random(0), watches_cards=self._plan.by_card)
        return self._latest[1]

    def batch(self, row: int, first: int, games: int) -> Tally:
        plan, match, tally = self._plan, self._match(row), Tally(games)
        match.generator.seed(f"{self._seed}/{first}")
        program, cells = self._engine.program, plan.tables[row].cells
        turn = program.course.states.get("turn")
        endings, lengths, last_turns = [], [], []
        measured: dict[str, list[int]] = {text: [] for text in plan.measures}
        for game in range(first, first + games):
            if (end := match.play(cells)) != "over":
                self._note_fault(tally, match, end, row, game + 1)
                continue
            endings.append(winners := match.winners)
            lengths.append(length := match.length)
            last_turns.append(match.cells[turn.name] if turn else length)
            if not winners and turns.read(program, match.cells, "won") is False:
                tally.lost += 1
            for text, callee in plan.measures.items():
                if (value := self._measure(tally, match, text, callee)) is not None:
                    measured[text].append(int(value))
            if match.gained:
                _note_cards(tally.cards, match.gained, winners)
            elif match.dealt:
                _note_cards(tally.dealt, match.dealt, winners)
        tally.endings.update(endings)
        tally.turns, tally.moves = Sums.of(last_turns), Sums.of(lengths)
        tally.measures = {text: Sums.of(values) for text, values in measured.items()}
        return tally

    def _measure(
        self, tally: Tally, match: Match, text: str, callee: callees.Expression
    ) -> int | None:
        """None too if it names an entity that is gone, or cannot be worked out."""
        if not all(kind_of(match.cells, id) for id in callee.names):
            return None
        try:
            value = self._engine.evaluate(onlooker(match.cells), callee, *callee.names)
        except Failed as failure:
            fault = failure.diagnostic
        except RecursionError:
            fault = too_deep(callee.node.span).diagnostic
        except Refused:
            return None
        else:
            assert value is None or isinstance(value, int)
            return value
        tally.unmeasured.setdefault(text, fault)
        return None

    def _note_fault(self, tally: Tally, match: Match, kind: Fault, row: int, game: int) -> None:
        tally.faults[kind] += 1
        if kind not in tally.first_of_kind:
            why = match.why_stuck() if kind == "stuck" else match.fault or _endless(match)
            tally.first_of_kind[kind] = why
            log, start = match.log, self._engine.program.course.start
            opening = _played(log.pop(0)) if log and log[0].routine is start else None
            tally.first = tally.first or Mishap(row, game, kind, why, opening, [*map(_played, log)])


def _note_cards(
    counts: CardCounts, gained: list[tuple[Seat, str, str]], winners: tuple[Seat, ...]
) -> None:
    holders: dict[tuple[str, str], set[Seat]] = {}
    for seat, deck, copy in gained:
        holders.setdefault((deck, card_of(copy)), set()).add(seat)
    for (deck, card), seats in holders.items():
        counts[deck, card, len(seats), len(seats.intersection(winners)), len(winners)] += 1


def _played(record: Record) -> Played:
    dice = [it for it in record.chance if isinstance(it, int)]
    draws = [it for it in record.chance if isinstance(it, str)]
    return Played(record.routine.name, {}, dice, draws, record.answers)


def _endless(match: Match) -> Diagnostic:
    problem = tr("a game is still going after {most} moves", most=MOST_MOVES)
    repair = tr("see that it comes to `finish(…)` however it is played, or end it at some `turn`")
    return Diagnostic("endless", match.log[-1].routine.span, problem, repair)


_worker: _Player  # one in each process of a pool


def _start_worker(plan: Plan, seed: int) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    _worker = _Player(plan, seed)


def _work(row: int, first: int, games: int) -> tuple[int, Tally]:
    return row, _worker.batch(row, first, games)
