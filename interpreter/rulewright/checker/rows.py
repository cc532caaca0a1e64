"""The rows of spreadsheets as declarations.

This runs before linking, so a row is checked, translated, replaced, extended and removed like a
card or a preset that is written out. Types are not known yet: a field's cell stays an `ast.Cell`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulewright.checker import cells, table_rows
from rulewright.checker.context import Context
from rulewright.checker.scope import RESERVED
from rulewright.checker.sheets import (
    TITLE_ROWS,
    Row,
    Sheet,
    filled,
    or_another_sheet,
    text_at,
    words,
)
from rulewright.diagnostics import listed
from rulewright.i18n.phrase import tr
from rulewright.ir.typed import Origin
from rulewright.source import Grid
from rulewright.syntax import ast, cell_text
from rulewright.syntax.normalize import fold_word

_Holder = ast.Deck | ast.Entity
_MOST_CELLS = 1_000_000  # many lines may name one file, so its size bounds nothing
_OWN_COLUMNS = {"cards": ("id", "name", "about", "copies"), "presets": ("id", "name", "about")}


def expanded(context: Context) -> list[tuple[Origin, ast.Declaration]]:
    """`context.placed`, with the rows of each file in the place of the line that names it."""
    holders = defaultdict[str, list[tuple[Origin, _Holder]]](list)
    for origin, node in context.placed:
        if isinstance(node, _Holder):
            holders[node.name.id].append((origin, node))
    placed: list[tuple[Origin, ast.Declaration]] = []
    room = dict.fromkeys(context.program.units, _MOST_CELLS)
    for origin, node in context.placed:
        if not isinstance(node, ast.Table | ast.Spreadsheet) or not node.file:
            placed.append((origin, node))
            continue
        unit = context.program.units[origin.pack]
        grid = unit.sheets.get((node.span.source.name, node.file.template))  # else it is reported
        room[origin.pack] -= sum(map(len, grid.rows)) if grid and room[origin.pack] >= 0 else 0
        if grid and room[origin.pack] < 0:
            problem = tr("this pack reads more than {most} cells", most=_MOST_CELLS)
            context.report.error("too-large", node.file.span, problem, tr("split it into several"))
            grid = None
        if isinstance(node, ast.Table):
            rows = table_rows.rows_of(context.report, node, grid) if grid else ()
            unit.rows.extend(rows)
            placed.append((origin, replace(node, rows=rows)))
        elif grid and (fields := _fields(context, origin, node, holders)):
            made = list(_declarations(context, node, grid, fields))
            unit.rows.extend(made)
            placed += [(origin, each) for each in made]
    return placed


@dataclass
class _Fields:
    """Those of a deck or an entity. A mistake in its declaration may be hiding more."""

    names: dict[str, list[ast.Field]] = field(default_factory=dict)  # with their replacements
    by_heading: dict[str, list[str]] = field(default_factory=dict)
    is_broken: bool = False

    def headed(self, heading: str) -> list[str]:
        exact = fold_word(heading)
        return [exact] if exact in self.names else self.by_heading.get(cells.loose(heading), [])

    def is_required(self, name: str) -> bool:
        lines = self.names[name]
        may_be_empty = isinstance(lines[0].type, ast.OptionalType | ast.ListType)
        may_be_empty = may_be_empty or lines[0].type.span.text == "pool"
        return not (may_be_empty or any(line.default for line in lines))


def _fields(
    context: Context,
    origin: Origin,
    node: ast.Spreadsheet,
    holders: dict[str, list[tuple[Origin, _Holder]]],
) -> _Fields | None:
    """None once a mistake has been reported. Homebrew never changes what a base's heading means."""
    kind, what = (ast.Deck, tr("deck")) if node.kind == "cards" else (ast.Entity, tr("entity"))
    parts = [(home, it) for home, it in holders.get(node.of.id, ()) if isinstance(it, kind)]
    if all(it.extends for _, it in parts):
        known = (name for name, its in holders.items() if isinstance(its[0][1], kind))
        context.unknown(node.of, known, what)
        return None
    fields = _Fields()
    for home, part in parts:
        if (
            not part.extends
            or home.pack == origin.pack
            or context.builds_on(origin.pack, home.pack)
        ):
            for line in part.fields:
                fields.names.setdefault(line.name.id, []).append(line)
    fields.is_broken = fields.names.pop(ast.BROKEN, None) is not None
    for name in fields.names:
        fields.by_heading.setdefault(cells.loose(name), []).append(name)
    by_label = defaultdict[str, list[str]](list)
    for name, lines in fields.names.items():
        for label in {cells.loose(cells.plain(it.label.template)) for it in lines if it.label}:
            by_label[label].append(name)
    fields.by_heading = by_label | fields.by_heading
    return fields


