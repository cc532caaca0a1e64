"""`rulewright sheet`."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.archive import write_whole
from rulewright.sheet import build, page_html


@command("sheet", tr("Write a printable handout: moves, cards to cut out, and tiles."))
@click.argument("pack")
@option("--out", metavar="FILE.html", help=tr("The page to write. By default, ID.html."))
@with_setup
def sheet(pack: str, out: str | None, setup: Setup, as_json: bool) -> int:
    if out is not None and Path(out).suffix.lower() not in (".html", ".htm"):
        problem = tr("the name of a sheet must end in `.html`")
        raise wrong_input("usage", problem, tr("for example `{example}`", example="sheet.html"))
    rules = setup.load(pack)
    made = build(rules, lang=setup.lang, whole_box=not (setup.modules or setup.no_modules))
    path = Path(out or f"{rules._loaded.main.manifest.id}.html")
    write_whole(path, page_html(made).encode())
    moves, cards = len(made.moves), sum(card.copies for card in made.cards)
    tiles = sum(tile.card.copies for tile in made.tiles)
    notices = [found for found in rules.diagnostics if found.span is None]
    if as_json:
        output.write_json(
            {
                "file": str(path),
                "language": made.language,
                "moves": moves,
                "cards": cards,
                "tiles": tiles,
                "diagnostics": list(map(output.diagnostic_json, notices)),
            }
        )
    else:
        output.write_diagnostics(notices)
        written = tr(
            "Wrote {file}. Moves: {moves}, cards: {cards}, tiles: {tiles}.",
            file=str(path),
            moves=moves,
            cards=cards,
            tiles=tiles,
        )
        output.write(written, fg="green")
    return 0
