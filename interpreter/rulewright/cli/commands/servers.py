"""`rulewright serve` and `rulewright lsp`, whose libraries are installed only on request."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from rulewright.cli import options, output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, items, user_locale
from rulewright.diagnostics import wrong_input
from rulewright.game.ruleset import language_chain
from rulewright.i18n.phrase import Joined, tr

if TYPE_CHECKING:
    from rulewright.web.workspace import Work

_LIBRARIES = {"web": ("starlette", "uvicorn"), "lsp": ("pygls",)}


@command("serve", tr("Open the studio: a local page to write, check, play and translate in."))
@click.argument("pack", required=False)
@option("--port", type=int, metavar="N", help=tr("The port to listen on; 0 takes any free one."))
@options.save_flag
@options.seats_flag
@options.players_flag
@options.seed_flag
@options.state_flag
@options.without_flag
@options.setup_flags
def serve(pack: str | None, port: int | None, bots: tuple[str, ...], setup: Setup) -> int:
    _require_extra("web", "serve")
    from rulewright.saves.library import Library
    from rulewright.web import server
    from rulewright.web.shelf import Shelf

    work = None if pack is None else _work(pack, bots, setup)
    of_a_game = (setup.save, setup.seed, setup.state, setup.players)
    is_set_up = any(it is not None for it in of_a_game) or setup.switches or setup.without
    if work is None and (is_set_up or setup.overlays or bots):
        problem = tr("without a pack, `serve` takes only `--port` and `--lang`")
        raise wrong_input("usage", problem, tr("name the pack: `rulewright serve PACK`"))

    def ready(address: str) -> None:
        told = [tr("Open {address} in your browser. Ctrl-C stops it.", address=address)]
        if work is None:
            folder = str(Shelf().folder)
            told.append(tr("The packs that you begin there are kept in {folder}", folder=folder))
        elif work.save is None:
            library = Library(work.named[0])
            folder = str(library.folder)
            told.append(tr("From its first move, each game is kept in {folder}", folder=folder))
            if library.files():
                told.append(tr("The Play view offers to go on with an earlier one."))
        output.write(Joined(tuple(told), "\n"))

    server.serve(work, port, setup.lang and language_chain(setup.lang), user_locale(), ready)
    return 0


def _work(pack: str, bots: tuple[str, ...], setup: Setup) -> Work:
    from rulewright.saves.packs_in_use import InUse, in_use
    from rulewright.web.lineup import Lineup
    from rulewright.web.workspace import Work

    named, save = setup.named(pack), setup.save
    stored = InUse() if save is None else in_use(save, named, items(setup.without))
    packs = [*named, *stored.overlays]
    work = Work(packs, stored.bases, setup.switches, stored.modules, save, setup.seed, setup.state)
    work.lineup, work.language = Lineup(setup.players, bots), setup.language
    return work


@command("lsp", tr("Run the language server. An editor starts this for you."))
@option(
    "--stdio",
    is_flag=True,
    expose_value=False,
    help=tr("Changes nothing: the server always uses standard input and output."),
)
@options.pack_lang_flag
def lsp(lang: str | None) -> int:
    asked = None if lang is None else language_chain(lang)
    _require_extra("lsp", "lsp")
    from rulewright.lsp.server import serve

    return serve(asked, user_locale())


def _require_extra(extra: str, command: str) -> None:
    """Raises InputError."""
    if not all(map(find_spec, _LIBRARIES[extra])):
        problem = tr(
            "`{command}` needs the extra `{extra}`, which is not installed",
            command=command,
            extra=extra,
        )
        repair = tr(
            'in Rulewright\'s folder, run `pip install ".[{extra}]"`, or use `tools/run {command}`',
            extra=extra,
            command=command,
        )
        raise wrong_input("usage", problem, repair)
