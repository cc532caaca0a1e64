"""Checking strategies: each line names one thing, only looks, and sees no more than its seat."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal

from rulewright.checker import call_graph, declarations, expressions, labels, sight
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.diagnostics import Report, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import reach, typed, types
from rulewright.ir.types import Type
from rulewright.syntax import ast

_Kind = Literal["move", "option", "card", "value", "yes_no"]
_BUILT_IN = ("random", "search")


def check_strategies(context: Context) -> None:
    for strategy in context.program.strategies.values():
        if strategy.name in _BUILT_IN:
            context.reserved(strategy.versions[0].node.name)
        label = strategy.label
        for version in strategy.versions:
            scope = Scope(context, version.origin, f"strategy {strategy.name}", strategy, version)
            node = version.node
            label = version.label = labels.plain(scope, node.label) if node.label else label
            version.about = labels.notes(scope, node.notes, "about")
            _declare_names(scope, version)
            version.preferences = tuple(filter(None, (_line(scope, it) for it in node.preferences)))


def _declare_names(scope: Scope, version: p.StrategyVersion) -> None:
    node, program = version.node, scope.program
    slots = declarations.signature(scope, node.parameters)
    scope.lenient, version.signature = slots is None or "players" in scope.context.lost, slots or ()
    for written, slot in zip(node.parameters or (), version.signature, strict=False):
        if written.default:
            version.defaults[slot.name] = expressions.constant(
                scope, written.default, slot.type, slot.name
            )
        if written.among or slot.name in (typed.SELF, typed.IT):
            problem = tr("a strategy's parameter is a plain value that is given with `--bot`")
            scope.error(
                "misplaced",
                written.span,
                problem,
                tr("for example `{example}`", example="n: int = 20"),
            )
    for written, slot in zip(node.parameters or (), version.signature, strict=False):
        scope.declare(written.name, slot.type, slot.label, fixed=True)
    if seats := program.course.seats:
        scope.imply(typed.SELF, types.Entity(seats.entity), node.span)


def _line(scope: Scope, node: ast.Preference) -> p.Preference | None:
    program, context = scope.program, scope.context
    moves = program.moves
    move = node.during and context.find(moves, node.during, scope.origin, tr("move"))
    if node.during and move:
        scope.see(node.during, wanted=types.MOVE)
        scope.use(move, node.during.span)
    elif node.during:
        return None
    roots = [
        it
        for each in ([move] if move else moves.values())
        for it in reach.of_routine(program, each)
    ]
    inside = list(reach.reached(program, *roots))
    subject, scope.present = node.subject, frozenset()
    named = _named(scope, subject, inside, move) if isinstance(subject, ast.Name) else None
    is_own_turn = (named and named[0] == "move") or not any(map(_may_ask_another, inside))
    condition = node.condition and expressions.condition(scope, node.condition)
    if node.condition and condition:
        _require_a_look(scope, node.condition, condition, bool(is_own_turn))
        scope.assume(condition, True)
    during = move.name if move else None
    if isinstance(subject, ast.Name):
        return named and p.Preference(node.span, *named, (), condition, during)
    if not move:
        problem = tr("`it` is each answer to a question, so this line must say whose questions")
        asking = (name for name, it in moves.items() if _asks(program, it))
        repair = tr("no move asks for anything that it could be, so name a move or an option")
        if name := next(asking, None):
            repair = tr("end the line with `{words}`", words=f"during {name}")
        scope.error("misplaced", node.span, problem, repair)
        return None
    rankings = _rankings(scope, subject, move, _answer_types(move, inside))
    for _, value in rankings:
        _require_a_look(scope, subject.value, value, bool(is_own_turn))
    return p.Preference(node.span, subject.end, None, rankings, condition, during)


def _asks(program: p.Program, move: p.Routine) -> bool:
    return bool(_answer_types(move, list(reach.reached(program, *reach.of_routine(program, move)))))


def _may_ask_another(node: ast.Node) -> bool:
    if isinstance(node, typed.Ask | typed.Pick | typed.Choose | typed.Spend):
        return node.by is not None and not sight.is_active(node.by)
    return False


def _named(
    scope: Scope, name: ast.Name, inside: list[ast.Node], during: p.Routine | None
) -> tuple[_Kind, str] | None:
    program = scope.program
    options = {node.id for node in inside if isinstance(node, typed.Option)}
    moves = {} if during else program.moves
    cards = {id: card for deck in program.decks.values() for id, card in deck.cards.items()}
    values = {id: it for enum in program.enums.values() for id, it in enum.members.items()}
    sorts: dict[_Kind, Collection[str]] = {"move": moves, "option": options, "card": cards}
    if not any(name.id in ids for ids in sorts.values()):
        sorts = {"value": values, "yes_no": () if name.id in values else ("yes", "no")}
    scope.see(name, wanted=types.MOVE)
    kinds = [kind for kind, ids in sorts.items() if name.id in ids]
    if len(kinds) == 1:
        declared: dict[str, Mapping[str, p.Declared]] = {
            "move": moves,
            "card": cards,
            "value": values,
        }
        if kinds[0] in declared:
            scope.use(declared[kinds[0]][name.id], name.span)
        if (
            kinds == ["move"]
            and program.course.seats
            and not any(it.by_active for it in moves[name.id].versions)
        ):
            problem = tr("`{name}` is not a player's move, so no bot makes it", name=name.id)
            scope.error("wrong-kind", name.span, problem, tr("end its first line with `by active`"))
        return kinds[0], name.id
    if kinds:
        problem = tr("`{name}` could mean more than one thing here", name=name.id)
        words = {"move": tr("move"), "option": tr("option"), "card": tr("card")}
        repair = tr(
            "rename the {first} or the {second}", first=words[kinds[0]], second=words[kinds[1]]
        )
        scope.error("ambiguous-name", name.span, problem, repair)
    elif name.id != ast.BROKEN and name.id not in scope.context.lost:
        problem = tr(
            "there is no {what} called `{name}`", what=tr("move, option or card"), name=name.id
        )
        scope.error(
            "unknown-name",
            name.span,
            problem,
            suggest(name.id, [*moves, *sorted(options), *cards], at=name.span),
        )
    return None


def _answer_types(move: p.Routine, inside: list[ast.Node]) -> list[Type]:
    """Those of the move's own parameters first."""
    found = [types.element(slot.type) for slot in move.slots if not slot.has_default]
    found += [types.element(it.type) for it in inside if isinstance(it, typed.Pick | typed.Ask)]
    found += [
        types.element(it.type) for it in inside if isinstance(it, typed.Parameter) and it.among
    ]
    return list(dict.fromkeys(map(types.widened, found)))


