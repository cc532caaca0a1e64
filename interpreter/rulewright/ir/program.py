"""The linked program: every declaration of every loaded pack, with all modules in place."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, TypeAlias

from rulewright.i18n.phrase import Message, Named, Shown
from rulewright.ir import typed, types
from rulewright.ir.layouts import Layout
from rulewright.ir.typed import Field, Origin
from rulewright.ir.types import Type
from rulewright.source import Grid, Span
from rulewright.syntax import ast


@dataclass(frozen=True)
class Unit:
    """One pack's parsed files. `bases` is every pack under it, however deep."""

    pack: str
    language: str | None
    bases: frozenset[str]
    files: tuple[ast.File, ...]
    title: Shown = None
    # By the name of a rule file and what it writes after `from`
    sheets: dict[tuple[str, str], Grid] = field(default_factory=dict)
    rows: list[ast.Node] = field(default_factory=list)  # what the checker has made of the sheets

    def nodes(self) -> list[ast.Node]:
        return [*chain.from_iterable(file.nodes for file in self.files), *ast.walk(*self.rows)]


@dataclass(eq=False)
class Declared:
    name: str
    label: Shown
    origin: Origin
    span: Span


@dataclass(eq=False)
class Module(Declared):
    about: list[Shown] = field(default_factory=list)
    needs: dict[str, Span] = field(default_factory=dict)
    excludes: dict[str, Span] = field(default_factory=dict)


class Role(Declared):
    pass


@dataclass(eq=False)
class State(Declared):
    field: Field = field(init=False)


@dataclass(eq=False)
class Enum(Declared):
    """With an `entity`, its presets or its abilities. No pack declares such an enum."""

    members: dict[str, Declared] = field(default_factory=dict)
    entity: str | None = None


@dataclass(eq=False)
class Entity(Declared):
    about: list[Shown] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    shown: typed.Wording | None = None
    broken: bool = False
    hidden: bool = False  # it is bookkeeping, with all its fields

    @property
    def ability_lists(self) -> list[Field]:
        """The fields in which an ability is on for this entity."""
        held = types.List(types.abilities_of(self.name))
        return [found for found in self.fields.values() if found.type == held and not found.per]


@dataclass(frozen=True)
class Slot:
    """A parameter as a caller sees it."""

    name: str
    label: Shown
    type: Type
    has_default: bool
    span: Span


@dataclass(eq=False)
class Procedure(Declared):
    """An event, or an action that a deck demands: parameters shared by many bodies."""

    signature: tuple[Slot, ...] | None = None  # None if its line could not be read
    parameters: tuple[typed.Parameter, ...] = ()
    returns: Type = types.NOTHING


@dataclass(eq=False)
class Event(Procedure):
    about: list[Shown] = field(default_factory=list)
    handlers: list[tuple[Origin, typed.Block]] = field(default_factory=list)


@dataclass(eq=False)
class Version:
    """A declaration, or one replacement of it. `place` counts from 0, the original."""

    origin: Origin
    span: Span
    place: int


@dataclass(eq=False)
class Face:
    """One card as a version of its declaration makes it."""

    label: Shown
    about: list[Shown]
    fields: dict[str, Any]
    version: CardVersion


@dataclass(eq=False)
class CardVersion(Version):
    node: ast.Card
    copies: int = 1
    faces: dict[str, Face] = field(default_factory=dict)
    actions: dict[str, typed.Block] = field(default_factory=dict)
    entries: tuple[Any, ...] | None = None  # None if a mistake may be hiding some
    layout: Layout = field(default_factory=dict)
    sound: bool = False  # it has been checked, and no mistake may be hiding a part of it
    afterwards: dict[str, list[typed.Block]] = field(default_factory=dict)  # extensions' actions
    changes: dict[str, Any] = field(default_factory=dict)  # the fields that an extension sets
    about: list[typed.Wording] = field(default_factory=list)  # the notes that an extension adds


@dataclass(eq=False)
class CardSet(Declared):
    """A `card` declaration: one card, or one for each combination of its `each` lines."""

    deck: str = ""
    versions: list[CardVersion] = field(default_factory=list)
    extensions: list[CardVersion] = field(default_factory=list)

    @property
    def parts(self) -> list[CardVersion]:
        return self.versions + self.extensions


