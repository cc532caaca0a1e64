"""The grammar's tables, and the cache that holds them."""

from typing import get_args

import pytest
from lark import Lark, Transformer

from rulewright.syntax import ast, grammar
from rulewright.syntax.builder import Builder

SMALL = r"""
start: (twice | stop)*
twice: "twice" NL start _end
stop: "stop" NL
_end: "end" NL
NL: /\n/
"""


def test_the_grammar_has_no_conflicts():
    strict = Lark(grammar.grammar_text(), parser="lalr", lexer="basic", strict=True)
    assert len(strict.parse("move act\nend\n").children) == 1


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(grammar, "grammar_text", lambda: SMALL)
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def works(loaded):
    return "stop" in loaded.accepts(loaded.start)


def test_a_cache_that_is_cut_short_is_rebuilt(cache):
    cache.mkdir(0o700)
    grammar.Grammar()
    [file] = cache.iterdir()
    cut = file.read_bytes()[:200]
    file.write_bytes(cut)
    assert works(grammar.Grammar())
    assert len(file.read_bytes()) > len(cut)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file in the folder's place stops even a superuser")
    assert works(grammar.Grammar())


def built_by(rule):
    """The name of the method that a rule needs, or None if Lark passes its parts on."""
    is_passed_on = rule.options.expand1 and len(rule.expansion) == 1
    return rule.alias or (None if is_passed_on or rule.origin.name[0] == "_" else rule.origin.name)


def test_each_rule_has_its_builder_and_each_builder_its_rule():
    needed = {str(built_by(rule)) for rule in grammar.grammar().lark.rules if built_by(rule)}
    assert needed == {name for name in set(dir(Builder)) - set(dir(Transformer)) if name[0] != "_"}


def test_the_statements_of_the_grammar_are_those_of_the_tree():
    lists = [r for r in grammar.grammar().lark.rules if r.origin.name in ("_statement", "_simple")]
    names = {rule.expansion[0].name for rule in lists} - {"_simple"}
    nodes = {name.title().replace("_", "") for name in names}
    assert nodes == {kind.__name__ for kind in get_args(ast.Stmt)}


def test_a_new_block_is_known_from_the_grammar_alone(cache):
    assert grammar.Grammar().openers == {"TWICE"}
