"""A move and all that it calls, each rewritten for what is read of it, as chances to explore."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeGuard

from rulewright import limits
from rulewright.compiler.codegen import Compiled, compile_function
from rulewright.i18n.phrase import Shown
from rulewright.ir import core
from rulewright.ir.core import CHANCE, CHANGES, ROLLS, STATE, Function
from rulewright.ir.effects import Summary
from rulewright.ir.typed import Field
from rulewright.odds import demand as demands
from rulewright.odds.cards import Lookalikes
from rulewright.odds.demand import Demand, Live, Rewriter
from rulewright.odds.direct import direct
from rulewright.odds.explorer import Explorer, Unresolved, Ways
from rulewright.odds.job import Job
from rulewright.odds.snapshots import Snapshot
from rulewright.odds.spread import Spread, TooMuch, coarsened, of_weights
from rulewright.odds.throws import NO_END, Throws
from rulewright.odds.walker import LONG_LOOP, Walker
from rulewright.runtime import lists
from rulewright.runtime.builtins import Site
from rulewright.runtime.chance import Labels
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.decks import MOVE_COST, Deck
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.texts import Filled
from rulewright.runtime.transaction import Run, too_deep
from rulewright.source import Span

DEEP_CALL = Unresolved()
_UNLIKELY = (
    1e-4  # of a horizon's share: the least that a way of an endless recursion is followed for
)


@dataclass(frozen=True)
class Horizon:
    """How far to follow what may have no end: until a loop has less than `share` of what entered
    it or has gone `rounds`, and through recursive calls `depth` deep."""

    share: float
    rounds: float
    depth: int
    groups_cards: bool = True

    def gives_up(self, share: float, rounds: int) -> bool:
        return share < self.share or rounds > self.rounds


class Plan:
    """One function, for one demand on its result. `needs` is None while it is being rewritten."""

    rewritten: Rewriter

    def __init__(self, planner: Planner, of: Summary, demand: Demand) -> None:
        self._planner, self._effects, self._is_recursive = planner, of.effects, of.is_recursive
        self._is_unread = demand == demands.NOTHING and of.effects & CHANGES != CHANGES
        self.needs: Live | None = None

    @cached_property
    def compiled(self) -> Compiled:
        counts_depth = self._is_recursive and not self._effects & CHANCE
        function = self.rewritten.function
        found = None if counts_depth else direct(function)
        return found or compile_function(self._planner.engine, function, counts_depth)

    @cached_property
    def is_simple(self) -> bool:
        """Whether it has at most one chance, met once, and so gains nothing from merging worlds."""
        function, chances = self.rewritten.function, 0
        for node in core.walk(*function.body, function.result):
            if isinstance(node, core.Loop) and node.ends != "once":
                chances += 2 * bool(self._planner.graph.effects(node) & CHANCE)
            elif type(node) is core.Roll or (type(node) is core.Op and node.effects & CHANCE):
                chances += 1
            if chances > 1:
                return False
        return True

    @cached_property
    def _ways(self) -> Ways:
        planner = self._planner
        explorer, horizon = planner.explorer, planner.horizon
        function = self.rewritten.function
        parts = core.walk(*function.body) if self._is_recursive else ()
        is_table = any(isinstance(it, core.Op) and it.name == "row" for it in parts)
        ways: Ways
        if is_table:
            ways = partial(explorer.explore, self.compiled, weighs_steps=True)
        elif self.is_simple:
            ways = partial(explorer.explore, self.compiled)
        else:
            ways = Walker(planner.engine, explorer, self.rewritten, horizon.gives_up).ways

        def within_bounds(inputs: tuple[object, ...], start: Snapshot | None) -> Spread:
            found = ways(inputs, start)
            if Unresolved not in map(type, found.items):
                return found
            if is_table and self._is_unread and (ending := _sure_ending(found, horizon)):
                return Spread([ending], [1], 1, found.steps)
            # The deeper a call is, the more rarely it is made, and the less of it matters.
            least = _UNLIKELY * horizon.share ** (1 - explorer.run.depth / horizon.depth)
            return coarsened(found, least, NO_END if is_table else LONG_LOOP)

        return explorer.remembered(within_bounds if self._is_recursive and horizon.share else ways)

    def spread(self, run: Run, arguments: tuple[Any, ...]) -> Spread:
        """The ways of a call from the state as it is now."""
        run.depth += self._is_recursive
        if run.depth >= limits.CALL_DEPTH:
            raise too_deep(arguments[0])
        if run.depth > self._planner.horizon.depth:
            raise DEEP_CALL
        snapshots = self._planner.explorer.snapshots
        found = self._ways(arguments, snapshots.capture() if self._effects & STATE else None)
        run.depth -= self._is_recursive
        return found

    @cached_property
    def call(self) -> Compiled:
        """One that involves chance takes one of its ways."""
        if not self._effects & CHANCE:
            return self.compiled
        explorer, snapshots = self._planner.explorer, self._planner.explorer.snapshots

        def call(run: Run, *arguments: Span) -> object:
            if explorer.is_new():
                explorer.add(self.spread(run, arguments))
            if type(item := explorer.take()) is not tuple:
                raise item
            if item[1]:
                snapshots.enter(item[1])
            return item[0]

        return call


class Planner:
    def __init__(self, job: Job, horizon: Horizon, budget: int) -> None:
        self.job, self.horizon, self.engine = job, horizon, job.engine
        self.graph, self.policy = job.engine.graph, job.policy()
        self.explorer = _Dealer(self, budget)
        self.expecting = self.explorer.expecting
        self._throws = Throws(self.explorer, horizon.share)
        self.independent = self._throws.independent
        self.drawn_from: dict[Span, Deck] = {}
        self._ordered_piles: set[str] = set()
        self._plans: dict[tuple[Function, Demand], Plan] = {}
        self._lookers = [it.callee for it in job.engine.invariants]
        self._lookers += [job.observed] if job.observed else []

    def plan(self, target: Summary, demand: Demand = None) -> Plan:
        function = target.function
        if (plan := self._plans.get((function, demand))) is None:
            plan = self._plans[function, demand] = Plan(self, target, demand)
            self.explorer.charge(20 * len(function.body))
            plan.rewritten = rewritten = Rewriter(self, function, demand)
            plan.needs = {
                str(at): demands.portable(rewritten.needs.get(name))
                for at, name in enumerate(function.parameters)
                if name in rewritten.needs or name == core.AT
            }
        return plan

    def call(self, targets: Sequence[Summary], demand: Demand) -> tuple[Live, object]:
        plans, needs = [self.plan(target, demand) for target in targets], Live()
        for plan, target in zip(plans, targets, strict=True):
            every: Live = dict.fromkeys(map(str, range(len(target.function.parameters))))
            for at, own in (every if plan.needs is None else plan.needs).items():
                needs[at] = demands.joined(needs.get(at, demands.NOTHING), own)
        return needs, plans

    @cached_property
    def _nodes(self) -> list[core.Node]:
        """All that the move, the invariants and the observed value can run."""
        functions = map(self.graph.function, self.graph.reach(self.job.entry, *self._lookers))
        return [node for it in functions for node in core.walk(*it.body, it.result)]

    @cached_property
    def _watched(self) -> set[Field] | None:
        """The fields that are read, other than to change themselves. None if any may be."""
        own, read = set[core.Node](), set(self.job.kept.fields if self.job.kept else ())
        shown = {("words", kind) for kind in self.engine.program.entities}
        for node in self._nodes:
            if field := demands.changed_field(self.graph, node):
                loads = (it for it in core.walk(node) if isinstance(it, core.Load))
                own.update(it for it in loads if it.field is field)
            elif isinstance(node, core.Op) and node.topic in shown:
                return None
            elif isinstance(node, core.Load) and node not in own:
                read.add(node.field)
            elif isinstance(node, core.Op) and node.name == "read":  # by `new` or `copy`
                assert isinstance(node.topic, Field)
                read.add(node.topic)
        return read

    def is_watched(self, field: Field) -> bool:
        return self._watched is None or field in self._watched

    @cached_property
    def lookalikes(self) -> Lookalikes:
        for callee in self._lookers:  # to learn how they read the piles
            self.plan(self.graph.summary(callee))
        is_all_seen = not self.horizon.groups_cards or self._watched is None
        exposed = set(self.engine.decks) if is_all_seen else self._ordered_piles
        exposed.update(self.job.kept.decks if self.job.kept else ())
        return Lookalikes(self.job, self._nodes, exposed, self.explorer.charge)

    def chance(self, node: core.Op, demand: Demand) -> core.Op:
        constants = dict(node.constants)
        if node.name == "identity":  # worlds hold results by what they contain
            node.code, constants = "{f}({0})", {"f": _give_up}
        elif node.name == "record":
            node.code = "{0}"
        elif node.name in ("extend", "join") and demand is not None:
            node.code, constants["g"] = f"{{g}}({node.code})", _in_no_order
        elif node.name == "rounds":
            node.code, constants["f"] = "{f}({0})", self._gone_through
        elif node.name == "text":
            node.code, constants["g"] = f"{{g}}({node.code})", self._paid_for
        elif node.name in ("extend", "less"):  # worlds share their values, and are compared by them
            node.code, constants["g"] = f"{{g}}({node.code})", lists.frozen
        elif node.name in ("throw", "total"):
            work = self._throws.throw if node.name == "throw" else self._throws.total
            constants["f"] = partial(work, demand != demands.NOTHING)
        elif node.name == "row" and "f" in constants and _is_one_die(die := node.operands[0]):
            operands = core.Const(constants["f"]), die.faces
            return core.inline("row", "{f}({0}, {1})", *operands, effects=ROLLS, f=self._throws.row)
        elif node.name == "pile" and demand is None and isinstance(node.topic, tuple):
            self._ordered_piles.add(node.topic[1])
        elif node.name == "draw" and isinstance(site := constants["site"], Site):
            self.drawn_from[site.span] = site.deck
            if demand is not None and len(node.operands) == 2:
                constants["f"] = self._hand
        node.constants = constants
        return node

    def _gone_through(self, items: Sequence[object]) -> Sequence[object]:
        """The items of a loop that has become a query, which does not pay round by round."""
        self.explorer.require_steps(len(items[: limits.STEPS + 1]))
        self.explorer.charge(len(items))
        return items

    def _paid_for(self, text: Filled) -> Filled:
        """Making a text takes far longer than its steps in play say."""
        self.explorer.charge(60 + 4 * text.work)
        return text

    def _hand(self, site: Site, run: Run, why: Shown, size: int) -> object:
        """Several cards in one chance, if the pile has them and none is known to be on top."""
        explorer, deck = self.explorer, site.deck
        if not 0 < size <= len(deck.at(run.cells, "pile")) or run.cells.get(deck.top):
            return tuple([deck.draw(run, why, site.span) for _ in range(size)])
        if explorer.is_new():
            pile = unnumbered(deck.at(run.cells, "pile"))
            explorer.add(self.lookalikes.hands(deck, run, pile, size))
        cards = explorer.take()
        run.spend(MOVE_COST * size, site.span)
        self.lookalikes.note_drawn(deck, run, cards)
        return tuple([deck.deal(run, card) for card in cards])


def _sure_ending(found: Spread, horizon: Horizon) -> object:
    """Of a table that rolls itself and is not read: its only ending, once next to all has come to
    that. The rest would be more of the same."""
    ways = zip(found.items, found.weights, strict=True)
    ended = [(item, weight) for item, weight in ways if not isinstance(item, Unresolved)]
    is_sure = len(ended) == 1 and (found.total - ended[0][1]) / found.total < horizon.share
    return ended[0][0] if is_sure and type(ended[0][0]) is tuple else None


def _in_no_order(items: Sequence[object]) -> tuple[object, ...]:
    return tuple(sorted(items, key=repr))


def _is_one_die(node: core.Expr) -> TypeGuard[core.Roll]:
    return isinstance(node, core.Roll) and not node.count and isinstance(node.faces, core.Const)


def _give_up(value: object) -> Spread:
    raise TooMuch


class _Dealer(Explorer, Answers):
    """Draws and answers in every way, with one branch for the cards that look alike."""

    def __init__(self, planner: Planner, budget: int) -> None:
        super().__init__(planner.job.cells, self, budget)
        self._planner, self.reads_labels = planner, bool(planner.policy.given)

    def draw(self, ids: Sequence[str], labels: Labels, source: Shown, span: Span) -> str:
        planner, deck = self._planner, self._planner.drawn_from.get(span)
        if self.is_new():
            weights = planner.lookalikes.draws(deck, self.run, ids) if deck else Counter(ids)
            self.add(of_weights(weights))
        card: str = self.take()
        if deck:
            planner.lookalikes.note_drawn(deck, self.run, (card,))
        return card

    def answer(self, question: Question) -> object:
        planner = self._planner
        if planner.drawn_from and self.is_new():
            ids = [choice.id for choice in question.choices]
            decks = planner.drawn_from.values()
            planner.lookalikes.note_offered(self.run, decks, ids, self.reads_labels)
        return self.one_of(*planner.policy.answers(question))
