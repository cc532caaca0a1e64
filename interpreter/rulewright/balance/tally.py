"""Counts of how games have ended. They are whole numbers, so batches add up to the same in any
grouping, and none grows with the number of games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.bots.bot import Seat
from rulewright.diagnostics import Diagnostic

Fault = Literal["stuck", "failed", "endless"]
CardCounts = Counter[tuple[str, str, int, int, int]]


@dataclass
class Sums:
    """Of some numbers."""

    count: int = 0
    total: int = 0
    squares: int = 0
    least: int | None = None
    most: int | None = None

    @staticmethod
    def of(numbers: list[int]) -> Sums:
        squares = sum([number * number for number in numbers])
        least, most = min(numbers, default=None), max(numbers, default=None)
        return Sums(len(numbers), sum(numbers), squares, least, most)

    def add(self, other: Sums) -> None:
        ends = [it for it in (self.least, self.most, other.least, other.most) if it is not None]
        self.least, self.most = min(ends, default=None), max(ends, default=None)
        self.count += other.count
        self.total += other.total
        self.squares += other.squares


@dataclass(frozen=True)
class Played:
    """One move, with all that a scenario needs to make it again."""

    name: str
    arguments: dict[str, object]
    dice: list[int]
    draws: list[str]
    answers: list[Any]


@dataclass(frozen=True)
class Mishap:
    """A game that did not come to its end. `row` counts from 0, and `game` from 1."""

    row: int
    game: int
    kind: Fault
    diagnostic: Diagnostic
    start: Played | None
    moves: list[Played]


@dataclass
class Tally:
    """`endings` counts finished games by their winners. `cards` counts them for each deck and card,
    by how many seats got it, how many of those won, and how many won in all."""

    games: int = 0
    lost: int = 0
    endings: Counter[tuple[Seat, ...]] = field(default_factory=Counter)
    faults: Counter[Fault] = field(default_factory=Counter)
    first_of_kind: dict[Fault, Diagnostic] = field(default_factory=dict)
    first: Mishap | None = None
    turns: Sums = field(default_factory=Sums)
    moves: Sums = field(default_factory=Sums)
    measures: dict[str, Sums] = field(default_factory=dict)
    unmeasured: dict[str, Diagnostic] = field(default_factory=dict)  # why, the first time
    cards: CardCounts = field(default_factory=Counter)
    dealt: CardCounts = field(default_factory=Counter)  # the set-up, where no card came later

    def add(self, later: Tally) -> None:
        self.games += later.games
        self.lost += later.lost
        self.endings.update(later.endings)
        self.faults.update(later.faults)
        self.cards.update(later.cards)
        self.dealt.update(later.dealt)
        self.first_of_kind = later.first_of_kind | self.first_of_kind
        self.unmeasured = later.unmeasured | self.unmeasured
        self.first = self.first or later.first
        self.turns.add(later.turns)
        self.moves.add(later.moves)
        for text, sums in later.measures.items():
            self.measures.setdefault(text, Sums()).add(sums)
