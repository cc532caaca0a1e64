"""What a game is played with under one choice of modules: its decks, and words for its values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

from rulewright.i18n.phrase import Named, Shown
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.runtime import texts
from rulewright.runtime.copies import card_of
from rulewright.runtime.decks import Deck
from rulewright.runtime.questions import Interpreter
from rulewright.runtime.state import Cells, kind_of
from rulewright.runtime.texts import Shower
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Run


class Components(ABC):
    """It keeps no game state, so any number of games can share it. Unless it `tells`, it gives
    the same results but spares itself the events, and the words that only people read."""

    journals: bool  # whether every change goes into the undo log
    coverage: bool  # whether every branch notes that it has been reached
    serves_bots: bool

    def __init__(self, selection: Selection, tells: bool) -> None:
        self.selection, self.program, self.tells = selection, selection.program, tells
        self.decks = {name: Deck(selection, it, tells) for name, it in self.program.decks.items()}
        self._showers: dict[types.Type, Shower] = {}

    @abstractmethod
    def shown_as(self, run: Run, kind: str, id: str) -> Shown:
        """The `shown as` text of an entity."""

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
                return tuple(self.selection.moves)
            case types.ROLE:
                declared = list(program.roles.values())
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

    def shower(self, type: types.Type) -> Shower:
        if (found := self._showers.get(type)) is None:
            found = self._showers[type] = self._shower(type)
        return found

    def _shower(self, type: types.Type) -> Shower:
        """A value is only an id or a number, so its type decides how it is shown."""
        program = self.program
        match type:
            case types.Int() | types.BOOL | types.NEVER:
                return lambda run, value: value
            case types.TEXT:
                return texts.show
            case types.Optional():
                inner = self.shower(type.inner)
                return lambda run, value: None if value is None else inner(run, value)
            case types.List():
                item = self.shower(type.item)

                def each(run: Run, values: Sequence[Value]) -> Shown:
                    run.steps -= len(values)
                    return tuple([item(run, value) for value in values])

                return each
            case types.Entity():
                return self._entity_shower(type.name)
            case types.Card():
                deck = self.decks[type.name]
                return lambda run, id: Named(card_of(id), deck.face(id).label)
            case types.Spot():
                return Tiles(self.decks[type.name]).show
            case types.Enum() if program.enums[type.name].entity:
                return lambda run, id: Named(
                    id, self.selection.label(program.enums[type.name].members[id])
                )
            case types.Outcome():
                return lambda run, id: Named(id, self.selection.outcome_label(type.name, id))
            case types.Result():
                label = program.routines[type.name].label
                return lambda run, value: label
        constant = cache(lambda value: program.show_constant(type, value))
        return lambda run, value: constant(value)

    def _entity_shower(self, kind: str) -> Shower:
        """By its `shown as` text, else its `name`, else its id. Inside a `shown as`, by name."""
        entity = self.program.entities[kind]
        name = entity.fields.get("name")
        named = name is not None and types.present(name.type) == types.TEXT and not name.per

        def show(run: Run, id: str) -> Shown:
            if run.showing or entity.shown is None:
                run.steps -= 3
                return Named(id, texts.show(run, (named and run.cells[id + ".name"]) or id))
            run.showing = True
            label = self.shown_as(run, kind, id)
            run.showing = False
            return Named(id, label, run.cells.get(id + ".name") if named else None)

        return show
