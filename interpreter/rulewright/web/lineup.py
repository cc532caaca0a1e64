"""Who sits down to a game: how many players, and which of them are bots."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulewright import limits
from rulewright.bots.specs import BUILT_IN, HUMAN, bot_names, kind_of_bot, read_seats
from rulewright.diagnostics import wrong_input
from rulewright.game.rules import Rules
from rulewright.game.saved import SavedGame
from rulewright.i18n.phrase import Shown, tr
from rulewright.runtime.parse_input import read_number
from rulewright.runtime.state import Cells


@dataclass(frozen=True)
class Lineup:
    """`bots` has one for each seat, with `human` for a person, or one for all but the first."""

    players: int | None = None
    bots: tuple[str, ...] = ()

    @property
    def count(self) -> int | None:
        return len(self.bots) if self.players is None and self.bots[1:] else self.players

    def bots_in(self, rules: Rules, state: str | None) -> dict[str, str]:
        """Those of a new game, by seat. Raises InputError, also for a wrong number of players."""
        if self == Lineup():
            return {}
        return self.seated(rules, rules.cells(state, self.count))

    def over(self, rules: Rules, game: SavedGame) -> dict[str, str]:
        """Those of a game that has begun: its own, if none are given. Raises InputError."""
        if self.players not in (None, len(game.players)):
            problem = tr("this game has begun with {count} players", count=len(game.players))
            raise wrong_input("bad-value", problem, tr("leave the number of players out"))
        return self.seated(rules, game.session.cells) if self.bots else game.bots

    def seated(self, rules: Rules, cells: Cells) -> dict[str, str]:
        """The bots, by seat. Raises InputError."""
        return {seat: it.text for seat, it in read_seats(rules.engine, self.bots, cells).items()}


def read_lineup(form: Mapping[str, str], players: int | None = None) -> Lineup:
    """From the form that `choices` fills. Raises InputError."""
    typed = form.get("players", "")
    if (count := players or read_number(typed)) is None:
        problem = tr("`{name}` cannot be {value}", name="players", value=typed[:60])
        raise wrong_input("bad-value", problem, tr("reload the page"))
    names = (form.get(f"seat.{n}", HUMAN) for n in range(1, min(count, limits.PLAYERS) + 1))
    bots = [f"{name} {form.get(f'with.{n}.{name}', '')}".strip() for n, name in enumerate(names, 1)]
    return Lineup(count, tuple(bots))


def bot_label(rules: Rules, name: str) -> Shown:
    if strategy := None if name in BUILT_IN else rules.program.strategies.get(name):
        return rules.selection.top(strategy.versions).label or name
    return {"random": tr("Plays at random"), "search": tr("Looks ahead")}.get(name, name)


def choices(rules: Rules, game: SavedGame) -> dict[str, Any]:
    """What the form for a new game offers. It starts from the game on the table."""
    seats = rules.program.course.seats
    assert seats
    kinds = {name: kind_of_bot(rules.selection, name) for name in bot_names(rules.selection)}
    usual = {
        name: " ".join(f"{it.name}={kind.defaults.get(it.name, '')}" for it in kind.signature)
        for name, kind in kinds.items()
    }
    texts = [game.bots.get(seat, HUMAN) for seat in game.players]
    texts += [texts[-1]] * (seats.most - len(texts))
    return {
        "counts": range(seats.fewest, seats.most + 1),
        "count": len(game.players),
        "bots": [(name, bot_label(rules, name), usual[name]) for name in kinds],
        "seats": [text.partition(" ")[::2] for text in texts],
    }
