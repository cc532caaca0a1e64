"""Checking a `match`: every value of the subject is taken, and by only one unguarded case."""

from __future__ import annotations

from math import inf

from rulewright.checker import expressions, interfaces, names, statements
from rulewright.checker.scope import Scope
from rulewright.diagnostics import Fix, listed, suggest, with_fix
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import typed, types
from rulewright.ir.ranges import Bound, bounds
from rulewright.ir.value import Value
from rulewright.syntax import ast

Interval = tuple[Bound, Bound]


def match(scope: Scope, node: ast.Match) -> tuple[typed.Stmt, bool]:
    subject = expressions.totalled(expressions.infer(scope, node.subject))
    if isinstance(types.present(subject.type), types.Int):
        subject = expressions.convert(scope, subject, types.INT)
    elif isinstance(types.present(subject.type), types.List | types.Entity | types.Result):
        repair = tr("match a number, an enum value, a card or an outcome")
        if isinstance(subject.type, types.Result):
            repair = tr("write `{written}.outcome`", written=expressions.excerpt(subject))
        subject = expressions.mismatch(scope, subject, tr("one simple value"), repair)
    scope.forget(*(case.guard for case in node.cases))
    before, outer_band = scope.present, scope.band
    cases, after, sound = [], [], subject.type != types.UNKNOWN
    for case in node.cases:
        bands = tuple((p.low, p.high) for p in case.patterns if isinstance(p, ast.Band))
        values = [_pattern(scope, pattern, subject) for pattern in case.patterns]
        sound = sound and all(value is not _WRONG for value in values)
        guard = case.guard and expressions.condition(scope, case.guard)
        scope.assume(guard, True, case.guard)
        scope.band = ", ".join(_spell(*bounds(types.Int(*band))) for band in bands) or None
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
        _check_numbers(scope, node, subject.type)
    elif sound:
        _check_words(scope, node, subject.type, cases)
    return typed.Match(node.span, subject, tuple(cases)), bool(cases) and not after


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
        repair = tr("write `{band}`", band=_spell(high, low))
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


def _spell(low: Bound, high: Bound) -> str:
    if low == high:
        return str(low)
    if low == -inf or high == inf:
        return ".." if low == -high else f"{high}-" if low == -inf else f"{low}+"
    return f"{low}-{high}" if low >= 0 else f"{low}..{high}"


def _possible(numbers: types.Int, low: Bound, high: Bound) -> Interval | None:
    """The part of an interval that the subject can give."""
    bottom, top = bounds(numbers)
    low, high = max(low, bottom), min(high, top)
    if numbers.only is not None:
        inside = [value for value in numbers.only if low <= value <= high]
        return (min(inside), max(inside)) if inside else None
    return (low, high) if low <= high else None


def _check_numbers(scope: Scope, node: ast.Match, numbers: types.Int) -> None:
    plain: list[ast.Band] = []
    for case in node.cases:
        for band in case.patterns:
            assert isinstance(band, ast.Band)
            low, high = bounds(band)
            if _possible(numbers, low, high) is None:
                problem = tr("`{band}` can never come up", band=band.span.text)
                repair = tr(
                    "what `match` looks at is always in {range}; change the roll or this case,"
                    " or remove the case",
                    range=str(numbers),
                )
                scope.warn("unreachable-case", band.span, problem, repair)
            wider = (it for it in plain if bounds(it)[0] <= low and high <= bounds(it)[1])
            if case.guard is None:
                plain.append(band)
            elif first := next(wider, None):
                _overlap(scope, band, first, _spell(low, high), guarded=True)
    covered: Bound = -inf
    below: ast.Band | None = None
    gaps: list[tuple[Interval, ast.Band | None, ast.Band | None]] = []
    for band in sorted(plain, key=bounds):
        low, high = bounds(band)
        if below and low <= covered:
            first, second = sorted((below, band), key=lambda it: it.span.start)
            _overlap(scope, second, first, _spell(low, min(high, covered)), guarded=False)
        elif low > -inf and (gap := _possible(numbers, covered + 1, low - 1)):
            gaps.append((gap, below, band))
        if high > covered:
            covered, below = high, band
    if covered < inf and (gap := _possible(numbers, covered + 1, inf)):
        gaps.append((gap, below, None))
    if gaps and node.otherwise is None:
        spelt = ", ".join(_spell(*gap) for gap, _, _ in gaps[:6])
        problem = tr("nothing happens on {values}", values=spelt)
        scope.error("band-gap", node.span, problem, _close_gap(*gaps[0]))


def _close_gap(gap: Interval, below: ast.Band | None, above: ast.Band | None) -> Phrase:
    if below and above:
        wider = _spell(gap[0], bounds(above)[1])
        hint = tr(
            "the nearest cases are `{below}` and `{above}`. Did you mean `{wider}`?",
            below=below.span.text,
            above=above.span.text,
            wider=wider,
        )
        return with_fix(hint, Fix(above.span, wider))
    if nearest := below or above:
        low, high = bounds(nearest)
        wider = _spell(min(low, gap[0]), max(high, gap[1]))
        hint = tr(
            "widen `{band}` to `{wider}`, or add an `else`", band=nearest.span.text, wider=wider
        )
        return with_fix(hint, Fix(nearest.span, wider))
    return tr("add a `case` without an `if`, or an `else`")
