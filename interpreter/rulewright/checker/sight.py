"""What a seat may read: all that is open, its own secrets, and how many items the others have."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.syntax import ast


def is_secret(node: ast.Node) -> bool:
    if isinstance(node, typed.Pile):
        return node.which == "pile"
    return isinstance(node, typed.Stored) and node.field.seen_by is not None


def only_counted(node: ast.Node) -> typed.Expr | None:
    """The secret list of which a node reads only the size."""
    match node:
        case typed.Builtin(name="size" | "has_items", arguments=(items,)) if is_secret(items):
            return items
    return None


def owner_of(node: typed.Stored) -> typed.Expr | None:
    """Who sees it, if it is `seen by owner`."""
    return (node.owner or node.key) if typed.OWNER in (node.field.seen_by or ()) else None


def is_active(node: typed.Expr | None) -> bool:
    return (
        isinstance(node, typed.Stored)
        and node.field.is_built_in
        and node.field.name.endswith("active")
    )


def first_unseen(program: p.Program, value: typed.Expr, is_own_turn: bool) -> typed.Expr | None:
    """A secret that a strategy's expression may read, and that may not be its seat's."""
    seen: set[tuple[str, frozenset[str]]] = set()

    def unseen(code: object, own: frozenset[str]) -> Iterator[typed.Expr]:
        nodes = list(ast.walk(code))
        own -= {
            it.target.key
            for it in nodes
            if isinstance(it, typed.Assign) and isinstance(it.target, typed.Local)
        }

        def is_self(node: typed.Expr | None) -> bool:
            return (is_own_turn and is_active(node)) or (
                isinstance(node, typed.Local) and node.key in own
            )

        counted = {id(only_counted(node)) for node in nodes}
        for node in nodes:
            if (
                isinstance(node, typed.Stored | typed.Pile)
                and is_secret(node)
                and id(node) not in counted
            ):
                if isinstance(node, typed.Pile) or not is_self(owner_of(node)):
                    yield node
            elif isinstance(node, typed.Call):
                given = frozenset(name for name, argument in node.arguments if is_self(argument))
                if (node.routine, given) not in seen:
                    seen.add((node.routine, given))
                    parts = program.routines[node.routine].parts
                    yield from unseen(tuple(part.code for part in parts), given)

    return next(unseen(value, frozenset([typed.SELF])), None)
