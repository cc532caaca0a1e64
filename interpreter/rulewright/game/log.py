"""A saved game's history as its readers get it: entries, or Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.game.steps import Event
from rulewright.i18n.phrase import Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.markdown import escaped
from rulewright.saves.codec import decode
from rulewright.saves.history import Record
from rulewright.state.view import plain

_DEEPEST = 4  # readers of Markdown give up on lists that are nested much further


@dataclass(frozen=True)
class Secrets:
    """Who may see an entry's value and reason, and each of its arguments. None is everybody."""

    privy: list[str] | None
    arguments: dict[str, list[str]]


@dataclass(frozen=True)
class Entry:
    """One thing in a game's log: its `start`, a move, a corrected value, or a change of `rules`.

    A correction's `arguments` hold its path and value. `dice`, `draws` and `answers` are all that
    the move was given or rolled, in order. Numbers only grow, and are never used again.
    """

    number: int
    kind: Literal["start", "move", "correction", "rules"]
    move: str | None
    label: str
    arguments: dict[str, Any]
    status: Literal["done", "refused", "failed", "abandoned", "cancelled", "undone"]
    outcome: str | None
    value: Any
    reason: str | None
    events: list[Event]
    dice: list[int]
    draws: list[str]
    answers: list[Any]
    value_text: str | None = None  # as a `Step` has it
    secrets: Secrets | None = field(default=None, repr=False)
    amends: bool = False  # it was to take the place of a move that had been done


class StoredEvent(Event):
    """An event that needs none of the rules that made it. Its `file` is named within its pack."""

    __slots__ = ("_record", "file", "hidden", "kind", "level", "line")
    kind: str
    file: str
    line: int
    level: int
    hidden: bool

    def __init__(self, record: Record, voice: Voice) -> None:
        self._record, self._voice = record, voice
        self.kind, self.hidden = record["kind"], bool(record.get("hidden"))
        self.file, self.line = record.get("file", ""), record.get("line", 0)
        self.level = record.get("level", 0)

    @property
    def text(self) -> str:
        return self._voice.say(decode(self._record["text"]))

    @property
    def brief(self) -> str | None:
        brief = None if self.hidden else self._record.get("brief", self._record["text"])
        return None if brief is None else self._voice.say(decode(brief))

    @property
    def details(self) -> dict[str, Any]:
        return _plain_each(self._record.get("details", {}))

    @property
    def audience(self) -> list[str] | None:
        return self._record.get("audience")

    def seen_by(self, viewer: str | None) -> Event | None:
        if self.audience is None or viewer in self.audience:
            return self
        outside = self._record.get("outside")
        return StoredEvent(outside, self._voice) if outside else None


def _plain_each(data: Record) -> dict[str, Any]:
    return {key: plain(decode(value)) for key, value in data.items()}


def entry_of(record: Record, voice: Voice) -> Entry:
    chance, secrets = record.get("chance", ()), record.get("secrets")
    return Entry(
        record["number"],
        record["kind"],
        record.get("move"),
        voice.say(decode(record["label"])),
        _plain_each(record.get("arguments", {})),
        "undone" if record.get("undone") else record["status"],
        record.get("outcome"),
        plain(decode(record.get("value"))),
        voice.say(decode(record["reason"])) if "reason" in record else None,
        [StoredEvent(event, voice) for event in record["events"]],
        [result for result in chance if isinstance(result, int)],
        [result for result in chance if isinstance(result, str)],
        plain(decode(record.get("answers", []))),
        voice.say(decode(record["row"])) if "row" in record else None,
        None if secrets is None else Secrets(secrets.get("privy"), secrets.get("arguments", {})),
        bool(record.get("amends")),
    )


def marked(event: Event, text: str) -> Shown:
    """An event's line, with what its words alone do not tell."""
    if event.kind == "refusal":
        return tr("Refused: {reason}", reason=text)
    is_assumed = event.kind == "choice" and event.details.get("assumed")
    return tr("{answer} (assumed)", answer=text) if is_assumed else text


def without_bare_headings(told: Sequence[Event], *, goes_on: bool = False) -> list[Event]:
    """Less the name of each called move that has no line under it. If the move `goes_on`, a name
    at the very end stays, for the question that follows."""
    kept: list[Event] = []
    for event in reversed(told):
        if event.kind == "move" and event.level:
            heads = kept[-1].level - (kept[-1].kind == "move") >= event.level if kept else goes_on
            if not heads:
                continue
        kept.append(event)
    return kept[::-1]


def markdown(title: str, entries: Iterable[Entry], voice: Voice) -> Iterator[str]:
    """In pieces, one for each entry. Whatever a pack or a player wrote stays text in it."""
    yield f"# {escaped(title)}\n"
    for entry in entries:
        parts = [f"## {entry.number}. {escaped(entry.label)}", "\n".join(_bullets(entry, voice))]
        if entry.value_text is not None:
            parts.append(escaped(entry.value_text))
        elif entry.status == "abandoned":
            parts.append(escaped(voice.say(tr("The move is abandoned."))))
        elif entry.status in ("failed", "cancelled"):
            parts += map(escaped, (entry.reason or "", voice.say(tr("Nothing has changed."))))
        yield "".join(f"\n{part}\n" for part in parts if part)


def _bullets(entry: Entry, voice: Voice) -> Iterator[str]:
    """What a move calls is a list inside its own."""
    depth = -1
    has_title = bool(entry.events) and entry.events[0].text == entry.label
    told = [it for it in entry.events[has_title:] if not it.hidden and it.text.strip()]
    for event in without_bare_headings(told):
        depth = max(min(event.level - (event.kind == "move"), depth + 1, _DEEPEST), 0)
        yield f"{'  ' * depth}- {escaped(voice.say(marked(event, event.text)))}"
