"""What is shown of the name under the pointer, and where it is declared."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from rulewright.diagnostics import Report
from rulewright.i18n.phrase import tr
from rulewright.i18n.triggers import trigger
from rulewright.i18n.voice import Voice
from rulewright.lsp import names
from rulewright.lsp.documents import Buffer, Desk
from rulewright.lsp.meanings import Meaning
from rulewright.lsp.playing import Table
from rulewright.lsp.sight import Sight, sight_at
from rulewright.source import Span
from rulewright.syntax.partial import parse_loosely

# What Markdown would read as markup, or make a link of.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.I)


def _meant(desk: Desk, buffer: Buffer, offset: int) -> tuple[Sight, Meaning] | None:
    sight = sight_at(desk, buffer, parse_loosely(buffer.source, Report()), offset)
    found = names.meaning(sight) if sight else None
    return (sight, found) if sight and found else None


def definitions(desk: Desk, buffer: Buffer, offset: int) -> list[lsp.Location]:
    """From a replacement's own name, the way leads to what it replaces."""
    if (meant := _meant(desk, buffer, offset)) is None:
        return []
    sight, found = meant
    places = [_name_in(place, found.name) for place in found.places]
    if sight.name.span in places:
        places = places[: places.index(sight.name.span) or 1]
    return [location for place in places if (location := desk.location(place))]


def _name_in(place: Span, name: str) -> Span:
    """The span of a parameter or an enum value goes on past its name."""
    is_wider = re.match(rf"{re.escape(name)}[\s:]", place.text)
    return Span(place.source, place.start, place.start + len(name)) if is_wider else place


def hover(
    desk: Desk, buffer: Buffer, offset: int, table: Table, markdown: bool
) -> lsp.Hover | None:
    if (meant := _meant(desk, buffer, offset)) is None:
        return None
    sight, found = meant
    voice, plain = table.voice, escaped if markdown else str
    label = voice.say(found.label or found.name).strip()
    parts = [f"```rulewright\n{found.signature}\n```" if markdown else found.signature]
    if label and label != found.name:
        parts.insert(0, f"**{escaped(label)}**" if markdown else label)
    parts += map(plain, _notes(sight, found, voice))
    if found.routine and found.name != "original" and (odds := table.odds(found.routine)):
        heading, rows = odds
        parts += [plain(heading), "\n".join(f"- {plain(row)}" for row in rows)]
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    return lsp.Hover(lsp.MarkupContent(kind, "\n\n".join(parts)), desk.range(sight.name.span))


def _notes(sight: Sight, found: Meaning, voice: Voice) -> Iterator[str]:
    if found.when:
        yield trigger(map(voice.say, found.when), voice.say)
    yield from map(voice.say, found.notes)
    if found.origin and found.origin.module:
        yield voice.say(tr("Module: {name}", name=found.origin.module))
    if found.origin and found.origin.pack != next(reversed(sight.program.units)):
        yield voice.say(tr("Pack: {name}", name=found.origin.pack))


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
