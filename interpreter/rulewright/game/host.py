"""What the core needs of the machine that it runs on. A browser has no disk and no processes."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from rulewright.diagnostics import suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.files import Files, InMemory
from rulewright.packs.finder import PackName, locate
from rulewright.packs.installed import labels
from rulewright.translation.installed import Labels

if TYPE_CHECKING:  # these are slow to import, and most commands need neither
    from concurrent.futures import Executor

    from rulewright.odds.simulation import Pool
    from rulewright.saves.store import Store

SavePath: TypeAlias = "str | os.PathLike[str] | None"


def _sqlite(path: SavePath, read_only: bool) -> Store:
    from rulewright.saves.store import Store

    return Store(path, read_only=read_only)


def _processes(count: int, start: Callable[..., object], arguments: tuple[object, ...]) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(count, initializer=start, initargs=arguments)


@dataclass(frozen=True)
class Host:
    """By default, an ordinary computer. Without a `pool`, all work is done in this process."""

    locate: Callable[[PackName], Files] = locate
    open_store: Callable[[SavePath, bool], Store] = _sqlite  # the second is "only to read"
    pool: Pool | None = _processes
    installed: Callable[[], Labels] = labels  # among which translations are looked for


COMPUTER = Host()


def in_memory(packs: Mapping[str, Mapping[str, str]]) -> Host:
    """A host with only these packs, each a dictionary of texts by their file names. Its games are
    opened without a path."""

    def find(name: PackName) -> Files:
        if (typed := os.fspath(name)) not in packs:
            problem = tr("there is no pack `{name}`", name=typed)
            raise wrong_input("unknown-pack", problem, suggest(typed, packs))
        return InMemory(packs[typed], typed)

    return Host(find, pool=None, installed=dict)