def _rankings(
    scope: Scope, node: ast.Ranking, move: p.Routine, answers: list[Type]
) -> tuple[tuple[Type, typed.Expr], ...]:
    """The value for each type of answer that it makes sense of. If none, the first one's faults."""
    found, faults = [], list[Report]()
    for type in answers:
        trial = replace(
            scope, context=replace(scope.context, report=Report()), blocks=[dict(scope.blocks[0])]
        )
        trial.imply(typed.IT, type, node.span)
        value = expressions.totalled(expressions.infer(trial, node.value))
        if not isinstance(value.type, types.Int | types.Enum) and value.type != types.BOOL:
            expressions.mismatch(
                trial, value, tr("a number"), tr("for example `{example}`", example="it.cost")
            )
        faults.append(trial.context.report)
        found += [] if faults[-1].has_errors else [(type, value)]
    if not answers:
        problem = tr("`{name}` asks for nothing that `it` could be", name=move.name)
        scope.error("misplaced", node.span, problem, tr("name an option instead, or another move"))
    elif not found:
        scope.context.report.add(*faults[0])
    return tuple(found)


def _require_a_look(scope: Scope, written: ast.Expr, value: typed.Expr, is_own_turn: bool) -> None:
    program = scope.program
    if call_graph.first_act(program, value, scope.context.effects.parts_run_by(program, written)):
        problem = tr("this must be a value to look at: it cannot roll, ask or change anything")
        repair = tr("name a state or a field, or call a rule that only works something out")
        scope.error("misplaced", written.span, problem, repair)
    elif unseen := sight.first_unseen(program, value, is_own_turn):
        problem = tr(
            "a seat cannot see `{written}`, so its strategy cannot read it",
            written=expressions.excerpt(unseen),
        )
        repair = tr(
            "go by what `self` holds, by what lies open, or by how many there are: `size(…)`"
        )
        is_here = any(part is unseen for part in ast.walk(value))
        scope.context.report.error(
            "unseen",
            unseen.span if is_here else written.span,
            problem,
            repair,
            *[unseen.span] * (not is_here),
        )
