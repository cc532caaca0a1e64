"""The texts of a pack that can be translated, with what a translator needs to know of each."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field

from rulewright.i18n.phrase import TOOL, Message, Phrase, Shown, tr
from rulewright.i18n.template import Template, keyed, parse_template, path_of, placeholders
from rulewright.i18n.voice import ENGLISH, Voice
from rulewright.ir.program import Program
from rulewright.ir.types import Type
from rulewright.source import Grid, Span
from rulewright.translation import uses
from rulewright.translation.entries import Key, context
from rulewright.translation.unlabelled import names_in_play
from rulewright.translation.uses import Use

_NOTE = re.compile(r"(?i)[#＃]\s*(?:translators?|переводчикам?|翻訳者へ?)\s*[:：]\s*(.*)")


@dataclass
class Original:
    """`values` is every path that a translation may use: the source's, and its entities' fields.

    `rolls` are those of them that are dice or tables. Its `twins` have the same wording and use in
    the same declaration, and so the same translation.
    """

    message: Message
    places: list[Span] = field(default_factory=list)
    values: dict[str, Type] = field(default_factory=dict)
    rolls: frozenset[str] = frozenset()
    use: Use | None = None
    module: str | None = None
    is_a_name: bool = False  # that has no label
    twins: list[Message] = field(default_factory=list)
    hints: tuple[Phrase, ...] = ()  # for the translator into one language

    @property
    def is_optional(self) -> bool:
        """A translation is whole without the names that have no label, and the tool's words."""
        return self.is_a_name or self.message.pack == TOOL

    def read(self, text: str) -> Template:
        """The source or a translation, with each roll under its own key. Raises TemplateError."""
        template = parse_template(text)
        return keyed(template, lambda key: path_of(key) in self.rolls) if self.rolls else template

    def notes(self, voice: Voice = ENGLISH, *, with_module: bool = True) -> list[str]:
        """A file has them in English, by which they are told from a translator's own."""
        notes: list[Shown] = [self.use.note] if self.use else []
        notes += [uses.UNLABELLED] * self.is_a_name
        if self.module and with_module:
            notes.append(tr("In the module {module}", module=self.module))
        notes += [note for place in self.places if (note := _note_at(place))]
        for found in placeholders(self.read(self.message.source)) if self.rolls else ():
            if found.path.endswith("#2"):
                note_of_order = tr(
                    "To put the second {first} before the first, write it as {second}.",
                    first=f"{{{path_of(found.path)}}}",
                    second=f"{{{found.path}}}",
                )
                notes.append(note_of_order)
        return list(dict.fromkeys(map(voice.say, (*notes, *self.hints))))


def unspaced(note: str) -> str:
    """The same however a PO editor has wrapped it."""
    return "".join(note.split())


_FIXED_NOTES = frozenset(unspaced(note.message.source) for note in uses.NOTES)
_MADE_NOTE = re.compile(r"Inthemodule[\w・-]+|Thetextofthefield`[^`]+`")


def is_our_note(unspaced: str) -> bool:
    """Whether `translate` may have written it of its own accord."""
    return unspaced in _FIXED_NOTES or bool(_MADE_NOTE.fullmatch(unspaced))


def originals(program: Program, pack: str) -> dict[Key, Original]:
    """In the order of their files and lines. Where a declaration has one wording in several uses,
    each has its mark in its context."""
    use_at = uses.uses_in(program.units[pack])
    names = {span: it for span, it in program.names.items() if it.pack == pack}
    seen = names_in_play(program) if names else set()
    own = [(span, it, False) for span, it in program.texts.items() if it.pack == pack and it.source]
    own += [(span, it, True) for span, it in names.items() if it in seen]
    by_use: dict[tuple[str, str, str], Original] = {}
    for span, message, is_a_name in sorted(own, key=lambda item: _order(item[0])):
        owner, values = message.first_use.owner, program.placeholders.get(message, {})
        use = use_at.get(span) or {"pack": uses.TITLE, "start": uses.SAMPLE}.get(
            owner.split()[0], uses.OTHER
        )
        if (original := by_use.get(key := (owner, use.mark, message.source))) is None:
            rolls, module = (
                frozenset(program.rolls.get(message, ())),
                program.modules_of.get(message),
            )
            original = by_use[key] = Original(message, [], values, rolls, use, module, is_a_name)
        elif message != original.message:
            original.twins.append(message)
            original.values = {path: it for path, it in original.values.items() if path in values}
        original.places.append(span)
    counts = Counter((owner, wording) for owner, _, wording in by_use)
    return {
        (context(owner, mark if counts[owner, wording] > 1 else ""), wording): original
        for (owner, mark, wording), original in by_use.items()
    }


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
