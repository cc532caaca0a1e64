"""The texts of a pack that can be translated, with what a translator needs to know of each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rulewright.i18n.phrase import Message
from rulewright.i18n.template import Template, keyed, parse_template, path_of, placeholders
from rulewright.ir.program import Program
from rulewright.ir.types import Type
from rulewright.source import Grid, Span
from rulewright.translation.entries import Key

_NOTE = re.compile(r"(?i)[#＃]\s*(?:translators?|переводчикам?|翻訳者へ?)\s*[:：]\s*(.*)")


@dataclass
class Original:
    """`values` is every path that a translation may use: the source's, and its entities' fields.

    `rolls` are those of them that are dice or tables.
    """

    message: Message
    places: list[Span] = field(default_factory=list)
    values: dict[str, Type] = field(default_factory=dict)
    rolls: frozenset[str] = frozenset()

    def read(self, text: str) -> Template:
        """The source or a translation, with each roll under its own key. Raises TemplateError."""
        template = parse_template(text)
        return keyed(template, lambda key: path_of(key) in self.rolls) if self.rolls else template

    @property
    def notes(self) -> list[str]:
        notes = [note for place in self.places if (note := _note_at(place))]
        for found in placeholders(self.read(self.message.source)) if self.rolls else ():
            if found.path.endswith("#2"):
                first, second = f"{{{path_of(found.path)}}}", f"{{{found.path}}}"
                notes.append(f"To put the second {first} before the first, write it as {second}.")
        return list(dict.fromkeys(notes))


def originals(program: Program, pack: str) -> dict[Key, Original]:
    """In the order of their files and lines."""
    found: dict[Key, Original] = {}
    own = [(span, text) for span, text in program.texts.items() if text.pack == pack]
    for span, message in sorted(own, key=lambda item: _order(item[0])):
        if message.source:
            values, rolls = program.placeholders.get(message, {}), program.rolls.get(message, ())
            original = Original(message, values=values, rolls=frozenset(rolls))
            found.setdefault((message.owner, message.source), original).places.append(span)
    return found


def _order(span: Span) -> tuple[str, str, int]:
    """The sheets of a workbook share its name, and are kept apart."""
    line = span.source.named_at if isinstance(span.source, Grid) else None
    return span.source.name, line.text if line else "", span.start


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
