"""The ways of dice with suffixes, and of `dice` values.

A suffix that treats each die alone only changes the weights of its faces. `!` makes a mixture of
pools of several sizes. Keeping and dropping choose a window of the sorted pool, which `pools`
reads; only if dice are rolled again after that is the pool made to fall first. Where the order
of the dice matters, every pool is written out.

Explosions are followed until little is left, so the weights here may add up to less than the total.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product, takewhile
from math import ceil, comb, log
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.ir.ranges import OPERATIONS
from rulewright.odds import pools
from rulewright.odds.pools import ITEMS, SUM, Charge, Dice, Die, Reading, Window, die_of
from rulewright.odds.spread import Spread, TooMuch, gathered
from rulewright.runtime import dice as play
from rulewright.syntax.dice import Formula, Suffix, Term

_KEEPS = frozenset({"kh", "kl", "dh", "dl"})
_CLAMPS = frozenset({"mi", "ma"})  # they keep the order of dice, so they may go before a keep
_ALONE = _CLAMPS | {"ro", "rr", "!!"}
_NEVER = 1e-12  # how rarely a throw may take more steps than it is said to

_Mixture: TypeAlias = dict[Dice, Fraction]
_Share: TypeAlias = tuple[tuple[int, ...], int, int]  # a pool, a numerator and a denominator


class Throw:
    """Dice with these faces and suffixes. Less than `rest` of the ways are left out."""

    def __init__(
        self, faces: Sequence[int], suffixes: Sequence[Suffix], rest: float, charge: Charge
    ) -> None:
        charge(10 * len(faces) * (1 + len(suffixes)))
        self._charge, self._highest = charge, faces[-1]
        self._fresh = Die(tuple([(face, 1) for face in faces]), len(faces))
        self._counted = suffixes[-1] if suffixes and suffixes[-1].kind == "cs" else None
        self._suffixes = [it for it in suffixes if it.kind != "cs"]
        self._rest = rest / max(sum([it.kind in ("!", "!!") for it in suffixes]), 1)

    def numbers(self, count: int) -> Spread:
        """The total, or after `cs` how many dice pass."""
        passing, highest = self._counted, self._highest
        if _ALONE.issuperset([it.kind for it in self._suffixes]):
            die, followed, whole = self._alone(count, self._suffixes)
            scores: dict[int, int] = {}
            for face, weight in die.sides:
                score = int(passing.takes(face, highest)) if passing else face
                scores[score] = scores.get(score, 0) + weight
            if max(scores) - min(scores) < 4 * len(scores):
                return _added_up(scores, count, followed, whole, self._charge)
        found = self._fall(count, None)
        if passing:
            faces = frozenset(it for it in set().union(*found.items) if passing.takes(it, highest))
            return found._replace(items=[sum(map(faces.__contains__, it)) for it in found.items])
        return found._replace(items=list(map(sum, found.items)))

    def pools(self, count: int, readings: Sequence[Reading] | None) -> Spread:
        """No `readings` is every pool, in its order."""
        return self._in_order(count) if readings is None else self._fall(count, readings)

    # One die

    def _alone(self, count: int, suffixes: Sequence[Suffix]) -> tuple[Die, int, int]:
        """A die after suffixes that treat each alone, and as a numerator and a denominator the
        share of a pool of them that is followed."""
        die, above, below = self._fresh, 1, 1
        for suffix in suffixes:
            die, followed = self._changed(die, suffix, self._rest / max(count, 1))
            above, below = above * followed.numerator**count, below * followed.denominator**count
        return die, above, below

    def _split(self, die: Die, suffix: Suffix) -> tuple[dict[int, int], dict[int, int]]:
        """The faces that a suffix leaves, and those that it takes."""
        self._charge(10 + 3 * len(die.sides))
        parts: tuple[dict[int, int], dict[int, int]] = {}, {}
        for face, weight in die.sides:
            parts[suffix.takes(face, self._highest)][face] = weight
        return parts

    def _changed(self, die: Die, suffix: Suffix, rest: float) -> tuple[Die, Fraction]:
        """A die after a suffix that adds and drops none, and the share of it that is followed."""
        weights: Counter[int] = Counter()
        if suffix.kind in _CLAMPS:
            self._charge(10 + 3 * len(die.sides))
            for face, weight in die.sides:
                weights[_clamped(face, suffix)] += weight
            return die_of(weights), Fraction(1)
        left, taken = self._split(die, suffix)
        if not taken:
            return die, Fraction(1)
        calm, hot = self._split(self._fresh, suffix)
        if suffix.kind == "!!":
            return self._compounded(left, taken, calm, hot, rest)
        again, rerolled = calm if suffix.kind == "rr" else calm | hot, sum(taken.values())
        weights.update({face: weight * len(again) for face, weight in left.items()})
        weights.update(dict.fromkeys(again, rerolled))
        return die_of(weights), Fraction(1)

    def _compounded(
        self,
        ended: dict[int, int],
        going: dict[int, int],
        calm: dict[int, int],
        hot: dict[int, int],
        rest: float,
    ) -> tuple[Die, Fraction]:
        """`ended` and `going` are what a die has come to so far."""
        rounds, sides = [ended], self._fresh.total
        total = sum(ended.values()) + sum(going.values())
        while len(rounds) < 2 or sum(going.values()) / total >= rest:
            if not rest:
                raise TooMuch
            self._charge(len(going) * sides * (5 + (total.bit_length() >> 8)))
            rounds.append(_paired(going, calm, int.__add__))
            going, total = _paired(going, hot, int.__add__), total * sides
        weights: dict[int, int] = {}
        for later, ended in enumerate(reversed(rounds)):
            scale = sides**later
            for value, weight in ended.items():
                weights[value] = weights.get(value, 0) + weight * scale
        return die_of(weights), Fraction(sum(weights.values()), total)

    # Pools in no order

    def _fall(self, count: int, readings: Sequence[Reading] | None) -> Spread:
        """No `readings` is for the pool's number."""
        mixture: _Mixture = {_gathered([(self._fresh, count)]): Fraction(1)}
        keeps: list[Suffix] = []
        for at, suffix in enumerate(self._suffixes):
            if suffix.kind in _KEEPS:
                keeps.append(suffix)
                continue
            if keeps and suffix.kind not in _CLAMPS:
                mixture, keeps = self._fallen(mixture, keeps, self._suffixes[at:], readings), []
            mixture = (self._exploded if suffix.kind == "!" else self._each)(mixture, suffix)
        if readings is None:
            return self._read(mixture, keeps, self._for_number(mixture), False)
        return self._read(mixture, keeps, readings, True)

    def _for_number(self, mixture: _Mixture) -> list[Reading]:
        if not (suffix := self._counted):
            return [SUM]
        passing = frozenset(it for it in _faces(mixture) if suffix.takes(it, self._highest))
        return [Reading("count", None, passing)]

    def _read(
        self, mixture: _Mixture, keeps: list[Suffix], readings: Sequence[Reading], by_size: bool
    ) -> Spread:
        shares = [(dice, it.numerator, it.denominator) for dice, it in mixture.items()]
        if keeps:
            return pools.fall(shares, readings, self._charge, partial(_window, keeps), by_size)
        return pools.fall(shares, readings, self._charge, by_size=by_size)

    def _fallen(
        self,
        mixture: _Mixture,
        keeps: list[Suffix],
        later: list[Suffix],
        readings: Sequence[Reading] | None,
    ) -> _Mixture:
        """The dice that are kept, each as a die with one face. Those that no `later` suffix will
        touch are told apart only as they are read in the end."""
        readings = self._for_number(mixture) if readings is None else readings
        if any(it.kind in _KEEPS for it in later) or any(it.end for it in readings):
            readings = [ITEMS]
        else:
            touched = (it for it in _faces(mixture) if any(self._touches(s, it) for s in later))
            readings = [*readings, *(Reading("count", None, (face,)) for face in sorted(touched))]
        kept, weights, total, _ = self._read(mixture, keeps, readings, True)
        self._charge(60 * len(kept))
        return {
            _gathered((Die(((face, 1),), 1), 1) for face in pool): Fraction(weight, total)
            for pool, weight in zip(kept, weights, strict=True)
        }

    def _touches(self, suffix: Suffix, face: int) -> bool:
        if suffix.kind in _CLAMPS:
            return _clamped(face, suffix) != face
        return suffix.takes(face, self._highest)

    def _each(self, mixture: _Mixture, suffix: Suffix) -> _Mixture:
        rest = self._rest / max(*map(pools.size_of, mixture), 1)
        changed = cache(lambda die: self._changed(die, suffix, rest))
        found: _Mixture = {}
        for dice, share in mixture.items():
            self._charge(30 + 20 * len(dice))
            new = _gathered((changed(die)[0], count) for die, count in dice)
            for die, count in dice:
                share *= changed(die)[1] ** count
            found[new] = found[new] + share if new in found else share
        return found

    def _exploded(self, mixture: _Mixture, suffix: Suffix) -> _Mixture:
        """A die that explodes starts a chain: some more that do, and then one that does not."""
        calm, hot = self._split(self._fresh, suffix)
        ending, going = die_of(calm), die_of(hot) if hot else self._fresh
        starts = cache(partial(self._chains, suffix))
        started: dict[tuple[Dice, int], Fraction] = {}
        for dice, share in mixture.items():
            for ways in product(*(starts(*kind) for kind in dice)):
                self._charge(40 + 20 * len(dice))
                key = _gathered(it for way in ways for it in way[0]), sum(way[1] for way in ways)
                own = share
                for way in ways:
                    own *= way[2]
                started[key] = started.get(key, 0) + own
        found: _Mixture = {}
        for (dice, chains), share in started.items():
            rest = self._rest / len(started) / max(float(share), 1e-300)
            for more, own in enumerate(self._lengths(chains, len(hot), rest)):
                new = _gathered((*dice, (ending, chains), (going, more)))
                found[new] = found.get(new, 0) + share * own
        return found

    def _chains(self, suffix: Suffix, die: Die, count: int) -> list[tuple[Dice, int, Fraction]]:
        """What these dice show and how many chains they start, each way with its share. A die
        that is as it was rolled is itself a chain."""
        left, taken = self._split(die, suffix)
        if not taken or not left:
            return [(((die, count),), count * bool(taken), Fraction(1))]
        if die == self._fresh:
            return [((), count, Fraction(1))]
        self._charge(count * (40 + count))
        calm, hot, share = die_of(left), die_of(taken), Fraction(sum(taken.values()), die.total)
        return [
            (
                ((calm, count - n), (hot, n)),
                n,
                comb(count, n) * share**n * (1 - share) ** (count - n),
            )
            for n in range(count + 1)
        ]

    def _lengths(self, chains: int, hot: int, rest: float) -> Iterator[Fraction]:
        """The chance that so many chains have no explosion, one, two and so on, until less than
        `rest` is left."""
        sides, more = self._fresh.total, 0
        total = left = sides**chains
        while True:
            self._charge(60 + (total.bit_length() >> 6) ** 2)
            weight = comb(max(chains + more - 1, 0), more) * hot**more * (sides - hot) ** chains
            yield Fraction(weight, total)
            left -= weight
            if not left or left / total < rest:
                return
            if not rest:
                raise TooMuch
            left, total, more = left * sides, total * sides, more + 1

    # Pools in order

    def _in_order(self, count: int) -> Spread:
        first = list(takewhile(lambda it: it.kind in _ALONE, self._suffixes))
        die, above, below = self._alone(count, first)
        share, later = Fraction(above, below), self._suffixes[len(first) :]
        found = gathered(_scaled(pools.in_order([die] * count, self._charge), share))
        for suffix in later:
            self._charge(len(found.items) * (10 + count))
            if suffix.kind in _KEEPS:
                ways = zip(found.items, found.weights, strict=True)
                found = gathered([(_kept(it, suffix), weight, found.total) for it, weight in ways])
            else:
                each = self._exploded_in_order if suffix.kind == "!" else self._each_in_order
                found = gathered(each(found, suffix))
        return found

    def _each_in_order(self, before: Spread, suffix: Suffix) -> Iterator[_Share]:
        rest = self._rest / max(*map(len, before.items), 1)
        changed = cache(lambda face: self._changed(Die(((face, 1),), 1), suffix, rest))
        for pool, weight in zip(before.items, before.weights, strict=True):
            self._charge(10 * len(pool))
            share, dice = Fraction(weight, before.total), list(map(changed, pool))
            for _, followed in dice:
                share *= followed
            yield from _scaled(pools.in_order([die for die, _ in dice], self._charge), share)

    def _exploded_in_order(self, before: Spread, suffix: Suffix) -> Iterator[_Share]:
        """The chains follow the pool, and depend only on how many there are."""
        calm, hot = self._split(self._fresh, suffix)
        by_chains: dict[int, list[tuple[tuple[int, ...], int]]] = {}
        for way in zip(before.items, before.weights, strict=True):
            chains = sum([suffix.takes(face, self._highest) for face in way[0]])
            by_chains.setdefault(chains, []).append(way)
        for chains, ways in by_chains.items():
            share = max(sum(weight for _, weight in ways) / before.total, 1e-300)
            lengths = list(self._lengths(chains, len(hot), self._rest / len(by_chains) / share))
            for size, own in enumerate(lengths, chains):
                self._charge(int(own * self._fresh.total**size) * len(ways) * (10 + size))
            for size in range(chains, chains + len(lengths)):
                total = before.total * self._fresh.total**size
                for tail in _tails(chains, size - chains, list(calm), list(hot)):
                    yield from [(pool + tail, weight, total) for pool, weight in ways]


