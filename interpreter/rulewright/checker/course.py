"""The course of a whole game: its seats, its turns, its start and its end.

These are states and events like any others. A pack has them only if it declares `players`, calls
`finish` or handles `game_start`.
"""

from __future__ import annotations

from typing import Literal, cast

from rulewright import limits
from rulewright.checker import calls, expressions, operators
from rulewright.checker.conflicts import conflict
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import Phrase, Shown, tr
from rulewright.ir import program as p
from rulewright.ir import reach, typed, types
from rulewright.ir.typed import Field, Origin
from rulewright.source import Span
from rulewright.syntax import ast

START = "game-start"
ACTIONS = {"next_turn": "[player]", "eliminate": "player", "finish": "[winners]"}


def declare(context: Context) -> None:
    program, course = context.program, context.program.course
    seats = course.seats = _seats(context)
    ending = None if "finish" in program.routines else context.effects.first_call("finish")
    opening = next(
        (it for _, it in context.written(ast.Handler) if it.event.id == "game_start"), None
    )
    opening = None if "game_start" in program.events else opening
    if not (first := seats or opening or ending):
        return
    origin = seats.origin if seats else Origin(next(iter(program.units)))
    span = Span(first.span.source, first.span.start, first.span.start)

    def state(word: str, label: Shown, type: types.Type, default: object) -> None:
        name = f"game-{word}" if _is_taken(context, word, origin) else word
        field = Field(name, label, type, None, True, origin, span, default, is_built_in=True)
        declared = program.values[name] = p.State(name, label, origin, span)
        declared.field = course.states[word] = program.states[name] = field

    def event(name: str) -> None:
        if name not in program.events:
            course.events[name] = program.events[name] = p.Event(name, name, origin, span, ())

    if seats or opening:
        state("started", tr("Started"), types.BOOL, False)
        event("game_start")
        course.start = _start(origin, span)
    if seats:
        seat = types.Entity(seats.entity)
        state("turn", tr("Turn"), types.Int(1, None), 1)
        state("active", tr("Whose turn"), seat, None)
        state("eliminated", tr("Out of the game"), types.List(seat), ())
        state("winners", tr("Winners"), types.List(seat), ())
        event("turn_start")
    elif ending:
        state("won", tr("Won"), types.Optional(types.BOOL), None)
    if seats or ending:
        state("over", tr("Game over"), types.BOOL, False)


def _seats(context: Context) -> p.Seats | None:
    found: p.Seats | None = None
    for origin, node in context.written(ast.Players):
        entity = context.find(context.program.entities, node.entity, origin, tr("entity"))
        if origin.module:
            problem = tr("a game has the same players whichever modules are on")
            context.report.error(
                "misplaced", node.span, problem, tr("write this line outside the module")
            )
        elif not 1 <= node.fewest <= node.most <= limits.PLAYERS:
            problem = tr("a game has from 1 to {most} players", most=limits.PLAYERS)
            context.report.error(
                "out-of-range", node.span, problem, tr("put the smaller number first")
            )
        elif found and not context.builds_on(origin.pack, found.origin.pack):
            context.report.add(
                conflict("players", (found.origin, found.span), (origin, node.span), False)
            )
        elif found and (not node.replaces or node.entity.id != found.entity):
            problem = tr(
                "`{pack}` already declares `{name}`", pack=found.origin.pack, name="players"
            )
            line = f"replace players {node.fewest}..{node.most} of {found.entity}"
            context.report.error(
                "needs-replace", node.span, problem, tr("write `{words}`", words=line), found.span
            )
        elif entity:
            found = p.Seats(
                entity.name, node.fewest, node.most, found.origin if found else origin, node.span
            )
    if found is None and context.written(ast.Players):
        context.lost |= {"players"}
    if "players" in context.lost:
        context.lost |= {"active", "turn", "over", "winners", "turn_start", *ACTIONS}
    return found


