"""Checking `ask`, `pick`, `choose` and `spend`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.checker import calls, expressions, statements, texts
from rulewright.checker.scope import Scope
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import ranges, typed, types
from rulewright.ir.program import Routine
from rulewright.ir.typed import Origin
from rulewright.source import Span
from rulewright.syntax import ast


def ask(scope: Scope, node: ast.Ask) -> typed.Expr:
    bounds = expressions.number_range(scope, node.bounds) if node.bounds else None
    type: types.Type = {"yes_no": types.BOOL, "text": types.TEXT}.get(node.kind, types.INT)
    if bounds:
        type = types.element(bounds.type)
        _amount_fits(scope, bounds.low, bounds.high, bounds)
    prompt, by = texts.wording(scope, node.prompt), _answerer(scope, node.by)
    default = node.default and expressions.expect(scope, node.default, type)
    default = default and calls.within_bounds(scope, default, type, "ask")
    return typed.Ask(node.span, type, node.kind, bounds, prompt, by, default, *_manner(scope, node))


def pick(scope: Scope, node: ast.Pick, hint: types.Type | None) -> typed.Expr:
    amount = node.amount and _amount(scope, node.amount)
    source, listed = expressions.items(scope, node.source, hint and types.List(types.element(hint)))
    is_way = isinstance(listed.item, types.List) and isinstance(listed.item.item, types.Spot)
    if isinstance(listed.item, types.List | types.Result) and not is_way:
        problem = tr("a player cannot pick among these")
        repair = tr("pick from a list of numbers, texts, enum values, entities or cards")
        scope.error("type-mismatch", source.span, problem, repair)
    type = replace(listed, size=types.Int(0, listed.size.high)) if amount else listed.item
    prompt, by = texts.wording(scope, node.prompt), _answerer(scope, node.by)
    default = node.default and expressions.expect(scope, node.default, types.optional(type))
    return typed.Pick(node.span, type, amount, source, prompt, by, default, *_manner(scope, node))


def _manner(scope: Scope, node: ast.Ask | ast.Pick | ast.Choose) -> tuple[bool, bool]:
    """Whether it is asked `secretly`, and whether `seldom`."""
    if node.seldom and not node.default:
        problem = tr("`seldom` needs the answer that is usually given")
        repair = tr("write `default` and that answer before `seldom`")
        scope.error("misplaced", node.seldom, problem, repair)
    return is_secret(scope, node.secretly), node.seldom is not None


def is_secret(scope: Scope, secretly: Span | None) -> bool:
    scope.program.has_secrets |= secretly is not None
    return secretly is not None


def hearers(scope: Scope, node: ast.Expr) -> typed.Expr:
    """Those after the `to` of a `say`, as a list."""
    scope.program.has_secrets = True
    value = expressions.infer(scope, node)
    who = types.element(value.type)
    if not isinstance(who, types.Entity) and who != types.ROLE:
        repair = tr("after `to`, name a `role`, an entity or a list of them")
        return expressions.mismatch(scope, value, tr("someone who can hear"), repair)
    if types.is_list(value.type):
        return expressions.convert(scope, value, types.List(types.Optional(who)))
    return typed.ListOf(value.span, types.List(value.type), (value,))


def _answerer(scope: Scope, node: ast.Expr | None) -> typed.Expr | None:
    if node is None:
        return None
    value = expressions.infer(scope, node)
    is_entity = isinstance(types.present(value.type), types.Entity)
    if not is_entity and not types.fits(value.type, types.Optional(types.ROLE)):
        repair = tr("after `by`, name a `role` or an entity")
        return expressions.mismatch(scope, value, tr("someone who can answer"), repair)
    return value


def _amount(scope: Scope, node: ast.Amount) -> typed.Amount:
    fewest, most = (
        expressions.number(scope, bound)[0] if bound else None for bound in (node.fewest, node.most)
    )
    if fewest and most:
        _amount_fits(scope, fewest, most, node)
    return typed.Amount(node.span, fewest, most)


def _amount_fits(scope: Scope, fewest: typed.Expr, most: typed.Expr, node: ast.Node) -> None:
    spare = ranges.combine("-", expressions.numbers_of(most), expressions.numbers_of(fewest))
    if spare.high is not None and spare.high < 0:
        problem = tr("no number is in `{written}`", written=expressions.excerpt(node))
        scope.error("out-of-range", node.span, problem, tr("put the smaller number first"))


def choose(scope: Scope, node: ast.Choose) -> tuple[typed.Stmt, bool]:
    amount = _amount(scope, node.amount)
    prompt, by = node.prompt and texts.wording(scope, node.prompt), _answerer(scope, node.by)
    options, all_leave = _options(scope, node)
    for option in options:
        if option.cost:
            problem = tr("an option of a `choose` has no cost")
            repair = tr("write `spend` in place of `choose`, or `pay` inside the option")
            scope.error("misplaced", option.cost.span, problem, repair)
    least = amount.fewest or amount.most
    needed = (expressions.numbers_of(least).low if least else 0) or 0
    if needed > len(options):
        problem = tr(
            "this asks for {needed} options, but offers {count}", needed=needed, count=len(options)
        )
        repair = tr("add options, or ask for fewer")
        scope.warn("too-few-options", node.amount.span, problem, repair)
    otherwise = None
    if arm := node.otherwise:
        before = scope.present
        otherwise, leaves = statements.branch(scope, "else", arm.span, arm.body)
        all_leave = all_leave and leaves
        scope.present &= before
    default = node.default and _default(scope, node.default, options)
    checked = typed.Choose(
        node.span, amount, prompt, by, default, options, otherwise, *_manner(scope, node)
    )
    return checked, all_leave and needed > 0


def _default(scope: Scope, node: ast.Expr, options: tuple[typed.Option, ...]) -> tuple[str, ...]:
    ids = [option.id for option in options]
    written = node.items if isinstance(node, ast.ListOf) else (node,)
    for item in written:
        if not (isinstance(item, ast.Name) and item.id in ids) and ast.BROKEN not in ids:
            word = expressions.excerpt(item)
            problem = tr("there is no {what} called `{name}`", what=tr("option"), name=word)
            scope.error("unknown-name", item.span, problem, suggest(word, ids, at=item.span))
    return tuple(item.id for item in written if isinstance(item, ast.Name))


def spend(scope: Scope, node: ast.Spend) -> typed.Stmt:
    budget: typed.Expr | None
    if node.mode == "from":
        budget = statements.purse(scope, node.budget)
    else:
        budget = expressions.number(scope, node.budget)[0]
    scope.forget(node)
    prompt, by = node.prompt and texts.wording(scope, node.prompt), _answerer(scope, node.by)
    with scope.loop():
        options, _ = _options(scope, node)
    if budget is None:
        return typed.Stop(node.span)
    return typed.Spend(
        node.span, node.mode, budget, prompt, by, options, is_secret(scope, node.secretly)
    )


def _options(scope: Scope, node: ast.Choose | ast.Spend) -> tuple[tuple[typed.Option, ...], bool]:
    """The options in order, and whether every one of them leaves the block."""
    written = [(scope.origin, option) for option in node.options]
    written += _added(scope, node.options)
    bodies = [option for _, option in written]
    scope.forget(*bodies)
    before, home = scope.present, scope.origin
    seen: dict[str, ast.Option] = {}
    options, all_leave = [], True
    for origin, option in written:
        if option.name.id in seen:
            scope.context.duplicate(option.name, seen[option.name.id].span)
        seen[option.name.id] = option
        scope.origin = origin
        guard = option.guard and expressions.condition(scope, option.guard)
        scope.assume(guard, True, *(it if it is not option else option.guard for it in bodies))
        label = option.label and texts.wording(scope, option.label)
        title = None if label else scope.unlabelled(option.name)
        cost = option.cost and expressions.number(scope, option.cost)[0]
        body, leaves = statements.branch(scope, "option", option.span, option.body)
        options.append(
            typed.Option(option.span, option.name.id, label, cost, guard, body, origin, title)
        )
        all_leave = all_leave and leaves
        scope.present, scope.origin = before, home
    return tuple(options), all_leave


def _added(scope: Scope, own: tuple[ast.Option, ...]) -> Iterator[tuple[Origin, ast.Option]]:
    """The options that extensions of this routine put beside one of `own`."""
    ids = {option.name.id for option in own}
    for extension in scope.within.extensions if isinstance(scope.within, Routine) else ():
        for option in extension.node.options:
            inside = option.span.source is own[0].span.source and any(
                node is own[0] for node in ast.walk(option)
            )
            if option.beside and option.beside.id in ids and not inside:
                scope.context.anchored.add(option.span)
                ids.add(option.name.id)
                yield extension.origin, option
