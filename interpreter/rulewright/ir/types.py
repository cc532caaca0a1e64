"""The types of values, and which fit which.

At run time a value is a plain, immutable Python one: a number is an `int`, a list is a `tuple`,
`none` is None, and an enum value, entity, card, role, move or outcome is its id.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulewright.i18n.phrase import Phrase, tr


@dataclass(frozen=True, slots=True)
class Int:
    """Whole numbers between two bounds (None is no bound), and among `only` if that is given."""

    low: int | None = None
    high: int | None = None
    only: frozenset[int] | None = None

    def __contains__(self, number: int) -> bool:
        return (
            (self.low is None or number >= self.low)
            and (self.high is None or number <= self.high)
            and (self.only is None or number in self.only)
        )

    def __str__(self) -> str:
        return f"{'' if self.low is None else self.low}..{'' if self.high is None else self.high}"

    def clamp(self, number: int) -> int:
        if self.low is not None and number < self.low:
            return self.low
        return self.high if self.high is not None and number > self.high else number

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high else None


@dataclass(frozen=True, slots=True)
class _Named:
    """Two are equal only if they are of one class."""

    name: str


class Simple(_Named):
    pass


class Enum(_Named):
    """Also `preset of Fighter` and `ability of Fighter`, whose values are declared one by one."""


class Entity(_Named):
    pass


class Card(_Named):
    """A card of the deck `name`."""


class Spot(_Named):
    """A spot or side on a tile of the deck `name`."""


class Deck(_Named):
    pass


class Outcome(_Named):
    """One of the outcomes that the move, check or rule `name` can give."""


@dataclass(frozen=True, slots=True)
class Result:
    """What calling a move or check gives. For `original(…)`, only versions `below` this count."""

    name: str
    below: int | None = None


INT = Int()
COUNT = Int(0, None)


@dataclass(frozen=True, slots=True)
class List:
    """A `pool` counts as its sum where a number is wanted. `reroll` rolls the die `faces`."""

    item: Type
    pool: bool = False
    size: Int = COUNT
    faces: Sequence[int] | None = None


@dataclass(frozen=True, slots=True)
class Optional:
    inner: Type


Type: TypeAlias = (
    Int | Simple | Enum | Entity | Card | Spot | Deck | Outcome | Result | List | Optional
)

BOOL = Simple("bool")
TEXT = Simple("text")
DICE = Simple("dice")  # not yet rolled: the formula as it was written
ROLE = Simple("Role")
MOVE = Simple("Move")
NOTHING = Simple("nothing")  # what a rule without `->` gives
NEVER = Simple("never")  # the items of `[]`
NONE = Optional(NEVER)
UNKNOWN = Simple("unknown")  # already reported

BUILT_IN: dict[str, Type] = {
    "int": INT,
    "bool": BOOL,
    "text": TEXT,
    "dice": DICE,
    "pool": List(INT, pool=True),
    "Role": ROLE,
    "Move": MOVE,
}


def presets_of(entity: str) -> Enum:
    return Enum(f"preset of {entity}")


def abilities_of(entity: str) -> Enum:
    return Enum(f"ability of {entity}")


def exactly(number: int) -> Int:
    return Int(number, number)


def optional(type: Type) -> Type:
    return type if isinstance(type, Optional) or type == UNKNOWN else Optional(type)


def present(type: Type) -> Type:
    return type.inner if isinstance(type, Optional) else type


def element(type: Type) -> Type:
    """What is left without `optional` and `list of`."""
    while isinstance(type, Optional | List):
        type = type.inner if isinstance(type, Optional) else type.item
    return type


def deck_of(type: Type) -> str:
    assert isinstance(type, Card | Spot | Deck)
    return type.name


def is_list(type: Type) -> bool:
    return isinstance(present(type), List)


def holds_things(type: Type) -> bool:
    return isinstance(element(type), Card | Entity)


def is_pool(type: Type) -> bool:
    return isinstance(type, List) and type.pool


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value may go where `wanted` is declared. Bounds are left to run time."""
    if UNKNOWN in (given, wanted) or given == NEVER:
        return True
    if isinstance(wanted, Optional):
        return fits(present(given), wanted.inner)
    if isinstance(given, List) and isinstance(wanted, List):
        return fits(given.item, wanted.item)
    if isinstance(given, Int | Outcome):
        return type(given) is type(wanted)
    return given == wanted


