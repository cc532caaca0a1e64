"""What a game is played with under one choice of modules: its decks, and words for its values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from rulewright.i18n.phrase import Named, Shown
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.runtime.decks import Deck
from rulewright.runtime.display import Showers
from rulewright.runtime.questions import Interpreter
from rulewright.runtime.state import Cells, kind_of
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Run


class Components(ABC):
    """It keeps no game state, so any number of games can share it. Unless it `tells`, it gives
    the same results but spares itself the events, and the words that only people read."""

    def __init__(self, selection: Selection, tells: bool) -> None:
        self.selection, self.program, self.tells = selection, selection.program, tells
        self.decks = {
            name: Deck(selection, deck, tells) for name, deck in self.program.decks.items()
        }
        self.shower = Showers(selection, self.decks, self.shown_as).of

    @abstractmethod
    def shown_as(self, run: Run, kind: str, id: str) -> Shown: ...

    @abstractmethod
    def interpreter(self, cells: Cells, at_hand: Iterable[Value]) -> Interpreter: ...

    def has_copies(self, type: types.Type) -> bool:
        card = types.element(type)
        return isinstance(card, types.Card) and self.decks[card.name].has_copies

    def someone(self, run: Run, id: str | None) -> Named | None:
        """A role or an entity of any kind."""
        if id is None:
            return None
        kind = kind_of(run.cells, id)
        shown = run.tell(self.shower(types.Entity(kind) if kind else types.ROLE), id)
        return shown if isinstance(shown, Named) else Named(id, shown)

    def candidates(self, cells: Cells, type: types.Type) -> tuple[str, ...] | None:
        """Every value of a type, if it has a list of them."""
        program = self.program
        declared: list[p.Declared]
        match type:
            case types.Entity():
                return tuple(cells[type.name])
            case types.Card():
                return tuple(self.decks[type.name].faces)
            case types.Spot():
                tiles = Tiles(self.decks[type.name])
                return tuple(spot for tile in tiles.deck.faces for spot in tiles.spots(tile))
            case types.Enum():
                declared = list(program.enums[type.name].members.values())
            case types.MOVE:
                declared = [found for found in program.routines.values() if found.kind == "move"]
            case types.ROLE:
                declared = [found for found in program.values.values() if isinstance(found, p.Role)]
            case _:
                return None
        return tuple(found.name for found in declared if self.selection.has(found))

    def loose_cards(self, run: Run) -> dict[str, tuple[str, ...]]:
        """Those of each deck that has any."""
        cells = run.cells
        return {name: tuple(it) for name, d in self.decks.items() if (it := cells.get(d.loose))}

    def rest_cards(self, run: Run, except_for: dict[str, tuple[str, ...]]) -> None:
        cells = run.cells
        for name, deck in self.decks.items():
            if cells.get(deck.loose) or deck.borrowed in cells:
                deck.rest(run, except_for.get(name, ()))
