"""Checking a deck's `require` lines. loading/requirements.py holds the cards to them."""

from __future__ import annotations

from rulewright.checker import call_graph, cards, expressions, texts
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.syntax import ast


def check_requirements(context: Context) -> None:
    for origin, node in context.written(ast.Deck):
        if deck := context.program.decks.get(node.name.id):
            deck.requirements += (_checked(context, origin, deck, it) for it in node.requirements)


def _checked(
    context: Context, origin: typed.Origin, deck: p.Deck, node: ast.Require
) -> p.Requirement:
    program, scope = context.program, Scope(context, origin, f"deck {deck.name}")
    cards.declare_fields(scope, deck)
    scope.imply(typed.THIS_CARD, types.Card(deck.name), node.span)
    condition = expressions.condition(scope, node.condition)
    reason = node.reason and texts.wording(scope, node.reason)
    parts = context.effects.parts_run_by(program, node.condition)
    if culprit := call_graph.first_act(program, condition, parts):
        problem = tr("a deck's `require` only looks: it cannot roll, ask or change anything")
        repair = tr("take out the step at {place}", place=culprit.place)
        context.report.error("misplaced", node.condition.span, problem, repair, culprit)
    read = {it.key for it in ast.walk(condition, reason) if isinstance(it, typed.Local)}
    names = tuple(name for name in (typed.THIS_CARD, *deck.fields) if name in read)
    return p.Requirement(origin, node.span, names, condition, reason)
