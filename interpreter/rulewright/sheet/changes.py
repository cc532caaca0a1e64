"""The lines for what a step changes: a value, an entity, a card."""

from __future__ import annotations

from rulewright.analysis import code, types
from rulewright.analysis import program as p
from rulewright.i18n.phrase import Phrase, tr
from rulewright.sheet.labels import capital, number
from rulewright.sheet.model import Line, LineKind
from rulewright.sheet.terms import UNKNOWN, Terms, has_dice
from rulewright.syntax.ast import ENTRY, Node, walk

_HANDLING = ("draw", "shuffle", "discard", "put_back", "put_on_top", "take_out")
_NOTICED = (
    code.Say, code.Ask, code.Pick, code.Choose, code.Spend, code.Roll, code.ActionCall, code.Pay,
    code.Delete, code.New, code.Outcome, code.Limit,
)  # fmt: skip


def is_noticed(node: Node) -> bool:
    match node:
        case code.Assign(target=code.Stored(field=field)):
            return not field.hidden
        case code.Builtin():
            return node.name in _HANDLING
    return isinstance(node, _NOTICED)


def _step(terms: Terms, words: str | Phrase, kind: LineKind = "change") -> list[Line]:
    return [Line(kind, capital(terms.say(words)))]


def assignment(terms: Terms, node: code.Assign) -> list[Line]:
    target, value, labels = node.target, node.value, terms.labels
    name = terms.place(target) if isinstance(target, code.Stored) else labels.noun(target.label)
    if not name:
        return []
    fixed, kind = terms.value(value), types.present(target.type)
    if node.operator == "=":
        if kind == types.BOOL and fixed is not UNKNOWN:
            return _step(
                terms,
                tr("Mark “{label}”", label=name)
                if fixed
                else tr("No longer “{label}”", label=name),
            )
        if fixed is None or fixed == ():
            return _step(terms, tr("Clear “{label}”", label=name))
        words = made(terms, value) if isinstance(value, code.New) else terms.words(value)
        if not words or words == name:
            counts = isinstance(kind, types.Int)
            return _step(terms, tr("Update “{label}”", label=name)) if counts else []
        if rolls := has_dice(value):
            words = terms.say(tr("Roll {dice}", dice=f"{words} → {name}"))
        return _step(terms, words, "menu") if rolls else _step(terms, f"{name} → {words}")
    adds = node.operator == "+="
    if isinstance(kind, types.List):
        items = value.items if isinstance(value, code.ListOf) else (value,)
        things = tuple(made(terms, x) if isinstance(x, code.New) else terms.words(x) for x in items)
        if all(things) and things and kind.item == types.TEXT and adds:
            return [Line("say", terms.say(things))]
        if not things or not all(things):
            unnamed = tr("Add to “{label}”", label=name)
            return _step(terms, unnamed if adds else tr("Remove from “{label}”", label=name))
        if adds:
            return _step(terms, tr("Add to “{label}”: {things}", label=name, things=things))
        return _step(terms, tr("Remove from “{label}”: {things}", label=name, things=things))
    return _shift(terms, name, value, adds)


def _shift(terms: Terms, name: str, amount: code.Expr, adds: bool) -> list[Line]:
    known = terms.known(amount)
    if isinstance(known.value, int):
        by = known.value if adds else -known.value
        return _step(terms, f"{name} {'+' * (by > 0)}{number(by)}", "step") if by else []
    if not known.words:
        rises, falls = tr("Raise “{label}”", label=name), tr("Lower “{label}”", label=name)
        return _step(terms, rises if adds else falls)
    loose = known.is_sum or isinstance(amount, code.Conditional)
    return _step(
        terms,
        f"{name} {'+' if adds else '−'} {f'({known.words})' if loose else known.words}",
        "step",
    )


