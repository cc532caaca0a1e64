"""Checking a YAML tree against one of our JSON Schemas, with messages of our own.

A scalar has no type until the schema asks for one, and each fault needs its place and its repair,
so the tree is walked here. A test holds the schemas to the keywords of `Schema`.
"""

from __future__ import annotations

import json
import re
from functools import cache
from typing import Literal, TypedDict, assert_never, cast

from rulewright.caching.memory import remembered
from rulewright.diagnostics import Report, listed, nearest, suggest
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, quote_it, read_yaml, to_python
from rulewright.resources import data_folder
from rulewright.source import Source

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")


class Schema(TypedDict, total=False):
    type: str | list[str]
    enum: list[str]
    pattern: str
    minimum: int
    minLength: int
    minItems: int
    items: Schema
    required: list[str]
    properties: dict[str, Schema]
    additionalProperties: Schema | Literal[False]
    propertyNames: Schema
    examples: list[str | int]


@cache
def _schema(name: str) -> Schema:
    """With each `$ref` replaced by what it names."""
    text = (data_folder("grammar") / f"{name}.schema.json").read_text("utf-8")
    parts: list[dict[str, str]] = []

    def noted(part: dict[str, str]) -> dict[str, str]:
        parts.append(part)
        return part

    root = json.loads(text, object_hook=noted)
    for part in parts:
        if "$ref" in part:
            part.update(root["$defs"][part.pop("$ref").rpartition("/")[2]])
    return cast(Schema, root)


def _read_document(source: Source, name: str, report: Report) -> Entries | None:
    """A YAML file, if it fits the schema `name`.

    Only the schema can tell whether `- 注意：罠` is a key with its value, or a text.
    """
    document = _fitting(read_yaml(source, as_keys := Report()), name, as_keys)
    if document is None and "：" in source.text:
        tree = read_yaml(source, as_text := Report(), colons_in_text=True)
        if (document := _fitting(tree, name, as_text)) is not None:
            report.add(*as_text)
            return document
    report.add(*as_keys)
    return document


def _fitting(tree: Node | None, name: str, report: Report) -> Entries | None:
    if tree is None:
        return None
    _check(tree, _schema(name), tr("this file"), faults := Report())
    report.add(*faults)
    return tree if isinstance(tree, Entries) and not faults.has_errors else None


read_document = remembered(_read_document, on_disk=True)


def _check(node: Node, schema: Schema, subject: Phrase, report: Report) -> None:
    wanted = schema.get("type", [])
    kinds, value = [wanted] if isinstance(wanted, str) else wanted, node
    if isinstance(node, Scalar) and node.is_blank and kinds and {*kinds} <= {"object", "array"}:
        value = Entries((), node.span) if wanted == "object" else Items((), node.span)
    match value:
        case Entries():
            kind, fits = "object", "enum" not in schema
            _check_entries(value, schema, report)
        case Items():
            kind, fits = "array", "enum" not in schema
            fits &= len(value.items) >= schema.get("minItems", 0)
            for item in value.items if "items" in schema else ():
                _check(item, schema["items"], subject, report)
        case Scalar() if wanted == "integer" and _WHOLE_NUMBER.fullmatch(value.text):
            kind, fits = "integer", "minimum" not in schema or int(value.text) >= schema["minimum"]
        case Scalar():
            kind, fits = "string", _text_fits(value.text, schema)
        case _:
            assert_never(value)
    if kinds and kind not in kinds:
        problem = tr("{subject} must hold {kinds}", subject=subject, kinds=_in_words(kinds))
    elif fits:
        return
    elif isinstance(node, Scalar) and node.text:
        problem = tr("{subject} cannot be `{value}`", subject=subject, value=node.text)
    else:
        problem = tr("{subject} cannot be empty", subject=subject)
    report.error("bad-value", node.span, problem, _repair(node, schema))


def _text_fits(text: str, schema: Schema) -> bool:
    shaped = "pattern" not in schema or bool(re.search(schema["pattern"], text))
    return shaped and len(text) >= schema.get("minLength", 0) and text in schema.get("enum", [text])


def _check_entries(node: Entries, schema: Schema, report: Report) -> None:
    known, other = schema.get("properties", {}), schema.get("additionalProperties", Schema())
    if missing := [key for key in schema.get("required", ()) if not node.get(key)]:
        meant = {nearest(key.text, known) for key, _ in node.entries if key.text not in known}
        if missing := [key for key in missing if key not in meant]:
            lines = (f"{key}: {known[key].get('examples', ['…'])[0]}" for key in missing)
            problem = tr("this lacks {keys}", keys=listed(missing))
            repair = tr("add {lines}", lines=listed(lines))
            report.error("missing-key", node.span, problem, repair)
    for key, value in node.entries:
        inner, names = known.get(key.text, other), schema.get("propertyNames")
        if inner is False or (names and not _text_fits(key.text, names)):
            repair = _repair(key, names) if names else suggest(key.text, known, at=key.span)
            problem = tr("`{key}` is not a key here", key=key.text)
            report.error("unknown-key", key.span, problem, repair)
        elif inner:
            subject = tr("`{name}`", name=key.text) if key.text else tr("this file")
            _check(value, inner, subject, report)


def _in_words(kinds: list[str]) -> Joined:
    words = {
        "object": tr("lines of `key: value`"),
        "array": tr("a list"),
        "integer": tr("a whole number"),
        "string": tr("a text"),
    }
    return Joined(tuple(words[kind] for kind in kinds if kind in words), " / ")


def _repair(node: Node, schema: Schema) -> Phrase:
    if "enum" in schema:
        return suggest(str(to_python(node)), schema["enum"], at=node.span)
    if examples := schema.get("examples"):
        return tr("for example `{example}`", example=examples[0])
    return quote_it()
