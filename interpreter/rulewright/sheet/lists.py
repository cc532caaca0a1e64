"""Which items a list has, and what they come to together."""

from __future__ import annotations

from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.sheet import conditions
from rulewright.sheet.labels import BLANK
from rulewright.sheet.scope import Binding, Known, Member, Scope


def filtered(terms: Scope, node: typed.Query) -> Known:
    source = terms.known(node.source)
    if node.where is None or terms.value(node.where) is True:
        return Known(source.words, binding=source.binding) if node.order is None else Known()
    if (narrowed := _narrowed(terms, node, node.where)).words:
        return narrowed
    test = _test(terms, node.key, node.where)
    if test and (things := _noun(terms, node.source)):
        return terms.phrase(tr("{things} for which {condition}", things=things, condition=test))
    return _those(terms, source.words, test)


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
            count, chosen = amount and _how_many(terms, amount), terms.say(tr("those chosen"))
            return Known(terms.labels.aside(chosen, [count] if count else []))
        case typed.Query(value=None, where=None):
            return members(terms, node.source)
        case typed.Query(value=None, where=where) if where:
            source, test = members(terms, node.source).words, _test(terms, node.key, where)
            if test and not source:
                return terms.phrase(tr("only those for which {condition}", condition=test))
            return _those(terms, source, test) if test else _some(terms, source)
        case typed.ListArithmetic() if all(sign == "-" for sign, _ in node.rest):
            match node.rest:
                case ((_, typed.ListOf(items=(one,))),) if isinstance(node.first, typed.Players):
                    if who := terms.which(one):
                        return terms.phrase(tr("the players other than {who}", who=who))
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


def _noun(terms: Scope, node: typed.Expr) -> str | None:
    """Of the players or of the cards in one place, in words that can take a "whose"."""
    if isinstance(node, typed.Players):
        return terms.words(node)
    if place := terms.card_place(node):
        return terms.say(tr("the cards in {place}", place=place))
    return None


def _narrowed(terms: Scope, node: typed.Query, where: typed.Expr) -> Known:
    things = _noun(terms, node.source)
    match where:
        case typed.Compare(
            operator="==", left=typed.Local(key=node.key), right=typed.Const() as it
        ):
            if place := terms.card_place(node.source):
                return Known(
                    terms.say(tr("every {card} in {place}", card=terms.words(it), place=place))
                )
        case typed.Compare(operator="==") if things and (
            label := _own(terms, node.key, where.left)
        ):
            bests = {
                "highest": tr("{things} with the highest “{label}”", things=things, label=label),
                "lowest": tr("{things} with the lowest “{label}”", things=things, label=label),
            }
            for name, words in bests.items():
                if terms.words(where.right) == _across(terms, name, label, things):
                    return terms.phrase(words)
    if not (test := conditions.whose(terms, node)):
        return Known()
    if things:
        return terms.phrase(tr("{things} whose {condition}", things=things, condition=test))
    if isinstance(node.source, typed.Every):
        thing = terms.words(node.source)
        return terms.phrase(tr("every {thing} whose {condition}", thing=thing, condition=test))
    return Known()


def _own(terms: Scope, key: str, node: typed.Expr | None) -> str | None:
    """The label of a field of the item itself."""
    if isinstance(node, Member) and conditions.is_field_of(key, node):
        with terms.about(key):
            return terms.words(node)
    return None


def aggregate(terms: Scope, name: str, node: typed.Expr) -> Known:
    """The `sum`, `highest` or `lowest` of one field of some things."""
    if not isinstance(node, typed.Query) or not (label := _own(terms, node.key, node.value)):
        return Known()
    if node.where:
        things = filtered(terms, node).within()
    elif not (things := _noun(terms, node.source)):
        things = terms.known(node.source).within()
        if things and isinstance(node.source, typed.Every):
            things = terms.say(tr("every {thing}", thing=things))
    return Known(_across(terms, name, label, things), binding=Binding.PHRASE) if things else Known()


def _across(terms: Scope, name: str, label: str, things: str) -> str:
    phrases = {
        "sum": tr("the total “{label}” of {things}", label=label, things=things),
        "highest": tr("the highest “{label}” of {things}", label=label, things=things),
        "lowest": tr("the lowest “{label}” of {things}", label=label, things=things),
    }
    return terms.say(phrases[name])


def offered(terms: Scope, source: typed.Expr | None) -> str:
    """What a player may choose from on their turn. Elsewhere the prompt has to tell."""
    if source is None or not (terms.is_turn or terms.card_place(source)):
        return ""
    if isinstance(source, typed.Every) or types.element(source.type) == types.TEXT:
        return ""
    things = _noun(terms, source) or members(terms, source).words
    return terms.say(tr("from: {things}", things=things) if things else tr("conditions apply"))
