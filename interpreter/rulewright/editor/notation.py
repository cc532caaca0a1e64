"""The dice under the pointer, and what their notation means."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from rulewright.checker.cursor import Lookout
from rulewright.editor.cursor import node_at
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.i18n.template import is_a_roll
from rulewright.source import Source, Span
from rulewright.syntax import ast, dice
from rulewright.syntax.normalize import fold_word

_PLACEHOLDER = re.compile(r"(?<!\\)\{\s*([^{},]*?)\s*[,}]")
_DIGIT_BY_DIGIT = re.compile(r"^1?[dкд](666?)(?![\w!])")


@dataclass(frozen=True)
class Notation:
    """Dice whose count or sides the game works out have no `formula`."""

    span: Span
    written: str
    formula: str | None
    meanings: list[Shown]


def at(file: ast.File, source: Source, offset: int) -> Notation | None:
    """The whole of `1d8 + 2`, but only the `d20` of `d20 + bonus`. Ask only about a word that is no
    declared name."""
    node, trail = node_at(file, Lookout(source.name, offset), _may_be_dice)
    if node is None:
        return None
    span = _in_text(node, offset) if isinstance(node, ast.Quoted) else node.span
    if span is None:
        return None
    if not isinstance(node, ast.Quoted):
        while isinstance(whole := trail[0].node, ast.Arithmetic) and _terms(whole.span.text):
            span, trail = whole.span, trail[1:]
    written = " ".join(fold_word(span.text).split())
    of_table = any(isinstance(it.node, ast.Table) and it.field == "dice" for it in trail)
    if of_table and (formula := _digits(written)) != dice.plain(written):
        return Notation(span, written, formula, [tr("Six-sided dice, read digit by digit.")])
    if terms := _terms(written):
        return Notation(span, written, written, list(map(_sentences, terms)))
    if isinstance(node, ast.Dice) and node.suffixes:
        return Notation(span, written, None, [Joined(tuple(map(_suffix, node.suffixes)), " ")])
    return None


def formula_of_table(node: ast.Expr) -> str:
    return _digits(node.span.text)


def _digits(written: str) -> str:
    """A table reads `d66` as `(d6*10+d6)`."""

    def spelt(found: re.Match[str]) -> str:
        return f"({'+'.join(f'd6*{10**place}' for place in range(len(found[1])))})"

    return _DIGIT_BY_DIGIT.sub(spelt, dice.plain(written))


def _may_be_dice(node: ast.Node) -> bool:
    if isinstance(node, ast.Name):
        return dice.is_like_dice(node.id)
    return isinstance(node, ast.Dice | ast.Quoted)


def _in_text(text: ast.Quoted, offset: int) -> Span | None:
    span = text.span
    for found in _PLACEHOLDER.finditer(span.source.text, span.start, span.end):
        if found.start(1) <= offset <= found.end(1) and is_a_roll(fold_word(found[1])):
            return Span(span.source, *found.span(1))
    return None


def _terms(written: str) -> list[dice.Term]:
    """None of them, unless all of it is dice and numbers."""

    def among(part: dice.Formula) -> Iterator[dice.Term]:
        if isinstance(part, dice.Chain):
            for inner in (part.first, *(operand for _, operand in part.rest)):
                yield from among(inner)
        elif isinstance(part, dice.Term):
            yield part

    try:
        return list(among(dice.formula(written)))
    except dice.NotationError:
        return []


def _sentences(term: dice.Term) -> Shown:
    roll = tr(
        "Roll {count, plural, one {# die} other {# dice}} with faces from {low} to {high}.",
        count=1 if term.count is None else term.count,
        low=term.faces[0],
        high=term.faces[-1],
    )
    return Joined((roll, *map(_suffix, term.suffixes)), " ")


def _suffix(suffix: dice.Suffix) -> Phrase:
    number = suffix.number
    face = tr("its highest face") if number is None else f"{suffix.sign} {number}".strip()
    match suffix.kind:
        case "kh":
            return tr("Keep the highest {number}.", number=number)
        case "kl":
            return tr("Keep the lowest {number}.", number=number)
        case "dh":
            return tr("Drop the highest {number}.", number=number)
        case "dl":
            return tr("Drop the lowest {number}.", number=number)
        case "!":
            return tr("A die that shows {face} adds another die.", face=face)
        case "!!":
            return tr("A die that shows {face} is rolled again and added to.", face=face)
        case "ro":
            return tr("A die that shows {face} is rolled again, once.", face=face)
        case "rr":
            return tr("A die is rolled again for as long as it shows {face}.", face=face)
        case "mi":
            return tr("A die counts as at least {number}.", number=number)
        case "ma":
            return tr("A die counts as at most {number}.", number=number)
        case "cs":
            return tr("Count the dice that show {face}.", face=face)
        case _:
            assert_never(suffix.kind)
