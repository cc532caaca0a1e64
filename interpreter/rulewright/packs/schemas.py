"""Checking a YAML tree against one of our JSON Schemas, with messages of our own."""

from __future__ import annotations

import json
import re
from functools import cache
from typing import Any

from rulewright.caching.memory import remembered
from rulewright.diagnostics import Report, listed, nearest, suggest
from rulewright.i18n.phrase import Joined, Phrase, tr
from rulewright.packs.yaml_tree import Entries, Items, Node, Scalar, read_yaml
from rulewright.resources import data_folder
from rulewright.source import Source, Span

Schema = dict[str, Any]


@cache
def _validator(name: str) -> Any:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    schema = json.loads((data_folder("grammar") / f"{name}.schema.json").read_text("utf-8"))
    return Draft202012Validator(schema, registry=Registry())  # an empty registry fetches nothing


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
    validator = _validator(name)
    faults = list(validator.iter_errors(_typed(tree, validator.schema, validator.schema)))
    for fault in faults:
        _explain(fault, tree, report)
    return tree if isinstance(tree, Entries) and not faults else None


read_document = remembered(_read_document, on_disk=True)


def _typed(node: Node, schema: Schema, root: Schema) -> Any:
    """Plain data, in which a scalar is a number only where the schema wants one."""
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    if isinstance(node, Items):
        return [_typed(item, schema.get("items", {}), root) for item in node.items]
    if isinstance(node, Entries):
        named, other = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {k.text: _typed(v, named.get(k.text, other), root) for k, v in node.entries}
    wanted = schema.get("type")
    if wanted == "integer" and re.fullmatch(r"[+-]?\d{1,18}", node.text):
        return int(node.text)
    if node.is_blank and wanted in ("object", "array"):
        return {} if wanted == "object" else []
    return node.text


def _explain(fault: Any, tree: Node, report: Report) -> None:
    node, name = tree, None
    for step in fault.absolute_path:
        inner = (
            node.items[step]
            if isinstance(node, Items)
            else isinstance(node, Entries) and node.get(step)
        )
        node, name = inner or node, step if isinstance(step, str) else name
    keys = [key for key, _ in node.entries] if isinstance(node, Entries) else []
    known = fault.schema.get("properties", {})
    if fault.validator == "additionalProperties":
        for key in keys:
            if key.text not in known:
                problem = tr("`{key}` is not a key here", key=key.text)
                report.error(
                    "unknown-key", key.span, problem, suggest(key.text, known, at=key.span)
                )
    elif fault.validator == "required":
        meant = {nearest(key.text, known) for key in keys if key.text not in known}
        missing = [k for k in fault.validator_value if k not in fault.instance and k not in meant]
        if missing:
            example = known[missing[0]].get("examples", ["…"])[0]
            repair = tr("add `{key}: {example}`", key=missing[0], example=example)
            report.error(
                "missing-key", node.span, tr("this lacks {keys}", keys=listed(missing)), repair
            )
    elif "propertyNames" in fault.schema_path:
        span = next(key.span for key in keys if key.text == fault.instance)
        report.error(
            "unknown-key",
            span,
            tr("`{key}` is not a key here", key=fault.instance),
            _example(fault, span),
        )
    else:
        report.error(
            "bad-value", node.span, _wrong_value(fault, node, name), _example(fault, node.span)
        )


def _wrong_value(fault: Any, node: Node, name: str | None) -> Phrase:
    subject = tr("`{name}`", name=name) if name else tr("this file")
    if fault.validator == "type":
        words = {
            "object": tr("lines of `key: value`"),
            "array": tr("a list"),
            "integer": tr("a whole number"),
            "string": tr("a text"),
        }
        wanted = (
            fault.validator_value
            if isinstance(fault.validator_value, list)
            else [fault.validator_value]
        )
        kinds = Joined(tuple(words[kind] for kind in wanted if kind in words), " / ")
        return tr("{subject} must hold {kinds}", subject=subject, kinds=kinds)
    if isinstance(node, Scalar) and node.text:
        return tr("{subject} cannot be `{value}`", subject=subject, value=node.text)
    return tr("{subject} cannot be empty", subject=subject)


def _example(fault: Any, span: Span | None) -> Phrase:
    if fault.validator == "enum":
        return suggest(str(fault.instance), fault.validator_value, at=span)
    if examples := fault.schema.get("examples"):
        return tr("for example `{example}`", example=examples[0])
    return tr("line up the indentation, and put quotes around text that holds `:`, `#` or brackets")
