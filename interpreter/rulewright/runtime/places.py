"""Reading and changing a local name, a state or a field. A change is clamped, logged and told."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright.analysis import code, types
from rulewright.i18n.phrase import Joined, Shown
from rulewright.runtime.events import Change, HiddenChange
from rulewright.runtime.run import Closure, Frame, Run, bulk
from rulewright.runtime.state import ABSENT
from rulewright.source import Span

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine

Address: TypeAlias = tuple[str, Any, Any]  # a path or a local's key, its entity, and its `per` key


def reader(engine: Engine, node: code.Place) -> Closure:
    if isinstance(node, code.Local):
        key = node.key
        return lambda run, frame: frame.get(key)
    name, default = node.field.name, node.field.default
    if node.key:
        locate = Place(engine, node).locate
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

    def __init__(self, engine: Engine, node: code.Place) -> None:
        self.node = node
        self.quiet = engine.quiet
        self.field = node.field if isinstance(node, code.Stored) else None
        self.type = self.field.type if self.field else node.type
        self.clamp = clamper(self.type)
        self.show = engine.shower(self.type)
        item = types.element(self.type)
        self.deck = engine.decks[item.name] if isinstance(item, types.Card) else None
        owner, key = (node.owner, node.key) if isinstance(node, code.Stored) else (None, None)
        self.owner, self.key = (part and engine.expression(part) for part in (owner, key))
        self.show_owner, self.show_key = (
            part and engine.shower(part.type) for part in (owner, key)
        )
        self.name = node.key if isinstance(node, code.Local) else node.field.name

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
            assert isinstance(self.node, code.Local)
            return self.node.label
        _, owner, key = address
        subject = self.field.label
        if self.show_key:
            subject = Joined((subject, " (", self.show_key(run, key), ")"))
        return Joined((self.show_owner(run, owner), subject), ": ") if self.show_owner else subject

    def set(self, run: Run, frame: Frame, address: Address, wanted: Any, span: Span) -> None:
        path, field = address[0], self.field
        if isinstance(wanted, tuple) and (field or self.clamp):
            run.spend(2 * bulk(wanted), span)
        after = self.clamp(wanted) if self.clamp else wanted
        if field is None:
            frame[path] = after
            return
        before = run.cells.get(path, field.default)
        if before == after == wanted:
            return
        told = None if self.quiet else (self.subject(run, address), self.show(run, before))
        if self.deck and self.deck.name not in run.touched_decks:
            self.deck.settle(run)  # a card that a field has held from the start was never drawn
        run.put(path, ABSENT if field.per and after == field.default else after)
        if self.deck:
            self.deck.moved(run, before, after)
        if told is None:
            return
        subject, shown_before = told
        event = HiddenChange if field.hidden else Change
        shown_after = self.show(run, after)
        run.spend(0, span)
        run.events.append(
            event(span, run.level, path, subject, before, after, wanted, shown_before, shown_after)
        )
