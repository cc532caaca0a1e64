"""Language codes and their plural rules, from Babel's copy of CLDR."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from rulewright.i18n.phrase import Phrase, tr

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

# Plural rules look at a number's last few digits, and at whether it is round.
_TELLING_NUMBERS = (
    *range(1200),
    *(digit * 10**power for power in range(3, 8) for digit in (2, 10)),
)

_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")


def normalize_language(code: str) -> str | None:
    """`pt_br` as `pt-BR`, or None if it is not shaped like a language code."""
    code = unicodedata.normalize("NFKC", code)
    if not _CODE.fullmatch(code):
        return None
    first, *rest = re.split("[-_]", code)
    return "-".join([first.lower(), *(p.title() if len(p) == 4 else p.upper() for p in rest)])


def code_of_name(name: str) -> str | None:
    """The code of a language that is named in English, Russian or Japanese."""
    from babel import Locale

    named = (item for code in ("en", "ru", "ja") for item in Locale(code).languages.items())
    return next((code for code, known in named if known.casefold() == name.casefold()), None)


@cache
def is_language(code: str) -> bool:
    """Whether CLDR has heard of it, or ISO 639 leaves it for private use, as it does `qaa`."""
    first = re.split("[-_]", code)[0].lower()
    if first in ("en", "ru", "ja") or re.fullmatch("q[a-t][a-z]", first):
        return True
    from babel import Locale
    from babel.core import get_global

    known = (get_global("likely_subtags"), get_global("language_aliases"), Locale("en").languages)
    return any(first in codes for codes in known)


def no_such_language(code: str) -> Phrase:
    return tr("`{lang}` is not a language code", lang=code)


def language_hint(code: str, stated: str = "") -> Phrase:
    """What a code of no language may mean: the one `stated` elsewhere, or a country's."""
    from babel.languages import get_official_languages

    meant: Sequence[str] = get_official_languages(code.split("-")[0].upper(), de_facto=True)
    if (plain := normalize_language(stated)) and is_language(plain):
        meant = [plain]
    if meant:
        codes = ", ".join(f"`{each.replace('_', '-')}`" for each in meant)
        return tr("use the code of the language, not of a country: {codes}", codes=codes)
    return tr("use the language's ISO 639 code, such as `uk`; for an invented one, `qaa`")


def guess_language(text: str) -> str:
    """The language of text from a lone `.rules` file, which has no manifest, by its script."""
    scripts = {"ru": "[А-я]", "ja": "[ぁ-ヿ一-鿿]"}
    return next((code for code, letters in scripts.items() if re.search(letters, text)), "en")


@cache
def plural_rule(language: str) -> Callable[[int], str]:
    """The form that each number takes. A language that CLDR lacks counts as English does."""
    if language != "en":
        from babel import Locale, UnknownLocaleError

        for code in (language, language.split("-")[0]):
            try:
                return Locale.parse(code, sep="-").plural_form
            except (UnknownLocaleError, ValueError):
                continue
    return lambda number: "one" if abs(number) == 1 else "other"


@cache
def plural_examples(language: str) -> dict[str, int]:
    """Each form that an everyday whole number can take, with the lowest number that takes it."""
    rule = plural_rule(language)
    return {rule(number): number for number in range(200, -1, -1)}


@cache
def plural_numbers(language: str) -> dict[str, list[int]]:
    """Whole numbers that take each form: all of them if they are few, else enough to show that."""
    rule, numbers = plural_rule(language), dict[str, list[int]]()
    for number in _TELLING_NUMBERS:
        numbers.setdefault(rule(number), []).append(number)
    return numbers


def fallbacks(language: str) -> list[str]:
    """`pt-BR`, then `pt`."""
    parts = language.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def gettext_plural_forms(language: str) -> str:
    """The header that PO editors ask for. Our own plurals do not use it."""
    from babel import UnknownLocaleError
    from babel.messages.plurals import get_plural

    try:
        return get_plural(language.replace("-", "_")).plural_forms
    except (UnknownLocaleError, ValueError):
        return "nplurals=2; plural=(n != 1);"
