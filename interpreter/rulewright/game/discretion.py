"""Who may see the parts of a move that are not events: its arguments, its value, why it has come
to nothing, and a request for real dice or cards. Only a game with secrets needs this."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.compiler.engine import Ending, Engine
from rulewright.game.move import Move
from rulewright.ir.program import Routine, Veil
from rulewright.ir.value import Value
from rulewright.runtime import turns
from rulewright.runtime.real_dice import ChanceQuestion
from rulewright.runtime.secrecy import ALWAYS, NOBODY, Audience, Secret, Veils, only_for
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run


def attempt(engine: Engine, cells: Cells, move: Move) -> tuple[Run, Ending]:
    """As `Move.attempt`. A die that nobody may see is not asked for."""
    if not engine.program.has_secrets:
        return move.attempt(engine, cells)
    mover = mover_of(engine, cells, move.routine, move.arguments)
    is_told_a_secret = any(veil in ALWAYS for veil in _veiled_arguments(engine, move).values())
    while True:
        veils = Veils()
        if is_told_a_secret:  # just as if it had been asked for
            veils.note(frozenset(filter(None, [mover])))
        run, ending = move.attempt(engine, cells, veils)
        question = ending.question
        if not (isinstance(question, ChanceQuestion) and veils.has_stopped_unseen):
            break
        if question.kind == "draw" or veils.stopped_for != NOBODY:
            _address(engine, run, question, veils.stopped_for)
            break
        move.chance.accept(question, ())
        run.roll_back()
    move.privy = _privy(engine, move, ending, veils.read, mover or run.actor)
    if ending.status == "refused" and isinstance(told := ending.events[-1], Secret):
        ending.events[-1] = only_for(told.event, move.privy)
    return run, ending


def mover_of(
    engine: Engine, cells: Cells, routine: Routine, arguments: Mapping[str, Value]
) -> str | None:
    """Whoever makes it, as far as that is known before it runs."""
    version = engine.selection.top(routine.versions)
    slot = engine.program.actor(version)
    mover = version.by or (slot and arguments.get(slot.name))
    found = turns.read(engine.program, cells, "active") if version.by_active else mover
    return found if isinstance(found, str) else None


def _address(engine: Engine, run: Run, question: ChanceQuestion, audience: Audience) -> None:
    """A secret roll or draw is made by one who may see it. If nobody may, the host makes it."""
    who = question.by.id if question.by else None
    if audience is not None and who not in audience:
        who = run.actor if run.actor in audience else min(audience, default=None)
    question.by = engine.someone(run, who)
    question.audience = (audience or frozenset([who])) if who else None


def _privy(
    engine: Engine, move: Move, ending: Ending, read: Audience, mover: str | None
) -> Audience:
    match ending.status:
        case "refused":
            return frozenset([mover]) if mover else read
        case "failed":
            return NOBODY
        case "done" | "waiting":
            gives_a_secret = any(
                id(it.node) in engine.selection.veils for it in move.routine.versions
            )
            return (NOBODY if read is None else read) if gives_a_secret else None


def secret_arguments(engine: Engine, cells: Cells, move: Move) -> dict[str, frozenset[str]]:
    """One that would have been asked for in secret is only for whoever gave it."""
    audience = frozenset(filter(None, [mover_of(engine, cells, move.routine, move.arguments)]))
    return dict.fromkeys(_veiled_arguments(engine, move), audience)


def _veiled_arguments(engine: Engine, move: Move) -> dict[str, Veil]:
    version = engine.selection.top(move.routine.versions)
    parts = filter(None, (engine.selection.check_of(version), version))
    given = (it for part in parts for it in part.parameters if it.name in move.arguments)
    veils = engine.selection.veils
    return {node.name: veils[id(node)] for node in given if id(node) in veils}
