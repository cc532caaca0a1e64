"""The lines for `put` and `deal`."""

from __future__ import annotations

from collections import Counter

from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.sheet.changes import alone
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import BLANK
from rulewright.sheet.lists import members
from rulewright.sheet.model import Line
from rulewright.sheet.scope import Binding


def changed(node: typed.Put | typed.Deal) -> tuple[typed.Field, ...]:
    places = node.source, node.target, node.refill if isinstance(node, typed.Deal) else None
    return tuple(place.field for place in places if isinstance(place, typed.Stored))


def _place(terms: Terms, node: typed.CardPlace) -> str:
    words = terms.labels.pile(node) if isinstance(node, typed.Pile) else terms.card_place(node)
    return words or BLANK


def put(terms: Terms, node: typed.Put) -> list[Line]:
    source, target = _place(terms, node.source), _place(terms, node.target)
    cards, note = alone(node.cards), ""
    if cards.span.text == node.source.span.text:
        things = terms.say(tr("all the cards"))
    elif not isinstance(cards.type, types.List):
        things = terms.which(cards) or terms.say(tr("the card"))
        if isinstance(cards, typed.Pick):
            things = terms.say(tr("the one chosen"))
    elif not (things := _counted(terms, cards)):
        known = members(terms, cards)
        things = known.words or terms.say(tr("those concerned"))
        if known.binding == Binding.PHRASE:
            things, note = terms.say(tr("these cards")), things
    words = tr(
        "Put {cards} from {source} into {target}", cards=things, source=source, target=target
    )
    return [Line("cards", terms.say(words), note=note)]


def _counted(terms: Terms, cards: typed.Expr) -> str:
    """Cards that are written out, as in `[penny, penny, salt]`."""
    if isinstance(fixed := terms.value(cards), tuple):
        names = [terms.labels.constant(types.element(cards.type), id) for id in fixed]
    elif isinstance(cards, typed.ListOf) and all(isinstance(x, typed.Const) for x in cards.items):
        names = [terms.words(card) for card in cards.items]
    else:
        return ""
    counts = Counter(names).items()
    return terms.say(tuple(f"{count} × {name}" if count > 1 else name for name, count in counts))


def deal(terms: Terms, node: typed.Deal) -> list[Line]:
    source, target = _place(terms, node.source), _place(terms, node.target)
    count, is_pile = (
        terms.known(node.count),
        isinstance(node.source, typed.Pile) and node.source.which == "pile",
    )
    if isinstance(count.value, int):
        cards = tr("{count, plural, one {# card} other {# cards}}", count=max(count.value, 0))
    else:
        cards = tr("{count} cards", count=count.within() or BLANK)
    notes = [] if is_pile else [tr("at random")]
    if node.refill:
        refill = _place(terms, node.refill)
        notes.append(tr("when it runs out, refill it with all of {place}", place=refill))
    elif is_pile and not terms.labels.program.decks[node.deck].when_empty:
        notes.append(tr("when it runs out, shuffle the discards back in"))
    words = tr(
        "Deal {cards} from {source} into {target}", cards=cards, source=source, target=target
    )
    return [Line("cards", terms.say(words), note="; ".join(map(terms.say, notes)))]
