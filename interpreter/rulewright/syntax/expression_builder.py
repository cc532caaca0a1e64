"""Lark's callbacks for expressions: one method for each rule of the grammar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, cast

from lark import Transformer, v_args

from rulewright.i18n.phrase import tr
from rulewright.source import Bracketed, Span
from rulewright.syntax import ast, dice
from rulewright.syntax.normalize import unquote
from rulewright.syntax.tokens import Token

T = TypeVar("T")
Build = Callable[..., ast.Node]
Maybe = ast.Expr | None
Part = ast.Node | Token
Arguments = tuple[tuple[ast.Argument, ...], Span]

Sides = tuple[ast.Expr, str, Span]  # with the suffixes, and the place of the last token
_LONGEST_CHAIN = 100


def leaf(token: Token) -> Part:
    """What a callback is given for a token: a name or a text is a node already."""
    if token.type == "NAME":
        return ast.Name(token.span, token.text)
    return ast.Quoted(token.span, unquote(token.text)) if token.type == "TEXT" else token


def only(kind: type[T], items: tuple[object, ...]) -> tuple[T, ...]:
    return tuple([item for item in items if isinstance(item, kind)])


def _whole(node: Build) -> Build:
    """A rule with the node's fields in order, after any keyword. The node spans all of it."""

    def build(_: object, *parts: Part) -> ast.Node:
        fields = parts[1:] if type(parts[0]) is Token else parts
        return node(parts[0].span.to(parts[-1].span), *fields)

    return build


def _question(node: Build, *fixed: object) -> Build:
    """The node's fields after the `fixed` ones. Its span ends with its prompt."""
    return lambda _, word, *parts: node(word.span.to(parts[-5].span), *fixed, *parts)


def _link(node: ast.Attribute | ast.Index | ast.Call) -> ast.Expr:
    """`a.b[c].d` nests to the left, where the parser's own depth limit does not see it."""
    inner: ast.Expr = node
    for _ in range(_LONGEST_CHAIN):
        if not isinstance(inner, ast.Attribute | ast.Index | ast.Call):
            return node
        inner = inner.callee if isinstance(inner, ast.Call) else inner.owner
    return ast.Malformed(node.span, tr("this path is too long"), tr("split it with a `let`"))


def dice_node(span: Span, written: str, count: Maybe = None) -> ast.Expr:
    try:
        term = dice.term(written)
    except dice.NotationError as fault:
        return ast.Malformed(span, fault.problem, fault.repair, "bad-dice")
    if term.count is not None:
        count = ast.Number(span, term.count)
    return ast.Dice(span, count, term.sides, term.suffixes)


def computed_die(node: ast.Call) -> Maybe:
    """The sides, if a call has the shape of `d(sides)`."""
    match node:
        case ast.Call(callee=ast.Name(id=name), arguments=(ast.Argument(name=None) as sides,)):
            return sides.value if name.lower() in ("d", "к", "д") else None
    return None


def _computed(span: Span, count: Maybe, sides: ast.Expr, suffixes: str) -> ast.Expr:
    try:
        head = span.text[: span.text.rfind(")") + 1]
        return ast.Dice(span, count, sides, dice.suffixes(suffixes, head))
    except dice.NotationError as fault:
        return ast.Malformed(span, fault.problem, fault.repair, "bad-dice")


