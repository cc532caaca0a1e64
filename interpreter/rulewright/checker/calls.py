"""Typing calls: of a routine, of `original`, of a card's action, and `new`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.checker import builtins, course, dice, expressions, tables, zones
from rulewright.checker.scope import Scope, unknown
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import ranges, typed, types
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.expression_builder import computed_die

_Caller = ast.Call | ast.New | ast.Emit | ast.Uses


def call(scope: Scope, node: ast.Call | ast.New) -> typed.Expr:
    if isinstance(node, ast.New):
        return _new(scope, node)
    value = _call(scope, node)
    scope.forget(node, locals_too=False)
    return value


def _call(scope: Scope, node: ast.Call) -> typed.Expr:
    callee, program = node.callee, scope.program
    if isinstance(callee, ast.Attribute):
        return _action(scope, node, callee)
    if not isinstance(callee, ast.Name):
        problem = tr("`{written}` cannot be called", written=expressions.excerpt(callee))
        return scope.error("wrong-kind", callee.span, problem, tr("to multiply, write `*`"))
    scope.see(callee)
    routine = program.routines.get(callee.id)
    if routine and routine.kind == "table":
        problem = tr("`{name}` is not a rule", name=callee.id)
        scope.error(
            "wrong-kind", callee.span, problem, tr("write `{words}`", words=f"roll({callee.id})")
        )
        return skip(scope, node.arguments, node.span)
    if routine:
        scope.use(routine, callee.span)
        return _routine(scope, node, routine, None)
    if callee.id == "original":
        return _original(scope, node)
    if callee.id in course.ACTIONS:
        problem = tr("`{written}` gives no value", written=expressions.excerpt(node))
        return scope.error("no-value", node.span, problem, tr("put it on a line of its own"))
    if sides := computed_die(node):
        return dice.roll(scope, ast.Dice(node.span, None, sides))
    if callee.id in builtins.BUILTINS:
        return builtins.call(scope, node, callee.id)
    if callee.id in program.entities or callee.id in program.events:
        word = "new" if callee.id in program.entities else "emit"
        problem = tr("`{name}` is not a rule", name=callee.id)
        repair = tr("write `{word} {name}(…)`", word=word, name=callee.id)
        scope.error("wrong-kind", callee.span, problem, repair)
    else:
        scope.context.unknown(
            callee,
            [
                *program.routines,
                *builtins.BUILTINS,
                *(course.ACTIONS if program.course.states else ()),
            ],
            tr("rule"),
        )
    return skip(scope, node.arguments, node.span)


def skip(scope: Scope, arguments: Sequence[ast.Argument], span: Span) -> typed.Expr:
    """Check the arguments of a call that is already wrong, for mistakes of their own."""
    for argument in arguments:
        bare = isinstance(argument.value, ast.Name | ast.ListOf)
        expressions.infer(scope, argument.value, types.UNKNOWN if bare else None)
    return unknown(span)


def _routine(scope: Scope, node: ast.Call, routine: p.Routine, below: int | None) -> typed.Expr:
    if routine.signature is None:
        return skip(scope, node.arguments, node.span)
    given = bind(scope, routine.name, routine.signature, node, routine.kind == "rule")
    type = routine.returns
    if type == types.NOTHING and (routine.kind != "rule" or routine.outcomes):
        type = types.Result(routine.name, below)
    return typed.Call(node.span, type, routine.name, given, below)


def _original(scope: Scope, node: ast.Call) -> typed.Expr:
    version, within = scope.version, scope.within
    if version and version.place > 0:
        if isinstance(within, p.Routine) and isinstance(version, p.RoutineVersion):
            version.calls_original = True
            if within.kind == "table":
                return tables.original(scope, node, within, version.place)
            if version.holders and not any(
                it.name and it.name.id == typed.SELF for it in node.arguments
            ):
                node = _with_self(node)
            return _routine(scope, node, within, version.place)
        if isinstance(within, p.CardSet) and scope.action:
            card = typed.Local(node.span, types.Card(within.deck), typed.THIS_CARD, None)
            return _perform(scope, node, card, scope.action, version.place)
    problem = tr("there is no original here")
    repair = tr("`original(…)` works inside `replace move`, `replace rule` and the like")
    scope.error("misplaced", node.callee.span, problem, repair)
    return skip(scope, node.arguments, node.span)


def _with_self(node: ast.Call) -> ast.Call:
    """An ability's move is written without its holder, and so is its `original(…)`."""
    match node.arguments:
        case (ast.Argument(value=ast.Name(id=typed.SELF)), *_):
            return node
    holder = ast.Argument(node.span, None, ast.Name(node.callee.span, typed.SELF))
    return replace(node, arguments=(holder, *node.arguments))


