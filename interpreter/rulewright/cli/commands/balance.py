"""`rulewright balance`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from rulewright import Diagnostic, InputError, Rules, RulewrightError
from rulewright.balance.results import Balance
from rulewright.cli import failures, options, output, overwriting
from rulewright.cli.balance import text
from rulewright.cli.balance.report import Report
from rulewright.cli.balance.scenario import scenario_text
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.loading.loaded import load_files
from rulewright.loading.programs import about_pack

_SEAL = overwriting.Seal("A report by Rulewright")


@command("balance", tr("Have bots play many whole games, and count who wins."))
@click.argument("pack")
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...")
@option("--games", type=int, default=1_000, metavar="N", help=tr("How many games (1000)."))
@options.players_flag
@option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help=tr("`random`, `search` or a strategy. One for each seat, or one for all."),
)
@option(
    "--measure",
    "measures",
    multiple=True,
    metavar="EXPR",
    help=tr("What to read at the end of each game."),
)
@option("--by-card", is_flag=True, help=tr("Show which cards go with winning."))
@options.seed_flag
@options.jobs_flag
@options.state_flag
@options.csv_flag
@option("--out", metavar="FILE.html", help=tr("Write the report as a page with charts."))
@overwriting.force_flag
@options.with_setup
def balance(pack: str, setup: Setup, **asked: Any) -> int:
    options.require_positive(games=asked["games"], jobs=asked["jobs"])
    _guard_page(setup)
    rules = setup.load(pack)
    asked |= {"players": setup.players, "state": setup.state, "settings": setup.read_arguments()}
    result = _play(rules, tr("Games"), seed=setup.seed, **asked)
    found = [*rules.notices, *result.diagnostics]
    title = rules.voice.say(about_pack(rules.loaded.played, rules.loaded.played.manifest.title))
    report = Report(title, result, asked["bots"], rules.program.course.seats is not None)
    report = _with_base(report, rules, setup, asked, found)
    failure = _write_failure(rules, result, found)

    if setup.as_json:
        base = report.base and {"without": report.homebrew, "rows": report.base.as_json()["rows"]}
        output.write_json({**result.as_json(), "base": base, "failure": failure}, found)
        return 1 if failure else 0
    (text.write_csv if setup.as_csv else text.write_text)(report)
    if found:
        output.write(err=True)
        output.write_diagnostics(found)
    if failure:
        failures.tell(failure, err=True)
    if setup.out is not None:
        from rulewright.cli.balance.page import page_html

        language = setup.language or rules.loaded.played.manifest.language or "en"
        page = page_html(report, language, found).encode()
        _SEAL.write(Path(setup.out), page, setup.force)
        output.write_apart(tr("Wrote {file}.", file=setup.out), fg="green")
    return 1 if failure else 0


def _guard_page(setup: Setup) -> None:
    """Before any game is played."""
    if setup.out is None:
        return
    if setup.as_json or setup.as_csv:
        problem = tr("`--out` writes a page, so it cannot be combined with `--json` or `--csv`")
        raise wrong_input("usage", problem, tr("remove one of them"))
    if Path(setup.out).suffix.lower() not in (".html", ".htm"):
        problem = tr("the name of a report must end in `.html`")
        raise wrong_input("usage", problem, tr("for example `{example}`", example="report.html"))
    overwriting.guard(Path(setup.out), setup.force, _SEAL.is_intact)


def _play(rules: Rules, title: Phrase, **asked: Any) -> Balance:
    with output.progress_shown(title) as show, options.in_processes():
        return rules.balance(progress=show, **asked)


def _with_base(
    report: Report, rules: Rules, setup: Setup, asked: dict[str, Any], found: list[Diagnostic]
) -> Report:
    """The homebrew is what `--with` names, or else a pack that extends another game."""
    loaded = rules.loaded
    homebrew = [it for it in loaded.packs if not it.manifest.translates]
    kept = {loaded.played.id, *loaded.program.units[loaded.played.id].bases}
    if all(it.id in kept for it in homebrew):
        kept.remove(loaded.played.id)
    packs = [it for it in loaded.packs if it.id in kept or it.manifest.translates in kept]
    if not packs:
        return report
    without = [it.id for it in homebrew if it.id not in kept]
    try:
        base_loaded = load_files([it.files for it in reversed(packs)])
        if "over" not in base_loaded.program.course.states:
            return report  # a library, and no game
        base = setup.rules(base_loaded, base_loaded.still_there(setup.switches))
        seats = len(report.result.rows[0].seats) if report.has_seats else None
        asked = asked | {"seed": report.result.seed, "players": seats}
        asked["measures"] = [it for it in asked["measures"] if _can_measure(base, it, asked)]
        played = _play(base, tr("Games of the base"), **asked)
    except RulewrightError as fault:
        why = fault.diagnostics[0].problem
        problem = tr("the base game is not compared, because without the homebrew {why}", why=why)
        repair = tr("to compare them, use only bots and state that the base has too")
        found.append(Diagnostic("unused-input", None, problem, repair, "warning"))
        return report
    return replace(report, homebrew=without, base=played)


def _can_measure(rules: Rules, measure: str, asked: dict[str, Any]) -> bool:
    try:
        rules.balance(
            games=1, seed=0, players=asked["players"], state=asked["state"], measures=[measure]
        )
    except InputError:
        return False
    return True


def _write_failure(rules: Rules, result: Balance, found: list[Diagnostic]) -> dict[str, Any] | None:
    """Write the scenario, and describe it."""
    if (failure := result.failure) is None:
        return None
    scenario = scenario_text(rules, failure, result.seed)
    written = failures.write(rules.loaded, f"balance-{failure.diagnostic.code}", scenario, found)
    facts = {"row": failure.row, "game": failure.game, "kind": failure.kind}
    return facts | written | {"scenario": scenario}