@dataclass
class _Columns:
    """Counted from 0. `is_short` if a missing one has been reported, so no row need be."""

    own: dict[str, int] = field(default_factory=dict)
    fields: dict[str, int] = field(default_factory=dict)
    is_short: bool = False


def _declarations(
    context: Context, node: ast.Spreadsheet, grid: Grid, fields: _Fields
) -> Iterator[ast.Card | ast.Preset]:
    def known(row: Row) -> int:
        return sum(bool(fields.headed(it)) or cells.loose(it) in own for it in set(words(row)))

    example = listed(dict.fromkeys(["name", *fields.names]))
    repair = tr("start it with a row of headings, such as {names}", names=example)
    repair = or_another_sheet(grid, repair)
    own, top = _OWN_COLUMNS[node.kind], grid.rows[:TITLE_ROWS]
    if not top:
        problem = tr("`{name}` is empty", name=node.file.template)
        context.report.error("bad-cell", node.file.span, problem, repair)
        return
    at = max(range(len(top)), key=lambda at: (known(top[at]), len(filled(top[at])) > 1))
    sheet = Sheet(context.report, grid, node.span, at + 1, known(top[at]) > 0)
    if not sheet.header:
        problem = tr("no row has the headings of the columns")
        sheet.error("missing-field", top[0], filled(top[0])[0], problem, repair)
        return
    columns = _columns(context, node, sheet, fields)
    if columns is None:
        return
    read = {*columns.own.values(), *columns.fields.values()}
    first: dict[str, ast.Name] = {}
    for row in sheet.rows:
        fits = sheet.fits(row, len(sheet.header))
        if read.isdisjoint(filled(row)) or not (name := _id(sheet, row, columns)):
            continue
        if (earlier := first.setdefault(name.id, name)) is name:
            yield _declaration(node, sheet, row, name, columns if fits else None, fields)
            continue
        problem = tr(
            "rows {first} and {second} are both called `{name}`",
            first=str(earlier.span.coordinates[0]),
            second=str(row[0].row),
            name=name.id,
        )
        repair = tr("rename or remove one, or give each its own `id`")
        context.report.error("duplicate-name", name.span, problem, repair, earlier.span)


def _columns(
    context: Context, node: ast.Spreadsheet, sheet: Sheet, fields: _Fields
) -> _Columns | None:
    """A field that is called `id`, `about` or `copies` takes that column. `name` is for both."""
    header, columns, own = sheet.header, _Columns(), _OWN_COLUMNS[node.kind]
    for column in filled(header):
        heading = header[column].text
        found, word = fields.headed(heading), cells.loose(heading)
        if word in own and found and cells.loose(found[0]) != word and heading == word:
            found = []  # a field's label gives way to the very name of a column
        if len(found) > 1:
            problem = tr(
                "`{name}` could mean more than one thing here", name=cells.excerpt(heading)
            )
            repair = tr("write one of {names}", names=listed(found))
            sheet.error("ambiguous-name", header, column, problem, repair)
            columns.is_short = True
            continue
        roles = [(columns.fields, name) for name in found]
        if word == "name" or found == ["name"]:
            roles.append((columns.own, "name"))
        elif word in own and not found:
            roles.append((columns.own, word))
        for taken, role in roles:
            if taken.setdefault(role, column) != column:
                problem = tr("two columns are for `{name}`", name=role)
                span, other = sheet.span(header, column), sheet.span(header, taken[role])
                context.report.error(
                    "duplicate-name", span, problem, tr("remove one of them"), other
                )
        if not roles and not fields.is_broken and sheet.is_sound(header, column):
            _warn_of_unknown(context, node, sheet, column, fields)
    sheet.warn_of_unread(filled(header), len(header), tr("give it a heading, or empty it"))
    if not {"id", "name"} & columns.own.keys():
        problem = tr("no column is headed `name` or `id`")
        repair = tr("head the column of names with `name`")
        sheet.error("missing-field", header, filled(header)[0], problem, repair)
        return None
    named = fields.names.get("name")
    if node.kind == "presets" and named and named[0].type.span.text == "text":
        columns.fields.pop("name", None)  # it defaults to the label
    missing = [name for name in fields.names if fields.is_required(name)]
    missing = [
        it for it in missing if it not in columns.fields and (it, node.kind) != ("name", "presets")
    ]
    if missing and not columns.is_short and sheet.rows:
        problem = tr("there is no column for {names}", names=listed(missing))
        repair = tr("add a column headed `{name}`, or give the field a default", name=missing[0])
        sheet.error("missing-field", header, filled(header)[0], problem, repair)
        columns.is_short = True
    return columns


