"""One game: a state, a generator of dice, and perhaps a move that waits for an answer.

A move pauses by replay. At a question with no answer it stops, with its changes so far on show.
On the answer it is rolled back and run again from its recorded dice and answers.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulewright import limits
from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import Diagnostic, InputError, listed, suggest, wrong_input
from rulewright.game.legal_moves import Offer, legal_moves
from rulewright.game.steps import Event, Question, Step, present
from rulewright.i18n.phrase import Phrase, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import program as p
from rulewright.ir.selection import Selection
from rulewright.ir.types import TEXT, Int, element
from rulewright.packs.yaml_tree import from_python
from rulewright.runtime import questions
from rulewright.runtime.chance import Chance
from rulewright.runtime.parse_input import identify, read_number
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.state import ABSENT, Cells
from rulewright.runtime.transaction import Failed, Refused, Run
from rulewright.source import Span
from rulewright.state import view
from rulewright.state.paths import onlooker
from rulewright.state.values import ValueReader
from rulewright.translation.display import in_voice


def _by_flags(modules: list[str]) -> Phrase:
    return tr("switch it on: `{flags}`", flags=" ".join(f"--module {id}" for id in modules))


def find_routine(
    selection: Selection,
    name: str,
    span: Span | None = None,
    voice: Voice = SOURCE,
    switch_on: Callable[[list[str]], Phrase] = _by_flags,
) -> p.Routine:
    """A move, check or rule that this game can run, by id or label. Raises InputError."""
    program = selection.program
    routine = program.routines.get(name)
    if routine is None:
        labels = {id: selection.top(found.versions).label for id, found in program.routines.items()}
        routine = program.routines.get(identify(name, labels, voice) or "")
    if routine is None:
        usable = [found for found in program.routines.values() if selection.has(found)]
        moves = [found.name for found in usable if found.kind == "move"] or [
            found.name for found in usable
        ]
        repair = suggest(
            name, program.routines, tr("use one of {names}", names=listed(moves)), at=span
        )
        if not program.routines:
            repair = tr("there are no rules here")
        problem = tr("there is no move, check or rule called `{name}`", name=name)
        raise wrong_input("unknown-move", problem, repair, span)
    if removal := selection.removed.get(routine):
        problem = tr("`{name}` is removed at {place}", name=routine.name, place=removal.span.place)
        raise wrong_input("removed", problem, tr("play without that pack or module"), span)
    if not selection.has(routine):
        needed = sorted(program.needed_by(routine.origin.module) - selection.modules)
        problem = tr(
            "`{name}` belongs to the module `{module}`, which is off",
            name=routine.name,
            module=routine.origin.module,
        )
        raise wrong_input("module-off", problem, switch_on(needed), span)
    return routine


def find_slot(routine: p.Routine, name: str, span: Span | None = None) -> p.Slot:
    slots = routine.versions[0].signature or ()
    for slot in slots:
        if slot.name == name:
            return slot
    problem = tr("`{callee}` takes no `{name}`", callee=routine.name, name=name)
    raise wrong_input(
        "bad-argument", problem, suggest(name, [s.name for s in slots], at=span), span
    )


@dataclass(slots=True)
class Move:
    """A move in progress: all that is needed to run it again."""

    routine: p.Routine
    arguments: dict[str, Any]
    chance: Chance
    answers: questions.Answers
    latest: Run | None = None

    def attempt(self, engine: Engine, cells: Cells) -> tuple[Run, Ending]:
        if self.latest:
            self.chance.rewind()
            self.answers.rewind()
        run = self.latest = Run(cells, self.chance, self.answers)
        return run, engine.attempt(run, self.routine, self.arguments)

    def unused(self) -> dict[str, list[Any]]:
        """What the script still holds, by its key in a scenario."""
        if not (self.chance.dice or self.chance.draws or self.answers.script):
            return {}
        left: dict[str, Iterable[Any]] = {
            "dice": self.chance.dice,
            "draws": self.chance.draws,
            "answers": self.answers.script,
        }
        return {key: list(values) for key, values in left.items() if values}


def read_arguments(
    engine: Engine,
    cells: Cells,
    routine: p.Routine,
    given: Mapping[str, object],
    voice: Voice = SOURCE,
) -> dict[str, Any]:
    arguments, texts = dict[str, Any](), []
    for name, value in given.items():
        wanted = find_slot(routine, name).type
        is_number = type(value) is int and type(wanted) is Int and abs(value) <= limits.NUMBER
        if voice is not SOURCE and element(wanted) == TEXT:
            texts.append(name)  # read last, since its `from` list may depend on the others
            continue
        if not (is_number and value in wanted):  # type: ignore[operator]
            value = ValueReader(engine, cells, voice).read(from_python(value), wanted, name)
        arguments[name] = value
    for slot in (routine.versions[0].signature or ()) if texts else ():
        if slot.name in texts:
            legal = _from_list(engine, cells, routine, slot.name, arguments)
            reader = ValueReader(engine, cells, voice, legal)
            arguments[slot.name] = reader.read(from_python(given[slot.name]), slot.type, slot.name)
    return {name: arguments[name] for name in given} if texts else arguments


def _from_list(
    engine: Engine, cells: Cells, routine: p.Routine, name: str, arguments: dict[str, Any]
) -> Sequence[Any]:
    """A parameter's `from` list, if it can be told without a die or a question."""
    # KeyError and TypeError: it reads a parameter that has not been given.
    unknown = (InputError, questions.Waiting, Refused, Failed, RecursionError, KeyError, TypeError)
    with suppress(*unknown):
        return engine.among(onlooker(dict(cells)), routine, name, arguments) or ()
    return ()


