"""Opening a long saved game and making one move, against the same in a short one."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from rows import Row

import rulewright

MOVES = """
state gold: int = 0
move haggle "Haggle"
  let offer = ask number 1..3 "How much?"
  match 2d6 + offer
  case 10+: gold += 2
  case 7-9: gold += 1
  case 6-: gold -= 1
  end
end
"""
ROUNDS = 15


def measure() -> Iterator[Row]:
    """By the clock on the wall, since waiting for the disk is part of the work."""
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder, "market.rules")).write_text(MOVES, "utf-8")
        rules = rulewright.load(pack)

        def play(file: Path, moves: int) -> float:
            started = time.perf_counter()
            with rules.open_game(file, seed=1) as game:
                for _ in range(moves):
                    assert game.run("haggle", answers=[1]).status == "done"
            return 1000 * (time.perf_counter() - started)

        long, short = Path(folder, "long.save"), Path(folder, "short.save")
        play(long, 10_000)
        play(short, 100)
        times = [(play(long, 1), play(short, 1)) for _ in range(ROUNDS)]
    ours, peer = (min(side) for side in zip(*times, strict=True))
    yield Row("Open a game of 10,000 moves and make one", ours, peer, "ms", "100 moves", 1.5)
