"""Our walk over a YAML tree, held to the `jsonschema` library's verdict on the same schemas."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from rulewright.diagnostics import Report
from rulewright.packs.schemas import Schema, read_document
from rulewright.resources import data_folder
from rulewright.source import Source

STEP = {
    "run": "act",
    "with": {"hero": "ada"},
    "dice": [3, 4],
    "draws": ["torch", 2],
    "expect": {"status": "done", "says": ["hit"], "question": {"options": ["a"]}},
}
SOUND = {
    "manifest": {
        "format": 1,
        "id": "a",
        "version": "1.0",
        "title": "A",
        "language": "en",
        "extends": {"base": ">=1"},
        "include": ["art"],
    },
    "scenarios": {"modules": ["cat"], "scenarios": [{"name": "a", "steps": [STEP]}]},
    "state": {"torches": "x", "ada.wounds": "y"},
}
# No numbers: a bare `1` is a text to us wherever the schema wants one.
JUNK = ["", "a b", "a..b", "done", "en", [], ["x"], [[]], {}, {"x": "y"}, {"run": "x"}]


def schema(name):
    return json.loads((data_folder("grammar") / f"{name}.schema.json").read_text("utf-8"))


def keywords(part):
    yield from part
    inner = [part.get(key) for key in ("items", "additionalProperties", "propertyNames")]
    for each in (*inner, *part.get("properties", {}).values(), *part.get("$defs", {}).values()):
        yield from keywords(each) if each else ()


@pytest.mark.parametrize("name", SOUND)
def test_a_schema_uses_no_keyword_that_would_be_ignored(name):
    harmless = {"$schema", "$defs", "$ref", "title", "description", "default"}
    assert set(keywords(schema(name))) - harmless <= set(Schema.__annotations__)


def spoilt(value, chance):
    if chance.random() < 0.05:
        return chance.choice(JUNK)
    if isinstance(value, list):
        return [spoilt(item, chance) for item in value]
    if isinstance(value, dict):
        keys = {key: key if chance.random() > 0.03 else "a b" for key in value}
        return {keys[k]: spoilt(v, chance) for k, v in value.items() if chance.random() > 0.05}
    return value


@pytest.mark.parametrize("name", SOUND)
def test_a_document_is_refused_exactly_when_the_library_refuses_it(name, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    chance, oracle, verdicts = random.Random(1), Draft202012Validator(schema(name)), set()
    for _ in range(200):
        data, report = spoilt(SOUND[name], chance), Report()
        document = read_document(Source("a.yaml", json.dumps(data)), name, report)
        assert (document is not None) == (not report.has_errors) == oracle.is_valid(data), data
        verdicts.add(report.has_errors)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("format", "fits"), [("0", False), ("1", True), ("1.5", False)])
def test_a_number_is_whole_and_within_its_bounds(format, fits):
    text = f"format: {format}\nid: a\nversion: 1\ntitle: 1984\nlanguage: en\n"
    assert (read_document(Source("a.yaml", text), "manifest", Report()) is not None) == fits
