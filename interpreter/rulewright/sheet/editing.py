"""Cutting told steps down to what a handout would print.

A cut takes a condition together with all its alternatives, so what is left is still true.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulewright.sheet.labels import BLANK
from rulewright.sheet.model import Line, every_line

_SHORT = 4  # lines; a passage this short is printed whole
_BRANCHING = ("condition", "otherwise", "vague", "loop")


def _size(lines: Iterable[Line]) -> int:
    return sum(1 for _ in every_line(lines))


def _has(lines: Iterable[Line], *kinds: str) -> bool:
    return any(line.kind in kinds for line in every_line(lines))


def _passages(lines: Iterable[Line]) -> list[list[Line]]:
    """Each line, with the alternatives that follow it."""
    passages: list[list[Line]] = []
    for line in lines:
        if line.kind == "otherwise" and passages:
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages


def _plain(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The passages that need no condition without words, unless players have a choice there."""
    for passage in _passages(lines):
        if _has(passage, "option") or not _has(passage, "vague", "loop"):
            yield passage


def gist(lines: list[Line], sometimes: str) -> list[Line]:
    """Of a rule without a label: all that is plain if it is short, else what is said and chosen."""
    passages = list(_plain(lines))
    if sum(map(_size, passages)) > _SHORT:
        passages = [passage for passage in passages if _matters(passage)]
    kept = [line for passage in passages for line in passage]
    gains = [line for line in every_line(lines) if line.kind == "gain"]
    if gains and not _has(kept, "gain"):
        kept.append(Line("vague", sometimes, (gains[0],)))
    return kept


def _matters(passage: list[Line]) -> bool:
    first = passage[0]
    if first.kind == "question":
        return BLANK not in first.text and ("[" in first.text or bool(first.by))
    if first.kind in _BRANCHING:
        return _has(passage, "option", "menu") or (
            _size(passage) <= 3 and _has(passage, "step", "gain", "say")
        )
    return first.kind != "change"


def under_option(lines: list[Line]) -> list[Line]:
    """The option's label says what it does, so only its plainest effects are added."""
    passages = [p for p in _plain(lines) if p[0].kind not in ("question", "change", "sum")]
    passages = [p for p in passages if _has(p, "step", "gain", "say", "menu", "band")]
    if sum(map(_size, passages)) > _SHORT:
        menus = [p for p in passages if _has(p, "option", "band", "menu")]
        simple = [p for p in passages if p[0].kind not in _BRANCHING]
        passages = menus or (simple if len(simple) <= _SHORT else [])
    return [line for passage in passages for line in passage]


def tidy(lines: Iterable[Line], above: str, seen: set[object] | None = None) -> tuple[Line, ...]:
    """Drop what has no words of its own, and refer back to a menu that has been printed."""
    seen, kept = set() if seen is None else seen, list[Line]()
    lines = list(lines)
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        if line.kind in ("say", "question") and not re.search(r"\w", _unslotted(line.text)):
            continue
        if line.kind == "question" and line.text in (earlier.text for earlier in kept[-3:]):
            continue
        options = tuple(x.text for x in line.lines if x.kind == "option")
        if len(options) > 2 and options in seen:
            if (line := replace(line, lines=(), note=above)) not in kept[-1:]:
                kept.append(line)
            continue
        seen.add(options)
        inner = tidy(line.lines, above, seen)
        if line.kind == "vague" and len(inner) == 1 and inner[0].kind == "vague":
            inner = inner[0].lines
        if line.kind == "band" and [x.text for x in inner] == [line.key]:
            kept.append(replace(inner[0], kind="option"))
        elif (
            line.kind == "vague"
            and line.lines
            and _only_asks(inner)
            and not (after and after.kind == "otherwise")
        ):
            kept += [x for x in inner if x.text not in (earlier.text for earlier in kept[-3:])]
        else:
            kept.append(replace(line, lines=inner))
    return tuple(kept)


def _only_asks(lines: tuple[Line, ...]) -> bool:
    """Questions can do without their condition, since they claim nothing."""
    return all(line.kind == "question" for line in lines)


def _unslotted(text: str) -> str:
    return re.sub(r"\[[^\[\]]*\]", "", text)


def shared_ending(rows: list[Line]) -> tuple[list[Line], list[Line]]:
    """The rows without the steps that they all end in, and those steps."""
    ending: list[Line] = []
    while len(rows) > 1 and all(row.lines and row.lines[-1] == rows[0].lines[-1] for row in rows):
        if rows[0].lines[-1].kind not in ("step", "gain", "change", "say"):
            break
        ending.insert(0, rows[0].lines[-1])
        rows = [replace(row, lines=row.lines[:-1]) for row in rows]
    return rows, ending
