"""A table in the core: a roll, a search among the bands, and the value of one row.

Only the row that comes up is compiled, so a long table costs no more to roll than a short one.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate
from math import inf

from rulewright.compiler import callees
from rulewright.compiler.lower_parameters import Given, ParameterLowering
from rulewright.ir import constants, core, typed, types
from rulewright.ir import program as p
from rulewright.ir.core import AT, Const, Expr, Set, Stmt, Var, inline


class _Bands:
    def __init__(self, rows: list[typed.Row]) -> None:
        self._bands = sorted(
            (-inf if low is None else low, inf if high is None else high, at)
            for at, row in enumerate(rows)
            for low, high in row.bands
        )
        self._lows = [low for low, _, _ in self._bands]

    def row_at(self, roll: int) -> int:
        """The place of the row for a roll, or else of the nearest."""
        above = bisect_right(self._lows, roll)
        if above == 0:
            return self._bands[0][2]
        _, high, row = self._bands[above - 1]
        is_nearer = above < len(self._lows) and self._lows[above] - roll < roll - high
        return self._bands[above][2] if is_nearer else row


def table(
    lowering: ParameterLowering,
    declared: p.Routine,
    version: p.RoutineVersion,
    given: Given,
    is_extended: bool,
) -> list[Stmt]:
    span, rows = version.node.span, list(version.rows)
    body = list(lowering.block(version.body))
    if (dice := version.dice) is None:
        for extension in declared.extensions if is_extended else ():
            if lowering.selection.is_on(extension.origin):
                rows += extension.rows
                lowering.sources.append(extension.node.span)
        ends = list(accumulate(row.weight for row in rows))
        rows = [
            replace(it, bands=((end - it.weight + 1, end),))
            for it, end in zip(rows, ends, strict=True)
        ]
        dice = typed.Roll(span, types.Int(1, ends[-1]), None, ends[-1])
    if typed.MODIFIER in given:
        body.append(Set(lowering.name(typed.MODIFIER), given[typed.MODIFIER]))
        modifier = typed.Local(span, types.INT, typed.MODIFIER, None)
        dice = typed.Arithmetic(span, types.INT, dice, (("+", modifier),))
    roll = lowering.explained(dice, version.label)
    at = lowering.held(core.pure("row", _Bands(rows).row_at, roll), body)
    return [*body, Set(lowering.name(callees.RETURNED), _value(lowering, declared, rows, at))]


def _value(
    lowering: ParameterLowering, declared: p.Routine, rows: list[typed.Row], at: Expr
) -> Expr:
    fixed = tuple(constants.value_of(lowering.program, row.value) for row in rows)
    looked_up = inline("row", "{rows}[{0}]", at, rows=fixed)
    worked_out = [at for at, value in enumerate(fixed) if value is ...]
    if not worked_out:
        return looked_up
    targets = tuple(callees.Row(declared.name, rows[at].value) for at in worked_out)
    places = {at: place for place, at in enumerate(worked_out)}
    which = inline("row", "{places}[{0}]", at, places=places)
    call = core.Call(targets, (Var(AT), *lowering.ambient), which)
    return core.Conditional(core.infix(at, "in", Const(frozenset(places))), call, looked_up)
