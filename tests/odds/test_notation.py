"""The odds of dice notation: against icepool, against play die by die, and against simulation."""

import random
from collections import Counter
from fractions import Fraction as F
from functools import cache

import pytest
from icepool import Die, d

from odds.enumeration import enumerated, in_the_same_shape
from rulewright.odds import exact
from support import rules_of

BILLIONTH = F(1, 10**9)
FUDGE = Die([-1, 0, 1])


def rule(body, gives="int", before=""):
    return rules_of(f"{before}; rule go() -> {gives}; {body}; end".replace("; ", "\n"))


def assert_same(odds, theirs, has_no_end=False):
    """Explosions are followed further for `theirs` than they need be, but not to their end."""
    assert odds.exact and odds.done + odds.unresolved == 1
    expected = {value: theirs.probability(value) for value in theirs if theirs.quantity(value)}
    if not has_no_end:
        assert odds.values == expected
        return
    assert odds.unresolved < BILLIONTH
    over = sum(max(share - expected.get(value, 0), 0) for value, share in odds.values.items())
    assert over < BILLIONTH / 20


def chain(die, explodes, depth):
    """The dice that one exploding die becomes."""
    dice = die.map(lambda face: (face,))
    for _ in range(depth):
        dice = Die(
            {
                dice.map(lambda more, face=face: (face, *more), star=False)
                if explodes(face)
                else (face,): 1
                for face in die
            }
        )
    return dice


def best_of_chains(count, sides, keep, depth):
    def best(pool):
        return tuple(sorted(pool)[-keep:])

    one, pool = chain(d(sides), lambda face: face == sides, depth).map(best, star=False), Die([()])
    for _ in range(count):
        pool = (pool + one).map(best, star=False)
    return pool


def exploded_again(pool):
    return sum(pool) + pool.count(6) @ d(6).explode(depth=16)


FINITE = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "4d6dl1": lambda: d(6).pool(4)[1:].sum(),
    "4d6dh1": lambda: d(6).pool(4)[:-1].sum(),
    "2d20kl1": lambda: d(20).lowest(2),
    "5d6dl1dh1": lambda: d(6).middle(5, 3),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "2d6rr1": lambda: 2 @ d(6).reroll([1], depth="inf"),
    "4d6mi2": lambda: 4 @ d(6).clip(2, None),
    "4d6ma5": lambda: 4 @ d(6).clip(None, 5),
    "4d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "4dF": lambda: 4 @ FUDGE,
    "4dFkh2": lambda: FUDGE.highest(4, 2),
    "d%": lambda: d(100),
    "10d10cs>=8": lambda: 10 @ (d(10) >= 8),
    "(d3)d(d4 + 1)": lambda: (d(4) + 1).map(lambda sides: d(3) @ d(sides)),
    "(d3 + 1)d(6)kh2": lambda: (d(3) + 1).map(lambda count: d(6).highest(count, 2)),
}
ENDLESS = {
    "d6!": lambda: d(6).explode(depth=16),
    "3d6!": lambda: 3 @ d(6).explode(depth=16),
    "3d6e5": lambda: 3 @ d(6).explode([5], depth=16),
    "2d10e>=9": lambda: 2 @ d(10).explode([9, 10], depth=17),
    "4d6!kh3": lambda: best_of_chains(4, 6, 3, 4).map(sum, star=False),
    "4d6kh3!": lambda: d(6).pool(4).highest(3).expand().map(exploded_again, star=False),
    "6d10!!kh3": lambda: d(10).explode(depth=12).highest(6, 3),
    "5d10!cs>=8": lambda: 5 @ chain(d(10), lambda it: it == 10, 12).map(_eights, star=False),
    "2d6! - 2d4!!": lambda: 2 @ d(6).explode(depth=16) - 2 @ d(4).explode(depth=20),
}


def _eights(dice):
    return sum(face >= 8 for face in dice)


@pytest.mark.parametrize("notation", FINITE | ENDLESS)
def test_each_notation_as_icepool_has_it(notation):
    rules, theirs = rule(f"return {notation}"), (FINITE | ENDLESS)[notation]()
    odds = rules.odds("go")
    assert_same(odds, theirs, notation in ENDLESS)
    trials = 1000
    played = rules.simulate("go", trials=trials, seed=1)
    assert abs(played.mean - odds.mean) < 4.5 * theirs.standard_deviation() / trials**0.5


