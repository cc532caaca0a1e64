"""Run each piece of work side by side with its peer, and print the table of docs/speed.md.

Usage: tools/python test tools/benchmarks [PART…]
"""

import sys
from importlib import import_module
from pathlib import Path

PARTS = ("exact", "moves", "whole_games", "balance", "loading", "saves", "serving", "static_site")

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent))
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    print("| Work | Rulewright | Peer | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
    for part in sys.argv[1:] or PARTS:
        for row in import_module(part).measure():
            print(row, flush=True)
