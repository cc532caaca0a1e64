"""Cards that the rules cannot tell apart share a branch.

Cards look alike if they agree in all that the reachable code reads of them, and nothing names them.
Swapping two that have never been drawn then changes nothing, so the first such card stands for all.
Once drawn it is `seen`, and has its own branch, since a rule may remember it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import comb
from typing import TYPE_CHECKING, Any

from rulewright.ir import typed, types
from rulewright.odds.spread import Spread, of_weights
from rulewright.runtime.copies import card_of
from rulewright.runtime.decks import Deck
from rulewright.runtime.state import all_fields, leaves
from rulewright.runtime.transaction import Run

if TYPE_CHECKING:
    from rulewright.odds.engine import OddsEngine

_SEEN = "!seen"
_NONE: frozenset[str] = frozenset()


class NotAlike(Exception):
    """A question has singled out a card that was taken to look like others."""


class Lookalikes:
    def __init__(self, engine: OddsEngine) -> None:
        self.engine = engine
        self.survey = engine.survey
        self._looks: dict[str, dict[str, object]] = {}
        self._sharing: dict[str, frozenset[str]] = {}

    def _of(self, deck: Deck) -> dict[str, object]:
        """What the code can see of each card that nothing names."""
        if deck.name not in self._looks:
            nodes, own = self.survey.nodes, deck.declared.fields
            read = {node.field for node in nodes[typed.CardField]}
            acts = any(call.deck == deck.name for call in nodes[typed.ActionCall])
            names = [name for name, field in own.items() if acts or field in read]
            self._looks[deck.name] = {
                id: (face.version.copies, acts and face.version, *map(face.fields.get, names))
                for id, face in ({} if self._is_exposed(deck) else deck.faces).items()
                if id not in self._named
            }
        return self._looks[deck.name]

    def _is_exposed(self, deck: Deck) -> bool:
        """Whether the ids of a deck's cards, their labels or their order can reach a result."""
        engine, nodes = self.engine, self.survey.nodes
        shown = [value for wording in nodes[typed.Wording] for _, value in wording.values]
        shown += [query.order for query in nodes[typed.Query] if query.order]
        piles = (pile for pile in nodes[typed.Pile] if pile.deck == deck.name)
        return (
            not engine.horizon.groups_cards
            or self.survey.watches_everything
            or types.Card(deck.name)
            in map(types.element, (engine.job.gives, *(value.type for value in shown)))
            or any(face.version.layout for face in deck.faces.values())
            or any(engine.reader.readings(pile) is None for pile in piles)
        )

    @cached_property
    def _named(self) -> set[Any]:
        engine, nodes = self.engine, self.survey.nodes
        values = [node.value for node in nodes[typed.Const]]
        values += [case.values for case in nodes[typed.Case]]
        piles = {deck.paths["pile"] for deck in engine.decks.values()}
        values += [value for path, value in engine.job.cells.items() if path not in piles]
        values += engine.job.arguments.values()
        values += [path.rpartition(".")[2] for path in engine.job.cells]
        values += [field.default for _, field in all_fields(engine.program)]
        for deck in engine.decks.values():
            for name, field in (*deck.declared.fields.items(), *deck.declared.spot_fields.items()):
                if isinstance(types.element(field.type), types.Card):
                    values += [face.fields.get(name) for face in deck.faces.values()]
                    points = (p for f in deck.faces.values() for p in f.version.layout.values())
                    values += [point.marks.get(name) for point in points]
        return {card_of(value) for value in leaves(tuple(values)) if isinstance(value, str)}

    def _buckets(self, deck: Deck, run: Run, pile: Sequence[str], whole: bool) -> list[list[str]]:
        """The pile, with the cards that can stand for one another together.

        In a hand it shows whether two cards are copies of one, so there copies stay apart.
        """
        looks, seen = self._of(deck), run.cells.get(_SEEN, _NONE)
        buckets: dict[object, list[str]] = {}
        for id in pile:
            alone = id in seen or (whole and deck.cards[id] > 1)
            buckets.setdefault(id if alone else looks.get(id, id), []).append(id)
        return list(buckets.values())

    def draws(self, deck: Deck, run: Run, pile: Sequence[str]) -> Spread:
        return of_weights({ids[0]: len(ids) for ids in self._buckets(deck, run, pile, False)})

    def hands(self, deck: Deck, run: Run, pile: Sequence[str], size: int) -> Spread:
        """The hands of a size, in no order."""
        hands: dict[tuple[str, ...], int] = {(): 1}
        left = len(pile)
        for ids in self._buckets(deck, run, pile, True):
            left -= len(ids)
            self.engine.explorer.charge(4 * len(hands) * (1 + min(size, len(ids))))
            hands = {
                (*hand, *ids[:taken]): weight * comb(len(ids), taken)
                for hand, weight in hands.items()
                for taken in range(
                    max(size - len(hand) - left, 0), min(size - len(hand), len(ids)) + 1
                )
            }
        return of_weights(hands)

    def note_drawn(self, deck: Deck, run: Run, cards: Iterable[str]) -> None:
        seen = run.cells.get(_SEEN, _NONE)
        if fresh := self._shared(deck).intersection(cards) - seen:
            run.put(_SEEN, seen | fresh)

    def _shared(self, deck: Deck) -> frozenset[str]:
        """The cards that have a lookalike."""
        if deck.name not in self._sharing:
            looks = self._of(deck)
            counts = Counter(looks.values())
            self._sharing[deck.name] = frozenset(id for id in looks if counts[looks[id]] > 1)
        return self._sharing[deck.name]

    def note_offered(self, run: Run, ids: Iterable[str], by_name: bool) -> None:
        """Raises NotAlike. `by_name` is whether an answer may be given by a card's id."""
        seen = _NONE if by_name else run.cells.get(_SEEN, _NONE)
        for deck in self.engine.drawn_from.values():
            if self._shared(deck).intersection(ids) - seen:
                raise NotAlike
