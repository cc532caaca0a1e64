"""The names in view, and what is known of each.

A name stands for a fixed value, as in `hurt(hero, 2)`, or else its label, or else the words for
what it was set to.
"""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Final, Self, TypeAlias

from rulewright.i18n.phrase import Named, Phrase, Shown, tr
from rulewright.i18n.template import parse_template, placeholders
from rulewright.ir import typed, types
from rulewright.ir.ranges import OPERATIONS
from rulewright.ir.value import Value
from rulewright.sheet.labels import BLANK, LONGEST, Labels
from rulewright.syntax.ast import Node

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_DEEPEST = 8  # formulas within formulas
_SHORT_ID = 3  # letters, as in `pc` and `who`
Member = typed.Stored | typed.CardField | typed.ResultName


class Unknown(Enum):
    VALUE = "only play gives it"


UNKNOWN: Final = Unknown.VALUE
Fixed: TypeAlias = "Value | Unknown"


class Binding(IntEnum):
    """How firmly words hold together. A phrase is loosest: each language orders it its own way."""

    PHRASE = 0
    SUM = 1
    PRODUCT = 2
    ATOM = 3


@dataclass(slots=True)
class Known:
    """What can be said of a value.

    `is_choice` marks what was picked last. `alias` tells an entity from others of its kind, where
    it has no words of its own. A yes or no may have `tests`: the words for each of the two.
    """

    words: str | None = None
    value: Fixed = UNKNOWN
    binding: Binding = Binding.ATOM
    is_choice: bool = False
    alias: str | None = None
    tests: dict[bool, Known] | None = None

    def within(self, least: Binding = Binding.ATOM, *, leads: bool = False) -> str | None:
        """The words as a part of others. Only a part that `leads` may start with a bare minus."""
        if not self.words:
            return None
        loose = self.binding < least or (self.words.startswith("−") and not leads)
        return f"({self.words})" if loose else self.words


_NOTHING = Known()


