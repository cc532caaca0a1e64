"""What is shown of the name under the pointer, and where it is declared."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.checker import tables
from rulewright.editor.cursor import Sight
from rulewright.editor.meanings import Meaning
from rulewright.editor.notation import Notation
from rulewright.editor.odds import row_shares, sample_odds, total_odds
from rulewright.i18n.phrase import Joined, tr
from rulewright.i18n.triggers import trigger
from rulewright.i18n.voice import Voice
from rulewright.ir import program as p
from rulewright.ir import written
from rulewright.ir.selection import Selection
from rulewright.loading.loaded import Loaded
from rulewright.markdown import escaped
from rulewright.source import Span
from rulewright.syntax import ast

_MOST_ROWS = 20


@dataclass(frozen=True)
class Hover:
    """All plain text. After the `notes` come `rows`: odds, a table's rows or a preset's fields."""

    span: Span
    label: str | None
    signature: str
    notes: tuple[str, ...]
    rows: tuple[str, ...]

    def text(self, *, markdown: bool) -> str:
        plain = escaped if markdown else str
        parts = [
            f"**{escaped(self.label)}**" if self.label and markdown else self.label,
            f"```rulewright\n{self.signature}\n```" if markdown else self.signature,
            *map(plain, self.notes),
            "\n".join(f"- {plain(row)}" for row in self.rows),
        ]
        return "\n\n".join(filter(None, parts))


def hover(sight: Sight, found: Meaning, loaded: Loaded | None, voice: Voice) -> Hover:
    said = voice.say(found.label or found.name).strip()
    notes, signature, rows = list(_notes(sight, found, voice)), found.signature, list[str]()
    declared = None if found.name == "original" else found.declared
    module = declared.origin.module if declared else None
    selection = Selection(sight.program, sight.program.needed_by(module))
    if isinstance(declared, p.Preset):
        rows = list(_fields(selection, declared, voice))
    elif isinstance(declared, p.Ability) and (lasts := selection.lasts(declared)):
        signature += f"\n  lasts {lasts[0]} {lasts[1]}"
    elif isinstance(declared, p.Routine) and declared.kind == "table":
        rows = _rows(sight, selection, declared, voice)
    elif isinstance(declared, p.Routine) and loaded:
        odds = sample_odds(loaded, declared, voice)
        notes, rows = notes + odds[:1], odds[1:]
    label = said if said and said != found.name else None
    return Hover(sight.name.span, label, signature, tuple(notes), tuple(rows))


def keyword_hover(span: Span, found: Meaning, voice: Voice) -> Hover:
    return Hover(span, None, found.signature, tuple(map(voice.say, found.notes)), ())


def dice_hover(found: Notation, voice: Voice) -> Hover:
    """What the notation means, and the odds of its total."""
    odds = total_odds(found.formula, voice)
    notes = (*map(voice.say, found.meanings), *odds[:1])
    return Hover(found.span, None, found.written, notes, tuple(odds[1:]))


def _fields(selection: Selection, preset: p.Preset, voice: Voice) -> Iterator[str]:
    program = selection.program
    for name, value in selection.preset(preset.name).items():
        field = selection.field(program.entities[preset.entity].fields[name])
        yield voice.say(Joined((field.label, program.show_constant(field.type, value)), ": "))


def _rows(sight: Sight, selection: Selection, table: p.Routine, voice: Voice) -> list[str]:
    if table.versions[0].names is None:  # only what the cursor's line rolls has been checked
        tables.check_table(sight.context, table)
    rows, node = written.rows_of(selection, table), selection.top(table.versions).node
    assert isinstance(node, ast.Table)
    shown = []
    for row, share in zip(rows[:_MOST_ROWS], row_shares(rows, node.dice), strict=False):
        band = f"{written.chance_of(row)}: " if row.bands else ""
        shown.append(f"{band}{written.wording_of(row, voice)}{share and f' ({share})'}")
    more = len(rows) - len(shown)
    return [*shown, voice.say(tr("… and {count} more", count=more))] if more else shown


def _notes(sight: Sight, found: Meaning, voice: Voice) -> Iterator[str]:
    if found.when:
        yield trigger(map(voice.say, found.when), voice.say)
    yield from map(voice.say, found.notes)
    if found.origin and found.origin.module:
        yield voice.say(tr("Module: {name}", name=found.origin.module))
    if found.origin and found.origin.pack != next(reversed(sight.program.units)):
        yield voice.say(tr("Pack: {name}", name=found.origin.pack))


def definitions(sight: Sight, found: Meaning) -> list[Span]:
    """From a replacement's own name, the way leads to what it replaces."""
    places = [_name_in(place, found.name) for place in found.places]
    if sight.name.span in places:
        return places[: places.index(sight.name.span) or 1]
    return places


def _name_in(place: Span, name: str) -> Span:
    """The span of a parameter or an enum value goes on past its name."""
    is_wider = re.match(rf"{re.escape(name)}[\s:]", place.text)
    return Span(place.source, place.start, place.start + len(name)) if is_wider else place
