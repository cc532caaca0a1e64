"""`rulewright odds` and `rulewright simulate`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import click

from rulewright import Diagnostic, Rules, RulewrightError, limits
from rulewright.cli import output
from rulewright.cli.click_commands import F, command, option
from rulewright.cli.options import Setup, require_positive, seed_flag, state_flag, with_setup
from rulewright.cli.render import charts, odds_data
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import types
from rulewright.odds.legend import Legend, Shares
from rulewright.runtime.parse_input import read_number
from rulewright.state.arguments import find_routine, find_slot
from rulewright.syntax.normalize import fold_word

_MOST_ROWS = 500


def question_flags(function: F) -> F:
    """What is asked of a move: shared with `diff`."""
    flags: list[Callable[[F], F]] = [
        click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]..."),
        option("--of", metavar="EXPR", help=tr("What to read at the end, such as ada.wounds.")),
        option(
            "--answer",
            "answers",
            multiple=True,
            metavar="A,B",
            help=tr("An answer to give wherever it is legal."),
        ),
        option("--auto", is_flag=True, help=tr("Answer the remaining questions automatically.")),
        state_flag,
    ]
    for flag in reversed(flags):
        function = flag(function)
    return function


def budget_flag(steps: int) -> Callable[[F], F]:
    about = tr("The most steps of work before it estimates instead ({steps}).", steps=steps)
    return option("--budget", type=int, default=steps, metavar="N", help=about)


_csv_flag = option("--csv", "as_csv", is_flag=True, help=tr("Print a table for a spreadsheet."))


@command("odds", tr("Work out the exact odds of a move, check or rule."))
@click.argument("pack")
@click.argument("name")
@question_flags
@budget_flag(limits.ODDS_STEPS)
@_csv_flag
@with_setup
def odds(pack: str, name: str, budget: int, setup: Setup, **asked: Any) -> int:
    require_positive(budget=budget)
    rules, given = setup.load(pack), setup.read_arguments()
    asked["state"] = setup.state
    swept = _ranges(rules, name, given)
    each = _combinations(given, swept)
    # Any wrong row is told at once.
    legends = [Legend(rules.engine, rules.job(name, row, **asked)) for row in each]
    rows = []
    with output.progress_bar(tr("Rows"), len(each)) as advance:
        for row, legend in zip(each, legends, strict=True):
            rows.append(Shares(rules.odds(name, row, budget=budget, **asked), legend))
            advance(1)

    found = _diagnostics(rules, rows)
    if setup.as_json:
        data = {"rows": [odds_data.as_json(row) for row in rows], "of": asked["of"]}
        output.write_json(data, found)
    else:
        trials = None if swept else rows[0].trials
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=trials or 0,
        )
        _tell(rows, list(swept), asked["of"], note if trials else None, found, setup.as_csv)
    return 1 if any(row.result.failed for row in rows) else 0


@command("simulate", tr("Play a move, check or rule many times, and count how it ends."))
@click.argument("pack")
@click.argument("name")
@question_flags
@option("--trials", type=int, default=10_000, metavar="N", help=tr("How many times (10000)."))
@seed_flag
@option(
    "--jobs", type=int, default=1, metavar="N", help=tr("How many processes share the work (1).")
)
@_csv_flag
@with_setup
def simulate(pack: str, name: str, trials: int, jobs: int, setup: Setup, **asked: Any) -> int:
    from concurrent.futures import BrokenExecutor

    require_positive(trials=trials, jobs=jobs)
    rules, given = setup.load(pack), setup.read_arguments()
    asked["state"] = setup.state
    if _ranges(rules, name, given):
        problem = tr("`simulate` takes one value for each argument, not a range")
        raise wrong_input("bad-value", problem, tr("`odds` gives a row for each number of a range"))
    legend = Legend(rules.engine, rules.job(name, given, **asked))
    try:
        with output.progress_bar(tr("Trials"), trials) as advance:
            result = rules.simulate(
                name, given, trials=trials, seed=setup.seed, jobs=jobs, progress=advance, **asked
            )
    except BrokenExecutor:
        problem = tr("one of the processes was stopped, perhaps for lack of memory")
        repair = tr("run it again with fewer `--jobs`")
        raise RulewrightError(Diagnostic("usage", None, problem, repair)) from None

    row = Shares(result, legend)
    found = _diagnostics(rules, [row])
    if setup.as_json:
        data = odds_data.as_json(row) | {"seed": result.seed, "of": asked["of"]}
        output.write_json(data, found)
    else:
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}"
            " with `--seed {seed}`.",
            trials=trials,
            seed=str(result.seed),
        )
        _tell([row], [], asked["of"], note, found, setup.as_csv)
    return 1 if result.failed else 0


def _ranges(rules: Rules, move: str, given: Mapping[str, str]) -> dict[str, range]:
    """Arguments such as `power=-2..5`, which stand for each number in turn. Raises InputError."""
    routine = find_routine(rules.selection, move, voice=rules.voice)
    found = {}
    for name, typed in given.items():
        ends = re.split(r"\.{2,3}", fold_word(typed))
        if len(ends) < 2 or not isinstance(types.present(find_slot(routine, name).type), types.Int):
            continue
        low, high = read_number(ends[0]), read_number(ends[-1])
        if len(ends) > 2 or low is None or high is None or low > high:
            problem = tr("`{name}` cannot be {value}", name=name, value=f"`{typed[:60]}`")
            repair = tr("write a range with its lower end first, as in `{name}=-2..5`", name=name)
            raise wrong_input("bad-value", problem, repair)
        found[name] = range(low, high + 1)
    return found


def _combinations(given: Mapping[str, str], swept: Mapping[str, range]) -> list[dict[str, object]]:
    """The arguments of each row; the last range changes fastest. Raises InputError."""
    if (count := prod(map(len, swept.values()))) > _MOST_ROWS:
        problem = tr(
            "these ranges make {count} rows, and the most is {most}", count=count, most=_MOST_ROWS
        )
        raise wrong_input("bad-value", problem, tr("narrow a range"))
    return [{**given, **dict(zip(swept, row, strict=True))} for row in product(*swept.values())]


def _diagnostics(rules: Rules, rows: Sequence[Shares]) -> list[Diagnostic]:
    """Each fault once. An answer is unused only if no row took it."""
    found: dict[object, Diagnostic] = {}
    for fault in (fault for row in rows for fault in row.result.diagnostics):
        if fault.code != "unused-input" or all(
            any(other.message == fault.message for other in row.result.diagnostics) for row in rows
        ):
            found.setdefault((fault.code, fault.span or fault.message), fault)
    return [*rules.notices, *found.values()]


def _tell(
    rows: Sequence[Shares],
    swept: Sequence[str],
    of: str | None,
    note: Phrase | None,
    found: list[Diagnostic],
    as_csv: bool,
) -> None:
    """Beside a CSV table, the words go to standard error."""
    legend = rows[0].legend
    if as_csv:
        odds_data.write_csv(rows)
    else:
        fixed = {name: value for name, value in legend.arguments.items() if name not in swept}
        title = charts.heading(legend.title, fixed)
        output.write(f"{title}: {of}" if of and swept else title, bold=True)
        if swept:
            charts.write_sweep(rows, swept)
        else:
            charts.write_charts(rows[0], of)
        charts.write_refusals(rows)
    charts.write_questions((asked for row in rows for asked in row.result.questions), err=as_csv)
    if note:
        output.write_apart(note, err=as_csv)
    if found:
        output.write(err=True)
        output.write_diagnostics(found)
