"""What is shown of the name under the pointer, and where it is declared."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.editor.cursor import Sight
from rulewright.editor.meanings import Meaning
from rulewright.editor.odds import sample_odds
from rulewright.i18n.phrase import tr
from rulewright.i18n.triggers import trigger
from rulewright.i18n.voice import Voice
from rulewright.loading.loaded import Loaded
from rulewright.markdown import escaped
from rulewright.source import Span


@dataclass(frozen=True)
class Hover:
    """All plain text. If there are `odds`, the last of the `notes` is their heading."""

    span: Span
    label: str | None
    signature: str
    notes: tuple[str, ...]
    odds: tuple[str, ...]

    def text(self, *, markdown: bool) -> str:
        plain = escaped if markdown else str
        parts = [
            f"**{escaped(self.label)}**" if self.label and markdown else self.label,
            f"```rulewright\n{self.signature}\n```" if markdown else self.signature,
            *map(plain, self.notes),
            "\n".join(f"- {plain(row)}" for row in self.odds),
        ]
        return "\n\n".join(filter(None, parts))


def hover(sight: Sight, found: Meaning, loaded: Loaded | None, voice: Voice) -> Hover:
    said = voice.say(found.label or found.name).strip()
    routine = None if found.name == "original" else found.routine
    odds = sample_odds(loaded, routine, voice) if loaded and routine else []
    notes = (*_notes(sight, found, voice), *odds[:1])
    label = said if said and said != found.name else None
    return Hover(sight.name.span, label, found.signature, notes, tuple(odds[1:]))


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
