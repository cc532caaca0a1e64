"""The lines for what players are asked: questions, and menus with their options."""

from __future__ import annotations

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.sheet import lists
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import BLANK
from rulewright.sheet.model import Line
from rulewright.sheet.scope import UNKNOWN, Binding
from rulewright.sheet.steps import Steps


def asked_of(terms: Terms, by: typed.Expr | None) -> str:
    """Only a role is named: the prompt tells which player is meant."""
    return (by and by.type == types.ROLE and terms.words(by)) or ""


def question(terms: Terms, node: typed.Ask | typed.Pick) -> Line:
    note = terms_of(terms, node.source if isinstance(node, typed.Pick) else None, node.secretly)
    return Line("question", terms.text(node.prompt), note=note, by=asked_of(terms, node.by))


def terms_of(terms: Terms, source: typed.Expr | None, secretly: bool) -> str:
    """What the answer is chosen from, and whether the others hear it."""
    notes = lists.offered(terms, source), terms.say(tr("in secret")) if secretly else ""
    return "; ".join(filter(None, notes))


def menu(steps: Steps, node: typed.Choose | typed.Spend) -> list[Line]:
    terms = steps.terms
    if isinstance(node, typed.Spend):
        before, order = steps.effects(node.budget), _spend(terms, node)
    elif node.amount.most and terms.value(node.amount.most) == 0:
        return []
    else:
        before = steps.effects(node.amount.fewest, node.amount.most)
        order = _choose(terms, node.amount)
    options = [
        option(steps, it, node)
        for it in node.options
        if steps.labels.selection.is_on(it.origin)
        and not (it.guard and terms.value(it.guard) is False)
    ]
    if isinstance(node, typed.Choose) and (lines := steps.block(node.otherwise or ())):
        options.append(Line("condition", steps.say(tr("If none is open:")), tuple(lines)))
    words = steps.say(order)
    if node.prompt:
        prompt = terms.text(node.prompt)
        words = f"{prompt}{'' if prompt.endswith(('？', '。')) else ' '}{words}"
    notes = _chooser(terms, node.by, words), terms_of(terms, None, node.secretly)
    note = "; ".join(filter(None, notes))
    return [*before, Line("menu", words, tuple(options), note=note, by=asked_of(terms, node.by))]


def _chooser(terms: Terms, by: typed.Expr | None, prompt: str) -> str:
    """Where several of a kind are in view, and the prompt does not name the one who answers."""
    kind = by and types.present(by.type)
    is_in_doubt = isinstance(kind, types.Entity) and kind.name in terms.crowded
    who = by and is_in_doubt and terms.subject(by)
    return terms.say(tr("chosen by: {who}", who=who)) if who and f"[{who}]" not in prompt else ""


def _choose(terms: Terms, amount: typed.Amount) -> Phrase:
    if amount.most is None:
        return tr("Choose any:")
    most = terms.known(amount.most).within() or BLANK
    fewest = amount.fewest and (terms.known(amount.fewest).within() or BLANK)
    if fewest == "0":
        return tr("Choose up to {count}:", count=most)
    return tr("Choose {count}:", count=f"{fewest}–{most}" if fewest else most)


def _spend(terms: Terms, node: typed.Spend) -> Phrase:
    budget = terms.words(node.budget) or BLANK
    if node.mode == "from":
        return tr("Spend as much of “{budget}” as you like on:", budget=budget)
    if node.mode == "up to":
        return tr("Spend up to {budget} on:", budget=budget)
    if budget.isdigit():
        return tr("Spend {budget} on:", budget=budget)
    return tr("Spend “{budget}” on:", budget=budget)


def option(steps: Steps, option: typed.Option, node: typed.Choose | typed.Spend) -> Line:
    terms, notes = steps.terms, []
    if isinstance(node, typed.Spend):
        cost = terms.known(option.cost).within(Binding.SUM) or BLANK if option.cost else "1"
        notes.append(steps.say(tr("costs {cost}", cost=cost)))
    if option.guard and terms.value(option.guard) is UNKNOWN:
        guard = terms.condition(option.guard)
        only = tr("if {condition}", condition=guard) if guard else tr("if possible")
        notes.append(steps.say(only))
    label = terms.text(option.label) if option.label else steps.labels.title(option.id)
    note = steps.say(tuple(notes)) if notes else ""
    outer = steps.loops, steps.in_menu
    if isinstance(node, typed.Spend):
        steps.loops, steps.in_menu = steps.loops + 1, False
    elif node.amount.most is None or terms.value(node.amount.most) != 1:
        steps.in_menu = True
    with terms.alternative():
        terms.is_yours &= not (steps.in_menu and steps.flow.passes_the_turn(node))
        lines = steps.block(option.body)
    steps.loops, steps.in_menu = outer
    return Line("option", label, tuple(lines), note=note)
