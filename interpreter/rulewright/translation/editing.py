"""Changing one entry of a PO file. Words that lose to others are kept in a comment."""

from __future__ import annotations

import re

from rulewright.translation.entries import Entry


def reword(entry: Entry, text: str) -> None:
    """`text` becomes its only `msgstr`."""
    if entry.is_plural:
        for keyword, form in entry.strings.items():
            if keyword.startswith("msgstr"):
                keep_wording(entry, form)
    entry.strings = {k: it for k, it in entry.strings.items() if k in ("msgctxt", "msgid")}
    entry.strings["msgstr"] = text


def mark(entry: Entry, is_stale: bool) -> None:
    entry.flags = ["fuzzy"] * is_stale + [flag for flag in entry.flags if flag != "fuzzy"]
    entry.previous = entry.previous if is_stale else []


def comment(entry: Entry, text: str) -> None:
    """Adds the lines that it does not have yet."""
    known = {line.strip() for line in entry.comments}
    lines = (re.sub("[\x00-\x1f]", " ", line).strip() for line in text.splitlines())
    entry.comments = [
        *entry.comments,
        *(f" {line}" for line in lines if line and line not in known),
    ]


def keep_wording(entry: Entry, words: str) -> None:
    if words:
        comment(entry, f"Other wording: {words}")
