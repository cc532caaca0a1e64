"""The kinds of mistake. Each finds every site in a file where it can be made."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from planting.edits import Edit, RuleFile, Siblings, Site
from rulewright.source import Span
from rulewright.syntax import ast

Sites = Iterator[Site]
Kind = Callable[[RuleFile, Siblings], Sites]

_OPPOSITES = {
    "+": "-", "-": "+", "+=": "-=", "-=": "+=", "and": "or", "or": "and",
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==",
    "true": "false", "false": "true",
}  # fmt: skip
_DICE = (4, 6, 8, 10, 12, 20, 100)
_NAMING_A_USE = (ast.Attribute, ast.Argument, ast.Outcome, ast.Setting, ast.Mark, ast.Addition)


def _flipped(spans: Iterator[Span]) -> Sites:
    return ([Edit(span, _OPPOSITES[span.text])] for span in spans)


def _nudged(span: Span) -> Site:
    return [Edit(span, str(int(span.text) + step)) for step in (-1, 1)]


def _typos(span: Span) -> Site:
    """A letter doubled, or two letters changing places."""
    word = span.text
    doubled = {word[: i + 1] + word[i:] for i in range(len(word))}
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)}
    return [Edit(span, typo) for typo in sorted((doubled | swapped) - {word})]


def _uses(file: RuleFile) -> list[ast.Name]:
    """The names that refer to something, as against those that declare it."""
    owners = (node for node in file.nodes if not isinstance(node, _NAMING_A_USE))
    declared = {id(vars(node).get("name")) for node in owners}
    return [n for n in file.each(ast.Name) if id(n) not in declared and n.span.text == n.id]


def _bare_uses(file: RuleFile) -> list[ast.Name]:
    parts = {id(vars(node).get("name")) for node in file.nodes}
    return [name for name in _uses(file) if id(name) not in parts]


def _numbers(file: RuleFile) -> Iterator[Span]:
    """Every number but those of dice and bands, which have kinds of their own."""
    yield from (n.span for n in file.each(ast.Number) if re.fullmatch(r"-?\d+", n.span.text))
    for node in (*file.each(ast.RangeType), *file.each(ast.Copies)):
        yield from file.find(r"(-?\d+)", node.span.start, node.span.end)


# Slips, which `check` should find


def misspelt_name(file: RuleFile, _: Siblings) -> Sites:
    return (_typos(name.span) for name in _uses(file))


def missing_end(file: RuleFile, _: Siblings) -> Sites:
    return ([Edit(span, "")] for span in file.find(r"^ *(end)$"))


def wrong_placeholder(file: RuleFile, _: Siblings) -> Sites:
    placeholder = re.compile(r"(?<!\\)\{(?:\w+\.)*([A-Za-z_]+)[,}]")
    for text in file.each(ast.Quoted):
        for found in placeholder.finditer(file.source.text, text.span.start, text.span.end):
            yield _typos(Span(file.source, *found.span(1)))


def shifted_band(file: RuleFile, _: Siblings) -> Sites:
    for band in file.each(ast.Band):
        yield from map(_nudged, file.find(r"((?<!\d)-?\d+)", band.span.start, band.span.end))


def dropped_argument(file: RuleFile, _: Siblings) -> Sites:
    """The last one of a call."""
    for call in (n for n in file.nodes if isinstance(n, ast.Call | ast.New)):
        depth, cuts = 0, []
        close = len(file.code[: call.span.end - 1].rstrip(", \n"))
        for at in reversed(range(call.span.start, close)):
            depth += (file.code[at] in ")]") - (file.code[at] in "([")
            if depth < 0 or (depth == 0 and file.code[at] == ","):
                cuts.append(at + (depth < 0))
                break
        if call.arguments and cuts:
            yield [Edit(Span(file.source, cuts[0], close), "")]


def unclosed_quote(file: RuleFile, _: Siblings) -> Sites:
    for text in file.each(ast.Quoted):
        yield [Edit(Span(file.source, text.span.end - 1, text.span.end), "")]


def single_equals(file: RuleFile, _: Siblings) -> Sites:
    return ([Edit(span, "=")] for span in file.find("(==)"))


def text_for_number(file: RuleFile, _: Siblings) -> Sites:
    for number in file.each(ast.Number):
        if number.span.text.isdigit():
            yield [Edit(number.span, f'"{number.value}"')]


def deleted_let(file: RuleFile, _: Siblings) -> Sites:
    return ([file.without(node)] for node in file.each(ast.Let))


# Changes of meaning, which are mostly well typed and so are left to the scenarios


def off_by_one(file: RuleFile, _: Siblings) -> Sites:
    return map(_nudged, _numbers(file))


def plus_for_minus(file: RuleFile, _: Siblings) -> Sites:
    for chain in file.each(ast.Arithmetic):
        terms = [chain.first, *(term for _, term in chain.rest)]
        for left, (_sign, right) in zip(terms, chain.rest, strict=False):
            yield from _flipped(file.between("([-+])", left, right))


def add_for_subtract(file: RuleFile, _: Siblings) -> Sites:
    return _flipped(file.find("([-+]=)"))


def moved_boundary(file: RuleFile, _: Siblings) -> Sites:
    return _flipped(file.find("(?<!-)([<>]=?)"))


def equal_for_unequal(file: RuleFile, _: Siblings) -> Sites:
    return _flipped(file.find("([=!]=)"))


def and_for_or(file: RuleFile, _: Siblings) -> Sites:
    return _flipped(file.find(r"\b(and|or)\b"))


def dropped_not(file: RuleFile, _: Siblings) -> Sites:
    return ([Edit(span, "")] for span in file.find(r"\b(not )"))


def true_for_false(file: RuleFile, _: Siblings) -> Sites:
    return _flipped(node.span for node in file.each(ast.Constant) if node.value is not None)


def deleted_statement(file: RuleFile, _: Siblings) -> Sites:
    kinds = (ast.Assign, ast.Perform, ast.Say, ast.Emit, ast.Pay, ast.Delete, ast.Stop, ast.Return)
    return ([file.without(node)] for node in file.nodes if isinstance(node, kinds))


def deleted_require(file: RuleFile, _: Siblings) -> Sites:
    kinds = (ast.Require, ast.Refuse, ast.Limit)
    return ([file.without(node)] for node in file.nodes if isinstance(node, kinds))


def swapped_outcome(file: RuleFile, _: Siblings) -> Sites:
    """In an `outcome` or an `on`, for another that the same move or check names."""
    for routine in (n for n in file.nodes if isinstance(n, ast.Routine | ast.Addition)):
        groups = [section.outcomes for section in routine.sections]
        groups[:0] = [(n.name,) for n in ast.walk(routine) if isinstance(n, ast.Outcome)]
        known = {name.id for group in groups for name in group}
        for group in groups:
            others = sorted(known - {name.id for name in group})
            yield from ([Edit(name.span, other) for other in others] for name in group)


def another_die(file: RuleFile, _: Siblings) -> Sites:
    """The next larger or smaller one."""
    for dice in file.each(ast.Dice):
        span = Span(file.source, dice.span.end - len(str(dice.sides)), dice.span.end)
        near = [n for n in _DICE if n < dice.sides][-1:] + [n for n in _DICE if n > dice.sides][:1]
        yield [Edit(span, str(sides)) for sides in near]


def another_field(file: RuleFile, siblings: Siblings) -> Sites:
    """A field of the same entity, or a state of the same file, with the same type."""
    for name in (node.name for node in file.each(ast.Attribute)):
        yield [Edit(name.span, other) for other in siblings.fields.get(name.id, ())]
    for name in _bare_uses(file):
        yield [Edit(name.span, other) for other in siblings.states.get(name.id, ())]


def another_enum_value(file: RuleFile, siblings: Siblings) -> Sites:
    for name in _bare_uses(file):
        yield [Edit(name.span, other) for other in siblings.members.get(name.id, ())]


def _by_name(*kinds: Kind) -> dict[str, Kind]:
    return {kind.__name__.replace("_", "-"): kind for kind in kinds}


SLIPS = _by_name(
    misspelt_name, missing_end, wrong_placeholder, shifted_band, dropped_argument, unclosed_quote,
    single_equals, text_for_number, deleted_let,
)  # fmt: skip
CHANGES = _by_name(
    off_by_one, plus_for_minus, add_for_subtract, moved_boundary, equal_for_unequal, and_for_or,
    dropped_not, true_for_false, deleted_statement, deleted_require, swapped_outcome, another_die,
    another_field, another_enum_value,
)  # fmt: skip
KINDS = SLIPS | CHANGES
