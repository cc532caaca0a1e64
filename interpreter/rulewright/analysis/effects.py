"""Which fields a piece of code may set to `none`, found by name before any types are known.

The checker remembers that `hero.pet` is present after `if hero.pet != none`. It must forget that
when something in between, however many calls deep, may have emptied the field.
"""

from __future__ import annotations

from collections import defaultdict

from rulewright.syntax import ast

ANYTHING = "*"  # a `delete` empties every field that pointed at the entity
CARDS = "*cards"  # moving a card empties the field that held it
_MOVE_CARDS = ("discard", "put_back", "put_on_top", "take_out")


def target_name(target: ast.Expr) -> str:
    while isinstance(target, ast.Index):
        target = target.owner
    if isinstance(target, ast.Attribute):
        target = target.name
    return target.id if isinstance(target, ast.Name) else ast.BROKEN


class Effects:
    def __init__(self) -> None:
        self._bodies: dict[str, list[ast.Node]] = defaultdict(list)
        self._direct: dict[str, tuple[set[str], set[str]]] = {}

    def add(self, declaration: ast.Declaration) -> None:
        match declaration:
            case ast.Routine() | ast.Addition() | ast.Event():
                self._bodies[declaration.name.id].append(declaration)
            case ast.Handler():
                self._bodies[declaration.event.id].append(declaration)
            case ast.Card() | ast.Deck():
                for action in declaration.actions:
                    self._bodies[action.name.id].append(action)
                if isinstance(declaration, ast.Card):
                    self._bodies[ast.ENTRY] += declaration.entries

    def assigned_by(self, *nodes: object) -> set[str]:
        """The names that `nodes`, and all that they call, assign with `=`."""
        names, pending = _scan(nodes)
        seen = set(pending)
        while pending:
            callee = pending.pop()
            if callee not in self._direct:
                self._direct[callee] = _scan(tuple(self._bodies.get(callee, ())))
            assigned, callees = self._direct[callee]
            names |= assigned
            pending |= callees - seen
            seen |= callees
        return names


def _scan(nodes: tuple[object, ...]) -> tuple[set[str], set[str]]:
    assigned: set[str] = set()
    callees: set[str] = set()
    for node in ast.walk(nodes):
        match node:
            case ast.Assign(operator="="):
                assigned.add(target_name(node.target))
            case ast.Delete():
                assigned.add(ANYTHING)
            case ast.Call(callee=ast.Name(id="original")):
                assigned.add(ANYTHING)
            case ast.Call():
                callees.add(target_name(node.callee))
                if target_name(node.callee) in _MOVE_CARDS:
                    assigned.add(CARDS)
            case ast.Emit():
                callees.add(node.event.id)
            case ast.Uses():
                callees.add(node.check.id)
    return assigned, callees
