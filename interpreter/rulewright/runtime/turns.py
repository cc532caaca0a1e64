"""Seats and turns. Whose turn it is lives in the state, under the paths of `Program.course`."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.i18n.phrase import Shown, tr
from rulewright.ir.program import Program
from rulewright.runtime.state import Cells
from rulewright.runtime.transaction import Failed
from rulewright.source import Span


def read(program: Program, cells: Cells, word: str) -> object:
    """`active`, `turn`, `over` and so on, or None if the game has no such thing."""
    field = program.course.states.get(word)
    return cells.get(field.name) if field else None


def still_in(seats: Sequence[str], eliminated: Sequence[str]) -> tuple[str, ...]:
    return tuple([seat for seat in seats if seat not in eliminated] if eliminated else seats)


def seat_from(
    seats: Sequence[str], eliminated: Sequence[str], seat: str, step: int, span: Span
) -> str:
    """The first that is still in, from so many steps after `seat`."""
    first = seats.index(seat) + step if seat in seats else 0
    if seats and not eliminated:
        return seats[first % len(seats)]
    for at in range(first, first + len(seats)):
        if (found := seats[at % len(seats)]) not in eliminated:
            return found
    repair = tr("call `finish(…)` when the last player goes out")
    raise Failed("no-player", span, tr("no player is left to take a turn"), repair)


def winners(seats: Sequence[str], given: Sequence[str | None]) -> tuple[str, ...]:
    """In the order of the seats, and each once."""
    return tuple([seat for seat in seats if seat in given])


def ending(result: tuple[Shown, ...] | bool | None) -> Shown:
    """The winners, or whether a game with no players is won."""
    if isinstance(result, bool):
        return tr("The game is won") if result else tr("The game is lost")
    if not result:
        return tr("The game ends in a draw")
    return tr(
        "The game is over. {count, plural, =1 {Winner} other {Winners}}: {names}",
        count=len(result),
        names=result,
    )
