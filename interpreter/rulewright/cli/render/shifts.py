"""How a homebrew pack shifts each move, as text and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from rulewright.cli import output
from rulewright.cli.render import charts, layout, odds_data
from rulewright.diagnostics import listed
from rulewright.diff.measuring import Line
from rulewright.diff.shifts import Shift
from rulewright.diff.significance import Figure, Reading
from rulewright.i18n.phrase import Shown, tr
from rulewright.odds import numerals

_MOST_VALUES, _MOST_OF_THE_TABLE = 12, 16
_MOST_ALIKE, _MOST_OF_A_NEW_MOVE = 3, 10
_MOST_UNASKED = 3  # moves that are shown in full without `--move`
_MOST_FINDINGS = 2


def write_summary(
    compared: Sequence[Shift], swept: Mapping[str, Sequence[str]], of: str | None
) -> None:
    """A line for each move that changes."""
    rows = []
    for id, own in groupby((it for it in compared if it.changes), lambda shift: shift.id):
        shift = max(own, key=lambda it: max(map(_size, _of_the_end(it)), default=0))
        found, where = _findings(shift, of), _row_name(shift, swept[id])
        rows.append([id, f"{where}: {found}" if where else found])
    if rows:
        output.write(tr("Moves that change, with their largest shifts"), bold=True)
        output.write_table(rows)
        if any("~" in found for _, found in rows):
            output.write(tr("~ marks an estimate, from playing the move many times."))
        output.write()


def _size(line: Line) -> Fraction:
    return abs(line.figure.shift or line.figure.likely or Fraction(0))


def _of_the_end(shift: Shift) -> list[Line]:
    """Those that shift: a mean, and then the largest."""
    lines = (it for it in shift.measured.lines if not it.of_the_table and _size(it))
    return sorted(lines, key=lambda line: (line.kind != "mean", -_size(line)))


def _findings(shift: Shift, of: str | None) -> str:
    found = shift.measured
    if shift.is_new:
        return output.plain(tr("new"))
    table = sorted(_told(shift), key=lambda it: bool(it.figure.before and it.figure.before.value))
    table = [it for it in table if not it.is_bookkeeping]
    lines = _of_the_end(shift)[:_MOST_FINDINGS] or table[:1]
    told = []
    for line in lines:
        label, before, after, _ = _row(line, of)
        told.append(f"{label} {before} → {after}")
    if lines and not any(line.figure.shift for line in lines):
        return output.plain(tr("probably {shifts}", shifts="; ".join(told)))
    if told:
        return "; ".join(told)
    if shift.verdict == "differs":
        return output.plain(_parting(shift))
    together = tr("the same figures come together differently")
    return output.plain(together if found.only_together else tr("only hidden bookkeeping"))


def _parting(shift: Shift) -> Shown:
    return tr(
        "{parted} of {trials} plays end differently, with the same dice and answers",
        parted=shift.measured.parted,
        trials=shift.measured.trials,
    )


def write_shifts(
    compared: Sequence[Shift],
    swept: Mapping[str, Sequence[str]],
    of: str | None,
    auto: bool,
    shows_all: bool,
) -> list[str]:
    """`swept` has, for each move, the names that were given a range. Gives the moves that change
    but are left to the summary."""
    shown: set[str] = set()
    for is_new in (True, False):
        ids = {it.id for it in compared if it.changes and it.is_new == is_new}
        shown |= ids if shows_all or len(ids) <= _MOST_UNASKED else set()
    for id, rows in groupby(compared, lambda shift: shift.id):
        wanted = [
            it for it in rows if (it.changes and id in shown) or (shows_all and not swept[id])
        ]
        for at, shift in enumerate(wanted):
            if not at:
                _write_heading(shift, swept[id])
            _write_shift(shift, swept[id], of, apart=bool(at))
    output.write()
    rest = [it for it in compared if not (it.changes or it.is_refused)]
    refused = [it for it in compared if it.is_refused and not it.changes]
    if names := _names([it for it in rest if it.verdict == "same"], swept):
        proved = tr(
            "No change at this table, in how it ends or in what it leaves: {ids}", ids=names
        )
        read = tr("No change at this table, in its outcomes or in `--of`: {ids}", ids=names)
        output.write(read if of else proved)
    if names := _names([it for it in refused if not it.measured.sides[-1].trials], swept):
        output.write(tr("Always refused at this table (try `--state`): {ids}", ids=names))
    if names := _names([it for it in refused if it.measured.sides[-1].trials], swept):
        output.write(tr("Refused in every trial at this table (try `--state`): {ids}", ids=names))
    for shift in refused:
        if (shift.is_new or shows_all) and (why := shift.measured.sides[-1].result.refusals):
            output.write(f"  {shift.id}: {output.one_line(why[0].text)}")
    _write_unsure([it for it in rest if it.verdict == "unsure"], swept)
    if any(side.result.questions for it in compared for side in it.measured.sides):
        at_random = tr("Questions without an `--answer` were answered at random where possible.")
        automatically = tr("Questions without an `--answer` were answered automatically.")
        output.write(automatically if auto else at_random)
    if not compared:
        output.write(tr("No move that can be run is affected."))
    return list(dict.fromkeys(it.id for it in compared if it.changes and it.id not in shown))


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
    output.write(tr("The homebrew bears on these too, and a small shift may have gone unseen:"))
    titles = tr("trials"), tr("unseen, up to")
    rows = [["", *map(output.plain, titles)]]
    for shift in shifts:
        found, name = shift.measured, f"{shift.id} {_row_name(shift, swept[shift.id])}".strip()
        rows.append([name, str(found.trials or ""), numerals.percent(found.unseen)])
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

    if shift.holder:
        output.write(
            tr("Nobody here has its ability, so it is tried with {who}.", who=shift.holder)
        )


def _told(shift: Shift) -> list[Line]:
    """What shifts at the table. What is minor or bookkeeping, only if there is nothing else."""
    lines = shift.measured.lines
    table = [it for it in lines if it.of_the_table and (it.figure.shift or shift.is_new)]
    plain = [it for it in table if not it.is_bookkeeping]
    is_all = not (shift.is_new or _of_the_end(shift))
    return [it for it in plain if not it.is_minor] or plain or table * is_all


def _write_shift(shift: Shift, swept: Sequence[str], of: str | None, *, apart: bool) -> None:
    found = shift.measured
    own = [line for line in found.lines if not line.of_the_table]
    values = [line for line in own if line.kind == "value"]
    hidden = sorted(values, key=lambda line: -abs(line.figure.shift or Fraction(0)))[_MOST_VALUES:]
    left_out = {line.id for line in hidden}
    own = [line for line in own if not (line.kind == "value" and line.id in left_out)]
    table = [it for it in found.lines if it.of_the_table and (it.figure.shift or shift.is_new)]
    rows = [[_row_name(shift, swept), *map(output.plain, (tr("before"), tr("after"), tr("shift")))]]
    rows += (_row(line, of) for line in own)
    told = _told(shift)
    summed = _summed(told) if shift.is_new else told
    if shown := _foremost(summed, _MOST_OF_A_NEW_MOVE if shift.is_new else _MOST_OF_THE_TABLE):
        rows.append([output.plain(tr("Afterwards, on average:")), "", "", ""])
    for line in shown:
        rows += [_row(line, of), *_by_outcome(shift, line)]
    if apart:
        output.write()
    layout.write_chart(rows)
    untold = [it for it in table if it not in told]
    if more := len(hidden) + len(summed) - len(shown) + sum(not it.is_bookkeeping for it in untold):
        output.write(tr("… and {count} more, which `--json` lists", count=more))
    if not shift.is_new and any(it.is_bookkeeping for it in untold):
        output.write(tr("Hidden bookkeeping changes too, which `--json` lists."))
    if found.only_together:
        output.write(tr("No one figure shifts, but they come together or in order differently."))
    if found.trials and (shift.is_new or shift.verdict == "same"):
        estimate = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=found.trials,
        )
        output.write(estimate)
    elif found.trials and shift.changes:
        estimate = tr(
            "~ marks an estimate from {trials, plural, one {# play} other {# plays}} of both games"
            " with the same dice and answers, of which {parted} ended differently.",
            trials=found.trials,
            parted=found.parted,
        )
        output.write(estimate)
        if any(line.figure.likely for line in own):
            output.write(tr("? marks a shift that is likely, but not yet sure."))
        unseen = numerals.percent(found.unseen)
        output.write(tr("A chance with no sure shift may yet differ by {share}.", share=unseen))


def _summed(lines: Sequence[Line]) -> list[Line]:
    """A yes that may come to any of many entities is one line: to how many it comes."""
    found = []
    sizes = Counter((it.part, it.of_all) for it in lines if it.of_all)
    for line in lines:
        if (size := sizes[key := (line.part, line.of_all)]) > _MOST_ALIKE:
            alike = (it.figure.after for it in lines if (it.part, it.of_all) == key)
            total = Reading(sum((it.value for it in alike if it), Fraction(0)))
            figure = Figure(None, total, line.figure.trials)
            found.append(replace(line, kind="mean", label=line.of_all, figure=figure, at_first=0))
            sizes[key] = -1
        elif size >= 0:
            found.append(line)
    return found


def _foremost(lines: Sequence[Line], most: int) -> list[Line]:
    """In their order. The largest are kept, and each counts for less after others of its part."""

    def size(at: int) -> Fraction:
        figure = lines[at].figure
        now = figure.after.value if figure.after else Fraction(0)
        return abs(figure.shift or now - lines[at].at_first)

    seen = Counter[object]()
    ranks = {}
    for at in sorted(range(len(lines)), key=size, reverse=True):
        seen[lines[at].part] += 1
        ranks[at] = -size(at) / seen[lines[at].part] ** 2
    return [lines[at] for at in sorted(sorted(ranks, key=ranks.__getitem__)[:most])]


def _row(line: Line, of: str | None) -> list[str]:
    label = line.label
    if line.kind == "mean" and not line.of_the_table:
        label = output.plain(tr("mean of {name}", name=of) if of else tr("mean"))
    figure, spelt = line.figure, numerals.number if line.kind == "mean" else numerals.percent

    def cell(text: str, margin: float | None) -> str:
        return numerals.marked(text, figure.trials) + (f" ±{spelt(margin)}" if margin else "")

    def reading(found: Reading | None) -> str:
        return cell(spelt(found.value), None if figure.before else found.margin) if found else ""

    moved = figure.shift or figure.likely
    by = cell(_sign(moved) + spelt(abs(moved)), figure.margin) if moved else ""
    return [label, reading(figure.before), reading(figure.after), by + " ?" * bool(figure.likely)]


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
            "hidden": line.is_bookkeeping,
            "shift_margin": figure.margin,
            "by_outcome": {id: odds_data.figure(by, None) for id, by in line.by_outcome.items()},
        }

    found = shift.measured
    return {
        "id": shift.id,
        "label": found.sides[-1].legend.title,
        "through": shift.through,
        "auto": shift.auto,
        "holder": shift.holder,
        "verdict": shift.verdict,
        "shifted": found.is_shifted,
        "trials": found.trials,
        "ended_differently": found.parted if found.trials else None,
        "unseen": None if shift.is_new else 0 if shift.verdict == "same" else found.unseen,
        "figures": [compared(line) for line in found.lines],
        "before": None if shift.is_new else odds_data.as_json(found.sides[0]),
        "after": odds_data.as_json(found.sides[-1]),
    }
