"""Whole moves: simulated, through the Python API, and in a game with many entities."""

from __future__ import annotations

import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rows import Row, cpu_seconds, side_by_side

import rulewright

ROOT = Path(__file__).resolve().parents[2]
FIRST_MOVE = ROOT / "docs" / "examples" / "first-move.rules"

_D20 = """
import time, d20
d20.roll("2d6+2")
before = time.process_time()
for _ in range({rolls}):
    d20.roll("2d6+2")
print(time.process_time() - before)
"""


def simulated(trials: int = 50_000) -> Row:
    """d20 pins an old Lark, so it runs in an environment of its own."""
    rules = rulewright.load(FIRST_MOVE)
    d20 = [str(ROOT / "tools" / "python"), "d20", "-c", _D20.format(rolls=trials)]

    def simulate() -> None:
        rules.simulate("push_your_luck", {"bonus": 2}, trials=trials, seed=1)

    times = [(cpu_seconds(simulate), float(subprocess.check_output(d20))) for _ in range(5)]
    ours, peer = (1e6 * min(side) / trials for side in zip(*times, strict=True))
    return Row("`simulate` of `first-move.rules`, a move", ours, peer, "µs", "d20's `2d6+2`", 0.1)


def by_hand(
    state: dict[str, int], dice: random.Random, bonus: int, choose: Callable[[list[str]], str]
) -> tuple[str, list[dict[str, Any]]]:
    """`push_your_luck` as a programmer would write it, with the same events."""
    events: list[dict[str, Any]] = [{"kind": "move", "text": "Push your luck"}]
    faces = [dice.randint(1, 6), dice.randint(1, 6)]
    total = sum(faces) + bonus
    events.append({"kind": "roll", "text": f"2d6 {faces} + bonus {bonus} = {total}"})
    if total >= 10:
        events.append({"kind": "outcome", "text": "strong (10+)"})
        events.append({"kind": "say", "text": "It works, and it looks easy."})
        return "strong", events
    if total <= 6:
        events.append({"kind": "outcome", "text": "miss (6-)"})
        events.append({"kind": "say", "text": "It goes wrong."})
        return "miss", events
    events.append({"kind": "outcome", "text": "weak (7-9)"})
    options = {"slow": "It takes longer than you have", "loud": "Everyone nearby hears it"}
    taken = choose(list(options))
    events.append({"kind": "choice", "text": f"Choose 1 → {options[taken]}"})
    if taken == "loud":
        before, state["noise"] = state["noise"], min(state["noise"] + 2, 5)
        events.append({"kind": "change", "text": f"Noise {before} → {state['noise']}"})
    return "weak", events


def through_the_api(moves: int = 10_000) -> list[Row]:
    game = rulewright.load(FIRST_MOVE).new_game(seed=1)
    state, dice = {"noise": 0}, random.Random(1)

    def ours(reads_texts: bool) -> None:
        for _ in range(moves):
            step = game.run("push_your_luck", {"bonus": 2})
            while step.question:
                step = game.answer(step.question.options[-1].id)
            for event in step.events if reads_texts else ():
                assert event.text

    def peer() -> None:
        for _ in range(moves):
            by_hand(state, dice, 2, lambda options: options[-1])

    rows = []
    for work, reads_texts in ("with its events", False), ("with every event's text read", True):
        times = side_by_side(lambda: ours(reads_texts), peer, 7)  # noqa: B023
        first, second = (1e6 * time / moves for time in times)
        rows.append(Row(f"That move through the API, {work}", first, second, "µs", "by hand", 5))
    return rows


def crowded(moves: int = 1_000) -> Row:
    """One hero forces a door, with a roll, a draw and a question. The others stand by."""
    rules = rulewright.load(ROOT / "docs" / "examples" / "delve")

    def playing(heroes: int) -> Callable[[], None]:
        party = {f"hero_{n}": {"name": f"Hero {n}"} for n in range(heroes)}
        game = rules.new_game(1, {"Hero": party})

        def play() -> None:
            for _ in range(moves):
                assert game.run("force_a_door", {"hero": "hero_0"}, auto=True).status == "done"

        return play

    ours, peer = (1e6 * time / moves for time in side_by_side(playing(1000), playing(100)))
    return Row("A move among 1,000 entities", ours, peer, "µs", "among 100", 1.5)


def measure() -> list[Row]:
    return [simulated(), *through_the_api(), crowded()]
