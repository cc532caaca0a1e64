"""Checking `put` and `deal`, which move cards among zones, a deck's pile and its discards."""

from __future__ import annotations

from rulewright.checker import expressions, operators
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.syntax import ast


def put(scope: Scope, node: ast.Put) -> typed.Stmt:
    deck, places = _places(scope, node.source, node.target)
    cards = operators.as_list(
        scope, node.cards, types.List(types.Card(deck) if deck else types.UNKNOWN)
    )
    scope.forget(node, locals_too=False)
    return (
        typed.Put(node.span, deck, cards, places[0], places[1])
        if deck
        else typed.Reached(node.span)
    )


def deal(scope: Scope, node: ast.Deal) -> typed.Stmt:
    count = expressions.number(scope, node.count)[0]
    deck, places = _places(scope, *filter(None, (node.source, node.target, node.refill)))
    scope.forget(node, locals_too=False)
    if not deck:
        return typed.Reached(node.span)
    return typed.Deal(
        node.span, deck, count, places[0], places[1], places[2] if node.refill else None
    )


def _places(scope: Scope, *written: ast.Expr) -> tuple[str | None, list[typed.CardPlace]]:
    """No deck once a mistake has been reported."""
    found = [_place(scope, node) for node in written]
    places = [place for place in found if place]
    decks = [types.deck_of(types.element(place.type)) for place in places]
    for place, deck in zip(places, decks, strict=True):
        if deck != decks[0]:
            wanted = tr("a place for cards of `{deck}`", deck=decks[0])
            expressions.mismatch(
                scope, place, wanted, tr("a card stays among those of its own deck")
            )
    if len(set(decks)) != 1 or not all(found):
        return None, places
    if not scope.program.decks[decks[0]].has_zones:
        problem = tr("`{deck}` has no zones", deck=decks[0])
        scope.error(
            "misplaced",
            written[0].span,
            problem,
            tr("move cards with `draw`, `discard`, `put_back`, `put_on_top` and `shuffle`"),
        )
    return decks[0], places


def _place(scope: Scope, node: ast.Expr) -> typed.CardPlace | None:
    match value := expressions.infer(scope, node):
        case typed.Const(type=types.Deck(name=deck)):
            return typed.Pile(node.span, types.List(types.Card(deck)), deck, "pile")
        case typed.Pile(which="pile" | "discards"):
            return value
        case typed.Stored() if value.field.is_zone:
            return value
    repair = tr("name a zone, a deck or its `discards`")
    if isinstance(value, typed.Stored) and isinstance(
        card := types.element(value.type), types.Card
    ):
        repair = tr("declare `{name}` as `zone of {deck}`", name=value.field.name, deck=card.name)
    expressions.mismatch(scope, value, tr("a place that holds cards"), repair)
    return None


def not_assigned(field: typed.Field) -> tuple[Phrase, Phrase]:
    problem = tr(
        "`{name}` is a zone, so cards are only moved into it and out of it", name=field.name
    )
    return problem, tr("write `put … from … into …`, or `deal 1 from … into …`")


def warn_of_pointing(scope: Scope, target: typed.Place, value: typed.Expr) -> None:
    """`hand += draw(deck)` reads as if the card were held."""
    card = types.element(target.type)
    if (
        isinstance(target, typed.Stored)
        and isinstance(card, types.Card)
        and types.is_list(target.type)
    ):
        draws = (
            isinstance(part, typed.Builtin) and part.name == "draw" for part in ast.walk(value)
        )
        if scope.program.decks[card.name].has_zones and any(draws):
            problem = tr(
                "`{name}` only points at the card, which lies in the discards of `{deck}`",
                deck=card.name,
                name=target.field.name,
            )
            repair = tr(
                "to hold it, declare `{name}` as `zone of {deck}`, and `deal` into it",
                name=target.field.name,
                deck=card.name,
            )
            scope.warn("not-held", value.span, problem, repair)
