"""The lines for what players are asked: questions, and menus with their options."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.analysis import code, types
from rulewright.i18n.phrase import Phrase, tr
from rulewright.sheet import editing
from rulewright.sheet.model import Line
from rulewright.sheet.terms import UNKNOWN, Terms

if TYPE_CHECKING:
    from rulewright.sheet.steps import Steps


def asked_of(terms: Terms, by: code.Expr | None) -> str:
    """Only a role is named: the prompt tells which player is meant."""
    return (by and by.type == types.ROLE and terms.words(by)) or ""


def question(terms: Terms, node: code.Ask | code.Pick) -> Line:
    return Line("question", terms.text(node.prompt), by=asked_of(terms, node.by))


def menu(steps: Steps, node: code.Choose | code.Spend) -> list[Line]:
    terms = steps.terms
    if isinstance(node, code.Choose) and node.amount.most and terms.value(node.amount.most) == 0:
        return []
    options = [
        _option(steps, option, isinstance(node, code.Spend))
        for option in node.options
        if steps.labels.selection.is_on(option.origin)
        and not (option.guard and terms.value(option.guard) is False)
    ]
    if isinstance(node, code.Choose) and (lines := steps.block(node.otherwise or ())):
        options.append(Line("condition", steps.say(tr("If none is open:")), tuple(lines)))
    order = _choose(terms, node.amount) if isinstance(node, code.Choose) else _spend(terms, node)
    words = steps.say(order)
    if node.prompt:
        prompt = terms.text(node.prompt)
        words = f"{prompt}{'' if prompt.endswith(('？', '。')) else ' '}{words}"
    return [Line("menu", words, tuple(options), by=asked_of(terms, node.by))]


def _choose(terms: Terms, amount: code.Amount) -> Phrase:
    if amount.most is None:
        return tr("Choose any:")
    most, fewest = terms.words(amount.most), amount.fewest and terms.words(amount.fewest)
    if not most or (amount.fewest and not fewest):
        return tr("Choose:")
    if fewest == "0":
        return tr("Choose up to {count}:", count=most)
    return tr("Choose {count}:", count=f"{fewest}–{most}" if fewest else most)


def _spend(terms: Terms, node: code.Spend) -> Phrase:
    if not (budget := terms.words(node.budget)):
        return tr("Spend on:")
    if node.mode == "up to":
        return tr("Spend up to {budget} on:", budget=budget)
    return (
        tr("Spend “{budget}” on:", budget=budget)
        if not budget.isdigit()
        else tr("Spend {budget} on:", budget=budget)
    )


def _option(steps: Steps, option: code.Option, priced: bool) -> Line:
    terms, notes = steps.terms, []
    if priced and (cost := terms.words(option.cost) if option.cost else "1"):
        notes.append(steps.say(tr("costs {cost}", cost=cost)))
    if option.guard and terms.value(option.guard) is UNKNOWN:
        guard = terms.condition(option.guard)
        notes.append(
            steps.say(tr("if {condition}", condition=guard) if guard else tr("if possible"))
        )
    label = terms.text(option.label) if option.label else steps.labels.title(option.id)
    note = steps.say(tuple(notes)) if notes else ""
    return Line("option", label, tuple(editing.under_option(steps.block(option.body))), note=note)
