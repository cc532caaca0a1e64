"""Which PO file an address of the Translation view means, and whether it may be written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.diagnostics import InputError, wrong_input
from rulewright.i18n.languages import (
    code_of_name,
    first_of,
    is_language,
    language_hint,
    no_such_language,
    normalize_language,
)
from rulewright.packs.editing import PackFiles
from rulewright.packs.pack import Pack
from rulewright.translation.catalogues import own_language
from rulewright.translation.display import languages_of, translators
from rulewright.translation.entries import Entry
from rulewright.web.snapshot import Edition
from rulewright.web.translation_file import Target, TranslationFile
from rulewright.web.workspace import Bench

SUGGESTED = "en ru ja de es fr it pl pt-BR uk cs nl sv tr ko zh-Hans".split()
_MOST_OPEN = 3


def language_named(typed: str) -> str:
    """By its code or its name. Raises InputError."""
    typed = typed.strip()[:40]
    code = normalize_language(typed)
    if not (code and is_language(code)):
        code = normalize_language(code_of_name(typed) or "")
    if code is None:
        raise wrong_input("bad-value", no_such_language(typed), language_hint(typed))
    return code


def target_languages(edition: Edition, pack: Pack, chain: str) -> list[str]:
    """The first is the one to show unasked."""
    *others, _ = translators(edition.loaded.packs, pack)
    theirs = [code for it in others for code in (it.manifest.language, *it.catalogues()) if code]
    rest = (first_of(chain), *languages_of(edition.loaded.packs, pack), "en", "ru", "ja")
    own = own_language(edition.program, pack)
    return list(dict.fromkeys([*theirs, *(code for code in rest if code != own)]))


def target_of(edition: Edition, chain: str, query: Mapping[str, str]) -> Target:
    """A language that cannot be had counts as none."""
    pack = next((it for it in edition.packs if it.id == query.get("pack")), edition.foremost)
    offered = target_languages(edition, pack, chain)
    try:
        language = query["to"] if query.get("to") in offered else language_named(query["to"])
    except (KeyError, InputError):
        language = offered[0]
    if language == own_language(edition.program, pack) and language not in offered:
        language = offered[0]
    *others, _ = translators(edition.loaded.packs, pack)
    holders = [it for it in others if language in it.catalogues()]
    holder = next(iter([*holders, *filter(is_editable, others)]), pack)
    is_a_base = any(holder.id in edition.program.units[it.id].bases for it in edition.packs)
    is_writable = is_editable(holder) and holder.files in edition.named and not is_a_base
    return Target(pack, holder, language, query.get("from", "")[:40], chain, is_writable)


def is_editable(pack: Pack) -> bool:
    return PackFiles(pack.files).can_grow and pack.manifest.version is not None


def opened(bench: Bench, target: Target, strays: Sequence[Entry] = ()) -> TranslationFile:
    """As it is on the disk now. Raises PackError or InputError."""
    assert bench.edition
    key = target.pack.id, target.holder.id, target.language, target.asked, target.chain
    file = bench.translations.pop(key, None)
    if file is None or strays or not file.is_current(bench.loaded_from):
        file = TranslationFile(bench.edition, bench.loaded_from, target, strays)
    bench.translations[key] = file
    for old in list(bench.translations)[:-_MOST_OPEN]:
        del bench.translations[old]
    return file
