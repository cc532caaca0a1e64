"""Cards that the rules cannot tell apart share a branch.

Cards look alike if they agree in all that the reachable code reads of them, and nothing names them.
Swapping two that have never been drawn then changes nothing, so the first such card stands for all.
Once drawn it is `seen`, and has its own branch, since a rule may remember it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from math import comb

from rulewright.ir import core, types
from rulewright.odds.job import Job
from rulewright.odds.spread import Spread, of_weights
from rulewright.runtime.copies import card_of
from rulewright.runtime.decks import Deck
from rulewright.runtime.state import leaves
from rulewright.runtime.transaction import Run

_SEEN = "!seen"
_NONE: frozenset[str] = frozenset()


class NotAlike(Exception):
    """A question has singled out a card that was taken to look like others."""


class Lookalikes:
    """`nodes` is all the code that can run. `exposed` has decks whose order may reach a result."""

    def __init__(
        self,
        job: Job,
        nodes: Sequence[core.Node],
        exposed: Collection[str],
        charge: Callable[[int], None],
    ) -> None:
        self._job, self._nodes, self._exposed, self._charge = job, nodes, exposed, charge
        self._of, self._shared = cache(self._looks), cache(self._with_a_lookalike)

    def _looks(self, deck: Deck) -> dict[str, object]:
        """What the code can see of each card that nothing names."""
        topics = ("deck", deck.name), ("words", deck.name)
        uses = [it for it in self._nodes if isinstance(it, core.Op) and it.topic in topics]
        acts = any(use.name == "action" for use in uses)
        read = [use.constants["field"] for use in uses if use.name == "card field"]
        names = [it for it in deck.declared.fields if acts or it in read]
        is_exposed = (
            deck.name in self._exposed
            or any(use.topic == topics[1] for use in uses)
            or types.element(self._job.gives) == types.Card(deck.name)
            or any(face.version.layout for face in deck.faces.values())
        )
        return {
            id: (face.version.copies, acts and face.version, *map(face.fields.get, names))
            for id, face in ({} if is_exposed else deck.faces).items()
            if id not in self._named
        }

    @cached_property
    def _named(self) -> set[str]:
        job, engine = self._job, self._job.engine
        values = [node.value for node in self._nodes if isinstance(node, core.Const)]
        piles = {deck.paths["pile"] for deck in engine.decks.values()}
        values += [value for path, value in job.cells.items() if path not in piles]
        values += job.arguments.values()
        values += [path.rpartition(".")[2] for path in job.cells]
        values += [engine.selection.field(it).default for it in engine.program.all_fields()]
        tables = (it for it in self._nodes if isinstance(it, core.Op) and it.name == "row")
        values += [table.constants.get("rows") for table in tables]
        for preset in filter(engine.selection.has, engine.program.presets.values()):
            values += engine.selection.preset(preset.name).values()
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

    def draws(self, deck: Deck, run: Run, pile: Sequence[str]) -> dict[str, int]:
        return {ids[0]: len(ids) for ids in self._buckets(deck, run, pile, False)}

    def hands(self, deck: Deck, run: Run, pile: Sequence[str], size: int) -> Spread:
        """The hands of a size, in no order."""
        hands: dict[tuple[str, ...], int] = {(): 1}
        left = len(pile)
        for ids in self._buckets(deck, run, pile, True):
            left -= len(ids)
            self._charge(4 * len(hands) * (1 + min(size, len(ids))))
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

    def _with_a_lookalike(self, deck: Deck) -> frozenset[str]:
        alike: dict[object, list[str]] = {}
        for id, looks in self._of(deck).items():
            alike.setdefault(looks, []).append(id)
        return frozenset([id for ids in alike.values() if len(ids) > 1 for id in ids])

    def note_offered(
        self, run: Run, decks: Iterable[Deck], ids: Iterable[str], by_name: bool
    ) -> None:
        """Raises NotAlike. `by_name` is whether an answer may be given by a card's id."""
        seen = _NONE if by_name else run.cells.get(_SEEN, _NONE)
        for deck in decks:
            if self._shared(deck).intersection(ids) - seen:
                raise NotAlike
