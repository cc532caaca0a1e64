"""`rulewright diff`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import groupby
from typing import Any

import click

from rulewright import Diagnostic, InputError
from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.commands.odds import budget_flag, question_flags
from rulewright.cli.options import Setup, require_positive, user_locale, with_setup
from rulewright.cli.render import shifts as rendering
from rulewright.cli.shell import command_line
from rulewright.cli.sweeps import Sweep
from rulewright.diagnostics import listed
from rulewright.diff import shifts
from rulewright.diff.declarations import Change, changes
from rulewright.diff.measuring import STEPS
from rulewright.diff.shifts import Comparison, Shift
from rulewright.i18n.phrase import tr

_MOST_ROWS = 20


@command("diff", tr("Show what a homebrew pack changes, and how the odds shift."))
@click.argument("base")
@click.argument("overlay")
@option("--move", multiple=True, metavar="NAME", help=tr("Compare only this move, check or rule."))
@question_flags
@option("--players", "seats", type=int, metavar="N", help=tr("How many play, on both sides."))
@budget_flag(STEPS)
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
    sweeps = {
        name: Sweep(after, name, own, setup.state, seats)
        for name, own in zip(names, given, strict=True)
    }
    rows = [(name, row) for name, sweep in sweeps.items() for row in sweep.rows()]
    swept = {name: list(sweep.ranges) for name, sweep in sweeps.items()}
    tables: dict[str, Comparison] = {}
    compared: list[Shift] = []
    unread: dict[str, InputError] = {}
    with output.progress_bar(tr("Moves"), len(rows)) as advance:
        for name, row in rows:
            if (key := repr(row.settings)) not in tables:
                tables[key] = comparison.at(row.state)
            tables[key].check(name, row.arguments)
            try:
                own = [tables[key].shift(name, row.arguments, len(rows) == 1)]
                if not (own[0].changes or own[0].is_refused or swept[name]):
                    swept[name], own = _widened(tables[key], own[0], row.arguments)
                for side in (side for shift in own for side in shift.measured.sides):
                    side.legend.arguments |= row.settings
                compared += own
            except InputError as fault:  # `--of` may name what only some of the moves have
                unread[name] = fault
            advance(1)
    if unread and not compared:
        raise next(iter(unread.values()))

    faults = _new_faults(compared)
    found = [*after.notices, *setup.blank_state, *faults, *_unused(compared)]
    listing = changes(before, after)
    left_out = list(dict.fromkeys(it for at in (comparison, *tables.values()) for it in at.unread))
    if setup.as_json:
        moves = list(map(rendering.as_json, compared))
        data = {"changes": list(map(asdict, listing)), "moves": moves, "skipped": list(unread)}
        output.write_json(data | {"not_in_base": left_out}, found)
    else:
        if not move:
            rendering.write_summary(compared, swept, asked["of"])
        _tell_changes(listing, after.modules)
        untold = rendering.write_shifts(compared, swept, asked["of"], asked["auto"], bool(move))
        if any(it.is_refused for it in compared) and (kinds := comparison.replaced_kinds()):
            alone = tr(
                "Of {kinds}, only those that `--state` lists are at the table. To keep one from"
                " the sample table, list it too.",
                kinds=listed(kinds),
            )
            output.write(alone)
        if left_out:
            lacking = tr(
                "The base game cannot read these, so its table goes without them: {names}",
                names=listed(left_out, _MOST_ROWS),
            )
            output.write(lacking)
        moves_compared = dict.fromkeys(shift.id for shift in compared)
        each = [table.unheld(moves_compared) for table in tables.values()]
        if unheld := [id for first in each[:1] for id in first if all(id in it for it in each)]:
            output.write(tr("Nobody at this table has (try `--state`): {ids}", ids=tuple(unheld)))
        if unread:
            output.write(tr("`--of` cannot be read after: {ids}", ids=listed(list(unread), 50)))
        if untold and not move:
            _tell_of_more(comparison, untold, setup.read_arguments())
        output.write_diagnostics(found)
    return 1 if faults else 0


def _widened(
    comparison: Comparison, shift: Shift, arguments: Mapping[str, object]
) -> tuple[list[str], list[Shift]]:
    """A cap on a parameter may do nothing to its default, so other numbers are tried. Gives the
    name of one that shows a change, with its rows."""
    for name, numbers in comparison.hooked_numbers(shift.id).items():
        rows = []
        for number in numbers if name not in arguments else ():
            with suppress(InputError):  # it is out of bounds
                rows.append(comparison.shift(shift.id, {**arguments, name: number}))
        if any(row.changes for row in rows):
            return [name], rows
    return [], [shift]


def _tell_of_more(comparison: Comparison, untold: Sequence[str], given: Mapping[str, str]) -> None:
    """With a range for a number that the homebrew changes, if one of these moves has any."""
    ranges = (
        (id, f"{name}={numbers[0]}..{numbers[-1]}")
        for id in untold
        for name, numbers in comparison.hooked_numbers(id).items()
        if name not in given
    )
    words = command_line(["--move", *next(ranges, untold[:1])])
    output.write(tr("For all the figures of one move, add for example: {words}", words=words))


def _new_faults(compared: Sequence[Shift]) -> list[Diagnostic]:
    """The failures that come with the overlay."""
    found: dict[object, Diagnostic] = {}
    for shift in compared:
        *old, new = (
            {(d.code, d.file, d.line): d for d in side.result.diagnostics if d.severity == "error"}
            for side in shift.measured.sides
        )
        found |= {key: fault for key, fault in new.items() if not (old and key in old[0])}
    return list(found.values())


def _unused(compared: Sequence[Shift]) -> list[Diagnostic]:
    """The answers that no move took."""
    each = [
        {d.message: d for d in side.result.diagnostics if d.code == "unused-input"}
        for shift in compared
        for side in shift.measured.sides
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
    elif change.kind == "start" and change.action == "changed":
        about.append(" → ".join(map(_as_json, (change.before, change.after))))
    elif values := [it for it in (change.before, change.after) if it is not None]:
        spelt = (it if isinstance(it, str) else _as_json(it) for it in values)
        about.append(f"({' → '.join(spelt)})")
    about += [f"— {paragraph}" for paragraph in change.about[:1]]
    if change.module and change.module not in modules:
        about.append(output.plain(tr("(with `--module {name}`)", name=change.module)))
    return ["upon" if change.kind == "handler" else change.kind, change.id, " ".join(about)]


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
