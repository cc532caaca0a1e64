"""Odds and simulations as JSON and CSV."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction

import click

from rulewright.cli import output
from rulewright.odds import numerals
from rulewright.odds.legend import Shares, keys_of
from rulewright.odds.results import Simulation
from rulewright.syntax.normalize import fold_word

_COLUMNS = ("kind", "id", "label", "figure", "exact", "fraction", "trials", "low", "high")


def figure(value: Fraction | float, trials: int | None) -> str | float:
    """A fraction in a string if it is exact, and otherwise a number."""
    return numerals.fraction(Fraction(value)) if trials is None else float(value)


def as_json(shares: Shares) -> dict[str, object]:
    """A simulation has counts where odds have probabilities."""
    result, legend, trials = shares.result, shares.legend, shares.trials
    keys = keys_of(result.values)

    def spelt(share: Fraction) -> object:
        is_count = isinstance(result, Simulation)
        return int(share * (trials or 0)) if is_count else figure(share, trials)

    def each(form: Callable[[Fraction], object]) -> dict[str, object]:
        return {
            "outcomes": {id: form(share) for id, share in shares.outcomes.items()},
            "values": {keys[value]: form(share) for value, share in shares.values.items()},
            "done": form(shares.share(result.done)),
            **{key: form(share) for key, share in shares.apart.items()},
        }

    return {
        "args": legend.arguments,
        "exact": trials is None,
        "trials": trials,
        **each(spelt),
        "mean": None if result.mean is None else figure(result.mean, trials),
        "intervals": trials and each(shares.interval) | {"mean": result.mean_interval},
        "labels": {
            "outcomes": {id: legend.outcome(id) for id in result.outcomes},
            "values": {key: legend.value(v) for v, key in keys.items() if not legend.is_number},
        },
        "questions": [asdict(asked) for asked in result.questions],
        "refusals": [
            asdict(refusal) | {"share": spelt(shares.share(refusal.share))}
            for refusal in result.refusals
        ],
    }


def cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    text = output.safe(value)
    return "'" + text if fold_word(text).lstrip().startswith(("=", "+", "-", "@")) else text


def _lines(shares: Shares) -> Iterator[list[object]]:
    result, legend, trials = shares.result, shares.legend, shares.trials
    keys = keys_of(result.values)

    lines: list[tuple[str, object, object, Fraction]] = [
        ("outcome", id, legend.outcome(id), share) for id, share in shares.outcomes.items()
    ]
    for value, share in shares.values.items():
        name, label = (value, value) if type(value) is int else (keys[value], legend.value(value))
        lines.append(("value", name, label, share))
    lines.append(("done", "", "", shares.share(result.done)))
    lines += [(key, "", "", share) for key, share in shares.apart.items()]
    if result.mean is not None:
        lines.append(("mean", "", "", Fraction(result.mean)))
    for kind, *words, share in lines:
        around = result.mean_interval if kind == "mean" else shares.interval(share)
        whole = numerals.fraction(share) if trials is None else ""
        sample = [trials, *(around or ("", ""))] if trials else ["", "", ""]
        yield [kind, *map(cell, words), numerals.decimal(share), cell(not trials), whole, *sample]


def write_csv(rows: Sequence[Shares]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    names = [f"{name}=" if name in _COLUMNS else name for name in rows[0].legend.arguments]
    writer.writerow([*names, *_COLUMNS])
    for row in rows:
        arguments = [cell(value) for value in row.legend.arguments.values()]
        writer.writerows([*arguments, *line] for line in _lines(row))
    click.echo(text.getvalue(), nl=False)
