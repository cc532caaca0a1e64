"""Bringing a PO file up to date with its pack, without losing any of the translator's work.

Entries are matched by exact text, then within their context, then by similarity. What matches
nothing is kept as an obsolete entry.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, groupby

from rulewright.i18n.languages import gettext_plural_forms
from rulewright.i18n.phrase import TOOL
from rulewright.translation.entries import (
    MADE_FROM,
    Entry,
    Key,
    PoFile,
    header_field,
    parts_of,
    whatever_its_use,
    written,
)
from rulewright.translation.hints import is_a_hint
from rulewright.translation.originals import Original, is_our_note, unspaced

_MOST_COMPARISONS = 40_000
_MOST_LINES = 40  # of one note
_NAMES_A_FILE = re.compile(r"(?:\.[A-Za-z]+|:\d+)$")


def shared_entries(sources: Collection[Key], entries: Collection[Key]) -> dict[Key, Key]:
    """For a text with no entry of its own, a spare one for the same wording in its declaration.

    So one entry serves all the uses of a word, until `translate` gives each its own.
    """
    spare = {whatever_its_use(key): key for key in entries if key not in sources}
    lacking = (key for key in sources if key not in entries) if spare else ()
    return {key: spare[plain] for key in lacking if (plain := whatever_its_use(key)) in spare}


def _owner(key: Key) -> str:
    return parts_of(key[0])[0]


def pair_up(new: Sequence[Key], old: Sequence[Key]) -> dict[Key, Key]:
    """For each text that has no entry, the abandoned entry that it most likely grew from."""
    pairs: dict[Key, Key] = {}
    steps: list[tuple[Callable[[Key], str], float]] = [
        (lambda key: key[1], 1),
        (_owner, 0.6),
        (_owner, 0),
        (lambda key: "", 0.6),
    ]
    for group_of, least in steps:
        taken, groups = set(pairs.values()), dict[str, list[Key]]()
        for key in old:
            if key not in taken:
                groups.setdefault(group_of(key), []).append(key)
        unpaired = [key for key in new if key not in pairs]
        if sum(len(groups.get(group_of(key), ())) for key in unpaired) > _MOST_COMPARISONS:
            continue
        scored = [
            (_likeness(a[1], b[1], least), a, b)
            for a in unpaired
            for b in groups.get(group_of(a), ())
        ]
        if least == 0:
            scored = [*_in_step(unpaired, groups), *scored]
        for score, key, source in sorted(scored, key=lambda found: -found[0]):
            if score >= least and key not in pairs and source not in taken:
                pairs[key] = source
                taken.add(source)
    return pairs


def _in_step(new: list[Key], old: dict[str, list[Key]]) -> Iterator[tuple[float, Key, Key]]:
    """Where a declaration has as many new texts as abandoned ones, each was reworded in place."""
    for context, keys in groupby(sorted(new, key=_owner), _owner):
        reworded = list(keys)
        if len(reworded) == len(old.get(context, ())):
            yield from ((1, a, b) for a, b in zip(reworded, old[context], strict=True))


def _likeness(first: str, second: str, least: float) -> float:
    matcher = SequenceMatcher(None, first[:300], second[:300], autojunk=False)
    return matcher.ratio() if matcher.quick_ratio() >= least else 0


def updated(
    old: PoFile | None, sources: dict[Key, Original], root: str, header: dict[str, str]
) -> PoFile:
    """`root` is what the files of `sources` are named from. `header` has the fields we know."""
    old = old or PoFile()
    entries: dict[Key, Entry] = {}
    for entry in sorted(old, key=lambda entry: (bool(entry.msgstr), not entry.obsolete)):
        entries[entry.key] = entry
    live = old.live()
    shared = shared_entries(sources, live)
    abandoned = [key for key in live if key not in sources and key not in shared.values()]
    new = [key for key in sources if key not in entries and key not in shared]
    by_text = {key[1]: key for key in entries if key not in sources and key not in live}
    moved = {key[1] for key in abandoned}
    pairs = {key: by_text[key[1]] for key in new if key[1] in by_text and key[1] not in moved}
    pairs |= (
        pair_up(
            [
                key
                for key in new
                if key not in pairs and (not sources[key].is_optional or _owner(key) == TOOL)
            ],
            abandoned,
        )
        | shared
    )

    file, used = PoFile(_header(old, header), closing=old.closing), set[int]()
    for key, original in sources.items():
        earlier = entries.get(pairs.get(key, key))
        used.add(id(earlier))
        if earlier and earlier.obsolete and (blank := live.get(earlier.key)):
            used.add(id(blank))
            earlier = _filled(blank, earlier)
        file.entries.append(_entry(key, original, earlier, root))
    # Even with no `msgstr`, since a translator may have typed over the `msgid`.
    for entry in old:
        is_a_spare_word = _owner(entry.key) == TOOL and not (entry.msgstr or entry.comments)
        if id(entry) not in used and not is_a_spare_word:
            comments = [*entry.comments, *_remarks(entry, entry.notes)]
            file.entries.append(replace(entry, comments=comments, references=[], obsolete=True))
    return file


def rekeyed(old: PoFile, before: dict[Key, Original], after: dict[Key, Original]) -> PoFile:
    """For a file that is now to be made from another language. No entry goes stale by that."""
    keys = {original.message: key for key, original in after.items()}
    news = {key: keys[it.message] for key, it in before.items() if it.message in keys}
    for key, spare in shared_entries(before, old.live()).items():
        news[spare] = whatever_its_use(news[key])

    def moved(entry: Entry) -> Entry:
        context, wording = news.get(entry.key, entry.key)
        strings = entry.strings | {"msgctxt": context, "msgid": wording}
        return replace(entry, strings=strings) if entry.key in news else entry

    return replace(old, entries=list(map(moved, old)))


def _header(old: PoFile, known: dict[str, str]) -> Entry:
    """A field that the translator has filled in stays, unless it says how the file is written."""
    offered = {
        "Project-Id-Version": "",
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": "",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": gettext_plural_forms(known["Language"]),
    } | known
    ours = {"Content-Type", "Content-Transfer-Encoding", "X-Source-Language", MADE_FROM}
    if old.stated("Project-Id-Version").split()[:1] == offered["Project-Id-Version"].split()[:1]:
        ours.add("Project-Id-Version")
    text = old.header.msgstr if old.header else ""
    text += "\n" if text and not text.endswith("\n") else ""
    if MADE_FROM not in known:
        text = re.sub(header_field(MADE_FROM).pattern + "\n", "", text)
    for name, value in offered.items():
        if not (found := header_field(name).search(text)):
            text += f"{name}: {value}\n"
        elif name in ours or not found[1].strip():
            text = f"{text[: found.start(1)]} {value}{text[found.end() :]}"
    return replace(old.header or Entry(), strings={"msgid": "", "msgstr": text})


def _filled(blank: Entry, twin: Entry) -> Entry:
    """An entry with no translation, given that of its obsolete twin."""
    return replace(
        twin,
        comments=[*blank.comments, *twin.comments],
        notes=[*blank.notes, *twin.notes],
        references=[*blank.references, *twin.references],
        flags=list(dict.fromkeys([*blank.flags, *twin.flags])),
        previous=twin.previous or blank.previous,
    )


def _remarks(entry: Entry, notes: list[str], references: str = "") -> list[str]:
    """What may be a translator's among the lines that we write afresh, as plain comments."""
    known, remarks, at = set(map(unspaced, notes)), [], 0
    while at < len(entry.notes):  # a note may have been wrapped over several lines
        runs = accumulate(map(unspaced, entry.notes[at : at + _MOST_LINES]))
        lengths = (
            count
            for count, run in enumerate(runs, 1)
            if run in known or is_our_note(run) or is_a_hint(run)
        )
        if not (length := next(lengths, 0)):
            remarks.append(entry.notes[at])
        at += length or 1
    words = set(references.split())  # those lines are wrapped too, even inside a file's name
    lines = (line for line in entry.references if not words.issuperset(line.split()))
    remarks += [line for line in lines if not _NAMES_A_FILE.search(line)]
    return [f" {remark}" for remark in remarks if remark]


def _entry(key: Key, original: Original, earlier: Entry | None, root: str) -> Entry:
    places = (
        (os.path.relpath(place.source.name, root), place.coordinates[0])
        for place in original.places
    )
    references = dict.fromkeys(f"{name.replace(os.sep, '/')}:{line}" for name, line in places)
    strings = ({"msgctxt": key[0]} if key[0] else {}) | {"msgid": key[1]}
    entry = Entry(
        strings, notes=original.notes(), references=[" ".join(references)] if references else []
    )
    if earlier is None:
        strings["msgstr"] = ""
        return entry
    strings |= {k: text for k, text in earlier.strings.items() if k not in ("msgctxt", "msgid")}
    entry.comments = [*earlier.comments, *_remarks(earlier, entry.notes, " ".join(references))]
    entry.flags, entry.previous = list(earlier.flags), earlier.previous
    if (earlier.key[1], parts_of(earlier.key[0])[2]) != (key[1], parts_of(key[0])[2]):
        if not (earlier.fuzzy and earlier.previous):  # which is what the words were written for
            entry.previous = written("msgid", earlier.strings["msgid"])
        if entry.msgstr and not entry.fuzzy:
            entry.flags.insert(0, "fuzzy")
    return entry
