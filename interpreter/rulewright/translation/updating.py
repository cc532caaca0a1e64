"""Bringing a PO file up to date with its pack, without losing any of the translator's work.

`polib.merge` never marks an entry fuzzy, so entries are matched here: by exact text, then within
their context, then by similarity. What matches nothing is kept as an obsolete entry.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

import polib

from rulewright.i18n.languages import gettext_plural_forms
from rulewright.translation.originals import Original
from rulewright.translation.po import Key, key_of

_MOST_COMPARISONS = 40_000


def pair_up(new: Sequence[Key], old: Sequence[Key]) -> dict[Key, Key]:
    """For each text that has no entry, the abandoned entry that it most likely grew from."""
    pairs: dict[Key, Key] = {}
    steps: list[tuple[Callable[[Key], str], float]] = [
        (lambda key: key[1], 1),
        (lambda key: key[0], 0.6),
        (lambda key: key[0], 0),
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
    for context, keys in groupby(sorted(new, key=lambda key: key[0]), lambda key: key[0]):
        reworded = list(keys)
        if len(reworded) == len(old.get(context, ())):
            yield from ((1, a, b) for a, b in zip(reworded, old[context], strict=True))


def _likeness(first: str, second: str, least: float) -> float:
    matcher = SequenceMatcher(None, first[:300], second[:300], autojunk=False)
    return matcher.ratio() if matcher.quick_ratio() >= least else 0


def updated(
    old: polib.POFile | None, sources: dict[Key, Original], root: str, header: dict[str, str]
) -> polib.POFile:
    """`root` is what the files of `sources` are named from. `header` holds what is ours to set."""
    file = polib.POFile(wrapwidth=0)
    # polib would write a line that starts with `,` or `:` as a flag or a place.
    file.header = re.sub("(?m)^(?=[,:])", " ", old.header) if old is not None else ""
    file.metadata = {
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Plural-Forms": gettext_plural_forms(header["Language"]),
        **(old.metadata if old is not None else {}),
        **header,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    entries: dict[Key, polib.POEntry] = {}
    for entry in sorted(old or (), key=lambda entry: (bool(entry.msgstr), not entry.obsolete)):
        if entry.msgid:
            entries[key_of(entry)] = entry
    order = {key_of(entry): at for at, entry in enumerate(old or ())}
    abandoned = sorted((key for key in entries if key not in sources), key=order.__getitem__)
    live = [key for key in abandoned if not entries[key].obsolete]
    new = [key for key in sources if key not in entries]
    by_text = {key[1]: key for key in abandoned}
    pairs = {
        key: by_text[key[1]] for key in new if key[1] in by_text and by_text[key[1]] not in live
    }
    pairs |= pair_up([key for key in new if key not in pairs], live)
    for key, original in sources.items():
        file.append(_entry(key, original, entries.get(pairs.get(key, key)), root))
    for key in abandoned:
        if key not in pairs.values() and (entries[key].msgstr or entries[key].tcomment):
            entries[key].obsolete, entries[key].occurrences, entries[key].comment = True, [], ""
            file.append(entries[key])
    return file


def _entry(key: Key, original: Original, earlier: polib.POEntry | None, root: str) -> polib.POEntry:
    entry = polib.POEntry(msgctxt=key[0] or None, msgid=key[1], comment="\n".join(original.notes))
    places = ((os.path.relpath(place.source.name, root), place.line) for place in original.places)
    entry.occurrences = list(
        dict.fromkeys((name.replace(os.sep, "/"), str(line)) for name, line in places)
    )
    if earlier is not None:
        entry.msgstr, entry.tcomment, entry.flags = (
            earlier.msgstr,
            earlier.tcomment,
            list(earlier.flags),
        )
        was_fuzzy = earlier.fuzzy
        if entry.msgstr and key_of(earlier)[1] != key[1] and not was_fuzzy:
            entry.flags.insert(0, "fuzzy")
        if entry.fuzzy:
            entry.previous_msgid = earlier.previous_msgid if was_fuzzy else earlier.msgid
    return entry
