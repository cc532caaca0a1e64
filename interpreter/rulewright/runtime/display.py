"""How a value is shown. A value is only an id or a number, so its type decides."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from rulewright.i18n.phrase import Message, Named, Phrase, Shown, Text
from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.runtime import texts
from rulewright.runtime.copies import card_of
from rulewright.runtime.decks import Deck
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Run
from rulewright.source import Span

Shower: TypeAlias = Callable[[Run, Any], Shown]


def as_it_is(run: Run, value: Shown) -> Shown:
    return value


class Showers:
    """`shown_as` fills in the `shown as` text of an entity, given its kind and its id."""

    def __init__(
        self,
        selection: Selection,
        decks: Mapping[str, Deck],
        shown_as: Callable[[Run, str, str], Shown],
    ) -> None:
        self._selection, self._program = selection, selection.program
        self._decks, self._shown_as = decks, shown_as
        self._made: dict[types.Type, Shower] = {}

    def of(self, type: types.Type) -> Shower:
        if isinstance(type, types.Int) or type in (types.BOOL, types.NEVER):
            return as_it_is
        if type not in self._made:
            self._made[type] = self._make(type)
        return self._made[type]

    def _make(self, type: types.Type) -> Shower:
        program = self._program
        match type:
            case types.TEXT:
                return texts.show
            case types.Optional():
                inner = self.of(type.inner)
                return lambda run, value: None if value is None else inner(run, value)
            case types.List():
                item = self.of(type.item)

                def each(run: Run, values: Sequence[Value]) -> Shown:
                    run.steps -= len(values)
                    return tuple([item(run, value) for value in values])

                return each
            case types.Entity():
                return self._entity(type.name)
            case types.Card():
                deck = self._decks[type.name]
                return lambda run, id: Named(card_of(id), deck.face(id).label)
            case types.Spot():
                return Tiles(self._decks[type.name]).show
            case types.Outcome():
                return lambda run, id: Named(id, self._selection.outcome_label(type.name, id))
            case types.Result():
                label = program.routines[type.name].label
                return lambda run, value: label
        constant = cache(lambda value: program.show_constant(type, value))
        return lambda run, value: constant(value)

    def _entity(self, kind: str) -> Shower:
        """By its `shown as` text, else its `name`, else its id. Inside a `shown as`, by name."""
        entity = self._program.entities[kind]
        name = entity.fields.get("name")
        named = name is not None and types.present(name.type) == types.TEXT and not name.per

        def show(run: Run, id: str) -> Shown:
            if run.showing or entity.shown is None:
                run.steps -= 3
                return Named(id, texts.show(run, (named and run.cells[id + ".name"]) or id))
            run.showing = True
            label = self._shown_as(run, kind, id)
            run.showing = False
            return Named(id, label)

        return show


class Template:
    """A text with placeholders, filled in with values as they are at that moment."""

    def __init__(self, message: Message, showers: Mapping[str, Shower], span: Span) -> None:
        self._message, self._showers, self._span = message, list(showers.items()), span

    def phrase(self, run: Run, values: Sequence[Value]) -> Phrase:
        pairs = zip(self._showers, values, strict=True)
        shown = {path: show(run, value) for (path, show), value in pairs}
        run.spend(len(values), self._span)
        return Phrase(self._message, shown)

    def told(self, run: Run, values: Sequence[Value]) -> Shown:
        """For people to read."""
        return run.tell(self.phrase, values)

    def kept(self, run: Run, values: Sequence[Value]) -> Text:
        """For a rule to hold."""
        return texts.keep(run, self.phrase(run, values), self._span)