def _warn_of_unknown(
    context: Context, node: ast.Spreadsheet, sheet: Sheet, column: int, fields: _Fields
) -> None:
    heading = ast.Name(sheet.span(sheet.header, column), cells.excerpt(sheet.header[column].text))
    known = [*_OWN_COLUMNS[node.kind], *fields.names]
    lines = (line for lines in fields.names.values() for line in lines)
    labels = [cells.plain(line.label.template) for line in lines if line.label]
    problem = tr(
        "`{owner}` has no field `{name}`, so this column is not read",
        owner=node.of.id,
        name=heading.id,
    )
    otherwise = tr(
        "use one of {names}. To keep this column, end the line that names the file with"
        " `# allow: unknown-column`",
        names=listed(dict.fromkeys(known)),
    )
    repair = context.suggest(heading, [*labels, *known], otherwise)
    context.report.warn("unknown-column", heading.span, problem, repair)


def _id(sheet: Sheet, row: Row, columns: _Columns) -> ast.Name | None:
    """None once a mistake has been reported."""
    given = columns.own.get("id")
    is_given = given is not None and (text_at(row, given) or "name" not in columns.own)
    column = columns.own["id" if is_given else "name"]
    text = text_at(row, column)
    if not sheet.is_sound(row, column):
        return None
    if is_given and cell_text.is_a_name(id := fold_word(text)) and id not in RESERVED:
        return ast.Name(sheet.span(row, column), id)
    made = cell_text.name_from(text)
    made = f"_{made}" if made in RESERVED else made
    if made and not is_given:
        return ast.Name(sheet.span(row, column), made)
    if not text:
        problem, repair = tr("this row has no name"), tr("fill in the cell")
    elif is_given:
        problem = tr("`{written}` cannot be an id", written=cells.excerpt(text))
        repair = tr(
            "an id is one word that starts with a letter, such as `{example}`. Leave the cell empty"
            " to have one made from the name",
            example=cell_text.name_from(text_at(row, columns.own.get("name"))) or made or "goblin",
        )
    else:
        problem = tr("no id can be made from `{written}`", written=cells.excerpt(text))
        repair = tr("add a column headed `id`, and give this row one")
    sheet.error("bad-cell", row, column, problem, repair)
    return None


def _declaration(
    node: ast.Spreadsheet,
    sheet: Sheet,
    row: Row,
    name: ast.Name,
    columns: _Columns | None,
    fields: _Fields,
) -> ast.Card | ast.Preset:
    """With no `columns`, the row's cells are out of step, and only its id counts."""
    own = columns.own if columns else {}

    def text(role: str) -> ast.Quoted | None:
        held = text_at(row, own.get(role))
        is_there = held and sheet.is_sound(row, own[role])
        return cells.literal(sheet.span(row, own[role]), held) if is_there else None

    label, about = text("name"), text("about")
    notes = (ast.Note(about.span, about, "about"),) if about else ()
    settings = tuple(_settings(sheet, row, columns.fields, fields)) if columns else ()
    if not columns or columns.is_short:
        broken = ast.Name(name.span, ast.BROKEN)
        settings += (ast.Setting(name.span, broken, broken, False),)
    line = sheet.span(row, 0).to(sheet.span(row, len(row) - 1))
    if node.kind == "presets":
        return ast.Preset(line, False, False, name, label, node.of, notes, settings, line, ())
    copies = tuple(_copies(sheet, row, own.get("copies")))
    return ast.Card(
        line, False, "card", name, label, node.of, notes, copies, settings, (), (), (), (), line, ()
    )


def _settings(
    sheet: Sheet, row: Row, columns: dict[str, int], fields: _Fields
) -> Iterator[ast.Setting]:
    for name, column in columns.items():
        text = text_at(row, column)
        if not text and not fields.is_required(name):
            continue
        span = sheet.span(row, column)
        if not text:
            problem = tr("`{name}` needs a value here", name=name)
            repair = tr("fill in its `{name}`, or give the field a default", name=name)
            sheet.error("missing-field", row, column, problem, repair)
        is_sound = text and sheet.is_sound(row, column)
        value = ast.Cell(span, text) if is_sound else ast.Name(span, ast.BROKEN)
        yield ast.Setting(span, ast.Name(sheet.span(sheet.header, column), name), value, False)


def _copies(sheet: Sheet, row: Row, column: int | None) -> Iterator[ast.Copies]:
    text = text_at(row, column)
    if column is None or not text or not sheet.is_sound(row, column):
        return
    span, count = sheet.span(row, column), cell_text.whole_number(text)
    if count is None:
        sheet.report.add(cells.not_a_number(span, text))
    elif count < 0:
        problem = tr("a deck cannot hold fewer than no copies of a card")
        sheet.error("out-of-range", row, column, problem, tr("write 1 or more"))
    else:
        yield ast.Copies(span, count)
