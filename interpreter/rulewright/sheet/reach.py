"""Whom and what a step is about: the members of a list, and the arguments of a rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet import conditions
from rulewright.sheet.formulas import UNKNOWN, Binding, Known
from rulewright.sheet.labels import BLANK

if TYPE_CHECKING:
    from rulewright.sheet.terms import Terms


def filtered(terms: Terms, node: typed.Query) -> Known:
    if node.value is not None:
        return Known()
    source = terms.known(node.source)
    if node.where is None or terms.value(node.where) is True:
        return Known(source.words, binding=source.binding) if node.order is None else Known()
    with terms.each(node.key):
        test = conditions.condition(terms, node.where).within(Binding.SUM, leads=True)
    if not test or not source.words:
        return Known()
    words = tr("those of “{things}” for which {condition}", things=source.words, condition=test)
    return terms.phrase(words)


def members(terms: Terms, node: typed.Expr) -> Known:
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
            source = members(terms, node.source).words
            with terms.each(node.key):
                test = conditions.condition(terms, where).within(Binding.SUM, leads=True)
            if test and not source:
                return terms.phrase(tr("only those for which {condition}", condition=test))
            if test:
                return terms.phrase(
                    tr("those of “{things}” for which {condition}", things=source, condition=test)
                )
            return _some(terms, source)
        case typed.ListArithmetic() if all(sign == "-" for sign, _ in node.rest):
            return _some(terms, members(terms, node.first).words)
    return Known()


def _some(terms: Terms, things: str | None) -> Known:
    if not things:
        return Known(terms.say(tr("only some of them")))
    return terms.phrase(tr("only some of “{things}”", things=things))


def _how_many(terms: Terms, amount: typed.Amount) -> str | None:
    if amount.most is None or not (most := terms.known(amount.most)).words:
        return None
    if amount.fewest is None:
        return most.words
    if terms.value(amount.fewest) == 0:
        return terms.say(tr("up to {count}", count=most.within()))
    return f"{terms.known(amount.fewest).within() or BLANK}–{most.within()}"


def arguments(terms: Terms, call: typed.Call) -> list[str]:
    """Those that tell a reader something: values, and who is meant where that is in doubt."""
    found: list[Known] = []
    given, version = dict(call.arguments), terms.version(call)
    usual = {each.name: each.default for each in version.parameters}
    for slot in version.signature or ():
        default = usual.get(slot.name)
        counts = isinstance(slot.type, types.Int)
        if counts and found and isinstance(default, typed.Const) and default.value:
            given.setdefault(slot.name, default)
        if slot.name not in given or not (known := _argument(terms, slot, given[slot.name])).words:
            continue
        last = found[-1] if found else Known()
        if known.words.isdigit() and last.value is not UNKNOWN and isinstance(last.value, str):
            known = Known(f"{found.pop().words}\N{NO-BREAK SPACE}{known.words}")
        found.append(known)
    least = Binding.SUM if len(found) > 1 else Binding.PHRASE
    return [known.within(least, leads=True) or BLANK for known in found]


def _argument(terms: Terms, slot: p.Slot, node: typed.Expr) -> Known:
    labels, known = terms.labels, terms.known(node)
    kind, name = types.present(slot.type), labels.noun(slot.label)
    if isinstance(kind, types.Entity):
        return Known(terms.which(node) if kind.name in terms.crowded else None)
    if isinstance(kind, types.List) and isinstance(types.element(kind), types.Entity):
        if known.value is None or (isinstance(node, typed.Local) and node.key in terms.whole):
            return Known(known.words)
        if isinstance(node, typed.Every):
            return Known(terms.say(tr("every {thing}", thing=known.words)))
        who = members(terms, node)
        return who if who.words else Known(terms.say(tr("those concerned")))
    if known.words and known.words == name:
        return Known()
    if kind == types.BOOL:
        if known.value is UNKNOWN:
            return Known(name and labels.pair(name, BLANK))
        return Known(name if known.value else None)
    if isinstance(kind, types.Int) and known.value is not None:
        words = known.words or BLANK
        if name and (known.value is not UNKNOWN or not known.words):
            return Known(labels.pair(name, words))
        return known if known.words else Known(BLANK)
    is_name = isinstance(node, typed.Local | typed.Stored | typed.ResultName)
    return Known() if is_name and known.value is UNKNOWN else known
