"""Taking a crowd of worlds through a block. Before each chance, worlds that are equal are merged.

A world is a frame, which also holds its table, and its probability as two whole numbers. The walker
knows only the order of statements; all else is done by the runtime's closures.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import lcm
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright import limits
from rulewright.ir import typed, types
from rulewright.odds.explorer import FAULTS, Fork, TooMuch, Unresolved
from rulewright.odds.snapshots import Table
from rulewright.odds.spread import Spread
from rulewright.odds.survey import CHANCE, STATE
from rulewright.runtime import branching, expressions, statements
from rulewright.runtime.transaction import RETURN, STOP, Closure, Frame, OutOfSteps

if TYPE_CHECKING:
    from rulewright.odds.engine import OddsEngine

World: TypeAlias = tuple[Frame, int, int]
Step: TypeAlias = Callable[[list[World], "Exits"], list[World]]

TABLE = "!table"
_NO_NAMES: frozenset[str] = frozenset()
LONG_LOOP = Unresolved()


@dataclass(slots=True)
class Exits:
    """The worlds that have left a block early, by their signal, and those that met a fault."""

    left: dict[str, list[World]] = field(default_factory=lambda: {STOP: [], RETURN: []})
    lost: list[tuple[Exception, int, int]] = field(default_factory=list)


class Walker:
    def __init__(self, engine: OddsEngine) -> None:
        self.engine = engine
        self.survey = engine.survey
        self.liveness = engine.liveness
        self.explorer = engine.explorer
        self._carried = [TABLE]  # what else tells worlds apart: the items that loops have left
        self._steps = 0  # the most that any world so far would have taken in play

    def _live(self, node: typed.Stmt) -> tuple[str, ...]:
        return *self._carried, *self.liveness.before[id(node)]

    def names(self, node: typed.Stmt | typed.Block) -> tuple[frozenset[str], tuple[str, ...]]:
        """The names that it depends on, and those that it sets for later."""
        facts = self.survey.of(node)
        needs = (facts.reads | facts.writes) & self.liveness.before[id(node)]
        return needs, tuple(facts.writes & self.liveness.leaving[id(node)])

    def fork(self, nodes: typed.Block) -> tuple[Fork, tuple[str, ...]]:
        """A whole block as one chance. The value of each way is its signal."""
        self.liveness.body(nodes)
        (needs, gives), kept, explorer = self.names(nodes), self._kept(nodes), self.explorer
        if len(kept) == 1 and self._is_simple(kept[0]):
            return explorer.fork(self.engine.statement(kept[0]), needs, gives), gives
        step = self._block(nodes)

        def work_out(frame: Frame, table: Table | None) -> Spread:
            outer, self._steps = (explorer.wheels, explorer.run.steps, self._steps), 0
            frame[TABLE], explorer.wheels, exits = table, None, Exits()
            ended = step([(frame, 1, 1)], exits)
            steps, (explorer.wheels, explorer.run.steps, self._steps) = self._steps, outer
            shares: list[Any] = exits.lost
            for signal, worlds in (None, ended), *exits.left.items():
                for own, numerator, denominator in worlds:
                    item = signal, tuple(map(own.get, gives)), own[TABLE]
                    shares.append((item, numerator, denominator))
            return explorer.gathered(shares, steps)

        return Fork(explorer.run, needs, work_out), gives

    def _is_simple(self, node: typed.Stmt) -> bool:
        """Whether a statement on its own gains nothing from merging worlds."""
        if isinstance(node, typed.If | typed.Match):
            return not any(self.survey.of(body).flags for body in branching.bodies(node))
        return not isinstance(node, typed.For | typed.While)

    def _kept(self, nodes: typed.Block) -> typed.Block:
        idle = self.liveness.idle
        return tuple([n for n in nodes if type(n) is not typed.Reached and id(n) not in idle])

    def _block(self, nodes: typed.Block) -> Step:
        kept, of = self._kept(nodes), self.survey.of
        if not (flags := of(nodes).flags) & CHANCE:
            return self._certain(kept, flags)
        steps: list[Step] = []
        for by_chance, group in groupby(kept, lambda node: of(node).flags & CHANCE):
            alike = tuple(group)
            flags = max(of(node).flags & STATE for node in alike)
            steps += map(self._statement, alike) if by_chance else [self._certain(alike, flags)]
        if len(steps) == 1:
            return steps[0]

        def block(worlds: list[World], exits: Exits) -> list[World]:
            for step in steps:
                worlds = worlds and step(worlds, exits)
            return worlds

        return block

    def _certain(self, nodes: typed.Block, flags: int) -> Step:
        """Statements that leave nothing to chance change each world in place."""
        closure, explorer = statements.compile_block(self.engine, nodes), self.explorer
        uses_state = flags & STATE
        run, tables = explorer.run, explorer.tables

        def certain(worlds: list[World], exits: Exits) -> list[World]:
            going: list[World] = []
            depth, move, least = run.depth, run.move, limits.STEPS
            for world in worlds:
                frame, run.steps = world[0], limits.STEPS
                try:
                    if uses_state:
                        tables.enter(frame[TABLE])
                        signal = closure(run, frame)
                        frame[TABLE] = tables.capture()
                    else:
                        signal = closure(run, frame)
                    (exits.left[signal] if signal else going).append(world)
                except FAULTS as fault:
                    exits.lost.append((explorer.fault(fault), world[1], world[2]))
                    run.depth, run.move = depth, move
                if run.steps != limits.STEPS:
                    least = min(least, run.steps) if run.steps >= 0 else least
                    explorer.charge((limits.STEPS - run.steps) >> 1)
            self._take(limits.STEPS - least)
            explorer.charge(len(worlds) * (1 + 2 * len(nodes)))
            run.events.clear()
            return going

        return certain

    def _take(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.STEPS:
            raise TooMuch

    def _statement(self, node: typed.Stmt) -> Step:
        match node:
            case typed.If() | typed.Match():
                step = self._branch(node)
            case typed.While():
                return self._while(node)
            case typed.For():
                return self._for(node)
            case _:
                step = self._single(node)
        live = self._live(node)
        return lambda worlds, exits: step(self._merged(worlds, live), exits)

    def _merged(self, worlds: list[World], live: tuple[str, ...]) -> list[World]:
        if len(worlds) < 2:
            return worlds
        denominators = {world[2] for world in worlds}
        common = lcm(*denominators)
        self.explorer.charge(len(worlds) * (3 + (common.bit_length() >> 8)))
        scales = {denominator: common // denominator for denominator in denominators}
        found: dict[object, list[Any]] = {}
        for frame, numerator, denominator in worlds:
            key = tuple(map(frame.get, live))
            if known := found.get(key):
                known[1] += numerator * scales[denominator]
            else:
                found[key] = [frame, numerator * scales[denominator]]
        return [(frame, numerator, common) for frame, numerator in found.values()]

    def _splitter(
        self, closure: Closure, flags: int, needs: Iterable[str], gives: tuple[str, ...]
    ) -> Callable[[list[World], Exits], dict[Any, list[World]]]:
        """Splits worlds by the chances in a closure, and sorts them by the value that it gives."""
        explorer = self.explorer
        spread_of = explorer.fork(closure, needs, gives).spread

        def split(worlds: list[World], exits: Exits) -> dict[Any, list[World]]:
            by_value: dict[Any, list[World]] = {}
            longest = 0
            for frame, numerator, denominator in worlds:
                table = frame[TABLE] if flags & STATE else None
                items, weights, total, steps = spread_of(frame, table)
                longest = max(longest, steps)
                denominator *= total
                explorer.charge(4 + len(items) * (10 + (denominator.bit_length() >> 7)))
                for item, weight in zip(items, weights, strict=True):
                    if type(item) is not tuple:
                        exits.lost.append((item, numerator * weight, denominator))
                        continue
                    value, values, table = item
                    own = frame.copy()
                    if values:
                        own.update(zip(gives, values, strict=True))
                    if table:
                        own[TABLE] = table
                    by_value.setdefault(value, []).append((own, numerator * weight, denominator))
            self._take(longest)
            return by_value

        return split

    def _by_value_of(
        self, closure: Closure, nodes: list[typed.Expr]
    ) -> Callable[[list[World], Exits], dict[Any, list[World]]]:
        flags = 0
        needs = gives = _NO_NAMES
        for facts in map(self.survey.of, nodes):
            flags |= facts.flags
            needs |= facts.reads | facts.writes
            gives |= facts.writes
        return self._splitter(closure, flags, needs, tuple(gives))

    def _single(self, node: typed.Stmt) -> Step:
        needs, gives = self.names(node)
        if isinstance(node, typed.Let) and isinstance(node.value.type, types.List):
            needs |= self.engine.reader.names_needed(node)
        closure, flags = self.engine.statement(node), self.survey.of(node).flags
        split = self._splitter(closure, flags, needs, gives)

        def single(worlds: list[World], exits: Exits) -> list[World]:
            by_signal = split(worlds, exits)
            for signal, left in exits.left.items():
                left += by_signal.get(signal, ())
            return by_signal.get(None, [])

        return single

    def _branch(self, node: typed.If | typed.Match) -> Step:
        bodies = [self._block(body) for body in branching.bodies(node)]
        which = branching.compile_branch(self.engine, node, map(_giving, bodies))
        split = self._by_value_of(which, branching.tests(node))

        def branch(worlds: list[World], exits: Exits) -> list[World]:
            going: list[World] = []
            by_body = split(worlds, exits)
            before = longest = self._steps
            for body, taking in by_body.items():
                self._steps = before
                going += body(taking, exits) if body else taking
                longest = max(longest, self._steps)
            self._steps = longest
            return going

        return branch

    def _while(self, node: typed.While) -> Step:
        body, live = self._block(node.body), self._live(node)
        split = self._by_value_of(self.engine.expression(node.condition), [node.condition])
        horizon, work = self.engine.horizon, statements.round_cost(node)

        def loop(worlds: list[World], exits: Exits) -> list[World]:
            inner = Exits({STOP: [], RETURN: exits.left[RETURN]}, exits.lost)
            ended = inner.left[STOP]
            worlds = self._merged(worlds, live)
            (entered, out_of), rounds = _mass(worlds), 0
            before = None
            while worlds:
                by_test = split(worlds, inner)
                ended += by_test.get(False, ())
                if not (worlds := by_test.get(True, [])):
                    break
                (left, of), rounds = _mass(worlds), rounds + 1
                if horizon.gives_up(left * out_of / (of * entered), rounds):
                    exits.lost.append((LONG_LOOP, left, of))
                    break
                gone = len(ended) + len(exits.lost) + len(exits.left[RETURN])
                now = gone, {tuple(map(world[0].get, live)) for world in worlds}
                if now == before:  # the same worlds again, and none has found a way out
                    endless = self.explorer.fault(
                        OutOfSteps(
                            node.span, by_loop=True, may_not_end=statements.may_not_end(node)
                        )
                    )
                    exits.lost.append((endless, left, of))
                    break
                self._take(work)
                before, worlds = now, self._merged(body(worlds, inner), live)
            return ended

        return loop

    def _for(self, node: typed.For) -> Step:
        """The items still to come are part of each world."""
        items, key, coming = statements.items_of(node), node.items.key, f"!items {id(node)}"
        self._carried.append(coming)
        live, steps = self._live(node), [self._block(node.body)]
        self._carried.pop()
        if isinstance(items, typed.Roll) and items.count and self.survey.of(items).flags == CHANCE:
            die, one = replace(items, count=None), typed.Const(items.span, types.INT, 1)
            roll = self._splitter(_setting(key, self.engine.expression(die)), 0, (), (key,))
            steps.insert(0, lambda worlds, exits: roll(self._merged(worlds, live), exits)[None])
            items = typed.Range(items.span, items.type, one, items.count)
        split = self._by_value_of(expressions.sequence(self.engine, items), [items])
        work = statements.round_cost(node) + 3  # with a die that is rolled for the round

        def loop(worlds: list[World], exits: Exits) -> list[World]:
            inner = Exits({STOP: [], RETURN: exits.left[RETURN]}, exits.lost)
            ended, going = inner.left[STOP], list[World]()
            for listed, taking in split(self._merged(worlds, live), inner).items():
                for world in taking:
                    world[0][coming] = listed
                going += taking
            while going:
                worlds, going = self._merged(going, live), []
                for world in worlds:
                    frame = world[0]
                    if listed := frame[coming]:
                        frame[key], frame[coming] = listed[0], listed[1:]
                    (going if listed else ended).append(world)
                self.explorer.charge(10 + 3 * len(worlds))
                self._take(work)
                for step in steps:
                    going = going and step(going, inner)
            return ended

        return loop


def _giving(value: object) -> Closure:
    return lambda run, frame: value


def _setting(key: str, closure: Closure) -> Closure:
    return lambda run, frame: frame.__setitem__(key, closure(run, frame))


def _mass(worlds: list[World]) -> tuple[int, int]:
    common = lcm(*{world[2] for world in worlds})
    return sum(numerator * (common // denominator) for _, numerator, denominator in worlds), common
