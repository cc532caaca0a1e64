"""Making the last move again with another answer, and with the same dice.

The move is first rehearsed on a copy of the state before it. That gives its questions, and the
site of each roll and answer. It is then played like a waiting move after an edit to its pack:
whatever still fits its own site is kept. What it no longer comes to stays spare, so changing an
answer and changing it back never rolls anew.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import InputError, wrong_input
from rulewright.game import discretion, steps
from rulewright.game.move import Move
from rulewright.game.replay import KeptAnswers, KeptChance, Memory, MemoryInOrder, with_answers
from rulewright.game.sites import Sites
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.ir import reach
from rulewright.ir.program import Routine
from rulewright.ir.types import Type
from rulewright.ir.value import Value
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import Cells
from rulewright.saves.history import Record
from rulewright.state.view import plain, shown


@dataclass(frozen=True)
class Answer:
    """One answer of the last move. `number` counts from 1. `event` is its place among the move's
    events, and `text` the line that tells it. One that is `assumed` was not asked for."""

    number: int
    question: steps.Question
    answer: Any
    assumed: bool
    text: str
    event: int


@dataclass(frozen=True)
class Given:
    """An argument of the last move. With no `text` it was left to its default. `by` is whoever
    made the move, if that is known, and `audience` those who may see a secret one."""

    name: str
    label: str
    type: Type
    text: str | None
    by: str | None
    audience: frozenset[str] | None


@dataclass
class Played:
    """A move with all that it was given, and the state `before` it."""

    routine: Routine
    arguments: dict[str, Value]
    chance: Sequence[Value]
    answers: Sequence[Value]
    assumed: Iterable[int]
    spare: Record | None
    before: Cells
    status: str
    amends: bool = False
    number: int | None = None  # of its entry in a saved game's log

    @classmethod
    def of(cls, move: Move, before: Cells, status: str) -> Played:
        chance, answers = move.chance, move.answers
        spare = chance.memory.spare() if isinstance(chance, KeptChance) else None
        given = chance.record, answers.record, answers.assumed
        return cls(move.routine, move.arguments, *given, spare, before, status, move.amends)

    def given(self, engine: Engine, voice: Voice) -> list[Given]:
        """Less the parameters that were asked for, which are among the answers."""
        slots = [
            slot for slot in self.routine.slots if slot.has_default or slot.name in self.arguments
        ]
        arguments: dict[str, Value] = {slot.name: self.arguments.get(slot.name) for slot in slots}
        move = Move(self.routine, arguments, Chance(None), Answers())
        by = discretion.mover_of(engine, self.before, self.routine, arguments)
        secrets = discretion.secret_arguments(engine, self.before, move)
        return [
            Given(
                slot.name,
                voice.say(slot.label),
                slot.type,
                voice.say(shown(engine, self.before, slot.type, arguments[slot.name]))
                if slot.name in self.arguments
                else None,
                by,
                secrets.get(slot.name),
            )
            for slot in slots
        ]


class _Noted(KeptAnswers):
    move: Move
    asked: list[tuple[Question, int]]

    def decide(self, question: Question) -> Value:
        answer = super().decide(question)
        assert self.move.latest
        self.asked.append((question, len(self.move.latest.events)))
        return answer


@dataclass
class Rehearsal:
    played: Played
    answers: list[Answer]
    told: int  # how many events the move had
    questions: list[Question]
    _record: Record

    def asked_for(self, engine: Engine, answers: Iterable[Answer]) -> set[str]:
        """The parameters that were left to a default which asks one of these."""
        program, version = engine.program, engine.selection.top(self.played.routine.versions)
        shared = check.parameters if (check := engine.selection.check_of(version)) else ()
        parameters = {it.name: it for it in (*shared, *version.parameters)}
        asked = {self.questions[it.number - 1].span for it in answers}
        return {
            name
            for name, it in parameters.items()
            if name not in self.played.arguments
            and any(node.span in asked for node in reach.reached(program, it.default))
        }

    def memory(
        self, sites: Sites, changes: Mapping[int, object], voice: Voice, is_brisk: bool
    ) -> Memory:
        """An assumed answer is assumed afresh, since its default may follow from the others.
        Raises InputError."""
        answers: dict[int, Sequence[Value]] = dict.fromkeys(
            self.played.assumed if is_brisk else (), ()
        )
        return Memory(sites, with_answers(self._record, answers | self.read(changes, voice)))

    def read(self, changes: Mapping[int, object], voice: Voice) -> dict[int, Sequence[Value]]:
        answers: dict[int, Sequence[Value]] = {}
        for number, answer in changes.items():
            if type(number) is not int or not 1 <= number <= len(self.questions):
                problem = tr("the last move has no answer {number}", number=str(number))
                repair = tr(
                    "it has {count, plural, =0 {none} one {# answer} other {# answers}}",
                    count=len(self.questions),
                )
                raise wrong_input("bad-value", problem, repair)
            answers[number - 1] = [self.questions[number - 1].read(answer, voice)]
        return answers


def rehearse(engine: Engine, sites: Sites, played: Played, voice: Voice) -> Rehearsal | None:
    """None if today's rules no longer take the move the way that it went."""
    memory = MemoryInOrder(sites, played.chance, played.answers, played.spare)
    chance, noted = (
        KeptChance(memory, Random(0).random, (), (), voice),
        _Noted(memory, (), False, voice),
    )
    chance.asks, noted.assumed, noted.asked = True, frozenset(played.assumed), []
    noted.move = move = Move(played.routine, played.arguments, chance, noted)
    run, ending = discretion.attempt(engine, dict(played.before), move)
    went = list(played.chance), list(played.answers), played.status
    if (chance.record, noted.record, ending.status) != went:
        return None
    answers = [
        Answer(
            at + 1,
            steps.present(question, voice),
            plain(noted.record[at]),
            at in noted.assumed,
            run.events[event].words(voice),
            event,
        )
        for at, (question, event) in enumerate(noted.asked)
    ]
    record = memory.record(chance.record, noted.record)
    return Rehearsal(played, answers, len(ending.events), [it for it, _ in noted.asked], record)


def nothing_to_amend() -> InputError:
    problem = tr("there is no move to amend")
    repair = tr("only the last move can be amended, and only while its rules stay as they were")
    return wrong_input("no-history", problem, repair)
