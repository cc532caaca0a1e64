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
from typing import Any

from rulewright.i18n.phrase import TOOL, Joined, Message, Named, Phrase, Text
from rulewright.runtime.texts import _Filled


def encode(value: Any) -> Any:
    match value:
        case Text():
            work = {"work": value.work} if isinstance(value, _Filled) else {}
            return {"text": str(value), "phrase": encode(value.phrase), **work}
        case str() | int() | None:
            return value
        case tuple() | list():
            return [encode(item) for item in value]
        case dict():
            return {"map": encode_each(value)}
        case Phrase(message, values):
            data: dict[str, Any] = {"say": message.source}
            if message.pack != TOOL:
                data["of"] = [message.language, message.pack, message.owner]
            if values:
                data["with"] = encode_each(values)
            return data
        case Named(id, label):
            return {"id": id, "label": encode(label)}
        case Joined(parts, separator):
            return {"join": encode(parts)} | ({"by": separator} if separator else {})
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
