"""Lark's callbacks for declarations and statements: one for each rule of the grammar.

Most rules list their node's fields in order, and so need only say which node they make.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import UnionType
from typing import Literal, TypeVar

from lark import v_args

from rulewright.i18n.phrase import tr
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.expression_builder import Arguments, ExpressionBuilder, Maybe, Part, only
from rulewright.syntax.tokens import Token

T = TypeVar("T")
Build = Callable[..., ast.Node]
Label = ast.Quoted | None
Parameters = tuple[ast.Parameter, ...] | None
Among = tuple[ast.Expr, Label] | None
Bound = ast.Number | ast.Name | None
Body = tuple[Span, ast.Block]
Budget = tuple[Literal["exactly", "up to", "from"], ast.Expr]
Address = tuple[Label, Maybe]

_IN_DECK = ast.Note, ast.Field, ast.Action, ast.WhenEmpty, ast.SpotField, ast.Member, ast.Require
_IN_CARD = ast.Note, ast.Copies, ast.Setting, ast.Action, ast.Entry, ast.Point, ast.Path


def _made(node: Build, *parts: object) -> ast.Node:
    """The line that ends among the parts is the node's span. An `end` is no field."""
    line = only(Token, parts)[0]
    return node(line.span, *[part for part in parts if type(part) is not Token])


def _extent(parts: tuple[Part, ...]) -> Span:
    line, *_, end = only(Token, parts)
    return line.span.to(end.span)


def _line(node: Build, *fixed: object) -> Build:
    """A rule with the node's fields in order, but for the `fixed` ones at their end."""
    return lambda _, *parts: _made(node, *parts, *fixed)


def _branch(node: Build) -> Build:
    """The same for a rule that ends in a `body`."""
    return lambda _, *parts: node(parts[-1][0], *parts[:-1], parts[-1][1])


def _around(node: Build) -> Build:
    """A node of one field, whose span it shares."""
    return lambda _, inner: node(inner.span, inner)


def _holder(node: Build, *kinds: type[ast.Node]) -> Build:
    """A heading that may `extend` or `replace` and ends in `was`, over lines of these kinds."""

    def build(_: object, change: str | None, *parts: Part) -> ast.Node:
        at = [type(part) for part in parts].index(Token)
        *heading, was, line = parts[: at + 1]
        groups = (only(kind, parts[at:]) for kind in kinds)
        return node(line.span, bool(change), *heading, *groups, _extent(parts), was)

    return build


def _member(node: Build, *kinds: type[ast.Node] | UnionType) -> Build:
    """A preset or an ability, over lines of these kinds."""

    def build(_: object, change: str | None, *parts: Part) -> ast.Node:
        name, label, entity, was, line, *rest = parts
        groups = (tuple(part for part in rest if isinstance(part, kind)) for kind in kinds)
        changes = change == "extend", change == "replace"
        return node(line.span, *changes, name, label, entity, *groups, _extent(parts), was)

    return build


def _table(
    change: str | None, name: ast.Name, label: Label, dice: Maybe, file: Label, *rest: Part
) -> ast.Table:
    line, notes, rows = rest[0].span, only(ast.Note, rest), only(ast.Row, rest)
    routine = None, None, None, None, notes, (), (), line.to(rest[-1].span), False
    return ast.Table(line, bool(change), "table", name, label, *routine, dice, rows, file)


def _fallback(rest: tuple[Part, ...]) -> ast.Arm | None:
    return rest[-2] if isinstance(rest[-2], ast.Arm) else None


