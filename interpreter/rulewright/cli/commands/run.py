"""`rulewright run`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from rulewright import Diagnostic, Game, InputError, RulewrightError, Step
from rulewright.cli import options, output
from rulewright.cli.click_commands import command, missing, option
from rulewright.cli.options import Setup, items
from rulewright.cli.play.dialogue import Dialogue, value_text, write_value
from rulewright.cli.series import Series, answered, faults_of
from rulewright.diagnostics import wrong_input
from rulewright.game.session import unused_input
from rulewright.i18n.phrase import tr

if TYPE_CHECKING:
    from rulewright import SavedGame

_EXIT_STATUS = {"done": 0, "refused": 1, "failed": 1, "waiting": 3}


class _Played(NamedTuple):
    start: Step | None
    step: Step


@command("run", tr("Run a move, check, rule or table, and explain what happened."))
@click.argument("pack")
@click.argument("name", required=False)
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...")
@options.dice_flag
@option("--draw", multiple=True, metavar="ID", help=tr("The cards that are drawn, in order."))
@option("--answer", multiple=True, metavar="A,B", help=tr("One flag for each question, in order."))
@options.auto_flag
@option("--brisk", is_flag=True, help=tr("Skip the questions that are rarely needed."))
@options.times_flag
@options.seed_flag
@options.state_flag
@options.players_flag
@options.save_flag
@options.without_flag
@option("--abandon", is_flag=True, help=tr("Give up the move that waits in the saved game."))
@options.with_setup
def run(
    pack: str,
    name: str | None,
    dice: tuple[str, ...],
    draw: tuple[str, ...],
    answer: tuple[str, ...],
    auto: bool,
    brisk: bool,
    times: int | None,
    abandon: bool,
    setup: Setup,
) -> int:
    seed, state, save = setup.seed, setup.state, setup.save
    if save is None and (abandon or setup.without):
        problem = tr("`{flag}` is for a saved game", flag="--abandon" if abandon else "--without")
        raise wrong_input("usage", problem, tr("add `--save FILE`"))
    if name is None and (save is None or not os.path.exists(save)):
        raise missing("name")
    if times and save is not None:
        problem = tr("`--times` starts from the same table each time, so it cannot be saved")
        raise wrong_input("usage", problem, tr("remove one of them"))
    rules, given = setup.load(pack, save), setup.read_arguments()
    notices, players = list(rules.notices), setup.players
    faces, draws = options.faces(dice), items(draw)
    if times:
        script = {"dice": faces, "draws": draws, "answers": answer}
        series = Series(rules, seed, state, script, players)
        series.game.brisk = brisk
        move = partial(series.run, name or "", given, auto=auto)
        runs = (
            _play(series.game, series.begin(auto=auto), move, setup.as_json) for _ in range(times)
        )
        return _repeat(series, runs, notices, setup.as_json)

    def scripted(game: Game) -> tuple[Step | None, Callable[[], Step]]:
        """The start of a new game, which takes the first answers if it asks; and the move."""
        game.brisk = brisk
        start, left = game.session.opening, list(answer)
        start = start and answered(game, start, left, auto)
        script: dict[str, Any] = {"dice": faces, "draws": draws, "answers": left, "auto": auto}
        return start, partial(game.run, name or "", given, **script)

    if save is None:
        game = rules.new_game(seed, state, players=players)
        notices += game.notices
        return _finish(game, _play(game, *scripted(game), setup.as_json), notices, setup)

    if name and not os.path.exists(save):  # wrong input must leave no file behind
        trial = rules.new_game(seed, state, players=players)
        _, try_move = scripted(trial)
        if not trial.question:
            try_move()
        seed = trial.seed
    if not abandon:
        from rulewright.game.reopening import cancellation

        if refusal := cancellation(save, rules):
            raise InputError(refusal)
    with rules.open_game(save, seed, state, players=players) as kept:
        notices += kept.notices
        kept.brisk = brisk
        try:
            notices += setup.unused_in(kept)
            if abandon and name is None:
                return _abandon(kept, notices, setup.as_json)
            if abandon:
                _give_up(kept)
            go_on = partial(_go_on, kept, faces, draws, answer, auto)
            start, make = scripted(kept) if name else (None, go_on)
            played = _play(kept, start, make, setup.as_json, saved=True)
        except RulewrightError as fault:  # the notices may be the reason, and are given only once
            raise type(fault)(*notices, *map(_with_flags, fault.diagnostics)) from None
        return _finish(kept, played, notices, setup)


def _with_flags(fault: Diagnostic) -> Diagnostic:
    repair = tr("leave out the move's name and give `--answer`, or add `--abandon`")
    return replace(fault, repair=repair) if fault.code == "question-waiting" else fault


def _go_on(
    game: SavedGame, dice: list[str], draws: list[str], answers: tuple[str, ...], auto: bool
) -> Step:
    """Take the waiting move further. Each answer is committed before the next is read."""
    if game.session.is_replayed and game.question and (dice or draws or answers):
        game.session.require_no_question()  # they were meant for the question as it was
    step = game.go_on(dice, draws, auto=False) if dice or draws or not game.step else game.step
    left = list(answers)
    step = answered(game, step, left, auto)
    if left and step.status == "done":
        step.diagnostics.append(unused_input("answers", left))
    return step


def _give_up(game: SavedGame) -> None:
    """Under edited rules, the move may have come to its end as the game was opened."""
    if game.session.is_replayed and not game.step and game.log(-1)[0].status == "done":
        game.undo()
    game.abandon()


def _abandon(game: SavedGame, notices: list[Diagnostic], as_json: bool) -> int:
    if not game.session.is_replayed:
        game.session.waiting()
    _give_up(game)
    if as_json:
        _write_json(
            game, _Played(None, Step("refused", None, None, [], None, "abandoned")), notices
        )
    else:
        output.write(tr("The move is abandoned."))
        output.write_diagnostics(notices)
    return 0


def _asked(game: Game, step: Step, as_json: bool, saved: bool) -> tuple[Step, Dialogue]:
    """On a terminal, ask the move's questions. The dialogue is the one to tell the rest."""
    on_stderr = as_json or not sys.stdout.isatty()
    dialogue = Dialogue(game, err=on_stderr)
    if step.question and sys.stdin.isatty() and (not on_stderr or sys.stderr.isatty()):
        step = dialogue.finish(step, saved=saved)
    return step, Dialogue(game, err=False) if on_stderr else dialogue


