"""A game's log as Markdown. Whatever a pack or a player wrote stays text in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulewright.game.log import Entry
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.markdown import escaped

_DEEPEST = 4  # readers of Markdown give up on lists that are nested much further


def markdown(title: str, entries: Iterable[Entry], voice: Voice) -> Iterator[str]:
    """In pieces, one for each entry."""
    yield f"# {escaped(title)}\n"
    for entry in entries:
        parts = [f"## {entry.number}. {escaped(entry.label)}", "\n".join(_events(entry, voice))]
        if entry.status == "abandoned":
            parts.append(escaped(voice.say(tr("The move is abandoned."))))
        elif entry.status in ("failed", "cancelled"):
            parts += map(escaped, (entry.reason or "", voice.say(tr("Nothing has changed."))))
        yield "".join(f"\n{part}\n" for part in parts if part)


def _events(entry: Entry, voice: Voice) -> Iterator[str]:
    """What a move calls is a list inside its own."""
    depth = -1
    for at, event in enumerate(entry.events):
        text = event.text
        if event.hidden or not text.strip() or (at == 0 and text == entry.label):
            continue
        if event.kind == "refusal":
            text = voice.say(tr("Refused: {reason}", reason=text))
        depth = max(min(event.level - (event.kind == "move"), depth + 1, _DEEPEST), 0)
        yield f"{'  ' * depth}- {escaped(text)}"
