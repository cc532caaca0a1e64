"""`rulewright odds` and `rulewright simulate`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import click

from rulewright import Diagnostic, InputError, Rules, limits
from rulewright.cli import options, output
from rulewright.cli.click_commands import F, command, missing, option
from rulewright.cli.expression import RULE, Expression, is_expression
from rulewright.cli.options import (
    Setup,
    players_flag,
    require_positive,
    seed_flag,
    state_flag,
    with_setup,
)
from rulewright.cli.render import charts, odds_data
from rulewright.cli.sweeps import Row, Sweep
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.odds.legend import Legend, Shares
from rulewright.packs.finder import locate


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
        options.auto_flag,
        state_flag,
    ]
    for flag in reversed(flags):
        function = flag(function)
    return function


def budget_flag(steps: int) -> Callable[[F], F]:
    about = tr("The most steps of work before it estimates instead ({steps}).", steps=steps)
    return option("--budget", type=int, default=steps, metavar="N", help=about)


class _Subject:
    """What is asked about: a pack's routine in each of its rows, or else a dice expression."""

    def __init__(self, pack: str, name: str | None, setup: Setup, asked: dict[str, Any]) -> None:
        words = [pack, *filter(None, [name]), *setup.arguments]
        self._typed = Expression(words) if is_expression(words) and not _is_pack(pack) else None
        if self._typed:
            _refuse_pack_flags(setup, asked["of"])
            self.rules, self.name, given = self._typed.rules(setup.language), RULE, {}
        elif name is None:
            locate(pack)
            raise missing("name")
        else:
            self.rules, self.name, given = setup.load(pack), name, setup.read_arguments()
        sweep = Sweep(self.rules, self.name, given, setup.state, setup.players)
        self.swept = list(sweep.ranges)
        self.asked: dict[str, Any] = asked | {"players": setup.players}
        # Any wrong row is told at once.
        self.rows = [(row, self._legend(row)) for row in sweep.rows()]

    def _legend(self, row: Row) -> Legend:
        job = self.rules.job(self.name, row.arguments, state=row.state, **self.asked)
        legend = Legend(self.rules.engine, job)
        legend.arguments |= row.settings
        legend.title = self._typed.text if self._typed else legend.title
        if (count := self.asked["players"]) is not None:
            seated = tr("{count, plural, one {# player} other {# players}}", count=count)
            legend.title = output.plain((legend.title, seated))
        return legend

    def diagnostics(self, rows: Sequence[Shares]) -> list[Diagnostic]:
        found = _diagnostics(self.rules, rows)
        return list(map(self._typed.placed, found)) if self._typed else found


def _is_pack(name: str) -> bool:
    try:
        locate(name)
    except InputError:
        return False
    return True


def _refuse_pack_flags(setup: Setup, of: str | None) -> None:
    flags = {
        "--with": setup.overlays,
        "--module": setup.modules,
        "--no-module": setup.no_modules,
        "--state": setup.state,
        "--players": setup.players is not None,
        "--of": of,
    }
    for flag in filter(flags.get, flags):
        problem = tr("`{flag}` is for a pack, and this is a roll of dice", flag=flag)
        raise wrong_input("usage", problem, tr("leave it out, or name a pack and a move"))


@command(
    "odds",
    tr("Work out the exact odds of a move, check, rule or table, or of dice with no pack."),
    takes_dice=True,
)
@click.argument("pack", metavar="PACK|DICE")
@click.argument("name", required=False)
@question_flags
@players_flag
@budget_flag(limits.ODDS_STEPS)
@options.csv_flag
@with_setup
def odds(pack: str, name: str | None, budget: int, setup: Setup, **asked: Any) -> int:
    require_positive(budget=budget)
    subject, rows = _Subject(pack, name, setup, asked), []
    with output.progress_bar(tr("Rows"), len(subject.rows)) as advance:
        for row, legend in subject.rows:
            result = subject.rules.odds(
                subject.name, row.arguments, state=row.state, budget=budget, **subject.asked
            )
            rows.append(Shares(result, legend))
            advance(1)

    found = subject.diagnostics(rows)
    if setup.as_json:
        data = {"rows": [odds_data.as_json(row) for row in rows], "of": asked["of"]}
        output.write_json(data, found)
    else:
        trials = None if subject.swept else rows[0].trials
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}.",
            trials=trials or 0,
        )
        _tell(rows, subject.swept, asked["of"], note if trials else None, found, setup.as_csv)
    return 1 if any(row.result.failed for row in rows) else 0


@command(
    "simulate",
    tr("Play a move, check, rule or table, or roll dice, many times, and count how it ends."),
    takes_dice=True,
)
@click.argument("pack", metavar="PACK|DICE")
@click.argument("name", required=False)
@question_flags
@players_flag
@option("--trials", type=int, default=10_000, metavar="N", help=tr("How many times (10000)."))
@seed_flag
@options.jobs_flag
@options.csv_flag
@with_setup
def simulate(
    pack: str, name: str | None, trials: int, jobs: int, setup: Setup, **asked: Any
) -> int:
    require_positive(trials=trials, jobs=jobs)
    subject, seed, rows = _Subject(pack, name, setup, asked), setup.seed, []
    with (
        options.in_processes(),
        output.progress_bar(tr("Trials"), trials * len(subject.rows)) as advance,
    ):
        for row, legend in subject.rows:  # with one seed, so that a row can be repeated alone
            result = subject.rules.simulate(
                subject.name,
                row.arguments,
                state=row.state,
                seed=seed,
                trials=trials,
                jobs=jobs,
                progress=advance,
                **subject.asked,
            )
            rows.append(Shares(result, legend))
            seed = result.seed

    found = subject.diagnostics(rows)
    if setup.as_json:
        each = [odds_data.as_json(row) for row in rows]
        data = {"rows": each, "trials": trials} if subject.swept else each[0]
        output.write_json({**data, "seed": seed, "of": asked["of"]}, found)
    else:
        note = tr(
            "~ marks an estimate from {trials, plural, one {# trial} other {# trials}}"
            " with `--seed {seed}`.",
            trials=trials,
            seed=str(seed),
        )
        _tell(rows, subject.swept, asked["of"], note, found, setup.as_csv)
    return 1 if any(row.result.failed for row in rows) else 0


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
