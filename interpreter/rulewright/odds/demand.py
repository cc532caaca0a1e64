"""Rewriting a function to keep only what will be read.

One pass, from the end to the start, finds the names that are still to be read and how each list
is read: only its sum, say, or its three highest items. On the way it drops what sets a name or a
field that nothing reads, tells each pool of dice how it will be read, and makes each of several
chances in one expression a function of its own, so that equal results are merged early. A list of
chances that change nothing is read as a pool is.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Protocol, TypeAlias, assert_never

from rulewright.ir import core
from rulewright.ir.core import ACTS, CHANCE, NONE, RISK, STATE, Const, Expr, Function, Var
from rulewright.ir.effects import CallGraph, Summary
from rulewright.ir.typed import Field
from rulewright.ir.value import Items, Value
from rulewright.odds import patterns
from rulewright.odds.patterns import NEEDED, WRITES
from rulewright.odds.pools import ITEMS, SIZE, SUM, Reading
from rulewright.source import NOWHERE

Demand: TypeAlias = frozenset[Reading] | None  # None if everything matters, the order of items too
Live: TypeAlias = dict[str, Demand]

NOTHING: frozenset[Reading] = frozenset()  # any value will do
_ITS_SIZE = frozenset([SIZE])
_IN_NO_ORDER = frozenset([ITEMS])
_OF_FIRST: dict[str, frozenset[Reading]] = {
    "sum": frozenset([SUM]),
    "highest": frozenset([Reading("items", "high")]),
    "lowest": frozenset([Reading("items", "low")]),
    **dict.fromkeys(("size", "has_items"), _ITS_SIZE),
    **dict.fromkeys(("any", "all", "within"), _IN_NO_ORDER),
}
_ORDER_FREE = frozenset({"less", "distinct", "reversed", "flatten", "reroll", "clamp", "names"})
_COMPOUND = core.Do | core.Query | core.Logic | core.Conditional
_LONGEST_ARGUMENT = 12  # nodes


class Planner(Protocol):
    """What the rewriting of one function needs of the whole."""

    graph: CallGraph

    def is_watched(self, field: Field) -> bool: ...

    def call(self, targets: Sequence[Summary], demand: Demand) -> tuple[Live, object]:
        """What these functions need of their parameters, by place, and a list of things with a
        `call`."""

    @property
    def independent(self) -> core.Work:
        """Takes the run and some calls, each a plan and its arguments. Gives their values."""

    def chance(self, node: core.Op, demand: Demand) -> core.Op:
        """An operation as exact odds have it."""

    def expecting(self, value: object, readings: Callable[[], Iterable[Reading]]) -> object:
        """Gives the value, and tells the next pool how it is read."""


def joined(first: Demand, second: Demand) -> Demand:
    return None if first is None or second is None else first | second


def _merge(live: Live, other: Live) -> Live:
    for name, demand in other.items():
        live[name] = joined(live[name], demand) if name in live else demand
    return live


def _in_no_order(demand: Demand) -> Demand:
    return None if demand is None else _IN_NO_ORDER


def _as_a_list(demand: Demand) -> Demand:
    """For an operation that is there for its risks, which lie in the size."""
    return _ITS_SIZE if demand == NOTHING else demand


def _as_a_part(demand: Demand) -> Demand:
    """The best of a whole list may be any of the best of a part of it."""
    return demand and frozenset(r._replace(what="items") if r.end else r for r in demand)


def _unless(demand: Demand, is_unknown: Callable[[Expr], bool]) -> Demand:
    """A reading whose argument cannot be known when the dice are rolled needs all the items."""

    def known(reading: Reading) -> Reading:
        if reading.what == "part":
            at, inner = reading.argument
            return reading._replace(argument=(at, _unless(inner, is_unknown)))
        return ITEMS if reading.argument and is_unknown(reading.argument) else reading

    return demand and frozenset(map(known, demand))


def portable(demand: Demand) -> Demand:
    """As another function can meet it."""
    return _unless(demand, lambda argument: not isinstance(argument, Const))


class Rewriter:
    """`before` has the names that are live before each new statement, `at` those where each label
    leads, and `needs` those at the start."""

    def __init__(self, planner: Planner, function: Function, demand: Demand) -> None:
        self.planner, self.effects = planner, planner.graph.effects
        self.before: dict[core.Stmt, tuple[str, ...]] = {}
        self.at: dict[core.Label, Live] = {}
        self._heads: dict[core.Label, Live] = {}
        self._made: dict[core.For, core.Block] = {}
        self._queries: dict[core.For, core.Stmt] = {}
        self._gathering: dict[object, Expr] = {}
        self._outlined: dict[object, Function] = {}
        self.at_end: Live = {}
        result = self.expression(function.result, demand, self.at_end)
        body, self.needs = self.block(function.body, self.at_end)
        self.function = Function(function.parameters, body, result)

    def block(self, nodes: core.Block, after: Live) -> tuple[core.Block, Live]:
        body, live, pending = [], dict(after), list(nodes)
        while pending:
            node = pending.pop()
            if isinstance(node, core.For) and self.effects(node) & CHANCE:
                pending += self._collected(node, pending, live) or self._round_by_round(node)
            elif new := self.statement(node, live):
                self.before[new] = tuple(live)
                body.append(new)
        return tuple(body[::-1]), live

    def statement(self, node: core.Stmt, live: Live) -> core.Stmt | None:
        """Turns `live` from what follows the statement into what comes before it."""
        match node:
            case core.Set():
                if node.name not in live and not self.effects(node.value) & NEEDED:
                    return None
                demand = live.pop(node.name, NOTHING)
                _forget(live, node.name)
                return core.Set(node.name, self.expression(node.value, demand, live))
            case core.Eval() | core.Store():
                field = changed_field(self.planner.graph, node)
                if field and not self.planner.is_watched(field):
                    return None
                if isinstance(node, core.Eval):
                    return core.Eval(self.expression(node.value, NOTHING, live))
                value = self.expression(node.value, None, live)
                owner = node.owner and self.expression(node.owner, None, live)
                return core.Store(node.field, owner, value)
            case core.Charge():
                self.expression(node.at, None, live)
                return core.Charge(node.steps, node.at)
            case core.Exit():
                live.clear()
                live |= self.at[node.label]
                return core.Exit(node.label)
            case core.Branch():
                after, arms = dict(live), []
                otherwise, rest = self.block(node.otherwise, after)
                for test, nodes in reversed(node.arms):
                    body, own = self.block(nodes, after)
                    arms.append((self.expression(test, None, _merge(rest, own)), body))
                live.clear()
                live |= rest
                return core.Branch(tuple(arms[::-1]), otherwise)
            case core.Loop() | core.For():
                return self._loop(node, live)
            case _:
                assert_never(node)

    def _loop(self, node: core.Loop | core.For, live: Live) -> core.Stmt:
        after = self.at[node.label] = dict(live)
        if isinstance(node, core.Loop) and node.ends == "once":
            body, head = self.block(node.body, after)
        else:
            head = self._heads.setdefault(node.label, {})
            _merge(head, after if isinstance(node, core.For) else {})
            while True:
                body, needs = self.block(node.body, head)
                if isinstance(node, core.For):
                    needs.pop(node.name, None)
                    _forget(needs, node.name)
                if dict(head) == _merge(head, needs):
                    break
        live.clear()
        live |= head
        if isinstance(node, core.For):
            return replace(node, items=self.expression(node.items, None, live), body=body)
        return replace(node, body=body)

    def _collected(self, node: core.For, earlier: list[core.Stmt], live: Live) -> core.Block:
        """A loop that only fills an empty list, as the query that gives the same list."""
        match node.body:
            case (
                core.Charge() as charge,
                core.Set(name, core.Op("extend", _, (Var(same), core.Op("pack", _, (item,)), _))),
            ) if name == same and live.get(name) and self._is_independent(item):
                last = next((it for it in reversed(earlier) if patterns.mentions(it, name)), None)
            case _:
                return ()
        if not (isinstance(last, core.Set) and last.name == name and patterns.is_empty(last.value)):
            return ()
        if patterns.mentions(item, name) or self.effects(node.items) & CHANCE:
            return ()
        if node not in self._queries:
            items = core.inline("rounds", "{0}", node.items)
            query = core.Query(node.name, items, None, None, core.Do((charge,), item))
            self._queries[node] = core.Set(name, query)
        return (self._queries[node],)

    def _round_by_round(self, node: core.For) -> core.Block:
        """The items still to come are part of each world. A pool is rolled a die a round."""
        if node not in self._made:
            rest, items = Var(f"!rest {len(self._made)}"), node.items
            opening: core.Block = ()
            item: Expr = core.inline("next", "{0}[0]", rest)
            if isinstance(items, core.Do) and isinstance(items.value, core.Roll):
                opening, items = items.body, items.value
            if isinstance(items, core.Op) and patterns.is_die_by_die(items):
                item = replace(items, operands=(NONE, *items.operands[1:]))
                items = core.inline("range", "range({0})", items.operands[0])
            elif isinstance(items, core.Roll) and items.count:
                count, faces = Var(rest.name + " count"), Var(rest.name + " faces")
                opening += core.Set(count.name, items.count), core.Set(faces.name, items.faces)
                item = core.Roll(None, faces, items.span)
                items = core.inline("range", "range({0})", count)
            body = (
                core.when(core.negated(rest), core.Exit(node.label)),
                core.Set(node.name, item),
                core.Set(rest.name, core.inline("rest", "{0}[1:]", rest)),
                *node.body,
            )
            loop = core.Loop(node.label, body, "surely", node.span)
            self._made[node] = *opening, core.Set(rest.name, items), loop
        return self._made[node]

    # Expressions add what they read to `live`, from the last operand to the first.

    def expression(self, node: Expr, demand: Demand, live: Live) -> Expr:
        if demand == NOTHING and not self.effects(node) & NEEDED:
            return NONE
        match node:
            case Const():
                return node
            case Var():
                demand = _unless(demand, lambda argument: bool(self.effects(argument) & STATE))
                live[node.name] = joined(live[node.name], demand) if node.name in live else demand
                return Var(node.name) if node.freezes else node
            case core.Op():
                return self._operation(node, demand, live)
            case core.Roll() if demand == NOTHING:
                return self._unread([node.count or NONE, node.faces], live)
            case core.Roll():
                faces = self.expression(node.faces, None, live)
                if node.count is None:
                    return core.Roll(None, faces, node.span)
                faces = self._read_as(faces, demand, live)
                return core.Roll(self.expression(node.count, None, live), faces, node.span)
            case core.Call():
                targets = list(map(self.planner.graph.summary, node.targets))
                return self._call(targets, node.which, node.arguments, demand, live)
            case core.Load():
                key = node.key and self.expression(node.key, None, live)
                owner = node.owner and self.expression(node.owner, None, live)
                return core.Load(node.field, owner, key, node.freezes)
            case core.Logic():
                operands = self._operands(node.operands, [None] * len(node.operands), live)
                return core.Logic(node.operator, operands)
            case core.Conditional():
                then = self.expression(node.then, demand, live)
                otherwise = self.expression(node.otherwise, demand, live)
                return core.Conditional(self.expression(node.test, None, live), then, otherwise)
            case core.Do():
                inner = dict(live)
                value = self.expression(node.value, demand, inner)
                body, inner = self.block(node.body, inner)
                _merge(live, inner)  # it may not be reached, so what it sets stays live
                return core.Do(body, value)
            case core.Query():
                return self._query(node, demand, live)
            case _:
                assert_never(node)

    def _operands(
        self, nodes: Sequence[Expr], demands: Sequence[Demand], live: Live
    ) -> tuple[Expr, ...]:
        is_crowded = len(nodes) > 1 and self._chances(nodes) > 1
        operands = []
        for node, demand in zip(nodes[::-1], demands[::-1], strict=True):
            effects = self.effects(node) if is_crowded and not patterns.is_one(node) else 0
            if effects & CHANCE and (demand != NOTHING or effects & NEEDED):
                operands.append(self._apart(node, node, demand, live))
            else:
                operands.append(self.expression(node, demand, live))
        return tuple(operands[::-1])

    def _chances(self, nodes: Sequence[Expr]) -> int:
        """How many of these involve chance."""
        found = 0
        for node in nodes:
            if type(node) is not Const and type(node) is not Var and self.effects(node) & CHANCE:
                found += 1
        return found

    def _unread(self, nodes: Sequence[Expr], live: Live) -> Expr:
        """Only what these do."""
        needed = [node for node in nodes if self.effects(node) & NEEDED]
        operands = self._operands(needed, [NOTHING] * len(needed), live)
        return core.inline("unread", f"({core.slots(len(needed))}None,)[-1]", *operands)

    def _apart(self, key: object, node: Expr, demand: Demand, live: Live) -> Expr:
        """An expression as a function of its own, unless it sets a name of this one."""
        if key not in self._outlined:
            if patterns.sets_a_name(node):
                return self.expression(node, demand, live)
            parts = list(core.walk(node))
            own = {it.name for it in parts if isinstance(it, core.Set | core.For | core.Query)}
            read = dict.fromkeys(it.name for it in parts if isinstance(it, Var))
            free = tuple(name for name in read if name not in own)
            body, value = (node.body, node.value) if isinstance(node, core.Do) else ((), node)
            self._outlined[key] = Function(free, (*body, core.Set("!0", value)), Var("!0"))
        function = self._outlined[key]
        target = Summary(function, effects=self.effects(node))
        arguments = [Var(name) for name in function.parameters]
        return self._call([target], None, arguments, demand, live)

    def _call(
        self,
        targets: Sequence[Summary],
        which: Expr | None,
        arguments: Sequence[Expr],
        demand: Demand,
        live: Live,
    ) -> Expr:
        needs, plans = self.planner.call(targets, portable(demand))
        demands = [needs.get(str(at), NOTHING) for at in range(len(arguments))]
        operands = self._operands([which or Const(0), *arguments], [None, *demands], live)
        code = "{plans}[{0}].call(run, " + core.slots(len(operands))[len("{0}, ") :] + ")"
        effects = RISK
        for target in targets:
            effects |= target.effects
        return core.inline("call", code, *operands, effects=effects, plans=plans)

    def _operation(self, node: core.Op, demand: Demand, live: Live) -> Expr:
        operands = node.operands
        if demand == NOTHING and patterns.is_harmless(node):
            return self._unread(operands, live)
        demands = self._demands(node, demand)
        is_list = node.name == "pack" and demand and all(it.what != "part" for it in demand)
        if is_list and self._chances(operands) > 1 and self._is_independent(node):
            calls = core.pack(*(self._deferred(it, demand, live) for it in operands))
            return self._pooled(calls, node, demand, live)
        if node.name == "pack" and demand and all(it.what == "part" for it in demand):
            parts: dict[int, Demand] = {}
            for at, inner in (it.argument for it in demand):
                parts[at] = joined(parts.get(at, NOTHING), inner)
            demands = [parts.get(at, NOTHING) for at in range(len(operands))]
        new = list(self._operands(operands, demands, live))
        if node.name == "reroll":  # the new dice join those that are kept
            new[-1] = self._read_as(new[-1], portable(_as_a_part(_as_a_list(demand))), live)
        elif node.name == "throw" and demand and patterns.gives_a_pool(node):
            new[-1] = self._read_as(new[-1], demand, live)
        found = core.Op(node.name, node.code, tuple(new), node.constants, node.effects, node.topic)
        return self.planner.chance(found, demand)

    def _demands(self, node: core.Op, demand: Demand) -> list[Demand]:
        name = node.name
        first: list[Demand] = []
        if name in _OF_FIRST:
            first = [_OF_FIRST[name]]
        elif name in ("same", "record"):
            first = [_as_a_list(demand)]
        elif name in ("join", "extend"):
            first = [_as_a_part(_as_a_list(demand))] * len(node.operands)
        elif name in _ORDER_FREE:
            first = [_in_no_order(demand), _IN_NO_ORDER]
        elif name == "in":
            first = [None, _IN_NO_ORDER]
        elif name == "outside":
            first = [_IN_NO_ORDER] * 2
        elif name == "item":
            first = [frozenset([Reading("part", None, (node.constants["at"], demand))])]
        elif name in ("count", "keep_highest", "keep_lowest"):
            first = [frozenset([self._reading(node, demand)]), _IN_NO_ORDER]
        return [*first, *[None] * len(node.operands)][: len(node.operands)]

    def _reading(self, node: core.Op, demand: Demand) -> Reading:
        """Its argument is worked out early, when the dice are rolled, so that must be harmless."""
        source, argument = node.operands
        effects = self.effects(argument)
        if not isinstance(argument, Const):
            parts = list(core.walk(argument))
            is_plain = not any(isinstance(it, _COMPOUND) for it in parts)
            may_change = effects & STATE and self.effects(source) & WRITES
            if effects & ACTS or may_change or len(parts) > _LONGEST_ARGUMENT or not is_plain:
                return ITEMS
        if node.name == "count":
            return Reading("count", None, argument)
        is_summed = demand is not None and demand <= {SUM, SIZE}
        end: Literal["high", "low"] = "high" if "high" in node.name else "low"
        return Reading("sum" if is_summed else "items", end, argument)

    def _read_as(self, last: Expr, demand: Demand, live: Live) -> Expr:
        """The last operand of a roll, which also says how the pool is read."""
        if demand is None:
            return last
        readings = sorted(demand, key=lambda it: (it.what, it.end or ""))
        arguments = core.pack(
            *[self.expression(it.argument or NONE, None, live) for it in readings]
        )
        thunk: Expr
        if isinstance(arguments, Const):
            thunk = Const(partial(_filled, readings, arguments.value))
        else:
            code = "(lambda: {f}({readings}, {0}))"
            thunk = core.inline("later", code, arguments, f=_filled, readings=readings)
        return core.pure("expect", self.planner.expecting, last, thunk)

    def _is_independent(self, node: Expr) -> bool:
        """Whether it can be worked out apart from all else."""
        return not self.effects(node) & WRITES and not patterns.sets_a_name(node)

    def _deferred(self, node: Expr, demand: Demand, live: Live) -> Expr:
        """An item of a list as a plan and its arguments, not yet called."""
        call = self._apart(node, node, NOTHING if demand in (NOTHING, _ITS_SIZE) else None, live)
        assert isinstance(call, core.Op)
        code = "({plans}[{0}], " + core.slots(len(call.operands))[len("{0}, ") :] + ")"
        return core.Op("deferred", code, call.operands, call.constants)

    def _pooled(self, calls: Expr, items: Expr, demand: Demand, live: Live) -> Expr:
        calls, effects = self._read_as(calls, demand, live), self.effects(items) | RISK
        return core.apply("independent", self.planner.independent, calls, effects=effects)

    def _sifted(self, node: core.Query, demand: Demand, live: Live) -> Expr:
        """A query whose `where` is a matter of chance goes through its items round by round."""
        assert node.where
        if node.order or node.value:
            if (key := (node, None)) not in self._gathering:
                source = replace(node, order=None, value=None)
                self._gathering[key] = replace(node, source=source, where=None)
            return self.expression(self._gathering[key], demand, live)
        add = _counted if demand in (NOTHING, _ITS_SIZE) else _adding(demand)
        return self._gathered(node, add, node.source, node.where, Var(node.name), live)

    def _gathered(
        self,
        node: core.Query,
        add: core.Work,
        items: Expr,
        test: Expr | None,
        item: Expr,
        live: Live,
    ) -> Expr:
        if (key := (node, add)) not in self._gathering:
            found = Var(f"!{len(self._gathering)} found")
            step = core.Set(found.name, core.pure("add", add, found, item))
            body = (core.when(test, step) if test else step,)
            loop = core.For(core.Label(), node.name, items, body, NOWHERE)
            self._gathering[key] = core.Do((core.Set(found.name, Const(())), loop), found)
        return self._apart(key, self._gathering[key], None, live)

    def _query(self, node: core.Query, demand: Demand, live: Live) -> Expr:
        if self.effects(node.where) & CHANCE:
            return self._sifted(node, demand, live)
        if node.value and self.effects(node.value) & CHANCE:
            if demand is not None and self._is_independent(node.value):
                call = self._deferred(node.value, demand, live)
                calls = self._clauses(node, call, None, live)
                return self._pooled(calls, node.value, demand, live)
            items = replace(node, value=None) if node.where or node.order else node.source
            return self._gathered(node, _adding(demand), items, None, node.value, live)
        value = node.value and self.expression(node.value, None, live)
        acts = self.effects(node.where, node.order, node.value) & ACTS
        return self._clauses(node, value, None if acts else _in_no_order(demand), live)

    def _clauses(self, node: core.Query, value: Expr | None, demand: Demand, live: Live) -> Expr:
        """A query whose `value` has been rewritten. `demand` is that on its source."""
        order, where = (it and self.expression(it, None, live) for it in (node.order, node.where))
        live.pop(node.name, None)
        _forget(live, node.name)
        source = self.expression(node.source, demand, live)
        return core.Query(node.name, source, where, order, value)


def changed_field(graph: CallGraph, node: core.Node) -> Field | None:
    """The field, if a statement does nothing but change it."""
    if isinstance(node, core.Store):
        return None if graph.effects(node.owner, node.value) & NEEDED else node.field
    if isinstance(node, core.Eval) and isinstance(change := node.value, core.Op):
        is_needed = change.effects & RISK or graph.effects(*change.operands) & NEEDED
        return change.topic if isinstance(change.topic, Field) and not is_needed else None
    return None


def _forget(live: Live, name: str) -> None:
    """Before a name is set, no reading can use it."""

    def uses_it(argument: Expr) -> bool:
        return any(isinstance(it, Var) and it.name == name for it in core.walk(argument))

    live |= {other: _unless(demand, uses_it) for other, demand in live.items() if demand}


def _filled(readings: Sequence[Reading], arguments: Any) -> list[Reading]:
    return [Reading(it.what, it.end, value) for it, value in zip(readings, arguments, strict=True)]


def _adding(demand: Demand) -> core.Work:
    """What adds an item to a list, keeping no more than is read."""
    if demand is None:
        return _appended
    return _summed if demand - _ITS_SIZE == {SUM} else _sorted_in


def _counted(items: Items, item: Value) -> Items:
    return *items, None


def _appended(items: Items, item: Value) -> Items:
    return *items, item


def _sorted_in(items: Items, item: Value) -> Items:
    return tuple(sorted((*items, item), key=repr))


def _summed(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    """A list of the same size and sum."""
    return (items[0] + item, 0, *items[1:]) if items else (item,)
