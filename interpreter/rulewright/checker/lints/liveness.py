"""Which values of local names are never read: live variables, worked out backwards.

A set of names is an int with a bit for each. A loop is taken in one pass, as if all that it reads
were live throughout, so a value is called dead only if it is.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from rulewright.ir import typed
from rulewright.source import Span
from rulewright.syntax import ast

Names = int
Store = typed.Let | typed.Assign


class Liveness:
    """`dead` has the stores of the last `run`. `read` has the places of all that are ever read,
    since an added option is in the menu of several versions."""

    def __init__(self) -> None:
        self.dead: list[tuple[Store, typed.Local]] = []
        self.read: set[Span] = set()
        self._bits: dict[str, Names] = {}
        self._at_return = self._at_stop = self._for_some_moves = 0

    def bit(self, key: str) -> Names:
        return self._bits.setdefault(key, 1 << len(self._bits))

    def names(self, keys: Iterable[str]) -> Names:
        found = 0
        for key in keys:
            found |= self.bit(key)
        return found

    def reads(self, *code: object) -> Names:
        return self.names(node.key for node in ast.walk(code) if isinstance(node, typed.Local))

    def run(
        self, body: typed.Block, after: Names, returning: Names, for_some_moves: Names = 0
    ) -> Names:
        """What is live ahead of a body. `for_some_moves` is, under a test of `this_move`."""
        self._at_return, self._for_some_moves = returning, for_some_moves
        return self._block(body, after)

    def _block(self, body: typed.Block, live: Names) -> Names:
        for statement in reversed(body):
            live = self._statement(statement, live)
        return live

    def _statement(self, node: typed.Stmt, live: Names) -> Names:
        match node:
            case typed.Let() | typed.Assign():
                return self._store(node, live)
            case typed.Return():
                return self._at_return | self.reads(node.value)
            case typed.Stop():
                return self._at_stop
            case typed.If():
                tests = tuple(test for test, _ in node.arms)
                bodies = [body for _, body in node.arms]
                return self._one_of(tests, bodies, live) | (live if tests[-1] else 0)
            case typed.Match():
                tests = node.subject, *(case.guard for case in node.cases)
                return self._one_of(tests, [case.body for case in node.cases], live)
            case typed.Choose():
                ahead = self._block(node.otherwise or (), live)
                for option in reversed(node.options):
                    live |= self._block(option.body, live)
                return live | ahead | self.reads(node.amount, node.prompt, node.by, _heads(node))
            case typed.Spend():
                head = node.budget, node.prompt, node.by, _heads(node)
                return self._loop(head, [option.body for option in node.options], live)
            case typed.For():
                return self._loop(node.items, [node.body], live)
            case typed.While():
                return self._loop(node.condition, [node.body], live)
            case typed.EachHolder():
                self._at_return = live = live | self._carried(node.body)
                return live | self._block(node.body, live)
            case typed.Reached() | typed.Outcome():
                return live
            case typed.Perform() | typed.Say() | typed.Require() | typed.Emit() | typed.Pay():
                return live | self.reads(node)
            case typed.Limit() | typed.Delete() | typed.Put() | typed.Deal() | typed.Turn():
                return live | self.reads(node)
            case _:
                assert_never(node)

    def _store(self, node: Store, live: Names) -> Names:
        if not isinstance(node.target, typed.Local):
            return live | self.reads(node)
        own = self.bit(node.target.key)
        if not live & own:
            self.dead.append((node, node.target))
            return live | self._reads_of_store(node, own)
        self.read.add(node.span)
        overwrites = isinstance(node, typed.Let) or node.operator == "="
        return (live & ~own if overwrites else live) | self.reads(node.value)

    def _reads_of_store(self, node: Store, own: Names) -> Names:
        """To be read only for its own next value is not to be read, unless that does something."""
        found = self.reads(node.value)
        if found & own and not any(isinstance(it, _ACTING) for it in ast.walk(node.value)):
            return found & ~own
        return found

    def _one_of(self, tests: tuple[object, ...], bodies: list[typed.Block], live: Names) -> Names:
        if self._for_some_moves and any(isinstance(it, typed.ThisMove) for it in ast.walk(tests)):
            live |= self._for_some_moves
        ahead = self.reads(tests)
        for body in bodies:
            ahead |= self._block(body, live)
        return ahead

    def _loop(self, head: object, bodies: list[typed.Block], live: Names) -> Names:
        outer, self._at_stop = self._at_stop, live
        again = ahead = live | self.reads(head) | self._carried(*bodies)
        for body in bodies:
            ahead |= self._block(body, again)
        self._at_stop = outer
        return ahead

    def _carried(self, *bodies: typed.Block) -> Names:
        """What one round may read from the round before."""
        found, declared, counted = 0, 0, set[int]()
        for node in ast.walk(bodies):
            if isinstance(node, typed.Return):
                found |= self._at_return
            elif isinstance(node, Store) and isinstance(node.target, typed.Local):
                own = self.bit(node.target.key)
                declared |= own if isinstance(node, typed.Let) else 0
                found |= self._reads_of_store(node, own)
                counted.update(map(id, ast.walk(node)))
            elif isinstance(node, typed.Local) and id(node) not in counted:
                found |= self.bit(node.key)
        return found & ~declared


_ACTING = typed.Call | typed.ActionCall | typed.New | typed.Ask | typed.Pick | typed.Roll


def _heads(menu: typed.Choose | typed.Spend) -> tuple[object, ...]:
    return tuple((option.label, option.cost, option.guard) for option in menu.options)
