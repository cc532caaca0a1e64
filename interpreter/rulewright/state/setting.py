"""Laying a state document over a state: start.yaml, `--state`, or a scenario's `given`.

Entities are made first and values set afterwards, so an entity may name one that is written
further down. Data of a module that is off is taken too, and lies dormant. A document that says
`from-scratch: yes` clears the table first, so it is the whole state.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, Report, listed, wrong_input
from rulewright.i18n.phrase import Message, Phrase, Shown, Text, tr
from rulewright.i18n.template import escape
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, key_words
from rulewright.runtime import bounds, state
from rulewright.runtime.copies import MARK, unnumbered
from rulewright.runtime.decks import Deck
from rulewright.source import Span
from rulewright.state import card_places
from rulewright.state.paths import Spot, follow, ids_in, parts
from rulewright.state.values import ValueReader

FROM_SCRATCH = "from-scratch"
PRESET = "preset"
_NOT_IDS = (state.TIMES_USED, FROM_SCRATCH)


class Setter(ValueReader):
    """With a `pack`, the text read is that pack's own, and so can be translated."""

    def __init__(
        self, engine: Engine, cells: state.Cells, report: Report, pack: str | None = None
    ) -> None:
        super().__init__(engine, cells)
        self.program = engine.program
        self.report = report
        self.pack = pack
        self.made: dict[str, Span | None] = {}
        self.holders: dict[str, str] = {}  # each entity made, and the one it is written inside
        self.written: set[str] = set()  # the entities written out, whether new or not
        self.named: dict[str, Span | None] = {}  # those that a value or a path refers to
        self._inline: dict[int, str] = {}
        self._faulty: set[str] = set()
        self._wordings: dict[str, Text] = {}  # the pack's own texts, after the table is cleared
        self._afresh: set[str] = set()  # the entities that a preset has just given their fields
        self._from_presets: set[str] = set()  # those fields
        self._cleared: Node | None = None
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
            if key.text == FROM_SCRATCH:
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
        for key, node in values:
            self._make_inside(key, node, None)
        for key, node in values:
            self._set(key, node, None, piles)
        self._require_fields()
        self._settle_links(bound)
        for spot, node in piles:
            with self._reported(spot.path):
                self._set_pile(spot, node)
        for name in decks if not self.report.has_errors else ():
            self._deal_out(self.engine.decks[name], bound, before, document)

    def _may_change(self, deck: str, words: set[str]) -> bool:
        """Whether a document with these words in its keys can move a card of the deck."""
        if self.pack or self._cleared or words & {deck, PRESET} or f"{deck}.drawn" in self.cells:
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
        if is_same and not (self.pack or self._cleared):
            cells.pop(prefix + "drawn", None)
            copies = (f"{prefix}held.{copy}" for copy in deck.at(bound, "held"))
            paths = (*deck.paths.values(), *copies, *(path for path, _ in held))
            cells |= {path: bound[path] for path in paths if path in bound}
            return
        for path, card in dict.fromkeys(card_places.deal_out(deck, cells)):
            problem = tr("the deck has too few of `{card}` for this", card=card)
            repair = tr("take it out of `{path}`, or out of the place that has it", path=path)
            self.report.error("bad-value", self._places.get(path, document.span), problem, repair)

    def _clear(self, asked: Node) -> None:
        if not self.read(asked, types.BOOL, FROM_SCRATCH):
            return
        defaults = (field.default for _, field in state.all_fields(self.program))
        held = state.leaves((*defaults, *self.cells.values()))
        plain = (
            m for m in self.program.texts.values() if "{" not in m.source and "\\" not in m.source
        )
        self._wordings = {
            message.source: Text(message.source, Phrase(message)) for message in plain
        }
        self._wordings |= {str(text): text for text in held if isinstance(text, Text)}
        self._cleared = asked
        self.cells.clear()
        self.cells |= state.initial_cells(self.engine.selection)

    @contextmanager
    def _reported(self, path: str) -> Iterator[None]:
        try:
            yield
        except InputError as fault:
            self._faulty.add(path.partition(".")[0])
            self.report.add(*fault.diagnostics)

    # Making entities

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
            self.cells |= state.entity_cells(
                self.engine.selection, self.program.entities[kind], id.text
            )
            self.cells[kind] += (id.text,)
            self.made[id.text], self.holders[id.text] = id.span, ""
            return True
        return False

    def _make_inside(self, key: Scalar, node: Node, within: Spot | None) -> None:
        """Make the entities that are written in place, in the fields that hold them."""
        try:
            spot = follow(self.engine, self.cells, key.text, key.span, within)
        except InputError:
            return  # reported when the value is set
        item = types.element(spot.type)
        if spot.kind == "group" and isinstance(node, Entries):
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

    # Setting values

    def _set(
        self, key: Scalar, node: Node, within: Spot | None, piles: list[tuple[Spot, Node]]
    ) -> None:
        with self._reported(within.path if within else key.text):
            spot = follow(self.engine, self.cells, key.text, key.span, within)
            for word in spot.path.split(".")[::2]:  # its owner, and what it is kept per
                self.named.setdefault(word, key.span)
            if spot.kind == "group" and isinstance(node, Entries):
                for inner_key, inner in self._after_preset(spot, node):
                    self._set(inner_key, inner, spot, piles)
            elif spot.kind == "pile":
                piles.append((spot, node))
            elif spot.kind in ("cell", "uses"):
                field = spot.field and self.engine.selection.field(spot.field)
                value = self.read(node, field.type if field else spot.type, spot.path)
                self.cells[spot.path], self._places[spot.path] = value, node.span
                if (spot.field.per and value == spot.field.default) if spot.field else not value:
                    del self.cells[spot.path]
            elif not (spot.kind == "group" and isinstance(node, Scalar) and node.is_blank):
                problem = tr("`{path}` cannot be set as a whole", path=spot.path)
                part = next(iter(parts(self.engine, self.cells, spot)), "…")
                repair = (
                    tr("set its parts, as in `{path}: …`", path=f"{spot.path}.{part}")
                    if spot.kind == "group"
                    else tr("set the whole list")
                )
                raise wrong_input("bad-value", problem, repair, key.span)

    def _after_preset(self, spot: Spot, node: Entries) -> Sequence[tuple[Scalar, Node]]:
        """Give an entity the fields of its `preset`, and leave the entries that go over them."""
        is_entity = isinstance(spot.type, types.Entity) and not spot.field
        entity = self.program.entities[types.spelling(spot.type)] if is_entity else None
        if not entity or PRESET in entity.fields or (named := node.get(PRESET)) is None:
            return node.entries
        if (type := types.presets_of(entity.name)).name not in self.program.enums:
            problem = tr("`{kind}` has no presets", kind=entity.name)
            repair = tr("for example `{example}`", example=f"preset goblin of {entity.name}")
            raise wrong_input("bad-value", problem, repair, named.span)
        self._afresh.add(id := spot.value)
        for name, value in self.engine.selection.preset(self.read(named, type, PRESET)).items():
            self.cells[path := f"{id}.{name}"] = value
            self._from_presets.add(path)
        return [(key, inner) for key, inner in node.entries if key.text != PRESET]

    def _settle_links(self, before: state.Cells) -> None:
        """Defaults follow what they name, and values keep within the bounds that they name."""
        selection, cells = self.engine.selection, self.cells
        for entity in self.program.entities.values() if not self.report.has_errors else ():
            for held in entity.ability_lists:
                for path in (f"{id}.{held.name}" for id in cells[entity.name]):
                    cells[path] = tuple(dict.fromkeys(cells[path]))
        for field in map(selection.field, selection.linked if not self.report.has_errors else ()):
            for owner, path in state.slots(self.program, cells, field.entity, field):
                if path in self._places:
                    with self._reported(path):
                        self._require_within(field, owner, path)
                elif path in cells and self._follows(field, owner, path, before):
                    cells[path] = bounds.first_value(cells, field, owner)
                elif path in cells:
                    cells[path] = bounds.clamped(cells, field, owner, cells[path])

    def _follows(self, field: Field, owner: str | None, path: str, before: state.Cells) -> bool:
        """Whether a value that the document leaves out is still at its default."""
        if not field.default_by or path in self._from_presets:
            return False
        if owner:
            return owner in self.made or owner in self._afresh
        was_default = before.get(path) == bounds.first_value(before, field, None)
        return bool(self._cleared or (self.pack and was_default))

    def _require_within(self, field: Field, owner: str | None, path: str) -> None:
        if field.bounds and path in self.cells:
            written = Scalar(str(self.cells[path]), self._places[path])
            self.read(written, bounds.range_of(self.cells, field, owner), path)

    def read(self, node: Node, type: types.Type, name: str) -> Any:
        if id(node) in self._inline and isinstance(types.present(type), types.Entity):
            entity = self._inline[id(node)]
            self._set(Scalar(entity, node.span), node, None, [])
            return entity
        if isinstance(type, types.Card) and isinstance(node, Scalar):
            card, mark, number = node.text.rpartition(MARK)
            if number.isdecimal() and card in self.program.decks[type.name].cards:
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
        deck, cards = self.engine.decks[name], Counter(given)
        for card in cards - deck.cards:
            if card in deck.cards and cards[card] > len(deck.copies[card]):
                problem = tr("the deck has too few of `{card}` for this", card=card)
                raise wrong_input("bad-value", problem, tr("list it fewer times"), node.span)
        stored = {
            "pile": deck.cards - cards,
            "discards": cards + card_places.kept(deck, self.cells),
        }
        path = f"{name}.drawn" if which in stored else spot.path
        ordered = tuple(sorted(stored.get(which, cards).elements()))
        self.cells[path] = given if which == "top" else ordered
        if not self.cells[path]:
            del self.cells[path]

    def _require_fields(self) -> None:
        for name, field in self.program.states.items():
            unset = field.default is NO_DEFAULT and name not in self.cells
            if unset and self._cleared and name not in self._faulty:
                problem = tr("`{name}` needs a value to start from", name=name)
                repair = tr("add `{key}: …`", key=name)
                self.report.error("missing-field", self._cleared.span, problem, repair)
        for id, span in self.made.items():
            fields = self.program.entities[self.cells[state.kind_key(id)]].fields
            required = (name for name, field in fields.items() if field.default is NO_DEFAULT)
            missing = [name for name in required if f"{id}.{name}" not in self.cells]
            if missing and id not in self._faulty:
                problem = tr("`{id}` needs {names}", id=id, names=listed(missing))
                repair = tr("add `{key}: …`", key=missing[0])
                self.report.error("missing-field", span, problem, repair)
