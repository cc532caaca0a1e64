"""The report as one page that loads nothing. Its charts are placed in percent of their plots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, log10
from pathlib import Path

import jinja2

from rulewright import Diagnostic
from rulewright.cli import output
from rulewright.cli.balance.report import Figure, Form, Report, Section, Series
from rulewright.i18n.phrase import tr as translate

_MOST_TICKS, _MOST_LINES, _MOST_LABELS = 6, 6, 12


@dataclass(frozen=True)
class Scale:
    """An axis that ends on round numbers."""

    form: Form
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, form: Form, series: Sequence[Series], *, from_zero: bool) -> Scale:
        figures = [it for each in series for it in (*each.figures, *each.base) if it]
        ends = [n for it in figures for n in (it.value, it.low, it.high) if n is not None]
        ends += [0] * (from_zero or not ends)
        low, high = min(ends), max(ends)
        width = high - low or abs(high) or 1
        steps = (d * 10.0**power for power in count(floor(log10(width)) - 1) for d in (1, 2, 5))
        step = next(step for step in steps if width / step < _MOST_TICKS - 0.5)
        first = floor(low / step)
        return cls(form, first * step, max(ceil(high / step), first + 1) * step, step)

    def at(self, value: float) -> float:
        return round((value - self.low) / (self.high - self.low or 1) * 100, 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        numbers = range(round(self.low / self.step), round(self.high / self.step) + 1)
        factor, unit = 1 if self.form == "mean" else 100, "%" * (self.form == "share")
        return [(self.at(n * self.step), f"{n * self.step * factor:.6g}{unit}") for n in numbers]


def _plots(section: Section) -> list[tuple[Scale, list[Series]]]:
    """Shares have one scale. Means, which may be of anything, each have their own."""
    size = 1 if section.form == "mean" else _MOST_LINES
    groups = [section.series[at : at + size] for at in range(0, len(section.series), size)]
    is_shift = section.form == "shift"
    return [(Scale.around(section.form, group, from_zero=is_shift), group) for group in groups]


def _points(scale: Scale, figures: Sequence[Figure | None]) -> list[tuple[float, ...]]:
    """For each row that has a figure: how far along it is, and how far down it and its ends are."""
    return [
        (
            _along(at, len(figures)),
            *(
                round(100 - scale.at(it.value if n is None else n), 2)
                for n in (it.value, it.low, it.high)
            ),
        )
        for at, it in enumerate(figures)
        if it and it.value is not None
    ]


def _along(at: int, rows: int) -> float:
    return round((at + 0.5) / rows * 100, 2)


def page_html(report: Report, language: str, diagnostics: Sequence[Diagnostic]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).resolve().parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda it: output.safe(it) if type(it) is str else it,
    )
    rows, swept = report.result.rows, report.swept
    every = ceil(len(rows) / _MOST_LABELS * len(swept)) or 1
    labels = [
        (_along(at, len(rows)), ", ".join(str(row.arguments[name]) for name in swept))
        for at, row in enumerate(rows)
        if at % every == 0
    ]
    page = environment.get_template("page.html").render(
        report=report,
        language=language,
        diagnostics=list(map(output.spoken, diagnostics)),
        labels=labels,
        around=Scale.around,
        plots=_plots,
        points=_points,
        tr=lambda text: output.plain(translate(text)),
    )
    return page + "\n"
