"""Which languages a page is in: a chain such as `pl,en`, best first."""

from __future__ import annotations

import re

from rulewright.i18n.languages import is_language, matching, normalize_chain, normalize_language
from rulewright.translation.display import languages_of
from rulewright.translation.tool_words import TOOL_CATALOGUES
from rulewright.web.snapshot import Edition

_MOST = 12  # languages that are read from an address or a header
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII | re.IGNORECASE)


def offered(edition: Edition | None) -> list[str]:
    """Those that the tool or a pack has."""
    tool = ["en", *sorted(path.stem for path in TOOL_CATALOGUES.glob("*.po"))]
    packs = edition.packs if edition else []
    own = [code for pack in packs if edition for code in languages_of(edition.loaded.packs, pack)]
    return list(dict.fromkeys([*tool, *own, *(edition.rules.languages if edition else ())]))


def accepted(header: str) -> str:
    """A browser's Accept-Language as a chain, which may be empty."""
    wishes = filter(None, map(_WISH.fullmatch, header.split(",")[:_MOST]))
    ranked = sorted(((float(it[2] or 1), it[1]) for it in wishes), key=lambda wish: -wish[0])
    return ",".join(filter(None, (normalize_language(code) for weight, code in ranked if weight)))


def chain(edition: Edition | None, asked: str, flag: str | None, *at_hand: str | None) -> str:
    """What the address has `asked` for, the `flag`'s, a translation pack's, and then those
    `at_hand` that anything is offered in. With none of these, the pack's own."""
    there = offered(edition)
    typed = (normalize_chain(asked) or "").split(",")[:_MOST]
    named = [*(it for it in typed if it and is_language(it)), *(flag.split(",") if flag else ())]
    manifests = [pack.manifest for pack in edition.loaded.packs] if edition else []
    wishes = [*(it.language for it in manifests if it.translates), *at_hand]
    found = [code for it in named for code in matching(it, there) or [it]]
    found += [code for it in wishes if it for code in matching(it, there)]
    own = edition and edition.loaded.played.manifest.language
    return ",".join(dict.fromkeys(found)) or own or "en"
