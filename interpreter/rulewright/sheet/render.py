"""HTML and SVG from the sheet's data. The templates escape every string that they are given."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import jinja2

from rulewright.sheet import text_size, tile_drawing
from rulewright.sheet.model import Card, Module, Move, Profile, Sheet, Table, Tile, every_line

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
    environment.globals.update(card_size=text_size.card_size, draw=tile_drawing.draw)
    environment.filters.update(
        slots=re.compile(r"(\[[^\[\]]+\])").split,
        length_in_lines=lambda lines: sum(1 for _ in every_line(lines)),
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
    linked = {move.id for move in (*sheet.moves, *sheet.checks, *sheet.procedures, *sheet.opening)}
    linked |= {table.id for table in sheet.tables} | {f"ability-{x.id}" for x in sheet.abilities}
    page = _environment().get_template("page.html").render(sheet=sheet, linked=linked)
    return _UNFIT.sub("\ufffd", page) + "\n"


def move_html(move: Move) -> str:
    """Also for a check or a procedure."""
    return _piece("pieces.html", "move", move)


def table_html(table: Table) -> str:
    return _piece("pieces.html", "table", table)


def profile_html(profile: Profile, sort: Literal["preset", "ability"]) -> str:
    return _piece("pieces.html", "profile", profile, sort)


def card_html(card: Card) -> str:
    return _piece("pieces.html", "card", card)


def module_html(module: Module) -> str:
    return _piece("pieces.html", "module", module)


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
