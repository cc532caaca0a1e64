"""A file reads the same whether or not the compiled YAML parser is installed."""

import random

import pytest
import ruamel.yaml

from rulewright.diagnostics import Report
from rulewright.packs.yaml_tree import read_yaml
from rulewright.source import Source

pytest.importorskip("_ruamel_yaml")

# Each of these is read differently by the two parsers.
DISPUTED = [
    "*a:", "&a:", "a:\u2028a:", "a:\x85a:", "a\ta", "|\n \n  ", "|#", "\ufeffa", "a: |\ra:\t",
    '["":]', "a: [b:c]", "a: [b?]", 'a: "\\ud83d\\ude00"', "a: [", "a: b: c",
]  # fmt: skip
PIECES = [
    *"a я 😀 a: - [ ] { } , : ? \" ' | > |- >+ # --- % & ! \\ ~ ： “ ” [a] 'b'".split(),
    *("\n", "\n", "\n  ", " ", " ", ": ", "- ", "\t", "\xa0"),
]
PLACES = ["{}", "a: {}\n", "a: [{}]\n", "a: {{{}}}\n", "- {}\n- b", "a: |\n  {}\nb: c"]


def readings(sources):
    return [(read_yaml(source, report := Report()), list(report)) for source in sources]


def test_trees_places_and_faults_are_the_same(monkeypatch):
    chance = random.Random(1)
    made = ("".join(chance.choices(PIECES, k=chance.randint(1, 6))) for _ in range(800))
    texts = [*DISPUTED, *(chance.choice(PLACES).format(text) for text in made)]
    sources = [Source("a.yaml", text) for text in texts]
    compiled = readings(sources)
    monkeypatch.setattr(ruamel.yaml.main, "CParser", None)
    assert compiled == readings(sources)


def test_an_ordinary_file_needs_no_pure_parser(monkeypatch):
    monkeypatch.delattr(ruamel.yaml.parser.Parser, "check_event")
    text = 'a:\n  - {b: "Why?", c: [1, 2]}  # 5%\nd: >\n  e\n'
    [(tree, faults)] = readings([Source("a.yaml", text)])
    assert (tree.text("d"), faults) == ("e\n", [])
