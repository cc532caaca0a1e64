"""How a call reads: by its rule's `shown as`, or else as a name with what it is given."""

from __future__ import annotations

from rulewright.i18n.phrase import Named, Phrase, Shown, tr
from rulewright.i18n.template import Template, parse_template
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet.labels import BLANK, Labels
from rulewright.sheet.lists import members
from rulewright.sheet.scope import UNKNOWN, Binding, Known, Scope


def shown(terms: Scope, call: typed.Call) -> str | None:
    """In the rule's own words. What only play decides stands in square brackets."""
    version, labels = terms.flow.version(call), terms.labels
    if not version.shown or call.below is not None:
        return None
    given, inner = dict(call.arguments), type(terms)(labels)
    for it in version.parameters:
        known = Known()
        if it.name in given:
            known = _passed(terms, given[it.name], it.type)
        elif it.default:
            known = _passed(inner, it.default, it.type)
        if known.value is UNKNOWN and not known.words:
            known = Known(labels.noun(it.label) or labels.kind(it.type) or labels.written(it.name))
        inner.names[it.name] = known
    nodes = dict(version.shown.values)
    phrase = Phrase(version.shown.message, {x: _value(inner, node) for x, node in nodes.items()})
    unknown = {path for path, node in nodes.items() if inner.value(node) is UNKNOWN}
    message = labels.voice.wording(phrase.message)

    def fill(template: Template) -> str:
        pieces = []
        for part in template:
            if isinstance(part, str) or part.kind != "select" or part.path not in unknown:
                pieces.append(labels.voice.fill((part,), phrase, message.language))
            else:
                forms, kind = list(map(fill, part.branches.values())), nodes[part.path].type
                is_named = not all(forms) and isinstance(types.present(kind), types.Enum)
                pieces.append(_either(forms, labels.kind(kind) if is_named else None))
        return "".join(pieces)

    return fill(parse_template(message.source))


def _either(forms: list[str], instead: str | None) -> str:
    """All the forms of a `select` that depends on play, or what it depends on `instead`."""
    if len(set(forms)) == 1:
        return forms[0]
    before = " " * any(form.startswith(" ") for form in forms)
    after = " " * any(form.endswith(" ") for form in forms)
    listed = " / ".join(dict.fromkeys(form.strip(" ,、") or "—" for form in forms))
    return f"{before}[{instead or listed}]{after}"


def _passed(terms: Scope, node: typed.Expr, type: types.Type) -> Known:
    known, kind = terms.clamped(node, type), types.present(type)
    if isinstance(node, typed.Wording | typed.Ask):
        return terms.given(node)
    if isinstance(kind, types.List) and known.value is not None:
        if isinstance(node, typed.Every):
            return Known(terms.say(tr("every {thing}", thing=known.words)))
        if isinstance(node, typed.Local) and node.key in terms.whole and not known.words:
            return Known(terms.say(tr("everyone involved")) if _are_entities(kind) else None)
        return Known(members(terms, node).words or terms.say(tr("those concerned")), known.value)
    if isinstance(node, typed.Pick) or (known.is_choice and not known.words):
        return Known(terms.say(tr("the one chosen")))
    if isinstance(kind, types.Entity) and kind.name in terms.crowded:
        return Known(terms.subject(node), known.value)
    return Known(known.words or known.alias, known.value)


def _are_entities(kind: types.Type) -> bool:
    return isinstance(types.element(kind), types.Entity)


def _value(terms: Scope, node: typed.Expr) -> Shown:
    if (value := terms.value(node)) is not UNKNOWN:
        if isinstance(value, int) or value is None:
            return value
        return Named(str(value), terms.labels.constant(node.type, value))
    if isinstance(node, typed.Stored) and node.owner and node.field.name == "name":
        node = node.owner
    with terms.about("!nobody"):  # so that a field says whose it is
        words = terms.words(node)
    if words and words[0] + words[-1] == terms.labels.quoted("") and words.count(words[0]) == 1:
        words = words[1:-1]
    if words and types.is_list(node.type):  # which is described, not named
        return words
    return f"[{words}]" if words else BLANK


def detail(labels: Labels, name: str, known: Known) -> str:
    """A parameter or a field, with its value."""
    words = known.within(Binding.SUM, leads=True) or BLANK
    if known.value is UNKNOWN:
        return labels.say(tr("{name} equal to {value}", name=name, value=words))
    return f"{name} {words if isinstance(known.value, int) else labels.quoted(words)}"


def arguments(terms: Scope, call: typed.Call) -> str:
    """Those that tell a reader something: who is meant where that is in doubt, and values."""
    labels, who, details = terms.labels, list[str](), list[str]()
    given, version = dict(call.arguments), terms.flow.version(call)
    usual = {each.name: each.default for each in version.parameters}
    for slot in version.signature or ():
        default = usual.get(slot.name)
        is_a_count = isinstance(slot.type, types.Int) and isinstance(default, typed.Const)
        if is_a_count and details and default and terms.value(default):
            given.setdefault(slot.name, default)
        if slot.name not in given:
            continue
        if _are_entities(slot.type):
            words = _whom(terms, slot, given[slot.name]).within(Binding.SUM, leads=True)
            who += [words] if words else []
        elif words := _argument(terms, slot, given[slot.name]):
            details.append(words)
    parts = [tr("for {who}", who=labels.joined(who))] if who else []
    parts += [tr("with {details}", details=labels.joined(details))] if details else []
    return terms.say(tuple(parts)) if parts else ""


def _whom(terms: Scope, slot: p.Slot, node: typed.Expr) -> Known:
    known = terms.known(node)
    if isinstance(kind := types.present(slot.type), types.Entity):
        return Known(terms.which(node) if kind.name in terms.crowded else None)
    if known.value is None or (isinstance(node, typed.Local) and node.key in terms.whole):
        return Known(known.words)
    if isinstance(node, typed.Every):
        return Known(terms.say(tr("every {thing}", thing=known.words)))
    who = members(terms, node)
    return who if who.words else Known(terms.say(tr("those concerned")))


def _argument(terms: Scope, slot: p.Slot, node: typed.Expr) -> str | None:
    labels, known = terms.labels, terms.given(node)
    kind, name = types.present(slot.type), labels.noun(slot.label)
    if known.value is None or (known.words and known.words == name):
        return None
    if kind == types.BOOL or isinstance(kind, types.Int):
        name = name or labels.written(slot.name) or terms.must_call(slot.name, slot.label)
        if known.value is False or known.words == name:
            return None
        return labels.quoted(name) if known.value is True else detail(labels, name, known)
    is_name = isinstance(node, typed.Local | typed.Stored | typed.ResultName)
    if not known.words or (is_name and known.value is UNKNOWN):
        return None
    if name := name or labels.kind(kind):
        return detail(labels, name, known)
    return known.words if known.value is UNKNOWN else labels.quoted(known.words)
