"""Laying a state document over a state: start.yaml, `--state`, or a scenario's `given`.

Entities are made first and values set afterwards, so an entity may name one that is written
further down. Data of a module that is off is taken too, and lies dormant. A document that says
`from-scratch: yes` clears the table first, so it is the whole state.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, wrong_input
from rulewright.i18n.phrase import Message, Phrase, Shown, Text, tr
from rulewright.i18n.template import escape
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.ir.value import Value
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, key_words
from rulewright.runtime import bounds, state
from rulewright.runtime.copies import MARK, unnumbered
from rulewright.runtime.decks import Deck
from rulewright.runtime.places import clamper
from rulewright.source import Span
from rulewright.state import abilities, card_places
from rulewright.state.making import FROM_SCRATCH, HAS_HOMEBREW, PRESET, EntityMaker
from rulewright.state.paths import Spot, follow, ids_in, parts


class Setter(EntityMaker):
    """With a `pack`, the text read is that pack's own, and so can be translated."""

    def __init__(
        self, engine: Engine, cells: state.Cells, report: Report, pack: str | None = None
    ) -> None:
        super().__init__(engine, cells, report)
        self.pack = pack
        self.named: dict[str, Span | None] = {}  # those that a value or a path refers to
        self._wordings: dict[str, Text] = {}  # the pack's own texts, after the table is cleared
        self.cleared: Node | None = None
        self._overruled: dict[Field, bool] = {}
        self._places: dict[str, Span | None] = {}  # where each value is written

    def apply(self, document: Entries) -> None:
        if (asked := document.get(FROM_SCRATCH)) is not None:
            with self._reported(FROM_SCRATCH):
                self._clear(asked)
        words = set(key_words(document))
        decks = [name for name in self.engine.decks if self._may_change(name, words)]
        bound, before = self.cells.copy(), card_places.written(self.cells, decks)
        self.cells.clear()
        self.cells |= before
        piles: list[tuple[Spot, Node]] = []
        values: list[tuple[Scalar, Node]] = []
        for key, node in document.entries:
            if key.text in (FROM_SCRATCH, HAS_HOMEBREW):
                continue
            if key.text not in self.program.entities:
                values.append((key, node))
            elif isinstance(node, Entries):
                values += [(id, body) for id, body in node.entries if self._make(key.text, id)]
            elif not (isinstance(node, Scalar) and node.is_blank) and node != Items((), node.span):
                problem = tr("`{kind}` must hold its entities by id", kind=key.text)
                example = f"{key.text}: {{ada: {{name: Ada}}}}"
                repair = tr("for example `{example}`", example=example)
                self.report.error("bad-value", node.span, problem, repair)
        self._make_unwritten(document)
        for key, node in values:
            self._make_inside(key, node, None)
        for key, node in values:
            self._set(key, node, None, piles)
        self._require_states()
        self._require_fields()
        if not self.report.has_errors:
            abilities.settle(self.program, self.cells, bound, self._places)
            self._settle_links(bound)
        for spot, node in sorted(piles, key=lambda pile: not pile[0].path.endswith(".removed")):
            with self._reported(spot.path):
                self._set_pile(spot, node)
        for name in decks if not self.report.has_errors else ():
            self._deal_out(self.engine.decks[name], bound, before, document)

    def _make_unwritten(self, document: Entries) -> None:
        """Make any entities that are there without being written out."""

    def _may_change(self, deck: str, words: set[str]) -> bool:
        """Whether a document with these words in its keys can move a card of the deck."""
        if self.pack or self.cleared or words & {deck, PRESET} or f"{deck}.drawn" in self.cells:
            return True
        return any(
            field.name in words or field.default not in (NO_DEFAULT, None, ())
            for _, field in self.program.holders_by_deck.get(deck, ())
        )

    def _deal_out(
        self, deck: Deck, bound: state.Cells, before: state.Cells, document: Entries
    ) -> None:
        """A deck that the document leaves alone stays just as it was."""
        cells, prefix = self.cells, f"{deck.name}."
        piles = [prefix + which for which in card_places.PILES]
        held = list(card_places.holdings(deck, cells))
        is_same = all(cells.get(path) == before.get(path) for path in piles)
        is_same = is_same and held == list(card_places.holdings(deck, before))
        if is_same and not (self.pack or self.cleared):
            cells.pop(prefix + "drawn", None)
            copies = (f"{prefix}held.{copy}" for copy in deck.at(bound, "held"))
            paths = (*deck.paths.values(), *copies, *(path for path, _ in held))
            cells |= {path: bound[path] for path in paths if path in bound}
            return
        for path, card in dict.fromkeys(card_places.deal_out(deck, cells)):
            problem = tr("the deck has too few of `{card}` for this", card=card)
            repair = tr("take it out of `{path}`, or out of the place that has it", path=path)
            if deck.declared.has_zones:
                repair = card_places.one_place(deck, cells, card)
                given = (at for at, other in reversed(held) if other == card and at in self._places)
                path = next(given, path)
            self.report.error("bad-value", self._places.get(path, document.span), problem, repair)

    def _clear(self, asked: Node) -> None:
        if not self.read(asked, types.BOOL, FROM_SCRATCH):
            return
        defaults = (field.default for field in self.program.all_fields())
        held = state.leaves((*defaults, *self.cells.values()))
        plain = (
            m for m in self.program.texts.values() if "{" not in m.source and "\\" not in m.source
        )
        self._wordings = {
            message.source: Text(message.source, Phrase(message)) for message in plain
        }
        self._wordings |= {str(text): text for text in held if isinstance(text, Text)}
        self.cleared = asked
        self.cells.clear()
        self.cells |= state.initial_cells(self.engine.selection)

    def _set(
        self, key: Scalar, node: Node, within: Spot | None, piles: list[tuple[Spot, Node]]
    ) -> None:
        with self._reported(within.path if within else key.text):
            spot = follow(self.engine, self.cells, key.text, key.span, within)
            for word in spot.path.split(".")[::2]:  # its owner, and what it is kept per
                self.named.setdefault(word, key.span)
            if spot.kind == "group" and isinstance(node, Entries):
                preset = self._preset_in(spot, node)
                for inner_key, inner in node.entries:
                    if preset is None or inner_key.text != PRESET:
                        self._set(inner_key, inner, spot, piles)
            elif spot.kind == "pile":
                piles.append((spot, node))
            elif spot.kind in ("cell", "uses"):
                field = spot.field and self.engine.selection.field(spot.field)
                self._store(spot.path, field, self._read_at(spot, node))
                self._places[spot.path] = node.span
            elif not (spot.kind == "group" and isinstance(node, Scalar) and node.is_blank):
                problem = tr("`{path}` cannot be set as a whole", path=spot.path)
                raise wrong_input("bad-value", problem, self._whole(spot, node), key.span)

    def _read_at(self, spot: Spot, node: Node) -> Any:
        """A sample table cannot foresee the homebrew or the module that narrows a range, so a value
        that its own pack allows is clamped."""
        if spot.field is None:
            return self.read(node, spot.type, spot.path)
        type, own = self.engine.selection.field(spot.field).type, self._own_version(spot.field)
        if (clamp := clamper(type)) and own.type != type:
            with suppress(InputError):
                return clamp(self.read(node, own.type, spot.path))
        return self.read(node, type, spot.path)

    def _own_version(self, field: Field) -> Field:
        """As the pack that is being read has it, with no module on."""
        if self.pack is None:
            return self.engine.selection.field(field)
        packs, homes = (
            {self.pack, *self.program.units[self.pack].bases},
            (None, field.origin.module),
        )
        known = [
            it for it in field.versions if it.origin.pack in packs and it.origin.module in homes
        ]
        return known[-1] if known else self.engine.selection.field(field)

    def _is_overruled(self, field: Field) -> bool:
        """Whether homebrew or a module has replaced it, or anything that it names."""
        in_force = self.engine.selection.field(field)
        if field not in self._overruled:
            is_replaced = in_force is not self._own_version(field)
            self._overruled[field] = is_replaced or any(map(self._is_overruled, in_force.links))
        return self._overruled[field]

    def _whole(self, spot: Spot, node: Node) -> Phrase:
        """The repair for a value that is given to what has only parts."""
        if spot.kind != "group":
            return tr("set the whole list")
        preset = self.program.presets.get(node.text) if isinstance(node, Scalar) else None
        if preset and not spot.field and spot.type == types.Entity(preset.entity):
            example = f"{spot.path}: {{{PRESET}: {preset.name}}}"
            return tr("for example `{example}`", example=example)
        part = next(iter(parts(self.engine, self.cells, spot)), "…")
        return tr("set its parts, as in `{path}: …`", path=f"{spot.path}.{part}")

    def _settle_links(self, before: state.Cells) -> None:
        """Defaults follow what they name, and values keep within the bounds that they name."""
        selection, cells = self.engine.selection, self.cells
        if selection.linked and (self.cleared or self.pack):
            initial = state.initial_cells(selection)
            self._defaulted.update(initial if before == initial else ())
        for declared in selection.linked:
            field, is_strict = selection.field(declared), not self._is_overruled(declared)
            for owner, path in state.slots(self.program, cells, field.entity, field):
                if path in self._places and is_strict:
                    with self._reported(path):
                        self._require_within(field, owner, path)
                elif path not in self._places and self._follows(field, owner, path, before):
                    cells[path] = bounds.first_value(cells, field, owner)
                elif path in cells or field.per:
                    now = cells.get(path, field.default)
                    self._store(path, field, bounds.clamped(cells, field, owner, now))

    def _follows(self, field: Field, owner: str | None, path: str, before: state.Cells) -> bool:
        """Whether a value that the document leaves out takes its default anew: if it has no other
        yet, and its entity is written out or, for a state, the sample table is being laid."""
        if not field.default_by or path in self._defaulted:
            return bool(field.default_by)
        is_anew = owner in self.written and owner not in self._preset if owner else self.pack
        return bool(is_anew) and before.get(path) == bounds.first_value(before, field, owner)

    def _require_within(self, field: Field, owner: str | None, path: str) -> None:
        if field.bounds:
            written = Scalar(str(self.cells.get(path, field.default)), self._places[path])
            self.read(written, bounds.range_of(self.cells, field, owner), path)

    def _store(self, path: str, field: Field | None, value: Value) -> None:
        """Neither the default of what is kept per something is stored, nor an unused `limit`."""
        self.cells[path] = value
        if (field.per and value == field.default) if field else not value:
            del self.cells[path]

    def read(self, node: Node, type: types.Type, name: str) -> Any:
        if id(node) in self._inline and isinstance(types.present(type), types.Entity):
            entity = self._inline[id(node)]
            self._set(Scalar(entity, node.span), node, None, [])
            return entity
        if isinstance(type, types.Card) and isinstance(node, Scalar):
            card, mark, number = node.text.rpartition(MARK)
            deck = self.program.decks[type.name]
            if number.isdecimal() and card in deck.cards and not deck.has_zones:
                return card + mark + number  # one copy, which several fields hold
        value = super().read(node, type, name)
        if isinstance(type, types.Entity):
            self.named.setdefault(value, node.span)
        return value

    def items(self, node: Node, type: types.List, name: str) -> tuple[Node, ...]:
        if isinstance(node, Entries) and isinstance(type.item, types.Entity):
            return tuple(body for _, body in node.entries if id(body) in self._inline)
        return super().items(node, type, name)

    def text(self, node: Scalar, name: str) -> str:
        if not node.text or name.startswith(state.TIMES_USED):
            return node.text
        if self.pack is None:  # a pack's wording stays translatable
            return self._wordings.get(node.text, node.text)
        language = self.program.units[self.pack].language or "en"
        message = Message(escape(node.text), language, self.pack, f"start {name}")
        if node.span:
            self.program.texts.setdefault(node.span, message)
        return Text(node.text, Phrase(message))

    def ids(self, type: types.Type) -> tuple[str, ...]:
        is_declared = isinstance(type, types.Enum | types.Card | types.Spot)
        if is_declared or type in (types.MOVE, types.ROLE):
            return ids_in(self.program, self.cells, type)
        return super().ids(type)

    def labels(self, type: types.Type) -> Mapping[str, Shown]:
        if isinstance(type, types.Entity):  # their fields may not be set yet
            return {id: id for id in self.ids(type)}
        return super().labels(type)

    def _set_pile(self, spot: Spot, node: Node) -> None:
        name, _, which = spot.path.partition(".")
        given = unnumbered(self.read(node, spot.type, spot.path))
        card_places.set_pile(self.engine.decks[name], self.cells, which, given, node.span)

    def _require_states(self) -> None:
        for name, field in self.program.states.items():
            unset = field.default is NO_DEFAULT and name not in self.cells
            if unset and self.cleared and name not in self._faulty:
                problem = tr("`{name}` needs a value to start from", name=name)
                repair = tr("add `{key}: …`", key=name)
                self.report.error("missing-field", self.cleared.span, problem, repair)
