"""A move as a saved game keeps it, and taking a waiting one up again."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import InputError
from rulewright.game.game import Move
from rulewright.i18n.voice import SOURCE, Voice
from rulewright.runtime.chance import Chance
from rulewright.runtime.events import Event
from rulewright.runtime.questions import Answers, Question, id_of
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.saves.codec import decode, decode_each, encode, encode_each
from rulewright.saves.history import Record


def move_record(engine: Engine, move: Move) -> Record:
    return {
        "kind": "move",
        "move": move.routine.name,
        "label": encode(engine.selection.top(move.routine.versions).label),
        "arguments": encode_each(move.arguments),
        "chance": list(move.chance.record),
        "answers": encode(move.answers.record),
    }


def waiting_record(move: Move, question: Question) -> Record:
    """What a waiting move needs besides `move_record`."""
    script = {
        "dice": list(move.chance.dice),
        "draws": list(move.chance.draws),
        "answers": [_typed(answer) for answer in move.answers.script],
    }
    return {"script": script, "question": _shape(question), "asks": _terms(question)}


def _typed(answer: object) -> Any:
    if isinstance(answer, list | tuple | set | frozenset):
        return [id_of(item) for item in answer]
    return answer if isinstance(answer, int | None) else str(answer)


def _shape(question: Question) -> list[Any]:
    return [question.kind, *(str(choice.id) for choice in question.choices)]


def _terms(question: Question) -> list[Any]:
    by, bounds = question.by and question.by.id, question.bounds
    prompt = SOURCE.say(question.prompt)
    return [prompt, by, question.fewest, question.most, bounds.low, bounds.high]


def replays(engine: Engine, cells: Cells, waiting: Record, *, word_for_word: bool) -> bool:
    """Whether the move comes to its question again, if need be with just the same events."""
    resumed = resume(engine, dict(cells), waiting, Random(0).random, SOURCE)
    if resumed is None or not word_for_word:
        return resumed is not None
    ending = resumed[2]
    assert ending.question
    told, terms = waiting["events"], _terms(ending.question)
    if len(told) != len(ending.events) or waiting.get("asks", terms) != terms:
        return False
    return all(map(_is_same, told, ending.events))


def _is_same(stored: Record, event: Event) -> bool:
    """Format 1 words some changes at greater length."""
    if SOURCE.say(decode(stored["text"])) == event.words(SOURCE):
        return True
    return event.kind == "change" and decode_each(stored.get("details", {})) == event.details()


def resume(
    engine: Engine, cells: Cells, waiting: Record, random: Callable[[], float], voice: Voice
) -> tuple[Move, Run, Ending] | None:
    """Run the move up to its question again. None, with `cells` as they were, if it gets
    anywhere else."""
    routine, script = engine.program.routines[waiting["move"]], waiting["script"]
    chance = Chance(random, script["dice"], script["draws"], voice)
    chance.record, chance.asks = list(waiting["chance"]), True  # so that nothing new is rolled
    answers = Answers(script["answers"], voice=voice)
    answers.record = list(decode(waiting["answers"]))
    move = Move(routine, decode_each(waiting["arguments"]), chance, answers)
    try:
        run, ending = move.attempt(engine, cells)
    except (InputError, LookupError):  # what was recorded names something that has since gone
        return None
    if ending.question and _shape(ending.question) == waiting["question"]:
        return move, run, ending
    run.roll_back()
    return None
