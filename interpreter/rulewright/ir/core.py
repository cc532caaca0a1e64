"""The core: what is left of the language once a choice of modules has been lowered.

Replacements, extensions, sections, handlers, parameters, menus and limits are gone. What remains
is functions over eight statements. Whatever works on values is an `Op`, which carries its effects
and its Python with it, so a new operation needs no new node.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, assert_never

from rulewright.ir.typed import Field
from rulewright.source import Span

# Effects, as bits
ROLLS = 1  # rolls or draws
ASKS = 2
STATE = 4  # reads or changes the state
CHANGES = 8 | STATE
RISK = 16  # may refuse or fail, or takes steps that depend on its operands
CHANCE = ROLLS | ASKS
ACTS = CHANCE | (CHANGES & ~STATE)

# What an operation reads or changes: a field, or something with a name. The `words` of a deck's
# cards or a kind's entities are what a text shows of them.
Topic: TypeAlias = Field | tuple[Literal["members", "deck", "words"], str]

Work: TypeAlias = Callable[..., object]  # Python of our own, for compiled code to call
Callee: TypeAlias = Hashable  # the key under which a function is lowered
AT = "!at"  # every function's first parameter: the place that it is called from


class Label:
    """A block or loop that an `Exit` can leave."""

    __slots__ = ("exits",)

    def __init__(self) -> None:
        self.exits = 0


# Expressions


@dataclass(slots=True, eq=False)
class Const:
    value: object


@dataclass(slots=True, eq=False)
class Var:
    """One that `freezes` may hold a list that is being edited, and makes it a value."""

    name: str
    freezes: bool = False


@dataclass(slots=True, eq=False)
class Load:
    field: Field
    owner: Expr | None
    key: Expr | None
    freezes: bool = False


@dataclass(slots=True, eq=False)
class Op:
    """`code` is Python of our own. It has each operand once and in order, as `{0}`, `{1}` and so
    on, the `constants` by name, and `{t}` and `{u}` for values of its own."""

    name: str
    code: str
    operands: tuple[Expr, ...]
    constants: Mapping[str, object]
    effects: int = 0
    topic: Topic | None = None


@dataclass(slots=True, eq=False)
class Roll:
    """No `count` is one die as a number."""

    count: Expr | None
    faces: Expr
    span: Span


@dataclass(slots=True, eq=False)
class Logic:
    """The first operand that settles it: false, true, or for `else` any but `none`."""

    operator: Literal["and", "or", "else"]
    operands: tuple[Expr, ...]


@dataclass(slots=True, eq=False)
class Conditional:
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(slots=True, eq=False)
class Query:
    """Each clause goes through all the items before the next one starts."""

    name: str
    source: Expr
    where: Expr | None
    order: Expr | None
    value: Expr | None


@dataclass(slots=True, eq=False)
class Call:
    """Of several `targets`, `which` gives the place of the one to call."""

    targets: tuple[Callee, ...]
    arguments: tuple[Expr, ...]
    which: Expr | None = None


@dataclass(slots=True, eq=False)
class Do:
    """Statements, and then a value. No `Exit` leaves it."""

    body: Block
    value: Expr


Expr: TypeAlias = Const | Var | Load | Op | Roll | Logic | Conditional | Query | Call | Do

# Statements


@dataclass(slots=True, eq=False)
class Set:
    name: str
    value: Expr


@dataclass(slots=True, eq=False)
class Store:
    """Writes a number or another plain value, untold. Other changes are operations."""

    field: Field
    owner: Expr | None
    value: Expr


@dataclass(slots=True, eq=False)
class Eval:
    value: Expr


@dataclass(slots=True, eq=False)
class Charge:
    """Pays for the most work that the block which it opens can be, less its loops and calls."""

    steps: int
    at: Expr


@dataclass(slots=True, eq=False)
class Branch:
    arms: tuple[tuple[Expr, Block], ...]
    otherwise: Block = ()


@dataclass(slots=True, eq=False)
class Loop:
    """Runs its body `once`, or again and again until an `Exit`, which will `surely` come, comes by
    `counting`, or will `perhaps` never come."""

    label: Label
    body: Block
    ends: Literal["once", "surely", "counting", "perhaps"]
    span: Span


@dataclass(slots=True, eq=False)
class For:
    label: Label
    name: str
    items: Expr
    body: Block
    span: Span


@dataclass(slots=True, eq=False)
class Exit:
    label: Label


Stmt: TypeAlias = Set | Store | Eval | Charge | Branch | Loop | For | Exit
Block: TypeAlias = tuple[Stmt, ...]
Node: TypeAlias = Expr | Stmt


@dataclass(slots=True, eq=False)
class Function:
    """`origin` is the kind and name of what it was lowered from, and `sources` has the place of
    every body, section and branch in it, but for those of the check that it `uses`."""

    parameters: tuple[str, ...]
    body: Block
    result: Expr
    origin: tuple[str, str] = ("", "")
    sources: tuple[Span, ...] = ()
    uses: str | None = None


NONE = Const(None)


def inline(
    name: str,
    code: str,
    *operands: Expr,
    effects: int = 0,
    topic: Topic | None = None,
    **constants: object,
) -> Op:
    return Op(name, code, operands, constants, effects, topic)


def apply(
    name: str,
    function: Work,
    *operands: Expr,
    effects: int = 0,
    topic: Topic | None = None,
) -> Op:
    """`function(run, *operands)`."""
    code = f"{{f}}(run, {slots(len(operands))})"
    return Op(name, code, operands, {"f": function}, effects, topic)


def pure(name: str, function: Work, *operands: Expr) -> Op:
    """`function(*operands)`, which has no effects."""
    return Op(name, f"{{f}}({slots(len(operands))})", operands, {"f": function})


def infix(left: Expr, operator: str, right: Expr) -> Op:
    return inline(operator, f"({{0}} {operator} {{1}})", left, right)


def after(body: Sequence[Stmt], value: Expr) -> Expr:
    return Do(tuple(body), value) if body else value


def pack(*operands: Expr) -> Expr:
    """A tuple of values."""
    values = [operand.value for operand in operands if isinstance(operand, Const)]
    if len(values) == len(operands):
        return Const(tuple(values))
    return Op("pack", f"({slots(len(operands))})", operands, {})


def slots(count: int) -> str:
    return "{%d}, " * count % tuple(range(count))


def when(test: Expr, *body: Stmt) -> Branch:
    return Branch(((test, body),))


def negated(test: Expr) -> Expr:
    return Const(not test.value) if isinstance(test, Const) else inline("not", "(not {0})", test)


def children(node: Node) -> tuple[Node | None, ...]:
    match node:
        case Const() | Var() | Exit():
            return ()
        case Op() | Logic():
            return node.operands
        case Set() | Eval():
            return (node.value,)
        case Charge():
            return (node.at,)
        case Branch():
            return *(part for test, body in node.arms for part in (test, *body)), *node.otherwise
        case Load():
            return node.owner, node.key
        case Store():
            return node.owner, node.value
        case Roll():
            return node.count, node.faces
        case Conditional():
            return node.test, node.then, node.otherwise
        case Query():
            return node.source, node.where, node.order, node.value
        case Call():
            return node.which, *node.arguments
        case Do():
            return *node.body, node.value
        case Loop():
            return node.body
        case For():
            return node.items, *node.body
        case _:
            assert_never(node)


def walk(*roots: Node | None) -> Iterator[Node]:
    """Every node at or under `roots`, in the order written."""
    pending = list(roots[::-1])
    while pending:
        if (node := pending.pop()) is not None:
            yield node
            if type(node) is not Const and type(node) is not Var:
                pending += children(node)[::-1]