def spoken(fault: InputError, voice: Voice) -> InputError:
    """The same error, told in a game's language."""
    return InputError(*in_voice(fault.diagnostics, voice))


def read_dice(dice: Iterable[object]) -> list[int]:
    faces: list[int] = []
    for typed in dice:
        if (face := read_number(typed)) is None:
            problem = tr("`{typed}` is not the face of a die", typed=str(typed))
            raise wrong_input(
                "bad-die", problem, tr("give one whole number for each die, as in `3,4`")
            )
        faces.append(face)
    return faces


class Game:
    """Made by `Rules.new_game`. Wrong input raises InputError and changes nothing.

    While `real_dice` is set, each roll and draw is a question, unless the move is run with `auto`.
    """

    def __init__(self, engine: Engine, cells: Cells, voice: Voice, seed: int) -> None:
        self.seed = seed
        self.real_dice = False
        self._engine = engine
        self._cells = cells
        self._voice = voice
        # Of the generator's methods, only `random` is promised to stay the same in later Pythons.
        self._random = random.Random(seed).random
        self._paused: tuple[Move, Run, questions.Question] | None = None
        self._presented: tuple[questions.Question, Question] | None = None

    @property
    def state(self) -> dict[str, Any]:
        """Every value by its path. While a question waits, the move's changes so far are in it."""
        return view.flat(self._engine, self._cells)

    @property
    def question(self) -> Question | None:
        if self._paused is None:
            return None
        if self._presented is None or self._presented[0] is not self._paused[2]:
            self._presented = self._paused[2], present(self._paused[2], self._voice)
        return self._presented[1]

    def run(
        self,
        name: str,
        arguments: Mapping[str, object] | None = None,
        *,
        dice: Iterable[int | str] = (),
        draws: Iterable[str] = (),
        answers: Iterable[object] = (),
        auto: bool = False,
    ) -> Step:
        """Run a move, check or rule. What `dice` and `draws` leave open is random. What `answers`
        leaves open waits for `answer`, or with `auto` is answered automatically."""
        try:
            return self._attempt(self._begin(name, arguments or {}, dice, draws, answers, auto))
        except InputError as fault:
            raise spoken(fault, self._voice) from None

    def _begin(
        self,
        name: str,
        arguments: Mapping[str, object],
        dice: Iterable[int | str],
        draws: Iterable[str],
        answers: Iterable[object],
        auto: bool,
    ) -> Move:
        if self._paused:
            self._require_no_question()
        voice = self._voice
        routine = find_routine(self._engine.selection, name, voice=voice)
        given = read_arguments(self._engine, self._cells, routine, arguments, voice)
        chance = Chance(self._random, read_dice(dice), map(str, draws), voice)
        return Move(routine, given, chance, questions.Answers(answers, auto=auto, voice=voice))

    def _require_no_question(self) -> None:
        if self._paused:
            problem = tr("a question is waiting: {prompt}", prompt=self._paused[2].prompt)
            raise wrong_input("question-waiting", problem, tr("answer it, or abandon the move"))

    def _waiting(self) -> tuple[Move, questions.Question]:
        if self._paused is None:
            raise wrong_input("no-question", tr("no question is waiting"), tr("run a move first"))
        return self._paused[0], self._paused[2]

    def answer(self, answer: object) -> Step:
        """Answer the waiting question: an option's id or a list of them, a number, a bool or a
        text. After a wrong answer the question still waits. If the move then meets a wrong
        scripted die or draw, it is abandoned."""
        try:
            move, question = self._waiting()
            if isinstance(question, ChanceQuestion):
                move.chance.accept(question, question.read(answer, self._voice))
            else:
                move.answers.record.append(question.read(answer, self._voice))
            self._roll_back()
            return self._attempt(move)
        except InputError as fault:
            raise spoken(fault, self._voice) from None

    def abandon(self) -> None:
        """Give up the waiting move, if there is one. Its dice are not rolled again."""
        self._roll_back()

    def export_state(self) -> str:
        """YAML from which `state` or `--state` makes just this state, less any waiting move."""
        from rulewright.export.saved_games import state_yaml

        return state_yaml(self)

    def legal_moves(self) -> list[Offer]:
        return legal_moves(self._engine, self._settled_cells(), self._voice)

    def _settled_cells(self) -> Cells:
        """A copy, without the changes of a move that waits for an answer."""
        cells = self._cells | (self._paused[1].undo if self._paused else {})
        return {path: value for path, value in cells.items() if value is not ABSENT}

    def _roll_back(self) -> None:
        if self._paused:
            self._paused[1].roll_back()
            self._paused = None

    def _attempt(self, move: Move) -> Step:
        move.chance.asks = self.real_dice and not move.answers.auto
        run, ending = move.attempt(self._engine, self._cells)
        return self._ended(move, run, ending)

    def _ended(self, move: Move, run: Run, ending: Ending) -> Step:
        self._paused = (move, run, ending.question) if ending.question else None
        diagnostics = [ending.fault] if ending.fault else []
        for kind, values in move.unused().items() if ending.status == "done" else ():
            problem = tr(
                "some `{kind}` were not needed: {values}", kind=kind, values=listed(values)
            )
            diagnostics.append(
                Diagnostic("unused-input", None, problem, tr("leave them out"), "warning")
            )
        voice = self._voice
        return Step(
            ending.status,
            ending.outcome,
            None if ending.value is None else view.plain(ending.value),
            [Event(event, voice) for event in ending.events],
            self.question if ending.question else None,
            None if ending.reason is None else voice.say(ending.reason),
            diagnostics and in_voice(diagnostics, voice),
        )
