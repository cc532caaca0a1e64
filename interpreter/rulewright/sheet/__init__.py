"""A game's handout, made from its rules: `build` gives it as data, and the rest render that."""

from rulewright.sheet.building import build
from rulewright.sheet.pages import (
    card_html,
    module_html,
    move_html,
    page_html,
    stylesheet,
    tile_svg,
)

__all__ = ["build", "card_html", "module_html", "move_html", "page_html", "stylesheet", "tile_svg"]