class Scope(ABC):
    """`crowded` has the kinds of entity, and the fields, of which more than one is in view."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.say = labels.say
        self.flow = labels.flow
        self.names: dict[str, Known] = {}
        self.crowded: set[object] = set()
        self.whole: set[str] = set()  # the lists that the move or card itself is about
        self.sources: dict[str, list[typed.Expr]] = {}  # the formulas that a name is told as
        self.topic = ""  # the name whose fields follow a "whose"
        self.is_turn = False  # this is a player's move, or the start of their turn
        self.is_yours = False  # and the turn has not passed since, so that player is "you"

    @abstractmethod
    def describe(self, node: typed.Expr) -> Known:
        """The words for what has no fixed value. Ask `known`, which bounds their length."""

    @abstractmethod
    def card_place(self, node: typed.Expr) -> str | None:
        """If it is a zone, or the pile or the discards of a deck that has zones."""

    @abstractmethod
    def clamped(self, node: typed.Expr, type: types.Type) -> Known:
        """The value once it is put where only `type` fits."""

    def begin_turn(self) -> None:
        """Any other player's field must say whose it is, or it would be read as one's own."""
        self.is_turn = self.is_yours = True
        if seats := self.labels.program.course.seats:
            self.crowded.add(seats.entity)

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        """After a "whose": this name's fields stand alone, and all others say whose they are."""
        outer, self.topic = self.topic, key
        yield
        self.topic = outer

    @contextmanager
    def alternative(self) -> Iterator[None]:
        """A turn that is passed in one branch is not passed in the next."""
        is_yours = self.is_yours
        yield
        self.is_yours = is_yours

    @contextmanager
    def each(self, key: str) -> Iterator[None]:
        """Inside a loop or a filter, where "each one" is the item of the innermost."""
        alias = self.say(tr("each one"))
        outer = {name: known for name, known in self.names.items() if known.alias == alias}
        self.names.update(dict.fromkeys(outer, Known()), **{key: Known(alias=alias)})
        yield
        self.names.update(outer, **{key: Known()})

    def gives(self, call: typed.Call) -> typed.Expr | None:
        """What a rule returns, if that is all that it does."""
        if self.flow.is_hooked(call):
            return None
        match [
            node for node in self.flow.version(call).body if not isinstance(node, typed.Reached)
        ]:
            case [typed.Return(value=value)]:
                return value
        return None

    def inside(self, call: typed.Call) -> Self:
        """The names of a rule that is told as its formula. No die may seem to be rolled twice."""
        version, given = self.flow.version(call), dict(call.arguments)
        inner = type(self)(self.labels)
        inner.crowded = self.crowded | crowded_in(self.flow.nodes(version.body))
        inner.is_turn, inner.is_yours = self.is_turn, self.is_yours
        uses = [node.key for node in self.flow.find(typed.Local, version.parameters, version.body)]
        for parameter in version.parameters:
            name, known = parameter.name, Known()
            value, terms = given.get(name, parameter.default), self if name in given else inner
            calls = name not in given and self.flow.find(typed.Call, value)
            if value and not calls and (uses.count(name) < 2 or not self.rolls(value)):
                known = terms.known(value)
            inner.names[name] = known
        return inner

    def rolls(self, node: typed.Expr) -> bool:
        """Whether its words may have dice in them."""
        flow = self.flow
        if "calls" not in (traits := flow.traits(node)) or "rolls" in traits:
            return "rolls" in traits
        told = (flow.version(call) for call in flow.find(typed.Call, node) if self.formula(call))
        return any(flow.has("rolls", version.body[-1], version.parameters) for version in told)

    def value(self, node: typed.Expr) -> Fixed:
        """The value, if it is plainly the same whenever this runs."""
        match node:
            case typed.Const():
                constant: Value = node.value
                return constant
            case typed.Local():
                return self.names.get(node.key, _NOTHING).value
            case typed.CardField(card=typed.Local(key=typed.THIS_CARD)):
                return self.names.get(f"{typed.THIS_CARD}.{node.field.name}", _NOTHING).value
            case typed.Call():
                if isinstance(given := self.gives(node), typed.Const):
                    return self.value(given)
            case typed.ListOf(items=()):
                return ()
            case typed.Negative() if isinstance(inner := self.value(node.operand), int):
                return -inner
            case typed.Not() if (inner := self.value(node.operand)) is not UNKNOWN:
                return not inner
            case typed.Conditional() if (holds := self.value(node.condition)) is not UNKNOWN:
                return self.value(node.then if holds else node.otherwise)
            case typed.Arithmetic():
                total = self.value(node.first)
                for sign, operand in node.rest:
                    other = self.value(operand)
                    if type(total) is not int or type(other) is not int or abs(total) > 10**18:
                        return UNKNOWN
                    total = OPERATIONS[sign](total, other) if other or sign not in "/%" else UNKNOWN
                return total
            case typed.Builtin(name="max" | "min" | "abs"):
                numbers = [x for x in map(self.value, node.arguments) if type(x) is int]
                if len(numbers) == len(node.arguments):
                    results = {"max": max(numbers), "min": min(numbers), "abs": abs(numbers[0])}
                    return results[node.name]
            case typed.Compare() if types.element(node.left.type) != types.DICE:
                left, right = self.value(node.left), self.value(node.right)
                if node.operator in ("==", "!=") and UNKNOWN not in (left, right):
                    return (left == right) == (node.operator == "==")
                if node.operator in ORDERS and isinstance(left, int) and isinstance(right, int):
                    return bool(ORDERS[node.operator](left, right))
            case typed.Logic():
                values, decisive = [self.value(x) for x in node.operands], node.operator == "or"
                if decisive in values or UNKNOWN not in values:
                    return decisive if decisive in values else not decisive
        return UNKNOWN

    def known(self, node: typed.Expr) -> Known:
        if (value := self.value(node)) is not UNKNOWN:
            return self.fixed(node.type, value)
        if self.labels.depth >= _DEEPEST:
            return Known()
        self.labels.depth += 1
        known = self.describe(node)
        self.labels.depth -= 1
        fits = len(known.words or "") <= LONGEST or node.type == types.TEXT
        return known if fits else Known()

    def fixed(self, type: types.Type, value: Value) -> Known:
        several = isinstance(value, tuple) and len(value) > 1
        words = self.labels.constant(type, value)
        return Known(words, value, Binding.PHRASE if several else Binding.ATOM)

    def words(self, node: typed.Expr) -> str | None:
        return self.known(node).words

    def phrase(self, words: Phrase) -> Known:
        return Known(self.say(words), binding=Binding.PHRASE)

    def formula(self, call: typed.Call) -> typed.Expr | None:
        """What a rule without a label gives, if that is one formula and it changes nothing."""
        version = self.flow.version(call)
        if not version.body or self.flow.is_named(call):
            return None
        *steps, last = version.body
        if not isinstance(last, typed.Return) or self.flow.has("calls", last, *steps):
            return None
        changes = (self.flow.own(node).changes for node in self.flow.nodes(version.body))
        if self.flow.may_leave(*steps) or any(changes):
            return None
        own = {x.target.key for x in self.flow.find(typed.Let, version.body)}
        if any(x.key in own for x in self.flow.find(typed.Local, last)):
            return None
        return None if self.flow.of(call).writes else last.value

    def which(self, node: typed.Expr) -> str | None:
        """Words that tell an entity, card or value from others of its kind."""
        known = self.known(node)
        if known.words or known.alias:
            return known.within(leads=True) or known.alias
        if known.is_choice:
            return self.say(tr("the one chosen"))
        return self.called(node.key, node.label) if isinstance(node, typed.Local) else None

    def subject(self, node: typed.Expr) -> str | None:
        """As `which`, to stand in a sentence. There an id that is a word suits better than the
        question that asks for it."""
        if isinstance(node, typed.Local) and isinstance(node.label, Phrase):
            id, asked = node.key.partition("#")[0], self.called(node.key, node.label)
            if len(id) > _SHORT_ID and self.which(node) == asked:
                return self.labels.written(id, node.label.message.language) or asked
        return self.which(node)

    def called(self, key: str, label: Shown) -> str | None:
        """For a name that has no noun: its question, or else its id."""
        if isinstance(label, Phrase):
            return self.labels.quoted(self.say(label).replace("？", "?").partition("?")[0])
        return self.labels.written(key.partition("#")[0])

    def given(self, node: typed.Expr) -> Known:
        """Also for a text with nothing to fill in, and for a number that is asked for."""
        if isinstance(node, typed.Wording) and not node.values:
            return Known(words := self.text(node), words)
        if isinstance(node, typed.Ask) and node.kind == "number" and not self.rolls(node.prompt):
            return Known(
                self.say(tr("the answer to “{question}”", question=self.text(node.prompt)))
            )
        return self.known(node)

    def must_call(self, key: str, label: Shown) -> str:
        """For a name that a formula needs, even if its id is in another language."""
        return self.called(key, label) or self.labels.title(key.partition("#")[0])

    def text(self, node: typed.Wording) -> str:
        """Where a `select` depends on play, every form is given, since any one may be false."""
        values = {path: self._placeholder(value) for path, value in node.values}
        template = parse_template(self.labels.voice.wording(node.message).source)
        cases = [
            values | {part.path: Named(key, values[part.path])}
            for part in placeholders(template)
            if part.kind == "select" and self.value(dict(node.values)[part.path]) is UNKNOWN
            for key in part.branches
        ]
        forms = dict.fromkeys(self.say(Phrase(node.message, each)) for each in cases or [values])
        return " / ".join(forms).replace(f"{BLANK}.", BLANK)

    def _placeholder(self, node: typed.Expr) -> Shown:
        """Its value, or the label of what it stands for, in brackets."""
        labels = self.labels
        if (value := self.value(node)) is not UNKNOWN:
            if isinstance(value, int) or value is None:
                return value
            return Named(str(value), labels.constant(node.type, value))
        if isinstance(node, typed.Stored) and node.owner and node.field.name == "name":
            node = node.owner
        if isinstance(node, typed.Call) and self.flow.is_table(node):
            return f"[{labels.title(self.flow.version(node).label)}]"
        if isinstance(node, typed.RollValue):
            node = node.dice
        words = self.words(node) or labels.kind(node.type)
        if not words and isinstance(node, typed.Local):
            words = labels.written(node.key.partition("#")[0])
        return f"[{words}]" if words and len(words) <= LONGEST else BLANK


