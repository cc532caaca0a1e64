"""`rulewright play`."""

from __future__ import annotations

from contextlib import closing

import click

from rulewright.cli import output
from rulewright.cli.commands import command, option
from rulewright.cli.keyboard import open_lines
from rulewright.cli.options import (
    Setup,
    items,
    save_flag,
    seed_flag,
    setup_flags,
    state_flag,
    unused_flags,
    without_flag,
)
from rulewright.i18n.phrase import tr


@command("play", tr("Play at a table: make moves, look at sheets and cards, undo mistakes."))
@click.argument("pack")
@save_flag
@option("--real-dice", is_flag=True, help=tr("Ask what was rolled or drawn."))
@seed_flag
@state_flag
@without_flag
@setup_flags
def play(
    pack: str,
    save: str | None,
    real_dice: bool,
    seed: int | None,
    state: str | None,
    without: tuple[str, ...],
    setup: Setup,
) -> int:
    from rulewright.cli.table import Table

    rules = setup.load(pack, save, items(without))
    game = rules.open_game(save, seed, state)
    with closing(Table(rules, game, open_lines(), pack, save)) as table:
        output.write_diagnostics(found for found in rules.diagnostics if found.span is None)
        output.write_diagnostics(unused_flags(game, seed, state))
        table.language = setup.lang
        if real_dice:
            game.real_dice = True
        return table.sit()
