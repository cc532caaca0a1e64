"""Choosing the words that a reader sees: for each text, the nearest language that has it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rulewright.caching import disk
from rulewright.diagnostics import Diagnostic, Report, listed
from rulewright.i18n.languages import first_of, is_language, language_hint, matching
from rulewright.i18n.phrase import TOOL, Message, tr
from rulewright.i18n.template import TemplateError, escape, parse_template, placeholders
from rulewright.i18n.voice import Voice
from rulewright.ir.program import Program
from rulewright.packs.pack import Pack
from rulewright.translation.tool_words import settled, tool_words

Words = dict[Message, Message]


class Translated(Voice):
    """The packs' text as `words` has it. The tool's own is there too if a pack translates it, and
    is otherwise in the first of the chain `tool_language` that the tool speaks.

    `fell_back` counts the packs' texts that are not in the reader's first language, by the one
    that they are in.
    """

    def __init__(
        self, words: Words, tool_language: str | None, fell_back: dict[str, int] | None = None
    ) -> None:
        self.words, self.tool_language, self.fell_back = words, tool_language, fell_back or {}

    def wording(self, message: Message) -> Message:
        if found := self.words.get(message):
            return found
        if message.pack == TOOL and self.tool_language:
            return tool_words(self.tool_language).get(message, message)
        return message


def translators(packs: Sequence[Pack], pack: Pack) -> list[Pack]:
    """The packs that may hold text for `pack`. One that is loaded to translate it comes first."""
    return [*(other for other in packs if other.manifest.translates == pack.id), pack]


def languages_of(packs: Sequence[Pack], pack: Pack) -> list[str]:
    found = [code for holder in translators(packs, pack) for code in holder.catalogues()]
    return list(dict.fromkeys(filter(None, [pack.manifest.language, *sorted(found)])))


@dataclass
class Choice:
    """`made_from` are the languages from which the translations that were taken were made."""

    words: Words = field(default_factory=dict)
    notices: list[Diagnostic] = field(default_factory=list)
    fell_back: dict[str, int] = field(default_factory=dict)
    made_from: list[str] = field(default_factory=list)


def choose_words(program: Program, packs: Sequence[Pack], chain: str) -> Choice:
    """Each text takes the first language of the chain that has it. Failing that, it takes the one
    that a translation into those was made from, then that of its pack's homebrew, then its own.
    There is one notice if any text has to go past the chain."""
    choice, games = Choice(), [found for found in packs if not found.manifest.translates]
    texts = [it for it in program.texts.values() if it.source]
    left = {pack.id: {it for it in texts if it.pack == pack.id} for pack in games}
    names = set(program.names.values())
    shown = Counter[str]()

    def take(pack: Pack, language: str, is_fallback: bool) -> None:
        own, before = left[pack.id], len(left[pack.id])
        for code in matching(
            language, [*languages_of(packs, pack), *sorted({it.language for it in own})]
        ):
            for usable, made_from in _usable(program, packs, pack, code):
                is_open = (it for it in usable if it in own or it in names or it.pack == TOOL)
                choice.words |= {it: usable[it] for it in is_open if it not in choice.words}
                own.difference_update(usable)
                choice.made_from += [made_from] if made_from else []
            own -= {it for it in own if it.language == code}
            names.difference_update(
                [it for it in names if (it.pack, it.language) == (pack.id, code)]
            )
        shown[language] += (before - len(own)) * is_fallback

    for at, language in enumerate(chain.split(",")):
        for pack in games:
            take(pack, language, at > 0)
    short = {id: len(texts) for id, texts in left.items() if texts}
    asked = Counter(shown)
    for pack in games:
        above = (it for it in reversed(games) if pack.id in program.units[it.id].bases)
        for language in dict.fromkeys(
            [*choice.made_from, *filter(None, (it.manifest.language for it in above))]
        ):
            if left[pack.id]:
                take(pack, language, True)
    others = list(shown - asked)
    shown.update(it.language for texts in left.values() for it in texts)
    choice.fell_back = dict(+shown)
    choice.notices = [_shortfall(short, chain, others)] if short else []
    return choice


def _shortfall(short: dict[str, int], chain: str, others: list[str]) -> Diagnostic:
    problem = tr(
        "{count, plural, one {# text} other {# texts}} of {packs} cannot be shown in `{lang}`",
        count=sum(short.values()),
        packs=listed(short),
        lang=chain,
    )
    repair = tr(
        "the source wording is shown instead. `rulewright check` finds faulty and stale entries,"
        " and `rulewright translate` adds missing ones"
    )
    if others:
        repair = tr(
            "they are shown in {others} instead. `--lang {chain}` says that this is what you want",
            others=listed(others),
            chain=",".join([chain, *others]),
        )
    if not is_language(first_of(chain)):
        repair = language_hint(first_of(chain))
    return Diagnostic("no-translation", None, problem, repair, "warning")


def _usable(
    program: Program, packs: Sequence[Pack], pack: Pack, code: str
) -> Iterator[tuple[Words, str | None]]:
    """With the language that each file was made from. A faulty entry or file is left out here, and
    is `check`'s to report."""
    for holder in translators(packs, pack):
        if text := _text_of(holder, code):
            read = partial(_read_usable, program, pack, holder, code)
            if program.key:  # which covers no text that loading adds: a manifest's or a table's
                added = (
                    m for m in program.texts.values() if m.owner.startswith(("pack", "start "))
                )
                more = [f"{it.pack} {it.language} {it.owner}\n{it.source}" for it in added]
                if "x-translated-from" in text.lower():
                    more += [other + _text_of(pack, other) for other in pack.catalogues()]
                yield disk.kept(("words", program.key, pack.id, code, text, *more), read)
            else:
                yield read()