def crowded_in(nodes: list[Node]) -> set[object]:
    """Where "Wounds" would not be enough, and the sheet must say whose."""
    seen: dict[object, set[object]] = defaultdict(set)
    for node in nodes:
        if isinstance(node, typed.Local | typed.Parameter):
            if isinstance(kind := types.present(node.type), types.Entity):
                key = node.key if isinstance(node, typed.Local) else node.name
                seen[kind.name].add(key.removesuffix(typed.early_key("")))
        elif isinstance(node, Member) and (holder := holder_of(node)):
            seen[subject_of(node)].add(holder.span.text)
            if isinstance(holder.type, types.Entity) and not isinstance(holder, typed.Local):
                seen[holder.type.name].add(holder.span.text)
        if isinstance(node, typed.Stored) and node.key and not isinstance(node.key, typed.Const):
            seen[node.field, "key"].add(node.key.span.text)
    return {what for what, spellings in seen.items() if len(spellings) > 1}


def holder_of(node: Member) -> typed.Expr | None:
    if isinstance(node, typed.Stored):
        return node.owner
    return node.card if isinstance(node, typed.CardField) else node.result


def subject_of(node: Member) -> tuple[str, str] | typed.Field:
    return ("result", node.name) if isinstance(node, typed.ResultName) else node.field
