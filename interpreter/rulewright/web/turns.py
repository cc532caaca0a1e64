"""The part of the Play view that a whole game adds: seats, the turn's moves, zones and the end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.game.legal_moves import Offer
from rulewright.game.log import Entry
from rulewright.game.saved import SavedGame
from rulewright.game.steps import Option
from rulewright.game.view import Hand, Piece, Tabletop
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir import types
from rulewright.runtime import state
from rulewright.sheet.model import Sheet
from rulewright.state.view import shown
from rulewright.web.asking import Namesakes
from rulewright.web.lineup import bot_label
from rulewright.web.screen import ANSWERER, EVERYTHING
from rulewright.web.workspace import Bench

_BACKS = 8  # of cards that cannot be seen. The count stands beside them


@dataclass(frozen=True)
class Face:
    card: Piece
    copies: int
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Zone:
    hand: Hand
    size: int
    faces: list[Face]
    backs: int


def _zones(game: SavedGame, table: Tabletop, sheet: Sheet) -> dict[str, Zone]:
    """By path."""
    program, cells = game.session.engine.program, game.session.cells
    values = {(deck.id, card.id): card.values for deck in sheet.decks for card in deck.cards}
    found = {}
    for hand in table.hands:
        field = state.field_at(program, cells, hand.path)
        if field.is_zone and isinstance(deck := types.element(field.type), types.Card):
            cards, size = {card.id: card for card in hand.cards}, hand.size or 0
            counts = Counter(card.id for card in hand.cards).items()
            faces = [Face(cards[id], n, values.get((deck.name, id), ())) for id, n in counts]
            found[hand.path] = Zone(hand, size, faces, min(size, _BACKS) * hand.is_secret)
    return found


def _name(game: SavedGame, who: str) -> Shown:
    if who in (ANSWERER, EVERYTHING):
        return tr("whoever answers") if who == ANSWERER else tr("The host: every secret")
    session = game.session
    kind = state.kind_of(session.cells, who)
    return shown(session.engine, session.cells, types.Entity(kind) if kind else types.ROLE, who)


def _movers(game: SavedGame, log: Sequence[Entry], table: Tabletop) -> dict[int, str]:
    """Whose move each entry was, by its number, as far as this much of the log tells."""
    program, selection = game.session.engine.program, game.session.engine.selection
    titles, found = {seat.id: seat.title for seat in table.seats}, {}
    turns = [[it.details["active"] for it in one.events if it.kind == "turn"] for one in log]
    active = None if any(turns) else game.active
    for entry, begun in zip(log, turns, strict=True):
        move = program.routines.get(entry.move or "")
        if move and active in titles and selection.top(move.versions).by_active:
            found[entry.number] = titles[active]
        active = begun[-1] if begun and entry.status == "done" else active
    return found


def view(
    bench: Bench,
    game: SavedGame,
    table: Tabletop,
    sheet: Sheet,
    log: Sequence[Entry],
    offers: Sequence[Offer],
) -> dict[str, Any]:
    assert bench.edition
    screen, bots, rules = bench.screen, bench.bots, bench.edition.rules
    awaited, zones = screen.awaited(game), _zones(game, table, sheet)
    holder = screen.eyes
    if screen.shows_all(game) or holder is None:
        holder = None if awaited or bots.are_due else game.active
    near = [it for it in zones.values() if it.hand.owner is None]
    near += [it for it in zones.values() if holder and it.hand.owner == holder]
    viewers = screen.viewers(game)
    named = [
        Option(who, game.session.voice.say(_name(game, who))) for who in (*viewers, EVERYTHING)
    ]
    return {
        "bots": bots,
        "bot_labels": {
            seat: (bot_label(rules, text.partition(" ")[0]), text)
            for seat, text in bots.texts.items()
        },
        "turn_moves": [] if awaited or bots.are_due else [it for it in offers if it.by_active],
        "awaited": awaited and (awaited, _name(game, awaited)),
        "eyes": screen.eyes or "",
        "viewers": [(it.id, it.text) for it in Namesakes(table).apart(named)]
        * game.session.engine.program.has_secrets,
        "news": [(who, _name(game, who)) for who in viewers if who in screen.news - {awaited}],
        "movers": _movers(game, log, table),
        "zones": zones,
        "near": near,
    }
