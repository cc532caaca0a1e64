"""Typed expressions in the core.

Lowering also counts the steps of a block, in `cost`. What only people read costs nothing, so a
move takes the same steps whether or not it is told.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import assert_never

from rulewright import limits
from rulewright.compiler import callees, lower_dice, workings
from rulewright.compiler import lower_values as values
from rulewright.i18n.collation import sort_key
from rulewright.i18n.phrase import Phrase, Shown, Text
from rulewright.i18n.voice import SOURCE
from rulewright.ir import core, typed, types
from rulewright.ir.core import (
    ASKS,
    CHANGES,
    NONE,
    RISK,
    STATE,
    Const,
    Expr,
    Set,
    Stmt,
    Var,
    Work,
    apply,
    infix,
    inline,
    pack,
)
from rulewright.runtime import asking, builtins, entities, lists, secrecy, turns
from rulewright.runtime.components import Components
from rulewright.runtime.copies import card_of, distinct_cards, names_of, unnumbered
from rulewright.runtime.events import Event, HookedWorking, Working
from rulewright.runtime.texts import Template
from rulewright.runtime.tiles import Tiles
from rulewright.syntax.ast import Node

EVENT_COST = 15
_FROZEN_MEMBERS = "({t} if type({t} := cells[{kind}]) is tuple else run.items({kind}))"
_ITEM = "({t}[{u} - 1] if len({t} := {0}) >= ({u} := {1}) > 0 else {f}({t}, {u}, {s}))"


class Record(tuple[object, ...]):
    """What a call of a move or check gives. Two are the same only if they are one call."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__


