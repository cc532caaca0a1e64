"""What a homebrew pack's start.yaml adds to the table, and bringing that to another table.

An addition is a new entity with all that is written inside it, a new item of a list, or a first
value for what had none or is the pack's own. Another value for a base's state is no addition: that
is where a game starts, and one in progress has moved on. Each addition has a key, by which a saved
game knows that it has had it, whatever has become of it since.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, listed
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.runtime import bounds, state
from rulewright.runtime.copies import card_of
from rulewright.state import card_places
from rulewright.state.view import shown, subject_of

COME_ONCE = tr("they come only once, and there is nothing to do")


@dataclass
class Addition:
    """`entities` are made. `path` then gets the `value`, which for a list is one more item."""

    entities: list[str] = field(default_factory=list)
    path: str | None = None
    value: Value = None


class Additions:
    """`before` and `after` are the sample table around the pack's document. `holders` has each
    entity with the one that it is written inside."""

    def __init__(
        self,
        engine: Engine,
        pack: str,
        before: state.Cells,
        after: state.Cells,
        holders: Mapping[str, str],
    ) -> None:
        self.engine, self.program, self.pack = engine, engine.program, pack
        self._before, self._after = (
            card_places.written(cells, engine.decks, numbers=False) for cells in (before, after)
        )
        self.entities = [id for id in holders if not state.kind_of(before, id)]
        families: dict[str, list[str]] = {}
        for id in self.entities:
            head = id
            while holders[head] and not state.kind_of(before, holders[head]):
                head = holders[head]
            families.setdefault(head, []).append(id)
        seats = self.program.course.seats
        self.by_key = {
            id: Addition(family)
            for id, family in families.items()
            if not ((seats and state.kind_of(after, id) == seats.entity) or self._is_nameless(id))
        }
        nameless = {id: family for id, family in families.items() if self._is_nameless(id)}
        seen = Counter[str]()
        for path, value in self._values():
            family = nameless.pop(value, []) if isinstance(value, str) else []
            is_item = isinstance(self._after[path], tuple)
            seen[key := f"{path} {'' if family or not is_item else value}"] += 1
            self.by_key[f"{key} {seen[key]}"] = Addition(family, path, value)
        self.by_key |= {id: Addition(family) for id, family in nameless.items()}

    @property
    def newcomers(self) -> list[str]:
        """The entities that are not written inside another new one."""
        return [it.entities[0] for it in self.by_key.values() if it.entities]

    @property
    def guests(self) -> list[str]:
        """Those, and all that are inside them."""
        return [id for it in self.by_key.values() for id in it.entities]

    def _is_nameless(self, id: str) -> bool:
        """An id that was made up says nothing of who it is at another table."""
        kind = state.kind_of(self._after, id) or ""
        return bool(re.fullmatch(re.escape(kind.lower()) + r"_\d+", id))

    def _values(self) -> Iterator[tuple[str, Value]]:
        before, after = self._before, self._after
        for kind, declared in state.all_fields(self.program):
            for owner, path in state.slots(self.program, after, kind, declared):
                if path not in after or (owner and not state.kind_of(before, owner)):
                    continue
                old = before.get(path, declared.default if declared.per else None)
                is_own = (
                    declared.origin.pack == self.pack or path.rpartition(".")[2] in self.entities
                )
                if isinstance(new := after[path], tuple):
                    yield from ((path, item) for item in state.without(new, old or ()))
                elif new != old and (old is None or is_own):
                    yield path, new

    def bring(self, cells: state.Cells, had: Collection[str] = ()) -> list[Diagnostic]:
        """Put on the table those that it has not `had`, and tell of them."""
        wanted = [it for key, it in self.by_key.items() if key not in had]
        return _Arrival(self, self._before, self._after, cells).of(wanted) if wanted else []


class _Arrival:
    def __init__(
        self, additions: Additions, before: state.Cells, sample: state.Cells, table: state.Cells
    ) -> None:
        self.engine, self.program, self.pack = additions.engine, additions.program, additions.pack
        self.before, self.sample, self.table = before, sample, table
        self.cells = card_places.written(table, self.engine.decks)
        self.new = set(additions.entities)
        self.ids: dict[str, str] = {}  # here, for each entity that is being made
        self.dealt: set[str] = set()

    def of(self, wanted: list[Addition]) -> list[Diagnostic]:
        wanted = [it for it in wanted if self._is_missing(it)]
        made = [id for it in wanted for id in it.entities]
        stranded: list[str] = []
        while lost := [id for id in made if not self._has_its_needs(id, made)]:
            stranded += lost
            made = [id for id in made if id not in lost]
        for id in made:
            self._seat(id)
        for id in made:
            self._fill(id)
        added = [it for it in wanted if it.path and self._add(it.path, it.value)]
        if made or added:
            self._put_back()
        heads = [it.entities[0] for it in wanted if not it.path and it.entities[0] in self.ids]
        news = [*map(self._shown, heads), *map(self._change, added)]
        return [*self._tell(news, stranded)]

    def _is_missing(self, addition: Addition) -> bool:
        if addition.path:
            owner = addition.path.partition(".")[0]
            return not state.kind_of(self.sample, owner) or self._is_here(owner)
        return not self._is_here(addition.entities[0])

    def _is_here(self, id: str) -> bool:
        return state.kind_of(self.cells, id) == state.kind_of(self.sample, id)

    def _here(self, id: str) -> str | None:
        return self.ids.get(id) or (id if self._is_here(id) else None)

    def _fields(self, id: str) -> Iterable[Field]:
        return self.program.entities[self.sample[state.kind_key(id)]].fields.values()

    def _has_its_needs(self, id: str, made: list[str]) -> bool:
        """A field that must hold an entity or a card needs one that this table has."""
        for declared in (it for it in self._fields(id) if not it.per):
            value = self.sample[f"{id}.{declared.name}"]
            if isinstance(declared.type, types.Entity) and not (
                value in made or self._is_here(value)
            ):
                return False
            if isinstance(declared.type, types.Card) and not self._is_free(declared, value):
                return False
        return True

    def _is_free(self, declared: Field, card: str) -> bool:
        item = types.element(declared.type)
        assert isinstance(item, types.Card)
        deck = self.engine.decks[item.name]
        only_points = deck.declared.has_zones and not declared.is_zone
        return only_points or card_places.kept(deck, self.cells)[card] < len(deck.copies[card])

    def _seat(self, id: str) -> None:
        kind, own = self.sample[state.kind_key(id)], id
        if state.kind_of(self.cells, id) or id in self.program.values:
            own = state.fresh_id(self.program, self.cells, kind)
        self.ids[id] = own
        self.cells |= state.entity_cells(self.engine.selection, self.program.entities[kind], own)
        self.cells[kind] += (own,)

    def _fill(self, id: str) -> None:
        for declared in self._fields(id):
            for path in state.paths_of(self.program, self.sample, id, declared):
                if path in self.sample and (target := self._path(path, declared)):
                    value = self.sample[path]
                    self.cells[target] = () if isinstance(value, tuple) else None
                    for item in value if isinstance(value, tuple) else (value,):
                        self._store(target, declared, item, isinstance(value, tuple))

    def _path(self, path: str, declared: Field) -> str | None:
        words: list[str | None] = [*path.split(".")]
        if declared.entity:
            words[0] = self._here(path.partition(".")[0])
        if isinstance(declared.per, types.Entity):
            words[-1] = self._here(path.rpartition(".")[2])
        return ".".join(filter(None, words)) if all(words) else None

    def _add(self, path: str, value: Value) -> bool:
        """A value does not take the place of one that play or a state file has made."""
        declared = state.field_at(self.program, self.sample, path)
        if (target := self._path(path, declared)) is None:
            return False
        usual = declared.default if declared.per else None
        now, was = self.cells.get(target, usual), self.before.get(path, usual)
        if is_item := isinstance(self.sample[path], tuple):
            item = self._here(value) if isinstance(value, str) and value in self.new else value
            if (now or ()).count(item) >= self.sample[path].count(value):
                return False
        elif now != was:
            return False
        return self._store(target, declared, value, is_item)

    def _store(self, path: str, declared: Field, value: Value, is_item: bool) -> bool:
        """Less any entity that is not at this table, or card that somebody else has."""
        item, gone = types.element(declared.type), set[str]()
        if isinstance(item, types.Entity):
            gone = {id for id in state.leaves(value) if not self._here(id)}
        elif isinstance(item, types.Card):
            gone = {id for id in state.leaves(value) if not self._is_free(declared, card_of(id))}
            self.dealt.add(item.name)
        if gone and (value := state.pruned(value, gone)) is None:
            return False
        value = state.mapped(value, self._here) if isinstance(item, types.Entity) else value
        usual = declared.default if declared.per else ()
        self.cells[path] = (*(self.cells.get(path, usual) or ()), value) if is_item else value
        if (field := self.engine.selection.field(declared)).bounds and not is_item:
            owner = path.partition(".")[0] if field.entity else None
            self.cells[path] = bounds.clamped(self.cells, field, owner, value)
        return True

    def _put_back(self) -> None:
        """A deck whose cards nothing new holds stays just as it was."""
        cells, table = self.cells, self.table
        for name, deck in self.engine.decks.items():
            if name in self.dealt:
                card_places.deal_out(deck, cells)
                continue
            cells.pop(f"{name}.drawn", None)
            paths = [path for path in table if path.startswith(f"{name}.")]
            paths += (path for path, _ in card_places.holdings(deck, table))
            cells |= {path: table[path] for path in paths}
        table.clear()
        table |= cells

    def _shown(self, id: str) -> Shown:
        kind = types.Entity(self.sample[state.kind_key(id)])
        return shown(self.engine, self.table, kind, self.ids[id])

    def _change(self, addition: Addition) -> Shown:
        declared = state.field_at(self.program, self.sample, path := addition.path or "")
        subject = subject_of(self.engine, self.table, self._path(path, declared) or path, declared)
        if not isinstance(self.sample[path], tuple) or declared.seen_by is not None:
            return subject
        item, value = types.element(declared.type), addition.value
        value = state.mapped(value, self._here) if isinstance(item, types.Entity) else value
        type = types.List(item) if isinstance(value, tuple) else item
        return Joined((subject, shown(self.engine, self.table, type, value)), " + ")

    def _tell(self, news: list[Shown], stranded: list[str]) -> Iterator[Diagnostic]:
        if news:
            yield arrived(self.pack, news)
        if stranded:
            problem = tr(
                "`{pack}` cannot bring {names}, which must have an entity or a card that this"
                " game lacks",
                pack=self.pack,
                names=listed(stranded),
            )
            repair = tr("make that field `optional`, or bring them in with a move")
            yield Diagnostic("homebrew-adds", None, problem, repair, "warning")


def arrived(pack: str, news: Iterable[Shown]) -> Diagnostic:
    problem = tr("`{pack}` brings to the table: {names}", pack=pack, names=tuple(news))
    return Diagnostic("homebrew-adds", None, problem, COME_ONCE, "warning")
