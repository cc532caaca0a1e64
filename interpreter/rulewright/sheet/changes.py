"""The lines for what a step changes: a value, an entity, a card."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.sheet import calls
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import BLANK, LONGEST, capital, number
from rulewright.sheet.lists import members
from rulewright.sheet.model import Line, LineKind, deck_id
from rulewright.sheet.scope import UNKNOWN, Binding, Known
from rulewright.syntax.ast import ENTRY

Made = typed.New | typed.Copy


def _step(terms: Terms, words: str | Phrase, kind: LineKind = "change") -> list[Line]:
    return [Line(kind, capital(terms.say(words)))]


def assignment(terms: Terms, node: typed.Assign) -> list[Line]:
    """The range of a state or field is on the record sheet; that of a name is told here."""
    lines = _assignment(terms, node)
    bounds = isinstance(node.target, typed.Local) and terms.limit(types.present(node.target.type))
    return [replace(line, note=bounds) for line in lines] if bounds else lines


def _assignment(terms: Terms, node: typed.Assign) -> list[Line]:
    target, value = node.target, node.value
    name = terms.words(target)
    if not name:
        return []
    fixed, kind = terms.value(value), types.present(target.type)
    if isinstance(target, typed.Stored):
        kind = types.present(terms.labels.selection.field(target.field).type)
    if node.operator == "=":
        if kind == types.BOOL and fixed is not UNKNOWN:
            marks, clears = tr("Mark “{label}”", label=name), tr("No longer “{label}”", label=name)
            return _step(terms, marks if fixed else clears)
        if fixed is None or fixed == ():
            return _step(terms, tr("Clear “{label}”", label=name))
        if cap := _cap(terms, node, name):
            return _step(terms, cap)
        words = made(terms, value) if isinstance(value, Made) else terms.words(value)
        if not words and isinstance(kind, types.Entity | types.Enum | types.Card):
            words = _thing(terms, value, Binding.PHRASE)
        if isinstance(value, typed.Ask):
            words = terms.say(tr("the answer"))
        if isinstance(kind, types.Int) and isinstance(fixed, int):
            words = number(kind.clamp(fixed))
        if not words or words == name:
            return _step(terms, tr("Update “{label}”", label=name))
        if terms.rolls(value):
            return [terms.roll(value, words, name)]
        return _step(terms, f"{name} → {words}")
    adds = node.operator == "+="
    if isinstance(kind, types.Enum):
        steps = terms.known(value).within() or BLANK
        up = tr("Move “{label}” up by {steps}", label=name, steps=steps)
        down = tr("Move “{label}” down by {steps}", label=name, steps=steps)
        order = " < ".join(terms.labels.members(kind).values())
        return [Line("step", terms.say(up if adds else down), note=order * (len(order) <= LONGEST))]
    if isinstance(kind, types.List):
        items = value.items if isinstance(value, typed.ListOf) else (value,)
        least = Binding.SUM if len(items) > 1 else Binding.PHRASE
        things = tuple(
            made(terms, x) if isinstance(x, Made) else _thing(terms, x, least) for x in items
        )
        if any(thing and BLANK in thing and not re.search(r"\w", thing) for thing in things):
            things = ()
        is_said = kind.item == types.TEXT and not any(isinstance(x, typed.Ask) for x in items)
        if all(things) and things and is_said and adds:
            note = terms.say(tr("noted in “{label}”", label=name))
            return [Line("say", terms.say(things), note=note, rolls=terms.rolls(value))]
        if not things or not all(things):
            unnamed = tr("Add to “{label}”", label=name)
            return _step(terms, unnamed if adds else tr("Remove from “{label}”", label=name))
        if adds:
            return _step(terms, tr("Add to “{label}”: {things}", label=name, things=things))
        return _step(terms, tr("Remove from “{label}”: {things}", label=name, things=things))
    low = value.type.low if isinstance(value.type, types.Int) else None
    return _shift(terms, name, terms.known(value), adds, low is not None and low >= 0)


def _cap(terms: Terms, node: typed.Assign, name: str) -> Phrase | None:
    """`power = min(power, 2)`. Of a stored value, those words would be taken for its range."""
    match node.target, node.value:
        case typed.Local(key=key), typed.Builtin(name="min" | "max", arguments=(_, _)) as call:
            others = [
                x for x in call.arguments if not (isinstance(x, typed.Local) and x.key == key)
            ]
            if len(others) == 1 and type(limit := terms.value(others[0])) is int:
                if call.name == "min":
                    return tr("{label} is at most {limit}", label=name, limit=number(limit))
                return tr("{label} is at least {limit}", label=name, limit=number(limit))
    return None


def _thing(terms: Terms, node: typed.Expr, least: Binding) -> str | None:
    known = terms.known(node)
    if isinstance(node, typed.Pick) or known.is_choice:
        several = isinstance(node.type, types.List)
        return known.words or terms.say(tr("those chosen") if several else tr("the one chosen"))
    if isinstance(node, typed.Ask):
        return terms.say(tr("the answer"))
    kind = (
        isinstance(node, typed.Local)
        and not types.is_list(node.type)
        and terms.labels.kind(node.type)
    )
    return known.within(least, leads=True) or known.alias or (f"[{kind}]" if kind else None)


def _shift(terms: Terms, name: str, amount: Known, adds: bool, one_way: bool) -> list[Line]:
    if isinstance(amount.value, int):
        by = amount.value if adds else -amount.value
        return _step(terms, f"{name} {'+' * (by > 0)}{number(by)}", "step") if by else []
    if terms.is_turn and (words := amount.within(Binding.SUM)):
        add = tr("Add {amount} to {label}", amount=words, label=name)
        return _step(
            terms,
            add if adds else tr("Take {amount} from {label}", amount=words, label=name),
            "step",
        )
    if words := amount.within(Binding.PRODUCT):
        return _step(terms, f"{name} {'+' if adds else '−'} {words}", "step")
    if not one_way:
        return _step(terms, tr("Update “{label}”", label=name))
    rises, falls = tr("Raise “{label}”", label=name), tr("Lower “{label}”", label=name)
    return _step(terms, rises if adds else falls)


def made(terms: Terms, node: Made) -> str:
    """A new entity: its kind or preset, and the fields that are known and not the usual."""
    if isinstance(node, typed.Copy):
        original = terms.which(node.original) or terms.labels.kind(node.type)
        return terms.say(tr("a copy of {thing}", thing=original))
    labels, details = terms.labels, list[str]()
    entity = labels.program.entities[node.entity]
    kind = labels.title(entity.label)
    if node.preset and isinstance(terms.value(node.preset), str):
        kind = terms.words(node.preset) or kind
    elif node.preset:
        details.append(
            terms.say(tr("the profile {which}", which=terms.which(node.preset) or BLANK))
        )
    for name, value in node.fields:
        field, known = labels.selection.field(entity.fields[name]), terms.given(value)
        usual = not (node.preset or field.default_by) and known.value == field.default
        if field.hidden or usual or isinstance(types.element(field.type), types.Entity):
            continue
        label = labels.title(field.label)
        if field.type == types.BOOL and known.value is True:
            details.append(labels.quoted(label))
        elif name == "name" and isinstance(known.value, str) and known.words:
            kind += f" {labels.quoted(known.words)}" * (known.words != kind)
        elif known.words not in (label, kind) and (
            known.words or isinstance(field.type, types.Int)
        ):
            details.append(calls.detail(labels, label, known))
    if not details:
        return kind
    return terms.say(tr("{thing} with {details}", thing=kind, details=labels.joined(details)))


def makings(node: typed.Expr) -> tuple[object, ...]:
    """What is left to tell of a value, once a line has the entities that it makes."""
    if isinstance(node, typed.ListOf):
        return tuple(map(makings, node.items))
    if isinstance(node, typed.Copy):
        return (node.original,)
    return (node.preset, node.fields) if isinstance(node, typed.New) else (node,)


def gain(terms: Terms, node: Made) -> Line:
    return Line("gain", terms.say(tr("Add {thing}", thing=made(terms, node))))


def payment(terms: Terms, node: typed.Pay) -> list[Line]:
    if not (name := terms.words(node.purse)):
        return []
    lines = _shift(terms, name, terms.clamped(node.amount, types.COUNT), False, True)
    return [replace(x, note=terms.say(tr("refused if there is not enough"))) for x in lines]


def limit(terms: Terms, node: typed.Limit) -> list[Line]:
    kinds = tuple(terms.labels.kind(it.type) or terms.which(it) or BLANK for it in node.holders)
    note = terms.say(tr("counted for each {thing}", thing=kinds)) if kinds else ""
    if kinds[1:]:
        note = terms.say(tr("counted for each combination of: {things}", things=kinds))
    times = terms.words(node.times) or BLANK
    words = tr("Uses: {times}", times=times)
    if event := terms.labels.written(terms.labels.event(terms.labels.program.events[node.event])):
        words = tr("Uses until “{event}”: {times}", event=event, times=times)
    elif reason := node.refusal.wording and terms.text(node.refusal.wording):
        words = tr("Uses: {times}. After that: “{reason}”", times=times, reason=reason)
    return [Line("step", terms.say(words), note=note)]


def removal(terms: Terms, node: typed.Delete) -> list[Line]:
    entities = alone(node.entities)
    thing = terms.labels.kind(entities.type)
    if isinstance(entities, typed.Pick):
        return _step(terms, tr("Remove the chosen {thing}", thing=thing))
    if isinstance(entities, typed.Every):
        return _step(terms, tr("Remove every {thing}", thing=thing))
    if isinstance(entities.type, types.List):
        unnamed = terms.labels.aside(thing or BLANK, [terms.say(tr("those concerned"))])
        thing = members(terms, entities).words or unnamed
    words, kind = terms.words(entities) or thing or BLANK, terms.labels.kind(entities.type) or ""
    line = _step(terms, tr("Remove: {thing}", thing=words))[0]
    return [line if kind in words else replace(line, note=kind)]


def alone(node: typed.Expr) -> typed.Expr:
    """The checker makes a list of one thing where several may stand."""
    return node.items[0] if isinstance(node, typed.ListOf) and len(node.items) == 1 else node


def handling(terms: Terms, node: typed.Builtin) -> list[Line]:
    subject = alone(node.arguments[0])
    kind = types.element(subject.type)
    if not isinstance(kind, types.Deck | types.Card):
        return []
    deck = terms.labels.title(terms.labels.program.decks[kind.name].label)
    if node.name == "draw" and node.arguments[1:]:
        count = terms.known(node.arguments[1]).within() or BLANK
        return _step(terms, tr("Draw {count} from {deck}", count=count, deck=deck), "step")
    phrases = {
        "draw": tr("Draw from {deck}", deck=deck),
        "shuffle": tr("Shuffle {deck}", deck=deck),
        "discard": tr("Discard the card"),
        "put_back": tr("Put back into {deck}", deck=deck),
        "put_on_top": tr("Put on top of {deck}", deck=deck),
        "take_out": tr("Take the card out of the game"),
    }
    note = terms.words(subject) if isinstance(kind, types.Card) else None
    if isinstance(subject.type, types.List):
        phrases["discard"] = tr("Discard the cards")
        phrases["take_out"] = tr("Take the cards out of the game")
        note = members(terms, subject).words or terms.say(tr("those concerned"))
    words = terms.say(phrases.get(node.name, BLANK))
    return [Line("step", words, note=note or "", rule=deck_id(kind.name))]


def action(terms: Terms, node: typed.ActionCall) -> list[Line]:
    rule = deck_id(node.deck)
    if node.action == ENTRY:
        key = terms.words(node.arguments[0][1]) if node.arguments else None
        return [Line("step", terms.say(tr("Read the card's entry")), note=key or "", rule=rule)]
    actions = terms.labels.program.decks[node.deck].actions
    label = actions[node.action].label
    note = terms.labels.title(label) if len(actions) > 1 else terms.labels.noun(label)
    return [Line("step", terms.say(tr("Do what the card says")), note=note or "", rule=rule)]
