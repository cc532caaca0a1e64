"""Checking one tile: its sides, spots and paths, and that all of it can be walked through."""

from __future__ import annotations

from rulewright.checker import expressions, labels, type_names
from rulewright.checker.scope import Scope
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import layouts, typed, types
from rulewright.ir import program as p
from rulewright.ir.layouts import Point
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.syntax import ast


def declare_spot_fields(scope: Scope, deck: p.Deck, node: ast.Deck) -> None:
    """What a rule can read from a spot: four fields that every spot has, and the deck's labels."""
    context, origin = scope.context, scope.origin
    always: dict[str, types.Type] = {
        "tile": types.Card(deck.name),
        "is_side": types.BOOL,
        "is_start": types.BOOL,
        "shape": types.Optional(types.TEXT),
    }
    for name, type in always.items():
        field = Field(name, name, type, None, False, deck.origin, deck.span)
        deck.spot_fields.setdefault(name, field)
    for side in node.sides:
        deck.side_labels[side.name.id] = labels.label(scope, side.label, side.name)
    for written in node.marks:
        word = written.name
        if earlier := deck.spot_fields.get(word.id):
            context.duplicate(word, earlier.span)
            continue
        type = type_names.resolve(scope, written.type)
        label = labels.label(scope, written.label, word)
        is_flag = type == types.BOOL
        type = type if is_flag else types.optional(type)
        default = False if is_flag else None
        field = Field(word.id, label, type, None, False, origin, word.span, default)
        deck.spot_fields[word.id] = field
        if written.deck and context.find(context.program.decks, written.deck, origin, tr("deck")):
            deck.entries_in[word.id] = written.deck.id


def key_of(scope: Scope, node: ast.Expr, type: types.Type, name: str) -> Value:
    """The value of a label or an entry. A letter is an id, so it is never translated."""
    if isinstance(node, ast.Quoted) and type == types.TEXT:
        return node.template
    return expressions.constant(scope, node, type, name)


def check_tile(scope: Scope, deck: p.Deck, version: p.CardVersion) -> None:
    node, layout = version.node, version.layout
    if node.kind == "card":
        for misplaced in (*node.points, *node.paths)[:1]:
            problem = tr("a card has no sides, spots or paths")
            scope.error("misplaced", misplaced.span, problem, tr("write `{real}`", real="tile"))
        return
    sound = not any(setting.name.id == ast.BROKEN for setting in node.settings)
    for written in node.points:
        if written.name.id in layout:
            scope.context.duplicate(written.name, layout[written.name.id].span)
        else:
            layout[written.name.id] = _point(scope, deck, written)
    if isinstance(node, ast.CardAddition):  # its paths join whichever version a game has
        return
    strays = layouts.join(layout, node.paths)
    if sound:
        scope.context.report.add(*(strays or layouts.faults(layout, node.name.span)))
    version.sound = version.sound and sound and not strays


def _point(scope: Scope, deck: p.Deck, node: ast.Point) -> Point:
    shape = node.shape.id if node.shape else None
    point = Point(node.name.id, None, node.name.span, shape, node.is_start)
    shown: list[Shown] = []
    fields = {n: it for n, it in deck.spot_fields.items() if it.default is not typed.NO_DEFAULT}
    for mark in node.marks:
        name = mark.name
        field = fields.get(name.id)
        if field is None:
            problem = tr("the spots of `{deck}` have no `{name}`", deck=deck.name, name=name.id)
            declare = tr("declare it in the deck, as in `spot {name}: int`", name=name.id)
            if not deck.broken:
                repair = suggest(name.id, fields, declare, at=name.span)
                scope.error("unknown-field", name.span, problem, repair)
            continue
        scope.use(field, name.span)
        if field.name in point.marks:
            scope.context.duplicate(name, point.marks[field.name][1])
        type = types.present(field.type)
        if mark.value:
            value = key_of(scope, mark.value, type, field.name)
        else:
            value = True if type == types.BOOL else None
            if type not in (types.BOOL, types.UNKNOWN):
                problem = tr("`{name}` needs {kind}", name=field.name, kind=types.describe(type))
                repair = tr("write `{name}(…)`", name=field.name)
                scope.error("bad-argument", mark.span, problem, repair)
        point.marks[field.name] = value, mark.span
        if type != types.BOOL:
            shown.append(Joined((field.label, scope.program.show_constant(type, value)), " "))
        elif value:
            shown.append(field.label)
    if node.label:
        point.label = labels.plain(scope, node.label)
    elif shape:
        point.label = deck.side_labels.get(point.name, point.name)
    else:
        point.label = Joined(tuple(shown), " · ") if shown else layouts.BLANK
    return point
