"""Checking a `match`: every value of the subject is taken, and by only one unguarded case."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import reduce
from math import inf

from rulewright.checker import expressions, interfaces, names, statements
from rulewright.checker.scope import Scope
from rulewright.diagnostics import Fix, listed, suggest, with_fix
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.ir.ranges import Bound, bounds
from rulewright.ir.value import Value
from rulewright.ir.written import spell_band, spell_bands
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.normalize import fold_word

Interval = tuple[Bound, Bound]
_Gap = tuple[Interval, ast.Band | None, ast.Band | None]  # with the bands on either side


def match(scope: Scope, node: ast.Match) -> tuple[typed.Stmt, bool]:
    subject = expressions.totalled(expressions.infer(scope, node.subject))
    if isinstance(types.present(subject.type), types.Int):
        subject = expressions.convert(scope, subject, types.INT)
    elif isinstance(types.present(subject.type), types.List | types.Entity | types.Result):
        repair = tr("match a number, an enum value, a card or an outcome")
        if isinstance(subject.type, types.Result):
            repair = tr("write `{written}.outcome`", written=expressions.excerpt(subject))
        subject = expressions.mismatch(scope, subject, tr("one simple value"), repair)
    node = replace(node, cases=tuple(_with_hundreds(case, subject.type) for case in node.cases))
    scope.forget(*(case.guard for case in node.cases))
    before, outer_band = scope.present, scope.band
    cases, after, sound = [], [], subject.type != types.UNKNOWN
    for case in node.cases:
        bands = tuple((p.low, p.high) for p in case.patterns if isinstance(p, ast.Band))
        values = [_pattern(scope, pattern, subject) for pattern in case.patterns]
        sound = sound and all(value is not _WRONG for value in values)
        guard = case.guard and expressions.condition(scope, case.guard)
        scope.assume(guard, True, case.guard)
        scope.band = spell_bands(bands) or None
        body, leaves = statements.branch(scope, "case", case.span, case.body)
        cases.append(typed.Case(case.span, bands, () if bands else tuple(values), guard, body))
        after += [] if leaves else [scope.present]
        scope.present, scope.band = before, outer_band
    if node.otherwise:
        body, leaves = statements.branch(scope, "else", node.otherwise.span, node.otherwise.body)
        cases.append(typed.Case(node.otherwise.span, (), (), None, body))
        after += [] if leaves else [scope.present]
    scope.present = frozenset.intersection(*after) if after else before
    if sound and isinstance(subject.type, types.Int):
        written = [(it, bool(case.guard)) for case in node.cases for it in case.patterns]
        numbered = [(band, guarded) for band, guarded in written if isinstance(band, ast.Band)]
        _warn_of_unreachable(scope, [band for band, _ in numbered], subject.type)
        gaps = _gaps(scope, numbered, subject.type)
        if gaps and node.otherwise is None:
            _report_gaps(scope, node.span, gaps, _close_gap(*gaps[0]))
    elif sound:
        _check_words(scope, node, subject.type, cases)
    return typed.Match(node.span, subject, tuple(cases)), bool(cases) and not after


def _with_hundreds(case: ast.Case, subject: types.Type) -> ast.Case:
    if not any(
        isinstance(it, ast.Band) and "00" in fold_word(it.span.text) for it in case.patterns
    ):
        return case
    bands = (_hundred(it, subject) if isinstance(it, ast.Band) else it for it in case.patterns)
    return replace(case, patterns=tuple(bands))


def _hundred(band: ast.Band, subject: types.Type) -> ast.Band:
    """`00` is 100, and `000` is 1000, wherever it cannot be meant as 0."""
    zeros = re.search(r"(?<!\d)(000?)\s*\+?$", fold_word(band.span.text))
    if not zeros or not isinstance(subject, types.Int):
        return band
    number = 10 ** len(zeros[1])
    if band.low and band.low > 0:
        return replace(band, high=number)
    if band.low == 0 and 0 not in subject and number in subject:
        return replace(band, low=number, high=None if band.high is None else number)
    return band


def band_of(
    scope: Scope, written: ast.Band | ast.Name | ast.Quoted, dice: typed.Expr
) -> ast.Band | None:
    """That of a table's row. None once a mistake has been reported."""
    band = _hundred(written, dice.type) if isinstance(written, ast.Band) else written
    return (
        band if _pattern(scope, band, dice) is not _WRONG and isinstance(band, ast.Band) else None
    )


