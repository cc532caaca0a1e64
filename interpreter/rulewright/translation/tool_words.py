"""The tool's own messages: its catalogues of them, and those that a pack may translate."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.caching import disk
from rulewright.diagnostics import Report
from rulewright.i18n.languages import matching
from rulewright.i18n.phrase import TOOL, Message
from rulewright.source import Source

if TYPE_CHECKING:
    from rulewright.translation.entries import Key, PoFile
    from rulewright.translation.originals import Original

TOOL_CATALOGUES = Path(__file__).resolve().parent.parent / "locale"


@cache
def tool_language(chain: str) -> str:
    """The first of these languages that the tool speaks, or else English."""
    return next(
        iter(matching(chain, ["en", *(it.stem for it in TOOL_CATALOGUES.glob("*.po"))])), "en"
    )


@cache
def tool_words(chain: str) -> dict[Message, Message]:
    if (code := tool_language(chain)) == "en":
        return {}
    text = (TOOL_CATALOGUES / f"{code}.po").read_text("utf-8")
    entries = disk.kept(("tool words", text), partial(settled, text))
    return {Message(source): Message(words, code) for (_, source), words in entries.items()}


def settled(text: str) -> dict[Key, str]:
    """The finished translations in a file, by context and wording, not held to any source."""
    entries = _read(text).live().values()
    return {it.key: it.msgstr for it in entries if it.msgstr and not it.fuzzy and not it.is_plural}


def _read(text: str) -> PoFile:
    from rulewright.translation.entries import PoFile
    from rulewright.translation.po import read_po

    return read_po(Source("", text), Report()) or PoFile()


def tool_originals(among: Collection[str] | None = None) -> dict[Key, Original]:
    from rulewright.translation.originals import Original
    from rulewright.translation.uses import TOOLS

    every = tool_words("ru")  # a test holds that catalogue to all the messages that there are
    return {
        (TOOL, it.source): Original(it, use=TOOLS)
        for it in every
        if among is None or it.source in among
    }


@cache
def files_of_words() -> dict[str, list[str]]:
    """Each of the tool's messages, with the files that have it."""
    entries = _read((TOOL_CATALOGUES / "ru.po").read_text("utf-8")).live().values()
    return {it.key[1]: " ".join(it.references).split() for it in entries}
