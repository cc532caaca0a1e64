"""Which local names are still to be read, before and after each statement.

Worlds that differ only in other names are merged, and a statement that sets only such a name is
left out. Within a loop or a menu, every name that it reads counts as live throughout.
"""

from __future__ import annotations

from typing import TypeAlias

from rulewright.analysis import code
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

    def body(self, nodes: code.Block) -> None:
        """Study a block, unless it lies inside one that has been studied."""
        if id(nodes) not in self.before:
            self._block(nodes, self._exported, frozenset())

    def _block(self, nodes: code.Block, live: Names, at_stop: Names) -> Names:
        self.leaving[id(nodes)] = live | at_stop | self._exported
        for node in reversed(nodes):
            if type(node) is not code.Reached:
                self.leaving[id(node)] = live | at_stop | self._exported
                live = self.before[id(node)] = self._statement(node, live, at_stop)
        self.before[id(nodes)] = live
        return live

    def _statement(self, node: code.Stmt, live: Names, at_stop: Names) -> Names:
        survey = self.survey
        facts = survey.of(node)
        match node:
            case code.Outcome():
                return live - facts.writes
            case code.Let() | code.Assign():
                key = node.target.key if isinstance(node.target, code.Local) else None
                is_dead = key and key not in live and survey.can_be_left_out(node)
                if is_dead or survey.is_unwatched(node):
                    self.idle.add(id(node))
                    return live
                self.idle.discard(id(node))
                replaces = isinstance(node, code.Let) or node.operator == "="
                return (live - {key} if replaces else live) | facts.reads
            case code.Return():
                return self._exported | facts.reads
            case code.Stop():
                return at_stop
            case code.If() | code.Match():
                falls_through = isinstance(node, code.If) and node.arms[-1][0] is not None
                parts = [self._block(body, live, at_stop) for body in branching.bodies(node)]
                parts += [survey.of(test).reads for test in branching.tests(node)]
                return (live if falls_through else frozenset()).union(*parts)
            case code.For() | code.While():
                each_round = live | facts.reads | self._exported
                self._block(node.body, each_round, live)
                return each_round
            case code.Choose() | code.Spend():
                throughout = live | at_stop | facts.reads | self._exported
                at_stop = at_stop if isinstance(node, code.Choose) else live
                for option in node.options:
                    self._block(option.body, throughout, at_stop)
                if isinstance(node, code.Choose) and node.otherwise:
                    self._block(node.otherwise, throughout, at_stop)
                return throughout
        return live | facts.reads
