"""Fitting a saved state to today's pack, without losing any of it.

A value that no longer fits is set aside, and the game gets a stand-in: the nearest number, the
rest of a list, or the default. Every fitting tries again what has been set aside. It comes back
while its place is empty or still holds the stand-in, and a list takes its missing items back
whatever it holds. It never overwrites a value that play has made since.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, PackError
from rulewright.ir import types
from rulewright.ir.typed import NO_DEFAULT, Field
from rulewright.runtime import bounds, state, uses
from rulewright.runtime.copies import card_of, copies_in
from rulewright.runtime.decks import Deck
from rulewright.saves.history import Record
from rulewright.saves.migrate import course
from rulewright.saves.migrate.converting import MISFIT, Converter, Renamer, with_ids
from rulewright.saves.migrate.description import Datum, Limit, data_of, frozen, limits_of
from rulewright.saves.migrate.limits import carry_over
from rulewright.saves.migrate.notices import Notices, broken_invariants, no_value
from rulewright.saves.migrate.surplus import Surplus
from rulewright.state import abilities, card_places

_T = TypeVar("_T")

# Ids are used again after a deletion. So an entity that set-aside data names carries this cell,
# which goes when the entity does, and a newcomer with its id inherits nothing.
_MARK = ".!aside"
_PLAYED = "played"  # after a stand-in, so that no value is taken for it


class Fitted(NamedTuple):
    cells: state.Cells
    set_aside: Record
    notices: list[Diagnostic]


def fit(
    engine: Engine,
    cells: state.Cells,
    description: Record,
    set_aside: Record | None = None,
    start: state.Cells | None = None,
    played: Collection[str] | None = (),
    *,
    is_begun: bool = True,
    arrivals: Iterable[Callable[[state.Cells], list[Diagnostic]]] = (),
) -> Fitted:
    """The state `cells`, saved under `description`, as the engine's pack can play it.

    `set_aside` is what the last fitting gave. It has the shape of a state (tuples, numbers and
    texts by key), so store it like one; JSON will do, but drops the translations of its texts.
    `start` is today's sample table, which supplies values that have no default. `played` has the
    paths that play has changed since that last fitting. None is for a first look, before those are
    known: it gives back nothing that a bound which names a field has clamped. A game that
    `is_begun` is not started by a `game_start` that is new. `arrivals` bring what homebrew adds.

    No argument is changed, and fitting the result again changes nothing. The notices are
    warnings; a broken invariant is among them for as long as it is broken. Raises PackError,
    with the way out, if a field needs a value and none can be found.
    """
    sample = card_places.written(start or {}, engine.decks, numbers=False)
    aside = set_aside or {}
    kept = [Datum(*frozen(aside[key])) for key in sorted(aside, key=int, reverse=True)]
    cells, description = course.with_todays_paths(engine.program, cells, description)
    fitted = _Fitting(engine, sample, played).run(cells, description, kept, is_begun)
    for bring in arrivals:
        fitted.notices.extend(bring(fitted.cells))
    fitted.notices.extend(broken_invariants(engine, fitted.cells))
    return fitted


def unmarked(cells: state.Cells) -> state.Cells:
    """The state without what only a fitting reads."""
    return {path: value for path, value in cells.items() if not path.endswith(_MARK)}


class _Fitting:
    def __init__(self, engine: Engine, start: state.Cells, played: Collection[str] | None) -> None:
        self.engine, self.program, self.start = engine, engine.program, start
        self.played, self.is_first_look = played or (), played is None
        self.cells: state.Cells = dict.fromkeys(self.program.entities, ())
        self.converter = Converter(engine.selection, self.cells)
        self.notices = Notices(self.converter)
        self.aside: list[Datum] = []  # newest first
        self.partly_back: list[Datum] = []

    def run(
        self, cells: state.Cells, description: Record, kept: list[Datum], is_begun: bool
    ) -> Fitted:
        renamer = Renamer(self.program, cells)
        written = card_places.written(cells, description["decks"], numbers=False)
        gone_limits = [Limit(*datum.value) for datum in kept if datum.what == "limit"]
        kept = [self._after_play(datum) for datum in kept if datum.what != "limit"]
        current, kept = _resumed(data_of(written, description), _without_the_deleted(kept, cells))
        ids = self._seat([renamer.datum(d) for d, _, _ in current if d.what == "roster"], False)
        kept = [d if d.overtaken else with_ids(renamer.datum(d), ids) for d in kept]
        back = self._seat([d for d in kept if d.what == "roster"], True)
        # A value that kept its name goes first, in case another has been renamed to it.
        renamed = [(with_ids(renamer.datum(old), ids), old, s, e) for old, s, e in current]
        in_order = sorted(renamed, key=lambda it: it[0].path != it[1].path)
        self._give_values(
            [(datum, s, e) for datum, _, s, e in in_order if datum.what != "roster"],
            [with_ids(datum, back) for datum in kept if datum.what != "roster"],
        )
        self._count_uses(description, gone_limits, renamer)
        paths = {old.path: new.path for new, old, _, _ in renamed}
        self._take_surplus(cells, description, renamer, paths)
        self._tidy()
        self.notices.pointers(self._let_go(cells, description, paths))
        notices = self.notices.all(renamer.used)
        notices += course.carry_on(self.engine, self.cells, description, is_begun)
        records = {str(n): tuple(datum) for n, datum in enumerate(reversed(self.aside))}
        return Fitted(self.cells, records, notices)

    def _give_values(self, current: list[tuple[Datum, bool, bool]], kept: list[Datum]) -> None:
        """A field whose bounds or default name another has a turn of its own, after that one."""
        selection, field_of = self.engine.selection, self.converter.field
        turns = {selection.field(field): at for at, field in enumerate(selection.linked, 1)}

        def by_turn(items: Iterable[_T], field: Callable[[_T], Field | None]) -> list[list[_T]]:
            groups: list[list[_T]] = [[] for _ in range(len(turns) + 1)]
            for item in items:
                groups[turns.get(found, 0) if turns and (found := field(item)) else 0].append(item)
            return groups

        for placed, returning, fields in zip(
            by_turn(current, lambda it: field_of(it[0])),
            by_turn(kept, field_of),
            by_turn(map(selection.field, self.program.all_fields()), lambda it: it),
            strict=True,
        ):
            for datum, stored, earlier in placed:
                self._place(datum, stored, earlier)
            for datum in returning:
                self._bring_back(datum)
            self._fill(fields)

    def _after_play(self, datum: Datum) -> Datum:
        """A single value stays aside once play has changed its place, even back to the stand-in,
        or has moved its bounds."""
        is_list, field = isinstance(datum.value, tuple), self.converter.field(datum)
        ends = (bounds.path_of(end, datum.owner) for end in (field.bounds if field else ()))
        has_moved = any(self.is_first_look or end in self.played for end in ends)
        if datum.stand_in and not is_list and (has_moved or datum.path in self.played):
            return datum._replace(stand_in=(datum.stand_in[0], _PLAYED))
        return datum

    def _count_uses(self, description: Record, gone: list[Limit], renamer: Renamer) -> None:
        """Format 1 does not describe its limits, so its uses keep their names."""
        today = limits_of(self.engine.selection)
        described = [Limit(*it) for it in description.get("limits", today)]
        old = [renamer.limit(limit) for limit in described + gone]
        prefix = f"{state.TIMES_USED}."
        uses = {event: self.cells.get(prefix + event, ()) for event in self.program.events}
        away = {datum.name: datum for datum in self.aside if datum.what == "uses"}
        uses |= {event: datum.value for event, datum in away.items()}
        uses, gone = carry_over(uses, old, today, self._members)
        for event, passes in uses.items():
            if event in self.program.events:
                self.cells[prefix + event] = passes
            elif event in away:
                at = self.aside.index(away[event])
                self.aside[at : at + 1] = [away[event]._replace(value=passes)] if passes else []
        self.aside += [Datum("limit", value=tuple(limit)) for limit in gone]

    def _members(self, sort: str) -> Collection[str]:
        word, _, name = sort.partition(" ")
        kinds = {"entity": types.Entity, "enum": types.Enum}
        return self.converter.members(kinds.get(word, types.Card)(name))

    def _take_surplus(
        self, old: state.Cells, description: Record, renamer: Renamer, paths: dict[str, str]
    ) -> None:
        returned = {datum.path for datum in self.notices.back + self.partly_back}
        former = {renamer.name("deck", name): name for name in description["decks"]}
        for name, deck in self.engine.decks.items():
            was, card = former.get(name, ""), partial(renamer.name, f"card {name}")
            had = description["decks"].get(was, {})
            held = [
                (card(card_of(copy)), [paths.get(path, "") for path in old[f"{was}.held.{copy}"]])
                for copy in old.get(f"{was}.held", ())
            ]
            if "limits" not in description:  # format 1 does not say which copy a field has
                held = _guessed(deck, self.cells, returned)
            surplus = Surplus(deck, self.cells, held)
            surplus.take({card(id): copies for id, copies in had.items()}, returned)
            self.notices.surplus(surplus.fewer, surplus.elsewhere)
            self.aside[:0] = surplus.fewer + surplus.elsewhere

    def _let_go(self, old: state.Cells, description: Record, paths: dict[str, str]) -> list[str]:
        """The fields that were alone in holding a card, and now only point at it."""
        found = []
        for deck in description["decks"]:
            for copy in old.get(f"{deck}.held", ()):
                now = [paths.get(path, "") for path in old[f"{deck}.held.{copy}"]]
                now = [path for path in now if self.cells.get(path)]
                if all(map(self._only_points, now)):
                    found += now
        return list(dict.fromkeys(found))

    def _only_points(self, path: str) -> bool:
        field = state.field_at(self.program, self.cells, path)
        card = types.element(field.type)
        return (
            isinstance(card, types.Card)
            and self.program.decks[card.name].has_zones
            and not field.is_zone
        )

    def _seat(self, rosters: list[Datum], returning: bool) -> dict[str, str]:
        """Enter the entities whose kind is declared. Gives the ids that had to change."""
        changed = {}
        taken = {id for roster in rosters for id in roster.value}
        for roster in rosters:
            if roster.home not in self.program.entities:
                self.aside += [roster] if roster.value else []
                self.notices.set_aside([] if returning or not roster.value else [roster])
                continue
            seated = []
            for old in roster.value:
                id, number = old, 1
                while id in self.program.values or state.kind_of(self.cells, id):
                    number += 1
                    id = old if f"{old}_{number}" in taken else f"{old}_{number}"
                if id != old:
                    changed[old] = id
                    self.notices.new_id(old, id)
                self.cells[state.kind_key(id)] = roster.home
                seated.append(id)
            self.cells[roster.home] += tuple(seated)
            self.notices.back += [roster] if returning else []
        return changed

    def _place(self, datum: Datum, stored: bool, earlier: bool) -> None:
        """`earlier` is for a value that an earlier fitting set aside, and has reported."""
        value = self.converter.fitted(datum)
        is_clamped = datum.holds == "int" and type(value) is int and value != datum.value
        if not stored and not is_clamped:
            if value == datum.value and (datum.holds != "text" or datum.what == "uses"):
                self.cells.setdefault(datum.path, value)
            return
        if datum.path in self.cells and value is not MISFIT:
            if datum.what == "field":
                self.aside.append(datum._replace(overtaken=True))
                self.notices.overtaken.append(datum)
                return
            self.cells[datum.path] += value
        elif value is not MISFIT:
            self.cells[datum.path] = value
        if value == datum.value:
            self.notices.back += [datum] if earlier else []
            return
        self.aside.append(datum._replace(stand_in=() if value is MISFIT else (value,)))
        if not earlier or (value is not MISFIT and datum.stand_in != (value,)):
            self.notices.set_aside([datum])
            self.partly_back += [datum] if earlier else []

    def _bring_back(self, datum: Datum) -> None:
        value = MISFIT if datum.overtaken else self.converter.fitted(datum)
        if datum.copy and value is not MISFIT:
            copies = copies_in(self.program.decks[datum.holds.partition(" ")[2]])
            if any(copies.get(card, 0) < datum.copy for card in state.leaves(datum.value)):
                value = MISFIT
        field, path = self.converter.field(datum), datum.path
        if value is MISFIT or (self.is_first_look and datum.stand_in and field and field.bounds):
            self.aside.append(datum)
            return
        now, stand_in = self.cells.get(path, MISFIT), value
        is_new = field and not datum.stand_in and not datum.copy and now == self._first(field, path)
        is_new = is_new and path not in self.played
        if now is MISFIT or is_new or (datum.copy and now is None):
            self.cells[path] = value
        elif isinstance(value, tuple) and isinstance(now, tuple) and "spot " not in datum.holds:
            given = next((it for it in datum.stand_in if isinstance(it, tuple)), ())
            missing = state.without(value, given)
            self.cells[path] += missing
            stand_in = given + missing
        elif value != datum.value:
            self.aside.append(datum)
            return
        elif value != now:
            self.aside.append(datum._replace(overtaken=True))
            self.notices.overtaken.append(datum)
            return
        if value != datum.value:
            self.aside.append(datum._replace(stand_in=(stand_in,)))
        if value == datum.value or self.cells[path] != now:
            self.notices.back.append(datum)

    def _first(self, field: Field, path: str) -> Any:
        """The value that a field starts from, or MISFIT."""
        owner = path.partition(".")[0] if field.entity else ""
        if field.default is not NO_DEFAULT:
            return bounds.first_value(self.cells, field, owner) if field.links else field.default
        type = self.converter.type_of(field, owner)
        is_same_kind = state.kind_of(self.start, owner) == state.kind_of(self.cells, owner)
        if path in self.start and is_same_kind:
            return self.converter.convert(self.start[path], type)
        return self.converter.blank(type)

    def _fill(self, fields: list[Field]) -> None:
        """Give a value to every place that has none, and note it as the stand-in."""
        filled: set[str] = set()
        faults, told = [], {datum.path for datum in self.aside if not datum.overtaken}
        for field in fields:
            slots = state.slots(self.program, self.cells, field.entity, field)
            empty = {path: self._first(field, path) for _, path in slots if path not in self.cells}
            if lacking := [path for path, value in empty.items() if value is MISFIT]:
                faults.append(no_value(field, lacking))
            elif field.default is NO_DEFAULT:
                self.notices.guessed(field, {at: it for at, it in empty.items() if at not in told})
            self.cells |= empty
            filled |= empty.keys()
        if faults:
            raise PackError(*faults)
        for at, datum in enumerate(self.aside):
            if datum.path in filled and not datum.overtaken and not datum.copy:
                self.aside[at] = datum._replace(stand_in=(self.cells[datum.path],))
                filled.remove(datum.path)

    def _tidy(self) -> None:
        """Store the state as play does, and mark the entities that set-aside data names."""
        cells = self.cells
        for event in self.program.events:
            if cells.get(path := uses.path_of(event)) == ():
                del cells[path]
        for kind, field in state.all_fields(self.program):
            for _, path in state.slots(self.program, cells, kind, field) if field.per else ():
                if cells.get(path, MISFIT) == field.default:
                    del cells[path]
        abilities.settle(self.program, cells, cells, ())
        for deck in self.engine.decks.values():
            card_places.deal_out(deck, cells)
        for datum in self.aside:
            for id in () if datum.overtaken else datum.entities:
                if state.kind_of(cells, id) and id not in datum.lost:
                    cells[id + _MARK] = True


def _guessed(deck: Deck, cells: state.Cells, returned: set[str]) -> list[tuple[str, list[str]]]:
    """Each field has a copy of its own while there is one, and then shares one."""
    copies: dict[str, list[list[str]]] = {}
    for path, card in card_places.holdings(deck, cells):
        if path in returned:
            continue
        found = copies.setdefault(card, [])
        if len(found) < len(deck.copies[card]):
            found.append([path])
        elif shared := next((paths for paths in found if path not in paths), None):
            shared.append(path)
    return [(card, paths) for card, found in copies.items() for paths in found]


def _without_the_deleted(kept: list[Datum], cells: state.Cells) -> list[Datum]:
    away = {id for datum in kept if datum.what == "roster" for id in datum.value}
    checked = []
    for datum in kept:
        lost = {id for id in datum.entities if id not in away and id + _MARK not in cells}
        lost = set() if datum.overtaken else lost | set(datum.lost)
        homeless = datum.owner in lost or (datum.per.startswith("entity ") and datum.key in lost)
        overtaken = datum.overtaken or homeless
        checked.append(datum._replace(lost=tuple(sorted(lost)), overtaken=overtaken))
    return checked


def _resumed(
    saved: Iterable[tuple[Datum, bool]], kept: list[Datum]
) -> tuple[list[tuple[Datum, bool, bool]], list[Datum]]:
    """Put each set-aside value in place of its stand-in, if that is untouched. Gives the values
    to fit, with whether each is stored and was set aside; and what is left of `kept`."""
    waiting = {d.path: d for d in reversed(kept) if d.stand_in and not (d.overtaken or d.copy)}
    current, resumed = [], set()
    for datum, stored in saved:
        earlier = waiting.get(datum.path)
        if earlier and earlier.stand_in == (datum.value,):
            resumed.add(id(earlier))
            current.append((earlier, True, True))
        else:
            current.append((datum, stored, False))
    return current, [datum for datum in kept if id(datum) not in resumed]
