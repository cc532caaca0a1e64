"""HTML and SVG from the sheet's data. The templates escape every string that they are given."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import jinja2

from rulewright.sheet import grouping, text_size, tile_drawing
from rulewright.sheet.model import (
    ABILITIES,
    Card,
    Module,
    Move,
    Profile,
    Sheet,
    Table,
    Tile,
    deck_id,
    size,
)

Links = Mapping[str, str]
_NONE: Links = {}
_TEMPLATES = Path(__file__).resolve().parent / "templates"
_UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # for XML


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(draw=tile_drawing.draw)
    environment.filters.update(
        slots=re.compile(r"(\[[^\[\]]+\])").split,
        card_size=text_size.card_size,
        length_in_lines=size,
        n=lambda number: f"{round(number, 2):.10g}",
    )
    return environment


def _piece(template: str, macro: str, *arguments: object) -> str:
    module = _environment().get_template(template).module
    return _UNFIT.sub("\ufffd", str(vars(module)[macro](*arguments))).strip()


def stylesheet() -> str:
    """The CSS of the fragments. It styles only what is inside an element of class `sheet`."""
    return (_TEMPLATES / "sheet.css").read_text("utf-8")


def page_html(sheet: Sheet) -> str:
    """The whole sheet, as one file that loads nothing."""
    template = _environment().get_template("page.html")
    page = template.render(sheet=sheet, links=anchors(sheet), sections=grouping.sections(sheet))
    return _UNFIT.sub("\ufffd", page) + "\n"


def anchors(sheet: Sheet) -> dict[str, str]:
    """Where on the page each `rule` of a line is told."""
    pieces = (*sheet.moves, *sheet.checks, *sheet.procedures, *sheet.opening, *sheet.borrowed)
    ids = [*(it.id for it in pieces), *(it.id for it in sheet.tables)]
    ids += [f"ability-{it.id}" for it in sheet.abilities]
    found = {id: f"#rule-{id}" for id in ids}
    found |= {f"module-{it.id}": f"#module-{it.id}" for it in sheet.modules}
    found |= {deck_id(it.id): f"#listed-{it.id}" for it in sheet.decks}
    section = "#abilities" if grouping.sections(sheet).abilities else "#presets"
    return found | ({ABILITIES: section} if sheet.abilities else {})


def move_html(move: Move, links: Links = _NONE) -> str:
    """Also for a check or a procedure. `links` has an address for each `rule` of a line."""
    return _piece("pieces.html", "move", move, links)


def table_html(table: Table, links: Links = _NONE) -> str:
    return _piece("pieces.html", "table", table, links)


def profile_html(profile: Profile, sort: Literal["preset", "ability"], links: Links = _NONE) -> str:
    return _piece("pieces.html", "profile", profile, sort, links)


def card_html(card: Card, links: Links = _NONE) -> str:
    return _piece("pieces.html", "card", card, links)


def module_html(module: Module, links: Links = _NONE) -> str:
    return _piece("pieces.html", "module", module, links)


def tile_svg(tile: Tile) -> str:
    """An SVG that needs no stylesheet."""
    return _piece("tile.svg", "tile", tile_drawing.draw(tile))


def map_svg(tiles: Iterable[Tile], trail: Sequence[str], ways: Iterable[Sequence[str]] = ()) -> str:
    """The tiles that a trail has entered, laid edge to edge; nothing if there are none.

    `tiles` are those of a sheet or a deck. Spots are named as `fork:well`.
    """
    if not (laid := tile_drawing.lay(tiles, trail, ways)):
        return ""
    return _piece("tile.svg", "map", laid, tile_drawing.SIZE, *tile_drawing.bounds(laid))
