"""The tables that playtest games start from: a legal set of modules, and a state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, RulewrightError
from rulewright.ir.program import Routine
from rulewright.ir.selection import Selection
from rulewright.loading.loaded import Loaded, check_invariants
from rulewright.loading.state_files import drop_unlisted
from rulewright.packs.yaml_tree import Entries, Scalar
from rulewright.runtime.state import Cells
from rulewright.state.setting import Setter
from rulewright.testing.playtest.players import Luck

_MOST_SETS = 64  # each set of modules is compiled anew, so later games return to these


@dataclass(frozen=True)
class Table:
    """`dropped` are the sample entities that `--state` takes away and a `given` cannot, and
    `as_given` is the state with them still in it."""

    engine: Engine
    moves: dict[str, Routine]
    cells: Cells
    as_given: Cells
    dropped: frozenset[str]

    @property
    def modules(self) -> frozenset[str]:
        return self.engine.selection.modules

    def in_a_scenario(self) -> Table:
        return replace(self, cells=self.as_given)


class Tables:
    """With no module switched `on` or `off`, the games vary them. Raises RulewrightError."""

    def __init__(
        self, loaded: Loaded, on: list[str], off: list[str], given: Entries | None = None
    ) -> None:
        self.loaded = loaded
        self.given = given
        self.varied = not on and not off and bool(loaded.program.modules)
        selection = loaded.select(map(Scalar, on), map(Scalar, off))
        self.first = self._lay(selection)
        self.select = cache(self._select)
        self._laid = {selection.modules: self.first}

    def _select(self, modules: frozenset[str]) -> Selection | None:
        """Exactly these modules, if they can be on together."""
        off = [name for name in self.loaded.program.modules if name not in modules]
        try:
            return self.loaded.select(map(Scalar, sorted(modules)), map(Scalar, off))
        except RulewrightError:
            return None

    def choose(self, number: int, luck: Luck) -> Selection:
        """The first game has the default modules, and the second as many as go together."""
        if number == 1 or not self.varied:
            return self.first.engine.selection
        if len(self._laid) >= _MOST_SETS:
            return luck.one(list(self._laid.values())).engine.selection
        names = sorted(self.loaded.program.modules)
        share = 1.0 if number == 2 else luck.random()
        wanted = [name for name in luck.some(names, len(names)) if luck.random() < share]
        for modules in reversed(self._growing(wanted)):
            if selection := self.select(modules):
                return selection
        return self.first.engine.selection

    def _growing(self, wanted: Iterable[str]) -> list[frozenset[str]]:
        """Ever larger sets, in which each module has what it needs and nothing it excludes."""
        program, sets = self.loaded.program, [frozenset[str]()]
        for name in wanted:
            more = Selection(program, {*sets[-1], name, *program.needed_by(name)})
            kept = all(more.has(program.modules[found]) for found in more.modules)
            if kept and not any(more.unmet()):
                sets.append(more.modules)
        return sets

    def table(self, selection: Selection) -> Table:
        """Raises PackError if the sample table does not suit these modules, and InputError if
        the given state does not."""
        if selection.modules not in self._laid:
            self._laid[selection.modules] = self._lay(selection)
        return self._laid[selection.modules]

    def _lay(self, selection: Selection) -> Table:
        engine = Engine(selection)
        start = self.loaded.start(engine)
        cells = as_given = start.cells
        if self.given:
            report = Report()
            setter = Setter(engine, cells, report)
            setter.apply(self.given)
            as_given = dict(cells)
            if not report.has_errors:
                drop_unlisted(setter, self.given, start.holders)
            check_invariants(engine, cells, report)
            if report.has_errors:
                raise InputError(*report)
        kinds = selection.program.entities
        dropped = frozenset(id for kind in kinds for id in as_given[kind] if id not in cells[kind])
        return Table(engine, selection.moves, cells, as_given, dropped)
