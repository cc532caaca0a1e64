"""Settling a parameter in the core: from its argument, its default or a question."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from rulewright.compiler import callees
from rulewright.compiler import lower_values as values
from rulewright.compiler.lower_statements import StatementLowering
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import core, typed, types
from rulewright.ir.core import (
    ASKS,
    AT,
    NONE,
    RISK,
    STATE,
    Const,
    Eval,
    Expr,
    Set,
    Stmt,
    Var,
    apply,
    infix,
    when,
)
from rulewright.runtime import asking, parameters, refusals
from rulewright.runtime.places import clamper
from rulewright.runtime.questions import NO_ANSWER

Given = Mapping[str, Var]


class ParameterLowering(StatementLowering):
    mover: str | None = None  # the parameter that `acting` follows, if any rule reads that

    def settle(self, node: typed.Parameter, given: Given) -> list[Stmt]:
        body = self._settled(node, given)
        is_mover = node.name == self.mover
        return [*body, Set(callees.ACTING, Var(self.name(node.name)))] if is_mover else body

    def _settled(self, node: typed.Parameter, given: Given) -> list[Stmt]:
        self.cost += 2
        if node.name in given:
            return self.accept(node, given[node.name], Var(AT))
        if node.default:
            return self.accept(
                node, self.veiled(node, self.expression(node.default)), Const(node.span)
            )
        among = self.sequence(node.among) if node.among else NONE
        at_hand = self.at_hand() if types.element(node.type) == types.TEXT else Const(())
        item, ask = types.element(node.type), asking.ParameterAsker(self.parts, node).value
        of, is_card = types.spelling(item).split()[-1], isinstance(item, types.Card | types.Spot)
        topic: core.Topic | None = None if node.among else ("deck" if is_card else "members", of)
        value = apply("parameter", ask, among, at_hand, effects=ASKS | RISK | STATE, topic=topic)
        general = asking.nothing_to_pick(node.label)
        if isinstance(node.among, typed.Holders):
            general = self._nobody_holds(node.among)
        elif node.among is None:
            general = tr("{refusal}; {why}", refusal=general, why=parameters.no_entities_yet())
        name = self.declare(node.name, node.type)
        is_missing = infix(Var(name), "is", Const(NO_ANSWER))
        return [
            Set(name, self.veiled(node, value)),
            when(is_missing, self.refuse(node.refusal, Const(general))),
        ]

    def accept(self, node: typed.Parameter, value: Expr, at: Expr) -> list[Stmt]:
        body: list[Stmt] = [Set(name := self.name(node.name), value)]
        body += self.within(node.name, node.type, Var(name), at)
        if node.among:
            test: list[Stmt] = []
            among = self.held(self.sequence(node.among), test)
            if self.parts.has_copies(node.type):
                test.append(Set(name, apply("copies", parameters.copies_among, Var(name), among)))
            outside: Expr = apply("outside", parameters.outside, Var(name), among, effects=RISK)
            outside = self.held(outside, test)
            show, label = Const(self.parts.shower(types.element(node.type))), Const(node.label)
            general: Expr = apply("words", refusals.not_among, outside, show, label, effects=STATE)
            if isinstance(node.among, typed.Holders):
                general = Const(self._nobody_holds(node.among))
            test.append(when(outside, self.refuse(node.refusal, general)))
            body.append(when(infix(Var(name), "is not", NONE), *test))
        self.declare(node.name, node.type)
        return body

    def _nobody_holds(self, holders: typed.Holders) -> Phrase:
        label = self.selection.label(self.program.abilities[holders.ability])
        return tr("this move is only for those who have “{ability}”", ability=label)

    def within(self, name: str, type: types.Type, value: Expr, at: Expr) -> list[Stmt]:
        if not (clamp := clamper(type)):
            return []
        test = partial(parameters.require_within, name, type, clamp)
        require = Eval(apply("within", test, value, at, effects=RISK))
        if not isinstance(type, types.Int):
            return [require]
        return [when(core.negated(values.band(value, type.low, type.high)), require)]
