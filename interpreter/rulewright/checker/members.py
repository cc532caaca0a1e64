"""What presets and abilities share: each is a value of an enum that its kind of entity has."""

from __future__ import annotations

from rulewright.checker import labels
from rulewright.checker.context import Context
from rulewright.checker.scope import RESERVED, Scope
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.syntax import ast


def enum_of(program: p.Program, word: str, entity: p.Entity) -> types.Enum:
    """The type `preset of` or `ability of` an entity, which is made when it is first named."""
    type = (types.presets_of if word == "preset" else types.abilities_of)(entity.name)
    made = p.Enum(type.name, entity.label, entity.origin, entity.span, entity=entity.name)
    program.enums.setdefault(type.name, made)
    return type


def declare(context: Context) -> None:
    """Give each its kind of entity, its labels and its notes. One that has no kind is dropped."""
    program = context.program
    for word, table in (("preset", program.presets), ("ability", program.abilities)):
        for member in list[p.Preset | p.Ability](table.values()):
            if entity := _entity(context, member):
                member.entity = entity.name
                program.enums[enum_of(program, word, entity).name].members[member.name] = member
                _describe(context, word, member)
            else:
                context.lost |= {member.name}
                del table[member.name]


def _entity(context: Context, member: p.Preset | p.Ability) -> p.Entity | None:
    node = member.versions[0].node
    if member.name in RESERVED:
        context.reserved(node.name)
    if node.entity:
        return context.find(context.program.entities, node.entity, member.origin, tr("entity"))
    problem = tr("`{name}` does not say which kind of entity it is for", name=member.name)
    example = f"of {next(iter(context.program.entities), 'Hero')}"
    context.report.error(
        "syntax", node.span, problem, tr("end the line with `{words}`", words=example)
    )
    return None


def _describe(context: Context, word: str, member: p.Preset | p.Ability) -> None:
    """A replacement keeps the label and the notes that it leaves out."""
    label, about = member.label, list[Shown]()
    for part in member.parts:
        node, scope = part.node, Scope(context, part.origin, f"{word} {member.name}")
        if node.entity and node.entity.id not in (member.entity, ast.BROKEN):
            problem = tr("`{name}` is for `{entity}`", name=member.name, entity=member.entity)
            repair = tr("write `{words}`", words=f"of {member.entity}")
            context.report.error("signature", node.entity.span, problem, repair, member.span)
        if node.extends and node.label:
            problem = tr("an `extend` cannot change a label")
            repair = tr("to change it, write `replace {word} {name}`", word=word, name=member.name)
            context.report.error("misplaced", node.label.span, problem, repair)
        part.about = labels.notes(scope, node.notes, "about")
        if not node.extends:
            label = part.label = labels.plain(scope, node.label) if node.label else label
            about = part.about = part.about or about
