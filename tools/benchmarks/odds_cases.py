"""The same questions put to Rulewright and to icepool. The tests hold the answers equal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import icepool
from icepool import Die, d

POOLS = Path(__file__).with_name("pools.rules")
DICE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "dice.rules"


@dataclass(frozen=True)
class Case:
    work: str
    file: Path
    name: str
    arguments: dict[str, int]
    peer: Callable[[], Any]
    has_no_end: bool = False  # then the answers differ by less than one in a billion


def banded() -> Any:
    return (2 @ d(6) + 2).map(lambda n: "strong" if n >= 10 else "weak" if n >= 7 else "miss")


def sixes(dice: int) -> Any:
    return dice @ (d(6) == 6)


def duel() -> Any:
    hit = d(6) >= 5
    return (15 @ hit - 12 @ hit).sign().map({1: "победа", 0: "ничья", -1: "поражение"})


def highest_and_sixes() -> Any:
    @icepool.multiset_function
    def both(pool: Any) -> Any:
        return pool.highest(1).sum(), pool.keep_outcomes([6]).size()

    return both(d(6).pool(6)).map(lambda highest, sixes: highest * 10 + sixes)


def roll_and_keep() -> Any:
    """Nine explosions, icepool's default, are the fewest that leave under one in a billion."""
    return d(10).explode(depth=9).highest(6, 3)


def beaten() -> Any:
    return (d(6) + 2).map(lambda action: 2 @ (d(10) < action))


def colours() -> Any:
    @icepool.multiset_function
    def both(hand: Any) -> Any:
        return hand.keep_outcomes(["red"]).size(), hand.keep_outcomes(["black"]).size()

    hand = icepool.Deck({"red": 26, "black": 26, "neither": 2}).deal(5)
    return both(hand).map(lambda red, black: red * 10 + black)


def trek(stages: int) -> Any:
    """Each hazard's d10 is cut down beforehand to the three, three and two results that differ."""

    def stage(health: int, food: int, loot: int, hurt: int, meal: int, ill: bool) -> Any:
        if health <= 0:
            return health, food, loot
        food = max(food + meal, 0)
        return health - hurt - (ill and food == 0), food, loot + (hurt == 0)

    hazards = Die({2: 2, 1: 3, 0: 5}), Die({-1: 4, 0: 5, 1: 1}), d(10) <= 3
    state: Any = Die([(6, 4, 0)])
    for _ in range(stages):
        state = icepool.map(lambda now, *rolls: stage(*now, *rolls), state, *hazards, star=False)
    return state.map(lambda health, food, loot: loot // 2 if health <= 2 else loot)


CASES = [
    Case("Banded 2d6", POOLS, "banded", {"bonus": 2}, banded),
    *(
        Case(f"One face in {n}d6", DICE, "成功数", {"個数": n, "目標": 6}, partial(sixes, n))
        for n in (15, 30, 100)
    ),
    Case("15d6 against 12d6", DICE, "дуэль", {"свои": 15, "чужие": 12}, duel),
    Case("Highest and sixes of 6d6", POOLS, "highest_and_sixes", {}, highest_and_sixes),
    Case("4d6 keep 3", DICE, "ability_score", {}, lambda: d(6).highest(4, 3)),
    Case("20d10 keep 5", POOLS, "best_five", {}, lambda: d(10).highest(20, 5)),
    Case("`10d10cs>=8`", POOLS, "successes", {}, lambda: 10 @ (d(10) >= 8)),
    Case("`6d10!!kh3`", POOLS, "roll_and_keep", {}, roll_and_keep, has_no_end=True),
    Case("d6 against two d10", POOLS, "beaten", {"bonus": 2}, beaten),
    Case("Colours in 5 of 54 cards", POOLS, "colours", {}, colours),
    *(Case(f"`trek`, {n} stages", DICE, "trek", {"stages": n}, partial(trek, n)) for n in (4, 8)),
]
