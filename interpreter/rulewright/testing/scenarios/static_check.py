"""Checking a step's paths and values by their types, in a state that only play could tell.

Play may fill any list, set any reference and make entities, so every position of a list and every
id such as `hero_3` is taken on trust. Whatever is reported here would also fail in play.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report
from rulewright.i18n.phrase import Shown
from rulewright.ir import types
from rulewright.ir.program import Program, Routine
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime import state
from rulewright.state.arguments import find_slot
from rulewright.state.making import FROM_SCRATCH, PRESET, preset_type, takes_a_preset
from rulewright.state.paths import PILES, Spot, follow
from rulewright.state.setting import Setter
from rulewright.state.values import ValueReader
from rulewright.syntax import ast
from rulewright.testing.scenarios.expectations import ExpectationReader
from rulewright.testing.scenarios.sight import Sight


def kinds_named_in_play(program: Program) -> set[str]:
    """The kinds of entity that play may give a name which no file shows."""
    kinds: set[str] = set()
    for file in (file for unit in program.units.values() for file in unit.files):
        for node in file.nodes:
            if isinstance(node, ast.New) and node.entity.id in program.entities:
                kinds.add(node.entity.id)
            elif isinstance(node, ast.New):  # from a preset, which may be known only in play
                kinds.update(preset.entity for preset in program.presets.values())
            elif isinstance(node, ast.Call) and node.callee.span.text == "copy":
                return set(program.entities)
            elif isinstance(node, ast.Entity) and node.shown:
                kinds.add(node.name.id)
            elif isinstance(node, ast.Assign) and _is_name_field(node.target):
                return set(program.entities)
    return kinds


def _is_name_field(target: ast.Node) -> bool:
    return any(isinstance(part, ast.Name) and part.id == "name" for part in ast.walk((target,)))


class Foresight(ValueReader):
    """Follows one scenario. Of `cells`, only which entities there may be is kept up to date."""

    def __init__(
        self, engine: Engine, start: state.Cells, named_in_play: set[str], report: Report
    ) -> None:
        super().__init__(engine, dict(start))
        self.program = engine.program
        self.report = report
        self.named_in_play = set(named_in_play)
        self.at_start = ExpectationReader(engine, start)
        self.setter = Setter(engine, start, Report())
        self.setting = False  # a `given` is being read, which may make entities

    def given(self, document: Entries) -> None:
        report, self.setting = self.report, True
        for self.report in (Report(), report):  # once to learn the ids, which may be used earlier
            for key, node in document.entries:
                if key.text == FROM_SCRATCH:
                    self._guarded(self.read, node, types.BOOL, key.text)
                elif key.text not in self.program.entities:
                    self._guarded(self._entry, None, key, node)
                elif isinstance(node, Entries):
                    self._by_id(key.text, node)
        self.setting = False

    def arguments(self, routine: Routine, given: Entries) -> None:
        for key, node in given.entries:
            self._guarded(self.read, node, find_slot(routine, key.text).type, key.text)

    def expected(self, routine: Routine, expect: Entries) -> None:
        if (value := expect.get("value")) is not None:
            type = types.NONE if routine.returns == types.NOTHING else routine.returns
            self._guarded(self._value, Spot("derived", "value", type), value)
        self._parts(None, (*expect.section("state").entries, *expect.section("changes").entries))
        for viewer, seen in expect.section("seen_by").entries:
            self._imagine(viewer.text)
            self._guarded(Sight.of, self.engine, self.cells, viewer)
            if isinstance(seen, Entries):
                self._parts(None, seen.section("state").entries)
                for path in seen.words("secret"):
                    self._guarded(self._follow, None, path)

    def _guarded(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except InputError as fault:
            self.report.add(*fault.diagnostics)

    # Paths

    def _entry(self, spot: Spot | None, key: Scalar, node: Node) -> None:
        is_entity = spot and not (spot.kind == "group" and spot.field)
        kind = types.present(spot.type) if spot and is_entity else types.NOTHING
        if self.setting and key.text == PRESET and takes_a_preset(self.program, kind):
            self.read(node, preset_type(self.program, types.spelling(kind), node), PRESET)
            self.named_in_play.add(types.spelling(kind))
            return
        spot = self._follow(spot, key)
        if self.setting and spot.path.endswith(".name"):
            self.named_in_play.update(self.program.entities)
        self._value(spot, node)

    def _follow(self, spot: Spot | None, path: Scalar) -> Spot:
        for word in path.text.split("."):
            spot = self._step(spot, word, path)
        assert spot is not None
        return spot

    def _step(self, spot: Spot | None, word: str, key: Scalar) -> Spot:
        self._imagine(word)
        if spot and not (spot.kind == "group" and spot.field):
            path = f"{spot.path}.{word}"
            match type := types.present(spot.type):
                case types.Entity():
                    spot = replace(spot, value=spot.path)
                case types.List() if re.fullmatch("[1-9][0-9]*", word):
                    return Spot("derived", path, type.item)
                case types.List():
                    spot = replace(spot, value=(None,))
                case types.Deck() if word in PILES:
                    return Spot("pile", path, types.List(types.Card(type.name)))
        return follow(self.engine, self.cells, word, key.span, spot)

    def _imagine(self, word: str) -> None:
        """Take an id such as `hero_3` for an entity that play has made."""
        stem, _, number = word.rpartition("_")
        for kind in self.program.entities if number.isdecimal() else ():
            if kind.lower() == stem:
                self._know(kind, word)

    def _know(self, kind: str, id: str) -> None:
        self.cells[state.kind_key(id)] = kind
        if id not in self.cells[kind]:
            self.cells[kind] += (id,)

    # Values

    def _value(self, spot: Spot, node: Node) -> None:
        type = types.present(spot.type)
        if isinstance(node, Entries) and self.setting and spot.kind != "group":
            if isinstance(type, types.List) and isinstance(type.item, types.Entity):
                return self._by_id(type.item.name, node)
            if not isinstance(type, types.Entity):
                self.read(node, spot.type, spot.path)
        if isinstance(node, Entries):
            self._parts(None if spot.path in self.program.entities else spot, node.entries)
        elif isinstance(node, Items) and isinstance(type, types.List) and spot.kind != "group":
            for position, item in enumerate(node.items, 1):
                self._guarded(self._value, Spot("cell", f"{spot.path}.{position}", type.item), item)
        elif spot.kind != "group":
            self.read(node, spot.type if self.setting else types.widened(spot.type), spot.path)

    def _parts(self, spot: Spot | None, entries: Iterable[tuple[Scalar, Node]]) -> None:
        for key, node in entries:
            self._guarded(self._entry, spot, key, node)

    def _by_id(self, kind: str, entities: Entries) -> None:
        for id, _ in entities.entries:
            self._know(kind, id.text)
        self._parts(None, entities.entries)

    def ids(self, type: types.Type) -> tuple[str, ...]:
        if isinstance(type, types.Entity):
            return tuple(self.cells[type.name])
        return (self.setter if self.setting else self.at_start).ids(type)

    def labels(self, type: types.Type) -> dict[str, Shown]:
        known = (self.setter if self.setting else self.at_start).labels(type)
        return {id: known.get(id, id) for id in self.ids(type)}

    def _member(self, node: Scalar, type: types.Type, name: str) -> str:
        if isinstance(type, types.Entity):
            self._imagine(node.text)
            if not self.setting and type.name in self.named_in_play:
                return node.text
        return super()._member(node, type, name)
