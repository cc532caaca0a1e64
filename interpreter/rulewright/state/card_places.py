"""Where a deck's cards are, as people write it, and back.

In the written form a field holds cards by their bare names, and `loot.drawn` lists all that are
out of the pile. Only a copy that several fields hold keeps its number, as in `ace#1`. State files,
exports and the fitting of saved games work on this form; so did saves of format 1 throughout.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from rulewright.diagnostics import listed, wrong_input
from rulewright.i18n.phrase import Phrase, tr
from rulewright.runtime import state
from rulewright.runtime.copies import MARK, card_of
from rulewright.runtime.decks import PLACES, Deck, Where
from rulewright.source import Span

PILES = ("drawn", "removed", "top")  # the lists that a deck has in the written form


def written(cells: state.Cells, decks: Iterable[str], *, numbers: bool = True) -> state.Cells:
    """A copy of the state. Without `numbers` it does not say which copies are shared."""
    cells = dict(cells)
    for deck in decks:
        if f"{deck}.drawn" not in cells:
            _write(cells, deck, numbers)
    return cells


def _write(cells: state.Cells, deck: str, numbers: bool) -> None:
    found = {where: cells.pop(f"{deck}.{where}", ()) for where in PLACES}
    cells.pop(f"{deck}.borrowed", None)
    holders = {copy: cells.pop(f"{deck}.held.{copy}") for copy in found["held"]}
    names, shared = {}, Counter[str]()
    for copy in sorted(holders, key=holders.__getitem__):
        names[copy] = card = card_of(copy)
        if len(holders[copy]) > 1 and numbers and copy != card:
            shared[card] += 1
            names[copy] = f"{card}{MARK}{shared[card]}"
    for path in {path for paths in holders.values() for path in paths}:
        cells[path] = state.mapped(cells[path], lambda copy: names.get(copy, copy))
    out = [copy for where in PLACES if where != "pile" for copy in found[where]]
    for which, copies in (("drawn", out), ("removed", found["removed"])):
        if copies:
            cells[f"{deck}.{which}"] = tuple(sorted(map(card_of, copies)))


def holdings(deck: Deck, cells: state.Cells) -> Iterator[tuple[str, str]]:
    """Each card in a field, after the path of that field."""
    for kind, field in deck.holders:
        for _, path in state.slots(deck.program, cells, kind, field):
            yield from ((path, card) for card in state.leaves(cells.get(path)))


def kept(deck: Deck, cells: state.Cells) -> Counter[str]:
    """Of a written state, the copies that are held or are out of the game."""
    held = [card for _, card in holdings(deck, cells)]
    numbered = {card for card in held if MARK in card}
    plain = Counter([*map(card_of, numbered), *(card for card in held if MARK not in card)])
    removed = Counter[str](cells.get(f"{deck.name}.removed", ()))
    return (plain + removed) & Counter({id: len(copies) for id, copies in deck.copies.items()})


def set_pile(
    deck: Deck, cells: state.Cells, which: str, given: tuple[str, ...], span: Span | None
) -> None:
    """In the written form, once every field has its cards. Raises InputError."""
    cards = Counter(given)
    for card in cards - deck.cards:
        if card in deck.cards and cards[card] > len(deck.copies[card]):
            problem = tr("the deck has too few of `{card}` for this", card=card)
            raise wrong_input("bad-value", problem, tr("list it fewer times"), span)
    if deck.declared.has_zones and which != "removed":
        for card, count in (cards + kept(deck, cells)).items():
            if count > len(deck.copies[card]):
                problem = tr("the deck has too few of `{card}` for this", card=card)
                raise wrong_input("bad-value", problem, one_place(deck, cells, card, which), span)
    stored = {"pile": deck.cards - cards, "discards": cards + kept(deck, cells)}
    path = f"{deck.name}.{'drawn' if which in stored else which}"
    cells[path] = given if which == "top" else tuple(sorted(stored.get(which, cards).elements()))
    if not cells[path]:
        del cells[path]


def one_place(deck: Deck, cells: state.Cells, card: str, *piles: str) -> Phrase:
    """The repair for a card that is in more zones and piles than it has copies."""
    places = [path for path, held in holdings(deck, cells) if card_of(held) == card]
    if card in map(card_of, cells.get(deck.paths["removed"], ())):
        piles = ("removed", *piles)
    return tr(
        "each copy is in one place at a time, so take one out of {places}",
        places=listed(dict.fromkeys([*places, *(f"{deck.name}.{pile}" for pile in piles)])),
    )


def deal_out(deck: Deck, cells: state.Cells) -> list[tuple[str, str]]:
    """Give each copy its place, from the written form. Each name takes a copy of its own while
    there is one, and then shares one with another field. Gives the paths and cards for which
    there is neither; those stay mere names. Zones cannot share, so it gives those that do too."""
    name, program = deck.name, deck.program
    drawn = Counter[str](cells.pop(f"{name}.drawn", ()))
    free = {id: copies[::-1] for id, copies in deck.copies.items()}
    places: dict[Where, list[str]] = {"discards": [], "removed": []}
    holders: dict[str, dict[str, list[str]]] = {}  # by card, and then by copy
    numbered: dict[str, str] = {}
    lacking = []

    def take(card: str, even_dormant: bool) -> str | None:
        is_there = free[card] and (even_dormant or deck.rank[free[card][-1]] < len(deck.whole))
        drawn[card] -= bool(is_there)
        return free[card].pop() if is_there else None

    def hold(path: str, given: str) -> str:
        card = card_of(given)
        own = holders.setdefault(card, {})
        copy = numbered.get(given) or take(card, drawn[card] > 0 or not deck.cards[card])
        if copy is None:
            others = (copy for copy, paths in own.items() if path not in paths)
            copy = min(others, key=lambda copy: len(own[copy]), default=None) or take(card, True)
        if copy is None or path in own.get(copy, ()):
            lacking.append((path, card))
            return card
        if copy in own and deck.declared.has_zones:
            lacking.append((path, card))
        own.setdefault(copy, []).append(path)
        numbered.update({given: copy} if given != card else {})
        return copy

    places["removed"] += filter(None, (take(id, True) for id in cells.pop(f"{name}.removed", ())))
    for kind, field in program.holders_by_deck.get(name, ()):
        is_on = (kind, field) in deck.holders
        for _, path in state.slots(program, cells, kind, field):
            if cells.get(path):
                change = (lambda card, at=path: hold(at, card)) if is_on else card_of
                cells[path] = state.mapped(cells[path], change)
    places["discards"] += filter(None, (take(id, True) for id in list(drawn.elements())))
    held = {copy: paths for own in holders.values() for copy, paths in own.items()}
    places["held"] = list(held)
    cells |= {f"{name}.held.{copy}": tuple(sorted(paths)) for copy, paths in held.items()}
    out = {copy for copies in places.values() for copy in copies}
    pile = tuple(copy for copy in deck.whole if copy not in out)
    for where, copies in places.items():
        cells |= (
            {deck.paths[where]: tuple(sorted(copies, key=deck.rank.__getitem__))} if copies else {}
        )
    cells |= {deck.paths["pile"]: pile} if pile != deck.whole else {}
    top = cells.pop(deck.top, ())
    if top := state.without(top, state.without(top, tuple(map(card_of, pile)))):
        cells[deck.top] = top
    return lacking
