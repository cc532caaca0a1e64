"""Whole games among bots.

A move is legal if some way of answering it is not refused. That is found out by making it: a bot
chooses among all the moves, and again among the rest if there is no such way. So a choice that is
even among all is even among the legal ones. A move that is refused after a die or a draw has had
its chance, and is out until another has been made.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import floor
from random import Random
from typing import Any, Literal, NoReturn, TypeAlias

from rulewright import limits
from rulewright.bots.bot import RANDOM, Bot, Seat
from rulewright.bots.options import Options
from rulewright.bots.trail import AFRESH, NO_ARGUMENTS, NoneLeft, Record, Trail
from rulewright.compiler.codegen import Compiled
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Joined, tr
from rulewright.ir.program import Routine
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.runtime import turns
from rulewright.runtime.questions import Question
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed, Refused, Run, too_deep
from rulewright.source import Span

__all__ = ["AFRESH", "MOST_MOVES", "End", "Match", "Record", "moves_for_bots"]

End: TypeAlias = Literal["over", "stuck", "failed", "endless"]

MOST_MOVES = 10_000  # of one game
_TRIED_FIRST = 256  # answers to one question, for a bot that looks ahead
_CHANCE = "-"  # in place of a seat


def moves_for_bots(selection: Selection) -> list[Routine]:
    """Those `by active`, or in a game with no players, those that no role makes."""
    has_seats = selection.program.course.seats is not None
    versions = ((move, selection.top(move.versions)) for move in selection.moves.values())
    return [move for move, top in versions if (top.by_active if has_seats else not top.by)]


class _Undecided(Exception):
    """A trial has come to a die or a draw."""


class _Decided(Exception):
    def __init__(self, answer: object) -> None:
        self.answer = answer


class Match:
    """A seat that is not in `bots` plays at random. It can be used for any number of games.

    While a bot is asked, `cells` is the state, and `before` that at the start of the move. With
    `watches_cards`, `gained` has each seat, deck and copy that has come into that seat's zones
    from elsewhere since the set-up.
    """

    def __init__(
        self,
        engine: Engine,
        bots: Mapping[Seat, Bot],
        generator: Random,
        *,
        watches_cards: bool = False,
    ) -> None:
        self.engine, self.generator = engine.for_bots, generator
        self.bots = {seat: bot for seat, bot in bots.items() if bot is not RANDOM}
        self.moves = moves_for_bots(engine.selection)
        self.before: Cells = {}
        self.routine: Routine | None = None  # the move that is being made
        self.fault: Diagnostic | None = None
        self.gained: list[tuple[Seat, str, str]] = []
        self.dealt: list[tuple[Seat, str, str]] = []  # in the set-up
        self._program = engine.program
        self._paths = {word: field.name for word, field in engine.program.course.states.items()}
        self._watches_cards = watches_cards
        self._entries: dict[Routine, tuple[Compiled, tuple[object, ...]]] = {}
        self._log: list[tuple[Routine, list[Any], list[Any]]] = []
        self._refusals: dict[Routine, Refused] = {}  # the latest of each move
        self._arguments = NO_ARGUMENTS
        self._only_decides = False
        self._trail = Trail(generator, self.bots, self._seat_of, self._ask)
        self._run = self._new_run({})

    def _new_run(self, cells: Cells) -> Run:
        run = Run(cells, self._trail, self._trail)
        run.on_cards = self._note_cards if self._watches_cards else None
        return run

    # What bots and callers read

    @property
    def cells(self) -> Cells:
        return self._run.cells

    @property
    def log(self) -> list[Record]:
        """The start if it was run, the moves that were made, and the one that has failed."""
        return [Record(*entry) for entry in self._log]

    @property
    def length(self) -> int:
        """In moves."""
        log = self._log
        return len(log) - bool(log and log[0][0] is self._program.course.start)

    @property
    def winners(self) -> tuple[Seat, ...]:
        if "winners" in self._paths:
            seats: tuple[str, ...] = self._run.cells[self._paths["winners"]]
            return seats
        return (None,) if turns.read(self._program, self.cells, "won") else ()

    def record(self) -> Record | None:
        """The move so far, or None between moves."""
        trail = self._trail
        if self.routine is None:
            return None
        return Record(self.routine, [*trail.rolled], [*trail.answered], self._arguments)

    def is_during(self, move: str) -> bool:
        return move in self._run.inside or (self.routine is not None and self.routine.name == move)

    # Games

    def play(self, cells: Cells, most_moves: int = MOST_MOVES, resume: Record | None = None) -> End:
        """From a state, which is left as it is. With `resume`, the first move is that one."""
        self._reset(cells)
        start, paths = self._program.course.start, self._paths
        try:
            if resume is None and start and not cells[paths["started"]]:
                resume = Record(start, [], [])
            if resume and not self._make(*resume):
                self._log.append((resume.routine, self._trail.rolled, self._trail.answered))
                self.fault = self._no_start() if resume.routine is start else None
                return "failed" if self.fault else "stuck"
            return self._play_on(most_moves)
        except Failed as failure:
            if self.routine:
                self._log.append((self.routine, self._trail.rolled, self._trail.answered))
            self.fault = failure.diagnostic
            return "failed"

    def _reset(self, cells: Cells) -> None:
        if self.routine:  # the last game was cut short inside a move
            self._run = self._new_run(cells)
        self._run.cells = self.before = cells
        self.routine = self.fault = None
        self._log, self.gained, self.dealt = [], [], []

    def _play_on(self, most_moves: int) -> End:
        over, active = self._paths.get("over", ""), self._paths.get("active", "")
        bots, random, make = self.bots, self.generator.random, self._make
        for _ in range(most_moves):
            if (cells := self.before).get(over):
                return "over"
            seat, moves = cells.get(active), self.moves
            if (bot := bots.get(seat)) and bot.looks_ahead:
                moves = self._legal(moves)
            while moves:
                if len(moves) == 1:
                    at = 0
                else:
                    at = bot.move(self, seat, moves) if bot else floor(random() * len(moves))
                if make(moves[at]):
                    break
                moves = moves[:at] + moves[at + 1 :]
            else:
                return "stuck"
        return "over" if self.before.get(over) else "endless"

    def _make(
        self,
        move: Routine,
        chance: Sequence[Any] = (),
        answers: Sequence[Any] = (),
        arguments: Mapping[str, Value] = NO_ARGUMENTS,
    ) -> bool:
        """Whether a way through it was found. Raises Failed."""
        if arguments or (entry := self._entries.get(move)) is None:
            compiled = self.engine.compiled(self.engine.entry(move, arguments))
            entry = compiled, self.engine.operands(move, arguments)
            self._entries |= {} if arguments else {move: entry}
        (play, operands), trail, gained, spent = entry, self._trail, len(self.gained), 0
        trail.begin(chance, answers)
        self.routine, self._arguments = move, arguments
        while True:
            run = self._run
            run.cells, run.steps, run.actor = self.before.copy(), limits.STEPS, None
            try:
                play(run, *operands)
                self.engine.commit(run, move.span)
                break
            except Refused as refusal:
                self._refusals[move] = refusal.with_traceback(None)
            except NoneLeft:
                pass
            except RecursionError:
                raise too_deep(move.span) from None
            self._run = self._new_run(self.before)
            del self.gained[gained:]
            if not trail.go_back() or (not (spent or arguments) and self._is_closed(move)):
                self.routine = None
                return False
            if (spent := spent + 1 + limits.STEPS - run.steps) > limits.STEPS:
                trail.rolled, trail.answered = [], []
                raise _too_many_tries(move)
        if run.undo:
            run.settle()
            run.doomed.clear()
        self.before, self.routine = run.cells, None
        self._log.append((move, trail.rolled, trail.answered))
        return True

    def _is_closed(self, move: Routine) -> bool:
        """Whether it is refused whatever the answers, so that none need be tried."""
        return self.engine.closed(self._new_run(self.before), move) is not None

    def _note_cards(
        self, deck: str, copies: Sequence[str], source: Sequence[Seat], target: Sequence[Seat]
    ) -> None:
        cells, seats = self._run.cells, self._program.course.seats
        owner = next((id for id in target if id in cells[seats.entity]), None) if seats else None
        if not seats or (owner and owner not in source):
            is_setting_up = cells.get(self._paths.get("started", "")) is False
            (self.dealt if is_setting_up else self.gained).extend(
                (owner, deck, it) for it in copies
            )

    # Questions

    def _seat_of(self, who: str | None) -> Seat:
        """A question for no seat and no role is for whoever has the turn."""
        if who in self._program.roles:
            return _CHANCE
        if (seats := self._program.course.seats) is None:
            return None
        cells = self._run.cells
        seat: Seat = who if who in cells[seats.entity] else cells[self._paths["active"]]
        return seat

    def _ask(self, question: Question, refused: Sequence[int]) -> tuple[Options, int]:
        seat = self._seat_of(question.by.id if question.by else None)
        bot, options = self.bots.get(seat, RANDOM), Options(question, refused)
        if bot.looks_ahead and options.count <= _TRIED_FIRST:
            illegal = (at for at, answer in enumerate(options) if not self._may_lead_on(answer))
            options = Options(question, sorted([*refused, *map(options.among_all, illegal)]))
        if self._only_decides:
            raise _Decided(self._legal_answer(bot, seat, question, options))
        if not options.count:
            raise NoneLeft
        return options, bot.answer(self, seat, question, options) if options.count > 1 else 0

    # Trials, which end at the first die or draw

    @cached_property
    def _scout(self) -> Match:
        def stop() -> NoReturn:
            raise _Undecided

        scout = Match(self.engine, {}, Random(0))  # how much luck it uses may depend on a secret
        scout._trail.luck, scout._refusals = stop, self._refusals
        return scout

    def _is_legal(self, record: Record) -> bool:
        scout = self._scout
        scout._reset(self.before)  # noqa: SLF001
        try:
            return scout._make(*record)
        except (_Undecided, Failed):
            return True

    def _legal(self, moves: Sequence[Routine]) -> list[Routine]:
        return [move for move in moves if self._is_legal(Record(move, [], []))]

    def _may_lead_on(self, answer: object) -> bool:
        assert self.routine
        trail = self._trail
        return self._is_legal(
            Record(self.routine, trail.rolled, [*trail.answered, answer], self._arguments)
        )

    def _legal_answer(self, bot: Bot, seat: Seat, question: Question, options: Options) -> object:
        """Failing any, one that is refused."""
        for _ in range(min(options.count, MOST_MOVES)):
            place = bot.answer(self, seat, question, options) if options.count > 1 else 0
            if self._may_lead_on(options[place]):
                return options[place]
            options = Options(question, sorted([*options.refused, options.among_all(place)]))
        return Options(question)[0]

    # One decision, for a game that is played elsewhere. Each raises Failed if a strategy does.

    def choose_move(self, cells: Cells, struck: Sequence[Routine] = ()) -> Routine | None:
        """The active seat's, from the legal moves that are not `struck` out."""
        self._reset(cells)
        seat = cells.get(self._paths.get("active", ""))
        if len(moves := self._legal([it for it in self.moves if it not in struck])) < 2:
            return moves[0] if moves else None
        return moves[self.bots.get(seat, RANDOM).move(self, seat, moves)]

    def choose_answer(self, before: Cells, record: Record) -> object:
        """To the question at which the record of a move ends."""
        self._reset(before)
        self._only_decides, self._trail.is_offhand = True, False
        try:
            self._make(*record)
        except _Decided as decision:
            return decision.answer
        finally:
            self._only_decides, self._trail.is_offhand = False, True
        raise AssertionError("the move has asked nothing more")

    # What went wrong

    def _no_start(self) -> Diagnostic:
        start = self._program.course.start
        assert start
        problem = tr("the game cannot begin: {reason}", reason=self._refusals[start].reason)
        repair = tr("mend `upon game_start`, or the state that it starts from")
        return Diagnostic("no-start", self._refusals[start].span, problem, repair)

    def why_stuck(self) -> Diagnostic:
        """Once `play` has ended as `stuck`, or `choose_move` has found none."""
        seat = self.before.get(self._paths.get("active", ""))
        refusals = [(it, self._refusals[it]) for it in self.moves if it in self._refusals]
        problem = tr("`{seat}` has no legal move", seat=seat) if seat else tr("no move is legal")
        reasons = [Joined((f"`{move.name}`", it.reason), ": ") for move, it in refusals[:3]]
        if reasons:
            problem = tr("{refusal}; {why}", refusal=problem, why=Joined(tuple(reasons), "; "))
        repair = tr(
            "add a move that is always possible, such as a pass, or `finish` the game first"
        )
        if seat and not self.moves:
            repair = tr("end the first line of each player's move with `by active`")
        seats = self._program.course.seats
        span: Span | None = refusals[0][1].span if refusals else seats.span if seats else None
        return Diagnostic("dead-end", span, problem, repair)


def _too_many_tries(move: Routine) -> Failed:
    problem = tr(
        "a bot has found no legal answers for `{name}` in {most} steps of work",
        name=move.name,
        most=limits.STEPS,
    )
    repair = tr("offer only what is legal, with a narrower range or a `from` list")
    return Failed("too-large", move.span, problem, repair)
