"""A saved game's history as its readers get it. Text is put into the game's language when read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from rulewright.game.steps import Event
from rulewright.i18n.voice import Voice
from rulewright.saves.codec import decode
from rulewright.saves.history import Record
from rulewright.state.view import plain


@dataclass(frozen=True)
class Entry:
    """One thing in a game's log: a move, a corrected value, or a change of `rules`.

    A correction's `arguments` hold its path and value. `dice`, `draws` and `answers` are all that
    the move was given or rolled, in order. Numbers only grow, and are never used again.
    """

    number: int
    kind: Literal["move", "correction", "rules"]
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


class StoredEvent(Event):
    """An event that needs none of the rules that made it. Its `file` is named within its pack."""

    __slots__ = ("_record",)

    def __init__(self, record: Record, voice: Voice) -> None:
        self._record = record
        self._voice = voice

    @property
    def kind(self) -> str:
        return str(self._record["kind"])

    @property
    def text(self) -> str:
        return self._voice.say(decode(self._record["text"]))

    @property
    def file(self) -> str:
        return str(self._record.get("file", ""))

    @property
    def line(self) -> int:
        return int(self._record.get("line", 0))

    @property
    def level(self) -> int:
        return int(self._record.get("level", 0))

    @property
    def hidden(self) -> bool:
        return bool(self._record.get("hidden"))

    @property
    def details(self) -> dict[str, Any]:
        return _plain_each(self._record.get("details", {}))


def _plain_each(data: Record) -> dict[str, Any]:
    return {key: plain(decode(value)) for key, value in data.items()}


def entry_of(record: Record, voice: Voice) -> Entry:
    chance = record.get("chance", ())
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
    )
