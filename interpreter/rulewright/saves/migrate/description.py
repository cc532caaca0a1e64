"""What a pack declared when a state was saved, and that state taken apart by it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.ir import types
from rulewright.ir.selection import Selection
from rulewright.ir.typed import LASTED, Field
from rulewright.runtime import state
from rulewright.runtime.bounds import path_of
from rulewright.runtime.copies import copies_in
from rulewright.saves.history import Record
from rulewright.state import card_places
from rulewright.state.paths import spots_in
from rulewright.state.view import plain


def describe(selection: Selection) -> Record:
    """All that gives a state its meaning, as JSON has it. Only the `limits` and the ranges depend
    on which modules are on.

    It holds no label, text or place, so edits of those leave it equal.
    """
    program, seats = selection.program, selection.program.course.seats
    rarer = {
        "course": {word: field.name for word, field in program.course.states.items()},
        "players": seats and [seats.entity, seats.fewest, seats.most],
    }
    return {key: value for key, value in rarer.items() if value} | {
        "states": _fields(selection, program.states),
        "entities": {kind: _fields(selection, it.fields) for kind, it in program.entities.items()},
        "enums": {name: list(enum.members) for name, enum in program.enums.items()},
        "decks": {name: copies_in(deck) for name, deck in program.decks.items()},
        "spots": {name: spots_in(deck) for name, deck in program.decks.items()},
        "events": sorted(program.events),
        "limits": [list(limit) for limit in limits_of(selection)],
    }


def _fields(selection: Selection, fields: dict[str, Field]) -> Record:
    return {name: _field(selection.field(field)) for name, field in fields.items()}


def _field(field: Field) -> Record:
    described: Record = {"type": types.spelling(field.type), "holds": sort_of(field.type)}
    if field.is_zone:
        described["zone"] = True
    if field.seen_by is not None:
        described["seen_by"] = sorted(field.seen_by)
    if field.bounds:
        ends = field.low_by, field.high_by
        described["within"] = [end and path_of(end, end.entity) for end in ends]
    if not field.per:
        return described
    default = None if described["holds"] == "text" else plain(field.default)
    return described | {"per": sort_of(field.per), "default": default}


def sort_of(type: types.Type) -> str:
    """What the single values of a type are: `int`, `text`, `enum Stance`, `card loot`."""
    match item := types.element(type):
        case types.Int():
            return "int"
        case types.Simple():
            return item.name
        case types.Enum():
            return f"enum {item.name}"
    return f"{item.__class__.__name__.lower()} {types.spelling(item).split()[-1]}"


class Limit(NamedTuple):
    """`within` is the lines that lead to it, and `holder` the sorts that it is counted for."""

    key: str
    rule: str
    event: str
    within: str
    times: str
    holder: str

    @property
    def sorts(self) -> list[str]:
        return self.holder.split(", ") if self.holder else []


def limits_of(selection: Selection) -> list[Limit]:
    return [
        Limit(
            node.owner,
            line.rule,
            node.event,
            f"ability {held.ability} / {line.within}"
            if (held := line.place.holders)
            else line.within,
            node.times.span.text,
            ", ".join(sort_of(holder.type) for holder in node.holders),
        )
        for line in selection.program.limits.values()
        if selection.is_live(line.place) and (node := line.node)
    ]


class Datum(NamedTuple):
    """One value of a state, with enough of its declaration to be understood without it.

    Saved games hold these, so a new part goes at the end and has a default.
    """

    what: str  # `field` (also a state), `roster`, `pile`, `uses`, or a used `limit` that is gone
    home: str = ""  # the kind of entity or the deck, if any
    owner: str = ""  # the id of the entity, if any
    name: str = ""
    per: str = ""  # the sort of `key`, if any
    key: str = ""
    holds: str = ""  # the sort of the single values in `value`
    value: Any = ()
    stand_in: tuple[Any, ...] = ()  # the one value that the game was given in its place, if any
    lost: tuple[str, ...] = ()  # entities that it names, and that have since been deleted
    copy: int = 0  # for a surplus card, how many copies the deck must have to take it back
    overtaken: bool = False  # play has gone on without it, so it is only kept to be read

    @property
    def path(self) -> str:
        first = {"field": self.owner, "uses": state.TIMES_USED}.get(self.what, self.home)
        return ".".join(filter(None, (first, self.name, self.key)))

    @property
    def is_a_count(self) -> bool:
        """That for `lasts`, which goes and comes with its ability."""
        return self.what == "field" and self.name == LASTED

    @property
    def entities(self) -> list[str]:
        """The ids that it names."""
        named = [self.owner] if self.owner else []
        named += [self.key] if self.per.startswith("entity ") else []
        return named + (list(state.leaves(self.value)) if self.holds.startswith("entity ") else [])


def frozen(value: Any) -> Any:
    """A value that has been through JSON, with its lists as a state has them."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def data_of(cells: state.Cells, description: Record) -> Iterator[tuple[Datum, bool]]:
    """Every value, and whether it is stored. One that is not has its default."""
    for kind in description["entities"]:
        roster = cells.get(kind, ())
        yield Datum("roster", kind, holds=f"entity {kind}", value=roster), bool(roster)
    holders = [("", "", description["states"])]
    for kind, fields in description["entities"].items():
        holders += [(kind, id, fields) for id in cells.get(kind, ())]
    for kind, id, fields in holders:
        for name, field in fields.items():
            per = field.get("per", "")
            for key in _keys(cells, description, per):
                datum = Datum("field", kind, id, name, per, key, field["holds"])
                if datum.path in cells:
                    yield datum._replace(value=cells[datum.path]), True
                elif per:
                    yield datum._replace(value=frozen(field["default"])), False
    lists = [
        Datum("pile", deck, name=pile, holds=f"card {deck}")
        for deck in description["decks"]
        for pile in card_places.PILES
    ]
    lists += [Datum("uses", name=event, holds="text") for event in description["events"]]
    for datum in lists:
        yield datum._replace(value=cells.get(datum.path, ())), datum.path in cells


def _keys(cells: state.Cells, description: Record, per: str) -> list[str]:
    sort, _, name = per.partition(" ")
    if sort == "entity":
        return list(cells.get(name, ()))
    return list(description["enums" if sort == "enum" else "decks"][name]) if per else [""]
