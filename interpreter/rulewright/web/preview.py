"""What stands beside the editor: one thing of the open file, as on the handout, with its odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from rulewright.game.saved import SavedGame
from rulewright.ir import program as p
from rulewright.web import catalogue
from rulewright.web.catalogue import Item, Kind
from rulewright.web.snapshot import Edition
from rulewright.web.workshop import Workshop


def view(
    edition: Edition,
    game: SavedGame | None,
    workshop: Workshop,
    lang: str,
    form: Mapping[str, str],
    path: str,
) -> dict[str, Any]:
    """What the address asks for; else the file's first move or other thing; else the pack's."""
    program, packs = edition.program, [pack.id for pack in edition.homebrew]
    things = list(things_of(program))
    starts = {it: start for _, it in things if (start := _start(it, path)) is not None}
    own = sorted((pair for pair in things if pair[1] in starts), key=lambda pair: starts[pair[1]])
    card = program.cards.get(form.get("card", ""))
    asked = {**form, "deck": card.deck} if card else form
    candidates = [
        *(pair for pair in things if asked.get(pair[0]) == pair[1].name),
        *sorted(own, key=lambda pair: _is_minor(pair[1])),
        *sorted(things, key=lambda pair: (pair[1].origin.pack not in packs, _is_minor(pair[1]))),
    ]
    item = next(filter(None, (_item(edition, lang, *pair) for pair in candidates)), None)
    cards = {
        face: it.name
        for _, deck in own
        if isinstance(deck, p.Deck)
        for face, it in deck.cards.items()
        if any(part.span.source.name == path for part in (*it.versions, *it.extensions))
    }
    keys = [*(f"{kind}:{it.name}" for kind, it in own), *(f"card:{it}" for it in cards.values())]
    return catalogue.particulars(edition, game, workshop, lang, form, item) | {
        "showable": " ".join(dict.fromkeys(keys)),
        "only_cards": [face for face, name in cards.items() if not card or name == card.name],
    }


def things_of(program: p.Program) -> Iterator[tuple[Kind, p.Declared]]:
    yield from (("move", it) for it in program.routines.values() if not it.hidden)
    yield from (("deck", it) for it in program.decks.values())
    yield from (("preset", it) for it in program.presets.values())
    yield from (("ability", it) for it in program.abilities.values())
    yield from (("module", it) for it in program.modules.values())


def _is_minor(declared: p.Declared) -> bool:
    return isinstance(declared, p.Module) or (
        isinstance(declared, p.Routine) and declared.kind == "rule"
    )


def _start(declared: p.Declared, path: str) -> int | None:
    """Where that file first has a part of it."""
    parts = catalogue.parts_of(declared)
    spans = (it.span if isinstance(it, p.Declared | p.Version) else it.node.span for it in parts)
    return min((span.start for span in spans if span.source.name == path), default=None)


def _item(edition: Edition, lang: str, kind: Kind, declared: p.Declared) -> Item | None:
    shown: Any = edition.piece(lang, declared)
    is_off = not edition.selection.has(declared)
    return shown and Item(kind, declared.name, shown.label, shown, declared, is_off, edition)
