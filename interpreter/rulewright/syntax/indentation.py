"""Indentation that says something other than the blocks do.

No style is demanded. A line is reported only if it stands exactly where the lines of another
block stand, by the evidence of its neighbours. Margins are compared as text, so the width of a
tab is never guessed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import Phrase, tr
from rulewright.syntax.recovery import ReadLine
from rulewright.syntax.tokens import Line

# The words that start another arm, and the blocks that have such arms.
_ARMS = {
    "elif": ("if",),
    "else": ("if", "match", "choose"),
    "case": ("match",),
    "option": ("choose", "spend"),
    "on": (),
}
# A line means one thing inside these and another after them.
_DECIDING = frozenset(
    "if match choose spend for while module ability elif else case option on".split()
)


@dataclass
class _Block:
    """`arm` is the header, or the latest line such as `else`; `body`, the margin under that."""

    header: Line
    arm: Line
    body: str | None = None

    @property
    def is_indented(self) -> bool:
        deciding = self.arm.keyword in _DECIDING
        return deciding and self.body is not None and _deeper(self.body, _margin(self.arm))


def misleading_indents(lines: list[ReadLine]) -> Iterator[Diagnostic]:
    """For a file that has no errors. One slip shifts many lines, so a declaration gets one."""
    blocks: list[_Block] = []
    closed: _Block | None = None
    warned = False
    for line, tokens, depth in lines:
        if depth < len(blocks):
            closed = blocks.pop()
            continue
        warned = warned and any(block.header.keyword != "module" for block in blocks)
        if line.word(0) in _ARMS and tokens[0].type != "NAME":
            found = _strayed_arm(line, blocks)
            blocks[-1].arm, blocks[-1].body = line, None
        else:
            found = _as_if_inside(line, closed) or _as_if_outside(line, blocks)
            if blocks and blocks[-1].body is None:
                blocks[-1].body = _margin(line)
        if found and not warned:
            yield found
            warned = True
        if depth > len(blocks):
            blocks.append(_Block(line, line))
        closed = None


def _margin(line: Line) -> str:
    span = line.span
    return span.source.text[span.start - span.column + 1 : span.start]


def _deeper(margin: str, other: str) -> bool:
    return margin != other and margin.startswith(other)


def _as_if_inside(line: Line, closed: _Block | None) -> Diagnostic | None:
    if not (closed and closed.is_indented and _margin(line) == closed.body):
        return None
    if not _deeper(_margin(line), _margin(closed.header)):
        return None
    problem = tr(
        "this line is indented as part of the `{word}` on line {line}, which has already ended",
        word=closed.header.keyword,
        line=str(closed.header.span.line),
    )
    repair = tr("move it above the `end` if it belongs inside; otherwise indent it less")
    return _warning(line, problem, repair, closed.header)


def _as_if_outside(line: Line, blocks: list[_Block]) -> Diagnostic | None:
    if not (blocks and blocks[-1].is_indented):
        return None
    block = blocks[-1]
    if _margin(line) == block.body or _margin(line) not in map(_margin, (block.header, block.arm)):
        return None
    problem = tr(
        "this line is still part of the `{word}` on line {line}, but is not indented as such",
        word=block.arm.keyword,
        line=str(block.arm.span.line),
    )
    repair = tr("indent it if it belongs inside; otherwise move it out of that block")
    return _warning(line, problem, repair, block.arm)


def _strayed_arm(line: Line, blocks: list[_Block]) -> Diagnostic | None:
    *outer, own = blocks
    if not _deeper(_margin(own.header), _margin(line)):
        return None
    for block in reversed(outer):
        lines_up = _margin(line) in map(_margin, (block.header, block.arm))
        if lines_up and block.header.keyword in _ARMS[line.word(0)]:
            problem = tr(
                "this `{word}` lines up with the block on line {other}, but belongs to the one on"
                " line {line}",
                word=line.word(0),
                other=str(block.header.span.line),
                line=str(own.header.span.line),
            )
            repair = tr("move the inner block's `end` above it, or indent it to match that block")
            return _warning(line, problem, repair, own.header)
    return None


def _warning(line: Line, problem: Phrase, repair: Phrase, block: Line) -> Diagnostic:
    return Diagnostic("misleading-indent", line.span, problem, repair, "warning", (block.span,))
