"""The shape of a rule file. A statement's span is its first line; a declaration's is its header.

A line that could not be read is stood in for by one that uses the name BROKEN. It has been
reported already, so the checker stays silent about whatever depends on it.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase
from rulewright.source import Span
from rulewright.syntax.dice import Suffix
from rulewright.syntax.record import Record

BROKEN = "?"
_LEAVES = frozenset({Span, str, int, bool, type(None)})  # the commonest, to pass them quickly


class Node(Record):
    span: Span

    if TYPE_CHECKING:  # so that `node and f(node)` has the type of `f(node)` or None

        def __bool__(self) -> Literal[True]: ...


def walk(*roots: object, skip: Container[type] = ()) -> Iterator[Node]:
    """Every node at or under `roots`, in the order written, but none at or under one to `skip`."""
    pending: list[Any] = list(reversed(roots))
    while pending:
        if (kind := type(item := pending.pop())) in _LEAVES:
            continue
        if isinstance(item, Node):
            if kind not in skip:
                yield item
                pending += reversed(item.__dict__.values())
        elif isinstance(item, tuple):
            pending += reversed(item)


# Expressions


class Name(Node):
    id: str


class Quoted(Node):
    """`template` is the text between the quotes, its placeholders not yet read."""

    template: str


class Number(Node):
    value: int


class Constant(Node):
    value: bool | None


class Dice(Node):
    """`d6` has no count and is one number; `2d6` and `(n)d6` are pools.

    `sides` is a number, `dice.FUDGE`, or what works it out.
    """

    count: Expr | None
    sides: int | str | Expr
    suffixes: tuple[Suffix, ...] = ()


class Cell(Node):
    """The text of a spreadsheet's cell, which is read as whatever its place wants."""

    text: str


class ListOf(Node):
    items: tuple[Expr, ...]


class Attribute(Node):
    owner: Expr
    name: Name


class Index(Node):
    owner: Expr
    key: Expr


class Argument(Node):
    name: Name | None
    value: Expr


class Call(Node):
    callee: Expr
    arguments: tuple[Argument, ...]


class New(Node):
    entity: Name
    arguments: tuple[Argument, ...]


class Negative(Node):
    operand: Expr


class Arithmetic(Node):
    """A whole chain of one precedence, flat so that a long sum does not nest."""

    first: Expr
    rest: tuple[tuple[str, Expr], ...]


class Range(Node):
    low: Expr
    high: Expr


class Compare(Node):
    left: Expr
    operator: str
    right: Expr


class Not(Node):
    operand: Expr


class Logic(Node):
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


class Query(Node):
    """`[value for] variable in source [where …] [sorted by …]`."""

    variable: Name
    source: Expr
    where: Expr | None
    order: Expr | None
    value: Expr | None


class Amount(Node):
    """How many to take. No `fewest` means exactly `most`; no `most` means any number."""

    fewest: Expr | None
    most: Expr | None


class Ask(Node):
    kind: Literal["yes_no", "text", "number"]
    bounds: Range | None
    prompt: Quoted
    by: Expr | None
    default: Expr | None
    seldom: Span | None = None  # where that word stands
    secretly: Span | None = None


class Pick(Node):
    """`pick one of` has no amount."""

    amount: Amount | None
    source: Expr
    prompt: Quoted
    by: Expr | None
    default: Expr | None
    seldom: Span | None = None
    secretly: Span | None = None


class Malformed(Node):
    """Something that the grammar lets through but that means nothing."""

    problem: Phrase
    repair: Phrase
    code: str = "syntax"


Expr: TypeAlias = (
    Name | Quoted | Number | Constant | Dice | ListOf | Attribute | Index | Call | New | Negative
    | Arithmetic | Range | Compare | Not | Logic | Conditional | Query | Ask | Pick | Malformed
    | Cell
)  # fmt: skip

# Types


class RangeType(Node):
    low: int | Name | None
    high: int | Name | None


class ListType(Node):
    item: TypeExpr


class OptionalType(Node):
    inner: TypeExpr


class SpotType(Node):
    deck: Name


class ZoneType(Node):
    deck: Name


class MemberType(Node):
    """`preset of Fighter` or `ability of Fighter`."""

    word: Literal["preset", "ability"]
    entity: Name


TypeExpr: TypeAlias = Name | RangeType | ListType | OptionalType | SpotType | ZoneType | MemberType

# Statements


class Let(Node):
    name: Name
    label: Quoted | None
    type: TypeExpr | None
    value: Expr


class Assign(Node):
    target: Expr
    operator: str
    value: Expr


class Perform(Node):
    call: Call | New


class Say(Node):
    text: Expr
    to: Expr | None


class Outcome(Node):
    name: Name
    label: Quoted | None
    fallbacks: tuple[Name, ...]


class Require(Node):
    condition: Expr
    reason: Quoted | None


class Refuse(Node):
    reason: Quoted


class Return(Node):
    value: Expr | None


class Stop(Node):
    pass


