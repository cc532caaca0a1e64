"""Changing a state or a field. A change is clamped, logged and told, and moves the cards in it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Joined, Shown
from rulewright.ir import types
from rulewright.ir.typed import LASTED, Field
from rulewright.ir.value import Items, Value
from rulewright.runtime import bounds, lists
from rulewright.runtime.components import Components
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.events import Change, Facts, Told
from rulewright.runtime.secrecy import audience_at, audience_of, only_for
from rulewright.runtime.state import ABSENT, leaves, without
from rulewright.runtime.transaction import Run
from rulewright.source import Span

Id: TypeAlias = str | None  # the entity that has a field, or what the field is kept per


def clamper(type: types.Type) -> Callable[[Any], Any] | None:
    """What keeps a value of this type in its range, if it has one."""
    match type:
        case types.Int() if type.low is not None or type.high is not None:
            return type.clamp
        case types.Optional() if inner := clamper(type.inner):
            return lambda value: None if value is None else inner(value)
        case types.List() if item := clamper(type.item):
            return lambda values: tuple(map(item, values))
    return None


class Place:
    """A field, as the statement at `span` changes it."""

    def __init__(self, parts: Components, field: Field, span: Span) -> None:
        self.field = field = parts.selection.field(field)
        self.span, self.tells, self.journals = span, parts.tells, parts.journals
        self.show = parts.shower(field.type)
        self.show_owner = parts.shower(types.Entity(field.entity)) if field.entity else None
        self.show_key = field.per and parts.shower(field.per)
        item = types.element(field.type)
        deck = parts.decks[item.name] if isinstance(item, types.Card) else None
        self.only_points = bool(deck and deck.declared.has_zones)  # so it keeps just their names
        self.deck = None if self.only_points else deck
        self.clamp, self.has_copies = clamper(field.type), parts.has_copies(item)
        self.holds_entities = isinstance(item, types.Entity)
        self.is_plain = not (self.tells or field.per or self.holds_entities)  # it is only written
        self.unstored = field.default if field.per else ABSENT

    def path(self, owner: Id, key: Id) -> str:
        path = f"{owner}.{self.field.name}" if owner else self.field.name
        return f"{path}.{key}" if key else path

    def subject(self, run: Run, owner: Id, key: Id) -> Shown:
        subject = self.field.label
        if self.show_key:
            subject = Joined((subject, " (", run.tell(self.show_key, key), ")"))
        if self.show_owner:
            return Joined((run.tell(self.show_owner, owner), subject), ": ")
        return subject

    def set(self, run: Run, owner: Id, key: Id, wanted: Value) -> None:
        path = self.path(owner, key)
        if isinstance(wanted, tuple):
            run.spend(lists.bulk(wanted), self.span)
        wanted = unnumbered(wanted) if self.only_points else wanted
        after = self.clamp(wanted) if self.clamp else wanted
        before = run.items(path, self.field.default)
        if self.deck:
            wanted = after = self.deck.store(run, path, before, after, self.span)
        self._store(run, owner, key, path, before, after, wanted)

    def set_untold(self, run: Run, owner: Id, key: Id, wanted: Value) -> None:
        """`set`, where nobody listens and the value is neither a list nor a card."""
        path = f"{owner}.{self.field.name}" if owner else self.field.name
        path = f"{path}.{key}" if key else path
        after = self.clamp(wanted) if self.clamp else wanted
        if (before := run.cells.get(path, ABSENT)) != after:
            if after == self.unstored:
                run.put(path, ABSENT)
                return
            if self.journals:
                run.undo.setdefault(path, before)
            run.cells[path] = after
            if run.referrers is not None and self.holds_entities:
                note_referrer(run, path, after)

    def set_within(
        self, run: Run, owner: Id, key: Id, wanted: int, low: int | None, high: int | None
    ) -> None:
        """A number whose bounds name other values, and are now these."""
        path, after = (
            self.path(owner, key),
            bounds.narrowed(self.field.type, low, high).clamp(wanted),
        )
        self._store(run, owner, key, path, run.cells.get(path, self.field.default), after, wanted)

    def add(self, run: Run, owner: Id, key: Id, items: Items) -> None:
        """`+=` on a list."""
        path = self.path(owner, key)
        current = run.cells.get(path, self.field.default) or ()
        run.steps -= len(items)
        items = unnumbered(items) if self.only_points else items
        added = self.clamp(items) if self.clamp else items
        if self.deck:
            added = items = self.deck.hold(run, path, items, self.span)
        if len(current) + len(items) > limits.LONG_LIST:
            lists.require_room(len(current) + len(items), self.span)
        if len(current) <= limits.LONG_LIST:
            run.steps -= len(current) >> limits.COPIED_PER_STEP
            after = (*current, *added)
            if self.is_plain:
                run.put(path, after)
            else:
                before, wanted = run.items(path, self.field.default), (*current, *items)
                self._store(run, owner, key, path, before, after, wanted)
            return
        run.edit(path, self.unstored).extend(added)
        if self.holds_entities:
            note_referrer(run, path, added)
        self._tell_edit(run, owner, key, (), added)

    def remove(self, run: Run, owner: Id, key: Id, items: Items) -> None:
        """`-=` on a list."""
        path = self.path(owner, key)
        current = run.cells.get(path, self.field.default) or ()
        is_there = len(items) == 1 and items[0] in current
        if is_there and len(current) > limits.LONG_LIST:
            lists.take_from(run, run.edit(path, self.unstored), items[0], self.span)
            self._tell_edit(run, owner, key, items, ())
        else:
            left = lists.less(run, current, items, self.has_copies, self.span)
            items = items if is_there or not self.deck else without(current, left)
            self._store(run, owner, key, path, run.items(path, self.field.default), left, left)
        if self.deck:
            self.deck.let_go(run, path, leaves(items))

    def _store(
        self, run: Run, owner: Id, key: Id, path: str, before: Value, after: Value, wanted: Value
    ) -> None:
        if self.is_plain:
            run.put(path, after)
            return
        holds_cards = self.deck and after  # a default only names its cards, so these are stored
        if before == after and not holds_cards:
            return
        old, new, asked = self._seen(before, after, wanted) if self.tells else (None,) * 3
        is_told = old != new
        as_list = isinstance(old, tuple) and isinstance(new, tuple) and new == asked
        if is_told:  # in the words that they have before the change
            subject = self.subject(run, owner, key)
            gone = run.tell(self._show_less, (old, new)) if as_list else run.tell(self.show, old)
        run.put(path, ABSENT if after == self.unstored and not holds_cards else after)
        if self.holds_entities:
            note_referrer(run, path, after)
        if not is_told:
            return
        come = run.tell(self._show_less, (new, old)) if as_list else run.tell(self.show, new)
        if as_list and (gone or come):
            self._tell_list(run, path, subject, gone, come, {"before": old, "after": new})
            return
        if as_list:  # only the order has changed
            gone, come = run.tell(self.show, old), run.tell(self.show, new)
        change = Change(self.span, run.level, path, subject, old, new, asked, gone, come)
        change.hidden = self.field.hidden
        run.events.append(only_for(change, audience_of(self.field, owner, key)))

    def _seen(self, *values: Value) -> Sequence[Value]:
        return unnumbered(values) if self.has_copies else values

    def _show_less(self, run: Run, both: tuple[Items, Items]) -> Shown:
        """The items of one list that the other lacks."""
        these, those = both
        if those[: len(these)] == these:
            return ()
        if these[: len(those)] == those:
            return self.show(run, these[len(those) :])
        run.steps -= len(these) + len(those)
        return self.show(run, without(these, those))

    def _tell_edit(self, run: Run, owner: Id, key: Id, removed: Items, added: Items) -> None:
        if self.tells and (removed or added):
            facts = dict(zip(("removed", "added"), self._seen(removed, added), strict=True))
            gone, come = (run.tell(self.show, items) for items in facts.values())
            subject = self.subject(run, owner, key)
            self._tell_list(run, self.path(owner, key), subject, gone, come, facts)

    def _tell_list(
        self, run: Run, path: str, subject: Shown, gone: Shown, come: Shown, facts: Facts
    ) -> None:
        """Only what left and what came. `facts` has the list `before` and `after`; for a long
        one, what was `removed` and `added`."""
        parts = subject, *(("−", gone) if gone else ()), *(("+", come) if come else ())
        text, facts = Joined(parts, " "), {"path": path, **facts, "clamped": False}
        told = Told(self.span, run.level, "change", text, facts, hidden=self.field.hidden)
        run.events.append(only_for(told, audience_at(self.field, path)))


class AbilityList(Place):
    """An ability is in it once. Its count for `lasts` starts again when it is added or lost."""

    def set(self, run: Run, owner: Id, key: Id, wanted: Value) -> None:
        assert isinstance(wanted, tuple)
        before, after = run.items(self.path(owner, key)), tuple(dict.fromkeys(wanted))
        run.spend(len(before) + len(wanted), self.span)
        again = without(wanted, before)
        self._store(run, owner, key, self.path(owner, key), before, after, after)
        for ability in (*again, *without(before, after)):
            if (count := f"{owner}.{LASTED}.{ability}") in run.cells:
                run.put(count, ABSENT)

    def add(self, run: Run, owner: Id, key: Id, items: Items) -> None:
        self.set(run, owner, key, (*run.items(self.path(owner, key)), *items))

    def remove(self, run: Run, owner: Id, key: Id, items: Items) -> None:
        self.set(run, owner, key, without(run.items(self.path(owner, key)), items))


def note_referrer(run: Run, path: str, entities: Value) -> None:
    """Keep up the index by which a deletion finds the fields that hold an entity."""
    if run.referrers is not None:
        for id in leaves(entities):
            run.referrers.setdefault(id, {})[path] = None
