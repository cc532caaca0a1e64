"""The conditions of a move that have no line among its steps.

Each is told in the words of its refusal. A rule that only checks, and has an `about`, is told by
that instead, if the move always calls it. What has neither is owned up to in one general line.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.sheet.flow import among, check_call
from rulewright.sheet.labels import BLANK, Labels
from rulewright.sheet.model import Line
from rulewright.sheet.scope import Known, Scope
from rulewright.syntax.ast import Node

_MOST_CALLS = 200  # that are followed, for one move or card
_DEEPEST = 8


@dataclass
class Provisos:
    """`reasons` has the words and the `id` of each refusal, and `summed_up` the `id` of those
    that an `about` among the `summaries` stands for."""

    summaries: list[Line] = field(default_factory=list)
    reasons: list[tuple[str, int]] = field(default_factory=list)
    summed_up: set[int] = field(default_factory=set)
    has_more: bool = False
    calls: int = 0

    def copy(self) -> Provisos:
        told = [*self.summaries], [*self.reasons], {*self.summed_up}
        return Provisos(*told, self.has_more, self.calls)

    def add(self, terms: Scope, refusal: typed.Refusal) -> None:
        words = terms.text(refusal.wording) if refusal.wording else ""
        self.reasons.append((words if words != BLANK else "", id(refusal)))

    def add_check(self, labels: Labels, name: str, label: str) -> None:
        words = labels.say(tr("The conditions of “{label}” apply too.", label=label))
        self.summaries.append(Line("proviso", words, rule=name))

    def add_call(self, terms: Scope, call: typed.Call, is_sure: bool, depth: int = 0) -> None:
        """All that may refuse in a rule that has no line. One that `is_sure` always runs."""
        flow, version = terms.flow, terms.flow.version(call)
        self.calls += 1
        if self.calls > _MOST_CALLS or depth > _DEEPEST:
            self.has_more = True
            return
        added: list[p.Part] = [*flow.extensions(version), *flow.hooks(version)]
        if is_sure and version.about and not added and not flow.of(call).writes:
            self.summaries += (Line("proviso", terms.say(it)) for it in version.about)
            covered = Provisos(calls=self.calls)
            covered.add_call(terms, call, False, depth)
            self.summed_up.update(refusal for _, refusal in covered.reasons)
            return
        code = among([version.parameters, version.body, version.sections, check_call(version)])
        code += among(part.code for part in added)
        inner = terms.inside(call)
        for node in flow.nodes(*code):
            if isinstance(changed := flow.own(node).changes, typed.Local):
                inner.names[changed.key] = Known()
        sure = {id(node) for node in flow.always_run(version.body)} if is_sure else set()
        for node in code:
            if isinstance(node, typed.Perform) and isinstance(node.call, typed.Call):
                self._search(inner, node.call, depth + 1, id(node) in sure)
            else:
                self._search(inner, node, depth + 1)

    def add_within(self, terms: Scope, code: list[Node]) -> None:
        for node in code:
            self._search(terms, node, 0)

    def _search(self, terms: Scope, node: Node, depth: int, is_sure: bool = False) -> None:
        if not terms.flow.of(node).refuses:
            return
        parts = among(vars(node).values())
        if isinstance(node, typed.If):
            parts = among(
                arm for arm in node.arms if not arm[0] or terms.value(arm[0]) is not False
            )
        if isinstance(node, typed.Call):
            parts = among(node.arguments)
        for part in parts:
            self._search(terms, part, depth)
        if isinstance(node, typed.Require) and terms.value(node.condition) is not True:
            self.add(terms, node.refusal)
        elif isinstance(node, typed.Call):
            self.add_call(terms, node, is_sure, depth)
        elif terms.flow.own(node).callee:
            self.has_more = True

    def lines(self, labels: Labels) -> list[Line]:
        reasons = dict.fromkeys(words for words, it in self.reasons if it not in self.summed_up)
        lines = list(dict.fromkeys(self.summaries))
        if told := tuple(Line("proviso", words) for words in reasons if words):
            lines.append(Line("proviso", labels.say(tr("Reasons to refuse it:")), told))
        if self.has_more or "" in reasons:
            lines.append(Line("proviso", labels.say(tr("Further conditions apply."))))
        return lines
