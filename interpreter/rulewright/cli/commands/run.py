"""`rulewright run`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import click

from rulewright import Diagnostic, Game, InputError, RulewrightError, Step
from rulewright.cli import options, output
from rulewright.cli.click_commands import command, missing, option
from rulewright.cli.options import Setup, items
from rulewright.cli.play.dialogue import Dialogue, value_text, write_value
from rulewright.cli.series import Series, faults_of
from rulewright.diagnostics import wrong_input
from rulewright.game.session import unused_input
from rulewright.i18n.phrase import tr

if TYPE_CHECKING:
    from rulewright import SavedGame

_EXIT_STATUS = {"done": 0, "refused": 1, "failed": 1, "waiting": 3}


@command("run", tr("Run a move, check, rule or table, and explain what happened."))
@click.argument("pack")
@click.argument("name", required=False)
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...")
@options.dice_flag
@option("--draw", multiple=True, metavar="ID", help=tr("The cards that are drawn, in order."))
@option("--answer", multiple=True, metavar="A,B", help=tr("One flag for each question, in order."))
@option("--auto", is_flag=True, help=tr("Answer the remaining questions automatically."))
@options.times_flag
@options.seed_flag
@options.state_flag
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
    notices = list(rules.notices)
    faces, draws = options.faces(dice), items(draw)
    if times:
        series = Series(rules, seed, state, {"dice": faces, "draws": draws, "answers": answer})
        steps = (series.run(name or "", given, auto=auto) for _ in range(times))
        return _repeat(series, steps, notices, setup.as_json)
    if save is None:
        game = rules.new_game(seed, state)
        step = game.run(name or "", given, dice=faces, draws=draws, answers=answer, auto=auto)
        return _finish(game, step, notices, setup)

    if name and not os.path.exists(save):  # wrong input must leave no file behind
        trial = rules.new_game(seed, state)
        trial.run(name, given, dice=faces, draws=draws, answers=answer, auto=auto)
        seed = trial.seed
    if not abandon:
        from rulewright.game.reopening import cancellation

        if refusal := cancellation(save, rules):
            raise InputError(refusal)
    with rules.open_game(save, seed, state) as kept:
        notices += [*kept.notices, *setup.unused_in(kept)]
        try:
            if abandon and name is None:
                return _abandon(kept, notices, setup.as_json)
            if abandon:
                _give_up(kept)
            if name is None:
                step = _go_on(kept, faces, draws, answer, auto)
            else:
                step = kept.run(name, given, dice=faces, draws=draws, answers=answer, auto=auto)
        except RulewrightError as fault:  # the notices may be the reason, and are given only once
            raise type(fault)(*notices, *map(_with_flags, fault.diagnostics)) from None
        return _finish(kept, step, notices, setup)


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
    while left and step.question:
        step = game.answer(left.pop(0))
    if left and step.status == "done":
        step.diagnostics.append(unused_input("answers", left))
    return game.go_on((), (), auto=True) if auto and step.question else step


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
        _write_json(game, Step("refused", None, None, [], None, "abandoned"), notices)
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


def _repeat(series: Series, steps: Iterable[Step], notices: list[Diagnostic], as_json: bool) -> int:
    """A refusal is one of the ways that a run ends. A fault or a question ends them all."""
    results, status = [], 0
    for begun in steps:
        step, dialogue = _asked(series.game, begun, as_json, saved=False)
        step.diagnostics = faults_of(step)
        status = max(status, _EXIT_STATUS[step.status])
        if as_json:
            results.append(_as_json(step) | {"text": value_text(step)})
        else:
            dialogue.catch_up(step)
            write_value(step)
        if step.status in ("failed", "waiting") or step.reason == "abandoned":
            break
    else:
        step.diagnostics += series.unused()
    if as_json:
        _write_json(series.game, step, notices, results=results)
    else:
        _close(dialogue, step, notices, saved=False)
    return status


def _finish(game: Game, step: Step, notices: list[Diagnostic], setup: Setup) -> int:
    as_json, saved = setup.as_json, setup.save is not None
    step, dialogue = _asked(game, step, as_json, saved)
    if as_json:
        _write_json(game, step, notices)
    else:
        dialogue.catch_up(step)
        write_value(step)
        _close(dialogue, step, notices, saved)
    return _EXIT_STATUS[step.status]


def _close(dialogue: Dialogue, step: Step, notices: list[Diagnostic], saved: bool) -> None:
    seed = dialogue.game.seed
    if step.question:
        dialogue.pose(step.question, numbered=False)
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


def _as_json(step: Step) -> dict[str, object]:
    keys = ("kind", "text", "file", "line", "level", "hidden")
    events = [{key: getattr(event, key) for key in keys} | event.details for event in step.events]
    return {
        "status": step.status,
        "outcome": step.outcome,
        "value": step.value,
        "reason": step.reason,
        "events": events,
    }


def _write_json(game: Game, step: Step, notices: list[Diagnostic], **more: object) -> None:
    question = step.question and asdict(step.question)
    data = _as_json(step) | {"seed": game.seed, "question": question, "state": game.state}
    output.write_json(data | more, [*notices, *step.diagnostics])