@v_args(inline=True)
class ExpressionBuilder(Transformer[Token, object]):
    def _only_child(self, child: T) -> T:
        return child

    where = order = by = usual = dots = plus = minus = times = variable = text = _only_child
    alternative = any_word = if_word = elif_word = not_word = ask_word = pick_word = new_word = (
        _only_child
    )
    open_round = close_round = open_square = close_square = _only_child

    range = bounds = _whole(ast.Range)
    comparison = _whole(ast.Compare)
    not_ = _whole(ast.Not)
    conditional = _whole(ast.Conditional)
    named = _whole(ast.Argument)
    ranged_amount = _whole(ast.Amount)
    ask_yes_no = _question(ast.Ask, "yes_no", None)
    ask_text = _question(ast.Ask, "text", None)
    ask_number = _question(ast.Ask, "number")
    pick_one = _question(ast.Pick, None)
    pick_several = _question(ast.Pick)

    def secretly(self, word: Token) -> Span:
        return word.span

    seldom = secretly

    def number(self, digits: Token) -> ast.Number:
        return ast.Number(digits.span, int(digits.text))

    def constant(self, word: Token) -> ast.Constant:
        return ast.Constant(word.span, {"true": True, "false": False, "none": None}[word.text])

    def integer(self, *tokens: Token) -> ast.Number:
        span = tokens[0].span.to(tokens[-1].span)
        return ast.Number(span, int("".join(token.text for token in tokens)))

    def die(self, die: Token) -> ast.Expr:
        return dice_node(die.span, die.text)

    pool = die

    def counted_pool(self, bracket: Token, count: ast.Expr, _: Token, die: Token) -> ast.Expr:
        return dice_node(bracket.span.to(die.span), die.text, count)

    def computed_sides(self, sides: ast.Expr, close: Token, suffixes: Token | None) -> Sides:
        return sides, suffixes.text if suffixes else "", (suffixes or close).span

    def computed_pool(self, first: Token, *rest: Part) -> ast.Expr:
        count = self.number(first) if first.type == "NUMBER" else cast(ast.Expr, rest[0])
        sides, suffixes, last = cast(Sides, rest[-1])
        return _computed(first.span.to(last), count, sides, suffixes)

    def suffixed_call(self, callee: ast.Expr, arguments: Arguments, suffixes: Token) -> ast.Expr:
        """`d(sides)!`, which without its suffix looks like a call."""
        span = callee.span.to(suffixes.span)
        if sides := computed_die(ast.Call(span, callee, arguments[0])):
            return _computed(span, None, sides, suffixes.text)
        problem = tr("`{word}` does not fit here", word=suffixes.text)
        return ast.Malformed(suffixes.span, problem, tr("a suffix goes right after its dice"))

    def bracketed(self, opening: Token, inner: ast.Expr, close: Token) -> ast.Expr:
        at = inner.span
        return replace(
            inner, span=Bracketed(at.source, at.start, at.end, opening.span.to(close.span))
        )

    def list_(self, bracket: Token, *rest: Part) -> ast.ListOf:
        return ast.ListOf(bracket.span.to(rest[-1].span), cast(tuple[ast.Expr, ...], rest[:-1]))

    def attribute(self, owner: ast.Expr, name: ast.Name) -> ast.Expr:
        return _link(ast.Attribute(owner.span.to(name.span), owner, name))

    def index(self, owner: ast.Expr, key: ast.Expr, close: Token) -> ast.Expr:
        return _link(ast.Index(owner.span.to(close.span), owner, key))

    def call(self, callee: ast.Expr, arguments: Arguments) -> ast.Expr:
        return _link(ast.Call(callee.span.to(arguments[1]), callee, arguments[0]))

    def new(self, word: Token, entity: ast.Name, arguments: Arguments) -> ast.New:
        return ast.New(word.span.to(arguments[1]), entity, arguments[0])

    def arguments(self, *children: Part) -> Arguments:
        return only(ast.Argument, children), children[-1].span

    def positional(self, value: ast.Expr) -> ast.Argument:
        return ast.Argument(value.span, None, value)

    def negative(self, sign: Token, operand: ast.Expr) -> ast.Expr:
        span = sign.span.to(operand.span)
        if isinstance(operand, ast.Number):
            return ast.Number(span, -operand.value)
        return ast.Negative(span, operand)

    def sum(self, first: ast.Expr, *rest: Part) -> ast.Arithmetic:
        signs, terms = only(Token, rest), cast(tuple[ast.Expr, ...], rest[1::2])
        steps = tuple((sign.text, term) for sign, term in zip(signs, terms, strict=True))
        return ast.Arithmetic(first.span.to(rest[-1].span), first, steps)

    product = table_dice = sum

    def comparator(self, *words: Token) -> str:
        return " ".join(word.text for word in words)

    def conjunction(self, *operands: ast.Expr) -> ast.Logic:
        return ast.Logic(operands[0].span.to(operands[-1].span), "and", operands)

    def disjunction(self, *operands: ast.Expr) -> ast.Logic:
        return ast.Logic(operands[0].span.to(operands[-1].span), "or", operands)

    def filtered(self, head: ast.Expr, where: Maybe, order: Maybe) -> ast.Expr:
        span = head.span.to((order or where or head).span)
        match head:
            case ast.Compare(left=ast.Name() as variable, operator="in"):
                return ast.Query(span, variable, head.right, where, order, None)
        problem = tr("`where` and `sorted by` need a name for each item")
        repair = tr("write it as `item in {list} where …`", list=head.span.text)
        return ast.Malformed(head.span, problem, repair)

    def ordered(self, head: ast.Expr, order: ast.Expr) -> ast.Expr:
        return self.filtered(head, None, order)

    def mapped(
        self, value: ast.Expr, name: ast.Name, source: ast.Expr, where: Maybe, order: Maybe
    ) -> ast.Query:
        span = value.span.to((order or where or source).span)
        return ast.Query(span, name, source, where, order, value)

    def exact_amount(self, count: ast.Expr) -> ast.Amount:
        return ast.Amount(count.span, None, count)

    def capped_amount(self, most: ast.Expr) -> ast.Amount:
        return ast.Amount(most.span, ast.Number(most.span, 0), most)

    def any_amount(self, word: Token) -> ast.Amount:
        return ast.Amount(word.span, ast.Number(word.span, 0), None)
