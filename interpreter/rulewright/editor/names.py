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
from rulewright.editor import games, meanings
from rulewright.editor.cursor import Sight, Step
from rulewright.editor.meanings import Meaning, spelling
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.source import Span
from rulewright.syntax import ast

_TYPE_FIELDS = ("type", "returns", "item", "inner", "per")
_DECLARING = (
    ast.Let | ast.Parameter | ast.Member | ast.Role | ast.Event | ast.SpotField
    | ast.Option | ast.Point
)  # fmt: skip
_JOINING = ast.Addition | ast.Removal | ast.Hook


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
    if isinstance(node, ast.Field):
        return not node.replaces
    if isinstance(node, ast.Declaration) and not isinstance(node, _JOINING):
        return not changes_another(node)
    return isinstance(node, _DECLARING)


def candidates(sight: Sight) -> Iterator[Meaning]:
    seen = sight.seen
    node, field = sight.trail[0] if sight.trail else (None, "")
    slots = [meanings.value(s.name, s.type, s.label, s.span) for s in sight.slots]
    named = [replace(slot, kind="argument", suffix=" = ") for slot in slots]
    if isinstance(node, ast.Argument) and field == "name":
        yield from (replace(slot, suffix="") for slot in named)
    elif isinstance(node, ast.New) and field == "entity":
        yield from _makeable(sight.program, seen)
    elif isinstance(node, ast.Preference) and field in ("subject", "during"):
        yield from _preferable(sight.program, node, field)
    elif field == "seen_by":
        yield from map(meanings.declared, sight.program.roles.values())
        yield from games.viewers()
    elif isinstance(node, ast.RangeType):
        yield from (meaning for it, meaning in _earlier_fields(sight) if _is_number(it))
    elif seen and seen.owner:
        yield from _after_dot(sight.context, seen.owner, _is_called(sight))
    elif seen and isinstance(node, ast.Call) and field == "callee":
        yield from _callable(sight.program, seen)
    elif seen and isinstance(node, ast.Case) and field == "patterns":
        yield from _choices(sight.program, seen.wanted)
    elif seen:
        yield from _tables(sight.program, seen) if _is_rolled(sight) else ()
        is_a_choice = sight.name.id in choices(sight.program, seen.wanted)
        if isinstance(node, ast.Field) and not is_a_choice:
            yield from (meaning for _, meaning in _earlier_fields(sight))
        yield from _in_scope(sight.program, seen)
        yield from _puttable(sight, seen)
        yield from _callable(sight.program, seen) if node else ()
        yield from named
    elif field in _TYPE_FIELDS:
        enums = (enum for enum in sight.program.enums.values() if not enum.entity)
        kinds = (*sight.program.entities.values(), *enums)
        yield from map(meanings.declared, (*kinds, *sight.program.decks.values()))
        yield from (Meaning(name, "type", name) for name in (*types.BUILT_IN, "ability"))
        yield Meaning("preset", "type", "preset of …", suffix=" of ")
    elif node:
        yield from map(meanings.declared, _declared(sight.program, node, field))
        yield from games.mover(sight.program) if field == "by" else ()
        yield from _parts(sight, node, field)


def _preferable(program: p.Program, line: ast.Preference, field: str) -> Iterator[Meaning]:
    """What a line of a strategy may name. Bots make only the players' moves."""
    moves = list(program.moves.values())
    if field == "during":
        yield from map(meanings.declared, moves)
        return
    if line.during:
        moves = [move for move in moves if move.name == line.during.id]
    else:
        own = (it for it in moves if any(version.by_active for version in it.versions))
        yield from map(meanings.declared, own if program.course.seats else moves)
    nearest = (part.node for move in moves for part in move.parts)
    files = (file.declarations for unit in program.units.values() for file in unit.files)
    yield from _options(*nearest, *files)
    for deck in program.decks:
        yield from _choices(program, types.Card(deck))
    for enum in program.enums:
        yield from _choices(program, types.Enum(enum))
    yield from (Meaning(word, "constant", word) for word in ("yes", "no"))


def _puttable(sight: Sight, seen: Seen) -> Iterator[Meaning]:
    """The cards of every deck, while a `put` has no `from` yet to say which."""
    is_put = any(isinstance(node, ast.Put) and field == "cards" for node, field in sight.trail[:2])
    if is_put and not choices(sight.program, seen.wanted):
        for deck in sight.program.decks:
            yield from _choices(sight.program, types.Card(deck))