@dataclass(frozen=True)
class Requirement:
    """A deck's `require`. It reads `names`, which are `this_card` and fields of the card. With
    none, it is about the whole deck."""

    origin: Origin
    span: Span
    names: tuple[str, ...]
    condition: typed.Expr
    reason: typed.Wording | None


@dataclass(eq=False)
class Deck(Declared):
    about: list[Shown] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    actions: dict[str, Procedure] = field(default_factory=dict)
    when_empty: typed.Wording | None = None
    requirements: list[Requirement] = field(default_factory=list)
    spot_fields: dict[str, Field] = field(default_factory=dict)
    entries_in: dict[str, str] = field(default_factory=dict)  # a spot's label, and its deck
    side_labels: dict[str, Shown] = field(default_factory=dict)
    cards: dict[str, CardSet] = field(default_factory=dict)  # by the id of each card
    has_zones: bool = False  # then only zones hold its cards, and other fields point at them
    broken: bool = False

    @property
    def card_sets(self) -> list[CardSet]:
        return list(dict.fromkeys(self.cards.values()))


@dataclass(eq=False)
class PresetVersion(Version):
    """`label` and `about` are its own, or else those of what it replaces."""

    node: ast.Preset
    label: Shown = None
    about: list[Shown] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Preset(Declared):
    entity: str = ""
    versions: list[PresetVersion] = field(default_factory=list)
    extensions: list[PresetVersion] = field(default_factory=list)

    @property
    def parts(self) -> list[PresetVersion]:
        return self.versions + self.extensions


@dataclass(eq=False)
class AbilityVersion(Version):
    node: ast.Ability
    label: Shown = None
    about: list[Shown] = field(default_factory=list)
    lasts: tuple[int, str] | None = None  # so many of an event


@dataclass(eq=False)
class Ability(Declared):
    """Its hooks, handlers and moves are kept with the others of their sort."""

    entity: str = ""
    versions: list[AbilityVersion] = field(default_factory=list)
    extensions: list[AbilityVersion] = field(default_factory=list)

    @property
    def parts(self) -> list[AbilityVersion]:
        return self.versions + self.extensions


@dataclass(frozen=True)
class Exported:
    """A parameter or top-level `let`, as sections and callers see it."""

    type: Type
    label: Shown
    span: Span


@dataclass(eq=False)
class RoutineVersion(Version):
    node: ast.Routine
    signature: tuple[Slot, ...] | None = None
    parameters: tuple[typed.Parameter, ...] = ()
    body: typed.Block = ()
    check: str | None = None
    bindings: dict[str, typed.Expr] = field(default_factory=dict)
    sections: tuple[typed.Section, ...] = ()
    by: str | None = None  # a role
    by_active: bool = False
    when: list[Shown] = field(default_factory=list)
    about: list[Shown] = field(default_factory=list)
    label: Shown = None
    shown: typed.Wording | None = None  # how a call reads. Its values are the parameters
    names: dict[str, Exported] | None = None
    inherited: frozenset[str] = frozenset()  # the names that come from its check or its original
    calls_original: bool = False
    holders: typed.Holders | None = None  # of a move in an ability. Its first parameter is `self`
    dice: typed.Expr | None = None  # of a table
    rows: tuple[typed.Row, ...] = ()

    @property
    def code(self) -> tuple[object, ...]:
        """An option that an extension adds is in its menu."""
        bindings = tuple(self.bindings.values())
        return self.parameters, self.body, bindings, self.sections, self.dice, self.rows


@dataclass(eq=False)
class Extension:
    origin: Origin
    node: ast.Addition
    body: typed.Block = ()
    sections: tuple[typed.Section, ...] = ()
    rows: tuple[typed.Row, ...] = ()
    about: tuple[Shown, ...] = ()

    @property
    def code(self) -> tuple[object, ...]:
        return self.body, self.sections, self.rows


@dataclass(eq=False)
class Hook:
    """`body` is inside its `if`, and inside an `EachHolder` if it has `holders`."""

    origin: Origin
    node: ast.Hook
    holders: typed.Holders | None = None
    body: typed.Block = ()
    uses: frozenset[str] = frozenset()  # the parameters that it names
    changes: frozenset[str] = frozenset()
    about: tuple[Shown, ...] = ()

    @property
    def code(self) -> tuple[object, ...]:
        return (self.body,)