@pytest.mark.parametrize(
    ("value", "theirs"),
    [
        ("1d8+1d4+2", lambda: d(8) + d(4) + 2),
        ("(2d6kh1 - 4dF) * 3 / 2", lambda: (d(6).highest(2) - 4 @ FUDGE) * 3 // 2),
        ("-d4 * d4 + 5d6cs6", lambda: -d(4) * d(4) + 5 @ (d(6) == 6)),
        ("2d6! + d8!!", lambda: 2 @ d(6).explode(depth=16) + d(8).explode(depth=14)),
        ("7", lambda: Die([7])),
    ],
)
def test_a_dice_value_as_icepool_has_it(value, theirs):
    odds = rule("return roll(damage)", before=f"state damage: dice = {value}").odds("go")
    assert_same(odds, theirs(), "!" in value)


# Combinations. icepool takes each suffix from sorted tuple to sorted tuple.

SIDES, DEPTH = 4, 19
ENDS = ["kh1", "kh2", "kl2", "dl1", "dh1", "ro1", "ro>2", "rr1", "rr>=3", "mi2", "ma3"]
READINGS = {
    "sum(pool)": sum,
    "size(pool)": len,
    "highest(pool)": lambda pool: max(pool, default=0),
    "lowest(pool)": lambda pool: min(pool, default=0),
    "count(pool, 2..3)": lambda pool: sum(2 <= face <= 3 for face in pool),
    "sum(keep_highest(pool, 2))": lambda pool: sum(pool[-2:]),
    "sum(keep_lowest(pool, 2))": lambda pool: sum(pool[:2]),
    "size(distinct(pool))": lambda pool: len(set(pool)),
}


def ranked(pools):
    return pools.map(lambda pool: tuple(sorted(pool)), star=False)


@cache
def after(suffix, face):
    """What one die becomes."""
    die = d(SIDES)
    if suffix in ("!", "e1"):
        hot = SIDES if suffix == "!" else 1
        more = chain(die, lambda it: it == hot, DEPTH) if face == hot else Die([()])
        return ranked(Die([(face,)]) + more)
    becomes = {
        "!!": face + die.explode(depth=DEPTH) if face == SIDES else face,
        "ro1": die if face == 1 else face,
        "ro>2": die if face > 2 else face,
        "rr1": die.reroll([1], depth="inf") if face == 1 else face,
        "rr>=3": die.reroll([3, 4], depth="inf") if face >= 3 else face,
        "mi2": max(face, 2),
        "ma3": min(face, 3),
    }
    return Die([becomes[suffix]]).map(lambda it: (it,))


def applied(suffix, pool):
    keeps = {"kh1": pool[-1:], "kh2": pool[-2:], "kl2": pool[:2], "dl1": pool[1:], "dh1": pool[:-1]}
    if suffix in keeps:
        return keeps[suffix]
    pools = Die([()])
    for face in pool:
        pools = ranked(pools + after(suffix, face))
    return pools


@pytest.mark.parametrize("seed", range(48))
def test_random_combinations_as_icepool_has_them(seed):
    chooser = random.Random(seed)
    suffixes, has_no_end = chooser.choices(ENDS, k=chooser.randint(1, 3)), seed % 2
    count = 2 if has_no_end else chooser.randint(1, 5)
    if has_no_end:
        explosion = chooser.choice(["!", "e1", "!!"])
        at = chooser.randint(0, len(suffixes))
        later = [it for it in suffixes[at:] if explosion == "!!" or it[0] != "r"]
        suffixes[at:] = explosion, *later  # to reroll twenty dice would take icepool long
    pools = d(SIDES).pool(count).expand()
    for suffix in suffixes:
        pools = pools.map(lambda pool, suffix=suffix: applied(suffix, pool), star=False)
    notation = f"{count}d{SIDES}{''.join(suffixes)}"
    read = chooser.sample(sorted(READINGS), chooser.randint(1, 3))
    rules = rules_of(
        f"rule read() -> list of int\nlet pool = {notation}\nreturn [{', '.join(read)}]\nend\n"
        f"rule passed() -> int\nreturn {notation}cs>2\nend"
    )
    theirs = pools.map(lambda pool: tuple(READINGS[it](pool) for it in read), star=False)
    assert_same(rules.odds("read"), theirs, has_no_end)
    passed = pools.map(lambda pool: sum(face > 2 for face in pool), star=False)
    assert_same(rules.odds("passed"), passed, has_no_end)


# Against play


@pytest.mark.parametrize(
    "notation",
    ["4d3kh2", "4d3kl3dh1", "3d3dl1", "3d3ro1kh2", "3d3kh2ro<3mi2", "3dFro0dl1", "0d6kh1"],
)
def test_a_pool_in_its_order_as_play_has_it(notation):
    rules = rule(f"return {notation}", "pool")
    assert in_the_same_shape(rules.odds("go")) == enumerated(rules, "go")


@pytest.mark.parametrize(
    "notation", ["2d3!", "2d3!!", "3d3kh2!", "2d3ro1e2", "2d3!kl2", "2d3rr1", "1d3!ma2", "2d3kh1!!"]
)
def test_a_pool_without_end_in_its_order_as_play_has_it(notation):
    rules = rule(f"return {notation}", "pool")
    odds, played = rules.odds("go"), enumerated(rules, "go", longest=9)
    assert odds.exact and odds.unresolved < BILLIONTH and played["cut"] < F(1, 100)
    values = {key[1]: share for key, share in played.items() if key[0] == "value"}
    assert all(share <= odds.values[pool] + odds.unresolved for pool, share in values.items())


@pytest.mark.parametrize("notation", ["1d20!e1", "2d20ro<3!kh2rr<9!", "1d30!ro<9!!", "2d20!!!!kl1"])
def test_two_explosions_as_simulation_has_them(notation):
    rules = rule(f"return {notation}")
    odds, played = rules.odds("go"), rules.simulate("go", trials=2000, seed=1)
    low, high = played.mean_interval
    assert odds.exact and odds.unresolved < BILLIONTH and odds.done + odds.unresolved == 1
    assert abs(played.mean - odds.mean) < high - low


def test_a_rule_that_rolls_many_leaves_as_little_as_one():
    odds = rule("let n = 0; for i in 1..40; n += d4!cs4; end; return n").odds("go")
    assert 0 < odds.unresolved < BILLIONTH and odds.values[0] == F(3, 4) ** 40


def test_a_loop_through_a_pool_goes_die_by_die():
    odds = rule("let n = 0; for face in 20d6ro1; n += face; end; return n").odds("go")
    assert_same(odds, 20 @ d(6).reroll([1], depth=1))


def test_a_computed_die_that_never_stops_fails_as_in_play():
    odds = rule("return 2d(d3)rr<3").odds("go")
    assert (odds.failed, odds.values) == (F(2, 3), {6: F(1, 3)})


def test_a_dice_value_that_overflows_is_not_taken_for_a_number():
    before = "state big: dice = d2 * 1000000000000000000"
    assert 0.45 < rule("let n = roll(big); return 1", before=before).odds("go").failed < 0.55


# Lists of independent chances

DIE = (
    "rule die() -> int; let f = d10; let t = f; while f == 10; f = d10; t += f; end; return t; end"
)


@cache
def roll_and_keep():
    return d(10).explode(depth=12).highest(6, 3)


@pytest.mark.parametrize(
    "made",
    [
        "let p = die() for i in 1..6",
        "let p = d10!! for i in 1..6",
        "let p = [die(), die(), die(), d10!!, die(), die()]",
        "let p: list of int = []; for i in 1..6; p += die(); end",
    ],
)
def test_roll_and_keep_however_it_is_written(made):
    rules = rule(f"let k = 3; {made}; return sum(keep_highest(p, k))", before=DIE)
    assert_same(rules.odds("go", budget=3_000_000), roll_and_keep(), has_no_end=True)


@pytest.mark.parametrize("seed", range(24))
def test_unlike_chances_read_in_several_ways(seed):
    chooser = random.Random(seed)
    items = chooser.choices(["d3", "d2 + 2", "2d2kh1", "3", "6 / (d3 - 1)", "shy()", "-d2"], k=4)
    made = chooser.choice([f"[{', '.join(items)}]", f"{items[0]} + i % 2 for i in 1..4"])
    read = chooser.sample(sorted(READINGS), chooser.randint(1, 3))
    shy = "rule shy() -> int; let n = d3; require n > 1; return n; end"
    rules = rule(f"let pool = {made}; return [{', '.join(read)}]", "list of int", shy)
    assert in_the_same_shape(rules.odds("go")) == enumerated(rules, "go")


def test_chances_that_are_not_numbers_are_counted():
    before = 'table t; "rain" weight 2; "sun"; "fog"; end'
    odds = rule('return count((roll(t) for i in 1..30), "rain")', before=before).odds("go")
    assert_same(odds, 30 @ (d(2) == 1))


def test_a_where_that_is_left_to_chance():
    odds = rule("return size(i in 1..30 where d6 > 4)").odds("go")
    assert_same(odds, 30 @ (d(6) > 4))


def test_a_list_that_is_read_in_no_order_is_kept_in_none():
    body = "let p: list of int = [1]; for i in 1..9; p += d4; end; return sum(keep_highest(p, 3))"
    assert_same(rule(body).odds("go", budget=500_000), d(4).highest(9, 3))


def test_a_pool_that_is_read_by_the_name_of_a_query():
    odds = rule("let p = 3d6; return sum(count(p, x) * x for x in 1..2)").odds("go")
    assert_same(odds, 3 @ Die(Counter([1, 2, 0, 0, 0, 0])))


def test_many_unlike_dice_with_few_faces():
    body = "return sum(keep_highest(((if d30 <= i then 1 else 0) for i in 1..24), 23))"
    theirs = sum(d(30) <= i for i in range(1, 25)).clip(None, 23)
    assert_same(rule(body).odds("go", budget=500_000), theirs)


def test_a_loop_that_fills_a_list_beyond_the_steps_of_a_move_is_left_to_play():
    body = "let p: list of int = []; for i in 1..1000000000; p += d2; end; return sum(p)"
    assert exact.work_out(rule(body).job("go"), 20_000_000) is None
