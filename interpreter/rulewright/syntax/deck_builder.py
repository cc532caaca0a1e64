"""Lark's callbacks for decks, cards and tiles: one method for each rule of the grammar."""

from __future__ import annotations

from lark import v_args

from rulewright.syntax import ast
from rulewright.syntax.expression_builder import ExpressionBuilder, Part, name, only, quoted
from rulewright.syntax.tokens import Token

Parameters = tuple[ast.Parameter, ...] | None
Was = tuple[ast.Name, ...]


def label_of(token: Token | None) -> ast.Quoted | None:
    return quoted(token) if token else None


@v_args(inline=True)
class DeckBuilder(ExpressionBuilder):
    def deck(
        self,
        extend: Token | None,
        id: Token,
        label: Token | None,
        was: Was,
        line: Token,
        *rest: Part,
    ) -> ast.Deck:
        return ast.Deck(
            line.span, bool(extend), name(id), label_of(label), only(ast.Note, rest),
            only(ast.Field, rest), only(ast.Action, rest), only(ast.WhenEmpty, rest),
            only(ast.SpotField, rest), only(ast.Member, rest), line.span.to(rest[-1].span), was,
        )  # fmt: skip

    def signature(
        self, id: Token, label: Token | None, given: Parameters, line: Token
    ) -> ast.Action:
        return ast.Action(line.span, name(id), label_of(label), given, ())

    def when_empty(self, reason: Token, line: Token) -> ast.WhenEmpty:
        return ast.WhenEmpty(line.span, quoted(reason))

    def card(
        self,
        replace: Token | None,
        kind: Token,
        id: Token,
        label: Token | None,
        deck: Token,
        was: Was,
        line: Token,
        *rest: Part,
    ) -> ast.Card:
        return ast.Card(
            line.span, "card" if kind.text == "card" else "tile", bool(replace), name(id),
            label_of(label), name(deck),
            only(ast.Note, rest), only(ast.Copies, rest), only(ast.Setting, rest),
            only(ast.Action, rest), only(ast.Entry, rest), only(ast.Point, rest),
            only(ast.Path, rest), line.span.to(rest[-1].span), was,
        )  # fmt: skip

    def card_addition(
        self, _: Token, kind: Token, id: Token, deck: ast.Name | None, line: Token, *rest: Part
    ) -> ast.CardAddition:
        parts = vars(self.card(None, kind, id, None, id, (), line, *rest)).copy()
        parts["deck"] = deck or ast.Name(id.span, "")
        return ast.CardAddition(**parts)

    def copies(self, count: Token, line: Token) -> ast.Copies:
        return ast.Copies(line.span, int(count.text))

    def each(self, id: Token, values: ast.Expr, line: Token) -> ast.Setting:
        return ast.Setting(line.span, name(id), values, True)

    def setting(self, id: Token, value: ast.Expr, line: Token) -> ast.Setting:
        return ast.Setting(line.span, name(id), value, False)

    def action(
        self,
        id: Token,
        label: Token | None,
        given: Parameters,
        line: Token,
        body: ast.Block,
        _: Token,
    ) -> ast.Action:
        return ast.Action(line.span, name(id), label_of(label), given, body)

    def entry_signature(self, given: Parameters, line: Token) -> ast.Action:
        return ast.Action(line.span, ast.Name(line.span, ast.ENTRY), None, given, ())

    def entry(
        self, keys: tuple[ast.Expr, ...], line: Token, body: ast.Block, _: Token
    ) -> ast.Entry:
        return ast.Entry(line.span, keys, body)

    def short_entry(self, keys: tuple[ast.Expr, ...], step: ast.Stmt) -> ast.Entry:
        return ast.Entry(step.span, keys, (step,))

    def spot_field(
        self, id: Token, label: Token | None, type: ast.TypeExpr, deck: ast.Name | None, line: Token
    ) -> ast.SpotField:
        return ast.SpotField(line.span, name(id), label_of(label), type, deck)

    def side_label(self, id: Token, label: Token, line: Token) -> ast.Member:
        return ast.Member(line.span, name(id), quoted(label))

    def side(self, id: Token, label: Token | None, shape: Token, line: Token) -> ast.Point:
        return ast.Point(line.span, name(id), label_of(label), name(shape), False, ())

    def spot(self, kind: Token, id: Token, label: Token | None, *rest: Part) -> ast.Point:
        is_start, marks = kind.text == "start", only(ast.Mark, rest)
        return ast.Point(rest[-1].span, name(id), label_of(label), None, is_start, marks)

    def mark(self, id: Token, value: ast.Expr | None = None) -> ast.Mark:
        return ast.Mark(id.span.to(value.span) if value else id.span, name(id), value)

    def tile_path(self, *tokens: Token) -> ast.Path:
        return ast.Path(tokens[-1].span, tuple(map(name, tokens[:-1])))
