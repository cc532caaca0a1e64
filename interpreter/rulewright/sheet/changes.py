"""The lines for what a step changes: a value, an entity, a card."""

from __future__ import annotations

from dataclasses import replace

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import BLANK, LONGEST, capital, number
from rulewright.sheet.lists import members
from rulewright.sheet.model import GAP, Line, LineKind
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
        words = made(terms, value) if isinstance(value, Made) else terms.words(value)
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
            made(terms, x) if isinstance(x, Made) else terms.known(x).within(least, leads=True)
            for x in items
        )
        if all(things) and things and kind.item == types.TEXT and adds:
            return [Line("say", terms.say(things), rolls=terms.rolls(value))]
        if not things or not all(things):
            unnamed = tr("Add to “{label}”", label=name)
            return _step(terms, unnamed if adds else tr("Remove from “{label}”", label=name))
        if adds:
            return _step(terms, tr("Add to “{label}”: {things}", label=name, things=things))
        return _step(terms, tr("Remove from “{label}”: {things}", label=name, things=things))
    low = value.type.low if isinstance(value.type, types.Int) else None
    return _shift(terms, name, terms.known(value), adds, low is not None and low >= 0)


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
    entity, details = terms.labels.program.entities[node.entity], []
    kind = terms.labels.title(entity.label)
    if node.preset and isinstance(terms.value(node.preset), str):
        kind = terms.words(node.preset) or kind
    elif node.preset:
        details.append(
            terms.labels.pair(terms.say(tr("profile")), terms.which(node.preset) or BLANK)
        )
    least = Binding.SUM if len(node.fields) > 1 else Binding.PHRASE
    for name, value in node.fields:
        field = terms.labels.selection.field(entity.fields[name])
        words, has_default = (
            terms.known(value).within(least, leads=True),
            not (node.preset or field.default_by),
        )
        usual = has_default and terms.value(value) == field.default
        if field.hidden or usual or isinstance(types.element(field.type), types.Entity):
            continue
        label = terms.labels.written(field.label)
        if field.type == types.BOOL:
            words = label if terms.value(value) is True else None
            if label and node.preset and not words:
                words = terms.labels.pair(label, terms.words(value) or BLANK)
        elif label and words != label and isinstance(field.type, types.Int):
            words = terms.labels.pair(label, words or BLANK)
        elif words in (label, kind):
            continue
        details += [words] if words else []
    return terms.labels.aside(kind, details)


def product(terms: Terms, gives: types.Type, version: p.RoutineVersion) -> list[Line]:
    """A rule without a label that makes one entity and gives it is told as that entity."""
    kind, flow = types.present(gives), terms.flow
    if not isinstance(kind, types.Entity):
        return []
    nodes = flow.nodes(version.body)
    found = [x for x in nodes if isinstance(x, typed.New) and x.entity == kind.name]
    if len(found) != 1 or any(isinstance(x, typed.Pick | typed.Choose) for x in nodes):
        return []
    loops = (x for x in nodes if "repeats" in flow.own(x).traits)
    if any(part is found[0] for part in flow.nodes(*loops)):
        return []
    first = version.parameters[0] if version.parameters else None
    whose = first and isinstance(first.type, types.Entity) and terms.names[first.name].words
    notes = [whose] if whose else []
    sure = flow.always_run(version.body)
    held = (x for x in sure if isinstance(x, typed.Let | typed.Assign | typed.Return))
    values = (x.value.items if isinstance(x.value, typed.ListOf) else [x.value] for x in held)
    if not any(value is found[0] for each in values for value in each):
        return [gain(terms, found[0], "; ".join([*notes, terms.say(tr("conditions apply"))]))]
    stores = [x.changes for x in map(flow.own, nodes) if {"noticed", "stores"} <= {*x.traits}]
    counts = any(place and isinstance(place.type, types.Int) for place in stores)
    more = flow.has("acts", version.body) or len(stores) > 1 or counts
    more = more or bool(flow.find(typed.Copy, version.body))
    return [gain(terms, found[0], "; ".join(notes)), *[GAP] * more]


def gain(terms: Terms, node: Made, note: str = "") -> Line:
    return Line("gain", terms.say(tr("Add {thing}", thing=made(terms, node))), note=note)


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
    if isinstance(entities, typed.Pick):
        return _step(terms, tr("Remove what was chosen"))
    thing = terms.labels.kind(entities.type)
    if isinstance(entities, typed.Every):
        return _step(terms, tr("Remove every {thing}", thing=thing))
    if isinstance(entities.type, types.List):
        unnamed = terms.labels.aside(thing or BLANK, [terms.say(tr("those concerned"))])
        thing = members(terms, entities).words or unnamed
    return _step(terms, tr("Remove: {thing}", thing=terms.words(entities) or thing or BLANK))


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
    return [Line("step", terms.say(phrases.get(node.name, BLANK)), note=note or "")]


def action(terms: Terms, node: typed.ActionCall) -> list[Line]:
    if node.action == ENTRY:
        key = terms.words(node.arguments[0][1]) if node.arguments else None
        return [Line("step", terms.say(tr("Read the card's entry")), note=key or "")]
    actions = terms.labels.program.decks[node.deck].actions
    label = actions[node.action].label
    note = terms.labels.title(label) if len(actions) > 1 else terms.labels.noun(label)
    return [Line("step", terms.say(tr("Do what the card says")), note=note or "")]
