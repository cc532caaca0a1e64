"""Latin and Cyrillic letters that look alike, and words that mix the two."""

from __future__ import annotations

import re

from rulewright.i18n.phrase import Phrase, tr

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
_CYRILLIC = "Ѐ-ҁҊ-ԯ"
_CYRILLIC_TWINS = "аеорсухёіјѕАВЕКМНОРСТУХЁІЈЅ"
_LATIN_TWINS = "aeopcyxëijsABEKMHOPCTYXËIJS"
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)

_WORD = re.compile(f"[{_LATIN}{_CYRILLIC}]+")
_IS_CYRILLIC = re.compile(f"[{_CYRILLIC}]")
_SEAM = re.compile(f"[{_LATIN}][{_CYRILLIC}]|[{_CYRILLIC}][{_LATIN}]")
_RUSSIAN_ENDING = re.compile(f"[{_LATIN}]{{2,}}[а-яё]+")


def has_cyrillic(text: str) -> bool:
    return _IS_CYRILLIC.search(text) is not None


def _split(word: str) -> tuple[str, str]:
    """A word's Latin letters, and its Cyrillic ones."""
    return _IS_CYRILLIC.sub("", word), "".join(_IS_CYRILLIC.findall(word))


def mixed_words(text: str) -> list[re.Match[str]]:
    """`_`, `-` and digits part words, so `бонус_hp` has none."""
    if not _SEAM.search(text):
        return []
    return [found for found in _WORD.finditer(text) if all(_split(found[0]))]


def disguised_words(text: str) -> list[str]:
    """The mixed words of some prose that would pass for words of one alphabet.

    Dice such as `Xк6`, and a Latin word that takes a Russian ending, are mixed on purpose.
    """
    mixed = mixed_words(text)
    in_russian = bool(mixed) and any(not _split(word)[0] for word in _WORD.findall(text))
    return [
        found[0]
        for found in mixed
        if any(_only_twins(found[0]))
        and not text[found.end() : found.end() + 1].isdigit()
        and not (in_russian and _RUSSIAN_ENDING.fullmatch(found[0]))
    ]


def _only_twins(word: str) -> tuple[bool, bool]:
    """Whether all of a word's Latin letters have look-alikes, and whether its Cyrillic ones do."""
    latin, cyrillic = _split(word)
    return set(latin) <= set(_LATIN_TWINS), set(cyrillic) <= set(_CYRILLIC_TWINS)


def look_alike(first: str, second: str) -> bool:
    """Whether two different words look the same."""
    return first != second and first.translate(_TO_LATIN) == second.translate(_TO_LATIN)


def strangers(word: str) -> Phrase:
    """Which letters of a mixed word are the odd ones out, and what to do about them."""
    latin, cyrillic = _split(word)
    latin_twins, cyrillic_twins = _only_twins(word)
    odd_is_latin = latin_twins if latin_twins != cyrillic_twins else len(latin) < len(cyrillic)
    letters = ", ".join(f"`{c}`" for c in dict.fromkeys(latin if odd_is_latin else cyrillic))
    if odd_is_latin:
        return tr("retype `{word}` in one alphabet (Latin in it: {odd})", word=word, odd=letters)
    return tr("retype `{word}` in one alphabet (Cyrillic in it: {odd})", word=word, odd=letters)
