"""`rulewright play`."""

from __future__ import annotations

from contextlib import closing

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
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
from rulewright.cli.play.keyboard import open_lines
from rulewright.i18n.phrase import tr
from rulewright.packs.finder import locate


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
    from rulewright.cli.play import kept_games
    from rulewright.cli.play.loop import Loop
    from rulewright.saves.library import KeptGame, Library

    asked = setup.load(pack, save, items(without))
    lines = open_lines()
    library = Library(locate(pack)) if save is None and lines.is_person else None

    def open_game(file: str | None) -> kept_games.Opened:
        rules = asked if file == save else setup.load(pack, file, items(without))
        kept_games.confirm_switch(file, rules, lines)
        return rules, rules.open_game(file, seed, state), file

    def fits(kept: KeptGame) -> bool:
        switches = dict.fromkeys(setup.modules, True) | dict.fromkeys(setup.no_modules, False)
        return seed is None and state is None and kept.has(asked.loaded.packs, switches)

    try:
        rules, game, file = (
            kept_games.choose(library, lines, asked.voice, fits, open_game)
            if library
            else open_game(save)
        )
    except (EOFError, KeyboardInterrupt):
        return 0
    with closing(Loop(rules, game, lines, pack, file, library)) as table:
        output.write_diagnostics(rules.notices)
        output.write_diagnostics(unused_flags(game, seed, state))
        table.language = setup.lang
        if real_dice:
            game.real_dice = True
        return table.sit()
