"""Holding an argument to its parameter's range and `from` list."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import types
from rulewright.ir.value import Items, Value
from rulewright.runtime.copies import unnumbered, without_cards
from rulewright.runtime.lists import bulk
from rulewright.runtime.state import without
from rulewright.runtime.transaction import Failed, Run
from rulewright.source import Span


def no_entities_yet() -> Phrase:
    return tr(
        "the game has none yet: give some in the start.yaml of a pack's folder, or by `--state`"
    )


def require_within(
    name: str, type: types.Type, clamp: Callable[[Value], Value], run: Run, value: Value, span: Span
) -> None:
    """The range of the parameter or the rule `name`."""
    if isinstance(value, tuple):
        run.spend(2 * bulk(value), span)
    if clamp(value) != value:
        problem = tr(
            "`{written}` is outside {range}, the range of `{name}`",
            written=value,
            range=str(types.element(type)),
            name=name,
        )
        raise Failed("out-of-range", span, problem, tr("keep it in range with `min` and `max`"))


def outside(run: Run, value: Value, among: Sequence[Value]) -> Items:
    """What of an argument is not in a `from` list."""
    items = value if isinstance(value, tuple) else (value,)
    if isinstance(among, range):
        run.steps -= len(items)
        return tuple([item for item in items if item is None or item not in among])
    run.steps -= bulk(items) + bulk(among)
    return () if len(items) == 1 and items[0] in among else without(items, among)


def copies_among(run: Run, cards: Value, among: Items) -> Value:
    """A card that is given for a `from` list is a copy in that list."""
    wanted = cards if isinstance(cards, tuple) else (cards,)
    spare = list(without(among, without_cards(among, wanted)))
    found = []
    for card in wanted:
        alike = (copy for copy in spare if unnumbered(copy) == unnumbered(card))
        found.append(copy := card if card in spare else next(alike, card))
        if copy in spare:
            spare.remove(copy)
    return tuple(found) if isinstance(cards, tuple) else found[0]
