"""A long saved game against a short one: opening it, its size, and exporting its log."""

from __future__ import annotations

import tempfile
import time
import tracemalloc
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
JOURNAL = """
state notes: list of text
move go
  let n = size(notes)
  notes += "Day {n}: something happened"
end
"""
ROUNDS = 15


def measure() -> Iterator[Row]:
    yield from _opening()
    (size, peak), (short_size, short_peak) = _journal(6_000), _journal(600)
    yield Row("A move's share of a save, in a journal of 6,000", size, short_size, "kB", "600", 1.5)
    yield Row("Memory to export that journal's log", peak, short_peak, "kB", "600", 1.5)


def _journal(moves: int) -> tuple[float, float]:
    """The size of the file for each move, and the most that an export adds to the open game."""
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder, "journal.rules")).write_text(JOURNAL, "utf-8")
        with rulewright.load(pack).open_game(file := Path(folder, "journal.save")) as game:
            for _ in range(moves):
                assert game.run("go").status == "done"
            game.export_log(-1)  # so that nothing is left to import
            tracemalloc.start()
            assert sum(1 for _ in game.iter_export_log()) > moves
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return file.stat().st_size / moves / 1000, peak / 1000


def _opening() -> Iterator[Row]:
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
