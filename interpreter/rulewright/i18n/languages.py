"""Language codes and their plural rules, from Babel's copy of CLDR."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rulewright.i18n.phrase import Phrase, tr

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_FAMILIAR = ("en", "ru", "ja")

# Plural rules look at a number's last few digits, and at whether it is round.
_TELLING_NUMBERS = (
    *range(1200),
    *(digit * 10**power for power in range(3, 8) for digit in (2, 10)),
)

# As POSIX writes it too: `sr_RS.UTF-8@latin`
_CODE = re.compile(
    r"([A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*)(?:\.(?i:utf|iso|cp|koi|euc|gb)[\w-]*)?(?:@([A-Za-z]+))?"
)
_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva", "arabic": "Arab"}


def normalize_language(code: str) -> str | None:
    """`pt_br` as `pt-BR` and `sr@latin` as `sr-Latn`, or None if it is not shaped like a code."""
    if not (found := _CODE.fullmatch(unicodedata.normalize("NFKC", code))):
        return None
    first, *rest = re.split("[-_]", found[1])
    if (modifier := (found[2] or "euro").lower()) in _SCRIPTS:
        rest.insert(0, _SCRIPTS[modifier])
    elif modifier != "euro":
        rest.append(modifier)
    cased = (
        part.title() if len(part) == 4 else part.upper() if len(part) < 4 else part.lower()
        for part in rest
    )
    return "-".join([first.lower(), *cased])


def normalize_chain(codes: str) -> str | None:
    """A chain is the languages that a reader has, best first, with commas between: `pl,en`."""
    each = [normalize_language(code.strip()) for code in re.split("[,，、]", codes)]
    return ",".join(dict.fromkeys(filter(None, each))) if all(each) else None


def first_of(chain: str) -> str:
    return chain.partition(",")[0]


def matching(chain: str, offered: Iterable[str]) -> list[str]:
    """Those `offered` that serve a reader of these languages, best first."""
    offered = list(offered)
    return list(
        dict.fromkeys(code for wanted in chain.split(",") for code in _serving(wanted, offered))
    )


def _serving(wanted: str, offered: list[str]) -> list[str]:
    """The code itself; those in its language and script, the nearest region first; and last, what
    is left when its ending is cut off, even in another script."""
    parts = wanted.split("-")
    shorter = ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
    kin = [code for code in offered if code.split("-")[0] == parts[0]]
    if parts[0] in _FAMILIAR and set(kin) <= set(shorter):  # which spares loading Babel
        return [code for code in shorter if code in kin]
    language, script, region = _in_full(wanted)
    alike = [code for code in offered if _in_full(code)[:2] == (language, script)]
    alike.sort(
        key=lambda code: (
            code != wanted,
            _in_full(code)[2] != region,
            code not in shorter,
            len(code),
            code,
        )
    )
    return [*alike, *(code for code in shorter if code in offered and code not in alike)]


@cache
def _in_full(code: str) -> tuple[str, str | None, str | None]:
    """Its language, script and region, with what it leaves out as CLDR finds likely."""
    from babel.core import get_global

    first, *rest = code.split("-")
    first, *implied = get_global("language_aliases").get(first, first).split("_")
    first = {"no": "nb"}.get(first, first)  # CLDR keeps both names for written Norwegian
    script = next((it for it in (*rest, *implied) if len(it) == 4 and it.isalpha()), None)
    region = next((it for it in (*rest, *implied) if len(it) < 4), None)
    likely = get_global("likely_subtags")
    keys = f"{first}_{script}" if script else f"{first}_{region}", first
    _, usual_script, usual_region = next(
        (likely[key].split("_") for key in keys if key in likely), (None,) * 3
    )
    return first, script or usual_script, region or usual_region


def code_of_name(name: str) -> str | None:
    """The code of a language that is named in English, Russian or Japanese."""
    from babel import Locale

    named = (item for code in ("en", "ru", "ja") for item in Locale(code).languages.items())
    return next((code for code, known in named if known.casefold() == name.casefold()), None)


@cache
def is_language(code: str) -> bool:
    """Whether CLDR has heard of it, or ISO 639 leaves it for private use, as it does `qaa`."""
    first = re.split("[-_]", code)[0].lower()
    if first in _FAMILIAR or re.fullmatch("q[a-t][a-z]", first):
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


def gettext_plural_forms(language: str) -> str:
    """The header that PO editors ask for. Our own plurals do not use it."""
    from babel import UnknownLocaleError
    from babel.messages.plurals import get_plural

    try:
        return get_plural(language.replace("-", "_")).plural_forms
    except (UnknownLocaleError, ValueError):
        return "nplurals=2; plural=(n != 1);"
