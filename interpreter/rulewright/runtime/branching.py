"""`if` and `match` as closures. Whoever compiles one hands in what each branch runs."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any

from rulewright import alphabets
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import typed
from rulewright.runtime import explaining
from rulewright.runtime.transaction import Closure, Failed, Frame, Run

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

_REMEMBERED = 256  # values for which a `match` keeps the case that they lead to


def bodies(node: typed.If | typed.Match) -> list[typed.Block]:
    if isinstance(node, typed.If):
        return [body for _, body in node.arms]
    return [case.body for case in node.cases]


def tests(node: typed.If | typed.Match) -> list[typed.Expr]:
    """The expressions that decide which branch is taken."""
    if isinstance(node, typed.If):
        return [test for test, _ in node.arms if test]
    return [node.subject, *(case.guard for case in node.cases if case.guard)]


def compile_branch(
    engine: Engine, node: typed.If | typed.Match, then: Iterable[Closure]
) -> Closure:
    return _if(engine, node, then) if isinstance(node, typed.If) else _match(engine, node, then)


def _if(engine: Engine, node: typed.If, then: Iterable[Closure]) -> Closure:
    arms = [
        (test and engine.expression(test), body)
        for (test, _), body in zip(node.arms, then, strict=True)
    ]

    def branch(run: Run, frame: Frame) -> Any:
        for test, body in arms:
            if test is None or test(run, frame):
                return body(run, frame)
        return None

    return branch


def _match(engine: Engine, node: typed.Match, then: Iterable[Closure]) -> Closure:
    shows_working = explaining.is_a_sum(node.subject)
    subject = (
        explaining.explained(engine, node.subject)
        if shows_working
        else engine.compared(node.subject)
    )
    cases = [
        (
            [
                (-inf if low is None else low, inf if high is None else high)
                for low, high in case.bands
            ],
            case.values,
            case.guard and engine.expression(case.guard),
            body,
        )
        for case, body in zip(node.cases, then, strict=True)
    ]
    known: dict[Any, Closure] = {}

    def match(run: Run, frame: Frame) -> Any:
        value = subject(run, frame)
        if value in known:
            return known[value](run, frame)
        is_certain = len(known) < _REMEMBERED
        for bands, values, guard, body in cases:
            for low, high in bands:
                if low <= value <= high:
                    break
            else:
                if bands or (values and value not in values):
                    continue
            if guard is None and is_certain:
                known[value] = body
            if guard is None or guard(run, frame):
                return body(run, frame)
            is_certain = False
        raise _unmatched(node, value)

    return match


def _unmatched(node: typed.Match, value: Any) -> Failed:
    if node.entries_of is None:
        problem = tr("nothing happens on {values}", values=str(value))
        repair = tr("add a `case` without an `if`, or an `else`")
        return Failed("band-gap", node.span, problem, repair)
    keys = [str(key) for case in node.cases for key in case.values]
    problem = tr("`{name}` has no entry for {keys}", name=node.entries_of, keys=listed([value]))
    repair = tr("use one of {names}, or give the card an `entry` for this", names=listed(keys))
    if isinstance(value, str):
        twins = [key for key in keys if alphabets.look_alike(value.upper(), key.upper())]
        repair = suggest(value, keys, suggest(value.upper(), twins) if twins else repair)
    return Failed("missing-entry", node.span, problem, repair)
