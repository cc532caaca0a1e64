"""Putting conditions into words. A negation is carried down to the comparisons."""

from __future__ import annotations

from functools import reduce

from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.sheet.labels import BLANK, is_question
from rulewright.sheet.scope import ORDERS, UNKNOWN, Binding, Known, Member, Scope, holder_of

_LONGEST = 220  # characters
_MOST_LISTED = 5
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


def question(terms: Scope, node: typed.Expr) -> str | None:
    """A condition that is one labelled thing, and so is answered with yes or no."""
    if terms.value(node) is not UNKNOWN:
        return None
    match node:
        case typed.Ask():
            return terms.text(node.prompt)
        case typed.Call() if _spelt_out(terms, node, True):
            return None
        case typed.Call() | typed.Stored() | typed.Local() | typed.CardField() | typed.ResultName():
            known = terms.known(node)
            return known.words if known.binding == Binding.ATOM else None
    return None


def condition(terms: Scope, node: typed.Expr, holds: bool = True) -> Known:
    """Conditions that are joined by "and" or "or" are a phrase."""
    match node:
        case typed.Not():
            return condition(terms, node.operand, not holds)
        case typed.Local() if tests := terms.names.get(node.key, Known()).tests:
            return tests[holds]
        case typed.Logic():
            known = _joined(terms, node, holds)
        case _:
            words = _single(terms, node, holds)
            has_sums = any(sign in (words or "") for sign in (" + ", " − ", " × "))
            known = Known(words, binding=Binding.SUM if has_sums else Binding.ATOM)
    return known if known.words and len(known.words) <= _LONGEST else Known()


def _joined(terms: Scope, node: typed.Logic, holds: bool) -> Known:
    if terms.value(node) is not UNKNOWN:
        return Known()
    parts = [condition(terms, x, holds) for x in node.operands if terms.value(x) is UNKNOWN]
    if len(parts) == 1:
        return parts[0]
    both = (node.operator == "and") == holds
    told = [words for part in parts if (words := part.within(Binding.SUM, leads=True))]
    if not told or (both and len(told) < len(parts)):
        return Known()
    words = told[0]
    for b in told[1:]:
        joined = tr("{a}, and {b}", a=words, b=b) if both else tr("{a}, or {b}", a=words, b=b)
        words = terms.say(joined)
    if len(told) < len(parts):
        words = terms.say(tr("{a}, or in certain other cases", a=words))
    return Known(words, binding=Binding.PHRASE)


def _single(terms: Scope, node: typed.Expr, holds: bool) -> str | None:
    match node:
        case typed.Stored() if terms.labels.built_in(node) == "over":
            return terms.say(tr("the game is over") if holds else tr("the game is not over"))
        case typed.Compare():
            return _comparison(terms, node, node.operator if holds else _OPPOSITE[node.operator])
        case typed.Builtin(name="any" | "has_items", arguments=(items,)):
            plain = types.element(items.type) != types.BOOL
            return _presence(terms, items, holds) if plain else None
    if not (label := question(terms, node)):
        return _spelt_out(terms, node, holds)
    if is_question(label):
        said = tr("“{label}” — yes", label=label) if holds else tr("“{label}” — no", label=label)
        return terms.say(said)
    return terms.labels.quoted(label) if holds else terms.say(tr("not “{label}”", label=label))


def _spelt_out(terms: Scope, node: typed.Expr, holds: bool) -> str | None:
    """A rule that only compares two things is clearer as that comparison than as its label."""
    if not isinstance(node, typed.Call):
        return None
    test = terms.gives(node)
    if not isinstance(test, typed.Compare) or terms.flow.find(typed.Call, test):
        return None
    return condition(terms.inside(node), test, holds).words


def _presence(terms: Scope, node: typed.Expr, holds: bool) -> str | None:
    known = terms.known(node)
    if isinstance(node, typed.Local) and known.is_choice:
        return terms.say(tr("one was chosen") if holds else tr("none was chosen"))
    if isinstance(node, typed.Acting):
        kind = terms.labels.kind(node.type)
        some = tr("some {thing} is making a move", thing=kind)
        return terms.say(some if holds else tr("no {thing} is making a move", thing=kind))
    if isinstance(node, typed.ListArithmetic):
        return _presence_besides(terms, node, holds)
    if place := terms.card_place(node):
        some = tr("there is any card in {place}", place=place)
        return terms.say(some if holds else tr("there is no card in {place}", place=place))
    if found := _described(terms, node):
        some = tr("there is any {thing} whose {condition}", thing=found[0], condition=found[1])
        none = tr("there is no {thing} whose {condition}", thing=found[0], condition=found[1])
        return terms.say(some if holds else none)
    if not known.words or not isinstance(node, typed.Place | typed.Call | typed.Query):
        return None
    if known.binding == Binding.ATOM:
        some = tr("there is any “{label}”", label=known.words)
        return terms.say(some if holds else tr("there is no “{label}”", label=known.words))
    some = tr("there are any of {things}", things=known.within())
    return terms.say(some if holds else tr("there are none of {things}", things=known.within()))


def _presence_besides(terms: Scope, node: typed.ListArithmetic, holds: bool) -> str | None:
    """`any(these - one)`, of a list that has no entity twice."""
    match node.rest, _described(terms, node.first):
        case (("-", typed.ListOf(items=(one,))),), (thing, test) if who := terms.which(one):
            some = tr(
                "there is any {thing} besides {who} whose {condition}",
                thing=thing,
                who=who,
                condition=test,
            )
            none = tr(
                "there is no {thing} besides {who} whose {condition}",
                thing=thing,
                who=who,
                condition=test,
            )
            return terms.say(some if holds else none)
    source = node.first
    if isinstance(source, typed.Call):
        source = terms.formula(source) or source
    if isinstance(source, typed.Query) and source.value is None:
        source = source.source
    match source, node.rest:
        case typed.Every(), (("-", typed.ListOf(items=(one,))),):
            things, who = terms.known(node.first).within(), terms.known(one).within()
            some = tr("there are any of {things} besides {who}", things=things, who=who)
            none = tr("there are none of {things} besides {who}", things=things, who=who)
            return terms.say(some if holds else none) if things and who else None
    return None


