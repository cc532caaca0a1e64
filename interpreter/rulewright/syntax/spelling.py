"""How the formatter writes each token, and where it puts a space between two of them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulewright.syntax.normalize import straight_quotes, unquote
from rulewright.syntax.tokens import Token

INDENT = "  "
_VALUES = frozenset("NAME NUMBER TEXT DIE POOL TRUE FALSE NONE".split())
_PLAIN_NAME = re.compile(r"(?![dDкКдД]\d+$)[^\W\d][\w・]*")


def spelt(token: Token, level: int) -> str:
    """The plain form of a token that stands on a row indented by `level`."""
    if token.type in ("NUMBER", "DIE", "POOL"):
        return "".join(str(int(mark)) if mark.isdecimal() else "d" for mark in token.text)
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
            rows.append(row and INDENT * (level + (row != '"""')) + row)
    laid = "\n".join(rows)
    return laid if unquote(laid) == unquote(quoted) else quoted


def spaces(tokens: Sequence[Token]) -> Iterator[bool]:
    """For each token of a logical line, whether a space goes before it."""
    in_patterns = tokens[0].type == "CASE"
    is_sign = False  # the token before is a minus that belongs to what follows it
    yield False
    for left, right in pairwise(tokens):
        in_patterns = in_patterns and right.type != "IF" and right.text != ":"
        if in_patterns:
            yield left.type == "CASE" or left.text == ","
        else:
            yield not is_sign and _apart(left, right)
        is_sign = right.text == "-" and not _ends_value(left)


def _ends_value(token: Token) -> bool:
    return token.type in _VALUES or token.text in (")", "]")


def _apart(left: Token, right: Token) -> bool:
    if left.text in ("(", "[", ".") or right.text in (")", "]", ".", ",", ":"):
        return False
    if left.text == "..":
        return not (right.type in _VALUES or right.text in ("-", "(", "["))
    if right.text == "(":  # a label stands apart from the parameters after it
        return left.type == "TEXT" or not (_ends_value(left) or left.type == "ENTRY")
    if right.text in ("[", ".."):
        return not _ends_value(left)
    return not (left.text == ")" and right.type == "DIE")
