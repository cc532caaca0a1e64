"""Finding the check that a new move should use, and one way to play it from the sample table."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.compiler.engine import Engine
from rulewright.game.move import Move
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.ir.selection import Selection
from rulewright.ir.value import Value
from rulewright.loading.loaded import Loaded
from rulewright.loading.tables import START_SEED
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import Cells

_TRIES = 60
_RIVALS = 5  # each is tried in a pack of its own, which has to be checked
_GOOD_LUCK = 0.7  # a five on a d6


@dataclass(frozen=True)
class Sample:
    """What a scenario must give a move for it to come to `outcome`."""

    outcome: str
    arguments: dict[str, str]
    dice: list[int]
    draws: list[str]
    answers: list[Value]

    @property
    def size(self) -> int:
        return sum(map(len, (self.arguments, self.dice, self.draws, self.answers)))


def checks(selection: Selection) -> list[list[p.Routine]]:
    """Those that have outcomes and need no module, in groups of which the first is the best.

    It has the common checks, which at least half as many moves use as use the commonest.
    """
    program = selection.program
    usable = [r for r in program.routines.values() if selection.has(r) and not r.origin.module]
    uses = Counter(selection.top(routine.versions).check for routine in usable)
    calls = Counter(use.target for use in program.references)
    found = [routine for routine in usable if routine.kind == "check" and routine.outcomes]
    found.sort(key=lambda check: (-uses[check.name], -calls[check]))
    common = [check for check in found[:_RIVALS] if 2 * uses[check.name] >= uses[found[0].name] > 0]
    return [common, *([check] for check in found[len(common) :])]


def actor(program: p.Program, cells: Cells) -> p.Slot | None:
    """The parameter by which moves most often take an entity that the sample table has."""
    slots: list[p.Slot] = []
    for routine in program.routines.values():
        if routine.kind == "move" and not routine.origin.module:
            own = routine.slots
            slots += [it for it in own if entities(cells, it) and it.name != typed.SELF][:1]
    uses = Counter((slot.name, slot.type) for slot in slots)
    return max(slots, key=lambda slot: uses[slot.name, slot.type], default=None)


def entities(cells: Cells, slot: p.Slot) -> Sequence[str]:
    return cells[slot.type.name] if isinstance(slot.type, types.Entity) else ()


class _Guesses(Answers):
    """The automatic answers; or with `chooser`, any legal ones."""

    def __init__(self, chooser: random.Random | None) -> None:
        super().__init__(auto=True)
        self.chooser = chooser

    def decide(self, question: Question) -> Any:
        if chooser := self.chooser:
            ids = [choice.id for choice in question.choices]
            if question.kind == "number":
                return question.read(question.bounds.clamp(chooser.randint(0, 6)))
            if question.kind == "yes_no":
                return chooser.random() < 0.5
            if question.kind == "choice" and question.fewest <= len(ids):
                return question.read(chooser.sample(ids, question.fewest))
        return super().decide(question)


def begun(loaded: Loaded, engine: Engine) -> Cells:
    """The sample table after the game's start, as a scenario has it."""
    cells = loaded.start(engine).cells
    if start := engine.program.course.start:
        chance = Chance(random.Random(START_SEED).random)
        Move(start, {}, chance, Answers(auto=True)).attempt(engine, cells)
    return cells


def play(engine: Engine, cells: Cells, move: p.Routine) -> Sample | None:
    """The same every time. None if no try comes to an outcome."""
    slots = [slot for slot in move.slots if not slot.has_default]
    offered = {slot.name: ids for slot in slots if (ids := entities(cells, slot))}
    for attempt in range(_TRIES):
        chooser = random.Random(attempt)
        arguments = {
            name: chooser.choice(ids) if attempt else ids[at % len(ids)]
            for at, (name, ids) in enumerate(offered.items())
        }
        luck: Callable[[], float] = chooser.random if attempt else lambda: _GOOD_LUCK
        chance, answers = Chance(luck), _Guesses(chooser if attempt % 2 else None)
        _, ending = Move(move, dict(arguments), chance, answers).attempt(engine, dict(cells))
        if ending.status == "done" and ending.outcome:
            dice = [result for result in chance.record if isinstance(result, int)]
            draws = [result for result in chance.record if isinstance(result, str)]
            return Sample(ending.outcome, arguments, dice, draws, answers.record)
    return None
