"""What a PO file holds, and its text as GNU gettext reads it.

A message's source wording is the `msgid`, and its owner is the `msgctxt`. The context may also
have the mark of a use, and in a translation that is made from another, a digest of the source
wording: `check try_it, outcome near_hit @1f2e3d`. Plurals are written
inside the strings, since gettext's own have two source forms and Russian needs three.
"""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.i18n.languages import normalize_language
from rulewright.source import Span

Key = tuple[str, str]  # a context and a source wording

MADE_FROM = "X-Translated-From"
ESCAPES = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_LETTERS = {character: letter for letter, character in ESCAPES.items()}


def context(owner: str, mark: str = "", digest: str = "") -> str:
    return owner + (mark and f", {mark}") + (digest and f" @{digest}")


def digest_of(wording: str) -> str:
    return hashlib.sha256(wording.encode(errors="replace")).hexdigest()[:6]


def parts_of(context: str) -> tuple[str, str, str]:
    """Its owner, mark and digest."""
    rest, _, digest = context.partition(" @")
    owner, _, mark = rest.partition(", ")
    return owner, mark, digest


def whatever_its_use(key: Key) -> Key:
    owner, _, digest = parts_of(key[0])
    return context(owner, "", digest), key[1]


@dataclass
class Entry:
    """`strings` are by keyword, in the file's order. Each list of comments has one for a line."""

    strings: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)  # all that follows the `#`
    notes: list[str] = field(default_factory=list)  # `#.`
    references: list[str] = field(default_factory=list)  # `#:`
    flags: list[str] = field(default_factory=list)  # `#,`
    previous: list[str] = field(default_factory=list)  # `#|`
    obsolete: bool = False
    place: Span | None = None  # of the `msgstr`

    @property
    def key(self) -> Key:
        context = unicodedata.normalize("NFC", self.strings.get("msgctxt", ""))
        return context, unicodedata.normalize("NFC", self.strings["msgid"])

    @property
    def msgstr(self) -> str:
        """The translation, or the first that is filled in of gettext's plural forms."""
        forms = (text for keyword, text in self.strings.items() if keyword.startswith("msgstr"))
        return next(filter(None, forms), "")

    @property
    def is_plural(self) -> bool:
        return "msgid_plural" in self.strings

    @property
    def fuzzy(self) -> bool:
        return "fuzzy" in self.flags

    def lines(self) -> Iterator[str]:
        # To gettext, a backslash at the end of a comment would make the next line part of it.
        yield from (f"#{it}" + " " * it.endswith("\\") for it in self.comments)
        yield from (f"#. {note}".rstrip(" ") for note in self.notes)
        yield from (f"#: {reference}" for reference in self.references)
        if self.flags:
            yield f"#, {', '.join(self.flags)}"
        yield from (f"#{'~' * self.obsolete}| {line}" for line in self.previous)
        for keyword, text in self.strings.items():
            yield from (f"#~ {line}" if self.obsolete else line for line in written(keyword, text))


@dataclass
class PoFile:
    """`closing` is the comments after the last entry, as they were typed."""

    header: Entry | None = None
    entries: list[Entry] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def live(self) -> dict[Key, Entry]:
        return {entry.key: entry for entry in self if not entry.obsolete}

    @property
    def made_from(self) -> str | None:
        """The language of its `msgid`s, if they are those of another translation."""
        return normalize_language(self.stated(MADE_FROM))

    def stated(self, name: str) -> str:
        """A field of the header, or "" if there is none."""
        found = header_field(name).search(self.header.msgstr) if self.header else None
        return found[1].strip() if found else ""

    def __str__(self) -> str:
        blocks = [list(entry.lines()) for entry in (self.header, *self.entries) if entry]
        return "\n\n".join("\n".join(lines) for lines in (*blocks, self.closing) if lines) + "\n"


def header_field(name: str) -> re.Pattern[str]:
    return re.compile(f"(?im)^{name}:(.*)")


def written(keyword: str, text: str) -> list[str]:
    """A text with line breaks gets a line of the file for each of its own."""
    lines = [quoted(line) for line in re.findall(r".*\n|.+", text)]
    return [f'{keyword} ""', *lines] if len(lines) > 1 else [f"{keyword} {quoted(text)}"]


def quoted(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return "\\" + _LETTERS.get(found[0], f"{ord(found[0]):03o}")

    return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', escaped, text) + '"'
