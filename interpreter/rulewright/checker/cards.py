"""Checking decks and cards: every card has the fields and actions that its deck demands."""

from __future__ import annotations

from itertools import product
from math import prod

from rulewright import limits
from rulewright.checker import (
    calls,
    declarations,
    expressions,
    labels,
    statements,
    texts,
    tiles,
    type_names,
)
from rulewright.checker.conflicts import too_many
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope, Variable
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.value import Value
from rulewright.syntax import ast


def declare_decks(context: Context) -> None:
    """Give each deck its actions, and each card its id, before any body can name one."""
    program = context.program
    for origin, node in context.written(ast.Deck):
        if deck := program.decks.get(node.name.id):
            scope = Scope(context, origin, f"deck {deck.name}")
            deck.about += labels.notes(scope, node.notes, "about")
            tiles.declare_spot_fields(scope, deck, node)
            for action in node.actions:
                name = action.name
                if name.id == ast.ENTRY and not action.parameters:
                    problem = tr("an entry is found by its first parameter")
                    repair = tr("for example `{example}`", example="entry(letter: text)")
                    context.report.error("signature", action.span, problem, repair)
                deck.broken = deck.broken or name.id == ast.BROKEN
                if earlier := deck.actions.get(name.id):
                    context.duplicate(name, earlier.span)
                    continue
                label = labels.label(scope, action.label, name)
                slots = declarations.signature(scope, action.parameters)
                gives = (
                    type_names.resolve(scope, action.returns) if action.returns else types.NOTHING
                )
                deck.actions[name.id] = p.Procedure(
                    name.id, label, origin, name.span, slots, (), gives
                )
    for card in program.cards.values():
        for version in card.versions:
            deck = context.find(program.decks, version.node.deck, version.origin, tr("deck"))
            if deck and deck.name != card.deck and card.deck in program.decks:
                _wrong_deck(context, card, version.node)
            elif deck:
                _make_faces(context, deck, card, version)
            else:
                context.lost |= {card.name}
    for deck in program.decks.values():
        size = sum(max(version.copies for version in card.versions) for card in deck.cards.values())
        if size > limits.DECK_SIZE:
            context.report.add(too_many(deck))


def _wrong_deck(context: Context, card: p.CardSet, node: ast.Card) -> None:
    problem = tr("`{name}` is a card of `{deck}`", name=card.name, deck=card.deck)
    repair = tr("write `in {deck}`", deck=card.deck)
    context.report.error("signature", node.deck.span, problem, repair, card.span)


def _scope(context: Context, card: p.CardSet, version: p.CardVersion) -> Scope:
    return Scope(context, version.origin, f"{version.node.kind} {card.name}", card, version)


def _copies(context: Context, node: ast.Card, otherwise: int) -> int:
    for extra in node.copies[1:]:
        context.duplicate(ast.Name(extra.span, "copies"), node.copies[0].span)
    return node.copies[-1].count if node.copies else otherwise


def _make_faces(context: Context, deck: p.Deck, card: p.CardSet, version: p.CardVersion) -> None:
    node, scope = version.node, _scope(context, card, version)
    version.copies = _copies(context, node, card.versions[0].copies)
    axes: dict[str, tuple[Value, ...]] = {}
    for setting in node.settings:
        field = deck.fields.get(setting.name.id)
        if setting.each and field:
            values = expressions.constant(scope, setting.value, types.List(field.type), field.name)
            each = values if isinstance(values, tuple) else ()
            axes[field.name] = tuple(value for value in each if value is not None)
    if prod(map(len, axes.values())) > limits.DECK_SIZE:
        context.report.add(too_many(card))
        return
    for combination in product(*axes.values()):
        id = "_".join([card.name, *(str(value).replace(" ", "_") for value in combination)])
        if deck.cards.setdefault(id, card) is not card or id in version.faces:
            context.duplicate(ast.Name(node.name.span, id), deck.cards[id].span)
        version.faces[id] = p.Face(id, [], dict(zip(axes, combination, strict=True)), version)


def check_decks(context: Context) -> None:
    program = context.program
    for origin, node in context.written(ast.Deck):
        if deck := program.decks.get(node.name.id):
            scope = Scope(context, origin, f"deck {deck.name}")
            for rule in node.when_empty:
                deck.when_empty = texts.wording(scope, rule.reason)
            for action in node.actions:
                demanded = deck.actions[action.name.id]
                if demanded.span == action.name.span:
                    own, slots = Scope(context, origin, scope.owner), demanded.signature
                    demanded.parameters = declarations.parameters(own, action.parameters, slots)
    for card in program.cards.values():
        lookout = context.lookout
        is_wanted = not lookout or any(lookout.is_near(part.span) for part in card.parts)
        for version in card.versions:
            if version.node.deck.id == card.deck and (deck := program.decks.get(card.deck)):
                _fill_faces(context, deck, card, version)
                if is_wanted:
                    _check_actions(context, deck, card, version)
                    _check_entries(context, deck, card, version)
                tiles.check_tile(_scope(context, card, version), deck, version)
        for extension in card.extensions if card.deck in program.decks else ():
            _check_extension(context, program.decks[card.deck], card, extension)


