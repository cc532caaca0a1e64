"""Taking out of a game the copies of a card that its deck no longer has."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.analysis import program as p
from rulewright.analysis import types
from rulewright.runtime import state
from rulewright.saves.converting import Renamer
from rulewright.saves.described import Datum, Description, sort_of
from rulewright.table.paths import copies_in


def take(
    program: p.Program,
    cells: state.Cells,
    description: Description,
    renamer: Renamer,
    back: list[Datum],
) -> list[Datum]:
    """Change `cells`, and give what was taken. A rule may store one card twice, so only those are
    counted that have lost copies or are in data that has just come `back`."""
    before: dict[tuple[str, str], int] = {}
    for old_deck, had in description["decks"].items():
        sort = renamer.sort(f"card {old_deck}")
        before |= {(sort, renamer.name(sort, card)): copies for card, copies in had.items()}
    returned = {(datum.holds, card) for datum in back for card in state.leaves(datum.value)}
    taken: list[Datum] = []
    for name, deck in program.decks.items():
        for card, copies in copies_in(deck).items():
            key = f"card {name}", card
            if key in returned or copies < before.get(key, 0):
                taken += _take(program, cells, name, card, copies)
    return taken


def _holders(program: p.Program, cells: state.Cells, deck: str) -> Iterator[tuple[Datum, bool]]:
    """Each place that can hold a card of the deck, and whether it can do without one."""
    card = types.Card(deck)
    for kind, field in state.all_fields(program):
        if types.element(field.type) == card:
            lets_go = field.type != card and types.present(field.type) in (card, types.List(card))
            for owner, path in state.slots(program, cells, kind, field):
                per, key = (sort_of(field.per), path.rpartition(".")[2]) if field.per else ("", "")
                place = Datum("field", kind or "", owner or "", field.name, per, key, "", ())
                yield place, lets_go


def _take(program: p.Program, cells: state.Cells, deck: str, card: str, most: int) -> list[Datum]:
    """The copies that nobody holds go first."""
    drawn, top, removed = (
        Datum("pile", deck, "", pile, "", "", "", ()) for pile in ("drawn", "top", "removed")
    )
    holders = [*_holders(program, cells, deck), (removed, True)]

    def count(place: Datum) -> int:
        return list(state.leaves(cells.get(place.path))).count(card)

    def held() -> int:
        return sum(count(place) for place, _ in holders)

    taken = []
    for copy in range(max(count(drawn), held()) + count(top), most, -1):
        if count(drawn) > held():
            places = [drawn]
        elif count(top):
            places = [top]
        elif hand := next((it for it, lets_go in holders[::-1] if lets_go and count(it)), None):
            places = [hand, drawn] if count(drawn) == held() else [hand]
        else:
            break
        for place in places:
            had = cells[place.path]
            is_list = isinstance(had, tuple)
            cells[place.path] = state.without(had[::-1], (card,))[::-1] if is_list else None
            value = (card,) if is_list else card
            taken.append(place._replace(holds=f"card {deck}", value=value, copy=copy))
    cells[drawn.path] = cells.get(drawn.path, ()) + (card,) * (held() - count(drawn))
    return taken
