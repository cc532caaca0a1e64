"""What people write in a spreadsheet's cells: numbers, bands and names, and the dates that Excel
makes of bands."""

from __future__ import annotations

import re
import unicodedata

from rulewright.syntax import dice
from rulewright.syntax.normalize import fold_word

Ends = tuple[int | None, int | None]

# `3.0` is 3, but `1.000` and `1,000` are 1 in one country and 1000 in the next.
_WHOLE = re.compile(r"([-+]?) *(\d{1,30}|\d{1,3}(?:[ '’]\d{3}){1,9})(?:[.,]00?)?")
_INTEGER = r"([-+]? *\d{1,18})(?:\.0)?"
_BAND = re.compile(rf"{_INTEGER}(?: *(\+|-)| *[-~〜ー] *{_INTEGER})?")
_RANGE = re.compile(rf"(?:{_INTEGER})? *\.\.\.? *(?:{_INTEGER})?")
_AS_TEXT = re.compile(r"""'(.*)|="(.*)\"""", re.S)  # the two ways to keep Excel from making a date
_MONTH = (
    r"(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[iyj]|jun|jul|jui|aug|ago|ao[uû]|se[pt]|o[ckut]t|nov"
    r"|d[eéi][cz]|ene|gen|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d_]*"
)
_UNSPELT = re.compile("['’ʼ\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # left out of a name
_WORD = r"[^\W\d_]{3,10}"
_DATE = re.compile(
    rf"(?i)(?:\d{{1,2}}(?:[-./] ?{_WORD}| ?{_MONTH})\.?(?:[-./, ]+\d{{2,4}})?"
    rf"|{_MONTH}\.?[-./ ]?\d{{1,4}}(?:[-./, ]+\d{{2,4}})?"
    r"|\d{1,4}([-./]) ?\d{1,2}\1 ?\d{1,4}\.?|\d{1,2}/\d{1,4}|\d\d\.\d\d\.?"
    r"|(?:19|20)\d\d-(?:0[1-9]|1[0-2])"
    r"|(?:\d{1,4} ?[年년] ?)?\d{1,2} ?[月월](?: ?\d{1,2} ?[日일])?)"
    r"(?:[ T]\d{1,2}:\d\d.*)?"
)


def whole_number(text: str) -> int | None:
    found = _WHOLE.fullmatch(_plain(text))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def _plain(text: str) -> str:
    marked = _AS_TEXT.fullmatch(text)
    return " ".join(fold_word((marked[1] or marked[2] or "") if marked else text).split())


def items(text: str) -> list[tuple[int, str]]:
    """What commas or line breaks set apart, each with its offset."""
    parts = re.finditer(r"[^,，、،\s](?:[^,，、،\n]*[^,，、،\s])?", text)
    return [(part.start(), part[0]) for part in parts]


def bands(text: str) -> list[tuple[str, Ends]] | None:
    """Each as it is written, with its ends. None unless that is all the text holds."""
    marked = _AS_TEXT.fullmatch(text)
    found = []
    for _, written in items((marked[1] or marked[2] or "") if marked else text):
        if (ends := _band(_plain(written))) is None:
            return None
        found.append((written, ends))
    return found or None


def _band(text: str) -> Ends | None:
    def number(digits: str | None) -> int | None:
        return None if digits is None else int(digits.replace(" ", ""))

    if found := _BAND.fullmatch(text):
        first = number(found[1])
        if found[2]:
            return (first, None) if found[2] == "+" else (None, first)
        return first, number(found[3] or found[1])
    found = _RANGE.fullmatch(text)
    return (number(found[1]), number(found[2])) if found else None


def is_a_date(text: str) -> bool:
    """As a spreadsheet program exports one, in the forms of most languages."""
    return len(text) < 40 and bool(_DATE.fullmatch(_plain(text)))


def is_a_name(word: str) -> bool:
    return word.replace("・", "_").isidentifier() and not word.startswith("・")


def name_from(label: str) -> str:
    """`Giant spider` as `giant_spider`, in any script. Empty if it has no letter or digit."""
    letters = [" "]
    for mark in fold_word(_UNSPELT.sub("", fold_word(label)).lower()):
        is_part = mark == "・" or f"a{mark}".isidentifier()
        is_stray = letters[-1] == " " and unicodedata.category(mark).startswith("M")
        letters.append(mark if is_part and not is_stray else " ")
    name = "_".join("".join(letters).split()).strip("_・")
    is_plain_dice = dice.is_like_dice(name) and "_" not in name
    return f"_{name}" if name and (is_plain_dice or not is_a_name(name)) else name
