"""How a value is shown. A value is only an id or a number, so its type decides."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from rulewright.i18n.phrase import Named, Phrase, Shown
from rulewright.ir import typed, types
from rulewright.runtime import texts
from rulewright.runtime.copies import card_of
from rulewright.runtime.state import kind_of
from rulewright.runtime.tiles import Tiles
from rulewright.runtime.transaction import Closure, Frame, Run, Shower

if TYPE_CHECKING:
    from rulewright.compiler.engine import Engine


def as_it_is(run: Run, value: Any) -> Shown:
    shown: Shown = value
    return shown


def make_shower(engine: Engine, type: types.Type) -> Shower:
    match type:
        case types.Int() | types.BOOL | types.NEVER:
            return as_it_is
        case types.TEXT:
            return texts.show
        case types.Optional():
            inner = engine.shower(type.inner)
            return lambda run, value: None if value is None else inner(run, value)
        case types.List():
            item = engine.shower(type.item)

            def each(run: Run, values: Any) -> Shown:
                run.steps -= len(values)
                return tuple([item(run, value) for value in values])

            return each
        case types.Entity():
            return _entity(engine, type.name)
        case types.Card():
            deck = engine.decks[type.name]
            return lambda run, id: Named(card_of(id), deck.face(id).label)
        case types.Spot():
            return Tiles(engine, type.name).show
        case types.Result():
            label = engine.program.routines[type.name].label
            return lambda run, value: label
    constant = cache(lambda value: engine.program.show_constant(type, value))
    return lambda run, value: constant(value)


def _entity(engine: Engine, kind: str) -> Shower:
    """By its `shown as` text, else its `name`, else its id. Inside a `shown as`, by name."""
    entity = engine.program.entities[kind]
    name = entity.fields.get("name")
    named = name is not None and types.present(name.type) == types.TEXT and not name.per
    fields = [field.name for field in entity.fields.values() if not field.per]
    template = cache(lambda: entity.shown and wording(engine, entity.shown))

    def show(run: Run, id: str) -> Shown:
        if run.showing or (fill := template()) is None:
            run.steps -= 3
            return Named(id, texts.show(run, (named and run.cells[id + ".name"]) or id))
        run.steps -= 5 + len(fields)
        run.showing = True
        label = fill(run, {field: run.cells[f"{id}.{field}"] for field in fields})
        run.showing = False
        return Named(id, label)

    return show


def someone(engine: Engine, run: Run, id: str | None) -> Named | None:
    """A role or an entity of any kind."""
    if id is None:
        return None
    kind = kind_of(run.cells, id)
    shown = run.tell(engine.shower(types.Entity(kind) if kind else types.ROLE), id)
    return shown if isinstance(shown, Named) else Named(id, shown)


def wording(engine: Engine, node: typed.Wording) -> Closure:
    """A closure that gives the text as a Phrase, with its values as they are at that moment."""
    message = node.message
    if not node.values:
        phrase = Phrase(message)
        return lambda run, frame: phrase
    values = [(path, engine.expression(v), engine.shower(v.type)) for path, v in node.values]

    def fill(run: Run, frame: Frame) -> Phrase:
        shown = {path: show(run, read(run, frame)) for path, read, show in values}
        run.spend(len(values), node.span)
        return Phrase(message, shown)

    return fill


def remark(engine: Engine, node: typed.Wording) -> Closure:
    """Like `wording`, for a text that no rule reads. A quiet engine leaves its values blank."""
    if not engine.quiet:
        fill = wording(engine, node)
        return (lambda run, frame: run.tell(fill, frame)) if node.values else fill
    phrase = Phrase(node.message, {path: "…" for path, _ in node.values})
    return lambda run, frame: phrase


def reason(engine: Engine, refusal: typed.Refusal, general: Shown) -> Closure:
    return remark(engine, refusal.wording) if refusal.wording else lambda run, frame: general
