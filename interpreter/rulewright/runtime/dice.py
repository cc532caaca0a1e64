"""Rolling dice that have suffixes, and `dice` values.

The whole pool is rolled first. Each suffix then goes through it from left to right, and is done
with one die before it comes to the next.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright import limits
from rulewright.i18n.phrase import tr
from rulewright.ir.ranges import OPERATIONS
from rulewright.runtime.events import Thrown
from rulewright.runtime.real_dice import die_name
from rulewright.runtime.transaction import Failed, Run, bounded, too_large
from rulewright.source import Span
from rulewright.syntax import dice
from rulewright.syntax.dice import Suffix

DIE_COST = 6


@dataclass(slots=True)
class _Die:
    value: int
    story: str  # such as `1→4` or `10+3`
    is_kept: bool = True


class _Pool:
    """`thrown` has every face that has come up, in order."""

    def __init__(self, run: Run, count: int, faces: Sequence[int], span: Span) -> None:
        self._run, self._faces, self._span = run, faces, span
        self.thrown = list(run.chance.pool(count, faces, span))
        self.dice = [_Die(face, str(face)) for face in self.thrown]
        self.successes: int | None = None

    @property
    def value(self) -> tuple[int, ...] | int:
        kept = tuple([die.value for die in self.dice if die.is_kept])
        return kept if self.successes is None else self.successes

    @property
    def story(self) -> str:
        return f"[{', '.join([it.story if it.is_kept else f'({it.story})' for it in self.dice])}]"

    def _another(self) -> int:
        self._run.spend(DIE_COST, self._span)
        self.thrown.append(self._run.chance.roll(self._faces, self._span))
        return self.thrown[-1]

    def apply(self, suffix: Suffix) -> None:
        kept, highest = [die for die in self.dice if die.is_kept], self._faces[-1]
        self._run.spend(DIE_COST * len(self.dice), self._span)
        number = suffix.number or 0
        match suffix.kind:
            case "kh" | "kl" | "dh" | "dl":
                for at in dropped([die.value for die in kept], suffix):
                    kept[at].is_kept = False
            case "!":
                for die in kept:
                    while suffix.takes(die.value, highest):
                        die.story += "!"
                        self.dice.append(die := _Die(face := self._another(), str(face)))
                if len(self.dice) > limits.LIST_LENGTH:
                    raise too_large(self._span, tr("a pool of dice"), limits.LIST_LENGTH)
            case "!!":
                for die in kept:
                    face = die.value
                    while suffix.takes(face, highest):
                        die.value += (face := self._another())
                        die.story += f"{face:+}"
            case "ro" | "rr":
                for die in kept:
                    while suffix.takes(die.value, highest):
                        _turn(die, self._another())
                        if suffix.kind == "ro":
                            break
            case "mi" | "ma":
                for die in kept:
                    if die.value < number if suffix.kind == "mi" else die.value > number:
                        _turn(die, number)
            case "cs":
                passed = [die for die in kept if suffix.takes(die.value, highest)]
                for die in passed:
                    die.story += "*"
                self.successes = len(passed)


def _turn(die: _Die, face: int) -> None:
    die.value, die.story = face, f"{die.story}→{face}"


def dropped(values: Sequence[int], suffix: Suffix) -> list[int]:
    """The places of the dice that go. Of equal dice, a suffix names the first."""
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=suffix.kind[1] == "h")
    return ranked[suffix.number :] if suffix.kind[0] == "k" else ranked[: suffix.number]


def gives_a_number(count: object, suffixes: Sequence[Suffix]) -> bool:
    return count is None or any(suffix.kind == "cs" for suffix in suffixes)


def term_cost(count: int) -> int:
    """The steps for rolling so many dice of a formula, before their suffixes."""
    return 5 + 3 * count


def require_sound(count: int, faces: Sequence[int], suffixes: Sequence[Suffix], span: Span) -> None:
    try:
        dice.require_sound(count, len(faces) if suffixes and faces[0] == 1 else None, suffixes)
    except dice.NotationError as fault:
        raise Failed("bad-dice", span, fault.problem, fault.repair) from None


def _rolled(
    run: Run, count: int, faces: Sequence[int], suffixes: Sequence[Suffix], span: Span
) -> _Pool:
    require_sound(count, faces, suffixes, span)
    pool = _Pool(run, count, faces, span)
    for suffix in suffixes:
        pool.apply(suffix)
    return pool


def _total(value: tuple[int, ...] | int) -> int:
    return sum(value) if isinstance(value, tuple) else value


def throw(
    run: Run, count: int | None, faces: Sequence[int], suffixes: Sequence[Suffix], span: Span
) -> tuple[int, ...] | int:
    """The dice that are kept, or a number: for one die with no `count`, and after `cs`."""
    value = _rolled(run, 1 if count is None else count, faces, suffixes, span).value
    return _total(value) if count is None else value


def throw_told(
    run: Run,
    count: int | None,
    faces: Sequence[int],
    suffixes: Sequence[Suffix],
    span: Span,
    notation: str,
) -> Thrown:
    """`notation` is what was written after the count, or only after the sides if play gave them."""
    pool = _rolled(run, 1 if count is None else count, faces, suffixes, span)
    die = notation if dice.is_like_dice(notation) else die_name(faces) + notation
    text = f"{'' if count is None else count}{die} {pool.story}"
    return Thrown(_total(pool.value) if count is None else pool.value, text, pool.thrown)


def _worked_out(run: Run, formula: dice.Formula, span: Span, pools: list[_Pool]) -> int:
    if isinstance(formula, int):
        return formula
    if isinstance(formula, dice.Term):
        count = 1 if formula.count is None else formula.count
        run.spend(term_cost(count), span)
        pools.append(_rolled(run, count, formula.faces, formula.suffixes, span))
        return _total(pools[-1].value)
    total = _worked_out(run, formula.first, span, pools)
    for sign, operand in formula.rest:
        total = bounded(OPERATIONS[sign](total, _worked_out(run, operand, span, pools)), span)
    return total


def total(run: Run, value: str, span: Span) -> int:
    """`roll(value)`."""
    return _worked_out(run, dice.formula(value), span, [])


def total_told(run: Run, value: str, span: Span) -> Thrown:
    pools: list[_Pool] = []
    number = _worked_out(run, dice.formula(value), span, pools)
    text = " ".join([value, *(pool.story for pool in pools)])
    return Thrown(number, text, [face for pool in pools for face in pool.thrown])