def _added_up(scores: dict[int, int], count: int, above: int, below: int, charge: Charge) -> Spread:
    """The totals of so many dice. The weights stand side by side in one long number, whose power
    then has those of the totals."""
    least, sides = min(scores), sum(scores.values())
    width, places = sides.bit_length() * count // 8 + 1, (max(scores) - least) * count + 1
    charge(places * 5 + int((width * places) ** 1.6) // 500)
    one = sum([weight << 8 * width * (score - least) for score, weight in scores.items()])
    digits = pow(one, count).to_bytes(width * places)
    items, weights = [], []
    for at in range(places):
        if weight := int.from_bytes(digits[at * width : (at + 1) * width]):
            items.append(least * count + places - 1 - at)
            weights.append(weight * above)
    return Spread(items, weights, sides**count * below)


def _tails(chains: int, more: int, calm: list[int], hot: list[int]) -> list[tuple[int, ...]]:
    """Every run of so many chains, with `more` explosions in all."""
    if not chains:
        return [] if more else [()]
    found: list[tuple[int, ...]] = []
    for own in range(more + 1) if chains > 1 else (more,):
        others = _tails(chains - 1, more - own, calm, hot)
        found += [chain + it for chain in product(*[hot] * own, calm) for it in others]
    return found


def _scaled(spread: Spread, share: Fraction) -> list[_Share]:
    above, total = share.numerator, spread.total * share.denominator
    ways = zip(spread.items, spread.weights, strict=True)
    return [(pool, weight * above, total) for pool, weight in ways]


def _kept(pool: tuple[int, ...], suffix: Suffix) -> tuple[int, ...]:
    gone = set(play.dropped(pool, suffix))
    return tuple([face for at, face in enumerate(pool) if at not in gone])


def _clamped(face: int, suffix: Suffix) -> int:
    return (max if suffix.kind == "mi" else min)(face, suffix.number or 0)


def _faces(mixture: _Mixture) -> set[int]:
    kinds = {die for dice in mixture for die, _ in dice}
    return {face for die in kinds for face, _ in die.sides}


def _gathered(dice: Iterable[tuple[Die, int]]) -> Dice:
    counts: dict[Die, int] = {}
    for die, count in dice:
        if count:
            counts[die] = counts.get(die, 0) + count
    return tuple(sorted(counts.items()))


def _window(keeps: Sequence[Suffix], size: int) -> Window:
    start, end = 0, size
    for suffix in keeps:
        number = min(suffix.number or 0, end - start)
        number = number if suffix.kind[0] == "k" else end - start - number
        is_high = suffix.kind in ("kh", "dl")
        start, end = (start, start + number) if is_high else (end - number, end)
    return start, end


def _paired(
    first: dict[int, int], second: dict[int, int], combine: Callable[[int, int], Any]
) -> dict[int, int]:
    weights: dict[int, int] = {}
    for a, weight in first.items():
        for b, other in second.items():
            value = combine(a, b)
            weights[value] = weights.get(value, 0) + weight * other
    return weights


# Formulas


def totals(formula: Formula, rest: float, charge: Charge) -> Spread:
    """Each term leaves out less than `rest`."""
    if isinstance(formula, int):
        return Spread([formula], [1], 1)
    if isinstance(formula, Term):
        throw = Throw(formula.faces, formula.suffixes, rest, charge)
        return throw.numbers(1 if formula.count is None else formula.count)
    found = totals(formula.first, rest, charge)
    for sign, operand in formula.rest:
        other = totals(operand, rest, charge)
        total = found.total * other.total
        charge(len(found.items) * len(other.items) * (2 + (total.bit_length() >> 8)))
        first, second = (dict(zip(it.items, it.weights, strict=True)) for it in (found, other))
        weights = _paired(first, second, OPERATIONS[sign])
        if max(map(abs, weights)) > limits.NUMBER:
            raise TooMuch  # it fails in play, which an estimate shows
        found = Spread(list(weights), list(weights.values()), total)
    return found


def magnitude(formula: Formula) -> int:
    """No step of working it out gives a number that is further from 0."""
    if isinstance(formula, int):
        return formula
    if isinstance(formula, Term):
        most = max([formula.faces[-1], *(it.number or 0 for it in formula.suffixes)])
        return most * ((formula.count or 1) + limits.STEPS * bool(formula.suffixes))
    most = magnitude(formula.first)
    for sign, operand in formula.rest:
        most = most * max(magnitude(operand), 1) if sign == "*" else most + magnitude(operand)
    return most


# Steps in play


def steps_of_throw(count: int, faces: Sequence[int], suffixes: Sequence[Suffix]) -> int:
    """The most that a throw takes, but for a run of rerolls or explosions that is never seen."""
    handled = 0
    for suffix in suffixes:
        extra = count * (suffix.kind == "ro")
        if suffix.kind in ("rr", "!", "!!"):
            again = _share_taken(suffix, faces)
            each = 1 + ceil(log(_NEVER) / log(again)) if again else 1
            extra = min(count * each, ceil((2 * count - 4 * log(_NEVER)) / (1 - again)))
        handled += count + extra
        count += extra * (suffix.kind == "!")
    return play.DIE_COST * handled if count <= limits.LIST_LENGTH else limits.STEPS + 1


def _share_taken(suffix: Suffix, faces: Sequence[int]) -> float:
    """The faces are a run of numbers."""
    number = faces[-1] if suffix.number is None else suffix.number
    below, above = (min(max(it, 0), len(faces)) for it in (number - faces[0], faces[-1] - number))
    parts = (below, number - 1), (len(faces) - below - above, number), (above, number + 1)
    return sum(size for size, face in parts if suffix.takes(face, faces[-1])) / len(faces)


def steps_of_formula(formula: Formula) -> int:
    if isinstance(formula, int):
        return 0
    if isinstance(formula, Term):
        count = 1 if formula.count is None else formula.count
        return play.term_cost(count) + steps_of_throw(count, formula.faces, formula.suffixes)
    return sum(map(steps_of_formula, (formula.first, *(it for _, it in formula.rest))))
