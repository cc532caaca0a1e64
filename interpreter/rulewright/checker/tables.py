"""Checking tables: the rows are of one type, and their bands take each roll of the dice once."""

from __future__ import annotations

from rulewright import limits
from rulewright.checker import calls, dice, exhaustiveness, expressions
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope, unknown
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.syntax import ast


def signature(table: p.Routine) -> tuple[p.Slot, ...]:
    """Every table takes a number to add to its roll, so a replacement may be of either sort."""
    return (p.Slot(typed.MODIFIER, tr("Modifier"), types.INT, True, table.span),)


def check_table(context: Context, table: p.Routine) -> None:
    """All its versions at once, since together they settle what it gives."""
    context.started.update(table.versions)
    context.open_tables[table] = False
    written = (row for part in table.parts for row in _rows(part.node))
    is_text = any(isinstance(row.value, ast.Quoted) for row in written)
    table.returns = types.TEXT if is_text else types.NEVER
    for version in table.versions:
        scope = Scope(context, version.origin, table.owner, table, version)
        node = version.node
        assert isinstance(node, ast.Table)
        version.names, version.body = {}, (scope.branch("table", node.span),)
        version.dice = node.dice and dice.of_table(scope, node.dice)
        version.rows = _checked(scope, table, node.rows, version.dice)
        if not node.rows and not node.file:
            example = '1-3: "Rain"' if node.dice else '"Rain"'
            problem = tr("this table has no rows")
            scope.error(
                "syntax", node.span, problem, tr("for example `{example}`", example=example)
            )
    for extension in table.extensions:
        scope = Scope(context, extension.origin, table.owner, table)
        extension.rows = _checked(scope, table, _rows(extension.node), None)
        _require_weighted(scope, table, extension)
    weights = (row.weight for part in table.parts for row in _rows(part.node) if not row.bands)
    if sum(weights) > limits.SIDES:
        problem = tr("the weights of this table add up to more than {most}", most=limits.SIDES)
        context.report.error("too-large", table.span, problem, tr("use smaller weights"))
    if table.returns == types.NEVER:
        table.returns = types.UNKNOWN
    elif context.open_tables[table]:  # what a row makes of the table's own result has no bounds
        table.returns = types.widened(table.returns)
    del context.open_tables[table]


def _rows(node: ast.Node) -> tuple[ast.Row, ...]:
    return node.rows if isinstance(node, ast.Table | ast.TableAddition) else ()


def _checked(
    scope: Scope, table: p.Routine, written: tuple[ast.Row, ...], rolled: typed.Expr | None
) -> tuple[typed.Row, ...]:
    rows, bands, is_sound = [], list[ast.Band](), True
    for row in written:
        own = [rolled and exhaustiveness.band_of(scope, band, rolled) for band in row.bands]
        is_sound = is_sound and all(own)
        bands += filter(None, own)
        if row.weight < 1:
            problem = tr("a row with no weight never comes up")
            scope.error("out-of-range", row.span, problem, tr("write 1 or more"))
        ends = tuple((band.low, band.high) for band in own if band)
        rows.append(typed.Row(row.span, ends, row.weight, _value(scope, table, row.value)))
    if rolled and bands and is_sound and isinstance(rolled.type, types.Int):
        assert scope.version
        exhaustiveness.check_rows(scope, scope.version.span, bands, rolled.type)
    return tuple(rows)


def _value(scope: Scope, table: p.Routine, node: ast.Expr) -> typed.Expr:
    scope.present = frozenset()
    with scope.block():
        hint = None if table.returns == types.NEVER else table.returns
        value = expressions.totalled(expressions.infer(scope, node, hint))
    shared = types.common(table.returns, value.type)
    if shared is None or isinstance(types.element(shared), types.Result | types.Deck):
        wanted = tr("one simple value") if shared else types.describe(table.returns)
        return expressions.mismatch(
            scope, value, wanted, tr("all the rows of a table give one kind of value")
        )
    table.returns = table.returns if shared == types.UNKNOWN and hint else shared
    return value


def _require_weighted(scope: Scope, table: p.Routine, extension: p.Extension) -> None:
    for version in table.versions:
        knows_better = scope.program.outranks(version.origin, extension.origin)
        later = table.versions[version.place + 1 :]
        is_gone = any(it.origin.module in (None, extension.origin.module) for it in later)
        if version.dice and not (knows_better or is_gone):
            problem = tr(
                "`{name}` has dice, so there is no band left for a new row", name=table.name
            )
            repair = tr(
                "to change it, write `replace {word} {name}`", word="table", name=table.name
            )
            scope.error("misplaced", extension.node.name.span, problem, repair)
            return


def named(scope: Scope, node: ast.Expr) -> p.Routine | None:
    """The table that a bare name stands for. A value of that name wins."""
    if not isinstance(node, ast.Name) or scope.lookup(node.id) or node.id in scope.program.values:
        return None
    found = scope.program.routines.get(node.id)
    return found if found and found.kind == "table" else None


def roll(
    scope: Scope, span: Span, table: p.Routine, name: ast.Expr, modifier: ast.Expr | None = None
) -> typed.Expr:
    assert isinstance(name, ast.Name)
    scope.see(name)
    scope.use(table, name.span)
    given = ((typed.MODIFIER, expressions.number(scope, modifier)[0]),) if modifier else ()
    type = _gives(scope, table, name)
    scope.forget(ast.Call(span, name, ()), locals_too=False)
    return typed.Call(span, type, table.name, given, None) if type else unknown(span)


def original(scope: Scope, node: ast.Call, table: p.Routine, below: int) -> typed.Expr:
    """A row of a replacement that rolls the table which it replaces."""
    given = calls.bind(scope, table.name, signature(table), node, False)
    return typed.Call(node.span, table.returns, table.name, given, below)


def _gives(scope: Scope, table: p.Routine, name: ast.Name) -> Type | None:
    context = scope.context
    if table not in context.open_tables:
        if table.versions[0].names is None:
            context.check_version(context, table, table.versions[0])
        return None if table.returns == types.UNKNOWN else table.returns
    context.open_tables[table] = True
    if table.returns == types.NEVER:
        problem = tr("it is not clear what `{name}` will hold", name=table.name)
        repair = tr("start the table with a row that does not lead back to it")
        scope.error("needs-type", name.span, problem, repair)
        return None
    return types.widened(table.returns)