def made(terms: Terms, node: code.New) -> str:
    """A new entity: its kind, and those of its fields that are known and not the usual."""
    entity, details = terms.labels.program.entities[node.entity], []
    kind = terms.labels.title(entity.label)
    for name, value in node.fields:
        field, words = entity.fields[name], terms.words(value)
        usual = terms.value(value) is not UNKNOWN and terms.value(value) == field.default
        if field.hidden or usual or isinstance(types.element(field.type), types.Entity):
            continue
        label = terms.labels.written(field.label)
        if field.type == types.BOOL:
            words = label if terms.value(value) is True else None
        elif words and label and words != label and isinstance(field.type, types.Int):
            words = terms.labels.pair(label, words)
        elif words in (label, kind):
            continue
        details += [words] if words else []
    return terms.labels.aside(kind, details)


def product(terms: Terms, gives: types.Type, version: p.RoutineVersion) -> Line | None:
    """A rule without a label that makes one entity and gives it is told as that entity."""
    kind = types.present(gives)
    if not isinstance(kind, types.Entity):
        return None
    found = [x for x in walk(version.body) if isinstance(x, code.New) and x.entity == kind.name]
    if len(found) != 1 or any(isinstance(x, code.Pick | code.Choose) for x in walk(version.body)):
        return None
    first = version.parameters[0] if version.parameters else None
    whose = first and isinstance(first.type, types.Entity) and terms.names[first.name].words
    return gain(terms, found[0], whose or "")


def gain(terms: Terms, node: code.New, whose: str = "") -> Line:
    return Line("gain", terms.say(tr("Add {thing}", thing=made(terms, node))), note=whose)


def cost(terms: Terms, node: code.Pay | code.Limit | code.Delete) -> list[Line]:
    match node:
        case code.Pay():
            name = terms.words(node.purse)
            return _shift(terms, name, node.amount, False) if name else []
        case code.Limit():
            event = terms.labels.written(terms.labels.program.events[node.event].label)
            if not (times := terms.words(node.times)):
                return []
            if event:
                return _step(
                    terms, tr("Uses until “{event}”: {times}", event=event, times=times), "step"
                )
            reason = terms.text(node.refusal.wording) if node.refusal.wording else ""
            if reason:
                limit = tr("Uses: {times}. After that: “{reason}”", times=times, reason=reason)
                return _step(terms, limit, "step")
            return _step(terms, tr("Uses: {times}", times=times), "step")
    thing = terms.words(node.entities) or terms.labels.kind(node.entities.type)
    if thing and isinstance(node.entities, code.Pick):
        return _step(terms, tr("Remove what was chosen"))
    if thing and isinstance(node.entities, code.Query) and node.entities.where:
        test = terms.condition(node.entities.where)
        which = tr("if {condition}", condition=test) if test else tr("in some cases")
        thing = terms.labels.aside(thing, [terms.say(which)])
    return _step(terms, tr("Remove: {thing}", thing=thing)) if thing else []


def handling(terms: Terms, node: code.Builtin) -> list[Line]:
    if node.name not in _HANDLING:
        return []
    subject = node.arguments[0]
    kind = types.element(subject.type)
    if not isinstance(kind, types.Deck | types.Card):
        return []
    deck = terms.labels.title(terms.labels.program.decks[kind.name].label)
    if node.name == "draw" and node.arguments[1:] and (count := terms.words(node.arguments[1])):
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
    return [Line("step", terms.say(phrases[node.name]), note=note or "")]


def action(terms: Terms, node: code.ActionCall) -> list[Line]:
    if node.action == ENTRY:
        key = terms.words(node.arguments[0][1]) if node.arguments else None
        return [Line("step", terms.say(tr("Read the card's entry")), note=key or "")]
    actions = terms.labels.program.decks[node.deck].actions
    label = actions[node.action].label
    note = terms.labels.title(label) if len(actions) > 1 else terms.labels.noun(label)
    return [Line("step", terms.say(tr("Do what the card says")), note=note or "")]
