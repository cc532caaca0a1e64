"""Random tables, and rolls inside a text."""

from fractions import Fraction

import pytest

from runtime.playing import game, lines, said, told
from support import rules_of

WEATHER = 'table weather "Weather" 2d6; 2-6: "Rain"; 7-9: "Fog"; 10+: "{d4} days of sun"; end; '
BEAST = 'table beast "Beast"; "wolves" weight 3; "boars"; end; '


@pytest.mark.parametrize(
    ("dice", "expected"), [([1, 1], "Rain"), ([3, 4], "Fog"), ([6, 6, 3], "3 days of sun")]
)
def test_a_banded_row(dice, expected):
    assert game(WEATHER).run("weather", dice=dice).value == expected


def test_the_roll_is_told_under_the_tables_label():
    step = game(WEATHER + "move go(); say roll(weather, 2); end").run("go", dice=[3, 3])
    assert told(step, "roll", "say") == ["Weather: 2d6 [3, 3] + 2 = 8", "Fog"]


def test_weights_share_one_die():
    table = game(BEAST)
    assert [table.run("beast", dice=[n]).value for n in (1, 3, 4)] == ["wolves", "wolves", "boars"]


def test_a_modifier_takes_the_nearest_row_past_either_end():
    table = game("table t d4; 1: 10; 2-4: 20; 5: 30; end")
    found = [table.run("t", {"modifier": n}, dice=[2]).value for n in (-9, -1, 2, 3, 99)]
    assert found == [10, 10, 20, 30, 30]


def test_d66_and_d666_are_read_digit_by_digit():
    table = game("table a d66; 11-36: 1; 41-66: 2; end; table b d666; 111-166: 1; 211+: 2; end")
    assert [table.run("a", dice=dice).value for dice in ([3, 6], [4, 1])] == [1, 2]
    assert [table.run("b", dice=dice).value for dice in ([1, 6, 6], [2, 1, 1])] == [1, 2]


def test_rows_are_expressions_of_any_one_type():
    table = game(
        "enum Size; small, large; end; state gold: int = 5"
        "; table size_; small weight 2; large; end"
        "; table loot d4; 1: gold * 2; 2: 2d6; 3-4: if gold > 3 then 1 else 0; end"
        "; table maybe; none; if gold > 0 then 1 else 2; end"
    )
    assert table.run("size_", dice=[3]).value == "large"
    assert [table.run("loot", dice=dice).value for dice in ([1], [2, 3, 4], [4])] == [10, 7, 1]
    assert [table.run("maybe", dice=[n]).value for n in (1, 2)] == [None, 1]


def test_a_table_may_roll_itself():
    table = game('table loot; "a ring"; "a cup"; "{loot} and {loot}"; end')
    assert table.run("loot", dice=[3, 2, 3, 1, 2]).value == "a cup and a ring and a cup"


@pytest.mark.parametrize(
    ("text", "dice", "expected"),
    [
        ("{2d4} {beast}", [1, 2, 4], "3 boars"),
        ("{beast} and {d6}, {beast} and {d6}", [4, 5, 1, 2], "boars and 5, wolves and 2"),
        ("{1d6+2} or {d20kh}", [1, 9], "3 or 9"),
        ("{d4, plural, one {# day} other {# days}}", [1], "1 day"),
        ("{d4} {d4, plural, one {day} other {days}}, {d4}", [1, 3], "1 day, 3"),
        ("{d2, plural, one {{d6}} other {{d6} twice}} {d6}", [2, 5, 6], "5 twice 6"),
    ],
)
def test_a_text_rolls_in_the_order_written(text, dice, expected):
    table = game(BEAST + f'move go(); say "{text}"; end; rule keep() -> text; return "{text}"; end')
    assert said(table.run("go", dice=dice)) == [expected]
    assert table.run("keep", dice=dice).value == expected


def test_a_text_rolls_even_when_nobody_reads_it():
    rules = rules_of(
        lines(
            "state n: int = 0; rule count_() -> int; n += 1; return n; end"
            '; table t; count_(); end; rule f() -> int; say "{t} {t}"; return n; end'
        )
    )
    assert rules.odds("f").values == {2: 1}
    assert set(rules.simulate("f", trials=3, seed=1).values) == {2}


def test_a_value_wins_over_a_table_of_the_same_name():
    assert said(game(BEAST + 'move go(beast: int = 3); say "{beast}"; end').run("go")) == ["3"]


def test_a_module_extends_replaces_and_removes_a_table():
    rules = (
        BEAST + 'module more; extend table beast; "bears" weight 4; end; end'
        '; module other; replace table beast d2; 1: "rats"; 2: original(); end; end'
    )
    half, eighth = Fraction(1, 2), Fraction(1, 8)
    more = rules_of(lines(rules.partition("; module other")[0]), modules=["more"])
    assert more.odds("beast").values == {"wolves": 3 * eighth, "boars": eighth, "bears": half}
    other = BEAST + "module other" + rules.partition("; module other")[2]
    found = rules_of(lines(other), modules=["other"]).odds("beast").values
    assert found == {"rats": half, "wolves": 3 * eighth, "boars": eighth}
