"""Whatever a pack or a player wrote stays text in Markdown."""

from __future__ import annotations

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}  # not every reader knows `\<`
_MARK = re.compile(
    r"(?P<dice>\[-?\d+(?:, -?\d+)*\](?![(\[:]))"  # such as [3, 4], which no link can be made of
    r"|[\\`*_\[\]<>&#|~${}@^]"
    r"|^[-+=]|:(?=//)|(?<=www)\.",
    re.I,
)


def escaped(text: str) -> str:
    """One line that shows as this text."""
    line = re.sub("[ \t\r\n\u2028\u2029]+", " ", text).strip()
    line = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], line)
    line = _MARK.sub(lambda found: found["dice"] or _ENTITIES.get(found[0], "\\" + found[0]), line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)
