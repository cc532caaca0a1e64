"""States and fields: their types, their replacements, and what their bounds and defaults name."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce

from rulewright.checker import expressions, labels, names, type_names
from rulewright.checker.context import Context
from rulewright.checker.scope import Scope
from rulewright.diagnostics import suggest
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.typed import Field, Origin
from rulewright.ir.written import seen_by, type_of
from rulewright.syntax import ast

_Holder = ast.Entity | ast.Deck


@dataclass
class _Line:
    """A line that declares or replaces a field, and the fields beside it that it may name."""

    field: Field
    node: ast.Field
    scope: Scope
    beside: dict[str, Field]


class Fields:
    """`declare` comes first. `settle_defaults` waits until every card has its id."""

    def __init__(self, context: Context) -> None:
        self._context, self._program = context, context.program
        self._lines: dict[Field, list[_Line]] = {}  # the original, then its replacements
        self._settled: dict[Field, bool] = {}  # each after those that it names; False while open

    def declare(self) -> None:
        context, program = self._context, self._program
        changes: list[tuple[Scope, ast.Field, dict[str, Field], dict[str, Field]]] = []
        for origin, line in context.written(ast.State):
            scope = Scope(context, origin, f"state {line.field.name.id}")
            if line.field.replaces:
                changes.append((scope, line.field, program.states, {}))
                continue
            state = program.values[line.field.name.id]
            assert isinstance(state, p.State)
            state.field = program.states[state.name] = self._new(scope, line.field, None, {})
        holders: list[tuple[typed.Origin, _Holder]]
        holders = [
            *context.with_extensions_last(ast.Entity),
            *context.with_extensions_last(ast.Deck),
        ]
        for origin, node in holders:
            holder: p.Entity | p.Deck | None
            if isinstance(node, ast.Entity):
                word, holder = (
                    "entity",
                    context.find(program.entities, node.name, origin, tr("entity")),
                )
            else:
                word, holder = "deck", context.find(program.decks, node.name, origin, tr("deck"))
            if holder:
                scope = Scope(context, origin, f"{word} {holder.name}")
                self._add_fields(scope, holder, node)
                changes += [
                    (scope, it, holder.fields, holder.fields) for it in node.fields if it.replaces
                ]
        for change in sorted(changes, key=lambda change: program.rank(change[0].origin)):
            self._replace(*change)
        for field in self._lines:
            self._link(field)
        for deck in program.decks.values():
            card = types.Card(deck.name)
            if held := _holders(
                context, deck, [it for it in program.all_fields() if types.element(it.type) == card]
            ):
                program.holders_by_deck[deck.name] = [(it.entity, it) for it in held]

    def _add_fields(self, scope: Scope, holder: p.Entity | p.Deck, node: _Holder) -> None:
        kind = holder if isinstance(holder, p.Entity) else None
        for written in (written for written in node.fields if not written.replaces):
            if written.name.id == ast.BROKEN:
                holder.broken = True
            elif earlier := holder.fields.get(written.name.id):
                if not (kind and scope.program.outranks(scope.origin, earlier.origin)):
                    scope.context.duplicate(written.name, earlier.span)
                    continue
                problem = tr("`{name}` is declared twice", name=earlier.name)
                repair = tr("to change it, start the line with `replace`")
                scope.context.report.error(
                    "duplicate-name", written.name.span, problem, repair, earlier.span
                )
            else:
                field = self._new(scope, written, kind, dict(holder.fields))
                holder.fields[field.name] = field
                if node.extends and field.default is typed.NO_DEFAULT:
                    _needs_default(scope, field)
                if not kind and written.per:
                    problem = tr("a field of a card holds one value")
                    repair = tr("keep it in a `state … per {deck}`", deck=holder.name)
                    scope.error("misplaced", written.per.span, problem, repair)

    def _new(
        self, scope: Scope, node: ast.Field, kind: p.Entity | None, beside: dict[str, Field]
    ) -> Field:
        field = _field(scope, node, kind)
        if field.per and field.default is typed.NO_DEFAULT:
            _needs_default(scope, field)
        self._lines[field] = [_Line(field, node, scope, beside)]
        return field

    # Replacements

    def _replace(
        self, scope: Scope, node: ast.Field, table: dict[str, Field], beside: dict[str, Field]
    ) -> None:
        context, name = self._context, node.name
        what = tr("state") if table is self._program.states else tr("field")
        module = table[name.id].origin.module if name.id in table else None
        if (
            module
            and not scope.origin.module
            and context.builds_on(scope.origin.pack, table[name.id].origin.pack)
        ):
            scope = replace(scope, origin=replace(scope.origin, module=module))
        if not (field := context.find(table, name, scope.origin, what)):
            return
        if field.is_built_in:
            context.reserved(name)
            return
        lines = self._lines[field]
        if twin := next((line for line in lines if line.scope.origin == scope.origin), None):
            context.nothing_to_replace(name, twin.field.span)
            return
        version = _field(scope, node, self._program.entities.get(field.entity or ""))
        shapes = [
            (types.spelling(types.widened(it.type)), it.per, it.is_zone) for it in (field, version)
        ]
        changes_secrecy = node.seen_by and version.seen_by != field.seen_by
        if (shapes[0] != shapes[1] or changes_secrecy) and types.UNKNOWN not in (
            field.type,
            version.type,
        ):
            problem = tr(
                "a replacement can change only the bounds, label and default of `{name}`",
                name=name.id,
            )
            per = f" per {types.spelling(field.per)}" if field.per else ""
            repair = tr("keep its type: `{type}`", type=type_of(field) + per + seen_by(field))
            context.report.error("signature", node.type.span, problem, repair, field.span)
            return
        if len(lines) == 1:
            lines[0].field = replace(field)
        under = next(
            it
            for it in reversed(lines)
            if context.sees(scope.origin, it.scope.origin) or it is lines[0]
        )
        version.label = version.label if node.label else under.field.label
        version.about = version.about or under.field.about
        version.hidden, version.seen_by = field.hidden, field.seen_by
        if not node.default:
            version.default = under.field.default
            node = replace(node, default=under.node.default)
        lines.append(_Line(version, node, scope, beside))
        field.versions = tuple(line.field for line in lines)

    # Names in bounds and defaults

    def _link(self, field: Field) -> None:
        if field in self._settled or field.is_built_in:
            return
        self._settled[field] = False
        for line in self._lines[field]:
            own, written = line.field, line.node.type
            if isinstance(written, ast.RangeType) and isinstance(own.type, types.Int):
                own.low_by, own.high_by = (
                    self._bound(line, end) for end in (written.low, written.high)
                )
                low = expressions.bounds_of(own.low_by.type).low if own.low_by else own.type.low
                high = (
                    expressions.bounds_of(own.high_by.type).high if own.high_by else own.type.high
                )
                own.type = types.Int(low, high)
            own.default_by = self._default(line)
        if field.versions:
            possible = [it.type for it in _possible(field)]
            field.type = reduce(lambda a, b: types.common(a, b) or a, possible)
        del self._settled[field]
        self._settled[field] = True

    def _named(self, line: _Line, name: ast.Name) -> Field | None:
        """None once a mistake has been reported."""
        scope, states = line.scope, self._program.states
        found = line.beside.get(name.id) or states.get(name.id)
        if scope.owner.startswith("deck "):
            problem = tr("`{name}` needs a value that is fixed before play", name=line.field.name)
            scope.error("not-constant", name.span, problem, tr("write a plain number"))
        elif found is None:
            if name.id not in scope.context.lost:
                problem = tr("no state or earlier field is called `{name}`", name=name.id)
                later = tr("declare `{name}` above this line", name=name.id)
                repair = suggest(name.id, [*line.beside, *states], later, at=name.span)
                scope.error("unknown-name", name.span, problem, repair)
        elif self._settled.get(found) is False:
            problem = tr("`{name}` leads back to `{own}`", name=name.id, own=line.field.name)
            scope.error("not-constant", name.span, problem, tr("write a plain number"))
        else:
            scope.use(found, name.span)
            scope.see(name, value=typed.Stored(name.span, found.type, None, found, None))
            self._link(found)
            return found
        return None

    def _bound(self, line: _Line, end: int | ast.Name | None) -> Field | None:
        if not isinstance(end, ast.Name):
            return None
        found = self._named(line, end)
        return found if _fits(line.scope, end, found, types.INT) else None

    def _default(self, line: _Line) -> Field | None:
        name, type = line.node.default, line.field.type
        if not isinstance(name, ast.Name) or line.scope.owner.startswith("deck "):
            return None
        item = types.element(type)
        is_field = name.id in line.beside or name.id in self._program.states
        is_value = isinstance(item, types.Card) or name.id in names.choices(self._program, item)
        if not is_field or is_value or line.field.per:
            return None
        found = self._named(line, name)
        if _fits(line.scope, name, found, type):
            return found
        line.node = replace(line.node, default=None)
        return None

    def settle_defaults(self) -> None:
        for field in self._settled:
            for line in self._lines[field]:
                _settle(line)
                in_module = line.field.origin.module not in (None, field.origin.module)
                if field.per and in_module and line.field.default != _possible(field)[0].default:
                    problem = tr("a module cannot change the default of what is kept per something")
                    repair = tr(
                        "leave the default out, or replace `{name}` outside the module",
                        name=field.name,
                    )
                    line.scope.error("misplaced", line.node.span, problem, repair)
            if field.versions:
                base = _possible(field)[0]
                field.label, field.default = base.label, base.default


def _holders(context: Context, deck: p.Deck, fields: list[Field]) -> list[Field]:
    """Of the fields that have a deck's cards, those in which a card can be."""
    zones = [field for field in fields if field.is_zone]
    deck.has_zones = bool(zones)
    for field in fields:
        if field.seen_by is not None and not zones:
            problem = tr("the cards of `{deck}` are drawn for all to see", deck=deck.name)
            repair = tr("keep secret cards in a `zone of {deck}`", deck=deck.name)
            context.report.error("misplaced", field.span, problem, repair)
        elif zones and not any(context.sees(field.origin, Origin(it.origin.pack)) for it in zones):
            problem = tr(
                "a zone would keep `{name}` of the pack `{pack}` from holding its cards",
                name=field.name,
                pack=field.origin.pack,
            )
            repair = tr("write `{words}`", words=f"list of {deck.name}")
            context.report.error("conflict", zones[0].span, problem, repair, field.span)
            break
    return zones or fields


