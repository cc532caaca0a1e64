"""The words for a move's outcomes and values, and its odds in one form however they were found."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from rulewright.compiler.engine import Engine
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import types
from rulewright.ir.value import Value
from rulewright.odds import numerals
from rulewright.odds.job import Job
from rulewright.odds.results import Odds, Simulation, interval_around
from rulewright.state.paths import onlooker
from rulewright.state.view import plain

APART = {
    "done": tr("(done)"),
    "no_outcome": tr("(no outcome)"),
    "refused": tr("(refused)"),
    "failed": tr("(failed)"),
    "unresolved": tr("(unresolved)"),
}


class Legend:
    """In the display language."""

    def __init__(self, engine: Engine, job: Job) -> None:
        self._engine, self._job = engine, job
        self.title = job.voice.say(job.selection.top(job.routine.versions).label)
        self.arguments = {name: plain(value) for name, value in job.arguments.items()}
        self.outcomes = list(job.routine.outcomes)
        self.is_number = isinstance(types.present(job.gives), types.Int)

    def outcome(self, id: str) -> str:
        return self._job.voice.say(self._engine.selection.outcome_label(self._job.routine.name, id))

    def value(self, value: Value) -> str:
        return self._job.voice.say(self._shown(self._job.gives, value))

    def _shown(self, type: types.Type, value: Value) -> Shown:
        type = types.present(type)
        if value is None:
            return None
        if isinstance(type, types.List) and isinstance(value, tuple):
            return tuple(self._shown(type.item, item) for item in value)
        if isinstance(type, types.Entity) and value not in self._job.cells[type.name]:
            return str(value)  # the move made it
        run = onlooker(self._job.cells)
        run.showing = True  # an entity goes by its name, since the move may change the rest
        return self._engine.shower(type)(run, value)


def keys_of(values: Collection[Value]) -> dict[Value, str]:
    """A different JSON key for each value: `7`, `true`, `none`, `[1, 2]`, an id or a text."""

    def key(value: Value) -> str:
        if isinstance(value, str) and not (value.strip('"') == "none" and None in values):
            return str(value)
        return "none" if value is None else json.dumps(plain(value), ensure_ascii=False)

    return {value: key(value) for value in values}


@dataclass(frozen=True)
class Shares:
    """A result's figures as fractions of the whole, to add up without rounding.

    `apart` has `no_outcome`, `refused`, `failed` and `unresolved`. With `trials`, all is a sample.
    """

    result: Odds | Simulation
    legend: Legend

    @property
    def trials(self) -> int | None:
        return self.result.trials

    def share(self, figure: Fraction | float) -> Fraction:
        if self.trials is None:
            return Fraction(figure)
        is_count = isinstance(self.result, Simulation)
        return Fraction(round(figure if is_count else figure * self.trials), self.trials)

    def interval(self, share: Fraction) -> tuple[float, float]:
        return interval_around(share, self.trials)

    def percent(self, share: Fraction | int) -> str:
        return numerals.marked(numerals.percent(share), self.trials)

    def detail(self, share: Fraction) -> str:
        """The fraction if it is short, or the 95% interval of an estimate."""
        if self.trials is None:
            return numerals.short_fraction(share)
        return " – ".join(map(numerals.percent, self.interval(share)))

    @property
    def outcomes(self) -> dict[str, Fraction]:
        return {id: self.share(figure) for id, figure in self.result.outcomes.items()}

    @property
    def values(self) -> dict[Value, Fraction]:
        return {value: self.share(figure) for value, figure in self.result.values.items()}

    @property
    def apart(self) -> dict[str, Fraction]:
        result, outcomes = self.result, self.outcomes
        rest = self.share(result.done) - sum(outcomes.values())
        return {
            "no_outcome": rest if outcomes or self.legend.outcomes else Fraction(0),
            "refused": self.share(result.refused),
            "failed": self.share(result.failed),
            "unresolved": self.share(result.unresolved if isinstance(result, Odds) else 0),
        }

    @property
    def endings_apart(self) -> dict[str, Fraction]:
        """Those of `apart` that happen; with `done`, if nothing else shows that the move ended."""
        result = self.result
        is_bare = not (result.outcomes or result.values or self.legend.outcomes)
        found = {"done": self.share(result.done) * is_bare} | self.apart
        return {key: share for key, share in found.items() if share}
