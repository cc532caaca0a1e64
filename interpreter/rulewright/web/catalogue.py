"""The Rules view: everything on the sheet, one thing at a time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import tr
from rulewright.ir import program as p
from rulewright.ir import types
from rulewright.sheet.model import Move, Sheet, Table
from rulewright.web import charts
from rulewright.web.snapshot import Edition
from rulewright.web.workshop import Workshop

Kind = Literal["move", "deck", "module", "preset", "ability"]


@dataclass(frozen=True)
class Item:
    """`shown` is the sheet's piece. A table is addressed as a `move`, as it is run like one."""

    kind: Kind
    id: str
    label: str
    shown: Any
    declared: p.Declared | None
    is_off: bool
    edition: Edition = field(compare=False)

    @property
    def is_changed(self) -> bool:
        """Only when it is shown, since it takes a comparison of the whole game with its base."""
        return self.kind == "move" and self.id in self.edition.changed

    @property
    def is_table(self) -> bool:
        return isinstance(self.shown, Table)

    @property
    def words(self) -> str:
        """By which it is found. A deck is found by its cards too."""
        shown = self.shown
        cards = [*shown.cards, *(it.card for it in shown.tiles)] if self.kind == "deck" else []
        return " ".join(word for it in (self, *cards) for word in (it.label, it.id))


def contents(edition: Edition, lang: str) -> list[tuple[str, list[Item]]]:
    sheet, program = edition.sheet(lang), edition.program
    declared: dict[Kind, Mapping[str, p.Declared]] = {
        "move": program.routines,
        "deck": program.decks,
        "module": program.modules,
        "preset": program.presets,
        "ability": program.abilities,
    }

    def item(kind: Kind, shown: Any) -> Item:
        found = declared[kind].get(shown.id)
        is_off = (
            not shown.on if kind == "module" else bool(found and not edition.selection.has(found))
        )
        return Item(kind, shown.id, shown.label, shown, found, is_off, edition)

    say = edition.in_language(lang).voice.say
    groups: list[tuple[str, Kind, Any]] = [(sheet.headings["opening"], "move", sheet.opening)]
    groups += [(group.title, "move", group.moves) for group in sheet.groups]
    groups += [
        (sheet.headings["ending"], "move", sheet.ending),
        (sheet.headings["checks"], "move", sheet.checks),
        (sheet.headings["tables"], "move", sheet.tables),
        (sheet.headings["presets"], "preset", sheet.presets),
        (sheet.headings["abilities"], "ability", sheet.abilities),
        (sheet.headings["decks"], "deck", sheet.decks),
        (sheet.headings["modules"], "module", sheet.modules),
        (sheet.headings["procedures"], "move", [*sheet.procedures, *_sums(edition, sheet, lang)]),
    ]
    found = [(title, [item(kind, one) for one in some]) for title, kind, some in groups if some]
    if own := [one for _, items in found for one in items if is_homebrew(edition, one.declared)]:
        moved = set(map(id, own))
        rest = [(title, [one for one in items if id(one) not in moved]) for title, items in found]
        found = [(say(tr("In this homebrew")), own), *(group for group in rest if group[1])]
    return found


def is_homebrew(edition: Edition, declared: p.Declared | None) -> bool:
    packs = {pack.id for pack in edition.homebrew}
    return any(part.origin.pack in packs for part in parts_of(declared))


def parts_of(declared: p.Declared | None) -> list[Any]:
    """It, and all that replaces or extends it."""
    parts: list[Any] = [declared] if declared else []
    if isinstance(declared, p.Routine):
        parts += declared.parts
    elif isinstance(declared, p.Preset | p.Ability):
        parts += [*declared.versions, *declared.extensions]
    elif isinstance(declared, p.Deck):
        parts += [p for card in declared.cards.values() for p in card.parts]
    return parts


def _sums(edition: Edition, sheet: Sheet, lang: str) -> list[Move]:
    """In a pack with no moves, the rules that the sheet leaves out but that have odds."""
    told, say = {move.id for move in sheet.procedures}, edition.in_language(lang).voice.say
    return [
        Move(name, say(rule.label))
        for name, rule in edition.program.routines.items()
        if not sheet.groups and rule.kind == "rule" and name not in told
        if rule.returns != types.NOTHING
    ]


def view(
    edition: Edition, game: SavedGame | None, workshop: Workshop, lang: str, form: Mapping[str, str]
) -> dict[str, Any]:
    """There is no `game` while it has secrets, which its odds would give away."""
    groups = contents(edition, lang)
    items = [item for _, some in groups for item in some]
    wanted = next((form[kind] for kind in get_args(Kind) if form.get(kind)), None)
    item = next((one for one in items if not wanted or form.get(one.kind) == one.id), None)
    shown = particulars(edition, game, workshop, lang, form, item)
    return shown | {"groups": groups, "wanted": wanted}


def particulars(
    edition: Edition,
    game: SavedGame | None,
    workshop: Workshop,
    lang: str,
    form: Mapping[str, str],
    item: Item | None,
) -> dict[str, Any]:
    """Its odds, its place, and the switch of its module."""
    routine, chart = item and item.declared, None
    if isinstance(routine, p.Routine) and edition.selection.has(routine):
        sides, cells = [edition.in_language(lang)], None
        if game and form.get("table") == "game":
            cells = game.session.settled_cells()
        elif base := edition.base_for(routine.name, lang):
            sides.append(base)
        chart = charts.chart(workshop, sides, routine, cells, form)
    span = item.declared.span if item and item.declared else None
    if isinstance(routine, p.Routine | p.Preset | p.Ability):
        versions: Sequence[p.Version] = routine.versions
        span = edition.selection.top(versions).span
    module = item and item.declared and item.declared.origin.module
    module = item.id if item and item.kind == "module" else module
    switch = edition.piece(lang, edition.program.modules[module]) if module else None
    return {
        "item": item,
        "chart": chart,
        "span": span,
        "switch": switch,
        "only_cards": [],
        "keeps_secrets": game is None,
    }
