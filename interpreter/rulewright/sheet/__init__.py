"""A game's handout, made from its rules: `build` gives it as data, and the rest render that.

The fragments have no scripts and no `style` attributes. Put them inside an element of class
`sheet`, on a page that serves `stylesheet()`.
"""

from rulewright.sheet.builder import build, piece, tool_words
from rulewright.sheet.render import (
    anchors,
    card_html,
    map_svg,
    module_html,
    move_html,
    page_html,
    profile_html,
    stylesheet,
    table_html,
    tile_svg,
)

__all__ = [
    "anchors",
    "build",
    "card_html",
    "map_svg",
    "module_html",
    "move_html",
    "page_html",
    "piece",
    "profile_html",
    "stylesheet",
    "table_html",
    "tile_svg",
    "tool_words",
]
