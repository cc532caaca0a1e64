"""What a piece of code can reach, however many calls deep, and what it may do there.

Calls are followed by name, into every version and extension in every module, so the answers hold
for any game and are there before any types are known. They serve two ends:

- The checker remembers that `hero.pet` is present after `if hero.pet != none`. It must forget that
  when something in between may have emptied the field.
- An invariant, or an expression that is observed from outside, must only look.

What each statement does is stated here, in `footprint` and `acts`, for all of the checker.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, assert_never, cast, get_args

from rulewright.ir import typed
from rulewright.ir.core import ACTS
from rulewright.ir.program import Part, Program, Routine
from rulewright.runtime.builtins import builtin
from rulewright.source import Span
from rulewright.syntax import ast

ANYTHING = "*"  # a `delete` empties every field that pointed at the entity
CARDS = "*cards"  # moving a card empties the field that held it
_PLACEHOLDER = re.compile(r"\{\s*([\w・]+)")
_MOVE_CARDS = ("discard", "put_back", "put_on_top", "take_out")

_Callee: TypeAlias = tuple[Literal["routine", "event", "action"], str]


class _Scan(NamedTuple):
    assigned: set[str]
    callees: dict[_Callee, None]  # in the order written


class Footprint(NamedTuple):
    """What a statement does itself, apart from the expressions and blocks inside it."""

    changes: ast.Expr | None = None
    to: ast.Expr | None = None  # the new value, unless the old is only added to or taken from
    by: ast.Expr | None = None  # what is added or taken
    declares: ast.Let | None = None
    deletes: bool = False
    moves_cards: bool = False
    emits: str | None = None
    outcomes: tuple[ast.Name, ...] = ()  # the one that it gives, and then what that counts as
    label: ast.Quoted | None = None  # of the outcome
    refuses: bool = False  # always
    returns: bool = False
    options: tuple[ast.Option, ...] = ()
    arms: tuple[ast.Arm | ast.Case, ...] = ()  # if one of them always runs


_PLAIN = Footprint()
_STATEMENTS, _EXPRESSIONS = frozenset(get_args(ast.Stmt)), frozenset(get_args(ast.Expr))


def footprint(node: ast.Stmt) -> Footprint:
    match node:
        case ast.Let():
            return Footprint(declares=node)
        case ast.Perform() | ast.Say() | ast.Require() | ast.Limit():
            return _PLAIN
        case ast.For() | ast.While() | ast.Stop():
            return _PLAIN
        case ast.Assign():
            is_new = node.operator == "="
            return (
                Footprint(node.target, node.value)
                if is_new
                else Footprint(node.target, by=node.value)
            )
        case ast.If():
            return _PLAIN if node.arms[-1].condition else Footprint(arms=node.arms)
        case ast.Match():
            return Footprint(arms=tuple(filter(None, (*node.cases, node.otherwise))))
        case ast.Return():
            return Footprint(returns=True)
        case ast.Outcome():
            return Footprint(outcomes=(node.name, *node.fallbacks), label=node.label)
        case ast.Refuse():
            return Footprint(refuses=True)
        case ast.Choose():
            return Footprint(options=node.options)
        case ast.Spend():
            return Footprint(node.budget if node.mode == "from" else None, options=node.options)
        case ast.Pay():
            return Footprint(node.purse)
        case ast.Put() | ast.Deal():
            return Footprint(moves_cards=True)
        case ast.Delete():
            return Footprint(deletes=True)
        case ast.Emit():
            return Footprint(emits=node.event.id)
        case _:
            assert_never(node)


def footprints(*nodes: object) -> Iterator[Footprint]:
    """Of each statement at or under `nodes`, in the order written."""
    walked = ast.walk(nodes, skip=_EXPRESSIONS)
    return (footprint(cast(ast.Stmt, node)) for node in walked if type(node) in _STATEMENTS)


def local_changes(nodes: tuple[object, ...]) -> Iterator[tuple[str, ast.Expr | None]]:
    """Each bare name that `nodes` change, with its new value if that replaces the old."""
    return ((it.changes.id, it.to) for it in footprints(nodes) if isinstance(it.changes, ast.Name))


def _target_name(target: ast.Expr) -> str:
    while isinstance(target, ast.Index):
        target = target.owner
    if isinstance(target, ast.Attribute):
        target = target.name
    return target.id if isinstance(target, ast.Name) else ast.BROKEN


class Effects:
    def __init__(self) -> None:
        self._bodies: dict[_Callee, list[ast.Node]] = defaultdict(list)
        self._scans: dict[_Callee, _Scan] = {}
        self._tables: set[str] = set()

    def add(self, declaration: ast.Declaration) -> None:
        if isinstance(declaration, ast.Table):
            self._tables.add(declaration.name.id)
        match declaration:
            case ast.Routine() | ast.Addition() | ast.Hook():
                self._bodies["routine", declaration.name.id].append(declaration)
            case ast.Event():
                self._bodies["event", declaration.name.id].append(declaration)
            case ast.Handler():
                self._bodies["event", declaration.event.id].append(declaration)
            case ast.Card() | ast.Deck():
                for action in declaration.actions:
                    self._bodies["action", action.name.id].append(action)
                if isinstance(declaration, ast.Card):
                    self._bodies["action", ast.ENTRY] += declaration.entries

    def first_call(self, name: str) -> ast.Call | None:
        """Anywhere in the program."""
        mentions = cache(lambda source: name in source.text)
        bodies = (it for each in self._bodies.values() for it in each if mentions(it.span.source))
        calls = (node for node in ast.walk(*bodies) if isinstance(node, ast.Call))
        return next(
            (it for it in calls if isinstance(it.callee, ast.Name) and it.callee.id == name), None
        )

    def assigned_by(self, *nodes: object) -> set[str]:
        """The names that `nodes`, and all that they call, assign with `=`."""
        own = _scan(nodes, self._tables)
        return own.assigned.union(*(scan.assigned for _, scan in self._reach(own)))

    def parts_run_by(
        self, program: Program, written: ast.Expr, without: Collection[Span] = ()
    ) -> list[Part]:
        """The versions and extensions that an expression may run, less those written at
        `without` and what only they call."""
        reached = self._reach(_scan((written,), self._tables), without)
        routines = (program.routines.get(name) for (kind, name), _ in reached if kind == "routine")
        return [p for it in routines if it for p in it.parts if p.node.span not in without]

    def _reach(
        self, start: _Scan, without: Collection[Span] = ()
    ) -> Iterator[tuple[_Callee, _Scan]]:
        """The nearest first."""
        scans = {} if without else self._scans
        callees, seen = list(start.callees), set(start.callees)
        for callee in callees:
            if callee not in scans:
                bodies = self._bodies.get(callee, ())
                scans[callee] = _scan(
                    tuple(body for body in bodies if body.span not in without), self._tables
                )
            yield callee, scans[callee]
            callees += [found for found in scans[callee].callees if found not in seen]
            seen.update(scans[callee].callees)


def _scan(nodes: tuple[object, ...], tables: Collection[str]) -> _Scan:
    assigned, callees = found = _Scan(set(), {})
    for node in ast.walk(nodes):
        match node:
            case ast.Call(callee=ast.Attribute(name=action)):
                callees["action", action.id] = None
            case ast.Call(callee=ast.Name(id=name)):
                callees["routine", name] = None
                if (
                    name == "roll"
                    and node.arguments
                    and isinstance(table := node.arguments[0].value, ast.Name)
                ):
                    callees["routine", table.id] = None
                elif name == "original":
                    assigned.add(ANYTHING)
                elif name == "next_turn":
                    callees["event", "turn_start"] = None
                    assigned.update(("active", "game-active"))
                elif name in _MOVE_CARDS:
                    assigned.add(CARDS)
            case ast.Quoted() if "{" in node.template:  # it may roll a table
                callees |= dict.fromkeys(
                    ("routine", it) for it in _PLACEHOLDER.findall(node.template) if it in tables
                )
            case ast.Uses():
                callees["routine", node.check.id] = None
            case _ if isinstance(node, ast.Stmt):
                done = footprint(node)
                if done.changes and done.to:
                    assigned.add(_target_name(done.changes))
                if done.moves_cards:
                    assigned.add(CARDS)
                if done.deletes:
                    assigned.add(ANYTHING)
                if done.emits:
                    callees["event", done.emits] = None
    return found


def first_act(program: Program, value: typed.Expr, parts: Sequence[Part]) -> Span | None:
    """Where an expression, or one of the `parts` that it runs, may roll, ask or change anything."""
    running = set(parts)
    for node in ast.walk(value, *(part.code for part in parts)):
        if acts(node) or (
            isinstance(node, typed.Call)
            and _call_acts(node, program.routines[node.routine], running)
        ):
            return node.span
    return None


def acts(node: ast.Node) -> bool:
    if not isinstance(node, typed.Stmt):
        if isinstance(node, typed.Builtin):
            return bool(builtin(node.name).effects & ACTS)
        makes = typed.New | typed.Copy | typed.ActionCall
        return isinstance(node, typed.Roll | typed.RollValue | typed.Ask | typed.Pick | makes)
    match node:
        case typed.Assign(target=place) | typed.Pay(purse=place):
            return isinstance(place, typed.Stored)
        case typed.Choose() | typed.Spend() | typed.Emit() | typed.Delete() | typed.Limit():
            return True
        case typed.Put() | typed.Deal() | typed.Turn():
            return True
        case typed.Let() | typed.Perform() | typed.Say() | typed.Outcome() | typed.Reached():
            return False
        case typed.Require() | typed.Return() | typed.Stop():
            return False
        case typed.If() | typed.Match() | typed.For() | typed.While() | typed.EachHolder():
            return False
        case _:
            assert_never(node)


def _call_acts(call: typed.Call, routine: Routine, running: Collection[Part]) -> bool:
    """Only a rule is not played or rolled. A parameter with no value becomes a question."""
    given = dict(call.arguments)
    return routine.kind != "rule" or any(
        parameter.default is None and parameter.name not in given
        for version in routine.versions[: call.below]
        if version in running
        for parameter in version.parameters
    )
