"""`rulewright sheet`."""

from __future__ import annotations

import hashlib
from pathlib import Path

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.overwriting import force_flag, write_file
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.sheet import build, page_html


@command("sheet", tr("Write a printable handout: moves, cards to cut out, and tiles."))
@click.argument("pack")
@option("--out", metavar="FILE.html", help=tr("The page to write. By default, ID.html."))
@force_flag
@with_setup
def sheet(pack: str, setup: Setup) -> int:
    if setup.out is not None and Path(setup.out).suffix.lower() not in (".html", ".htm"):
        problem = tr("the name of a sheet must end in `.html`")
        raise wrong_input("usage", problem, tr("for example `{example}`", example="sheet.html"))
    rules = setup.load(pack)
    made = build(rules, lang=setup.lang, whole_box=not setup.switches)
    path = Path(setup.out or f"{rules.loaded.main.manifest.id}.html")
    page = page_html(made).encode()
    write_file(path, page + _seal(page), setup.force, _is_unedited)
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
        facts = {"file": str(path), "language": made.language, **counts, **more}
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
    return 0


def _seal(page: bytes) -> bytes:
    """The last line of a sheet. Its checksum ignores the line ends, which git may change."""
    digest = hashlib.sha256(page.replace(b"\r", b"")).hexdigest()[:16]
    return f"<!-- Written by Rulewright. Checksum: {digest} -->\n".encode()


def _is_unedited(path: Path) -> bool:
    found, size = path.read_bytes().replace(b"\r", b""), len(_seal(b""))
    return found[-size:] == _seal(found[:-size])
