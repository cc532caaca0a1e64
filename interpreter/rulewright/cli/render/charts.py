"""Odds and simulations as text: bar charts for one result, and a table for a sweep."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import TypeVar

from rulewright.cli import output
from rulewright.cli.render import layout
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir.value import Value
from rulewright.odds import numerals
from rulewright.odds.legend import APART, Legend, Shares
from rulewright.odds.numerals import marked, number, percent
from rulewright.odds.results import Answered
from rulewright.resources import data_folder

_MOST_BARS, _MOST_COLUMNS, _MOST_QUESTIONS = 40, 12, 12
_TAIL = Fraction(1, 2000)

Bar = tuple[str, Fraction]
_Key = TypeVar("_Key")


def apart_label(key: str) -> str:
    return output.plain(APART[key])


def heading(title: str, arguments: Mapping[str, object]) -> str:
    def spelt(value: object) -> str:
        if isinstance(value, list):
            return ",".join(map(spelt, value))
        return str(value).lower() if value is None or isinstance(value, bool) else str(value)

    given = " ".join(f"{name}={spelt(value)}" for name, value in arguments.items())
    return output.one_line(f"{title} ({given})" if given else title)


def write_charts(shares: Shares, of: str | None) -> None:
    legend, result = shares.legend, shares.result
    endings = [(legend.outcome(id), share) for id, share in shares.outcomes.items()]
    apart = [(apart_label(key), share) for key, share in shares.endings_apart.items()]
    values, title = shares.values, of or output.plain(tr("Value"))
    if endings or (apart and not values):
        _chart(shares, output.plain(tr("Outcome")), endings + apart)
        apart = []
    if values and legend.is_number:
        bars = _number_bars({it: share for it, share in values.items() if isinstance(it, int)})
        nothing = [(legend.value(None), values[None])] if None in values else []
        _chart(shares, title, bars + nothing + apart, ordered=len(bars))
    elif values:
        _chart(shares, title, _likeliest(legend, values) + apart)
    if result.mean is not None:
        output.write(_mean(shares))


def _mean(shares: Shares) -> Phrase:
    result = shares.result
    assert result.mean is not None
    text = marked(number(result.mean), shares.trials)
    if result.mean_interval:
        text += " ({} – {})".format(*map(number, result.mean_interval))
    elif isinstance(result.mean, Fraction) and (short := numerals.short_fraction(result.mean)):
        text += f" ({short})"
    if None in result.values or result.refused or result.failed:
        return tr("Mean, where there is a number: {mean}", mean=text)
    return tr("Mean: {mean}", mean=text)


def _chart(shares: Shares, title: str, bars: Sequence[Bar], ordered: int = 0) -> None:
    """The first so many bars are `ordered` numbers."""
    trials = shares.trials
    detail = tr("exactly") if trials is None else tr("95% interval")
    rows = [[title, *map(output.plain, (tr("chance"), detail, tr("at least")))]]
    above = sum((share for _, share in bars[:ordered]), Fraction(0))
    for at, (label, share) in enumerate(bars):
        at_least = shares.percent(above) if at < ordered else ""
        rows.append([label, shares.percent(share), shares.detail(share), at_least])
        above -= share
    output.write()
    layout.write_chart(rows, [share for _, share in bars], spare=2 if trials is None else 3)


def _number_bars(numbers: dict[int, Fraction]) -> list[Bar]:
    """Too many for a screen are grouped: each thin tail as one, and the rest in equal ranges."""
    order = sorted(numbers)
    if len(order) <= _MOST_BARS:
        return [(str(value), numbers[value]) for value in order]
    thin = sum(numbers.values()) * _TAIL

    def edge(values: Iterable[int]) -> int:
        passed = Fraction(0)
        return next(value for value in values if (passed := passed + numbers[value]) > thin)

    low, high = edge(order), edge(reversed(order))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high // step - low // step < _MOST_BARS - 2)
    start = 1 if order[0] == 1 else 0  # so that a d100 reads 1..5, 6..10
    first, last = (low - start) // step - 1, (high - start) // step + 1
    groups: dict[int, list[int]] = {}
    for value in order:
        groups.setdefault(min(max((value - start) // step, first), last), []).append(value)
    labels = (f"{some[0]}..{some[-1]}" if some[1:] else str(some[0]) for some in groups.values())
    shares = (sum((numbers[value] for value in some), Fraction(0)) for some in groups.values())
    return list(zip(labels, shares, strict=True))


def _likeliest(legend: Legend, values: Mapping[Value, Fraction]) -> list[Bar]:
    bars = [(legend.value(value), share) for value, share in values.items()]
    if len(bars) <= _MOST_BARS:
        return bars
    bars.sort(key=lambda bar: -bar[1])
    shown, rest = bars[: _MOST_BARS - 1], bars[_MOST_BARS - 1 :]
    others = output.plain(tr("… and {count} more", count=len(rest)))
    return [*shown, (others, sum((share for _, share in rest), Fraction(0)))]


def write_sweep(rows: Sequence[Shares], swept: Sequence[str]) -> None:
    """A row for each result. Values have columns if they are few; numbers also have their mean."""
    legend = rows[0].legend
    columns: list[tuple[str, list[str]]] = [
        (name, [str(row.legend.arguments[name]) for row in rows]) for name in swept
    ]

    def add(title: str, key: _Key, parts: Sequence[Mapping[_Key, Fraction]]) -> None:
        if any(key in part for part in parts):
            cells = [row.percent(part.get(key, 0)) for row, part in zip(rows, parts, strict=True)]
            columns.append((title, cells))

    outcomes, values = [row.outcomes for row in rows], [row.values for row in rows]
    for id in dict.fromkeys([*legend.outcomes, *(id for part in outcomes for id in part)]):
        add(legend.outcome(id), id, outcomes)
    seen = list(dict.fromkeys(value for part in values for value in part))
    if legend.is_number:
        seen.sort(key=lambda value: (value is None, value))
    elif len(seen) > _MOST_COLUMNS:
        seen.sort(key=lambda value: -max(part.get(value, 0) for part in values))
    is_cut = len(seen) > _MOST_COLUMNS
    for value in [] if is_cut and legend.is_number else seen[:_MOST_COLUMNS]:
        add(legend.value(value), value, values)
    if legend.is_number:
        columns += _summaries(rows, with_range=is_cut)
    apart = [row.endings_apart for row in rows]
    for key in ("done", *rows[0].apart):
        add(apart_label(key), key, apart)
    if any(row.trials for row in rows):
        columns.append((output.plain(tr("trials")), [str(row.trials or "") for row in rows]))
        columns.append((output.plain(tr("95% interval")), [_widest(row) for row in rows]))
    layout.write_pages(list(zip(*([t, *cells] for t, cells in columns), strict=True)), len(swept))
    if is_cut:
        output.write(tr("There are too many values to show here; `--csv` and `--json` have all."))


def _summaries(rows: Sequence[Shares], *, with_range: bool) -> list[tuple[str, list[str]]]:
    means, spans = [], []
    for row in rows:
        mean, around = row.result.mean, row.result.mean_interval
        numbers = [value for value in row.result.values if value is not None]
        reach = f" ±{number((around[1] - around[0]) / 2)}" if around else ""
        means.append("—" if mean is None else marked(number(mean), row.trials) + reach)
        spans.append(marked(f"{min(numbers)}..{max(numbers)}", row.trials) if numbers else "—")
    found = [(output.plain(tr("mean")), means), (output.plain(tr("range")), spans)]
    return found[: 1 + with_range]


def _widest(row: Shares) -> str:
    """No percentage of the row is less sure than this."""
    if row.trials is None:
        return ""
    low, high = row.interval(Fraction(1, 2))
    return "±" + percent((high - low) / 2)


def _place(file: str, line: int) -> str:
    """A bundled file goes by its pack."""
    return f"{file.removeprefix(str(data_folder('rulesets')) + os.sep)}:{line}"


def write_refusals(rows: Sequence[Shares]) -> None:
    """With their shares, if there is one result."""
    reasons: dict[str, str] = {}
    for row in rows:
        for refusal in row.result.refusals:
            share = row.percent(row.share(refusal.share))
            reason = f"{output.one_line(refusal.text)} ({_place(refusal.file, refusal.line)})"
            reasons[reason] = "" if rows[1:] else f"{share:>8}  "
    if reasons:
        output.write_apart(tr("Why it is refused"), bold=True)
    for reason, share in list(reasons.items())[:_MOST_BARS]:
        output.write(f"  {share}{reason}")
    if len(reasons) > _MOST_BARS:
        output.write(tr("… and {count} more", count=len(reasons) - _MOST_BARS))


def write_questions(questions: Iterable[Answered], *, err: bool = False) -> None:
    """Every question by name, but for the commonest way of answering if it has many."""
    groups: dict[str, dict[str, None]] = {}
    for asked in questions:
        how = {
            "answer": tr("Answered with `{answer}`", answer=str(asked.answer)),
            "default": tr("Given its default, since it is seldom answered otherwise"),
            "auto": tr("Answered automatically"),
            "evenly": tr("Answered at random, each legal answer equally likely"),
            "fixed": tr("Given the automatic answer, since the legal ones have no end"),
        }[asked.how]
        line = f"  {output.one_line(asked.text)} ({_place(asked.file, asked.line)})"
        groups.setdefault(output.plain(how), {})[line] = None
    longest = max(groups.values(), key=len, default=None)
    for title, lines in groups.items():
        output.write_apart(output.one_line(title), bold=True, err=err)
        if lines is longest and len(lines) > _MOST_QUESTIONS:
            rest = tr(
                "{count, plural, one {# question} other {# questions}}, which `--json` lists",
                count=len(lines),
            )
            lines = {"  " + output.plain(rest): None}
        for line in lines:
            output.write(line, err=err)
