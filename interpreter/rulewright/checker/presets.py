"""Checking presets: each gives every field of its entity that has no default, but for `name`."""

from __future__ import annotations

from rulewright.checker import expressions, zones
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.diagnostics import listed, suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.typed import LASTED
from rulewright.syntax import ast


def check_presets(context: Context) -> None:
    for preset in context.program.presets.values():
        for part in preset.parts:
            scope = Scope(context, part.origin, f"preset {preset.name}", preset, part)
            _check(scope, context.program.entities[preset.entity], part)


def _check(scope: Scope, entity: p.Entity, part: p.PresetVersion) -> None:
    seen: dict[str, ast.Setting] = {}
    unsure = entity.broken
    for setting in part.node.settings:
        name = setting.name
        field = entity.fields.get(name.id)
        if name.id in seen:
            scope.context.duplicate(name, seen[name.id].span)
        seen[name.id] = setting
        if field and field.per:
            problem = tr("a preset cannot give `{name}`, which is kept per something", name=name.id)
            scope.error("misplaced", name.span, problem, tr("set it in a move, after the `new`"))
        elif field and field.is_zone:
            scope.error("cannot-change", name.span, *zones.not_assigned(field))
        elif field:
            scope.use(field, name.span)
            part.values[name.id] = expressions.constant(scope, setting.value, field.type, name.id)
        elif name.id != ast.BROKEN and not entity.broken:
            problem = tr("`{callee}` takes no `{name}`", callee=entity.name, name=name.id)
            repair = suggest(
                name.id,
                [it for it in entity.fields if it != LASTED],
                None,
                scope.context.renames(),
                at=name.span,
            )
            scope.error("unknown-field", name.span, problem, repair)
        unsure = unsure or field is None
    for id, value in part.values.items():
        _require_within(scope, entity.fields[id], value, part, seen[id])
    missing = [
        field.name
        for field in entity.fields.values()
        if field.default is typed.NO_DEFAULT and field.name not in seen
        if not (field.name == "name" and field.type == types.TEXT)
    ]
    if missing and not unsure and not part.node.extends:
        problem = tr("a new `{entity}` needs {names}", entity=entity.name, names=listed(missing))
        repair = tr("add `{name} = …`, or give the field a default", name=missing[0])
        if any(isinstance(setting.value, ast.Cell) for setting in seen.values()):
            repair = tr("fill in its `{name}`, or give the field a default", name=missing[0])
        scope.error("missing-field", part.span, problem, repair)


def _require_within(
    scope: Scope, field: typed.Field, value: object, part: p.PresetVersion, written: ast.Setting
) -> None:
    """A bound that names a field which the preset also gives."""
    ends = (
        part.values.get(it.name) if it and it.entity else None
        for it in (field.low_by, field.high_by)
    )
    bounds = types.Int(next(ends), next(ends))
    if isinstance(value, int) and value not in bounds:
        problem = tr(
            "`{written}` is outside {range}, the range of `{name}`",
            written=value,
            range=str(bounds),
            name=field.name,
        )
        repair = tr("the nearest that fits is {closest}", closest=bounds.clamp(value))
        scope.error("out-of-range", written.value.span, problem, repair)
