"""Conditions that cannot hold, and an `else` that can never run.

The types hold all that any module or loaded pack can make of a bound or an enum. Invariants and
what a deck requires are left alone: they are there to say what cannot happen.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.checker.expressions import excerpt
from rulewright.checker.lints.bodies import Code
from rulewright.checker.lints.possible import Facts, Possible, either, is_steady
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.source import Span
from rulewright.syntax import ast

_Test = typed.Compare | typed.Logic | typed.Not


def warn_of_impossible_conditions(code: Code, report: Report) -> None:
    judge = _Judge(code, report)
    for body in (it for it in code.bodies if not isinstance(it.owner, p.Invariant | p.Deck)):
        for node in body.nodes:
            if isinstance(node, _Judged) and id(node) not in judge.seen and code.is_own(node.span):
                judge.look_at(node)


_Judged = _Test | typed.If | typed.Conditional | typed.Match


class _Judge:
    """`seen` has what has been judged as part of something larger."""

    def __init__(self, code: Code, report: Report) -> None:
        self.possible, self.report = Possible(code.program), report
        self.seen: set[int] = set()

    def look_at(self, node: _Judged) -> None:
        match node:
            case typed.If():
                last, steps = node.arms[-1]
                self._chain([it for it, _ in node.arms if it], None if last else steps[0].span)
            case typed.Conditional():
                tests = [node.condition]
                while isinstance(node.otherwise, typed.Conditional):
                    node = node.otherwise
                    self.seen.add(id(node))
                    tests.append(node.condition)
                self._chain(tests, node.otherwise.span)
            case typed.Match():
                self._match(node)
            case _:
                self._alone(node)

    def _chain(self, tests: Sequence[typed.Expr], otherwise: Span | None) -> None:
        facts: Facts | None = {}
        for test in tests:
            holds, fails = self.possible.sides(test, facts)
            if not self._alone(test) and holds is None:
                self._shadowed(test)
            if facts is None:
                return
            facts = fails
        if otherwise and facts is None:
            repair = tr(
                "one of the tests above always holds: mend it, or write `else` in place of the last"
            )
            if len(tests) == 1:
                repair = tr(
                    "`{test}` always holds{why}. Mend it, or remove the `else`",
                    test=excerpt(tests[0]),
                    why=_why(tests[0]),
                )
            self._warn(otherwise, tr("this `else` can never run"), repair)

    def _match(self, node: typed.Match) -> None:
        """An `else` is how a `match` allows for the values and bounds that homebrew may add."""
        facts: Facts | None = {}
        subject, is_sure = node.subject, is_steady(node.subject)
        for case in node.cases:
            if not (case.bands or case.values):
                is_dice = not any(isinstance(it, _MAY_WIDEN) for it in ast.walk(subject))
                if is_dice and isinstance(subject.type, types.Int) and self._covers(node):
                    repair = tr(
                        "the cases above take all of {range}: change one, or remove the `else`",
                        range=str(subject.type),
                    )
                    self._warn(case.span, tr("this `else` can never run"), repair)
                continue
            taken = self.possible.taken_by(case, subject.type)
            fits, passed = self.possible.among(subject, taken, facts) if is_sure else ({}, {})
            if case.guard:
                holds, fails = self.possible.sides(case.guard, fits)
                if not self._alone(case.guard) and holds is None and fits is not None:
                    problem = tr("`{test}` is never true in this case", test=excerpt(case.guard))
                    self._warn(
                        case.guard.span, problem, tr("change the case or its test, or remove it")
                    )
                passed = either(passed, fails)
            facts = passed

    def _covers(self, node: typed.Match) -> bool:
        bands = tuple(band for case in node.cases if not case.guard for band in case.bands)
        taken = self.possible.taken_by(typed.Case(node.span, bands, (), None, ()), types.INT)
        return self.possible.among(node.subject, taken, {})[1] is None

    def _alone(self, test: typed.Expr, is_denied: bool = False) -> bool:
        """Warns of the smallest part that cannot hold, and says whether there was one."""
        self.seen.add(id(test))
        if isinstance(test, typed.Not):
            self._alone(test.operand, is_denied=True)
        elif isinstance(test, typed.Logic):
            found = [self._alone(operand, is_denied) for operand in test.operands]
            if any(found):
                return True
        if is_denied or not isinstance(test, _Test) or self.possible.sides(test, {})[0] is not None:
            return False
        problem = tr("`{test}` is never true{why}", test=excerpt(test), why=_why(test))
        repair = tr("change the test, or remove it with what depends on it")
        if isinstance(test, typed.Logic):
            repair = tr(
                "its parts cannot all hold at once. If one is enough, write `or` in place of `and`"
            )
        self._warn(test.span, problem, repair)
        return True

    def _shadowed(self, test: typed.Expr) -> None:
        problem = tr(
            "`{test}` is never true here: an earlier test takes all that it would",
            test=excerpt(test),
        )
        self._warn(test.span, problem, tr("the first test that holds wins, so move this one up"))

    def _warn(self, span: Span, problem: Phrase, repair: Phrase) -> None:
        self.report.warn("never-true", span, problem, repair)


_MAY_WIDEN = typed.Stored | typed.CardField | typed.Local | typed.Call | typed.ResultName


def _why(test: typed.Expr) -> Phrase | str:
    while isinstance(test, typed.Not):
        test = test.operand
    if not isinstance(test, typed.Compare):
        return ""
    if test.left.span.text == test.right.span.text and is_steady(test):
        return tr(", since both sides are the same")
    for side, other in ((test.left, test.right), (test.right, test.left)):
        if other.type == types.NONE:
            return tr(", since `{written}` is never `none` here", written=excerpt(side))
        numbers = types.present(side.type)
        if (
            isinstance(numbers, types.Int)
            and numbers != types.INT
            and not isinstance(side, typed.Const)
        ):
            return tr(
                ", since `{written}` is always in {range}",
                written=excerpt(side),
                range=str(numbers),
            )
    return ""
