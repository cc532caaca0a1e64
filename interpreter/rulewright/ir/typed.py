"""The checked program's expressions and statements: a closed set of frozen nodes.

Every name is resolved, every conversion is spelled out and every expression has its type, so
whatever runs this code needs no knowledge of scopes. A local's `key` is unique in its frame:
parameters and top-level `let`s go by their own name, inner ones by `name#n`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rulewright.i18n.phrase import Message, Shown
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax.ast import Node
from rulewright.syntax.dice import Suffix


@dataclass(frozen=True, slots=True)
class Origin:
    """The pack that declares something, and the module that it is in."""

    pack: str
    module: str | None = None


NO_DEFAULT: Any = ...
OWNER = "!owner"


@dataclass(eq=False)
class Field:
    """A field of an entity or a card, or a `state`. `default` is a value, or NO_DEFAULT.

    One that is replaced has `versions`, the original first, and a type that holds all that can
    be in force. `Selection.field` gives the one for a game.
    """

    name: str
    label: Shown
    type: Type
    per: Type | None
    hidden: bool
    origin: Origin
    span: Span
    default: Any = NO_DEFAULT
    entity: str | None = None  # the kind that has it
    # What its bounds and its default name. With `default_by`, `default` only holds the place.
    low_by: Field | None = None
    high_by: Field | None = None
    default_by: Field | None = None
    versions: tuple[Field, ...] = ()
    about: Shown = None
    is_zone: bool = False
    seen_by: frozenset[str] | None = None  # OWNER and roles. None is everybody
    is_built_in: bool = False  # it keeps track of the turns, and rules only read it

    @property
    def bounds(self) -> list[Field]:
        return list(filter(None, (self.low_by, self.high_by)))

    @property
    def links(self) -> list[Field]:
        return [*self.bounds, self.default_by] if self.default_by else self.bounds


# Expressions


class Typed(Node):
    type: Type


class Const(Typed):
    value: Any


class Local(Typed):
    key: str
    label: Shown


class Stored(Typed):
    """A state (no owner) or an entity's field, with `key` if it is kept `per` something."""

    owner: Expr | None
    field: Field
    key: Expr | None


class CardField(Typed):
    card: Expr
    field: Field


class Pile(Typed):
    deck: str
    which: Literal["pile", "discards", "removed", "cards"]


class ResultName(Typed):
    result: Expr
    name: str
    label: Shown


class Every(Typed):
    """All the entities of a kind, or all the values of an enum."""

    name: str


class ThisMove(Typed):
    pass


class Acting(Typed):
    """The entity whose move is under way, if it is of this kind."""

    entity: str


class Players(Typed):
    """The seats that are still in, in order."""


class Holders(Typed):
    """Those who have an ability. There are none unless its `version`, if given, is in force."""

    ability: str
    version: int | None


class Roll(Typed):
    """No count is one die as a number. `notation` has the die and its suffixes as written."""

    count: Expr | None
    faces: Expr | int
    suffixes: tuple[Suffix, ...] = ()
    notation: str = ""


class RollValue(Typed):
    """The total of a `dice` value."""

    dice: Expr


class Total(Typed):
    pool: Expr


class Arithmetic(Typed):
    """On numbers; or steps from an enum value, which stop at the ends."""

    first: Expr
    rest: tuple[tuple[str, Expr], ...]


class Negative(Typed):
    operand: Expr


class Compare(Typed):
    left: Expr
    operator: str
    right: Expr


class Not(Typed):
    operand: Expr


class Logic(Typed):
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


class Fallback(Typed):
    """The first operand that is not `none`."""

    operands: tuple[Expr, ...]


class Conditional(Typed):
    condition: Expr
    then: Expr
    otherwise: Expr


class Range(Typed):
    low: Expr
    high: Expr


class ListOf(Typed):
    items: tuple[Expr, ...]


class ListArithmetic(Typed):
    """Every operand is a list. `-` takes out one item for each that it names."""

    first: Expr
    rest: tuple[tuple[str, Expr], ...]


class Index(Typed):
    items: Expr
    position: Expr


class Query(Typed):
    key: str
    source: Expr
    where: Expr | None
    order: Expr | None
    value: Expr | None
    language: str = "en"  # in whose alphabet it sorts texts


class Builtin(Typed):
    name: str
    arguments: tuple[Expr, ...]


Arguments: TypeAlias = "tuple[tuple[str, Expr], ...]"


class Call(Typed):
    """`below` is set for `original(…)`: the place of the calling version in its chain."""

    routine: str
    arguments: Arguments
    below: int | None


class ActionCall(Typed):
    card: Expr
    deck: str
    action: str
    arguments: Arguments
    below: int | None


class New(Typed):
    """The `fields` go over those of the `preset`."""

    entity: str
    fields: Arguments
    preset: Expr | None = None


class Copy(Typed):
    original: Expr


class Wording(Typed):
    """The first `rolls` of the values are dice and tables."""

    message: Message
    values: Arguments
    rolls: int = 0


class Ask(Typed):
    kind: Literal["yes_no", "text", "number"]
    bounds: Range | None
    prompt: Wording
    by: Expr | None
    default: Expr | None
    secretly: bool = False
    seldom: bool = False


