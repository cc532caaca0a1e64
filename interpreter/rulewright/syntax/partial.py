"""Reading a file while it is being typed: what may stand at the cursor, and a tree that has it.

The word at the cursor is replaced by the name CURSOR. If its line does not parse, the grammar's
tables are searched for the fewest words that finish it, so that the checker reaches that name.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from rulewright import limits
from rulewright.diagnostics import Report
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.grammar import Stack
from rulewright.syntax.normalize import CLOSING_QUOTES, fold
from rulewright.syntax.recovery import Recognizer
from rulewright.syntax.tokens import Line, Token

CURSOR = "_at_the_cursor_"

_CLOSERS = (")", "]")
_FILLERS = f'{ast.BROKEN} = : "" in then else of from into per .. - ( )'.split()
_MOST_FILLERS = 5
_PLACEHOLDER = re.compile(r"(?<!\\)\{ *(?:[\w・]+\.)*$")


@dataclass(frozen=True)
class Unfinished:
    """`word` is what a completion replaces. In `file`, CURSOR starts where that word did."""

    word: Span
    keywords: list[str]
    file: ast.File


def parse_loosely(source: Source, report: Report) -> ast.File:
    """Like `parse`, but a declaration keeps its steps even if its blocks had to be guessed."""
    return Recognizer(report).read_file(source)


def read_at(source: Source, offset: int) -> Unfinished | None:
    """None inside a comment, a number, or the words of a text."""
    text = source.text
    start, end = offset, offset
    while start and _in_word(text[start - 1]):
        start -= 1
    while end < len(text) and _in_word(text[end]):
        end += 1
    if text[start:end][:1].isdigit():
        return None
    before, after = text[:start] + CURSOR, text[end:]
    folded = fold(before + after)
    if not folded.text.startswith(CURSOR, start):
        row = text.rfind("\n", 0, start) + 1
        opened = next((at for at in folded.unclosed if row <= at < start), None)
        is_text = opened is not None or folded.text[start] == "x"
        if not is_text or not _PLACEHOLDER.search(text, row, start):
            return None
        if opened is not None:
            after = "}" + CLOSING_QUOTES[text[opened]][0] + re.sub("^.*", "", after, count=1)
        elif not re.match(r" *[,.}]", after):
            after = "}" + after
    recognizer = _AtCursor(start)
    file = recognizer.read_file(Source(source.name, before + after))
    return Unfinished(Span(source, start, end), recognizer.keywords, file)


def _in_word(letter: str) -> bool:
    return letter in "・\xad" or f"a{letter}".isidentifier()


class _AtCursor(Recognizer):
    def __init__(self, offset: int) -> None:
        super().__init__(Report())
        self.offset = offset
        self.keywords: list[str] = []
        self.kinds = self.grammar.kinds | {ast.BROKEN: "NAME", '""': "TEXT"}

    def read(self, line: Line) -> None:
        for at, token in enumerate(line.tokens):
            if token.span.start <= self.offset < token.span.end:
                self._read_at(line, at)
                return
        super().read(line)

    def _read_at(self, line: Line, at: int) -> None:
        self.skipping = False
        head = line.tokens[: at + 1]
        if len(self._try(self.stack, line, head, at)[1]) < at:
            self._make_room(line)
        stack, taken = self._try(self.stack, line, head, at)
        if len(taken) == at and head[-1].type != "TEXT":
            self.keywords = sorted(self.grammar.accepts(stack) & self.grammar.keywords.keys())
        if self._feed(line, line.tokens) or self._finish(line, head):
            return
        path = at  # what comes before is beyond repair, but `a.b.` still has a meaning
        while path >= 2 and line.word(path - 1) == "." and line.word(path - 2).isidentifier():
            path -= 2
        if len(taken) < at and self._finish(line, [self._filler("say", line), *head[path:]]):
            return
        super().read(line)

    def _make_room(self, line: Line) -> None:
        """Close the blocks above that lack their `end`."""
        if not self._repair_structure(line) and self._declares(line):
            self._close_blocks_before(line)

    def _finish(self, line: Line, head: list[Token]) -> bool:
        stack, taken = self._try(self.stack, line, head, len(head))
        if len(taken) < len(head):
            return False
        words: list[str] = []
        while not self.grammar.step(stack, "NL"):
            found = self._way_out(stack)
            if found is None or len(words) > limits.PARSER_DEPTH:
                return False
            stack, words = found[0], words + found[1]
        return self._feed(line, [*head, *(self._filler(word, line) for word in words)])

    def _way_out(self, start: Stack) -> tuple[Stack, list[str]] | None:
        """The fewest words that finish the line, or close a bracket of it."""
        step = self.grammar.step
        ways: list[tuple[Stack, list[str]]] = [(start, [])]
        for stack, words in ways:
            if step(stack, "NL"):
                return stack, words
            for closer in _CLOSERS if "(" not in words else ():
                if closed := step(stack, self.kinds[closer]):
                    return closed, [*words, closer]
            for word in _FILLERS if len(words) < _MOST_FILLERS else ():
                if moved := step(stack, self.kinds[word]):
                    ways.append((moved, [*words, word]))
        return None

    def _filler(self, word: str, line: Line) -> Token:
        return Token(self.kinds[word], word, Span(line.span.source, line.span.end, line.span.end))
