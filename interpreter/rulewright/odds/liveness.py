"""Which local names are still to be read, before and after each statement.

Worlds that differ only in other names are merged, and a statement that sets only such a name is
left out. Within a loop or a menu, every name that it reads counts as live throughout.
"""

from __future__ import annotations

from typing import TypeAlias

from rulewright.ir import typed
from rulewright.odds.survey import Survey
from rulewright.runtime import branching

Names: TypeAlias = frozenset[str]


class Liveness:
    """Its tables go by the `id` of a block or statement."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.before: dict[int, Names] = {}
        self.leaving: dict[int, Names] = {}  # live at its end, or where `stop` or `return` lead
        self.idle: set[int] = set()
        self._exported = frozenset(survey.exported)

    def body(self, nodes: typed.Block) -> None:
        """Study a block, unless it lies inside one that has been studied."""
        if id(nodes) not in self.before:
            self._block(nodes, self._exported, frozenset())

    def _block(self, nodes: typed.Block, live: Names, at_stop: Names) -> Names:
        self.leaving[id(nodes)] = live | at_stop | self._exported
        for node in reversed(nodes):
            if type(node) is not typed.Reached:
                self.leaving[id(node)] = live | at_stop | self._exported
                live = self.before[id(node)] = self._statement(node, live, at_stop)
        self.before[id(nodes)] = live
        return live

    def _statement(self, node: typed.Stmt, live: Names, at_stop: Names) -> Names:
        survey = self.survey
        facts = survey.of(node)
        match node:
            case typed.Outcome():
                return live - facts.writes
            case typed.Let() | typed.Assign():
                key = node.target.key if isinstance(node.target, typed.Local) else None
                is_dead = key and key not in live and survey.can_be_left_out(node)
                if is_dead or survey.is_unwatched(node):
                    self.idle.add(id(node))
                    return live
                self.idle.discard(id(node))
                replaces = isinstance(node, typed.Let) or node.operator == "="
                return (live - {key} if replaces else live) | facts.reads
            case typed.Return():
                return self._exported | facts.reads
            case typed.Stop():
                return at_stop
            case typed.If() | typed.Match():
                falls_through = isinstance(node, typed.If) and node.arms[-1][0] is not None
                parts = [self._block(body, live, at_stop) for body in branching.bodies(node)]
                parts += [survey.of(test).reads for test in branching.tests(node)]
                return (live if falls_through else frozenset()).union(*parts)
            case typed.For() | typed.While():
                each_round = live | facts.reads | self._exported
                self._block(node.body, each_round, live)
                return each_round
            case typed.Choose() | typed.Spend():
                throughout = live | at_stop | facts.reads | self._exported
                at_stop = at_stop if isinstance(node, typed.Choose) else live
                for option in node.options:
                    self._block(option.body, throughout, at_stop)
                if isinstance(node, typed.Choose) and node.otherwise:
                    self._block(node.otherwise, throughout, at_stop)
                return throughout
        return live | facts.reads