def _described(terms: Scope, node: typed.Expr) -> tuple[str, str] | None:
    """The kind and the `whose` of a filter over every entity, also through a rule with no label."""
    if isinstance(node, typed.Call) and (formula := terms.formula(node)):
        terms, node = terms.inside(node), formula
    match node:
        case typed.Query(source=typed.Every(), value=None) if test := whose(terms, node):
            return terms.words(node.source) or BLANK, test
    return None


def is_field_of(key: str, node: typed.Expr) -> bool:
    holder = holder_of(node) if isinstance(node, Member) else None
    return isinstance(holder, typed.Local) and holder.key == key


def whose(terms: Scope, node: typed.Query) -> str | None:
    """A filter that only compares the item's own numbers and enums with other things."""
    where, said = node.where, []
    both = isinstance(where, typed.Logic) and where.operator == "and"
    for test in where.operands if both and isinstance(where, typed.Logic) else (where,):
        if not (
            isinstance(test, typed.Compare)
            and is_field_of(node.key, test.left)
            and isinstance(test.left.type, types.Int | types.Enum)
            and terms.value(test.right) is not None
            and all(it.key != node.key for it in terms.flow.find(typed.Local, test.right))
        ):
            return None
        with terms.about(node.key):
            if not (words := condition(terms, test).words):
                return None
        said.append(words)
    return reduce(lambda a, b: terms.say(tr("{a} and whose {b}", a=a, b=b)), said)


def _ranked(terms: Scope, node: typed.Expr, sign: str, limit: typed.Expr) -> str | None:
    """An enum's order is not on the sheet, so the values that pass are spelt out."""
    labels, kind, bound = terms.labels, node.type, terms.value(limit)
    if not isinstance(kind, types.Enum) or not isinstance(bound, str):
        return None
    ranks = {id: at for at, id in enumerate(labels.program.enums[kind.name].members)}
    members = labels.members(kind).items()
    passing = [labels.quoted(x) for id, x in members if ORDERS[sign](ranks[id], ranks[bound])]
    if not 0 < len(passing) <= _MOST_LISTED or not (a := terms.known(node).within()):
        return None
    return terms.say(tr("{a} is {b}", a=a, b=" / ".join(passing)))


def _comparison(terms: Scope, node: typed.Compare, sign: str) -> str | None:
    left, right, labels = node.left, node.right, terms.labels
    if terms.value(right) is None:
        return _presence(terms, left, sign == "!=")
    if isinstance(right, typed.Every | typed.Players) and isinstance(left.type, types.Entity):
        who = terms.which(left) or labels.kind(left.type)
        if sign == "in":
            return terms.say(tr("{who} is still in the game", who=who))
        return terms.say(tr("{who} has left the game", who=who))
    if isinstance(left, typed.Every) or isinstance(right, typed.Every):
        return None
    a, b = (terms.known(side).within(Binding.SUM, leads=True) for side in (left, right))
    if sign in ("in", "not in") and (place := terms.card_place(right)):
        inside = tr("{card} is in {place}", card=(a := a or terms.which(left)), place=place)
        outside = tr("{card} is not in {place}", card=a, place=place)
        return terms.say(inside if sign == "in" else outside) if a else None
    if any(isinstance(it, typed.Acting) or labels.built_in(it) == "active" for it in (left, right)):
        a, b = a or terms.which(left), b or terms.which(right)
    if not a or not b or a == b or labels.flow.changes_its_own_terms(node):
        return None
    if sign in ORDERS:
        listed = _ranked(terms, left, sign, right) or _ranked(terms, right, _MIRRORED[sign], left)
        if listed:
            return listed
    if isinstance(left, typed.Roll | typed.Total) and terms.flow.has("rolls", left):
        a = terms.say(tr("a roll of {dice}", dice=a))
    if isinstance(terms.value(left), int) and sign in _MIRRORED:
        a, b, sign = b, a, _MIRRORED[sign]
    if sign not in ("in", "not in"):
        is_value = isinstance(terms.value(right), str)
        b = (
            labels.quoted(b)
            if is_value and isinstance(types.present(right.type), types.Enum)
            else b
        )
    elif isinstance(right, typed.ListOf):
        b = " / ".join(labels.quoted(terms.words(x) or BLANK) for x in right.items)
        sign = "==" if sign == "in" else "!="
    elif isinstance(right, typed.Range):
        sign = "==" if sign == "in" else "!="
    elif isinstance(items := terms.value(right), tuple):
        b = " / ".join(labels.quoted(labels.constant(left.type, x) or BLANK) for x in items)
        sign = "==" if sign == "in" else "!="
    else:
        b = terms.words(right)
    phrases = {
        "==": tr("{a} is {b}", a=a, b=b),
        "!=": tr("{a} is not {b}", a=a, b=b),
        "<": tr("{a} is below {b}", a=a, b=b),
        "<=": tr("{a} is {b} or less", a=a, b=b),
        ">": tr("{a} is above {b}", a=a, b=b),
        ">=": tr("{a} is {b} or more", a=a, b=b),
        "in": tr("{a} is among “{b}”", a=a, b=b),
        "not in": tr("{a} is not among “{b}”", a=a, b=b),
    }
    return terms.say(phrases[sign])
