"""A move's guard: the move as far as it only looks, asks and refuses.

That takes in its `from` lists, `require`s and `limit`s, and those of the rules that it calls
first. A guard changes nothing and rolls nothing, so it needs no transaction. If it refuses, so
would the move; if it passes, only a trial can tell.
"""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler import callees
from rulewright.ir import core
from rulewright.ir.effects import CallGraph

_WRITES = core.ROLLS | (core.CHANGES & ~core.STATE)


class Passed(Exception):
    """The guard has come to the move's first die or change."""


_PASS = core.Eval(core.inline("pass", "raise {f}", effects=core.RISK, f=Passed))


def guard(graph: CallGraph, function: core.Function) -> core.Function:
    body = _block(graph, function.body)
    if graph.effects(function.result) & _WRITES:
        return replace(function, body=(*body, _PASS), result=core.NONE)
    return replace(function, body=body)


def _block(graph: CallGraph, nodes: core.Block) -> core.Block:
    body = []
    for node in nodes:
        body.append(found := _statement(graph, node) if graph.effects(node) & _WRITES else node)
        if found is _PASS:
            break
    return tuple(body)


def _statement(graph: CallGraph, node: core.Stmt) -> core.Stmt:
    match node:
        case core.Branch() if not graph.effects(*(test for test, _ in node.arms)) & _WRITES:
            arms = tuple((test, _block(graph, body)) for test, body in node.arms)
            return core.Branch(arms, _block(graph, node.otherwise))
        case core.Loop():
            return replace(node, body=_block(graph, node.body))
        case core.For() if not graph.effects(node.items) & _WRITES:
            return replace(node, body=_block(graph, node.body))
        case core.Eval(value=core.Op(name="use")):  # a `limit` has been tested by now
            return core.Eval(core.NONE)
        case core.Eval() | core.Set() if value := _expression(graph, node.value):
            return replace(node, value=value)
    return _PASS


def _expression(graph: CallGraph, node: core.Expr) -> core.Expr | None:
    if not graph.effects(node) & _WRITES:
        return node
    if isinstance(node, core.Do):
        value = _expression(graph, node.value)
        body = _block(graph, node.body)
        return core.Do(body, value) if value else core.Do((*body, _PASS), core.NONE)
    if isinstance(node, core.Call) and not graph.effects(node.which, *node.arguments) & _WRITES:
        return replace(node, targets=tuple(map(callees.Guard, node.targets)))
    if isinstance(node, core.Op) and not node.effects & _WRITES:
        operands = [_expression(graph, operand) for operand in node.operands]
        return replace(node, operands=tuple(filter(None, operands))) if all(operands) else None
    return None


def blind(graph: CallGraph, function: core.Function) -> core.Function:
    """A guard without the statements that depend on an argument or an answer. It goes on past
    those, since they can only refuse too, unless one may leave early."""
    unknown = set(function.parameters) - {core.AT, callees.MOVE, callees.ACTING}

    def known(nodes: core.Block) -> core.Block:
        body: list[core.Stmt] = []
        for node in nodes:
            parts = list(core.walk(node))
            read = {part.name for part in parts if isinstance(part, core.Var)}
            if unknown.isdisjoint(read) and not graph.effects(node) & core.ASKS:
                body.append(node)
            elif isinstance(node, core.Loop) and node.ends == "once":
                body.append(replace(node, body=known(node.body)))
            elif any(isinstance(part, core.Exit) or _may_pass(part) for part in parts):
                return *body, _PASS
            else:
                unknown.update(part.name for part in parts if isinstance(part, core.Set))
        return tuple(body)

    return replace(function, body=known(function.body), result=core.NONE)


def _may_pass(node: core.Node) -> bool:
    targets = node.targets if isinstance(node, core.Call) else ()
    return node is _PASS or any(isinstance(target, callees.Guard) for target in targets)