class ExpressionLowering:
    """For one function. `prefix` keeps apart the names of the bodies that are flattened into it."""

    def __init__(self, parts: Components) -> None:
        self.parts, self.selection, self.program = parts, parts.selection, parts.program
        self.tells = parts.tells
        self.cost = 0
        self.prefix = ""
        self.used: dict[str, None] = {}
        self.texts: list[str] = []  # the names in sight that hold text
        self.ambient: tuple[Expr, ...] = tuple(map(Var, callees.ambient(self.program)))
        self.aliases: dict[str, str] = {}  # the names that a hook's keys stand for
        self.causes: dict[str, Var] = {}  # by parameter: the labels of the hooks that changed it
        self.shown_causes: set[str] = set()  # the parameters that a working shows with these
        self._veils = self.selection.veils if self.tells else {}
        self._keeps_secrets = self.tells and bool(
            self.program.has_secrets or self.program.course.seats
        )
        self._only_counted: typed.Expr | None = None
        self._temporaries = 0
        self._in_working: dict[int, str | None] = {}  # by node: where its value is kept, if it is

    def name(self, key: str) -> str:
        self.used[name := self.aliases.get(key) or self.prefix + key] = None
        return name

    def temporary(self) -> str:
        self._temporaries += 1
        return f"!{self._temporaries}"

    def held(self, value: Expr, body: list[Stmt]) -> Expr:
        """A value that `body` works out, to be used later or more than once."""
        if isinstance(value, Const):
            return value
        body.append(Set(name := self.temporary(), value))
        return Var(name)

    def maybe(self, node: typed.Expr | None) -> Expr:
        return NONE if node is None else self.expression(node)

    def veiled(self, node: Node, value: Expr, *first: Stmt) -> Expr:
        """What a value rolls, works out or asks may give away a secret, if the checker says so."""
        if not (veil := self._veils.get(id(node))):
            return value
        body = [
            core.Eval(inline("veil", "run.secrets().lower(run.events, {veil})", veil=veil)),
            *first,
        ]
        body.append(Set(name := self.temporary(), value))
        return core.Do((*body, core.Eval(inline("veil", "run.veils.lift(run.events)"))), Var(name))

    def note(self, audience: Expr) -> Stmt:
        return core.Eval(inline("veil", "run.secrets().note({0})", audience))

    def expression(self, node: typed.Expr) -> Expr:
        if id(node) in self._veils and id(node) not in self._in_working:
            return self.veiled(node, self._told(node))
        return self._told(node)

    def _told(self, node: typed.Expr) -> Expr:
        if self.tells:
            if id(node) in self._in_working:
                if (name := self._in_working.pop(id(node))) is None:
                    return self._lowered(node)
                is_thrown = lower_dice.is_thrown(node)
                value = inline("value", "{0}.value", Var(name)) if is_thrown else Var(name)
                return core.Do((Set(name, self.veiled(node, self._lowered(node))),), value)
            if workings.involves_dice(node):
                return self._explained(node, None)
        return self._lowered(node)

    def explained(self, node: typed.Expr, label: Shown) -> Expr:
        return (
            self.veiled(node, self._explained(node, label)) if self.tells else self.expression(node)
        )

    def _explained(self, node: typed.Expr, label: Shown) -> Expr:
        working = workings.Working(self.selection, node, label)
        kept = {id(operand): self.temporary() for operand in working.operands}
        self._in_working |= dict.fromkeys(map(id, working.spelt)) | kept
        body: list[Stmt] = []
        result = self.held(self.expression(node), body)
        kind = "roll" if any(operand.die for operand in working.shape.operands) else "value"
        operands = [Const(working.shape), pack(*map(Var, kept.values())), result]
        causes = list(map(self._cause, working.operands))
        if is_hooked := any(cause is not NONE for cause in causes):
            operands.append(pack(*causes))
        told = telling(HookedWorking if is_hooked else Working, Const(node.span), kind, *operands)
        return core.Do((*body, told), result)

    def _cause(self, operand: typed.Expr) -> Expr:
        if isinstance(operand, typed.Local) and (name := self.name(operand.key)) in self.causes:
            self.shown_causes.add(name)
            return self.causes[name]
        return NONE

    def _lowered(self, node: typed.Expr) -> Expr:
        self.cost += 1
        match node:
            case typed.Const():
                return Const(node.value)
            case typed.Local() | typed.Stored():
                return self.read(node, types.is_list(node.type))
            case typed.Arithmetic(type=types.Enum() as enum):
                value = self.expression(node.first)
                for sign, steps in node.rest:
                    value = self.stepped(enum, value, sign, self.expression(steps))
                return value
            case typed.Arithmetic():
                so_far = self.number(node.first)
                for sign, term in node.rest:
                    operand = self.number(term)
                    so_far = values.arithmetic(sign, so_far, operand, node.span, term.span)
                return so_far[0]
            case typed.Compare():
                return self._compare(node)
            case typed.Builtin():
                return self._builtin(node.name, node.arguments, node)
            case typed.Total():
                return self._builtin("sum", (node.pool,), node)
            case typed.Roll():
                return self._roll(node)
            case typed.RollValue():
                self.cost += EVENT_COST
                return lower_dice.total(self.expression(node.dice), node.span, self.tells)
            case typed.Acting():
                code = "({t} if ({t} := {0}) and cells.get({t} + '.') == {kind} else None)"
                return inline("acting", code, Var(callees.ACTING), effects=STATE, kind=node.entity)
            case typed.Players():
                return core.pure(
                    "players", turns.still_in, self.seats(), self.built_in("eliminated")
                )
            case typed.Holders():
                return self._holders(node)
            case typed.Call():
                return self.call(node, keeps_result=True)
            case typed.Not():
                return core.negated(self.expression(node.operand))
            case typed.Negative():
                return inline("negative", "(-{0})", self.expression(node.operand))
            case typed.Logic():
                return core.Logic(node.operator, tuple(map(self.expression, node.operands)))
            case typed.Fallback():
                return core.Logic("else", tuple(map(self.expression, node.operands)))
            case typed.Conditional():
                parts = node.condition, node.then, node.otherwise
                return core.Conditional(*map(self.expression, parts))
            case typed.CardField():
                return self._card_field(node)
            case typed.Pile():
                return apply("same", lists.copied, self._pile(node))
            case typed.Every():
                return self._every(node.name)
            case typed.ResultName():
                result = node.result.type
                assert isinstance(result, types.Result)
                names, record = self.result_names(result), self.expression(node.result)
                if node.name not in names:
                    return core.Do((core.Eval(record),), NONE)
                value = item_of(record, names.index(node.name))
                is_outcome = node.name == typed.OUTCOME
                return inline("outcome", "({0} or (None,))[0]", value) if is_outcome else value
            case typed.ThisMove():
                return Var(callees.MOVE)
            case typed.Range():
                numbers = inline("same", "{0}[:{n}]", self._range(node), n=limits.LIST_LENGTH + 1)
                return values.sized(numbers, node.span)
            case typed.ListOf():
                items = pack(*map(self.expression, node.items))
                return values.sized(items, node.span) if values.is_nested(node.type) else items
            case typed.ListArithmetic():
                return self._list_arithmetic(node)
            case typed.Index():
                is_plain = isinstance(node.position, typed.Const | typed.Local | typed.Stored)
                items = (self.peek if is_plain else self.sequence)(node.items)
                at = self.expression(node.position)
                return inline("index", _ITEM, items, at, effects=RISK, f=lists.no_item, s=node.span)
            case typed.Query():
                return self._query(node)
            case typed.ActionCall():
                card, (given, arguments) = self.expression(node.card), self.given(node.arguments)
                action = callees.Action(node.deck, node.action, given, node.below)
                return core.Call((action,), (Const(node.span), *self.ambient, card, *arguments))
            case typed.New():
                return self._new(node)
            case typed.Copy():
                return self._copy(node)
            case typed.Wording():
                return self._text(node)
            case typed.Ask():
                return self._ask(node)
            case typed.Pick():
                return self._pick(node)
            case _:
                assert_never(node)

    def number(self, node: typed.Expr) -> values.Ranged:
        return self.expression(node), values.interval(node.type)

    def read(self, node: typed.Place, freezes: bool) -> Expr:
        if isinstance(node, typed.Local):
            return Var(self.name(node.key), freezes)
        owner, key = node.owner and self.expression(node.owner), node.key and self.names(node.key)
        body: list[Stmt] = []
        if (
            self._keeps_secrets
            and node.field.seen_by is not None
            and node is not self._only_counted
        ):
            owner, key = owner and self.held(owner, body), key and self.held(key, body)
            body.append(self.note(self.audience(node.field, owner or NONE, key or NONE)))
        return core.after(body, core.Load(node.field, owner, key, freezes))

    def audience(self, field: typed.Field, owner: Expr, key: Expr) -> Expr:
        return core.pure("audience", secrecy.audience_of, Const(field), owner, key)

    def built_in(self, word: str) -> Expr:
        """`active`, `turn` and the like."""
        field = self.program.course.states[word]
        return core.Load(field, None, None, types.is_list(field.type))

    def seats(self) -> Expr:
        seats = self.program.course.seats
        assert seats
        return self._every(seats.entity)

    # Entities and enums

    def _new(self, node: typed.New) -> Expr:
        preset = [self.expression(node.preset)] if node.preset else []
        given, arguments = self.given(node.fields)
        maker = entities.Maker(self.parts, node.entity, given, node.span)
        return self._made(
            maker, maker.make_from if preset else maker.make, [*preset, *arguments], ()
        )

    def _copy(self, node: typed.Copy) -> Expr:
        entity = self.program.entities[types.spelling(node.type)]
        maker = entities.Maker(self.parts, entity.name, (), node.span)
        return self._made(
            maker, maker.copy, [self.expression(node.original)], entity.fields.values()
        )

    def _made(
        self, maker: entities.Maker, make: Work, operands: list[Expr], reads: Iterable[typed.Field]
    ) -> Expr:
        """`reads` has what the maker looks at, besides what bounds and defaults name."""
        topic: core.Topic = "members", maker.entity.name
        value = apply("new", make, *operands, effects=CHANGES | RISK, topic=topic)
        for field in (
            *reads,
            *(link for linked in maker.linked + maker.keyed for link in linked.links),
        ):
            value = inline("read", "{0}", value, effects=STATE, topic=field)
        return value

    def _holders(self, node: typed.Holders) -> Expr:
        if not self.selection.is_in_force(node):
            return Const(())
        kind, item = self.program.abilities[node.ability].entity, self.temporary()
        every = self._every(kind)
        source = apply("same", lists.gone_through, every, Const(3), Const(node.span), effects=RISK)
        return core.Query(item, source, self.holds(node.ability, Var(item)), None, None)

    def holds(self, ability: str, someone: Expr) -> Expr:
        entity = self.program.entities[self.program.abilities[ability].entity]
        fields = (field for field in entity.ability_lists if self.selection.is_on(field.origin))
        tests = (infix(Const(ability), "in", core.Load(it, someone, None)) for it in fields)
        return core.Logic("or", (*tests,) or (Const(False),))

    def stepped(self, enum: types.Enum, value: Expr, sign: str, steps: Expr) -> Expr:
        members = Const(self.parts.candidates({}, enum))
        steps = steps if sign == "+" else inline("negative", "(-{0})", steps)
        stepped = core.pure("step", values.stepped, members, value, steps)
        return inline("same", "{0}", stepped, topic=("members", enum.name))

    def _ranked(self, node: typed.Expr, language: str = "en") -> Expr:
        """A value as it is ordered: one of an enum by its place, and a text as in a dictionary."""
        if isinstance(node, typed.ListOf):  # several keys to sort by
            return pack(*(self._ranked(key, language) for key in node.items))
        if node.type == types.TEXT:
            return core.pure("collate", sort_key, self.expression(node), Const(language))
        if not isinstance(node.type, types.Enum):
            return self.names(node)
        order = {id: at for at, id in enumerate(self.program.enums[node.type.name].members)}
        return inline("rank", "{order}[{0}]", self.expression(node), order=order)

    # Lists

    def sequence(self, node: typed.Expr) -> Expr:
        """A list for reading only, so that a range need not be written out."""
        if isinstance(node, typed.Range) and not self._in_working.get(id(node)):
            self.cost += 1
            return self._range(node)
        return self.expression(node)

    def peek(self, node: typed.Expr) -> Expr:
        """A list to look at at once and not to keep, so that it need not be copied."""
        if id(node) in self._in_working:
            return self.expression(node)
        match node:
            case typed.Local() | typed.Stored():
                self.cost += 1
                return self.read(node, False)
            case typed.Every():
                return self._every(node.name, "cells[{kind}]")
            case typed.Pile():
                return self._pile(node)
        return self.sequence(node)

    def names(self, node: typed.Expr, value: Expr | None = None) -> Expr:
        """A value as rules compare it: cards by their names alone, and dice however spelt."""
        value = _by_identity(value or self.expression(node), node.type)
        if types.element(node.type) == types.DICE:
            return core.pure("name", lower_dice.comparable, value)
        if isinstance(value, Const) or not self.parts.has_copies(node.type):
            return value
        if isinstance(node.type, types.Card):
            return core.pure("name", card_of, value)
        if types.is_list(node.type):
            return apply("names", names_of, value, effects=RISK)
        return core.pure("name", unnumbered, value)

    def _range(self, node: typed.Range) -> Expr:
        low, high = self.expression(node.low), self.expression(node.high)
        if isinstance(node.low, typed.Const) and isinstance(node.high, typed.Const):
            return Const(range(node.low.value, node.high.value + 1))
        return inline("range", "range({0}, {1} + 1)", low, high)

    def _every(self, name: str, code: str = _FROZEN_MEMBERS) -> Expr:
        topic: core.Topic = "members", name
        if name in self.program.entities:
            return inline("every", code, effects=STATE, topic=topic, kind=name)
        members = self.parts.candidates({}, types.Enum(name))
        return inline("every", "{members}", topic=topic, members=members)

    def _pile(self, node: typed.Pile) -> Expr:
        deck, which = self.parts.decks[node.deck], Const(node.which)
        is_secret = self._keeps_secrets and node.which == "pile" and node is not self._only_counted
        cards = apply("pile", deck.read, which, effects=STATE | RISK, topic=("deck", node.deck))
        return core.after([self.note(Const(secrecy.NOBODY))] * is_secret, cards)

    def _compare(self, node: typed.Compare) -> Expr:
        if node.operator in ("<", "<=", ">", ">="):
            return infix(self._ranked(node.left), node.operator, self._ranked(node.right))
        left, operator = self.names(node.left), node.operator
        if "in" not in operator:
            if types.is_list(node.left.type):
                left = values.searched(left, node.left.type, node.span)
            return infix(left, operator, self.names(node.right))
        right = self.peek(node.right)
        if not self._is_only_copy(node.left):
            right = self.names(node.right, right)
        if isinstance(node.right, typed.Range):
            test = core.pure("in", lists.within, left, right)
        else:
            test = infix(left, "in", values.searched(right, node.right.type, node.span))
        return test if operator == "in" else core.negated(test)

    def _is_only_copy(self, node: typed.Expr) -> bool:
        if not (isinstance(node, typed.Const) and isinstance(node.type, types.Card)):
            return False
        return self.parts.decks[node.type.name].copies[node.value] == [node.value]

    def _list_arithmetic(self, node: typed.ListArithmetic) -> Expr:
        items, span = self.expression(node.first), Const(node.span)
        for sign, operand in node.rest:
            others = self.expression(operand)
            if sign == "-":
                items = self.less(lists.less, items, others, node.type, span)
            else:
                items = apply("join", lists.joined, items, others, span, effects=RISK)
                items = values.sized(items, node.span) if values.is_nested(node.type) else items
        return items

    def less(self, how: Work, items: Expr, taken: Expr, type: types.Type, span: Expr) -> Expr:
        taken, has_copies = _by_identity(taken, type), Const(self.parts.has_copies(type))
        return apply("less", how, items, taken, has_copies, span, effects=RISK)

    def _query(self, node: typed.Query) -> Expr:
        source, outer, self.cost = self.sequence(node.source), self.cost, 0
        where, value = (part and self.expression(part) for part in (node.where, node.value))
        order = node.order and self._ranked(node.order, node.language)
        if order and node.order and isinstance(card := types.element(node.order.type), types.Card):
            order = inline("order", "{0}", order, topic=("words", card.name))
        each, self.cost = Const(1 + 2 * self.cost), outer
        source = apply("same", lists.gone_through, source, each, Const(node.span), effects=RISK)
        query = core.Query(self.name(node.key), source, where, order, value)
        may_swell = isinstance(node.source, typed.Range) or values.is_nested(node.type)
        return values.sized(query, node.span) if may_swell else query

    def _card_field(self, node: typed.CardField) -> Expr:
        deck, card = self.parts.decks[types.deck_of(node.card.type)], self.expression(node.card)
        topic: core.Topic = "deck", deck.name
        if isinstance(node.card.type, types.Spot):
            read = partial(Tiles(deck).field, field=node.field)
            return inline("spot field", "{f}({0})", card, topic=topic, f=read)
        printed = deck.printed(name := node.field.name)
        return inline("card field", "{of}[{0}]", card, topic=topic, of=printed, field=name)

    # Dice, built-in functions and calls

    def _roll(self, node: typed.Roll) -> Expr:
        self.cost += EVENT_COST
        count, most = None, 1
        if node.count:
            ranged = self.number(node.count)
            count, most = values.clamped(ranged, types.COUNT, node.span), ranged[1][1]
        body: list[Stmt] = []
        sides = node.faces
        faces = Const(range(1, sides + 1)) if isinstance(sides, int) else self.sequence(sides)
        if isinstance(sides, int) and most <= (limits.DICE if isinstance(count, Const) else 20):
            self.cost += 3 * max(most, 0) if count else 0
        else:
            count = count and self.held(count, body)
            operands = count or Const(1), faces, Const(node.span)
            faces = apply("faces", values.die_faces, *operands, effects=RISK)
        return core.after(body, lower_dice.roll(node, count, faces, self.tells))

    def _builtin(self, name: str, arguments: tuple[typed.Expr, ...], node: typed.Expr) -> Expr:
        builtin, first = builtins.builtin(name), arguments[0]
        if name == "divide_up":
            top, bottom = self.expression(first), self.number(arguments[1])
            return core.pure(name, builtin.run, top, values.divisor(bottom, arguments[1].span))
        if builtin.cost == "nothing":
            self._only_counted = first if name in ("size", "has_items") else None
            lower = self.peek if builtin.takes == ("list",) else self.expression
            return core.pure(name, builtin.run, *map(lower, arguments))
        operands = [
            (self.sequence if name == "reroll" or (at and name == "count") else self.expression)(it)
            for at, it in enumerate(arguments)
        ]
        item = types.element(first.type)
        if name == "count" or (name in ("distinct", "random") and isinstance(item, types.Result)):
            operands = list(map(self.names, arguments, operands))
        if builtin.cost == "by size":
            has_copies = name == "distinct" and self.parts.has_copies(item)
            run = distinct_cards if has_copies else builtin.run
            others = [it for it in arguments if not isinstance(it, typed.Range | typed.ListOf)]
            listed = [first.type, *(it.type for it in others if types.is_list(it.type))]
            if all(map(values.is_short, listed)):
                assert isinstance(first.type, types.List)
                self.cost += first.type.size.high or 0
                return core.pure(name, run, *operands)
            return apply(name, partial(builtins.metered, run, node.span), *operands, effects=RISK)
        topic: core.Topic | None = None
        if name == "random":
            item = node.type
        elif isinstance(item, types.Card | types.Spot | types.Deck):
            topic = "deck", item.name
            if name == "draw":
                operands[0] = self.words(self.program.decks[item.name].when_empty)
        site = builtins.Site(self.parts, item, node.span)
        code = f"{{f}}({{site}}, run, {core.slots(len(operands))})"
        return inline(
            name, code, *operands, effects=builtin.effects, topic=topic, f=builtin.run, site=site
        )

    def given(self, arguments: typed.Arguments) -> tuple[tuple[str, ...], list[Expr]]:
        return tuple(name for name, _ in arguments), [self.expression(it) for _, it in arguments]

    def result_names(self, type: types.Result) -> tuple[str, ...]:
        version = self.selection.top(self.program.routines[type.name].versions, type.below)
        return typed.OUTCOME, typed.SELECTED, *(version.names or ())

    def call(self, node: typed.Call, *, keeps_result: bool) -> Expr:
        given, arguments = self.given(node.arguments)
        declared = self.program.routines[node.routine]
        is_result = keeps_result and isinstance(node.type, types.Result)
        names = self.result_names(types.Result(node.routine, node.below))
        gives = (*names, callees.RETURNED) if is_result or node.below is not None else None
        callee = callees.Routine(node.routine, given, gives, node.below)
        body: list[Stmt] = []
        rests = declared.kind == "move" and not (keeps_result or gives) and self.parts.decks
        if rests:  # what the move has drawn and not stored is discarded when it ends
            arguments = [self.held(argument, body) for argument in arguments]
            loose = self.held(apply("loose", self.parts.loose_cards, effects=STATE), body)
        value: Expr = core.Call((callee,), (Const(node.span), *self.ambient, *arguments))
        if rests:
            rest = apply("rest", self.parts.rest_cards, loose, effects=CHANGES | RISK)
            return core.Do((*body, core.Eval(value)), rest)
        if node.below is not None:  # a replacement takes over the outcome and the names
            value = self.held(value, body)
            for at, key in enumerate(names):
                if at < 2:
                    either = core.Logic("or", (item_of(value, at), Var(self.name(key))))
                    body.append(Set(self.name(key), either))
                elif key in declared.versions[node.below].inherited:
                    body.append(Set(self.name(key), item_of(value, at)))
            value = value if is_result else item_of(value, len(names))
        value = core.pure("record", Record, value) if is_result else value
        return core.after(body, value)

    # Texts and questions

    def template(self, node: typed.Wording, rolled: Sequence[Expr] = ()) -> tuple[Template, Expr]:
        showers = {path: self.parts.shower(value.type) for path, value in node.values}
        operands = pack(*rolled, *(self.peek(value) for _, value in node.values[len(rolled) :]))
        return Template(node.message, showers, node.span), operands

    def words(self, node: typed.Wording | None, rolled: Sequence[Expr] = ()) -> Expr:
        """A text that no rule reads. Where it is not told, its values are left blank."""
        if node is None:
            return NONE
        if not (self.tells and node.values):
            return Const(Phrase(node.message, {path: "…" for path, _ in node.values}))
        cost, (template, operands) = self.cost, self.template(node, rolled)
        self.cost = cost
        return apply("words", template.told, operands)

    def _text(self, node: typed.Wording) -> Expr:
        if not node.values:
            phrase = Phrase(node.message)
            return Const(Text(SOURCE.say(phrase), phrase))
        self.cost += EVENT_COST
        template, operands = self.template(node)
        for _, value in node.values:
            if isinstance(item := types.element(value.type), types.Entity | types.Card):
                topic: core.Topic = "words", item.name
                operands = inline("shown", "{0}", operands, effects=STATE, topic=topic)
        return apply("text", template.kept, operands, effects=RISK)

    def at_hand(self) -> Expr:
        return pack(*(Var(name, True) for name in self.texts))

    def _ask(self, node: typed.Ask) -> Expr:
        numbers = self.sequence(node.bounds) if node.bounds else NONE
        operands = [Const(node.kind), numbers, self.words(node.prompt), self.maybe(node.by)]
        is_text = node.kind == "text"
        operands += self.maybe(node.default), self.at_hand() if is_text else Const(())
        ask = asking.Asker(self.parts, node.span, node.seldom).ask
        return apply("ask", ask, *operands, effects=ASKS | RISK | STATE * is_text)

    def amount(self, node: typed.Amount | None) -> Expr:
        return pack(self.maybe(node.fewest), self.maybe(node.most)) if node else Const((None, 1))

    def _pick(self, node: typed.Pick) -> Expr:
        assert isinstance(node.source.type, types.List)
        item = node.source.type.item
        picker, items = (
            asking.Picker(self.parts, node.span, item, node.seldom),
            self.expression(node.source),
        )
        items = _by_identity(items, item)
        operands = [items, self.amount(node.amount), self.words(node.prompt), self.maybe(node.by)]
        body: list[Stmt] = []
        if node.default:  # it may count on the list not being empty
            operands = [self.held(operand, body) for operand in operands]
            body.append(core.Eval(apply("some", picker.require_some, *operands[:3], effects=RISK)))
        operands.append(self.names(node.default) if node.default else NONE)
        if node.amount is None:
            del operands[1]
        pick = picker.one if node.amount is None else picker.some
        value = apply("pick", pick, *operands, effects=ASKS | RISK | STATE)
        return core.after(body, value)


def telling(event: type[Event], span: Expr, kind: str, *fields: Expr) -> Stmt:
    """Adds an event to the run."""
    rest = "".join(f", {{{at}}}" for at, _ in enumerate(fields, 1))
    code = f"run.events.append({{f}}({{0}}, run.level, {{kind}}{rest}))"
    return core.Eval(inline("tell", code, span, *fields, f=event, kind=kind))


def _by_identity(value: Expr, type: types.Type) -> Expr:
    """Marks where the results of calls are told apart, which exact odds cannot follow."""
    is_result = isinstance(types.element(type), types.Result)
    return inline("identity", "{0}", value) if is_result else value


def item_of(record: Expr, at: int) -> Expr:
    return inline("item", "{0}[{at}]", record, at=at)
