"""A table as a rulebook prints it: its dice, and a result for each band."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed
from rulewright.sheet import changes, tidying
from rulewright.sheet.expressions import table_id
from rulewright.sheet.labels import BLANK, Labels, band
from rulewright.sheet.model import Line, Table
from rulewright.sheet.statements import Statements


def tables(labels: Labels, declared: p.Routine) -> Iterator[Table]:
    """The one in force, then each that it replaces and still rolls on."""
    pending: list[tuple[p.RoutineVersion, int | None]]
    pending = [(labels.selection.top(declared.versions), None)]
    for version, below in pending:
        yield _table(labels, declared, version, below)
        calls = labels.flow.find(typed.Call, version.rows) if version.place else []
        if call := next((it for it in calls if it.below is not None), None):
            pending.append((labels.flow.version(call), call.below))


def _table(
    labels: Labels, declared: p.Routine, version: p.RoutineVersion, below: int | None
) -> Table:
    steps, label = Statements(labels), labels.title(version.label)
    if version.dice:
        dice = steps.terms.words(version.dice) or BLANK
        keys = (labels.say(tuple(band(*ends) for ends in row.bands)) for row in version.rows)
        rows = [_row(labels, key, row) for key, row in zip(keys, version.rows, strict=True)]
    else:
        added = labels.flow.extensions(version) if below is None else []
        parts: list[p.RoutineVersion | p.Extension] = [version, *added]
        rows, sides = [], 0
        for part in parts:
            is_own = part.origin.module == declared.origin.module
            module = "" if is_own else labels.module(part.origin.module)
            for row in part.rows:
                rows.append(_row(labels, band(sides + 1, sides + row.weight), row, module))
                sides += row.weight
        dice = f"d{sides}"
    if below is not None:
        label = labels.say(tr("{label} as it was before this change", label=label))
    return Table(
        table_id(version, below),
        label,
        dice,
        labels.say(tr("Result")),
        tuple(rows),
        labels.module(declared.origin.module),
        tuple(map(labels.say, version.about)),
    )


def _row(labels: Labels, key: str, row: typed.Row, module: str = "") -> Line:
    steps, value = Statements(labels), row.value
    terms, lines = (
        steps.terms,
        steps.effects(changes.makings(value) if isinstance(value, changes.Made) else value),
    )
    if labels.flow.is_table(value):
        order = terms.roll(value, "")
        words, rule = order.text, order.rule
    elif isinstance(value, changes.Made):
        words, rule = changes.gain(terms, value).text, ""
    else:
        is_empty = terms.value(value) in (None, ())
        words, rule = terms.words(value) or ("—" if is_empty else BLANK), ""
    unsaid = [line for line in lines if line.text not in words]
    return Line(
        "band", words, tidying.tidy(unsaid, labels) if unsaid else (), key, rule=rule, by=module
    )
