"""The grammar's tables, and the cache that holds them."""

import pytest
from lark import Lark

from rulewright.syntax import grammar


def test_the_grammar_has_no_conflicts():
    strict = Lark(grammar.grammar_text(), parser="lalr", lexer="basic", strict=True)
    assert len(strict.parse("move act\nend\n").children) == 1


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def works(loaded):
    return "MOVE" in loaded.accepts(loaded.start)


def test_a_cache_that_is_cut_short_is_rebuilt(cache):
    cache.mkdir(0o700)
    grammar.Grammar()
    [file] = cache.iterdir()
    cut = file.read_bytes()[:1000]
    file.write_bytes(cut)
    assert works(grammar.Grammar())
    assert len(file.read_bytes()) > len(cut)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file in the folder's place stops even a superuser")
    assert works(grammar.Grammar())