def check_rows(scope: Scope, table: Span, bands: list[ast.Band], numbers: types.Int) -> None:
    """Rows past the ends of the dice are there for a modifier, and leave no gap either."""
    if numbers.only is None:
        ends = [end for band in bands for end in (band.low, band.high) if end is not None]
        numbers = reduce(
            types.union, map(types.exactly, (min(ends), max(ends)) if ends else ()), numbers
        )
        numbers = replace(numbers, only=None)
    if gaps := _gaps(scope, [(band, False) for band in bands], numbers):
        gap, below, above = gaps[0]
        repair = _close_gap(gap, below, above) if below and above else None
        _report_gaps(
            scope,
            table,
            gaps,
            repair or tr("add a row for `{band}`, or widen the nearest", band=spell_band(*gap)),
        )


_WRONG: Value = (ast.BROKEN,)  # no case is a list


def _pattern(scope: Scope, pattern: ast.Band | ast.Name | ast.Quoted, subject: typed.Expr) -> Value:
    if isinstance(pattern, ast.Name):
        scope.see(pattern, wanted=subject.type)
    type = types.present(subject.type)
    if type == types.UNKNOWN or (isinstance(pattern, ast.Name) and pattern.id == ast.BROKEN):
        return _WRONG
    if isinstance(pattern, ast.Band) and isinstance(type, types.Int):
        low, high = bounds(pattern)
        if low <= high:
            return None
        problem = tr("no number is in `{written}`", written=pattern.span.text)
        repair = tr("write `{band}`", band=spell_band(high, low))
        scope.error("band-empty", pattern.span, problem, repair)
    elif isinstance(pattern, ast.Quoted) and type == types.TEXT:
        return expressions.constant(scope, pattern, type, "case")
    elif isinstance(pattern, ast.Name) and (words := _words(scope, subject.type)):
        if pattern.id in words:
            if words[pattern.id] == pattern.id:
                names.choice(scope, pattern, type)
            return words[pattern.id]
        if not (isinstance(type, types.Outcome) and interfaces.is_broken(scope.program, type.name)):
            written = expressions.excerpt(subject)
            problem = tr("`{written}` is never `{name}`", written=written, name=pattern.id)
            repair = suggest(pattern.id, words, None, scope.context.renames(), at=pattern.span)
            scope.error("unknown-name", pattern.span, problem, repair)
    else:
        problem = tr(
            "`{written}` is {kind}, so it is never `{pattern}`",
            written=expressions.excerpt(subject),
            kind=types.describe(subject.type),
            pattern=pattern.span.text,
        )
        repair = tr("a case is a plain value; to compare with a name, use `if`")
        scope.error("type-mismatch", pattern.span, problem, repair)
    return _WRONG


def _words(scope: Scope, type: types.Type) -> dict[str, Value]:
    words: dict[str, Value] = {"none": None} if isinstance(type, types.Optional) else {}
    if types.present(type) == types.BOOL:
        return words | {"true": True, "false": False}
    return words | {word: word for word in names.choices(scope.program, types.present(type))}


def _check_words(scope: Scope, node: ast.Match, type: types.Type, cases: list[typed.Case]) -> None:
    taken: dict[Value, ast.Node] = {}
    for case, checked in zip(node.cases, cases, strict=False):
        for pattern, value in zip(case.patterns, checked.values, strict=True):
            if value in taken:
                _overlap(scope, pattern, taken[value], pattern.span.text, bool(case.guard))
            elif case.guard is None:
                taken[value] = pattern
    missing = [word for word, value in _words(scope, type).items() if value not in taken]
    if node.otherwise is None and types.present(type) == types.TEXT:
        problem = tr("nothing happens for any other text")
        scope.error("band-gap", node.span, problem, tr("add an `else`"))
    elif node.otherwise is None and missing:
        problem = tr("nothing happens for {values}", values=listed(missing))
        scope.error("band-gap", node.span, problem, tr("add a `case` for each, or an `else`"))


