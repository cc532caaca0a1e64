"""The keys under which functions are lowered.

A routine is lowered for each set of arguments that it is `given`, so its function has no test for
a missing one, and the call graph knows exactly which calls ask.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from rulewright.ir import core, typed
from rulewright.ir.program import CardVersion, Program

RETURNED = "!returned"
MOVE = "!move"
ACTING = "!acting"


def ambient(program: Program) -> tuple[str, ...]:
    """What every function takes after its place: `this_move` and `acting`, if they are read."""
    return (MOVE,) * program.reads_this_move + (ACTING,) * program.reads_acting


@dataclass(frozen=True, slots=True)
class Routine:
    """With `below`, what `original` calls. It `gives` a tuple of these names, or else its value."""

    name: str
    given: tuple[str, ...]
    gives: tuple[str, ...] | None = None
    below: int | None = None
    is_outermost: bool = False
    starts: bool = False  # it first starts the game, if that has not been done


@dataclass(frozen=True, slots=True)
class Start:
    """`game_start` and the first `turn_start`, unless the game has started."""


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    given: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """Takes the card first. It settles the parameters, and calls that card's `CardAction`."""

    deck: str
    name: str
    given: tuple[str, ...]
    below: int | None


@dataclass(frozen=True, slots=True)
class CardAction:
    deck: str
    name: str
    version: CardVersion


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A row of a table that is more than a fixed value."""

    table: str
    value: typed.Expr


@dataclass(frozen=True, slots=True)
class ShownAs:
    kind: str


@dataclass(frozen=True, slots=True)
class Expression:
    """One that stands outside any routine, as a function of these names. One that is tried
    as if `in_move` takes what is `ambient` before them."""

    node: typed.Expr
    names: tuple[str, ...] = ()
    origin: tuple[str, str] = ("", "")
    in_move: bool = False

    def __hash__(self) -> int:
        return id(self.node)


@dataclass(frozen=True, slots=True)
class Among:
    """The `from` list of a routine's parameter, once those before it are settled."""

    routine: str
    parameter: str
    given: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Guard:
    """A function as far as it only looks, asks and refuses. One that `is_blind` leaves out all
    that depends on an argument or an answer."""

    of: core.Callee
    is_blind: bool = False


Callee: TypeAlias = (
    Routine | Start | Event | Action | CardAction | Row | ShownAs | Expression | Among | Guard
)  # fmt: skip
