"""The order of a dictionary: by letters first, then by accents, and last by letter case.

This is the outline of the Unicode Collation Algorithm, with CLDR's alphabets for the languages
that have letters of their own. ICU would do it whole, but a rule's result must be the same on
every machine and in a browser. Chinese characters stay in the order of their code points.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

# In each run, the first letter is where the alphabet puts it, and the others follow it in turn.
# `=` joins two that differ only as an accent does.
_ALPHABETS = {
    "az": "c ç, g ğ, h x ı, k q, o ö, s ş, u ü, e ə, z w",
    "bs hr sr-Latn": "c č ć, d dž đ, l lj, n nj, s š, z ž",
    "cs": "c č, h ch, r ř, s š, z ž",
    "cy": "c ch, d dd, f ff, g ng, l ll, p ph, r rh, t th",
    "da nb nn no": "y=ü, z æ=ä ø=ö å=aa",
    "eo": "c ĉ, g ĝ, h ĥ, j ĵ, s ŝ, u ŭ",
    "es": "n ñ",
    "et": "s š z ž, w õ ä ö ü",
    "fi sv": "y=ü, z å ä=æ ö=ø",
    "hu": "c cs, d dz dzs, g gy, l ly, n ny, o ö=ő, s sz, t ty, u ü=ű, z zs",
    "is": "a á, d ð, e é, i í, o ó, u ú, y ý, z þ æ=ä ö=ø å",
    "lt": "c č, i=y, s š, z ž",
    "lv": "c č, g ģ, i y, k ķ, l ļ, n ņ, r ŗ, s š, z ž",
    "pl": "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż",
    "ro": "a ă â, i î, s ș=ş, t ț=ţ",
    "sk": "a ä, c č, h ch, o ô, r ř, s š, z ž",
    "sl": "c č ć, d đ, s š, z ž",
    "tr": "c ç, g ğ, h ı, o ö, s ş, u ü",
    "uk": "г ґ, и і ї й",
    "vi": "a ă â, d đ, e ê, o ô ơ, u ư",
}
_EVERYWHERE = "д ђ, е є, з ѕ, и і й ј, л љ, н њ, т ћ, у ў, ч џ"
_SPELT_OUT = {
    "æ": "ae",
    "œ": "oe",
    "ø": "o",
    "đ": "d",
    "ð": "d",
    "ł": "l",
    "ħ": "h",
    "ı": "i",
    "ґ": "г",
}
_CYRILLIC_FIRST = frozenset("ru uk be bg mk sr kk ky mn".split())
_LATER = 0x10FF00  # after a letter, these put a word behind all others that have it there
_VOWELS = {
    "あ": "かさたなはまやらわ",
    "い": "きしちにひみり",
    "う": "くすつぬふむゆる",
    "え": "けせてねへめれ",
    "お": "こそとのほもよろを",
}
_LONG_VOWEL = re.compile("([あ-ん]?)(ー+)")
_VOICED = "\u3099\u309a"


class _Letters(dict[int, str]):
    """What each character counts as once accents are left out."""

    def __init__(self, lifts_cyrillic: bool, keeps: str = "") -> None:
        self._lifts_cyrillic, self._keeps = lifts_cyrillic, keeps

    def __missing__(self, code: int) -> str:
        mark = chr(code - 0x60 if 0x30A1 <= code <= 0x30F6 else code)  # katakana as hiragana
        if unicodedata.combining(mark):
            mark = mark if mark in self._keeps else ""
        elif mark in "ぁぃぅぇぉっゃゅょゎ":
            mark = chr(ord(mark) + 1)
        elif code >= _LATER:
            pass
        elif not mark.isalnum():
            mark = " " if mark.isspace() else f"!{mark}"  # ahead of the digits
        elif self._lifts_cyrillic and "\u0400" <= (mark := _SPELT_OUT.get(mark, mark)) < "\u0530":
            mark = f"@{mark}"  # between the digits and the Latin letters
        self[code] = _SPELT_OUT.get(mark, mark)
        return self[code]


@cache
def _by_letters(language: str, keeps: str = "") -> Callable[[str], str]:
    first = language.split("-")[0]
    named = "-".join(language.split("-")[:2]), first
    own = next(
        (runs for it in named for codes, runs in _ALPHABETS.items() if it in codes.split()), ""
    )
    places: dict[str, str] = {}
    for run in filter(None, f"{_EVERYWHERE}, {own}".split(", ")):
        for at, same in enumerate(run.split()):
            places |= dict.fromkeys(
                _apart(same).split("="), run[0] + (chr(_LATER + at) if at else "")
            )
    letter = re.compile("|".join(sorted(places, key=len, reverse=True)))
    letters = _Letters(first in _CYRILLIC_FIRST and "Latn" not in language, keeps)

    def by_letters(text: str) -> str:
        text = text.replace("I", "ı").replace("İ", "i") if first in ("tr", "az") else text
        text = letter.sub(lambda found: places[found[0]], _apart(text)).translate(letters)
        return _LONG_VOWEL.sub(_lengthened, text) if "ー" in text else text

    return by_letters


def _apart(text: str) -> str:
    """In lower case, with each accent after its letter."""
    return unicodedata.normalize("NFKD", text).casefold()


def _lengthened(found: re.Match[str]) -> str:
    """The mark counts as the vowel before it, or with none comes ahead of all kana."""
    vowels = (vowel for vowel, row in _VOWELS.items() if found[1] and found[1] in vowel + row)
    return found[1] + next(vowels, "\u3040") * len(found[2])


@lru_cache(maxsize=4096)
def sort_key(text: str, language: str) -> tuple[str, str, str]:
    return _by_letters(language)(text), _apart(text), text.swapcase()


def same_letters(text: str, language: str) -> str:
    """Equal for words that differ only in letter case, in kana, or in marks that are no letters of
    that language: `é` is an `e` in French, and `å` is not an `a` in Swedish."""
    return _by_letters(language, _VOICED)(text)
