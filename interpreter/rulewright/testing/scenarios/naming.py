"""Telling which question a scenario means: by a name, or by some words of its prompt."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.packs.yaml_tree import Entries, Node, Scalar
from rulewright.runtime.parse_input import folded_name
from rulewright.runtime.questions import Question
from rulewright.source import Span
from rulewright.syntax.normalize import fold_word
from rulewright.testing.scenarios.languages import Wordings


def entries_of(holder: Entries, key: str) -> Iterator[tuple[Scalar | None, Node]]:
    """What is under `key`, in order, each with the question that it names, if it does. A list of
    mappings lets one question be named several times."""
    for item in holder.each(key):
        yield from item.entries if isinstance(item, Entries) else [(None, item)]


@dataclass(frozen=True)
class Naming:
    """A name is never looked for in prompts, where any new question might have it as a word."""

    names: Mapping[Span, str]
    wordings: Wordings

    def is_name(self, key: Scalar) -> bool:
        return not key.quoted and fold_word(key.text) in self.names.values()

    def fits(self, key: Scalar, question: Question) -> bool:
        if self.is_name(key):
            return self.names.get(question.span) == fold_word(key.text)
        words = folded_name(key.text)
        return any(words in folded_name(text) for text in self.wordings.of(question.prompt))

    def shown(self, question: Question) -> Shown:
        prompt = tr("“{prompt}”", prompt=question.prompt)
        name = self.names.get(question.span)
        return Joined((prompt, f" (`{name}`)")) if name else prompt