def _seen_by(scope: Scope, field: Field, written: tuple[ast.Name, ...]) -> frozenset[str]:
    found = set()
    for name in written:
        if name.id in scope.program.roles:
            scope.use(scope.program.roles[name.id], name.span)
            found.add(name.id)
        elif name.id == "owner" and (field.entity or isinstance(field.per, types.Entity)):
            found.add(typed.OWNER)
        elif name.id == "owner":
            problem = tr("`{name}` belongs to the whole game, so it has no owner", name=field.name)
            scope.error(
                "misplaced", name.span, problem, tr("make it a field of an entity, or name a role")
            )
        elif name.id != "nobody":
            scope.context.unknown(name, ["owner", "nobody", *scope.program.roles], tr("role"))
    if scope.owner.startswith("deck ") or (field.entity and field.name == "name"):
        problem = tr("`{name}` cannot be a secret", name=field.name)
        scope.error(
            "misplaced",
            written[0].span,
            problem,
            tr("keep the secret in a state, or in another field of an entity"),
        )
    scope.program.has_secrets = True
    return frozenset(found)


def _possible(field: Field) -> tuple[Field, ...]:
    """The versions that can be in force: the last that is on with the field, and those after."""
    homes = None, field.origin.module
    start = max(at for at, it in enumerate(field.versions) if it.origin.module in homes)
    return field.versions[start:]


