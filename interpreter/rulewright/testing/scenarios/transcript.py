"""All that one step of a scenario did, as the lines of a record.

Records are stored in packs, so these lines must stay the same from one release to the next. They
are made of ids, numbers and the pack's texts, and our own words in them are English.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping

from rulewright.compiler.engine import Ending
from rulewright.export.rehearsal import written
from rulewright.export.step_words import range_of, roll_in_short
from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import Voice
from rulewright.ir.value import Value
from rulewright.packs.yaml_tree import Scalar
from rulewright.runtime.questions import Question
from rulewright.state.writing import flow
from rulewright.testing.scenarios.script import Script

_LONGEST = 500  # characters of a line


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def transcript(
    name: str, status: str, ending: Ending, script: Script, changes: Mapping[str, object]
) -> list[str]:
    lines = [f"run {name}", *_story(ending, script)]
    if status == "refused":
        lines.append(f"refused {_quoted(ending.reason, script.naming.wordings.recorded)}")
    elif status != "done":
        lines.append(f"{status} {ending.fault.code}" if ending.fault else status)
    lines += [f"outcome {ending.outcome}"] if ending.outcome else []
    lines += [] if ending.value is None else [f"value {flow(ending.value)}"]
    lines += sorted(f"change {path}: {flow(value)}" for path, value in changes.items())
    return [it if len(it) <= _LONGEST else f"{it[:_LONGEST]}… {fingerprint(it)}" for it in lines]


def _story(ending: Ending, script: Script) -> Iterator[str]:
    """A move that comes to nothing keeps no event of its questions, so they follow its dice."""
    voice = script.naming.wordings.recorded
    asked = zip(script.asked, script.record, strict=True)

    def answered(question: Question, answer: Value) -> str:
        return f"{_question(question, voice)}, answer {_answer(question, answer, voice)}"

    for event in ending.events:
        if event.kind == "roll":
            yield f"roll {roll_in_short(event)}"
        elif event.kind == "say":
            yield f"say {_quoted(event.wording(), voice)}"
        elif event.kind == "choice" and any(map(event.details().get, ("asked", "assumed"))):
            yield answered(*next(asked))
    yield from (answered(*pair) for pair in asked)
    if ending.question:
        yield _question(ending.question, voice)


def _question(question: Question, voice: Voice) -> str:
    parts = [f"ask {_quoted(question.prompt, voice)}"]
    if question.by:
        parts.append(f"by {question.by.id}")
    if question.kind == "choice":
        parts.append(f"options {flow(tuple(choice.id for choice in question.choices))}")
    if question.kind in ("choice", "number") and str(taken := range_of(question)) != "1..1":
        parts.append(f"range {taken}")
    if question.default is not None:
        parts.append(f"default {_answer(question, question.default, voice)}")
    return ", ".join(parts)


def _answer(question: Question, answer: Value, voice: Voice) -> str:
    if question.kind == "text" and isinstance(answer, str):
        return _quoted(answer, voice)
    return flow(written(answer))


def _quoted(text: Shown, voice: Voice) -> str:
    return flow(Scalar(voice.say(text), quoted=True))
