"""`rulewright odds` and `rulewright simulate`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import click

from rulewright import Diagnostic, Rules, RulewrightError, limits
from rulewright.cli import output
from rulewright.cli.click_commands import F, command, option
from rulewright.cli.commands.run import read_arguments
from rulewright.cli.options import Setup, seed_flag, state_flag, with_setup
from rulewright.cli.render import charts, odds_data
from rulewright.cli.render.progress import progress_bar
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.odds import sweeps
from rulewright.odds.legend import Legend, Shares
from rulewright.state.arguments import find_routine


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
def odds(
    pack: str,
    name: str,
    arguments: tuple[str, ...],
    budget: int,
    as_csv: bool,
    setup: Setup,
    as_json: bool,
    **asked: Any,
) -> int:
    check_flags({"--budget": budget}, as_csv and as_json)
    rules, given = setup.load(pack), read_arguments(arguments)
    swept = _ranges(rules, name, given)
    each = sweeps.combinations(given, swept)
    legends = [_legend(rules, name, row, asked) for row in each]  # any wrong row is told at once
    rows = []
    with progress_bar(tr("Rows"), len(each)) as advance:
        for row, legend in zip(each, legends, strict=True):
            rows.append(Shares(rules.odds(name, row, budget=budget, **asked), legend))
            advance(1)

    found = _diagnostics(rules, rows)
    if as_json:
        data = {"rows": [odds_data.as_json(row) for row in rows], "of": asked["of"]}
        output.write_json(data | {"diagnostics": list(map(output.diagnostic_json, found))})
    else:
        trials = None if swept else rows[0].trials
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=trials or 0,
        )
        _tell(rows, list(swept), asked["of"], note if trials else None, found, as_csv)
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
def simulate(
    pack: str,
    name: str,
    arguments: tuple[str, ...],
    trials: int,
    seed: int | None,
    jobs: int,
    as_csv: bool,
    setup: Setup,
    as_json: bool,
    **asked: Any,
) -> int:
    from concurrent.futures import BrokenExecutor

    check_flags({"--trials": trials, "--jobs": jobs}, as_csv and as_json)
    rules, given = setup.load(pack), read_arguments(arguments)
    if _ranges(rules, name, given):
        problem = tr("`simulate` takes one value for each argument, not a range")
        raise wrong_input("bad-value", problem, tr("`odds` gives a row for each number of a range"))
    legend = _legend(rules, name, given, asked)
    try:
        with progress_bar(tr("Trials"), trials) as advance:
            result = rules.simulate(
                name, given, trials=trials, seed=seed, jobs=jobs, progress=advance, **asked
            )
    except BrokenExecutor:
        problem = tr("one of the processes was stopped, perhaps for lack of memory")
        repair = tr("run it again with fewer `--jobs`")
        raise RulewrightError(Diagnostic("usage", None, problem, repair)) from None

    row = Shares(result, legend)
    found = _diagnostics(rules, [row])
    if as_json:
        data = odds_data.as_json(row) | {"seed": result.seed, "of": asked["of"]}
        output.write_json(data | {"diagnostics": list(map(output.diagnostic_json, found))})
    else:
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}"
            " with `--seed {seed}`.",
            trials=trials,
            seed=str(result.seed),
        )
        _tell([row], [], asked["of"], note, found, as_csv)
    return 1 if result.failed else 0


def check_flags(numbers: dict[str, int], has_two_formats: bool = False) -> None:
    for flag, number in numbers.items():
        if number < 1:
            problem = tr("`{name}` must be 1 or more", name=flag)
            raise wrong_input("usage", problem, tr("give a whole number"))
    if has_two_formats:
        problem = tr("`--csv` and `--json` cannot be combined")
        raise wrong_input("usage", problem, tr("remove one of them"))


def _ranges(rules: Rules, name: str, given: dict[str, str]) -> dict[str, range]:
    return sweeps.ranges(find_routine(rules.engine.selection, name, voice=rules.voice), given)


def _legend(rules: Rules, name: str, given: dict[str, Any], asked: dict[str, Any]) -> Legend:
    return Legend(rules.engine, rules.job(name, given, **asked))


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
        output.write(err=as_csv)
        output.write(note, err=as_csv)
    if found:
        output.write(err=True)
        output.write_diagnostics(found)
