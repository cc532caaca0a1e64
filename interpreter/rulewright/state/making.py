"""The entities that a state document writes out, under their kind or in a field."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, listed, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime import state
from rulewright.runtime.places import clamper
from rulewright.source import Span
from rulewright.state.paths import Spot, follow
from rulewright.state.values import ValueReader

HAS_HOMEBREW = "has-homebrew"  # the packs whose start.yaml a state file has had
FROM_SCRATCH = "from-scratch"
PRESET = "preset"
_NOT_IDS = (state.TIMES_USED, FROM_SCRATCH)


def takes_a_preset(program: p.Program, type: types.Type) -> bool:
    """Whether the key `preset` names one. A field of that name wins."""
    return isinstance(type, types.Entity) and PRESET not in program.entities[type.name].fields


def preset_type(program: p.Program, kind: str, named: Node) -> types.Enum:
    """Raises InputError."""
    if (type := types.presets_of(kind)).name not in program.enums:
        problem = tr("`{kind}` has no presets", kind=kind)
        repair = tr("for example `{example}`", example=f"preset goblin of {kind}")
        raise wrong_input("bad-value", problem, repair, named.span)
    return type


class EntityMaker(ValueReader):
    """Gives each entity its id, its defaults and the values of its preset."""

    def __init__(self, engine: Engine, cells: state.Cells, report: Report) -> None:
        super().__init__(engine, cells)
        self.program = engine.program
        self.report = report
        self.made: dict[str, Span | None] = {}
        self.holders: dict[str, str] = {}  # each entity made, and the one it is written inside
        self.written: set[str] = set()  # the entities written out, whether new or not
        self._inline: dict[int, str] = {}
        self._faulty: set[str] = set()
        self._preset: set[str] = set()  # the entities that start from one
        self._defaulted: set[str] = set()  # the paths that have just been given their default

    @contextmanager
    def _reported(self, path: str) -> Iterator[None]:
        try:
            yield
        except InputError as fault:
            self._faulty.add(path.partition(".")[0])
            self.report.add(*fault.diagnostics)

    def _make(self, kind: str, id: Scalar) -> bool:
        existing = state.kind_of(self.cells, id.text)
        self.written.add(id.text)
        if existing == kind:
            return True
        if not re.fullmatch(r"[^\s.,=\[\]]+", id.text) or id.text in _NOT_IDS:
            problem = tr("`{id}` cannot be an id", id=id.text)
            repair = tr("use one word, with no dots or commas")
            self.report.error("bad-value", id.span, problem, repair)
        elif existing or id.text in self.program.values:
            problem = tr("the name `{id}` is taken", id=id.text)
            self.report.error("duplicate-name", id.span, problem, tr("give this one another id"))
        else:
            self._give_defaults(self.program.entities[kind], id.text)
            self.cells[kind] += (id.text,)
            self.made[id.text], self.holders[id.text] = id.span, ""
            return True
        return False

    def _give_defaults(self, entity: p.Entity, id: str) -> None:
        defaults = state.entity_cells(self.engine.selection, entity, id)
        self.cells |= defaults
        self._defaulted.update(defaults)

    def _make_inside(self, key: Scalar, node: Node, within: Spot | None) -> None:
        """Make the entities that are written in place, in the fields that hold them."""
        try:
            spot = follow(self.engine, self.cells, key.text, key.span, within)
        except InputError:
            return  # reported when the value is set
        item = types.element(spot.type)
        if spot.kind == "group" and isinstance(node, Entries):
            if (named := self._preset_in(spot, node)) is not None:
                with self._reported(spot.path):
                    self._start_from(named, spot.value)
            for inner_key, inner in node.entries:
                self._make_inside(inner_key, inner, spot)
        elif spot.kind == "cell" and isinstance(item, types.Entity):
            for name, body in self._bodies(node, spot.type, item.name):
                if self._make(item.name, name):
                    self._inline[id(body)] = name.text
                    self.holders[name.text] = spot.path.partition(".")[0]
                    self._make_inside(name, body, None)

    def _bodies(self, node: Node, type: types.Type, kind: str) -> Iterator[tuple[Scalar, Node]]:
        """Each with its id. One that has none gets the next that is free when it is reached."""
        if isinstance(node, Entries) and types.is_list(type):
            yield from node.entries
            return
        for body in node.items if isinstance(node, Items) else (node,):
            if isinstance(body, Entries):
                yield Scalar(state.fresh_id(self.program, self.cells, kind), body.span), body

    def _preset_in(self, spot: Spot, node: Entries) -> Node | None:
        is_taken = not spot.field and takes_a_preset(self.program, spot.type)
        return node.get(PRESET) if is_taken else None

    def _start_from(self, named: Node, id: str) -> None:
        """An entity that is there already keeps nothing of what it was."""
        selection, cells = self.engine.selection, self.cells
        entity = self.program.entities[cells[state.kind_key(id)]]
        preset = self.read(named, preset_type(self.program, entity.name, named), PRESET)
        for field in (field for field in entity.fields.values() if field.per):
            for path in state.paths_of(self.program, cells, id, field):
                cells.pop(path, None)
        self._preset.add(id)
        self._give_defaults(entity, id)
        for name, value in selection.preset(preset).items():
            clamp = clamper(selection.field(entity.fields[name]).type)
            cells[path := f"{id}.{name}"] = clamp(value) if clamp else value
            self._defaulted.discard(path)

    def _require_fields(self) -> None:
        for id, span in self.made.items():
            fields = self.program.entities[self.cells[state.kind_key(id)]].fields
            required = (name for name, field in fields.items() if field.default is NO_DEFAULT)
            missing = [name for name in required if f"{id}.{name}" not in self.cells]
            if missing and id not in self._faulty:
                problem = tr("`{id}` needs {names}", id=id, names=listed(missing))
                repair = tr("add `{key}: …`", key=missing[0])
                self.report.error("missing-field", span, problem, repair)
