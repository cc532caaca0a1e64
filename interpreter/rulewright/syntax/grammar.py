"""Loading the Lark grammar, and asking its tables what may come next."""

from __future__ import annotations

import contextlib
import re
import sys
from functools import cache, lru_cache
from typing import Any, TypeAlias, cast

from lark import Lark
from lark.lexer import BasicLexer
from lark.parsers.lalr_analysis import Shift

from rulewright.caching.folder import cache_folder
from rulewright.resources import data_folder
from rulewright.syntax.builder import Builder

END_OF_FILE = "$END"
_STEPS_KEPT = 16_384

# A parser's stack of states as a linked list (state, rest, depth), so that keeping one is free.
Stack: TypeAlias = tuple[int, Any, int]


def grammar_text() -> str:
    return (data_folder("grammar") / "rules.lark").read_text("utf-8")


class Grammar:
    def __init__(self) -> None:
        self.lark = _load()
        tables = self.lark.parse_interactive("").parser_state.parse_conf
        self._states: Any = tables.states
        self._last_state = tables.end_state
        self.start: Stack = (tables.start_state, None, 0)
        self.spelling = {
            terminal.name: terminal.pattern.value
            for terminal in self.lark.terminals
            if terminal.pattern.type == "str"
        }
        self.keywords = {word: kind for kind, word in self.spelling.items() if word.isalpha()}
        self.lexemes = self._lexemes()
        self.step = lru_cache(_STEPS_KEPT)(self._step)  # most lines start as an earlier one did

    def _lexemes(self) -> re.Pattern[str]:
        """Any token but a keyword, in a group named for its kind, in Lark's order of trying."""
        lexer = cast(BasicLexer, self.lark.parser.lexer)
        groups = (
            each.pattern.to_regexp()
            if each.name in lexer.ignore_types
            else f"(?P<{each.name}>{each.pattern.to_regexp()})"
            for each in lexer.terminals
            if each.name not in self.keywords.values()
        )
        return re.compile("|".join(groups))

    def _step(self, stack: Stack, kind: str) -> Stack | None:
        """The stack after a token of this kind, or None if the grammar has no place for one."""
        states = self._states
        while entry := states[stack[0]].get(kind):
            action, target = entry
            if action is Shift:
                return target, stack, stack[2] + 1
            for _ in target.expansion:
                stack = stack[1]
            stack = states[stack[0]][target.origin.name][1], stack, stack[2] + 1
            if kind == END_OF_FILE and stack[0] == self._last_state:
                return stack
        return None

    def accepts(self, stack: Stack) -> set[str]:
        """The kinds of token that may really come next; a state's own row lists too many."""
        kinds = self._states[stack[0]]
        return {kind for kind in kinds if kind.isupper() and self.step(stack, kind)}


def _load() -> Lark:
    """Build the tables, or read them from the user's own cache folder.

    Lark's default cache is a predictable pickle in the shared temporary folder. Lark itself
    rebuilds a cache that is stale or corrupt.
    """
    options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "transformer": Builder()}
    if folder := cache_folder():
        tables = folder / "grammar-{}.{}.pickle".format(*sys.version_info)
        with contextlib.suppress(Exception):
            return Lark(grammar_text(), cache=str(tables), **options)
    return Lark(grammar_text(), **options)


@cache
def grammar() -> Grammar:
    return Grammar()
