"""Putting into words which members a list has."""

from __future__ import annotations

from rulewright.i18n.phrase import tr
from rulewright.ir import typed
from rulewright.sheet import conditions
from rulewright.sheet.labels import BLANK
from rulewright.sheet.scope import Binding, Known, Scope


def filtered(terms: Scope, node: typed.Query) -> Known:
    if node.value is not None:
        return Known()
    source = terms.known(node.source)
    if node.where is None or terms.value(node.where) is True:
        return Known(source.words, binding=source.binding) if node.order is None else Known()
    return _those(terms, source.words, _test(terms, node.key, node.where))


def _test(terms: Scope, key: str, where: typed.Expr) -> str | None:
    with terms.each(key):
        return conditions.condition(terms, where).within(Binding.SUM, leads=True)


def _those(terms: Scope, things: str | None, test: str | None) -> Known:
    words = tr("those of “{things}” for which {condition}", things=things, condition=test)
    return terms.phrase(words) if things and test else Known()


def members(terms: Scope, node: typed.Expr) -> Known:
    """Which items a list has, as far as that can be said. It is never told as a wider one."""
    known = terms.known(node)
    if known.value == ():
        return Known(terms.say(tr("none at all")))
    if known.words:
        return known
    if known.is_choice:
        return Known(terms.say(tr("those chosen")))
    match node:
        case typed.Pick(amount=amount):
            count = amount and _how_many(terms, amount)
            return Known(
                terms.labels.aside(terms.say(tr("those chosen")), [count] if count else [])
            )
        case typed.Query(value=None, where=None):
            return members(terms, node.source)
        case typed.Query(value=None, where=where) if where:
            source, test = members(terms, node.source).words, _test(terms, node.key, where)
            if test and not source:
                return terms.phrase(tr("only those for which {condition}", condition=test))
            return _those(terms, source, test) if test else _some(terms, source)
        case typed.ListArithmetic() if all(sign == "-" for sign, _ in node.rest):
            return _some(terms, members(terms, node.first).words)
    return Known()


def _some(terms: Scope, things: str | None) -> Known:
    if not things:
        return Known(terms.say(tr("only some of them")))
    return terms.phrase(tr("only some of “{things}”", things=things))


def _how_many(terms: Scope, amount: typed.Amount) -> str | None:
    if amount.most is None or not (most := terms.known(amount.most)).words:
        return None
    if amount.fewest is None:
        return most.words
    if terms.value(amount.fewest) == 0:
        return terms.say(tr("up to {count}", count=most.within()))
    return f"{terms.known(amount.fewest).within() or BLANK}–{most.within()}"
