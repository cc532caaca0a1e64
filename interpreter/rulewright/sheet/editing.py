"""Cutting told steps down to what a handout would print.

A cut takes a condition together with all its alternatives, so what is left is still true.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from rulewright.i18n.phrase import tr
from rulewright.sheet.labels import BLANK, Labels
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


def gist(lines: list[Line], labels: Labels) -> list[Line]:
    """Of a rule without a label: all that is plain if it is short, else what is said and chosen."""
    passages = list(_plain(lines))
    if sum(map(_size, passages)) > _SHORT:
        passages = [passage for passage in passages if _matters(passage)]
    kept = [line for passage in passages for line in passage]
    gains = [line for line in every_line(lines) if line.kind == "gain"]
    if gains and not _has(kept, "gain"):
        kept.append(Line("vague", labels.say(tr("In some cases:")), (gains[0],)))
    cut = [x for x in lines if x.subject and x not in kept and _has(x.lines, "step", "change")]
    if subjects := tuple(dict.fromkeys(line.subject for line in cut)):
        kept.append(Line("change", labels.say(tr("Also affects: {things}", things=subjects))))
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


def reckoning(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Only what is always rolled, worked out or announced."""
    return tuple(x for x in lines if x.kind in ("menu", "sum", "say") and not x.unsure)


def without_upkeep(lines: Iterable[Line]) -> tuple[Line, ...]:
    """A check is read for its roll and its outcomes, not for the marks that it sets and clears."""
    telling = ("step", "gain", "sum", "say", "question", "menu", "band")
    return tuple(line for each in _passages(lines) if _has(each, *telling) for line in each)


def tidy(lines: Iterable[Line], labels: Labels) -> tuple[Line, ...]:
    """The last pass over a move or a card."""
    return _reworded(_pruned(lines, labels.say(tr("as above")), set()), labels)


def _pruned(lines: Iterable[Line], above: str, seen: set[object]) -> tuple[Line, ...]:
    """Drop what has no words of its own, and refer back to a menu that has been printed."""
    kept: list[Line] = []
    lines = list(lines)
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        if _adds_nothing(line, kept, after):
            continue
        options = tuple(x.text for x in line.lines if x.kind == "option")
        if len(options) > 2 and options in seen:
            kept.append(replace(line, text=line.text.rstrip(":："), lines=(), note=above))
            continue
        seen.add(options)
        inner = _pruned(line.lines, above, seen)
        alone = not (after and after.kind == "otherwise")
        if line.kind == "vague" and len(inner) == 1 and inner[0].kind == "vague":
            inner = inner[0].lines
        if line.kind == "band" and [x.text for x in inner] == [line.key]:
            kept.append(replace(inner[0], kind="option"))
        elif line.kind == "vague" and line.lines and _only_asks(inner) and alone:
            kept += [x for x in inner if x.text not in (earlier.text for earlier in kept[-3:])]
        elif inner or not line.lines or line.kind not in _BRANCHING or not alone:
            kept.append(replace(line, lines=inner))
    return tuple(kept)


def _adds_nothing(line: Line, before: list[Line], after: Line | None) -> bool:
    if line.kind not in ("say", "question"):
        return False
    if not re.search(r"\w", _unslotted(line.text)):
        return True
    if line.kind == "say":  # it only repeats an answer
        return BLANK in line.text and bool(before) and before[-1].kind == "question"
    asked_again = after is not None and after.kind == "condition" and line.text in after.text
    repeated = line.text in (earlier.text for earlier in before[-3:])
    return asked_again or repeated or line.text.count(BLANK) > 1


def _reworded(lines: tuple[Line, ...], labels: Labels) -> tuple[Line, ...]:
    """A repeated step gets a count, and a condition without words takes little room."""
    kept: list[Line] = []
    for passage, repeats in groupby(_passages(lines)):
        first, *others = (replace(x, lines=_reworded(x.lines, labels)) for x in passage)
        times = len(list(repeats))
        if times > 1 and not first.lines and not others:
            first, times = replace(first, text=f"{first.text} (×{times})"), 1
        elif first.kind == "vague" and others:
            first = replace(first, text=labels.say(tr("Depending on the situation, either:")))
            if others[-1].text == labels.say(tr("Otherwise:")):
                others[-1] = replace(others[-1], text=labels.say(tr("Or:")))
        elif first.kind == "vague" and len(first.lines) == 1 and not first.lines[0].lines:
            only = first.lines[0]
            if only.kind != "band":
                words = labels.say(tr("{step} (sometimes)", step=only.text))
                first = replace(only, text=words, unsure=True)
        kept += [first, *others] * times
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
