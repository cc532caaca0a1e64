"""What each text of a pack is: a move's name, an option, a refusal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.ir.program import Unit
from rulewright.source import Span
from rulewright.syntax import ast


class Use(NamedTuple):
    """`mark` tells it from the declaration's other uses of a wording, and is part of PO files."""

    mark: str
    note: str


_NAMED: dict[type, tuple[str, str]] = {
    ast.Parameter: ("parameter", "A question for a value, or its name"),
    ast.Option: ("option", "An option to choose"),
    ast.Outcome: ("outcome", "An outcome"),
    ast.Let: ("let", "The name of a number in a sum"),
    ast.Field: ("field", "The name of a value on a sheet"),
    ast.Member: ("value", "One of a fixed set of values"),
    ast.Action: ("action", "The name of a card's action"),
    ast.SpotField: ("spot", "A label on a tile"),
    ast.Point: ("spot", "A place on a tile"),
}
_DECLARED: dict[type, str] = {
    ast.Entity: "a kind of thing", ast.Enum: "a set of values", ast.Deck: "a deck",
    ast.Module: "a module", ast.Role: "a role", ast.Event: "an event", ast.Preset: "a preset",
    ast.Ability: "an ability", ast.Strategy: "a bot's strategy", ast.Invariant: "an invariant",
}  # fmt: skip
_KINDS = "move", "check", "rule", "table", "card", "tile"
_QUESTION, _REFUSAL = Use("question", "A question"), Use("refusal", "Why a move is refused")
_BY_FIELD = {
    "prompt": _QUESTION,
    "reason": _REFUSAL,
    "about": Use("about", "A description"),
    "shown": Use("shown as", "How a thing or a step is shown"),
}
WHEN = Use("when", "When a move is made")
_SAID = Use("say", "Told to the players")
_ROW = Use("row", "A row of a table")
OTHER = Use("text", "A text that the rules use")
TITLE, SAMPLE = Use("pack", "The pack's title or description"), Use("start", "On the sample table")
TOOLS = Use("rulewright", "One of Rulewright's own words")
IN_FIELD = "The text of the field "
UNLABELLED = "It has no label, so this is its id"


def _name_of(what: str) -> str:
    return f"The name of {what}"


NOTES = frozenset([
    *(note for _, note in (*_NAMED.values(), *_BY_FIELD.values())),
    *(use.note for use in (WHEN, _SAID, _ROW, OTHER, TITLE, SAMPLE, TOOLS)),
    *map(_name_of, (*_DECLARED.values(), *(f"a {kind}" for kind in _KINDS))),
    UNLABELLED,
])  # fmt: skip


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
            yield span, Use(f"field {node.name.id}", f"{IN_FIELD}`{node.name.id}`")


def _label_of(node: ast.Node, name: str) -> Use:
    if type(node) in _NAMED:
        word, note = _NAMED[type(node)]
        return Use(f"{word} {name}", note)
    if isinstance(node, ast.Routine | ast.Card):
        return Use("name", _name_of(f"a {node.kind}"))
    return Use("name", _name_of(_DECLARED[type(node)]))
