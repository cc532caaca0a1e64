"""Dice notation: `4d6kh3` as a term with suffixes, and `1d8 + 1d4 + 2` as a formula of terms.

A rule, a YAML value, a spreadsheet cell and the command line all read it here.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Phrase, tr
from rulewright.syntax.normalize import fold_word

FUDGE = "F"
FUDGE_FACES = range(-1, 2)

Kind: TypeAlias = Literal["kh", "kl", "dh", "dl", "!", "!!", "ro", "rr", "mi", "ma", "cs"]
_KINDS: dict[str, Kind] = {
    "k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "ph": "dh", "dl": "dl", "pl": "dl", "!": "!",
    "e": "!", "!!": "!!", "ro": "ro", "rr": "rr", "mi": "mi", "ma": "ma", "cs": "cs",
}  # fmt: skip
_TESTS: dict[str, Callable[[int, int], bool]] = {
    "": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip

_HEAD = re.compile(r"(\d*)[dкд](\d+|[%f])")
_SUFFIX = re.compile(r"(!!?|k[hl]?|[dp][hl]|r[or]|m[ia]|cs|e)([<>]=?|=?=?)(\d*)")
_WORD = re.compile(r"\s*(\d*[dкд][\d%f](?:[\w!]|(?<=[a-z!])(?:[<>]=?|==?))*|\d+|\S)")


class NotationError(Exception):
    def __init__(self, problem: Phrase, repair: Phrase) -> None:
        self.problem, self.repair = problem, repair


@dataclass(frozen=True, slots=True)
class Suffix:
    """`number` is how many dice to keep or drop, or else a face. An explosion may have none."""

    kind: Kind
    number: int | None
    sign: str = ""

    def takes(self, face: int, highest: int) -> bool:
        """Whether a die that shows this face explodes, is rolled again or counts."""
        return _TESTS[self.sign](face, highest if self.number is None else self.number)


@dataclass(frozen=True, slots=True)
class Term:
    """No `count` is one die as a number. `sides` is a number, or FUDGE."""

    count: int | None
    sides: int | str
    suffixes: tuple[Suffix, ...] = ()

    @property
    def faces(self) -> range:
        return faces_of(self.sides)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence."""

    first: Formula
    rest: tuple[tuple[str, Formula], ...]


Formula: TypeAlias = int | Term | Chain


def faces_of(sides: int | str) -> range:
    return FUDGE_FACES if isinstance(sides, str) else range(1, sides + 1)


def plain(written: str) -> str:
    return fold_word(written).lower()


def is_like_dice(written: str) -> bool:
    """Whether a word starts as dice do. `dfense` does not."""
    head = _HEAD.match(word := plain(written))
    rest = word[head.end() :] if head else ""
    return bool(head and (head[2] != "f" or head[1] or not _SUFFIX.sub("", rest)))


def term(written: str) -> Term:
    """Raises NotationError."""
    head = _HEAD.match(word := plain(written))
    if not head:
        raise _not_dice(written)
    sides = {"%": 100, "f": FUDGE}.get(head[2]) or int(head[2])
    assert isinstance(sides, int | str)
    found = suffixes(word[head.end() :], fold_word(written)[: head.end()])
    return Term(int(head[1]) if head[1] else None, sides, found)


def suffixes(written: str, head: str) -> tuple[Suffix, ...]:
    """Those after the dice `head`. Raises NotationError."""
    word, found, at = plain(written), list[Suffix](), 0
    while at < len(word):
        part = _SUFFIX.match(word, at)
        if not part or not (suffix := _suffix(part)):
            raise _foreign(head + word[:at], word[at:])
        if found and found[-1].kind == "cs":
            problem = tr("`cs` gives a number, so no suffix can follow it")
            raise NotationError(
                problem, tr("put `cs` last, as in `{example}`", example="5d10!cs>=8")
            )
        found.append(suffix)
        at = part.end()
    return tuple(found)


def _suffix(part: re.Match[str]) -> Suffix | None:
    word, sign, digits = part.groups()
    kind, number = _KINDS[word], int(digits) if digits else None
    if word in ("e", "ro", "rr", "cs"):
        return Suffix(kind, number, sign.lstrip("=")) if digits else None
    if sign or (digits and kind in ("!", "!!")) or (not digits and kind in ("mi", "ma")):
        return None
    return Suffix(kind, 1 if number is None and kind not in ("!", "!!") else number)


# The suffixes of other tools, and ours for the same.
_ELSEWHERE = {
    r"d(\d*)": r"dl\1",
    r"(?:b|h|keep)(\d*)": r"kh\1",
    r"[wl](\d*)": r"kl\1",
    r"[xe]": r"!",
    r"[!x]([<>=]*\d+)": r"e\1",
    r"(?:s|t|c)(\d+)": r"cs>=\1",
    r"min(\d+)": r"mi\1",
    r"max(\d+)": r"ma\1",
}


