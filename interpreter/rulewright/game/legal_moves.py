"""Which moves can be made now. Each move's guard is tested, and a trial run settles the rest.

A move is ruled out only for certain: its guard refuses it whatever its arguments, or every way of
answering its questions is refused. A trial ends at the first die or draw, so the game's generator
is neither used nor foretold. Whatever is left in doubt is offered. To one viewer, so is a move
whose trial has read a secret that they cannot see.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from rulewright import limits
from rulewright.compiler.engine import Engine
from rulewright.game.sight import Sight
from rulewright.game.steps import Option
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.ir import typed, types
from rulewright.ir.program import Ability, Routine
from rulewright.ir.selection import Selection
from rulewright.odds.answering import every_answer
from rulewright.runtime import turns
from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers, Question, Waiting
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.state import abilities, view

_TRIES = 64  # of one move
_STEPS = 60_000  # for all the tries of one move


@dataclass(frozen=True)
class Offer:
    """`when` is the move's trigger. `reason` says why it cannot be made; None if it may be.

    The move of an `ability` is only for its `holders`.
    """

    id: str
    label: str
    when: list[str]
    about: list[str]
    by: str | None
    by_text: str | None
    reason: str | None
    ability: str | None = None
    ability_text: str | None = None
    holders: list[Option] = field(default_factory=list)
    by_active: bool = False

    @property
    def possible(self) -> bool:
        return self.reason is None


def legal_moves(
    engine: Engine, cells: Cells, voice: Voice, sight: Sight | None = None
) -> list[Offer]:
    """The moves in the order declared. Those of abilities come and go with their holders, so they
    are last."""
    selection, general, granted = engine.selection, [], []
    for move in selection.moves.values():
        if (ability := abilities.granting(selection, move)) is None:
            general.append(_offer(engine, move, _why_not(engine, cells, move, sight), voice))
        elif ids := _holders(engine, cells, ability, sight):
            offer = _offer(engine, move, _why_not(engine, cells, move, sight), voice)
            kind, label = types.Entity(ability.entity), voice.say(selection.label(ability))
            holders = [Option(id, voice.say(view.shown(engine, cells, kind, id))) for id in ids]
            granted.append(
                replace(offer, ability=ability.name, ability_text=label, holders=holders)
            )
    return general + granted


def _holders(engine: Engine, cells: Cells, ability: Ability, sight: Sight | None) -> list[str]:
    ids, entity = (
        abilities.holders(engine.selection, cells, ability),
        engine.program.entities[ability.entity],
    )
    if sight is None or all(held.seen_by is None for held in entity.ability_lists):
        return list(ids)
    lists = [(id, held, f"{id}.{held.name}") for id in ids for held in entity.ability_lists]
    seen = (
        id for id, held, path in lists if sight.sees(held, path) and ability.name in cells[path]
    )
    return list(dict.fromkeys(seen))


def tables_of(selection: Selection) -> list[Routine]:
    routines = selection.program.routines.values()
    return [it for it in routines if it.kind == "table" and selection.has(it)]


def table_offers(engine: Engine, voice: Voice) -> list[Offer]:
    """A table can always be rolled."""
    return [_offer(engine, table, None, voice) for table in tables_of(engine.selection)]


def _offer(engine: Engine, move: Routine, reason: Shown, voice: Voice) -> Offer:
    version = engine.selection.top(move.versions)
    role = engine.program.values.get(version.by or "")
    return Offer(
        move.name,
        voice.say(version.label),
        [voice.say(text) for text in version.when],
        [voice.say(text) for text in version.about],
        version.by,
        voice.say(role.label) if role else None,
        None if reason is None else voice.say(reason),
        by_active=version.by_active,
    )


def trial(cells: Cells, answers: Answers, steps: int = limits.STEPS) -> Run:
    """A run that stops at the first die or draw."""
    chance = Chance(lambda: 0.0)  # called only where there is one thing to draw
    chance.asks = True
    run = Run(cells, chance, answers)
    run.steps = steps
    return run


def _why_not(engine: Engine, cells: Cells, routine: Routine, sight: Sight | None) -> Shown:
    """The refusals, if every way through the move's questions ends in one."""
    program = engine.program
    active = turns.read(program, cells, "active")
    is_anothers = (
        sight and engine.selection.top(routine.versions).by_active and active != sight.viewer
    )
    if is_anothers and isinstance(active, str) and not turns.read(program, cells, "over"):
        who = engine.someone(trial(cells, Answers()), active)
        return tr("it is the turn of {who}", who=who)

    def is_beyond_sight(run: Run) -> bool:
        if sight is None or not program.has_secrets:
            return False
        return bool(run.chance.record or (run.veils and not sight.admits(run.veils.read)))

    if closed := engine.closed(run := trial(cells, Answers(), _STEPS), routine):
        return None if is_beyond_sight(run) else closed.reason
    parameters = engine.selection.top(routine.versions).parameters
    adjustable = any(isinstance(parameter.default, typed.Const) for parameter in parameters)
    reasons: list[Shown] = []
    search, steps = _Search(), _STEPS
    for _ in range(_TRIES):
        try:
            ending = engine.refusal(run := trial(cells, search, steps), routine, {})
        except Waiting:
            return None
        if ending is None:
            search.rewind()
            ending = engine.attempt(run := trial(cells, search, steps), routine, {})
            run.roll_back()
        if ending.status != "refused" or is_beyond_sight(run):
            return None
        if adjustable and not any(it.refusal.span == ending.events[-1].span for it in parameters):
            return None  # another argument in place of a default might do
        reasons.append(ending.reason)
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
        self._untried: list[list[Any]] = []  # beside each recorded answer, the next last

    def decide(self, question: Question) -> Any:
        legal = every_answer(question) if len(question.every_copy()) <= _TRIES else None
        if not legal or legal[1] > _TRIES:
            raise Waiting(question)
        every: list[Any] = [legal[0][at] for at in range(legal[1])]
        is_choice = question.kind == "choice"  # those of one size are numbered from the last option
        self._untried.append(sorted(every, key=len, reverse=True) if is_choice else every[::-1])
        return self._untried[-1].pop()

    def advance(self) -> bool:
        self.rewind()
        while self._untried and not self._untried[-1]:
            del self._untried[-1], self.record[-1]
        if self._untried:
            self.record[-1] = self._untried[-1].pop()
        return bool(self._untried)
