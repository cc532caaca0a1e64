"""`rulewright serve`."""

from __future__ import annotations

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.extras import require_extra
from rulewright.cli.options import (
    Setup,
    items,
    save_flag,
    seed_flag,
    setup_flags,
    state_flag,
    user_locale,
    without_flag,
)
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import Joined, tr
from rulewright.packs.finder import locate


@command("serve", tr("Open a local page that shows mistakes, odds and play as you save."))
@click.argument("pack")
@option("--port", type=int, metavar="N", help=tr("The port to listen on; 0 takes any free one."))
@save_flag
@seed_flag
@state_flag
@without_flag
@setup_flags
def serve(
    pack: str,
    port: int | None,
    save: str | None,
    seed: int | None,
    state: str | None,
    without: tuple[str, ...],
    setup: Setup,
) -> int:
    require_extra("web", "serve")
    from rulewright.saves.library import Library
    from rulewright.saves.packs_in_use import InUse, in_use
    from rulewright.web import server
    from rulewright.web.workspace import Work

    named = [locate(name) for name in (pack, *setup.overlays)]
    stored = InUse() if save is None else in_use(save, named, items(without))
    switches = dict.fromkeys(setup.modules, True) | dict.fromkeys(setup.no_modules, False)
    work = Work(
        [*named, *stored.overlays], stored.bases, switches, stored.modules, save, seed, state
    )

    def ready(address: str) -> None:
        told = [tr("Open {address} in your browser. Ctrl-C stops it.", address=address)]
        if save is None:
            library = Library(named[0])
            folder = str(library.folder)
            told.append(tr("From its first move, each game is kept in {folder}", folder=folder))
            if library.files():
                told.append(tr("The Play view offers to go on with an earlier one."))
        output.write(Joined(tuple(told), "\n"))

    server.serve(work, port, setup.lang and language_code(setup.lang), user_locale(), ready)
    return 0