class Emit(Node):
    event: Name
    arguments: tuple[Argument, ...]


class Pay(Node):
    amount: Expr
    purse: Expr
    reason: Quoted | None


class Limit(Node):
    times: Expr
    event: Name
    holders: tuple[Expr, ...]
    reason: Quoted | None


class Delete(Node):
    target: Expr


class Put(Node):
    cards: Expr
    source: Expr
    target: Expr


class Deal(Node):
    count: Expr
    source: Expr
    target: Expr
    refill: Expr | None


class Arm(Node):
    """One branch of an `if`; the `else` of any block has no condition."""

    condition: Expr | None
    body: Block


class If(Node):
    arms: tuple[Arm, ...]


class Band(Node):
    low: int | None
    high: int | None


class Case(Node):
    patterns: tuple[Band | Name | Quoted, ...]
    guard: Expr | None
    body: Block


class Match(Node):
    subject: Expr
    cases: tuple[Case, ...]
    otherwise: Arm | None


class Option(Node):
    """`beside` is set on an option that an `extend` adds to another's menu."""

    name: Name
    label: Quoted | None
    cost: Expr | None
    guard: Expr | None
    body: Block
    beside: Name | None = None


class Choose(Node):
    amount: Amount
    prompt: Quoted | None
    by: Expr | None
    default: Expr | None
    options: tuple[Option, ...]
    otherwise: Arm | None
    seldom: Span | None = None
    secretly: Span | None = None


class Spend(Node):
    mode: Literal["exactly", "up to", "from"]
    budget: Expr
    prompt: Quoted | None
    by: Expr | None
    options: tuple[Option, ...]
    secretly: Span | None = None


class For(Node):
    items: Query
    body: Block


class While(Node):
    condition: Expr
    body: Block


Stmt: TypeAlias = (
    Let | Assign | Perform | Say | Outcome | Require | Refuse | Return | Stop | Emit | Pay | Limit
    | Delete | If | Match | Choose | Spend | For | While | Put | Deal
)  # fmt: skip
Block: TypeAlias = tuple[Stmt, ...]

# Declarations


class Parameter(Node):
    name: Name
    label: Quoted | None
    type: TypeExpr
    among: Expr | None
    reason: Quoted | None
    default: Expr | None
    secretly: Span | None = None


class Uses(Node):
    check: Name
    bindings: tuple[Argument, ...]


class Section(Node):
    outcomes: tuple[Name, ...]
    body: Block


class Note(Node):
    text: Quoted
    kind: Literal["when", "about", "shown"]


RoutineKind: TypeAlias = Literal["move", "check", "rule", "table"]


class Routine(Node):
    """`parameters` is None when there are no brackets at all. `extent` runs to its `end`."""

    replaces: bool
    kind: RoutineKind
    name: Name
    label: Quoted | None
    parameters: tuple[Parameter, ...] | None
    returns: TypeExpr | None
    by: Name | None
    uses: Uses | None
    notes: tuple[Note, ...]
    body: Block
    sections: tuple[Section, ...]
    extent: Span
    hidden: bool


class Addition(Node):
    """`extend move`, `extend check` or `extend rule`."""

    kind: RoutineKind
    name: Name
    notes: tuple[Note, ...]
    body: Block
    sections: tuple[Section, ...]
    options: tuple[Option, ...]
    extent: Span


class Row(Node):
    """A row of a table has bands if the table has dice, and else a weight."""

    bands: tuple[Band | Name | Quoted, ...]
    value: Expr
    weight: int = 1


class Table(Routine):
    """A routine that has rows in place of steps. They may be in a `file`."""

    dice: Expr | None
    rows: tuple[Row, ...]
    file: Quoted | None


class TableAddition(Addition):
    rows: tuple[Row, ...]


class Hook(Node):
    """`name` is that of the routine."""

    time: Literal["before", "after"]
    name: Name
    outcomes: tuple[Name, ...]
    condition: Expr | None
    notes: tuple[Note, ...]
    body: Block
    extent: Span


class Removal(Node):
    kind: str
    name: Name


class Field(Node):
    name: Name
    label: Quoted | None
    hidden: bool
    type: TypeExpr
    per: Name | None
    default: Expr | None
    was: tuple[Name, ...] = ()  # its former names
    replaces: bool = False
    seen_by: tuple[Name, ...] = ()
    about: Quoted | None = None


class State(Node):
    field: Field


class Entity(Node):
    extends: bool
    name: Name
    label: Quoted | None
    fields: tuple[Field, ...]
    shown: tuple[Quoted, ...]
    notes: tuple[Note, ...]
    extent: Span
    was: tuple[Name, ...] = ()
    hidden: bool = False


class Member(Node):
    name: Name
    label: Quoted | None
    was: tuple[Name, ...] = ()


class Enum(Node):
    extends: bool
    name: Name
    label: Quoted | None
    members: tuple[Member, ...]
    extent: Span
    was: tuple[Name, ...] = ()


