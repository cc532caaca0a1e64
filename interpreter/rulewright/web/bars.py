"""From the odds of each row to stacked bars that share one legend."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rulewright.game.legal_moves import trial
from rulewright.game.rules import Rules
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.ir.value import Value
from rulewright.odds import numerals
from rulewright.odds.job import Job
from rulewright.odds.legend import APART, Legend, Shares
from rulewright.odds.results import odds_of
from rulewright.runtime.questions import Answers
from rulewright.web.workshop import Result

_MOST_VALUES = 12  # more than these are grouped
_MOST_LINES = 100
_COLOURS = 8


@dataclass(frozen=True)
class Series:
    """One colour of the bars. `paint` names it in the stylesheet."""

    label: str
    paint: str


@dataclass(frozen=True)
class Part:
    """`start` and `width` are percentages of the bar. `detail` is a fraction or an interval."""

    label: str
    paint: str
    start: float
    width: float
    rounded: str
    text: str
    detail: str


@dataclass
class Bar:
    """It has no `parts` while it is being worked out, nor if a `note` says all there is to say."""

    is_base: bool
    shares: Shares | None = None
    parts: list[Part] = field(default_factory=list)
    mean: str = ""
    is_lost: bool = False
    is_stopped: bool = False
    note: str = ""
    is_refused: bool = False


def fill(bar: Bar, side: Rules, job: Job, result: Result | None) -> None:
    if result and result.tally:
        odds = odds_of(job, result.tally, exact=result.exact)
        bar.shares = Shares(odds, Legend(side.engine, job))
        if odds.mean is not None:
            bar.mean = numerals.marked(numerals.number(odds.mean), odds.trials)
        if odds.refused == 1 and result.exact:
            reason = " ".join(_reasons(side, job, [refusal.text for refusal in odds.refusals]))
            bar.note, bar.is_refused = job.voice.say(tr("Refused: {reason}", reason=reason)), True
        elif bar.shares.endings_apart == {"done": 1}:
            bar.note = job.voice.say(tr("Can be made"))
    bar.is_lost = result is not None and result.tally is None
    bar.is_stopped = result is not None and result.is_stopped


def _reasons(side: Rules, job: Job, texts: list[str]) -> list[str]:
    """The odds leave names and numbers out of a refusal. Playing it tells them, if no die does."""
    if job.auto and len(texts) == 1 and "…" in texts[0]:
        run = trial(dict(job.cells), Answers(auto=True))
        ending = side.engine.attempt(run, job.routine, job.arguments)
        if ending.status == "refused":
            return [job.voice.say(ending.reason)]
    return list(dict.fromkeys(texts))[:3]


def paint(bars: Sequence[Bar], voice: Voice, *, by_value: bool) -> list[Series]:
    """Gives the bars their parts: outcomes if there are any, and otherwise values."""
    bars = [bar for bar in bars if bar.shares and not bar.note]
    bars.sort(key=lambda bar: bar.is_base)  # so that the homebrew's labels and order prevail
    results = [bar.shares for bar in bars if bar.shares]
    by_value = by_value or not any(shares.legend.outcomes for shares in results)
    groups = _value_groups(results) if by_value else _outcome_groups(results)
    endings = {key for shares in results for key in shares.endings_apart}
    apart = [key for key in APART if key in endings and not (by_value and key == "no_outcome")]
    ramp = by_value and any(shares.legend.is_number for shares in results)
    paints = [
        f"r{at * 11 // max(len(groups) - 1, 1)}" if ramp else f"c{at % _COLOURS}"
        for at in range(len(groups))
    ]
    # An outcome keeps its colour whichever others are possible.
    seen = {key for shares in results for key in (shares.values if by_value else shares.outcomes)}
    kept = [at for at, (_, keys) in enumerate(groups) if seen.intersection(keys)]
    series = [Series(groups[at][0], paints[at]) for at in kept]
    series += [Series(voice.say(APART[key]), key) for key in apart]
    groups = [groups[at] for at in kept]
    for bar, shares in zip(bars, results, strict=True):
        each: dict[Value, Fraction] = dict((shares.values if by_value else shares.outcomes).items())
        sizes = [Fraction(sum(each.get(key, 0) for key in keys)) for _, keys in groups]
        sizes += [shares.endings_apart.get(key, Fraction(0)) for key in apart]
        bar.parts = _parts(shares, series, sizes)
    return series


def one_by_one(bars: Sequence[Bar], voice: Voice) -> tuple[list[tuple[str, list[Part]]], int]:
    """A table's results are too many for colours, so each has its own line, with a part for each
    of the `bars`. The likeliest fills its line. Also gives how many are left out."""
    results = [bar.shares for bar in bars if bar.shares]
    values = [shares.values for shares in results]
    first: dict[Value, Shares] = {}
    for shares, own in zip(results, values, strict=True):
        first |= {value: shares for value in own if value not in first}
    by_odds = sorted(
        first, key=lambda value: max(own.get(value, 0) for own in values), reverse=True
    )
    kept = set(by_odds[:_MOST_LINES])
    sizes = [
        (shares.legend.value(value), [own.get(value, Fraction(0)) for own in values])
        for value, shares in first.items()
        if value in kept
    ]
    apart = [shares.endings_apart for shares in results]
    for key in (key for key in APART if any(key in own for own in apart)):
        label = voice.say(APART[key])
        sizes.append((label, [own.get(key, Fraction(0)) for own in apart]))
    most = max((size for _, some in sizes for size in some), default=1)
    lines = []
    for label, some in sizes:
        each = zip(results, some, ("c0", "c1"), strict=False)
        parts = [
            (_parts(shares, [Series(label, paint)], [size])[0], size)
            for shares, size, paint in each
        ]
        lines.append(
            (label, [replace(it, width=round(float(size / most * 100), 3)) for it, size in parts])
        )
    return lines, len(first) - len(kept)


def _outcome_groups(results: Sequence[Shares]) -> list[tuple[str, list[Value]]]:
    """In the order declared. Each has the first label that it is given."""
    labels: dict[str, str] = {}
    for shares in results:
        for id in (*shares.legend.outcomes, *shares.outcomes):
            labels.setdefault(id, shares.legend.outcome(id))
    return [(label, [id]) for id, label in labels.items()]


def _value_groups(results: Sequence[Shares]) -> list[tuple[str, list[Value]]]:
    """Many numbers go in equal ranges, and of many other values the last go together."""
    labels: dict[Value, str] = {}
    for shares in results:
        for value in shares.values:
            labels.setdefault(value, shares.legend.value(value))
    numbers = sorted(value for value in labels if type(value) is int)
    others = [value for value in labels if type(value) is not int]
    step = -(-(numbers[-1] - numbers[0] + 1) // _MOST_VALUES) if len(numbers) > _MOST_VALUES else 1
    ranges: dict[int, list[Value]] = {}
    for number in numbers:
        ranges.setdefault((number - numbers[0]) // step, []).append(number)
    groups = [
        ("–".join(dict.fromkeys((str(some[0]), str(some[-1])))), some) for some in ranges.values()
    ]
    groups += [(labels[value], [value]) for value in others[: _COLOURS - 1]]
    return groups + ([("…", rest)] if (rest := others[_COLOURS - 1 :]) else [])


def _parts(shares: Shares, series: Sequence[Series], sizes: Sequence[Fraction]) -> list[Part]:
    parts, start = [], Fraction(0)
    for one, size in zip(series, sizes, strict=True):
        text, detail = shares.percent(size), shares.detail(size)
        rounded = ">99%" if 0.995 <= size < 1 else f"{float(size):.0%}"
        place = round(float(start * 100), 3), round(float(size * 100), 3)
        brief = numerals.marked(rounded, shares.trials)
        parts.append(Part(one.label, one.paint, *place, brief, text, detail))
        start += size
    return parts
