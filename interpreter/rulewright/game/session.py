"""One game as every front end sees it: a state, a generator, and perhaps a move that waits."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import starmap
from random import Random
from typing import TYPE_CHECKING, Any

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import Diagnostic, InputError, PackError, listed, wrong_input
from rulewright.game import amending, discretion
from rulewright.game.legal_moves import Offer, legal_moves, table_offers
from rulewright.game.move import Move, read_dice
from rulewright.game.replay import KeptAnswers, KeptChance
from rulewright.game.sites import Sites
from rulewright.game.steps import Event, Question, Step, present
from rulewright.game.view import Viewer
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.ir import types
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.runtime import events, questions, turns
from rulewright.runtime.chance import Chance
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.state import ABSENT, Cells
from rulewright.runtime.transaction import Run
from rulewright.state.arguments import find_routine, find_slot, read_arguments
from rulewright.state.view import plain, shown
from rulewright.translation.display import in_voice

if TYPE_CHECKING:
    from rulewright.bots.seating import Seating

CHANCE_EVENTS = ("roll", "draw", "deal")  # what stays true of a move that comes to nothing


class Session:
    """Wrong input raises InputError and changes nothing. While a move is `paused` at a question,
    `cells` has its changes so far. `opening` is the start, if this session has run it."""

    def __init__(self, engine: Engine, cells: Cells, voice: Voice, seed: int) -> None:
        self.engine, self.cells, self.voice, self.seed = engine, cells, voice, seed
        self.real_dice = self.brisk = False
        # Of its methods, only `random` is promised to stay the same in later Pythons.
        self.generator = Random(seed)
        self.paused: tuple[Move, Run, Ending] | None = None
        self._last: tuple[Move, str] | None = None  # the move to amend, and its status
        self._amended: tuple[Cells, tuple[Move, str] | None, list[events.Event]] | None = None
        self._routines: dict[str, Routine] = {}  # those that have been named by their ids
        self._presented: tuple[questions.Question, Voice, Question] | None = None
        self.opening: Step | None = None
        self.homebrew: list[str] = []  # the packs whose start.yaml it has had
        self._seatings: dict[str, Seating] = {}
        self.inherited: list[Event] = []  # those of the saved game that this is a clone of
        self._start, self._has_secrets = engine.program.course.start, engine.program.has_secrets
        self._keeps_events = self._has_secrets or engine.program.course.seats is not None
        self._past: list[events.Event] | None = [] if self._keeps_events else None

    # The course of the game

    def _read(self, word: str) -> Any:
        return turns.read(self.engine.program, self.cells, word)

    @property
    def players(self) -> list[str]:
        seats = self.engine.program.course.seats
        return list(self.cells[seats.entity]) if seats else []

    @property
    def active(self) -> str | None:
        active: str | None = self._read("active")
        return active

    @property
    def turn(self) -> int | None:
        turn: int | None = self._read("turn")
        return turn

    @property
    def over(self) -> bool:
        return bool(self._read("over"))

    @property
    def winners(self) -> list[str]:
        return list(self._read("winners") or ())

    @property
    def won(self) -> bool | None:
        won: bool | None = self._read("won") if self.over else None
        return won

    @property
    def to_act(self) -> str | None:
        if self.paused:
            by = self.waiting()[1].by
            return by.id if by else None
        return None if self.over else self.active

    @property
    def is_starting(self) -> bool:
        """Whether what waits is the start of the game."""
        return self.paused is not None and self.paused[0].routine is self._start

    # Looking

    def keep_events(self) -> None:
        """A game with no seats and no secrets keeps them only from now on."""
        self._keeps_events, self._past = True, self._past or []

    def events_so_far(self) -> list[Event]:
        waiting = self.paused[2].events if self.paused else ()
        own = (*(self._past or ()), *waiting)
        return self.inherited + [Event(event, self.voice) for event in own]

    def legal_moves(self) -> list[Offer]:
        """While a move waits, as things stood before it."""
        return legal_moves(self.engine, self.settled_cells(), self.voice)

    def tables(self) -> list[Offer]:
        """Each is rolled by `apply`, with an optional `modifier`."""
        return table_offers(self.engine, self.voice)

    def view(self) -> Viewer:
        return Viewer(self.engine, self.cells, self.voice)

    def settled_cells(self) -> Cells:
        """A copy, without the changes of a move that waits."""
        cells = self.cells | (self.paused[1].undo if self.paused else {})
        return {path: value for path, value in cells.items() if value is not ABSENT}

    @property
    def step(self) -> Step | None:
        """The move that waits, as far as it has come."""
        return self._step(self.paused[0], self.paused[2]) if self.paused else None

    @property
    def question(self) -> Question | None:
        return self._present(self.waiting()[1]) if self.paused else None

    def waiting(self) -> tuple[Move, questions.Question]:
        if self.paused is None or (question := self.paused[2].question) is None:
            raise wrong_input("no-question", tr("no question is waiting"), tr("run a move first"))
        return self.paused[0], question

    def require_no_question(self) -> None:
        if self.paused:
            problem = tr("a question is waiting: {prompt}", prompt=self.waiting()[1].prompt)
            raise wrong_input("question-waiting", problem, tr("answer it, or abandon the move"))

    def clone(self) -> Session:
        """The same game, with the same dice to come, to be played apart. It is never saved."""
        twin = Session(self.engine, self.settled_cells(), self.voice, self.seed)
        twin.real_dice, twin._keeps_events = self.real_dice, self._keeps_events
        twin.homebrew = self.homebrew
        twin.inherited, twin.brisk, twin._last = self.inherited, self.brisk, self._last
        twin._past = [*(self._past or ())] if self._keeps_events or self._past else None
        twin.generator.setstate(self.generator.getstate())
        if self.paused:
            ours = self.paused[0]
            chance = Chance(twin.generator.random, ours.chance.dice, ours.chance.draws, self.voice)
            answers = questions.Answers(ours.answers.script, voice=self.voice)
            chance.record, answers.record = [*ours.chance.record], [*ours.answers.record]
            chance.asks = True  # it may be waiting for a roll
            answers.assumed = ours.answers.assumed
            move = Move(ours.routine, ours.arguments, chance, answers)
            twin.paused = move, *discretion.attempt(self.engine, twin.cells, move)
        return twin

    # Playing

    def apply(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        dice: Iterable[int | str] = (),
        draws: Iterable[str] = (),
        answers: Iterable[object] = (),
        auto: bool = False,
        bot: Callable[[questions.Question], object] | None = None,
    ) -> Step:
        """As `Game.run`. A `bot` answers what the script does not, and the move never waits."""
        voice = self.voice
        try:
            if self.paused:
                self.require_no_question()
            routine = self._routines.get(name) or self._find(name)
            given = read_arguments(self.engine, self.cells, routine, arguments or {}, voice)
            faces = () if dice == () else read_dice(dice)
            ids = () if draws == () else map(str, draws)
            move = self._move(routine, given, faces, ids, answers, auto)
            if bot:  # and nobody is asked for a roll either
                move.answers.bot, move.answers.auto = bot, True
            return self._attempt(move)
        except InputError as fault:
            raise spoken(fault, voice) from None

    def seating(self, bot: str) -> Seating:
        """That bot in every seat. It has a generator of its own, so the game's dice do not depend
        on how long it thinks. Raises InputError."""
        from rulewright.bots.seating import Seating

        if bot not in self._seatings:
            players: list[str | None] = [*self.players]
            seats = dict.fromkeys(players or [None], bot)
            # Or a game that is opened anew for each decision would always get the same luck.
            seed = zlib.crc32(repr((bot, self.generator.getstate(), self.turn)).encode())
            self._seatings[bot] = Seating(self.engine, seats, seed, roles=True)
        return self._seatings[bot]

    def begin(self, dice: Iterable[int | str] = (), draws: Iterable[str] = ()) -> Step | None:
        """Run `game_start` and the first `turn_start`, if the game has them and has not started.
        Raises PackError if they fail or refuse."""
        program = self.engine.program
        if self.paused or not program.course.start or turns.read(program, self.cells, "started"):
            return None
        self._past = self._past or []
        step = self._attempt(
            self._move(program.course.start, {}, read_dice(dice), draws, (), False)
        )
        if step.status == "refused":
            problem = tr("the game cannot begin: {reason}", reason=step.reason)
            repair = tr("mend `upon game_start`, or the state that it starts from")
            step.diagnostics = [Diagnostic("no-start", program.course.start.span, problem, repair)]
        if step.status in ("refused", "failed"):
            raise PackError(*in_voice(step.diagnostics, self.voice))
        self.opening = step
        return step

    def answer(self, answer: object) -> Step:
        """As `Game.answer`."""
        try:
            move, question = self.waiting()
            marks = len(move.chance.record), len(move.answers.record)
            if isinstance(question, ChanceQuestion):
                move.chance.accept(question, question.read(answer, self.voice))
            else:
                move.answers.record.append(question.read(answer, self.voice))
            return self._take_up(move, marks)
        except InputError as fault:
            raise spoken(fault, self.voice) from None

    def go_on(self, dice: Iterable[str], draws: Iterable[str], *, auto: bool) -> Step:
        """Add to the waiting move's script."""
        move, _ = self.waiting()
        move.chance.lengthen(read_dice(dice), draws)
        move.answers.auto = auto
        return self._take_up(move, (len(move.chance.record), len(move.answers.record)))

    def _take_up(self, move: Move, marks: tuple[int, int]) -> Step:
        """A start that comes to nothing goes back to its question, where it had so many results
        and answers, or the cards would be dealt again."""
        self.roll_back()
        try:
            return self._attempt(move)
        finally:
            if move.routine is self._start and not self.paused and not self._read("started"):
                del move.chance.record[marks[0] :], move.answers.record[marks[1] :]
                self._attempt(self._replaying(move))

    def _replaying(self, old: Move) -> Move:
        fresh = self._move(old.routine, {}, (), (), (), False)
        fresh.chance.record, fresh.answers.record = old.chance.record, old.answers.record
        return fresh

    def abandon(self) -> None:
        """Give up the waiting move. What it was to amend stands again. The start of a game cannot
        be given up, and goes on waiting."""
        if self.paused and not self.is_starting:
            if self._past is not None:
                self._past += [it for it in self.paused[2].events if it.kind in CHANCE_EVENTS]
            amends = self.paused[0].amends
            self.roll_back()
            if amends and self._amended:
                self.cells, self._last, told = self._amended
                self._past = None if self._past is None else [*self._past, *told]

    def roll_back(self) -> None:
        """Take back what the waiting move has done, if there is one."""
        if self.paused:
            self.paused[1].roll_back()
            self.paused = None

    def _find(self, name: str) -> Routine:
        routine = find_routine(self.engine.selection, name, voice=self.voice)
        self._routines[routine.name] = routine
        return routine

    def _move(
        self,
        routine: Routine,
        arguments: dict[str, Value],
        dice: Iterable[int],
        draws: Iterable[str],
        answers: Iterable[object],
        auto: bool,
    ) -> Move:
        chance = Chance(self.generator.random, dice, draws, self.voice)
        script = questions.Answers(answers, auto, self.voice)
        return Move(routine, arguments, chance, script)

    def _attempt(self, move: Move) -> Step:
        move.chance.asks = self.real_dice and not move.answers.auto
        # The start cannot be amended, so nothing in it is assumed.
        move.answers.is_brisk = self.brisk and move.routine is not self._start
        if self._has_secrets:
            run, ending = discretion.attempt(self.engine, self.cells, move)
        else:
            run, ending = move.attempt(self.engine, self.cells)
        self.paused = (move, run, ending) if ending.question else None
        if self._past is not None and not self.paused:
            self._keep(move, ending)
        self._ended(move, ending)
        return self._step(move, ending)

    def _keep(self, move: Move, ending: Ending) -> None:
        assert self._past is not None
        if move.routine is self._start:
            self._past += ending.events if ending.status == "done" else ()
        elif self._keeps_events:
            self._past += ending.events
        else:
            self._past = None

    def _ended(self, move: Move, ending: Ending) -> None:
        if ending.status == "done" or (move.answers.record and not ending.question):
            self._last = None if move.routine is self._start else (move, ending.status)

    # Amending

    @cached_property
    def _sites(self) -> Sites:
        return Sites(self.engine.selection)

    def rehearsal(self) -> amending.Rehearsal | None:
        """Of the move that waits; else of the latest one that was done, or that came to nothing
        after an answer."""
        played = None if self.paused else self._played()
        if self.paused and not self.is_starting:
            played = amending.Played.of(self.paused[0], self.settled_cells(), "waiting")
        return amending.rehearse(self.engine, self._sites, played, self.voice) if played else None

    def _played(self) -> amending.Played | None:
        if self._last is None or (run := self._last[0].latest) is None:
            return None
        before = {path: it for path, it in (self.cells | run.undo).items() if it is not ABSENT}
        return amending.Played.of(self._last[0], before, self._last[1])

    def amend(
        self, answers: Mapping[int, object], arguments: Mapping[str, object], without: Iterable[str]
    ) -> Step:
        """As `Game.amend`."""
        try:
            if (rehearsal := self.rehearsal()) is None:
                raise amending.nothing_to_amend()
            played, voice = rehearsal.played, self.voice
            memory = rehearsal.memory(self._sites, answers, voice, self.brisk)
            given = read_arguments(self.engine, played.before, played.routine, arguments, voice)
            chance = KeptChance(memory, self.generator.random, (), (), voice)
            kept = KeptAnswers(memory, (), False, voice)
            dropped = {find_slot(played.routine, name).name for name in without}
            before = {name: it for name, it in played.arguments.items() if name not in dropped}
            move = Move(played.routine, before | given, chance, kept)
            move.amends = played.status == "done" or (played.amends and bool(self.paused))
            self.roll_back()
            if played.status == "done":
                self._take_back(rehearsal)
            return self._attempt(move)
        except InputError as fault:
            raise spoken(fault, self.voice) from None

    def _take_back(self, rehearsal: amending.Rehearsal) -> None:
        past = self._past or []
        start = len(past) - rehearsal.told if self._keeps_events else len(past)
        self._amended = self.cells, self._last, past[start:]
        self.cells, self._last = dict(rehearsal.played.before), None
        del past[start:]

    def _present(self, question: questions.Question) -> Question:
        known = self._presented
        if known is None or known[0] is not question or known[1] is not self.voice:
            known = self._presented = question, self.voice, present(question, self.voice)
        return known[2]

    def _row(self, move: Move, ending: Ending) -> Shown:
        """What a table has given, for players to read; or a rule's texts and things with labels."""
        item = types.element(move.routine.returns)
        has_labels = item == types.TEXT or isinstance(item, types.Enum | types.Card | types.Entity)
        if ending.value is None or not (has_labels or move.routine.kind == "table"):
            return None
        return shown(self.engine, self.cells, move.routine.returns, ending.value)

    def _step(self, move: Move, ending: Ending) -> Step:
        voice, chance = self.voice, move.chance
        step = Step(ending.status, ending.outcome, None, events := [])
        for event in ending.events:  # quicker than a comprehension, before Python 3.12
            events.append(Event(event, voice))
        if ending.question:
            step.question = self._present(ending.question)
        elif ending.fault:
            step.diagnostics = in_voice([ending.fault], voice)
        elif ending.reason is not None:
            step.reason = voice.say(ending.reason)
        elif ending.status == "done" and (chance.dice or chance.draws or move.answers.script):
            step.diagnostics = in_voice(starmap(unused_input, move.unused().items()), voice)
        if ending.value is not None:
            step.value, row = plain(ending.value), self._row(move, ending)
            step.value_text = None if row is None else voice.say(row)
        if move.privy is not None:
            step.privy = sorted(move.privy)
        return step


def unused_input(kind: str, values: Iterable[object]) -> Diagnostic:
    problem = tr("some `{kind}` were not needed: {values}", kind=kind, values=listed(values))
    return Diagnostic("unused-input", None, problem, tr("leave them out"), "warning")


def spoken(fault: InputError, voice: Voice) -> InputError:
    """The same error, told in a game's language."""
    return InputError(*in_voice(fault.diagnostics, voice))
