"""The call graph of a lowered program, and what each function may do through all that it calls.

Odds, `diff`, legal moves, invariants and the code generator all ask here. Functions are lowered
and summed up on first use, so the cost follows what a move can reach and not the size of its pack.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rulewright.ir import core
from rulewright.ir.core import Callee, Function, Topic


@dataclass(slots=True)
class Summary:
    """`callees`, `reads` and `changes` are a function's own; `effects` take in its callees'."""

    function: Function
    callees: dict[Callee, None] = field(default_factory=dict)
    reads: dict[Topic, None] = field(default_factory=dict)
    changes: dict[Topic, None] = field(default_factory=dict)
    size: int = 0
    effects: int = 0
    is_recursive: bool = False


def _own_effects(node: core.Node) -> int:
    """Of the node itself, without its parts and what it calls."""
    if isinstance(node, core.Op):
        return node.effects
    return _EFFECTS.get(type(node), 0)


_EFFECTS: dict[type, int] = {
    core.Load: core.STATE,
    core.Store: core.CHANGES,
    core.Roll: core.ROLLS,
    core.Call: core.RISK,
    core.Loop: core.RISK,
    core.For: core.RISK,
}


class CallGraph:
    def __init__(self, lower: Callable[[Callee], Function]) -> None:
        self._lower = lower
        self._functions: dict[Callee, Function] = {}
        self._summaries: dict[Callee, Summary] = {}
        self._effects: dict[core.Node, int] = {}

    def function(self, callee: Callee) -> Function:
        if (found := self._functions.get(callee)) is None:
            found = self._functions[callee] = self._lower(callee)
        return found

    def summary(self, callee: Callee) -> Summary:
        if (found := self._summaries.get(callee)) is None:
            self._visit(callee, {}, [])
        return found or self._summaries[callee]

    def _visit(
        self, callee: Callee, open: dict[Callee, int], stack: list[tuple[Callee, Summary]]
    ) -> int:
        """Tarjan's algorithm: functions that lead back to one another share their effects."""
        own = _summed_up(self.function(callee))
        lowest = at = open[callee] = len(stack)
        stack.append((callee, own))
        for inner in own.callees:
            if inner not in self._summaries:
                reached = open[inner] if inner in open else self._visit(inner, open, stack)
                lowest = lowest if inner in self._summaries else min(lowest, reached)
            if inner in self._summaries:
                own.effects |= self._summaries[inner].effects
            else:
                own.is_recursive = True
        if lowest == at:
            circle, stack[at:] = stack[at:], []
            for _, summary in circle:
                own.effects |= summary.effects
            for member, summary in circle:
                summary.effects, self._summaries[member] = own.effects, summary
        return lowest

    def reach(self, *roots: Callee) -> list[Callee]:
        """The roots and all that they may call, the nearest first."""
        found = list(dict.fromkeys(roots))
        seen = set(found)
        for callee in found:
            found += [inner for inner in self.summary(callee).callees if inner not in seen]
            seen.update(self.summary(callee).callees)
        return found

    def reads(self, *roots: Callee) -> Iterator[Topic]:
        return (topic for callee in self.reach(*roots) for topic in self.summary(callee).reads)

    def effects(self, *nodes: core.Node | None) -> int:
        known, effects = self._effects, 0
        for node in nodes:
            if node is None:
                continue
            if (found := known.get(node)) is None:
                found = _own_effects(node) | self.effects(*core.children(node))
                for callee in node.targets if isinstance(node, core.Call) else ():
                    found |= self.summary(callee).effects
                known[node] = found
            effects |= found
        return effects


def _summed_up(function: Function) -> Summary:
    found = Summary(function)
    for node in core.walk(*function.body, function.result):
        found.size += 1
        if type(node) is core.Op:
            found.effects |= node.effects
            if node.topic:
                changes = node.effects & core.CHANGES == core.CHANGES
                (found.changes if changes else found.reads)[node.topic] = None
        elif type(node) in _EFFECTS:
            found.effects |= _EFFECTS[type(node)]
            if isinstance(node, core.Load):
                found.reads[node.field] = None
            elif isinstance(node, core.Store):
                found.changes[node.field] = None
            elif isinstance(node, core.Call):
                found.callees |= dict.fromkeys(node.targets)
    return found
