"""Values and wordings as JSON, and back. Part of the file format: add shapes, never change one.

Numbers, booleans, `none`, ids and a player's own text are themselves, and a list is an array.
Everything else is an object, told apart by the first key here:

    {"text": wording, "phrase": …, "work": 12}          a pack's text that a rule holds
    {"say": template, "of": [language, pack, owner], "with": {placeholder: …}}
    {"map": {key: …}}                                   several values of a correction
    {"id": id, "label": …}
    {"join": […], "by": separator}
    {"layers": […, value]}                              a deep value, after phrases cut out of it
    {"layer": 0}                                        where one of those belongs
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from rulewright.i18n.phrase import TOOL, Joined, Message, Named, Phrase, Text
from rulewright.runtime.quoting import LONG
from rulewright.runtime.texts import Filled

_INTRICATE = 300  # work, about 100 parts. In an event, a text of more is kept as its wording alone
_DEEPEST = 20  # phrases in one another. How deep JSON may nest depends on the Python and the system

_Within: TypeAlias = Literal["event", "text"] | None


def work_of(text: Text) -> int | None:
    return text.work if isinstance(text, Filled) else None


def text_of(wording: str, phrase: Phrase, work: int | None) -> Text:
    if work is None:
        return Text(wording, phrase)
    filled = Filled(wording, phrase)
    filled.work = work
    return filled


def encode(value: object, within: _Within = None) -> Any:
    """`within` keeps a text that grows by quoting itself, such as a journal, from being written
    out again at every level and in every event."""
    layers: list[Any] = []
    data = _encode(value, within, layers, 0)
    return {"layers": [*layers, data]} if layers else data


def _encode(value: object, within: _Within, layers: list[Any], depth: int) -> Any:
    match value:
        case Text():
            work = work_of(value)
            if within == "event" and (work or 0) > _INTRICATE:
                return str(value)
            phrase = _encode(value.phrase, "text", layers, depth)
            if within == "text" and len(value) > LONG:
                return phrase
            return {"text": str(value), "phrase": phrase} | ({} if work is None else {"work": work})
        case str() | int() | None:
            return value
        case tuple() | list():
            return [_encode(item, within, layers, depth) for item in value]
        case dict():
            return {"map": {k: _encode(item, within, layers, depth) for k, item in value.items()}}
        case Phrase() if depth == _DEEPEST:
            layers.append(_encode(value, within, layers, 0))
            return {"layer": len(layers) - 1}
        case Phrase(message, values):
            data: dict[str, Any] = {"say": message.source}
            if message.pack != TOOL:
                data["of"] = [message.language, message.pack, message.owner]
            if values:
                data["with"] = {k: _encode(v, within, layers, depth + 1) for k, v in values.items()}
            return data
        case Named(id, label):
            return {"id": id, "label": _encode(label, within, layers, depth)}
        case Joined(parts, separator):
            joined = _encode(parts, within, layers, depth)
            return {"join": joined} | ({"by": separator} if separator else {})
    raise TypeError(f"a {type(value).__name__} cannot be saved")


def decode(data: Any, layers: Sequence[Any] = ()) -> Any:
    if isinstance(data, list):
        return tuple([decode(item, layers) for item in data])
    if not isinstance(data, dict):
        return data
    if "text" in data:
        return text_of(data["text"], decode(data["phrase"], layers), data.get("work"))
    if "say" in data:
        values = {key: decode(item, layers) for key, item in data.get("with", {}).items()}
        return Phrase(Message(data["say"], *data.get("of", ())), values)
    if "map" in data:
        return {key: decode(item, layers) for key, item in data["map"].items()}
    if "id" in data:
        return Named(data["id"], decode(data["label"], layers))
    if "layer" in data:
        return layers[data["layer"]]
    if "layers" in data:
        decoded: list[Any] = []
        for layer in data["layers"]:
            decoded.append(decode(layer, decoded))
        return decoded[-1]
    return Joined(decode(data["join"], layers), data.get("by", ""))


def encode_each(values: Mapping[str, object]) -> dict[str, Any]:
    return {key: encode(value) for key, value in values.items()}


def decode_each(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: decode(value) for key, value in data.items()}
