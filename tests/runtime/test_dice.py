from collections import Counter

import pytest

from runtime.playing import game, said, value


@pytest.mark.parametrize(
    ("expression", "dice", "expected"),
    [
        ("d6", [4], 4),
        ("2d6", [3, 4], 7),
        ("d6 * 10 + d6", [2, 5], 25),
        ("(d4)d6", [2, 6, 5], 11),
        ("(0)d6", [], 0),
        ("size((0 - 2)d6)", [], 0),
        ("sum(3d6)", [1, 2, 4], 7),
        ("size(3d6)", [1, 2, 4], 3),
        ("highest(3d6)", [1, 5, 4], 5),
        ("lowest(3d6)", [3, 2, 4], 2),
        ("highest((0)d6) + lowest((0)d6)", [], 0),
        ("keep_highest(4d6, 3)", [1, 6, 3, 3], 12),
        ("keep_lowest(4d6, 2)", [5, 6, 1, 3], 4),
        ("keep_highest(2d6, 5)", [1, 2], 3),
        ("keep_lowest(2d6, 0 - 1)", [1, 2], 0),
        ("count(4d6, 6)", [6, 1, 6, 5], 2),
        ("count(4d6, 5..6)", [6, 1, 4, 5], 2),
        ("count(2d6, 1..0)", [1, 1], 0),
        ("max(2d6, d8)", [3, 4, 6], 7),
        ("highest(join(2d6, 1d8))", [1, 2, 8], 8),
        ("roll(4, [-1, 0, 1])", [-1, -1, 0, 1], -1),
        ("if 2d6 == 7 then 1 else d4", [3, 4], 1),
    ],
)
def test_a_roll_as_a_number(expression, dice, expected):
    assert value(expression, dice=dice) == expected


@pytest.mark.parametrize(
    ("expression", "dice", "expected"),
    [
        ("3d6", [3, 1, 2], [3, 1, 2]),
        ("reroll(3d6, 1)", [1, 4, 1, 1, 6], [1, 4, 6]),
        ("reroll(3d8, 2..5)", [1, 5, 6, 8], [1, 8, 6]),
        ("reroll(roll(2, [-1, 0, 1]), 0)", [0, 1, -1], [-1, 1]),
    ],
)
def test_a_roll_as_a_pool(expression, dice, expected):
    assert value(expression, "pool", dice=dice) == expected


@pytest.mark.parametrize(
    ("expression", "dice", "expected"),
    [
        ("d6 > 3 and d6 > 3", [1], False),
        ("d6 > 3 and d6 > 3", [4, 4], True),
        ("d6 > 3 or d6 > 3", [4], True),
        ("d6 > 3 or d6 > 3", [1, 1], False),
    ],
)
def test_and_and_or_stop_early(expression, dice, expected):
    assert value(expression, "bool", dice=dice) is expected


def test_a_pool_is_rolled_once_however_often_it_is_read():
    rules = 'move go; let p = 2d6; let n = p + highest(p); say "{p}: {n}"; end'
    assert said(game(rules).run("go", dice=[2, 5])) == ["2, 5: 12"]


def test_a_random_die_is_fair():
    faces = Counter(value("6000d6", "pool"))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(850 < times < 1150 for times in faces.values())


def test_random_is_scripted_like_a_draw():
    assert value("random([10, 20, 30])", draws=["20"]) == 20


def test_random_of_nothing_refuses():
    played = game("rule f(n: int) -> int; return random(1..n); end")
    assert played.run("f", {"n": 0}).status == "refused"
