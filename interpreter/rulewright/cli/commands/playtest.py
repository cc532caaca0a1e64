"""`rulewright playtest`."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import Any

import click

from rulewright.cli import failures, output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, require_positive, state_flag, user_locale, with_setup
from rulewright.cli.overwriting import force_flag, guard
from rulewright.diagnostics import Diagnostic, InputError, Report, listed
from rulewright.game.ruleset import choose_voice
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.loading.state_files import state_document
from rulewright.packs.silencing import unsilenced
from rulewright.testing.playtest.games import Playtest
from rulewright.testing.playtest.setups import Tables
from rulewright.testing.playtest.shrinking import reproduces, scenario_text, shrink
from rulewright.testing.playtest.turns import Failure
from rulewright.translation.display import in_voice


@command("playtest", tr("Play random games, to find faults that only play shows."))
@click.argument("pack", metavar="PACK")
@option("--games", type=int, default=100, metavar="N", help=tr("How many games (100)."))
@option(
    "--moves",
    type=int,
    metavar="N",
    help=tr("The most moves in a game (50, or 500 if it can finish)."),
)
@option(
    "--players",
    "seats",
    type=int,
    metavar="N",
    help=tr("How many play. By default, each number in turn."),
)
@option("--seed", type=int, metavar="N", help=tr("Play the same games again."))
@option("--until", metavar="STATE", help=tr("The `bool` state that says a game is over."))
@state_flag
@option("--out", metavar="FILE", help=tr("Where to write the scenario of a fault."))
@force_flag
@with_setup
def playtest(
    pack: str, games: int, moves: int | None, seats: int | None, until: str | None, setup: Setup
) -> int:
    require_positive(games=games, moves=1 if moves is None else moves)
    if setup.out is not None:
        guard(Path(setup.out), setup.force)
    loaded = load_files(setup.named(pack))
    report = Report()
    given = None if setup.state is None else state_document(setup.state, report)
    if report.has_errors:
        raise InputError(*report)
    tables = Tables(loaded, setup.modules, setup.no_modules, given, seats)
    seed = secrets.randbelow(10**9) if setup.seed is None else setup.seed
    played = Playtest(
        tables, seed, moves or (500 if "over" in loaded.program.course.states else 50), until
    )
    failure = None
    with output.progress_bar(tr("Games"), games) as advance:
        while failure is None and played.games < games:
            failure = played.play_game()
            advance(1)
        failure = failure or played.look_again()

    # The texts of start.yaml are known only once the tables have been laid.
    voice, notices = choose_voice(loaded, setup.lang, user_locale())
    found = unsilenced([*setup.note(loaded), *notices, *played.warnings()])
    written = None
    if failure:
        shrunk = shrink(failure, tables, until)
        found.append(shrunk.fault)
        written = _write(shrunk, played, setup, found) | {"moves_played": len(failure.turns)}
    found = in_voice(found, voice)
    if setup.as_json:
        output.write_json(_json(played) | {"failure": written}, found)
    else:
        output.write_diagnostics(found, err=False)
        _tell(played, written, bool(found))
    return 1 if failure else 0


def _write(
    failure: Failure, played: Playtest, setup: Setup, found: list[Diagnostic]
) -> dict[str, Any]:
    """Write the scenario, and describe it."""
    code, seed, game = failure.fault.code, str(played.seed), str(played.games)
    name = tr("playtest, seed {seed}, game {game}: {code}", seed=seed, game=game, code=code)
    notes = map(output.plain, failures.NOTES)
    text = scenario_text(failure, played.tables, output.plain(name), notes)
    return {
        "game": played.games,
        "modules": sorted(failure.modules),
        "players": failure.players,
        "steps": [turn.move for turn in failure.turns],
        **failures.write(
            played.tables.loaded, f"playtest-{code}", text, found, setup.out, setup.force
        ),
        "confirmed": reproduces(text, failure, played.tables),
        "scenario": text,
    }


def _tell(played: Playtest, written: dict[str, Any] | None, has_findings: bool) -> None:
    if written:
        way = tr(
            "Game {game} met this fault. The shortest way to it that was found: {steps}",
            game=written["game"],
            steps=listed(written["steps"], 50),
        )
        at_start = tr("Game {game} met this fault at its start.", game=written["game"])
        output.write(way if written["steps"] else at_start)
        if written["players"]:
            output.write(tr("Players: {count}", count=written["players"]))
        if written["modules"]:
            output.write(tr("Modules on: {names}", names=listed(written["modules"], 50)))
        failures.tell(written, err=False)
        if not written["confirmed"]:
            output.write(tr("The scenario does not meet the same fault, so use the seed instead."))
    else:
        judged = played.never_possible()
        unmade = [n for n, c in played.counts.items() if not c.completed and c not in judged]
        if unmade:
            output.write(tr("Not completed, in too few tries to judge: {ids}", ids=listed(unmade)))
        if "over" in played.tables.loaded.program.course.states:
            ended = tr(
                "Played to the end: {count} of {total}", count=played.ended, total=played.games
            )
            output.write(ended)
    summary = tr(
        "{games, plural, one {# game} other {# games}},"
        " {moves, plural, one {# move} other {# moves}} (seed {seed})",
        games=played.games,
        moves=played.moves,
        seed=str(played.seed),
    )
    if has_findings:
        output.write(summary, fg="red" if written else "yellow")
    else:
        output.write(tr("Nothing found in {summary}", summary=summary), fg="green")


def _json(played: Playtest) -> dict[str, object]:
    return {
        "seed": played.seed,
        "games": played.games,
        "moves": played.moves,
        "ended": played.ended,
        "stuck": len(played.stuck),
        "module_sets": sorted(map(sorted, played.module_sets)),
        "player_counts": sorted(played.player_counts),
        "by_move": {
            name: {"tried": each.run, "barred": each.tried - each.run, "completed": each.completed}
            for name, each in played.counts.items()
        },
    }
