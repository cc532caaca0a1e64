"""What can be typed or picked: a move's arguments, the paths of the state, and their values."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.diagnostics import InputError
from rulewright.game.game import Game, find_routine
from rulewright.game.steps import Option
from rulewright.i18n.phrase import Shown
from rulewright.ir import types
from rulewright.runtime import state
from rulewright.state import paths
from rulewright.state.values import ValueReader


@dataclass(frozen=True)
class Argument:
    """`options` has every value of its type, if they can be listed. The move may refuse some."""

    name: str
    label: str
    has_default: bool
    is_list: bool
    is_text: bool
    options: list[Option]


def arguments_of(game: Game, move: str) -> list[Argument]:
    """Raises InputError."""
    routine = find_routine(game._engine.selection, move, voice=game._voice)
    return [
        Argument(
            slot.name,
            game._voice.say(slot.label),
            slot.has_default,
            isinstance(types.present(slot.type), types.List),
            types.element(slot.type) == types.TEXT,
            _options(game, slot.type),
        )
        for slot in routine.versions[0].signature or ()
    ]


def entities_of(game: Game) -> list[Option]:
    engine = game._engine
    kinds = filter(engine.selection.has, engine.program.entities.values())
    return [option for kind in kinds for option in _options(game, types.Entity(kind.name))]


def values_at(game: Game, path: str) -> list[Option]:
    """What a path can be corrected to, if that can be listed."""
    try:
        spot = paths.follow(game._engine, game._cells, path, None)
    except InputError:
        return []
    return [] if spot.kind == "group" else _options(game, spot.type)


def parts_of(game: Game, path: str) -> list[Option]:
    """The words that can follow a path, or with an empty one start it."""
    engine, cells = game._engine, game._cells
    try:
        spot = paths.follow(engine, cells, path, None) if path else None
    except InputError:
        return []
    if spot and spot.kind == "group" and spot.field and spot.field.per:
        return _options(game, spot.field.per)
    found = [] if spot else entities_of(game)
    for word in paths.parts(engine, cells, spot):
        label: Shown = word if spot else None
        if spot is None and (deck := engine.program.decks.get(word)):
            label = deck.label if engine.selection.has(deck) else None
        elif spot or not state.kind_of(cells, word):
            field = paths.follow(engine, cells, word, None, spot).field
            if field:
                label = field.label if engine.selection.is_on(field.origin) else None
        found += [] if label is None else [Option(word, game._voice.say(label))]
    return found


def _options(game: Game, type: types.Type) -> list[Option]:
    say, item = game._voice.say, types.element(type)
    if item == types.BOOL:
        return [Option("yes", say(True)), Option("no", say(False))]
    labels = ValueReader(game._engine, game._cells).labels(item)
    return [Option(id, say(label)) for id, label in labels.items()]
