"""Which of the names that have no label players come to see."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.compiler.workings import involves_dice, is_a_sum
from rulewright.i18n.phrase import Message, Shown, Text
from rulewright.ir import program as p
from rulewright.ir import reach, typed
from rulewright.syntax import ast


def names_in_play(program: p.Program) -> set[Message]:
    labels = (*_declared(program), *_in_steps(program))
    return {label.phrase.message for label in labels if isinstance(label, Text)}


def _declared(program: p.Program) -> Iterator[Shown]:
    tables = program.modules, program.roles, program.decks, program.presets, program.abilities
    yield from (it.label for table in (*tables, program.strategies) for it in table.values())
    yield from (it.label for it in program.entities.values() if not it.hidden)
    yield from (it.label for it in program.all_fields() if not it.hidden)
    yield from (it.label for enum in program.enums.values() for it in enum.members.values())
    for deck in program.decks.values():
        yield from (
            it.label for it in (*deck.fields.values(), *deck.spot_fields.values()) if not it.hidden
        )
    yield from (
        it.label
        for card in program.cards.values()
        for made in card.versions
        for it in made.faces.values()
    )
    labelled = {name for it in program.routines.values() for _, name, _ in it.labels}
    for routine in program.routines.values():
        yield from (label for name, label in routine.unlabelled.items() if name not in labelled)
        if routine.kind != "rule":
            yield from (version.label for version in routine.versions)
            yield from (slot.label for slot in routine.slots)


def _in_steps(program: p.Program) -> Iterator[Shown]:
    """Options, and the parts of a sum that is told."""
    bodies: list[object] = [part.code for it in program.routines.values() for part in it.parts]
    bodies += (code for event in program.events.values() for code in reach.of_event(event))
    bodies += (
        body
        for deck in program.decks.values()
        for name in deck.actions
        for body in reach.action_bodies(deck, name)
    )
    for node in ast.walk(*bodies):
        if isinstance(node, typed.Option):
            yield node.title
        elif isinstance(node, typed.Let) and node.label and is_a_sum(node.value):
            yield from _operands(node.value)
        elif isinstance(node, typed.Arithmetic | typed.Builtin) and involves_dice(node):
            yield from _operands(node)


def _operands(sum: typed.Expr) -> Iterator[Shown]:
    others = frozenset([typed.Call, typed.Query, typed.Stored, typed.Conditional, typed.Roll])
    return (node.label for node in ast.walk(sum, skip=others) if isinstance(node, typed.Local))
