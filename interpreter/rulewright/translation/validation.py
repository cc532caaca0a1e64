"""Holding a translation to its source: nothing unknown, nothing lost, every plural form there."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from rulewright import limits
from rulewright.checker import plural_forms
from rulewright.checker.plural_forms import Fault
from rulewright.diagnostics import Report, listed, suggest
from rulewright.i18n.languages import (
    is_language,
    language_hint,
    matching,
    no_such_language,
    normalize_language,
    plural_numbers,
)
from rulewright.i18n.phrase import Message, tr
from rulewright.i18n.template import (
    Placeholder,
    Template,
    TemplateError,
    may_have_plural,
    path_of,
    placeholders,
    shows,
)
from rulewright.ir import types
from rulewright.ir.program import Program
from rulewright.source import Span
from rulewright.translation.entries import Entry, Key, PoFile, parts_of
from rulewright.translation.originals import Original
from rulewright.translation.updating import pair_up, shared_entries


@dataclass
class Reading:
    """What a catalogue holds for a pack as it is today. Only `usable` is ever shown."""

    usable: dict[Message, Message] = field(default_factory=dict)
    stale: set[Message] = field(default_factory=set)
    faulty: set[Message] = field(default_factory=set)
    made_from: str | None = None


def read(
    program: Program, sources: dict[Key, Original], catalogue: PoFile, language: str, report: Report
) -> Reading:
    reading = Reading(made_from=catalogue.made_from)
    entries, doubt = catalogue.live(), _doubt_of_plurals(catalogue, language)
    shared = shared_entries(sources, entries)
    spare = set(entries) - set(sources) - set(shared.values())
    moved = {_wording(key): key for key in entries if key in spare and entries[key].msgstr}
    lacking = (key for key in sources if key not in entries and key not in shared) if moved else ()
    shared |= {key: moved[_wording(key)] for key in lacking if _wording(key) in moved}
    taken = set(shared.values())
    orphans = [key for key in entries if key in spare and key not in taken]
    entries |= {key: entries[other] for key, other in shared.items()}
    for key, entry in entries.items():
        if key not in sources or not entry.msgstr:
            continue
        original = sources[key]
        place, text = entry.place, unicodedata.normalize("NFC", entry.msgstr)
        if entry.fuzzy:
            reading.stale.add(original.message)
            problem = tr("this translation is marked fuzzy, so it is not shown")
            report.warn("stale-text", place, problem, tr("check it, then remove the `fuzzy` mark"))
        elif found := list(_entry_faults(program, original, entry, language, doubt)):
            reading.faulty.add(original.message)
            for code, problem, repair in found:
                report.error(code, place, problem, repair, *original.places[:1])
        else:
            for message in (original.message, *original.twins):
                reading.usable[message] = replace(message, source=text, language=language)
            if "''" in text and "''" not in original.message.source + key[1]:
                problem = tr("both of the apostrophes in `''` are shown")
                repair = tr("write just one: here an apostrophe needs no escaping")
                report.warn("doubled-apostrophe", place, problem, repair)
    paired = pair_up(
        [key for key, it in sources.items() if key not in entries and not it.is_optional], orphans
    )
    changed = {key: old for key, old in paired.items() if entries[old].msgstr}
    update = tr("run `rulewright translate`; it keeps your work")
    for key, old in changed.items():
        reading.stale.add(sources[key].message)
        problem = tr("the source of this text has changed, so it is not shown")
        report.warn("stale-text", entries[old].place, problem, update, *sources[key].places[:1])
    untranslated = tr(
        "your words go after `msgstr`; if `msgid` is as it was, run `rulewright translate`"
    )
    contexts = {context for context, _ in sources} if orphans else ()
    for key in set(orphans) - set(changed.values()):
        # A blank one matters only if the translator may have typed over its `msgid`.
        if parts_of(key[0])[2] and key[0] not in contexts and not entries[key].msgstr:
            continue
        repair = update if entries[key].msgstr else untranslated
        problem = tr("the pack no longer has this text")
        report.warn("orphaned-text", entries[key].place, problem, repair)
    return reading


def _wording(key: Key) -> tuple[str, str]:
    """What stays of a key when its text moves to another declaration."""
    return parts_of(key[0])[2], key[1]


def language_fault(catalogue: PoFile, language: str) -> Fault | None:
    """`language` is from the file's name, which the header should bear out."""
    stated = catalogue.stated("Language")
    if not is_language(language):
        return Fault("bad-value", no_such_language(language), language_hint(language, stated))
    first = re.split("[-_@.]", stated)[0].lower()
    if stated and first != language.split("-")[0] and not matching(language, [first]):
        problem = tr(
            "this file is named for `{lang}`, but its header says `{stated}`",
            lang=language,
            stated=stated,
        )
        repair = tr("rename the file, or write `Language: {lang}` in its header", lang=language)
        return Fault("bad-value", problem, repair)
    return None