def _fits(scope: Scope, name: ast.Name, found: Field | None, wanted: types.Type) -> bool:
    if found and (found.per or not types.fits(found.type, wanted)):
        value = typed.Stored(
            name.span, types.List(found.type) if found.per else found.type, None, found, None
        )
        kind = types.describe(wanted)
        expressions.mismatch(scope, value, kind, tr("put {wanted} here", wanted=kind))
        return False
    return found is not None


def _settle(line: _Line) -> None:
    field = line.field
    if source := field.default_by:
        known = None if source.default is typed.NO_DEFAULT else source.default
        field.default = field.type.clamp(known or 0) if isinstance(field.type, types.Int) else known
    elif line.node.default:
        field.default = expressions.constant(line.scope, line.node.default, field.type, field.name)


def _field(scope: Scope, node: ast.Field, kind: p.Entity | None) -> Field:
    written = node.type
    if isinstance(written, ast.RangeType):  # what its bounds name is linked later
        low, high = (
            None if isinstance(end, ast.Name) else end for end in (written.low, written.high)
        )
        written = replace(written, low=low, high=high)
    is_zone = isinstance(written, ast.ZoneType) and not scope.owner.startswith("deck ")
    if isinstance(written, ast.ZoneType) and is_zone:
        deck = scope.context.find(scope.program.decks, written.deck, scope.origin, tr("deck"))
        type: types.Type = types.List(types.Card(deck.name)) if deck else types.UNKNOWN
    else:
        type = type_names.resolve(scope, written, kind)
    per = node.per and type_names.resolve(scope, node.per, kind)
    is_key = isinstance(per, types.Entity | types.Enum | types.Card)
    if node.per and per != types.UNKNOWN and not is_key:
        problem = tr("a value cannot be kept per `{name}`", name=node.per.id)
        repair = tr("after `per`, name an entity, an enum or a deck")
        per = scope.error("type-mismatch", node.per.span, problem, repair).type
    label = labels.label(scope, node.label, node.name)
    hidden = node.hidden or bool(kind and kind.hidden)
    field = Field(node.name.id, label, type, per, hidden, scope.origin, node.name.span)
    field.about = node.about and labels.plain(scope, node.about)
    field.entity, field.is_zone = kind.name if kind else None, is_zone
    field.seen_by = _seen_by(scope, field, node.seen_by) if node.seen_by else None
    if (
        is_zone
        and node.default
        and not (isinstance(node.default, ast.ListOf) and not node.default.items)
    ):
        repair = tr("fill it in `upon game_start`, or in start.yaml")
        scope.error("misplaced", node.default.span, tr("a zone starts empty"), repair)
    if node.default or isinstance(type, types.Optional) or type == types.UNKNOWN:
        field.default = None
    elif isinstance(type, types.List):
        field.default = ()
    return field


def _needs_default(scope: Scope, field: Field) -> None:
    problem = tr("`{name}` needs a value to start from", name=field.name)
    repair = tr("write `{words}`", words=f"optional {types.spelling(field.type)}")
    if (value := _some_value(scope.program, field.type)) is not None:
        repair = tr("end the line with one, as in `= {value}`, or make it `optional`", value=value)
    scope.error("missing-field", field.span, problem, repair)
    field.default = None


def _some_value(program: p.Program, type: types.Type) -> str | None:
    """One that can be a default, as it is written."""
    if isinstance(type, types.Int):
        return str(type.clamp(0))
    if isinstance(type, types.Enum):
        return next(iter(program.enums[type.name].members), None)
    plain: dict[types.Type, str] = {types.BOOL: "false", types.TEXT: '""', types.DICE: "1d6"}
    return plain.get(type)
