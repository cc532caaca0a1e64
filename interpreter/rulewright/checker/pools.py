"""Whether a pool stays one. `let dice = 3d6` must be typed before the lines that change it are."""

from __future__ import annotations

from rulewright.checker.scope import Scope
from rulewright.ir import types
from rulewright.syntax import ast

_NUMBERS = ("min", "max", "abs", "sum", "size", "count", "highest", "lowest", "divide_up")
_LISTS = ("distinct", "flatten")


def becomes_a_number(scope: Scope, name: str) -> bool:
    """Whether a later line shows that `let total = 2d6` was meant as a number."""
    return any(_makes_a_number(scope, name, *change) for change in scope.changed.get(name, ()))


def _makes_a_number(scope: Scope, pool: str, to: ast.Expr | None, by: ast.Expr | None) -> bool:
    if (value := to) is None:
        return by is None or not (is_plain_list(scope, by) or _is_chosen_from(scope, by, pool))
    match value:
        case ast.Call(callee=ast.Name(id=name)):
            if routine := scope.program.routines.get(name):
                return isinstance(routine.returns, types.Int)
            return name in _NUMBERS or (name == "roll" and len(value.arguments) == 1)
        case ast.Name(id=name):
            local = scope.lookup(name)
            return local is not None and isinstance(local.type, types.Int)
        case ast.Dice():
            return value.count is None or any(it.kind == "cs" for it in value.suffixes)
        case ast.Arithmetic():
            return not all(is_plain_list(scope, step) for _, step in value.rest)
    return isinstance(value, ast.Number | ast.Negative | ast.Attribute)


def _is_chosen_from(scope: Scope, node: ast.Expr, pool: str) -> bool:
    if isinstance(node, ast.Name) and node.id in scope.lets:
        node = scope.lets[node.id].value
    match node:
        case ast.Query(source=source) | ast.Pick(source=source, amount=ast.Amount()):
            return isinstance(source, ast.Name) and source.id == pool
    return False


def is_plain_list(scope: Scope, node: ast.Expr, seen: frozenset[str] = frozenset()) -> bool:
    """Whether an expression is a list and no pool, as far as can be told without typing it."""
    program = scope.program
    match node:
        case ast.ListOf() | ast.Range():
            return True
        case ast.Pick():
            return node.amount is not None and is_plain_list(scope, node.source, seen)
        case ast.Query():
            return node.value is not None or is_plain_list(scope, node.source, seen)
        case ast.Arithmetic():
            return is_plain_list(scope, node.first, seen)
        case ast.Call(callee=ast.Name(id=name)):
            found = program.routines.get(name)
            return _is_plain(found.returns) if found else name in _LISTS
        case ast.Attribute():
            holders = [it.fields for it in program.entities.values()]
            holders += [it.fields for it in program.decks.values()]
            kinds = [fields[node.name.id].type for fields in holders if node.name.id in fields]
            return bool(kinds) and all(map(_is_plain, kinds))
        case ast.Name(id=name) if name not in seen:
            if local := scope.lookup(name):
                return _is_plain(local.type)
            if let := scope.lets.get(name):
                if let.type:
                    return isinstance(let.type, ast.ListType)
                return is_plain_list(scope, let.value, seen | {name})
            return name in program.states and _is_plain(program.states[name].type)
    return False


def _is_plain(type: types.Type) -> bool:
    return isinstance(type, types.List) and not type.pool
