"""Cold exact odds: the first call in a new process, once the imports and the loading are done."""

from __future__ import annotations

import gc
import subprocess
import sys
from functools import partial

from odds_cases import CASES
from rows import Row, cpu_seconds

ROUNDS = 21  # a first call is short, and easily disturbed
TARGET = 0.75


def first_call(at: int, side: str) -> float:
    import rulewright.odds.exact
    import rulewright.odds.results
    import rulewright.odds.simulation

    case = CASES[at]
    ours = partial(rulewright.load(case.file).odds, case.name, case.arguments)
    gc.collect()
    return cpu_seconds(ours if side == "ours" else case.peer)


def _in_a_new_process(at: int, side: str) -> float:
    return float(subprocess.check_output([sys.executable, __file__, str(at), side]))


def measure() -> list[Row]:
    rows = []
    for at, case in enumerate(CASES):
        times = [[_in_a_new_process(at, side) for side in ("ours", "peer")] for _ in range(ROUNDS)]
        ours, peer = (1e3 * min(side) for side in zip(*times, strict=True))
        rows.append(Row(case.work, ours, peer, "ms", "icepool", TARGET))
    return rows


if __name__ == "__main__":
    print(first_call(int(sys.argv[1]), sys.argv[2]))
