"""How a homebrew pack shifts each move, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from rulewright.cli import output
from rulewright.cli.render import charts, layout, odds_data
from rulewright.diagnostics import listed
from rulewright.diff.measuring import Line
from rulewright.diff.shifts import Shift
from rulewright.diff.significance import Reading
from rulewright.i18n.phrase import Shown, tr
from rulewright.odds import numerals

_MOST_VALUES, _MOST_OF_THE_TABLE = 12, 16


def write_shifts(
    compared: Sequence[Shift],
    swept: Mapping[str, Sequence[str]],
    of: str | None,
    auto: bool,
    shows_all: bool,
) -> None:
    """`swept` has, for each move, the names that were given a range."""
    same: list[Shift] = []
    unsure: list[Shift] = []
    refused: list[Shift] = []
    for id, rows in groupby(compared, lambda shift: shift.id):
        is_first = True
        for shift in rows:
            sides, verdict = shift.measured.sides, shift.verdict
            is_refused = all(side.apart["refused"] == 1 for side in sides)
            is_shown = verdict == "shifted" or (verdict == "new" and not is_refused)
            if is_shown or (shows_all and not swept[id]):
                if is_first:
                    _write_heading(shift, swept[id])
                _write_shift(shift, swept[id], of, auto, apart=not is_first)
                is_first = False
            if not is_shown:
                (refused if is_refused else same if verdict == "same" else unsure).append(shift)
    output.write()
    if names := _names(same, swept):
        proved = tr("No change, exactly, in how it ends or in what it leaves: {ids}", ids=names)
        read = tr("No change, exactly, in its outcomes or in `--of`: {ids}", ids=names)
        output.write(read if of else proved)
    if names := _names([it for it in refused if not it.measured.sides[-1].trials], swept):
        output.write(tr("Always refused at this table (try `--state`): {ids}", ids=names))
    if names := _names([it for it in refused if it.measured.sides[-1].trials], swept):
        output.write(tr("Refused in every trial at this table (try `--state`): {ids}", ids=names))
    _write_unsure(unsure, swept)
    asked = (
        side.result.questions for it in compared if it.auto == auto for side in it.measured.sides
    )
    if any(asked):
        evenly = tr(
            "Questions without an `--answer` took each legal answer evenly, or a fixed one."
        )
        automatically = tr("Questions without an `--answer` were answered automatically.")
        output.write(automatically if auto else evenly)
    if not compared:
        output.write(tr("No move that can be run is affected."))


def _row_name(shift: Shift, swept: Sequence[str]) -> str:
    arguments = shift.measured.sides[-1].legend.arguments
    return " ".join(f"{name}={arguments[name]}" for name in swept)


def _names(shifts: Sequence[Shift], swept: Mapping[str, Sequence[str]]) -> tuple[Shown, ...]:
    each = groupby(shifts, lambda shift: shift.id)
    rows = ((id, ", ".join(_row_name(it, swept[id]) for it in own)) for id, own in each)
    return tuple(f"{id} ({values})" if swept[id] else id for id, values in rows)


def _write_unsure(shifts: Sequence[Shift], swept: Mapping[str, Sequence[str]]) -> None:
    if not shifts:
        return
    output.write(tr("No shift was found in these, but one may have gone unseen:"))
    titles = tr("trials"), tr("ended differently"), tr("unseen, up to")
    rows = [["", *map(output.plain, titles)]]
    for shift in shifts:
        found, name = shift.measured, f"{shift.id} {_row_name(shift, swept[shift.id])}".strip()
        counts = (str(it) if found.trials else "" for it in (found.trials, found.parted))
        rows.append([name, *counts, numerals.percent(found.unseen)])
    layout.write_chart(rows)
    if any(shift.measured.trials for shift in shifts):
        output.write(tr("To look closer, raise `--budget`, or give arguments and answers."))


def _write_heading(shift: Shift, swept: Sequence[str]) -> None:
    legend = shift.measured.sides[-1].legend
    title = legend.title if legend.title == shift.id else f"{shift.id}: {legend.title}"
    fixed = {name: value for name, value in legend.arguments.items() if name not in swept}
    output.write_apart(charts.heading(title, fixed), bold=True)
    if through := [name for name in shift.through if name != shift.id]:
        output.write(tr("Affected through {ids}", ids=listed(through)))


def _write_shift(
    shift: Shift, swept: Sequence[str], of: str | None, auto: bool, *, apart: bool
) -> None:
    found = shift.measured
    own = [line for line in found.lines if not line.of_the_table]
    values = [line for line in own if line.kind == "value"]
    hidden = sorted(values, key=lambda line: -abs(line.figure.shift or Fraction(0)))[_MOST_VALUES:]
    left_out = {line.id for line in hidden}
    own = [line for line in own if not (line.kind == "value" and line.id in left_out)]
    table = [it for it in found.lines if it.of_the_table and (it.figure.shift or shift.is_new)]
    rows = [[_row_name(shift, swept), *map(output.plain, (tr("before"), tr("after"), tr("shift")))]]
    rows += (_row(line, _label(line, of)) for line in own)
    if shown := _foremost(table):
        rows.append([output.plain(tr("Afterwards, on average:")), "", "", ""])
    for line in shown:
        rows += [_row(line, line.label), *_by_outcome(shift, line)]
    if apart:
        output.write()
    layout.write_chart(rows)
    if more := len(hidden) + len(table) - len(shown):
        output.write(tr("… and {count} more, which `--json` lists", count=more))
    if found.only_together:
        output.write(tr("No one figure shifts, but they come together or in order differently."))
    if found.trials and (shift.is_new or shift.verdict == "same"):
        estimate = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=found.trials,
        )
        output.write(estimate)
    elif found.trials and shift.verdict == "shifted":
        estimate = tr(
            "From {trials, plural, one {# trial} other {# trials}} on the same luck, but for"
            " figures without a ~. Other shifts of up to {share} may have gone unseen.",
            trials=found.trials,
            share=numerals.percent(found.unseen),
        )
        output.write(estimate)
    if shift.auto and not auto:
        output.write(tr("This is with `--auto`, since even answers are too much work."))


def _foremost(lines: Sequence[Line]) -> list[Line]:
    """In their order. The first of each field or deck is kept before the second of any."""
    seen: dict[str, int] = {}
    ranks = []
    for line in lines:
        path = line.id.partition("=")[0].partition("[")[0].removesuffix(".size")
        ranks.append(seen.setdefault(path, 0))
        seen[path] += 1
    kept = sorted(range(len(lines)), key=ranks.__getitem__)[:_MOST_OF_THE_TABLE]
    return [lines[at] for at in sorted(kept)]


def _label(line: Line, of: str | None) -> str:
    if line.kind == "mean":
        return output.plain(tr("mean of {name}", name=of) if of else tr("mean"))
    return line.label


def _row(line: Line, label: str) -> list[str]:
    figure, spelt = line.figure, numerals.number if line.kind == "mean" else numerals.percent

    def cell(text: str, margin: float | None) -> str:
        return numerals.marked(text, figure.trials) + (f" ±{spelt(margin)}" if margin else "")

    def reading(found: Reading | None) -> str:
        return cell(spelt(found.value), None if figure.before else found.margin) if found else ""

    by = figure.shift and cell(_sign(figure.shift) + spelt(abs(figure.shift)), figure.margin)
    return [label, reading(figure.before), reading(figure.after), by or ""]


def _sign(shift: Fraction) -> str:
    return "+" if shift > 0 else "-"


def _by_outcome(shift: Shift, line: Line) -> Iterator[list[str]]:
    """Outcomes with the same shift share a row."""
    legend, alike = shift.measured.sides[-1].legend, dict[Fraction, list[str]]()
    for id in filter(line.by_outcome.__contains__, legend.outcomes):
        alike.setdefault(line.by_outcome[id], []).append(legend.outcome(id))
    for by, labels in alike.items():
        label = output.plain(tr("… on {outcomes}", outcomes=tuple(labels)))
        size = numerals.fraction(abs(by)) if by.denominator == 1 else numerals.number(abs(by))
        yield [label, "", "", _sign(by) + size]


def as_json(shift: Shift) -> dict[str, object]:
    def compared(line: Line) -> dict[str, object]:
        figure = line.figure
        before, after, trials = figure.before, figure.after, figure.trials
        return {
            "kind": line.kind,
            "id": line.id or None,
            "label": line.label or None,
            "exact": trials is None,
            "trials": trials,
            "before": before and odds_data.figure(before.value, trials),
            "after": after and odds_data.figure(after.value, trials),
            "margins": [side.margin if side else None for side in (before, after)],
            "shift": figure.shift and odds_data.figure(figure.shift, trials),
            "shift_margin": figure.margin,
            "by_outcome": {id: odds_data.figure(by, None) for id, by in line.by_outcome.items()},
        }

    found = shift.measured
    return {
        "id": shift.id,
        "label": found.sides[-1].legend.title,
        "through": shift.through,
        "auto": shift.auto,
        "verdict": shift.verdict,
        "shifted": found.is_shifted,
        "trials": found.trials,
        "ended_differently": found.parted if found.trials else None,
        "unseen": None if shift.is_new else 0 if shift.verdict == "same" else found.unseen,
        "figures": [compared(line) for line in found.lines],
        "before": None if shift.is_new else odds_data.as_json(found.sides[0]),
        "after": odds_data.as_json(found.sides[-1]),
    }
