"""YAML as people write it."""

import pytest

from rulewright.diagnostics import Report
from rulewright.packs.yaml_tree import read_yaml, to_python
from rulewright.source import Source


def read(text):
    report = Report()
    return read_yaml(Source("a.yaml", text), report), list(report)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a: [1.10, 010, no, 2024-13-45]", {"a": ["1.10", "010", "no", "2024-13-45"]}),
        ("---\na: 1\n---\n", {"a": "1"}),
        ("# nothing yet\n", {}),
        ("a:\n\u3000b: 1\n\u3000c: 2", {"a": {"b": "1", "c": "2"}}),
        ("a:\n\xa0\xa0b:\xa01\xa0", {"a": {"b": "1"}}),
        ("a:\n\t- b: 1\n\t\tc: 2", {"a": [{"b": "1", "c": "2"}]}),
        ("a:\t1\t# note\nb: 2\t\n\t\nc: 3\xa0# note", {"a": "1", "b": "2", "c": "3"}),
        ("a：1\nb： {c：2,\xa0d:\xa03}", {"a": "1", "b": {"c": "2", "d": "3"}}),
        ("a: 注意：罠\nb: {c: '1, d：2'}", {"a": "注意：罠", "b": {"c": "1, d：2"}}),
        ("a: |\n  注意：罠\n  \u3000段落\nb：1", {"a": "注意：罠\n\u3000段落\n", "b": "1"}),
        ("- a: >\n    x：y\n  b：1", [{"a": "x：y\n", "b": "1"}]),
        ("a: Cafe\u0301", {"a": "Café"}),
        (r'{"a": "\ud83c\udfb2 \ud800"}', {"a": "🎲 \ufffd"}),
        ("a: 'Room #1'\nb: 3 #1st\nc: x # 1", {"a": "Room #1", "b": "3", "c": "x"}),
    ],
)
def test_what_is_read(text, data):
    tree, faults = read(text)
    assert faults == []
    assert to_python(tree) == data


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("a: 1\na: 2", 2, 1, "`a` is given twice"),
        ("a: &x [1]\nb: *x", 1, 4, "aliases"),
        ("a: !!python/object 1", 1, 4, "tags"),
        ("a: 1\n---\nb: 2", 3, 1, "second document"),
        ("title: {n} cards", 1, 12, "quotes"),
        ("a: b: c", 1, 5, "quotes"),
        ("a: Room #1", 1, 4, "would stop at `Room`"),
        ("a:\n  b:\n\tc: 1", 3, 1, "tab"),
        ("a:\n\u3000b：{c: 1, c: 2}", 2, 11, "twice"),
        ("```yaml\na: 1\n```", 1, 1, "code fence"),
        ("a: \x00", 1, 4, "not valid YAML"),
        (r'a: "\U99999999"', 1, 1, "not valid YAML"),
        ("%YAML 1.3\n---\na: 1", 1, 1, "not valid YAML"),
        ("[" * 100 + "]" * 100, 1, 41, "too deeply"),
    ],
)
def test_what_is_refused(text, line, column, words):
    _, [found] = read(text)
    assert (found.line, found.column, words in str(found)) == (line, column, True)
