"""A move that has been made, played again to learn what a history does not keep.

The names, defaults and options of its questions make a step that survives a new question, and
lets little else by.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.compiler.engine import Ending, Engine
from rulewright.diagnostics import InputError
from rulewright.export.step_words import question_names, range_of, roll_in_short
from rulewright.i18n.phrase import Shown
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Routine
from rulewright.ir.value import Value
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar
from rulewright.runtime.chance import Chance
from rulewright.runtime.parse_input import folded_name
from rulewright.runtime.questions import Answers, Question
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Run
from rulewright.state.writing import node_of

_MOST_OPTIONS = 12
_LONGEST_PROMPT = 60
_LONGEST_SAYING = 300


def written(answer: Value) -> Value:
    """Nothing is written `""`, since `none` would answer a question for text."""
    if isinstance(answer, tuple) and len(answer) == 1:
        return answer[0]
    return "" if answer is None else answer


@dataclass
class Rehearsed:
    """`expect` has what a step can expect besides its status, outcome, value and state."""

    ending: Ending
    after: Cells
    answers: Node | list[Value]
    expect: dict[str, Any]


class _Noted(Answers):
    def __init__(self, answers: Sequence[Value]) -> None:
        super().__init__(answers)
        self.asked: list[Question] = []

    def decide(self, question: Question) -> Any:
        self.asked.append(question)
        return super().decide(question)


class Rehearser:
    """Words are written as `voice` has them."""

    def __init__(self, engine: Engine, voice: Voice) -> None:
        self.engine, self.voice, self.names = engine, voice, question_names(engine.program)

    def again(
        self,
        before: Cells,
        routine: Routine,
        arguments: Mapping[str, Value],
        dice: Sequence[int],
        draws: Sequence[str],
        answers: list[Value],
    ) -> Rehearsed | None:
        """`answers` are as `written`. None if the rules no longer take just this script."""
        chance = Chance(None, dice, draws)
        noted, after = _Noted(answers), dict(before)
        try:
            ending = self.engine.attempt(Run(after, chance, noted), routine, arguments)
        except InputError:
            return None
        if ending.question or chance.dice or chance.draws or noted.script:
            return None
        keys = list(map(self._key, noted.asked))
        expect = dict(self._told(ending))
        if not all(folded_name(key.text) for key in keys):
            return Rehearsed(ending, after, answers, expect)
        details = list(zip(keys, map(self._details, noted.asked), strict=True))
        telling = {key for key, known in details if known}
        if asks := [(key, known) for key, known in details if key in telling]:
            expect["asks"] = _by_key(asks)
        named = _by_key(list(zip(keys, answers, strict=True))) if answers else answers
        return Rehearsed(ending, after, named, expect)

    def _key(self, question: Question) -> Scalar:
        if name := self.names.get(question.span):
            return Scalar(name)
        return Scalar(self._words(question.prompt, _LONGEST_PROMPT), quoted=True)

    def _words(self, shown: Shown, most: int = _LONGEST_SAYING) -> str:
        text = self.voice.say(shown)
        return text if len(text) <= most else text[:most].rpartition(" ")[0] or text[:most]

    def _details(self, question: Question) -> dict[str, object]:
        details: dict[str, object] = {}
        is_choice, taken = question.kind == "choice", range_of(question)
        if is_choice and len(question.choices) <= _MOST_OPTIONS:
            details["options"] = [choice.id for choice in question.choices]
        if str(taken) != ".." and (
            question.kind == "number" or (is_choice and taken.constant != 1)
        ):
            details["range"] = str(taken) if taken.constant is None else taken.constant
        if (default := question.default) not in (None, ""):
            is_text = question.kind == "text"
            details["default"] = self.voice.say(default) if is_text else written(default)
        return details

    def _told(self, ending: Ending) -> Iterator[tuple[str, object]]:
        if ending.status == "refused" and (reason := self._words(ending.reason)):
            yield "reason", reason
        if ending.status != "done":
            return
        if rolls := [roll_in_short(event) for event in ending.events if event.kind == "roll"]:
            yield "rolls", rolls
        said = [self._words(event.wording()) for event in ending.events if event.kind == "say"]
        yield ("says_only", said) if said else ("silent", True)


def _by_key(pairs: Sequence[tuple[Scalar, object]]) -> Node:
    """A mapping, or a list of them if a question comes again."""
    entries = tuple((key, node_of(value)) for key, value in pairs)
    if len({key.text for key, _ in pairs}) == len(pairs):
        return Entries(entries)
    return Items(tuple(Entries((entry,)) for entry in entries))