def _is_taken(context: Context, word: str, origin: Origin) -> bool:
    """A pack's own name wins. Homebrew cannot take one from under its base."""
    program = context.program
    if (
        (declared := program.values.get(word))
        and program.course.seats
        and context.builds_on(declared.origin.pack, origin.pack)
    ):
        problem = tr("`{pack}` already declares `{name}`", pack=origin.pack, name=word)
        context.report.error("duplicate-name", declared.span, problem, tr("choose another name"))
    if declared or program.course.seats:
        return bool(declared)
    return word in program.cards or any(word in enum.members for enum in program.enums.values())


def _start(origin: Origin, span: Span) -> p.Routine:
    name, label = ast.Name(span, START), tr("The game begins")
    node = ast.Routine(
        span, False, "rule", name, None, (), None, None, None, (), (), (), span, False
    )
    version = p.RoutineVersion(origin, span, 0, node, (), label=label, names={})
    return p.Routine(START, label, origin, span, versions=[version])


def require_no_questions(context: Context) -> None:
    program = context.program
    event = program.course.events.get("game_start")
    for node in reach.reached(program, *reach.of_event(event), across_turns=False) if event else ():
        if isinstance(
            node, typed.Ask | typed.Pick | typed.Choose | typed.Spend
        ) or _lacks_an_argument(program, node):
            problem = tr("`game_start` runs before anyone can answer, so it cannot ask")
            repair = tr(
                "roll or deal here, and leave the question to a move or to `upon turn_start`"
            )
            context.report.error("misplaced", node.span, problem, repair)


def _lacks_an_argument(program: p.Program, node: ast.Node) -> bool:
    if not isinstance(node, typed.Call | typed.Emit | typed.ActionCall):
        return False
    slots = program.callee(node).signature or ()
    return any(not slot.has_default and slot.name not in dict(node.arguments) for slot in slots)


def is_action(scope: Scope, callee: ast.Expr) -> bool:
    name = callee.id if isinstance(callee, ast.Name) else ""
    return name in ACTIONS and name not in scope.program.routines


def action(scope: Scope, node: ast.Call) -> typed.Stmt:
    """`next_turn(…)`, `eliminate(…)` or `finish(…)`."""
    assert isinstance(node.callee, ast.Name)
    name, seats = node.callee.id, scope.program.course.seats
    scope.see(node.callee)
    values = [argument.value for argument in node.arguments if not argument.name]
    if name in scope.context.lost:
        return typed.Perform(node.span, calls.skip(scope, node.arguments, node.span))
    if not seats and name != "finish":
        scope.error(
            "misplaced", node.span, tr("this game has no players"), no_players(scope.program)
        )
    elif len(values) != len(node.arguments) or len(values) not in (
        (1,) if name == "eliminate" else (0, 1)
    ):
        problem = tr(
            "`{name}` cannot take {count, plural, one {# argument} other {# arguments}}",
            name=name,
            count=len(node.arguments),
        )
        scope.error(
            "bad-argument",
            node.span,
            problem,
            tr("write `{name}({arguments})`", name=name, arguments=ACTIONS[name]),
        )
    else:
        argument = _argument(scope, name, values[0]) if values else None
        scope.forget(node, locals_too=False)
        return typed.Turn(
            node.span, cast(Literal["next_turn", "eliminate", "finish"], name), argument
        )
    return typed.Perform(node.span, calls.skip(scope, node.arguments, node.span))


def _argument(scope: Scope, name: str, node: ast.Expr) -> typed.Expr:
    if not (seats := scope.program.course.seats):
        return expressions.condition(scope, node)
    seat = types.Entity(seats.entity)
    if name == "finish":
        return operators.as_list(scope, node, types.List(types.Optional(seat)))
    return expressions.expect(scope, node, seat)


def no_players(program: p.Program) -> Phrase:
    line = f"players 2..4 of {next(iter(program.entities), 'Player')}"
    return tr("say who plays: `{line}`", line=line)
