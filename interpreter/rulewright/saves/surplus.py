"""Taking out of a game the copies of a card that its deck no longer has."""

from __future__ import annotations

from rulewright.analysis import program as p
from rulewright.analysis import types
from rulewright.runtime import state
from rulewright.saves.converting import Renamer
from rulewright.saves.described import Datum, Description, copies_in, sort_of


def take(
    program: p.Program, cells: state.Cells, description: Description, renamer: Renamer
) -> list[Datum]:
    """Change `cells`, and give what was taken. The copies that nobody holds go first."""
    taken = []
    for old_deck, had in description["decks"].items():
        deck = renamer.name("deck", old_deck)
        copies = copies_in(program.decks[deck]) if deck in program.decks else {}
        for old_card, before in had.items():
            card = renamer.name(f"card {deck}", old_card)
            if copies.get(card, before) < before:
                taken += _take(program, cells, deck, card, copies[card])
    return taken


def _take(program: p.Program, cells: state.Cells, deck: str, card: str, most: int) -> list[Datum]:
    drawn, top, removed = (
        Datum("pile", deck, "", pile, "", "", f"card {deck}", ())
        for pile in ("drawn", "top", "removed")
    )

    def count(place: Datum) -> int:
        return list(state.leaves(cells.get(place.path))).count(card)

    hands, holders = [], []
    for kind, field in state.all_fields(program):
        if types.element(field.type) == types.Card(deck):
            for owner, path in state.slots(program, cells, kind, field):
                per, key = (sort_of(field.per), path.rpartition(".")[2]) if field.per else ("", "")
                place = Datum(
                    "field", kind or "", owner or "", field.name, per, key, drawn.holds, ()
                )
                holders.append(place)
                lets_go = types.present(field.type) == types.List(types.Card(deck))
                hands += (
                    [place] if lets_go or field.type == types.Optional(types.Card(deck)) else []
                )
    taken = []
    for copy in range(count(drawn) + count(top), most, -1):
        if count(drawn) > sum(map(count, (removed, *holders))):
            places = [drawn]
        elif count(top):
            places = [top]
        elif holder := next(filter(count, (removed, *reversed(hands))), None):
            places = [holder, drawn]
        else:
            break
        for place in places:
            held = cells[place.path]
            is_list = isinstance(held, tuple)
            cells[place.path] = state.without(held[::-1], (card,))[::-1] if is_list else None
            taken.append(place._replace(value=(card,) if is_list else card, copy=copy))
    return taken