def _is_called(sight: Sight) -> bool:
    return len(sight.trail) > 1 and sight.trail[1].field == "callee"


def _is_rolled(sight: Sight) -> bool:
    """In a placeholder of a text that may roll, or first in `roll(…)`."""
    match sight.trail:
        case [
            Step(ast.Argument(name=None) as first),
            Step(ast.Call(callee=ast.Name(id="roll")) as call),
            *_,
        ]:
            return call.arguments[0] is first
    return sight.is_in_a_value


def _tables(program: p.Program, seen: Seen) -> Iterator[Meaning]:
    """A value of the same name wins."""
    for name, found in program.routines.items():
        if found.kind == "table" and name not in seen.variables and name not in program.values:
            yield meanings.declared(found)


def _makeable(program: p.Program, seen: Seen | None) -> Iterator[Meaning]:
    """Kinds of entity, then whatever holds a preset, then the presets."""
    kinds = set(map(types.presets_of, program.entities))
    yield from map(meanings.declared, program.entities.values())
    for name, local in seen.variables.items() if seen else ():
        if types.present(local.type) in kinds:
            yield meanings.value(name, local.type, local.label, local.span)
    for name, state in program.states.items():
        if types.present(state.type) in kinds:
            yield meanings.declared(program.values[name])
    yield from map(meanings.declared, program.presets.values())


def _earlier_fields(sight: Sight) -> Iterator[tuple[typed.Field, Meaning]]:
    """What a bound or a default may name: the fields above this one, then the states."""
    program = sight.program
    match [step.node for step in sight.trail if not isinstance(step.node, ast.RangeType)]:
        case [ast.Field() as own, ast.Entity(name=name), *_] if name.id in program.entities:
            for found in program.entities[name.id].fields.values():
                if found.name == own.name.id:
                    break
                yield found, meanings.field(found)
            states = list(program.states.values())
        case [ast.Field() as own, ast.State(), *_]:
            states = [found for found in program.states.values() if found.name != own.name.id]
        case _:
            return
    own_states = (found for found in states if not found.is_built_in)
    yield from ((found, meanings.declared(program.values[found.name])) for found in own_states)


def _is_number(field: typed.Field) -> bool:
    return isinstance(field.type, types.Int) and not field.per


def _fields(entity: p.Entity) -> Iterator[Meaning]:
    return (meanings.field(it) for it in entity.fields.values() if it.name != typed.LASTED)


def _in_scope(program: p.Program, seen: Seen) -> Iterator[Meaning]:
    if isinstance(seen.value, typed.Const):  # such as an enum value with a local's name
        yield from _choices(program, seen.value.type)
    for name, local in seen.variables.items():
        found = meanings.value(name, local.type, local.label, local.span)
        if isinstance(seen.within, p.Strategy):
            yield _of_a_strategy(program, found, seen)
        else:
            yield _holder(program, found, local.span) if name == typed.SELF else found
    yield from _choices(program, seen.wanted)
    yield from map(meanings.declared, program.values.values())
    yield from games.players(program)
    if seen.wanted == types.NOTHING:
        for enum in program.enums:
            yield from _choices(program, types.Enum(enum))
    yield meanings.value("this_move", types.Optional(types.MOVE))
    kind = spelling(seen.value.type) if isinstance(seen.value, typed.Acting) else "optional …"
    note = tr("The entity whose move is under way, or `none`.")
    yield Meaning("acting", "variable", f"acting: {kind}", notes=(note,))


def _of_a_strategy(program: p.Program, found: Meaning, seen: Seen) -> Meaning:
    """Nothing declares `self` and `it`, so the way leads to the strategy, or to the move."""
    assert isinstance(seen.version, p.StrategyVersion)
    if found.name == typed.SELF:
        return replace(found, places=(seen.version.span,), notes=(tr("The seat of this bot."),))
    if found.name == typed.IT:
        lines = (it for it in seen.version.node.preferences if it.subject.span in found.places)
        moves = (program.routines.get(line.during.id) for line in lines if line.during)
        places = tuple(move.span for move in moves if move)
        return replace(found, places=places, notes=(tr("Each answer to the question, in turn."),))
    return found


