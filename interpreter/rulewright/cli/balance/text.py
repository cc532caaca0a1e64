"""The report on a terminal, and as a table for a spreadsheet."""

from __future__ import annotations

import csv
import io
from fractions import Fraction

import click

from rulewright.cli import output
from rulewright.cli.balance.report import Report
from rulewright.cli.render import layout
from rulewright.cli.render.odds_data import cell

_COLUMNS = ("rules", "kind", "id", "label", "figure", "low", "high", "count", "games")


def write_text(report: Report) -> None:
    output.write(output.one_line(report.title), bold=True)
    for line in report.summary:
        output.write(line)
    for section in report.sections():
        table = report.table(section)
        if report.swept:
            output.write_apart(f"{section.title} ({section.unit})", bold=True)
            layout.write_pages(table, len(report.swept), apart=False)
        else:
            figures = (series.figures[0] for series in section.series)
            shares = [Fraction(it.value or 0 if it else 0) for it in figures]
            output.write()
            layout.write_chart(table, shares if section.form == "share" else ())
        for line in layout.wrapped(section.note, "", "") if section.note else ():
            output.write(line, dim=True)
    if notes := report.footnotes:
        output.write()
        for note in notes:
            output.write(note, dim=True)


def write_csv(report: Report) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    names = [f"{name}=" if name in _COLUMNS else name for name in report.result.rows[0].arguments]
    writer.writerow([*map(cell, names), *_COLUMNS])
    for rules, result in (("played", report.result), ("base", report.base)):
        for row in result.rows if result else ():
            for it in report.figures(row):
                words = (*row.arguments.values(), rules, it.kind, it.id, it.label)
                numbers = (None if n is None else round(n, 6) for n in (it.value, it.low, it.high))
                writer.writerow([*map(cell, words), *numbers, it.count, row.games])
    click.echo(text.getvalue(), nl=False)
