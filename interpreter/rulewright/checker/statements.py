"""Checking statements. Each gives its code, and whether it always leaves the block."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import assert_never

from rulewright.checker import (
    builtins,
    calls,
    course,
    exhaustiveness,
    expressions,
    interfaces,
    labels,
    names,
    operators,
    pools,
    questions,
    texts,
    type_names,
    zones,
)
from rulewright.checker.scope import Path, Scope, path_of
from rulewright.i18n.phrase import tr
from rulewright.ir import typed, types
from rulewright.ir.program import CardSet, LimitLine, Routine
from rulewright.runtime.builtins import builtin
from rulewright.source import Span
from rulewright.syntax import ast


def block(scope: Scope, written: ast.Block) -> tuple[typed.Block, bool]:
    """Check statements in the current block of names."""
    checked, left = [], False
    for node in written:
        statement, leaves = _statement(scope, node)
        checked.append(statement)
        left = left or leaves
    return tuple(checked), left


def branch(scope: Scope, kind: str, span: Span, written: ast.Block) -> tuple[typed.Block, bool]:
    """Check a block with names of its own, which coverage counts."""
    with scope.block():
        scope.branches.append(span)
        body, leaves = block(scope, written)
        scope.branches.pop()
    return (scope.branch(kind, span), *body), leaves


def require_no_value(scope: Scope, node: ast.Routine | ast.Action) -> None:
    """For a body that can reach its `end`."""
    if scope.returns not in (types.NOTHING, types.UNKNOWN) and not interfaces.has_broken_line(node):
        problem = tr("`{name}` can reach its `end` without giving a value", name=node.name.id)
        repair = tr("add a `return` at the end, or an `else` that has one")
        scope.error("missing-return", node.name.span, problem, repair)


def _statement(scope: Scope, node: ast.Stmt) -> tuple[typed.Stmt, bool]:
    match node:
        case ast.Let():
            return _let(scope, node), False
        case ast.Assign():
            return _assign(scope, node), False
        case ast.Perform():
            return _perform(scope, node), False
        case ast.Say():
            text = expressions.expect(scope, node.text, types.TEXT)
            return typed.Say(node.span, text, node.to and questions.hearers(scope, node.to)), False
        case ast.Put():
            return zones.put(scope, node), False
        case ast.Deal():
            return zones.deal(scope, node), False
        case ast.Outcome():
            return _outcome(scope, node), False
        case ast.Require():
            return _require(scope, node.span, node.condition, node.reason)
        case ast.Refuse():
            return _require(scope, node.span, ast.Constant(node.span, False), node.reason)
        case ast.Return():
            return _return(scope, node), True
        case ast.Stop():
            if scope.stops is None:
                repair = tr("to end the whole move or rule, write `return`")
                scope.error("misplaced", node.span, tr("there is no loop to stop here"), repair)
            else:
                scope.stops.append(node.span)
            return typed.Stop(node.span), True
        case ast.Emit():
            return _emit(scope, node), False
        case ast.Pay():
            amount, target = expressions.number(scope, node.amount)[0], purse(scope, node.purse)
            refusal = texts.refusal(scope, node.reason, node.span)
            paid = target and typed.Pay(node.span, amount, target, refusal)
            return paid or _nothing(node), False
        case ast.Limit():
            return _limit(scope, node), False
        case ast.Delete():
            return _delete(scope, node), False
        case ast.If():
            return _if(scope, node)
        case ast.Match():
            return exhaustiveness.match(scope, node)
        case ast.Choose():
            return questions.choose(scope, node)
        case ast.Spend():
            return questions.spend(scope, node), False
        case ast.For() | ast.While():
            return _loop(scope, node)
        case _:
            assert_never(node)


def _nothing(node: ast.Node) -> typed.Stmt:
    """Stands in for a statement with a mistake; a program that has one never runs."""
    return typed.Reached(node.span)


def _let(scope: Scope, node: ast.Let) -> typed.Stmt:
    if node.type:
        type = type_names.resolve(scope, node.type)
        value = expressions.expect(scope, node.value, type)
    else:
        value = expressions.infer(scope, node.value)
        if pools.becomes_a_number(scope, node.name.id):
            value = expressions.totalled(value)
        type = scope.settled(node.name.id, value.type)
        if types.element(type) == types.NEVER:
            kind = next(iter(scope.program.entities), "int")
            example = f"optional {kind}" if type == types.NONE else f"list of {kind}"
            problem = tr("it is not clear what `{name}` will hold", name=node.name.id)
            repair = tr("say so, as in `let {name}: {type} = …`", name=node.name.id, type=example)
            type = scope.error("needs-type", node.name.span, problem, repair).type
    label = node.label and labels.plain(scope, node.label)
    variable = scope.declare(node.name, type, label)
    if not isinstance(value.type, types.Optional) and isinstance(type, types.Optional):
        scope.learn([(variable.key,)])
    target = typed.Local(node.name.span, type, variable.key, variable.label)
    return typed.Let(node.span, target, value, label)


def _assign(scope: Scope, node: ast.Assign) -> typed.Stmt:
    target = names.place(scope, node.target)
    if target is None:
        expressions.infer(scope, node.value, types.UNKNOWN)
        return _nothing(node)
    path = path_of(target)
    type = types.present(target.type) if path in scope.present else target.type
    if node.operator == "=":
        value = expressions.expect(scope, node.value, target.type)
        before = scope.present
        scope.forget(node)
        if isinstance(target.type, types.Optional) and not isinstance(value.type, types.Optional):
            scope.learn(_filled(target, before))
        _forget_die(scope, node.target, value)
    elif isinstance(type, types.List):
        value = operators.as_list(scope, node.value, type)
        if type.pool and node.operator == "+=":
            _forget_die(scope, node.target, value)
    elif type == types.UNKNOWN:
        value = expressions.infer(scope, node.value, type)
    elif isinstance(type, types.Enum):
        value = expressions.number(scope, node.value)[0]
    else:
        expressions.convert(scope, replace(target, type=type), types.INT)
        value = expressions.number(scope, node.value)[0]
    zones.warn_of_pointing(scope, target, value)
    return typed.Assign(node.span, target, node.operator, value)


def _filled(target: typed.Place, before: frozenset[Path]) -> list[Path]:
    """What is there once `target` has a value. Filling a field empties it for no other entity."""
    own = [path] if (path := path_of(target)) else []
    if isinstance(target, typed.Local):
        return own
    name = target.field.name
    return [p for p in (*own, *before) if p[1:][-1:] == (name,) and name not in p[1:-1]]


def _forget_die(scope: Scope, target: ast.Expr, value: typed.Expr) -> None:
    """Once a pool has been given other dice, `reroll` cannot know which it holds."""
    local = scope.lookup(target.id) if isinstance(target, ast.Name) else None
    if not (local and isinstance(local.type, types.List) and isinstance(value.type, types.List)):
        return
    if local.type.pool and local.type.faces != value.type.faces:
        local.type = replace(local.type, faces=None)
        if scope.in_loop and local.rerolled_in_loop:
            builtins.unknown_die(scope, local.rerolled_in_loop)


def purse(scope: Scope, node: ast.Expr) -> typed.Place | None:
    """A number that can be paid from."""
    target = names.place(scope, node)
    if target and not isinstance(target.type, types.Int):
        repair = tr("pay from a number; to take an item out of a list, write `-=`")
        expressions.mismatch(scope, target, tr("a number"), repair)
    return target


def _perform(scope: Scope, node: ast.Perform) -> typed.Stmt:
    if isinstance(node.call, ast.Call) and course.is_action(scope, node.call.callee):
        return course.action(scope, node.call)
    call = calls.call(scope, node.call)
    is_idle = isinstance(call, typed.Builtin) and not builtin(call.name).changes_state
    if is_idle or isinstance(call, typed.Roll | typed.RollValue):
        problem = tr(
            "`{written}` only gives a value, and nothing uses it", written=expressions.excerpt(call)
        )
        scope.error("unused-value", call.span, problem, tr("keep it: `let name = …` or `name = …`"))
    return typed.Perform(node.span, call)


def _outcome(scope: Scope, node: ast.Outcome) -> typed.Stmt:
    if not isinstance(scope.within, Routine):
        problem = tr("only a move, a check or a rule has an outcome")
        scope.error("misplaced", node.span, problem, tr("to show what happened, write `say`"))
        return _nothing(node)
    if scope.hook and scope.hook.node.time == "before":
        problem = tr("there is no outcome yet before `{name}` has run", name=scope.within.name)
        scope.error("misplaced", node.span, problem, tr("write `after` in place of `before`"))
    chain = tuple(name.id for name in (node.name, *node.fallbacks))
    return typed.Outcome(node.span, scope.within.name, chain, scope.band, not scope.in_section)


def _require(
    scope: Scope, span: Span, written: ast.Expr, reason: ast.Quoted | None
) -> tuple[typed.Stmt, bool]:
    condition = expressions.condition(scope, written)
    before = scope.present
    scope.assume(condition, False, written)
    refusal = texts.refusal(scope, reason, span)
    scope.present = before
    scope.assume(condition, True, written)
    never = isinstance(condition, typed.Const) and condition.value is False
    return typed.Require(span, condition, refusal), never


def _return(scope: Scope, node: ast.Return) -> typed.Stmt:
    if node.value and scope.returns != types.NOTHING:
        value = expressions.expect(scope, node.value, scope.returns)
        return typed.Return(node.span, calls.within_bounds(scope, value, scope.returns, "return"))
    if node.value:
        is_rule = isinstance(scope.within, Routine) and scope.within.kind == "rule"
        given = types.widened(expressions.infer(scope, node.value).type)
        repair = tr("keep it in a top-level `let`, which a caller can read, or make this a `rule`")
        if is_rule:
            repair = tr("end the rule's first line with `-> {type}`", type=types.spelling(given))
        problem = tr("`{owner}` does not give a value", owner=scope.owner)
        if scope.action:
            repair = tr(
                "in the deck, end the action's line with `-> {type}`", type=types.spelling(given)
            )
        gives = scope.action or (scope.within if isinstance(scope.within, Routine) else None)
        if gives and gives.returns != types.NOTHING and scope.within:
            if not scope.hook:
                problem = tr("an `extend` cannot change what a rule gives")
            words = f"replace rule {scope.within.name}"
            if isinstance(card := scope.within, CardSet):
                words = f"replace {card.versions[0].node.kind} {card.name} in {card.deck}"
            repair = tr("write `{words}`, and call `original(…)` inside it", words=words)
        elif scope.hook or (is_rule and scope.version is None):
            repair = tr("write `return` alone. To change a parameter, set it in a `before` hook")
        scope.error("bad-return", node.value.span, problem, repair)
    elif scope.returns not in (types.NOTHING, types.UNKNOWN):
        problem = tr("this `return` needs {kind}", kind=types.describe(scope.returns))
        scope.error("bad-return", node.span, problem, tr("write the value after it"))
    return typed.Return(node.span, None)


def _emit(scope: Scope, node: ast.Emit) -> typed.Stmt:
    event = scope.context.find(scope.program.events, node.event, scope.origin, tr("event"))
    if event is None or event.signature is None:
        calls.skip(scope, node.arguments, node.span)
        return _nothing(node)
    given = calls.bind(scope, event.name, event.signature, node, True)
    scope.forget(node, locals_too=False)
    return typed.Emit(node.span, event.name, given)


def _limit(scope: Scope, node: ast.Limit) -> typed.Stmt:
    times = expressions.number(scope, node.times)[0]
    event = scope.context.find(scope.program.events, node.event, scope.origin, tr("event"))
    holders = tuple(expressions.infer(scope, holder) for holder in node.holders)
    for holder in holders:
        if not isinstance(holder.type, types.Entity | types.Enum | types.Card):
            repair = tr("after `for`, name who or what the limit is counted for")
            expressions.mismatch(scope, holder, tr("an entity, a card or an enum value"), repair)
    rule = owner = scope.within.name if scope.within else scope.owner.replace(" ", "-")
    twins = scope.context.limits_seen.setdefault((owner, node.event.id), [])
    twins += [] if node.span in twins else [node.span]
    if position := twins.index(node.span):  # each `limit` keeps its own count
        owner = f"{owner}-{position + 1}"
    refusal = texts.refusal(scope, node.reason, node.span)
    limit = typed.Limit(node.span, owner, node.event.id, times, holders, refusal)
    if event:
        heads = (re.split('["\n#]', span.text)[0].split() for span in scope.branches)
        within = " / ".join(" ".join(words) for words in heads)
        place = scope.reference(event, node.span)
        scope.program.limits[node.span] = LimitLine(limit, rule, within, place)
    return limit


def _delete(scope: Scope, node: ast.Delete) -> typed.Stmt:
    value = expressions.infer(scope, node.target)
    entity = types.element(value.type)
    if not isinstance(entity, types.Entity):
        if entity != types.UNKNOWN:
            repair = tr("to take an item out of a list, write `-=`; for a card, `take_out(…)`")
            expressions.mismatch(scope, value, tr("an entity"), repair)
        return _nothing(node)
    if not isinstance(value.type, types.List):
        one = expressions.convert(scope, value, entity)
        value = typed.ListOf(value.span, types.List(entity), (one,))
    scope.forget(node)
    return typed.Delete(node.span, expressions.convert(scope, value, types.List(entity)))


def _if(scope: Scope, node: ast.If) -> tuple[typed.Stmt, bool]:
    arms, after = [], []
    for arm in node.arms:
        condition = arm.condition and expressions.condition(scope, arm.condition)
        before = scope.present
        scope.assume(condition, True, arm.condition)
        body, leaves = branch(scope, "branch" if condition else "else", arm.span, arm.body)
        arms.append((condition, body))
        after += [] if leaves else [scope.present]
        scope.present = before
        scope.assume(condition, False, arm.condition)
    after += [scope.present] if node.arms[-1].condition else []
    scope.present = frozenset.intersection(*after) if after else scope.present
    return typed.If(node.span, tuple(arms)), not after


def _loop(scope: Scope, node: ast.For | ast.While) -> tuple[typed.Stmt, bool]:
    with scope.loop() as stops, scope.block():
        head: typed.Expr
        if isinstance(node, ast.For):
            head = expressions.query(scope, node.items)
            scope.forget(node.body)
            before = scope.present
        else:
            scope.forget(node)
            head = expressions.condition(scope, node.condition)
            before = scope.present
            scope.assume(head, True, node.condition)
        with scope.block():
            body, _ = block(scope, node.body)
    scope.present = before
    if isinstance(head, typed.Query) and isinstance(node, ast.For):
        return typed.For(node.span, head, body), False
    forever = isinstance(head, typed.Const) and head.value is True
    return typed.While(node.span, head, body), forever and not stops