def _holder(program: p.Program, found: Meaning, at: Span) -> Meaning:
    """Nothing declares an ability's `self`, so the way leads to the ability."""
    for ability in program.abilities.values():
        for part in ability.parts:
            whole = part.node.extent
            if whole.source is at.source and whole.start <= at.start == at.end <= whole.end:
                note = tr(
                    "Each entity that has {ability}, in turn.", ability=part.label or ability.label
                )
                return replace(found, places=(part.span,), notes=(note,))
    return found


def _callable(program: p.Program, seen: Seen) -> Iterator[Meaning]:
    if (
        seen.version
        and seen.version.place
        and seen.within
        and not isinstance(seen.within, p.Strategy)
    ):
        earlier = meanings.declared(seen.within)
        yield replace(earlier, name="original", places=earlier.places[: seen.version.place])
    yield from map(meanings.declared, _but_tables(program))
    yield from map(meanings.builtin, BUILTINS)
    yield from () if isinstance(seen.within, p.Strategy) else games.actions(program)


def _but_tables(program: p.Program) -> list[p.Routine]:
    return [found for found in program.routines.values() if found.kind != "table"]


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
            yield from _fields(program.entities[type.name])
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
        case ast.Hook(), "name":
            return _but_tables(program)
        case (ast.Spreadsheet(kind="presets"), _) | (_, "entity"):
            return program.entities.values()
        case (ast.Preset() | ast.Removal(kind="preset"), _):
            return program.presets.values()
        case (ast.Strategy() | ast.Removal(kind="strategy"), _):
            return program.strategies.values()
        case (ast.Ability() | ast.Removal(kind="ability"), _):
            return program.abilities.values()
        case (_, "deck" | "of") | (ast.Deck(), "name") | (ast.Removal(kind="cards" | "tiles"), _):
            return program.decks.values()
        case (ast.Routine(), "by") | (ast.Role(), _):
            return program.roles.values()
        case (_, "event") | (ast.Event(), _):
            return program.events.values()
        case ast.Entity(), _:
            return program.entities.values()
        case ast.Enum(), _:
            return [enum for enum in program.enums.values() if not enum.entity]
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
    if isinstance(holder, ast.Routine | ast.Addition | ast.Hook):
        if routine := program.routines.get(holder.name.id):
            yield from _parts_of_routine(program, routine, node, field)
    elif isinstance(holder, ast.Card | ast.Deck):
        yield from _parts_of_deck(program, holder, node, field)
    elif field != "name":
        return
    elif isinstance(holder, ast.State):
        own = (name for name, state in program.states.items() if not state.is_built_in)
        yield from (meanings.declared(program.values[name]) for name in own)
    elif isinstance(holder, ast.Preset) and isinstance(node, ast.Setting):
        preset = program.presets.get(holder.name.id)
        given = {other.name.id for other in holder.settings if other is not node}
        for found in program.entities[preset.entity].fields.values() if preset else ():
            if not found.per and found.name not in given:
                yield meanings.field(found)
    elif isinstance(holder, ast.Entity) and (entity := program.entities.get(holder.name.id)):
        yield from _fields(entity) if node is not holder else ()
    elif isinstance(holder, ast.Enum) and (enum := program.enums.get(holder.name.id)):
        members = enum.members.values() if node is not holder else ()
        yield from (meanings.member(enum.name, member) for member in members)


def _parts_of_routine(
    program: p.Program, routine: p.Routine, node: ast.Node, field: str
) -> Iterator[Meaning]:
    if isinstance(node, ast.Section | ast.Outcome) or field == "outcomes":
        yield from meanings.outcomes(program, routine)
    if isinstance(node, ast.Outcome):  # a new check is likely to reuse the words of the others
        for other in program.routines.values():
            yield from meanings.outcomes(program, other) if other.kind == "check" else ()
    elif isinstance(node, ast.Option) or (isinstance(node, ast.Choose) and field == "default"):
        written = [node] if field == "name" else []
        menus = [node] if isinstance(node, ast.Choose) else [part.node for part in routine.parts]
        yield from _options(*written, *menus)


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
        for tile in (holder, *(part.node for part in cards.parts)):
            for point in tile.points:
                yield _written("side" if point.shape else "spot", point.name, point.label)


def _options(*roots: object) -> Iterator[Meaning]:
    options = (node for node in ast.walk(*roots) if isinstance(node, ast.Option))
    return (_written("option", option.name, option.label) for option in options)


def _written(word: str, name: ast.Name, label: ast.Quoted | None) -> Meaning:
    return Meaning(name.id, "card", f"{word} {name.id}", label and label.template, (name.span,))
