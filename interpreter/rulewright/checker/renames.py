"""`was`: the names that a declaration used to have, by which a saved game finds its data."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import islice, product

from rulewright.checker.context import Context
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir.typed import Field
from rulewright.ir.types import Enum, abilities_of, presets_of
from rulewright.source import Span
from rulewright.syntax import ast

_Renamed = (
    ast.Field | ast.Member | ast.Entity | ast.Enum | ast.Deck | ast.Card | ast.Preset | ast.Ability
)
_MOST_SPELLINGS = 256  # of one card, since each renamed `each` value doubles them


def collect_renames(context: Context) -> None:
    """Fill `Program.renames`. Every declaration, field and card must be in its place."""
    program, report, places = context.program, context.report, dict[tuple[str, str], Span]()

    cards_of = cache(lambda deck: deck.cards | program.cards)

    def claim(scope: str, node: _Renamed, declared: Mapping[str, p.Declared | Field]) -> None:
        for old in node.was:
            if old.id in declared:
                problem = tr("`{old}` is still declared, so it cannot be an old name", old=old.id)
                repair = tr(
                    "after `was`, write the name that this had before; or remove the other"
                    " declaration"
                )
                report.error("duplicate-name", old.span, problem, repair, declared[old.id].span)
            elif (new := program.renames.setdefault((scope, old.id), node.name.id)) != node.name.id:
                problem = tr("`{old}` is already the old name of `{name}`", old=old.id, name=new)
                repair = tr("its data can go to only one of them, so remove one `was`")
                report.error("duplicate-name", old.span, problem, repair, places[scope, old.id])
            else:
                places.setdefault((scope, old.id), old.span)

    for _, node in context.placed:
        match node:
            case ast.State():
                claim("state", node.field, program.values)
            case ast.Entity() if entity := program.entities.get(node.name.id):
                claim("entity", node, program.values)
                for field in node.fields:
                    claim(f"entity {entity.name}", field, entity.fields)
            case ast.Enum() if enum := program.enums.get(node.name.id):
                claim("enum", node, program.values)
                for member in node.members:
                    claim(f"enum {enum.name}", member, enum.members)
            case ast.Preset() if preset := program.presets.get(node.name.id):
                claim(f"enum {presets_of(preset.entity).name}", node, program.presets)
            case ast.Ability() if ability := program.abilities.get(node.name.id):
                claim(f"enum {abilities_of(ability.entity).name}", node, program.abilities)
            case ast.Deck():
                claim("deck", node, program.values)
                for old in (old for field in node.fields for old in field.was[:1]):
                    problem = tr("a saved game does not hold the fields of cards")
                    repair = tr("leave `was {old}` out", old=old.id)
                    report.error("misplaced", old.span, problem, repair)
            case ast.Card() if node.was and (deck := program.decks.get(node.deck.id)):
                claim(f"cards {deck.name}", node, cards_of(deck))
    for deck in program.decks.values() if program.renames else ():
        for card in deck.card_sets:
            _rename_faces(program, deck, card)


def _rename_faces(program: p.Program, deck: p.Deck, card: p.CardSet) -> None:
    """The id of a card holds the values of its `each` lines, which may have old names too."""

    def spellings(scope: str, name: object) -> list[str]:
        olds = [old for (at, old), new in declared if (at, new) == (scope, name)]
        return [str(name).replace(" ", "_"), *olds]

    declared = [it for it in program.renames.items() if not it[0][0].startswith("card ")]
    for version in card.versions:
        axes = [s.name.id for s in version.node.settings if s.each and s.name.id in deck.fields]
        for id, face in version.faces.items():
            parts = [spellings(f"cards {deck.name}", card.name)]
            for axis in dict.fromkeys(axes):
                type = deck.fields[axis].type
                scope = f"enum {type.name}" if isinstance(type, Enum) else ""
                parts.append(spellings(scope, face.fields.get(axis)))
            for old in islice(map("_".join, product(*parts)), _MOST_SPELLINGS):
                if old not in deck.cards:
                    program.renames.setdefault((f"card {deck.name}", old), id)
