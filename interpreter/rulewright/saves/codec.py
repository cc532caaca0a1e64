"""Values and wordings as JSON, and back. Part of the file format: add shapes, never change one.

Numbers, booleans, `none`, ids and a player's own text are themselves, and a list is an array.
Everything else is an object, told apart by the first key here:

    {"text": wording, "phrase": …, "work": 12}          a pack's text that a rule holds
    {"say": template, "of": [language, pack, owner], "with": {placeholder: …}}
    {"map": {key: …}}                                   several values of a correction
    {"id": id, "label": …}
    {"join": […], "by": separator}
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from rulewright.i18n.phrase import TOOL, Joined, Message, Named, Phrase, Text
from rulewright.runtime.texts import _Filled

_LONG = 200  # characters. Inside another text, a longer one is kept as its phrase alone
_INTRICATE = 300  # work, about 100 parts. In an event, a text of more is kept as its wording alone


def encode(value: Any, within: Literal["event", "text"] | None = None) -> Any:
    """`within` keeps a text that grows by quoting itself, such as a journal, from being written
    out again at every level and in every event."""
    match value:
        case Text():
            work = {"work": value.work} if isinstance(value, _Filled) else {}
            if within == "event" and work.get("work", 0) > _INTRICATE:
                return str(value)
            phrase = encode(value.phrase, "text")
            if within == "text" and len(value) > _LONG:
                return phrase
            return {"text": str(value), "phrase": phrase, **work}
        case str() | int() | None:
            return value
        case tuple() | list():
            return [encode(item, within) for item in value]
        case dict():
            return {"map": {key: encode(item, within) for key, item in value.items()}}
        case Phrase(message, values):
            data: dict[str, Any] = {"say": message.source}
            if message.pack != TOOL:
                data["of"] = [message.language, message.pack, message.owner]
            if values:
                data["with"] = {key: encode(item, within) for key, item in values.items()}
            return data
        case Named(id, label):
            return {"id": id, "label": encode(label, within)}
        case Joined(parts, separator):
            return {"join": encode(parts, within)} | ({"by": separator} if separator else {})
    raise TypeError(f"a {type(value).__name__} cannot be saved")


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return tuple([decode(item) for item in data])
    if not isinstance(data, dict):
        return data
    if "work" in data:
        filled = _Filled(data["text"], decode(data["phrase"]))
        filled.work = data["work"]
        return filled
    if "text" in data:
        return Text(data["text"], decode(data["phrase"]))
    if "say" in data:
        return Phrase(Message(data["say"], *data.get("of", ())), decode_each(data.get("with", {})))
    if "map" in data:
        return decode_each(data["map"])
    if "id" in data:
        return Named(data["id"], decode(data["label"]))
    return Joined(decode(data["join"]), data.get("by", ""))


def encode_each(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: encode(value) for key, value in values.items()}


def decode_each(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: decode(value) for key, value in data.items()}
