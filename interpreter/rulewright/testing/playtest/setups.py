"""The tables that playtest games start from: a legal set of modules, players, and a state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, RulewrightError
from rulewright.ir.program import Routine
from rulewright.ir.selection import Selection
from rulewright.loading.loaded import Loaded
from rulewright.loading.tables import Start
from rulewright.packs.yaml_tree import Entries, Scalar
from rulewright.runtime.state import Cells
from rulewright.testing.playtest.players import Luck

_MOST_SETS = 64  # each set of modules is compiled anew, so later games return to these


@dataclass(frozen=True)
class Table:
    """`dropped` are the sample entities that `--state` takes away and a `given` cannot, and
    `as_given` is the state with them still in it. It is None if a `given` would seat others."""

    engine: Engine
    moves: dict[str, Routine]
    cells: Cells
    as_given: Cells | None
    dropped: frozenset[str]
    players: int | None

    @cached_property
    def own_moves(self) -> list[str]:
        """The players' own, where a game tells them from those of whoever runs the table."""
        top = self.engine.selection.top
        return [name for name, move in self.moves.items() if top(move.versions).by_active]

    @property
    def modules(self) -> frozenset[str]:
        return self.engine.selection.modules

    def in_a_scenario(self) -> Table:
        return replace(self, cells=self.as_given or self.cells)


class Tables:
    """With no module switched `on` or `off`, the games vary them, and likewise the number of
    players. Raises RulewrightError."""

    def __init__(
        self,
        loaded: Loaded,
        on: list[str],
        off: list[str],
        given: Entries | None = None,
        players: int | None = None,
    ) -> None:
        self.loaded = loaded
        self.given = given
        self.varied = not on and not off and bool(loaded.program.modules)
        self.select = cache(self._select)
        self._samples: dict[frozenset[str], tuple[Engine, Start]] = {}
        self._laid: dict[tuple[frozenset[str], int | None], Table] = {}
        self.first = self.table(loaded.select(map(Scalar, on), map(Scalar, off)), players)
        self.counts = [self.first.players]  # the numbers of players, the usual one first
        seats = loaded.program.course.seats
        if seats and players is None:
            others = (n for n in range(seats.fewest, seats.most + 1) if n != self.first.players)
            self.counts += [count for count in others if self._suits_given(count)]

    def _suits_given(self, players: int) -> bool:
        """A state that lists its players is played with just those."""
        seats = self.loaded.program.course.seats
        if not (self.given and seats):
            return True
        try:
            self.table(self.first.engine.selection, players)
        except InputError:
            return False
        return self.given.get(seats.entity) is None

    def _select(self, modules: frozenset[str]) -> Selection | None:
        """Exactly these modules, if they can be on together."""
        try:
            return self.loaded.select_only(modules)
        except RulewrightError:
            return None

    def choose(self, number: int, luck: Luck) -> Selection:
        """The first game has the default modules, and the second as many as go together."""
        if number == 1 or not self.varied:
            return self.first.engine.selection
        if len(self._samples) >= _MOST_SETS:
            return luck.one(list(self._samples.values()))[0].selection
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

    def table(self, selection: Selection, players: int | None) -> Table:
        """Raises PackError if the sample table does not suit these modules, and InputError if
        the given state or the number of players does not."""
        if (key := (selection.modules, players)) not in self._laid:
            self._laid[key] = self._lay(selection, players)
        return self._laid[key]

    def _lay(self, selection: Selection, players: int | None) -> Table:
        if selection.modules not in self._samples:
            engine = Engine(selection)
            self._samples[selection.modules] = engine, self.loaded.start(engine)
        engine, start = self._samples[selection.modules]
        documents, seats = [self.given] if self.given else [], selection.program.course.seats
        cells = start.laid(engine, documents, players, replacing=True)
        players = len(cells[seats.entity]) if seats else None
        try:
            as_given = start.laid(engine, documents, players)
        except InputError:
            as_given = None
        had, kinds = as_given or cells, selection.program.entities
        dropped = frozenset(id for kind in kinds for id in had[kind] if id not in cells[kind])
        if seats and had[seats.entity] != cells[seats.entity]:
            as_given, dropped = None, frozenset()
        return Table(engine, selection.moves, cells, as_given, dropped, players)
