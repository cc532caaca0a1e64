"""Which moves can be made now. Each move's guard is tested, and a trial run settles the rest.

A move is ruled out only for certain: its guard refuses it whatever its arguments, or every way of
answering its questions is refused. A trial ends at the first die or draw, so the game's generator
is neither used nor foretold. Whatever is left in doubt is offered.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.i18n.phrase import Joined, Shown
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import typed, types
from rulewright.ir.program import Routine
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers, Question, Waiting
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Refused, Run

_TRIES = 64  # of one move
_STEPS = 60_000  # for all the tries of one move


@dataclass(frozen=True)
class Offer:
    """`when` is the move's trigger. `reason` says why it cannot be made; None if it may be."""

    id: str
    label: str
    when: list[str]
    about: list[str]
    by: str | None
    by_text: str | None
    reason: str | None

    @property
    def possible(self) -> bool:
        return self.reason is None


def legal_moves(engine: Engine, cells: Cells, voice: Voice) -> list[Offer]:
    """Every move, in the order declared."""
    say, selection = voice.say, engine.selection
    found = []
    for routine in selection.program.routines.values():
        if routine.kind == "move" and selection.has(routine):
            version = selection.top(routine.versions)
            reason = _why_not(engine, cells, routine)
            role = selection.program.values.get(version.by or "")
            found.append(
                Offer(
                    routine.name,
                    say(version.label),
                    [say(text) for text in version.when],
                    [say(text) for text in version.about],
                    version.by,
                    say(role.label) if role else None,
                    None if reason is None else say(reason),
                )
            )
    return found


def trial(cells: Cells, answers: Answers, steps: int = limits.STEPS) -> Run:
    """A run that stops at the first die or draw."""
    chance = Chance(lambda: 0.0)  # called only where there is one thing to draw
    chance.asks = True
    run = Run(cells, chance, answers)
    run.steps = steps
    return run


def _why_not(engine: Engine, cells: Cells, routine: Routine) -> Shown:
    """The refusals, if every way through the move's questions ends in one."""
    if closed := engine.closed(trial(cells, Answers(), _STEPS), routine):
        return closed.reason
    parameters = engine.selection.top(routine.versions).parameters
    adjustable = any(isinstance(parameter.default, typed.Const) for parameter in parameters)
    reasons: list[Shown] = []
    search, steps = _Search(), _STEPS
    for _ in range(_TRIES):
        run = trial(cells, search, steps)
        try:
            refusal = engine.refusal(run, routine, {})
        except Waiting:
            return None
        if refusal is None:
            search.rewind()
            ending = engine.attempt(run := trial(cells, search, steps), routine, {})
            run.roll_back()
            if ending.status != "refused":
                return None
            refusal = Refused(ending.events[-1].span, ending.reason)
        if adjustable and not any(it.refusal.span == refusal.span for it in parameters):
            return None  # another argument in place of a default might do
        reasons.append(refusal.reason)
        if not search.advance():
            return _some_of(reasons)
        steps = run.steps
    return None


def _some_of(reasons: list[Shown]) -> Shown:
    distinct = list({SOURCE.say(reason): reason for reason in reasons}.values())
    return Joined((*distinct[:2], "…") if len(distinct) > 2 else tuple(distinct), " ")


class _Search(Answers):
    """Goes through the ways of answering, depth first."""

    def __init__(self) -> None:
        super().__init__()
        self._untried: list[list[Any]] = []  # for each question so far; the first is being tried

    def answer(self, question: Question) -> Any:
        if self._replayed == len(self._untried):
            every = _every_answer(question)
            if not every:
                raise Waiting(question)
            self._untried.append(list(every))
        self._replayed += 1
        return self._untried[self._replayed - 1][0]

    def advance(self) -> bool:
        self.rewind()
        while self._untried and len(self._untried[-1]) == 1:
            self._untried.pop()
        if self._untried:
            del self._untried[-1][0]
        return bool(self._untried)


def _every_answer(question: Question) -> Sequence[Any]:
    """Nothing if there are too many to try."""
    every: list[Any]
    if question.kind == "choice":
        copies = [choice.id for choice in question.choices for _ in range(choice.copies)]
        counts = range(question.fewest, question.most + 1)
        taken = (some for count in counts for some in combinations(copies, count))
        every = list(islice(taken, _TRIES + 1))
    elif question.kind == "text":
        return ()
    else:
        numbers = question.kind == "number"
        every = sorted(types.values_of(question.bounds) or ()) if numbers else [True, False]
        every += [None] if every and not question.fewest else []
    return list(dict.fromkeys(every)) if len(every) <= _TRIES else ()
