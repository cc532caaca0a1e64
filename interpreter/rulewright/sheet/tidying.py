"""The last pass over told steps: what is said twice is said once. No change is left out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, permutations

from rulewright.i18n.phrase import tr
from rulewright.sheet.labels import BLANK, Labels, band
from rulewright.sheet.model import GAP, Line, every_line, size

_BRANCHING = ("condition", "otherwise", "vague", "loop")


def _has(lines: Iterable[Line], *kinds: str) -> bool:
    return any(line.kind in kinds for line in every_line(lines))


def _passages(lines: Iterable[Line]) -> list[list[Line]]:
    """Each line, with the alternatives or the rows that follow it."""
    passages: list[list[Line]] = []
    for line in lines:
        last = passages[-1][-1] if passages else GAP
        is_row = line.follows or (line.key and last.kind in ("menu", "question"))
        if passages and (line.kind == "otherwise" or is_row):
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages


def _keeping(lines: Iterable[Line], kept: list[list[Line]]) -> list[Line]:
    """The passages that are `kept`, with a mark wherever more than a question is left out."""
    heads, found = {id(passage[0]) for passage in kept}, list[Line]()
    for passage in _passages(lines):
        if id(passage[0]) in heads:
            found += passage
        elif any(x.kind != "question" and not x.lines for x in every_line(passage)):
            found.append(GAP)
    return found


def excerpt(lines: Sequence[Line], kind: str) -> tuple[Line, ...]:
    """The passages that have a line of this kind, and the rolls and sums that they name."""
    passages = _passages(lines)
    kept = [p for p in passages if _has(p, kind)]
    words = " ".join(f"{x.text} {x.note}" for p in kept for x in every_line(p))
    kept += [
        p
        for p in passages
        if p[0].kind in ("sum", "menu") and p[0].subject and p[0].subject in words
    ]
    found = [line for line, _ in groupby(_keeping(lines, kept))] if kept else []
    return tuple(found[:-1] if found[-1:] == [GAP] else found)


def tidy(lines: Sequence[Line], labels: Labels) -> tuple[Line, ...]:
    """The last pass over a move or a card."""
    told = [f"{x.text} {x.note}".removeprefix(x.subject) for x in every_line(lines)]
    named = {x.subject for x in every_line(lines) if x.kind == "sum" and x.subject}
    unused = {name for name in named if not any(name in words for words in told)}
    merged = _merged(lines, labels)
    return _reworded(_pruned(merged, labels.say(tr("as above")), [], unused), labels)


def _merged(lines: Sequence[Line], labels: Labels) -> tuple[Line, ...]:
    """Outcomes that do the same share a row, or else the later refers to the earlier."""
    kept: list[Line] = []
    rows: list[Line] = []  # of this table so far, each with all its lines
    for line in lines:
        if line.kind != "band" or not line.text or (line.outcome and not line.follows):
            rows = []
        same = next((it for it in rows if line.lines and it.lines == line.lines), None)
        if same and same is rows[-1] and kept[-1].lines and (both := _one_row(same, line, labels)):
            rows[-1], kept[-1] = both, replace(both, lines=kept[-1].lines)
            continue
        rows += [line] if line.kind == "band" and line.text else []
        if same and size(line.lines) > 1:
            words = labels.say(tr("The same as “{outcome}”", outcome=same.text))
            kept.append(replace(line, lines=(Line("step", words),)))
        else:
            kept.append(replace(line, lines=_merged(line.lines, labels)) if line.lines else line)
    return tuple(kept)


def _one_row(first: Line, second: Line, labels: Labels) -> Line | None:
    """If neither has a condition of its own, and their bands touch."""
    if {first.note, second.note} - {"", labels.say(tr("unless a row above applies"))}:
        return None
    text = " / ".join(dict.fromkeys([*first.text.split(" / "), second.text]))
    both = replace(first, text=text, note=first.note or second.note)
    if not first.key and not second.key:
        return both
    for lower, upper in permutations((first.bands, second.bands)):
        match lower, upper:
            case ((low, int(top)),), ((int(bottom), high),) if top + 1 == bottom:
                key = band(low, high) or labels.say(tr("any"))
                return replace(both, key=key, bands=((low, high),))
    return None


def _pruned(
    lines: Iterable[Line], above: str, menus: list[tuple[Line, ...]], unused: set[str]
) -> tuple[Line, ...]:
    """Drop what has no words of its own, and refer back to the menu that was printed last."""
    kept: list[Line] = []
    for line, after in pairwise([*lines, GAP]):
        if _adds_nothing(line, kept, after) or (line.kind == "sum" and line.subject in unused):
            continue
        options = sum(x.kind == "option" for x in line.lines)
        if options > 2 and menus[-1:] == [line.lines]:
            kept.append(replace(line, text=line.text.rstrip(":："), lines=(), note=above))
            continue
        inner = line.lines and _pruned(line.lines, above, menus, unused)
        menus += [line.lines] if options else []
        alone = after.kind != "otherwise" and not after.follows
        if line.kind == "vague" and alone and len(inner) == 1 and inner[0].kind == "vague":
            inner = inner[0].lines or inner
        if line.kind == "vague" and alone and inner == (GAP,):
            kept += [] if kept[-1:] == [GAP] else [GAP]
        elif line.key and not line.note and [x.text for x in every_line(inner)] == [line.key]:
            kept.append(replace(inner[0], kind="option"))
        elif line.kind == "option" and inner == (GAP,):
            kept.append(replace(line, lines=(), note=f"{line.note} {BLANK}".strip()))
        elif inner or not line.lines or line.kind not in _BRANCHING or not alone:
            kept.append(replace(line, lines=inner) if line.lines else line)
    return tuple(kept)


def _adds_nothing(line: Line, before: list[Line], after: Line) -> bool:
    last = before[-1] if before else None
    if line == GAP:
        return last == GAP
    if line.kind == "menu" and line.subject and after.kind == "band":
        return bool(last and last.kind == "menu" and last.subject == line.subject)
    if (
        line.kind not in ("say", "question")
        or line.rolls
        or line.note
        or line.rule
        or (after.kind == "band" and after.key)
    ):
        return False
    if not re.search(r"\w", re.sub(r"\[[^\[\]]*\]", "", line.text)):
        return True
    if line.kind == "say":  # it only repeats an answer
        return BLANK in line.text and bool(before) and before[-1].kind == "question"
    asked_again = after.kind == "condition" and line.text in after.text
    repeated = line.text in (earlier.text for earlier in before[-3:])
    return asked_again or repeated or line.text.count(BLANK) > 1


def _reworded(lines: tuple[Line, ...], labels: Labels) -> tuple[Line, ...]:
    """A repeated step gets a count, and a condition without words takes little room."""
    kept: list[Line] = []
    for passage, repeats in groupby(_passages(lines)):
        first, *others = (
            replace(x, lines=_reworded(x.lines, labels)) if x.lines else x for x in passage
        )
        times = len(list(repeats))
        if times > 1 and first.rule and not first.lines and not others:
            first, times = replace(first, text=f"{first.text} (×{times})"), 1
        elif first.kind == "vague" and [x.text for x in others] == [labels.say(tr("Otherwise:"))]:
            first = replace(first, text=labels.say(tr("Depending on the situation, either:")))
            others[-1] = replace(others[-1], text=labels.say(tr("Or:")))
        elif first.kind == "vague" and not others and size(first.lines) == 1:
            only = first.lines[0]
            if only.kind not in ("band", "vague", "gap"):
                words = labels.say(tr("{step} (sometimes)", step=only.text))
                first = replace(only, text=words, unsure=True)
        kept += [first, *others] * times
    return tuple(kept)


def shared_ending(rows: list[Line]) -> tuple[list[Line], list[Line]]:
    """The rows without the steps that they all end in, and those steps."""
    ending: list[Line] = []
    while len(rows) > 1 and all(row.lines and row.lines[-1] == rows[0].lines[-1] for row in rows):
        if rows[0].lines[-1].kind not in (
            "step",
            "gain",
            "change",
            "say",
            "cards",
            "pass",
            "out",
            "finish",
        ):
            break
        ending.insert(0, rows[0].lines[-1])
        rows = [replace(row, lines=row.lines[:-1]) for row in rows]
    return rows, ending
