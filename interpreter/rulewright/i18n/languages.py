"""Language codes and their plural rules, from Babel's copy of CLDR."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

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
