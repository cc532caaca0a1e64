"""What a piece of a rule may read, change or skip, through all that it calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.syntax.ast import Node, walk

# What is read or changed is a field, a local name's key, or which entities and cards there are.
_THINGS = object()


@dataclass
class Footprint:
    reads: set[object] = field(default_factory=set)
    writes: set[object] = field(default_factory=set)
    refuses: bool = False


class Flow:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.program = selection.program
        self._nodes: dict[int, tuple[Node, Footprint]] = {}
        self._callees: dict[object, tuple[Footprint, set[object]]] = {}

    def of(self, node: Node) -> Footprint:
        if id(node) not in self._nodes:
            found, pending = self._scan(node)
            self._nodes[id(node)] = node, self._with_callees(found, pending)
        return self._nodes[id(node)][1]

    def outdates(self, value: typed.Expr, key: str, later: Sequence[Node]) -> bool:
        """Whether `later` may change what `value` reads, and use the name `key` after that."""
        reads, changed = self.of(value).reads, False
        for node in later if reads else ():
            found = self.of(node)
            changes = not reads.isdisjoint(found.writes)
            if key in found.reads:
                if changed:
                    return True
                stores_last = isinstance(node, typed.Assign)
                if changes and (not stores_last or self.of(vars(node)["value"]).writes):
                    return True
            changed |= changes
        return False

    def changes_its_own_terms(self, node: typed.Expr) -> bool:
        """Whether a rule that it calls changes a value that stands beside the call."""
        writes = self.of(node).writes
        return bool(writes) and any(
            isinstance(part, typed.Stored) and part.field in writes for part in walk(node)
        )

    def _with_callees(self, found: Footprint, pending: set[object]) -> Footprint:
        seen = set(pending)
        while pending:
            callee = pending.pop()
            if callee not in self._callees:
                self._callees[callee] = self._scan(*self._parts(callee), own_names=False)
            inner, further = self._callees[callee]
            found.reads |= inner.reads
            found.writes |= inner.writes
            found.refuses |= inner.refuses
            pending |= further - seen
            seen |= further
        return found

    def _scan(self, *nodes: object, own_names: bool = True) -> tuple[Footprint, set[object]]:
        found, callees = Footprint(), set[object]()
        for node in walk(*nodes):
            if place := changed_by(node):
                if isinstance(place, typed.Stored):
                    found.writes.add(place.field)
                    if isinstance(types.element(place.type), types.Card):
                        found.writes.add(_THINGS)
                elif own_names:
                    found.writes.add(place.key)
            match node:
                case typed.Local() if own_names:
                    found.reads.add(node.key)
                case typed.Stored():
                    found.reads.add(node.field)
                    if isinstance(types.element(node.type), types.Entity | types.Card):
                        found.reads.add(_THINGS)
                case typed.Every() | typed.Pile():
                    found.reads.add(_THINGS)
                case typed.New() | typed.Delete():
                    found.writes.add(_THINGS)
                case typed.Builtin() if node.name in typed.ACTIONS:
                    found.writes.add(_THINGS)
                case typed.Require():
                    found.refuses = True
                case typed.Call():
                    callees.add(self.program.routines[node.routine])
                case typed.Emit():
                    callees.add(self.program.events[node.event])
                case typed.ActionCall():
                    callees.add(self.program.decks[node.deck])
        return found, callees

    def _parts(self, callee: object) -> Iterator[object]:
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


def check_call(move: p.RoutineVersion) -> tuple[typed.Call, ...]:
    """The call that `uses` stands for, if the move has one."""
    if not move.check:
        return ()
    return (typed.Call(move.span, types.NOTHING, move.check, tuple(move.bindings.items()), None),)


def changed_by(node: Node) -> typed.Place | None:
    match node:
        case typed.Assign():
            return node.target
        case typed.Pay():
            return node.purse
        case typed.Spend(mode="from", budget=typed.Local() | typed.Stored() as purse):
            return purse
    return None


def has_dice(*nodes: Node) -> bool:
    return any(isinstance(part, typed.Roll) for part in walk(*nodes))


def leaves(block: typed.Block) -> bool:
    return bool(block) and isinstance(block[-1], typed.Return | typed.Stop)


def may_leave(*nodes: Node) -> bool:
    """Whether what follows them in their block may be skipped."""
    parts = list(walk(*nodes))
    if any(isinstance(part, typed.Return) for part in parts):
        return True
    stops = {id(part) for part in parts if isinstance(part, typed.Stop)}
    for loop in parts if stops else ():
        if isinstance(loop, typed.For | typed.While | typed.Spend):
            stops -= set(map(id, walk(loop)))
    return bool(stops)


def always_has_outcome(block: typed.Block) -> bool:
    for node in block:
        match node:
            case typed.Outcome() | typed.Require(condition=typed.Const(value=False)):
                return True
            case typed.If() if node.arms[-1][0] is None:
                if all(always_has_outcome(body) for _, body in node.arms):
                    return True
            case typed.Match() if not node.entries_of:
                if all(always_has_outcome(case.body) for case in node.cases):
                    return True
        if may_leave(node):
            break
    return False
