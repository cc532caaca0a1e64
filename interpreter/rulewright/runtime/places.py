"""Reading and changing a local name, a state or a field. A change is clamped, logged and told."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.ir import typed, types
from rulewright.runtime.copies import unnumbered, without_cards
from rulewright.runtime.events import Change, HiddenChange
from rulewright.runtime.list_events import HiddenListChange, ListChange
from rulewright.runtime.state import ABSENT, leaves, without
from rulewright.runtime.transaction import Closure, Frame, Run, bulk, too_large
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine

Address: TypeAlias = tuple[str, Any, Any]  # a path or a local's key, its entity, and its `per` key


def frozen(value: Any) -> Any:
    return tuple(value) if type(value) is list else value


def is_list(type: types.Type) -> bool:
    return isinstance(types.present(type), types.List)


def reader(engine: Engine, node: typed.Place, *, peeks: bool = False) -> Closure:
    """One that `peeks` may give a list that is being edited, which must not be kept."""
    freezes = is_list(node.type) and not peeks
    if isinstance(node, typed.Local):
        key = node.key

        def items(run: Run, frame: Frame) -> Any:
            value = frozen(frame.get(key))
            if not run.is_telling:
                frame[key] = value
            return value

        return items if freezes else lambda run, frame: frame.get(key)
    name, default = node.field.name, node.field.default
    if node.key or freezes:
        locate = Place(engine, node).locate
        if freezes:
            return lambda run, frame: run.items(locate(run, frame)[0], default)
        return lambda run, frame: run.cells.get(locate(run, frame)[0], default)
    if node.owner is None:
        return lambda run, frame: run.cells[name]
    owner, suffix = engine.expression(node.owner), "." + name
    return lambda run, frame: run.cells[owner(run, frame) + suffix]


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
    """Something that a statement changes. `locate` runs once, however often it is then used."""

    def __init__(self, engine: Engine, node: typed.Place) -> None:
        self.node = node
        self.quiet = engine.quiet
        self.field = node.field if isinstance(node, typed.Stored) else None
        self.type = self.field.type if self.field else node.type
        self.clamp = clamper(self.type)
        self.show = engine.shower(self.type)
        item = types.element(self.type)
        self.deck = engine.decks[item.name] if isinstance(item, types.Card) else None
        self.has_copies = engine.has_copies(self.type)
        self.holds_entities = isinstance(item, types.Entity)
        self.edits_locals = engine.edits_locals
        owner, key = (node.owner, node.key) if isinstance(node, typed.Stored) else (None, None)
        self.owner, self.key = (part and engine.compared(part) for part in (owner, key))
        self.show_owner, self.show_key = (
            part and engine.shower(part.type) for part in (owner, key)
        )
        self.name = node.key if isinstance(node, typed.Local) else node.field.name

    def locate(self, run: Run, frame: Frame) -> Address:
        path, owner, key = self.name, None, None
        if self.owner:
            owner = self.owner(run, frame)
            path = f"{owner}.{path}"
        if self.key:
            key = self.key(run, frame)
            path = f"{path}.{key}"
        return path, owner, key

    def get(self, run: Run, frame: Frame, address: Address) -> Any:
        return run.cells.get(address[0], self.field.default) if self.field else frame[address[0]]

    def subject(self, run: Run, address: Address) -> Shown:
        if self.field is None:
            assert isinstance(self.node, typed.Local)
            return self.node.label
        _, owner, key = address
        subject = self.field.label
        if self.show_key:
            subject = Joined((subject, " (", self.show_key(run, key), ")"))
        return Joined((self.show_owner(run, owner), subject), ": ") if self.show_owner else subject

    def set(self, run: Run, frame: Frame, address: Address, wanted: Any, span: Span) -> None:
        path, field = address[0], self.field
        if isinstance(wanted, tuple) and (field or self.clamp):
            run.spend(bulk(wanted), span)
        after = self.clamp(wanted) if self.clamp else wanted
        if field is None:
            frame[path] = after
            return
        before = run.items(path, field.default)
        if self.deck:
            wanted = after = self.deck.store(run, path, before, after, span)
        self._store(run, address, before, after, wanted, span)

    def _store(
        self, run: Run, address: Address, before: Any, after: Any, wanted: Any, span: Span
    ) -> None:
        path, field = address[0], self.field
        assert field
        if self.deck and after and path not in run.cells:
            run.put(path, after)  # a default only names its cards
        if before == after == wanted:
            return
        old, new, asked = self._seen(before), self._seen(after), self._seen(wanted)
        is_told = not self.quiet and not old == new == asked
        is_list = isinstance(old, tuple) and isinstance(new, tuple) and new == asked
        if is_told:
            subject = run.tell(self.subject, address)
            gone = run.tell(self._show_less, (old, new)) if is_list else run.tell(self.show, old)
        is_default = field.per and after == field.default and not (self.deck and after)
        run.put(path, ABSENT if is_default else after)
        if self.holds_entities:
            note_referrer(run, path, after)
        if not is_told:
            return
        come = run.tell(self._show_less, (new, old)) if is_list else run.tell(self.show, new)
        if is_list and (gone or come):
            listed = HiddenListChange if field.hidden else ListChange
            facts = {"before": old, "after": new}
            run.events.append(listed(span, run.level, path, subject, gone, come, facts))
            return
        if is_list:  # only the order has changed
            gone, come = run.tell(self.show, old), run.tell(self.show, new)
        event = HiddenChange if field.hidden else Change
        run.events.append(event(span, run.level, path, subject, old, new, asked, gone, come))

    def _seen(self, value: Any) -> Any:
        return unnumbered(value) if self.has_copies else value

    def _show_less(self, run: Run, lists: tuple[Any, Any]) -> Shown:
        """The items of one list that the other lacks."""
        these, those = lists
        if those[: len(these)] == these:
            return ()
        if these[: len(those)] == those:
            return self.show(run, these[len(those) :])
        run.steps -= len(these) + len(those)
        return self.show(run, without(these, those))

    def add(self, run: Run, frame: Frame, address: Address, items: Any, span: Span) -> None:
        """`+=` on a list."""
        path, current = address[0], self.get(run, frame, address) or ()
        run.spend(bulk(items), span)
        if len(current) + len(items) > limits.LIST_LENGTH:
            raise too_large(span, tr("a list"), limits.LIST_LENGTH)
        added = self.clamp(items) if self.clamp else items
        if self.field and self.deck:
            added = items = self.deck.hold(run, path, items, span)
        if not self._is_long(current):
            current = tuple(current)
            run.steps -= len(current) >> limits.COPIED_PER_STEP
            self._replace(run, frame, address, current + added, current + items, span)
            return
        self._edit(run, frame, path).extend(added)
        if self.field and self.holds_entities:
            note_referrer(run, path, added)
        self._tell_edit(run, address, (), added, span)

    def remove(self, run: Run, frame: Frame, address: Address, items: Any, span: Span) -> None:
        """`-=` on a list."""
        path, current = address[0], self.get(run, frame, address) or ()
        if len(items) == 1 and self._is_long(current) and items[0] in current:
            edited = self._edit(run, frame, path)
            at = edited.index(items[0])
            run.spend(at >> limits.SEARCHED_PER_STEP, span)
            del edited[at]
            if self.field and self.deck:
                self.deck.let_go(run, path, leaves(items))
            self._tell_edit(run, address, items, (), span)
            return
        current = tuple(current)
        if len(items) == 1 and items[0] in current:
            at = current.index(items[0])
            run.spend(len(current) >> limits.SEARCHED_PER_STEP, span)
            left, taken = current[:at] + current[at + 1 :], items
        else:
            run.spend(bulk(current) + bulk(items), span)
            left = (without_cards if self.has_copies else without)(current, items)
            taken = without(current, left) if self.deck else ()
        if self.field and self.deck:
            self.deck.let_go(run, path, leaves(taken))
        self._replace(run, frame, address, left, left, span)

    def _is_long(self, items: Any) -> bool:
        return len(items) > limits.LONG_LIST and (self.field is not None or self.edits_locals)

    def _replace(
        self, run: Run, frame: Frame, address: Address, after: Any, wanted: Any, span: Span
    ) -> None:
        if self.field:
            self._store(
                run, address, run.items(address[0], self.field.default), after, wanted, span
            )
        else:
            frame[address[0]] = after

    def _edit(self, run: Run, frame: Frame, path: str) -> list[Any]:
        if self.field:
            return run.edit(path, self.field.default if self.field.per else ABSENT)
        if type(frame[path]) is not list:
            run.steps -= len(frame[path]) >> limits.COPIED_PER_STEP
            frame[path] = list(frame[path])
        items: list[Any] = frame[path]
        return items

    def _tell_edit(self, run: Run, address: Address, gone: Any, come: Any, span: Span) -> None:
        if self.field and not self.quiet and (gone or come):
            gone, come = self._seen(gone), self._seen(come)
            shown = run.tell(self.show, gone), run.tell(self.show, come)
            event = HiddenListChange if self.field.hidden else ListChange
            subject, facts = run.tell(self.subject, address), {"removed": gone, "added": come}
            run.events.append(event(span, run.level, address[0], subject, *shown, facts))


def note_referrer(run: Run, path: str, entities: Any) -> None:
    """Keep up the index by which a deletion finds the fields that hold an entity."""
    if run.referrers is not None:
        for id in leaves(entities):
            run.referrers.setdefault(id, {})[path] = None
