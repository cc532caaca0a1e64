"""Running each statement of a function on every possible world, and merging those that are equal.

A world is a snapshot of the state and the values of the names that are still to be read. A crowd
gives each of its worlds a weight, out of a common total.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from rulewright.compiler.codegen import Compiled, Linker, compile_fragment
from rulewright.ir import core
from rulewright.ir.core import CHANCE, STATE, Label
from rulewright.odds.demand import Rewriter
from rulewright.odds.explorer import Explorer, Unresolved
from rulewright.odds.snapshots import Snapshot
from rulewright.odds.spread import Spread
from rulewright.runtime.transaction import OutOfSteps

Names: TypeAlias = tuple[str, ...]
World: TypeAlias = tuple[Any, ...]
LONG_LOOP = Unresolved()
_RESULT = "!result"


class Crowd(NamedTuple):
    weights: dict[World, int]
    total: int


class _Fall(NamedTuple):
    """The ways of a fragment for some inputs. One that is `going` on has its exit's number, what
    picks the new world, what the fragment gave, and its share of the `total`."""

    going: list[tuple[int, Callable[[World], World], World, int]]
    faults: list[tuple[object, int]]
    total: int
    steps: int
    size: int


@dataclass(slots=True)
class _Walk:
    """One run of the function: the crowds that have left for each label, the worlds that have met
    a fault, and the most steps that any world so far would have taken in play."""

    left: dict[Label, list[Crowd]] = field(default_factory=dict)
    lost: list[tuple[object, int, int]] = field(default_factory=list)
    steps: int = 0


Step: TypeAlias = Callable[[Crowd, _Walk], Crowd]
_NOBODY = Crowd({}, 1)


class Walker:
    """`gives_up` takes the share of a loop's worlds that is still in it, and its rounds so far."""

    def __init__(
        self,
        linker: Linker,
        explorer: Explorer,
        rewritten: Rewriter,
        gives_up: Callable[[float, int], bool],
    ) -> None:
        self._linker, self._explorer, self._gives_up = linker, explorer, gives_up
        self._effects, self._before = rewritten.effects, rewritten.before
        self._at: dict[Label, Names] = {label: tuple(live) for label, live in rewritten.at.items()}
        function = rewritten.function
        last = core.Set(_RESULT, function.result)
        self._before[last] = tuple(rewritten.at_end)
        self._first = self._before[(*function.body, last)[0]]
        self._parameters = function.parameters
        self._step = self._block((*function.body, last), self._first, (_RESULT,))

    def ways(self, arguments: tuple[object, ...], start: Snapshot | None) -> Spread:
        given, walk = dict(zip(self._parameters, arguments, strict=True)), _Walk()
        weights, total = self._step(Crowd({(start, *map(given.get, self._first)): 1}, 1), walk)
        ended = [((value, state), weight, total) for (state, value), weight in weights.items()]
        return self._explorer.gathered([*walk.lost, *ended], walk.steps)

    def _merged(self, crowds: Iterable[Crowd]) -> Crowd:
        crowds = [crowd for crowd in crowds if crowd.weights]
        if len(crowds) < 2:
            return crowds[0] if crowds else _NOBODY
        common = lcm(*[crowd.total for crowd in crowds])
        merged: dict[World, int] = {}
        for weights, total in crowds:
            scale = common // total
            self._explorer.charge(len(weights) * (3 + (common.bit_length() >> 8)))
            for world, weight in weights.items():
                merged[world] = merged.get(world, 0) + weight * scale
        return Crowd(merged, common)

    def _block(self, nodes: core.Block, before: Names, after: Names) -> Step:
        """Statements that leave nothing to chance run as one fragment. So does a chance with the
        tests that follow it, which mostly leave no need to know how it fell."""
        steps: list[Step] = []
        names, at = [*(self._before[node] for node in nodes), after], 0
        if before != names[0]:
            steps.append(self._naming((), before, names[0]))
        while at < len(nodes):
            node, end = nodes[at], at + 1
            following = nodes[end] if end < len(nodes) else None
            if not self._effects(node) & CHANCE:
                while end < len(nodes) and not self._effects(nodes[end]) & CHANCE:
                    end += 1
                is_naming = all(map(_only_names, nodes[at:end]))
                make = self._naming if is_naming else self._fragment
                steps.append(make(nodes[at:end], names[at], names[end]))
            elif isinstance(node, core.Loop):
                steps.append(self._loop(node, names[at], names[end]))
            elif isinstance(node, core.Branch):
                steps.append(self._branch((), node, names[at], names[end]))
            elif (
                isinstance(following, core.Branch)
                and not self._effects(*(test for test, _ in following.arms)) & CHANCE
            ):
                end += 1
                steps.append(self._branch((node,), following, names[at], names[end]))
            else:
                steps.append(self._fragment((node,), names[at], names[end]))
            at = end

        def block(crowd: Crowd, walk: _Walk) -> Crowd:
            for step in steps:
                crowd = step(crowd, walk) if crowd.weights else crowd
            return crowd

        return steps[0] if len(steps) == 1 else block

    def _naming(self, nodes: core.Block, before: Names, after: Names) -> Step:
        """Giving names to what is at hand needs no code."""
        places, constants, steps = {name: at for at, name in enumerate(before, 1)}, [], 0
        for node in nodes:
            if isinstance(node, core.Charge):
                steps += node.steps
            elif isinstance(node, core.Set) and isinstance(node.value, core.Var):
                places[node.name] = places.get(node.value.name, 0)
            elif isinstance(node, core.Set) and isinstance(node.value, core.Const):
                constants.append(node.value.value)
                places[node.name] = len(before) + len(constants)
        pick, more = _picker([0, *(places.get(name, 0) for name in after)]), tuple(constants)
        is_same = before == after and all(places[it] == at for at, it in enumerate(after, 1))

        def naming(crowd: Crowd, walk: _Walk) -> Crowd:
            walk.steps += steps
            self._explorer.require_steps(walk.steps)
            if is_same:
                return crowd
            weights: dict[World, int] = {}
            for world, weight in crowd.weights.items():
                new = pick(world + more)
                weights[new] = weights.get(new, 0) + weight
            return Crowd(weights, crowd.total)

        return naming

    def _fragment(self, nodes: core.Block, before: Names, after: Names) -> Step:
        read, written, left = _names_and_exits(nodes)
        labels = [None, *left]
        inputs = [name for name in before if name in read or name in written]
        explorer, uses_state = self._explorer, bool(self._effects(*nodes) & STATE)
        exits, layouts = dict[Label | None, core.Expr](), []
        for number, label in enumerate(labels):
            names = self._at[label] if label else after
            outputs = [name for name in names if name in written]
            exits[label] = core.pack(core.Const(number), *map(core.Var, outputs))
            # A new world is picked from the old one, what the fragment gives, and the snapshot.
            places = dict(zip(before, count(1))) | dict(zip(outputs, count(len(before) + 2)))
            first = len(before) + len(outputs) + 2 if uses_state else 0
            layouts.append(_picker([first, *(places.get(name, 0) for name in names)]))
        needed = _picker([*[0] * uses_state, *(before.index(name) + 1 for name in inputs)])
        code: Compiled | None = None
        by_depth: dict[int, dict[World, _Fall]] = {}

        def fall(key: World) -> _Fall:
            nonlocal code
            code = code or compile_fragment(self._linker, inputs, nodes, exits)
            start = key[0] if uses_state else None
            items, weights, total, steps = explorer.explore(code, key[uses_state:], start)
            going, faults = [], []
            for item, share in zip(items, weights, strict=True):
                if type(item) is tuple:
                    number = item[0][0]
                    going.append((number, layouts[number], (*item[0], item[1]), share))
                else:
                    faults.append((item, share))
            return _Fall(going, faults, total, steps, len(items))

        def fragment(crowd: Crowd, walk: _Walk) -> Crowd:
            by_total: dict[int, list[dict[World, int]]] = {}
            known = by_depth.setdefault(explorer.run.depth, {})
            longest = work = latest = 0
            for world, weight in crowd.weights.items():
                if (fell := known.get(key := needed(world))) is None:
                    fell = known[key] = fall(key)
                going, faults, total, steps, size = fell
                if total != latest:
                    latest, found = total, by_total.setdefault(total, [{} for _ in labels])
                if steps > longest:
                    longest = steps
                for number, pick, given, share in going:
                    new, into = pick(world + given), found[number]
                    into[new] = into.get(new, 0) + weight * share
                if faults:
                    walk.lost += [(it, weight * share, crowd.total * total) for it, share in faults]
                if (work := work + size) > 10_000:
                    explorer.charge(work * (6 + (crowd.total.bit_length() >> 7)))
                    work = 0
            explorer.charge(work * (6 + (crowd.total.bit_length() >> 7)))
            walk.steps += longest
            parts = [[Crowd(it, crowd.total * n) for it in found] for n, found in by_total.items()]
            crowds = parts[0] if len(parts) == 1 else [*map(self._merged, zip(*parts, strict=True))]
            for label, leaving in zip(labels, crowds, strict=False):
                if label and leaving.weights:
                    walk.left.setdefault(label, []).append(leaving)
            return crowds[0] if crowds else _NOBODY

        return fragment

    def _branch(self, opening: core.Block, node: core.Branch, before: Names, after: Names) -> Step:
        bodies = {Label(): body for body in (*(body for _, body in node.arms), node.otherwise)}
        for label, body in bodies.items():
            self._at[label] = self._before[body[0]] if body else after
        *exits, otherwise = ((core.Exit(label),) for label in bodies)
        arms = tuple(zip((test for test, _ in node.arms), exits, strict=True))
        split = self._fragment((*opening, core.Branch(arms, otherwise)), before, ())
        steps: dict[Label, Step] = {}

        def branch(crowd: Crowd, walk: _Walk) -> Crowd:
            split(crowd, walk)
            taken = [(label, walk.left.pop(label)) for label in bodies if label in walk.left]
            start, longest, going = walk.steps, walk.steps, []
            for label, (taking,) in taken:
                walk.steps = start
                if label not in steps:
                    steps[label] = self._block(bodies[label], self._at[label], after)
                going.append(steps[label](taking, walk))
                longest = max(longest, walk.steps)
            walk.steps = longest
            return self._merged(going)

        return branch

    def _loop(self, node: core.Loop, before: Names, after: Names) -> Step:
        """The `head` of a round goes as far as its test."""
        is_open = node.ends in ("counting", "perhaps")
        tests = (at for at, it in enumerate(node.body, 1) if isinstance(it, core.Branch))
        cut = next(tests) if is_open else 0
        middle = self._before[node.body[cut]] if node.body[cut:] else before
        head = self._block(node.body[:cut], before, middle)
        end = self._at[node.label] if node.ends == "once" else before
        rest = self._block(node.body[cut:], middle, end)
        ended = self._naming((), self._at[node.label], after)

        def loop(crowd: Crowd, walk: _Walk) -> Crowd:
            entered, rounds, earlier = (sum(crowd.weights.values()), crowd.total), 0, None
            while (crowd := head(crowd, walk)).weights:
                if is_open:
                    left, rounds = sum(crowd.weights.values()), rounds + 1
                    now = len(walk.lost) + sum(map(len, walk.left.values())), crowd.weights.keys()
                    if self._gives_up(left * entered[1] / (crowd.total * entered[0]), rounds):
                        walk.lost.append((LONG_LOOP, left, crowd.total))
                        break
                    if now == earlier:  # the same worlds again, and none has found a way out
                        endless = OutOfSteps(node.span, by_loop=True, may_not_end=True)
                        walk.lost.append((self._explorer.fault(endless), left, crowd.total))
                        break
                    earlier = now
                crowd = rest(crowd, walk)
                if node.ends == "once":
                    walk.left.setdefault(node.label, []).append(crowd)
                if node.ends == "once" or not crowd.weights:
                    break
            return ended(self._merged(walk.left.pop(node.label, ())), walk)

        return loop


def _names_and_exits(nodes: core.Block) -> tuple[set[str], set[str], list[Label]]:
    """The names that these read, those that they set, and the outer labels that they leave."""
    read: set[str] = set()
    written: set[str] = set()
    is_outer: dict[Label, bool] = {}
    for part in core.walk(*nodes):
        if type(part) is core.Var:
            read.add(part.name)
        elif type(part) is core.Set:
            written.add(part.name)
        elif type(part) is core.Exit:
            is_outer.setdefault(part.label, True)
        elif type(part) is core.Loop or type(part) is core.For:
            is_outer[part.label] = False
    return read, written, [label for label in is_outer if is_outer[label]]


def _picker(places: Sequence[int]) -> Callable[[World], World]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def _only_names(node: core.Stmt) -> bool:
    is_set = isinstance(node, core.Set) and isinstance(node.value, core.Const | core.Var)
    return is_set or isinstance(node, core.Charge)