def _check_extension(context: Context, deck: p.Deck, card: p.CardSet, part: p.CardVersion) -> None:
    node, scope = part.node, _scope(context, card, part)
    if node.deck.id == ast.BROKEN:
        return
    if node.deck.id not in ("", card.deck):
        _wrong_deck(context, card, node)
    if node.kind != (real := card.versions[0].node.kind):
        context.wrong_kind(node.name, real, node.kind)
        return
    axes = {s.name.id for version in card.versions for s in version.node.settings if s.each}
    for setting in node.settings:
        if setting.each or setting.name.id in axes:
            problem = tr("an `extend` cannot change which cards `each` makes")
            repair = tr("to change it, write `replace {word} {name}`", word=real, name=card.name)
            scope.error("misplaced", setting.span, problem, repair)
    part.copies = _copies(context, node, 1)
    part.changes, _ = _settings(scope, deck, node)
    declare_fields(scope, deck)
    part.about = [texts.wording(scope, note.text) for note in node.notes]
    for text in part.about:
        _printed(scope, text, p.Face(None, [], dict.fromkeys(deck.fields), part))
    _check_actions(context, deck, card, part)
    _check_entries(context, deck, card, part)
    tiles.check_tile(_scope(context, card, part), deck, part)


def _settings(scope: Scope, deck: p.Deck, node: ast.Card) -> tuple[dict[str, Value], bool]:
    """The fields that a card sets, and whether a mistake may be hiding more."""
    values: dict[str, Value] = {}
    seen: dict[str, ast.Setting] = {}
    unsure = deck.broken
    for setting in node.settings:
        name = setting.name
        field = deck.fields.get(name.id)
        if name.id in seen:
            scope.context.duplicate(name, seen[name.id].span)
        seen[name.id] = setting
        if field:
            scope.use(field, name.span)
            values[name.id] = None
            if not setting.each:
                values[name.id] = expressions.constant(scope, setting.value, field.type, name.id)
        elif name.id != ast.BROKEN and not deck.broken:
            problem = tr("the cards of `{deck}` have no `{name}`", deck=deck.name, name=name.id)
            declare = tr("declare `{name}` in the deck", name=name.id)
            repair = tr("write `copies 2`, without `=`") if name.id == "copies" else None
            repair = repair or suggest(name.id, deck.fields, declare, at=name.span)
            scope.error("unknown-field", name.span, problem, repair)
        unsure = unsure or field is None
    return values, unsure


def _fill_faces(context: Context, deck: p.Deck, card: p.CardSet, version: p.CardVersion) -> None:
    node, scope = version.node, _scope(context, card, version)
    own, unsure = _settings(scope, deck, node)
    values = {name: field.default for name, field in deck.fields.items()} | own
    missing = [name for name, value in values.items() if value is typed.NO_DEFAULT]
    if missing and not unsure:
        problem = tr("every card of `{deck}` needs {names}", deck=deck.name, names=listed(missing))
        repair = tr("add `{name} = …`", name=missing[0])
        scope.error("missing-field", node.name.span, problem, repair)

    declare_fields(scope, deck)
    label = node.label and texts.wording(scope, node.label)
    about = [texts.wording(scope, note.text) for note in node.notes]
    for id, face in version.faces.items():
        face.fields = values | face.fields
        face.about = [_printed(scope, text, face) for text in about]
        earlier = card.versions[0].faces.get(id)
        if label:
            face.label = _printed(scope, label, face)
        elif earlier and version.place:
            face.label = earlier.label
        elif id == card.name:
            face.label = scope.unlabelled(node.name)
    if version.place == 0 and card.name in version.faces:
        card.label = version.faces[card.name].label


def declare_fields(scope: Scope, deck: p.Deck) -> None:
    scope.lenient = deck.broken
    for name, field in deck.fields.items():
        scope.blocks[0][name] = Variable(name, field.type, field.label, field.span, fixed=True)


def _printed(scope: Scope, text: typed.Wording, face: p.Face) -> Shown:
    """A label, with the card's own fields in its placeholders."""
    values: dict[str, Shown] = {}
    for path, value in text.values:
        values[path] = None
        if isinstance(value, typed.Local) and face.fields[path] is not typed.NO_DEFAULT:
            values[path] = scope.program.show_constant(value.type, face.fields[path])
        elif value.type != types.UNKNOWN and not isinstance(value, typed.Local):
            problem = tr("a card's own text can name only its fields")
            repair = tr("`say` this in an action instead")
            scope.error("bad-placeholder", value.span, problem, repair)
    return Phrase(text.message, values)