def _play(
    game: Game, start: Step | None, move: Callable[[], Step], as_json: bool, saved: bool = False
) -> _Played:
    """Tell the start and then the move. A start that does not end takes the move's place."""
    dialogue = Dialogue(game, err=False)
    if start and start.question:
        start, dialogue = _asked(game, start, as_json, saved)
    if start and start.status != "done":
        step = start
    else:
        step = move()  # first, so that wrong input is all that is told
        if start and not as_json:
            dialogue.catch_up(start)
            output.write()
        step, dialogue = _asked(game, step, as_json, saved)
    if not as_json:
        dialogue.catch_up(step)
        write_value(step)
    return _Played(start, step)


def _repeat(
    series: Series, runs: Iterable[_Played], notices: list[Diagnostic], as_json: bool
) -> int:
    """A refusal is one of the ways that a run ends. A fault or a question ends them all."""
    results, status = [], 0
    for played in runs:
        step = played.step
        step.diagnostics = faults_of(step)
        status = max(status, _EXIT_STATUS[step.status])
        if as_json:
            results.append(_as_json(series.game, played) | {"text": value_text(step)})
        if step.status in ("failed", "waiting") or step.reason == "abandoned":
            break
    else:
        step.diagnostics += series.unused()
    if as_json:
        _write_json(series.game, played, notices, results=results)
    else:
        _close(series.game, step, notices, saved=False)
    return status


def _finish(game: Game, played: _Played, notices: list[Diagnostic], setup: Setup) -> int:
    if setup.as_json:
        _write_json(game, played, notices)
    else:
        _close(game, played.step, notices, setup.save is not None)
    return _EXIT_STATUS[played.step.status]


def _close(game: Game, step: Step, notices: list[Diagnostic], saved: bool) -> None:
    seed = game.seed
    if step.question:
        Dialogue(game, err=False).pose(step.question, numbered=False)
        resume = tr(
            "The question is saved. To go on, leave out the move's name and give `--answer`."
        )
        repeat = tr(
            "To go on, repeat with `--seed {seed}` and one more `--answer`, or `--auto`.", seed=seed
        )
        output.write(resume if saved else repeat)
    else:
        if step.status != "done":
            output.write(tr("Nothing has changed."))
        if not saved:
            output.write(tr("(seed {seed})", seed=seed), dim=True)
    output.write_diagnostics([*notices, *step.diagnostics])


def _events(step: Step) -> list[dict[str, object]]:
    keys = ("kind", "text", "brief", "file", "line", "level", "hidden")
    return [
        {key: getattr(event, key) for key in keys}
        | ({"assumed": False} if event.kind == "choice" else {})
        | event.details
        for event in step.events
    ]


def _as_json(game: Game, played: _Played) -> dict[str, object]:
    """Only a game that has a start, turns or an end has keys for them."""
    start, step = played
    data = {
        "status": step.status,
        "outcome": step.outcome,
        "value": step.value,
        "reason": step.reason,
        "events": _events(step),
    }
    course = game.session.engine.program.course
    if course.start:
        data["start"] = start and {"status": start.status, "events": _events(start)}
    words = ("turn", "active", "over", "winners", "won")
    return data | {word: getattr(game, word) for word in words if word in course.states}


def _write_json(game: Game, played: _Played, notices: list[Diagnostic], **more: object) -> None:
    question = played.step.question and asdict(played.step.question)
    data = _as_json(game, played) | {"seed": game.seed, "question": question, "state": game.state}
    output.write_json(data | more, [*notices, *played.step.diagnostics])
