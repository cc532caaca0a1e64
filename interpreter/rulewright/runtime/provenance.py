"""Where an expression takes its cards from. Copies of a card are equal, so only this tells the one
in a hand from the one in the pile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.analysis import code
from rulewright.runtime.places import Place
from rulewright.runtime.run import Closure

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine

_SELECTING = frozenset({"random", "first", "last", "reversed", "distinct"})


def whence(engine: Engine, cards: code.Expr) -> Closure:
    """A closure that gives the path of the hand or pile, or None if the expression hides it."""
    source = _source(cards)
    if isinstance(source, code.Stored) and _only_reads(source):
        locate = Place(engine, source).locate
        return lambda run, frame: locate(run, frame)[0]
    path = f"{source.deck}.{source.which}" if isinstance(source, code.Pile) else None
    return lambda run, frame: path


def searches_the_pile(cards: code.Expr) -> bool:
    source = _source(cards)
    return isinstance(source, code.Pile) and source.which == "pile"


def _source(cards: code.Expr) -> code.Expr:
    match cards:
        case (
            code.ListOf(items=(inner,))
            | code.Query(source=inner, value=None)
            | code.Pick(source=inner)
            | code.Index(items=inner)
        ):
            return _source(inner)
        case code.Builtin() if cards.name in _SELECTING:
            return _source(cards.arguments[0])
    return cards


def _only_reads(node: code.Expr | None) -> bool:
    if isinstance(node, code.Stored):
        return _only_reads(node.owner) and _only_reads(node.key)
    return node is None or isinstance(node, code.Local | code.Const)
