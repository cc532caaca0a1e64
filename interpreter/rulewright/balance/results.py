"""What `Rules.balance` gives back. Shares are from 0 to 1, and intervals are at 95%."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from rulewright.balance.plan import Plan, Table
from rulewright.balance.statistics import Mean, difference, mean_of
from rulewright.balance.tally import Fault, Played, Tally
from rulewright.bots.bot import Seat
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr
from rulewright.loading.state_files import StateSource
from rulewright.odds.results import interval_around
from rulewright.runtime.state import Cells
from rulewright.state.paths import onlooker
from rulewright.translation.display import in_voice

__all__ = ["Balance", "CardShift", "Failure", "Mean", "Played", "Row", "Wins", "balance_of"]


@dataclass(frozen=True)
class Wins:
    """The games that a seat has won, alone or with others; or that any seat of a bot has. Only a
    player's seat has an `id`."""

    id: str | None
    label: str
    bot: str
    wins: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class CardShift:
    """How much more often the seats won whose zones a card entered after the set-up. So many seats
    `had` it, over all the games. This is a correlation."""

    id: str
    deck: str
    label: str
    shift: float
    low: float
    high: float
    had: int
    share_with: float
    share_without: float


@dataclass(frozen=True)
class Row:
    """`arguments` has its number from each range, and each setting. `draws` are the games with no
    winner, and `lost` those of them that ended by `finish(false)`. Means are over the games that
    have not `failed`. With no players there is one seat, and each move is a turn."""

    arguments: dict[str, object]
    games: int
    seats: list[Wins]
    bots: list[Wins]
    draws: int
    failed: int
    lost: int
    turns: Mean
    moves: Mean
    measures: dict[str, Mean]
    cards: list[CardShift]
    counts_set_up: bool = False  # for `cards`, since no seat gets any later

    def as_json(self) -> dict[str, Any]:
        return {
            "arguments": self.arguments,
            "games": self.games,
            "seats": [
                {"bot": it.bot, "wins": it.wins, "low": it.low, "high": it.high}
                for it in self.seats
            ],
            "draws": self.draws,
            "failed": self.failed,
            "turns": {"mean": self.turns.mean},
            "measures": {text: {"mean": it.mean} for text, it in self.measures.items()},
            "cards": [
                {"id": it.id, "shift": it.shift, "low": it.low, "high": it.high}
                for it in self.cards
            ],
        }


@dataclass(frozen=True)
class Failure:
    """The first game that did not come to its end. `row` counts from 0, and `game` from 1.

    `cells` is its state before the `start`, as `state` and `players` gave it. Where it has
    `failed`, the last of its moves is the one that did.
    """

    row: int
    game: int
    kind: Fault
    diagnostic: Diagnostic
    players: int | None
    cells: Cells
    state: StateSource | None
    start: Played | None
    moves: list[Played]


@dataclass(frozen=True)
class Balance:
    """`diagnostics` has the first fault of each kind, and any warnings."""

    rows: list[Row]
    seed: int
    diagnostics: list[Diagnostic]
    failure: Failure | None

    def as_json(self) -> dict[str, Any]:
        """Without the diagnostics."""
        return {"rows": [row.as_json() for row in self.rows], "seed": self.seed}


def balance_of(plan: Plan, tallies: Sequence[Tally], seed: int) -> Balance:
    rows = [_row(plan, *both) for both in zip(plan.tables, tallies, strict=True)]
    faults: dict[Fault, Diagnostic] = {}
    unmeasured: dict[str, Diagnostic] = {}
    for tally in reversed(tallies):
        faults, unmeasured = faults | tally.first_of_kind, unmeasured | tally.unmeasured
    failure = None
    if first := tallies[-1].first:
        table, seats = plan.tables[first.row], plan.engine.program.course.seats
        (why,) = in_voice([first.diagnostic], plan.voice)
        players = len(table.bots) if seats else None
        where = players, table.cells, table.state
        failure = Failure(first.row, first.game, first.kind, why, *where, first.start, first.moves)
    diagnostics = [faults[kind] for kind in sorted(faults)]
    diagnostics += [_left_out(text, unmeasured[text]) for text in sorted(unmeasured)]
    return Balance(rows, seed, in_voice(diagnostics, plan.voice), failure)


def _left_out(measure: str, fault: Diagnostic) -> Diagnostic:
    problem = tr(
        "the mean of `{measure}` leaves out the games in which it fails: {why}",
        measure=measure,
        why=fault.problem,
    )
    return replace(fault, problem=problem, span=None, severity="warning")


def _row(plan: Plan, table: Table, tally: Tally) -> Row:
    def wins(id: Seat, label: str, bot: str, seats: set[Seat]) -> Wins:
        count = sum(n for winners, n in tally.endings.items() if not seats.isdisjoint(winners))
        share = count / tally.games
        return Wins(id, label, bot, count, share, *interval_around(share, tally.games))

    def label(seat: Seat) -> str:
        return plan.voice.say(plan.engine.someone(onlooker(table.cells), seat) or tr("Everybody"))

    texts = {seat: spec.text for seat, spec in table.bots.items()}
    return Row(
        table.arguments,
        tally.games,
        [wins(seat, label(seat), bot, {seat}) for seat, bot in texts.items()],
        [
            wins(None, bot, bot, {seat for seat in texts if texts[seat] == bot})
            for bot in dict.fromkeys(texts.values())
        ],
        tally.endings[()],
        tally.faults.total(),
        tally.lost,
        mean_of(tally.turns),
        mean_of(tally.moves),
        {text: mean_of(sums) for text, sums in tally.measures.items()},
        sorted(_cards(plan, tally, len(texts)), key=lambda it: (-it.shift, it.deck, it.id)),
        bool(tally.dealt and not tally.cards),
    )


def _cards(plan: Plan, tally: Tally, seats: int) -> Iterator[CardShift]:
    by_winners = Counter[int]()
    for winners, count in tally.endings.items():
        by_winners[len(winners)] += count
    games: dict[tuple[str, str], Counter[tuple[int, int, int]]] = {}
    for (deck, id, had, won, all), count in (tally.cards or tally.dealt).items():
        if (deck, id) not in games:
            games[deck, id] = Counter({(0, 0, size): n for size, n in by_winners.items()})
        games[deck, id][0, 0, all] -= count
        games[deck, id][had, won, all] += count
    for (deck, id), counted in games.items():
        if found := difference(counted, seats):
            label = plan.voice.say(plan.engine.decks[deck].face(id).label)
            yield CardShift(id, deck, label, **asdict(found))
