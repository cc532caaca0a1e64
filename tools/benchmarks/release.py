"""The first release, as a peer: unpacked from git, and run by the same Python and libraries."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

COMMIT = "d86c6e4"
CHECKOUT = Path(__file__).resolve().parents[2]

# A process inherits its parent's peak memory, so a small one stands between us and the command.
_METER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""

Cost = tuple[float, float]  # CPU seconds, and peak megabytes


class Version:
    """The Rulewright under `root`, with caches of its own in `scratch`.

    Python's bytecode is cached, as it is once a package is installed, so run it once to warm up.
    """

    def __init__(self, root: Path, scratch: Path) -> None:
        self.root, self.scratch, self.cache = root, scratch, scratch / "cache"
        scratch.mkdir(parents=True, exist_ok=True)

    def python(self, *arguments: str) -> str:
        """What Python prints when it is run with these arguments."""
        variables = os.environ | {
            "PYTHONPATH": str(self.root / "interpreter"),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(self.scratch / "bytecode"),
            "RULEWRIGHT_CACHE": str(self.cache),
            "RULEWRIGHT_PATH": "",
            "LANGUAGE": "C",
        }
        return subprocess.check_output(
            [sys.executable, *arguments],
            env=variables,
            cwd=self.scratch,
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
        )

    def cost(self, *arguments: str) -> Cost:
        """Of the whole process."""
        seconds, size = self.python("-S", "-c", _METER, sys.executable, *arguments).split()
        return float(seconds), int(size) / 1e6


def current(scratch: Path) -> Version:
    return Version(CHECKOUT, scratch / "current")


def released(scratch: Path) -> Version:
    """Needs a clone whose history reaches back to the release."""
    root = scratch / COMMIT
    root.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=CHECKOUT)
    subprocess.run(["tar", "-x"], input=archive, cwd=root, check=True)
    return Version(root, scratch / "released")
