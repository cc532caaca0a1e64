"""The text of a YAML value stays as typed, whatever its style and its number of lines."""

import io
import random

import pytest
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import (
    DoubleQuotedScalarString,
    FoldedScalarString,
    LiteralScalarString,
    SingleQuotedScalarString,
)

from rulewright.diagnostics import Report
from rulewright.packs.manifest import read_manifest
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import read_yaml, to_python
from rulewright.source import Source

MANIFEST = "format: 1\nid: y\nversion: 1.0.0\ntitle: Y\nlanguage: ja\n"


def read(text):
    report = Report()
    tree = read_yaml(Source("a.yaml", text), report)
    assert list(map(str, report)) == [], text
    return to_python(tree)


@pytest.mark.parametrize(
    "typed",
    [
        '"遺跡の街。\n  注意：夜は危険"',
        "'遺跡の街。\n  注意：夜は危険'",
        "遺跡の街。\n  注意：夜は危険",
        "\n  遺跡の街。\n  注意：夜は危険",
        "遺跡の街。\n\u3000注意：夜は危険",
        ">-\n  遺跡の街。\n  注意：夜は危険",
    ],
)
def test_a_description_that_goes_on(typed):
    found = read_manifest(Source("pack.yaml", f"{MANIFEST}description: {typed}\n"), Report())
    assert found.description == "遺跡の街。 注意：夜は危険"


def test_a_colon_is_text_where_only_text_fits():
    text = f"{MANIFEST}description:\n  注意：夜は危険\n  遺跡の街。\nauthors：\n  - 訳：山田\n"
    found = read_manifest(Source("pack.yaml", text), Report())
    assert (found.description, found.authors) == ("注意：夜は危険 遺跡の街。", ("訳：山田",))
    text = "scenarios:\n- name: a\n  steps:\n  - run: m\n    expect:\n      says:\n      - 注意：罠"
    [scenario] = to_python(read_document(Source("a.yaml", text), "scenarios", Report()))[
        "scenarios"
    ]
    assert scenario["steps"][0]["expect"] == {"says": ["注意：罠"]}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ('a: "b\n  c:\xa0d\xa0#e\xa0\n  f"', "b c:\xa0d\xa0#e\xa0 f"),
        ('a: "b\n  \u3000c\n  -\u3000d"', "b \u3000c -\u3000d"),
        ('a: "b\n```\n\tc"', "b ``` c"),
        ('a: "b\n  c: |\n  d"', "b c: | d"),
        ("a: 'it''s\n  b：c'", "it's b：c"),
        ("a: b\u3000\n  -\xa0c\n\n  d：e", "b\u3000 -\xa0c\nd：e"),
        ("a: b\n  {c：d, e：f}", "b {c：d, e：f}"),
        ("a: [b, c：d, {e：f}, g：h]", ["b", "c：d", {"e": "f"}, "g：h"]),
        ("a: [\n  b：c,\n  d\n  e：f]", ["b：c", "d e：f"]),
        ('a: {b: "c\n  d, e：«f»",\n  g：h}', {"b": "c d, e：«f»", "g": "h"}),
        ("a:\n  my key: |\n    b：c\n  'd': >\n    e：f", {"my key": "b：c\n", "d": "e：f"}),
        ("a:\n  b: c # as in d: |\n  e：f", {"b": "c", "e": "f"}),
        ("a：|\n\u3000b：c\n\u3000\u3000d\n", "b：c\n\u3000d\n"),
        ("a: |\n\tb\n\n\t\tc\n", "b\n\n\tc\n"),
        ("a: |\n  \u3000b\n  c\n", "\u3000b\nc\n"),
    ],
)
def test_nothing_inside_a_value_is_folded(typed, value):
    assert read(f"{typed}\nz：1")["z"] == "1"
    assert read(typed) == {"a": value}


WORDS = [
    *("a", "注意：罠", "b:\xa0c", "«d»", "e\u3000f", "g:", "-", "#h", "|", "```", "it's", '"i"'),
    *("{j：k,", "l]", "\u3000m", "n\xa0", "o,", "\\", "\n", "\n\n"),
]
STYLES = [
    str,
    DoubleQuotedScalarString,
    SingleQuotedScalarString,
    LiteralScalarString,
    FoldedScalarString,
]


def random_value(chooser, depth):
    if depth == 0 or chooser.random() < 0.3:
        words = chooser.choices(WORDS, k=chooser.randrange(9))
        return chooser.choice(STYLES)(" ".join(["x y", *words, "z"]))
    items = [random_value(chooser, depth - 1) for _ in range(chooser.randint(1, 3))]
    return items if chooser.random() < 0.5 else dict(zip(("k", "鍵", "a b"), items, strict=False))


@pytest.mark.parametrize("in_brackets", [False, True])
def test_sound_yaml_is_read_as_the_library_reads_it(in_brackets):
    chooser = random.Random(1)
    for _ in range(100):
        writer, stream = YAML(pure=True), io.StringIO()
        writer.width, writer.default_flow_style = chooser.choice([12, 25, 80]), in_brackets
        writer.dump({"a": random_value(chooser, 3)}, stream)
        text = stream.getvalue().replace("\n", "\n  " if in_brackets else "\n")
        assert read(text) == YAML(typ="base", pure=True).load(text), text