def _doubt_of_plurals(catalogue: PoFile, language: str) -> Fault | None:
    """Why nobody can tell which form a number takes in this file, if that is so."""
    fault = language_fault(catalogue, language)
    if fault and is_language(language):
        stated = normalize_language(catalogue.stated("Language")) or language
        if not is_language(stated) or plural_numbers(stated) == plural_numbers(language):
            return None
    return fault


def _entry_faults(
    program: Program, original: Original, entry: Entry, language: str, doubt: Fault | None
) -> Iterator[Fault]:
    text = unicodedata.normalize("NFC", entry.msgstr)
    if entry.is_plural:
        problem = tr("plural forms go inside the text, as in `\\{n, plural, …\\}`")
        yield Fault("plural-form", problem, tr("keep one `msgstr`, and remove `msgid_plural`"))
    elif doubt and may_have_plural(text):
        problem = tr("this plural is not shown: {cause}", cause=doubt.problem)
        yield Fault("plural-form", problem, doubt.repair)
    else:
        yield from faults(program, original, text, language, entry.place)


def faults(
    program: Program, original: Original, text: str, language: str, place: Span | None = None
) -> Iterator[Fault]:
    if len(text) > limits.TEXT_LENGTH:
        problem = tr("this text is longer than {most} characters", most=limits.TEXT_LENGTH)
        yield Fault("too-large", problem, tr("shorten it"))
        return
    try:
        template = original.read(text)
    except TemplateError as fault:
        yield Fault("bad-placeholder", fault.problem, fault.repair)
        return
    source = original.read(original.message.source)
    named, unknown = {found.path for found in placeholders(source)}, False
    added: list[str] = []
    for found in placeholders(template):
        known = {*original.values, *named} if found.kind == "select" else named
        type = original.values.get(path_of(found.path), types.UNKNOWN)
        if found.path not in known and path_of(found.path) in original.rolls:
            added.append(path_of(found.path))
        elif found.path not in known:
            unknown = True
            yield _unknown(found.path, sorted(known), place)
        elif found.kind == "plural" and not types.fits(type, types.INT):
            problem = tr("`{path}` is not a number, so it has no plural", path=found.path)
            yield Fault("bad-placeholder", problem, tr("write `\\{{path}\\}`", path=found.path))
        elif found.kind == "plural":
            yield from plural_forms.plural_faults(found, language)
        elif found.kind == "select" and type != types.UNKNOWN:
            yield from plural_forms.select_faults(program, found, type)
    yield from map(_rolled_again, dict.fromkeys(added))
    inflected = partial(_names_every_value, program, original)
    shown = {
        found.path for found in placeholders(template) if found.kind == "value" or inflected(found)
    }
    lost = {found.path for found in placeholders(source) if found.kind == "value"} - shown
    certain = _always_shown(
        template, lambda plural, key: len(_numbers(plural, key, language)) < 2, inflected
    )
    # The author's "an apple" states the number, whatever else its form may cover.
    lost |= _always_shown(source, lambda _, key: key not in ("few", "many", "other")) - certain
    rolled = {key for key in named if path_of(key) in original.rolls}
    lost |= rolled - {found.path for found in placeholders(template)}
    if unknown or added:  # a misspelt placeholder is one mistake, not two
        return
    for found in placeholders(template):
        if found.path not in certain and (wrong := _wrong_number(found, language)):
            lost.discard(found.path)
            yield wrong
    if lost:
        names = listed(f"{{{path}}}" for path in sorted(lost))
        problem = tr("this translation has lost {names}", names=names)
        repair = tr("put it in, in every form; in a plural, `#` is the number")
        yield Fault("lost-placeholder", problem, repair)


