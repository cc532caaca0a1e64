"""What `Rules.odds` and `Rules.simulate` give back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from operator import mul
from typing import Any

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.ir.value import Value
from rulewright.odds.answering import How
from rulewright.odds.job import Job
from rulewright.odds.tally import Tally
from rulewright.translation.display import in_voice

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


@dataclass(frozen=True)
class Answered:
    """How a question was answered: by a given `answer`, as `auto` does, with each legal answer
    `evenly`, or with one `fixed` answer, since it has no end of legal ones."""

    text: str
    file: str
    line: int
    how: How
    answer: object


@dataclass(frozen=True)
class Refusal:
    """`share` is a probability in `Odds`, and a count in a `Simulation`."""

    text: str
    file: str
    line: int
    share: Fraction | float | int


@dataclass(frozen=True)
class Odds:
    """Probabilities: each a `Fraction` if `exact`, and otherwise a `float` from so many `trials`.

    Nothing is rescaled: `done`, `refused`, `failed` and `unresolved` add up to 1. `mean` is that of
    the numbers among the `values`. `diagnostics` has the failures and any warnings.
    """

    exact: bool
    outcomes: dict[str, Fraction | float]
    values: dict[Any, Fraction | float]
    done: Fraction | float
    refused: Fraction | float
    failed: Fraction | float
    unresolved: Fraction | float
    mean: Fraction | float | None
    mean_interval: tuple[float, float] | None
    trials: int | None
    questions: list[Answered]
    refusals: list[Refusal]
    diagnostics: list[Diagnostic]

    def interval(self, probability: Fraction | float) -> tuple[float, float]:
        """The 95% interval around one of the estimates. An exact probability has no width."""
        return interval_around(probability, self.trials)


@dataclass(frozen=True)
class Simulation:
    """Counts out of `trials`; otherwise like `Odds`."""

    trials: int
    seed: int
    outcomes: dict[str, int]
    values: dict[Any, int]
    done: int
    refused: int
    failed: int
    mean: float | None
    mean_interval: tuple[float, float] | None
    questions: list[Answered]
    refusals: list[Refusal]
    diagnostics: list[Diagnostic]

    def interval(self, count: int) -> tuple[float, float]:
        """The 95% interval for the probability of what came so many times."""
        return interval_around(count / self.trials, self.trials)


def interval_around(probability: Fraction | float, trials: int | None) -> tuple[float, float]:
    """Wilson's 95% interval."""
    share = float(probability)
    if trials is None:
        return share, share
    pull = _Z * _Z / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    low = max(middle - reach, 0.0) if share else 0.0
    return low, min(middle + reach, 1.0) if share < 1 else 1.0


def odds_of(job: Job, tally: Tally, *, exact: bool) -> Odds:
    total = tally.total
    share = (lambda count: Fraction(count, total)) if exact else lambda count: count / total
    parts = _parts(job, tally, share, exact)
    if not exact:
        problem = tr("the exact odds are too much work, so these are an estimate")
        repair = tr("raise `--budget`, or narrow it with arguments, `--answer` or `--auto`")
        notice = Diagnostic("estimate", None, problem, repair, "warning")
        parts["diagnostics"] += in_voice([notice], job.voice)
    return Odds(exact, trials=None if exact else total, unresolved=share(tally.unresolved), **parts)


def simulation_of(job: Job, tally: Tally, seed: int) -> Simulation:
    return Simulation(tally.total, seed, **_parts(job, tally, int, False))


def _parts(job: Job, tally: Tally, share: Callable[[int], Any], exact: bool) -> dict[str, Any]:
    outcomes = dict.fromkeys(job.routine.outcomes, 0)
    values: dict[Any, int] = {}
    for (outcome, value), count in tally.endings.items():
        if outcome:
            outcomes[outcome] = outcomes.get(outcome, 0) + count
        values[value] = values.get(value, 0) + count
    if job.gives == types.NOTHING:
        values = {}
    is_number = isinstance(types.present(job.gives), types.Int)
    mean, interval = _mean(values, exact) if is_number else (None, None)
    in_order = sorted(values, key=None if is_number and None not in values else _in_order)
    say, faults = job.voice.say, tally.faults
    refusals = sorted(tally.refusals.items(), key=lambda found: (-faults[found[0]], found[0]))
    return {
        "outcomes": {name: share(count) for name, count in outcomes.items() if count},
        "values": {value: share(values[value]) for value in in_order},
        "done": share(sum(tally.endings.values())),
        "refused": share(sum(faults[key] for key in tally.refusals)),
        "failed": share(sum(faults[key] for key in tally.failures)),
        "mean": mean,
        "mean_interval": interval,
        "questions": [
            Answered(
                say(asked.prompt),
                asked.span.source.name,
                asked.span.line,
                asked.how,
                None if asked.given is None else job.answers[asked.given],
            )
            for asked in sorted(tally.asked.values(), key=lambda asked: asked.key)
        ],
        "refusals": [
            Refusal(say(reason), span.source.name, span.line, share(faults[key]))
            for key, (span, reason) in refusals
        ],
        "diagnostics": in_voice(
            [*(tally.failures[key] for key in sorted(tally.failures)), *_unused(job, tally)],
            job.voice,
        ),
    }


def _mean(values: dict[Any, int], exact: bool) -> tuple[Any, tuple[float, float] | None]:
    """The mean of the numbers, and its 95% interval if they are a sample."""
    numbers = {value: count for value, count in values.items() if value is not None}
    if not (size := sum(numbers.values())):
        return None, None
    mean = Fraction(sum(map(mul, numbers, numbers.values())), size)
    if exact or size < 2:
        return mean if exact else float(mean), None
    squares = sum(value * value * count for value, count in numbers.items()) - mean * mean * size
    reach = _Z * sqrt(squares / (size - 1) / size)
    return float(mean), (float(mean) - reach, float(mean) + reach)


def _in_order(value: Value) -> tuple[object, ...]:
    if isinstance(value, tuple):
        return 1, tuple(map(_in_order, value))
    return (0,) if value is None else (1, value)


def _unused(job: Job, tally: Tally) -> list[Diagnostic]:
    taken = {asked.given for asked in tally.asked.values()}
    return [
        Diagnostic(
            "unused-input",
            None,
            tr("no question took the answer `{answer}`", answer=str(answer)),
            tr("`show` lists a move's options; the first answer that is legal is taken"),
            "warning",
        )
        for at, answer in enumerate(job.answers)
        if at not in taken
    ]
