"""A game's log as Markdown. Whatever a pack or a player wrote stays text in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.markdown import escaped
from rulewright.saves.codec import decode
from rulewright.saves.history import Record

_DEEPEST = 4  # readers of Markdown give up on lists that are nested much further


def markdown(title: str, entries: Iterable[Record], voice: Voice) -> Iterator[str]:
    """In pieces, one for each entry."""
    yield f"# {escaped(title)}\n"
    for entry in entries:
        label = voice.say(decode(entry["label"]))
        events = "\n".join(_events(entry["events"], label, voice))
        parts = [f"## {entry['number']}. {escaped(label)}", events]
        if entry["status"] == "abandoned":
            parts.append(escaped(voice.say(tr("The move is abandoned."))))
        elif entry["status"] in ("failed", "cancelled"):
            told = decode(entry["reason"]), tr("Nothing has changed.")
            parts += [escaped(voice.say(text)) for text in told]
        yield "".join(f"\n{part}\n" for part in parts if part)


def _events(events: Iterable[Record], label: str, voice: Voice) -> Iterator[str]:
    """What a move calls is a list inside its own."""
    depth = -1
    for at, event in enumerate(events):
        text = voice.say(decode(event["text"]))
        if event.get("hidden") or not text.strip() or (at == 0 and text == label):
            continue
        if event["kind"] == "refusal":
            text = voice.say(tr("Refused: {reason}", reason=text))
        depth = max(min(event.get("level", 0) - (event["kind"] == "move"), depth + 1, _DEEPEST), 0)
        yield f"{'  ' * depth}- {escaped(text)}"
