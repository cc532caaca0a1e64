"""Loading the Lark grammar, asking its tables what may come next, and building a tree by them."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TypeAlias, cast

from lark import Lark
from lark.grammar import Rule
from lark.lexer import BasicLexer
from lark.parsers.lalr_analysis import Shift

from rulewright.caching.disk import cache_folder
from rulewright.resources import data_folder
from rulewright.source import Span
from rulewright.syntax import ast
from rulewright.syntax.builder import Builder
from rulewright.syntax.expression_builder import leaf
from rulewright.syntax.tokens import Token

END_OF_FILE = "$END"
_STEPS_KEPT = 16_384

# A parser's stack of states as a linked list (state, rest, depth), so that keeping one is free.
# Nothing reads the rest of the first one.
Stack: TypeAlias = tuple[int, "Stack", int]
Build: TypeAlias = Callable[[list[object]], object]
# The builder of a rule that has been completed, and how many values it takes.
Reduction: TypeAlias = tuple[Build, int]


def grammar_text() -> str:
    return (data_folder("grammar") / "rules.lark").read_text("utf-8")


class Grammar:
    def __init__(self) -> None:
        self.lark = _load()
        tables = self.lark.parse_interactive("").parser_state.parse_conf
        self._states = tables.states
        builders = cast(dict[Rule, Build], tables.callbacks)
        self._reductions = {
            rule: (builders[rule], len(rule.expansion))
            for rule in self.lark.rules
            if not _only_passes_on(rule)
        }
        self._last_state = tables.end_state
        self.start: Stack = (tables.start_state, cast(Stack, None), 0)
        self.spelling = {
            terminal.name: terminal.pattern.value
            for terminal in self.lark.terminals
            if terminal.pattern.type == "str"
        }
        self.kinds = {word: kind for kind, word in self.spelling.items()}
        self.keywords = {word: kind for word, kind in self.kinds.items() if word.isalpha()}
        self.lexemes = self._lexemes()
        self.openers = self._openers()
        self._shift = lru_cache(_STEPS_KEPT)(self._shifted)  # most lines start as another one did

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
        return re.compile("|".join([*groups, "(?P<STRAY>!)"]))

    def _openers(self) -> set[str]:
        """The kinds of token that start a rule which runs to an `end`."""
        rules = [(rule.origin.name, [s.name for s in rule.expansion]) for rule in self.lark.rules]
        first = {parts[0] for _, parts in rules if parts[-1:] == ["_end"]}
        first |= {parts[0] for name, parts in rules if name in first}  # such as `routine_kind`
        return first & set(self.keywords.values())

    def step(self, stack: Stack, kind: str) -> Stack | None:
        """The stack after a token of this kind, or None if the grammar has no place for one."""
        return self._shift(stack, kind)[0]

    def _shifted(self, stack: Stack, kind: str) -> tuple[Stack | None, list[Reduction]]:
        states, reductions = self._states, list[Reduction]()
        while entry := states[stack[0]].get(kind):
            action, target = entry
            if action is Shift:
                return (target, stack, stack[2] + 1), reductions
            for _ in target.expansion:
                stack = stack[1]
            stack = states[stack[0]][target.origin.name][1], stack, stack[2] + 1
            if reduction := self._reductions.get(target):
                reductions.append(reduction)
            if kind == END_OF_FILE and stack[0] == self._last_state:
                return stack, reductions
        return None, reductions

    def built(self, tokens: list[Token], end: Span) -> tuple[ast.Declaration, ...]:
        """The tree of tokens that have been recognized."""
        stack, values = self.start, list[object]()
        for token in (*tokens, Token(END_OF_FILE, "", end)):
            moved, reductions = self._shift(stack, token.type)
            assert moved
            for build, size in reductions:
                first = len(values) - size
                values[first:] = [build(values[first:])]
            stack = moved
            values.append(leaf(token))
        return cast(tuple[ast.Declaration, ...], values[0])

    def accepts(self, stack: Stack) -> set[str]:
        """The words and other kinds of token that may come next; a state's row lists too many."""
        kinds = (kind for kind in self._states[stack[0]] if kind.isupper())
        return {self.spelling.get(kind, kind) for kind in kinds if self.step(stack, kind)}


def _only_passes_on(rule: Rule) -> bool:
    """As `?sum: product` does. Most that a parser reduces is of this sort."""
    lone = len(rule.expansion) == 1 and rule.expansion[0].name[0].islower()
    return lone and rule.options.expand1 and not rule.alias and not rule.options.empty_indices


def _load() -> Lark:
    """Build the tables, or read them from the user's own cache folder.

    Lark's default cache is a predictable pickle in the shared temporary folder. Lark itself
    rebuilds a cache that is stale or corrupt.
    """
    make = partial(Lark, grammar_text(), parser="lalr", lexer="basic", transformer=Builder())
    if folder := cache_folder():
        with contextlib.suppress(Exception):
            return make(cache=str(folder / "grammar-{}.{}.pickle".format(*sys.version_info)))
    return make()


@cache
def grammar() -> Grammar:
    return Grammar()
