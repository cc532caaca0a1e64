"""A deck's cards and tiles, as data."""

from __future__ import annotations

from dataclasses import replace

from rulewright.i18n.phrase import Joined
from rulewright.ir import layouts, typed, types
from rulewright.ir import program as p
from rulewright.sheet import text_size, tidying
from rulewright.sheet.expressions import Terms
from rulewright.sheet.labels import Labels
from rulewright.sheet.model import Card, Line, Point, Tile, size
from rulewright.sheet.statements import Statements
from rulewright.sheet.steps import Steps, Telling
from rulewright.syntax.ast import ENTRY

_PROSE = 24  # ems; a longer text is a paragraph
_MANY = 6  # copies


def card(labels: Labels, deck: p.Deck, id: str, face: p.Face, paragraphs: set[str]) -> Card:
    values, prose, names = [], [], {}
    for name, field in deck.fields.items():
        value = face.fields.get(name, field.default)
        if value is typed.NO_DEFAULT or not labels.selection.is_on(field.origin):
            continue
        words = labels.constant(field.type, value)
        names[name] = names[f"{typed.THIS_CARD}.{name}"] = Terms(labels).fixed(field.type, value)
        if words and value is not False and not field.hidden:
            if name in paragraphs:
                prose.append((labels.title(field.label), words))
            else:
                values.append((labels.title(field.label), "" if value is True else words))
    about = list(map(labels.say, face.about))
    if len(prose) == 1:  # the card's own text needs no caption
        about.insert(0, prose.pop()[1])
    lines: list[Line] = []
    actions = [action for action in deck.actions.values() if labels.selection.has(action)]
    numbers: dict[object, str] = {}
    for action in actions:
        steps = Statements(labels, Telling(numbers=numbers))
        steps.terms.names.update(names)
        told = _action(steps, face.version, action)
        named = action.name != ENTRY and (len(actions) > 1 or labels.noun(action.label))
        lines += [Line("menu", labels.title(action.label), tuple(told))] if told and named else told
    told_lines = tidying.tidy(lines, labels)
    says_little = not face.about and _says_little(told_lines, values + prose)
    return Card(
        id,
        labels.title(face.label),
        labels.title(deck.label),
        labels.module(deck.cards[id].origin.module),
        face.version.copies,
        tuple(about),
        tuple(values + prose),
        told_lines,
        says_little and face.version.copies >= _MANY and not face.version.layout,
    )


def _says_little(lines: tuple[Line, ...], values: list[tuple[str, str]]) -> bool:
    """No figure, and no step of its own. A card that is only its name is all that it need be."""
    has_figures = any(letter.isdigit() for _, words in values for letter in words)
    only_refers = size(lines) <= 1 and all(line.rule for line in lines)
    return bool(lines or values) and len(values) <= 1 and only_refers and not has_figures


def paragraph_fields(labels: Labels, deck: p.Deck) -> set[str]:
    """The fields that hold a long text on some card."""
    return {
        name
        for face in labels.selection.faces(deck.name).values()
        for name, value in face.fields.items()
        if types.present(deck.fields[name].type) == types.TEXT
        and text_size.width(labels.constant(types.TEXT, value) or "") > _PROSE
    }


def _action(steps: Steps, version: p.CardVersion, action: p.Procedure) -> list[Line]:
    blocks = [version.actions.get(action.name, ()), *version.afterwards.get(action.name, ())]
    steps.survey(action.parameters, *blocks)
    steps.terms.whole = {each.name for each in action.parameters} - steps.changing
    lines = []
    for at, block in enumerate(blocks):  # an extension does not change what the action gives
        steps.gives_result = not at
        lines += steps.block(block)
    if action.name != ENTRY:
        return lines + steps.provisos()
    entries: dict[str, Line] = {}
    for row in (x for line in lines for x in (line.lines if line.kind == "vague" else [line])):
        if row.kind == "band":
            earlier = entries[row.key].lines if row.key in entries else ()
            entries[row.key] = replace(row, lines=earlier + row.lines)
    return list(entries.values())


def shapes(deck: p.Deck) -> list[str]:
    """The shapes of a deck's sides, in the order first written, whichever modules are on."""
    versions = (v for each in deck.cards.values() for v in each.parts)
    points = (point for version in versions for point in version.layout.values())
    return list(dict.fromkeys(point.shape for point in points if point.shape))


def tile(labels: Labels, deck: p.Deck, front: Card, face: p.Face, known: list[str]) -> Tile:
    layout = face.version.layout
    points = tuple(_point(labels, deck, point, known) for point in layout.values())
    paths = tuple((a, b) for a in layout for b in layout[a].neighbours if a < b)
    return Tile(front, points, paths)


def _point(labels: Labels, deck: p.Deck, point: layouts.Point, known: list[str]) -> Point:
    marks = []
    for name, (value, _) in point.marks.items():
        field = deck.spot_fields[name]
        if value is not False and value is not None:
            words = "" if field.type == types.BOOL else labels.constant(field.type, value)
            marks.append(f"{labels.title(field.label)} {words or ''}".strip())
    if not isinstance(point.label, Joined) and point.label != layouts.BLANK:
        marks.insert(0, labels.title(point.label))
    shape = known.index(point.shape) if point.shape else None
    return Point(point.name, tuple(marks), shape, point.is_start)
