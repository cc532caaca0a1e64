"""Telling the copies of a card apart.

A card that has copies is held as `ace#1`, `ace#2` and so on, so that a value says which copy it
is. The bare `ace` is any of them, and a card that has no copies is only its name. Rules never see
the number: whatever compares, counts or shows cards takes it off first.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.value import Items, Value
from rulewright.runtime.transaction import Run

MARK = "#"


def copies_in(deck: p.Deck) -> dict[str, int]:
    """The most copies of each card that any choice of modules gives."""
    return {id: max(version.copies for version in card.parts) for id, card in deck.cards.items()}


def card_of(copy: str) -> str:
    return copy.partition(MARK)[0]


def unnumbered(value: Any) -> Any:
    """Cards, however many lists deep, by their names alone."""
    if isinstance(value, (tuple, list)):
        return tuple([it.partition(MARK)[0] if type(it) is str else unnumbered(it) for it in value])
    return value and card_of(value)


def names_of(run: Run, cards: Sequence[Value] | None) -> Value:
    """A list of cards as a rule compares it."""
    run.steps -= len(cards or ())
    names: Value = unnumbered(cards)
    return names


def holds_cards(type: types.Type) -> bool:
    return isinstance(types.element(type), types.Card)


def as_seen(value: Value, type: types.Type) -> Value:
    """A value of any type as it is outside the rules."""
    return unnumbered(value) if holds_cards(type) else value


def without_cards(items: Sequence[Value], taken: Sequence[Value]) -> Items:
    """`items` less one for each of `taken`: that very copy if it is there, else the first alike."""
    exact = Counter(taken) & Counter(items)
    alike = Counter(map(unnumbered, (Counter(taken) - exact).elements()))
    kept = []
    for item in items:
        if exact[item]:
            exact[item] -= 1
        elif alike and alike[name := unnumbered(item)]:
            alike[name] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def distinct_cards(items: Sequence[Value]) -> Items:
    firsts: dict[Value, Value] = {}
    for item in items:
        firsts.setdefault(unnumbered(item), item)
    return tuple(firsts.values())
