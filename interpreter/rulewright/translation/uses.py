"""What each text of a pack is: a move's name, an option, a refusal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir.program import Unit
from rulewright.source import Span
from rulewright.syntax import ast


class Use(NamedTuple):
    """`mark` tells it from the declaration's other uses of a wording, and is part of PO files."""

    mark: str
    note: Phrase


_NAMED: dict[type, tuple[str, Phrase]] = {
    ast.Parameter: ("parameter", tr("A question for a value, or its name")),
    ast.Option: ("option", tr("An option to choose")),
    ast.Outcome: ("outcome", tr("An outcome")),
    ast.Let: ("let", tr("The name of a number in a sum")),
    ast.Field: ("field", tr("The name of a value on a sheet")),
    ast.Member: ("value", tr("One of a fixed set of values")),
    ast.Action: ("action", tr("The name of a card's action")),
    ast.SpotField: ("spot", tr("A label on a tile")),
    ast.Point: ("spot", tr("A place on a tile")),
}
_DECLARED: dict[type, Phrase] = {
    ast.Entity: tr("The name of a kind of thing"),
    ast.Enum: tr("The name of a set of values"),
    ast.Deck: tr("The name of a deck"),
    ast.Module: tr("The name of a module"),
    ast.Role: tr("The name of a role"),
    ast.Event: tr("The name of an event"),
    ast.Preset: tr("The name of a preset"),
    ast.Ability: tr("The name of an ability"),
    ast.Strategy: tr("The name of a bot's strategy"),
    ast.Invariant: tr("The name of an invariant"),
}
_KINDS = {
    "move": tr("The name of a move"),
    "check": tr("The name of a check"),
    "rule": tr("The name of a rule"),
    "table": tr("The name of a table"),
    "card": tr("The name of a card"),
    "tile": tr("The name of a tile"),
}
_QUESTION, _REFUSAL = Use("question", tr("A question")), Use("refusal", tr("Why a move is refused"))
_BY_FIELD = {
    "prompt": _QUESTION,
    "reason": _REFUSAL,
    "about": Use("about", tr("A description")),
    "shown": Use("shown as", tr("How a thing or a step is shown")),
}
WHEN = Use("when", tr("When a move is made"))
_SAID = Use("say", tr("Told to the players"))
_ROW = Use("row", tr("A row of a table"))
OTHER = Use("text", tr("A text that the rules use"))
TITLE, SAMPLE = (
    Use("pack", tr("The pack's title or description")),
    Use("start", tr("On the sample table")),
)
TOOLS = Use("rulewright", tr("One of Rulewright's own words"))
UNLABELLED = tr("It has no label, so this is its id")

NOTES = (
    *(note for _, note in (*_NAMED.values(), *_BY_FIELD.values())),
    *(use.note for use in (WHEN, _SAID, _ROW, OTHER, TITLE, SAMPLE, TOOLS)),
    *_DECLARED.values(), *_KINDS.values(), UNLABELLED,
)  # fmt: skip


def uses_in(unit: Unit) -> dict[Span, Use]:
    """By the place of each text, and of each name that could have had a label."""
    return {span: use for node in unit.nodes() for span, use in _held_by(node)}


def _held_by(node: ast.Node) -> Iterator[tuple[Span, Use]]:
    parts = vars(node)
    if "label" in parts and isinstance(name := parts.get("name"), ast.Name):
        yield (parts["label"] or name).span, _label_of(node, name.id)
    for field in _BY_FIELD.keys() & parts.keys():
        texts = parts[field] if isinstance(parts[field], tuple) else (parts[field],)
        yield from ((text.span, _BY_FIELD[field]) for text in texts if text)
    match node:
        case ast.Note():
            yield node.text.span, _BY_FIELD.get(node.kind, WHEN)
        case ast.Say(text=ast.Quoted(span=span)):
            yield span, _SAID
        case ast.Row(value=ast.Quoted(span=span)):
            yield span, _ROW
        case ast.Setting(value=ast.Quoted(span=span)):
            note = tr("The text of the field `{name}`", name=node.name.id)
            yield span, Use(f"field {node.name.id}", note)


def _label_of(node: ast.Node, name: str) -> Use:
    if type(node) in _NAMED:
        word, note = _NAMED[type(node)]
        return Use(f"{word} {name}", note)
    if isinstance(node, ast.Routine | ast.Card):
        return Use("name", _KINDS[node.kind])
    return Use("name", _DECLARED[type(node)])
