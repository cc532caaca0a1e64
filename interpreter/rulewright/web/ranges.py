"""The numbers that a chart runs across until the reader gives others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.ir import program as p
from rulewright.ir import typed, types

_ROWS = 7

Bounds = tuple[int | None, int | None]


def usual_range(slot: p.Slot, versions: Sequence[p.RoutineVersion]) -> tuple[int, int]:
    """Around the default, or up from nought, within what a move and its check plainly allow."""
    declared = types.present(slot.type)
    assert isinstance(declared, types.Int)
    allowed = declared
    for low, high in (found for version in versions for found in _bounds(slot.name, version)):
        allowed = types.Int(
            allowed.low if low is None else allowed.clamp(low),
            allowed.high if high is None else allowed.clamp(high),
        )
    defaults = (_number(it.default) for it in versions[0].parameters if it.name == slot.name)
    default = next(defaults, None)
    first = 0 if default is None else default - 2
    if allowed.high is not None:
        first = min(first, allowed.high - _ROWS + 1)
    first = declared.clamp(allowed.clamp(first))
    return first, max(first, declared.clamp(allowed.clamp(first + _ROWS - 1)))


def _number(found: typed.Expr | None) -> int | None:
    return found.value if isinstance(found, typed.Const) and type(found.value) is int else None


def _ends(found: typed.Expr | None) -> Bounds:
    match found:
        case typed.Range(low=low, high=high):
            return _number(low), _number(high)
        case typed.Ask(bounds=bounds):
            return _ends(bounds)
    return None, None


def _bounds(name: str, version: p.RoutineVersion) -> Iterator[Bounds]:
    """From `from 1..6`, `= ask number 1..6`, and a `require` that compares it with a number."""
    for parameter in version.parameters:
        if parameter.name == name:
            yield from (_ends(parameter.among), _ends(parameter.default))
    for statement in version.body:
        match statement:
            case typed.Require(condition=typed.Compare(left=typed.Local(key=key)) as test):
                if key == name and (n := _number(test.right)) is not None:
                    low = {">=": n, ">": n + 1}.get(test.operator)
                    high = {"<=": n, "<": n - 1}.get(test.operator)
                    yield low, high
                elif key == name and test.operator == "in":
                    yield _ends(test.right)
