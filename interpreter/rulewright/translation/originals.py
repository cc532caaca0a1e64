"""The texts of a pack that can be translated, with what a translator needs to know of each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rulewright.i18n.phrase import Message
from rulewright.ir.program import Program
from rulewright.ir.types import Type
from rulewright.source import Span
from rulewright.translation.entries import Key

_NOTE = re.compile(r"(?i)[#＃]\s*(?:translators?|переводчикам?|翻訳者へ?)\s*[:：]\s*(.*)")


@dataclass
class Original:
    """`values` is every path that a translation may use: the source's, and its entities' fields."""

    message: Message
    places: list[Span] = field(default_factory=list)
    values: dict[str, Type] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for place in self.places if (note := _note_at(place))))


def originals(program: Program, pack: str) -> dict[Key, Original]:
    """In the order of their files and lines."""
    found: dict[Key, Original] = {}
    own = [(span, text) for span, text in program.texts.items() if text.pack == pack]
    for span, message in sorted(own, key=lambda item: (item[0].source.name, item[0].start)):
        if message.source:
            original = Original(message, values=program.placeholders.get(message, {}))
            found.setdefault((message.owner, message.source), original).places.append(span)
    return found


def _note_at(span: Span) -> str | None:
    """A `# translators: …` comment at the end of the text's line, or in the comments above it."""
    source, line = span.source, span.line
    if found := _NOTE.search(source.line_text(line), span.column - 1 + len(span.text)):
        return found[1].strip()
    above: list[str] = []
    while (line := line - 1) and (text := source.line_text(line).strip()).startswith(("#", "＃")):
        if found := _NOTE.match(text):
            return " ".join([found[1].strip(), *above])
        above.insert(0, text[1:].strip())
    return None
