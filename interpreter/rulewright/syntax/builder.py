"""Lark's callbacks for declarations and statements: one method for each rule of the grammar."""

from __future__ import annotations

from typing import Literal, TypeVar, cast

from lark import v_args

from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.deck_builder import DeckBuilder, Parameters, Was, label_of
from rulewright.syntax.expression_builder import Arguments, Part, name, only, quoted
from rulewright.syntax.tokens import Token

T = TypeVar("T")
Body = tuple[Span, ast.Block]
Among = tuple[ast.Expr, ast.Quoted | None]
Budget = tuple[Literal["exactly", "up to", "from"], ast.Expr]
Address = tuple[ast.Quoted | None, ast.Expr | None]


def _kind(word: Token) -> ast.RoutineKind:
    return cast(ast.RoutineKind, word.text)


def _fallback(rest: tuple[Part, ...]) -> ast.Arm | None:
    return rest[-2] if isinstance(rest[-2], ast.Arm) else None


@v_args(inline=True)
class Builder(DeckBuilder):
    def _first(self, child: T) -> T:
        return child

    def _all(self, *children: T) -> tuple[T, ...]:
        return children

    start = block = preface = sections = parameters = patterns = keys = _all
    extending = replacing = removable = routine_kind = hidden = else_word = else_line = _first
    whole_deck = card_kind = spot_kind = _first
    returns = initial = annotation = holder = guard = cost = _first

    # Modules and overlays

    def module(
        self, change: Token | None, id: Token, label: Token | None, line: Token, *rest: Part
    ) -> ast.Module:
        inside = tuple(item for item in rest if isinstance(item, ast.Declaration))
        notes, relations = only(ast.Note, rest), only(ast.Relation, rest)
        word = change.text if change else None
        return ast.Module(
            line.span, word == "extend", word == "replace", name(id), label_of(label), notes,
            relations, inside,
        )  # fmt: skip

    def relation(self, word: Token, modules: tuple[ast.Name, ...], line: Token) -> ast.Relation:
        return ast.Relation(line.span, "needs" if word.text == "needs" else "excludes", modules)

    def removal(self, kind: Token, id: Token, line: Token) -> ast.Removal:
        return ast.Removal(line.span, kind.text, name(id))

    def addition(
        self, _: Token, kind: Token, id: Token, line: Token, body: ast.Block, *rest: Part
    ) -> ast.Addition:
        sections, options = only(ast.Section, rest), only(ast.Option, rest)
        extent = line.span.to(rest[-1].span)
        return ast.Addition(line.span, _kind(kind), name(id), body, sections, options, extent)

    def added_option(
        self,
        id: Token,
        label: Token | None,
        beside: Token,
        cost: ast.Expr | None,
        guard: ast.Expr | None,
        body: Body,
    ) -> ast.Option:
        return ast.Option(body[0], name(id), label_of(label), cost, guard, body[1], name(beside))

    # Moves, checks and rules

    def routine(
        self,
        replace: Token | None,
        kind: Token,
        id: Token,
        label: Token | None,
        parameters: Parameters,
        returns: ast.TypeExpr | None,
        by: ast.Name | None,
        uses: ast.Uses | None,
        line: Token,
        notes: tuple[ast.Note, ...],
        body: ast.Block,
        sections: tuple[ast.Section, ...],
        end: Token,
    ) -> ast.Routine:
        return ast.Routine(
            line.span, _kind(kind), bool(replace), name(id), label_of(label), parameters, returns,
            by, uses, notes, body, sections, line.span.to(end.span),
        )  # fmt: skip

    def by_role(self, id: Token) -> ast.Name:
        return name(id)

    per = entries_in = by_role

    def uses(self, check: Token, bindings: Arguments | None) -> ast.Uses:
        return ast.Uses(check.span, name(check), bindings[0] if bindings else ())

    def when(self, text: Token, line: Token) -> ast.Note:
        return ast.Note(line.span, "when", quoted(text))

    def about(self, text: Token, line: Token) -> ast.Note:
        return ast.Note(line.span, "about", quoted(text))

    def section(self, outcomes: tuple[ast.Name, ...], body: Body) -> ast.Section:
        return ast.Section(body[0], outcomes, body[1])

    def parameter(
        self,
        id: Token,
        label: Token | None,
        type: ast.TypeExpr,
        among: Among | None,
        default: ast.Expr | None,
    ) -> ast.Parameter:
        source, reason = among or (None, None)
        span = id.span.to((default or reason or source or type).span)
        return ast.Parameter(span, name(id), label_of(label), type, source, reason, default)

    def among(self, source: ast.Expr, reason: ast.Quoted | None) -> Among:
        return source, reason

    def names(self, *ids: Token) -> tuple[ast.Name, ...]:
        return tuple(name(id) for id in ids)

    was = names

    # What a game tracks

    def entity(
        self,
        extend: Token | None,
        id: Token,
        label: Token | None,
        was: Was,
        line: Token,
        *rest: Part,
    ) -> ast.Entity:
        fields, shown = only(ast.Field, rest), only(ast.Quoted, rest)
        head, extent = (name(id), label_of(label)), line.span.to(rest[-1].span)
        return ast.Entity(line.span, bool(extend), *head, fields, shown, extent, was)

    def shown(self, text: Token, _: Token) -> ast.Quoted:
        return quoted(text)

    def state(self, field: ast.Field) -> ast.State:
        return ast.State(field.span, field)

    def field(
        self,
        id: Token,
        label: Token | None,
        hidden: Token | None,
        type: ast.TypeExpr,
        per: ast.Name | None,
        default: ast.Expr | None,
        was: Was,
        line: Token,
    ) -> ast.Field:
        return ast.Field(
            line.span, name(id), label_of(label), bool(hidden), type, per, default, was
        )

    def enum(
        self,
        extend: Token | None,
        id: Token,
        label: Token | None,
        was: Was,
        line: Token,
        *rest: Part,
    ) -> ast.Enum:
        members, extent = only(ast.Member, rest), line.span.to(rest[-1].span)
        return ast.Enum(line.span, bool(extend), name(id), label_of(label), members, extent, was)

    def member(self, id: Token, label: Token | None, was: Was) -> ast.Member:
        return ast.Member(id.span, name(id), label_of(label), was)

    def role(self, id: Token, label: Token | None, line: Token) -> ast.Role:
        return ast.Role(line.span, name(id), label_of(label))

    def event(self, id: Token, label: Token | None, given: Parameters, line: Token) -> ast.Event:
        return ast.Event(line.span, name(id), label_of(label), given or ())

    def handler(
        self, id: Token, given: Parameters, line: Token, body: ast.Block, end: Token
    ) -> ast.Handler:
        return ast.Handler(line.span, name(id), given, body, line.span.to(end.span))

    def invariant(
        self, replace: Token | None, id: Token, label: Token | None, holds: ast.Expr, line: Token
    ) -> ast.Invariant:
        return ast.Invariant(line.span, bool(replace), name(id), label_of(label), holds)

    def named_type(self, id: Token) -> ast.Name:
        return name(id)

    def optional_type(self, inner: ast.TypeExpr) -> ast.OptionalType:
        return ast.OptionalType(inner.span, inner)

    def list_type(self, item: ast.TypeExpr) -> ast.ListType:
        return ast.ListType(item.span, item)

    def spot_type(self, deck: Token) -> ast.SpotType:
        return ast.SpotType(deck.span, name(deck))

    def range_type(
        self, low: ast.Number | None, dots: Token, high: ast.Number | None
    ) -> ast.RangeType:
        band = self.band(low, dots, high)
        return ast.RangeType(band.span, band.low, band.high)

    def integer(self, *tokens: Token) -> ast.Number:
        span = tokens[0].span.to(tokens[-1].span)
        return ast.Number(span, int("".join(token.text for token in tokens)))

    # Statements

    def body(self, first: Token | ast.Stmt, *rest: ast.Stmt) -> Body:
        """The span of the heading line, and the steps below it or after its colon."""
        return first.span, (rest if isinstance(first, Token) else (first,))

    def let(
        self,
        id: Token,
        label: Token | None,
        type: ast.TypeExpr | None,
        value: ast.Expr,
        line: Token,
    ) -> ast.Let:
        return ast.Let(line.span, name(id), label_of(label), type, value)

    def assign(self, target: ast.Expr, operator: Token, value: ast.Expr, line: Token) -> ast.Assign:
        return ast.Assign(line.span, target, operator.text, value)

    def perform(self, call: ast.Call | ast.New, line: Token) -> ast.Perform:
        return ast.Perform(line.span, call)

    def say(self, text: ast.Expr, line: Token) -> ast.Say:
        return ast.Say(line.span, text)

    def outcome(self, id: Token, label: Token | None, *rest: Token) -> ast.Outcome:
        return ast.Outcome(rest[-1].span, name(id), label_of(label), self.names(*rest[:-1]))

    def require(self, condition: ast.Expr, reason: ast.Quoted | None, line: Token) -> ast.Require:
        return ast.Require(line.span, condition, reason)

    def reason(self, text: Token) -> ast.Quoted:
        return quoted(text)

    def refuse(self, reason: Token, line: Token) -> ast.Refuse:
        return ast.Refuse(line.span, quoted(reason))

    def return_(self, value: ast.Expr | None, line: Token) -> ast.Return:
        return ast.Return(line.span, value)

    def stop(self, line: Token) -> ast.Stop:
        return ast.Stop(line.span)

    def emit(self, event: Token, arguments: Arguments | None, line: Token) -> ast.Emit:
        return ast.Emit(line.span, name(event), arguments[0] if arguments else ())

    def pay(
        self, amount: ast.Expr, purse: ast.Expr, reason: ast.Quoted | None, line: Token
    ) -> ast.Pay:
        return ast.Pay(line.span, amount, purse, reason)

    def limit(
        self,
        times: ast.Expr,
        event: Token,
        holder: ast.Expr | None,
        reason: ast.Quoted | None,
        line: Token,
    ) -> ast.Limit:
        return ast.Limit(line.span, times, name(event), holder, reason)

    def delete(self, target: ast.Expr, line: Token) -> ast.Delete:
        return ast.Delete(line.span, target)

    def if_(self, *children: Part | None) -> ast.If:
        arms = only(ast.Arm, children)
        return ast.If(arms[0].span, arms)

    def arm(self, condition: ast.Expr, line: Token, body: ast.Block) -> ast.Arm:
        return ast.Arm(line.span, condition, body)

    def otherwise(self, line: Token, body: ast.Block) -> ast.Arm:
        return ast.Arm(line.span, None, body)

    def match(self, subject: ast.Expr, line: Token, *rest: Part) -> ast.Match:
        return ast.Match(line.span, subject, only(ast.Case, rest), _fallback(rest))

    def case(
        self,
        patterns: tuple[ast.Band | ast.Name | ast.Quoted, ...],
        guard: ast.Expr | None,
        body: Body,
    ) -> ast.Case:
        return ast.Case(body[0], patterns, guard, body[1])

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

    def named_pattern(self, id: Token) -> ast.Name:
        return name(id)

    def text_pattern(self, text: Token) -> ast.Quoted:
        return quoted(text)

    def choose(
        self, amount: ast.Amount, to: Address, default: ast.Expr | None, line: Token, *rest: Part
    ) -> ast.Choose:
        return ast.Choose(line.span, amount, *to, default, only(ast.Option, rest), _fallback(rest))

    def spend(self, budget: Budget, to: Address, line: Token, *rest: Part) -> ast.Spend:
        return ast.Spend(line.span, *budget, *to, only(ast.Option, rest))

    def exact_budget(self, amount: ast.Expr) -> Budget:
        return "exactly", amount

    def open_budget(self, amount: ast.Expr) -> Budget:
        return "up to", amount

    def held_budget(self, purse: ast.Expr) -> Budget:
        return "from", purse

    def address(self, *parts: Token | ast.Expr | None) -> Address:
        prompt = next((quoted(part) for part in parts if isinstance(part, Token)), None)
        return prompt, next((part for part in parts if part and not isinstance(part, Token)), None)

    def option(
        self,
        id: Token,
        label: Token | None,
        cost: ast.Expr | None,
        guard: ast.Expr | None,
        body: Body,
    ) -> ast.Option:
        return ast.Option(body[0], name(id), label_of(label), cost, guard, body[1])

    def for_(
        self,
        id: Token,
        source: ast.Expr,
        where: ast.Expr | None,
        order: ast.Expr | None,
        line: Token,
        body: ast.Block,
        _: Token,
    ) -> ast.For:
        return ast.For(line.span, ast.Query(line.span, name(id), source, where, order, None), body)

    def while_(self, condition: ast.Expr, line: Token, body: ast.Block, _: Token) -> ast.While:
        return ast.While(line.span, condition, body)
