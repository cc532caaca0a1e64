"""What a name, a `.field` or an `[index]` refers to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from rulewright.checker import course, dice, expressions, interfaces, zones
from rulewright.checker.scope import Scope, path_of, unknown
from rulewright.diagnostics import (
    did_you_mean,
    fix_of,
    listed,
    loosely,
    nearest,
    new_name,
    now_called,
    suggest,
    with_fix,
)
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.types import Type
from rulewright.syntax import ast

PILES: Final = ("pile", "discards", "removed", "cards")
_Reference = ast.Name | ast.Attribute | ast.Index


def read(scope: Scope, node: _Reference, hint: Type | None) -> typed.Expr:
    return _narrowed(scope, _whole(scope, _resolve(scope, node, hint)))


def place(scope: Scope, node: ast.Expr) -> typed.Place | None:
    """Something that can be changed, with its declared type."""
    if isinstance(node, _Reference):
        found = _whole(scope, _resolve(scope, node))
    else:
        found = expressions.infer(scope, node)
    if isinstance(node, ast.Name) and (local := scope.lookup(node.id)) and local.fixed:
        problem = tr("`{name}` cannot be changed here", name=node.id)
        repair = tr("copy it first: `let copy = {name}`", name=node.id)
        if scope.hook and scope.hook.node.time == "after" and local is scope.blocks[0].get(node.id):
            repair = tr("it has been used by now. A `before` hook can change a parameter")
        found = scope.error("cannot-change", node.span, problem, repair)
    if isinstance(found, typed.Stored) and found.field.is_zone:
        found = scope.error("cannot-change", node.span, *zones.not_assigned(found.field))
    elif isinstance(found, typed.Players) or (
        isinstance(found, typed.Stored) and found.field.is_built_in
    ):
        problem = tr("`{written}` cannot be changed", written=expressions.excerpt(node))
        found = scope.error(
            "cannot-change",
            node.span,
            problem,
            tr("call `next_turn(…)`, `eliminate(…)` or `finish(…)`"),
        )
    if isinstance(found, typed.Local | typed.Stored):
        return found
    if found.type != types.UNKNOWN:
        problem = tr("`{written}` cannot be changed", written=expressions.excerpt(node))
        repair = tr("a rule can change a `state`, a field of an entity, or a name from `let`")
        if isinstance(found, typed.Pile):
            repair = tr("move cards with `draw`, `discard`, `put_back`, `put_on_top` and `shuffle`")
        scope.error("cannot-change", node.span, problem, repair)
    return None


def needs_hint(scope: Scope, node: ast.Expr) -> bool:
    """Whether this is a bare word that only the other side of a comparison can explain."""
    if not isinstance(node, ast.Name) or node.id == "this_move":
        return False
    if node.id == "players" and scope.program.course.seats:
        return False
    return scope.lookup(node.id) is None and node.id not in scope.program.values


def choices(program: p.Program, type: Type) -> Mapping[str, p.Declared | None]:
    """The bare words that are values of a type."""
    match type:
        case types.Enum():
            return program.enums[type.name].members
        case types.Card():
            return program.decks[type.name].cards
        case types.Outcome():
            owners = [program.routines[type.name]] if type.name else program.routines.values()
            return {outcome: None for owner in owners for outcome in owner.outcomes}
        case types.MOVE:
            return program.moves
        case types.ROLE:
            return program.roles
    return {}


def choice(scope: Scope, name: ast.Name, type: Type) -> typed.Expr:
    if declared := choices(scope.program, type)[name.id]:
        scope.use(declared, name.span)
    return typed.Const(name.span, type, name.id)


def _narrowed(scope: Scope, value: typed.Expr) -> typed.Expr:
    if isinstance(value.type, types.Optional) and path_of(value) in scope.present:
        return replace(value, type=value.type.inner)
    return value


def _whole(scope: Scope, value: typed.Expr) -> typed.Expr:
    if isinstance(value, typed.Stored) and value.field.per and value.key is None:
        if value.field.per == types.UNKNOWN:
            return unknown(value.span)
        problem = tr(
            "`{name}` holds a value for each `{kind}`",
            name=value.field.name,
            kind=types.spelling(value.field.per),
        )
        repair = tr("say which: `{written}[…]`", written=expressions.excerpt(value))
        return scope.error("type-mismatch", value.span, problem, repair)
    return value


def _resolve(scope: Scope, node: _Reference, hint: Type | None = None) -> typed.Expr:
    if isinstance(node, ast.Index):
        return _index(scope, node)
    if isinstance(node, ast.Attribute):
        return _member(scope, node)
    value = _named(scope, node, hint)
    scope.see(node, wanted=hint, value=value)
    return value


def _named(scope: Scope, name: ast.Name, hint: Type | None) -> typed.Expr:
    wanted = types.element(hint) if hint else types.NOTHING
    local, declared = scope.lookup(name.id), scope.program.values.get(name.id)
    if name.id in choices(scope.program, wanted):
        own = local or (declared.field if isinstance(declared, p.State) else None)
        if own is None or not types.fits(types.element(own.type), wanted):
            return choice(scope, name, wanted)
    if local:
        return typed.Local(name.span, local.type, local.key, local.label)
    if declared:
        scope.use(declared, name.span)
        return _global(name, declared)
    if name.id == "players" and (seats := scope.program.course.seats):
        return typed.Players(name.span, types.List(types.Entity(seats.entity)))
    if name.id == "this_move":
        scope.program.reads_this_move = True
        return typed.ThisMove(name.span, types.Optional(types.MOVE))
    program = scope.program
    enums = [enum for enum in program.enums.values() if name.id in enum.members]
    kinds: list[Type] = [types.Enum(enum.name) for enum in enums if not enum.entity]
    kinds += [types.Card(deck.name) for deck in program.decks.values() if name.id in deck.cards]
    kinds = kinds or [types.Enum(enum.name) for enum in enums]
    if isinstance(wanted, types.Int | types.Entity):  # a namesake in some enum is not what is meant
        kinds = []
    if len(kinds) == 1:
        return choice(scope, name, kinds[0])
    if not kinds and name.id == "acting":
        return _acting(scope, name, wanted)
    if not kinds and not scope.lenient and (rolled := dice.of_word(name)):
        return expressions.infer(scope, rolled)
    if wanted == types.UNKNOWN and hint is not None:
        return unknown(name.span)
    if kinds:
        spelt = [
            f"let x: {kind} = {name.id}" if " " in kind else f"{kind}.{name.id}"
            for kind in map(types.spelling, kinds)
        ]
        problem = tr("`{name}` could mean more than one thing here", name=name.id)
        repair = tr("write one of {names}", names=listed(spelt))
        return scope.error("ambiguous-name", name.span, problem, repair)
    return _unknown_name(scope, name, wanted)


def _acting(scope: Scope, name: ast.Name, wanted: Type) -> typed.Expr:
    """Of the kind that its place wants, else that of the ability around it, else the only one that
    the moves in sight are made by."""
    program = scope.program
    if isinstance(wanted, types.Entity):
        kinds = [wanted.name]
    elif scope.holders:
        kinds = [program.abilities[scope.holders.ability].entity]
    else:
        moves = program.moves.values()
        seen = (
            it for it in moves if scope.context.sees(scope.origin, typed.Origin(it.origin.pack))
        )
        slots = (program.actor(move.versions[0]) for move in seen)
        kinds = list(dict.fromkeys(types.spelling(slot.type) for slot in slots if slot))
        if seats := program.course.seats:
            kinds = [seats.entity]
        kinds = kinds or list(program.entities)
    if len(kinds) != 1:
        problem = tr("`{name}` does not say which kind of entity it is for", name=name.id)
        repair = tr(
            "for example `{example}`", example=f"let who: optional {(*kinds, 'Hero')[0]} = acting"
        )
        return scope.error("needs-type", name.span, problem, repair)
    program.reads_acting = True
    return typed.Acting(name.span, types.Optional(types.Entity(kinds[0])), kinds[0])


def _global(name: ast.Name, declared: p.Value) -> typed.Expr:
    match declared:
        case p.State():
            return typed.Stored(name.span, declared.field.type, None, declared.field, None)
        case p.Role():
            return typed.Const(name.span, types.ROLE, name.id)
        case p.Deck():
            return typed.Const(name.span, types.Deck(name.id), name.id)
        case p.Enum():
            return typed.Every(name.span, types.List(types.Enum(name.id)), name.id)
        case p.Entity():
            return typed.Every(name.span, types.List(types.Entity(name.id)), name.id)


def _unknown_name(scope: Scope, name: ast.Name, wanted: Type) -> typed.Expr:
    program = scope.program
    vague = isinstance(wanted, types.Outcome) and interfaces.is_broken(program, wanted.name)
    if scope.lenient or vague or name.id == ast.BROKEN or name.id in scope.context.lost:
        return unknown(name.span)
    otherwise: Phrase = tr("declare it with `let {name} = …`, or as a `state`", name=name.id)
    known = [*choices(program, wanted), *scope.names(), *program.values]
    holders = [
        local
        for local in scope.names()
        if (found := scope.lookup(local))
        and isinstance(found.type, types.Entity)
        and name.id in program.entities[found.type.name].fields
    ]
    if name.id in scope.late:
        known, otherwise = [], tr("the check settles it only when it rolls: use it under an `on`")
    elif holders:
        known, otherwise = [], did_you_mean(f"{holders[0]}.{name.id}", name.span)
    elif name.id in program.routines and program.routines[name.id].kind == "table":
        known, otherwise = [], tr("write `{words}`", words=f"roll({name.id})")
    elif name.id == typed.SELF:
        known, otherwise = (
            [],
            tr("`self` is known only inside an `ability`, or a `strategy` of a game with players"),
        )
    elif (
        name.id in ("players", "active", "turn")
        and not program.course.seats
        and not nearest(name.id, known)
    ):
        otherwise = tr(
            "{declare}; or {players}", declare=otherwise, players=course.no_players(program)
        )
    elif scope.hook and (inner := _check_behind(scope, name.id)):
        known, otherwise = [], inner
    elif name.id in program.routines:
        known, otherwise = [], tr("to call it, add brackets: `{name}()`", name=name.id)
    elif check := _check_that_has(scope, name.id):
        known = []
        otherwise = tr(
            "`{check}` has it: write `uses {check}`, and put these steps under an `on`", check=check
        )
    elif choices(program, wanted):
        otherwise = tr("use one of {names}", names=listed(choices(program, wanted)))
    elif isinstance(wanted, types.Entity):
        otherwise = tr(
            "a rule cannot name an entity by id: take it as a parameter, or `pick one of {kind}`",
            kind=wanted.name,
        )
    elif not isinstance(wanted, types.Int):
        known += [member for enum in program.enums.values() for member in enum.members]
        known += ["true", "false", "none"]
    if known and not choices(program, wanted):  # a card or an enum value can stand on its own
        for (where, old), new in program.renames.items():
            if old == name.id and where.startswith(("card ", "enum ")):
                known.append(new)
    problem = tr("nothing here is called `{name}`", name=name.id)
    repair = scope.context.suggest(name, known, otherwise)
    return scope.error("unknown-name", name.span, problem, repair)


def _check_behind(scope: Scope, name: str) -> Phrase | None:
    """For a hook, the hint for a name that its routine has, but not as a parameter."""
    routine = scope.within
    assert isinstance(routine, p.Routine)
    check = scope.program.routines.get(routine.versions[0].check or "")
    if check and name in (slot.name for slot in check.slots):
        line = f"before {check.name} if this_move == {routine.name}"
        return tr("it belongs to the check: write `{line}`", line=line)
    if name in interfaces.names(scope.context, routine):
        return tr("it is worked out later. A `before` hook sees only parameters; `after` sees it")
    return None


def _check_that_has(scope: Scope, name: str) -> str | None:
    """A check with a parameter of this name, if this is a move that uses none."""
    version = scope.version
    if not isinstance(version, p.RoutineVersion) or version.node.kind != "move" or version.check:
        return None
    checks = (found for found in scope.program.routines.values() if found.kind == "check")
    slots = ((check.name, slot) for check in checks for slot in check.slots)
    return next((check for check, slot in slots if slot.name == loosely(name)), None)


def _member(scope: Scope, node: ast.Attribute) -> typed.Expr:
    name, program = node.name, scope.program
    if scope.context.reads_paths:
        owner = _owner(scope, node.owner)
        if _wants_key(owner):
            return _keyed(scope, node, owner, name)
        item = types.element(owner.type)
        is_value = isinstance(owner, typed.Every) and name.id in choices(program, item)
        if name.id == "size" and isinstance(owner.type, types.List) and not is_value:
            size = ast.Call(node.span, name, (ast.Argument(node.span, None, node.owner),))
            return expressions.infer(scope, size)
    else:
        owner = expressions.infer(scope, node.owner)
    scope.see(name, owner=owner)
    known: list[str] = []
    cards: Mapping[str, object] = {}
    match type := owner.type:
        case types.UNKNOWN:
            return unknown(node.span)
        case types.Optional():
            return expressions.may_be_missing(scope, owner)
        case types.Result():
            return interfaces.read(scope, node, owner, type)
        case types.Entity() | types.Card() | types.Spot():
            holders = program.entities if isinstance(type, types.Entity) else program.decks
            holder, is_spot = holders[type.name], isinstance(type, types.Spot)
            fields = program.decks[type.name].spot_fields if is_spot else holder.fields
            if field := fields.get(name.id):
                scope.use(field, name.span)
                if isinstance(type, types.Entity):
                    return typed.Stored(node.span, field.type, owner, field, None)
                return typed.CardField(node.span, field.type, owner, field)
            if holder.broken:
                return unknown(node.span)
            known = list(fields)
        case types.Deck():
            card = types.Card(type.name)
            for pile in PILES:
                if name.id == pile:
                    return typed.Pile(node.span, types.List(card), type.name, pile)
            if name.id in (cards := choices(program, card)):
                return choice(scope, replace(name, span=node.span), card)
            known = list(PILES)
        case types.List(item=types.Enum() as enum) if isinstance(owner, typed.Every):
            if name.id in choices(program, enum):
                return choice(scope, replace(name, span=node.span), enum)
            known = list(choices(program, enum))
    problem = tr(
        "`{written}` is {kind}, which has no `{name}`",
        written=expressions.excerpt(owner),
        kind=types.describe(type),
        name=name.id,
    )
    repair = tr("only an entity, a card or a result has fields")
    repair = suggest(name.id, known, at=name.span) if known else repair
    if new := new_name(name.id, [*known, *cards], scope.context.renames()):
        repair = now_called(name.id, new, name.span)
    elif len(known) > 3 and nearest(name.id, known):
        longer = tr("{guess} It has {names}", guess=repair, names=listed(known, 20))
        repair = with_fix(longer, fix_of(repair))
    if isinstance(type, types.List) and not known:
        repair = tr(
            "take it from each item, `(item.{name} for item in {written})`, or count with"
            " `size(…)`",
            name=name.id,
            written=expressions.excerpt(owner),
        )
    return scope.error("unknown-field", name.span, problem, repair)


def _owner(scope: Scope, node: ast.Expr) -> typed.Expr:
    """What stands before a key, so it may be a whole value that is kept `per` something."""
    if not isinstance(node, ast.Name | ast.Attribute):
        return expressions.infer(scope, node)
    owner = _resolve(scope, node)
    return owner if _wants_key(owner) else _narrowed(scope, owner)


def _wants_key(value: typed.Expr) -> bool:
    return isinstance(value, typed.Stored) and bool(value.field.per) and value.key is None


def _keyed(scope: Scope, node: ast.Expr, owner: typed.Expr, key: ast.Expr) -> typed.Expr:
    assert isinstance(owner, typed.Stored) and owner.field.per
    return replace(owner, span=node.span, key=expressions.expect(scope, key, owner.field.per))


def _index(scope: Scope, node: ast.Index) -> typed.Expr:
    owner = _owner(scope, node.owner)
    if _wants_key(owner):
        return _keyed(scope, node, owner, node.key)
    if owner.type == types.UNKNOWN:
        expressions.infer(scope, node.key, types.UNKNOWN)
        return unknown(node.span)
    owner, kind = expressions.listed_items(scope, owner)
    position, positions = expressions.number(scope, node.key)
    if positions.high is not None and positions.high < 1:
        problem = tr("a list has no item {position}", position=positions.high)
        repair = tr("lists count from 1; the last item is `last(…)`")
        return scope.error("out-of-range", node.key.span, problem, repair)
    return typed.Index(node.span, kind.item, owner, position)