def no_such_action(scope: Scope, deck: p.Deck, name: ast.Name) -> None:
    if not deck.broken and name.id != ast.BROKEN:
        problem = tr("the cards of `{deck}` have no action `{name}`", deck=deck.name, name=name.id)
        declare = tr("declare `action {name}` in the deck", name=name.id)
        repair = suggest(name.id, deck.actions, declare, at=name.span)
        scope.error("unknown-field", name.span, problem, repair)


def _action(scope: Scope, node: ast.Call, callee: ast.Attribute) -> typed.Expr:
    card, name = expressions.infer(scope, callee.owner), callee.name
    scope.see(name, owner=card)
    if isinstance(card.type, types.Card):
        deck = scope.program.decks[card.type.name]
        if action := deck.actions.get(name.id):
            scope.use(action, name.span)
            return _perform(scope, node, card, action, None)
        no_such_action(scope, deck, name)
    elif isinstance(types.present(card.type), types.Card):
        expressions.may_be_missing(scope, card)
    else:
        repair = tr("write `{name}({written})`", name=name.id, written=expressions.excerpt(card))
        expressions.mismatch(scope, card, tr("a card"), repair)
    return skip(scope, node.arguments, node.span)


def _perform(
    scope: Scope, node: ast.Call, card: typed.Expr, action: p.Procedure, below: int | None
) -> typed.Expr:
    if action.signature is None:
        return skip(scope, node.arguments, node.span)
    given = bind(scope, action.name, action.signature, node, True)
    deck = types.deck_of(card.type)
    return typed.ActionCall(node.span, action.returns, card, deck, action.name, given, below)


def bind(
    scope: Scope, callee: str, signature: Sequence[p.Slot], node: _Caller, warn_of_questions: bool
) -> typed.Arguments:
    """Match arguments to parameters. They stay in the order written, which is how they run."""
    arguments = node.bindings if isinstance(node, ast.Uses) else node.arguments
    if scope.context.lookout:
        scope.context.lookout.see_arguments(arguments, signature)
    slots = {slot.name: slot for slot in signature}
    given: dict[str, typed.Expr] = {}
    clean = True
    for position, argument in enumerate(arguments):
        slot = _slot_for(scope, callee, slots, arguments, position)
        if slot and slot.name in given:
            problem = tr("`{name}` is given twice", name=slot.name)
            scope.error("bad-argument", argument.span, problem, tr("remove one of them"))
        if slot is None or slot.name in given:
            skip(scope, [argument], node.span)
            clean = False
            continue
        value = expressions.expect(scope, argument.value, slot.type)
        given[slot.name] = within_bounds(scope, value, slot.type, slot.name)
    missing = [
        slot.name
        for slot in signature
        if slot.name not in given and not slot.has_default and isinstance(slot.label, str)
    ]
    if missing and clean and warn_of_questions:
        problem = tr(
            "`{callee}` is given no {names}, so a player will be asked",
            callee=callee,
            names=listed(missing),
        )
        repair = tr("pass a value, or label the parameter so that the question has a wording")
        scope.warn("missing-argument", node.span, problem, repair)
    return tuple(given.items())


