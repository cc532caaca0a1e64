"""The maps of the Play view, and the spots on them that answer the waiting question."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from rulewright import sheet
from rulewright.game.saved import SavedGame
from rulewright.game.steps import Question
from rulewright.game.view import Map, Tabletop
from rulewright.ir import types
from rulewright.ir.layouts import SEPARATOR
from rulewright.runtime import state
from rulewright.sheet.model import Tile


def view(
    game: SavedGame, table: Tabletop, tiles: Sequence[Tile], question: Question | None
) -> dict[str, Any]:
    """`question` is the waiting one, if it is shown. `routes` has the spots of each of its options,
    and `ahead` is the tile that they are on, if no map ends in it."""
    routes = _routes(game, question) if question else {}
    ids = {spot.rpartition(SEPARATOR)[0] for route in routes.values() for spot in route}
    ids -= {found.tiles[-1].id for found in table.maps if found.tiles}
    return {
        "maps": [(found, _drawn(found, tiles)) for found in table.maps if found.tiles],
        "ahead": [tile for tile in tiles if tile.card.id in ids] if len(ids) == 1 else [],
        "routes": routes,
    }


def _routes(game: SavedGame, question: Question) -> dict[str, list[str]]:
    items = game.session.waiting()[1].items
    if items is None or not isinstance(types.element(items[0]), types.Spot):
        return {}
    offered = (option.id for option in question.options if option.id in items[1])
    return {id: list(state.leaves(items[1][id])) for id in offered}


def _drawn(found: Map, tiles: Sequence[Tile]) -> Markup:
    ways = [[spot.id for spot in way] for way in found.ways]
    return Markup(sheet.map_svg(tiles, [spot.id for spot in found.spots], ways))
