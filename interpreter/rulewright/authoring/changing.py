"""The homebrew with which an author starts to change something of a base pack.

It does what the base does. It is in the homebrew's language where the base has been translated, but
for the texts that rules compare.
"""

from __future__ import annotations

import os
import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeAlias

from rulewright.authoring.lookup import kind_of
from rulewright.checker.lints.bodies import Code
from rulewright.checker.lints.other_languages import compared_texts
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Report
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir.typed import SELF
from rulewright.ir.value import Value
from rulewright.loading.loaded import Loaded
from rulewright.source import Grid, Source, Span
from rulewright.syntax import ast
from rulewright.syntax.formatter import formatted
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.normalize import fold
from rulewright.translation.display import Translated

Changeable: TypeAlias = p.Routine | p.CardSet | p.Preset | p.Ability


def whole_of(program: p.Program, declared: Changeable) -> Changeable:
    """A move of an ability is changed with that ability."""
    if isinstance(declared, p.Routine) and declared.versions[0].holders:
        place = declared.versions[0].span
        for ability in program.abilities.values():
            parts = (part.node.extent for part in ability.parts)
            if any(it.source is place.source and it.start <= place.start < it.end for it in parts):
                return ability
    return declared


class Changes:
    """`voice` is in the homebrew's language."""

    def __init__(self, loaded: Loaded, voice: Translated) -> None:
        self.loaded, self.voice = loaded, voice

    def of(self, declared: Changeable) -> dict[str, bytes]:
        """The rule file, and then any spreadsheet that it reads, by their names in one folder.

        It is a copy that replaces the original. What has no text to copy, or has been replaced
        already, is wrapped or extended instead. Raises Unreadable.
        """
        program, name, word = self.loaded.program, declared.name, kind_of(declared)
        version, sheets, kept = declared.versions[-1], dict[str, bytes](), dict[str, str]()
        node, is_alone = version.node, len(declared.versions) == 1 or word == "table"
        if isinstance(declared, p.Routine) and not is_alone:
            note = tr(
                "`original` does all that `{name}` did. Add steps before or after it.", name=name
            )
            rules = _wrapper(declared)
        elif isinstance(node.span.source, Grid) or not is_alone:
            note = tr("What is written here is laid over `{name}`.", name=name)
            rules = "\n".join([f"extend {word} {name}", *_settings(declared), "end"])
        else:
            note = tr(
                "This takes the place of `{name}` from `{pack}`. Change what you like, or delete"
                " this file to have the original back.",
                name=name,
                pack=declared.origin.pack,
            )
            copy, kept = self._retold(node.extent)
            rules = "replace " + re.sub(r"^(?:hidden|replace)\s+", "", copy)
        if isinstance(node, ast.Table) and node.file:
            files = next(it.files for it in self.loaded.packs if it.id == version.origin.pack)
            grid = program.units[version.origin.pack].sheets[
                node.span.source.name, node.file.template
            ]
            path = os.path.relpath(grid.name, files.place).replace(os.sep, "/")
            own = name + posixpath.splitext(path)[1]
            sheet = "".join(node.file.template.partition("#")[1:]) if grid.is_workbook else ""
            rules, sheets[own] = (
                rules.replace(node.file.span.text, _quoted(own + sheet)),
                files.read(path),
            )
        notes = [
            tr(
                "“{text}” means “{meaning}”. Rules compare it, so keep it.",
                text=it,
                meaning=to,
            )
            for it, to in kept.items()
        ]
        return {f"{name}.rules": _tidy(self.voice, [note, *notes], rules).encode(), **sheets}

    def _retold(self, extent: Span) -> tuple[str, dict[str, str]]:
        """With the meanings of the texts that keep their wording. If the rules are in another
        language, their comments go."""
        source, pieces, at, kept = extent.source, list[str](), extent.start, dict[str, str]()
        tokens = (token for line in logical_lines(source) for token in line.tokens)
        for span in (it.span for it in tokens if extent.start <= it.span.start < extent.end):
            message = self.loaded.program.texts.get(span)
            if not message or not (translated := self.voice.words.get(message)):
                continue
            if span in self._compared:
                kept[message.source] = translated.source
            else:
                pieces += [source.text[at : span.start], _quoted(translated.source)]
                at = span.end
        text = "".join([*pieces, source.text[at : extent.end]])
        return (_without_comments(text) if pieces or kept else text), kept

    @cached_property
    def _compared(self) -> set[Span]:
        program, cells = self.loaded.program, self.loaded.start(Engine(self.loaded.select())).cells
        return compared_texts(Code(program, list(program.units)), cells)


def _wrapper(routine: p.Routine) -> str:
    names = [slot.name for slot in routine.slots if slot.name != SELF]
    call = f"original({', '.join(names)})"
    gives = "return " * (routine.versions[0].node.returns is not None)
    return f"replace {routine.kind} {routine.name}\n{gives}{call}\nend"


def _settings(declared: Changeable) -> Iterator[str]:
    """Its numbers, which are what an author most often wants to change."""
    values: dict[str, Value] = {}
    if isinstance(declared, p.CardSet):
        version = declared.versions[-1]
        yield f"copies {version.copies}"
        values = version.faces[declared.name].fields if declared.name in version.faces else {}
    elif isinstance(declared, p.Preset):
        values = declared.versions[-1].values
    yield from (f"{name} = {value}" for name, value in values.items() if type(value) is int)


def _quoted(template: str) -> str:
    inside = re.sub(r'\\.|"', lambda it: '\\"' if it[0] == '"' else it[0], template)
    return '"' + inside.replace("\n", "\\n") + '"'


def _without_comments(text: str) -> str:
    blanked, kept, at = fold(text).text, list[str](), 0
    for line in text.split("\n"):
        code = line[: len(blanked[at : at + len(line)].rstrip())]
        kept += [code] if code or not line.strip() else []
        at += len(line) + 1
    return "\n".join(kept)


def _tidy(voice: Translated, notes: Iterable[Phrase], rules: str) -> str:
    wrapped = (textwrap.wrap(voice.say(note), 66, break_on_hyphens=False) for note in notes)
    comment = [f"# {line}" for lines in wrapped for line in lines]
    text = "\n".join([*comment, rules.rstrip(), ""])
    return formatted(Source("", text), Report()) or text
