"""Dice with suffixes, `dice` values, the rows of a table and lists of independent chances, each
as one chance of the explorer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb, prod
from typing import Any

from rulewright import limits
from rulewright.odds import notation, pools
from rulewright.odds.explorer import Explorer, Unresolved
from rulewright.odds.pools import ITEMS, SIZE, Die, Reading
from rulewright.odds.spread import Spread, of_weights
from rulewright.runtime import dice as play
from rulewright.runtime.transaction import Run
from rulewright.source import Span
from rulewright.syntax import dice
from rulewright.syntax.dice import Suffix

NO_END = Unresolved()  # what no further horizon would resolve
_UNREAD = Spread([None], [1], 1)
_THROWS = 8  # so many together leave no more unresolved than one loop may


class Throws:
    """`share` is what may be left of something without end. What is not read is not rolled."""

    def __init__(self, explorer: Explorer, share: float) -> None:
        self._explorer, self._rest = explorer, share / _THROWS
        self._known: dict[object, Spread] = {}

    def _take(self) -> Any:
        if isinstance(item := self._explorer.take(), Exception):
            raise item
        return item

    def throw(
        self,
        is_read: bool,
        run: Run,
        count: int | None,
        faces: Sequence[int],
        suffixes: tuple[Suffix, ...],
        span: Span,
    ) -> Any:
        explorer, size = self._explorer, 1 if count is None else count
        if explorer.is_new():
            readings = explorer.readings()
            if (key := (is_read, count, faces, suffixes, readings)) not in self._known:
                play.require_sound(size, faces, suffixes, span)
                explorer.require_steps(steps := notation.steps_of_throw(size, faces, suffixes))
                found = _UNREAD
                if is_read:
                    throw = notation.Throw(faces, suffixes, self._rest, explorer.charge)
                    is_number = play.gives_a_number(count, suffixes)
                    found = throw.numbers(size) if is_number else throw.pools(size, readings)
                self._known[key] = _completed(found, steps)
            explorer.add(self._known[key])
        return self._take()

    def total(self, is_read: bool, run: Run, value: str, span: Span) -> Any:
        explorer = self._explorer
        if explorer.is_new():
            if (key := (is_read, value)) not in self._known:
                formula, found = dice.formula(value), _UNREAD
                explorer.require_steps(steps := notation.steps_of_formula(formula))
                if is_read or notation.magnitude(formula) > limits.NUMBER:
                    found = notation.totals(formula, self._rest, explorer.charge)
                self._known[key] = _completed(found, steps)
            explorer.add(self._known[key])
        return self._take()

    def row(self, row_at: Callable[[int], int], faces: Sequence[int]) -> Any:
        """One way for each row of a table, whatever its weight."""
        explorer = self._explorer
        if explorer.is_new():
            if row_at not in self._known:
                explorer.charge(2 * len(faces))
                self._known[row_at] = of_weights(Counter(map(row_at, faces)))
            explorer.add(self._known[row_at])
        return explorer.take()

    def independent(self, run: Run, calls: Sequence[tuple[Any, ...]]) -> Any:
        """The values of calls that change nothing, as a pool. Each is a plan and its arguments."""
        explorer = self._explorer
        if explorer.is_new():
            readings = explorer.readings()
            assert readings is not None
            explorer.charge(10 * len(calls))
            spreads = [call[0].spread(run, call[1:]) for call in calls]
            if (key := (readings, *map(id, spreads))) not in self._known:  # the plans keep them
                self._known[key] = self._pooled(spreads, readings)
            explorer.add(self._known[key])
        return self._take()

    def _pooled(self, spreads: list[Spread], readings: Sequence[Reading]) -> Spread:
        """The first fault, in the order of the calls, is the one that is met."""
        explorer, shares = self._explorer, list[tuple[Any, int, int]]()
        split: dict[int, tuple[Die | None, int, list[tuple[object, int]]]] = {}
        dice: Counter[Die] = Counter()
        above = below = 1
        for spread in spreads:
            if id(spread) not in split:
                explorer.charge(5 * len(spread.items))
                split[id(spread)] = _as_a_die(spread)
            die, passed, faults = split[id(spread)]
            explorer.charge(len(spread.items) // 4 + (1 + len(faults)) * (below.bit_length() >> 6))
            shares += [(fault, above * weight, below * spread.total) for fault, weight in faults]
            if die is None:
                break
            dice[die] += 1
            if faults:
                above, below = above * passed, below * spread.total
        else:
            mixture = [(tuple(dice.items()), above, below)]
            readings = [ITEMS] if _has_fewer_hands(dice, readings) else readings
            found = pools.fall(mixture, readings, explorer.charge)
            shares += [(*it, found.total) for it in zip(found.items, found.weights, strict=True)]
        return explorer.gathered(shares, sum(spread.steps for spread in spreads))


def _as_a_die(spread: Spread) -> tuple[Die | None, int, list[tuple[object, int]]]:
    """The values of a call, their weight in all, and its faults."""
    weights, faults = Counter[object](), []
    for item, weight in zip(spread.items, spread.weights, strict=True):
        if type(item) is tuple:
            weights[item[0]] += weight
        else:
            faults.append((item, weight))
    return pools.die_of(weights) if weights else None, weights.total(), faults


def _has_fewer_hands(dice: Counter[Die], readings: Sequence[Reading]) -> bool:
    """Whether dice of many kinds and few faces have fewer ways to fall than to be ranked."""
    ends = {it.end for it in readings if it != SIZE}
    if len(dice) < 2 or ends <= {None}:
        return False
    size, faces = dice.total(), len({face for die in dice for face, _ in die.sides})
    ranked = size if len(ends) > 1 else max(pools.reach(it, size) for it in readings if it.end)
    orders = min(prod([count + 1 for count in dice.values()]), comb(len(dice) + ranked, ranked))
    return comb(size + faces - 1, size) < orders


def _completed(spread: Spread, steps: int) -> Spread:
    items, weights, total, _ = spread
    if rest := total - sum(weights):
        items, weights = [*items, NO_END], [*weights, rest]
    return Spread(items, weights, total, steps)
