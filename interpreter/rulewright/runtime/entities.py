"""Making and deleting entities.

A deleted entity leaves every list and `optional` field at once, and whatever cannot be without
it is deleted too. Its own fields stay readable until the move ends, so that a rule can still
say what is gone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from rulewright import limits
from rulewright.i18n.phrase import Joined, tr
from rulewright.ir import types
from rulewright.ir.typed import Field
from rulewright.ir.value import Value
from rulewright.runtime import bounds, places, state, uses
from rulewright.runtime.components import Components
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.events import Change, Told
from rulewright.runtime.lists import require_room
from rulewright.runtime.secrecy import audience_of, only_for
from rulewright.runtime.state import ABSENT
from rulewright.runtime.transaction import Failed, Run
from rulewright.source import Span


class Maker:
    """A `new` that gives these fields, or a `copy`."""

    def __init__(self, parts: Components, kind: str, given: Sequence[str], span: Span) -> None:
        self.parts, self.span, selection = parts, span, parts.selection
        self.entity = entity = parts.program.entities[kind]
        self.given = given
        self.fields = {name: selection.field(field) for name, field in entity.fields.items()}
        self.clamps = {name: places.clamper(field.type) for name, field in self.fields.items()}
        self.linked = [
            selection.field(it) for it in selection.linked if it.entity == kind and not it.per
        ]
        keyed = (selection.field(it) for it in selection.linked if it.per)
        self.keyed = [it for it in keyed if it.entity == kind or it.per == types.Entity(kind)]
        self.ability_lists = entity.ability_lists
        self.preset = cache(selection.preset)
        self.holders = [
            (field, item)
            for field in entity.fields.values()
            if isinstance(item := types.element(field.type), types.Card | types.Entity)
            and parts.selection.is_on(field.origin)
        ]

    def make(self, run: Run, *values: Value) -> str:
        return self._made(run, dict(zip(self.given, values, strict=True)))

    def make_from(self, run: Run, preset: str, *values: Value) -> str:
        return self._made(run, self.preset(preset) | dict(zip(self.given, values, strict=True)))

    def copy(self, run: Run, original: str) -> str:
        """It holds the same entities and points at the same cards. Its zones are empty."""
        own = [name for name, field in self.fields.items() if not (field.per or field.is_zone)]
        id = self._made(run, {name: run.items(f"{original}.{name}") for name in own})
        for field in (field for field in self.fields.values() if field.per and not field.is_zone):
            for path in state.paths_of(self.parts.program, run.cells, original, field):
                run.spend(2, self.span)
                if path in run.cells:
                    run.put(copied := id + path.removeprefix(original), run.items(path))
                    self._hold(run, copied, types.element(field.type))
        return id

    def _clamp_defaults(self, run: Run, field: Field, id: str) -> None:
        """What a new entity keeps per something, and what is kept per it."""
        program, cells, kind = self.parts.program, run.cells, self.entity.name
        slots: list[tuple[str | None, str]] = (
            [(id, it) for it in state.paths_of(program, cells, id, field)]
            if field.entity == kind
            else []
        )
        if field.per == types.Entity(kind):
            owners = cells[field.entity] if field.entity else (None,)
            slots += [(owner, f"{bounds.path_of(field, owner)}.{id}") for owner in owners]
        run.spend(3 * len(slots), self.span)
        for owner, path in slots:
            if (value := bounds.clamped(cells, field, owner, field.default)) != field.default:
                run.put(path, value)

    def _hold(self, run: Run, path: str, item: types.Type) -> None:
        if isinstance(item, types.Card) and self.parts.decks[item.name].declared.has_zones:
            run.put(path, unnumbered(run.cells[path]))
        elif isinstance(item, types.Card):
            run.put(path, self.parts.decks[item.name].hold(run, path, run.cells[path], self.span))
        elif isinstance(item, types.Entity):
            places.note_referrer(run, path, run.cells[path])

    def _made(self, run: Run, given: dict[str, Value]) -> str:
        parts, entity, span = self.parts, self.entity, self.span
        run.spend(20 + 5 * len(entity.fields), span)
        require_room(len(run.cells[entity.name]) + 1, span)
        id = _fresh_id(parts, run, entity.name)
        cells = run.cells
        for path, value in state.entity_cells(parts.selection, entity, id).items():
            run.put(path, value)
        for name, wanted in given.items():
            clamp = self.clamps[name]
            run.put(f"{id}.{name}", clamp(wanted) if clamp else wanted)
        for field in self.linked:
            path = f"{id}.{field.name}"
            if field.name in given:
                cells[path] = bounds.clamped(cells, field, id, cells[path])
            else:
                cells[path] = bounds.first_value(cells, field, id)
        clamped = [
            (self.fields[name], wanted, value)
            for name, wanted in given.items()
            if (value := cells[f"{id}.{name}"]) != wanted
        ]
        for field in self.ability_lists:
            cells[path] = tuple(dict.fromkeys(cells[path := f"{id}.{field.name}"]))
        run.edit(entity.name).append(id)
        for field in self.keyed:
            self._clamp_defaults(run, field, id)
        for field, item in self.holders:
            if (path := f"{id}.{field.name}") in cells:
                self._hold(run, path, item)
        if parts.tells:
            shown = run.tell(parts.shower(types.Entity(entity.name)), id)
            text = Joined(("+ ", entity.label, ": ", shown))
            run.events.append(
                Told(span, run.level, "create", text, {"id": id}, hidden=entity.hidden)
            )
            for field, wanted, value in clamped:
                path, subject = f"{id}.{field.name}", Joined((shown, field.label), ": ")
                change = Change(span, run.level, path, subject, None, value, wanted, None, value)
                change.hidden = field.hidden
                run.events.append(only_for(change, audience_of(field, id)))
        return id


def _fresh_id(parts: Components, run: Run, kind: str) -> str:
    """No id is freed before the move ends, so a stretch of taken numbers is passed only once."""
    first = len(run.cells[kind]) + 1
    low, high = run.free_ids.get(kind, (first, first))
    low, high = (low, high) if low <= first <= high else (first, first)
    id = state.fresh_id(parts.program, run.cells, kind, high)
    number = int(id.rpartition("_")[2])
    run.steps -= number - high
    run.free_ids[kind] = low, number
    return id


def delete(parts: Components, run: Run, ids: Sequence[str], span: Span) -> None:
    """First all of these, then all that cannot be without them, and so on."""
    while ids := [id for id in dict.fromkeys(ids) if id not in run.doomed]:
        run.spend(40 * len(ids), span)
        kinds: dict[str, set[str]] = {}
        for id in ids:
            kind = run.cells[state.kind_key(id)]
            kinds.setdefault(kind, set()).add(id)
            run.doomed[id] = None
            if parts.tells:
                shown = run.tell(parts.shower(types.Entity(kind)), id)
                entity = parts.program.entities[kind]
                text = Joined(("− ", entity.label, ": ", shown))
                run.events.append(
                    Told(span, run.level, "delete", text, {"id": id}, hidden=entity.hidden)
                )
        for kind, gone in kinds.items():
            roster = run.edit(kind)
            if len(gone) == 1:
                del roster[at := roster.index(next(iter(gone)))]
                run.steps -= at >> limits.SEARCHED_PER_STEP
            else:
                run.steps -= len(roster) >> 2
                roster[:] = [id for id in roster if id not in gone]
        _drop_cards(parts, run, ids)
        ids = _let_go(parts, run, ids, span)


def _drop_cards(parts: Components, run: Run, ids: Iterable[str]) -> None:
    """Discard what these entities hold, and what is kept per them."""
    cells, program = run.cells, parts.program
    for id in ids:
        own = cells[state.kind_key(id)]
        for deck in parts.decks.values():
            for kind, field in deck.holders:
                paths = state.paths_of(program, cells, id, field) if kind == own else []
                if field.per == types.Entity(own):
                    owners = [f"{owner}." for owner in (*cells[kind], id)] if kind else [""]
                    paths += [f"{owner}{field.name}.{id}" for owner in owners]
                run.steps -= len(paths)
                for path in paths:
                    deck.let_go(run, path, state.leaves(cells.get(path)), "discards")
                    if field.is_zone and cells.get(path):  # or a `put` could take them again
                        run.put(path, ())


def _let_go(parts: Components, run: Run, ids: list[str], span: Span) -> list[str]:
    """Take entities out of every field that holds them. Gives the holders that must follow."""
    program, cells = parts.program, run.cells
    if run.referrers is None:
        run.referrers = {}
        for kind, field in state.all_fields(program):
            if isinstance(types.element(field.type), types.Entity):
                for _, path in state.slots(program, cells, kind, field):
                    run.steps -= 2
                    places.note_referrer(run, path, cells.get(path))
    found: dict[str, set[str]] = {}
    for id in ids:
        for path in run.referrers.pop(id, ()):
            found.setdefault(path, set()).add(id)
    dependants = []
    for path, gone in found.items():
        field, first = state.field_at(program, cells, path), path.partition(".")[0]
        run.steps -= 3
        if first in run.doomed or (field.per and path.rpartition(".")[2] in run.doomed):
            continue
        if not isinstance(field.type, types.Entity):
            run.prune(path, field, gone)
        elif cells.get(path) in gone and state.kind_of(cells, first):
            dependants.append(first)
        elif cells.get(path) in gone:
            problem = tr("`{name}` cannot be left without its entity", name=field.name)
            repair = tr("point it at another first, or declare it `optional`")
            raise Failed("still-needed", span, problem, repair)
    return dependants


def remove_now(parts: Components, run: Run, ids: list[str]) -> None:
    """Delete entities outside any move."""
    for id in ids:
        delete(parts, run, [id], parts.program.entities[run.cells[state.kind_key(id)]].span)
    if run.doomed:
        bury(parts, run)
    run.freeze()


def bury(parts: Components, run: Run) -> None:
    """At the end of a move, drop all trace of what it deleted."""
    program, cells = parts.program, run.cells
    span = program.entities[cells[state.kind_key(next(iter(run.doomed)))]].span
    # A rule may have stored an entity again after deleting it, or given it a card.
    delete(parts, run, _let_go(parts, run, list(run.doomed), span), span)
    _drop_cards(parts, run, run.doomed)
    for path in state.traces(program, cells, list(run.doomed)):
        run.put(path, ABSENT)
    for event in program.events:
        used = run.items(path := uses.path_of(event), ())
        kept = tuple(use for use in used if run.doomed.keys().isdisjoint(use.split(".")[1:]))
        if kept != used:
            run.put(path, kept or ABSENT)