class Amount(Node):
    """No `fewest` is exactly `most`; no `most` is any number."""

    fewest: Expr | None
    most: Expr | None


class Pick(Typed):
    amount: Amount | None
    source: Expr
    prompt: Wording
    by: Expr | None
    default: Expr | None
    secretly: bool = False
    seldom: bool = False


Expr: TypeAlias = (
    Const | Local | Stored | CardField | Pile | ResultName | Every | ThisMove | Roll | Total
    | Arithmetic | Negative | Compare | Not | Logic | Fallback | Conditional | Range | ListOf
    | ListArithmetic | Index | Query | Builtin | Call | ActionCall | New | Wording | Ask | Pick
    | Acting | Holders | RollValue | Copy | Players
)  # fmt: skip
Place: TypeAlias = Local | Stored

# Statements


class Let(Node):
    """With a `label`, the working is shown. `target.type` bounds the value."""

    target: Local
    value: Expr
    label: Shown


class Assign(Node):
    """For `+=` and `-=` on a list, `value` is a list. `target.type` is the declared type."""

    target: Place
    operator: str
    value: Expr


class Perform(Node):
    call: Expr


class Say(Node):
    """`to` is a list of entities or roles."""

    text: Expr
    to: Expr | None = None


class Outcome(Node):
    """`names` is the outcome and then what it counts as. In a section it selects no others."""

    routine: str
    names: tuple[str, ...]
    band: str | None
    selects: bool


class Refusal(Node):
    """A reason to refuse. Without `wording`, a general one is given."""

    wording: Wording | None


class Require(Node):
    condition: Expr
    refusal: Refusal


class Return(Node):
    value: Expr | None


class Stop(Node):
    pass


class Emit(Node):
    event: str
    arguments: Arguments


class Pay(Node):
    amount: Expr
    purse: Place
    refusal: Refusal


class Limit(Node):
    owner: str
    event: str
    times: Expr
    holders: tuple[Expr, ...]
    refusal: Refusal


class Delete(Node):
    entities: Expr


CardPlace: TypeAlias = Stored | Pile  # a zone, or a deck's pile or discards


class Put(Node):
    """`cards` is a list."""

    deck: str
    cards: Expr
    source: CardPlace
    target: CardPlace


class Deal(Node):
    deck: str
    count: Expr
    source: CardPlace
    target: CardPlace
    refill: CardPlace | None


class Turn(Node):
    """`finish` has a list of the winners, or in a game with no players whether it is won."""

    action: Literal["next_turn", "eliminate", "finish"]
    argument: Expr | None


class Reached(Node):
    """Marks the start of a branch, for coverage."""


class If(Node):
    arms: tuple[tuple[Expr | None, Block], ...]


class Case(Node):
    """No `bands` and no `values` is the `else`."""

    bands: tuple[tuple[int | None, int | None], ...]
    values: tuple[Any, ...]
    guard: Expr | None
    body: Block


class Match(Node):
    subject: Expr
    cases: tuple[Case, ...]
    entries_of: str | None = None  # the card, if the cases were written as its entries


class Option(Node):
    id: str
    label: Wording | None
    cost: Expr | None
    guard: Expr | None
    body: Block
    origin: Origin
    title: Shown = None  # in place of a label


class Choose(Node):
    amount: Amount
    prompt: Wording | None
    by: Expr | None
    default: tuple[str, ...] | None
    options: tuple[Option, ...]
    otherwise: Block | None
    secretly: bool = False
    seldom: bool = False


class Spend(Node):
    mode: Literal["exactly", "up to", "from"]
    budget: Expr
    prompt: Wording | None
    by: Expr | None
    options: tuple[Option, ...]
    secretly: bool = False


class For(Node):
    items: Query
    body: Block


class While(Node):
    condition: Expr
    body: Block


class EachHolder(Node):
    """What an ability does, once for each holder. A `return` ends only that holder's turn."""

    holders: Holders
    key: str
    body: Block


Stmt: TypeAlias = (
    Let | Assign | Perform | Say | Outcome | Require | Return | Stop | Emit | Pay | Limit | Delete
    | Reached | If | Match | Choose | Spend | For | While | EachHolder | Put | Deal | Turn
)  # fmt: skip
Block: TypeAlias = tuple[Stmt, ...]


class Parameter(Node):
    name: str
    label: Shown
    type: Type
    among: Expr | None
    refusal: Refusal
    default: Expr | None
    secretly: bool = False


class Section(Node):
    outcomes: tuple[str, ...]
    body: Block


class Row(Node):
    """A row of a table has bands if the table has dice, and else a weight."""

    bands: tuple[tuple[int | None, int | None], ...]
    weight: int
    value: Expr


# The keys of a frame that no name can collide with.
OUTCOME = "!outcome"
SELECTED = "!selected"
LAST_OUTCOME = "!last"  # as an `after` hook reads it

THIS_CARD = "this_card"
SELF = "self"
IT = "it"
MODIFIER = "modifier"  # the parameter of a table that has dice
LASTED = "has-lasted"  # the field that counts an ability's events, for `lasts`


def early_key(name: str) -> str:
    """Where a move's opening statements keep a parameter of its check, apart from their own."""
    return f"{name}#check"
