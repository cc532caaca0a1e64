"""What can be typed or picked: a move's arguments, the paths of the state, and their values."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.diagnostics import InputError
from rulewright.game.session import Session
from rulewright.game.steps import Option
from rulewright.i18n.phrase import Shown
from rulewright.ir import types
from rulewright.runtime import state
from rulewright.state import abilities, paths
from rulewright.state.arguments import find_routine
from rulewright.state.values import ValueReader


@dataclass(frozen=True)
class Argument:
    """`options` has every value of its type, if they can be listed. The move may refuse some."""

    name: str
    label: str
    is_list: bool
    is_text: bool
    options: list[Option]
    is_dice: bool = False


def arguments_of(session: Session, move: str) -> list[Argument]:
    """Raises InputError."""
    selection = session.engine.selection
    routine = find_routine(selection, move, voice=session.voice)
    arguments = [
        Argument(
            slot.name,
            session.voice.say(slot.label),
            types.is_list(slot.type),
            types.element(slot.type) == types.TEXT,
            _options(session, slot.type),
            types.element(slot.type) == types.DICE,
        )
        for slot in routine.slots
    ]
    if ability := abilities.granting(selection, routine):  # its first parameter is `self`
        ids = set(abilities.holders(selection, session.cells, ability))
        options = [option for option in arguments[0].options if option.id in ids]
        arguments[0] = replace(arguments[0], options=options)
    return arguments


def entities_of(session: Session) -> list[Option]:
    engine = session.engine
    kinds = filter(engine.selection.has, engine.program.entities.values())
    return [option for kind in kinds for option in _options(session, types.Entity(kind.name))]


def values_at(session: Session, path: str) -> list[Option]:
    """What a path can be corrected to, if that can be listed."""
    try:
        spot = paths.follow(session.engine, session.cells, path, None)
    except InputError:
        return []
    return [] if spot.kind == "group" else _options(session, spot.type)


def parts_of(session: Session, path: str) -> list[Option]:
    """The words that can follow a path, or with an empty one start it."""
    engine, cells = session.engine, session.cells
    try:
        spot = paths.follow(engine, cells, path, None) if path else None
    except InputError:
        return []
    if spot and spot.kind == "group" and spot.field and spot.field.per:
        return _options(session, spot.field.per)
    found = [] if spot else entities_of(session)
    for word in paths.parts(engine, cells, spot):
        label: Shown = word if spot else None
        if spot is None and (deck := engine.program.decks.get(word)):
            label = deck.label if engine.selection.has(deck) else None
        elif spot or not state.kind_of(cells, word):
            field = paths.follow(engine, cells, word, None, spot).field
            if field:
                is_on = engine.selection.is_on(field.origin) and not field.is_built_in
                label = engine.selection.field(field).label if is_on else None
        found += [] if label is None else [Option(word, session.voice.say(label))]
    return found


def _options(session: Session, type: types.Type) -> list[Option]:
    say, item = session.voice.say, types.element(type)
    if item == types.BOOL:
        return [Option("yes", say(True)), Option("no", say(False))]
    labels = ValueReader(session.engine, session.cells).labels(item)
    return [Option(id, say(label)) for id, label in labels.items()]
