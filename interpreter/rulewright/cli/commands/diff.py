"""`rulewright diff`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import groupby
from typing import Any

import click

from rulewright import Diagnostic, InputError
from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.commands.odds import budget_flag, question_flags
from rulewright.cli.options import Setup, require_positive, user_locale, with_setup
from rulewright.cli.render import charts, layout, odds_data
from rulewright.diagnostics import listed
from rulewright.diff import shifts
from rulewright.diff.declarations import Change, changes
from rulewright.diff.shifts import Comparison, Shift
from rulewright.diff.significance import Line, Reading
from rulewright.i18n.phrase import Shown, tr
from rulewright.odds import numerals

_MOST_VALUES = 12
_MOST_ROWS = 20


@command("diff", tr("Show what a homebrew pack changes, and how the odds shift."))
@click.argument("base")
@click.argument("overlay")
@option("--move", multiple=True, metavar="NAME", help=tr("Compare only this move, check or rule."))
@question_flags
@option("--players", "seats", type=int, metavar="N", help=tr("How many play, on both sides."))
@budget_flag(shifts.STEPS)
@with_setup
def diff(
    base: str,
    overlay: str,
    move: tuple[str, ...],
    budget: int,
    seats: int | None,
    setup: Setup,
    **asked: Any,
) -> int:
    require_positive(budget=budget)
    before, after = shifts.load_pair(
        base, overlay, setup.overlays, setup.modules, setup.no_modules, setup.lang, user_locale()
    )
    setup.note(after.loaded)
    comparison = Comparison(before, after, budget, state=setup.state, players=seats, **asked)
    names = comparison.affected(move)
    given = comparison.arguments(names, setup.read_arguments())
    compared: list[Shift] = []
    unread: dict[str, InputError] = {}
    with output.progress_bar(tr("Moves"), len(names)) as advance:
        for name, own in zip(names, given, strict=True):
            try:
                compared.append(comparison.shift(name, own))
            except InputError as fault:  # `--of` may name what only some of the moves have
                unread[name] = fault
            advance(1)
    if unread and not compared:
        raise next(iter(unread.values()))

    faults = _new_faults(compared)
    found = [*after.notices, *setup.blank_state, *faults, *_unused(compared)]
    listing = changes(before, after)
    if setup.as_json:
        data = {"changes": list(map(asdict, listing)), "moves": list(map(_json, compared))}
        output.write_json(data | {"skipped": list(unread)}, found)
    else:
        _tell_changes(listing, after.modules)
        _tell_shifts(compared, asked["auto"], bool(move))
        if unheld := comparison.unheld(shift.id for shift in compared):
            output.write(tr("Nobody at this table has (try `--state`): {ids}", ids=tuple(unheld)))
        if unread:
            output.write(tr("`--of` cannot be read after: {ids}", ids=listed(list(unread), 50)))
        output.write_diagnostics(found)
    return 1 if faults else 0


def _new_faults(compared: Sequence[Shift]) -> list[Diagnostic]:
    """The failures that come with the overlay."""
    found: dict[object, Diagnostic] = {}
    for shift in compared:
        old, new = (
            {(d.code, d.file, d.line): d for d in side.result.diagnostics if d.severity == "error"}
            if side
            else {}
            for side in (shift.before, shift.after)
        )
        found |= {key: fault for key, fault in new.items() if key not in old}
    return list(found.values())


def _unused(compared: Sequence[Shift]) -> list[Diagnostic]:
    """The answers that no move took."""
    each = [
        {d.message: d for d in side.result.diagnostics if d.code == "unused-input"}
        for shift in compared
        for side in shift.sides
    ]
    return [d for first in each[:1] for key, d in first.items() if all(key in e for e in each)]


def _tell_changes(listing: Sequence[Change], modules: Sequence[str]) -> None:
    titles = {"added": tr("Added"), "changed": tr("Changed"), "removed": tr("Removed")}
    for action, title in titles.items():
        rows: list[list[str]] = []
        own = (change for change in listing if change.action == action)
        for (kind, id), group in groupby(own, lambda change: (change.kind, change.id)):
            alike = [_row(change, modules) for change in group]
            rows += alike[:_MOST_ROWS]
            if more := len(alike[_MOST_ROWS:]):
                rows.append([kind, id, output.plain(tr("… and {count} more", count=more))])
        if rows:
            output.write(title, bold=True)
            output.write_table(rows)
    if not listing:
        output.write(tr("No rule is added, changed or removed."))


def _row(change: Change, modules: Sequence[str]) -> list[str]:
    """A kind goes by the word that declares it, which is the same in every language."""
    about = [change.label] if change.label != change.id.rpartition(".")[2] else []
    if change.kind == "module" and change.after is not None:
        about.append(output.plain(tr("(now on)") if change.after else tr("(now off)")))
    elif change.kind == "start" and change.before != change.after:
        about.append(" → ".join(map(_as_json, (change.before, change.after))))
    elif values := [it for it in (change.before, change.after) if it is not None]:
        spelt = (it if isinstance(it, str) else _as_json(it) for it in values)
        about.append(f"({' → '.join(spelt)})")
    if change.module and change.module not in modules:
        about.append(output.plain(tr("(with `--module {name}`)", name=change.module)))
    return ["upon" if change.kind == "handler" else change.kind, change.id, " ".join(about)]


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _tell_shifts(compared: Sequence[Shift], auto: bool, shows_all: bool) -> None:
    same: list[Shown] = []
    unsure: list[Shown] = []
    refused: list[Shown] = []
    for shift in compared:
        is_refused = all(side.apart["refused"] == 1 for side in shift.sides)
        if shows_all or shift.is_shifted or not (shift.before or is_refused):
            _tell_shift(shift)
            if shift.auto and not auto:
                output.write(tr("This is with `--auto`, since even answers are too much work."))
        elif is_refused:
            refused.append(shift.id)
        elif trials := _fewest_trials(shift):
            told = tr(
                "{id} ({trials, plural, one {# trial} other {# trials}})",
                id=shift.id,
                trials=trials,
            )
            unsure.append(told)
        else:
            same.append(shift.id)
    output.write()
    if same:
        output.write(tr("No shift in what was compared: {ids}", ids=tuple(same)))
    if unsure:
        output.write(tr("No shift that an estimate can tell from chance: {ids}", ids=tuple(unsure)))
    if refused:
        output.write(tr("Always refused at this table (try `--state`): {ids}", ids=tuple(refused)))
    if any(side.result.questions for s in compared if s.auto == auto for side in s.sides):
        evenly = tr(
            "Questions without an `--answer` took each legal answer evenly, or a fixed one."
        )
        automatically = tr("Questions without an `--answer` were answered automatically.")
        output.write(automatically if auto else evenly)
    if not compared:
        output.write(tr("No move that can be run is affected."))


def _tell_shift(shift: Shift) -> None:
    legend = shift.sides[-1].legend
    title = legend.title if legend.title == shift.id else f"{shift.id}: {legend.title}"
    output.write_apart(charts.heading(title, legend.arguments), bold=True)
    if through := [name for name in shift.through if name != shift.id]:
        output.write(tr("Affected through {ids}", ids=listed(through)))
    values = [line for line in shift.lines if line.kind == "value"]
    hidden = sorted(values, key=lambda line: -abs(line.shift or Fraction(0)))[_MOST_VALUES:]
    left_out = {line.id for line in hidden}
    rows = [["", *map(output.plain, (tr("before"), tr("after"), tr("shift")))]]
    for line in shift.lines:
        if not (line.kind == "value" and line.id in left_out):
            cells = _cell(line, line.before), _cell(line, line.after), _by(line)
            rows.append([_label(line), *cells])
    layout.write_chart(rows)
    if hidden:
        output.write(tr("… and {count} more", count=len(hidden)))
    if trials := _fewest_trials(shift):
        note = tr(
            "~ marks an estimate from {trials} or more trials; chance alone is no shift.",
            trials=trials,
        )
        output.write(note)


def _fewest_trials(shift: Shift) -> int | None:
    return min((line.trials for line in shift.lines if line.trials), default=None)


def _label(line: Line) -> str:
    if line.kind == "mean":
        return output.plain(tr("mean of {name}", name=line.label) if line.label else tr("mean"))
    return line.label if line.kind in ("outcome", "value") else charts.apart_label(line.kind)


def _cell(line: Line, reading: Reading | None) -> str:
    if reading is None:
        return ""
    spelt = numerals.number if line.kind == "mean" else numerals.percent
    margin = f" ±{spelt(reading.margin)}" if reading.trials else ""
    return numerals.marked(spelt(reading.value), reading.trials) + margin


def _by(line: Line) -> str:
    if not line.shift:
        return ""
    spelt = numerals.number if line.kind == "mean" else numerals.percent
    text = ("+" if line.shift > 0 else "-") + spelt(abs(line.shift))
    return numerals.marked(text, line.trials)


def _json(shift: Shift) -> dict[str, object]:
    def compared(line: Line) -> dict[str, object]:
        before, after, trials = line.before, line.after, line.trials
        return {
            "kind": line.kind,
            "id": line.id or None,
            "exact": trials is None,
            "trials": trials,
            "before": before and odds_data.figure(before.value, before.trials),
            "after": after and odds_data.figure(after.value, after.trials),
            "margins": [side.margin if side else None for side in (before, after)],
            "shift": line.shift and odds_data.figure(line.shift, trials),
        }

    return {
        "id": shift.id,
        "label": shift.sides[-1].legend.title,
        "through": shift.through,
        "auto": shift.auto,
        "shifted": shift.is_shifted,
        "figures": [compared(line) for line in shift.lines],
        "before": shift.before and odds_data.as_json(shift.before),
        "after": shift.after and odds_data.as_json(shift.after),
    }
