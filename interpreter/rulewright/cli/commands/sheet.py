"""`rulewright sheet`."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.overwriting import Seal, force_flag
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.files import Files
from rulewright.sheet import build, page_html


@command("sheet", tr("Write a printable handout: moves, cards to cut out, and tiles."))
@click.argument("pack")
@option("--out", metavar="FILE.html", help=tr("The page to write. By default, ID.html."))
@option("--all", "everything", is_flag=True, help=tr("With homebrew, print the whole game too."))
@force_flag
@with_setup
def sheet(pack: str, everything: bool, setup: Setup) -> int:
    if setup.out is not None and Path(setup.out).suffix.lower() not in (".html", ".htm"):
        problem = tr("the name of a sheet must end in `.html`")
        raise wrong_input("usage", problem, tr("for example `{example}`", example="sheet.html"))
    rules = setup.load(pack)
    homebrew = [] if everything else _homebrew(rules.loaded, setup.named(pack))
    made = build(rules, lang=setup.lang, whole_box=not setup.switches, homebrew=homebrew)
    path = Path(setup.out or f"{homebrew[-1] if homebrew else rules.loaded.main.id}.html")
    Seal("Written by Rulewright").write(path, page_html(made).encode(), setup.force)
    counts = {
        "moves": len(made.moves),
        "cards": sum(card.copies for card in made.cards),
        "tiles": sum(tile.card.copies for tile in made.tiles),
    }
    more = {
        "tables": len(made.tables),
        "presets": len(made.presets),
        "abilities": len(made.abilities),
    }
    if setup.as_json:
        facts: dict[str, object] = {"file": str(path), "language": made.language, **counts, **more}
        facts["homebrew"] = homebrew
        output.write_json(facts, rules.notices)
    else:
        output.write_diagnostics(rules.notices)
        written = tr(
            "Wrote {file}. Moves: {moves}, cards: {cards}, tiles: {tiles}.",
            file=str(path),
            **counts,
        )
        output.write(written, fg="green")
        if any(more.values()):
            also = tr("Tables: {tables}, presets: {presets}, abilities: {abilities}.", **more)
            output.write(also, fg="green")
        if homebrew:
            output.write(tr("It has only the homebrew. Add `--all` for the whole game."))
    return 0


def _homebrew(loaded: Loaded, named: list[Files]) -> list[str]:
    """The packs that were named and that build on the game, in the order that they load."""
    played = loaded.played
    under = loaded.program.units[played.id].bases or {played.id}
    paths = {files.path for files in named}
    own = (it for it in loaded.packs if it is played or it.files.path in paths)
    return [it.id for it in own if it.id not in under and not it.manifest.translates]
