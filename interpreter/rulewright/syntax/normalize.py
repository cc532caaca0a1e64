"""Typographic forms to plain ones, one character for one so that columns stay true.

Authors paste from PDFs and type through input methods. Outside quoted text, their dashes, spaces
and full-width forms become the ASCII that the grammar knows. The table is explicit because NFKC
leaves dashes alone and changes lengths.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

_SPACES = "\t\v\f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63"
_TABLE = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, _SPACES), ord(" ")),
    **dict.fromkeys(map(ord, _DASHES), ord("-")),
    ord("、"): ord(","),
    ord("×"): ord("*"),
}
_SOFT_HYPHEN = "\xad"

CLOSING_QUOTES = {
    '"': '"',
    "＂": "＂",
    "“": "”",
    "„": "“”",
    "”": "”",
    "«": "»",
    "「": "」",
    "『": "』",
}

_OPENER = re.compile("[#＃" + "".join(CLOSING_QUOTES) + "]")
_COMMENTS = re.compile(r"(?:[#＃][^\n]*+[ \n]*+)+")
_LONG_TEXT = re.compile(r'"""(\\.|[^\\])*?"""', re.DOTALL)
_UNUSUAL = re.compile(r"[^A-Za-z0-9_ \n()\[\],.:=<>+\-*/!%]")


@dataclass(frozen=True)
class Folded:
    """`text` is for the lexer: comments are blank, and every quoted text is `"xxx"`."""

    text: str
    strays: list[int]
    unclosed: list[int]


def fold_word(word: str) -> str:
    """The plain form of a name, a number or a die, wherever it was typed."""
    return unicodedata.normalize("NFKC", word.translate(_TABLE).replace(_SOFT_HYPHEN, ""))


def fold(text: str) -> Folded:
    pieces: list[str] = []
    strays: list[int] = []
    unclosed: list[int] = []
    at = 0
    no_closer = False  # the rest of the file has been searched in vain for the end of a long text
    while at < len(text):
        opener = _OPENER.search(text, at)
        start = opener.start() if opener else len(text)
        pieces.append(_fold_code(text[at:start], at, strays))
        if not opener:
            break
        if comments := _COMMENTS.match(text, start):
            pieces.append("\n".join(" " * len(line) for line in comments[0].split("\n")))
            at = comments.end()
            continue
        long = text.startswith('"""', start)
        end = None if long and no_closer else _text_end(text, start)
        no_closer = no_closer or (long and end is None)
        if end is not None:
            pieces.append('"' + "x" * (end - start - 2) + '"')
        else:
            end = _line_end(text, start)
            pieces.append(" " * (end - start))
            unclosed.append(start)
        at = end
    return Folded("".join(pieces), strays, unclosed)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _fold_code(code: str, offset: int, strays: list[int]) -> str:
    def settle(found: re.Match[str]) -> str:
        letter = found[0]
        if letter == "・" or (letter.isalnum() and f"a{letter}".isidentifier()):
            return letter
        if letter == _SOFT_HYPHEN or f"a{letter}".isidentifier():
            return "_"  # a combining mark: part of a name, though `\w` does not say so
        strays.append(offset + found.start())
        return " "

    plain = _UNUSUAL.sub(settle, code.translate(_TABLE))
    if "・" not in plain:
        return plain
    for found in re.finditer(r"(?<![\w・])\d*・", plain):
        strays.append(offset + found.end() - 1)
    return re.sub(r"(?<![\w・])\d*・+", lambda found: " " * len(found[0]), plain)


def _text_end(text: str, start: int) -> int | None:
    """The offset past the closing quote. Paired marks such as «» may nest."""
    if text.startswith('"""', start):
        found = _LONG_TEXT.match(text, start)
        return found.end() if found else None
    opener = text[start]
    closers = CLOSING_QUOTES[opener]
    depth, at = 1, start + 1
    while at < len(text) and text[at] != "\n":
        if text[at] == "\\" and not text.startswith("\n", at + 1):
            at += 1
        elif text[at] in closers:
            depth -= 1
            if not depth:
                return at + 1
        elif text[at] == opener:
            depth += 1
        at += 1
    return None


def quoted_end(text: str, start: int) -> int | None:
    """The offset past a text that opens at `start` with a typographic quote, if one does."""
    mark = text[start : start + 1]
    return _text_end(text, start) if mark in CLOSING_QUOTES and mark != '"' else None


def straight_quotes(quoted: str) -> str:
    """The same one-line text between `"` marks."""
    inside = re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], quoted[1:-1])
    return f'"{inside}"'


def unquote(quoted: str) -> str:
    """The template that a quoted text holds.

    In a `\"\"\"` text, a line break is a space and a blank line starts a paragraph. Between two
    wide characters a break is nothing, since Japanese puts no spaces between words.
    """
    if quoted.startswith('"""') and len(quoted) >= 6:
        paragraphs = re.split(r"\n\s*\n", quoted[3:-3].strip())
        inside = "\n".join(re.sub(r"(?<!\s)\s*\n\s*", _break, part.strip()) for part in paragraphs)
    else:
        inside = quoted[1:-1]
    return unicodedata.normalize("NFC", re.sub(r"\\(.)", _unescape, inside))


def _break(found: re.Match[str]) -> str:
    around = found.string[found.start() - 1] + found.string[found.end()]
    return "" if all(unicodedata.east_asian_width(mark) in "WF" for mark in around) else " "


def _unescape(found: re.Match[str]) -> str:
    if found[1] == "n":
        return "\n"
    is_quote = found[1] in CLOSING_QUOTES or found[1] in "".join(CLOSING_QUOTES.values())
    return found[1] if is_quote else found[0]