def _text_of(holder: Pack, code: str) -> str:
    """Through a copy, so that choosing words again does not add to the pack's size."""
    name = holder.catalogues().get(code)
    source = replace(holder).source(name, Report()) if name else None
    return source.text if source else ""


def _read_usable(program: Program, pack: Pack, holder: Pack, code: str) -> tuple[Words, str | None]:
    from rulewright.translation.catalogues import Catalogues

    reading = Catalogues(program, pack).read(holder, code, Report())
    return (reading.usable, reading.made_from) if reading else ({}, None)


def title_voice(pack: Pack, chain: str | None, others: Sequence[Pack] = ()) -> Voice:
    """Enough to show a pack's title and description, without reading its rules. `others` may
    translate it."""
    from rulewright.translation.entries import digest_of

    words: Words = {}
    own = pack.manifest.language or "en"
    sources = {digest_of(escape(it.text)): escape(it.text) for it in pack.manifest.texts}
    holders = [] if pack.manifest.translates else translators(others, pack)
    offered = [code for holder in holders for code in holder.catalogues()]
    for code in matching(chain, [*offered, own]) if chain else ():
        files = (_about_pack(_text_of(it, code)) for it in holders if code in it.catalogues())
        for digest, wording, text in (entry for file in files for entry in file):
            message = Message(sources.get(digest, wording), own, pack.id, "pack")
            words.setdefault(message, replace(message, source=text, language=code))
        if code == own:
            break
    return Translated(words, None)


def _about_pack(catalogue: str) -> list[tuple[str, str, str]]:
    """The digest, wording and translation of each of the manifest's texts."""

    def read() -> list[tuple[str, str, str]]:
        from rulewright.translation.entries import parts_of

        entries = ((parts_of(key[0]), key[1], text) for key, text in settled(catalogue).items())
        return [
            (digest, wording, text)
            for (owner, _, digest), wording, text in entries
            if owner == "pack" and _is_plain(text)
        ]

    return disk.kept(("about a pack", catalogue), read)


def _is_plain(text: str) -> bool:
    try:
        return not any(placeholders(parse_template(text)))
    except TemplateError:
        return False


def in_voice(diagnostics: Iterable[Diagnostic], voice: Voice) -> list[Diagnostic]:
    return [replace(found, voice=voice) for found in diagnostics]


def tools_part(voice: Voice) -> Translated:
    """Only what it makes of the tool's own messages."""
    assert isinstance(voice, Translated)
    words = {message: it for message, it in voice.words.items() if message.pack == TOOL}
    return Translated(words, voice.tool_language)