def _names_every_value(program: Program, original: Original, select: Placeholder) -> bool:
    """Such a `select` inflects its value, and so shows it."""
    type = original.values.get(select.path)
    values = (
        plural_forms.values_to_select(program, type) if type and select.kind == "select" else None
    )
    return bool(values) and all(select.branches.get(value) for value in values or ())


def _unknown(path: str, known: list[str], msgstr: Span | None) -> Fault:
    problem = tr("the source has no `\\{{path}\\}`", path=path)
    repair = tr("remove it: this text is given no values to show")
    if known:
        names = listed(f"{{{name}}}" for name in known)
        repair = tr("remove it, or use one that the source has, untranslated: {names}", names=names)
    repair = suggest(path, known, repair, at=_written(path, msgstr) if msgstr else None)
    return Fault("unknown-placeholder", problem, repair)


def _rolled_again(path: str) -> Fault:
    problem = tr("this translation has `\\{{path}\\}` more often than the source does", path=path)
    repair = tr("each one is a roll of its own, and a translation cannot add a roll: remove it")
    return Fault("unknown-placeholder", problem, repair)


def _written(path: str, msgstr: Span) -> Span | None:
    """Where a placeholder stands in a translation, which can run on over several lines."""
    pattern = re.compile(rf'(?:.|\n(?= *"))*?\{{ *({re.escape(path)}) *[,}}]')
    found = pattern.match(msgstr.source.text, msgstr.start)
    return Span(msgstr.source, *found.span(1)) if found else None


def _wrong_number(plural: Placeholder, language: str) -> Fault | None:
    """A form that spells a number out, beside others that show it, yet is taken for several."""
    if plural.kind != "plural" or not shows((plural,), plural.path):
        return None
    for key in ("zero", "one", "two"):
        numbers = _numbers(plural, key, language)
        if key in plural.branches and numbers[1:] and not shows(plural.branches[key], plural.path):
            problem = tr(
                "in `{lang}`, `{form}` is for {first} and for {second}, but this one has no number",
                lang=language,
                form=key,
                first=numbers[0],
                second=numbers[1],
            )
            repair = tr(
                "put `#` in it; words for just one number go in a form such as `=1 \\{…\\}`"
            )
            return Fault("lost-placeholder", problem, repair)
    return None


def _always_shown(
    template: Template,
    spells_out: Callable[[Placeholder, str], bool],
    inflected: Callable[[Placeholder], bool] = lambda _: False,
) -> set[str]:
    """The values that a reader sees whichever forms are taken.

    `spells_out` tells the forms of a plural that may say "a wound" for "1 wound".
    """
    shown: set[str] = set()
    for part in template:
        if isinstance(part, Placeholder) and part.kind == "value":
            shown.add(part.path)
        elif isinstance(part, Placeholder):
            each = [
                _always_shown(branch, spells_out, inflected)
                | ({part.path} if part.kind == "plural" and spells_out(part, key) else set())
                for key, branch in part.branches.items()
                if key != "other" or not inflected(part)
            ]
            shown |= set.intersection(*each) | ({part.path} if inflected(part) else set())
    return shown


def _numbers(plural: Placeholder, key: str, language: str) -> list[int]:
    """The first two numbers that take a form, without those that have one of their own."""
    numbers = plural_numbers(language).get(key, ())
    return list(islice((number for number in numbers if f"={number}" not in plural.branches), 2))
