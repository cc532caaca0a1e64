"""Text that is not yet in any display language.

A pack's quoted text and the tool's own messages are both a `Message` plus the values of its
placeholders. Nothing is rendered until a `Voice` is asked, so a rule cannot depend on the language.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeAlias

TOOL = "rulewright"


@dataclass(frozen=True, slots=True)
class Message:
    """A template as its author wrote it. `owner` names the declaration that holds it."""

    source: str
    language: str = "en"
    pack: str = TOOL
    owner: str = ""

    @property
    def first_use(self) -> Message:
        """The same wording where its declaration first has it."""
        return replace(self, owner=self.owner.partition("#")[0]) if "#" in self.owner else self


def numbered(owner: str, use: int) -> str:
    """Each use of a wording in one declaration is a message of its own."""
    return owner if use == 1 else f"{owner}#{use}"


@dataclass(slots=True)
class Phrase:
    """A message with its placeholders' values, by path (`hero.name`)."""

    message: Message
    values: Mapping[str, Shown] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Named:
    """Something shown by its label, which a `select` tells apart by its id.

    An entity whose label says more than its `name` can be typed by that too.
    """

    id: str
    label: Shown
    name: Shown = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Joined:
    parts: tuple[Shown, ...]
    separator: str = ""


class Text(str):
    """A pack's text once a rule holds it: equal to its source wording, yet still translatable.

    Free text from a player is a plain `str`.
    """

    __slots__ = ("phrase",)
    phrase: Phrase

    def __new__(cls, wording: str, phrase: Phrase) -> Text:
        text = super().__new__(cls, wording)
        text.phrase = phrase
        return text

    def __reduce__(self) -> tuple[type[Text], tuple[str, Phrase]]:
        return Text, (str(self), self.phrase)


Shown: TypeAlias = "str | int | Phrase | Named | Joined | tuple[Shown, ...] | None"

_tool_message = cache(Message)


def tr(source: str, /, **values: Shown) -> Phrase:
    """One of the tool's own messages. `source` is always a literal, so it can be extracted."""
    return Phrase(_tool_message(source), values)
