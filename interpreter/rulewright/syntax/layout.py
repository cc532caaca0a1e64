"""Laying out a file that parses: its rows and comments, and how each token is spelt and spaced."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.normalize import straight_quotes, unquote
from rulewright.syntax.recovery import Recognizer
from rulewright.syntax.tokens import Token

_INDENT = "  "
_VALUES = frozenset("NAME NUMBER TEXT DIE POOL SUFFIXES TRUE FALSE NONE".split())
_PLAIN_NAME = re.compile(r"(?![dDкКдД]\d+$)[^\W\d][\w・]*")
_AT_OPENERS_LEVEL = frozenset("END CASE OPTION ELSE ELIF ON".split())
_COMMENT = re.compile("[#＃](.*)")


@dataclass
class _Bracket:
    level: int  # of the row that opens it
    in_parameter: bool = False
    in_where: bool = False

    def level_of(self, first: Token) -> int:
        """The level of a row inside the bracket. The rest of a parameter or a `where` hangs."""
        if first.text in (")", "]"):
            return self.level
        return self.level + 1 + (self.in_parameter or (self.in_where and first.type != "SORTED"))

    def meet(self, token: Token, starts_row: bool) -> None:
        if token.text in (",", ":"):
            self.in_parameter, self.in_where = token.text == ":", False
        elif token.type == "WHERE":
            self.in_where = starts_row


def laid_out(source: Source) -> str:
    page = _Page(source)
    recognizer = Recognizer(Report())
    for line in logical_lines(source):
        depth, start = len(recognizer.blocks), len(recognizer.tokens)
        recognizer.read(line)
        page.write(recognizer.tokens[start:-1], depth)
    return page.finish()


def comments(source: Source) -> Iterator[tuple[int, str]]:
    """The words of each comment, with how many tokens come before it."""
    spans = [token.span for line in logical_lines(source) for token in line.tokens]
    starts = [0, *(span.end for span in spans)]
    ends = [*(span.start for span in spans), len(source.text)]
    for count, (start, end) in enumerate(zip(starts, ends, strict=True)):
        for found in _COMMENT.finditer(source.text, start, end):
            yield count, found[1].rstrip()


class _Page:
    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.done = 0
        self.rows: list[list[str]] = []

    def write(self, tokens: list[Token], depth: int) -> None:
        """Add a logical line that stands inside `depth` blocks."""
        level = depth - (tokens[0].type in _AT_OPENERS_LEVEL)
        brackets: list[_Bracket] = []
        for token, spaced in zip(tokens, _spaces(tokens), strict=True):
            gap = self.text[self.done : token.span.start]
            starts_row = "\n" in gap or token is tokens[0]
            if starts_row:
                level = brackets[-1].level_of(token) if brackets else level
                self._between_rows(gap, level, token)
                self.rows.append([_INDENT * level])
            elif spaced:
                self.rows[-1].append(" ")
            self.rows[-1].append(_spelt(token, level))
            self.done = token.span.end
            if token.text in ("(", "["):
                brackets.append(_Bracket(level))
            elif token.text in (")", "]"):
                brackets.pop()
            elif brackets:
                brackets[-1].meet(token, starts_row)

    def finish(self) -> str:
        self._between_rows(self.text[self.done :] + "\n", 0, None)
        if self.rows and not self.rows[-1]:
            self.rows.pop()
        return "".join("".join(row) + "\n" for row in self.rows)

    def _between_rows(self, gap: str, level: int, following: Token | None) -> None:
        """Keep the comments and blank lines that come before a row at `level`."""
        *lines, margin = gap.split("\n")
        if self.rows and (trailing := _COMMENT.search(lines.pop(0))):
            self.rows[-1].append(f"  #{trailing[1].rstrip()}")
        closes = following is not None and (following.type == "END" or following.text in (")", "]"))
        divides = following is not None and following.type in _AT_OPENERS_LEVEL
        for line in lines:
            if found := _COMMENT.search(line):
                # Before a `case` or the like, only its indentation says which branch it is about.
                inside = closes or (divides and found.start() > len(margin))
                self.rows.append([_INDENT * (level + inside), f"#{found[1].rstrip()}"])
            elif self.rows and self.rows[-1]:
                self.rows.append([])


def _spelt(token: Token, level: int) -> str:
    """The plain form of a token that stands on a row indented by `level`."""
    could_be_a_name = token.type == "DIE" and re.search("[<>=]", token.text)  # and a comparison
    if token.type in ("NUMBER", "DIE", "POOL", "SIDES", "SUFFIXES") and not could_be_a_name:
        marks = (str(int(mark)) if mark.isdecimal() else mark for mark in token.text.lower())
        return re.sub("[кд]", "d", "".join(marks)).replace("df", "dF")
    if token.type == "TEXT":
        is_long = token.text.startswith('"""')
        return _long_text(token.text, level) if is_long else straight_quotes(token.text)
    if token.type == "NAME" and not _PLAIN_NAME.fullmatch(token.text):
        return token.span.text  # folded, it might be read as something other than one name
    return token.text


def _long_text(quoted: str, level: int) -> str:
    """Its further rows go one level in. The space around a line break is no part of the text."""
    first, *rest = (row.strip() for row in quoted.split("\n"))
    rows = [first]
    for row in rest:
        if row or rows[-1]:
            rows.append(row and _INDENT * (level + (row != '"""')) + row)
    laid = "\n".join(rows)
    return laid if unquote(laid) == unquote(quoted) else quoted


def _spaces(tokens: Sequence[Token]) -> Iterator[bool]:
    """For each token of a logical line, whether a space goes before it."""
    is_row = tokens[0].type == "NUMBER" or tokens[0].text in ("-", "+", "..")
    in_patterns = tokens[0].type == "CASE" or (is_row and any(it.text == ":" for it in tokens))
    is_sign = tokens[0].text in ("-", "+")  # the token before belongs to what follows it
    yield False
    for left, right in pairwise(tokens):
        in_patterns = in_patterns and right.type != "IF" and right.text != ":"
        if in_patterns:
            yield left.type == "CASE" or left.text == ","
        else:
            yield not is_sign and _apart(left, right)
        is_sign = right.text in ("-", "+") and not _ends_value(left)


def _ends_value(token: Token) -> bool:
    return token.type in _VALUES or token.text in (")", "]")


def _apart(left: Token, right: Token) -> bool:
    if left.text in ("(", "[", ".") or right.text in (")", "]", ".", ",", ":"):
        return False
    if left.type == "SIDES" or right.type in ("SIDES", "SUFFIXES"):
        return False
    if left.text == "..":
        return not (right.type in _VALUES or right.text in ("-", "+", "(", "["))
    if right.text == "(":  # a label stands apart from the parameters after it
        return left.type == "TEXT" or not (_ends_value(left) or left.type == "ENTRY")
    if right.text in ("[", ".."):
        return not _ends_value(left)
    return not (left.text == ")" and right.type == "DIE")
