"""A game's state as YAML."""

from __future__ import annotations

from rulewright.api.game import Game
from rulewright.runtime.state import ABSENT, Cells
from rulewright.table.writing import block, whole_state


def state_yaml(game: Game) -> str:
    """The text of a file from which `--state` makes just this state. A move that waits for an
    answer is left out."""
    return "\n".join([*block(whole_state(game._engine, _settled(game))), ""])


def _settled(game: Game) -> Cells:
    cells = dict(game._cells)
    for path, before in reversed(game._paused[1].undo) if game._paused else ():
        cells[path] = before
    return {path: value for path, value in cells.items() if value is not ABSENT}