@v_args(inline=True)
class Builder(ExpressionBuilder):
    def _first(self, child: T, *_: Token) -> T:
        return child

    def _all(self, *children: T) -> tuple[T, ...]:
        return children

    def _word(self, keyword: Token) -> str:
        return keyword.text

    start = block = preface = sections = parameters = patterns = keys = names = was = among = _all
    summary = _all
    else_word = else_line = returns = initial = annotation = guard = cost = _first
    remark = seen_by = during = on_outcomes = of_kind = from_file = _first
    holders = _all
    by_role = per = entries_in = shown = reason = named_type = named_pattern = text_pattern = _first
    extending = replacing = removable = whole_deck = hidden = _word
    routine_kind = card_kind = spot_kind = hook_time = extreme = _word

    # Modules and overlays

    removal = _line(ast.Removal)

    def module(
        self, change: str | None, name: ast.Name, label: Label, line: Token, *rest: Part
    ) -> ast.Module:
        inside = tuple(item for item in rest if isinstance(item, ast.Declaration))
        notes, relations = only(ast.Note, rest), only(ast.Relation, rest)
        extends, replaces = change == "extend", change == "replace"
        return ast.Module(line.span, extends, replaces, name, label, notes, relations, inside)

    def relation(self, word: Token, modules: tuple[ast.Name, ...], line: Token) -> ast.Relation:
        return ast.Relation(line.span, "needs" if word.text == "needs" else "excludes", modules)

    def addition(self, _: str, *parts: Part) -> ast.Node:
        kind, name, line, notes, body = parts[:5]
        sections, options = only(ast.Section, parts), only(ast.Option, parts)
        return _made(ast.Addition, kind, name, line, notes, body, sections, options, _extent(parts))

    def added_option(
        self, name: ast.Name, label: Label, beside: ast.Name, cost: Maybe, guard: Maybe, body: Body
    ) -> ast.Option:
        return ast.Option(body[0], name, label, cost, guard, body[1], beside)

    # Moves, checks and rules

    when = _line(ast.Note, "when")
    about = _line(ast.Note, "about")
    call_wording = _line(ast.Note, "shown")
    section = _branch(ast.Section)

    def routine(self, change: str | None, *parts: Part) -> ast.Node:
        return _made(ast.Routine, change == "replace", *parts, _extent(parts), change == "hidden")

    def uses(self, check: ast.Name, bindings: Arguments | None) -> ast.Uses:
        return ast.Uses(check.span, check, bindings[0] if bindings else ())

    def parameter(
        self, name: ast.Name, label: Label, type: ast.TypeExpr, among: Among, default: Maybe
    ) -> ast.Parameter:
        source, reason = among or (None, None)
        span = name.span.to((default or reason or source or type).span)
        return ast.Parameter(span, name, label, type, source, reason, default)

    def secret_parameter(
        self, name: ast.Name, label: Label, type: ast.TypeExpr, among: Among, secretly: Span
    ) -> ast.Parameter:
        return replace(self.parameter(name, label, type, among, None), secretly=secretly)

    def secret_among(self, source: ast.Expr, reason: Label = None) -> Among:
        return source, reason

    # Hooks and abilities

    ability = _member(ast.Ability, ast.Note, ast.Lasts, ast.Hook | ast.Handler | ast.Routine)

    def hook(self, time: str, name: ast.Name, on: Part | None, *rest: Part) -> ast.Node:
        return _made(ast.Hook, time, name, on or (), *rest, _extent(rest))

    def lasts(self, count: Token, event: ast.Name, line: Token) -> ast.Lasts:
        return ast.Lasts(line.span, int(count.text), event)

    # Tables, presets and spreadsheets

    banded_row = _line(ast.Row)
    preset = _member(ast.Preset, ast.Note, ast.Setting)

    def listed_table(
        self,
        change: str | None,
        name: ast.Name,
        label: Label,
        dice: Maybe,
        file: Label,
        line: Token,
    ) -> ast.Table:
        return _table(change, name, label, dice, file, line)

    def table(
        self, change: str | None, name: ast.Name, label: Label, dice: Maybe, *rest: Part
    ) -> ast.Table:
        return _table(change, name, label, dice, None, *rest)

    def weighted_table(
        self, change: str | None, name: ast.Name, label: Label, *rest: Part
    ) -> ast.Table:
        return _table(change, name, label, None, None, *rest)

    def table_addition(self, _: str, name: ast.Name, *rest: Part) -> ast.TableAddition:
        rows = only(ast.Row, rest)
        return ast.TableAddition(rest[0].span, "table", name, (), (), (), (), _extent(rest), rows)

    def weighted_row(self, value: ast.Expr, weight: Token | None, line: Token) -> ast.Row:
        return ast.Row(line.span, (), value, int(weight.text) if weight else 1)

    def card_rows(self, deck: ast.Name, file: ast.Quoted, line: Token) -> ast.Spreadsheet:
        return ast.Spreadsheet(line.span, "cards", deck, file)

    def preset_rows(self, entity: ast.Name, file: ast.Quoted, line: Token) -> ast.Spreadsheet:
        return ast.Spreadsheet(line.span, "presets", entity, file)

    # Players and strategies

    preference = _line(ast.Preference)

    def players(
        self, change: str | None, fewest: Token, most: Token | None, entity: ast.Name, line: Token
    ) -> ast.Players:
        return ast.Players(
            line.span, bool(change), int(fewest.text), int((most or fewest).text), entity
        )

    def strategy(
        self, change: str | None, name: ast.Name, label: Label, given: Parameters, *rest: Part
    ) -> ast.Strategy:
        lines = only(ast.Note, rest), only(ast.Preference, rest)
        return ast.Strategy(rest[0].span, bool(change), name, label, given, *lines, _extent(rest))

    def ranking(self, end: Literal["highest", "lowest"], value: ast.Expr) -> ast.Ranking:
        return ast.Ranking(value.span, end, value)

    def guard_last(
        self, subject: ast.Name | ast.Ranking, during: ast.Name, guard: ast.Expr, line: Token
    ) -> ast.Preference:
        return ast.Preference(line.span, subject, guard, during)

    # What a game tracks

    enum = _holder(ast.Enum, ast.Member)
    role = _line(ast.Role)
    state = _around(ast.State)
    optional_type = _around(ast.OptionalType)
    list_type = _around(ast.ListType)
    spot_type = _around(ast.SpotType)
    zone_type = _around(ast.ZoneType)

    def entity(self, change: str | None, *parts: Part) -> ast.Node:
        build = _holder(
            partial(ast.Entity, hidden=change == "hidden"), ast.Field, ast.Quoted, ast.Note
        )
        return build(self, change == "extend", *parts)

    def field(self, name: ast.Name, label: Label, hidden: str | None, *rest: Part) -> ast.Node:
        type, per, seen_by, default, was, about, line = rest
        head = name, label, bool(hidden), type, per, default, was
        return _made(ast.Field, *head, False, seen_by or (), about, line)

    def member(self, name: ast.Name, label: Label, was: tuple[ast.Name, ...]) -> ast.Member:
        return ast.Member(name.span, name, label, was)

    def event(
        self, name: ast.Name, label: Label, given: Parameters, about: Label, line: Token
    ) -> ast.Event:
        return ast.Event(line.span, name, label, given or (), about)

    def handler(self, *parts: Part) -> ast.Node:
        return _made(ast.Handler, *parts, _extent(parts))

    def invariant(self, change: str | None, *parts: Part) -> ast.Node:
        return _made(ast.Invariant, bool(change), *parts)

    def changed_field(self, _: str, field: ast.Field) -> ast.Field:
        return replace(field, replaces=True)

    def changed_state(self, word: str, field: ast.Field) -> ast.State:
        return ast.State(field.span, self.changed_field(word, field))

    def range_type(self, low: Bound, dots: Token, high: Bound) -> ast.RangeType:
        ends = (end.value if isinstance(end, ast.Number) else end for end in (low, high))
        return ast.RangeType((low or dots).span.to((high or dots).span), *ends)

    def preset_type(self, entity: ast.Name) -> ast.MemberType:
        return ast.MemberType(entity.span, "preset", entity)

    def ability_type(self, entity: ast.Name) -> ast.MemberType:
        return ast.MemberType(entity.span, "ability", entity)

    # Decks, cards and tiles

    deck = _holder(ast.Deck, *_IN_DECK)
    signature = _line(ast.Action, ())
    when_empty = _line(ast.WhenEmpty)
    spot_field = _line(ast.SpotField)
    side_label = _line(ast.Member)
    card = _holder(ast.Card, *_IN_CARD)
    each = _line(ast.Setting, True)
    setting = _line(ast.Setting, False)
    action = _line(ast.Action)
    entry = _line(ast.Entry)
    side = _line(ast.Point, False, ())

    def card_addition(
        self, _: str, kind: str, name: ast.Name, deck: ast.Name | None, *rest: Part
    ) -> ast.Node:
        heading = False, kind, name, None, deck or ast.Name(name.span, ""), rest[0]
        groups = (only(each, rest) for each in _IN_CARD)
        return _made(ast.CardAddition, *heading, *groups, _extent(rest))

    def copies(self, count: Token, line: Token) -> ast.Copies:
        return ast.Copies(line.span, int(count.text))

    def entry_signature(self, given: Parameters, line: Token) -> ast.Action:
        return ast.Action(line.span, ast.Name(line.span, ast.ENTRY), None, given, None, ())

    def short_entry(self, keys: tuple[ast.Expr, ...], step: ast.Stmt) -> ast.Entry:
        return ast.Entry(step.span, keys, (step,))

    def spot(self, kind: str, name: ast.Name, label: Label, *rest: Part) -> ast.Point:
        return ast.Point(rest[-1].span, name, label, None, kind == "start", only(ast.Mark, rest))

    def mark(self, name: ast.Name, value: Maybe = None) -> ast.Mark:
        return ast.Mark(name.span.to((value or name).span), name, value)

    def tile_path(self, *parts: Part) -> ast.Path:
        return ast.Path(parts[-1].span, only(ast.Name, parts))

    # Statements

    let = _line(ast.Let)
    perform = _line(ast.Perform)
    say = _line(ast.Say)
    require = _line(ast.Require)
    refuse = _line(ast.Refuse)
    return_ = _line(ast.Return)
    stop = _line(ast.Stop)
    pay = _line(ast.Pay)
    limit = _line(ast.Limit)
    delete = _line(ast.Delete)
    put = _line(ast.Put)
    deal = _line(ast.Deal)
    arm = _line(ast.Arm)
    while_ = _line(ast.While)
    case = _branch(ast.Case)
    option = _branch(ast.Option)

    def body(self, first: Token | ast.Stmt, *rest: ast.Stmt) -> Body:
        """The span of the heading line, and the steps below it or after its colon."""
        return first.span, (rest if isinstance(first, Token) else (first,))

    def assign(self, target: ast.Expr, operator: Token, value: ast.Expr, line: Token) -> ast.Assign:
        typed, at = line.span.source.text, operator.span.start
        if typed[at : at + 2] == "=+" and " " in (typed[at - 1], typed[at + 2]):
            problem = tr("`={sign}` is back to front", sign="+")
            value = ast.Malformed(operator.span, problem, tr("write `{sign}=`", sign="+"))
        return ast.Assign(line.span, target, operator.text, value)

    def outcome(self, name: ast.Name, label: Label, *rest: Part) -> ast.Outcome:
        return ast.Outcome(rest[-1].span, name, label, only(ast.Name, rest))

    def emit(self, event: ast.Name, arguments: Arguments | None, line: Token) -> ast.Emit:
        return ast.Emit(line.span, event, arguments[0] if arguments else ())

    def if_(self, *children: Part | None) -> ast.If:
        arms = only(ast.Arm, children)
        return ast.If(arms[0].span, arms)

    def otherwise(self, line: Token, body: ast.Block) -> ast.Arm:
        return ast.Arm(line.span, None, body)

    def match(self, subject: ast.Expr, line: Token, *rest: Part) -> ast.Match:
        return ast.Match(line.span, subject, only(ast.Case, rest), _fallback(rest))

    def fallback(self, _: Token, body: Body) -> ast.Arm:
        return ast.Arm(body[0], None, body[1])

    def exactly(self, number: ast.Number) -> ast.Band:
        return ast.Band(number.span, number.value, number.value)

    def or_more(self, number: ast.Number, sign: Token) -> ast.Band:
        return self.band(number, sign, None)

    def or_less(self, number: ast.Number, sign: Token) -> ast.Band:
        return ast.Band(number.span.to(sign.span), None, number.value)

    def band(self, low: ast.Number | None, sign: Token, high: ast.Number | None) -> ast.Band:
        span = (low or sign).span.to((high or sign).span)
        return ast.Band(span, low.value if low else None, high.value if high else None)

    def choose(
        self,
        amount: ast.Amount,
        to: Address,
        default: Maybe,
        seldom: Span | None,
        secretly: Span | None,
        *rest: Part,
    ) -> ast.Choose:
        options, otherwise = only(ast.Option, rest), _fallback(rest)
        return ast.Choose(rest[0].span, amount, *to, default, options, otherwise, seldom, secretly)

    def spend(self, budget: Budget, to: Address, secretly: Span | None, *rest: Part) -> ast.Spend:
        return ast.Spend(rest[0].span, *budget, *to, only(ast.Option, rest), secretly)

    def exact_budget(self, amount: ast.Expr) -> Budget:
        return "exactly", amount

    def open_budget(self, amount: ast.Expr) -> Budget:
        return "up to", amount

    def held_budget(self, purse: ast.Expr) -> Budget:
        return "from", purse

    def address(self, prompt: Label = None, by: Maybe = None) -> Address:
        return prompt, by

    def answerer_first(self, by: ast.Expr, prompt: Label) -> Address:
        return prompt, by

    def for_(
        self, name: ast.Name, source: ast.Expr, where: Maybe, order: Maybe, line: Token, *rest: Part
    ) -> ast.Node:
        return _made(ast.For, ast.Query(line.span, name, source, where, order, None), line, *rest)
