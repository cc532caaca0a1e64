"""Random games of tic-tac-toe: beside OpenSpiel, in two processes, and ten times as many."""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path

from release import CHECKOUT, Version, current
from rows import Row

GAME = str(Path(__file__).resolve().parent / "games" / "tic-tac-toe")

# Each side prints the CPU seconds of a game, in the quickest of its stretches of games.
_OURS = """
import sys, time, rulewright
rules, times = rulewright.load(sys.argv[1]), []
for seed in range(4):
    before = time.process_time()
    rules.balance(games=3_000, seed=seed)
    times.append((time.process_time() - before) / 3_000)
print(min(times))
"""
_SPIEL = """
import random, time, pyspiel
game, times = pyspiel.load_game("tic_tac_toe"), []
for _ in range(4):
    before = time.process_time()
    for _ in range(30_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
    times.append((time.process_time() - before) / 30_000)
print(min(times))
"""
_BY_THE_CLOCK = """
import sys, time, rulewright
rules = rulewright.load(sys.argv[1])
before = time.perf_counter()
rules.balance(games=int(sys.argv[2]), seed=1, jobs=int(sys.argv[3]))
print(time.perf_counter() - before)
"""
_PLAY = "import sys, rulewright; rulewright.load(sys.argv[1]).balance(games=int(sys.argv[2]))"


def _one_core(version: Version) -> Row:
    spiel = [str(CHECKOUT / "tools" / "python"), "spiel", "-c", _SPIEL]
    times = [
        (float(version.python("-c", _OURS, GAME)), float(subprocess.check_output(spiel)))
        for _ in range(5)
    ]
    ours, peer = (1e6 * min(side) for side in zip(*times, strict=True))
    return Row("`balance` of `tic-tac-toe`, a random game", ours, peer, "µs", "OpenSpiel", 10)


def _two_cores(version: Version, games: int = 50_000) -> Row:
    command = "-c", _BY_THE_CLOCK, GAME, str(games)
    times = [[float(version.python(*command, jobs)) for jobs in "21"] for _ in range(3)]
    ours, peer = (1e6 * min(side) / games for side in zip(*times, strict=True))
    return Row("That game with `--jobs 2`, by the clock", ours, peer, "µs", "`--jobs 1`", 1 / 1.7)


def _memory(version: Version, games: int = 20_000) -> Row:
    many, few = (version.cost("-c", _PLAY, GAME, str(n))[1] for n in (10 * games, games))
    return Row(f"Peak memory for {10 * games:,} of those games", many, few, "MB", f"{games:,}", 1.1)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        version = current(Path(folder))
        return [_one_core(version), _two_cores(version), _memory(version)]
