"""Starting up, checking a large pack, and checking again after an edit."""

from __future__ import annotations

import gc
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from unittest import mock

from release import COMMIT, Cost, Version, current, released
from rows import Row, cpu_seconds
from tenfold import SHEETS, multiply, spreadsheet

import rulewright
from rulewright.caching import memory
from rulewright.i18n.voice import ENGLISH
from rulewright.lsp.checking import Checks
from rulewright.lsp.documents import Buffer, Desk
from rulewright.packs import workbooks
from rulewright.packs.files import Folder
from rulewright.resources import data_folder
from rulewright.testing.scenarios.checking import check_files

LARGEST = data_folder("rulesets") / "ruined-city"  # in rules, in texts and in all
RUN = ("-m", "rulewright", "run", LARGEST.name, "shelter_action", "--auto", "--seed", "1")
IMPORTS = "import lark, ruamel.yaml, jsonschema"


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        ours, first = current(Path(folder)), released(Path(folder))
        rows = [*_running(ours), *_checking(ours, first), *_growing(ours), _editing()]
        return [*rows, *_spreadsheets(Path(folder, "sheets"))]


def _best(sides: Sequence[Callable[[], Cost]], rounds: int) -> list[Cost]:
    """The sides take turns, so a busy spell falls on all."""
    turns = [[side() for side in sides] for _ in range(rounds)]
    by_side = zip(*turns, strict=True)
    return [(min(time for time, _ in costs), min(size for _, size in costs)) for costs in by_side]


def _running(ours: Version) -> Iterator[Row]:
    sides: list[Callable[[], Cost]] = [
        lambda: ours.cost(*RUN),
        lambda: ours.cost(*RUN, "--lang", "en"),
        lambda: ours.cost("-c", IMPORTS),
    ]
    _best(sides, 1)  # to warm the caches
    own, english, peer = _best(sides, 9)
    work = f"`run {LARGEST.name}`, whole process"
    yield Row(work, own[0], peer[0], "s", f"`{IMPORTS}`", 2.5)
    yield Row(f"{work}, with `--lang en`", english[0], peer[0], "s", f"`{IMPORTS}`", 2.5)
    yield Row(f"{work}, peak memory", max(own[1], english[1]), 100, "MB", "the limit", 1)


def cold_check(version: Version, pack: Path) -> Cost:
    for entry in version.cache.glob("*.kept"):  # all but the grammar's tables
        entry.unlink()
    return version.cost("-m", "rulewright", "check", "--strict", str(pack))


def _checking(ours: Version, first: Version) -> Iterator[Row]:
    """The release cannot read today's pack, so both check a copy of the release's."""
    old = shutil.copytree(first.root / "rulesets" / LARGEST.name, ours.scratch / COMMIT)
    checks = (ours, old), (first, old), (ours, LARGEST)
    sides = [partial(cold_check, version, pack) for version, pack in checks]
    _best(sides, 1)
    own, peer, today = _best(sides, 15)
    work = f"Cold `check` of {LARGEST.name} as it was at commit {COMMIT}"
    yield Row(work, own[0], peer[0], "s", f"commit {COMMIT}", 0.5)
    yield Row(f"Cold `check` of today's {LARGEST.name}", today[0], own[0], "s", "as it was", None)


def _growing(ours: Version) -> Iterator[Row]:
    tenfold = ours.scratch / "tenfold"
    with mock.patch.dict(os.environ, RULEWRIGHT_CACHE=str(ours.cache)):
        multiply(LARGEST, 10, tenfold)
    large, small = _best([partial(cold_check, ours, pack) for pack in (tenfold, LARGEST)], 2)
    work, peer = f"Cold `check` of ten times {LARGEST.name}", f"`check {LARGEST.name}`"
    yield Row(work, large[0], small[0], "s", peer, 12)
    yield Row(f"{work}, peak memory", large[1], small[1], "MB", peer, 12)


def _spreadsheets(folder: Path) -> Iterator[Row]:
    """In this process, since the time to start one would hide how the rest grows."""

    def load(pack: Path) -> Cost:
        memory.forget()
        workbooks.opened.cache_clear()
        gc.collect()  # or this load would pay for the one before
        return cpu_seconds(lambda: rulewright.load(pack)), 0

    for kind, ending in product(SHEETS, (".csv", ".xlsx")):
        packs = [
            spreadsheet(kind, n, ending, folder / f"{kind}{ending}-{n}") for n in (10_000, 1_000)
        ]
        with mock.patch.dict(os.environ, RULEWRIGHT_CACHE="off"):
            large, small = _best([partial(load, pack) for pack in packs], 3)
        work = f"Cold load of {kind} from 10,000 rows of `{ending}`"
        yield Row(work, large[0], small[0], "s", "1,000 rows", 12)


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
