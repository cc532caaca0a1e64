"""The names that may stand at a place. Of two that are spelt alike, the first is meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulewright.checker import interfaces
from rulewright.checker.builtins import BUILTINS
from rulewright.checker.context import Context
from rulewright.checker.cursor import Seen
from rulewright.checker.linking import changes_another
from rulewright.checker.names import PILES, choices
from rulewright.editor import meanings
from rulewright.editor.cursor import Sight
from rulewright.editor.meanings import Meaning
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.syntax import ast

_TYPE_FIELDS = ("type", "returns", "item", "inner", "per")
_DECLARING = (
    ast.Let | ast.Parameter | ast.Field | ast.Member | ast.Role | ast.Event | ast.SpotField
    | ast.Option | ast.Point
)  # fmt: skip


def meaning(sight: Sight) -> Meaning | None:
    return next((found for found in candidates(sight) if found.name == sight.name.id), None)


def is_new(sight: Sight) -> bool:
    """Whether the author is making this name up, so that there is nothing to offer."""
    if not sight.trail:
        return False
    node, field = sight.trail[0]
    if field != "name":
        return field in ("variable", "was")
    if isinstance(node, ast.Action):
        return isinstance(sight.trail[1].node, ast.Deck)
    if isinstance(node, ast.Declaration) and not isinstance(node, ast.Addition | ast.Removal):
        return not changes_another(node)
    return isinstance(node, _DECLARING)


def candidates(sight: Sight) -> Iterator[Meaning]:
    seen = sight.seen
    node, field = sight.trail[0] if sight.trail else (None, "")
    slots = [meanings.value(s.name, s.type, s.label, s.span) for s in sight.slots]
    named = [replace(slot, kind="argument", suffix=" = ") for slot in slots]
    if isinstance(node, ast.Argument) and field == "name":
        yield from (replace(slot, suffix="") for slot in named)
    elif seen and seen.owner:
        yield from _after_dot(sight.context, seen.owner, _is_called(sight))
    elif seen and isinstance(node, ast.Call) and field == "callee":
        yield from _callable(sight.program, seen)
    elif seen and isinstance(node, ast.Case) and field == "patterns":
        yield from _choices(sight.program, seen.wanted)
    elif seen:
        yield from _in_scope(sight.program, seen)
        yield from _callable(sight.program, seen) if node else ()
        yield from named
    elif field in _TYPE_FIELDS:
        kinds = (*sight.program.entities.values(), *sight.program.enums.values())
        yield from map(meanings.declared, (*kinds, *sight.program.decks.values()))
        yield from (Meaning(name, "type", name) for name in types.BUILT_IN)
    elif node:
        yield from map(meanings.declared, _declared(sight.program, node, field))
        yield from _parts(sight, node, field)


def _is_called(sight: Sight) -> bool:
    return len(sight.trail) > 1 and sight.trail[1].field == "callee"


def _in_scope(program: p.Program, seen: Seen) -> Iterator[Meaning]:
    if isinstance(seen.value, typed.Const):  # such as an enum value with a local's name
        yield from _choices(program, seen.value.type)
    for name, local in seen.variables.items():
        yield meanings.value(name, local.type, local.label, local.span)
    yield from _choices(program, seen.wanted)
    yield from map(meanings.declared, program.values.values())
    if seen.wanted == types.NOTHING:
        for enum in program.enums:
            yield from _choices(program, types.Enum(enum))
    yield meanings.value("this_move", types.Optional(types.MOVE))


def _callable(program: p.Program, seen: Seen) -> Iterator[Meaning]:
    if seen.within and seen.version and seen.version.place:
        earlier = meanings.declared(seen.within)
        yield replace(earlier, name="original", places=earlier.places[: seen.version.place])
    yield from map(meanings.declared, program.routines.values())
    yield from map(meanings.builtin, BUILTINS)


def _choices(program: p.Program, type: types.Type) -> Iterator[Meaning]:
    if isinstance(type, types.Outcome):
        for routine in [program.routines[type.name]] if type.name else program.routines.values():
            yield from meanings.outcomes(program, routine)
        return
    for id, found in choices(program, type).items():
        if isinstance(found, p.CardSet):
            yield meanings.card(id, found)
        elif found and isinstance(type, types.Enum):
            yield meanings.member(type.name, found)
        elif found:
            yield meanings.declared(found)


def _after_dot(context: Context, owner: typed.Expr, is_called: bool) -> Iterator[Meaning]:
    program = context.program
    match type := types.present(owner.type):
        case types.Entity():
            yield from map(meanings.field, program.entities[type.name].fields.values())
        case types.Card():
            deck = program.decks[type.name]
            yield from map(meanings.field, () if is_called else deck.fields.values())
            yield from map(meanings.declared, deck.actions.values())
        case types.Spot():
            yield from map(meanings.field, program.decks[type.name].spot_fields.values())
        case types.Deck():
            cards = types.Card(type.name)
            yield from (meanings.value(pile, types.List(cards)) for pile in PILES)
            yield from _choices(program, cards)
        case types.List(item=types.Enum()) if isinstance(owner, typed.Every):
            yield from _choices(program, type.item)
        case types.Result():
            yield meanings.value("outcome", types.Outcome(type.name))
            known = interfaces.names(context, program.routines[type.name], type.below)
            yield from (meanings.value(n, e.type, e.label, e.span) for n, e in known.items())


def _declared(program: p.Program, node: ast.Node, field: str) -> Iterable[p.Declared]:
    """Where the grammar itself says which kind of declaration is named."""
    kind = vars(node).get("kind")
    match node, field:
        case _, "was":
            return ()
        case (_, "deck") | (ast.Deck(), "name") | (ast.Removal(kind="cards" | "tiles"), _):
            return program.decks.values()
        case (ast.Routine(), "by") | (ast.Role(), _):
            return program.roles.values()
        case (_, "event") | (ast.Event(), _):
            return program.events.values()
        case (ast.New() | ast.Entity(), _):
            return program.entities.values()
        case ast.Enum(), _:
            return program.enums.values()
        case (ast.Module() | ast.Relation() | ast.Removal(kind="module"), _):
            return program.modules.values()
        case (ast.Invariant() | ast.Removal(kind="invariant"), "name"):
            return program.invariants.values()
        case (ast.Card() | ast.Removal(kind="card" | "tile"), _):
            return [card for card in program.cards.values() if card.versions[0].node.kind == kind]
        case (ast.Uses() | ast.Routine() | ast.Addition() | ast.Removal(), _):
            return [found for found in program.routines.values() if found.kind == (kind or "check")]
    return ()


def _parts(sight: Sight, node: ast.Node, field: str) -> Iterator[Meaning]:
    """Names that belong to the declaration around them."""
    program = sight.program
    holder = next(step.node for step in sight.trail if isinstance(step.node, ast.Declaration))
    if isinstance(holder, ast.Routine | ast.Addition):
        if routine := program.routines.get(holder.name.id):
            yield from _parts_of_routine(program, routine, node, field)
    elif isinstance(holder, ast.Card | ast.Deck):
        yield from _parts_of_deck(program, holder, node, field)
    elif field != "name":
        return
    elif isinstance(holder, ast.State) and holder.field.name.id in program.states:
        yield meanings.declared(program.values[holder.field.name.id])
    elif isinstance(holder, ast.Entity) and (entity := program.entities.get(holder.name.id)):
        yield from map(meanings.field, entity.fields.values() if node is not holder else ())
    elif isinstance(holder, ast.Enum) and (enum := program.enums.get(holder.name.id)):
        members = enum.members.values() if node is not holder else ()
        yield from (meanings.member(enum.name, member) for member in members)


def _parts_of_routine(
    program: p.Program, routine: p.Routine, node: ast.Node, field: str
) -> Iterator[Meaning]:
    if isinstance(node, ast.Section | ast.Outcome):
        yield from meanings.outcomes(program, routine)
    if isinstance(node, ast.Outcome):  # a new check is likely to reuse the words of the others
        for other in program.routines.values():
            yield from meanings.outcomes(program, other) if other.kind == "check" else ()
    elif isinstance(node, ast.Option) or (isinstance(node, ast.Choose) and field == "default"):
        written = [node] if field == "name" else []
        menus = [node] if isinstance(node, ast.Choose) else [part.node for part in routine.parts]
        for option in ast.walk(*written, *menus):
            if isinstance(option, ast.Option):
                yield _written("option", option.name, option.label)


def _parts_of_deck(
    program: p.Program, holder: ast.Card | ast.Deck, node: ast.Node, field: str
) -> Iterator[Meaning]:
    cards = program.cards.get(holder.name.id) if isinstance(holder, ast.Card) else None
    deck = program.decks.get(cards.deck if cards else holder.name.id)
    if deck and isinstance(node, ast.Field | ast.Setting):
        yield from map(meanings.field, deck.fields.values())
    elif deck and isinstance(node, ast.Action):
        yield from map(meanings.declared, deck.actions.values())
    elif deck and isinstance(node, ast.SpotField | ast.Mark):
        marks = (mark for mark in deck.spot_fields.values() if mark.default is not typed.NO_DEFAULT)
        yield from map(meanings.field, marks)
    elif deck and field == "shape":
        points = (point for card in deck.cards.values() for point in card.versions[0].node.points)
        yield from (_written("side …", point.shape, None) for point in points if point.shape)
    elif cards and isinstance(holder, ast.Card) and isinstance(node, ast.Path | ast.Point):
        for tile in (holder, *(part.node for part in (*cards.versions, *cards.extensions))):
            for point in tile.points:
                yield _written("side" if point.shape else "spot", point.name, point.label)


def _written(word: str, name: ast.Name, label: ast.Quoted | None) -> Meaning:
    return Meaning(name.id, "card", f"{word} {name.id}", label and label.template, (name.span,))
