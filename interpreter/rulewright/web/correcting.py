"""Correcting a value on the table: which ones can be, the control for each, and the click.

Only what the viewer's own table shows can be named, so a secret is neither offered nor taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics import InputError, wrong_input
from rulewright.game import corrections
from rulewright.game.saved import SavedGame
from rulewright.game.seat_view import View
from rulewright.game.sight import Sight
from rulewright.game.steps import Option
from rulewright.game.suggestions import values_at
from rulewright.game.view import Tabletop, Value
from rulewright.i18n.phrase import tr
from rulewright.ir import types
from rulewright.packs.yaml_tree import Items, Node, Scalar
from rulewright.runtime import state
from rulewright.runtime.secrecy import Secret
from rulewright.state import paths
from rulewright.state.values import ValueReader
from rulewright.web.asking import Namesakes

_LONGEST_LIST = 200  # items, each of which gets a control
_SPARE_ROWS = 2  # in which to add to a list


@dataclass(frozen=True)
class Target:
    """A value of the entity `owner`, on the `sheet` of that or of its holder. The game's own have
    empty ids."""

    value: Value
    label: str
    owner: str
    owner_text: str
    sheet: str


@dataclass(frozen=True)
class Control:
    """`rows` has what stands in each field: one, or one for each item of a list and a few blanks.
    `others` are the values of the same sheet, by their owners' names."""

    target: Target
    others: list[tuple[str, list[Target]]]
    kind: str
    rows: list[str]
    options: list[Option]
    bounds: types.Int
    is_list: bool
    may_be_blank: bool
    is_the_hosts: bool


def view(
    game: SavedGame, seen: View | None, table: Tabletop, namesakes: Namesakes, path: str
) -> dict[str, Any]:
    """`first_value` has a path for each owner. Nothing is corrected while a move waits."""
    targets = {} if game.step else _targets(game, table)
    target = targets.get(path)
    return {
        "correctable": targets,
        "first_value": {it.owner: it.value.path for it in reversed(targets.values())},
        "correction": target and _control(game, seen, target, targets, namesakes),
    }


def correct(game: SavedGame, seen: View | None, path: str, typed: Sequence[str]) -> None:
    """`seen` is None for the host. Raises InputError."""
    session = game.session
    session.require_no_question()
    table = (seen.table() if seen else session.view()).tabletop()
    if (target := _targets(game, table).get(path)) is None:
        problem = tr("there is no value `{path}` to correct on this screen", path=path[:80])
        raise wrong_input("unknown-path", problem, tr("reload the page"))
    type = _type_of(game, target)
    given = [Scalar(text, quoted=True) for text in typed if text]
    node: Node = Items(tuple(given)) if types.is_list(type) else (given or [Scalar("")])[0]
    # Under its label, and by what the screen shows, so that this refusal can tell no secret.
    ValueReader(session.engine, session.cells, session.voice).read(node, type, target.label)
    if seen and not _is_in_the_open(game, seen, path, node):
        problem = tr("this correction does not fit the game, or it touches a secret")
        raise wrong_input("bad-value", problem, tr("put the host at the screen first"))
    game.correct(path, node)


def _is_in_the_open(game: SavedGame, seen: View, path: str, node: Node) -> bool:
    """The reason for a refusal may be a secret, and a bound takes along what it bounds."""
    engine, cells, sight = game.session.engine, game.session.cells, Sight(seen.viewer)
    try:
        after = corrections.corrected(engine, cells, path, node, game.session.voice)
    except InputError:
        return False
    events = corrections.differences(engine, cells, after)
    return all(sight.admits(it.audience) for it in events if isinstance(it, Secret))


def _targets(game: SavedGame, table: Tabletop) -> dict[str, Target]:
    """By path."""
    course = {field.name for field in game.session.engine.program.course.states.values()}
    found = [*_on(table.states, "", game.session.voice.say(tr("The game")), "")]
    for sheet in table.sheets:
        found += _on(sheet.values, sheet.id, sheet.title, sheet.id)
    fitting = (it for it in found if it.value.path not in course and _has_a_control(game, it.value))
    return {it.value.path: it for it in fitting}


def _on(values: Sequence[Value], owner: str, title: str, sheet: str) -> Iterator[Target]:
    for value in values:
        for part in value.parts or [value]:
            label = f"{value.label} ({part.label})" if value.parts else value.label
            yield Target(part, label, owner, title, sheet)
    for part in (part for value in values for part in (value, *value.parts)):
        for inner in part.held:
            yield from _on(inner.values, inner.id, inner.title, sheet)


def _has_a_control(game: SavedGame, value: Value) -> bool:
    """Not a list of lists, nor one with gaps. What is kept per something has no value itself."""
    field = state.field_at(game.session.engine.program, game.session.cells, value.path)
    whole = types.present(field.type)
    item = whole.item if isinstance(whole, types.List) else whole
    is_group = field.per and value.path.count(".") == bool(field.entity)
    if is_group or isinstance(item, types.List | types.Optional):
        return False
    return not value.is_secret and (value.size or 0) <= _LONGEST_LIST


def _type_of(game: SavedGame, target: Target) -> types.Type:
    """With the bounds that the screen shows."""
    engine, value = game.session.engine, target.value
    field = state.field_at(engine.program, game.session.cells, value.path)
    type = engine.selection.field(field).type
    if not isinstance(number := types.present(type), types.Int):
        return type
    bounded = types.Int(value.low, value.high, number.only)
    return bounded if type is number else types.Optional(bounded)


def _control(
    game: SavedGame,
    seen: View | None,
    target: Target,
    targets: dict[str, Target],
    namesakes: Namesakes,
) -> Control:
    session, type = game.session, _type_of(game, target)
    item, is_list = types.element(type), types.is_list(type)
    now = paths.follow(session.engine, session.cells, target.value.path, None).value
    items = [] if now is None else list(now) if is_list else [now]
    options = namesakes.apart(values_at(session, target.value.path))
    if item == types.BOOL:
        kind, rows = "choice", ["yes" if it else "no" for it in items]
    elif item == types.TEXT:
        kind, rows = "text", list(map(session.voice.say, items))
    else:
        kind = "number" if isinstance(item, types.Int) else "dice" if item == types.DICE else ""
        kind, rows = kind or "choice", list(map(str, items))
    if kind == "choice":  # such as the card of a module that is off
        known = {option.id for option in options}
        options += [Option(id, id) for id in dict.fromkeys(rows) if id not in known]
    owners: dict[str, tuple[str, list[Target]]] = {}
    for other in (it for it in targets.values() if it.sheet == target.sheet):
        owners.setdefault(other.owner, (other.owner_text, []))[1].append(other)
    return Control(
        target,
        list(owners.values()),
        kind,
        [*rows, *[""] * _SPARE_ROWS] if is_list else rows or [""],
        options,
        item if isinstance(item, types.Int) else types.INT,
        is_list,
        is_list or isinstance(type, types.Optional) or item == types.TEXT,
        seen is not None and isinstance(item, types.Card),  # its place in the pile is a secret
    )
