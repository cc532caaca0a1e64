"""Playing random legal games, and keeping count of what they show."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from rulewright.compiler.engine import Ending
from rulewright.diagnostics import Diagnostic, InputError, PackError, suggest, wrong_input
from rulewright.game.legal_moves import tables_of
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import types
from rulewright.ir.program import Routine
from rulewright.runtime.chance import Chance
from rulewright.runtime.turns import read
from rulewright.source import Span
from rulewright.testing.playtest.players import Luck, Turn
from rulewright.testing.playtest.setups import Tables
from rulewright.testing.playtest.turns import Failure, Position, Stuck, take_turn

# A move is called never possible only after this many tries, spread over this many games.
ENOUGH_TRIES = 200
ENOUGH_GAMES = 20
_MOST_FAVOUR = 30
_SECOND_LOOKS = 5  # for each game played, shared among the moves that were always refused
_LONGEST_GAME = 4  # times `length`, with second looks
_MOST_REASONS = 6
_HOST_MOVES = 0.15  # how often whoever runs the table tries a move before a player does


@dataclass
class MoveCount:
    routine: Routine
    games: int = 0
    tried: int = 0
    run: int = 0  # the tries that its guard let through
    completed: int = 0
    reasons: dict[Span | None, Shown] = field(default_factory=dict)  # by the line that refuses
    near: dict[Span | None, Position] = field(default_factory=dict)  # where each last did so

    @property
    def weight(self) -> float:
        """Higher for a move that has seldom been completed, and for one that is seldom allowed."""
        return min((1 + self.tried) / (1 + self.completed), _MOST_FAVOUR) / (1 + self.completed)


@dataclass
class Playtest:
    """`until` is a `bool` state that is true once a game is over, as `finish` also says. Raises
    InputError."""

    tables: Tables
    seed: int
    length: int
    until: str | None = None
    games: int = 0
    ended: int = 0
    counts: dict[str, MoveCount] = field(default_factory=dict)
    module_sets: set[frozenset[str]] = field(default_factory=set)
    player_counts: set[int] = field(default_factory=set)
    stuck: list[tuple[int, Stuck]] = field(default_factory=list)  # each after so many moves

    def __post_init__(self) -> None:
        program = self.tables.loaded.program
        flags = [it.name for it in program.states.values() if it.type == types.BOOL and not it.per]
        if self.until is not None and self.until not in flags:
            problem = tr("there is no `bool` state called `{name}`", name=self.until)
            repair = suggest(self.until, flags, None, program.former_names)
            raise wrong_input("unknown-path", problem, repair)
        if not any(routine.kind in ("move", "table") for routine in program.routines.values()):
            problem = tr("this pack has no moves to play")
            raise wrong_input("unknown-move", problem, tr("name a pack that declares a `move`"))

    @property
    def can_end(self) -> bool:
        return self.until is not None or "over" in self.tables.loaded.program.course.states

    @property
    def moves(self) -> int:
        return sum(count.completed for count in self.counts.values())

    def play_game(self) -> Failure | None:
        self.games += 1
        luck = Luck(f"{self.seed} {self.games}")
        selection = self.tables.choose(self.games, luck)
        players = self.tables.counts[(self.games - 1) % len(self.tables.counts)]
        try:
            table = self.tables.table(selection, players)
        except (InputError, PackError) as broken:
            if not (self.tables.given and isinstance(broken, InputError)):
                turns = [Turn(name) for name in selection.moves][:1]
                return Failure(broken.diagnostics[0], selection.modules, turns, None, players)
            table = self.tables.first
        self.module_sets.add(table.modules)
        self.player_counts.update(filter(None, [table.players]))
        for name, routine in table.moves.items():
            self.counts.setdefault(name, MoveCount(routine)).games += 1
        at = Position(table, dict(table.cells), [])
        failure = at.begin(Chance(luck.random), luck.answer)
        failure = failure or (self._play(at, luck) if table.moves else None)
        return failure or self._roll_tables(at, luck)

    def _roll_tables(self, at: Position, luck: Luck) -> Failure | None:
        """Players may roll any table, though no move does. That is no way out of a dead end."""
        tables = () if at.is_over(self.until) else tables_of(at.table.engine.selection)
        for table in luck.some(tables, self.length):
            end = take_turn(at, {table.name: 1.0}, luck, lambda *tried: None)
            if isinstance(end, Failure):
                return end
        return None

    def _play(self, at: Position, luck: Luck) -> Failure | None:
        table = at.table
        # Each game has its favourites, and most all but leave out some moves. What one move
        # builds up is then not always undone by another.
        shunned = luck.one((0.0, 0.4, 0.7))
        taste = {
            name: 0.001 if luck.random() < shunned else luck.one((1, 1, 4, 16))
            for name in table.moves
        }
        while len(at.turns) < self.length and not at.is_over(self.until):
            weights = {name: taste[name] * self.counts[name].weight for name in taste}
            own = {name: weights.pop(name) for name in table.own_moves}
            if own and weights and luck.random() < _HOST_MOVES:
                if isinstance(end := take_turn(at, weights, luck, self._count), Failure):
                    return end
                if end is None:
                    continue
            end = take_turn(at, own or weights, luck, self._count)
            if isinstance(end, Stuck):
                is_first = table.engine is self.tables.first.engine
                if self.can_end or (not at.turns and is_first):
                    return dead_end(at, end)
                self.stuck.append((len(at.turns), end))
                return None
            if end:
                return end
        self.ended += at.is_over(self.until)
        return None

    def look_again(self) -> Failure | None:
        """Before a move is called never possible, play on from where its lines refused it.

        A condition that chance has met once is then kept, while the next is tried for.
        """
        luck, doubted = Luck(f"{self.seed} again"), self.never_possible()
        for _ in range(self.games * _SECOND_LOOKS):
            if not (doubted := [count for count in doubted if count.near and not count.completed]):
                break
            wanted = luck.one(doubted)
            at = luck.one(list(wanted.near.values())).copy()
            for favour in (0, 3 * len(at.table.moves)):  # any other move, and then that one
                weights = dict.fromkeys(at.table.moves, 1.0) | {wanted.routine.name: favour or 1e-9}
                if at.is_over(self.until):
                    break
                if isinstance(end := take_turn(at, weights, luck, self._count), Stuck):
                    break
                if end:
                    return end
        return None

    def _count(self, at: Position, turn: Turn, ending: Ending, was_run: bool) -> None:
        count = self.counts[turn.move]
        count.tried += 1
        count.run += was_run
        count.completed += ending.status == "done"
        if ending.status == "refused" and not count.completed:
            line = ending.events[-1].span if ending.events else None
            count.reasons.setdefault(line, ending.reason)
            if len(at.turns) < self.length * _LONGEST_GAME:
                count.near[line] = at.copy()

    def never_possible(self) -> list[MoveCount]:
        return [
            count
            for count in self.counts.values()
            if not count.completed and count.tried >= ENOUGH_TRIES and count.games >= ENOUGH_GAMES
        ]

    def warnings(self) -> list[Diagnostic]:
        found = []
        if self.stuck:
            moves, stuck = min(self.stuck, key=lambda game: game[0])
            problem = tr(
                "in {games} of {total} games no move was left, at the earliest after move {moves}:"
                " {reasons}",
                games=len(self.stuck),
                total=self.games,
                moves=moves,
                reasons=_reasons(stuck),
            )
            repair = tr(
                "if that is the end of the game, name a `bool` state that says so with `--until`;"
                " if not, give the players a way on"
            )
            found.append(Diagnostic("dead-end", None, problem, repair, "warning"))
        for count in self.never_possible():
            problem = tr(
                "`{name}` was refused in every try, {tries} in all: {reason}",
                name=count.routine.name,
                tries=count.tried,
                reason=Joined(tuple(count.reasons.values())[:_MOST_REASONS], " / "),
            )
            repair = tr(
                "check that play can lead to what it needs; if that takes long, raise `--moves`"
                " or start nearer with `--state`"
            )
            span = count.routine.span
            found.append(Diagnostic("never-possible", span, problem, repair, "warning"))
        return found


def dead_end(at: Position, stuck: Stuck) -> Failure:
    """It ends with a try at the first move, for a scenario to fail on."""
    problem = tr(
        "the game is not over, but no move can be completed: {reasons}", reasons=_reasons(stuck)
    )
    repair = tr("give the players a way on from here, or end the game")
    if at.table.own_moves:
        active = str(read(at.table.engine.program, at.cells, "active"))
        problem = tr("`{id}` has no legal move: {reasons}", id=active, reasons=_reasons(stuck))
        repair = tr("add a move that passes the turn, or end the game")
    last = stuck.refusals[next(iter(at.table.own_moves or at.table.moves))][0]
    return at.failure(Diagnostic("dead-end", None, problem, repair), last)


def _reasons(stuck: Stuck) -> Joined:
    """The commonest reasons, each with one move that it refuses."""
    said = {name: SOURCE.say(reason) for name, (_, reason) in sorted(stuck.refusals.items())}
    parts: list[Shown] = []
    for words, _ in Counter(said.values()).most_common():
        name = next(name for name in said if said[name] == words)
        parts.append(Joined((f"`{name}` (", stuck.refusals[name][1], ")")))
    return Joined((*parts[:_MOST_REASONS], *["…"][: len(parts) > _MOST_REASONS]), ", ")
