"""The `search` bot: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each iteration guesses a world that fits what the seat knows, and plays it out. While the game is in
the tree, each seat chooses by UCB1 among what is available, from figures that it keeps by what *it*
has seen. So no seat's choice depends on another's secret, and each plays for its own win. One new
node is added, and the rest is played at random.

The decision itself is made by sequential halving: the options are tried equally often, the worse
half is dropped, and so on. They are tried in the same worlds and with the same luck in each turn,
so that a few playouts show what the choice changes and not what the dice do.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt
from random import Random
from typing import Any

from rulewright import limits
from rulewright.bots.bot import Bot, Seat
from rulewright.bots.determinization import Determinizer, World
from rulewright.bots.information_sets import Sight, shuffled
from rulewright.bots.match import Match
from rulewright.bots.options import Options, evenly
from rulewright.bots.trail import Record
from rulewright.compiler.engine import Engine
from rulewright.ir import types
from rulewright.ir.program import Routine, Slot
from rulewright.ir.value import Value
from rulewright.runtime import turns
from rulewright.runtime.questions import Question
from rulewright.runtime.state import Cells
from rulewright.source import NOWHERE

ITERATIONS = 200
EFFORT = Slot("iterations", "iterations", types.Int(2, 100_000), True, NOWHERE)
PLAYOUT_MOVES, PLAYOUT_STEPS = 500, 200_000  # after which a playout counts as a draw

_EXPLORATION = 0.7
_WIDEST = 64  # options of a node in the tree
_GUESSING_STEPS, _LEAST_GUESSING = 5_000, 500_000  # for each iteration, and besides
_DRAW = 0.5
_HASTE, _LONG_GAME = 0.1, 50  # how much a result fades, and in how many moves it is half way there
_SEEDS = 2**31


def make(engine: Engine, arguments: Mapping[str, Value]) -> Search:
    iterations = arguments[EFFORT.name]
    assert isinstance(iterations, int)
    return Search(engine, iterations)


class Search(Bot):
    looks_ahead = True

    def __init__(self, engine: Engine, iterations: int = ITERATIONS) -> None:
        self._engine = engine if engine.tells else Engine(engine.selection)
        self._iterations = iterations

    def move(self, match: Match, seat: Seat, moves: Sequence[Routine]) -> int:
        def made(world: World, at: int) -> Record:
            return Record(moves[at], [], [])

        return self._decide(match, seat, None, len(moves), made)

    def answer(self, match: Match, seat: Seat, question: Question, answers: Options) -> int:
        def made(world: World, at: int) -> Record:
            assert world.record
            return world.record._replace(answers=[*world.record.answers, answers[at]])

        return self._decide(match, seat, question, answers.count, made)

    def _decide(
        self,
        match: Match,
        seat: Seat,
        question: Question | None,
        count: int,
        made: Callable[[World, int], Record],
    ) -> int:
        if "over" not in self._engine.program.course.states:  # there is nothing to play for
            return evenly(match.generator, count)
        generator, left = Random(evenly(match.generator, _SEEDS)), self._iterations
        places = _some_places(generator, count, max(left // 4, 2))
        luck, tree = evenly(generator, _SEEDS), _Tree(match.engine, seat, question)
        true, steps = World(match.before, match.record()), _LEAST_GUESSING + left * _GUESSING_STEPS
        worlds = Determinizer(self._engine, seat, true, question, generator, steps)
        figures, tried = {at: _Figures() for at in places}, 0
        while len(places) > 1:
            each = max(left // (len(places) * (len(places) - 1).bit_length()), 1)
            for number in range(tried, tried + each):
                if (world := worlds.world(number)) is None:
                    return places[0]
                for at in places:
                    reward = tree.iterate(world.cells, made(world, at), at, luck + number)
                    if reward is not None:
                        figures[at].add(reward)
            tried, left = tried + each, left - each * len(places)
            places.sort(key=lambda at: -figures[at].mean)
            del places[(len(places) + 1) // 2 :]
        return places[0]


def _some_places(generator: Random, count: int, most: int) -> list[int]:
    """In an order by chance, which settles ties."""
    if count <= 2 * most:
        return shuffled(generator, list(range(count)))[:most]
    places: dict[int, None] = {}
    while len(places) < most:
        places[evenly(generator, count)] = None
    return list(places)


@dataclass(slots=True)
class _Figures:
    """Those of one option. It is not `available` in every world."""

    visits: int = 0
    total: float = 0.0
    available: int = 0

    def add(self, reward: float) -> None:
        self.visits += 1
        self.total += reward

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else -1.0

    def bound(self) -> float:
        return self.mean + _EXPLORATION * sqrt(log(self.available) / self.visits)


class _Playout(Match):
    @property
    def work(self) -> int:
        """The steps of the latest move."""
        return limits.STEPS - self._run.steps


class _Tree(Bot):
    """It plays every seat while the game is in it. At the root `seat` moves, or has a `question`.

    A choice in the history is kept with the seat that alone has seen it, if it was secret.
    """

    looks_ahead = True

    def __init__(self, engine: Engine, seat: Seat, question: Question | None) -> None:
        self._engine, self._seat, self._question = engine, seat, question
        self._generator = Random(0)
        self._match = _Playout(engine, {}, self._generator)
        self._secret = {node.span for node, _ in engine.program.veiled}
        self._sights: dict[Seat, Sight] = {}
        self._nodes: dict[Hashable, dict[Hashable, _Figures]] = {}
        self._history: list[tuple[Seat, Hashable]] = []
        self._path: list[tuple[Seat, _Figures]] = []

    def iterate(self, cells: Cells, first: Record, choice: int, luck: int) -> float | None:
        """The root's reward, or None if its choice is not possible in this world."""
        match, program, seed = self._match, self._engine.program, self._generator.seed
        seats = program.course.seats
        match.bots.update(dict.fromkeys(cells[seats.entity] if seats else [None], self))
        self._history, self._path = [], []
        self._note(self._seat, self._question, choice)
        seed(luck)
        if (end := match.play(cells, 0, first)) in ("stuck", "failed"):
            return None
        turn: Any = turns.read(program, cells, "turn")
        moves, work = 0, match.work
        while end == "endless" and moves < PLAYOUT_MOVES and work < PLAYOUT_STEPS:
            if turn != (turn := turns.read(program, match.cells, "turn")):
                seed(luck + _SEEDS * turn)
            end = match.play(match.cells, 1)
            moves, work = moves + 1, work + match.work
        weight = 1 - _HASTE * moves / (moves + _LONG_GAME)
        for seat, figures in self._path:
            figures.add(self._reward(seat, end == "over", weight))
        return self._reward(self._seat, end == "over", weight)

    def _reward(self, seat: Seat, is_over: bool, weight: float) -> float:
        """A win is best alone and soon, and even one that all share is better than a draw."""
        cells, winners = self._match.cells, self._match.winners if is_over else ()
        out: Any = turns.read(self._engine.program, cells, "eliminated")
        if seat in winners:
            return _DRAW + weight * _DRAW / len(winners)
        has_lost = winners or turns.read(self._engine.program, cells, "won") is False
        return _DRAW - weight * _DRAW if (is_over and has_lost) or seat in (out or ()) else _DRAW

    def move(self, match: Match, seat: Seat, moves: Sequence[Routine]) -> int:
        return self._choose(seat, None, [move.name for move in moves])

    def answer(self, match: Match, seat: Seat, question: Question, answers: Options) -> int:
        if answers.count > _WIDEST:
            match.bots.clear()
            return evenly(self._generator, answers.count)
        return self._choose(seat, question, list(answers))

    def _note(self, seat: Seat, question: Question | None, choice: Hashable) -> None:
        is_secret = question is not None and question.span in self._secret
        self._history.append((seat if is_secret else None, choice))

    def _choose(self, seat: Seat, question: Question | None, choices: list[Hashable]) -> int:
        match = self._match
        if not match.bots:
            return evenly(self._generator, len(choices))
        sight = self._sights.get(seat) or self._sights.setdefault(seat, Sight(self._engine, seat))
        history = tuple([choice for whose, choice in self._history if whose in (None, seat)])
        key = seat, history, question and question.span, sight.key(match.cells)
        node = self._nodes.setdefault(key, {})
        options = [node.get(it) or node.setdefault(it, _Figures()) for it in choices]
        for figures in options:
            figures.available += 1
        if untried := [at for at, figures in enumerate(options) if not figures.visits]:
            at = untried[evenly(self._generator, len(untried))]
            match.bots.clear()
        else:
            at = max(range(len(options)), key=lambda at: options[at].bound())
        self._path.append((seat, options[at]))
        self._note(seat, question, choices[at])
        return at
