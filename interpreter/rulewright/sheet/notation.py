"""A key to the dice notation that a sheet uses, since players may not know it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import assert_never

from rulewright.i18n.phrase import Phrase, tr
from rulewright.syntax import dice

DIGITS = "d66"


def marks_in(written: str) -> Iterator[str]:
    """Of a `dice` value."""
    pending = [dice.formula(written)]
    for part in pending:
        match part:
            case dice.Chain():
                pending += [part.first, *(operand for _, operand in part.rest)]
            case dice.Term():
                yield from marks(part.suffixes, part.sides == dice.FUDGE, written)
            case int():
                pass
            case _:
                assert_never(part)


def marks(suffixes: tuple[dice.Suffix, ...], is_fudge: bool, written: str) -> Iterator[str]:
    yield from (suffix.kind for suffix in suffixes)
    yield from ["dF"] * is_fudge
    yield from ["d%"] * ("d%" in dice.plain(written))


def key(used: Collection[str]) -> list[tuple[str, Phrase]]:
    """An example of each mark, and what it means."""
    meanings = {
        "d%": ("d%", tr("a d100")),
        "dF": ("dF", tr("a die that shows −1, 0 or 1")),
        DIGITS: ("d66, d666", tr("a d6 for each digit")),
        "kh": ("kh3, k3", tr("keep the 3 highest dice; with no number, the highest one")),
        "kl": ("kl3", tr("keep the 3 lowest dice; with no number, the lowest one")),
        "dh": ("dh1, ph1", tr("drop the highest die, or as many as the number says")),
        "dl": ("dl1, pl1", tr("drop the lowest die, or as many as the number says")),
        "!": ("!, e6", tr("a die that shows its highest face, or the one named, adds another die")),
        "!!": ("!!", tr("a die that shows its highest face is rolled again and added to itself")),
        "ro": ("ro1", tr("reroll each 1 once")),
        "rr": ("rr1", tr("reroll each 1 until it shows something else")),
        "mi": ("mi2", tr("a die counts as at least 2")),
        "ma": ("ma5", tr("a die counts as at most 5")),
        "cs": ("cs>=5", tr("count the dice that show 5 or more")),
    }
    return [meaning for mark, meaning in meanings.items() if mark in used]
