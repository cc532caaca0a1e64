"""Completion: the names that fit at the cursor, nearest first, then the keywords."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.editor import games, names
from rulewright.editor.cursor import Sight
from rulewright.editor.meanings import Kind, Meaning
from rulewright.i18n.voice import Voice
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.partial import CURSOR, Unfinished


@dataclass(frozen=True)
class Completion:
    """`text` takes the place of `span`, the word at the cursor."""

    span: Span
    text: str
    kind: Kind
    signature: str
    label: str | None


def completions(unfinished: Unfinished, sight: Sight | None, voice: Voice) -> list[Completion]:
    keywords = [games.keyword(word) for word in unfinished.keywords]
    offered: dict[str, Completion] = {}
    for found in (*(_visible(sight) if sight else ()), *keywords):
        text, said = found.name + found.suffix, voice.say(found.label or found.name)
        label = None if said == found.name else said
        offered.setdefault(
            text, Completion(unfinished.word, text, found.kind, found.signature, label)
        )
    return list(offered.values())


def _visible(sight: Sight) -> Iterator[Meaning]:
    """Without what belongs to a module that this line cannot count on."""
    seen = sight.seen
    for found in () if names.is_new(sight) else names.candidates(sight):
        is_hidden = seen and found.origin and not sight.context.sees(seen.origin, found.origin)
        is_displaced = found.name.startswith("game-")  # built in, and no rule can name it
        if not (is_hidden or is_displaced) and found.name not in (CURSOR, ast.BROKEN):
            yield found
