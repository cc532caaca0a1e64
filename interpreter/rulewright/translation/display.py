"""Choosing the words that a reader sees: for each text, the nearest language that has it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from rulewright.caching import disk
from rulewright.diagnostics import Diagnostic, Report, listed
from rulewright.i18n.languages import fallbacks, is_language, language_hint
from rulewright.i18n.phrase import TOOL, Message, tr
from rulewright.i18n.template import TemplateError, parse_template, placeholders
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Program
from rulewright.packs.pack import Pack
from rulewright.source import Source

TOOL_CATALOGUES = Path(__file__).resolve().parent.parent / "locale"


class Translated(Voice):
    """The packs' text as `words` has it, and the tool's own in `tool_language`."""

    def __init__(self, words: dict[Message, Message], tool_language: str | None) -> None:
        self.words = words
        self.tool_language = tool_language

    def wording(self, message: Message) -> Message:
        if message.pack == TOOL and self.tool_language:
            return _tool_words(self.tool_language).get(message, message)
        return self.words.get(message, message)


@cache
def _tool_words(language: str) -> dict[Message, Message]:
    for code in fallbacks(language):
        if (path := TOOL_CATALOGUES / f"{code}.po").is_file():
            text = path.read_text("utf-8")
            entries = disk.kept(("tool words", text), partial(_settled, text))
            return {Message(source): Message(words, code) for (_, source), words in entries.items()}
    return {}


def _settled(text: str) -> dict[tuple[str, str], str]:
    """The finished translations in a file, by owner and wording, not held to any source."""
    from rulewright.translation.po import read_po

    catalogue = read_po(Source("", text), Report())
    entries = catalogue.live().values() if catalogue else ()
    return {it.key: it.msgstr for it in entries if it.msgstr and not it.fuzzy and not it.is_plural}


def translators(packs: Sequence[Pack], pack: Pack) -> list[Pack]:
    """The packs that may hold text for `pack`. One that is loaded to translate it comes first."""
    return [*(other for other in packs if other.manifest.translates == pack.id), pack]


def languages_of(packs: Sequence[Pack], pack: Pack) -> list[str]:
    found = [code for holder in translators(packs, pack) for code in holder.catalogues()]
    return list(dict.fromkeys(filter(None, [pack.manifest.language, *sorted(found)])))


def choose_words(
    program: Program, packs: Sequence[Pack], language: str
) -> tuple[dict[Message, Message], list[Diagnostic]]:
    """The translations to show in a language, and one notice if any text has to fall back."""
    words: dict[Message, Message] = {}
    short: dict[str, int] = {}
    for pack in (found for found in packs if not found.manifest.translates):
        left = {m for m in program.texts.values() if m.pack == pack.id and m.source}
        for code in fallbacks(language):
            for usable in _usable(program, packs, pack, code):
                words |= {message: text for message, text in usable.items() if message in left}
                left -= usable.keys()
            left = {message for message in left if code not in fallbacks(message.language)}
        if left:
            short[pack.id] = len(left)
    if not short:
        return words, []
    problem = tr(
        "{count, plural, one {# text} other {# texts}} of {packs} cannot be shown in `{lang}`",
        count=sum(short.values()),
        packs=listed(short),
        lang=language,
    )
    repair = tr(
        "the source wording is shown instead. `rulewright check` finds faulty and stale entries,"
        " and `rulewright translate` adds missing ones"
    )
    if not is_language(language):
        repair = language_hint(language)
    return words, [Diagnostic("no-translation", None, problem, repair, "warning")]


def _usable(
    program: Program, packs: Sequence[Pack], pack: Pack, code: str
) -> Iterator[dict[Message, Message]]:
    """A faulty entry or file is left out here, and is `check`'s to report."""
    for holder in translators(packs, pack):
        name = holder.catalogues().get(code)
        # Through a copy, so that choosing words again does not add to the pack's size.
        if name and (source := replace(holder).source(name, Report())):
            read = partial(_read_usable, program, pack.id, source, code)
            if program.key:  # which does not cover the manifests' titles and descriptions
                own = [repr(m) for m in program.texts.values() if m.owner == "pack"]
                yield disk.kept(("words", program.key, pack.id, code, source.text, *own), read)
            else:
                yield read()


def _read_usable(program: Program, pack: str, source: Source, code: str) -> dict[Message, Message]:
    from rulewright.translation import validation
    from rulewright.translation.po import known_po

    catalogue = known_po(source, Report())
    return validation.read(program, pack, catalogue, code, Report()).usable if catalogue else {}


def title_voice(pack: Pack, language: str | None) -> Voice:
    """Enough to show a pack's title and description, without reading its rules."""
    words: dict[Message, Message] = {}
    for code in reversed(fallbacks(language)) if language else ():
        name = None if pack.manifest.translates else pack.catalogues().get(code)
        if name and (source := pack.source(name, Report())):
            for (owner, wording), text in _settled(source.text).items():
                if owner == "pack" and _is_plain(text):
                    message = Message(wording, pack.manifest.language or "en", pack.id, "pack")
                    words[message] = replace(message, source=text, language=code)
    return Translated(words, None)


def _is_plain(text: str) -> bool:
    try:
        return not any(placeholders(parse_template(text)))
    except TemplateError:
        return False


def in_voice(diagnostics: Sequence[Diagnostic], voice: Voice) -> list[Diagnostic]:
    return [replace(found, voice=voice) for found in diagnostics]
