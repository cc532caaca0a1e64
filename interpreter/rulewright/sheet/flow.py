"""What a piece of a rule may read, change or skip.

`ir/effects.py` sums up whole lowered functions. This is asked of single statements as they are
written, and of their local names. What each kind of node does by itself is in `statements.facts`.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, TypeVar

from rulewright.i18n.phrase import Phrase
from rulewright.ir import program as p
from rulewright.ir import reach, typed, types
from rulewright.ir.selection import Selection
from rulewright.syntax.ast import Node

# Players see what is `noticed`. A statement that `stores` sets a value. `looks` and `moves` are
# about which entities and cards there are.
Trait = Literal[
    "noticed", "stores", "looks", "moves", "calls", "rolls", "picks", "refuses",
    "repeats", "stops", "returns",
]  # fmt: skip
_LEAVING = frozenset({"returns", "stops"})
_N = TypeVar("_N", bound=Node)
_Code = typed.Expr | typed.Stmt
_HEARD = typed.Say | typed.Ask | typed.Pick | typed.Choose | typed.Spend
Callee = p.Routine | p.Event | p.Deck
Topic = typed.Field | str | None  # a field, a local name's key, or which things there are


@dataclass(slots=True)
class Facts:
    """What one node does, without its parts."""

    traits: tuple[Trait, ...] = ()
    changes: typed.Place | None = None
    callee: Callee | None = None
    reads: tuple[typed.Field, ...] = ()  # without naming them
    writes: tuple[typed.Field, ...] = ()  # other than by assigning to them
    handles: types.Type | None = None  # the entities or cards that it adds, moves or removes


PLAIN = Facts()


@dataclass
class Footprint:
    reads: set[Topic] = field(default_factory=set)
    writes: set[Topic] = field(default_factory=set)
    refuses: bool = False
    handles: set[types.Type] = field(default_factory=set)


class Flow:
    """Nodes are equal by value, so what is known of each is kept by its `id`."""

    def __init__(self, selection: Selection, facts: Callable[[p.Program, _Code], Facts]) -> None:
        self.selection = selection
        self._facts = facts
        self._own: dict[int, Facts] = {}
        self._traits: dict[int, frozenset[Trait]] = {}
        self._nodes: list[Node] = []  # in the order written, so that a node's parts follow it
        self._places: dict[int, slice] = {}
        self._footprints: dict[int, Footprint] = {}
        self._scan_callee = cache(lambda callee: self._scan(*self.parts(callee), own_names=False))
        self._is_noticed = cache(self._does_something)

    def own(self, node: Node) -> Facts:
        if id(node) not in self._own:
            self._index(node)
        return self._own[id(node)]

    def traits(self, node: Node) -> frozenset[Trait]:
        """Its own and its parts'. A `stop` does not count outside its loop."""
        traits = self._traits.get(id(node))
        return self._index(node) if traits is None else traits

    def has(self, trait: Trait, *roots: object) -> bool:
        return any(trait in self.traits(root) for root in among(roots))

    def nodes(self, *roots: object) -> list[Node]:
        """Every node at or under `roots`, in the order written."""
        found: list[Node] = []
        for root in among(roots):
            self.traits(root)
            found += self._nodes[self._places[id(root)]]
        return found

    def find(self, kind: type[_N], *roots: object) -> list[_N]:
        return [node for node in self.nodes(roots) if isinstance(node, kind)]

    def _index(self, node: Node) -> frozenset[Trait]:
        key, start = id(node), len(self._nodes)
        self._nodes.append(node)
        own = self._facts(self.selection.program, node) if isinstance(node, _Code) else PLAIN
        traits = frozenset(own.traits)
        for part in among(vars(node).values()):
            traits |= self._index(part)
        if "repeats" in own.traits:
            traits -= {"stops"}
        self._own[key], self._traits[key] = own, traits
        self._places[key] = slice(start, len(self._nodes))
        return traits

    def may_leave(self, *nodes: Node) -> bool:
        """Whether what follows them in their block may be skipped."""
        return not all(map(_LEAVING.isdisjoint, map(self.traits, nodes)))

    def leaves(self, block: typed.Block) -> bool:
        return bool(block) and not _LEAVING.isdisjoint(self.own(block[-1]).traits)

    def always_run(self, block: typed.Block) -> typed.Block:
        """The statements that always run."""
        return block[: next((at for at, x in enumerate(block, 1) if self.may_leave(x)), None)]

    def of(self, node: Node) -> Footprint:
        """Through all that it calls."""
        if id(node) not in self._footprints:
            self._footprints[id(node)] = self._through(node, lambda _: False)
        return self._footprints[id(node)]

    def in_view(self, *roots: object, but: Container[Callee] = ()) -> Footprint:
        """Through all that they call, `but` for some, and for the rules that only keep books."""
        return self._through(
            roots, lambda it: it in but or (isinstance(it, p.Routine) and it.hidden)
        )

    def _through(self, roots: object, is_skipped: Callable[[Callee], bool]) -> Footprint:
        found, callees = self._scan(roots)
        pending = list(callees)
        for callee in (it for it in pending if not is_skipped(it)):
            inner, further = self._scan_callee(callee)
            found.reads |= inner.reads
            found.writes |= inner.writes
            found.handles |= inner.handles
            found.refuses |= inner.refuses
            pending += further - callees
            callees |= further
        return found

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

    def passes_the_turn(self, node: Node) -> bool:
        active = self.selection.program.course.states.get("active")
        return active is not None and active in self.of(node).writes

    @cached_property
    def eliminates(self) -> bool:
        """Whether anything in the packs can put a player out."""
        program = self.selection.program
        code = [reach.of_routine(program, it) for it in program.routines.values()]
        code += map(reach.of_event, program.events.values())
        found = reach.reached(program, *(part for parts in code for part in parts))
        return any(isinstance(it, typed.Turn) and it.action == "eliminate" for it in found)

    def version(self, call: typed.Call) -> p.RoutineVersion:
        versions = self.selection.program.routines[call.routine].versions
        return self.selection.top(versions, call.below)

    def extensions(self, version: p.RoutineVersion) -> list[p.Extension]:
        routine = self.selection.program.routines[version.node.name.id]
        return [x for x in routine.extensions if self.selection.is_on(x.origin)]

    def hooks(self, version: p.RoutineVersion, time: str | None = None) -> list[p.Hook]:
        return self.selection.hooks(self.selection.program.routines[version.node.name.id], time)

    def is_hooked(self, call: typed.Call) -> bool:
        return call.below is None and bool(self.hooks(self.version(call)))

    def is_named(self, call: typed.Call) -> bool:
        """Whether it is told by its name, and never in place or as its formula. The body of a
        rule that has hooks is not the whole rule."""
        if self.is_table(call) or self.is_hooked(call):
            return True
        version = self.version(call)
        return call.below is None and (isinstance(version.label, Phrase) or bool(version.shown))

    def is_table(self, node: typed.Expr) -> bool:
        routines = self.selection.program.routines
        return isinstance(node, typed.Call) and routines[node.routine].kind == "table"

    def notices(self, call: typed.Call) -> bool:
        """Whether players would notice it, or it only checks, works out a value or keeps books."""
        return self._is_noticed(self.version(call))

    def _does_something(self, first: p.RoutineVersion) -> bool:
        """In a `hidden` rule, and all that it calls, only what is said, rolled or asked counts."""
        routines = self.selection.program.routines
        found = [(first, False)]
        for version, within_hidden in found:
            is_hidden = within_hidden or routines[version.node.name.id].hidden
            added: list[p.Part] = [*self.extensions(version), *self.hooks(version)]
            bodies = version.body, *(part.body for part in added)
            if is_hidden:
                if self.has("rolls", bodies) or any(
                    isinstance(x, _HEARD) for x in self.nodes(bodies)
                ):
                    return True
            elif (
                version.check
                or version.sections
                or self.has("noticed", bodies)
                or any(it.handles or it.writes for it in map(self.of, version.parameters))
            ):
                return True
            called = {(self.version(call), is_hidden) for call in self.find(typed.Call, bodies)}
            found += called.difference(found)
        return False

    def _scan(self, *roots: object, own_names: bool = True) -> tuple[Footprint, set[Callee]]:
        found, callees = Footprint(refuses=self.has("refuses", roots)), set[Callee]()
        found.reads.update([None] * self.has("looks", roots))
        found.writes.update([None] * self.has("moves", roots))
        for node in self.nodes(roots):
            if isinstance(node, typed.Stored):
                found.reads.add(node.field)
            elif own_names and isinstance(node, typed.Local):
                found.reads.add(node.key)
            own = self._own[id(node)]
            found.reads.update(own.reads)
            found.writes.update(own.writes)
            found.handles.update([types.element(own.handles)] if own.handles else [])
            if own.callee:
                callees.add(own.callee)
            if isinstance(own.changes, typed.Stored):
                moves = isinstance(types.element(own.changes.type), types.Card)
                found.writes.update([own.changes.field, *[None] * moves])
            elif own_names and own.changes:
                found.writes.add(own.changes.key)
            if isinstance(node, typed.Emit):
                found.writes.update(self._ended_by(node.event))
        for linked in self.selection.linked:  # a bound that moves may move the value
            if not found.writes.isdisjoint(self.selection.field(linked).bounds):
                found.writes.add(linked)
        return found, callees

    def lasting(self, event: str) -> list[p.Ability]:
        """The abilities whose time is counted in an event."""
        selection = self.selection
        abilities = filter(selection.has, selection.program.abilities.values())
        return [it for it in abilities if (selection.lasts(it) or (0, ""))[1] == event]

    def _ended_by(self, event: str) -> list[typed.Field]:
        entities = self.selection.program.entities
        return [held for it in self.lasting(event) for held in entities[it.entity].ability_lists]

    def parts(self, callee: Callee) -> Iterator[object]:
        is_on = self.selection.is_on
        match callee:
            case p.Routine():
                for part in (x for x in callee.parts if is_on(x.origin)):
                    yield part.code
                    yield check_call(part) if isinstance(part, p.RoutineVersion) else ()
            case p.Event():
                yield from (body for origin, body in callee.handlers if is_on(origin))
            case p.Deck():
                for each in callee.card_sets:
                    for version in each.parts:
                        yield from version.actions.values()


def among(values: Iterable[object]) -> list[Node]:
    """The nodes in them, and in their tuples, without the nodes' own parts."""
    found = []
    for value in values:
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            found += among(value)
    return found


def check_call(move: p.RoutineVersion) -> tuple[typed.Call, ...]:
    """The call that `uses` stands for, if the move has one."""
    if not move.check:
        return ()
    return (typed.Call(move.span, types.NOTHING, move.check, tuple(move.bindings.items()), None),)
