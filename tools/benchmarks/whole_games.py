"""Whole games: simulated beside Python and beside the first release, and played at random."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import random

from release import COMMIT, Version, current, released
from rows import Row, side_by_side

import rulewright

GAMES = Path(__file__).resolve().parent / "games"

_SIMULATE = """
import sys, time, rulewright
rules = rulewright.load(sys.argv[1])
before = time.process_time()
rules.simulate(sys.argv[2], trials=int(sys.argv[3]), seed=1)
print(time.process_time() - before)
"""


def pig_by_hand() -> int:
    """The winner's seat, with both players holding at 20."""
    banked, seat = [0, 0], 0
    while True:
        pot = 0
        while pot < 20 and banked[seat] + pot < 100:
            face = int(random() * 6) + 1
            if face == 1:
                pot = 0
                break
            pot += face
        banked[seat] += pot
        if banked[seat] >= 100:
            return seat
        seat = 1 - seat


def _pig(trials: int = 10_000) -> Row:
    rules = rulewright.load(GAMES / "pig")
    times = side_by_side(
        lambda: rules.simulate("duel", trials=trials, seed=1),
        lambda: [pig_by_hand() for _ in range(trials)],
        7,
    )
    ours, peer = (1e6 * time / trials for time in times)
    return Row("`simulate` of `pig`, a game", ours, peer, "µs", "by hand", 5)


def _since_the_release(sides: list[Version], trials: int = 1_000) -> Iterator[Row]:
    for game, name, target in ("court", "game", 1 / 5), ("raid", "raid", 1 / 4):
        command = "-c", _SIMULATE, str(GAMES / game), name, str(trials)
        times = [[float(side.python(*command)) for side in sides] for _ in range(3)]
        ours, peer = (1e6 * min(side) / trials for side in zip(*times, strict=True))
        yield Row(f"`simulate` of `{game}`, a game", ours, peer, "µs", f"commit {COMMIT}", target)


def _playtest(version: Version) -> Row:
    command = "-m", "rulewright", "playtest", "ruined-city", "--seed", "1", "--json"
    moves = json.loads(version.python(*command))["by_move"].values()
    tried, completed = (sum(move[key] for move in moves) for key in ("tried", "completed"))
    work = "`playtest ruined-city`, for each completed move"
    return Row(work, tried / completed, 3, "runs", "the limit", 1)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        ours, first = current(Path(folder)), released(Path(folder))
        return [_pig(), *_since_the_release([ours, first]), _playtest(ours)]