def _slot_for(
    scope: Scope, callee: str, slots: dict[str, p.Slot], arguments: Sequence[ast.Argument], at: int
) -> p.Slot | None:
    argument = arguments[at]
    if argument.name:
        if argument.name.id not in slots:
            problem = tr("`{callee}` takes no `{name}`", callee=callee, name=argument.name.id)
            renames = scope.context.renames() if callee in scope.program.entities else ()
            repair = suggest(argument.name.id, slots, None, renames, at=argument.name.span)
            scope.error("bad-argument", argument.name.span, problem, repair)
        return slots.get(argument.name.id)
    if any(earlier.name for earlier in arguments[:at]):
        problem = tr("an argument without a name cannot follow a named one")
        scope.error("bad-argument", argument.span, problem, tr("write `name = value` for it too"))
        return None
    if at == len(slots):
        problem = tr(
            "`{callee}` takes {most, plural, =0 {no arguments} one {# argument}"
            " other {# arguments}}, but is given {count}",
            callee=callee,
            most=len(slots),
            count=len(arguments),
        )
        repair = tr("write `{callee}({names})`", callee=callee, names=", ".join(slots))
        scope.error("bad-argument", argument.span, problem, repair)
    return list(slots.values())[at] if at < len(slots) else None


def within_bounds(scope: Scope, value: typed.Expr, wanted: types.Type, name: str) -> typed.Expr:
    """Report a number that can never be inside its declared range."""
    bounds, given = types.present(wanted), value.type
    if isinstance(bounds, types.Int) and isinstance(given, types.Int):
        gap = ranges.combine("-", given, bounds)
        if gap.clamp(0) != 0:
            problem = tr(
                "`{written}` is outside {range}, the range of `{name}`",
                written=expressions.excerpt(value),
                range=str(bounds),
                name=name,
            )
            repair = tr("give a number in that range, or widen the range")
            return scope.error("out-of-range", value.span, problem, repair)
    return value


def _what_is_made(scope: Scope, name: ast.Name) -> tuple[p.Entity | None, typed.Expr | None]:
    """The kind of entity, and the preset if the word after `new` is one or holds one."""
    scope.see(name)
    program = scope.program
    is_value = scope.lookup(name.id) or name.id in program.states
    if name.id in program.entities:
        return scope.context.find(program.entities, name, scope.origin, tr("entity")), None
    if not (is_value or name.id in program.presets):
        scope.context.unknown(name, [*program.entities, *program.presets], tr("entity"))
        return None, None
    hint = None if is_value else types.presets_of(program.presets[name.id].entity)
    preset = expressions.infer(scope, name, hint)
    type = types.present(preset.type)
    kind = program.enums[type.name].entity if isinstance(type, types.Enum) else None
    if kind and type == types.presets_of(kind):
        return program.entities[kind], expressions.convert(scope, preset, type)
    repair = tr("after `new`, name a kind of entity or a preset; `copy(…)` makes another like it")
    expressions.mismatch(scope, preset, tr("a preset"), repair)
    return None, None


def _new(scope: Scope, node: ast.New) -> typed.Expr:
    entity, preset = _what_is_made(scope, node.entity)
    if entity is None or entity.broken:
        return skip(scope, node.arguments, node.span)
    fields = [field for field in entity.fields.values() if not field.per]
    signature = [p.Slot(f.name, f.label, f.type, True, f.span) for f in fields]
    given = bind(scope, entity.name, signature, node, False)
    for name, value in given:
        scope.use(entity.fields[name], value.span)
        if entity.fields[name].is_zone:
            scope.error("cannot-change", value.span, *zones.not_assigned(entity.fields[name]))
    required = (field.name for field in fields if field.default is typed.NO_DEFAULT)
    missing = [name for name in required if name not in dict(given)]
    if missing and not preset and len(given) == len(node.arguments):
        problem = tr("a new `{entity}` needs {names}", entity=entity.name, names=listed(missing))
        repair = tr("add `{name} = …`, or give the field a default", name=missing[0])
        scope.error("missing-field", node.span, problem, repair)
    scope.forget(node, locals_too=False)
    return typed.New(node.span, types.Entity(entity.name), entity.name, given, preset)
