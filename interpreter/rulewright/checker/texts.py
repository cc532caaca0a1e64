"""Checking quoted text in play: that each placeholder names something that can be shown."""

from __future__ import annotations

from rulewright import limits
from rulewright.checker import dice, expressions, labels, plural_forms, tables
from rulewright.checker.scope import Scope
from rulewright.i18n.phrase import Message, tr
from rulewright.i18n.template import Placeholder, is_a_roll, parse_template, uses
from rulewright.ir import typed, types
from rulewright.ir.program import Routine, RoutineVersion
from rulewright.source import Span
from rulewright.syntax import ast

_PLAIN_TYPES = (types.BOOL, types.TEXT)


def wording(scope: Scope, text: ast.Quoted, *, may_roll: bool = False) -> typed.Wording:
    message = scope.message(text)
    found = labels.placeholders_in(scope, text)
    if found is None:
        return typed.Wording(text.span, types.TEXT, Message(""), ())
    values = _rolls(scope, text, may_roll) if found else {}
    if rolls := len(values):
        scope.program.rolls[message] = frozenset(key for key in values if "#" not in key)
    for placeholder in found:
        path, span = placeholder.path, labels.locate(text, placeholder.path)
        if path not in values:
            values[path] = _value(scope, path, span)
        type = values[path].type
        if placeholder.kind == "plural":
            values[path] = expressions.convert(scope, values[path], types.INT)
            _check_plural(scope, placeholder, message.language, span)
        elif placeholder.kind == "select" and type != types.UNKNOWN:
            for fault in plural_forms.select_faults(scope.program, placeholder, type):
                scope.error(fault.code, span, fault.problem, fault.repair)
    for path in dict.fromkeys(part.path for part in found if part.kind == "value"):
        if types.is_pool(types.present(values[path].type)):
            _warn_of_faces(scope, path, values[path].type, labels.locate(text, path))
    for path, value in list(values.items())[rolls:]:
        _add_traits(scope, path, value, values)
    offered = {path: value.type for path, value in values.items() if "#" not in path}
    earlier = scope.program.placeholders.get(message, offered)
    scope.program.placeholders[message] = {p: t for p, t in offered.items() if p in earlier}
    return typed.Wording(text.span, types.TEXT, message, tuple(values.items()), rolls)


def _rolls(scope: Scope, text: ast.Quoted, are_allowed: bool) -> dict[str, typed.Expr]:
    """The dice and tables of a text in the order written, each under a key of its own."""
    found: dict[str, typed.Expr] = {}
    for path, key in uses(parse_template(text.template)):
        span = labels.locate(text, path)
        name = ast.Name(span, path)
        is_dice = is_a_roll(path) and not (scope.lookup(path) or path in scope.program.values)
        is_dice = is_dice and not any(path in enum.members for enum in scope.program.enums.values())
        if not (table := tables.named(scope, name)) and not is_dice:
            continue
        if not are_allowed:
            problem = tr(
                "`\\{{path}\\}` rolls, and a label, a prompt or a refusal cannot", path=path
            )
            repair = tr("roll it in a `let` first, and show that name")
            found[key] = scope.error("bad-placeholder", span, problem, repair)
        else:
            found[key] = (
                tables.roll(scope, span, table, name) if table else dice.in_text(scope, span, path)
            )
    return found


def refusal(scope: Scope, reason: ast.Quoted | None, span: Span) -> typed.Refusal:
    if reason is None:
        return typed.Refusal(span, None)
    scope.branch("refusal", reason.span)
    return typed.Refusal(reason.span, wording(scope, reason))


def _value(scope: Scope, path: str, span: Span) -> typed.Expr:
    exact = span.text == path
    node: ast.Expr | None = None
    start = span.start
    for word in path.split(".")[: limits.PARSER_DEPTH]:
        name = ast.Name(Span(span.source, start, start + len(word)) if exact else span, word)
        node = name if node is None else ast.Attribute(span.to(name.span), node, name)
        start += len(word) + 1
    assert node is not None
    value = expressions.infer(scope, node)
    if isinstance(types.element(value.type), types.Result):
        problem = tr("`{path}` is a whole result, which cannot be shown", path=path)
        return scope.error("bad-placeholder", span, problem, tr("try `{path}.outcome`", path=path))
    return value


def _warn_of_faces(scope: Scope, path: str, type: types.Type, span: Span) -> None:
    """A pool counts as its sum everywhere else, so its faces are seldom what is meant."""
    problem = tr("`{path}` is a pool of dice, so this shows its faces, as in “2, 5”", path=path)
    name = "total"
    while scope.lookup(name) or name in scope.program.values or name in scope.late:
        name = f"{path.rpartition('.')[2]}_{name}"
    pool = path if types.is_pool(type) else f"{path} or []"
    repair = tr(
        "for the total, write `let {name} = sum({pool})` before this step and show"
        " `\\{{name}\\}`. If the faces are meant, end the line with `# allow: pool-in-text`",
        name=name,
        pool=pool,
    )
    if not _is_among_steps(scope, span):
        repair = tr(
            "for the total, show a parameter or a field that is declared as an `int`. If the"
            " faces are meant, end the line with `# allow: pool-in-text`"
        )
    scope.warn("pool-in-text", span, problem, repair)


def _is_among_steps(scope: Scope, span: Span) -> bool:
    """Whether a `let` can go before a text. It cannot in a declaration's first line."""
    if not isinstance(scope.version, RoutineVersion):
        return isinstance(scope.within, Routine) or bool(scope.action) or "upon " in scope.owner
    node = scope.version.node
    return not any(
        isinstance(part, ast.Quoted)
        and part.span.source is span.source
        and part.span.start <= span.start < part.span.end
        for part in ast.walk(node.parameters, node.uses)
    )


def _add_traits(scope: Scope, path: str, value: typed.Expr, values: dict[str, typed.Expr]) -> None:
    """Keep the simple fields of each entity that the text names: a translation may `select` on
    one, such as a gender, that the source language has no need of."""
    while True:
        if isinstance(value.type, types.Entity):
            for field in scope.program.entities[value.type.name].fields.values():
                type = types.present(field.type)
                simple = isinstance(type, types.Enum | types.Int) or type in _PLAIN_TYPES
                if simple and not field.per and not field.hidden and field.seen_by is None:
                    trait = typed.Stored(value.span, field.type, value, field, None)
                    values.setdefault(f"{path}.{field.name}", trait)
        if not isinstance(value, typed.Stored) or value.owner is None or "." not in path:
            return
        path, value = path.rpartition(".")[0], value.owner


def _check_plural(scope: Scope, placeholder: Placeholder, language: str, span: Span) -> None:
    """In a pack's own text, `other` may stand in for one form."""
    missing = plural_forms.missing_forms(placeholder, language)
    for kind, problem, repair in plural_forms.plural_faults(placeholder, language):
        if kind != "plural-form" or "other" not in placeholder.branches:
            scope.error(kind, span, problem, repair)
        elif len(missing) > 1:
            scope.warn(kind, span, problem, repair)