def _foreign(head: str, rest: str) -> NotationError:
    problem = tr("`{suffix}` means nothing after `{dice}`", suffix=rest[:40], dice=head[:40])
    if again := re.fullmatch(r"r([<>=]*\d+)(.*)", rest):
        problem = tr("a bare `r` means one thing in some tools, and another in others")
        repair = tr(
            "write `{once}` to reroll once, or `{until}` to reroll until the die shows something"
            " else",
            once=f"{head}ro{again[1]}{again[2]}",
            until=f"{head}rr{again[1]}{again[2]}",
        )
        return NotationError(problem, repair)
    if rest in ("a", "adv", "dis"):
        meant = "2" + head.lstrip("0123456789") + ("kl1" if rest == "dis" else "kh1")
        return NotationError(problem, tr("write `{pool}`", pool=meant))
    for theirs, ours in _ELSEWHERE.items():
        if found := re.fullmatch(theirs, rest):
            return NotationError(problem, tr("write `{pool}`", pool=head + found.expand(ours)))
    repair = tr(
        "the suffixes are like {suffixes}, with no spaces",
        suffixes="`kh3`, `kl1`, `dh1`, `dl1`, `!`, `!!`, `e6`, `ro1`, `rr1`, `mi2`, `ma5`, `cs>=8`",
    )
    return NotationError(problem, repair)


def require_sound(count: int | None, sides: int | str | None, found: Sequence[Suffix]) -> None:
    """Raises NotationError. What only play can tell is None."""
    if isinstance(sides, int) and not 1 <= sides <= limits.SIDES:
        repair = tr("a die has from 1 to {most} sides", most=limits.SIDES)
        raise NotationError(tr("there is no such die"), repair)
    if count and count > limits.DICE:
        repair = tr("roll at most {most} at once", most=limits.DICE)
        raise NotationError(tr("this is too many dice"), repair)
    for suffix in found if sides else ():
        if suffix.kind not in ("!", "!!", "rr"):
            continue
        faces = faces_of(sides or 1)
        if all(suffix.takes(face, faces[-1]) for face in (faces[0], faces[-1])):
            problem = tr("every face of this die rolls again, so it never stops")
            raise NotationError(problem, tr("leave it a face to stop on"))


@lru_cache(maxsize=4096)
def formula(written: str) -> Formula:
    """Dice and numbers with `+`, `-`, `*`, `/` and brackets. Raises NotationError."""
    if len(written) > limits.FORMULA_LENGTH:
        repair = tr("keep it under {most} characters", most=limits.FORMULA_LENGTH)
        raise NotationError(_not_dice(written).problem, repair)
    words = ["", *reversed(_WORD.findall(plain(written)))]

    def chain(signs: tuple[str, str], operand: Callable[[], Formula]) -> Formula:
        first, rest = operand(), []
        while words[-1] in signs:
            rest.append((sign := words.pop(), value := operand()))
            if sign == "/" and not (isinstance(value, int) and value):
                raise NotationError(_not_dice(written).problem, tr("divide by a plain number"))
        return Chain(first, tuple(rest)) if rest else first

    def total() -> Formula:
        return chain(("+", "-"), lambda: chain(("*", "/"), atom))

    def atom() -> Formula:
        word = words.pop()
        if word in ("+", "-"):
            return Chain(0, ((word, atom()),))
        if word == "(":
            inner = total()
            if words.pop() != ")":
                raise _not_dice(written)
            return inner
        if word.isdecimal() and int(word) <= limits.NUMBER:
            return int(word)
        if not _HEAD.match(word):
            raise _not_dice(written)
        found = term(word)
        require_sound(found.count, found.sides, found.suffixes)
        return found

    whole = total()
    if words[-1] in ("<", ">", "=") and isinstance(whole, Term):
        counted = re.sub(r"\s*([<>=]+)\s*", r"cs\1", written.strip(), count=1)
        repair = tr("to count the dice that pass, write `{pool}`", pool=counted)
        raise NotationError(_not_dice(written).problem, repair)
    if words[-1]:
        raise _not_dice(written)
    return whole


def _not_dice(written: str) -> NotationError:
    problem = tr("`{written}` is not made of dice and numbers", written=written.strip()[:60])
    return NotationError(problem, tr("for example `{example}`", example="2d6+3"))


def value(written: str) -> str:
    """What a rule holds for dice not yet rolled: the formula as written. Raises NotationError."""
    formula(written := " ".join(written.split()))
    return written


def canonical(written: str) -> str:
    """The same for two values that differ only in spaces, letter case or the `1` of `1d6`."""
    compact = re.sub("[кд]", "d", "".join(plain(written).split()))
    return re.sub(r"(?<![\w%!])1d", "d", compact)
