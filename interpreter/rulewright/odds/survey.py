"""One pass over the code that a move can reach: what each part reads, writes and may do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulewright import limits
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.runtime.transaction import RETURNED
from rulewright.syntax.ast import Node

CHANCE = 1  # rolls, draws or asks
STATE = 2  # reads or changes the state
CHANGE = 4  # changes the state
RISK = 8  # may refuse, fail or ask, so it cannot be left out
_CHANGES = STATE | CHANGE | RISK
_ANYTHING = CHANCE | _CHANGES

_FLAGS: dict[type, int] = {
    **dict.fromkeys((typed.Stored, typed.Pile, typed.Every), STATE),
    **dict.fromkeys((typed.Ask, typed.Pick, typed.Choose, typed.Spend), CHANCE | STATE | RISK),
    **dict.fromkeys((typed.New, typed.Delete, typed.Limit), _CHANGES),
    **dict.fromkeys((typed.Index, typed.Range, typed.Total, typed.ListArithmetic), RISK),
    typed.Wording: STATE | RISK,
}
_HARMLESS = frozenset({"min", "max", "abs", "size", "has_items", "first", "last"})
# No code that a quiet engine runs is under these.
_SKIPPED = frozenset({"span", "type", "label", "prompt", "refusal", "field", "origin", "bands"})
_LEAVES = frozenset({typed.Const, typed.Local, typed.Outcome})
_NODES = {
    kind for kind in vars(typed).values() if isinstance(kind, type) and issubclass(kind, Node)
}
_NODES -= {typed.Reached, typed.Refusal}
_SMALL = 10**9  # no move has the steps to overflow a number by adding so little at a time
_FEW_DICE = 20  # leaving out a larger pool would leave out steps that play has to take
_NONE: frozenset[str] = frozenset()


@dataclass(slots=True)
class Facts:
    """`reads` and `writes` are local names, less those that end with the node.

    `owner` stands for the body that the node is in. `parent` is None if there are several.
    """

    node: Any
    parent: Any
    owner: object
    flags: int = 0
    reads: frozenset[str] = _NONE
    writes: frozenset[str] = _NONE


class Survey:
    def __init__(self, selection: Selection, root: str) -> None:
        self.selection = selection
        self.root = root
        self.program = selection.program
        self.nodes: defaultdict[type, list[Any]] = defaultdict(list)  # by their kind
        self.uses: defaultdict[str, list[typed.Expr]] = defaultdict(list)  # of each name
        self.assigned: set[str] = set()
        self.exported = {typed.OUTCOME, typed.SELECTED, RETURNED}  # read once a body has ended
        self.watched: set[typed.Field] = set()
        self.watches_everything = False
        self.returns: dict[object, str] = {}  # the rule whose body an owner is
        self._facts: dict[int, Facts] = {}
        self._callees: dict[object, int] = {}
        self.routine(root)

    def of(self, node: Node | tuple[Node, ...]) -> Facts:
        return self._facts.get(id(node)) or self._visit(node, None, node)

    def routine(self, name: str, below: int | None = None) -> int:
        """Survey a routine, and give its flags. One that leads back to itself may do anything."""
        if (name, below) not in self._callees:
            self._callees[name, below] = _ANYTHING
            self._callees[name, below] = self._routine(self.program.routines[name], below)
        return self._callees[name, below]

    def _routine(self, declared: p.Routine, below: int | None) -> int:
        version = self.selection.top(declared.versions, below)
        self.returns[version] = declared.name
        flags = RISK | self._visit((*version.parameters, version.body), None, version).flags
        later: list[Any] = [*version.sections, *version.bindings.values()]
        for extension in declared.extensions if below is None else ():
            if self.selection.is_on(extension.origin):
                later += [extension.body, *extension.sections]
        for part in later:
            facts = self.of(part)
            flags |= facts.flags
            self.exported |= facts.reads | facts.writes
        if version.calls_original:
            body = self.of(version.body)
            self.exported |= version.inherited & (body.reads | self.assigned)
        if version.check:
            flags |= self.routine(version.check)
            for slot in self.program.routines[version.check].versions[0].signature or ():
                self.exported |= {slot.name, typed.early_key(slot.name)}
        return flags

    def _procedure(self, declared: p.Procedure, bodies: Iterable[typed.Block]) -> int:
        if declared not in self._callees:
            self._callees[declared] = _ANYTHING
            flags = RISK | self.of(declared.parameters).flags
            for body in bodies:
                flags |= self.of(body).flags
            self._callees[declared] = flags
        return self._callees[declared]

    def _visit(self, node: Any, parent: Any, owner: object) -> Facts:
        if facts := self._facts.get(id(node)):
            facts.parent = parent if facts.parent is parent else None
            return facts
        kind = type(node)
        facts = Facts(node, parent, owner, _FLAGS.get(kind, 0))
        if kind not in _LEAVES:
            above = parent if kind is tuple else node
            for child in node if kind is tuple else _children(node, kind):
                if type(child) in _NODES or (child and type(child) is tuple):
                    inner = self._visit(child, above, owner)
                    facts.flags |= inner.flags
                    if inner.reads:
                        facts.reads |= inner.reads
                    if inner.writes:
                        facts.writes |= inner.writes
        self._facts[id(node)] = facts
        self.nodes[kind].append(node)
        if note := _NOTES.get(kind):
            note(self, node, facts)
        return facts

    def can_be_left_out(self, node: typed.Let | typed.Assign) -> bool:
        """Whether a statement does nothing but set its target."""
        return not self.of(node).flags & RISK

    def is_unwatched(self, node: typed.Stmt) -> bool:
        """Whether a statement only changes a field that nothing reads."""
        return (
            type(node) is typed.Assign
            and type(node.target) is typed.Stored
            and not (self.watches_everything or node.target.field in self.watched)
            and self.can_be_left_out(node)
        )

    # What each kind of node adds to the facts of its parts

    def _block(self, nodes: tuple[Any, ...], facts: Facts) -> None:
        for node in nodes if facts.writes else ():
            if type(node) is typed.Let and "#" in node.target.key:
                facts.reads -= {node.target.key}
                facts.writes -= {node.target.key}

    def _local(self, node: typed.Local, facts: Facts) -> None:
        facts.reads = frozenset((node.key,))
        self.uses[node.key].append(node)

    def _result_name(self, node: typed.ResultName, facts: Facts) -> None:
        self.exported.add(node.name)
        self.uses[node.name].append(node)

    def _stored(self, node: typed.Stored, facts: Facts) -> None:
        self.watched.add(node.field)

    def _wording(self, node: typed.Wording, facts: Facts) -> None:
        shown = (types.element(value.type) for _, value in node.values)
        self.watches_everything |= any(isinstance(type, types.Entity) for type in shown)

    def _binder(self, node: typed.Query | typed.For, facts: Facts) -> None:
        key = {node.key if isinstance(node, typed.Query) else node.items.key}
        facts.reads -= key
        facts.writes -= key

    def _let(self, node: typed.Let, facts: Facts) -> None:
        facts.writes |= {node.target.key}

    def _assign(self, node: typed.Assign, facts: Facts) -> None:
        is_small = _within(node.value.type, _SMALL) or type(node.value) is typed.ListOf
        holds_things = isinstance(types.element(node.target.type), types.Card | types.Entity)
        stores_things = holds_things and isinstance(node.target, typed.Stored)
        if stores_things or (node.operator != "=" and not is_small):
            facts.flags |= RISK
        self._change(node.target, facts)
        if isinstance(node.target, typed.Local) and node.operator != "=":
            if facts.flags & RISK:
                facts.reads |= {node.target.key}
            if isinstance(types.present(node.target.type), types.List):
                self.uses[node.target.key].append(node.target)  # with no parent: read in full

    def _purse(self, node: typed.Pay | typed.Spend, facts: Facts) -> None:
        if isinstance(node, typed.Pay):
            self._change(node.purse, facts)
        elif node.mode == "from" and isinstance(node.budget, typed.Local | typed.Stored):
            self._change(node.budget, facts)

    def _change(self, place: typed.Place, facts: Facts) -> None:
        if isinstance(place, typed.Stored):
            facts.flags |= STATE | CHANGE
        else:
            facts.writes |= {place.key}
            self.assigned.add(place.key)

    def _outcome(self, node: typed.Outcome, facts: Facts) -> None:
        facts.writes = frozenset((typed.OUTCOME, typed.SELECTED)[: 1 + node.selects])

    def _return(self, node: typed.Return, facts: Facts) -> None:
        if node.value:
            facts.writes |= {RETURNED}

    def _roll(self, node: typed.Roll, facts: Facts) -> None:
        is_plain = isinstance(node.faces, int) and 0 < node.faces <= limits.SIDES
        most = limits.DICE if isinstance(node.count, typed.Const) else _FEW_DICE
        few = node.count is None or _within(node.count.type, most)
        facts.flags |= CHANCE if is_plain and few else CHANCE | RISK

    def _arithmetic(self, node: typed.Arithmetic, facts: Facts) -> None:
        terms = (node.first, *(term for _, term in node.rest))
        only_adds = all(sign in "+-" for sign, _ in node.rest)
        if not (only_adds and all(_within(term.type, _SMALL) for term in terms)):
            facts.flags |= RISK

    def _builtin(self, node: typed.Builtin, facts: Facts) -> None:
        if node.name not in _HARMLESS:
            facts.flags |= RISK
        if node.name in typed.ACTIONS:
            facts.flags |= _CHANGES
        if node.name in typed.CHANCES or node.name == "draw":
            facts.flags |= CHANCE
        if node.name == "random":
            facts.flags |= STATE  # an entity that is drawn is named from the state

    def _call(self, node: typed.Call, facts: Facts) -> None:
        declared = self.program.routines[node.routine]
        facts.flags |= self.routine(node.routine, node.below)
        facts.flags |= _asks(declared.versions[0].signature, node.arguments)
        if node.below is not None:
            facts.writes |= {
                typed.OUTCOME,
                typed.SELECTED,
                *declared.versions[node.below].inherited,
            }

    def _emit(self, node: typed.Emit, facts: Facts) -> None:
        event = self.program.events[node.event]
        handlers = (body for origin, body in event.handlers if self.selection.is_on(origin))
        facts.flags |= _CHANGES | self._procedure(event, handlers)
        facts.flags |= _asks(event.signature, node.arguments)

    def _action(self, node: typed.ActionCall, facts: Facts) -> None:
        deck, action = self.program.decks[node.deck], node.action

        def bodies() -> Iterable[typed.Block]:
            versions = [version for card in deck.cards.values() for version in card.versions]
            versions += [face.version for face in self.selection.faces(deck.name).values()]
            for version in dict.fromkeys(versions):
                yield from (version.actions.get(action, ()), *version.afterwards.get(action, ()))

        facts.flags |= self._procedure(deck.actions[action], bodies())
        facts.flags |= _asks(deck.actions[action].signature, node.arguments)


_NOTES: dict[type, Any] = {
    tuple: Survey._block,
    typed.Local: Survey._local,
    typed.ResultName: Survey._result_name,
    typed.Stored: Survey._stored,
    typed.Wording: Survey._wording,
    typed.Query: Survey._binder,
    typed.For: Survey._binder,
    typed.Let: Survey._let,
    typed.Assign: Survey._assign,
    typed.Pay: Survey._purse,
    typed.Spend: Survey._purse,
    typed.Outcome: Survey._outcome,
    typed.Return: Survey._return,
    typed.Roll: Survey._roll,
    typed.Arithmetic: Survey._arithmetic,
    typed.Builtin: Survey._builtin,
    typed.Call: Survey._call,
    typed.Emit: Survey._emit,
    typed.ActionCall: Survey._action,
}


def _children(node: Any, kind: type) -> Iterable[Any]:
    if kind is typed.Say and type(node.text) is typed.Wording:
        return ()
    if kind is typed.Let or (kind is typed.Assign and type(node.target) is typed.Local):
        return (node.value,)
    if kind is typed.Assign:
        return node.target.owner, node.target.key, node.value
    return [value for name, value in vars(node).items() if name not in _SKIPPED]


def _within(type: types.Type, most: int) -> bool:
    if not isinstance(type, types.Int) or type.low is None or type.high is None:
        return False
    return -most <= type.low and type.high <= most


def _asks(signature: tuple[p.Slot, ...] | None, given: typed.Arguments) -> int:
    """A parameter with neither an argument nor a default becomes a question."""
    names = {name for name, _ in given}
    missing = any(not (slot.has_default or slot.name in names) for slot in signature or ())
    return CHANCE | STATE if missing else 0
