"""What is inside a declaration that homebrew can change piece by piece."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import program as p
from rulewright.ir import typed, types, written
from rulewright.ir.selection import Selection
from rulewright.source import Span
from rulewright.state.view import plain


@dataclass(frozen=True)
class Piece:
    label: Shown
    value: object
    span: Span


def contents(selection: Selection, declared: object, voice: Voice) -> dict[str, Piece]:
    """A table's rows by their results, a preset's fields, a strategy's defaults, or how long an
    ability lasts. A field, a state or the number of players is one piece, under the key ""."""
    if isinstance(declared, typed.Field):
        field = selection.field(declared)
        return {"": Piece(field.label, _with_default(field), field.span)}
    if isinstance(declared, p.Preset):
        return _values(selection, declared)
    if isinstance(declared, p.Ability):
        lasts, span = selection.lasts(declared), selection.top(declared.versions).span
        return {"lasts": Piece("", f"{lasts[0]} {lasts[1]}", span)} if lasts else {}
    if isinstance(declared, p.Seats):
        return {"": Piece(tr("Players"), written.range_of(declared), declared.span)}
    if isinstance(declared, p.Strategy):
        top = selection.top(declared.versions)
        given = (slot for slot in top.signature if slot.name in top.defaults)
        return {it.name: Piece(it.label, plain(top.defaults[it.name]), it.span) for it in given}
    if isinstance(declared, p.Routine) and declared.kind == "table":
        return _rows(selection, declared, voice)
    return {}


def _with_default(field: typed.Field) -> str:
    type = written.type_of(field) + written.seen_by(field)
    if field.default_by:
        return f"{type} = {field.default_by.name}"
    has_default = field.default not in (typed.NO_DEFAULT, None, ())
    return f"{type} = {_literal(field.default, field.type)}" if has_default else type


def _literal(value: object, type: types.Type) -> str:
    if isinstance(value, tuple | range):
        return f"[{', '.join(_literal(item, type) for item in value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if types.element(type) == types.TEXT else str(value)


def _values(selection: Selection, preset: p.Preset) -> dict[str, Piece]:
    fields, span = (
        selection.program.entities[preset.entity].fields,
        selection.top(preset.versions).span,
    )
    return {
        name: Piece(selection.field(fields[name]).label, plain(value), span)
        for name, value in selection.preset(preset.name).items()
    }


def _rows(selection: Selection, table: p.Routine, voice: Voice) -> dict[str, Piece]:
    """Rows with one result count as one."""
    alike: dict[str, list[typed.Row]] = {}
    for row in written.rows_of(selection, table):
        alike.setdefault(written.wording_of(row, SOURCE), []).append(row)
    return {
        key: Piece(written.wording_of(rows[0], voice), written.chance_of(*rows), rows[0].span)
        for key, rows in alike.items()
    }
