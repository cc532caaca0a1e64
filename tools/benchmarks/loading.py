"""Starting up, checking a large pack, and checking again after an edit."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

from rows import Row, cpu_seconds
from tenfold import multiply

import rulewright
from rulewright.caching import memory
from rulewright.i18n.voice import ENGLISH
from rulewright.lsp.checking import Checks
from rulewright.lsp.documents import Buffer, Desk
from rulewright.packs.files import Folder
from rulewright.resources import data_folder
from rulewright.testing.scenarios.checking import check_files

LARGEST = data_folder("rulesets") / "ruined-city"  # in rules, in texts and in all
RUN = ("-m", "rulewright", "run", LARGEST.name, "shelter_action", "--auto", "--seed", "1")
IMPORTS = "import lark, ruamel.yaml, jsonschema"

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


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        return [*_running(scratch), *_growing(scratch), _editing()]


def _process(scratch: Path, *arguments: str) -> Cost:
    """Python's bytecode is cached for both sides, as it is once a package is installed."""
    variables = os.environ | {
        "PYTHONPATH": str(Path(rulewright.__file__).resolve().parent.parent),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "RULEWRIGHT_CACHE": str(scratch / "cache"),
        "RULEWRIGHT_PATH": "",
        "LANGUAGE": "C",
    }
    seconds, size = subprocess.check_output(
        [sys.executable, "-S", "-c", _METER, sys.executable, *arguments],
        env=variables,
        cwd=scratch,
        stdin=subprocess.DEVNULL,
    ).split()
    return float(seconds), int(size) / 1e6


def _best(sides: list[Callable[[], Cost]], rounds: int) -> list[Cost]:
    """The sides take turns, so a busy spell falls on all."""
    turns = [[side() for side in sides] for _ in range(rounds)]
    by_side = zip(*turns, strict=True)
    return [(min(time for time, _ in costs), min(size for _, size in costs)) for costs in by_side]


def _running(scratch: Path) -> Iterator[Row]:
    sides: list[Callable[[], Cost]] = [
        lambda: _process(scratch, *RUN),
        lambda: _process(scratch, *RUN, "--lang", "en"),
        lambda: _process(scratch, "-c", IMPORTS),
    ]
    _best(sides, 1)  # to warm the caches
    own, english, peer = _best(sides, 9)
    work = f"`run {LARGEST.name}`, whole process"
    yield Row(work, own[0], peer[0], "s", f"`{IMPORTS}`", 2.5)
    yield Row(f"{work}, with `--lang en`", english[0], peer[0], "s", f"`{IMPORTS}`", 2.5)
    yield Row(f"{work}, peak memory", max(own[1], english[1]), 100, "MB", "the limit", 1)


def _growing(scratch: Path) -> Iterator[Row]:
    def check(pack: Path) -> Cost:
        for entry in (scratch / "cache").glob("*.kept"):  # all but the grammar's tables
            entry.unlink()
        return _process(scratch, "-m", "rulewright", "check", "--strict", str(pack))

    with mock.patch.dict(os.environ, RULEWRIGHT_CACHE=str(scratch / "cache")):
        multiply(LARGEST, 10, scratch / "tenfold")
    large, small = _best([lambda: check(scratch / "tenfold"), lambda: check(LARGEST)], 2)
    work, peer = f"Cold `check` of ten times {LARGEST.name}", f"`check {LARGEST.name}`"
    yield Row(work, large[0], small[0], "s", peer, 12)
    yield Row(f"{work}, peak memory", large[1], small[1], "MB", peer, 12)


def _editing() -> Row:
    """What the language server does after a change to a buffer with the longest rule file."""
    longest = max(LARGEST.rglob("*.rules"), key=lambda file: len(file.read_text("utf-8")))
    text, checks = longest.read_text("utf-8"), Checks()

    def check() -> None:
        if found := check_files([Folder(LARGEST)]):
            raise rulewright.PackError(*found)

    def edit() -> None:
        nonlocal text, checks
        text = "# An edit.\n" + text
        desk = Desk().with_buffer(Buffer(longest.as_uri(), "rulewright", 1, text))
        checks = checks.renewed(desk, ENGLISH)
        assert not checks.by_file()

    cold, edited = [], []
    with mock.patch.dict(os.environ, RULEWRIGHT_CACHE="off"):
        for _ in range(5):
            memory.forget()
            cold.append(cpu_seconds(check))
            edited.append(cpu_seconds(edit))
    work = f"Diagnostics of {LARGEST.name} after an edit to one file"
    return Row(work, min(edited), min(cold), "s", "a cold check in the same process", 1 / 3)