@dataclass(eq=False)
class Routine(Declared):
    """A move, check, rule or table, with its replacements in the order that they wrap."""

    kind: ast.RoutineKind = "rule"
    returns: Type = types.NOTHING
    versions: list[RoutineVersion] = field(default_factory=list)
    extensions: list[Extension] = field(default_factory=list)
    hooks: list[Hook] = field(default_factory=list)  # in the order that they run
    outcomes: dict[str, None] = field(default_factory=dict)  # with those of its checks
    labels: list[tuple[Origin, str, Shown]] = field(default_factory=list)  # that it gives outcomes
    unlabelled: dict[str, Shown] = field(default_factory=dict)  # its other outcomes

    @property
    def owner(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def signature(self) -> tuple[Slot, ...] | None:
        """Every version keeps the original's. None if its line could not be read."""
        return self.versions[0].signature

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.signature or ()

    @property
    def hidden(self) -> bool:
        """What it changes and works out is bookkeeping, in whatever replaces it too."""
        return self.versions[0].node.hidden

    @property
    def is_played(self) -> bool:
        """Rules and tables are only called, or looked up."""
        return self.kind in ("move", "check")

    @property
    def parts(self) -> list[Part]:
        return [*self.versions, *self.extensions, *self.hooks]


Part = RoutineVersion | Extension | Hook


@dataclass(eq=False)
class InvariantVersion(Version):
    node: ast.Invariant
    label: Shown = None
    condition: typed.Expr | None = None


@dataclass(eq=False)
class Invariant(Declared):
    versions: list[InvariantVersion] = field(default_factory=list)


@dataclass(frozen=True)
class Preference:
    """A line of a strategy. It names the `id` of a move, an option, a card, an enum value or a
    yes or no; or it ranks by a value, which it has for each type that `it` can be of."""

    span: Span
    kind: Literal["move", "option", "card", "value", "yes_no", "highest", "lowest"]
    id: str | None
    rankings: tuple[tuple[Type, typed.Expr], ...]
    condition: typed.Expr | None
    during: str | None


@dataclass(eq=False)
class StrategyVersion(Version):
    """Its expressions read `self`, `it` and its parameters."""

    node: ast.Strategy
    label: Shown = None
    about: list[Shown] = field(default_factory=list)
    signature: tuple[Slot, ...] = ()
    defaults: dict[str, Any] = field(default_factory=dict)
    preferences: tuple[Preference, ...] = ()


@dataclass(eq=False)
class Strategy(Declared):
    versions: list[StrategyVersion] = field(default_factory=list)


@dataclass(frozen=True)
class Seats:
    entity: str
    fewest: int
    most: int
    origin: Origin
    span: Span


@dataclass
class Course:
    """The course of a whole game, as far as the packs have one.

    `states` and `events` hold the built-in ones by their usual words. A state is called
    `game-turn` or the like if a pack has taken its word. `start` is run once, like a rule.
    """

    seats: Seats | None = None
    states: dict[str, Field] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    start: Routine | None = None


# How far the secrets that a node may show can have come: from what it reads itself, from anything
# that the move has read so far, or not yet known, since it is on its way into a secret.
# "both" is the last two at once.
Veil: TypeAlias = Literal["own", "move", "always", "both"]


@dataclass(frozen=True)
class Removal:
    target: Declared
    origin: Origin
    span: Span


@dataclass(frozen=True)
class Reference:
    """A use of something removable, kept so that removing it can point here."""

    target: Declared
    origin: Origin
    span: Span
    within: Declared | None = None
    version: Version | None = None
    holders: typed.Holders | None = None  # if it is written in an ability


@dataclass(frozen=True)
class Branch:
    """Something that a scenario can reach. `owner` names the declaration that holds it."""

    kind: str
    owner: str
    origin: Origin
    span: Span


@dataclass(frozen=True)
class LimitLine:
    """A `limit`, the `rule` that has it, and the lines `within` that rule that lead to it."""

    node: typed.Limit
    rule: str
    within: str
    place: Reference


Value = State | Role | Enum | Entity | Deck


@dataclass
class Program:
    units: dict[str, Unit]
    modules: dict[str, Module] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    routines: dict[str, Routine] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    cards: dict[str, CardSet] = field(default_factory=dict)
    invariants: dict[str, Invariant] = field(default_factory=dict)
    presets: dict[str, Preset] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    strategies: dict[str, Strategy] = field(default_factory=dict)
    course: Course = field(default_factory=Course)
    has_secrets: bool = False
    veiled: list[tuple[ast.Node, Veil]] = field(default_factory=list)
    removals: list[Removal] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    additions: list[Reference] = field(default_factory=list)  # each `extend` of what is removable
    branches: dict[Span, Branch] = field(default_factory=dict)
    limits: dict[Span, LimitLine] = field(default_factory=dict)
    texts: dict[Span, Message] = field(default_factory=dict)
    names: dict[Span, Message] = field(default_factory=dict)  # those that have no label
    modules_of: dict[Message, str] = field(default_factory=dict)  # of the texts in a module
    placeholders: dict[Message, dict[str, Type]] = field(default_factory=dict)

    rolls: dict[Message, frozenset[str]] = field(default_factory=dict)  # the paths that are rolled
    # Today's name for each old one. The scope is `state`, `entity`, `enum` or `deck`; or, inside
    # one of them, `entity Hero`, `enum Stance`, `cards loot` (declarations) or `card loot` (ids).
    renames: dict[tuple[str, str], str] = field(default_factory=dict)

    # The states, and the fields with their kind of entity, that can hold each deck's cards
    holders_by_deck: dict[str, list[tuple[str | None, Field]]] = field(default_factory=dict)
    reads_this_move: bool = False
    reads_acting: bool = False
    key: str | None = None  # a digest of its sources, under which to keep what follows from it

    # Each deck, with a choice among the modules that bear on it, in which no fault was found
    sound_decks: set[tuple[str, frozenset[str]]] = field(default_factory=set)

    # `values`, by kind
    states: dict[str, Field] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    entities: dict[str, Entity] = field(default_factory=dict)
    decks: dict[str, Deck] = field(default_factory=dict)

    @property
    def former_names(self) -> list[tuple[str, str]]:
        """Each former name with today's, whatever its scope."""
        return [(old, new) for (_, old), new in self.renames.items()]

    @property
    def moves(self) -> dict[str, Routine]:
        return {name: it for name, it in self.routines.items() if it.kind == "move"}

    def callee(self, call: typed.Call | typed.Emit | typed.ActionCall) -> Routine | Procedure:
        if isinstance(call, typed.ActionCall):
            return self.decks[call.deck].actions[call.action]
        if isinstance(call, typed.Emit):
            return self.events[call.event]
        return self.routines[call.routine]

    def actor(self, version: RoutineVersion) -> Slot | None:
        """The parameter for whoever makes a move: the first entity that its check takes from it,
        else its own first. A move that is made `by` a role has none."""
        slots = {it.name: it for it in version.signature or () if isinstance(it.type, types.Entity)}
        theirs = self.routines[version.check].slots if version.check else ()
        roller = next((it.name for it in theirs if isinstance(it.type, types.Entity)), "")
        found = slots.get(typed.SELF if version.holders else roller) or next(
            iter(slots.values()), None
        )
        return None if version.by or version.node.by else found

    def all_fields(self) -> list[Field]:
        """Every state, and every field of an entity."""
        own = (found for entity in self.entities.values() for found in entity.fields.values())
        return [*self.states.values(), *own]

    def needed_by(self, module: str | None) -> set[str]:
        """A module and all that it needs, however indirectly."""
        found: set[str] = set()
        pending = [module] if module else []
        while pending:
            name = pending.pop()
            if name not in found and name in self.modules:
                found.add(name)
                pending += self.modules[name].needs
        return found

    def rank(self, origin: Origin) -> tuple[int, bool]:
        """A pack's modules wrap its plain declarations, and a later pack wraps both."""
        return list(self.units).index(origin.pack), origin.module is not None

    def outranks(self, upper: Origin, lower: Origin) -> bool:
        """Whether `upper` was written over `lower`, so that what it says is no conflict."""
        if upper.pack == lower.pack:
            return upper.module is not None and lower.module is None
        return lower.pack in self.units[upper.pack].bases

    def show_constant(self, type: Type, value: Any) -> Shown:
        """How to show a value that needs no game: anything but an entity, a card or an outcome."""
        if value is None:
            return None
        match type := types.present(type):
            case types.List():
                return tuple(self.show_constant(type.item, item) for item in value)
            case types.Enum():
                member = self.enums[type.name].members.get(value)
                return Named(value, member.label if member else value)
            case types.Deck() | types.ROLE:
                return Named(value, self.values[value].label)
            case types.MOVE:
                return Named(value, self.routines[value].label)
        shown: Shown = value
        return shown
