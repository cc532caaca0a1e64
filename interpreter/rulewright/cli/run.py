"""`rulewright run`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import Any

import click

from rulewright import Diagnostic, Game, Step
from rulewright.cli import output
from rulewright.cli.commands import command, option
from rulewright.cli.dialogue import Dialogue
from rulewright.cli.options import Setup, items, with_setup
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.syntax.folding import fold_word

_EXIT_STATUS = {"done": 0, "refused": 1, "failed": 1, "waiting": 3}


@command("run", tr("Run one move, check or rule, and explain what happened."))
@click.argument("pack")
@click.argument("name")
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...")
@option("--dice", multiple=True, metavar="3,4", help=tr("The faces that the dice show, in order."))
@option("--draw", multiple=True, metavar="ID", help=tr("The cards that are drawn, in order."))
@option("--answer", multiple=True, metavar="A,B", help=tr("One flag for each question, in order."))
@option("--auto", is_flag=True, help=tr("Answer the remaining questions automatically."))
@option("--seed", type=int, metavar="N", help=tr("Make the random dice and draws repeatable."))
@option("--state", metavar="FILE", help=tr("A YAML file to lay over the sample table."))
@with_setup
def run(
    pack: str,
    name: str,
    arguments: tuple[str, ...],
    dice: tuple[str, ...],
    draw: tuple[str, ...],
    answer: tuple[str, ...],
    auto: bool,
    seed: int | None,
    state: str | None,
    setup: Setup,
    as_json: bool,
) -> int:
    rules = setup.load(pack)
    notices = [found for found in rules.diagnostics if found.span is None]
    game = rules.new_game(seed, state)
    faces = [face for item in items(dice) for face in item.split()]
    step = game.run(
        name, read_arguments(arguments), dice=faces, draws=items(draw), answers=answer, auto=auto
    )

    on_stderr = as_json or not sys.stdout.isatty()
    talks = sys.stdin is not None and sys.stdin.isatty() and (not on_stderr or sys.stderr.isatty())
    dialogue = Dialogue(game, err=on_stderr)
    if talks:
        step = dialogue.finish(step)
    if as_json:
        output.write_json(_json(game, step, notices))
    else:
        _tell(Dialogue(game, err=False) if on_stderr else dialogue, step, notices)
    return _EXIT_STATUS[step.status]


def read_arguments(arguments: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for argument in arguments:
        name, sign, value = (
            argument if "=" in argument else argument.replace("＝", "=", 1)
        ).partition("=")
        name = fold_word(name).strip()
        if not sign or not name:
            problem = tr("`{argument}` is not an argument", argument=argument)
            repair = tr("write `name=value`, with no spaces around the `=`")
            if argument.isdigit():
                repair = tr("write `name=value`; dice go together with commas: `--dice 3,4`")
            raise wrong_input("bad-argument", problem, repair)
        if name in given:
            raise wrong_input(
                "bad-argument", tr("`{name}` is given twice", name=name), tr("remove one of them")
            )
        given[name] = value
    return given


def _tell(dialogue: Dialogue, step: Step, notices: list[Diagnostic]) -> None:
    dialogue.catch_up(step)
    if step.value is not None:
        output.write(
            tr(
                "Result: {value}",
                value=tuple(step.value) if isinstance(step.value, list) else step.value,
            ),
            bold=True,
        )
    if step.question:
        dialogue.pose(step.question, numbered=False)
        output.write(
            tr(
                "To go on, repeat with `--seed {seed}` and one more `--answer`, or `--auto`.",
                seed=dialogue.game.seed,
            )
        )
    else:
        if step.status != "done":
            output.write(tr("Nothing has changed."))
        output.write(tr("(seed {seed})", seed=dialogue.game.seed), dim=True)
    output.write_diagnostics([*notices, *step.diagnostics])


def _json(game: Game, step: Step, notices: list[Diagnostic]) -> dict[str, Any]:
    events = [
        {
            "kind": e.kind,
            "text": e.text,
            "file": e.file,
            "line": e.line,
            "level": e.level,
            "hidden": e.hidden,
        }
        | e.details
        for e in step.events
    ]
    return {
        "status": step.status,
        "outcome": step.outcome,
        "value": step.value,
        "reason": step.reason,
        "seed": game.seed,
        "events": events,
        "question": step.question and asdict(step.question),
        "state": game.state,
        "diagnostics": [output.diagnostic_json(found) for found in (*notices, *step.diagnostics)],
    }
