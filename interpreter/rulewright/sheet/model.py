"""A sheet as plain data. Every string is text in the reader's language, and none is markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

LineKind = Literal[
    "step", "gain", "change", "sum", "say", "question", "menu", "option", "band",
    "condition", "otherwise", "vague", "loop", "end", "proviso", "gap", "hook",
    "cards", "pass", "out", "finish", "link",
]  # fmt: skip


@dataclass(slots=True, unsafe_hash=True)  # never changed, but `frozen` would be slow to make
class Line:
    """One thing to do or read, with what falls under it.

    A `band` has a `key`, such as `7–9`. A `vague` line stands for a condition that has no words.
    A `gain` is a new entity, a `change` any other that has no amount, and a `sum` a formula.
    `rule` is the id of the piece of the sheet that the line links to, `note` is an aside, and `by`
    is the role that answers. An `unsure` line happens only sometimes. A line that gives a value a
    made-up name has that as its `subject`. An `end` leaves a loop, a `proviso` tells of
    requirements that have no step, and a `gap` for steps that are not spelt out. `outcome` is the
    routine's id, the outcome's, and what it counts as. A band that `follows` is an alternative to
    the line before it, and its `bands` are the ends of its `key`. A `hook` has what joins a rule
    from outside, and its `by` is the module or pack that it comes from. A text that `rolls` has
    dice or a table in it. `cards` go from one place into another. A `pass` passes the turn, an
    `out` puts a player out of the game, and a `finish` ends it. A `link` is only that.
    `whom` has a call's entities as they are written, so that steps which read alike but act on
    different ones are not taken for the same.
    """

    kind: LineKind
    text: str
    lines: tuple[Line, ...] = ()
    key: str = ""
    note: str = ""
    rule: str = ""
    by: str = ""
    subject: str = ""
    unsure: bool = False
    outcome: tuple[str, ...] = ()
    follows: bool = False
    rolls: bool = False
    bands: tuple[tuple[int | None, int | None], ...] = ()
    whom: tuple[str, ...] = ()


GAP = Line("gap", "…")
ABILITIES = "of-abilities"  # the `rule` of a line that names several


def deck_id(name: str) -> str:
    """The `rule` of a line that leads to a deck's cards."""
    return f"deck-{name}"


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from every_line(line.lines)


def size(lines: Iterable[Line]) -> int:
    return sum(1 for _ in every_line(lines))


@dataclass(frozen=True)
class Move:
    """Also a check, a labelled rule or an event. `module` is the label of the one that has it."""

    id: str
    label: str
    lines: tuple[Line, ...] = ()
    module: str = ""
    trigger: str = ""
    about: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    title: str
    moves: tuple[Move, ...]
    about: str = ""


@dataclass(frozen=True)
class Table:
    """Each row is a `band`. One that a module adds has that as its `by`."""

    id: str
    label: str
    dice: str
    heading: str
    rows: tuple[Line, ...]
    module: str = ""
    about: tuple[str, ...] = ()


@dataclass(frozen=True)
class Profile:
    """A preset or an ability. `kind` is the label of its entity, and `parts` has the ids of a
    preset's abilities, or of an ability's moves."""

    id: str
    label: str
    kind: str
    module: str
    about: tuple[str, ...]
    facts: tuple[tuple[str, str], ...]
    lines: tuple[Line, ...] = ()
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    """A `placeholder` has many copies and next to nothing on it. It is listed, not cut out."""

    id: str
    label: str
    deck: str
    module: str
    copies: int
    about: tuple[str, ...]
    values: tuple[tuple[str, str], ...]
    lines: tuple[Line, ...]
    placeholder: bool = False


@dataclass(frozen=True)
class Point:
    """A spot, or a side if it has a `shape`: a number that all the sides which fit it share."""

    name: str
    labels: tuple[str, ...]
    shape: int | None = None
    is_start: bool = False


@dataclass(frozen=True)
class Tile:
    """`card` has its label and copies, and whatever it has besides its shape."""

    card: Card
    points: tuple[Point, ...]
    paths: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Deck:
    id: str
    label: str
    module: str
    about: tuple[str, ...]
    cards: tuple[Card, ...]
    tiles: tuple[Tile, ...]

    @property
    def size(self) -> int:
        return sum(card.copies for card in (*self.cards, *(tile.card for tile in self.tiles)))


@dataclass(frozen=True)
class Module:
    """`facts` are headed lists, such as what it needs, and `lines` its hooks and handlers."""

    id: str
    label: str
    on: bool
    status: str
    about: tuple[str, ...]
    facts: tuple[tuple[str, str], ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Track:
    """`boxes` are the numbers or values to mark, where they are few, and `start` is the default."""

    label: str
    note: str = ""
    boxes: tuple[str, ...] = ()
    start: str = ""
    module: str = ""


@dataclass(frozen=True)
class Record:
    """What is written down for the whole game, or for each entity of a kind."""

    label: str
    tracks: tuple[Track, ...]


@dataclass(frozen=True)
class Sheet:
    """`headings` has the page's own words, by the id of their section.

    `notation` has an example of each mark that its dice bear, with the meaning. Of a whole game,
    `opening` is read before the moves and `ending` after them. The sheet of a homebrew has its
    `changes` to the game, and a note on each rule of the game that it names, as `borrowed`.
    """

    title: str
    version: str
    description: str
    language: str
    headings: dict[str, str]
    groups: tuple[Group, ...]
    checks: tuple[Move, ...]
    procedures: tuple[Move, ...]
    records: tuple[Record, ...]
    modules: tuple[Module, ...]
    decks: tuple[Deck, ...]
    tables: tuple[Table, ...]
    presets: tuple[Profile, ...]
    abilities: tuple[Profile, ...]
    notation: tuple[tuple[str, str], ...]
    players: str
    opening: tuple[Move, ...]
    ending: tuple[Move, ...]
    is_homebrew: bool = False
    changes: tuple[Move, ...] = ()
    borrowed: tuple[Move, ...] = ()

    @property
    def moves(self) -> list[Move]:
        return [move for group in self.groups for move in group.moves]

    @property
    def cards(self) -> list[Card]:
        return [card for deck in self.decks for card in deck.cards]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for deck in self.decks for tile in deck.tiles]