class Role(Node):
    name: Name
    label: Quoted | None


class Event(Node):
    name: Name
    label: Quoted | None
    parameters: tuple[Parameter, ...]
    about: Quoted | None = None


class Handler(Node):
    event: Name
    parameters: tuple[Parameter, ...] | None
    body: Block
    extent: Span


class Invariant(Node):
    replaces: bool
    name: Name
    label: Quoted | None
    condition: Expr


class Action(Node):
    """In a deck, the demand for an action; in a card, the action itself."""

    name: Name
    label: Quoted | None
    parameters: tuple[Parameter, ...] | None
    returns: TypeExpr | None
    body: Block


class WhenEmpty(Node):
    reason: Quoted


class SpotField(Node):
    """A label that a deck's spots may have. With `deck`, it names an entry of that deck's cards."""

    name: Name
    label: Quoted | None
    type: TypeExpr
    deck: Name | None


class Deck(Node):
    extends: bool
    name: Name
    label: Quoted | None
    notes: tuple[Note, ...]
    fields: tuple[Field, ...]
    actions: tuple[Action, ...]
    when_empty: tuple[WhenEmpty, ...]
    marks: tuple[SpotField, ...]
    sides: tuple[Member, ...]
    requirements: tuple[Require, ...]
    extent: Span
    was: tuple[Name, ...] = ()


class Copies(Node):
    count: int


class Setting(Node):
    """`field = value`, or `each field in values`, which makes a card for each of them."""

    name: Name
    value: Expr
    each: bool


ENTRY = "entry"  # the action that a card's entries make up


class Entry(Node):
    keys: tuple[Expr, ...]
    body: Block


class Mark(Node):
    name: Name
    value: Expr | None


class Point(Node):
    """A side, which has a shape, or a spot."""

    name: Name
    label: Quoted | None
    shape: Name | None
    is_start: bool
    marks: tuple[Mark, ...]


class Path(Node):
    points: tuple[Name, ...]


class Card(Node):
    replaces: bool
    kind: Literal["card", "tile"]
    name: Name
    label: Quoted | None
    deck: Name
    notes: tuple[Note, ...]
    copies: tuple[Copies, ...]
    settings: tuple[Setting, ...]
    actions: tuple[Action, ...]
    entries: tuple[Entry, ...]
    points: tuple[Point, ...]
    paths: tuple[Path, ...]
    extent: Span
    was: tuple[Name, ...] = ()


class CardAddition(Card):
    """`extend card` or `extend tile`. If the deck is left out, its id is empty."""


class Preset(Node):
    """A `replace` or an `extend` may leave the `entity` out."""

    extends: bool
    replaces: bool
    name: Name
    label: Quoted | None
    entity: Name | None
    notes: tuple[Note, ...]
    settings: tuple[Setting, ...]
    extent: Span
    was: tuple[Name, ...] = ()


class Spreadsheet(Node):
    """`cards in DECK from` or `presets of KIND from`. Its rows become declarations."""

    kind: Literal["cards", "presets"]
    of: Name
    file: Quoted


class Lasts(Node):
    count: int
    event: Name


class Ability(Node):
    extends: bool
    replaces: bool
    name: Name
    label: Quoted | None
    entity: Name | None
    notes: tuple[Note, ...]
    lasts: tuple[Lasts, ...]
    declarations: tuple[Declaration, ...]
    extent: Span
    was: tuple[Name, ...] = ()


class Players(Node):
    replaces: bool
    fewest: int
    most: int
    entity: Name


class Ranking(Node):
    """`highest it.fame`."""

    end: Literal["highest", "lowest"]
    value: Expr


class Preference(Node):
    subject: Name | Ranking
    condition: Expr | None
    during: Name | None


class Strategy(Node):
    replaces: bool
    name: Name
    label: Quoted | None
    parameters: tuple[Parameter, ...] | None
    notes: tuple[Note, ...]
    preferences: tuple[Preference, ...]
    extent: Span


class Relation(Node):
    kind: Literal["needs", "excludes"]
    modules: tuple[Name, ...]


class Module(Node):
    extends: bool
    replaces: bool
    name: Name
    label: Quoted | None
    notes: tuple[Note, ...]
    relations: tuple[Relation, ...]
    declarations: tuple[Declaration, ...]


Declaration: TypeAlias = (
    Routine | Addition | Removal | State | Entity | Enum | Role | Event | Handler | Invariant
    | Deck | Card | Module | Hook | Ability | Preset | Spreadsheet | Players | Strategy
)  # fmt: skip


@dataclass(frozen=True)
class File:
    """`lost` holds the names of declarations whose first word could not be read."""

    declarations: tuple[Declaration, ...]
    lost: frozenset[str]
    misleading_indents: tuple[Diagnostic, ...] = ()  # only `check` shows these

    @cached_property
    def nodes(self) -> list[Node]:
        """All of them, in the order written. Several passes of `check` go over these."""
        return list(walk(self.declarations))
