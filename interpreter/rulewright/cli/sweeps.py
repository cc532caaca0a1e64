"""`power=-2..5` and `ada.wounds=0..4`: a row of odds for each number of an argument or a state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import prod

from rulewright import Rules
from rulewright.diagnostics import InputError, Report, suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.state_files import StateSource, state_document
from rulewright.state.arguments import find_routine, read_range
from rulewright.state.paths import follow
from rulewright.state.view import plain

_MOST_ROWS = 500


@dataclass(frozen=True)
class Row:
    """`settings` are the values that it gives the state, by their paths as typed."""

    arguments: dict[str, object]
    state: StateSource | None
    settings: dict[str, object]


class Sweep:
    """A name is that of a parameter, or else a path of the state. Raises InputError."""

    def __init__(
        self,
        rules: Rules,
        move: str,
        given: Mapping[str, str],
        file: str | None,
        players: int | None = None,
    ) -> None:
        self._rules, self._given, self._file, self._players = rules, given, file, players
        routine = find_routine(rules.selection, move, voice=rules.voice)
        kinds = {slot.name: slot.type for slot in routine.slots}
        self._paths = [name for name in given if name not in kinds]
        for name in self._paths:
            if "." not in name and name not in rules.program.states:
                problem = tr("`{callee}` takes no `{name}`", callee=routine.name, name=name)
                otherwise = suggest(name, kinds)
                repair = suggest(name, [*kinds, *rules.program.states], otherwise)
                raise wrong_input("bad-argument", problem, repair)
        cells = rules.cells(file, players) if self._paths else {}
        kinds |= {path: follow(rules.engine, cells, path, None).type for path in self._paths}
        ranges = {name: read_range(name, typed, kinds[name]) for name, typed in given.items()}
        self.ranges = {name: numbers for name, numbers in ranges.items() if numbers}

    def rows(self) -> list[Row]:
        """The last range changes fastest. Raises InputError."""
        if (count := prod(map(len, self.ranges.values()))) > _MOST_ROWS:
            problem = tr(
                "these ranges make {count} rows, and the most is {most}",
                count=count,
                most=_MOST_ROWS,
            )
            raise wrong_input("bad-value", problem, tr("narrow a range"))
        document = state_document(self._file, Report()) if self._file and self._paths else None
        written = {key.text: node for key, node in document.entries} if document else {}
        return [
            self._row({**self._given, **dict(zip(self.ranges, numbers, strict=True))}, written)
            for numbers in product(*self.ranges.values())
        ]

    def _row(self, values: dict[str, object], written: Mapping[str, object]) -> Row:
        """Its settings count as the last lines of the state file."""
        if not self._paths:
            return Row(values, self._file, {})
        settings = {path: values.pop(path) for path in self._paths}
        state = {key: node for key, node in written.items() if key not in settings} | settings
        cells = self._rules.cells(state, self._players)
        for path in settings:
            try:
                settings[path] = plain(follow(self._rules.engine, cells, path, None).value)
            except InputError:  # a later setting has taken away what it leads through
                continue
        return Row(values, state, settings)