def _overlap(scope: Scope, pattern: ast.Node, first: ast.Node, shared: str, guarded: bool) -> None:
    problem = tr(
        "{value} is in both `{first}` and `{second}`",
        value=shared,
        first=first.span.text,
        second=pattern.span.text,
    )
    report = scope.context.report
    if not guarded:
        repair = tr("the first case that fits wins, so take {value} out of one", value=shared)
        report.error("band-overlap", pattern.span, problem, repair, first.span)
    else:
        repair = tr("move the case with the `if` above the one without")
        report.warn("unreachable-case", pattern.span, problem, repair, first.span)


def _possible(numbers: types.Int, low: Bound, high: Bound) -> Interval | None:
    """The part of an interval that the subject can give."""
    bottom, top = bounds(numbers)
    low, high = max(low, bottom), min(high, top)
    if numbers.only is not None:
        inside = [value for value in numbers.only if low <= value <= high]
        return (min(inside), max(inside)) if inside else None
    return (low, high) if low <= high else None


def _warn_of_unreachable(scope: Scope, bands: list[ast.Band], numbers: types.Int) -> None:
    for band in bands:
        if _possible(numbers, *bounds(band)) is None:
            problem = tr("`{band}` can never come up", band=band.span.text)
            repair = tr(
                "what `match` looks at is always in {range}; change the roll or this case,"
                " or remove the case",
                range=str(numbers),
            )
            scope.warn("unreachable-case", band.span, problem, repair)


def _gaps(scope: Scope, bands: list[tuple[ast.Band, bool]], numbers: types.Int) -> list[_Gap]:
    """Reports overlaps on the way. Each band comes with whether it has a guard."""
    plain: list[ast.Band] = []
    for band, is_guarded in bands:
        low, high = bounds(band)
        wider = (it for it in plain if bounds(it)[0] <= low and high <= bounds(it)[1])
        if not is_guarded:
            plain.append(band)
        elif first := next(wider, None):
            _overlap(scope, band, first, spell_band(low, high), guarded=True)
    covered: Bound = -inf
    below: ast.Band | None = None
    gaps: list[_Gap] = []
    for band in sorted(plain, key=bounds):
        low, high = bounds(band)
        if below and low <= covered:
            first, second = sorted((below, band), key=lambda it: it.span.start)
            _overlap(scope, second, first, spell_band(low, min(high, covered)), guarded=False)
        elif low > -inf and (gap := _possible(numbers, covered + 1, low - 1)):
            gaps.append((gap, below, band))
        if high > covered:
            covered, below = high, band
    if covered < inf and (gap := _possible(numbers, covered + 1, inf)):
        gaps.append((gap, below, None))
    return gaps


def _report_gaps(scope: Scope, span: Span, gaps: list[_Gap], repair: Phrase) -> None:
    spelt = ", ".join(spell_band(*gap) for gap, _, _ in gaps[:6])
    scope.error("band-gap", span, tr("nothing happens on {values}", values=spelt), repair)


def _close_gap(gap: Interval, below: ast.Band | None, above: ast.Band | None) -> Phrase:
    if below and above:
        wider = spell_band(gap[0], bounds(above)[1])
        hint = tr(
            "the nearest cases are `{below}` and `{above}`. Did you mean `{wider}`?",
            below=below.span.text,
            above=above.span.text,
            wider=wider,
        )
        return with_fix(hint, Fix(above.span, wider))
    if nearest := below or above:
        low, high = bounds(nearest)
        wider = spell_band(min(low, gap[0]), max(high, gap[1]))
        hint = tr(
            "widen `{band}` to `{wider}`, or add an `else`", band=nearest.span.text, wider=wider
        )
        return with_fix(hint, Fix(nearest.span, wider))
    return tr("add a `case` without an `if`, or an `else`")
