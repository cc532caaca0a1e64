"""The tables that `diff` lays for itself: the base's share of a state, and a holder for a move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from rulewright.diagnostics import InputError, Report
from rulewright.game.rules import Rules
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT
from rulewright.loading.state_files import StateSource, state_document
from rulewright.loading.tables import check_invariants
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, from_python
from rulewright.runtime.state import Cells, fresh_id, leaves
from rulewright.source import Source, Span
from rulewright.state.making import PRESET, takes_a_preset
from rulewright.state.setting import Setter


def readable(
    before: Rules,
    after: Rules,
    state: StateSource | None,
    lay: Callable[[StateSource | None], Cells],
) -> tuple[Cells, list[str]]:
    """The base's table from a state that the homebrew can read, and what it had to go without.
    `lay` makes a table of the base. Raises InputError if no one part of the state is to blame."""
    try:
        return lay(state), []
    except InputError as fault:
        if state is None or (document := state_document(state, Report())) is None:
            raise
        pruner = _Pruner(before, after, document)
        while True:
            try:
                return lay(pruner.state()), list(dict.fromkeys(pruner.left_out))
            except InputError as unread:
                if not pruner.drop(unread):
                    raise fault from None


class _Pruner:
    """Each entry and item gets a place of its own, by which a fault names it."""

    def __init__(self, before: Rules, after: Rules, document: Entries) -> None:
        self._before, self._after, self._document = before, after, document
        self._source = Source("", "")
        self._names: list[str] = []
        self._dropped: set[int] = set()
        self._presets: list[str] = []

    @property
    def left_out(self) -> list[str]:
        names = [self._names[at] for at in sorted(self._dropped)]
        whole = [it for it in names if not it.startswith(tuple(f"{name}." for name in names))]
        return [*self._presets, *whole]

    def state(self) -> Entries:
        self._names, self._presets = [], []
        return Entries(self._entries(self._document, ""))

    def drop(self, fault: InputError) -> bool:
        """Only the first, since the others may follow from it."""
        spans = (found.span for found in fault.diagnostics)
        places = [it.start for it in spans if it and it.source is self._source]
        fresh = [at for at in places if at not in self._dropped][:1]
        self._dropped.update(fresh)
        return bool(fresh)

    def _place(self, name: str) -> Span:
        self._names.append(name)
        return Span(self._source, len(self._names) - 1, len(self._names) - 1)

    def _entries(self, node: Entries, path: str) -> tuple[tuple[Scalar, Node], ...]:
        kept = []
        for key, value in self._spelt_out(node, path):
            span = self._place(name := f"{path}.{key.text}".removeprefix("."))
            is_kind = not path and key.text in self._before.program.entities
            placed = self._placed(value, "" if is_kind else name, span)
            if span.start not in self._dropped:
                kept.append((Scalar(key.text, span, key.quoted), placed))
        return tuple(kept)

    def _placed(self, node: Node, path: str, span: Span) -> Node:
        if isinstance(node, Entries):
            return Entries(self._entries(node, path), span)
        if isinstance(node, Scalar):
            return Scalar(node.text, span, node.quoted)
        kept = []
        for at, item in enumerate(node.items, 1):
            name = f"{path}: {item.text}" if isinstance(item, Scalar) else f"{path}.{at}"
            own = self._place(name)
            placed = self._placed(item, name, own)
            kept += [placed] * (own.start not in self._dropped)
        return Items(tuple(kept), span)

    def _spelt_out(self, node: Entries, path: str) -> Iterator[tuple[Scalar, Node]]:
        """The values of a preset that the base lacks, so that both games have the entity."""
        name, old = node.text(PRESET) or "", self._before.program
        preset = self._after.program.presets.get(name)
        entity = old.entities.get(preset.entity) if preset and name not in old.presets else None
        if not (entity and takes_a_preset(old, types.Entity(entity.name))):
            yield from node.entries
            return
        self._presets.append(f"{path}.{PRESET}: {name}")
        fields = map(self._before.selection.field, entity.fields.values())
        plain = (it for it in fields if not (it.per or it.default_by or it.default is NO_DEFAULT))
        values = {it.name: it.default for it in plain} | self._after.selection.preset(name)
        unsaid = (key for key in values if node.get(key) is None)
        yield from ((Scalar(key), from_python(values[key])) for key in unsaid)
        yield from ((key, value) for key, value in node.entries if key.text != PRESET)


def with_a_holder(rules: Rules, cells: Cells, ability: p.Ability) -> Iterator[tuple[Cells, str]]:
    """Tables at which somebody has the ability, each with that one's id: a newcomer from each
    preset that has it, and then each entity that is there, if it is given it."""
    selection, program, kind = rules.selection, rules.program, ability.entity
    lists = [it.name for it in program.entities[kind].ability_lists if selection.is_on(it.origin)]
    changes: list[tuple[str, Mapping[str, object]]] = []
    newcomer, seats = fresh_id(program, cells, kind), program.course.seats
    can_join = not (seats and seats.entity == kind)
    for preset in filter(selection.has, program.presets.values()) if can_join else ():
        values = selection.preset(preset.name) if preset.entity == kind else {}
        if any(ability.name in leaves(values.get(name, ())) for name in lists):
            changes.append((newcomer, {PRESET: preset.name}))
    for name in lists[:1]:
        changes += [(id, {name: [*cells[f"{id}.{name}"], ability.name]}) for id in cells[kind]]
        changes += [(newcomer, {name: [ability.name]})] * can_join
    for id, written in changes:
        table, report = dict(cells), Report()
        document = from_python({kind: {id: written}})
        assert isinstance(document, Entries)
        Setter(rules.engine, table, report).apply(document)
        check_invariants(rules.engine, table, report)
        if not report.has_errors:
            yield table, id