def common(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if UNKNOWN in (first, second):
        return UNKNOWN
    if NEVER in (first, second):
        return first if second == NEVER else second
    if isinstance(first, Optional) or isinstance(second, Optional):
        inner = common(present(first), present(second))
        return inner and optional(inner)
    if isinstance(first, Int) and isinstance(second, Int):
        return union(first, second)
    if isinstance(first, List) and isinstance(second, List):
        item = common(first.item, second.item)
        faces = first.faces if first.faces == second.faces else None
        size = union(first.size, second.size)
        return item and List(item, first.pool and second.pool, size, faces)
    if isinstance(first, Outcome) and isinstance(second, Outcome):
        return first if first == second else Outcome("")
    return first if first == second else None


_MOST_LISTED = 1000


def values_of(numbers: Int) -> frozenset[int] | None:
    """Every value, if they are few enough to list."""
    if numbers.only is not None:
        return numbers.only
    if numbers.low is None or numbers.high is None or numbers.high - numbers.low >= _MOST_LISTED:
        return None
    return frozenset(range(numbers.low, numbers.high + 1))


def among(values: frozenset[int]) -> Int:
    low, high = min(values), max(values)
    sparse = len(values) <= min(high - low, _MOST_LISTED)
    return Int(low, high, values if sparse else None)


def union(first: Int, second: Int) -> Int:
    if (these := values_of(first)) and (those := values_of(second)):
        return among(these | those)
    low = None if first.low is None or second.low is None else min(first.low, second.low)
    high = None if first.high is None or second.high is None else max(first.high, second.high)
    return Int(low, high)


def widened(type: Type) -> Type:
    """The type of a name that a later line changes: what its first value told us is dropped."""
    match type:
        case Int():
            return INT
        case List():
            return replace(type, item=widened(type.item), size=COUNT)
        case Optional():
            return Optional(widened(type.inner))
        case Outcome():
            return Outcome("")
        case _:
            return type


def spelling(type: Type) -> str:
    """The type as an author would declare it."""
    match type:
        case Int():
            return "int" if type.low is None and type.high is None else str(type)
        case List():
            return "pool" if type.pool else f"list of {spelling(type.item)}"
        case Optional():
            return f"optional {spelling(type.inner)}"
        case Spot():
            return f"spot of {type.name}"
        case _:
            return type.name


def describe(type: Type) -> Phrase:
    """The type in a sentence."""
    match type:
        case Int():
            return tr("a number")
        case List(pool=True):
            return tr("a pool of dice")
        case List():
            if type.item == NEVER:
                return tr("an empty list")
            return tr("a `{type}`", type=spelling(widened(type)))
        case Optional():
            if type == NONE:
                return tr("`none`")
            return tr("{thing} or `none`", thing=describe(type.inner))
        case Card():
            return tr("a card of `{deck}`", deck=type.name)
        case Spot():
            return tr("a spot on a tile of `{deck}`", deck=type.name)
        case Deck():
            return tr("the deck `{deck}`", deck=type.name)
        case Outcome():
            return tr("an outcome")
        case Result():
            return tr("the result of `{name}`", name=type.name)
        case _:
            plain: dict[Type, Phrase]
            plain = {BOOL: tr("true or false"), TEXT: tr("a text"), NOTHING: tr("no value")}
            plain[DICE] = tr("dice that are not yet rolled")
            return plain.get(type) or tr("a `{type}`", type=type.name)
