"""A spreadsheet's cell as a value of the type that its column wants."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from weakref import WeakKeyDictionary

from rulewright import limits
from rulewright.checker import dice, expressions, names, texts
from rulewright.checker.scope import Scope, unknown
from rulewright.diagnostics import Diagnostic, listed, loosely
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.template import escape
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast, cell_text
from rulewright.syntax.errors import shortened
from rulewright.syntax.normalize import fold_word

# With what spreadsheet programs export for a tick box in their own language.
_YES = {"true", "yes", "y", "1", "x", "✓", "✔", "да", "истина", "はい", "○"}
_YES |= {"wahr", "vrai", "verdadero"}
_NO = {"false", "no", "n", "0", "нет", "ложь", "いいえ", "falsch", "faux", "falso"}
_NOTHING = ("none", "-")
_MOST_COMPARED = 100_000  # names, by all the guesses of one check

_Index = dict[str, list[str]]  # ids, by the loose form of what they are called
_INDEXES: WeakKeyDictionary[p.Declared, tuple[_Index, _Index]] = WeakKeyDictionary()


def value(scope: Scope, node: ast.Cell, wanted: Type | None) -> typed.Expr:
    if wanted is None or types.element(wanted) == types.UNKNOWN:
        return unknown(node.span)
    type, word = types.present(wanted), loosely(fold_word(node.text))
    if word in _NOTHING and types.element(type) != types.TEXT and not _meant(scope, node, type):
        if isinstance(wanted, types.Optional):
            return typed.Const(node.span, types.NONE, None)
        if isinstance(type, types.List):
            return expressions.infer(scope, ast.ListOf(node.span, ()), type)
    if type == types.TEXT:
        return texts.wording(scope, literal(node.span, node.text))
    if isinstance(type, types.List) and not types.is_list(type.item):
        return _list(scope, node, type)
    if isinstance(type, types.Enum | types.Card) or type in (types.MOVE, types.ROLE):
        return _choice(scope, node, type)
    if type == types.BOOL:
        if word in _YES or word in _NO:
            return typed.Const(node.span, type, word in _YES)
        problem = tr("`{written}` is neither yes nor no", written=excerpt(node.text))
        repair = tr("write one of {names}", names=listed(["yes", "no", "true", "false"]))
        return scope.error("bad-cell", node.span, problem, repair)
    if type == types.DICE and not cell_text.is_a_date(node.text):
        return dice.value(scope, node.span, node.text)
    if type == types.DICE or isinstance(type, types.Int):
        if (number := cell_text.whole_number(node.text)) is None:
            scope.context.report.add(not_a_number(node.span, node.text))
            return unknown(node.span)
        return expressions.infer(scope, ast.Number(node.span, number))
    problem = tr("a cell cannot hold {kind}", kind=types.describe(type))
    repair = tr("leave it empty, and set the field in a rule")
    return scope.error("bad-cell", node.span, problem, repair)


def literal(span: Span, text: str) -> ast.Quoted:
    return ast.Quoted(span, escape(text))


def excerpt(text: str) -> str:
    return shortened(" ".join(text[:200].split()))


def loose(text: str) -> str:
    """The same for `Hit points`, `hit_points` and `HIT-POINTS`."""
    return " ".join(re.sub("[-_]", " ", loosely(fold_word(text))).replace("’", "'").split())


def plain(label: str) -> str:
    """The text of a template that has no placeholders."""
    return re.sub(r"\\([{}#\\])", r"\1", label)


def part_of(span: Span, text: str, offset: int, part: str) -> Span:
    """Where a cell that holds `text` shows a part of it. Quoting may leave only the whole cell."""
    start = span.start + offset
    return (
        Span(span.source, start, start + len(part)) if span.end - span.start == len(text) else span
    )


def not_a_number(span: Span, text: str) -> Diagnostic:
    if cell_text.is_a_date(text) and not re.fullmatch(r"\d+[./]\d+", text):
        return made_a_date(span, text)
    problem = tr("`{written}` is not a whole number", written=excerpt(text))
    repair = tr("write digits alone, such as `12` or `-1`, with no fraction, unit or separator")
    if re.fullmatch(r"[-+]?\d{1,3}[.,]\d{3}", text):
        problem = tr(
            "`{written}` is one number in some countries, and another in others", written=text
        )
    return Diagnostic("bad-cell", span, problem, repair)


def made_a_date(span: Span, text: str) -> Diagnostic:
    problem = tr(
        "`{written}` is a date: Excel and its like turn `1-3` into one", written=excerpt(text)
    )
    repair = tr("format the column as Text and type the cell again, or write a band as `1..3`")
    return Diagnostic("date-cell", span, problem, repair)


def _list(scope: Scope, node: ast.Cell, type: types.List) -> typed.Expr:
    parts = cell_text.items(node.text)
    if len(node.text) > limits.TEXT_LENGTH:
        problem = tr("this text is longer than {most} characters", most=limits.TEXT_LENGTH)
        return scope.error("too-large", node.span, problem, tr("split it into several"))
    if isinstance(types.present(type.item), types.Int) and re.search(r"\d,0\d\d\b", node.text):
        scope.context.report.add(not_a_number(node.span, node.text))
        return unknown(node.span)
    if len(parts) > 1 and _meant(scope, node, type):  # one label with a comma in it
        parts = [(0, node.text)]
    cells = (ast.Cell(part_of(node.span, node.text, at, part), part) for at, part in parts)
    return expressions.infer(scope, ast.ListOf(node.span, tuple(cells)), type)


def _choice(scope: Scope, node: ast.Cell, type: Type) -> typed.Expr:
    found, name = _meant(scope, node, type), ast.Name(node.span, excerpt(node.text))
    if len(found) == 1:
        return names.choice(scope, ast.Name(node.span, found[0]), type)
    if found:
        problem = tr("`{name}` could mean more than one thing here", name=name.id)
        repair = tr("write one of {names}", names=listed(found))
        return scope.error("ambiguous-name", node.span, problem, repair)
    context, known = scope.context, names.choices(scope.program, type)
    if node.text in context.lost:
        return unknown(node.span)
    problem = tr("`{written}` is not {kind}", written=name.id, kind=types.describe(type))
    repair = tr("there are none to choose from, so leave it out")
    if known:
        repair = tr("use one of {names}", names=listed(islice(known, 13)))
    if context.guesses * len(known) <= _MOST_COMPARED:
        labels = filter(None, (_label(id, it) for id, it in known.items()))
        repair = context.suggest(name, [*labels, *known], repair)
    return scope.error("unknown-name", node.span, problem, repair)


def _meant(scope: Scope, node: ast.Cell, type: Type) -> list[str]:
    """The ids that a cell may mean: by its very spelling, else loosely, else by a label."""
    program, type = scope.program, types.element(type)
    known = names.choices(program, type)
    if node.text in known:
        return [node.text]
    if isinstance(type, types.Enum | types.Card):
        owner = (
            program.enums[type.name] if isinstance(type, types.Enum) else program.decks[type.name]
        )
        indexes = _INDEXES.get(owner) or _INDEXES.setdefault(owner, _indexed(known))
    else:
        indexes = _indexed(known)
    by_id, by_label = (index.get(loose(node.text), []) for index in indexes)
    found = list(dict.fromkeys([*by_id, *by_label]))
    if len(found) < 2:
        return found
    seen = [id for id in found if (it := known[id]) and scope.context.sees(scope.origin, it.origin)]
    return [id for id in seen if _label(id, known[id]) == node.text] or seen or found


def _indexed(known: Mapping[str, p.Declared | None]) -> tuple[_Index, _Index]:
    by_id: _Index = defaultdict(list)
    by_label: _Index = defaultdict(list)
    for id, declared in known.items():
        by_id[loose(id) or id].append(id)
        if label := loose(_label(id, declared) or ""):
            by_label[label].append(id)
    return by_id, by_label


def _label(id: str, declared: p.Declared | None) -> str | None:
    """In the pack's own language. A card gets its label only after the cells have been read."""
    if isinstance(declared, p.CardSet):
        written = declared.versions[0].node.label
        return plain(written.template) if written and id == declared.name else None
    label = declared.label if declared else None
    return plain(label.message.source) if isinstance(label, Phrase) else None