def _body_scope(
    context: Context, deck: p.Deck, card: p.CardSet, version: p.CardVersion, body: object
) -> Scope:
    scope = _scope(context, card, version)
    scope.note_changes(body)
    declare_fields(scope, deck)
    scope.imply(typed.THIS_CARD, types.Card(deck.name), version.span)
    return scope


def _check_entries(context: Context, deck: p.Deck, card: p.CardSet, version: p.CardVersion) -> None:
    """A card's entries become one action, which matches on its first parameter."""
    node, demanded = version.node, deck.actions.get(ast.ENTRY)
    if not node.entries:
        version.entries = None if demanded else ()  # if demanded, it is reported as missing
        return
    if demanded is None and not deck.broken:
        problem = tr("the cards of `{deck}` have no entries", deck=deck.name)
        repair = tr("declare them in the deck, as in `entry(letter: text)`")
        context.report.error("unknown-field", node.entries[0].span, problem, repair)
    if demanded is None or not demanded.signature:
        return
    first, cases = demanded.signature[0], []
    seen: dict[Value, ast.Expr] = {}
    for entry in node.entries:
        scope = _body_scope(context, deck, card, version, entry.body)
        scope.action = demanded
        declarations.adopt(scope, demanded, None, entry.span)
        keys = tuple(tiles.key_of(scope, key, first.type, first.name) for key in entry.keys)
        for key, written in zip(keys, entry.keys, strict=True):
            if key is not None and key in seen:
                context.duplicate(ast.Name(written.span, str(key)), seen[key].span)
            seen[key] = written
        body, _ = statements.branch(scope, "entry", entry.span, entry.body)
        cases.append(typed.Case(entry.span, (), keys, None, body))
    subject = typed.Local(node.span, first.type, first.name, first.label)
    version.actions[ast.ENTRY] = (typed.Match(node.span, subject, tuple(cases), node.name.id),)
    unsure = None in seen or any(setting.name.id == ast.BROKEN for setting in node.settings)
    version.entries = None if unsure else tuple(seen)


def _gives(scope: Scope, card: p.CardSet, version: p.CardVersion, action: ast.Action) -> types.Type:
    """Only the first body of an action gives its value. An extension's steps run after that."""
    if scope.action is None:
        return types.UNKNOWN if action.returns else types.NOTHING
    returns = scope.action.returns
    restated = type_names.resolve(scope, action.returns) if action.returns else returns
    if restated != returns and types.UNKNOWN not in (restated, returns):
        problem = tr("`{name}` gives something else where it is declared", name=action.name.id)
        repair = tr(
            "say what it gives at {place}, and leave the `->` out here",
            place=scope.action.span.place,
        )
        scope.error("signature", action.span, problem, repair)
        return types.UNKNOWN
    if version not in card.extensions:
        return returns
    before = (*card.versions, *card.extensions[: card.extensions.index(version)])
    seen = (it for it in before if scope.context.sees(version.origin, it.origin))
    is_given = any(own.name.id == action.name.id for it in seen for own in it.node.actions)
    return types.NOTHING if is_given else returns


def _check_actions(context: Context, deck: p.Deck, card: p.CardSet, version: p.CardVersion) -> None:
    node = version.node
    unsure = any(setting.name.id == ast.BROKEN for setting in node.settings)
    seen: dict[str, ast.Action] = {}
    for action in node.actions:
        scope, name = _body_scope(context, deck, card, version, action.body), action.name
        if name.id in seen:
            context.duplicate(name, seen[name.id].span)
        seen[name.id] = action
        scope.action = deck.actions.get(name.id)
        if scope.action:
            declarations.adopt(scope, scope.action, action.parameters, action.span)
        else:
            scope.lenient = unsure = True
            calls.no_such_action(scope, deck, name)
        scope.returns = _gives(scope, card, version, action)
        version.actions[name.id], leaves = statements.branch(
            scope, "action", action.span, action.body
        )
        if not leaves:
            statements.require_no_value(scope, action)
    given = {*seen, ast.BROKEN, *([ast.ENTRY] if node.entries else [])}
    given |= {action.name.id for part in card.extensions for action in part.node.actions}
    given |= {ast.ENTRY for part in card.extensions if part.node.entries}
    known = [n for n, found in deck.actions.items() if context.sees(version.origin, found.origin)]
    missing = [name for name in known if name not in given]
    entry = deck.actions.get(ast.ENTRY)
    version.sound = not unsure and (entry is None or bool(entry.signature))
    if missing and not unsure and not isinstance(node, ast.CardAddition):
        problem = tr("every card of `{deck}` needs {names}", deck=deck.name, names=listed(missing))
        word = ast.ENTRY if missing[0] == ast.ENTRY else f"action {missing[0]}"
        repair = tr("add `{word}` … `end`, even if it is empty", word=word)
        context.report.error("missing-action", node.name.span, problem, repair)
