"""What a piece of a rule may read, change or skip.

It is asked of single statements as they are written, and of their local names, which the lowered
program no longer has. What each kind of node does by itself is said in `statements.facts`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.syntax.ast import Node

# Players see what is `noticed`. A statement that `stores` only sets a value, and one that `acts`
# does something else to the game. `looks` and `moves` are about which entities and cards there are.
Trait = Literal[
    "noticed", "stores", "acts", "looks", "moves", "calls", "rolls", "picks", "refuses",
    "repeats", "stops", "returns",
]  # fmt: skip
_LEAVING = frozenset({"returns", "stops"})
_Code = typed.Expr | typed.Stmt
Callee = p.Routine | p.Event | p.Deck
Topic = typed.Field | str | None  # a field, a local name's key, or which things there are


class Facts(NamedTuple):
    """What one node does, without its parts."""

    traits: tuple[Trait, ...] = ()
    changes: typed.Place | None = None
    callee: Callee | None = None


@dataclass
class Footprint:
    reads: set[Topic] = field(default_factory=set)
    writes: set[Topic] = field(default_factory=set)
    refuses: bool = False


class _Subtree(NamedTuple):
    own: Facts
    nodes: list[Node]
    traits: set[Trait]


class Flow:
    """Nodes are equal by value, so what is known of each is kept by its `id`."""

    def __init__(self, selection: Selection, facts: Callable[[p.Program, _Code], Facts]) -> None:
        self.selection = selection
        self._facts = facts
        self._subtrees: dict[int, _Subtree] = {}
        self._footprints: dict[int, Footprint] = {}
        self._callees: dict[Callee, tuple[Footprint, set[Callee]]] = {}

    def _subtree(self, node: Node) -> _Subtree:
        if (found := self._subtrees.get(id(node))) is None:
            program = self.selection.program
            own = self._facts(program, node) if isinstance(node, _Code) else Facts()
            found = self._subtrees[id(node)] = _Subtree(own, [node], set(own.traits))
            for part in map(self._subtree, among(vars(node).values())):
                found.nodes.extend(part.nodes)
                found.traits.update(part.traits)
            if "repeats" in own.traits:
                found.traits.discard("stops")
        return found

    def own(self, node: Node) -> Facts:
        return self._subtree(node).own

    def nodes(self, *roots: object) -> list[Node]:
        """Every node at or under `roots`, in the order written."""
        return [node for root in among(roots) for node in self._subtree(root).nodes]

    def traits(self, node: Node) -> set[Trait]:
        """Its own and its parts'. A `stop` does not count outside its loop."""
        return self._subtree(node).traits

    def has(self, trait: Trait, *roots: object) -> bool:
        return any(trait in self._subtree(root).traits for root in among(roots))

    def may_leave(self, *nodes: Node) -> bool:
        """Whether what follows them in their block may be skipped."""
        return not all(map(_LEAVING.isdisjoint, map(self.traits, nodes)))

    def leaves(self, block: typed.Block) -> bool:
        return bool(block) and not _LEAVING.isdisjoint(self.own(block[-1]).traits)

    def of(self, node: Node) -> Footprint:
        """Through all that it calls."""
        if id(node) not in self._footprints:
            found, callees = self._scan(node)
            pending = list(callees)
            for callee in pending:
                if callee not in self._callees:
                    self._callees[callee] = self._scan(*self._parts(callee), own_names=False)
                inner, further = self._callees[callee]
                found.reads |= inner.reads
                found.writes |= inner.writes
                found.refuses |= inner.refuses
                pending += further - callees
                callees |= further
            self._footprints[id(node)] = found
        return self._footprints[id(node)]

    def outdates(self, value: typed.Expr, key: str, later: Sequence[Node]) -> bool:
        """Whether `later` may change what `value` reads, and use the name `key` after that."""
        reads, changed = self.of(value).reads, False
        for node in later if reads else ():
            found = self.of(node)
            changes = not reads.isdisjoint(found.writes)
            if key in found.reads:
                if changed:
                    return True
                if changes and (not isinstance(node, typed.Assign) or self.of(node.value).writes):
                    return True
            changed |= changes
        return False

    def changes_its_own_terms(self, node: typed.Expr) -> bool:
        """Whether a rule that it calls changes a value that stands beside the call."""
        writes = self.of(node).writes
        return bool(writes) and any(
            isinstance(part, typed.Stored) and part.field in writes for part in self.nodes(node)
        )

    def _scan(self, *roots: object, own_names: bool = True) -> tuple[Footprint, set[Callee]]:
        found, callees = Footprint(refuses=self.has("refuses", roots)), set[Callee]()
        found.reads.update([None] * self.has("looks", roots))
        found.writes.update([None] * self.has("moves", roots))
        for node in self.nodes(roots):
            _, changed, callee = self.own(node)
            callees.update([callee] if callee else ())
            for topics, place in ((found.reads, node), (found.writes, changed)):
                if isinstance(place, typed.Stored):
                    topics.add(place.field)
                elif own_names and isinstance(place, typed.Local):
                    topics.add(place.key)
            if isinstance(changed, typed.Stored) and isinstance(
                types.element(changed.type), types.Card
            ):
                found.writes.add(None)
        return found, callees

    def _parts(self, callee: Callee) -> Iterator[object]:
        is_on = self.selection.is_on
        match callee:
            case p.Routine():
                for part in (x for x in callee.parts if is_on(x.origin)):
                    yield from (part.body, part.sections)
                    if isinstance(part, p.RoutineVersion):
                        yield from (part.parameters, *part.bindings.values())
                        yield check_call(part)
            case p.Event():
                yield from (body for origin, body in callee.handlers if is_on(origin))
            case p.Deck():
                for each in dict.fromkeys(callee.cards.values()):
                    for version in (*each.versions, *each.extensions):
                        yield from version.actions.values()
                        yield from map(tuple, version.afterwards.values())


def among(values: Iterable[object]) -> Iterator[Node]:
    """The nodes in them, and in their tuples, without the nodes' own parts."""
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from among(value)


def check_call(move: p.RoutineVersion) -> tuple[typed.Call, ...]:
    """The call that `uses` stands for, if the move has one."""
    if not move.check:
        return ()
    return (typed.Call(move.span, types.NOTHING, move.check, tuple(move.bindings.items()), None),)
